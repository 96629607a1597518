package engine

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/heddle/heddle/internal/journal"
)

// This file decides whether a run stops, and what that leaves on its thread. It does no I/O.

// stop says why a task, a level or a run went no further. Its zero value means that it has finished.
type stop struct {
	reason journal.Reason
	// err is set if it has failed.
	err error

	// questions, waits and wake say what would let it go on. wake is in Unix microseconds, or 0.
	questions []journal.Question
	waits     []journal.Wait
	wake      int64

	// outcomes say how far a step's tasks got. They are those that no note has yet.
	outcomes []journal.Outcome

	// canceller is the subject who has cancelled the run, if that is known.
	canceller string
}

func failed(err error) stop { return stop{reason: journal.Failed, err: err} }

// add takes the stop of one more task into that of its step. The gravest reason counts,
// but all questions, waits and failures are kept. A task's error must be Failures.
func (s *stop) add(task stop) {
	s.reason = max(s.reason, task.reason)
	s.wake = journal.Sooner(s.wake, task.wake)
	s.questions = append(s.questions, task.questions...)
	s.waits = append(s.waits, task.waits...)
	if task.err != nil {
		s.err = append(asFailures(s.err), asFailures(task.err)...)
	}
}

// asFailures returns nil unless the error itself is a step's. One that a node has wrapped is the node's own.
func asFailures(err error) Failures {
	failures, _ := err.(Failures) //nolint:errorlint // see above
	return failures
}

// note returns the record that a stop leaves on the open step.
func (s *stop) note() *journal.Note {
	stored := &journal.Stop{Reason: s.reason, By: s.canceller}
	// A step that has failed or was cancelled must not be woken by a signal.
	if s.reason == journal.Sleeping || s.reason == journal.Asked {
		stored.Waits = s.waits
	}
	if s.err != nil {
		stored.Error = errorText(s.err)
	}
	return &journal.Note{Outcomes: s.outcomes, Stop: stored}
}

// asksAgain reports whether a task has done nothing but repeat its unanswered
// questions. Its outcome is then not stored again.
func asksAgain(before, now journal.Outcome) bool {
	if before.Reason != journal.Asked || now.Reason != journal.Asked {
		return false
	}
	if len(now.Write.Calls) > 0 || len(now.Write.Retried) > 0 {
		return false
	}
	return before.Wake == now.Wake &&
		before.OnlyRoutesLeft == now.OnlyRoutesLeft &&
		reflect.DeepEqual(before.Questions, now.Questions)
}

// afterStep is what is known when a step has finished.
type afterStep struct {
	graph        string
	atBreakpoint bool
	// hasTasks says that the step has planned another.
	hasTasks     bool
	cancelled    bool
	shuttingDown bool
	// steps counts those that the level has run in this call.
	steps, stepLimit int
}

// stopAfterStep returns why a level must stop early after a step, or nil. One that
// has nothing left to do need not, even if it has just been cancelled.
func stopAfterStep(now afterStep) *stop {
	switch {
	case now.atBreakpoint:
		return &stop{reason: journal.Breakpoint}
	case !now.hasTasks:
		return nil
	case now.cancelled:
		return &stop{reason: journal.Cancelled}
	case now.steps >= now.stepLimit:
		err := fmt.Errorf("%w: graph %q has more to do after %d steps; continue the thread, or raise heddle.StepLimit",
			ErrStepLimit, now.graph, now.steps)
		return &stop{reason: journal.Failed, err: Permanent(err)}
	case now.shuttingDown:
		return &stop{reason: journal.Drained}
	}
	return nil
}

// atBreakpoint reports whether a checkpoint comes after a node, or before one, that
// the options name. path is the level's, and is empty at the top.
func atBreakpoint(cp *journal.Checkpoint, options *journal.Options, path string) bool {
	for _, task := range cp.Next {
		if namesNode(options.Before, path, task.Node) {
			return true
		}
	}
	// A breakpoint after a node is ignored when the top graph has ended. In a subgraph it holds, since the parent has more to run.
	if len(cp.Next) == 0 && path == "" {
		return false
	}
	for i := range cp.Writes {
		if namesNode(options.After, path, cp.Writes[i].Node) {
			return true
		}
	}
	return false
}

func namesNode(breakpoints []string, path, node string) bool {
	if len(breakpoints) == 0 || node == Start {
		return false
	}
	return slices.Contains(breakpoints, path+node) || slices.Contains(breakpoints, path+"*")
}

// interruptionOf returns the reason to store for a run whose context has ended with a cause.
// A Drained run is left for recovery to go on with, and a Cancelled one stays stopped.
func interruptionOf(cause error, isRecovery bool) journal.Reason {
	switch {
	case errors.Is(cause, ErrShutdown), errors.Is(cause, journal.ErrRead):
		return journal.Drained
	case isRecovery && !errors.Is(cause, ErrCancelled):
		// The program has stopped recovering, which is no wish to stop the run.
		return journal.Drained
	}
	return journal.Cancelled
}

// phaseOf returns the phase of a thread that rests at a checkpoint. It also returns
// how soon the thread is due to go on by itself, or 0 for never.
func phaseOf(cp *journal.Checkpoint, progress *journal.Progress, now time.Time) (phase string, dueIn time.Duration) {
	if len(cp.Next) == 0 {
		return PhaseIdle, 0
	}

	phase = PhaseInterrupted
	if progress.Stop != nil {
		switch progress.Stop.Reason {
		case journal.Failed:
			return PhaseError, 0
		case journal.Cancelled:
			return PhaseInterrupted, 0
		case journal.Drained:
			return PhaseBusy, journal.Overdue
		case journal.Sleeping:
			phase = PhaseSleeping
		}
	}

	wake := progress.Wake()
	if wake == 0 {
		return phase, 0
	}
	// A time that has passed must not come out as 0, which would mean never.
	return phase, max(time.UnixMicro(wake).Sub(now), time.Millisecond)
}

// errorOfStop returns what the caller of a run is told. A pause is no error. ctx is the run's.
func errorOfStop(ctx context.Context, stopped stop, thread string) error {
	cause := context.Cause(ctx)
	switch {
	case stopped.reason == journal.Drained && errors.Is(cause, journal.ErrRead):
		return cause
	case stopped.reason == journal.Drained:
		return fmt.Errorf("%w: thread %q stopped at a step, and the next Recover takes it on", ErrShutdown, thread)
	case stopped.reason != journal.Cancelled:
		return stopped.err
	case cause == nil || errors.Is(cause, ErrCancelled):
		return fmt.Errorf("%w (%w); thread %q can be continued", ErrCancelled, context.Canceled, thread)
	case errors.Is(cause, ctx.Err()):
		return cause
	}
	return fmt.Errorf("%w: %w", ctx.Err(), cause)
}
