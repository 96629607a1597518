package batch

import (
	"context"
	"slices"
)

// Lookup lets concurrent readers of values by key share one query. Each gets a
// value that was read after it asked, so it sees all that was written before.
type Lookup[V any] struct{ *Group[*question[V]] }

type question[V any] struct {
	key   string
	value V
}

// NewLookup returns a Lookup that has at most lanes calls of read in flight. Read gets each key once.
func NewLookup[V any](lanes int, read func(ctx context.Context, keys []string) (map[string]V, error)) Lookup[V] {
	return Lookup[V]{New(lanes, func(ctx context.Context, questions []*question[V]) ([]error, error) {
		keys := make([]string, len(questions))
		for i, q := range questions {
			keys[i] = q.key
		}
		slices.Sort(keys)
		values, err := read(ctx, slices.Compact(keys))
		for _, q := range questions {
			q.value = values[q.key]
		}
		return make([]error, len(questions)), err
	})}
}

// Get returns a key's value, or the zero V if it has none. Others may get the same value.
func (l Lookup[V]) Get(ctx context.Context, key string) (V, error) {
	q := &question[V]{key: key}
	if err := l.Do(ctx, q, 0); err != nil {
		var none V // the batch may still be writing to q
		return none, err
	}
	return q.value, nil
}
