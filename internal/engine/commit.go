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

// commit writes all that is queued to the database. When it returns nil that is
// durable, and the run has a lease with time left. An error cancels the run.
func (r *run) commit(ctx context.Context) error {
	if r.log.Saver == nil || r.shield != nil {
		return nil
	}
	defer r.commitWait.note(time.Now())
	return r.cancelIfCommitFailed(r.writer.Flush(ctx))
}

// commitAsAsked commits now, in the background or not yet, as the run's durability says.
// The claim is always committed now, since until then another process could take the thread.
func (r *run) commitAsAsked(ctx context.Context) error {
	switch {
	case r.log.Saver == nil:
		return nil
	case !r.live.claimed.Load() || r.durability <= journal.Sync:
		return r.commit(ctx)
	case r.durability == journal.Async:
		defer r.commitWait.note(time.Now())
		return r.cancelIfCommitFailed(r.writer.FlushBehind(ctx))
	}
	return nil
}

// cancelIfCommitFailed cancels the run if a commit has failed, and returns the error as the caller should see it.
func (r *run) cancelIfCommitFailed(err error) error {
	if err == nil {
		return nil
	}
	conflict := errors.Is(err, checkpoint.ErrConflict)
	switch {
	case errors.Is(err, track.ErrRollbackAsked) && r.tracker == nil:
		// This run would replace a served one, which must be rolled back first.
		err = busy(r.log.Thread)
	case conflict && r.live.claimed.Load():
		err = lost(r.log.Thread)
	case conflict:
		// Another call has claimed the thread since this one read its row.
		err = busy(r.log.Thread)
	}
	r.live.cancel(err)
	return Permanent(err)
}

// cancelIfReadFailed leaves the run to recovery if a task could not read the log. That is not
// the node's failure, so it must not use up attempts or take an error route.
func (r *run) cancelIfReadFailed(ctx context.Context, err error) error {
	if errors.Is(err, journal.ErrRead) && ctx.Err() == nil {
		r.live.cancel(err)
	}
	return err
}

// patience says how long the run's reads and commits wait for a database that is away. Before
// its first commit they do not wait: nothing has been done yet, and the caller should hear of the fault.
func (r *run) patience(caller context.Context) *journal.Patience {
	limit := func() time.Duration {
		if !r.live.claimed.Load() {
			return 0
		}
		return r.runtime.SaveTimeout
	}
	return &journal.Patience{Limit: limit, Leave: caller.Done(), Failed: r.logOutage}
}

// logOutage logs a failed read or commit, unless one of any run was logged a moment ago.
func (r *run) logOutage(err error) {
	r.runtime.outageLog.Do(func() {
		r.runtime.Logger.Warn("heddle: runs wait for the database, and keep what they have finished",
			"graph", r.runtime.Graph.Name, "thread", r.log.Thread, "err", err)
	})
}

// longWait is the last stretch of time for which a run waited long for its commits.
// A node whose timeout falls in it is not to blame.
type longWait struct {
	mu       sync.Mutex
	from, to time.Time
}

// note is told of a wait that has just ended.
func (w *longWait) note(began time.Time) {
	const long = time.Second
	if time.Since(began) < long {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	// A wait that began inside the stretch only makes it longer.
	if began.After(w.to) || began.Before(w.from) {
		w.from = began
	}
	w.to = time.Now()
}

func (w *longWait) includes(t time.Time) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return t.After(w.from) && !t.After(w.to)
}
