// Package checkpoint is the contract between Heddle and the place where it
// keeps threads.
//
// A back end stores one row for each thread and an ordered set of opaque
// records under it. Encoding, encryption, claims and retention are written
// once, above the back ends, in terms of [Saver.Commit]. Package
// checkpointtest checks an implementation against this contract.
package checkpoint

import (
	"context"
	"errors"
	"time"
)

// Limits that Heddle keeps to, and that every back end must accept in full.
const (
	// MaxIDBytes bounds a thread id, a graph name, a holder and a label's name.
	// Each is valid UTF-8 without NUL, and is compared as bytes.
	MaxIDBytes = 255
	// MaxLabelBytes bounds a label's value.
	MaxLabelBytes = 64 << 10
	// MaxRecordBytes bounds a record's data.
	MaxRecordBytes = 1 << 20
)

var (
	// ErrNotFound means that the thread does not exist.
	ErrNotFound = errors.New("not found")
	// ErrConflict means that the thread's revision is not the one a commit expects.
	ErrConflict = errors.New("the thread was changed by another writer")
)

// Key orders a thread's records, bytewise. It is opaque to back ends.
type Key [24]byte

// Rev is a thread's revision: a random value that every commit replaces.
// The zero Rev stands for a thread that does not exist.
type Rev [16]byte

// Record is one entry of a thread's log.
type Record struct {
	Key  Key
	Data []byte
}

// Span is a range of keys. Both ends are included.
type Span struct{ From, To Key }

// Status is the part of a thread's row that changes when a run starts or stops.
type Status struct {
	// Graph names the graph that runs on the thread.
	Graph string
	// Phase is idle, busy, sleeping, interrupted or error.
	Phase string
	// Owner names the holder of the thread's claim, and is empty without one.
	Owner string
	// DueIn is the time until the claim's lease ends or a timer fires, on the
	// back end's clock. Zero means never, and a negative value overdue. A back
	// end that knows a holder to be dead may report its lease overdue early. If
	// it is overdue by a day or more, nobody waits for that holder to come back.
	DueIn time.Duration
}

// Thread is a thread's row.
type Thread struct {
	ID  string
	Rev Rev
	// Seq is the Seq of the last commit.
	Seq uint64
	Status
	// Labels are searchable pairs. Values are canonical JSON.
	Labels map[string]string
	// Created is the time of the first commit. Updated is that of the last
	// Label call or commit with a Status, so an ordinary step moves no index.
	// Both are on the back end's clock, to the microsecond.
	Created, Updated time.Time
}

// Commit is one change to one thread. It happens whole or not at all.
type Commit struct {
	Thread string
	// If is the revision that the thread must have; zero creates the thread.
	// Next is its revision afterwards; zero deletes it, with all its records.
	If, Next Rev
	// Seq replaces the thread's Seq. It is below 2^48.
	Seq uint64
	// Drop removes records, before Put is applied.
	Drop []Span
	// Put adds records, replacing any with the same key. Its keys are distinct.
	Put []Record
	// Status replaces the thread's status. Nil leaves it alone.
	Status *Status
	// Labels are merged into the thread's; an empty value removes the label.
	Labels map[string]string
	// Created and Updated, unless zero, stand in for the back end's clock in a
	// commit with a Status, so that an imported thread keeps its times.
	// Created counts only when the commit creates the thread.
	Created, Updated time.Time

	// Attached is what the commit changes in the tables of package server. Only
	// the SQLite and Postgres back ends read it. A Saver that wraps one of them
	// must pass it on, and any other may ignore it.
	Attached Attachment `json:"-"`
}

// Attachment is the type of [Commit].Attached, and nil for none. What it returns is
// Heddle's own. It is a function so that encoding/gob leaves it out of a Commit.
type Attachment func() any

// Order is the order of a listing. Ties are broken by id.
type Order int

// The orders of a listing.
const (
	ByID Order = iota
	ByCreated
	ByUpdated
)

// Query selects threads. A zero field selects all; the others must all hold.
type Query struct {
	IDs []string
	// Prefix matches the start of the id, literally.
	Prefix       string
	Graph, Phase string
	// Labels must each be present with exactly this value.
	Labels map[string]string
	// Overdue selects threads whose DueIn is negative.
	Overdue       bool
	UpdatedBefore time.Time

	Order Order
	Desc  bool
	// After starts the listing behind a thread from an earlier page.
	After *Thread
	// Offset skips threads. Limit bounds the page; zero means no bound.
	Offset, Limit int
}

// Saver stores threads. Its methods are safe for concurrent use, also from
// several processes. Neither side changes a slice or map after handing it over.
type Saver interface {
	// Get returns a thread's row, or ErrNotFound.
	Get(ctx context.Context, id string) (Thread, error)

	// Read returns the records in a span, in key order or its reverse, up to
	// limit if that is positive. A missing thread has no records.
	Read(ctx context.Context, id string, s Span, desc bool, limit int) ([]Record, error)

	// Commit applies c durably. If the thread's revision is already c.Next it
	// changes nothing and returns nil, so a commit whose reply was lost can be
	// sent again. Otherwise it returns ErrConflict unless the revision is c.If.
	// A run sends it again for minutes after any other error, unless that has a
	// method Permanent() bool which returns true.
	Commit(ctx context.Context, c Commit) error

	// List returns the threads that q selects.
	List(ctx context.Context, q Query) ([]Thread, error)

	// Count returns the number of threads that q selects, ignoring its paging.
	Count(ctx context.Context, q Query) (int, error)

	// Renew sets DueIn to ttl on each listed thread whose Owner is holder, and
	// returns the others. It leaves Rev and Updated alone. It should not wait for
	// a thread that another writer has locked, and then neither renews nor returns it.
	Renew(ctx context.Context, holder string, ids []string, ttl time.Duration) (lost []string, err error)

	// Label merges labels as a commit does, or returns ErrNotFound. It leaves
	// Rev alone, so it never fences a run.
	Label(ctx context.Context, id string, labels map[string]string) error
}
