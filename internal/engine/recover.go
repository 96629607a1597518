package engine

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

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
	// listTimeout keeps a silent connection from stopping the work in the background.
	listTimeout = 10 * time.Second
)

// Recoverer takes on a runtime's overdue threads: runs whose process died or
// shut down, sleeps that have ended, and questions past their deadline.
type Recoverer struct {
	Runtime *Runtime
	// Report hears of each run as it ends. It is called concurrently.
	Report func(thread string, end *Snapshot, err error)

	// Slots bounds the runs that are going. By default there are maxRecovering.
	Slots *semaphore.Weighted
	// Resume, if set, makes the request for a thread in place of Runtime.Do.
	Resume func(ctx context.Context, req *Request) (*Snapshot, error)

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
	if rc.Slots == nil {
		rc.Slots = semaphore.NewWeighted(maxRecovering)
	}
	if rc.Resume == nil {
		rc.Resume = rt.Do
	}
	rc.skipped.Range(func(thread, s any) bool {
		if time.Now().After(s.(skip).until) {
			rc.skipped.Delete(thread)
		}
		return true
	})
	query := checkpoint.Query{Graph: rt.Graph.Name, Overdue: true, Limit: maxRecovering}
	for !rt.keeper.draining.Load() {
		rows, err := rc.list(ctx, query)
		if err != nil {
			return fmt.Errorf("list the overdue threads of graph %q: %w", rt.Graph.Name, err)
		}
		for _, row := range rows {
			if s, ok := rc.skipped.Load(row.ID); ok && s.(skip).rev == row.Rev {
				continue
			}
			if rt.keeper.holder(row.ID) != nil {
				continue // its run is alive here, and only its lease is late
			}
			if err := rc.Slots.Acquire(ctx, 1); err != nil {
				return err
			}
			rc.running.Go(func() { rc.takeOn(ctx, row) })
		}
		if len(rows) < query.Limit {
			break
		}
		query.After = &rows[len(rows)-1]
	}
	return nil
}

func (rc *Recoverer) list(ctx context.Context, query checkpoint.Query) ([]checkpoint.Thread, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	return rc.Runtime.Saver.List(ctx, query)
}

func (rc *Recoverer) takeOn(ctx context.Context, row checkpoint.Thread) {
	defer rc.Slots.Release(1)
	end, err := rc.Resume(ctx, &Request{Target: Target{Thread: row.ID}, Overdue: true})
	if end == nil {
		if errors.Is(err, ErrBusy) || errors.Is(err, ErrShutdown) || errors.Is(err, errNotDue) || ctx.Err() != nil {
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

// Loop makes passes until ctx ends, and then hands its runs back.
func (rc *Recoverer) Loop(ctx context.Context) error {
	defer rc.Wait()
	for {
		err := rc.Pass(ctx)
		if errors.Is(err, errNoSaver) {
			return err
		}
		if err != nil && ctx.Err() == nil {
			rc.Runtime.Logger.Warn("heddle: recovery failed and will be tried again", "err", err)
		}
		if !wait(ctx, min(recoverPoll, rc.Runtime.keeper.renewalInterval())) {
			return nil
		}
	}
}
