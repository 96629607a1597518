package engine

import (
	"context"
	"iter"

	"github.com/heddle/heddle/checkpoint"
)

// listFunc lists threads as [checkpoint.Saver.List] does.
type listFunc func(context.Context, checkpoint.Query) ([]checkpoint.Thread, error)

// Pages yields the threads that a query selects, in pages of its Limit. It yields no empty page, and
// nothing after an error.
//
// Each page starts behind the last thread of the one before, so the caller may delete the threads that it
// has been given. It may also change them. In the order ByUpdated they then come again, unless UpdatedBefore is set.
func Pages(ctx context.Context, list listFunc, query checkpoint.Query) iter.Seq2[[]checkpoint.Thread, error] {
	return func(yield func([]checkpoint.Thread, error) bool) {
		next := query
		for {
			rows, err := list(ctx, next)
			if err != nil {
				yield(nil, err)
				return
			}
			if len(rows) == 0 {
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
