package engine

import (
	"errors"
	"fmt"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/track"
)

// This file decides what a call does with the thread that it finds. It does no I/O.

// Why a recovery passes a thread over.
var (
	errNotDue = errors.New("the thread is not overdue")
	errTheirs = errors.New("a server or a job queue recovers the thread")
)

// admission is what a call does with its thread.
type admission int

const (
	refuseCall admission = iota
	// startRun begins a new run.
	startRun
	// continueRun goes on with the thread's last run.
	continueRun
)

// foundThread is what a call finds on its thread.
type foundThread struct {
	row checkpoint.Thread
	// last is the thread's last run. It is read only for a recovery.
	last *journal.Run
	// heldElsewhere says that a live run of another runtime has the thread.
	heldElsewhere bool
	// repeated says that the call has the request key of the last run, which can go on.
	repeated bool
}

// admit decides what a call does. An error says why it is refused.
func admit(found foundThread, req *Request) (admission, error) {
	phase := found.row.Phase
	queues := req.Tracking != nil && req.Tracking.Queues
	switch {
	case req.Overdue:
		return admitRecovery(found, req)
	case found.heldElsewhere:
		return refuseCall, busy(req.Thread)
	case found.repeated:
		return continueRun, nil
	case Unfinished(phase) && req.onlyContinues():
		return continueRun, nil
	case phase == PhaseSleeping && queues && !req.continues():
		// The server keeps the run waiting, since its caller chose not to replace the one that sleeps.
		return refuseCall, busy(req.Thread)
	case phase == PhaseBusy && !req.continues():
		return refuseCall, fmt.Errorf("%w: the run on thread %q is unfinished and its process is gone; let Recover finish it, or continue or cancel it", ErrBusy, req.Thread)
	}
	return startRun, nil
}

func admitRecovery(found foundThread, req *Request) (admission, error) {
	last := found.last
	isOverdue := found.row.DueIn < 0
	switch {
	case isOverdue && req.Letter != nil:
		// Input waits in the mailbox of an idle thread.
		return startRun, nil
	case !isOverdue || last == nil:
		return refuseCall, errNotDue
	case last.IsTracked() && req.Tracking == nil:
		return refuseCall, errTheirs
	case !last.IsTracked() && last.Options.Managed:
		return refuseCall, errTheirs
	case req.starts() != nil:
		// A tracked run ends when it pauses, so the deadline of its question gets another.
		return startRun, nil
	}
	return continueRun, nil
}

// Unfinished reports whether a thread in this phase has a run that will go on by itself.
func Unfinished(phase string) bool { return phase == PhaseBusy || phase == PhaseSleeping }

// repeat is what a call does if an earlier run, which has stopped, had its request key.
type repeat int

const (
	// returnResult gives the caller the thread as that run left it.
	returnResult repeat = iota
	// returnFailure does the same, with that run's error.
	returnFailure
	// goOnWithRun lets that run go on.
	goOnWithRun
)

// admitRepeat says what a call with a used request key does.
// stopped is nil if the earlier run finished, and isLast says that the thread has had none since.
func admitRepeat(stopped *journal.Stop, isLast, isOverdue bool) repeat {
	switch {
	case stopped == nil || stopped.Reason == journal.Breakpoint:
		return returnResult
	case stopped.Reason == journal.Asked && !isOverdue:
		// To ask is a result. Only a deadline that has passed leaves more to do.
		return returnResult
	case isLast:
		return goOnWithRun
	case stopped.Reason == journal.Failed:
		return returnFailure
	}
	return returnResult
}

// maxTakeovers is how many processes may die on a run, with no progress between
// them, before the run counts as their cause.
const maxTakeovers = 5

// admitTakeover decides whether the run that a call would continue may go on. If not it returns the
// stop to end it with. Otherwise it returns how many processes in a row have died on it.
func admitTakeover(row checkpoint.Thread, runID string, head *position) (deaths int, _ *stop) {
	cancelAsked := row.Labels[track.CancelRunLabel] == quote(runID)
	if cancelAsked && (Unfinished(row.Phase) || row.DueIn != 0) {
		return 0, &stop{reason: journal.Cancelled, canceller: cancellerOf(row, runID)}
	}
	if row.Owner == "" {
		return 0, nil // its last process released the thread
	}

	// If the log still ends in the note of the last takeover, that process achieved nothing.
	deaths = 1
	if n := len(head.notes); n > 0 && head.notes[n-1].Seq == row.Seq {
		deaths += head.notes[n-1].Takeovers
	}
	if deaths < maxTakeovers {
		return deaths, nil
	}
	err := fmt.Errorf("the run has lost its process %d times in a row at step %d, so one of its nodes may be the cause; fix that and continue the thread",
		deaths, head.checkpoint.Number+1)
	return deaths, new(failed(err))
}

// continuation is how a call without input goes on from the checkpoint that it names.
type continuation int

const (
	// inPlace goes on from the checkpoint itself, which is where the thread is.
	inPlace continuation = iota
	// onCopy goes on from a copy, which keeps what the checkpoint's tasks had done.
	onCopy
	// onCopyAtQuestion does the same, but keeps only what they had done when they first asked.
	onCopyAtQuestion
	// afresh runs all the checkpoint's tasks again, on a copy.
	afresh
)

// continuationOf says whether a call goes on in place or on a copy. isCurrent says that the thread would
// go on from the checkpoint anyway.
// isUnused says that it is also an update or a fork from which nothing has run yet.
func continuationOf(req *Request, isCurrent, isUnused bool) continuation {
	hasAnswers := len(req.Answers) > 0
	// To name a checkpoint and bring no answer is to ask for its step again.
	wantsRerun := req.Checkpoint != "" && !hasAnswers
	switch {
	case !isCurrent && wantsRerun:
		return afresh
	case !isCurrent && hasAnswers:
		return onCopyAtQuestion
	case !isCurrent || req.amends():
		return onCopy
	case wantsRerun && !isUnused:
		return afresh
	}
	return inPlace
}
