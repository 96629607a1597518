package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

// Create makes an empty thread.
func (rt *Runtime) Create(ctx context.Context, thread string, labels map[string]string) error {
	status := &checkpoint.Status{Graph: rt.graphName(), Phase: PhaseIdle}
	return rt.create(ctx, thread, checkpoint.Commit{Status: status, Labels: labels})
}

// CreateNow makes an empty thread without a graph. It takes the time from
// this process, and so need not read the row that it returns.
func (rt *Runtime) CreateNow(ctx context.Context, thread string, labels map[string]string) (checkpoint.Thread, error) {
	now := time.Now().Truncate(time.Microsecond)
	row := checkpoint.Thread{
		ID:      thread,
		Rev:     journal.NewRev(),
		Status:  checkpoint.Status{Phase: PhaseIdle},
		Labels:  labels,
		Created: now,
		Updated: now,
	}
	commit := checkpoint.Commit{Next: row.Rev, Status: &row.Status, Labels: labels, Created: now, Updated: now}
	return row, rt.create(ctx, thread, commit)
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
	// An earlier Delete may have died between the log and the blobs.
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

// deleteLog tries again after a conflict. If that goes on, it cancels the run that causes it.
func (rt *Runtime) deleteLog(ctx context.Context, thread string) error {
	const triesBeforeCancel = 3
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
		// A run of this process stops now. One elsewhere finds out at its next commit or renewal.
		live := rt.live.on(thread)
		if err == nil && live != nil && live.claimed.Load() {
			live.cancel(lost(thread))
		}
		if !errors.Is(err, checkpoint.ErrConflict) {
			return err
		}
		if try >= triesBeforeCancel { // a run commits faster than this can follow
			if err := rt.Cancel(ctx, thread); err != nil {
				return err
			}
		}
	}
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

	// The blobs go first, so that the new thread never exists without them.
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
