// Package events is each thread's numbered event log, which feeds both streaming
// protocols. Events are stored as they are sent, so a reader is only a filter and
// can start anywhere, on any replica.
package events

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/s2"

	"github.com/heddle/heddle/server/internal/tables"
)

// Audience says who an event is for. Its numbers are stored.
type Audience uint8

// The audiences.
const (
	RunStream      Audience = iota // the SSE streams of runs
	ThreadProtocol                 // the thread protocol's channels
	Waiters                        // the result that wait and join answer with
)

// Event is one entry of a log.
type Event struct {
	Audience  Audience `cbor:"1,keyasint,omitempty"`
	Name      string   `cbor:"2,keyasint,omitempty"`
	Namespace string   `cbor:"3,keyasint,omitempty"`
	Node      string   `cbor:"4,keyasint,omitempty"`
	Millis    int64    `cbor:"5,keyasint,omitempty"`
	// Data is JSON on one line.
	Data []byte `cbor:"6,keyasint,omitempty"`

	// Seq and Run are set when it is read.
	Seq int64  `cbor:"-"`
	Run string `cbor:"-"`
}

// ErrGone means that the thread was deleted while it was being read.
var ErrGone = errors.New("the thread was deleted")

// Log writes events and wakes their readers.
type Log struct {
	db *tables.DB

	mu     sync.Mutex
	topics map[string]*topic
}

// topic is what this process knows of a thread that has readers.
type topic struct {
	readers map[*Reader]struct{}
	head    int64
	// hasRun says that the thread must have a row, even while its log is empty.
	hasRun, gone bool
	// recent spares readers that keep up a trip to the database.
	recent tables.Batch
}

// NewLog returns the log in db.
func NewLog(db *tables.DB) *Log { return &Log{db: db, topics: map[string]*topic{}} }

// Append adds a run's events to the log of a locked thread.
func (l *Log) Append(ctx context.Context, tx *tables.Tx, t *tables.Thread, run, owner string, events []Event) error {
	const batchBytes = 1 << 20
	for len(events) > 0 {
		n := 0
		for size := 0; n < len(events) && n < 4096 && size < batchBytes; n++ {
			size += len(events[n].Data)
		}
		encoded, err := cbor.Marshal(events[:n])
		if err != nil {
			return err
		}
		batch, err := tx.AddBatch(ctx, t, run, owner, n, s2.Encode(nil, encoded))
		if err != nil {
			return fmt.Errorf("log events: %w", err)
		}
		tx.Then(func() { l.publish(t.ID, batch) })
		events = events[n:]
	}
	return nil
}

func (l *Log) publish(thread string, batch tables.Batch) {
	const mostKept = 16 << 10
	l.mu.Lock()
	defer l.mu.Unlock()
	if t := l.topics[thread]; t != nil && batch.Last > t.head {
		if t.head, t.recent = batch.Last, (tables.Batch{}); len(batch.Data) <= mostKept {
			t.recent = batch
			t.recent.Data = slices.Clone(batch.Data) // without the compressor's spare room
		}
		t.wake()
	}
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
	const shortest, longest = 40 * time.Millisecond, 2 * time.Second
	for pause := shortest; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		began := time.Now()
		err := l.poll(ctx)
		if pause = min(max(shortest, 10*time.Since(began)), longest); err != nil && ctx.Err() == nil {
			logger.Warn("heddle: looking for new events failed and will be tried again", "err", err)
			pause = longest
		}
	}
}

func (l *Log) poll(ctx context.Context) error {
	type sighting struct {
		topic  *topic
		head   int64
		hasRun bool
	}
	l.mu.Lock()
	before := make(map[string]sighting, len(l.topics))
	for id, t := range l.topics {
		before[id] = sighting{t, t.head, t.hasRun}
	}
	l.mu.Unlock()
	for ids := range slices.Chunk(slices.Collect(maps.Keys(before)), 1000) {
		heads, err := l.db.Heads(ctx, ids)
		if err != nil {
			return err
		}
		l.mu.Lock()
		for _, id := range ids {
			head, found := heads[id]
			switch t := before[id].topic; {
			case (head < before[id].head || !found && before[id].hasRun) && l.topics[id] == t:
				t.gone = true
				delete(l.topics, id)
				t.wake()
			case head > t.head:
				t.head = head
				t.wake()
			}
		}
		l.mu.Unlock()
	}
	return nil
}

// Reader follows one thread's log. It holds no connection and no events between reads.
type Reader struct {
	// Wake signals that Read may have more.
	Wake chan struct{}

	log                *Log
	topic              *topic
	thread, owner, run string
	after              int64
	caughtUp           bool
}

// Open returns a reader of an owner's events after a seq, of one run if given.
func (l *Log) Open(thread, owner, run string, after int64) *Reader {
	l.mu.Lock()
	defer l.mu.Unlock()
	t := l.topics[thread]
	if t == nil {
		t = &topic{readers: map[*Reader]struct{}{}}
		l.topics[thread] = t
	}
	r := &Reader{Wake: make(chan struct{}, 1), log: l, topic: t, thread: thread, owner: owner, run: run, after: after}
	t.readers[r], t.hasRun = struct{}{}, t.hasRun || run != ""
	return r
}

// Close ends the reader.
func (r *Reader) Close() {
	r.log.mu.Lock()
	defer r.log.mu.Unlock()
	if delete(r.topic.readers, r); len(r.topic.readers) == 0 && r.log.topics[r.thread] == r.topic {
		delete(r.log.topics, r.thread)
	}
}

// Recheck makes the next Read ask the database, whatever this process has heard.
func (r *Reader) Recheck() { r.caughtUp = false }

// Read passes some of the next events to each, and reports whether there may be more.
func (r *Reader) Read(ctx context.Context, each func(*Event) error) (more bool, err error) {
	r.log.mu.Lock()
	head, recent, gone := r.topic.head, r.topic.recent, r.topic.gone
	r.log.mu.Unlock()
	batches, all := []tables.Batch{recent}, false
	switch {
	case gone:
		return false, ErrGone
	case r.caughtUp && head <= r.after:
		return false, nil
	case recent.First != r.after+1:
		if batches, all, err = r.log.db.Batches(ctx, r.thread, r.owner, r.run, r.after); err != nil {
			return false, err
		}
	}
	for _, batch := range batches {
		if (r.owner == "" || batch.Owner == r.owner) && (r.run == "" || batch.Run == r.run) {
			if err := r.deliver(batch, each); err != nil {
				return false, err
			}
		}
		r.after = batch.Last
	}
	if all {
		r.after, r.caughtUp = max(r.after, head), true
	}
	return len(batches) > 0, nil
}

func (r *Reader) deliver(batch tables.Batch, each func(*Event) error) error {
	var events []Event
	encoded, err := s2.Decode(nil, batch.Data)
	if err == nil {
		err = cbor.Unmarshal(encoded, &events)
	}
	if err != nil {
		return fmt.Errorf("the event log of thread %q is damaged at %d: %w", r.thread, batch.First, err)
	}
	for i := range events {
		e := &events[i]
		if e.Seq, e.Run = batch.First+int64(i), batch.Run; e.Seq > r.after {
			if err := each(e); err != nil {
				return err
			}
		}
	}
	return nil
}
