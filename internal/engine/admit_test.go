package engine

import (
	"errors"
	"testing"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/track"
)

func inPhase(phase string) checkpoint.Thread {
	return checkpoint.Thread{Status: checkpoint.Status{Phase: phase}}
}

func TestAdmit(t *testing.T) {
	died := checkpoint.Thread{Status: checkpoint.Status{Phase: PhaseBusy, DueIn: -1}}
	notYet := checkpoint.Thread{Status: checkpoint.Status{Phase: PhaseSleeping, DueIn: 1}}
	plain := &journal.Run{}
	tracked := &journal.Run{Tracked: true}
	managed := &journal.Run{Options: journal.Options{Managed: true}}

	bare := Request{}
	input := Request{Input: func(*state.Draft) error { return nil }}
	answer := Request{Answers: map[string][]byte{"": []byte("true")}}
	queued := Request{Input: input.Input, Tracking: &Tracking{Start: &track.Start{}, Queues: true}}
	recovery := Request{Overdue: true}
	servedRecovery := Request{Overdue: true, Tracking: &Tracking{}}
	servedDeadline := Request{Overdue: true, Tracking: &Tracking{Start: &track.Start{}}}

	for _, c := range []struct {
		name  string
		found foundThread
		req   Request
		want  admission
		err   error
	}{
		{"input for a new thread", foundThread{}, input, startRun, nil},
		{"an answer", foundThread{row: inPhase(PhaseInterrupted)}, answer, startRun, nil},
		{"a call without anything, after a failure", foundThread{row: inPhase(PhaseError)}, bare, startRun, nil},
		{"input for a sleeping thread", foundThread{row: inPhase(PhaseSleeping)}, input, startRun, nil},
		{"a served run that queues behind a sleep", foundThread{row: inPhase(PhaseSleeping)}, queued, refuseCall, ErrBusy},
		{"a call without anything, during a sleep", foundThread{row: inPhase(PhaseSleeping)}, bare, continueRun, nil},
		{"a call without anything, after a death", foundThread{row: died}, bare, continueRun, nil},
		{"an answer after a death", foundThread{row: died}, answer, startRun, nil},
		{"input after a death", foundThread{row: died}, input, refuseCall, ErrBusy},
		{"the same input again after a death", foundThread{row: died, repeated: true}, input, continueRun, nil},
		{"the same input while it runs elsewhere", foundThread{row: inPhase(PhaseBusy), repeated: true, heldElsewhere: true}, input, refuseCall, ErrBusy},

		{"a recovery", foundThread{row: died, last: plain}, recovery, continueRun, nil},
		{"a recovery before its time", foundThread{row: notYet, last: plain}, recovery, refuseCall, errNotDue},
		{"a recovery of a thread without runs", foundThread{row: died}, recovery, refuseCall, errNotDue},
		{"the library's recovery of a served run", foundThread{row: died, last: tracked}, recovery, refuseCall, errTheirs},
		{"the library's recovery of a managed run", foundThread{row: died, last: managed}, recovery, refuseCall, errTheirs},
		{"a server's recovery of a served run", foundThread{row: died, last: tracked}, servedRecovery, continueRun, nil},
		{"a server's recovery of a managed run", foundThread{row: died, last: managed}, servedRecovery, refuseCall, errTheirs},
		{"the deadline of a served question", foundThread{row: died, last: tracked}, servedDeadline, startRun, nil},
	} {
		got, err := admit(c.found, &c.req)
		if got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s: got %v and %v, want %v and %v", c.name, got, err, c.want, c.err)
		}
	}
}

