// Package events turns a thread's stored events into both streaming protocols.
//
// The engine stores one stream of events that belongs to no protocol, and refers to the
// thread's checkpoints for their values. A [Reader] projects it: it turns each stored event
// into what one audience gets, on any replica and without the graph.
//
// What a stored event becomes depends only on the events before it, and is numbered within
// the range of ids that the stored event has. So a client that rejoins gets the same events,
// under the same ids, as one that never left.
package events

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/server/internal/tables"
)

const (
	// A reader that is further behind than this reads from the database.
	mostHeldBatches = 64
	mostHeldBytes   = 256 << 10
	// localFor is how long a thread is not polled after a run here has published its events.
	localFor = 500 * time.Millisecond
)

// Log wakes the readers of threads' events.
type Log struct {
	db      *tables.DB
	threads *engine.Runtime

	mu     sync.Mutex
	topics map[string]*topic
}

// topic is what this process knows of a thread that has readers.
type topic struct {
	readers map[*Reader]struct{}
	// lastID is the id of the thread's latest event, as far as this process has heard.
	lastID int64
	// hasRun says that a reader follows a run. The thread must then have a row, even before it has events.
	hasRun bool
	// gone says that the thread has been deleted.
	gone bool
	// localUntil is set while a run here publishes the thread's events.
	localUntil time.Time
}

// NewLog returns the events in db, whose checkpoints a runtime can read.
func NewLog(db *tables.DB, threads *engine.Runtime) *Log {
	return &Log{db: db, threads: threads, topics: map[string]*topic{}}
}

// Publish hands a batch that this process has stored to its readers here.
func (l *Log) Publish(thread string, batch *journal.EventBatch) {
	l.mu.Lock()
	defer l.mu.Unlock()
	t := l.topics[thread]
	if t == nil || batch.Last == 0 {
		return
	}
	t.lastID = max(t.lastID, batch.Last)
	t.localUntil = time.Now().Add(localFor)
	if batch.Events[len(batch.Events)-1].End != nil {
		t.localUntil = time.Time{} // the next run may be anywhere
	}
	for r := range t.readers {
		r.held = append(r.held, batch)
		r.heldBytes += batch.Size
		if len(r.held) > mostHeldBatches || r.heldBytes > mostHeldBytes {
			r.held = nil
			r.heldBytes = 0
		}
	}
	t.wake()
}

func (t *topic) wake() {
	for r := range t.readers {
		select {
		case r.Wake <- struct{}{}:
		default:
		}
	}
}

// Follow looks for what other processes write, until ctx ends. It asks for all
// watched threads together, and rests ten times as long as that takes.
func (l *Log) Follow(ctx context.Context, logger *slog.Logger) {
	const (
		shortest = 40 * time.Millisecond
		longest  = 2 * time.Second
	)
	for pause := shortest; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		began := time.Now()
		err := l.poll(ctx)
		pause = min(max(shortest, 10*time.Since(began)), longest)
		if err != nil && ctx.Err() == nil {
			logger.Warn("heddle: looking for new events failed and will be tried again", "err", err)
			pause = longest
		}
	}
}

func (l *Log) poll(ctx context.Context) error {
	// A run here may publish during the query. So compare its answer with what was known before it.
	type sighting struct {
		topic  *topic
		lastID int64
		hasRun bool
	}
	before := map[string]sighting{}
	now := time.Now()
	l.mu.Lock()
	for id, t := range l.topics {
		if now.After(t.localUntil) {
			before[id] = sighting{t, t.lastID, t.hasRun}
		}
	}
	l.mu.Unlock()
	for ids := range slices.Chunk(slices.Collect(maps.Keys(before)), 1000) {
		lastIDs, err := l.db.LastEventIDs(ctx, ids...)
		if err != nil {
			return err
		}
		l.mu.Lock()
		for _, id := range ids {
			lastID, found := lastIDs[id]
			was := before[id]
			t := was.topic
			// Ids only grow, so a lower one is that of a new thread with the same id.
			deleted := lastID < was.lastID || !found && was.hasRun
			switch {
			case deleted && l.topics[id] == t:
				t.gone = true
				delete(l.topics, id)
				t.wake()
			case lastID > t.lastID && !now.Before(t.localUntil):
				t.lastID = lastID
				t.wake()
			}
		}
		l.mu.Unlock()
	}
	return nil
}
