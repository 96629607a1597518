package tables

import (
	"context"
	"database/sql"
	"fmt"
	"strconv"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/track"
)

// Batch is a stretch of a thread's events, from one run.
type Batch struct {
	*journal.EventBatch
	// After is the last id that comes before it.
	After int64
	// Format1 holds the events of a batch of that format, in place of Events.
	Format1 []byte
}

// AddEvent appends an event that belongs to no commit of its locked thread. It is the last of its run.
func (tx *Tx) AddEvent(ctx context.Context, thread, run, owner string, e journal.Event) (*journal.EventBatch, error) {
	e.Millis = time.Now().UnixMilli()
	b := &journal.EventBatch{Run: run, Owner: owner, Events: []journal.Event{e}}
	data, err := journal.SealEvents(tx.sealer, thread, run, b.Events)
	if err != nil {
		return nil, err
	}
	b.Last, err = first(ctx, tx.Queries, column[int64], "UPDATE {p}server_threads SET seq = seq + ? WHERE id = ? RETURNING seq", journal.IDsPerEvent, thread)
	if err != nil {
		return nil, err
	}
	return b, tx.do(ctx, "INSERT INTO {p}server_events (thread, last_seq, first_seq, run, owner, format, ended, data) VALUES (?, ?, ?, ?, ?, 2, ?, ?)",
		thread, b.Last, b.Before()+1, run, owner, micros(time.Now()), data)
}

// Batches returns the next few batches of an owner's that end after an id, of one
// run if given, and reports whether that is all of them.
func (q Queries) Batches(ctx context.Context, thread, owner, run string, after int64) (found []Batch, all bool, err error) {
	const (
		enoughRows  = 64
		enoughBytes = 256 << 10
	)
	var f filter
	f.add("thread = ? AND last_seq > ?", thread, after)
	f.given("owner = ?", owner)
	f.given("run = ?", run)
	size := 0
	query := "SELECT run, owner, first_seq - 1, last_seq, format, data FROM {p}server_events" + f.where() + " ORDER BY last_seq LIMIT " + strconv.Itoa(enoughRows)
	err = q.each(ctx, query, f.args, func(rows *sql.Rows) (err error) {
		b := Batch{EventBatch: new(journal.EventBatch)}
		var format int
		var data []byte
		if err := rows.Scan(&b.Run, &b.Owner, &b.After, &b.Last, &format, &data); err != nil {
			return err
		}
		if format == 1 {
			b.Format1, err = q.sealer.Open(data, track.Place("events", thread, b.Last))
		} else {
			b.Events, err = journal.OpenEvents(q.sealer, thread, b.Run, data)
		}
		if err != nil {
			return fmt.Errorf("the events of thread %q up to %d: %w", thread, b.Last, err)
		}
		found = append(found, b)
		size += len(data)
		if size >= enoughBytes {
			return errEnough
		}
		return nil
	})
	return found, len(found) < enoughRows && size < enoughBytes, err
}

// LastEventIDs returns the last event id of each of the threads that the server has a row for.
func (q Queries) LastEventIDs(ctx context.Context, threads ...string) (map[string]int64, error) {
	listed, arg := q.share.In("id", threads)
	return pairs[int64](ctx, q, "SELECT id, seq FROM {p}server_threads WHERE "+listed, arg)
}

// ExpireEvents removes the events of some runs that ended before a time, and
// reports whether it found any. A run's events go together, so that a reader
// gets all of them or hears of the gap.
func (db *DB) ExpireEvents(ctx context.Context, before time.Time) (found bool, err error) {
	old, err := list(ctx, db.Queries, func(rows *sql.Rows) ([]any, error) {
		var thread, run string
		err := rows.Scan(&thread, &run)
		return []any{thread, run}, err
	}, "SELECT thread, run FROM {p}server_events WHERE ended <> 0 AND ended < ? ORDER BY ended LIMIT 500", micros(before))
	if err != nil || len(old) == 0 {
		return false, err
	}
	return true, db.Write(ctx, func(ctx context.Context, tx *Tx) error {
		return tx.withRows(ctx, "DELETE FROM {p}server_events WHERE (thread, run) IN (SELECT column1, column2 FROM ({rows}) v)", old)
	})
}
