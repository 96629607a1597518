package runs

import (
	"context"
	"errors"
	"net/http"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/track"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// Cancelling is how runs are cancelled, and by which subject.
type Cancelling struct{ How, By string }

// Cancel asks the unfinished ones among a thread's runs to stop.
func (s *Scheduler) Cancel(ctx context.Context, thread string, c Cancelling, ids ...string) error {
	ids, err := s.withSteered(ctx, thread, c.How, ids)
	if err != nil {
		return err
	}
	err = s.onRuns(ctx, thread, ids, func(ctx context.Context, tx *tables.Tx, run *tables.Run, busy bool) error {
		if run.Ended() && c.How == wire.Rollback {
			return wire.Refuse(http.StatusConflict, "run %q has ended, and can no longer be rolled back", run.ID)
		}
		return s.cancel(ctx, tx, []*tables.Run{run}, c, busy)
	})
	if err == nil {
		s.pursueCancels(context.WithoutCancel(ctx), thread)
	}
	return err
}

// Delete removes a run that has ended or has yet to start.
func (s *Scheduler) Delete(ctx context.Context, thread, id string) error {
	return s.onRuns(ctx, thread, []string{id}, func(ctx context.Context, tx *tables.Tx, run *tables.Run, busy bool) error {
		switch {
		case run.Ended():
			return tx.DeleteRun(ctx, run)
		case run.Status == wire.Running:
			return wire.Refuse(http.StatusConflict, "run %q is under way; cancel it first", id)
		}
		return s.cancel(ctx, tx, []*tables.Run{run}, Cancelling{How: wire.Rollback}, busy)
	})
}

// onRuns changes some of a thread's runs in one transaction. It tells change whether one of the thread's runs is under way.
func (s *Scheduler) onRuns(ctx context.Context, thread string, ids []string, change func(context.Context, *tables.Tx, *tables.Run, bool) error) error {
	return s.DB.OnThread(ctx, thread, func(ctx context.Context, tx *tables.Tx) error {
		next, err := tx.NextInTurn(ctx, thread)
		if err != nil {
			return err
		}
		for _, id := range ids {
			run, err := tx.RunOutline(ctx, id)
			if err != nil {
				return err
			}
			if run == nil || run.Thread != thread {
				return wire.NotFound("run", id)
			}
			if err := change(ctx, tx, run, next != nil && next.Status == wire.Running); err != nil {
				return err
			}
		}
		return tx.RequestJobForNext(ctx, thread)
	})
}

// cancel ends those of a locked thread's runs that wait. One that has started is asked
// to stop by the thread's labels, which pursueCancels acts on once tx has committed.
func (s *Scheduler) cancel(ctx context.Context, tx *tables.Tx, runs []*tables.Run, c Cancelling, busy bool) (err error) {
	rollBack := c.How == wire.Rollback
	for _, run := range runs {
		switch run.Status {
		case wire.Running:
			err = tx.Label(ctx, run.Thread, engine.CancelLabels(run.ID, c.By, rollBack))
		case wire.Pending:
			s.withdrawOnCommit(ctx, tx, run.ID)
			err = s.endOutside(ctx, tx, run, journal.Event{End: &journal.RunEnd{Status: wire.Interrupted, Aside: busy}}, rollBack)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// pursueCancels stops the runs of some threads that have been asked to. What it cannot do now is done in the background.
func (s *Scheduler) pursueCancels(ctx context.Context, threads ...string) {
	if len(threads) == 0 {
		return
	}
	if err := s.pursue(ctx, threads); err != nil {
		s.Logger.Warn("heddle: cancelling a run failed and will be tried again", "err", err)
	}
}

// pursue is pursueCancels, for all threads if none is given.
func (s *Scheduler) pursue(ctx context.Context, threads []string) error {
	rows, err := s.Runtime("").Saver.List(ctx, checkpoint.Query{IDs: threads, Labels: map[string]string{track.CancelOpenLabel: "true"}})
	if len(rows) > 0 {
		defer s.noteJobRequest()
	}
	return errors.Join(err, inParallel(rows, func(row checkpoint.Thread) error { return s.Runtime(row.Graph).PursueCancel(ctx, row) }))
}

// endLeftBehind ends the runs whose rows say that they are running although their threads are at rest.
func (s *Scheduler) endLeftBehind(ctx context.Context) error {
	// Cancels come first, or a run that is to be rolled back would only be ended.
	if err := s.pursue(ctx, nil); err != nil {
		return err
	}
	left, err := s.DB.LeftBehind(ctx, "")
	return errors.Join(err, inParallel(left, func(run *tables.Run) error { return s.endIfLeftBehind(ctx, run.Thread) }))
}

// endIfLeftBehind looks again with the thread locked, since its run may have ended meanwhile.
func (s *Scheduler) endIfLeftBehind(ctx context.Context, thread string) error {
	return s.DB.OnThread(ctx, thread, func(ctx context.Context, tx *tables.Tx) error {
		left, err := tx.LeftBehind(ctx, thread)
		if err != nil || len(left) == 0 {
			return err
		}
		ended := journal.Event{End: &journal.RunEnd{Status: wire.Interrupted}}
		if err := s.endOutside(ctx, tx, left[0], ended, false); err != nil {
			return err
		}
		return tx.RequestJobForNext(ctx, thread)
	})
}
