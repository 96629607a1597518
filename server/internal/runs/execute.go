package runs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/track"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

func targetOf(run *tables.Run) wire.Checkpoint {
	return *cmp.Or(run.Kwargs.Checkpoint, &wire.Checkpoint{})
}

var durabilities = map[string]journal.Durability{"sync": journal.Sync, "async": journal.Async, "exit": journal.Exit}

// requestOf returns the request that starts a stored run.
func requestOf(run *tables.Run) (*engine.Request, error) {
	k, at := run.Kwargs, targetOf(run)
	req := &engine.Request{
		Target: engine.Target{Thread: run.Thread, Namespace: at.Namespace, Checkpoint: at.ID},
		Key:    run.ID, Tracking: &engine.Tracking{Start: new(track.Start)}, AskedBy: run.AskedBy, Lenient: !k.StrictResume,
		Options: journal.Options{Before: k.InterruptBefore, After: k.InterruptAfter, Durability: durabilities[k.Durability],
			StepLimit: k.Config.RecursionLimit, Concurrency: k.Config.MaxConcurrency},
	}
	req.Tracking.Queues = run.Strategy == wire.Enqueue
	settings := wire.Merge(k.Config.Configurable, k.Context, wire.Object{"thread_id": wire.Quote(run.Thread),
		"run_id": wire.Quote(run.ID), "assistant_id": wire.Quote(run.Assistant), "graph_id": wire.Quote(run.Graph)})
	err := errors.Join(engine.SetSettings(&req.Options, settings), engine.AddMetadata(&req.Options, run.Metadata.Any()))
	if k.Input != nil {
		req.Input = func(draft *state.Draft) error { return draft.WriteJSON(k.Input) }
	}
	if c := k.Command; c != nil && err == nil {
		if !wire.IsNull(c.Update) {
			req.Update = func(draft *state.Draft) error { return draft.WriteJSON(c.Update) }
		}
		req.Answers = map[string][]byte{}
		for id, answer := range answersOf(run) {
			req.Answers[id], _ = state.Marshal(answer) // it was decoded as JSON
		}
		req.Goto, err = c.Nodes()
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", heddle.ErrInvalid, err)
	}
	return req, nil
}

// launch makes a request on a worker that the caller has taken, and gives that back
// in the end. It returns once the run has started. Otherwise it returns what the engine did.
func (s *Scheduler) launch(run *tables.Run, req *engine.Request) (started bool, past *engine.Snapshot, err error) {
	var claimed atomic.Bool
	known := make(chan struct{})
	go func() {
		defer s.workers[run.Graph].Release(1)
		end, failure := s.execute(run, req, func() {
			claimed.Store(true)
			close(known)
		})
		if !claimed.Load() {
			past, err = end, failure
			close(known)
		}
	}()
	<-known
	return claimed.Load(), past, err
}

// execute makes a tracked request, and calls claimed after its first commit. It
// returns an error only if there was none; any later one is in the run or the log.
func (s *Scheduler) execute(run *tables.Run, req *engine.Request, claimed func()) (end *engine.Snapshot, err error) {
	began := time.Now()
	var stored atomic.Bool
	req.Tracking.Stored = func(batch *journal.EventBatch, receipt track.Receipt) {
		s.Log.Publish(run.Thread, batch)
		if !stored.Swap(true) {
			claimed()
		}
		if ended := batch.Events[len(batch.Events)-1].End; ended != nil {
			s.noteEnd(run, ended, time.Since(began))
		}
		if receipt.Marked {
			s.noteMark()
		}
	}
	defer func() {
		if cause := recover(); cause != nil { // in a Saver or a Cipher; one run must not end the others
			err = fmt.Errorf("panic: %v\n\n%s", cause, debug.Stack())
		}
		if stored.Load() {
			s.noteStop(run, end, err)
			err = nil
		}
	}()
	return s.Runtime(run.Graph).Do(s.withSecrets(run), req)
}

