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

// keeper knows a runtime's live runs. While there are any, one goroutine renews
// their leases and looks for requests to cancel them.
type keeper struct {
	Config
	owner    string
	draining atomic.Bool

	mu    sync.Mutex
	holds map[*hold]struct{}
	// threads holds the run that has each thread.
	threads map[string]*hold
	started uint64
	// silent has when each of some owners was given a chance to renew, which it let pass.
	silent map[string]time.Time
	// stop ends the goroutine and waits for it.
	stop func()
}

// hold is a run's entry in the keeper.
type hold struct {
	keeper *keeper
	thread string
	order  uint64
	ctx    context.Context
	cancel context.CancelCauseFunc
	// done is closed when freed is set, under the keeper's lock.
	done  chan struct{}
	freed bool

	run     atomic.Pointer[string]
	claimed atomic.Bool
	// ending says that the run is making its last commit.
	ending atomic.Bool
	// followers is replaced under the keeper's lock.
	followers atomic.Pointer[[]*follower]
}

func newKeeper(cfg Config) *keeper {
	return &keeper{Config: cfg, owner: uuid.NewString(), holds: map[*hold]struct{}{}, threads: map[string]*hold{}, silent: map[string]time.Time{}}
}

func (k *keeper) acquire(ctx context.Context, thread string) (*hold, error) {
	k.awaitEnding(ctx, thread)
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.draining.Load() {
		return nil, fmt.Errorf("%w and takes no more runs", ErrShutdown)
	}
	if k.threads[thread] != nil {
		return nil, busy(thread)
	}
	k.started++
	h := &hold{keeper: k, thread: thread, order: k.started, done: make(chan struct{})}
	h.ctx, h.cancel = context.WithCancelCause(ctx)
	k.holds[h] = struct{}{}
	if k.Saver == nil {
		return h, nil // without a Saver runs share nothing, even under one id
	}
	k.threads[thread] = h
	if k.stop == nil {
		k.stop = k.watchSoon()
	}
	return h, nil
}

// awaitEnding gives a run that is making its last commit a moment to let go of
// its thread. The caller may have seen that commit before the run has heard of it.
func (k *keeper) awaitEnding(ctx context.Context, thread string) {
	h := k.holder(thread)
	if h == nil || !h.ending.Load() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, k.pollInterval())
	defer cancel()
	_ = h.await(ctx) // if it is still there, the thread is busy
}

func (k *keeper) pollInterval() time.Duration { return min(cancelPoll, k.renewalInterval()) }

// watchSoon starts the goroutine after a delay, which most runs do not outlast.
func (k *keeper) watchSoon() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	watching.Add(1)
	timer := time.AfterFunc(k.pollInterval()/2, func() {
		defer watching.Done()
		k.watch(ctx)
	})
	return func() {
		cancel()
		if !timer.Stop() {
			watching.Wait()
		}
	}
}

func (k *keeper) holder(thread string) *hold {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.threads[thread]
}

func (h *hold) setRun(id string) { h.run.Store(&id) }

// free lets another run have the thread, while this one still reports its end.
func (h *hold) free() {
	k := h.keeper
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.threads[h.thread] == h {
		delete(k.threads, h.thread)
	}
	if !h.freed {
		h.freed = true
		close(h.done)
	}
}

func (h *hold) release() {
	h.free()
	h.cancel(nil)
	k := h.keeper
	k.mu.Lock()
	delete(k.holds, h)
	stop := k.stop
	if len(k.holds) > 0 || stop == nil {
		k.mu.Unlock()
		return
	}
	k.stop = nil
	k.mu.Unlock()
	stop()
}

func (k *keeper) watch(ctx context.Context) {
	var loops sync.WaitGroup
	defer loops.Wait()
	loops.Go(func() { k.keepLeases(ctx) })
	failing := false
	for wait(ctx, k.pollInterval()) {
		err := k.pollCancels(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			k.Logger.Warn("heddle: looking for cancelled runs failed and will be tried again", "err", err)
		}
		failing = err != nil
	}
}

func (k *keeper) pollCancels(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, max(k.Lease, listTimeout))
	defer cancel()
	rows, err := k.Saver.List(ctx, checkpoint.Query{Labels: map[string]string{track.CancelHolderLabel: quote(k.owner)}})
	for _, row := range rows {
		if h := k.holder(row.ID); h != nil {
			if run := h.run.Load(); run != nil && quote(*run) == row.Labels[track.CancelRunLabel] {
				h.cancel(ErrCancelled)
			}
		}
	}
	return err
}

// Shutdown refuses new runs and stops the live ones at their next step. It returns when all have
// stopped. Once ctx ends it cancels their nodes too, and waits for HandoverTime at most.
func (rt *Runtime) Shutdown(ctx context.Context) error {
	k := rt.keeper
	k.mu.Lock()
	k.draining.Store(true)
	holds := slices.Collect(maps.Keys(k.holds))
	k.mu.Unlock()
	if awaitAll(ctx, holds) == nil {
		return nil
	}
	for _, h := range holds {
		h.cancel(ErrShutdown)
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), HandoverTime)
	defer cancel()
	if awaitAll(last, holds) != nil {
		k.Logger.Warn("heddle: some runs have not stopped, since a node ignores its context or the database is away; they are recovered once this process has gone")
	}
	return ctx.Err()
}

func awaitAll(ctx context.Context, holds []*hold) error {
	for _, h := range holds {
		if err := h.await(ctx); err != nil {
			return err
		}
	}
	return nil
}
