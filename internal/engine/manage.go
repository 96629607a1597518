package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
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
		return fmt.Errorf("%w: %q; choose another id", ErrExists, thread)
	}
	return err
}

// Delete removes a thread. A run that is on it is fenced off, and stops.
func (rt *Runtime) Delete(ctx context.Context, thread string) error {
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
	if err == nil && (rt.keeper.heldElsewhere(row) || rt.keeper.holder(thread) != nil) {
		err = busy(thread)
	}
	return row, err
}

// Copy makes a new thread with the whole history of one that is at rest.
func (rt *Runtime) Copy(ctx context.Context, from, to string) error {
	row, err := rt.AtRest(ctx, from)
	if err != nil {
		return err
	}
	records, err := rt.Log(from).ResealFor(ctx, rt.Log(to))
	if err != nil {
		return err
	}
	if now, err := rt.Row(ctx, from); err != nil || now.Rev != row.Rev {
		return errors.Join(err, busy(from))
	}
	status, labels := row.Status, maps.Clone(row.Labels)
	if status.Owner = ""; status.Phase == PhaseBusy {
		status.Phase, status.DueIn = PhaseInterrupted, 0 // recovery finishes the original alone
	}
	maps.DeleteFunc(labels, func(name, _ string) bool { return name == cancelOwnerLabel || name == cancelRunLabel })
	return rt.create(ctx, to, checkpoint.Commit{Seq: row.Seq, Put: records, Status: &status, Labels: labels})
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
	if err := log.Commit(ctx, c); !errors.Is(err, checkpoint.ErrConflict) {
		return err
	}
	return busy(thread)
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
