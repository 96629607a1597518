package engine

import (
	"context"
	"errors"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

// The first and the longest pause between two looks at a thread that is awaited.
const (
	firstPoll   = 5 * time.Millisecond
	slowestPoll = 250 * time.Millisecond
)

// Wait returns when the thread is not busy.
func (rt *Runtime) Wait(ctx context.Context, thread string) error {
	for pause := firstPoll; ; pause = min(2*pause, slowestPoll) {
		if h := rt.keeper.holder(thread); h != nil {
			if err := h.await(ctx); err != nil {
				return err
			}
		}
		row, err := rt.Row(ctx, thread)
		if err != nil || row.Phase != PhaseBusy {
			return err
		}
		if !wait(ctx, pause) {
			return ctx.Err()
		}
	}
}

func (h *hold) await(ctx context.Context) error {
	select {
	case <-h.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Cancel stops the thread's run, wherever it is, and returns once it has
// stopped. A live run is asked, not fenced, so that it can save what it finished.
func (rt *Runtime) Cancel(ctx context.Context, thread string) error {
	log, cancelling := rt.Log(thread), ""
	for pause := firstPoll; ; pause = min(2*pause, slowestPoll) {
		row, err := rt.Row(ctx, thread)
		if err != nil {
			return err
		}
		last, err := log.RunAt(ctx, row.Seq)
		if err != nil || last == nil {
			return err
		}
		if cancelling == "" {
			cancelling = last.ID
		}
		if row.Phase != PhaseBusy && row.DueIn == 0 || last.ID != cancelling {
			if row.Labels[cancelRunLabel] != quote(cancelling) {
				return nil
			}
			return rt.Saver.Label(ctx, thread, noCancelLabels())
		}
		switch h := rt.keeper.holder(thread); {
		case h != nil && row.Owner == rt.keeper.owner:
			if run := h.run.Load(); run != nil && *run == cancelling {
				h.cancel(ErrCancelled)
			}
		case !rt.keeper.heldElsewhere(row):
			if err = rt.markCancelled(ctx, row, last); !errors.Is(err, checkpoint.ErrConflict) {
				return err
			}
		case row.Labels[cancelOwnerLabel] != quote(row.Owner) || row.Labels[cancelRunLabel] != quote(cancelling):
			if err := rt.Saver.Label(ctx, thread, map[string]string{cancelOwnerLabel: quote(row.Owner), cancelRunLabel: quote(cancelling)}); err != nil {
				return err
			}
		}
		if !wait(ctx, pause) {
			return ctx.Err()
		}
	}
}

// markCancelled ends a run that no process is working on.
func (rt *Runtime) markCancelled(ctx context.Context, row checkpoint.Thread, last *journal.Run) error {
	log := rt.Log(row.ID)
	head, err := log.Newest(ctx, journal.Root, row.Seq)
	if err != nil || head == nil {
		return err
	}
	writer, note := journal.NewWriter(log, row, head.ID), &journal.Note{Run: last.Seq, Stop: &journal.Stop{Reason: journal.Cancelled}}
	phase, _ := phaseOf(head, &journal.Progress{Stop: note.Stop})
	writer.AddNote(head, note, false)
	writer.SetStatus(checkpoint.Status{Graph: row.Graph, Phase: phase})
	writer.SetLabels(noCancelLabels())
	return writer.Flush(ctx)
}
