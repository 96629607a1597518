package runs

import (
	"context"
	"errors"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/wire"
)

// startLoops starts what every replica does in the background. Replicas need no leader for
// it, since the transaction that makes a change checks again that the change is still needed.
func (s *Scheduler) startLoops(ctx context.Context) {
	every := func(interval time.Duration, sooner <-chan struct{}, what string, work func(context.Context) error) {
		s.loops.Go(func() {
			for ctx.Err() == nil {
				pause := interval
				wake := sooner
				if err := work(ctx); err != nil && ctx.Err() == nil {
					s.Logger.Warn("heddle: "+what+" failed and will be tried again", "err", err)
					pause = max(interval, 2*time.Second)
					wake = nil
				}
				select {
				case <-ctx.Done():
				case <-wake:
				case <-time.After(pause):
				}
			}
		})
	}
	every(500*time.Millisecond, s.jobRequested, "adding jobs", s.watched(func(ctx context.Context) error {
		return errors.Join(s.addStartJobs(ctx), s.settleOwed(ctx))
	}))
	every(time.Second, nil, "replacing lost jobs", s.watched(s.replaceLostJobs))
	every(time.Second, nil, "cancelling runs", func(ctx context.Context) error { return s.pursue(ctx, nil) })
	every(time.Second, nil, "firing crons", s.watched(s.fireCrons))
	every(s.cfg.SweepInterval, nil, "removing expired data", s.expire)
	every(s.cfg.SweepInterval, nil, "tidying up", func(ctx context.Context) error {
		return errors.Join(s.endLeftBehind(ctx), s.forgetOldSecrets(ctx), s.queue.DropHeld(ctx, time.Now().Add(-s.cfg.SweepInterval)))
	})
	every(s.cfg.SweepInterval, nil, "filing runs", s.fileRuns)
	s.loops.Go(func() { s.recoverGraphs(ctx) })
	s.loops.Go(func() {
		if err := s.cfg.Sweeper.SweepEvery(ctx, s.cfg.SweepInterval, heddle.SweepOptions{TTL: s.cfg.ThreadTTL}); err != nil {
			s.Logger.Error("heddle: threads will not expire", "err", err)
		}
	})
}

// watched gives work a deadline, for the loops without which no run would start. Work that
// ignores its deadline for as long again counts as stalled, until it returns.
func (s *Scheduler) watched(work func(context.Context) error) func(context.Context) error {
	const deadline = 15 * time.Second
	return func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, deadline)
		defer cancel()
		late := time.AfterFunc(2*deadline, func() { s.stalled.Add(1) })
		err := work(ctx)
		if !late.Stop() {
			s.stalled.Add(-1)
		}
		return err
	}
}

// Stalled reports whether one of the loops without which no run would start is stuck.
func (s *Scheduler) Stalled() bool { return s.stalled.Load() > 0 }

// inParallel calls do for each item, a few at a time, and goes on after an error.
// It ignores the error that something was not found, since a thread may be deleted at any time.
func inParallel[T any](items []T, do func(T) error) error {
	var group errgroup.Group
	group.SetLimit(4)
	for _, item := range items {
		group.Go(func() error {
			if err := do(item); !wire.Is(err, http.StatusNotFound) && !errors.Is(err, heddle.ErrNotFound) {
				return err
			}
			return nil
		})
	}
	return group.Wait()
}

// expire removes old events, and the threads of stateless runs.
func (s *Scheduler) expire(ctx context.Context) error {
	for more := true; more; {
		threads, err := s.DB.Expired(ctx, time.Now().Add(-graceOfTemporary))
		if err != nil {
			return err
		}
		err = inParallel(threads, func(id string) error { return s.DeleteThread(ctx, id) })
		if err != nil {
			return err
		}
		more, err = s.DB.ExpireEvents(ctx, time.Now().Add(-s.cfg.EventTTL))
		if err != nil {
			return err
		}
		more = more || len(threads) > 0
	}
	return nil
}

// fileRuns puts the runs that have ended into the indexes of searches.
func (s *Scheduler) fileRuns(ctx context.Context) error {
	last, err := s.DB.FileRuns(ctx, "")
	for last != "" && err == nil {
		last, err = s.DB.FileRuns(ctx, last)
	}
	return err
}
