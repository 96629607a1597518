package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/track"
)

// release makes the run's last commit, which lets go of the thread, and returns the run's result.
func (r *run) release(ctx context.Context, stopped stop) (*Snapshot, error) {
	status := checkpoint.Status{Graph: r.top.graph.Name}
	status.Phase, status.DueIn = phaseOf(r.top.pos.checkpoint, &r.top.progress, time.Now())

	notified := r.notifyBeforeRelease(ctx, stopped, status.Phase)
	if !notified {
		status.Phase = PhaseBusy
		status.DueIn = journal.Overdue
	}

	r.queueRelease(ctx, stopped, status)
	err := r.commit(ctx)
	switch {
	case errors.Is(err, journal.ErrUnsaved):
		r.unsaved = true
		return nil, fmt.Errorf("%w, and the run goes on trying to save in the background: %w", ctx.Err(), err)
	case errors.Is(err, track.ErrRollbackAsked):
		return nil, r.rollBack(ctx)
	case err != nil:
		return nil, err
	}

	r.runtime.cache.put(r.log.Thread, r.writer.Rev(), r.top.pos, r.record)
	r.handOn(ctx, status.Phase)
	return r.reportResult(ctx, stopped, status.Phase)
}

// notifyBeforeRelease tells the thread's parent and children of the stop. It reports
// false if that failed for now, so that recovery must do it again.
func (r *run) notifyBeforeRelease(ctx context.Context, stopped stop, phase string) (done bool) {
	err := r.notifyParentAndChildren(ctx, stopped, phase)
	if err == nil {
		return true
	}
	if journal.IsPermanent(err) {
		r.runtime.Logger.Error("heddle: a run's parent or children will not hear of its end",
			"thread", r.log.Thread, "err", err)
		return true
	}
	r.runtime.Logger.Warn("heddle: a run's end is left to recovery, since its parent or children have yet to hear of it",
		"thread", r.log.Thread, "err", err)
	return false
}

// queueRelease makes the next commit let go of the thread. It also ends a tracked run, unless that will go on by itself.
func (r *run) queueRelease(ctx context.Context, stopped stop, status checkpoint.Status) {
	// Steering input that came too late for this run needs one of its own.
	if status.Phase == PhaseIdle && r.inputWaits(ctx) {
		status.DueIn = journal.Overdue
	}

	r.live.ending.Store(true)
	r.writer.BeginGroup()
	defer r.writer.EndGroup()
	r.writer.Release(status, r.mailboxAtRest(status.Phase))
	queueWaitLabels(r.writer, r.row.Labels, status.Phase, &r.top.progress)
	if !Unfinished(status.Phase) {
		r.tracker.ended(stopped, status.Phase)
	}
}

// handOn lets this process's next run have the thread. If a post has left the thread overdue, it tells recovery at once.
func (r *run) handOn(ctx context.Context, phase string) {
	isOverdue := r.writer.LeftOverdue()
	if isOverdue && phase == PhaseIdle {
		isOverdue = r.runtime.staysOverdue(ctx, r.log.Thread)
	}
	r.live.freeThread()
	// A thread that was left busy is for another process, or for the next poll.
	if isOverdue && phase != PhaseBusy {
		r.runtime.wake(r.top.graph.Name, r.log.Thread)
	}
}

// reportResult sends the events that waited for the last commit, and returns what the caller gets.
func (r *run) reportResult(ctx context.Context, stopped stop, phase string) (*Snapshot, error) {
	top := r.top
	top.sendEvents()
	if pending := top.progress.Pending(); len(pending) > 0 {
		r.send(Event{Kind: KindInterrupt, Checkpoint: top.pos.checkpoint, Questions: pending})
	}

	runErr := errorOfStop(ctx, stopped, r.log.Thread)
	end := &Snapshot{Graph: top.graph, Checkpoint: top.pos.checkpoint, Run: r.record, Progress: top.progress, Phase: phase}
	valuesErr := end.setValues(top.pos.values, true, r.encoding.strict)
	return end, errors.Join(runErr, valuesErr)
}

// finish takes the run off its runtime's list. If the caller has left during an outage, the run
// stays there and keeps its lease until its end is committed, in the background. Shutdown waits for that.
func (r *run) finish(ctx context.Context) {
	if !r.unsaved {
		r.live.remove()
		return
	}
	go func() {
		defer r.live.remove()
		err := r.writer.Finish(ctx)
		if errors.Is(err, track.ErrRollbackAsked) {
			err = r.rollBack(ctx)
		}
		if err != nil && !errors.Is(err, ErrCancelled) {
			r.runtime.Logger.Error("heddle: a cancelled run could not be saved",
				"graph", r.runtime.Graph.Name, "thread", r.log.Thread, "err", err)
		}
	}()
}
