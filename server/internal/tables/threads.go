package tables

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/track"
	"github.com/heddle/heddle/server/internal/wire"
)

// Lock keeps every other transaction and commit off some threads until this
// transaction ends, and returns those of them that exist and were not skipped.
func (tx *Tx) Lock(ctx context.Context, skipLocked bool, ids ...string) ([]string, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	listed, arg := tx.share.In("id", ids)
	lock := " ORDER BY id FOR NO KEY UPDATE" // commits take their locks in the same order
	if skipLocked {
		lock += " SKIP LOCKED"
	}
	found, err := list(ctx, tx.Queries, column[string], "SELECT id FROM {p}threads WHERE "+listed+tx.share.OnPostgres(lock), arg)
	if err != nil {
		return nil, err
	}
	listed, arg = tx.share.In("id", found)
	return found, tx.do(ctx, "INSERT INTO {p}server_threads (id) SELECT id FROM {p}threads WHERE "+listed+" ON CONFLICT DO NOTHING", arg)
}

// OnThread runs change in a transaction, with a thread locked.
func (db *DB) OnThread(ctx context.Context, id string, change func(ctx context.Context, tx *Tx) error) error {
	return db.Write(ctx, func(ctx context.Context, tx *Tx) error {
		found, err := tx.Lock(ctx, false, id)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return wire.NotFound("thread", id)
		}
		return change(ctx, tx)
	})
}

// NewThread is the empty thread of a stateless run.
type NewThread struct {
	ID     string
	Labels map[string]string
	// Expires is set for one that is not kept. No search finds it.
	Expires time.Time
}

// AddThreads creates threads whose ids have just been made.
func (tx *Tx) AddThreads(ctx context.Context, threads []NewThread) error {
	now := micros(Now())
	var rows, labels, ours [][]any
	for _, t := range threads {
		rev := journal.NewRev()
		rows = append(rows, []any{t.ID, rev[:], now})
		ours = append(ours, []any{t.ID, flag(!t.Expires.IsZero()), micros(t.Expires)})
		labels = append(labels, tx.labelRows(t.ID, t.Labels)...)
	}
	err := tx.withRows(ctx, `INSERT INTO {p}threads (id, rev, seq, graph, phase, owner, created, updated)
		SELECT column1, column2, 0, '', '`+engine.PhaseIdle+`', '', column3, column3 FROM ({rows}) v`, rows)
	if err != nil {
		return err
	}
	if err := tx.withRows(ctx, setLabels, labels); err != nil {
		return err
	}
	return tx.withRows(ctx, "INSERT INTO {p}server_threads (id, temporary, expires) {rows}", ours)
}

// SQLite needs a WHERE before ON CONFLICT.
const setLabels = `INSERT INTO {p}labels (thread, name, hash, value)
	SELECT (SELECT ref FROM {p}threads WHERE id = column1), column2, column3, column4 FROM ({rows}) v WHERE true
	ON CONFLICT (thread, name) DO UPDATE SET hash = excluded.hash, value = excluded.value`

func (q Queries) labelRows(thread string, labels map[string]string) (rows [][]any) {
	for name, value := range labels {
		rows = append(rows, []any{thread, name, q.share.LabelHash(name, value), value})
	}
	return rows
}

// Label sets labels of a locked thread.
func (tx *Tx) Label(ctx context.Context, thread string, labels map[string]string) error {
	return tx.withRows(ctx, setLabels, tx.labelRows(thread, labels))
}

// inUse is the condition that a run is unfinished, or still has time to deliver its webhook. It takes owedSince.
const inUse = "(ended = 0 OR owed = 1 AND ended > ?)"

func owedSince() int64 { return micros(time.Now().Add(-track.OwedFor)) }

// Expired returns some threads whose time is up, and whose runs are not in use and ended before a time.
func (q Queries) Expired(ctx context.Context, endedBefore time.Time) ([]string, error) {
	return list(ctx, q, column[string], `SELECT id FROM {p}server_threads s WHERE expires <> 0 AND expires <= ?
		AND NOT EXISTS (SELECT 1 FROM {p}server_runs WHERE thread = s.id AND (ended >= ? OR `+inUse+")) ORDER BY expires LIMIT 1000",
		micros(time.Now()), micros(endedBefore), owedSince())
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
	// Pause is one of the engine's.
	Pause string
	// Metadata is compared as whole JSON.
	Metadata  wire.Object
	Temporary bool
}

// Listed is a thread with the protocol's status.
type Listed struct{ ID, Status string }

func (q Queries) threadFilter(query ThreadQuery) (f filter, err error) {
	if query.IDs != nil {
		f.add(q.share.In("c.id", query.IDs))
	}
	if !query.Temporary {
		f.add("coalesce(s.temporary, 0) = 0")
	}
	f.given(threadStatus+" = ?", query.Status)
	if query.Pause != "" {
		pause := string(wire.Quote(query.Pause))
		f.add("c.phase = 'interrupted' AND c.ref IN (SELECT thread FROM {p}labels WHERE hash = ? AND name = ? AND value = ?)",
			q.share.LabelHash(engine.PauseLabel, pause), engine.PauseLabel, pause)
	}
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
		other := otherSpelling(text)
		if i >= mostJoins {
			others = append(others, "name = ? AND value IN (?, ?)")
			otherArgs = append(otherArgs, name, text, other)
			continue
		}
		if other != text {
			f.add("c.ref IN (SELECT thread FROM {p}labels WHERE hash IN (?, ?) AND name = ? AND value IN (?, ?))",
				q.share.LabelHash(name, text), q.share.LabelHash(name, other), name, text, other)
			continue
		}
		f.add("c.ref IN (SELECT thread FROM {p}labels WHERE hash = ? AND name = ? AND value = ?)", q.share.LabelHash(name, text), name, text)
	}
	if len(others) > 0 {
		f.add("(SELECT count(*) FROM {p}labels WHERE thread = c.ref AND ("+strings.Join(others, " OR ")+")) = ?", append(otherArgs, len(others))...)
	}
	return f, nil
}

// longestSearch replaces the short deadline of other statements, since a search may read every thread.
const longestSearch = 2 * time.Minute

// Threads returns a page of the threads that a query selects.
func (q Queries) Threads(ctx context.Context, query ThreadQuery, p Page) ([]Listed, error) {
	f, err := q.threadFilter(query)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, longestSearch)
	defer cancel()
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
	ctx, cancel := context.WithTimeout(ctx, longestSearch)
	defer cancel()
	return q.number(ctx, "SELECT count(*)"+joinedThreads+f.where(), f.args...)
}

// Status returns the protocol's status of a thread.
func (db *DB) Status(ctx context.Context, id string) (string, error) {
	status, err := db.statuses.Get(ctx, id)
	if err == nil && status == "" {
		err = wire.NotFound("thread", id)
	}
	return status, err
}

func (q Queries) statusesByID(ctx context.Context, ids []string) (map[string]string, error) {
	listed, arg := q.share.In("c.id", ids)
	return pairs[string](ctx, q, "SELECT c.id, "+threadStatus+joinedThreads+" WHERE "+listed, arg)
}
