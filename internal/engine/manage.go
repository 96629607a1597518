package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/vault"
)

// Create makes an empty thread.
func (rt *Runtime) Create(ctx context.Context, thread string, labels map[string]string) error {
	status := &checkpoint.Status{Phase: PhaseIdle}
	if rt.Graph != nil {
		status.Graph = rt.Graph.Name
	}
	return rt.create(ctx, thread, checkpoint.Commit{Status: status, Labels: labels})
}

func (rt *Runtime) create(ctx context.Context, thread string, c checkpoint.Commit) error {
	if rt.Saver == nil {
		return errNoSaver
	}
	if err := checkThreadID(thread); err != nil {
		return err
	}
	c.Next = journal.NewRev()
	err := rt.Log(thread).Commit(ctx, c)
	if errors.Is(err, checkpoint.ErrConflict) {
		return exists(thread)
	}
	return err
}

func exists(thread string) error { return fmt.Errorf("%w: %q; choose another id", ErrExists, thread) }

// Delete removes a thread and its blobs. A run that is on it is fenced off, and stops.
func (rt *Runtime) Delete(ctx context.Context, thread string) error {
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
		err = rt.Log(thread).Commit(ctx, checkpoint.Commit{If: row.Rev})
		if h := rt.keeper.holder(thread); err == nil && h != nil && h.claimed.Load() {
			h.cancel(lost(thread))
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
	row, err := rt.Row(ctx, thread)
	if err == nil && rt.live(row) {
		err = busy(thread)
	}
	return row, err
}

func (rt *Runtime) live(row checkpoint.Thread) bool {
	return rt.keeper.heldElsewhere(row) || rt.keeper.holder(row.ID) != nil
}

// change runs work, which commits against the row of a thread at rest. If
// another writer got in between, whatever went wrong is reported as ErrBusy.
func (rt *Runtime) change(ctx context.Context, thread string, work func(checkpoint.Thread) error) error {
	row, err := rt.AtRest(ctx, thread)
	if err != nil {
		return err
	}
	err = work(row)
	if errors.Is(err, journal.ErrDamaged) {
		if now, rowErr := rt.rowOrNone(ctx, thread); rowErr == nil && now.Rev != row.Rev {
			return busy(thread)
		}
	}
	if errors.Is(err, checkpoint.ErrConflict) {
		return busy(thread)
	}
	return err
}

// steady repeats read until the thread has not changed during it.
func (rt *Runtime) steady(ctx context.Context, thread string, read func(checkpoint.Thread) error) error {
	row, err := rt.Row(ctx, thread)
	for pause := firstPoll; err == nil; pause *= 2 {
		readErr, before := read(row), row.Rev
		if row, err = rt.Row(ctx, thread); err == nil && row.Rev == before {
			return readErr
		}
		if err == nil && (pause > slowestPoll || !wait(ctx, pause)) {
			return cmp.Or(ctx.Err(), busy(thread))
		}
	}
	return err
}

// Copy makes a new thread with the whole history and the blobs of one that is at rest.
func (rt *Runtime) Copy(ctx context.Context, from, to string) error {
	if _, err := rt.Row(ctx, to); !errors.Is(err, checkpoint.ErrNotFound) {
		return cmp.Or(err, exists(to))
	}
	row, entries, err := rt.whole(ctx, from, true)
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
	status, labels := row.Status, maps.Clone(row.Labels)
	if status.Owner = ""; status.Phase == PhaseBusy {
		status.Phase, status.DueIn = PhaseInterrupted, 0 // recovery finishes the original alone
	}
	maps.DeleteFunc(labels, func(name, _ string) bool { return name == cancelOwnerLabel || name == cancelRunLabel })
	c.Seq, c.Status, c.Labels = row.Seq, &status, labels
	return rt.create(ctx, to, c)
}

// whole reads a thread's row and all its records as they were at one moment.
func (rt *Runtime) whole(ctx context.Context, thread string, atRest bool) (row checkpoint.Thread, entries []journal.Entry, err error) {
	err = rt.steady(ctx, thread, func(now checkpoint.Thread) (err error) {
		if row = now; atRest && rt.live(row) {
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

// Rollback removes the thread's last run, which must have the given id if there is one.
func (rt *Runtime) Rollback(ctx context.Context, thread, runID string) error {
	row, err := rt.AtRest(ctx, thread)
	if err != nil {
		return err
	}
	log := rt.Log(thread)
	last, err := log.RunAt(ctx, row.Seq)
	switch {
	case err != nil:
		return err
	case last == nil:
		return fmt.Errorf("a run to roll back on thread %q: %w", thread, checkpoint.ErrNotFound)
	case runID != "" && last.ID != runID:
		return fmt.Errorf("run %q as the last of thread %q: %w; its last is %q", runID, thread, checkpoint.ErrNotFound, last.ID)
	}
	spans, effects, err := log.SpansSince(ctx, last)
	if err != nil {
		return err
	}
	c := checkpoint.Commit{If: row.Rev}
	if last.Prior != nil || effects {
		c.Next, c.Seq, c.Drop = journal.NewRev(), last.Seq-1, spans
		if c.Status, c.Labels, err = priorRow(ctx, log, row, last); err != nil {
			return err
		}
	}
	switch err := log.Commit(ctx, c); {
	case errors.Is(err, checkpoint.ErrConflict):
		return busy(thread)
	case err != nil || c.Next != (checkpoint.Rev{}):
		return err
	}
	return rt.dropBlobs(ctx, thread)
}

// priorRow returns the status and label changes that undo a run.
func priorRow(ctx context.Context, log journal.Log, row checkpoint.Thread, run *journal.Run) (*checkpoint.Status, map[string]string, error) {
	prior := run.Prior
	if prior == nil {
		prior = &journal.Prior{Phase: PhaseIdle}
	}
	status := &checkpoint.Status{Graph: row.Graph, Phase: prior.Phase}
	if prior.Unbound {
		status.Graph = ""
	}
	labels := labelChanges(withPrefix(row.Labels, IndexPrefix), prior.Index)
	if run.Seq == 1 {
		return status, labels, nil
	}
	head, err := log.Newest(ctx, journal.Root, run.Seq-1)
	if err != nil {
		return nil, nil, err
	}
	if head == nil || head.Seq() != prior.Head {
		return nil, nil, fmt.Errorf("%w: the checkpoint that the run started from is gone", ErrPruned)
	}
	notes, err := log.Notes(ctx, head.Seq(), head.Seq())
	progress := journal.Fold(notes[head.Seq()], run.Seq-1)
	if _, status.DueIn = phaseOf(head, &progress); status.Phase == PhaseBusy {
		status.DueIn = -1
	}
	return status, labels, err
}
