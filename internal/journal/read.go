package journal

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/track"
)

// Log is one thread's log in a Saver.
type Log struct {
	Saver  checkpoint.Saver
	Thread string
	Cipher crypt.Cipher
	// AllowPlain lets unencrypted records be read although there is a Cipher.
	AllowPlain bool
	// Callers, if set, spares subgraphs from each replaying their parent.
	Callers *Callers
	// Patience is set for a run.
	Patience *Patience

	// rewriting refuses records with unknown keys.
	rewriting bool
}

// Sealer returns what seals the events of the thread's tracked runs.
func (l Log) Sealer() track.Sealer { return track.Sealer{Cipher: l.Cipher, AllowPlain: l.AllowPlain} }

// ErrRead wraps a Saver's failure to read, which says nothing about the thread.
var ErrRead = errors.New("cannot read thread")

// maxPage bounds the rows of one read.
const maxPage = 1024

// pages yields the rows in a span. Until it has as many rows as the caller expects
// to need, it reads the next page while the caller works on the one before. After
// that it reads a page only when it is asked for, each twice as large as the last.
func (l Log) pages(ctx context.Context, s checkpoint.Span, desc bool, expected int) iter.Seq2[[]checkpoint.Record, error] {
	return func(yield func([]checkpoint.Record, error) bool) {
		var (
			next  []checkpoint.Record
			err   error
			ahead sync.WaitGroup
		)
		defer ahead.Wait()
		size := min(expected, maxPage)
		read := func() { next, err = l.readRows(ctx, s, desc, size) }
		read()
		for err == nil {
			rows := next
			more := len(rows) == size
			if more {
				s, more = beyond(s, rows[len(rows)-1].Key, desc)
			}
			expected -= size
			if more && expected > 0 {
				size = min(expected, maxPage)
				ahead.Go(read)
			}
			if !yield(rows, nil) || !more {
				return
			}
			if expected <= 0 {
				size = min(2*size, maxPage)
				read()
			}
			ahead.Wait()
		}
		yield(nil, fmt.Errorf("%w %q: %w", ErrRead, l.Thread, err))
	}
}

// scan yields the whole records in a span, keyed by their first part. A record
// that lacks a part is yielded as it is, and fails when it is opened.
func (l Log) scan(ctx context.Context, s checkpoint.Span, desc bool, expected int) iter.Seq2[checkpoint.Record, error] {
	return func(yield func(checkpoint.Record, error) bool) {
		var parts [][]byte
		var current checkpoint.Key
		flush := func() bool {
			if len(parts) == 0 {
				return true
			}
			data := parts[0]
			if len(parts) > 1 {
				if desc {
					slices.Reverse(parts)
				}
				data = bytes.Join(parts, nil)
			}
			parts = parts[:0]
			return yield(checkpoint.Record{Key: current, Data: data}, nil)
		}
		for rows, err := range l.pages(ctx, s, desc, expected) {
			if err != nil {
				yield(checkpoint.Record{}, err)
				return
			}
			for _, row := range rows {
				if withPart(row.Key, 0) != current && !flush() {
					return
				}
				current = withPart(row.Key, 0)
				parts = append(parts, row.Data)
				// The first part says how many there are. Going down, it comes last.
				whole := partOf(row.Key) == 0
				if !desc {
					whole = len(parts) == partsOf(parts[0])
				}
				if whole && !flush() {
					return
				}
			}
		}
		flush()
	}
}

// beyond returns the part of a span that comes after a key in the order of reading, and whether there is any.
func beyond(s checkpoint.Span, k checkpoint.Key, desc bool) (rest checkpoint.Span, ok bool) {
	if desc {
		return checkpoint.Span{From: s.From, To: keyBefore(k)}, k != s.From
	}
	return checkpoint.Span{From: keyAfter(k), To: s.To}, k != s.To
}

// keyAfter adds one to a key, as to a big-endian number.
func keyAfter(k checkpoint.Key) checkpoint.Key {
	for i := len(k) - 1; i >= 0; i-- {
		k[i]++
		if k[i] != 0 {
			break
		}
	}
	return k
}

// keyBefore subtracts one.
func keyBefore(k checkpoint.Key) checkpoint.Key {
	for i := len(k) - 1; i >= 0; i-- {
		k[i]--
		if k[i] != 0xff {
			break
		}
	}
	return k
}

// first decodes the first record of a span, or returns nil.
func first[T any](ctx context.Context, l Log, s checkpoint.Span, desc bool) (*T, error) {
	for r, err := range l.scan(ctx, s, desc, 1) {
		if err != nil {
			return nil, err
		}
		record := new(T)
		if err := l.decode(r, record); err != nil {
			return nil, err
		}
		return record, nil
	}
	return nil, nil
}

// Newest returns a lane's last checkpoint up to a seq, or nil.
func (l Log) Newest(ctx context.Context, lane Lane, upTo uint64) (*Checkpoint, error) {
	return first[Checkpoint](ctx, l, span(kindCheckpoint, lane, 0, upTo), true)
}

