package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/vault"
)

// Create makes an empty thread.
func (rt *Runtime) Create(ctx context.Context, thread string, labels map[string]string) error {
	status := &checkpoint.Status{Graph: rt.graphName(), Phase: PhaseIdle}
	return rt.create(ctx, thread, checkpoint.Commit{Status: status, Labels: labels})
}

// CreateNow makes an empty thread without a graph. It takes the time from this process, and so need not read the row that it returns.
func (rt *Runtime) CreateNow(ctx context.Context, thread string, labels map[string]string) (checkpoint.Thread, error) {
	now := time.Now().Truncate(time.Microsecond)
	row := checkpoint.Thread{ID: thread, Rev: journal.NewRev(), Status: checkpoint.Status{Phase: PhaseIdle}, Labels: labels, Created: now, Updated: now}
	return row, rt.create(ctx, thread, checkpoint.Commit{Next: row.Rev, Status: &row.Status, Labels: labels, Created: now, Updated: now})
}

func (rt *Runtime) create(ctx context.Context, thread string, c checkpoint.Commit) error {
	if err := blockOtherThread(ctx); err != nil {
		return err
	}
	if rt.Saver == nil {
		return errNoSaver
	}
	if err := checkThreadID(thread); err != nil {
		return err
	}
	c.Next = cmp.Or(c.Next, journal.NewRev())
	err := rt.Log(thread).Commit(ctx, c)
	if errors.Is(err, checkpoint.ErrConflict) {
		return exists(thread)
	}
	return err
}

func exists(thread string) error { return fmt.Errorf("%w: %q; choose another id", ErrExists, thread) }

// Delete removes a thread and its blobs. A run that is on it is fenced off, and stops.
func (rt *Runtime) Delete(ctx context.Context, thread string) error {
	if err := blockOtherThread(ctx); err != nil {
		return err
	}
	err := rt.deleteLog(ctx, thread)
	if err != nil && !errors.Is(err, checkpoint.ErrNotFound) {
		return err
	}
	if blobErr := rt.dropBlobs(ctx, thread); blobErr != nil {
		return blobErr
	}
	return err
}

// dropBlobs removes the blobs of a deleted thread, unless its id is in use again.
func (rt *Runtime) dropBlobs(ctx context.Context, thread string) error {
	if rt.Store == nil {
		return nil
	}
	_, err := rt.Row(ctx, thread)
	if errors.Is(err, checkpoint.ErrNotFound) {
		err = rt.Vault().RemoveBlobs(ctx, thread)
	}
	if err != nil {
		return fmt.Errorf("thread %q is deleted, but its blobs stay until a sweep: %w", thread, err)
	}
	return nil
}

func (rt *Runtime) deleteLog(ctx context.Context, thread string) error {
	const beforeCancelling = 3
	defer rt.cache.forget(thread)
	for try := 1; ; try++ {
		row, err := rt.Row(ctx, thread)
		if err != nil {
			return err
		}
		if try == 1 {
			if err := rt.leaveParentAndChildren(ctx, row); err != nil {
				return err
			}
		}
		err = rt.Log(thread).Commit(ctx, checkpoint.Commit{If: row.Rev})
		if live := rt.live.on(thread); err == nil && live != nil && live.claimed.Load() {
			live.cancel(lost(thread))
		}
		if !errors.Is(err, checkpoint.ErrConflict) {
			return err
		}
		if try >= beforeCancelling { // a run commits faster than this can follow
			if err := rt.Cancel(ctx, thread); err != nil {
				return err
			}
		}
	}
}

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
	if errors.Is(err, journal.ErrDamaged) {
		if now, rowErr := rt.rowOrNone(ctx, thread); rowErr == nil && !journal.SameRev(now.Rev, row.Rev) {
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
	row, err := rt.Row(ctx, thread)
	for pause := firstPoll; err == nil; pause *= 2 {
		readErr := read(row)
		before := row
		row, err = rt.Row(ctx, thread)
		if err == nil && sameLog(before, row) {
			return readErr
		}
		if err == nil && (pause > slowestPoll || !wait(ctx, pause)) {
			return cmp.Or(ctx.Err(), busy(thread))
		}
	}
	return err
}

// sameLog reports whether a thread's checkpoints and notes are the same in two of
// its rows. A live run that has added none may yet have committed events.
func sameLog(a, b checkpoint.Thread) bool {
	wasWoken := a.DueIn >= 0 && b.DueIn < 0
	return journal.SameRev(a.Rev, b.Rev) && !wasWoken || a.Owner != "" && a.Owner == b.Owner && a.Seq == b.Seq && a.Updated.Equal(b.Updated)
}

// Copy makes a new thread with the whole history and the blobs of one that is at rest.
func (rt *Runtime) Copy(ctx context.Context, from, to string) error {
	if _, err := rt.Row(ctx, to); !errors.Is(err, checkpoint.ErrNotFound) {
		return cmp.Or(err, exists(to))
	}
	row, entries, err := rt.readWhole(ctx, from, true)
	if err != nil {
		return err
	}
	c, err := rt.Log(to).Replacement(entries)
	if err != nil {
		return err
	}
	for piece, err := range rt.Vault().Pieces(ctx, from) {
		if err == nil {
			err = rt.Vault().PutPiece(ctx, to, piece)
		}
		if err != nil {
			return fmt.Errorf("copy the blobs of thread %q: %w", from, err)
		}
	}
	last, err := rt.Log(from).RunAt(ctx, row.Seq)
	if err != nil {
		return err
	}
	status := row.Status
	status.Owner = ""
	labels := without(withoutCancel(row.Labels), noParentLabels())
	// Recovery finishes the original alone. A tracked run is not copied, so nothing of its sleep goes on either.
	if status.Phase == PhaseBusy || status.Phase == PhaseSleeping && last.IsTracked() {
		status.Phase = PhaseInterrupted
		status.DueIn = 0
		labels = asStopped(labels)
	}
	c.Seq = row.Seq
	c.Status = &status
	c.Labels = labels
	return rt.create(ctx, to, c)
}

// readWhole reads a thread's row and all its records as they were at one moment.
func (rt *Runtime) readWhole(ctx context.Context, thread string, atRest bool) (row checkpoint.Thread, entries []journal.Entry, err error) {
	err = rt.readUnchanged(ctx, thread, func(now checkpoint.Thread) (err error) {
		row = now
		if atRest && rt.hasLiveRun(row) {
			return busy(thread)
		}
		entries, err = rt.Log(thread).Entries(ctx)
		return err
	})
	if err == nil && rt.Store == nil && slices.ContainsFunc(entries, func(e journal.Entry) bool { return len(vault.Mentions(e.Body)) > 0 }) {
		err = invalid("thread %q has blobs: %w", thread, vault.ErrNoStore)
	}
	return row, entries, err
}
