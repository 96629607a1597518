package runs

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/heddle/heddle/server/internal/tables"
)

// lostAfter is how long a run waits before it gets another start job. The first may
// have been lost, or the replica that took it may have died.
const lostAfter = 2 * time.Second

// noteJobRequest makes this replica look for job requests now, and not at its next poll.
func (s *Scheduler) noteJobRequest() {
	select {
	case s.jobRequested <- struct{}{}:
	default:
	}
}

// addStartJobs adds a job for each waiting run that is due and has had none.
func (s *Scheduler) addStartJobs(ctx context.Context) error {
	return s.forDueRequests(ctx, func(requests tables.JobRequests) error {
		if requests.Stage != tables.JobWanted {
			return nil
		}
		return s.addJobsFor(ctx, requests, time.Now())
	})
}

// replaceLostJobs adds another job for each run that has had one, and still waits.
func (s *Scheduler) replaceLostJobs(ctx context.Context) error {
	return s.forDueRequests(ctx, func(requests tables.JobRequests) error {
		if requests.Stage == tables.JobWanted {
			return nil
		}
		before := time.Now().Add(-lostAfter)
		// Any start job of a graph can start any of its runs. So while some
		// are left, the runs only wait for a worker, and need no more jobs.
		if requests.Stage == tables.JobAdded {
			queued, err := s.queue.HasStartJobs(ctx, requests.Graph)
			if err != nil {
				return err
			}
			if queued || s.workers[requests.Graph].waitingJobs.Load() > 0 {
				return nil
			}
		}
		return s.addJobsFor(ctx, requests, before)
	})
}

// forDueRequests calls do for the due job requests of the graphs that are served here. It goes on after an error.
func (s *Scheduler) forDueRequests(ctx context.Context, do func(tables.JobRequests) error) error {
	due, err := s.DB.DueJobRequests(ctx)
	for _, requests := range due {
		if s.Graphs[requests.Graph] != nil && s.taking.Err() == nil {
			err = errors.Join(err, do(requests))
		}
	}
	return err
}

// addJobsFor adds a start job for each of some requests that is from before a time.
func (s *Scheduler) addJobsFor(ctx context.Context, requests tables.JobRequests, before time.Time) error {
	if requests.Oldest.After(before) {
		return nil
	}
	for {
		threads, err := s.DB.TakeJobRequests(ctx, requests, before, s.unfitRuns())
		if err != nil {
			return err
		}
		if err := s.queue.AddStartJobs(ctx, requests.Graph, threads); err != nil {
			return err
		}
		if len(threads) < tables.MostPerQuery {
			return nil
		}
	}
}

// unfitRuns returns the ids of the runs that are left to another replica.
func (s *Scheduler) unfitRuns() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.unfit, func(_ string, until time.Time) bool { return time.Now().After(until) })
	return slices.Collect(maps.Keys(s.unfit))
}
