package journal

import (
	"fmt"

	"github.com/klauspost/compress/s2"

	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/track"
)

// The events of a tracked run are stored beside the log, in the commits of its
// records. They belong to no protocol, and refer to checkpoints for all that the
// log holds. Their CBOR keys and the numbers of their constants never change.

// IDsPerEvent is how many of its thread's event ids an event takes. A reader may
// send one event as many, and numbers those within this range.
const IDsPerEvent = 1_000_000

// EventKind says what happened, and so which fields of an Event are set.
type EventKind uint8

// The kinds of event.
const (
	// Began says that a process has taken the run. It sets Graph, and First for the run's start.
	Began EventKind = iota + 1
	// Answered has the ids of the questions that the run answers, as Answers.
	Answered
	// Shown has the Fields that clients may see of the graph that Namespace is a call of.
	// It comes once after Began, before any event of that graph.
	Shown
	// Resumed has the checkpoint that the run goes on from, with its Pending writes.
	Resumed
	// Saved has a new checkpoint. Input says that it holds new input, and Wrote that its step wrote something.
	Saved
	// TaskStarted has a Task, and the checkpoint that planned it. Later events name it by its TaskNumber.
	TaskStarted
	// TaskEnded has the Totals of a task, and its Outcome or the checkpoint that holds its writes.
	TaskEnded
	// Custom has the Data that a task emitted, and Token a piece of a model's reply.
	Custom
	Token
	// ToolStarted and ToolEnded have a task's Call, with its input or output as Data.
	ToolStarted
	ToolEnded
	// Ended is a run's last event. It sets Graph and End and, if they are known, the
	// thread's checkpoint with its Pending writes and Fields.
	Ended
	// Updated has the checkpoint and Fields after an update, and as Data what names the update.
	Updated
)

// Event is something that happened in a tracked run.
type Event struct {
	Kind      EventKind `cbor:"1,keyasint"`
	Millis    int64     `cbor:"2,keyasint,omitempty"`
	Namespace string    `cbor:"3,keyasint,omitempty"`
	// Lane and Checkpoint refer to the log.
	Lane       Lane `cbor:"4,keyasint,omitzero"`
	Checkpoint ID   `cbor:"5,keyasint,omitzero"`
	// Pending holds the writes of the tasks that have finished in the checkpoint's open step.
	Pending []state.Op    `cbor:"6,keyasint,omitempty"`
	Fields  []state.Shown `cbor:"7,keyasint,omitempty"`

	// TaskNumber counts the tasks since Began, from 1.
	TaskNumber int          `cbor:"8,keyasint,omitempty"`
	Task       *StartedTask `cbor:"9,keyasint,omitempty"`
	Outcome    *Outcome     `cbor:"10,keyasint,omitempty"`
	// Totals has, for each field that a task added to more than once, the sum of its writes.
	Totals map[string][]byte `cbor:"11,keyasint,omitempty"`
	Call   *Call             `cbor:"12,keyasint,omitempty"`
	// Data is JSON.
	Data []byte `cbor:"13,keyasint,omitempty"`

	Graph   string   `cbor:"14,keyasint,omitempty"`
	Answers []string `cbor:"15,keyasint,omitempty"`
	End     *RunEnd  `cbor:"16,keyasint,omitempty"`
	First   bool     `cbor:"17,keyasint,omitempty"`
	Input   bool     `cbor:"18,keyasint,omitempty"`
	Wrote   bool     `cbor:"19,keyasint,omitempty"`

	// Loaded is the checkpoint as the run has it in memory. It spares a reader in that process the log.
	Loaded *Loaded `cbor:"-"`
}

// Loaded is a checkpoint with its values.
type Loaded struct {
	Checkpoint *Checkpoint
	Values     state.Values
}

// StartedTask names a task.
type StartedTask struct {
	ID   ID     `cbor:"1,keyasint"`
	Node string `cbor:"2,keyasint"`
	// Index is its place in the plan, and Step the number of the checkpoint that its step saves.
	Index int `cbor:"3,keyasint,omitempty"`
	Step  int `cbor:"4,keyasint,omitempty"`
	// SubgraphNamespace is the namespace of its subgraph, if it has one.
	SubgraphNamespace string `cbor:"5,keyasint,omitempty"`
}

// RunEnd is how a tracked run ended.
type RunEnd struct {
	Status  string      `cbor:"1,keyasint"`
	Failure *RunFailure `cbor:"2,keyasint,omitempty"`
	// Paused says that it stopped at Questions or, without any, at a breakpoint.
	Paused    bool       `cbor:"3,keyasint,omitempty"`
	Questions []Question `cbor:"4,keyasint,omitempty"`
	// Aside says that it never started, and that another run had the thread.
	Aside bool `cbor:"5,keyasint,omitempty"`
}

// RunFailure is why a tracked run failed.
type RunFailure struct {
	Cause   Cause  `cbor:"1,keyasint,omitempty"`
	Message string `cbor:"2,keyasint"`
	// NodeText is the error of the first node that failed, as that node returned it.
	NodeText string `cbor:"3,keyasint,omitempty"`
}

// Cause is a kind of failure.
type Cause uint8

// The causes of a failure.
const (
	OtherCause Cause = iota
	NodeFailed
	StepLimitReached
	WritesConflict
	BadRequest
	BadStorage
)

// size estimates the bytes that the event keeps alive, without those of the log.
func (e *Event) size() int {
	const fixed = 100
	size := fixed + len(e.Data) + state.Size(e.Pending)
	if e.Outcome != nil {
		size += state.Size(e.Outcome.Write.Ops)
	}
	return size
}

// EventBatch is a stretch of a thread's events, from one run.
type EventBatch struct {
	Run, Owner string
	// Last is its last event id.
	Last   int64
	Events []Event
	// Size estimates its bytes.
	Size int
}

// Before returns the last id that comes before the batch.
func (b *EventBatch) Before() int64 { return b.Last - int64(len(b.Events))*IDsPerEvent }

// SealEvents returns a run's events as they are stored.
func SealEvents(sealer track.Sealer, thread, run string, events []Event) ([]byte, error) {
	body, err := encoding.Marshal(events)
	if err != nil {
		return nil, fmt.Errorf("encode events: %w", err)
	}
	return sealer.Seal(s2.Encode(nil, body), track.Place(track.EventsPlace, thread, run))
}

// OpenEvents reverses SealEvents.
func OpenEvents(sealer track.Sealer, thread, run string, data []byte) ([]Event, error) {
	packed, err := sealer.Open(data, track.Place(track.EventsPlace, thread, run))
	if err != nil {
		return nil, err
	}
	body, err := s2.Decode(nil, packed)
	if err != nil {
		return nil, err
	}
	var events []Event
	err = decoding.Unmarshal(body, &events)
	return events, err
}

// SealFailure returns a run's failure as it is stored, or nil for none.
func SealFailure(sealer track.Sealer, run string, failure *RunFailure) ([]byte, error) {
	if failure == nil {
		return nil, nil
	}
	body, err := encoding.Marshal(failure)
	if err != nil {
		return nil, fmt.Errorf("encode a failure: %w", err)
	}
	return sealer.Seal(body, track.Place(track.FailuresPlace, run))
}

// OpenFailure reverses SealFailure.
func OpenFailure(sealer track.Sealer, run string, data []byte) (*RunFailure, error) {
	body, err := sealer.Open(data, track.Place(track.FailuresPlace, run))
	if err != nil {
		return nil, err
	}
	failure := new(RunFailure)
	return failure, decoding.Unmarshal(body, failure)
}
