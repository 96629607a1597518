// Package runs accepts runs and sees each to its end, on whichever replica.
//
// A run's row is the truth, and changes only while its thread's row is locked.
// Only the run whose turn it is has a job, and one that finds a worker free as it
// is accepted needs none. A worker that takes a run counts an attempt, and each
// later write of its own is refused unless that attempt is still the latest. The
// run's id is its request key, so a new attempt goes on from the last checkpoint.
// Whether a worker is alive is told by the thread's lease alone.
package runs

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/events"
	"github.com/heddle/heddle/server/internal/queue"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// Config sets up a Scheduler. It has no defaults.
type Config struct {
	Workers, QueuedRuns int
	Lease, EventTTL     time.Duration
	// Sweeper deletes the threads whose TTL has passed, every SweepInterval.
	Sweeper       *heddle.Storage
	SweepInterval time.Duration
	ThreadTTL     heddle.TTL
	Webhooks      *Webhooks
}

// Scheduler is one replica's part in running the runs.
type Scheduler struct {
	*catalog.Catalog
	Log   *events.Log
	cfg   Config
	queue *queue.Queue

	stopLoops context.CancelFunc
	loops     sync.WaitGroup

	mu      sync.Mutex
	working map[string]*context.CancelCauseFunc
	// secrets holds the credentials that cannot be stored, for want of a cipher.
	secrets map[string]wire.Secrets
	// arriving counts each owner's runs that are being accepted.
	arriving map[string]int
}

// Start begins to work on runs, until Shutdown.
func Start(ctx context.Context, c *catalog.Catalog, cfg Config) (s *Scheduler, err error) {
	s = &Scheduler{Catalog: c, Log: events.NewLog(c.DB), cfg: cfg,
		working: map[string]*context.CancelCauseFunc{}, secrets: map[string]wire.Secrets{}, arriving: map[string]int{}}
	s.queue, err = queue.New(c.DB.Jobs(), queue.Config{Graphs: c.Names(), Workers: cfg.Workers, Run: s.work, Deliver: s.deliver, Logger: c.Logger})
	if err != nil {
		return nil, err
	}
	if err := s.queue.Start(ctx); err != nil {
		return nil, err
	}
	ctx, s.stopLoops = context.WithCancel(context.WithoutCancel(ctx))
	s.startLoops(ctx)
	return s, nil
}

// Shutdown takes no more runs, and hands each one at work over at its next step.
// If ctx ends first it cancels their nodes, and returns ctx's error once they are handed over.
func (s *Scheduler) Shutdown(ctx context.Context) error {
	var stopping sync.WaitGroup
	errs := make(chan error, len(s.Graphs)+1)
	stopping.Go(func() { errs <- s.queue.Stop(ctx) })
	for _, g := range s.Graphs {
		stopping.Go(func() { errs <- g.Shutdown(ctx) })
	}
	stopping.Wait()
	s.stopLoops()
	s.loops.Wait()
	close(errs)
	var first error
	for err := range errs {
		first = wire.First(first, err)
	}
	return first
}

// advance gives a job to the run whose turn it is on a locked thread, if it has none.
func (s *Scheduler) advance(ctx context.Context, tx *tables.Tx, thread string) error {
	next, err := tx.NextInTurn(ctx, thread)
	if err != nil || next == nil || next.Job != 0 || next.Working {
		return err
	}
	return s.dispatch(ctx, tx, next)
}

// dispatch gives a run a new job, which fences off any worker that it had.
func (s *Scheduler) dispatch(ctx context.Context, tx *tables.Tx, run *tables.Run) error {
	if err := s.addJob(ctx, tx, run); err != nil {
		return err
	}
	return tx.SaveHead(ctx, run)
}

func (s *Scheduler) addJob(ctx context.Context, tx *tables.Tx, run *tables.Run) error {
	job, wake, err := s.queue.AddRun(ctx, tx.SQL, run.Graph, run.Thread, run.ID, run.Due)
	if err == nil {
		run.Job, run.Working = job, false
		tx.Then(wake)
	}
	return err
}

// redispatch replaces a run's job with one that is due now.
func (s *Scheduler) redispatch(ctx context.Context, tx *tables.Tx, run *tables.Run) error {
	if err := s.queue.Drop(ctx, tx.SQL, run.Job); err != nil {
		return err
	}
	if now := tables.Now(); run.Due.After(now) { // a later time would cost it its turn
		run.Due = now
	}
	return s.dispatch(ctx, tx, run)
}

// graceOfTemporary is how long a stateless run's thread stays for its client to rejoin.
const graceOfTemporary = 2 * time.Minute

