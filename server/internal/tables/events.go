package tables

import (
	"context"
	"database/sql"
	"strconv"
	"time"
)

// Batch is a stretch of a thread's event log, from one run.
type Batch struct {
	Run, Owner  string
	First, Last int64
	Data        []byte
}

// AddBatch appends count encoded events to the log of a locked thread.
func (tx *Tx) AddBatch(ctx context.Context, t *Thread, run, owner string, count int, encoded []byte) (Batch, error) {
	b := Batch{run, owner, t.Seq + 1, t.Seq + int64(count), encoded}
	data, err := tx.seal(encoded, placeOf("events", t.ID, b.Last))
	if err != nil {
		return b, err
	}
	err = tx.do(ctx, "INSERT INTO {p}server_events (thread, last_seq, first_seq, created, run, owner, data) VALUES (?, ?, ?, ?, ?, ?, ?)",
		t.ID, b.Last, b.First, micros(time.Now()), run, owner, data)
	if err != nil {
		return b, err
	}
	t.Seq = b.Last
	return b, tx.do(ctx, "UPDATE {p}server_threads SET seq = ? WHERE id = ?", t.Seq, t.ID)
}

// Batches returns the next few batches of an owner's that end after a seq, of one
// run if given, and reports whether that is all of them.
func (q Queries) Batches(ctx context.Context, thread, owner, run string, after int64) (found []Batch, all bool, err error) {
	const enoughRows, enoughBytes = 32, 256 << 10
	var f filter
	f.add("thread = ? AND last_seq > ?", thread, after)
	f.given("owner = ?", owner)
	f.given("run = ?", run)
	size := 0
	query := "SELECT run, owner, first_seq, last_seq, data FROM {p}server_events" + f.where() + " ORDER BY last_seq LIMIT " + strconv.Itoa(enoughRows)
	err = q.each(ctx, query, f.args, func(rows *sql.Rows) (err error) {
		var b Batch
		if err := rows.Scan(&b.Run, &b.Owner, &b.First, &b.Last, &b.Data); err != nil {
			return err
		}
		if b.Data, err = q.open(b.Data, placeOf("events", thread, b.Last)); err != nil {
			return err
		}
		found = append(found, b)
		if size += len(b.Data); size >= enoughBytes {
			return errEnough
		}
		return nil
	})
	return found, len(found) < enoughRows && size < enoughBytes, err
}

// Heads returns the last seq of each of the threads that the server has a row for.
func (q Queries) Heads(ctx context.Context, threads []string) (map[string]int64, error) {
	var f filter
	q.in(&f, "id", threads)
	heads := make(map[string]int64, len(threads))
	return heads, q.each(ctx, "SELECT id, seq FROM {p}server_threads"+f.where(), f.args, func(rows *sql.Rows) error {
		var id string
		var seq int64
		err := rows.Scan(&id, &seq)
		heads[id] = seq
		return err
	})
}

// ExpireEvents removes the events of some runs that ended before a time, and
// reports whether it found any. A run's events go together, so that a reader
// gets all of them or hears of the gap.
func (db *DB) ExpireEvents(ctx context.Context, before time.Time) (found bool, err error) {
	old, err := list(ctx, db.Queries, func(rows *sql.Rows) (key [2]string, err error) {
		err = rows.Scan(&key[0], &key[1])
		return key, err
	}, `SELECT DISTINCT thread, run FROM (SELECT thread, run FROM {p}server_events e WHERE created < ? AND NOT EXISTS (
		SELECT 1 FROM {p}server_runs r WHERE r.id = e.run AND (r.ended = 0 OR r.ended >= ?)) ORDER BY created LIMIT 500) old
		ORDER BY thread, run`, micros(before), micros(before))
	if err != nil || len(old) == 0 {
		return false, err
	}
	return true, db.Write(ctx, func(ctx context.Context, tx *Tx) error {
		for _, key := range old {
			if err := tx.do(ctx, "DELETE FROM {p}server_events WHERE thread = ? AND run = ?", key[0], key[1]); err != nil {
				return err
			}
		}
		return nil
	})
}

// HasBatch reports whether a run has a batch that ends at a seq.
func (q Queries) HasBatch(ctx context.Context, thread, run string, last int64) (bool, error) {
	n, err := q.number(ctx, "SELECT count(*) FROM {p}server_events WHERE thread = ? AND last_seq = ? AND run = ?", thread, last, run)
	return n > 0, err
}
