package heddle

import (
	"bytes"
	"context"
	"iter"
	"slices"

	"github.com/heddle/heddle/internal/engine"
)

// State returns the thread as it is now, or [ErrNotFound]. After [Thread.At] it
// returns that checkpoint as it was committed.
func (t *Thread[S]) State(ctx context.Context) (Snapshot[S], error) {
	s, err := t.runtime.State(ctx, t.target)
	if err != nil {
		return Snapshot[S]{}, err
	}
	return snapshotOf[S](s)
}

// HistoryOption narrows a history.
type HistoryOption func(*historyOptions) error

type historyOptions struct {
	engine.HistoryQuery
	filters []func(*engine.Snapshot) bool
}

// Before starts with the checkpoint saved before this one, for paging.
func Before(checkpointID string) HistoryOption {
	return func(o *historyOptions) error {
		o.Before = checkpointID
		return nil
	}
}

// Limit stops after n checkpoints.
func Limit(n int) HistoryOption {
	return func(o *historyOptions) error {
		o.Limit = n
		return atLeastOne("Limit", n)
	}
}

// WithoutValues leaves out each checkpoint's values. What changed is still in its Writes.
func WithoutValues() HistoryOption {
	return func(o *historyOptions) error {
		o.SkipValues = true
		return nil
	}
}

// Where keeps the checkpoints whose run has this [Metadata] value, compared as
// whole JSON. Unless the metadata has such a key, "source", "step" and "run" match
// those fields of the [Snapshot], and "writer" any of its Writers.
func Where(key string, value any) HistoryOption {
	return func(o *historyOptions) error {
		want, err := engine.Canonical(value)
		equal := func(value any) bool {
			got, err := engine.Canonical(value)
			return err == nil && got == want
		}
		o.filters = append(o.filters, func(s *engine.Snapshot) bool {
			run, metadata := runOf(s.Run)
			if got, ok := metadata[key]; ok {
				return bytes.Equal(got, []byte(want))
			}
			return key == "source" && equal(sources[s.Step.Source]) || key == "step" && equal(s.Step.Number) || key == "run" && equal(run) ||
				key == "writer" && slices.ContainsFunc(writersOf(s.Step), func(node string) bool { return equal(node) })
		})
		return err
	}
}

// History yields the checkpoints of all branches, newest first, reading them a
// page at a time. After [Thread.At] it starts with that checkpoint. An error ends it.
func (t *Thread[S]) History(ctx context.Context, opts ...HistoryOption) iter.Seq2[Snapshot[S], error] {
	return func(yield func(Snapshot[S], error) bool) {
		var o historyOptions
		for _, opt := range opts {
			if err := opt(&o); err != nil {
				yield(Snapshot[S]{}, invalid("%w", err))
				return
			}
		}
		if len(o.filters) > 0 {
			o.Match = func(s *engine.Snapshot) bool {
				return !slices.ContainsFunc(o.filters, func(keep func(*engine.Snapshot) bool) bool { return !keep(s) })
			}
		}
		for s, err := range t.runtime.History(ctx, t.target, o.HistoryQuery) {
			var snapshot Snapshot[S]
			if err == nil {
				snapshot, err = snapshotOf[S](s)
			}
			if !yield(snapshot, err) || err != nil {
				return
			}
		}
	}
}
