package runs

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// startLoops starts what every replica does in the background. Each step is a
// transaction that checks its own reason again, so replicas need no leader.
func (s *Scheduler) startLoops(ctx context.Context) {
	every := func(interval time.Duration, what string, work func(context.Context) error) {
		s.loops.Go(func() {
			for pause := interval; ; {
				select {
				case <-ctx.Done():
					return
				case <-time.After(pause):
				}
				pause = interval
				if err := work(ctx); err != nil && ctx.Err() == nil {
					s.Logger.Warn("heddle: "+what+" failed and will be tried again", "err", err)
					pause = max(interval, 2*time.Second)
				}
			}
		})
	}
	suspects := map[int64]time.Time{}
	every(min(time.Second, s.cfg.Lease/4), "looking for lost runs", func(ctx context.Context) error { return s.rescue(ctx, suspects) })
	every(200*time.Millisecond, "looking for cancelled runs", s.hearCancels)
	every(time.Second, "firing crons", s.fireCrons)
	every(time.Second, "applying deadlines", s.applyDeadlines)
	every(s.cfg.SweepInterval, "removing expired data", s.expire)
	every(s.cfg.SweepInterval, "dropping stray jobs", s.dropStrayJobs)
	s.loops.Go(func() { s.Log.Follow(ctx, s.Logger) })
	s.loops.Go(func() {
		if err := s.cfg.Sweeper.SweepEvery(ctx, s.cfg.SweepInterval, heddle.SweepOptions{TTL: s.cfg.ThreadTTL}); err != nil {
			s.Logger.Error("heddle: threads will not expire", "err", err)
		}
	})
}

// inParallel calls do for each item, a few at a time, and goes on after an error.
func inParallel[T any](items []T, do func(T) error) error {
	var group errgroup.Group
	group.SetLimit(4)
	for _, item := range items {
		group.Go(func() error { return ignoreGone(do(item)) })
	}
	return group.Wait()
}

// rescue gives new jobs to the runs whose worker has died. One that died between
// taking a job and claiming its run has no lease, so such jobs are timed in suspects.
func (s *Scheduler) rescue(ctx context.Context, suspects map[int64]time.Time) error {
	lost, err := s.DB.Abandoned(ctx, s.cfg.Lease)
	if err != nil {
		return err
	}
	unclaimed, err := s.DB.Unclaimed(ctx, s.queue.Taken("r.job"))
	if err != nil {
		return err
	}
	earlier := maps.Clone(suspects)
	clear(suspects)
	for _, run := range unclaimed {
		since, known := earlier[run.Job]
		if !known {
			since = time.Now()
		}
		if suspects[run.Job] = since; time.Since(since) > s.cfg.Lease/2 {
			lost = append(lost, run)
		}
	}
	return inParallel(lost, func(seen *tables.Run) error {
		return s.DB.OnThread(ctx, seen.Thread, func(ctx context.Context, tx *tables.Tx, _ *tables.Thread) error {
			run, err := tx.RunHead(ctx, seen.ID)
			if err != nil || run == nil || run.Job != seen.Job || run.Working != seen.Working {
				return err
			}
			run.Losses++
			tx.Then(func() {
				s.Logger.Warn("heddle: a run lost its worker and is taken over", "run", run.ID, "thread", run.Thread)
			})
			return s.redispatch(ctx, tx, run)
		})
	})
}

// dropStrayJobs cancels the jobs whose process died after it had ended their run,
// which the queue would keep for ever, and those of deleted runs that are not yet due.
func (s *Scheduler) dropStrayJobs(ctx context.Context) error {
	jobs, err := s.DB.StrayJobs(ctx, s.queue.Lingering())
	return errors.Join(err, inParallel(jobs, func(job int64) error {
		return s.DB.Write(ctx, func(ctx context.Context, tx *tables.Tx) error { return s.queue.Drop(ctx, tx.SQL, job) })
	}))
}

// hearCancels stops the runs at work here that another replica was asked to cancel.
func (s *Scheduler) hearCancels(ctx context.Context) error {
	s.mu.Lock()
	idle := len(s.working) == 0
	s.mu.Unlock()
	if idle {
		return nil
	}
	ids, err := s.DB.Cancelling(ctx)
	for _, id := range ids {
		s.stopLocal(id)
	}
	return err
}

// errOvertaken means that another replica has done it first.
var errOvertaken = errors.New("already done")

// applyDeadlines starts a run on each thread whose question has passed its
// deadline, or whose sleep beside a question has ended.
func (s *Scheduler) applyDeadlines(ctx context.Context) error {
	threads, err := s.DB.PastDeadline(ctx)
	return errors.Join(err, inParallel(threads, func(id string) error {
		thread, err := s.Thread(ctx, "", id)
		if err != nil || s.Graphs[thread.Graph] == nil || time.Until(thread.Due) > 0 {
			return err
		}
		var orders []*Order
		if !thread.Due.IsZero() { // or else an update has done away with the question
			req, err := s.Sequel(ctx, thread)
			if err != nil {
				return err
			}
			order, err := s.Prepare(ctx, thread.Owner, id, req)
			if err != nil {
				return err
			}
			order.Strategy, orders = wire.Reject, []*Order{order}
		}
		err = s.Accept(ctx, func(ctx context.Context, tx *tables.Tx) error {
			t, err := tx.Lock(ctx, id)
			if err != nil || t.Deadline.IsZero() || time.Until(t.Deadline) > 0 {
				return wire.First(err, errOvertaken)
			}
			t.Deadline = time.Time{}
			return tx.SaveThread(ctx, t)
		}, orders...)
		if errors.Is(err, errOvertaken) || wire.Is(err, http.StatusConflict) {
			return nil
		}
		return err
	}))
}

// expire removes old events, the threads of stateless runs, and the credentials
// of runs that have ended elsewhere.
func (s *Scheduler) expire(ctx context.Context) error {
	for more := true; more; {
		threads, err := s.DB.Expired(ctx)
		if err := errors.Join(err, inParallel(threads, func(id string) error { return s.DeleteThread(ctx, id) })); err != nil {
			return err
		}
		if more, err = s.DB.ExpireEvents(ctx, time.Now().Add(-s.cfg.EventTTL)); err != nil {
			return err
		}
		more = more || len(threads) > 0
	}
	s.mu.Lock()
	held := slices.Collect(maps.Keys(s.secrets))
	s.mu.Unlock()
	return inParallel(held, func(id string) error {
		run, err := s.DB.RunHead(ctx, id)
		if err == nil && (run == nil && wire.Age(id) > time.Minute || run != nil && run.Ended()) {
			s.forgetSecrets(id)
		}
		return err
	})
}
