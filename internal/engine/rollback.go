package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/track"
)

// Rollback removes the thread's last run, which must have the given id if there is one.
func (rt *Runtime) Rollback(ctx context.Context, thread, runID string) error {
	row, err := rt.AtRest(ctx, thread)
	if err != nil {
		return err
	}
	last, err := rt.Log(thread).RunAt(ctx, row.Seq)
	switch {
	case err != nil:
		return err
	case last == nil:
		return fmt.Errorf("a run to roll back on thread %q: %w", thread, checkpoint.ErrNotFound)
	case runID != "" && last.ID != runID:
		return fmt.Errorf("run %q as the last of thread %q: %w; its last is %q", runID, thread, checkpoint.ErrNotFound, last.ID)
	}
	err = rt.undo(ctx, row, last, nil)
	if errors.Is(err, checkpoint.ErrConflict) {
		return busy(thread)
	}
	return err
}

// rollBackAsAsked undoes an unfinished tracked run. One that cannot be undone ends as a failure.
func (rt *Runtime) rollBackAsAsked(ctx context.Context, row checkpoint.Thread, last *journal.Run, stored journal.StoredFunc) error {
	err := rt.undo(ctx, row, last, stored)
	if err == nil || CauseOf(err) != journal.BadStorage {
		return err
	}
	return rt.markCancelled(ctx, row, last, fmt.Errorf("the run was stopped, but cannot be rolled back: %w", err), stored)
}

// undo removes the thread's last run, in one commit against its row.
func (rt *Runtime) undo(ctx context.Context, row checkpoint.Thread, last *journal.Run, stored journal.StoredFunc) error {
	log := rt.Log(row.ID)
	// A thread goes with the run that made it, unless it has effects to remember or a server's other runs to wait for.
	if last.Prior == nil && !last.IsTracked() {
		effects, err := log.HasEffects(ctx)
		if err != nil {
			return err
		}
		if !effects {
			if err := log.Commit(ctx, checkpoint.Commit{If: row.Rev}); err != nil {
				return err
			}
			return rt.dropBlobs(ctx, row.ID)
		}
	}

	spans, err := log.SpansOf(ctx, last)
	if err != nil {
		return err
	}
	prior := priorOf(last)
	head, status, err := priorStatus(ctx, log, row, last)
	if err != nil {
		return err
	}
	writer := journal.NewWriter(log, row, head)
	writer.AddDrop(spans, last.Seq-1)
	writer.SetStatus(status)
	writer.SetLabels(labelChanges(withPrefix(row.Labels, IndexPrefix), prior.Index))
	if last.IsTracked() {
		e := rt.endedEvent(row.Graph, journal.RunEnd{Status: track.Cancelled})
		e.Checkpoint = head
		writer.Track(journal.Tracking{Run: last.ID, Owner: OwnerOf(row.Labels), Stored: stored})
		writer.EndRun(e, track.End{}, true)
	}
	return writer.Flush(ctx)
}

// priorOf returns what a run found, also if it made its thread.
func priorOf(run *journal.Run) *journal.Prior {
	if run.Prior != nil {
		return run.Prior
	}
	// A server's threads have no graph until a run gives them one.
	return &journal.Prior{Phase: PhaseIdle, Unbound: run.IsTracked()}
}

// priorStatus returns the thread's newest checkpoint and its status as they were before a run.
func priorStatus(ctx context.Context, log journal.Log, row checkpoint.Thread, run *journal.Run) (journal.ID, checkpoint.Status, error) {
	prior := priorOf(run)
	status := checkpoint.Status{Graph: row.Graph, Phase: prior.Phase}
	if prior.Unbound {
		status.Graph = ""
	}
	if run.Seq == 1 {
		return journal.ID{}, status, nil
	}
	head, err := log.Newest(ctx, journal.Root, run.Seq-1)
	if err != nil {
		return journal.ID{}, status, err
	}
	if head == nil || head.Seq() != prior.Head {
		return journal.ID{}, status, fmt.Errorf("%w: the checkpoint that the run started from is gone", ErrPruned)
	}
	notes, err := log.Notes(ctx, head.Seq(), head.Seq())
	progress := journal.Fold(notes[head.Seq()], run.Seq-1)
	// A copy of a served thread is interrupted although its log ends in a sleep, and has no timer to bring back.
	phase, due := phaseOf(head, &progress)
	if phase == status.Phase {
		status.DueIn = due
	}
	if status.Phase == PhaseBusy {
		status.DueIn = -1
	}
	return head.ID, status, err
}
