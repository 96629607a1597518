package events

import (
	"slices"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/wire"
)

const interruptKey = "__interrupt__"

// Ending is how a run ended.
type Ending struct {
	Status  string
	Failure *wire.Failure
	// Values are the state that it left, without private fields, or nil if unknown.
	Values wire.JSON
	// Paused says that it stopped at Questions or, without any, at a breakpoint.
	Paused    bool
	Questions []heddle.Question
}

// Ended tells of the run's end. Its last event is the run stream's "end", and
// the one before that the result.
func (n *Narrator) Ended(end Ending) {
	ending, failure, result := "completed", "", end.Values
	switch {
	case end.Failure != nil:
		ending, failure = "failed", end.Failure.Message
	case end.Paused || end.Status == wire.Interrupted:
		ending = "interrupted"
	}
	for len(n.open) > 0 {
		n.leave(n.open[len(n.open)-1], ending, failure)
	}
	if end.Values != nil && !slices.Equal(end.Values, n.values) {
		n.channel("values", "", "", end.Values)
		if !end.Paused && end.Status == wire.Success {
			n.inMode("values", "", end.Values)
		}
	}
	if end.Paused {
		result = n.paused(end)
	}
	if end.Failure != nil {
		n.stream("error", "", end.Failure)
	}
	n.lifecycle("", ending, failure)
	if end.Failure != nil {
		n.add(Event{Audience: Waiters}, wire.Fields{"__error__": end.Failure})
	} else {
		n.add(Event{Audience: Waiters}, result)
	}
	n.stream("end", "", wire.Fields{"run_id": n.run.ID, "status": end.Status})
}

// paused tells of the waiting questions, and returns the values with them.
func (n *Narrator) paused(end Ending) wire.JSON {
	questions := wire.Questions(end.Questions)
	n.inMode("updates", "", wire.Fields{interruptKey: questions})
	if len(questions) == 0 {
		return end.Values
	}
	list, _ := wire.Marshal(questions) // they were stored as JSON
	values := wire.With(end.Values, interruptKey, list)
	n.inMode("values", "", values)
	for _, q := range end.Questions {
		// The JS SDK reads payload, and the Python SDK value.
		n.channel("input.requested", "", "", wire.Fields{"interrupt_id": q.ID, "payload": q.Value, "value": q.Value})
	}
	return values
}
