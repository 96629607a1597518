package runs

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// recoverGraphs keeps the graphs' overdue threads going until ctx ends, whoever started their runs.
func (s *Scheduler) recoverGraphs(ctx context.Context) {
	var all []*engine.Recoverer
	for _, g := range s.Graphs {
		all = append(all, s.recovererOf(g))
	}
	_ = engine.RecoverAll(ctx, all...) // it fails only without a Saver
}

func (s *Scheduler) recovererOf(g *wire.Graph) *engine.Recoverer {
	recoverer := &engine.Recoverer{Runtime: g.Runtime, Slots: s.workers[g.Name()].Weighted, Defers: s.cap.defers}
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
	return recoverer
}

// resume makes the request that recovers a thread.
func (s *Scheduler) resume(ctx context.Context, g *wire.Graph, req *engine.Request) (*engine.Snapshot, error) {
	row, err := g.Runtime.Row(ctx, req.Thread)
	if err != nil {
		return nil, err
	}
	req.Row = &row
	if row.DueIn >= 0 {
		return nil, nil // it is no longer overdue
	}
	letter, err := g.Runtime.OverdueInput(ctx, row)
	switch {
	case err != nil:
		return nil, err
	case letter != nil && letter.Tracked:
		return s.startFromLetter(ctx, catalog.ThreadOf(row), letter)
	}
	last, err := g.Runtime.LastRun(ctx, row)
	switch {
	case err != nil:
		return nil, err
	case letter != nil || !last.IsTracked():
		return g.Runtime.Recover(ctx, req)
	case !engine.Unfinished(row.Phase):
		return s.goOnWhilePaused(ctx, catalog.ThreadOf(row))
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

// goOnWhilePaused starts a run on a thread whose question has passed its deadline, or
// whose sleep or wait beside a question has ended.
func (s *Scheduler) goOnWhilePaused(ctx context.Context, t *catalog.Thread) (*engine.Snapshot, error) {
	sequel, err := s.Sequel(ctx, t)
	if err != nil {
		return nil, err
	}
	// The run answers with the defaults, so an answer that comes now is too late.
	askedBy, err := s.Runtime(t.Graph).AskerOfExpired(ctx, t.ID)
	if err != nil {
		return nil, err
	}
	sequel.thread = t
	o, err := s.Prepare(ctx, sequel)
	if err != nil {
		return nil, err
	}
	o.AskedBy = askedBy
	return s.startOverdue(o, nil)
}

// startFromLetter starts the run of a new child, or one for steering input that no run has taken.
func (s *Scheduler) startFromLetter(ctx context.Context, t *catalog.Thread, letter *journal.Letter) (*engine.Snapshot, error) {
	isChild := t.Row.Seq == 0
	var req Request
	var err error
	if isChild {
		req, err = childRequest(t, letter)
	} else {
		req, err = s.Sequel(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	req.thread = t
	req.By = letter.Options.By
	o, err := s.Prepare(ctx, req)
	if err != nil {
		return nil, err
	}
	o.Starter = letter.Options.Starter
	if isChild && wire.IsUUID(letter.Key) && letter.Number == 0 {
		o.ID = letter.Key
		if err := s.inheritSecrets(ctx, o); err != nil {
			return nil, err
		}
	}
	return s.startOverdue(o, letter)
}

// childRequest returns the request for a child's run. The settings of its parent's run become its context.
func childRequest(t *catalog.Thread, letter *journal.Letter) (Request, error) {
	req := Request{Owner: t.Owner, Thread: t.ID}
	req.Assistant = t.Graph
	req.Metadata = wire.Object{}
	for key, value := range letter.Options.Metadata {
		req.Metadata[key] = value
	}
	if letter.Options.Settings == nil {
		return req, nil
	}
	err := json.Unmarshal(letter.Options.Settings, &req.Context)
	for _, key := range []string{"thread_id", "run_id", "assistant_id", "graph_id"} {
		delete(req.Context, key)
	}
	return req, err
}

// startOverdue starts an order from the row that was overdue, with a letter as its input if given.
func (s *Scheduler) startOverdue(o *Order, letter *journal.Letter) (*engine.Snapshot, error) {
	req, err := s.startRequest(o)
	if err != nil {
		return nil, err
	}
	req.Overdue = true
	req.Tracking.Start.New.BeforeDelayed = true
	if letter != nil {
		s.Runtime(o.Graph).StartFrom(req, letter)
	}
	return s.execute(o.Run, req, func() {})
}
