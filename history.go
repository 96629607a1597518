package heddle

import (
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

// HistoryQuery selects checkpoints. A zero field selects all; the others must all hold.
type HistoryQuery struct {
	// Source, Run and Step match those fields of the [Snapshot], and Writer any of its Writers.
	Source Source
	Run    string
	Step   *int
	Writer string
	// Metadata is what the run's [Metadata] must hold, compared as whole JSON.
	Metadata map[string]any

	// Before, a checkpoint's id, starts with the one saved before it, for paging.
	Before string
	// Limit bounds the listing; zero means all.
	Limit int
	// WithoutValues leaves out each checkpoint's values, which is quicker. What
	// changed is still in its Writes.
	WithoutValues bool
}

func (q HistoryQuery) resolve() (engine.HistoryQuery, error) {
	resolved := engine.HistoryQuery{Before: q.Before, Limit: q.Limit, SkipValues: q.WithoutValues}
	if q.Limit < 0 {
		return resolved, invalid("HistoryQuery.Limit is %d; use zero for all checkpoints", q.Limit)
	}
	if q.Source == "" && q.Run == "" && q.Step == nil && q.Writer == "" && len(q.Metadata) == 0 {
		return resolved, nil
	}
	wanted := make(map[string]string, len(q.Metadata))
	for key, value := range q.Metadata {
		var err error
		wanted[key], err = engine.Canonical(value)
		if err != nil {
			return resolved, invalid("HistoryQuery.Metadata[%q]: %w", key, err)
		}
	}
	resolved.Match = func(s *engine.Snapshot) bool {
		run, metadata := runOf(s.Run)
		for key, want := range wanted {
			if string(metadata[key]) != want {
				return false
			}
		}
		return (q.Source == "" || q.Source == Source(s.Checkpoint.Source.Name())) &&
			(q.Run == "" || q.Run == run) &&
			(q.Step == nil || *q.Step == s.Checkpoint.Number) &&
			(q.Writer == "" || slices.Contains(writersOf(s.Checkpoint), q.Writer))
	}
	return resolved, nil
}

// History yields the checkpoints of all branches, newest first, reading them a
// page at a time. After [Thread.At] it starts with that checkpoint. An error ends it.
func (t *Thread[S]) History(ctx context.Context, q HistoryQuery) iter.Seq2[Snapshot[S], error] {
	return func(yield func(Snapshot[S], error) bool) {
		resolved, err := q.resolve()
		if err != nil {
			yield(Snapshot[S]{}, err)
			return
		}
		for s, err := range t.runtime.History(ctx, t.target, resolved) {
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
