package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

// head returns the thread's newest top-level checkpoint and its newest run, from the cache if that is up to date.
func (rt *Runtime) head(ctx context.Context, log journal.Log, row checkpoint.Thread) (position, *journal.Run, error) {
	if row.Seq == 0 {
		return emptyPosition(rt.Graph, journal.Root), nil, nil
	}
	if entry, ok := rt.cache.get(row.ID, row.Rev); ok {
		return entry.pos, entry.run, nil
	}

	cp, err := log.Newest(ctx, journal.Root, row.Seq)
	if err != nil {
		return position{}, nil, err
	}
	p, err := load(ctx, log, rt.Graph, journal.Root, cp, row.Seq)
	if err != nil {
		return position{}, nil, err
	}

	// Since the row was read, a live run may have finished this step and removed its
	// interim notes. Then the step would seem to have gone backwards, so the newer one is returned.
	if row.Owner != "" && len(p.checkpoint.Next) > 1 {
		next, err := log.Successor(ctx, journal.Root, cp)
		if next != nil {
			p, err = load(ctx, log, rt.Graph, journal.Root, next, 0)
			row.Seq = next.Seq()
		}
		if err != nil {
			return position{}, nil, err
		}
	}

	last, err := log.RunAt(ctx, row.Seq)
	if err != nil {
		return position{}, nil, err
	}
	if last == nil || cp == nil || last.Seq != row.Seq && lacksLastRecord(&p, row.Seq) {
		return p, last, fmt.Errorf("%w %q: its last records are missing", journal.ErrDamaged, row.ID)
	}
	return p, last, nil
}

// lacksLastRecord reports whether the record with the thread's last seq is gone. It
// cannot tell while a subgraph is planned, since that record may be the subgraph's.
func lacksLastRecord(head *position, lastSeq uint64) bool {
	newest := head.checkpoint.Seq()
	if n := len(head.notes); n > 0 {
		newest = head.notes[n-1].Seq
	}
	isSubgraph := func(t journal.Task) bool { return t.Subgraph != journal.NoSubgraph }
	return newest != lastSeq && !slices.ContainsFunc(head.checkpoint.Next, isSubgraph)
}

// currentHead returns the head of a thread that may be changing.
func (rt *Runtime) currentHead(ctx context.Context, row checkpoint.Thread) (head position, err error) {
	err = rt.reread(ctx, row, func(now checkpoint.Thread) (err error) {
		head, _, err = rt.head(ctx, rt.Log(row.ID), now)
		return err
	})
	return head, err
}

// LastRun returns a thread's newest run, or nil.
func (rt *Runtime) LastRun(ctx context.Context, row checkpoint.Thread) (*journal.Run, error) {
	if entry, ok := rt.cache.get(row.ID, row.Rev); ok {
		return entry.run, nil
	}
	return rt.Log(row.ID).RunAt(ctx, row.Seq)
}

// reread calls read with the thread's row. A record that read misses may have gone because
// the thread was pruned or deleted meanwhile. So for as long as read finds damage and the
// thread has changed, it is called again with the newer row, which is zero after a delete.
func (rt *Runtime) reread(ctx context.Context, row checkpoint.Thread, read func(checkpoint.Thread) error) error {
	const mostRereads = 5
	thread := row.ID
	for rereads := 0; ; rereads++ {
		err := read(row)
		if !errors.Is(err, journal.ErrDamaged) || rereads == mostRereads {
			return err
		}
		now, rowErr := rt.rowOrNone(ctx, thread)
		if rowErr != nil {
			return rowErr
		}
		if journal.SameRev(now.Rev, row.Rev) {
			return err
		}
		row = now
	}
}
