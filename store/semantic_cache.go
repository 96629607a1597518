package store

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"github.com/heddle/heddle/internal/vectorcache"
)

const (
	defaultVectorCacheBytes = 256 << 20
	// A search reads at most one in candidateShare of the cached rows singly. Each costs
	// about four rows of a scan, and is wasted if a filter rejects so many that a scan follows.
	candidateShare = 16
)

// newCache returns nil if the Store is to have no cache of vectors. The cache is
// the Store's and not the back end's, because only the Store can decrypt them.
func (s *Store) newCache() *vectorcache.Cache {
	source, ok := s.backend.(vectorcache.Source)
	if !ok || s.config.VectorCacheBytes < 0 {
		return nil
	}
	open := func(row vectorcache.Row) ([][]float32, error) {
		return s.openVectors(Row{Path: row.Path, Vectors: row.Vectors})
	}
	return vectorcache.New(source, open, cmp.Or(s.config.VectorCacheBytes, defaultVectorCacheBytes))
}

// fromCache is done unless a row that it has not read may still be among the best.
func (r *ranking) fromCache(ctx context.Context, span Span) (done bool, err error) {
	found, err := r.store.cache.Search(ctx, vectorcache.Span(span), r.query, maxCandidates)
	if err != nil {
		return false, err
	}
	most := max(r.firstCandidates(), found.Cached/candidateShare)
	candidates := found.Candidates[:min(most, len(found.Candidates))]
	if err := r.rank(r.contenders(ctx, found.Uncached, candidates)); err != nil {
		return false, err
	}
	if len(candidates) == found.Cached {
		return true, nil
	}
	last := candidates[len(candidates)-1]
	return r.excludes(last.Ceiling), nil
}

// contenders yields the rows that are not cached. It then reads the cache's
// candidates in turn, until the ranking so far excludes the next one.
func (r *ranking) contenders(ctx context.Context, uncached []vectorcache.Span, candidates []vectorcache.Candidate) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for _, span := range uncached {
			for row, err := range r.store.rows(ctx, Span(span), WithVectors, firstPage) {
				if !yield(row, err) {
					return
				}
			}
		}
		for _, candidate := range candidates {
			if r.excludes(candidate.Ceiling) {
				return
			}
			row, err := r.store.backend.Get(ctx, candidate.Path, WithVectors)
			if errors.Is(err, ErrNotFound) {
				continue
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

// excludes reports whether a row with this score would be left out, whatever its path.
func (r *ranking) excludes(score float64) bool {
	return len(r.best) == r.size && score < r.best[r.size-1].Score
}