func TestAdmitRepeat(t *testing.T) {
	stopped := func(reason journal.Reason) *journal.Stop { return &journal.Stop{Reason: reason} }
	for _, c := range []struct {
		name              string
		stopped           *journal.Stop
		isLast, isOverdue bool
		want              repeat
	}{
		{"it finished", nil, true, false, returnResult},
		{"it came to a breakpoint", stopped(journal.Breakpoint), true, false, returnResult},
		{"it asked", stopped(journal.Asked), true, false, returnResult},
		{"its question's deadline has passed", stopped(journal.Asked), true, true, goOnWithRun},
		{"it asked, and a later run is overdue", stopped(journal.Asked), false, true, returnResult},
		{"it sleeps", stopped(journal.Sleeping), true, false, goOnWithRun},
		{"it failed", stopped(journal.Failed), true, false, goOnWithRun},
		{"it failed, and the thread has moved on", stopped(journal.Failed), false, false, returnFailure},
		{"it was cancelled, and the thread has moved on", stopped(journal.Cancelled), false, false, returnResult},
	} {
		if got := admitRepeat(c.stopped, c.isLast, c.isOverdue); got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
}

func TestAdmitTakeover(t *testing.T) {
	const lastSeq = 9
	released := inPhase(PhaseSleeping)
	died := checkpoint.Thread{Seq: lastSeq, Status: checkpoint.Status{Phase: PhaseBusy, Owner: "dead"}}
	cancelled := func(row checkpoint.Thread, run string) checkpoint.Thread {
		row.Labels = CancelLabels(run, "", false)
		return row
	}
	takenOver := func(seq uint64, times int) []*journal.Note { return []*journal.Note{{Seq: seq, Takeovers: times}} }

	for _, c := range []struct {
		name   string
		row    checkpoint.Thread
		notes  []*journal.Note
		deaths int
		// stops is Finished if the run goes on.
		stops journal.Reason
	}{
		{"after a sleep", released, nil, 0, journal.Finished},
		{"after a death", died, nil, 1, journal.Finished},
		{"after another with nothing to show", died, takenOver(lastSeq, 3), 4, journal.Finished},
		{"after one too many", died, takenOver(lastSeq, 4), 5, journal.Failed},
		{"progress starts the count again", died, takenOver(lastSeq-1, 4), 1, journal.Finished},
		{"a cancel that its process did not live to see", cancelled(died, "run"), nil, 0, journal.Cancelled},
		{"a cancel of another run", cancelled(died, "other"), nil, 1, journal.Finished},
		{"a cancel that has been carried out", cancelled(inPhase(PhaseInterrupted), "run"), nil, 0, journal.Finished},
	} {
		deaths, stopped := admitTakeover(c.row, "run", &position{checkpoint: new(journal.Checkpoint), notes: c.notes})
		stops := journal.Finished
		if stopped != nil {
			stops = stopped.reason
		}
		if deaths != c.deaths || stops != c.stops {
			t.Errorf("%s: got %d deaths and reason %d, want %d and %d", c.name, deaths, stops, c.deaths, c.stops)
		}
	}
}

func TestContinuationOf(t *testing.T) {
	named := Target{Checkpoint: "id"}
	answers := map[string][]byte{"": []byte("true")}
	gotos := []string{"a"}
	for _, c := range []struct {
		name                string
		req                 Request
		isCurrent, isUnused bool
		want                continuation
	}{
		{"a plain continue", Request{}, true, false, inPlace},
		{"an answer", Request{Answers: answers}, true, false, inPlace},
		{"an answer that names the head", Request{Target: named, Answers: answers}, true, false, inPlace},
		{"a goto", Request{Goto: gotos}, true, false, onCopy},
		{"a goto that names the head", Request{Target: named, Goto: gotos}, true, false, onCopy},
		{"the head by its id", Request{Target: named}, true, false, afresh},
		{"a new fork by its id", Request{Target: named}, true, true, inPlace},
		{"an older checkpoint", Request{Target: named}, false, false, afresh},
		{"a goto at an older checkpoint", Request{Target: named, Goto: gotos}, false, false, afresh},
		{"another answer to an older question", Request{Target: named, Answers: answers}, false, false, onCopyAtQuestion},
		{"an earlier call of a subgraph", Request{Target: Target{Namespace: "sub:id"}}, false, false, onCopy},
	} {
		if got := continuationOf(&c.req, c.isCurrent, c.isUnused); got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
}
