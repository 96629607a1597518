package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/track"
)

const (
	// cancelPoll is how soon a run hears of a cancel from another process.
	cancelPoll = 500 * time.Millisecond
	// HandoverTime is how long Shutdown waits for the runs whose nodes it has cancelled.
	HandoverTime = time.Second
)

// liveRuns knows a runtime's live runs. While there are any, one goroutine renews
// their leases and looks for requests to cancel them.
type liveRuns struct {
	Config
	// holder is the name under which this runtime holds leases. A thread's row has it as its Owner.
	holder string
	// draining is set by Shutdown.
	draining atomic.Bool

	mu   sync.Mutex
	runs map[*liveRun]struct{}
	// byThread has the run that holds each thread. It lacks runs that are only reporting their end.
	byThread map[string]*liveRun
	// started counts the runs so far.
	started uint64
	// silent lists holders that were given time to renew their leases and did not, with when that time began.
	silent map[string]time.Time
	// stop ends the goroutine and waits for it.
	stop func()
}

// liveRun is one of liveRuns.
type liveRun struct {
	all    *liveRuns
	thread string
	// order is its place among the runtime's runs.
	order uint64
	// ctx is the run's. The cause that cancel gives it says why the run must stop.
	ctx    context.Context
	cancel context.CancelCauseFunc
	// done is closed when freed is set, under the lock of all.
	done  chan struct{}
	freed bool

	runID atomic.Pointer[string]
	// claimed says that the run's first commit has been made.
	claimed atomic.Bool
	// ending says that the run is making its last commit.
	ending atomic.Bool
	// followers are other calls that listen to this run. The list is replaced, under the lock of all, and never changed.
	followers atomic.Pointer[[]*follower]
}

func newLiveRuns(cfg Config) *liveRuns {
	return &liveRuns{
		Config:   cfg,
		holder:   uuid.NewString(),
		runs:     map[*liveRun]struct{}{},
		byThread: map[string]*liveRun{},
		silent:   map[string]time.Time{},
	}
}

// add enters a run, unless another of this runtime has its thread.
func (all *liveRuns) add(ctx context.Context, thread string) (*liveRun, error) {
	all.awaitEnding(ctx, thread)
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.draining.Load() {
		return nil, fmt.Errorf("%w and takes no more runs", ErrShutdown)
	}
	if all.byThread[thread] != nil {
		return nil, busy(thread)
	}
	all.started++
	live := &liveRun{all: all, thread: thread, order: all.started, done: make(chan struct{})}
	live.ctx, live.cancel = context.WithCancelCause(ctx)
	all.runs[live] = struct{}{}
	if all.Saver == nil {
		return live, nil // without a Saver runs share nothing, even under one id
	}
	all.byThread[thread] = live
	if all.stop == nil {
		all.stop = all.watchSoon()
	}
	return live, nil
}

// awaitEnding gives a run that is making its last commit a moment to let go of
// its thread. The caller may have seen that commit before the run has heard of it.
func (all *liveRuns) awaitEnding(ctx context.Context, thread string) {
	live := all.on(thread)
	if live == nil || !live.ending.Load() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, all.pollInterval())
	defer cancel()
	_ = live.await(ctx) // if it is still there, the thread is busy
}

func (all *liveRuns) pollInterval() time.Duration { return min(cancelPoll, all.renewalInterval()) }

// watchSoon starts the goroutine after a delay, which most runs do not outlast.
func (all *liveRuns) watchSoon() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	watching.Add(1)
	timer := time.AfterFunc(all.pollInterval()/2, func() {
		defer watching.Done()
		all.watch(ctx)
	})
	return func() {
		cancel()
		if !timer.Stop() {
			watching.Wait()
		}
	}
}

// on returns the run that has a thread, or nil.
func (all *liveRuns) on(thread string) *liveRun {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.byThread[thread]
}

func (live *liveRun) setRunID(id string) { live.runID.Store(&id) }

// freeThread lets another run have the thread, while this one still reports its end.
func (live *liveRun) freeThread() {
	all := live.all
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byThread[live.thread] == live {
		delete(all.byThread, live.thread)
	}
	if !live.freed {
		live.freed = true
		close(live.done)
	}
}

// remove takes the run off the list. The last to go ends the goroutine.
func (live *liveRun) remove() {
	live.freeThread()
	live.cancel(nil)
	all := live.all
	all.mu.Lock()
	delete(all.runs, live)
	stop := all.stop
	if len(all.runs) > 0 || stop == nil {
		all.mu.Unlock()
		return
	}
	all.stop = nil
	all.mu.Unlock()
	stop()
}

func (all *liveRuns) watch(ctx context.Context) {
	var loops sync.WaitGroup
	defer loops.Wait()
	loops.Go(func() { all.keepLeases(ctx) })
	failing := false
	for wait(ctx, all.pollInterval()) {
		err := all.pollCancels(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			all.Logger.Warn("heddle: looking for cancelled runs failed and will be tried again", "err", err)
		}
		failing = err != nil
	}
}

func (all *liveRuns) pollCancels(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, max(all.Lease, listTimeout))
	defer cancel()
	rows, err := all.Saver.List(ctx, checkpoint.Query{Labels: map[string]string{track.CancelHolderLabel: quote(all.holder)}})
	for _, row := range rows {
		if live := all.on(row.ID); live != nil {
			if run := live.runID.Load(); run != nil && quote(*run) == row.Labels[track.CancelRunLabel] {
				live.cancel(ErrCancelled)
			}
		}
	}
	return err
}

// Shutdown refuses new runs and stops the live ones at their next step. It returns when all have
// stopped. Once ctx ends it cancels their nodes too, and waits for HandoverTime at most.
func (rt *Runtime) Shutdown(ctx context.Context) error {
	all := rt.live
	all.mu.Lock()
	all.draining.Store(true)
	runs := slices.Collect(maps.Keys(all.runs))
	all.mu.Unlock()
	if awaitAll(ctx, runs) == nil {
		return nil
	}
	for _, live := range runs {
		live.cancel(ErrShutdown)
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), HandoverTime)
	defer cancel()
	if awaitAll(last, runs) != nil {
		all.Logger.Warn("heddle: some runs have not stopped, since a node ignores its context or the database is away; they are recovered once this process has gone")
	}
	return ctx.Err()
}

func awaitAll(ctx context.Context, runs []*liveRun) error {
	for _, live := range runs {
		if err := live.await(ctx); err != nil {
			return err
		}
	}
	return nil
}
