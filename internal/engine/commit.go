package engine

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/track"
)

// patience makes the run outlast an outage from its first commit on. Before that it has done nothing, and its caller should hear of the fault.
func (r *run) patience(caller context.Context) *journal.Patience {
	limit := func() time.Duration {
		if !r.live.claimed.Load() {
			return 0
		}
		return r.runtime.SaveTimeout
	}
	return &journal.Patience{Limit: limit, Leave: caller.Done(), Failed: r.noteFailure}
}

// noteFailure logs a failed read or commit, unless one of any run was logged a moment ago.
func (r *run) noteFailure(err error) {
	r.runtime.outageLog.Do(func() {
		r.runtime.Logger.Warn("heddle: runs wait for the database, and keep what they have finished", "graph", r.runtime.Graph.Name, "thread", r.log.Thread, "err", err)
	})
}

// commitAsAsked commits what is waiting, as durably as the run asks.
func (r *run) commitAsAsked(ctx context.Context) error {
	switch {
	case r.log.Saver == nil:
		return nil
	case !r.live.claimed.Load() || r.durability <= journal.Sync:
		return r.commit(ctx)
	case r.durability == journal.Async:
		defer r.commitWait.note(time.Now())
		return r.checkCommit(r.writer.FlushBehind(ctx))
	}
	return nil
}

// commit makes all that is waiting durable. When it returns nil the run has a lease with time left.
func (r *run) commit(ctx context.Context) error {
	if r.log.Saver == nil || r.shield != nil {
		return nil
	}
	defer r.commitWait.note(time.Now())
	return r.checkCommit(r.writer.Flush(ctx))
}

// checkCommit stops the run if a commit failed.
func (r *run) checkCommit(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, track.ErrRollbackAsked) && r.tracker == nil: // of the run that this one would replace
		err = busy(r.log.Thread)
	case !errors.Is(err, checkpoint.ErrConflict):
	case r.live.claimed.Load():
		err = lost(r.log.Thread)
	default:
		err = busy(r.log.Thread)
	}
	r.live.cancel(err)
	return Permanent(err)
}

// checkRead hands the run back if a task could not read the log. That is not the
// node's failure: it must not use up attempts or take an error route.
func (r *run) checkRead(ctx context.Context, err error) error {
	if errors.Is(err, journal.ErrRead) && ctx.Err() == nil {
		r.live.cancel(err)
	}
	return err
}

// finish lets go of the thread. If the caller has left during an outage, the run
// keeps the thread until its end is saved, in the background. Shutdown waits for that.
func (r *run) finish(ctx context.Context) {
	if !r.unsaved {
		r.live.remove()
		return
	}
	go func() {
		defer r.live.remove()
		err := r.writer.Finish(ctx)
		if errors.Is(err, track.ErrRollbackAsked) {
			err = r.rollBack(ctx)
		}
		if err != nil && !errors.Is(err, ErrCancelled) {
			r.runtime.Logger.Error("heddle: a cancelled run could not be saved", "graph", r.runtime.Graph.Name, "thread", r.log.Thread, "err", err)
		}
	}()
}

// longWait is the last stretch of time for which a run waited long for its saves.
type longWait struct {
	mu       sync.Mutex
	from, to time.Time
}

// note is told of a wait that has just ended.
func (s *longWait) note(began time.Time) {
	const long = time.Second
	if time.Since(began) < long {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if began.After(s.to) || began.Before(s.from) {
		s.from = began
	}
	s.to = time.Now()
}

func (s *longWait) includes(t time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return t.After(s.from) && !t.After(s.to)
}
