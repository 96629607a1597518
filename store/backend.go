package store

import (
	"context"
	"time"
)

// Limits that a Store keeps to, and that every back end must accept in full.
const (
	// MaxPathBytes bounds a row's path.
	MaxPathBytes = 2*MaxNameBytes + MaxLabels + 1
	// MaxRowBytes bounds a row's Data and Vectors together.
	MaxRowBytes = 7 << 20
)

// Backend is an ordered table of opaque rows. Validation, filters, embedding
// and encryption are written once above it, in [Store].
//
// A row whose Expires has passed on the back end's clock does not exist for any
// method but Clear and Sweep. The methods are safe for concurrent use, also
// from several processes. Neither side changes a slice after handing it over.
type Backend interface {
	// Get returns one row, or ErrNotFound.
	Get(ctx context.Context, path string, d Detail) (Row, error)

	// Scan returns the first rows of a span in path order, up to limit, which
	// is positive. It may return fewer, and should once they hold about
	// 8 MiB. Next is the From with which to go on, or empty at the end.
	Scan(ctx context.Context, s Span, d Detail, limit int) (rows []Row, next string, err error)

	// Write applies w durably, or returns ErrConflict if w.If does not hold.
	// When it cannot tell which happened, it returns another error.
	Write(ctx context.Context, w Write) error

	// Touch sets Expires to a full TTL from now on each listed row that exists
	// and has a TTL. It leaves Rev and Updated alone.
	Touch(ctx context.Context, paths []string) error

	// Clear removes every row in a span, expired or not. It need not be atomic.
	Clear(ctx context.Context, s Span) error

	// Sweep removes the rows that have expired, and returns how many this call
	// removed.
	Sweep(ctx context.Context) (int, error)
}

// VectorIndex is a Backend that can find similar vectors without a scan.
type VectorIndex interface {
	Backend

	// Nearest returns, with vectors and in any order, the rows of a span that
	// own the k vectors most similar to a unit vector. The choice may be
	// approximate. More is false only if no other row of the span has vectors.
	//
	// It returns errors.ErrUnsupported, and the Store scans instead, if the span
	// has a row with Vectors that was not given an Index of this vector's length.
	Nearest(ctx context.Context, s Span, vector []float32, k int) (rows []Row, more bool, err error)
}

// Rev is a row's revision: a random value that every write replaces. The zero
// Rev stands for a row that does not exist.
type Rev [16]byte

// Span is the paths from From up to but not including To, in bytewise order.
type Span struct{ From, To string }

// Detail says how much of a row a read must fill in.
type Detail int

// The levels of detail. Each includes those before it.
const (
	PathOnly    Detail = iota // Path
	WithData                  // all but Vectors
	WithVectors               // everything
)

// Row is an item as a back end sees it.
type Row struct {
	// Path is the encoded namespace and key. It is bytes, not text.
	Path string
	Rev  Rev
	// Data and Vectors are opaque. Only Vectors may be empty.
	Data, Vectors []byte
	// TTL is a whole number of milliseconds, or zero if the row never expires.
	TTL time.Duration
	// Created and Updated are kept to the microsecond, and Expires at least to
	// the millisecond. Expires is zero if TTL is.
	Created, Updated, Expires time.Time
}

// Write is one change to one row. A zero Rev deletes the row.
//
// Times that are zero come from the back end's clock: Updated is now, Expires
// is a TTL from now, and Created is that of the replaced row, or else now.
type Write struct {
	Row
	// If, unless nil, is the revision that the row must have.
	If *Rev
	// KeepTimes leaves the row's TTL and times alone. It comes with an If that
	// is not zero.
	KeepTimes bool
	// Index replaces the row's entries in a VectorIndex: unit vectors of one
	// length. Other back ends ignore it.
	Index [][]float32
}
