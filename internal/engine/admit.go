package engine

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

// What a recovery hears of a thread that is not its business.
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
	// joinRun goes on with the thread's last run.
	joinRun
)

// arrival is what a call finds on its thread.
type arrival struct {
	row checkpoint.Thread
	// last is the thread's last run. It is read only for a recovery.
	last *journal.Run
	// heldElsewhere says that a live run of another runtime has the thread.
	heldElsewhere bool
	// repeated says that the call has the request key of the last run, which can go on.
	repeated bool
}

// admit decides what a call does. It returns an error with refuseCall, and only then.
func admit(found arrival, req *Request) (admission, error) {
	row := found.row
	switch {
	case req.Overdue:
		return admitRecovery(found, req)
	case found.heldElsewhere:
		return refuseCall, busy(req.Thread)
	case found.repeated, Unfinished(row.Phase) && req.bare():
		return joinRun, nil
	case row.Phase == PhaseSleeping && req.Tracking != nil && req.Tracking.Queues && !req.continues():
		return refuseCall, busy(req.Thread)
	case row.Phase == PhaseBusy && !req.continues():
		return refuseCall, fmt.Errorf("%w: the run on thread %q is unfinished and its process is gone; let Recover finish it, or continue or cancel it", ErrBusy, req.Thread)
	}
	return startRun, nil
}

func admitRecovery(found arrival, req *Request) (admission, error) {
	last := found.last
	switch {
	case found.row.DueIn < 0 && req.Letter != nil:
		return startRun, nil
	case found.row.DueIn >= 0 || last == nil:
		return refuseCall, errNotDue
	case last.IsTracked() && req.Tracking == nil, !last.IsTracked() && last.Options.Managed:
		return refuseCall, errTheirs
	case req.starts() != nil:
		// A tracked run ends when it pauses, so the deadline of its question gets another.
		return startRun, nil
	}
	return joinRun, nil
}

// Unfinished reports whether a thread in this phase has a run that will go on by itself.
func Unfinished(phase string) bool { return phase == PhaseBusy || phase == PhaseSleeping }

// continues reports whether the request only goes on from the head.
func (req *Request) continues() bool {
	return req.Input == nil && !req.amends() && len(req.Edits) == 0 && req.Checkpoint == "" && req.Namespace == ""
}

// amends reports whether the request changes the state or the plan before it goes on.
func (req *Request) amends() bool {
	return req.Update != nil || len(req.Goto) > 0 || len(req.Sends) > 0
}

// bare reports whether it also brings nothing of its own.
func (req *Request) bare() bool {
	chosen := req.Options
	chosen.By = journal.Actor{}
	return req.continues() && len(req.Answers) == 0 && req.Key == "" && reflect.ValueOf(chosen).IsZero()
}
