// Package runs accepts runs, and gives each to the engine when its turn has come.
//
// A run waits in its own row, which changes only while its thread is locked. It
// starts and ends inside its thread's commits, and in between the engine alone has
// it: the thread's row is its lease, fence, timer and cancel flag, and the engine's
// recovery goes on with it after a death, a shutdown or a sleep.
package runs

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/turns"
	"github.com/heddle/heddle/internal/webhook"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/events"
	"github.com/heddle/heddle/server/internal/queue"
)

// Config sets up a Scheduler. It has no defaults.
type Config struct {
	// Without Workers it only accepts runs. RunningRuns may be zero too, for no limit.
	Workers, QueuedRuns, RunningRuns int
	Lease, EventTTL                  time.Duration
	// Sweeper deletes the threads whose TTL has passed, every SweepInterval.
	Sweeper       *heddle.Storage
	SweepInterval time.Duration
	ThreadTTL     heddle.TTL
	Webhooks      *webhook.Sender
}

// Scheduler is one replica's part in running the runs.
type Scheduler struct {
	*catalog.Catalog
	Log   *events.Log
	cfg   Config
	queue *queue.Queue
	limit *runLimit
	cap   *ownerCap
	// workers has each graph's.
	workers map[string]*workers
	// keys lets the requests with one idempotency key take turns.
	keys turns.Table
	// marked tells that a run may have been marked.
	marked chan struct{}

	// taking ends when the replica takes no more work.
	taking     context.Context
	stopTaking context.CancelFunc
	stopLoops  context.CancelFunc
	loops      sync.WaitGroup
	// stalled counts the loops that are stuck in a turn.
	stalled atomic.Int32

	mu sync.Mutex
	// secrets holds the credentials that cannot be stored, for want of a cipher.
	secrets map[string]heldSecrets
	// unfit holds the runs that are left to another replica, and until when.
	unfit map[string]time.Time
}

// Start begins to work on runs, until Shutdown.
func Start(ctx context.Context, c *catalog.Catalog, cfg Config) (s *Scheduler, err error) {
	s = &Scheduler{Catalog: c, Log: events.NewLog(c.DB, c.Runtime("")), cfg: cfg, workers: map[string]*workers{}, marked: make(chan struct{}, 1),
		secrets: map[string]heldSecrets{}, unfit: map[string]time.Time{}}
	s.limit = &runLimit{most: cfg.QueuedRuns, count: c.DB.CountUnfinished, arriving: map[string]int{}}
	s.cap = &ownerCap{runLimit: runLimit{most: cfg.RunningRuns, count: c.DB.CountRunning, arriving: map[string]int{}},
		full: map[string]time.Time{}, stopped: make(chan struct{})}
	for name := range c.Graphs {
		s.workers[name] = s.newWorkers(name)
	}
	s.queue, err = queue.New(c.DB.Jobs(), queue.Config{Graphs: c.Names(), Workers: cfg.Workers, Answer: s.answerDoorbell, Deliver: s.deliver, Logger: c.Logger})
	if err != nil {
		return nil, err
	}
	s.taking, s.stopTaking = context.WithCancel(context.WithoutCancel(ctx))
	if cfg.Workers > 0 {
		if err := s.queue.Start(ctx); err != nil {
			return nil, err
		}
	}
	ctx, s.stopLoops = context.WithCancel(context.WithoutCancel(ctx))
	s.loops.Go(func() { s.Log.Follow(ctx, s.Logger) })
	if cfg.Workers > 0 {
		s.startLoops(ctx)
	}
	return s, nil
}

// Shutdown takes no more runs, and hands each one at work over at its next step.
// If ctx ends first it cancels their nodes, and returns ctx's error once they are handed over.
func (s *Scheduler) Shutdown(ctx context.Context) error {
	s.stopTaking()
	defer context.AfterFunc(ctx, s.stopLoops)() // a node may never return
	var stopping errgroup.Group
	stopping.Go(func() error { return s.queue.Stop(ctx) })
	for name, g := range s.Graphs {
		stopping.Go(func() error {
			err := g.Shutdown(ctx)
			// Taking every worker waits for the last words of the runs that had them.
			return cmp.Or(err, s.workers[name].Acquire(context.WithoutCancel(ctx), int64(s.cfg.Workers)))
		})
	}
	err := stopping.Wait()
	s.stopLoops()
	s.loops.Wait()
	return err
}

// DeleteThread removes a thread with its runs, events and crons. A run that is on it stops.
func (s *Scheduler) DeleteThread(ctx context.Context, id string) error {
	row, err := s.Runtime("").Row(ctx, id)
	if err == nil {
		err = s.Runtime(row.Graph).Delete(ctx, id)
	}
	if errors.Is(err, heddle.ErrNotFound) {
		return nil
	}
	return err
}
