package tables

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/server/internal/queue"
	"github.com/heddle/heddle/server/internal/wire"
)

// Thread is what the server adds to a thread's row.
type Thread struct {
	ID string
	// Seq numbers the last event of its log.
	Seq int64
	// Deadline is when a waiting question takes its default answer.
	Deadline time.Time
	// Temporary marks the thread of a stateless run, which no search finds and
	// which is deleted at Expires.
	Temporary bool
	Expires   time.Time
}

// Doomed is the Expires of a thread that is being deleted, and takes no more runs.
var Doomed = time.UnixMicro(1).UTC()

const threadColumns = "id, seq, deadline, temporary, expires"

func scanThread(rows *sql.Rows, more ...any) (*Thread, error) {
	t := new(Thread)
	return t, rows.Scan(append([]any{&t.ID, &t.Seq, stamp{&t.Deadline}, &t.Temporary, stamp{&t.Expires}}, more...)...)
}

// Thread returns the server's part of a thread, which is zero before its first use.
func (q Queries) Thread(ctx context.Context, id string) (*Thread, error) {
	t, err := first(ctx, q, func(rows *sql.Rows) (*Thread, error) { return scanThread(rows) },
		"SELECT "+threadColumns+" FROM {p}server_threads WHERE id = ?", id)
	if t == nil {
		t = &Thread{ID: id}
	}
	return t, err
}

// Lock returns a thread, which no other transaction can lock until this one ends.
func (tx *Tx) Lock(ctx context.Context, id string) (*Thread, error) {
	columns, lock, keep := threadColumns+", ''", "", ""
	if tx.postgres() {
		columns, lock, keep = threadColumns+", "+queue.Safeguards, " FOR NO KEY UPDATE", " FOR KEY SHARE"
	}
	scan := func(rows *sql.Rows) (*Thread, error) { return scanThread(rows, new(string)) }
	if t, err := first(ctx, tx.Queries, scan, "SELECT "+columns+" FROM {p}server_threads WHERE id = ?"+lock, id); t != nil || err != nil {
		return t, err
	}
	// The update locks and returns a row that another transaction has just made.
	t, err := first(ctx, tx.Queries, scan, "INSERT INTO {p}server_threads AS s (id) SELECT id FROM {p}threads WHERE id = ?"+keep+
		" ON CONFLICT (id) DO UPDATE SET seq = s.seq RETURNING "+columns, id)
	if t == nil && err == nil {
		err = wire.NotFound("thread", id)
	}
	return t, err
}

// OnThread runs change in a transaction, with a thread locked.
func (db *DB) OnThread(ctx context.Context, id string, change func(ctx context.Context, tx *Tx, t *Thread) error) error {
	return db.OnThreads(ctx, func(ctx context.Context, tx *Tx) error {
		t, err := tx.Lock(ctx, id)
		if err != nil {
			return err
		}
		return change(ctx, tx, t)
	})
}

// SaveThread saves a locked thread's timers.
func (tx *Tx) SaveThread(ctx context.Context, t *Thread) error {
	return tx.do(ctx, "UPDATE {p}server_threads SET deadline = ?, temporary = ?, expires = ? WHERE id = ?",
		micros(t.Deadline), flag(t.Temporary), micros(t.Expires), t.ID)
}

// MarkCancelled makes a thread count as idle for as long as it stays where a cancel left it.
func (tx *Tx) MarkCancelled(ctx context.Context, id string) error {
	return tx.do(ctx, "UPDATE {p}server_threads SET cancelled_seq = (SELECT seq FROM {p}threads WHERE id = ?) WHERE id = ?", id, id)
}

// inUse is the condition that a run is unfinished, or has had less than a day to
// deliver its webhook. It takes yesterday's time.
const inUse = "(ended = 0 OR owed = 1 AND ended > ?)"

func yesterday() int64 { return micros(time.Now().Add(-24 * time.Hour)) }

// InUse reports whether a thread has a run that is unfinished or owes its webhook.
func (q Queries) InUse(ctx context.Context, id string) (bool, error) {
	n, err := q.number(ctx, "SELECT count(*) FROM {p}server_runs WHERE thread = ? AND "+inUse, id, yesterday())
	return n > 0, err
}

