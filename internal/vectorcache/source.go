// Package vectorcache keeps rounded copies of a Store's vectors in memory, so that
// a semantic search reads only the few rows that can be among the closest.
//
// The back end divides its rows into ranges, and gives a range a new stamp when
// any process changes a vector in it. Each search reads the stamps, and then the
// ranges whose stamps have changed. A rounded vector knows how far it is from the
// true one, so the cache gives each row a ceiling that its score cannot exceed.
// The Store scores rows in order of their ceilings, and its answer is exact.
package vectorcache

import "context"

// Source is a back end of the Store whose vectors can be cached.
type Source interface {
	// Ranges returns ranges that lie within a span, in order and without overlap.
	// They need not cover the span.
	Ranges(ctx context.Context, s Span) ([]Range, error)

	// VectorRows calls each on the rows of a span that have vectors, in order, and
	// stops at its first error. It includes rows that have expired, since a change
	// of lifetime changes no stamp. It leaves out Vectors where Rev is among known.
	VectorRows(ctx context.Context, s Span, known []Rev, each func(Row) error) error
}

// Span is the paths from From up to but not including To, in bytewise order.
type Span struct{ From, To string }

// Range is a span, and a stamp that changes whenever the vectors in it do.
type Range struct {
	Span
	Stamp int64
}

// Rev is a row's revision, which every write replaces.
type Rev [16]byte

// Row is an item's vectors as they are stored, which may be encrypted.
type Row struct {
	Path    string
	Rev     Rev
	Vectors []byte
}
