package journal

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/heddle/heddle/internal/state"
)

// Callers is a cache of the fields that subgraphs take from their callers. It keeps the last
// values that were rebuilt from each parent lane. That is enough: sibling subgraphs all need
// the same checkpoint of their parent, and a history needs one checkpoint after another.
type Callers struct{ lanes sync.Map } // callerKey to *caller

type callerKey struct {
	lane   Lane
	schema *state.Schema
	fields string
}

type caller struct {
	// lock is a channel, so that a wait for it can be cancelled: whoever has it may wait minutes for the database.
	lock   chan struct{}
	seq    uint64
	values state.Values
}

// shared returns the fields that a subgraph's input step takes from its caller.
func (l Log) shared(ctx context.Context, s *Checkpoint, schema *state.Schema) (state.Values, error) {
	ref := s.Caller.Ref
	last := &caller{lock: make(chan struct{}, 1)}
	if l.Callers != nil {
		known, _ := l.Callers.lanes.LoadOrStore(callerKey{ref.Lane, schema, strings.Join(s.Inherit, "\x00")}, last)
		last = known.(*caller)
	}
	select {
	case last.lock <- struct{}{}:
	case <-ctx.Done():
		return state.Values{}, fmt.Errorf("%w %q: %w", ErrRead, l.Thread, ctx.Err())
	}
	defer func() { <-last.lock }()
	if last.seq == ref.Seq && last.seq != 0 {
		return last.values, nil
	}
	cp, err := l.CheckpointAt(ctx, ref)
	if err != nil {
		return state.Values{}, err
	}
	values, _, err := l.valuesSince(ctx, ref.Lane, cp, schema.Only(s.Inherit), last.seq, last.values)
	if err == nil {
		last.seq = ref.Seq
		last.values = values
	}
	return values, err
}
