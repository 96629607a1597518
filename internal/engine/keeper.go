package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/track"
)

const (
	// cancelPoll is how soon a run hears of a cancel from another process.
	cancelPoll = 500 * time.Millisecond
	// renewalsPerLease lets several renewals fail before a lease runs out.
	renewalsPerLease = 5
	renewalBatch     = 1000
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
	done   chan struct{}

	run     atomic.Pointer[string]
	claimed atomic.Bool
	// ending says that the run is making its last commit.
	ending  atomic.Bool
	renewed atomic.Pointer[time.Time]
}

func newKeeper(cfg Config) *keeper {
	return &keeper{Config: cfg, owner: uuid.NewString(), holds: map[*hold]struct{}{}, threads: map[string]*hold{}}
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

func (k *keeper) pollInterval() time.Duration { return min(cancelPoll, k.Lease/renewalsPerLease) }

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
		if cancel(); !timer.Stop() {
			watching.Wait()
		}
	}
}

// heldElsewhere reports whether a live run in another runtime has the thread.
// A claim of this runtime's own that no run holds is left from a failed save.
func (k *keeper) heldElsewhere(row checkpoint.Thread) bool {
	return row.Owner != "" && row.Owner != k.owner && row.DueIn >= 0
}

func (k *keeper) holder(thread string) *hold {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.threads[thread]
}

func (h *hold) setRun(id string) { h.run.Store(&id) }

// claim notes the first commit, which took a lease no earlier than at.
func (h *hold) claim(at time.Time) {
	if !h.claimed.Load() {
		h.renewed.Store(new(at))
		h.claimed.Store(true)
	}
}

// free lets another run have the thread, while this one still reports its end.
func (h *hold) free() {
	k := h.keeper
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.threads[h.thread] == h {
		delete(k.threads, h.thread)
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

// confirm makes sure of the lease before a side effect. A process that was
// frozen may have lost its thread without having heard of it.
func (h *hold) confirm(ctx context.Context) error {
	renewed := h.renewed.Load()
	if renewed == nil || time.Since(*renewed) < h.keeper.Lease/2 {
		return nil
	}
	if err := h.keeper.renew(ctx, []*hold{h}); err != nil {
		return fmt.Errorf("%w %q: %w", journal.ErrRead, h.thread, err)
	}
	return context.Cause(h.ctx)
}

func (k *keeper) watch(ctx context.Context) {
	var loops sync.WaitGroup
	defer loops.Wait()
	every := func(interval time.Duration, what string, work func(context.Context) error) {
		for wait(ctx, interval) {
			limited, cancel := context.WithTimeout(ctx, k.Lease)
			if err := work(limited); err != nil && ctx.Err() == nil {
				k.Logger.Warn("heddle: "+what+" failed and will be tried again", "err", err)
			}
			cancel()
		}
	}
	loops.Go(func() { every(k.pollInterval(), "looking for cancelled runs", k.pollCancels) })
	every(k.Lease/renewalsPerLease, "renewing leases", func(ctx context.Context) error {
		k.mu.Lock()
		holds := slices.Collect(maps.Values(k.threads))
		k.mu.Unlock()
		// Runs that began together are stored together, and each waits one round at most.
		slices.SortFunc(holds, func(a, b *hold) int { return cmp.Compare(a.order, b.order) })
		return k.renew(ctx, slices.DeleteFunc(holds, func(h *hold) bool { return !h.claimed.Load() }))
	})
}

func (k *keeper) renew(ctx context.Context, holds []*hold) error {
	for batch := range slices.Chunk(holds, renewalBatch) {
		ids := make([]string, len(batch))
		for i, h := range batch {
			ids[i] = h.thread
		}
		began := time.Now()
		gone, err := k.Saver.Renew(ctx, k.owner, ids, k.Lease)
		if err != nil {
			return fmt.Errorf("renew the lease: %w", err)
		}
		for _, h := range batch {
			if slices.Contains(gone, h.thread) {
				h.cancel(lost(h.thread))
			} else {
				h.renewed.Store(&began)
			}
		}
	}
	return nil
}

func (k *keeper) pollCancels(ctx context.Context) error {
	rows, err := k.Saver.List(ctx, checkpoint.Query{Labels: map[string]string{track.CancelOwnerLabel: quote(k.owner)}})
	for _, row := range rows {
		if h := k.holder(row.ID); h != nil {
			if run := h.run.Load(); run != nil && quote(*run) == row.Labels[track.CancelRunLabel] {
				h.cancel(ErrCancelled)
			}
		}
	}
	return err
}

// Shutdown refuses new runs and stops the live ones at their next step. Once
// ctx ends it cancels their nodes too. It returns when all have stopped.
func (rt *Runtime) Shutdown(ctx context.Context) error {
	k := rt.keeper
	k.mu.Lock()
	k.draining.Store(true)
	holds := slices.Collect(maps.Values(k.threads))
	k.mu.Unlock()
	stop := context.AfterFunc(ctx, func() {
		for _, h := range holds {
			h.cancel(ErrShutdown)
		}
	})
	for _, h := range holds {
		<-h.done
	}
	if !stop() && len(holds) > 0 {
		return ctx.Err()
	}
	return nil
}
