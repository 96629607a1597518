// Package runs accepts runs, and gives each to the engine when its turn has come.
//
// A run that waits is only a row of the server's, which changes only while its thread is locked.
// Its start and its end are written by commits of its thread. In between, the engine alone has
// it, as it has any run of the library: the lease, the timer and the request to cancel are in the
// thread's row, and the engine's recovery goes on with it after a death, a shutdown or a sleep.
//
// A request becomes an [Order] in order.go and allow.go, and is stored in accept.go. If it cannot
// start at once it waits (waiting.go), gets a job (jobs.go) and a worker (turn.go), and is
// started (start.go). Every run then goes through execute.go.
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
	// workers has the workers of each graph.
	workers map[string]*workers
	// keys lets the requests with one idempotency key take turns.
	keys turns.Table
	// jobRequested wakes the loop that adds jobs, when a run may have a new job request.
	jobRequested chan struct{}

	// taking ends when the replica takes no more work.
	taking     context.Context
	stopTaking context.CancelFunc
	stopLoops  context.CancelFunc
	loops      sync.WaitGroup
	// stalled counts the loops that are stuck.
	stalled atomic.Int32

	mu sync.Mutex
	// secrets holds the credentials that cannot be stored, because there is no cipher.
	secrets map[string]heldSecrets
	// unfit holds the runs that are left to another replica, and until when.
	unfit map[string]time.Time
}

// Start begins to work on runs, until Shutdown.
func Start(ctx context.Context, c *catalog.Catalog, cfg Config) (s *Scheduler, err error) {
	s = &Scheduler{
		Catalog: c,
		Log:     events.NewLog(c.DB, c.Runtime("")),
		cfg:     cfg,
		limit:   &runLimit{most: cfg.QueuedRuns, count: c.DB.CountUnfinished, arriving: map[string]int{}},
		cap: &ownerCap{
			runLimit: runLimit{most: cfg.RunningRuns, count: c.DB.CountRunning, arriving: map[string]int{}},
			full:     map[string]time.Time{},
			stopped:  make(chan struct{}),
		},
		workers:      map[string]*workers{},
		jobRequested: make(chan struct{}, 1),
		secrets:      map[string]heldSecrets{},
		unfit:        map[string]time.Time{},
	}
	for name := range c.Graphs {
		s.workers[name] = s.newWorkers(name)
	}
	s.queue, err = queue.New(c.DB.Jobs(), queue.Config{
		Graphs:    c.Names(),
		Workers:   cfg.Workers,
		StartNext: s.workStartJob,
		Deliver:   s.deliver,
		Logger:    c.Logger,
	})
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
	// A node may never return, so do not make the loops wait for the runs beyond ctx.
	stop := context.AfterFunc(ctx, s.stopLoops)
	defer stop()
	var stopping errgroup.Group
	stopping.Go(func() error { return s.queue.Stop(ctx) })
	for name, g := range s.Graphs {
		stopping.Go(func() error {
			err := g.Shutdown(ctx)
			// A run still logs and publishes after the engine is done with it. Taking every worker waits for that.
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
