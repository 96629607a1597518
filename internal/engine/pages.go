package engine

import (
	"context"
	"iter"

	"github.com/heddle/heddle/checkpoint"
)

// listFunc lists threads as [checkpoint.Saver.List] does.
type listFunc func(context.Context, checkpoint.Query) ([]checkpoint.Thread, error)

// Pages yields the threads that a query selects, in pages of its Limit, which must be positive. An error is
// the last thing that it yields. Each page starts behind the last thread of the one before, and not at
// an offset, so the caller may change or delete the threads that it has been given.
func Pages(ctx context.Context, list listFunc, query checkpoint.Query) iter.Seq2[[]checkpoint.Thread, error] {
	return func(yield func([]checkpoint.Thread, error) bool) {
		next := query
		for {
			rows, err := list(ctx, next)
			if err != nil {
				yield(nil, err)
				return
			}
			if !yield(rows, nil) || len(rows) < next.Limit {
				return
			}
			next.Offset = 0
			next.After = &rows[len(rows)-1]
		}
	}
}
