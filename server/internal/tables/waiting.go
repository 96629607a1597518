package tables

import (
	"context"
	"database/sql"
	"time"

	"github.com/heddle/heddle/internal/journal"
)

// A job request is a note in a run's row that the run needs a job. A waiting run has one if it
// is the next of its thread to start. An ended run has one if it owes a webhook, or has
// credentials to erase. The request stays until that is done, so a job that is lost is replaced.
//
// The column ring is zero for a run without a request. Otherwise it is the time from which the
// job is needed, or at which the request reached its stage. The column rung is that stage.

// The stages of a waiting run's job request. These are stored.
const (
	// JobWanted has had no job yet.
	JobWanted = iota
	// JobAdded has a job in the queue.
	JobAdded
	// JobTaken is about to be started.
	JobTaken
)

// Waiting is a run to be stored that has yet to start.
type Waiting struct {
	*Run
	// First says that no other run of its thread comes before it.
	First bool
	// GetsJob says that the caller will add its job at once.
	GetsJob bool
}

// AddWaiting inserts runs, whose threads are locked or new.
func (tx *Tx) AddWaiting(ctx context.Context, runs []Waiting) error {
	rows := make([][]any, len(runs))
	for i, r := range runs {
		sealed, err := tx.NewRun(r.Run)
		if err != nil {
			return err
		}
		var requested time.Time
		if r.GetsJob {
			requested = Now()
		} else if r.First {
			requested = r.Due
		}
		rows[i] = []any{
			r.ID, r.Thread, r.Owner, r.Graph, micros(r.Created), micros(r.Due),
			micros(requested), flag(r.GetsJob), flag(sealed.Owed), sealed.Data, int64(r.Kwargs.Priority),
		}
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

// RequestJobForNext leaves a job request on the run of a locked thread that can start next, if any, and on no other.
func (tx *Tx) RequestJobForNext(ctx context.Context, thread string) error {
	if err := tx.do(ctx, "UPDATE {p}server_runs SET ring = 0 WHERE thread = ? AND ended = 0 AND ring + 0 <> 0", thread); err != nil {
		return err
	}
	return tx.do(ctx, "UPDATE {p}server_runs SET ring = due, rung = 0 WHERE id = "+nextInTurn+" AND status = 'pending'", thread)
}

// JobRequests describes a graph's waiting runs whose job requests are due.
type JobRequests struct {
	Graph string
	// Stage is how far they have come, and Oldest when the first came so far.
	Stage  int
	Oldest time.Time
}

// DueJobRequests describes the job requests that are due, by graph and stage.
func (q Queries) DueJobRequests(ctx context.Context) ([]JobRequests, error) {
	return list(ctx, q, func(rows *sql.Rows) (m JobRequests, err error) {
		err = rows.Scan(&m.Graph, &m.Stage, stamp{&m.Oldest})
		return m, err
	}, "SELECT graph, rung, min(ring) FROM {p}server_runs WHERE ring <> 0 AND ended = 0 AND ring <= ? GROUP BY graph, rung", micros(time.Now()))
}

// MostPerQuery bounds what TakeJobRequests and Owing return.
const MostPerQuery = 1000

// TakeJobRequests notes that the caller will add jobs for some of those requests, which are
// from before a time and on none of the listed runs. It returns their threads.
func (db *DB) TakeJobRequests(ctx context.Context, m JobRequests, before time.Time, except []string) (threads []string, err error) {
	listed, arg := db.share.In("id", except)
	err = db.Write(ctx, func(ctx context.Context, tx *Tx) (err error) {
		threads, err = list(ctx, tx.Queries, column[string], `UPDATE {p}server_runs SET ring = ?, rung = 1 WHERE id IN (
			SELECT id FROM {p}server_runs WHERE ring <> 0 AND ended = 0 AND graph = ? AND rung = ? AND ring <= ? AND NOT `+listed+`
			ORDER BY ring LIMIT ?`+tx.share.OnPostgres(" FOR NO KEY UPDATE SKIP LOCKED")+") RETURNING thread",
			micros(Now()), m.Graph, m.Stage, micros(before), arg, MostPerQuery)
		return err
	})
	return threads, err
}

// Owing returns the ids of some ended runs that have a job request, after an id.
func (q Queries) Owing(ctx context.Context, after string) ([]string, error) {
	return list(ctx, q, column[string], "SELECT id FROM {p}server_runs WHERE ring <> 0 AND ended <> 0 AND id > ? ORDER BY id LIMIT ?", after, MostPerQuery)
}

// DropJobRequest removes the job request of an ended run, and reports whether it had one.
func (tx *Tx) DropJobRequest(ctx context.Context, id string) (bool, error) {
	n, err := tx.exec(ctx, "UPDATE {p}server_runs SET ring = 0 WHERE id = ? AND ring <> 0", id)
	return n > 0, err
}
