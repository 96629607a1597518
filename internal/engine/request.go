package engine

import (
	"reflect"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Request is one call on a thread.
type Request struct {
	Target
	// Input starts from the graph's start. Without it the run goes on from a checkpoint,
	// after taking any Answers, Update, Goto and Sends.
	Input   func(*state.Draft) error
	Answers map[string][]byte
	Update  func(*state.Draft) error
	Goto    []string
	Sends   []SendTo
	// Edits add a checkpoint as if these nodes had run, and then nothing runs.
	Edits []Edit

	// Key, if set, is the run's id. A second call with the same key does not run again.
	Key      string
	Options  journal.Options
	Listener Listener

	// Overdue makes the request a recovery. It does nothing unless the thread is
	// overdue, and leaves the run for the next recovery if its context ends.
	Overdue bool
	// Row, if set, spares a read. It is the thread's row as just read, or zero if there was none.
	Row *checkpoint.Thread
	// Labels are merged into the thread's by the run's first commit.
	Labels map[string]string

	// Tracking is set by a server.
	Tracking *Tracking
	// AskedBy, if set, is the run whose question the Answers are for. They are
	// refused if the thread has had another run since.
	AskedBy string
	// Lenient drops the stale Answers that LangGraph's clients send, and does not refuse them.
	Lenient bool
	// Translate, if set, turns Answers into those that the waiting questions take.
	Translate func(answers map[string][]byte, waiting []journal.Question) (map[string][]byte, error)

	// Steer lets Input go into a run that is under way.
	Steer bool
	// Letter is Input as the thread's mailbox holds it.
	Letter *journal.Letter
	// Caller is the trace reference of whoever asked for the run from another process.
	Caller string
}

// SendTo is a task for a worker, with the JSON of its argument.
type SendTo struct {
	Worker string
	Arg    []byte
}

// Edit is one node's part in an update.
type Edit struct {
	// Node is by default the one that made the checkpoint.
	Node  string
	Write func(*state.Draft) error
}

// amends reports whether the request changes the state or the plan before it goes on.
func (req *Request) amends() bool {
	return req.Update != nil || len(req.Goto) > 0 || len(req.Sends) > 0
}

// continues reports whether the request goes on from the head as it is, perhaps with answers.
func (req *Request) continues() bool {
	writes := req.Input != nil || req.amends() || len(req.Edits) > 0
	return !writes && req.Checkpoint == "" && req.Namespace == ""
}

// onlyContinues reports whether the request continues, and brings no answer, key or option of its own.
func (req *Request) onlyContinues() bool {
	chosen := req.Options
	chosen.By = journal.Actor{} // to say who calls is no choice
	return req.continues() && len(req.Answers) == 0 && req.Key == "" && reflect.ValueOf(chosen).IsZero()
}

// brought returns the kinds of thing that the request brings to its thread.
func (req *Request) brought() journal.Brought {
	var kinds journal.Brought
	if req.Input != nil {
		kinds |= journal.BroughtInput
	}
	if len(req.Answers) > 0 {
		kinds |= journal.BroughtAnswers
	}
	if req.amends() || len(req.Edits) > 0 {
		kinds |= journal.BroughtUpdate
	}
	return kinds
}
