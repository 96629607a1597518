package runs

import (
	"context"
	"errors"
	"time"

	"github.com/heddle/heddle/server/internal/events"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// errRollBack means that the run must be undone before it can end.
var errRollBack = errors.New("the run is to be rolled back")

// conclude records an outcome, after the events that the tape had yet to write.
func (a *attempt) conclude(ctx context.Context, out outcome, rest []events.Event) error {
	if !out.again.IsZero() {
		return a.release(ctx, out, append(rest, a.narrator.Take()...))
	}
	a.narrator.Ended(out.Ending)
	err := a.finish(ctx, out, append(rest, a.narrator.Take()...), false)
	if !errors.Is(err, errRollBack) {
		return err
	}
	// Without its id on the thread's last run, it had saved nothing.
	if err := a.graph.Thread(a.run.Thread).Rollback(ctx, a.run.ID); err != nil && kindOf(err) == "" {
		return err
	}
	out = outcome{Ending: events.Ending{Status: wire.Interrupted}, stopped: true}
	if state, err := a.graph.Thread(a.run.Thread).State(ctx); err == nil {
		out.Values, out.stopped = a.graph.Values(state.Values), len(state.Interrupts) == 0
	}
	a.narrator = events.NewNarrator(a.run, a.graph, a.Logger)
	a.narrator.Ended(out.Ending)
	return a.finish(ctx, out, a.narrator.Take(), true)
}

func (a *attempt) finish(ctx context.Context, out outcome, last []events.Event, rolledBack bool) error {
	err := a.fenced(ctx, func(ctx context.Context, tx *tables.Tx, t *tables.Thread, head *tables.Run) error {
		if head.Cancel == wire.Rollback && !rolledBack {
			return errRollBack
		}
		// A run that was refused or undone leaves an earlier question its deadline.
		if out.Status == wire.Success && !t.Deadline.Equal(out.deadline) {
			t.Deadline = out.deadline
			if err := tx.SaveThread(ctx, t); err != nil {
				return err
			}
		}
		if out.stopped {
			if err := tx.MarkCancelled(ctx, t.ID); err != nil {
				return err
			}
		}
		run := *a.run
		run.Cancel = head.Cancel
		if err := a.end(ctx, tx, t, &run, out.Ending, last); err != nil {
			return err
		}
		return a.advance(ctx, tx, t.ID)
	})
	if err == nil {
		a.Logger.Info("heddle: run ended", "run", a.run.ID, "thread", a.run.Thread, "graph", a.run.Graph,
			"status", out.Status, "attempt", a.run.Attempt, "took", time.Since(a.run.Started))
	}
	return err
}

// release gives the run back to the queue.
func (a *attempt) release(ctx context.Context, out outcome, rest []events.Event) error {
	return a.fenced(ctx, func(ctx context.Context, tx *tables.Tx, t *tables.Thread, head *tables.Run) error {
		if head.Due = out.again; head.Cancel != "" {
			head.Due = tables.Now()
		}
		if out.loss {
			head.Losses++
		}
		if err := a.Log.Append(ctx, tx, t, head.ID, head.Owner, rest); err != nil {
			return err
		}
		return a.dispatch(ctx, tx, head)
	})
}
