// Package tables is the server's SQL: runs, the event log, assistants and crons.
//
// An owner of "" is the caller of a server without authentication, who sees all.
package tables

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/sqlshare"
	"github.com/heddle/heddle/server/internal/queue"
)

// ErrNoSQL means that the Saver is not one that the server can run on.
var ErrNoSQL = errors.New("the server needs SQLite or Postgres; MySQL, Redis and memory serve only the library")

// DB is the server's part of a database.
type DB struct {
	Queries
	pool, writer *sql.DB
	writers      atomic.Int64
}

// Queries reads from the pool, or inside a transaction.
type Queries struct {
	conn interface {
		ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
		QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	}
	share      *sqlshare.DB
	cipher     crypt.Cipher
	allowPlain bool
}

// Tx is a write transaction. Nothing else may use the database from inside one.
type Tx struct {
	Queries
	SQL       *sql.Tx
	committed []func()
}

// Open borrows the database of cfg.Saver.
func Open(cfg heddle.Config) (*DB, error) {
	share := sqlshare.Of(cfg.Saver)
	if share == nil {
		return nil, ErrNoSQL
	}
	db := &DB{pool: share.Reader, writer: share.Writer}
	if pool, ok := share.Pool.(*pgxpool.Pool); ok {
		db.pool = stdlib.OpenDBFromPool(pool)
		db.writer = db.pool
	}
	if db.writer == nil {
		db.writer = db.pool // opened with ReadOnly, so only checks will work
	}
	db.Queries = Queries{db.pool, share, cfg.Cipher, cfg.AllowPlain}
	return db, nil
}

// Close lets go of the database, and leaves it open.
func (db *DB) Close() error {
	if db.postgres() {
		return db.pool.Close()
	}
	return nil
}

// Migrate brings the tables up to date.
func (db *DB) Migrate(ctx context.Context) error {
	return db.share.Migrate(ctx, "server", schemaSteps(db.postgres()))
}

// Installed reports whether a server has ever used the database.
func (db *DB) Installed(ctx context.Context) (bool, error) {
	n, err := db.number(ctx, "SELECT count(*) FROM {p}versions WHERE component = 'server'")
	return n > 0, err
}

// Jobs returns the database as the queue needs it.
func (db *DB) Jobs() queue.Database {
	return queue.Database{Pool: db.writer, Schema: db.share.Schema, CheckOnly: db.share.CheckOnly}
}

// Ping checks that the database answers.
func (db *DB) Ping(ctx context.Context) error { return db.pool.PingContext(ctx) }

// Encrypted reports whether what is stored is sealed with a cipher.
func (q Queries) Encrypted() bool { return q.cipher != nil }

func (q Queries) postgres() bool { return q.share.Pool != nil }

// Write runs change in a transaction, to its end even if ctx is cancelled. It
// may run more than once, so it must not build on its own earlier effects.
func (db *DB) Write(ctx context.Context, change func(ctx context.Context, tx *Tx) error) error {
	return db.OnThreads(ctx, func(ctx context.Context, tx *Tx) error {
		if db.postgres() {
			if err := tx.do(ctx, "SELECT "+queue.LimitIdle); err != nil {
				return err
			}
		}
		return change(ctx, tx)
	})
}

// OnThreads is Write for a change that begins with Lock, which limits its idle time.
func (db *DB) OnThreads(ctx context.Context, change func(ctx context.Context, tx *Tx) error) error {
	db.writers.Add(1)
	defer db.writers.Add(-1)
	var last *Tx
	write := db.share.Write
	if write == nil {
		write = db.writePostgres
	}
	err := write(ctx, func(ctx context.Context, conn *sql.Tx) error {
		last = &Tx{Queries: db.Queries, SQL: conn}
		last.conn = conn
		return change(ctx, last)
	})
	if err != nil {
		return err
	}
	for _, then := range last.committed {
		then()
	}
	return nil
}

// Writers counts this process's transactions that are under way or waiting.
func (db *DB) Writers() int { return int(db.writers.Load()) }

func (db *DB) writePostgres(ctx context.Context, change sqlshare.Change) error {
	const tries, timeout, deadlock = 5, time.Minute, "40P01"
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	for try := 1; ; try++ {
		err := db.tryPostgres(ctx, change)
		if e, ok := errors.AsType[*pgconn.PgError](err); !ok || e.Code != deadlock || try == tries {
			return err
		}
	}
}

