package engine

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

const (
	// recoverPoll is how soon an overdue thread is noticed.
	recoverPoll = time.Second
	// maxRecovering bounds the runs that one Recoverer has going.
	maxRecovering = 256
	// recoverBackoff is the rest given to a thread that could not be taken on.
	recoverBackoff = 30 * time.Second
	// faultBackoff is that rest if the database was the cause.
	faultBackoff = 2 * time.Second
	// mostWoken bounds the threads that wait for a Recoverer ahead of its next pass.
	mostWoken = 1024
	// leastPassInterval is the rest between two passes, however often one is asked for.
	leastPassInterval = 50 * time.Millisecond
	// listTimeout keeps a silent connection from stopping the work in the background.
	listTimeout = 10 * time.Second
)

// Recoverer takes on a runtime's overdue threads: runs whose process died or
// shut down, sleeps that have ended, questions past their deadline, threads that a post
// has woken, and children that have yet to start.
type Recoverer struct {
	Runtime *Runtime
	// Report hears of each run as it ends. It is called concurrently.
	Report func(thread string, end *Snapshot, err error)

	// Slots bounds the runs that are going. By default there are maxRecovering.
	Slots *semaphore.Weighted
	// Resume, if set, makes the request for a thread in place of Runtime.Recover. It returns neither result if there is nothing to do.
	Resume func(ctx context.Context, req *Request) (*Snapshot, error)
	// Defers, if set, reports whether a thread should be left for a later pass.
	Defers func(checkpoint.Thread) bool

	// woken has threads that this process has made overdue, and again asks for a pass. Both are set by RecoverAll.
	woken chan string
	again chan struct{}

	running sync.WaitGroup
	skipped sync.Map // thread to skip
}

// skip is a thread to leave alone for a while, unless it changes.
type skip struct {
	rev   checkpoint.Rev
	until time.Time
}

// Pass starts a run for each thread that is overdue now.
func (rc *Recoverer) Pass(ctx context.Context) error {
	rt := rc.Runtime
	if rt.Saver == nil {
		return fmt.Errorf("recovery: %w", errNoSaver)
	}
	rc.setDefaults()
	rc.skipped.Range(func(thread, s any) bool {
		if time.Now().After(s.(skip).until) {
			rc.skipped.Delete(thread)
		}
		return true
	})
	if rt.live.draining.Load() {
		return nil
	}
	query := checkpoint.Query{Graph: rt.Graph.Name, Overdue: true, Limit: maxRecovering}
	for rows, err := range Pages(ctx, rt.listWithin, query) {
		if err != nil {
			return fmt.Errorf("list the overdue threads of graph %q: %w", rt.Graph.Name, err)
		}
		// Processes that went through them in one order would all reach for the same thread.
		for _, i := range rand.Perm(len(rows)) {
			row := rows[i]
			if rc.Defers != nil && rc.Defers(row) {
				continue
			}
			if s, ok := rc.skipped.Load(row.ID); ok && s.(skip).rev == row.Rev {
				continue
			}
			if rt.live.on(row.ID) != nil {
				continue // its run is alive here, and only its lease is late
			}
			if err := rc.Slots.Acquire(ctx, 1); err != nil {
				return err
			}
			rc.running.Go(func() { rc.recoverThread(ctx, row) })
		}
		if rt.live.draining.Load() {
			break
		}
	}
	return nil
}

func (rc *Recoverer) setDefaults() {
	if rc.Slots == nil {
		rc.Slots = semaphore.NewWeighted(maxRecovering)
	}
	if rc.Resume == nil {
		rc.Resume = rc.Runtime.Recover
	}
}

func (rt *Runtime) listWithin(ctx context.Context, query checkpoint.Query) ([]checkpoint.Thread, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	return rt.Saver.List(ctx, query)
}

func (rc *Recoverer) recoverThread(ctx context.Context, row checkpoint.Thread) {
	defer rc.Slots.Release(1)
	end, err := rc.Resume(ctx, &Request{Target: Target{Thread: row.ID}, Overdue: true})
	if end == nil {
		if err == nil || errors.Is(err, ErrBusy) || errors.Is(err, ErrShutdown) || errors.Is(err, errNotDue) || ctx.Err() != nil {
			return
		}
		rest := recoverBackoff
		if CauseOf(err) == journal.OtherCause && !errors.Is(err, errTheirs) {
			rest = faultBackoff
		}
		rc.skipped.Store(row.ID, skip{row.Rev, time.Now().Add(rest)})
		if errors.Is(err, errTheirs) {
			return
		}
	}
	rc.Report(row.ID, end, err)
}

// Wait returns when the runs that Pass started have stopped.
func (rc *Recoverer) Wait() { rc.running.Wait() }

// RecoverAll keeps some graphs' threads going until ctx ends, and then hands their runs back.
// A thread that one of their runtimes makes overdue is taken on at once, and others within a poll.
func RecoverAll(ctx context.Context, recoverers ...*Recoverer) error {
	byGraph := map[string]*Recoverer{}
	for _, rc := range recoverers {
		rc.setDefaults()
		rc.woken = make(chan string, mostWoken)
		rc.again = make(chan struct{}, 1)
		byGraph[rc.Runtime.Graph.Name] = rc
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, rc := range recoverers {
		rc.Runtime.recoverers.Store(&byGraph)
		defer rc.Runtime.recoverers.CompareAndSwap(&byGraph, nil)
		defer rc.Wait()
		group.Go(func() error { return rc.poll(ctx) })
		group.Go(func() error { return rc.takeWoken(ctx) })
	}
	return group.Wait()
}

func (rc *Recoverer) poll(ctx context.Context) error {
	interval := min(recoverPoll, rc.Runtime.live.renewalInterval())
	for {
		err := rc.Pass(ctx)
		if errors.Is(err, errNoSaver) {
			return err
		}
		if err != nil && ctx.Err() == nil {
			rc.Runtime.Logger.Warn("heddle: recovery failed and will be tried again", "err", err)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(interval):
		case <-rc.again:
			wait(ctx, leastPassInterval)
		}
	}
}

func (rc *Recoverer) takeWoken(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case thread := <-rc.woken:
			if rc.Slots.Acquire(ctx, 1) == nil {
				rc.running.Go(func() { rc.recoverThread(ctx, checkpoint.Thread{ID: thread}) })
			}
		}
	}
}

// recovererOf returns the one that runs for a graph beside this runtime's own, or nil.
func (rt *Runtime) recovererOf(graph string) *Recoverer {
	if all := rt.recoverers.Load(); all != nil {
		return (*all)[graph]
	}
	return nil
}

// wake tells this process's Recoverer of a graph, if it has one, of a thread that has become overdue.
func (rt *Runtime) wake(graph, thread string) {
	rc := rt.recovererOf(graph)
	if rc == nil {
		return
	}
	select {
	case rc.woken <- thread:
	default:
		rc.passSoon()
	}
}

// RecoverSoon makes this runtime's Recoverer, if it has one, make its next pass early.
func (rt *Runtime) RecoverSoon() {
	if rc := rt.recovererOf(rt.graphName()); rc != nil {
		rc.passSoon()
	}
}

func (rc *Recoverer) passSoon() {
	select {
	case rc.again <- struct{}{}:
	default:
	}
}
