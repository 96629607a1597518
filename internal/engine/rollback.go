package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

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
	hadMail, err := log.HasHadMail(ctx)
	if err != nil {
		return err
	}
	// A thread goes with the run that made it, unless it has effects or mail to remember, or a server's other runs to wait for.
	if last.Prior == nil && !last.IsTracked() {
		hasEffects, err := log.HasEffects(ctx)
		if err != nil {
			return err
		}
		if !hasEffects && !hadMail {
			if err := log.Commit(ctx, checkpoint.Commit{If: row.Rev}); err != nil {
				return err
			}
			return rt.dropBlobs(ctx, row.ID)
		}
	}

	// Otherwise the run's records go, and the row becomes what it was before the run.
	spans, err := log.SpansOf(ctx, last)
	if err != nil {
		return err
	}
	prior := priorOf(last)
	before, err := priorRest(ctx, log, row, last)
	if err != nil {
		return err
	}
	writer := journal.NewWriter(log, row, before.head)
	writer.AddDrop(spans, last.Seq-1)
	if hadMail {
		if err := before.returnSignals(ctx, log, writer, spans); err != nil {
			return err
		}
	}
	if last.Seq == 1 { // a child that is left without a run will never end
		if err := rt.tellParent(ctx, row, journal.ChildEnd{Cancelled: true}); err != nil {
			return err
		}
	}
	writer.Release(before.status, journal.Rest{Listens: len(before.progress.Waits()) > 0})
	queueWaitLabels(writer, row.Labels, before.status.Phase, &before.progress)
	writer.SetLabels(labelChanges(withPrefix(row.Labels, IndexPrefix), prior.Index))
	if last.IsTracked() {
		ended := rt.endedEvent(row.Graph, journal.RunEnd{Status: track.Cancelled})
		ended.Checkpoint = before.head
		writer.Track(journal.Tracking{Run: last.ID, Owner: OwnerOf(row.Labels), Stored: stored})
		writer.EndRun(ended, track.End{}, true)
	}
	return writer.Flush(ctx)
}

// resting is a thread at rest, as a rollback will leave it.
type resting struct {
	head     journal.ID
	status   checkpoint.Status
	progress journal.Progress
}

// returnSignals makes a rollback put the signals that it undoes back. The thread wakes if it waits for one that is there.
func (t *resting) returnSignals(ctx context.Context, log journal.Log, writer *journal.Writer, undone []checkpoint.Span) error {
	signals, keys, err := log.UndoDeliveries(ctx, undone)
	if err != nil {
		return err
	}
	writer.ReturnLetters(signals, keys)
	for _, w := range t.progress.Waits() {
		inMailbox := slices.ContainsFunc(signals, func(s journal.Letter) bool { return s.Name == w.Signal })
		if !inMailbox {
			inMailbox, err = log.HasPostFor(ctx, w)
			if err != nil {
				return err
			}
		}
		if inMailbox {
			t.status.DueIn = journal.Overdue
			break
		}
	}
	return nil
}

// priorOf returns what a run found, also if it made its thread.
func priorOf(run *journal.Run) *journal.Prior {
	if run.Prior != nil {
		return run.Prior
	}
	// A server's threads have no graph until a run gives them one.
	return &journal.Prior{Phase: PhaseIdle, Unbound: run.IsTracked()}
}

// priorRest returns the thread as it was before a run.
func priorRest(ctx context.Context, log journal.Log, row checkpoint.Thread, run *journal.Run) (resting, error) {
	prior := priorOf(run)
	before := resting{status: checkpoint.Status{Graph: row.Graph, Phase: prior.Phase}}
	if prior.Unbound {
		before.status.Graph = ""
	}
	if run.Seq == 1 {
		return before, nil
	}
	head, err := log.Newest(ctx, journal.Root, run.Seq-1)
	if err != nil {
		return before, err
	}
	if head == nil || head.Seq() != prior.Head {
		return before, fmt.Errorf("%w: the checkpoint that the run started from is gone", ErrPruned)
	}
	notes, err := log.Notes(ctx, head.Seq(), head.Seq())
	if err != nil {
		return before, err
	}

	before.head = head.ID
	before.progress = journal.Fold(notes[head.Seq()], run.Seq-1)
	// A copy of a served thread is interrupted although its log ends in a sleep, and has no timer or wait to bring back.
	phase, due := phaseOf(head, &before.progress, time.Now())
	if phase == prior.Phase {
		before.status.DueIn = due
	} else {
		before.progress.Stop = nil
	}
	if prior.Phase == PhaseBusy { // the earlier run was unfinished, so recovery goes on with it
		before.status.DueIn = journal.Overdue
	}
	return before, nil
}