func (db *DB) tryPostgres(ctx context.Context, change sqlshare.Change) error {
	tx, err := db.writer.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it does nothing after a commit
	if err := change(ctx, tx); err != nil {
		return err
	}
	return tx.Commit()
}

// Then calls f once the transaction has committed.
func (tx *Tx) Then(f func()) { tx.committed = append(tx.committed, f) }

// exec returns the number of rows that a statement changed.
func (tx *Tx) exec(ctx context.Context, statement string, args ...any) (int64, error) {
	result, err := tx.conn.ExecContext(ctx, tx.share.SQL(statement), args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (tx *Tx) do(ctx context.Context, statement string, args ...any) error {
	_, err := tx.exec(ctx, statement, args...)
	return err
}

// errEnough ends a scan early.
var errEnough = errors.New("enough rows")

func (q Queries) each(ctx context.Context, query string, args []any, row func(*sql.Rows) error) error {
	rows, err := q.conn.QueryContext(ctx, q.share.SQL(query), args...)
	if err != nil {
		return err
	}
	for err == nil && rows.Next() {
		err = row(rows)
	}
	if errors.Is(err, errEnough) {
		err = nil
	}
	return errors.Join(err, rows.Err(), rows.Close())
}

// list returns what scan makes of each row.
func list[T any](ctx context.Context, q Queries, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	var found []T
	err := q.each(ctx, query, args, func(rows *sql.Rows) error {
		item, err := scan(rows)
		found = append(found, item)
		return err
	})
	return found, err
}

// first is list for one row. Without one it returns the zero T.
func first[T any](ctx context.Context, q Queries, scan func(*sql.Rows) (T, error), query string, args ...any) (item T, err error) {
	found, err := list(ctx, q, scan, query, args...)
	if err != nil || len(found) == 0 {
		return item, err
	}
	return found[0], nil
}

func column[T any](rows *sql.Rows) (value T, err error) {
	err = rows.Scan(&value)
	return value, err
}

func (q Queries) number(ctx context.Context, query string, args ...any) (int, error) {
	return first(ctx, q, column[int], query, args...)
}

// filter collects the conditions of a query.
type filter struct {
	conditions []string
	args       []any
}

func (f *filter) add(condition string, args ...any) {
	f.conditions, f.args = append(f.conditions, condition), append(f.args, args...)
}

// given adds a condition on a value, unless that is empty.
func (f *filter) given(condition, value string) {
	if value != "" {
		f.add(condition, value)
	}
}

func (f *filter) where() string {
	if len(f.conditions) == 0 {
		return ""
	}
	return " WHERE " + strings.Join(f.conditions, " AND ")
}

// in adds the condition that a column has one of the values.
func (q Queries) in(f *filter, column string, values []string) {
	if q.postgres() {
		f.add(column+" = ANY(?)", values)
	} else {
		f.add(column+" IN (SELECT value FROM json_each(?))", jsonList(values))
	}
}

// Page selects part of a listing. Sort is a column, which the caller has checked.
type Page struct {
	Sort          string
	Desc          bool
	Offset, Limit int
}

func (p Page) orderBy(tie string) string {
	direction := " ASC"
	if p.Desc {
		direction = " DESC"
	}
	return " ORDER BY " + p.Sort + direction + ", " + tie + direction
}

// matching returns a page of the rows that keep accepts. With a zero Limit it only counts them.
func matching[T any](ctx context.Context, q Queries, scan func(*sql.Rows) (T, error), keep func(T) bool, p Page, query string, args []any) (page []T, n int, err error) {
	page = []T{}
	err = q.each(ctx, query, args, func(rows *sql.Rows) error {
		item, err := scan(rows)
		if err != nil || !keep(item) {
			return err
		}
		if n++; p.Limit > 0 && n > p.Offset {
			if page = append(page, item); len(page) == p.Limit {
				return errEnough
			}
		}
		return nil
	})
	return page, n, err
}

// Now returns the time as exactly as it is stored.
func Now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }

func micros(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMicro()
}

// stamp scans microseconds into a time.
type stamp struct{ to *time.Time }

func (s stamp) Scan(value any) error {
	n, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a stored time is a %T", value)
	}
	if *s.to = (time.Time{}); n != 0 {
		*s.to = time.UnixMicro(n).UTC()
	}
	return nil
}

func flag(on bool) int64 {
	if on {
		return 1
	}
	return 0
}
