package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/track"
)

// ended makes the next commit end the run, which has left its thread in a phase.
func (t *tracker) ended(stopped stop, phase string) {
	if t == nil {
		return
	}
	top := t.run.top
	questions := top.progress.Pending()
	e := t.run.runtime.endedEvent(top.graph.Name, endOf(stopped, phase, questions))
	top.pos.referTo(&e)
	e.Pending = top.pendingOps()
	t.run.writer.EndRun(e, track.End{AtRest: stopped.reason == journal.Cancelled && len(questions) == 0}, false)
}

// endOf says how a run ended. One that pauses for a person has succeeded.
func endOf(stopped stop, phase string, questions []journal.Question) journal.RunEnd {
	switch stopped.reason {
	case journal.Failed:
		return journal.RunEnd{Status: track.Failed, Failure: FailureOf(stopped.err)}
	case journal.Cancelled:
		return journal.RunEnd{Status: track.Cancelled}
	}
	return journal.RunEnd{Status: track.Success, Paused: phase != PhaseIdle, Questions: questions}
}

// endedEvent returns a run's last event. Without the graph it has no fields, so no values are shown.
func (rt *Runtime) endedEvent(graph string, end journal.RunEnd) journal.Event {
	return journal.Event{Kind: journal.Ended, Graph: graph, End: &end, Fields: rt.Graph.Shown("")}
}

// endReplaced makes the first commit of a call of the library's end the unfinished tracked run before it.
func (r *run) endReplaced(last *journal.Run, head *position) {
	e := r.runtime.endedEvent(r.runtime.Graph.Name, journal.RunEnd{Status: track.Cancelled})
	e.Checkpoint = head.checkpoint.ID
	r.writer.Track(journal.Tracking{Run: last.ID, Owner: r.owner})
	r.writer.EndRun(e, track.End{}, false)
}

// rollBack undoes the run, whose end was refused because that had been asked for.
func (r *run) rollBack(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	row, err := r.runtime.rowOrNone(ctx, r.log.Thread)
	if err != nil {
		return err
	}
	if !journal.SameRev(row.Rev, r.writer.Rev()) {
		return lost(r.log.Thread)
	}
	err = r.runtime.rollBackAsAsked(ctx, row, r.record, r.tracker.stored)
	if errors.Is(err, checkpoint.ErrConflict) {
		return lost(r.log.Thread)
	}
	if err != nil {
		return err
	}
	return fmt.Errorf("%w (%w) and rolled back", ErrCancelled, context.Canceled)
}

// errorCauses sorts errors. The first kind that an error has counts.
var errorCauses = []struct {
	cause journal.Cause
	kinds []error
}{
	{journal.WritesConflict, []error{ErrConflict}},
	{journal.BadRequest, []error{ErrInvalid, ErrAnswer, ErrAmbiguous, ErrUnknownNode, checkpoint.ErrNotFound}},
	{journal.BadStorage, []error{state.ErrMismatch, journal.ErrDamaged, ErrPruned, crypt.ErrKey}},
}

// CauseOf sorts an error. Another try would meet it again, unless it is an OtherCause.
func CauseOf(err error) journal.Cause {
	if errors.Is(err, ErrStepLimit) {
		return journal.StepLimitReached
	}
	if _, ofTasks := errors.AsType[Failures](err); ofTasks {
		return journal.NodeFailed
	}
	for _, c := range errorCauses {
		for _, kind := range c.kinds {
			if errors.Is(err, kind) {
				return c.cause
			}
		}
	}
	return journal.OtherCause
}

// FailureOf describes the error that ends a tracked run.
func FailureOf(err error) *journal.RunFailure {
	failure := &journal.RunFailure{Cause: CauseOf(err), Message: errorText(err)}
	tasks, _ := errors.AsType[Failures](err)
	if failure.Cause == journal.NodeFailed && len(tasks) > 0 {
		failure.NodeText = errorText(cmp.Or(errors.Unwrap(tasks[0]), tasks[0]))
	}
	return failure
}