func (s *Scheduler) noteEnd(run *tables.Run, end *journal.RunEnd, took time.Duration) {
	s.forgetSecrets(run.ID)
	if end.Failure != nil {
		s.Logger.Error("heddle: a run failed", "run", run.ID, "thread", run.Thread, "graph", run.Graph, "err", end.Failure.Message)
	}
	s.Logger.Info("heddle: run ended", "run", run.ID, "thread", run.Thread, "graph", run.Graph, "status", end.Status, "took", took)
}

// noteStop logs why a run stopped here without its end.
func (s *Scheduler) noteStop(run *tables.Run, end *engine.Snapshot, err error) {
	switch {
	case errors.Is(err, heddle.ErrLost):
		s.Logger.Warn("heddle: a run was taken over or deleted, and stopped here", "run", run.ID, "thread", run.Thread)
	case end == nil && !errors.Is(err, heddle.ErrCancelled), errors.Is(err, journal.ErrRead):
		s.Logger.Error("heddle: a run stopped, and will be taken over", "run", run.ID, "thread", run.Thread, "err", err)
	}
}

// recoverGraph keeps a graph's overdue threads going until ctx ends, whoever started their runs.
func (s *Scheduler) recoverGraph(ctx context.Context, g *wire.Graph) {
	recoverer := &engine.Recoverer{Runtime: g.Runtime, Slots: s.workers[g.Name()]}
	recoverer.Resume = func(ctx context.Context, req *engine.Request) (*engine.Snapshot, error) { return s.resume(ctx, g, req) }
	recoverer.Report = func(thread string, _ *engine.Snapshot, err error) {
		switch {
		case err == nil, errors.Is(err, heddle.ErrShutdown), errors.Is(err, heddle.ErrCancelled), errors.Is(err, heddle.ErrNotFound):
		case errors.Is(err, heddle.ErrMismatch):
			s.Logger.Warn("heddle: an overdue thread is left for a replica whose graph it fits", "graph", g.Name(), "thread", thread, "err", err)
		default:
			s.Logger.Error("heddle: an overdue thread could not go on", "graph", g.Name(), "thread", thread, "err", err)
		}
	}
	_ = recoverer.Loop(ctx) // it fails only without a Saver
}

// resume makes the request that recovers a thread.
func (s *Scheduler) resume(ctx context.Context, g *wire.Graph, req *engine.Request) (*engine.Snapshot, error) {
	row, err := g.Runtime.Row(ctx, req.Thread)
	if err != nil {
		return nil, err
	}
	req.Row = &row
	last, err := g.Runtime.Log(row.ID).RunAt(ctx, row.Seq)
	switch {
	case err != nil:
		return nil, err
	case row.DueIn >= 0 || !last.IsTracked():
		return g.Runtime.Do(ctx, req)
	case !engine.Unfinished(row.Phase):
		return s.applyDeadline(ctx, catalog.ThreadOf(row))
	}
	run, err := s.DB.Run(ctx, last.ID)
	if err != nil {
		return nil, err
	}
	if run == nil { // it was deleted after it had ended, and a rollback has made it the thread's last again
		run = &tables.Run{Run: wire.Run{ID: last.ID, Thread: row.ID}, Graph: row.Graph}
	}
	req.Tracking = new(engine.Tracking)
	return s.execute(run, req, func() {
		if row.Owner != "" {
			s.Logger.Warn("heddle: a run lost its worker and is taken over", "run", run.ID, "thread", run.Thread)
		}
	})
}

// applyDeadline starts a run on a thread whose question has passed its deadline, or whose sleep beside a question has ended.
func (s *Scheduler) applyDeadline(ctx context.Context, t *catalog.Thread) (*engine.Snapshot, error) {
	sequel, err := s.Sequel(ctx, t)
	if err != nil {
		return nil, err
	}
	o, err := s.Prepare(ctx, sequel)
	if err != nil {
		return nil, err
	}
	o.thread = t // the run must start from the row that was overdue
	// The run answers with the defaults, so an answer that comes now is too late.
	o.AskedBy, err = s.Runtime(o.Graph).AskerOfExpired(ctx, t.ID)
	if err != nil {
		return nil, err
	}
	req, err := s.startRequest(o)
	if err != nil {
		return nil, err
	}
	req.Overdue, req.Tracking.Start.New.BeforeDelayed = true, true
	return s.execute(o.Run, req, func() {})
}
