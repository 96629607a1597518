package vectorcache

import (
	"context"
	"errors"
	"math"
	"slices"
)

// The bytes that each takes beside its paths and the parts that follow it here,
// with room for the allocator's rounding.
const (
	blockBytes  = 256
	itemBytes   = 88
	vectorBytes = 64
	groupBytes  = 4 + groupSize
)

var (
	errNoRoom     = errors.New("the range does not fit in the cache")
	errUnreadable = errors.New("the range has vectors that cannot be opened")
)

// block holds the vectors of one range. It never changes, so searches read it without a lock.
type block struct {
	Range
	items []item
	bytes int
}

// item holds the vectors of one row, which all have the same length.
type item struct {
	path    string
	rev     Rev
	dims    int
	vectors []roundedVector
}

func (it item) bytes() int {
	each := vectorBytes + cap(it.vectors[0].groups)*groupBytes
	return itemBytes + len(it.path) + len(it.vectors)*each
}

// ceiling is the highest score that the item can have. It is infinite for vectors
// of another length than the query's, so that the Store reads the row and reports that.
func (it item) ceiling(query roundedQuery) float64 {
	if it.dims != query.dims {
		return math.Inf(1)
	}
	highest := math.Inf(-1)
	for _, vector := range it.vectors {
		highest = max(highest, query.ceiling(vector))
	}
	return highest
}

// readBlock reads a range. It takes the rows that have not changed from old,
// so that one write costs a search one row's vectors.
func (c *Cache) readBlock(ctx context.Context, r Range, old []item) (*block, error) {
	known := make([]Rev, len(old))
	byPath := make(map[string]item, len(old))
	for i, it := range old {
		known[i] = it.rev
		byPath[it.path] = it
	}
	b := &block{Range: r, bytes: blockBytes + len(r.From) + len(r.To)}
	err := c.source.VectorRows(ctx, r.Span, known, func(row Row) error {
		it, found := byPath[row.Path]
		if !found || it.rev != row.Rev {
			vectors, err := c.open(row)
			if err != nil || len(vectors) == 0 {
				return errUnreadable
			}
			it = newItem(row, vectors)
		}
		b.items = append(b.items, it)
		b.bytes += it.bytes()
		if b.bytes > c.blocks.limit {
			return errNoRoom
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	// Appending left spare room, which bytes does not count.
	b.items = slices.Clone(b.items)
	return b, nil
}

func newItem(row Row, vectors [][]float32) item {
	it := item{path: row.Path, rev: row.Rev, dims: len(vectors[0]), vectors: make([]roundedVector, len(vectors))}
	for i, vector := range vectors {
		it.vectors[i] = roundVector(vector)
	}
	return it
}
