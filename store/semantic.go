package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
)

const (
	defaultTextLimit = 10
	maxTextBytes     = 64 << 10
	// maxCandidates is the most vectors asked of an index or the cache, before a scan takes over.
	maxCandidates = 4096
)

func (s *Store) searchText(ctx context.Context, span Span, filter condition, q Query, budget *valueBudget) ([]hit, error) {
	if q.After != nil {
		return nil, invalid("After cannot go with Text; page with Offset")
	}
	if len(q.Text) > maxTextBytes {
		return nil, invalid("the text takes %d bytes; the limit is %d", len(q.Text), maxTextBytes)
	}
	vectors, err := s.embed(ctx, []string{q.Text})
	if err != nil {
		return nil, err
	}
	// No search examines more than ScanLimit, so capping changes no answer and
	// keeps the sum from overflowing.
	most := min(s.config.ScanLimit, 1<<29) + 1
	size := min(q.Offset, most) + min(cmp.Or(q.Limit, defaultTextLimit), most)
	r := &ranking{store: s, query: vectors[0], filter: filter, size: size, budget: budget}
	done, err := r.withoutScan(ctx, span)
	if err == nil && !done {
		err = r.fromScan(ctx, span)
	}
	if err != nil {
		return nil, err
	}
	return r.best[min(q.Offset, len(r.best)):], nil
}

// ranking keeps the best matches so far, in order. Scores always come from the
// row's own vectors, so they are the same with and without an index.
type ranking struct {
	store  *Store
	query  []float32
	filter condition
	budget *valueBudget
	size   int
	best   []hit
}

// withoutScan ranks a span through the back end's index or the cache. It is not
// done if there is neither, or if their candidates do not settle the page.
func (r *ranking) withoutScan(ctx context.Context, span Span) (done bool, err error) {
	index, indexed := r.store.backend.(VectorIndex)
	switch {
	case r.size > maxCandidates/2:
		return false, nil
	case indexed:
		return r.fromIndex(ctx, index, span)
	case r.store.cache != nil:
		return r.fromCache(ctx, span)
	}
	return false, nil
}

// firstCandidates is how many candidates should settle a page without a filter.
func (r *ranking) firstCandidates() int { return max(2*r.size, 32) }

// fromIndex asks for more and more candidates until enough pass the filter.
func (r *ranking) fromIndex(ctx context.Context, index VectorIndex, span Span) (done bool, err error) {
	for k := r.firstCandidates(); ; k = min(4*k, maxCandidates) {
		rows, more, err := index.Nearest(ctx, span, r.query, k)
		if errors.Is(err, errors.ErrUnsupported) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
		r.best = nil
		for _, row := range rows {
			if err := r.consider(row); err != nil {
				return false, err
			}
		}
		if done := !more || len(r.best) == r.size; done || k == maxCandidates {
			return done, nil
		}
	}
}

func (r *ranking) fromScan(ctx context.Context, span Span) error {
	return r.rank(r.store.rows(ctx, span, WithVectors, firstPage))
}

// rank starts afresh, and considers rows within the scan limit.
func (r *ranking) rank(rows iter.Seq2[Row, error]) error {
	r.best = nil
	for row, err := range r.store.limited(rows) {
		if err == nil {
			err = r.consider(row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *ranking) consider(row Row) error {
	if len(row.Vectors) == 0 {
		return nil
	}
	score, err := r.score(row)
	if err != nil {
		return r.store.rowError(row.Path, err)
	}
	place, _ := slices.BinarySearchFunc(r.best, row.Path, func(h hit, path string) int {
		return cmp.Or(cmp.Compare(score, h.Score), cmp.Compare(h.path, path))
	})
	if place >= r.size {
		return nil
	}
	h, ok, err := r.store.match(row, r.filter)
	if ok {
		h.Score = score
		r.best = slices.Insert(r.best[:min(len(r.best), r.size-1)], place, r.budget.fit(h))
	}
	return err
}

func (r *ranking) score(row Row) (float64, error) {
	vectors, err := r.store.openVectors(row)
	if err != nil {
		return 0, err
	}
	best := -1.0
	for _, vector := range vectors {
		if len(vector) != len(r.query) {
			return 0, fmt.Errorf("it was embedded in %d dimensions, but the Embedder now gives %d; run Reindex", len(vector), len(r.query))
		}
		best = max(best, dot(vector, r.query))
	}
	return min(best, 1), nil
}
