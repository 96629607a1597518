package runs

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// unfitFor is how long a run waits for a replica that has the version of the graph for which
// it was accepted, as during a rolling deploy. After that, a replica that cannot run it fails it.
const unfitFor = 5 * time.Minute

// workStartJob starts a graph's next run. If that fails the run keeps its job request, and gets another job.
func (s *Scheduler) workStartJob(graph string) {
	run, err := s.awaitTurn(graph)
	if run != nil {
		err = s.startNext(context.Background(), graph, run.Thread)
	}
	if err != nil && !wire.Is(err, http.StatusNotFound) {
		s.Logger.Error("heddle: a run could not be started, and will be tried again", "graph", graph, "err", err)
	}
}

// startNext starts a thread's next run on the worker that the caller has taken. If it cannot, it frees the worker.
func (s *Scheduler) startNext(ctx context.Context, graph, thread string) error {
	run, err := s.DB.NextInTurn(ctx, thread)
	if err != nil || run == nil {
		s.workers[graph].Release(1)
		return err
	}
	if run.Status != wire.Pending || run.Graph != graph || time.Until(run.Due) > 0 {
		s.workers[graph].Release(1)
		return s.requestJobForNext(ctx, thread)
	}
	req, err := requestOf(run)
	if err != nil {
		s.workers[graph].Release(1)
		return s.refuse(ctx, run, err)
	}
	started, past, err := s.launch(run, req)
	// An error of no known cause, such as an outage, is no reason to fail the run.
	mayPass := err != nil && engine.CauseOf(err) == journal.OtherCause && past == nil && !errors.Is(err, heddle.ErrBacklog)
	switch {
	case started, errors.Is(err, heddle.ErrShutdown):
		return nil
	case errors.Is(err, heddle.ErrBusy):
		return s.requestJobForNext(ctx, thread)
	case mayPass:
		return err
	case err != nil && !errors.Is(err, heddle.ErrCancelled):
		return s.refuse(ctx, run, err)
	}
	// The engine had nothing to do, so the run ends as the thread's log says. Either it steers, and another
	// run has taken its input, or a server of format 1 finished it and died before it could update the row.
	end := &journal.RunEnd{Status: wire.Success, Paused: past.Phase != engine.PhaseIdle, Questions: past.Progress.Pending()}
	if err != nil {
		end = &journal.RunEnd{Status: wire.Interrupted}
	}
	return s.endIfWaiting(ctx, run, journal.Event{End: end, Checkpoint: past.Checkpoint.ID, Fields: past.Graph.Shown("")})
}

func (s *Scheduler) requestJobForNext(ctx context.Context, thread string) error {
	return s.DB.OnThread(ctx, thread, func(ctx context.Context, tx *tables.Tx) error { return tx.RequestJobForNext(ctx, thread) })
}

// refuse ends a waiting run that the engine has refused, unless another version of its graph may take it.
func (s *Scheduler) refuse(ctx context.Context, run *tables.Run, refusal error) error {
	until := run.Due.Add(unfitFor)
	mayFitAnother := errors.Is(refusal, heddle.ErrMismatch) || errors.Is(refusal, heddle.ErrInvalid) || errors.Is(refusal, heddle.ErrUnknownNode)
	if mayFitAnother && run.Fingerprint != "" && run.Fingerprint != s.Graphs[run.Graph].Fingerprint && time.Now().Before(until) {
		s.Logger.Warn("heddle: a run is left for a replica whose graph it fits", "run", run.ID, "thread", run.Thread, "err", refusal)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.unfit[run.ID] = until
		return nil
	}
	return s.endIfWaiting(ctx, run, journal.Event{End: &journal.RunEnd{Status: wire.Failed, Failure: engine.FailureOf(refusal)}})
}

// endIfWaiting ends a run that has not started, unless another replica has started or ended it meanwhile.
func (s *Scheduler) endIfWaiting(ctx context.Context, run *tables.Run, ended journal.Event) error {
	return s.DB.OnThread(ctx, run.Thread, func(ctx context.Context, tx *tables.Tx) error {
		now, err := tx.RunOutline(ctx, run.ID)
		if err != nil || now == nil || now.Status != wire.Pending {
			return err
		}
		if err := s.endOutside(ctx, tx, now, ended, false); err != nil {
			return err
		}
		return tx.RequestJobForNext(ctx, run.Thread)
	})
}

// endOutside ends or removes a run in its own row, outside the engine. It is for a run that no commit
// of its thread will end, such as one that never started. The thread must be locked.
func (s *Scheduler) endOutside(ctx context.Context, tx *tables.Tx, run *tables.Run, ended journal.Event, remove bool) error {
	ended.Kind = journal.Ended
	ended.Graph = run.Graph
	batch, err := tx.EndOutside(ctx, run, ended, remove)
	tx.Then(func() {
		s.Log.Publish(run.Thread, batch)
		s.noteEnd(run, ended.End, 0)
		s.noteJobRequest()
	})
	return err
}
