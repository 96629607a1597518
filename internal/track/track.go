// Package track is the part of a thread's commit that concerns a server: the
// start and end of a served run, and its events. Such a run is called tracked.
//
// The engine attaches a [Change] to a commit, and the SQLite and Postgres back
// ends apply it to the server's tables in the same transaction. So the run's row
// always agrees with its thread, whichever program made the commit. A database
// without those tables ignores the Change.
package track

import (
	"errors"
	"math"
	"time"

	"github.com/heddle/heddle/checkpoint"
)

const (
	// Component names the server's tables among a database's versions.
	Component = "server"
	// SchemaVersion is the first version of them that takes a Change.
	SchemaVersion = 2

	// InTurn is SQL that sorts a thread's unfinished runs in the order in which they get it.
	InTurn = "ORDER BY started = 0, due, id"
	// CancelLabels is an SQL condition that a label is one of a cancel.
	CancelLabels = "name >= '" + CancelHolderLabel + "' AND name < '" + CancelHolderLabel + "/'"
)

// The labels of a request to cancel a thread's run. They are stored, and the end
// of a tracked run removes them all.
const (
	// CancelHolderLabel names the holder of the thread's claim, who polls for it.
	// The names of the other labels start with this one.
	CancelHolderLabel = "heddle.cancel"
	// CancelRunLabel names the run.
	CancelRunLabel = "heddle.cancel.run"
	// CancelOpenLabel is "true" if nobody waits for the run to stop, so that any server must see to it.
	CancelOpenLabel = "heddle.cancel.open"
	// RollbackLabel is "true" if the run is to be undone as well.
	RollbackLabel = "heddle.cancel.rollback"
)

// How a run ended. These are stored as its status.
const (
	Success   = "success"
	Failed    = "error"
	Cancelled = "interrupted"
)

// ErrRollbackAsked refuses a commit that would end a run which is to be rolled back.
var ErrRollbackAsked = errors.New("the run is to be rolled back")

// Change is what one commit does to the server's tables. Its parts apply in the
// order of its fields. Events and End do nothing unless Run is the run that the
// thread has, so they are harmless on a copy.
type Change struct {
	// UnlessInUse makes the commit a conflict if the thread has a run that is
	// unfinished or owes its webhook. It goes with no other field.
	UnlessInUse bool

	// Replaces says that the commit gives the thread another log, so that what is noted of the old one must go.
	Replaces bool

	Run, Owner string
	Start      *Start
	// Remove deletes the run and its earlier events, even if it has ended.
	Remove bool
	// Events is a sealed batch, which takes the thread's next IDs event ids.
	Events []byte
	IDs    int64
	End    *End

	// Receipt is set by the back end. It stays zero if the commit had been applied before.
	Receipt Receipt
}

// Attach returns a change as a commit holds it.
func Attach(change *Change) checkpoint.Attachment {
	return func() any { return change }
}

// Of returns a commit's change, or nil.
func Of(attached checkpoint.Attachment) *Change {
	if attached == nil {
		return nil
	}
	change, _ := attached().(*Change)
	return change
}

// Start makes Run the thread's run. The commit is a conflict if it is not that run's turn.
type Start struct {
	// New is the row of a run that is accepted by this commit. Without it the
	// run must be stored already, and waiting.
	New *NewRun
}

// NewRun is a run that starts as it is accepted.
type NewRun struct {
	Graph   string
	Created time.Time
	// Data is the sealed request.
	Data []byte
	// Owed says that a server has work to do once the run has ended.
	Owed bool
	// Expires is set for the thread of a stateless run, which is not kept.
	Expires time.Time
	// BeforeDelayed lets it start although the thread has runs that are not yet due.
	BeforeDelayed bool
}

// AheadUntil returns the time in microseconds up to which a due run keeps this one from starting.
func (r *NewRun) AheadUntil() int64 {
	if r.BeforeDelayed {
		return r.Created.UnixMicro()
	}
	return math.MaxInt64
}

// Expires returns that time of a new run in microseconds, or zero.
func (s *Start) Expires() int64 {
	if s.New == nil || s.New.Expires.IsZero() {
		return 0
	}
	return s.New.Expires.UnixMicro()
}

// End ends the thread's run, and requests a job for what must follow: the next waiting
// run, and any work that is owed. Unless it comes with Remove or is Final, the commit fails
// with ErrRollbackAsked if the thread has RollbackLabel.
type End struct {
	Status string
	// Failure is sealed, and set for a run that failed.
	Failure []byte
	// AtRest says that a cancel left the thread between two steps, where nothing waits for a person.
	AtRest bool
	// Final says that the run cannot be rolled back.
	Final bool
}

// Receipt is what a back end reports of a Change.
type Receipt struct {
	// LastID is the last event id that Events took, or zero if they were not stored.
	LastID int64
	// JobRequested says that End left work for a server.
	JobRequested bool
}

// OwedFor is how long after its end a run's webhook keeps its thread in use.
const OwedFor = 24 * time.Hour
