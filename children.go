package heddle

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Child describes a thread for [StartChild].
type Child struct {
	// Graph is the name of the graph that is to run it, which may be this node's own.
	Graph string
	// Input is any value whose JSON is an object. It is written as by [FromJSON].
	Input any
	// Detached lets the child go on when its parent is cancelled or deleted.
	Detached bool

	_ [0]func() // not comparable, so that it can gain any field
}

// StartChild starts another thread, and returns its id. When the task runs again it
// returns that id and starts nothing. The name tells it from the task's other children;
// those with one name are told apart by their order.
//
// Any process that runs [Recover] on the child's graph, or serves it, takes it on, but only a
// server takes that of a served run. It has its parent's owner and [Settings], and the metadata
// parent_thread_id and parent_run_id.
// Wait for it with [WaitAll] or [WaitAny], here or in a later node, or not at all.
func StartChild(ctx context.Context, name string, child Child) (thread string, err error) {
	input := []byte("{}")
	if child.Input != nil {
		input, err = state.Marshal(child.Input)
	}
	if err == nil && !bytes.HasPrefix(bytes.TrimSpace(input), []byte("{")) {
		err = errors.New("its JSON is not an object; give a struct or a map with the fields of the child's state")
	}
	if err != nil {
		return "", Permanent(invalid("the input of child %q: %w", name, err))
	}
	return engine.StartChild(ctx, engine.NewChild{Name: name, Graph: child.Graph, Input: input, Detached: child.Detached})
}

// ChildResult is how a child's run ended.
type ChildResult[T any] struct {
	Thread string
	// Values is its last state, decoded from JSON, so T needs only the fields of interest.
	Values T
	// Err is set instead if it failed. It is [ErrCancelled] if it was cancelled or deleted.
	Err error
}

// WaitAll returns the results of some of the thread's children, in their order. Until each
// has finished, failed or been cancelled, it returns [ErrPaused] as [Receive] does. A child
// that asks a question has not ended.
func WaitAll[T any](ctx context.Context, children ...string) ([]ChildResult[T], error) {
	ends, err := engine.WaitAll(ctx, children)
	if err != nil {
		return nil, err
	}
	results := make([]ChildResult[T], len(ends))
	for i, end := range ends {
		results[i], err = childResultOf[T](end)
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

// WaitAny is [WaitAll] for the one that ends first. The others go on, and can still be waited for.
func WaitAny[T any](ctx context.Context, children ...string) (ChildResult[T], error) {
	end, err := engine.WaitAny(ctx, children)
	if err != nil {
		return ChildResult[T]{}, err
	}
	return childResultOf[T](end)
}

func childResultOf[T any](end *journal.ChildEnd) (ChildResult[T], error) {
	result := ChildResult[T]{Thread: end.Child}
	switch {
	case end.Cancelled:
		result.Err = fmt.Errorf("child thread %q: %w", end.Child, ErrCancelled)
	case end.Error != "":
		result.Err = fmt.Errorf("child thread %q failed: %s", end.Child, end.Error)
	default:
		if err := json.Unmarshal(end.Values, &result.Values); err != nil {
			return result, Permanent(fmt.Errorf("the state of child thread %q is not a %T: %w", end.Child, result.Values, err))
		}
	}
	return result, nil
}
