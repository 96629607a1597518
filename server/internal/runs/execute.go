package runs

import (
	"cmp"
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
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

func targetOf(run *tables.Run) wire.Checkpoint {
	return *cmp.Or(run.Kwargs.Checkpoint, &wire.Checkpoint{})
}

var durabilities = map[string]journal.Durability{"sync": journal.Sync, "async": journal.Async, "exit": journal.Exit}

// requestOf returns the request that starts a stored run.
func requestOf(run *tables.Run) (*engine.Request, error) {
	k := run.Kwargs
	at := targetOf(run)
	req := &engine.Request{
		Target:   engine.Target{Thread: run.Thread, Namespace: at.Namespace, Checkpoint: at.ID},
		Key:      run.ID,
		Tracking: &engine.Tracking{Start: new(track.Start), Queues: run.Strategy == wire.Enqueue},
		AskedBy:  run.AskedBy,
		Lenient:  !k.StrictResume,
		Caller:   run.Trace,
		Steer:    run.Strategy == wire.Steer,
		Options: journal.Options{
			Before:      k.InterruptBefore,
			After:       k.InterruptAfter,
			Durability:  durabilities[k.Durability],
			StepLimit:   k.Config.RecursionLimit,
			Concurrency: k.Config.MaxConcurrency,
			By:          journal.Actor{Subject: run.Subject, Role: run.Role},
			Starter:     run.Starter,
		},
	}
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
		req.Translate = wire.TranslateDecisions
		req.Answers = map[string][]byte{}
		for id, answer := range answersOf(run) {
			req.Answers[id], _ = state.Marshal(answer) // it was decoded as JSON
		}
		req.Goto, req.Sends, err = c.Targets()
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", heddle.ErrInvalid, err)
	}
	return req, nil
}

// launch executes a request in the background, on a worker that the caller has taken, and frees
// the worker afterwards. It returns as soon as the run's first commit is stored. If the engine
// returns without a commit, the run has not started, and past and err are what the engine returned.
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
			past = end
			err = failure
			close(known)
		}
	}()
	<-known
	return claimed.Load(), past, err
}

// execute gives a run to the engine, and calls claimed after its first commit. It returns an error
// only if nothing was committed. A later error is stored as the run's failure, or else logged.
func (s *Scheduler) execute(run *tables.Run, req *engine.Request, claimed func()) (end *engine.Snapshot, err error) {
	started, err := s.cap.enter(run.Owner)
	if err != nil {
		return nil, err
	}
	defer started()
	began := time.Now()
	var stored atomic.Bool
	req.Tracking.Stored = func(batch *journal.EventBatch, receipt track.Receipt) {
		s.Log.Publish(run.Thread, batch)
		if !stored.Swap(true) {
			started()
			claimed()
		}
		if ended := batch.Events[len(batch.Events)-1].End; ended != nil {
			s.noteEnd(run, ended, time.Since(began))
		}
		if receipt.JobRequested {
			s.noteJobRequest()
		}
	}
	defer func() {
		if cause := recover(); cause != nil { // in a Saver or a Cipher; one run must not end the others
			err = fmt.Errorf("panic: %v\n\n%s", cause, debug.Stack())
		}
		if stored.Load() {
			s.noteStop(run, end, err)
			s.makeRoom()
			err = nil
		}
	}()
	return s.Runtime(run.Graph).Do(s.withSecrets(run), req)
}

// makeRoom lets the work that an owner's cap has held back be tried again.
func (s *Scheduler) makeRoom() {
	if !s.cap.noteStop() {
		return
	}
	for _, g := range s.Graphs {
		g.Runtime.RecoverSoon()
	}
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
