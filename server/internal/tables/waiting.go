package tables

import (
	"context"
	"database/sql"
	"time"

	"github.com/heddle/heddle/internal/journal"
)

// A run's mark says that it needs a job: to start, if it is first in its thread's
// turn, or for what it owes, if it has ended. The mark stays until that is done.

// How far the mark of a waiting run has come. These are stored.
const (
	// NotRung has had no job yet.
	NotRung = iota
	Rung
	// Taken is about to be started.
	Taken
)

// Waiting is a run to be stored that has yet to start.
type Waiting struct {
	*Run
	// First says that no other run of its thread comes before it, and Rung that the caller will add its job.
	First, Rung bool
}

// AddWaiting inserts runs, whose threads are locked or new.
func (tx *Tx) AddWaiting(ctx context.Context, runs []Waiting) error {
	rows := make([][]any, len(runs))
	for i, r := range runs {
		sealed, err := tx.NewRun(r.Run)
		if err != nil {
			return err
		}
		var ring time.Time
		if r.Rung {
			ring = Now()
		} else if r.First {
			ring = r.Due
		}
		rows[i] = []any{r.ID, r.Thread, r.Owner, r.Graph, micros(r.Created), micros(r.Due), micros(ring), flag(r.Rung), flag(sealed.Owed), sealed.Data, int64(r.Kwargs.Priority)}
	}
	return tx.withRows(ctx, `INSERT INTO {p}server_runs (`+runColumns+`, ring, rung, owed, data, priority)
		SELECT column1, column2, column3, column4, 'pending', 0, 0, column5, column5, column6, 0, 0, column7, column8, column9, column10, column11 FROM ({rows}) v`, rows)
}

// EndOutside ends a run of a locked thread in its own row, with its last event, or with remove deletes it.
// It is for a run that has no commit to end in.
func (tx *Tx) EndOutside(ctx context.Context, r *Run, ended journal.Event, remove bool) (*journal.EventBatch, error) {
	if remove {
		if err := tx.DeleteRun(ctx, r); err != nil {
			return nil, err
		}
	}
	failure, err := journal.SealFailure(tx.sealer, r.ID, ended.End.Failure)
	if err != nil {
		return nil, err
	}
	batch, err := tx.AddEvent(ctx, r.Thread, r.ID, r.Owner, ended)
	if err != nil {
		return nil, err
	}
	now := micros(Now())
	err = tx.do(ctx, "UPDATE {p}server_runs SET status = ?, failure = ?, last_seq = ?, updated = ?, ended = ?, ring = owed * ?, rung = 0 WHERE id = ?",
		ended.End.Status, failure, batch.Last, now, now, now, r.ID)
	if err != nil || r.Started.IsZero() {
		return batch, err
	}
	return batch, tx.do(ctx, "UPDATE {p}server_threads SET run = '' WHERE id = ? AND run = ?", r.Thread, r.ID)
}

// MarkNext leaves a mark on only that run of a locked thread which can start next, if any.
func (tx *Tx) MarkNext(ctx context.Context, thread string) error {
	if err := tx.do(ctx, "UPDATE {p}server_runs SET ring = 0 WHERE thread = ? AND ended = 0 AND ring + 0 <> 0", thread); err != nil {
		return err
	}
	return tx.do(ctx, "UPDATE {p}server_runs SET ring = due, rung = 0 WHERE id = "+nextInTurn+" AND status = 'pending'", thread)
}

// Marks describes a graph's waiting runs whose marks are due.
type Marks struct {
	Graph string
	// Stage is how far they have come, and Oldest when the first came so far.
	Stage  int
	Oldest time.Time
}

// DueMarks describes the marks that are due.
func (q Queries) DueMarks(ctx context.Context) ([]Marks, error) {
	return list(ctx, q, func(rows *sql.Rows) (m Marks, err error) {
		err = rows.Scan(&m.Graph, &m.Stage, stamp{&m.Oldest})
		return m, err
	}, "SELECT graph, rung, min(ring) FROM {p}server_runs WHERE ring <> 0 AND ended = 0 AND ring <= ? GROUP BY graph, rung", micros(time.Now()))
}

// MostRung bounds the threads that TakeMarks returns.
const MostRung = 1000

// TakeMarks notes that the caller will add jobs for some of those marks, which are
// from before a time and on none of the listed runs. It returns their threads.
func (db *DB) TakeMarks(ctx context.Context, m Marks, before time.Time, except []string) (threads []string, err error) {
	listed, arg := db.share.In("id", except)
	err = db.Write(ctx, func(ctx context.Context, tx *Tx) (err error) {
		threads, err = list(ctx, tx.Queries, column[string], `UPDATE {p}server_runs SET ring = ?, rung = 1 WHERE id IN (
			SELECT id FROM {p}server_runs WHERE ring <> 0 AND ended = 0 AND graph = ? AND rung = ? AND ring <= ? AND NOT `+listed+`
			ORDER BY ring LIMIT ?`+tx.share.OnPostgres(" FOR NO KEY UPDATE SKIP LOCKED")+") RETURNING thread",
			micros(Now()), m.Graph, m.Stage, micros(before), arg, MostRung)
		return err
	})
	return threads, err
}

// Owing returns the ids of some ended runs that have a mark, after an id.
func (q Queries) Owing(ctx context.Context, after string) ([]string, error) {
	return list(ctx, q, column[string], "SELECT id FROM {p}server_runs WHERE ring <> 0 AND ended <> 0 AND id > ? ORDER BY id LIMIT ?", after, MostRung)
}

// Unmark removes the mark of an ended run, and reports whether it had one.
func (tx *Tx) Unmark(ctx context.Context, id string) (bool, error) {
	n, err := tx.exec(ctx, "UPDATE {p}server_runs SET ring = 0 WHERE id = ? AND ring <> 0", id)
	return n > 0, err
}
