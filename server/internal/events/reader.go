package events

import (
	"context"
	"errors"
	"fmt"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/s2"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// ErrGone means that the thread was deleted while it was being read.
var ErrGone = errors.New("the thread was deleted")

// Audience says who a reader reads for. Its numbers are stored in format 1.
type Audience uint8

// The audiences.
const (
	RunStream      Audience = iota // the SSE streams of runs
	ThreadProtocol                 // the thread protocol's channels
	Waiters                        // a run's last "values", its Result and its "end"
)

// Query says what a reader reads: a thread's events after an id.
type Query struct {
	Thread   string
	Audience Audience
	After    int64
	// Owner and Run, if set, narrow it to their events.
	Owner string
	Run   *tables.Run
}

// Reader follows one thread's events. It holds no connection between reads.
type Reader struct {
	// Wake signals that Read may have more.
	Wake chan struct{}

	Query
	log   *Log
	topic *topic
	// caughtUp says that the database had nothing more when it was last asked.
	caughtUp bool
	// projections has the projection of each run that is under way, by its id.
	projections map[string]*projection

	// held are the batches that were published since the last read. The Log's lock guards them.
	held      []*journal.EventBatch
	heldBytes int
}

// Open returns a reader. A run's reader may be opened before the run is accepted.
func (l *Log) Open(q Query) *Reader {
	l.mu.Lock()
	defer l.mu.Unlock()
	t := l.topics[q.Thread]
	if t == nil {
		t = &topic{readers: map[*Reader]struct{}{}}
		l.topics[q.Thread] = t
	}
	r := &Reader{Wake: make(chan struct{}, 1), Query: q, log: l, topic: t, projections: map[string]*projection{}}
	t.readers[r] = struct{}{}
	return r
}

// Close ends the reader.
func (r *Reader) Close() {
	r.log.mu.Lock()
	defer r.log.mu.Unlock()
	delete(r.topic.readers, r)
	if len(r.topic.readers) == 0 && r.log.topics[r.Thread] == r.topic {
		delete(r.log.topics, r.Thread)
	}
}

// Recheck makes the next Read ask the database, whatever this process has heard.
func (r *Reader) Recheck() { r.caughtUp = false }

// Read passes some of the next events to each, and reports whether there may be more.
func (r *Reader) Read(ctx context.Context, each func(*Event) error) (more bool, err error) {
	r.log.mu.Lock()
	held := r.held
	lastID := r.topic.lastID
	gone := r.topic.gone
	r.held = nil
	r.heldBytes = 0
	r.topic.hasRun = r.topic.hasRun || r.Run != nil
	r.log.mu.Unlock()
	if gone {
		return false, ErrGone
	}

	// Batches that were published here spare a query.
	batches := r.nextOf(held)
	fromDatabase := len(batches) == 0
	caughtUp := true
	if fromDatabase {
		if r.caughtUp && lastID <= r.After {
			return false, nil
		}
		batches, caughtUp, err = r.log.db.Batches(ctx, r.Thread, r.Owner, r.runID(), r.After)
		if err != nil {
			return false, err
		}
	}
	for _, batch := range batches {
		if r.wants(batch) {
			if err := r.deliver(ctx, batch, each); err != nil {
				return false, err
			}
		}
		r.After = batch.Last
	}
	r.caughtUp = caughtUp
	// The query has left out the events of other runs and owners, so skip past those. That is
	// not safe after published batches, since another replica may have stored some in between.
	if fromDatabase && caughtUp {
		r.After = max(r.After, lastID)
	}
	return len(batches) > 0, nil
}

// wants reports whether a batch is of the reader's owner and run, where it has those.
func (r *Reader) wants(batch tables.Batch) bool {
	return (r.Owner == "" || batch.Owner == r.Owner) && (r.Run == nil || batch.Run == r.Run.ID)
}

func (r *Reader) runID() string {
	if r.Run == nil {
		return ""
	}
	return r.Run.ID
}

// nextOf returns those of some published batches that come next, with nothing in between.
func (r *Reader) nextOf(held []*journal.EventBatch) (next []tables.Batch) {
	after := r.After
	for _, batch := range held {
		opensRun := batch.Run == r.runID() && batch.Events[0].First
		if batch.Last > after && (batch.Before() <= after || opensRun) {
			next = append(next, tables.Batch{EventBatch: batch, After: batch.Before()})
			after = batch.Last
		}
	}
	return next
}

// deliver passes a batch's events to each, through the projection of its run.
func (r *Reader) deliver(ctx context.Context, batch tables.Batch, each func(*Event) error) error {
	p, err := r.projectionFor(ctx, batch)
	if err != nil {
		return err
	}
	if err := r.project(ctx, p, batch, each); err != nil {
		return err
	}
	if p.ended {
		delete(r.projections, batch.Run)
	}
	return nil
}

// projectionFor returns the projection of a batch's run, as it stands just before that batch.
func (r *Reader) projectionFor(ctx context.Context, batch tables.Batch) (*projection, error) {
	if p := r.projections[batch.Run]; p != nil {
		return p, nil
	}
	run := r.Run
	if run == nil && r.Audience == RunStream {
		var err error
		run, err = r.log.db.Run(ctx, batch.Run)
		if err != nil {
			return nil, err
		}
	}
	if run == nil { // it is not needed, or the run was rolled back, or this is an update
		run = &tables.Run{Run: wire.Run{ID: batch.Run, Thread: r.Thread}}
	}
	p := newProjection(r.Audience, run, r.log.threads.Log(r.Thread))
	r.projections[batch.Run] = p
	if r.Audience == Waiters || len(batch.Events) > 0 && batch.Events[0].First {
		return p, nil
	}
	// The reader joins in the middle of the run. Go through the earlier events, and send none of them.
	for after := run.FirstSeq; ; {
		earlier, all, err := r.log.db.Batches(ctx, r.Thread, "", batch.Run, after)
		if err != nil {
			return nil, err
		}
		for _, b := range earlier {
			if b.Last >= batch.Last {
				return p, nil
			}
			if err := r.project(ctx, p, b, func(*Event) error { return nil }); err != nil {
				return nil, err
			}
			after = b.Last
		}
		if all {
			return p, nil
		}
	}
}

// project passes on those of a batch's events that come after the reader's place.
func (r *Reader) project(ctx context.Context, p *projection, batch tables.Batch, each func(*Event) error) error {
	p.after = r.After
	p.each = each
	if batch.Format1 != nil {
		return projectFormat1(p, batch)
	}
	for i := range batch.Events {
		if err := p.project(ctx, &batch.Events[i], batch.After+int64(i)*journal.IDsPerEvent); err != nil {
			return err
		}
	}
	return nil
}

// projectFormat1 passes on a batch of format 1, which holds each audience's events as they are sent.
func projectFormat1(p *projection, batch tables.Batch) error {
	var events []struct {
		Audience  Audience `cbor:"1,keyasint"`
		Name      string   `cbor:"2,keyasint"`
		Namespace string   `cbor:"3,keyasint"`
		Node      string   `cbor:"4,keyasint"`
		Millis    int64    `cbor:"5,keyasint"`
		Data      []byte   `cbor:"6,keyasint"`
	}
	encoded, err := s2.Decode(nil, batch.Format1)
	if err == nil {
		err = cbor.Unmarshal(encoded, &events)
	}
	if err != nil {
		return fmt.Errorf("the events of run %q up to %d are damaged: %w", batch.Run, batch.Last, err)
	}
	for i, e := range events {
		if e.Audience == RunStream && e.Name == "metadata" {
			p.attempt++
		}
		p.ended = e.Audience == RunStream && (e.Name == "end" || e.Name == "state_update")
		seq := batch.After + 1 + int64(i)
		// Format 1 has no end for waiters, so they get that of another audience.
		forAudience := e.Audience == p.audience || p.audience == Waiters && e.Name == "end"
		if seq <= p.after || !forAudience {
			continue
		}
		err := p.each(&Event{
			Name:      e.Name,
			Namespace: e.Namespace,
			Node:      e.Node,
			Millis:    e.Millis,
			Seq:       seq,
			Run:       batch.Run,
			data:      wire.JSON(e.Data),
		})
		if err != nil {
			return err
		}
	}
	return nil
}
