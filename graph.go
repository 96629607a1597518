package heddle

import (
	"context"
	"encoding/json"
	"reflect"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/state"
)

// Graph is a compiled graph. It is safe for concurrent use: compile it once and
// run all threads on it.
type Graph[S any] struct {
	_ [0]func() // not comparable, so that it can gain any field

	runtimeHandle
	runtime  *engine.Runtime
	settings reflect.Type
}

// runtimeHandle lets package server reach the runtime.
type runtimeHandle = engine.Handle

// JSON stands in for the state type of an [Untyped] graph: values are a JSON
// object, and so is input, which [FromJSON] wraps.
type JSON = json.RawMessage

// Untyped is a graph that is used through JSON, as a command or a server does.
type Untyped = Graph[JSON]

// AnyGraph is a [Graph] of any state type.
type AnyGraph interface {
	// Untyped is [Graph.Untyped].
	Untyped() *Untyped
	isGraph()
}

func (*Graph[S]) isGraph() {}

// Name returns the graph's name.
func (g *Graph[S]) Name() string { return g.runtime.Graph.Name }

// Untyped returns the same graph, with JSON in place of its state type.
func (g *Graph[S]) Untyped() *Untyped { return (*Untyped)(g) }

// Thread returns the thread with an id, which its first run creates. An id is
// any UTF-8 text without NUL, of up to 255 bytes.
func (g *Graph[S]) Thread(id string) *Thread[S] {
	return &Thread[S]{runtime: g.runtime, target: engine.Target{Thread: id}}
}

// Shutdown refuses new runs and stops each live one at its next step, for
// [Recover] in any process to take on. If ctx ends first it cancels the nodes
// that still run, and returns the context's error once they have returned, or after
// a second if one ignores that. Without a Saver it waits for the runs in the same way.
func (g *Graph[S]) Shutdown(ctx context.Context) error { return g.runtime.Shutdown(ctx) }

// FromJSON is the input or update of an [Untyped] graph. Each key of the object
// is written with its field's usual op: set, append, add, put or merge. A value
// wrapped as {"__overwrite__": value} replaces the field. An unknown key is an error.
func FromJSON(object []byte) func(*JSON) { return func(to *JSON) { *to = object } }

func isJSON[S any]() bool {
	_, ok := any((*S)(nil)).(*JSON)
	return ok
}

// viewOf returns values as the state type.
func viewOf[S any](values state.Values) (view S, err error) {
	if raw, ok := any(&view).(*JSON); ok {
		*raw, err = values.JSON()
		return view, err
	}
	return *values.Struct().(*S), nil
}

// writerOf adapts a function that writes the state type. Nil writes nothing.
func writerOf[S any](write func(*S)) func(*state.Draft) error {
	return func(draft *state.Draft) error {
		if write == nil {
			return nil
		}
		if fill, ok := any(write).(func(*JSON)); ok {
			var object JSON
			fill(&object)
			return draft.WriteJSON(object)
		}
		write(draft.State.(*S))
		return nil
	}
}