// Expired returns some threads whose time is up, and that are not in use.
func (q Queries) Expired(ctx context.Context) ([]string, error) {
	return list(ctx, q, column[string], `SELECT id FROM {p}server_threads s WHERE expires <> 0 AND expires <= ?
		AND NOT EXISTS (SELECT 1 FROM {p}server_runs WHERE thread = s.id AND `+inUse+") ORDER BY expires LIMIT 1000", micros(time.Now()), yesterday())
}

// PastDeadline returns some threads whose Deadline has passed, and that have no unfinished run.
func (q Queries) PastDeadline(ctx context.Context) ([]string, error) {
	return list(ctx, q, column[string], `SELECT id FROM {p}server_threads s WHERE deadline <> 0 AND deadline <= ?
		AND NOT EXISTS (SELECT 1 FROM {p}server_runs WHERE thread = s.id AND ended = 0) ORDER BY deadline LIMIT 1000`, micros(time.Now()))
}

const (
	joinedThreads = " FROM {p}threads c LEFT JOIN {p}server_threads s ON s.id = c.id"
	threadStatus  = `CASE
		WHEN c.phase IN ('busy', 'sleeping') OR EXISTS (SELECT 1 FROM {p}server_runs r WHERE r.thread = c.id AND r.ended = 0) THEN 'busy'
		WHEN c.phase = 'interrupted' AND s.cancelled_seq = c.seq THEN 'idle'
		ELSE c.phase END`
)

// ThreadQuery selects threads. The Sort of its page is id, created, updated or status.
type ThreadQuery struct {
	// IDs is nil for any id.
	IDs    []string
	Status string
	// Metadata is compared as whole JSON.
	Metadata  wire.Object
	Temporary bool
}

// Listed is a thread with the protocol's status.
type Listed struct{ ID, Status string }

func (q Queries) threadFilter(query ThreadQuery) (f filter, err error) {
	if query.IDs != nil {
		q.in(&f, "c.id", query.IDs)
	}
	if !query.Temporary {
		f.add("coalesce(s.temporary, 0) = 0")
	}
	f.given(threadStatus+" = ?", query.Status)
	// Postgres takes minutes to plan a join for each of many keys.
	const mostJoins = 4
	var others []string
	var otherArgs []any
	for i, key := range slices.Sorted(maps.Keys(query.Metadata)) {
		text, err := engine.Canonical(query.Metadata[key])
		if err != nil {
			return f, err
		}
		name := engine.MetadataPrefix + key
		if i >= mostJoins {
			others, otherArgs = append(others, "name = ? AND value = ?"), append(otherArgs, name, text)
			continue
		}
		f.add("c.ref IN (SELECT thread FROM {p}labels WHERE hash = ? AND name = ? AND value = ?)", q.share.LabelHash(name, text), name, text)
	}
	if len(others) > 0 {
		f.add("(SELECT count(*) FROM {p}labels WHERE thread = c.ref AND ("+strings.Join(others, " OR ")+")) = ?", append(otherArgs, len(others))...)
	}
	return f, nil
}

// Threads returns a page of the threads that a query selects.
func (q Queries) Threads(ctx context.Context, query ThreadQuery, p Page) ([]Listed, error) {
	f, err := q.threadFilter(query)
	if err != nil {
		return nil, err
	}
	if p.Sort != "status" {
		p.Sort = "c." + p.Sort
	}
	return list(ctx, q, func(rows *sql.Rows) (l Listed, err error) {
		err = rows.Scan(&l.ID, &l.Status)
		return l, err
	}, "SELECT c.id, "+threadStatus+" AS status"+joinedThreads+f.where()+p.orderBy("c.id")+" LIMIT ? OFFSET ?", append(f.args, p.Limit, p.Offset)...)
}

// CountThreads counts the threads that a query selects.
func (q Queries) CountThreads(ctx context.Context, query ThreadQuery) (int, error) {
	f, err := q.threadFilter(query)
	if err != nil {
		return 0, err
	}
	return q.number(ctx, "SELECT count(*)"+joinedThreads+f.where(), f.args...)
}

// Status returns the protocol's status of a thread.
func (q Queries) Status(ctx context.Context, id string) (string, error) {
	status, err := first(ctx, q, column[string], "SELECT "+threadStatus+joinedThreads+" WHERE c.id = ?", id)
	if err == nil && status == "" {
		err = wire.NotFound("thread", id)
	}
	return status, err
}
