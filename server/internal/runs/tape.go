package runs

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/events"
	"github.com/heddle/heddle/server/internal/tables"
)

const (
	// Events linger, to share a commit, and the longer the more transactions are under way.
	shortestLinger, lingerPerWriter, longestLinger = 10 * time.Millisecond, 2 * time.Millisecond, 100 * time.Millisecond
	// tapeBytes is how far a run may get ahead of the database before it waits.
	tapeBytes = 4 << 20
)

// tape writes an attempt's events to the log behind the run. Clients read the
// log, so none of them can slow it.
type tape struct {
	ctx     context.Context
	attempt *attempt
	stop    context.CancelCauseFunc

	// writing is held through a flush, and taken before mu.
	writing sync.Mutex
	mu      sync.Mutex
	waiting []events.Event
	size    int
	timer   *time.Timer
	closed  bool
}

func newTape(ctx context.Context, a *attempt, stop context.CancelCauseFunc) *tape {
	return &tape{ctx: ctx, attempt: a, stop: stop}
}

func (t *tape) add(more []events.Event) {
	const overhead = 100
	t.mu.Lock()
	t.waiting = append(t.waiting, more...)
	for _, e := range more {
		t.size += len(e.Data) + overhead
	}
	if t.timer == nil && !t.closed && len(t.waiting) > 0 {
		linger := shortestLinger + time.Duration(t.attempt.DB.Writers())*lingerPerWriter
		t.timer = time.AfterFunc(min(linger, longestLinger), t.flush)
	}
	full := t.size >= tapeBytes
	t.mu.Unlock()
	if full {
		t.flush()
	}
}

// hurry writes the waiting events without lingering, if the database has nothing else to do.
func (t *tape) hurry() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.timer != nil && t.attempt.DB.Writers() == 0 && t.timer.Stop() {
		t.timer.Reset(0)
	}
}

func (t *tape) flush() {
	t.writing.Lock()
	defer t.writing.Unlock()
	t.mu.Lock()
	if t.closed {
		t.mu.Unlock()
		return
	}
	batch := t.waiting
	t.waiting, t.size, t.timer = nil, 0, nil
	t.mu.Unlock()

	// A commit whose reply was lost must not be repeated.
	var wrote int64
	a := t.attempt
	err := a.fenced(t.ctx, func(ctx context.Context, tx *tables.Tx, thread *tables.Thread, head *tables.Run) error {
		if head.Cancel != "" {
			t.stop(heddle.ErrCancelled)
		}
		if len(batch) == 0 {
			return nil
		}
		if wrote != 0 {
			if done, err := tx.HasBatch(ctx, thread.ID, head.ID, wrote); done || err != nil {
				return err
			}
		}
		wrote = thread.Seq + int64(len(batch))
		return a.Log.Append(ctx, tx, thread, head.ID, head.Owner, batch)
	})
	if err == nil {
		return
	}
	t.stop(heddle.ErrShutdown) // hands the thread to whoever goes on with the run
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed = true; ignoreGone(err) != nil && !errors.Is(err, errFenced) {
		a.Logger.Warn("heddle: a run's events could not be saved, so it is handed over", "run", a.run.ID, "err", err)
		t.waiting = append(batch, t.waiting...)
	}
}

// close returns the events that have yet to be written.
func (t *tape) close() []events.Event {
	t.writing.Lock()
	defer t.writing.Unlock()
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed = true; t.timer != nil {
		t.timer.Stop()
	}
	return t.waiting
}