// end records a whole run's end with its last events. The caller then advances the thread.
func (s *Scheduler) end(ctx context.Context, tx *tables.Tx, t *tables.Thread, run *tables.Run, ending events.Ending, last []events.Event) error {
	tx.Then(func() { s.forgetSecrets(run.ID) })
	if t.Temporary {
		t.Expires = tables.Now().Add(graceOfTemporary)
		if err := tx.SaveThread(ctx, t); err != nil {
			return err
		}
	}
	if run.Cancel == wire.Rollback {
		// Its readers still need to hear of its end.
		return wire.First(tx.DeleteRun(ctx, run), s.Log.Append(ctx, tx, t, run.ID, run.Owner, last))
	}
	if err := s.Log.Append(ctx, tx, t, run.ID, run.Owner, last); err != nil {
		return err
	}
	run.Status, run.Working, run.Job, run.LastSeq, run.Finished = ending.Status, false, 0, t.Seq, tables.Now()
	if err := tx.SaveHead(ctx, run); err != nil {
		return err
	}
	if ending.Failure == nil && run.Secrets == nil && run.Kwargs.Webhook == "" {
		return nil
	}
	if run.Error, run.Secrets = ending.Failure, nil; run.Kwargs.Webhook != "" {
		wake, err := s.queue.AddWebhook(ctx, tx.SQL, run.ID)
		if err != nil {
			return err
		}
		tx.Then(wake)
		if run.Result = ending.Values; run.Result == nil {
			run.Result = wire.JSON("{}")
		}
	}
	return tx.SaveData(ctx, run)
}

// Cancel asks the unfinished ones among a thread's runs to stop, in the way given.
func (s *Scheduler) Cancel(ctx context.Context, thread, how string, ids ...string) error {
	return s.DB.OnThread(ctx, thread, func(ctx context.Context, tx *tables.Tx, t *tables.Thread) error {
		for _, id := range ids {
			run, err := tx.RunHead(ctx, id)
			if err != nil {
				return err
			}
			if run == nil || run.Thread != thread {
				return wire.NotFound("run", id)
			}
			if run.Ended() && how == wire.Rollback {
				return wire.Refuse(http.StatusConflict, "run %q has ended, and can no longer be rolled back", id)
			}
			if err := s.cancel(ctx, tx, t, run, how); err != nil {
				return err
			}
		}
		return s.advance(ctx, tx, thread)
	})
}

func (s *Scheduler) cancel(ctx context.Context, tx *tables.Tx, t *tables.Thread, run *tables.Run, how string) error {
	if run.Ended() || run.Cancel == wire.Rollback {
		return nil
	}
	run.Cancel = how
	switch {
	case run.Working:
		tx.Then(func() { s.stopLocal(run.ID) })
		return tx.AskToStop(ctx, run.ID, how)
	case run.Attempt > 0: // a worker must stop its sleep, or undo its steps
		return s.redispatch(ctx, tx, run)
	}
	if err := s.queue.Drop(ctx, tx.SQL, run.Job); err != nil {
		return err
	}
	whole, err := tx.Run(ctx, run.ID)
	if err != nil {
		return err
	}
	whole.Cancel = how
	ending, narrator := events.Ending{Status: wire.Interrupted}, events.NewNarrator(whole, nil, s.Logger)
	narrator.Ended(ending)
	last := narrator.Take()
	current, err := tx.NextInTurn(ctx, t.ID)
	if err != nil {
		return err
	}
	if current.Attempt > 0 { // the thread protocol's clients would take this for that run's end
		last = slices.DeleteFunc(last, func(e events.Event) bool { return e.Audience == events.ThreadProtocol })
	}
	return s.end(ctx, tx, t, whole, ending, last)
}

// listen lets stopLocal cancel a run, until the returned function is called.
func (s *Scheduler) listen(id string, cancel context.CancelCauseFunc) (stop func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.working[id] = &cancel
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.working[id] == &cancel { // or else a later attempt has begun here
			delete(s.working, id)
		}
	}
}

// stopLocal cancels a run if it is at work in this process.
func (s *Scheduler) stopLocal(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.working[id]; cancel != nil {
		(*cancel)(heddle.ErrCancelled)
	}
}

func (s *Scheduler) forgetSecrets(run string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.secrets, run)
}

// Delete removes a run that has ended or has yet to start.
func (s *Scheduler) Delete(ctx context.Context, thread, id string) error {
	return s.DB.OnThread(ctx, thread, func(ctx context.Context, tx *tables.Tx, t *tables.Thread) error {
		run, err := tx.RunHead(ctx, id)
		switch {
		case err != nil:
			return err
		case run == nil || run.Thread != thread:
			return wire.NotFound("run", id)
		case run.Ended():
			return tx.DeleteRun(ctx, run)
		case run.Attempt > 0:
			return wire.Refuse(http.StatusConflict, "run %q is under way; cancel it first", id)
		}
		if err := s.cancel(ctx, tx, t, run, wire.Rollback); err != nil {
			return err
		}
		return s.advance(ctx, tx, thread)
	})
}

// DeleteThread removes a thread with its runs, events and crons. A run that is on it stops.
func (s *Scheduler) DeleteThread(ctx context.Context, id string) error {
	unfinished, err := s.DB.Unfinished(ctx, id)
	if err != nil {
		return err
	}
	if err := s.Storage.Thread(id).Delete(ctx); err != nil && !errors.Is(err, heddle.ErrNotFound) {
		return err
	}
	for _, run := range unfinished {
		s.stopLocal(run.ID)
	}
	return nil
}
