package heddle

import (
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/state"
)

// EventKind is a kind of event. Join kinds with | to stream several.
type EventKind uint

// The kinds of event, and the fields of [Event] that each one sets.
const (
	// EventValues has the Snapshot after the input and each step that wrote something.
	EventValues = EventKind(engine.KindValues)
	// EventUpdate has a Task that has finished, with its writes in Task.Result.
	EventUpdate = EventKind(engine.KindUpdate)
	// EventTaskStart has a Task that is about to run.
	EventTaskStart = EventKind(engine.KindTaskStart)
	// EventTaskEnd has a Task that has finished, failed or paused.
	EventTaskEnd = EventKind(engine.KindTaskEnd)
	// EventCheckpoint has the Snapshot of each new checkpoint.
	EventCheckpoint = EventKind(engine.KindCheckpoint)
	// EventCustom has the Data that a Task gave to [Emit].
	EventCustom = EventKind(engine.KindCustom)
	// EventInterrupt has the Interrupts at which the run has paused.
	EventInterrupt = EventKind(engine.KindInterrupt)
	// EventToken has, as Data, a piece of the reply of a model that a Task calls.
	EventToken = EventKind(engine.KindToken)
	// EventCallStart has a Task's model or tool Call, with its input as Data.
	EventCallStart = EventKind(engine.KindCallStart)
	// EventCallEnd has that Call when it has ended, with its output as Data.
	EventCallEnd = EventKind(engine.KindCallEnd)
	// EventDone has the Result. It is always sent, last, unless the run ends with an error.
	EventDone EventKind = 1 << 31
	// AllEvents streams every kind, also those that later versions add.
	AllEvents = ^EventKind(0)
)

// Event is something that happened in a run. Its Kind says which fields are set.
type Event[S any] struct {
	Kind EventKind
	// Namespace names the subgraph call that it comes from, and is empty at the
	// top level. It is "node:task id", or "node" if [PerThread], joined by "|".
	Namespace string
	// Step is the number of the checkpoint that the event's step saves.
	Step int

	Task       *Task
	Snapshot   *Snapshot[S]
	Interrupts []Question
	Call       *Call
	Data       any
	Result     *Result[S]

	input *state.Values
}

// Input returns the state that the task of an [EventTaskStart] sees, as an object.
func (e Event[S]) Input() (JSON, error) { return Snapshot[S]{values: e.input}.JSON() }

// Stream runs a command like [Thread.Do] and yields the chosen kinds of event,
// from subgraphs too. The run starts when the loop does, and its error comes last.
//
// A slow loop slows the run and loses nothing. Leaving the loop cancels the run
// and waits for it to stop; custom and token events end at a cancel. With [Sync] durability, what an update or checkpoint
// event reports has been saved.
func (t *Thread[S]) Stream(ctx context.Context, cmd Command[S], kinds EventKind, opts ...RunOption) iter.Seq2[Event[S], error] {
	return func(yield func(Event[S], error) bool) {
		req, err := t.request(cmd, opts)
		if err != nil {
			yield(Event[S]{}, err)
			return
		}
		ctx, cancel := context.WithCancel(ctx)
		pipe := &eventPipe{events: make(chan engine.Event), ended: make(chan struct{})}
		req.Listener = engine.Listener{Kinds: engine.Kinds(kinds), Send: pipe.send}
		var end *engine.Snapshot
		runErr := engine.ErrGoexit
		go func() {
			defer close(pipe.ended)
			end, runErr = t.runtime.Do(ctx, req)
		}()
		defer func() {
			cancel()
			<-pipe.ended
		}()
		for e := range pipe.all {
			if event, err := eventOf[S](e); !yield(event, err) || err != nil {
				return
			}
		}
		if result, err := resultOf[S](t.ID(), end, runErr); err != nil {
			yield(Event[S]{}, err)
		} else {
			yield(Event[S]{Kind: EventDone, Step: end.Checkpoint.Number, Result: &result}, nil)
		}
	}
}

// eventPipe hands events from a run to its reader, one at a time.
type eventPipe struct {
	events chan engine.Event
	ended  chan struct{}

	// A cancelled run must not wait for its reader, so its last events wait here.
	mu   sync.Mutex
	last []engine.Event
}

func (p *eventPipe) send(e engine.Event, cancelled <-chan struct{}) {
	select {
	case <-cancelled:
	default:
		select {
		case p.events <- e:
			return
		case <-cancelled:
		}
	}
	if EventKind(e.Kind)&(EventCustom|EventToken) == 0 { // nothing bounds those
		p.mu.Lock()
		defer p.mu.Unlock()
		p.last = append(p.last, e)
	}
}

func (p *eventPipe) all(yield func(engine.Event) bool) {
	for {
		select {
		case e := <-p.events:
			if !yield(e) {
				return
			}
		case <-p.ended:
			p.mu.Lock()
			last := p.last
			p.mu.Unlock()
			slices.Values(last)(yield)
			return
		}
	}
}

func eventOf[S any](in engine.Event) (Event[S], error) {
	e := Event[S]{Kind: EventKind(in.Kind), Namespace: in.Namespace, Data: in.Data}
	switch e.Kind {
	case EventValues, EventCheckpoint:
		snapshot, err := snapshotOf[S](in.Snapshot)
		e.Snapshot = &snapshot
		e.Step = snapshot.Step
		return e, err
	case EventInterrupt:
		e.Interrupts = questionsOf(in.Questions)
		e.Step = in.Checkpoint.Number + 1
		return e, nil
	case EventTaskStart:
		e.input = &in.Snapshot.Values
	}
	e.Task = new(taskOf(in.Namespace, in.Checkpoint, in.Task))
	e.Step = in.Checkpoint.Number + 1
	if in.Outcome != nil {
		e.Task.ended(in.Outcome)
	}
	if in.Call != nil {
		e.Call = new(callOf(*in.Call))
	}
	return e, nil
}

// Emit sends data to the run's stream as an [EventCustom], and waits until the
// reader has taken it. It is not stored, and is sent again if the task runs again.
func Emit(ctx context.Context, data any) { engine.Emit(ctx, data) }
