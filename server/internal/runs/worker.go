package runs

import (
	"context"
	"errors"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/events"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// work is a job's whole life.
func (s *Scheduler) work(ctx context.Context, job int64, thread, id string) (early time.Duration, err error) {
	// The job's own context also ends when the job is replaced, which the run must not take for a cancel.
	ctx = context.WithoutCancel(ctx)
	run, early, err := s.claim(ctx, job, thread, id)
	if err != nil {
		if err = ignoreGone(err); err != nil {
			s.Logger.Error("heddle: a run could not be started, and will be tried again", "run", id, "thread", thread, "err", err)
		}
		return 0, err
	}
	if run != nil {
		s.carryOut(ctx, run)
	}
	return early, nil
}

// carryOut is the whole of an attempt that has been claimed. If it cannot record
// how it ended, the sweep finds the run once the lease has run out.
func (s *Scheduler) carryOut(base context.Context, run *tables.Run) {
	defer func() {
		if cause := recover(); cause != nil { // one run must not end the others
			s.Logger.Error("heddle: a run's worker panicked", "run", run.ID, "thread", run.Thread, "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	ctx, cancel := context.WithCancelCause(base)
	defer cancel(nil)
	defer s.listen(run.ID, cancel)()
	a := &attempt{Scheduler: s, run: run, graph: s.Graphs[run.Graph]}
	a.narrator, a.tape = events.NewNarrator(run, a.graph, s.Logger), newTape(base, a, cancel)
	out, err := a.execute(a.callerContext(ctx))
	rest := a.tape.close()
	if err == nil {
		err = a.conclude(base, out, rest)
	}
	if errors.Is(err, errFenced) || errors.Is(err, heddle.ErrLost) {
		s.Logger.Warn("heddle: a run was taken over or deleted, and stopped here", "run", run.ID, "thread", run.Thread)
	} else if err = ignoreGone(err); err != nil {
		s.Logger.Error("heddle: a run's end could not be saved", "run", run.ID, "thread", run.Thread, "err", err)
	}
}

func ignoreGone(err error) error {
	if wire.Is(err, http.StatusNotFound) {
		return nil
	}
	return err
}

// claim starts an attempt, if the job is still the run's and its turn has come.
func (s *Scheduler) claim(ctx context.Context, job int64, thread, id string) (run *tables.Run, early time.Duration, err error) {
	err = s.DB.OnThread(ctx, thread, func(ctx context.Context, tx *tables.Tx, t *tables.Thread) error {
		run, early = nil, 0
		found, err := tx.Run(ctx, id)
		if err != nil || found == nil || found.Job != job || found.Working {
			return err
		}
		if early = time.Until(found.Due); early > 0 {
			return nil
		}
		next, err := tx.NextInTurn(ctx, thread)
		if err != nil {
			return err
		}
		if next.ID != id { // one that was due sooner has come in between
			found.Job = 0
			if err := tx.SaveHead(ctx, found); err != nil {
				return err
			}
			return s.advance(ctx, tx, thread)
		}
		run = found
		return s.begin(ctx, tx, t, run, tx.SaveHead)
	})
	return run, max(early, 0), err
}

// begin counts a new attempt of a run on a locked thread, and saves the run.
func (s *Scheduler) begin(ctx context.Context, tx *tables.Tx, t *tables.Thread, run *tables.Run, save func(context.Context, *tables.Run) error) error {
	if run.Status, run.Working, run.Attempt = wire.Running, true, run.Attempt+1; run.Started.IsZero() {
		run.Started = tables.Now()
	}
	if err := save(ctx, run); err != nil {
		return err
	}
	narrator := events.NewNarrator(run, nil, s.Logger)
	narrator.Began()
	return s.Log.Append(ctx, tx, t, run.ID, run.Owner, narrator.Take())
}
