package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/vault"
)

// Upkeep takes no lease. It reads a thread's row, and either commits against that
// revision or checks afterwards that the thread has not changed.

// AtRest returns the row of a thread that no live run has.
func (rt *Runtime) AtRest(ctx context.Context, thread string) (checkpoint.Thread, error) {
	rt.live.awaitEnding(ctx, thread)
	row, err := rt.Row(ctx, thread)
	if err != nil {
		return row, err
	}
	if rt.hasLiveRun(row) {
		return row, busy(thread)
	}
	return rt.awaitHolder(ctx, row)
}

func (rt *Runtime) hasLiveRun(row checkpoint.Thread) bool {
	return rt.live.heldElsewhere(row) || rt.live.on(row.ID) != nil
}

// changeAtRest runs work, which commits against the row of a thread at rest. If
// another writer got in between, whatever went wrong is reported as ErrBusy.
func (rt *Runtime) changeAtRest(ctx context.Context, thread string, work func(checkpoint.Thread) error) error {
	if err := blockOtherThread(ctx); err != nil {
		return err
	}
	row, err := rt.AtRest(ctx, thread)
	if err != nil {
		return err
	}
	err = work(row)
	// Records that another writer has dropped meanwhile look like damage.
	if errors.Is(err, journal.ErrDamaged) {
		now, rowErr := rt.rowOrNone(ctx, thread)
		if rowErr == nil && !journal.SameRev(now.Rev, row.Rev) {
			return busy(thread)
		}
	}
	if errors.Is(err, checkpoint.ErrConflict) {
		return busy(thread)
	}
	return err
}

// readUnchanged repeats read until the thread has not changed during it.
func (rt *Runtime) readUnchanged(ctx context.Context, thread string, read func(checkpoint.Thread) error) error {
	before, err := rt.Row(ctx, thread)
	if err != nil {
		return err
	}
	for pause := firstPoll; ; pause *= 2 {
		// An error of read counts only if the thread has not changed, since a change may have caused it.
		readErr := read(before)
		after, err := rt.Row(ctx, thread)
		if err != nil {
			return err
		}
		if sameLog(before, after) {
			return readErr
		}
		if pause > slowestPoll || !wait(ctx, pause) {
			return cmp.Or(ctx.Err(), busy(thread))
		}
		before = after
	}
}

// sameLog reports whether a thread's checkpoints and notes are the same in two of
// its rows. A live run that has added none may yet have committed events.
func sameLog(a, b checkpoint.Thread) bool {
	wasWoken := a.DueIn >= 0 && b.DueIn < 0
	if journal.SameRev(a.Rev, b.Rev) && !wasWoken {
		return true
	}
	sameHolder := a.Owner != "" && a.Owner == b.Owner
	return sameHolder && a.Seq == b.Seq && a.Updated.Equal(b.Updated)
}

// readWhole reads a thread's row and all its records as they were at one moment.
// With atRest it refuses a thread that has a live run.
func (rt *Runtime) readWhole(ctx context.Context, thread string, atRest bool) (row checkpoint.Thread, entries []journal.Entry, err error) {
	err = rt.readUnchanged(ctx, thread, func(now checkpoint.Thread) (err error) {
		row = now
		if atRest && rt.hasLiveRun(row) {
			return busy(thread)
		}
		entries, err = rt.Log(thread).Entries(ctx)
		return err
	})
	mentionsBlob := func(e journal.Entry) bool { return len(vault.Mentions(e.Body)) > 0 }
	if err == nil && rt.Store == nil && slices.ContainsFunc(entries, mentionsBlob) {
		err = invalid("thread %q has blobs: %w", thread, vault.ErrNoStore)
	}
	return row, entries, err
}