// findImported finds a checkpoint by the id that it had in LangGraph. It reads the whole lane, which
// is slow, but only a link from before the import has such an id.
func (l Log) findImported(ctx context.Context, lane Lane, origin ID) (*Checkpoint, error) {
	for cp, err := range l.Checkpoints(ctx, lane, MaxSeq, maxPage) {
		if err != nil || cp.Origin == origin {
			return cp, err
		}
	}
	return nil, nil
}

// Find returns the checkpoint with an id, which may be its Origin, or nil.
func (l Log) Find(ctx context.Context, lane Lane, id ID) (*Checkpoint, error) {
	if id.IsForeign() {
		return l.findImported(ctx, lane, id)
	}
	cp, err := first[Checkpoint](ctx, l, span(kindCheckpoint, lane, id.Seq(), id.Seq()), false)
	if cp == nil || cp.ID != id {
		return nil, err
	}
	return cp, nil
}

// CheckpointAt returns a checkpoint that another record refers to.
func (l Log) CheckpointAt(ctx context.Context, ref Ref) (*Checkpoint, error) {
	cp, err := first[Checkpoint](ctx, l, span(kindCheckpoint, ref.Lane, ref.Seq, ref.Seq), false)
	if cp == nil && err == nil {
		err = l.damaged(key(kindCheckpoint, ref.Lane, ref.Seq), "is missing")
	}
	return cp, err
}

// After returns a lane's first checkpoint after a seq, or nil.
func (l Log) After(ctx context.Context, lane Lane, seq uint64) (*Checkpoint, error) {
	return first[Checkpoint](ctx, l, span(kindCheckpoint, lane, seq+1, MaxSeq), false)
}

// Successor returns the checkpoint that a checkpoint's step committed, or nil.
func (l Log) Successor(ctx context.Context, lane Lane, cp *Checkpoint) (*Checkpoint, error) {
	next, err := l.After(ctx, lane, cp.Seq())
	if next == nil || !next.Follows(cp) {
		return nil, err
	}
	return next, nil
}

// Follows reports whether s is the result of running the plan of parent.
func (s *Checkpoint) Follows(parent *Checkpoint) bool {
	return s.Source == Loop && s.Parent == parent.ID
}

// WithInput returns the checkpoint with its Input, wherever that is stored.
func (l Log) WithInput(ctx context.Context, lane Lane, cp *Checkpoint) (*Checkpoint, error) {
	if !cp.InputInNext {
		return cp, nil
	}
	next, err := l.CheckpointAt(ctx, Ref{Lane: lane, Seq: cp.Seq() + 1})
	if err != nil {
		return nil, err
	}
	if len(next.Writes) != 1 {
		return nil, l.damaged(key(kindCheckpoint, lane, next.Seq()), "lacks its input")
	}
	whole := *cp
	whole.Input = next.Writes[0].Ops
	whole.InputInNext = false
	return &whole, nil
}

// Checkpoints yields a lane's checkpoints on all branches, from a seq downwards.
func (l Log) Checkpoints(ctx context.Context, lane Lane, upTo uint64, page int) iter.Seq2[*Checkpoint, error] {
	return func(yield func(*Checkpoint, error) bool) {
		for r, err := range l.scan(ctx, span(kindCheckpoint, lane, 0, upTo), true, page) {
			cp := new(Checkpoint)
			if err == nil {
				err = l.decode(r, cp)
			}
			if !yield(cp, err) || err != nil {
				return
			}
		}
	}
}

// Notes returns the notes of the checkpoints from one seq to another, in the
// order they were written, by the checkpoint's seq.
func (l Log) Notes(ctx context.Context, from, to uint64) (map[uint64][]*Note, error) {
	notes := map[uint64][]*Note{}
	for r, err := range l.scan(ctx, notesSpan(from, to), false, maxPage) {
		note := new(Note)
		if err == nil {
			err = l.decode(r, note)
		}
		if err != nil {
			return nil, err
		}
		notes[checkpointOfNote(r.Key)] = append(notes[checkpointOfNote(r.Key)], note)
	}
	for _, list := range notes {
		slices.SortFunc(list, func(a, b *Note) int { return cmp.Compare(a.Seq, b.Seq) })
	}
	return notes, nil
}

// RunAt returns the run that had begun last at a seq, or nil.
func (l Log) RunAt(ctx context.Context, seq uint64) (*Run, error) {
	return first[Run](ctx, l, span(kindRun, Root, 0, seq), true)
}

// RunAfter returns the first run that began after a seq, or nil.
func (l Log) RunAfter(ctx context.Context, seq uint64) (*Run, error) {
	return first[Run](ctx, l, span(kindRun, Root, seq+1, MaxSeq), false)
}

// Request returns the seq of the run with a request key, or 0.
func (l Log) Request(ctx context.Context, requestKey string) (uint64, error) {
	r, err := first[request](ctx, l, span(kindRequest, hashLane(requestKey), 0, 0), false)
	if r == nil {
		return 0, err
	}
	return r.Run, nil
}

// Effect returns the result of a thread-scoped Once, or nil.
func (l Log) Effect(ctx context.Context, name string) ([]byte, error) {
	e, err := first[effect](ctx, l, span(kindEffect, hashLane(name), 0, 0), false)
	if e == nil {
		return nil, err
	}
	return e.Value, nil
}
