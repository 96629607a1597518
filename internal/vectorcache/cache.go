package vectorcache

import (
	"context"
	"errors"
)

// Cache holds a Source's vectors. It is safe for concurrent use.
type Cache struct {
	source Source
	open   func(Row) ([][]float32, error)
	blocks blockSet
	locks  rangeLocks
}

// New returns an empty Cache of at most limit bytes. Open decodes a row's vectors,
// whose lengths must be at most 1.
func New(source Source, open func(Row) ([][]float32, error), limit int) *Cache {
	return &Cache{source: source, open: open, blocks: blockSet{limit: limit}}
}

// Result says which rows of a span a search must read.
type Result struct {
	// Candidates are the cached rows with the highest ceilings, the highest first.
	// Some may have expired or been deleted.
	Candidates []Candidate
	// Cached counts the span's cached rows, the candidates among them.
	Cached int
	// Uncached are the parts of the span that the caller must scan, in order.
	Uncached []Span
}

// Search brings the cache of a span up to date, and returns at most k candidates
// for a query, whose length is at most 1. It sees every write that ended before it began.
func (c *Cache) Search(ctx context.Context, span Span, query []float32, k int) (Result, error) {
	ranges, err := c.source.Ranges(ctx, span)
	if err != nil {
		return Result{}, err
	}
	s := search{cache: c, number: c.blocks.begin(span, ranges)}
	rounded := roundQuery(query)
	best := shortlist{size: k}
	var cached []Span
	count := 0
	for _, r := range ranges {
		b, err := s.block(ctx, r)
		if errors.Is(err, errNoRoom) || errors.Is(err, errUnreadable) {
			// The caller's scan will report what is wrong with a row, unless that has expired.
			continue
		}
		if err != nil {
			return Result{}, err
		}
		for _, it := range b.items {
			best.add(Candidate{Path: it.path, Ceiling: it.ceiling(rounded)})
		}
		cached = append(cached, r.Span)
		count += len(b.items)
	}
	best.trim()
	return Result{Candidates: best.candidates, Cached: count, Uncached: gaps(span, cached)}, nil
}

// gaps returns what is left of a span without some of its parts, which are in order.
func gaps(whole Span, parts []Span) []Span {
	var left []Span
	from := whole.From
	for _, part := range parts {
		if from < part.From {
			left = append(left, Span{From: from, To: part.From})
		}
		from = part.To
	}
	if from < whole.To {
		left = append(left, Span{From: from, To: whole.To})
	}
	return left
}

// search is one call's use of the cache.
type search struct {
	cache  *Cache
	number int64
	// full is set once a block has found no room. The search then reads no new ranges.
	full bool
}

// block returns the vectors of a range, which it reads unless they are cached with this stamp.
func (s *search) block(ctx context.Context, r Range) (*block, error) {
	c := s.cache
	if err := c.locks.lock(ctx, r.From); err != nil {
		return nil, err
	}
	defer c.locks.unlock(r.From)
	old := c.blocks.get(r.From)
	var known []item
	switch {
	case old == nil && s.full:
		return nil, errNoRoom
	case old != nil && old.Range == r:
		return old, nil
	case old != nil:
		known = old.items
	}
	b, err := c.readBlock(ctx, r, known)
	if err != nil {
		return nil, err
	}
	kept := c.blocks.put(b, s.number)
	if !kept {
		s.full = true
	}
	return b, nil
}
