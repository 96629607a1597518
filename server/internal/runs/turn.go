package runs

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/batch"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/server/internal/tables"
)

// capPoll is how soon this replica notices that a run of a capped owner has stopped on another.
const capPoll = 250 * time.Millisecond

// workers bounds the runs of one graph that are at work on this replica. Start jobs and recoveries
// get a worker in the order in which they asked. A new run gets one only if none of them waits.
type workers struct {
	*semaphore.Weighted
	// choosing lets the start jobs that get a worker at one moment share a transaction.
	choosing *batch.Group[*choice]
	// waitingJobs counts the start jobs that wait here for a worker.
	waitingJobs atomic.Int32
}

// choice is what a start job is to do.
type choice struct {
	// run is the one to start, or nil.
	run *tables.Run
	// held says that there are runs which wait only because their owners are at the cap.
	held bool
}

func (s *Scheduler) newWorkers(graph string) *workers {
	turn := &tables.Turn{Graph: graph, MostRunning: s.cfg.RunningRuns}
	choose := func(ctx context.Context, choices []*choice) ([]error, error) {
		turn.Except = s.unfitRuns()
		taken, held, err := s.DB.TakeTurns(ctx, turn, len(choices))
		for i, c := range choices {
			*c = choice{held: held}
			if err == nil && i < len(taken) {
				c.run = taken[i]
			}
		}
		return make([]error, len(choices)), err
	}
	return &workers{Weighted: semaphore.NewWeighted(int64(s.cfg.Workers)), choosing: batch.New(1, choose)}
}

// awaitTurn takes a worker, and returns the outline of the run whose turn it is. It returns nil, and no worker, if none waits.
func (s *Scheduler) awaitTurn(graph string) (*tables.Run, error) {
	w := s.workers[graph]
	w.waitingJobs.Add(1)
	defer w.waitingJobs.Add(-1)
	for {
		stopped := s.cap.nextStop()
		if w.Acquire(s.taking, 1) != nil {
			return nil, nil //nolint:nilerr // the replica takes no more work, and the run gets another job
		}
		var chosen choice
		err := w.choosing.Do(context.Background(), &chosen, 0)
		if chosen.run != nil {
			return chosen.run, nil
		}
		w.Release(1)
		if err != nil || !chosen.held {
			return nil, err
		}
		select {
		case <-stopped:
		case <-time.After(capPoll):
		}
	}
}

// ownerCap keeps each owner to a number of runs at work. It does nothing if that number is zero.
type ownerCap struct {
	runLimit

	mu sync.Mutex
	// full has the time at which each owner was last found at the cap. It is cleared when a run stops here.
	full    map[string]time.Time
	stopped chan struct{}
}

// enter refuses a run whose owner is at the cap. The database counts a run only once it has
// started, so until the caller calls started, it is counted here.
func (c *ownerCap) enter(owner string) (started func(), _ error) {
	if c.most == 0 {
		return func() {}, nil
	}
	room, leave, err := c.admit(context.Background(), owner, 0, 1)
	if err == nil && room > 0 {
		return sync.OnceFunc(leave), nil
	}
	leave()
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.full[owner] = time.Now()
	return nil, fmt.Errorf("%w: its owner has %d runs at work", heddle.ErrBusy, c.most)
}

// defers reports whether a thread's owner was at the cap a moment ago.
func (c *ownerCap) defers(row checkpoint.Thread) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.full) > 0 && time.Since(c.full[engine.OwnerOf(row.Labels)]) < capPoll
}

// nextStop returns a channel that is closed when a run next stops here.
func (c *ownerCap) nextStop() <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.stopped
}

// noteStop lets those who wait for room look again. It reports whether a recovery may be among them.
func (c *ownerCap) noteStop() (deferred bool) {
	if c.most == 0 {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.stopped)
	c.stopped = make(chan struct{})
	deferred = len(c.full) > 0
	clear(c.full)
	return deferred
}
