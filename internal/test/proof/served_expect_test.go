package proof

import (
	"cmp"
	"slices"

	"github.com/heddle/heddle"
)

// The statuses of a served run.
const (
	runPending   = "pending"
	runRunning   = "running"
	runSucceeded = "success"
	runFailed    = "error"
	runCancelled = "interrupted"
)

// expectation is what the server must know of one thread, beyond what the reference holds.
type expectation struct {
	id string
	// runs are those that the server must list, oldest first.
	runs []*servedRun
	// removed are runs that have just been rolled back or deleted, whose streams must end.
	removed []*servedRun
	// logged are the runs in the thread's log, oldest first, whoever made them.
	logged []loggedRun
	// archives is the last export.
	archives *archives
}

// servedRun is a run that the server has a row for.
type servedRun struct {
	// id is empty and live is nil for a run that the server starts by itself. The id is learnt from its list.
	id   string
	live *stream
	// request is what the reference is to do when a pending run's turn comes.
	request graphRequest

	status string
	// left is the reference's state when the run succeeded.
	left heddle.Snapshot[sheet]

	// streamed is the run's stream, once it has ended and been checked.
	streamed []frame
	// mayHaveGaps says that checkpoints which its events refer to may be gone.
	mayHaveGaps bool
}

func (r *servedRun) ended() bool { return r.status != runPending && r.status != runRunning }

// loggedRun is a run in a thread's log.
type loggedRun struct {
	request graphRequest
	// served is nil unless the server started it on this thread.
	served *servedRun
	// original is the served run that this one is a copy of, or nil.
	original *servedRun
}

// unserved returns runs as a copy or an archive has them, which is as the library's.
func unserved(logged []loggedRun) (runs []loggedRun) {
	for _, run := range logged {
		runs = append(runs, loggedRun{request: run.request, original: cmp.Or(run.served, run.original)})
	}
	return runs
}

// archives is a thread as both databases exported it.
type archives struct {
	served, reference []byte
	logged            []loggedRun
}

func (e *expectation) statuses() (statuses []string) {
	for _, run := range e.runs {
		statuses = append(statuses, run.status)
	}
	return statuses
}

// first returns the oldest run with a status, or nil.
func (e *expectation) first(status string) *servedRun {
	i := slices.IndexFunc(e.runs, func(run *servedRun) bool { return run.status == status })
	if i < 0 {
		return nil
	}
	return e.runs[i]
}

// running returns the served run that has the thread, or nil. Between moves it is asleep.
func (e *expectation) running() *servedRun { return e.first(runRunning) }

func (e *expectation) last() loggedRun {
	if len(e.logged) == 0 {
		return loggedRun{}
	}
	return e.logged[len(e.logged)-1]
}

// cancelRunning notes that the served run which had the thread, if any, was cancelled or replaced.
func (e *expectation) cancelRunning() {
	if run := e.running(); run != nil {
		run.status = runCancelled
	}
}

// rollBack notes that the last run was undone, which also takes it off the server's list.
func (e *expectation) rollBack() {
	undone := e.last().served
	e.logged = e.logged[:len(e.logged)-1]
	if i := slices.Index(e.runs, undone); i >= 0 {
		e.runs = slices.Delete(e.runs, i, i+1)
		e.removed = append(e.removed, undone)
	}
}

// delete notes that the thread is gone, with all its runs.
func (e *expectation) delete() {
	e.removed = append(e.removed, e.runs...)
	e.runs = nil
	e.logged = nil
}

// loseHistory notes that the checkpoints of the runs so far may be gone.
func (e *expectation) loseHistory() {
	for _, run := range e.runs {
		if run.status != runPending {
			run.mayHaveGaps = true
		}
	}
}
