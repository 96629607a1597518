// Package tables is the server's SQL: runs, the event log, assistants and crons.
//
// An owner of "" is the caller of a server without authentication, who sees all.
package tables

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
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
	// prepares is set only in transactions, whose statements go by key. A search
	// needs a plan for its own arguments.
	prepares bool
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
	db.Queries = Queries{conn: db.pool, share: share, cipher: cfg.Cipher, allowPlain: cfg.AllowPlain}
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
			if err := tx.do(ctx, "SELECT "+queue.Safeguards); err != nil {
				return err
			}
		}
		return change(ctx, tx)
	})
}

// OnThreads is Write for a change that begins with Lock, which sets its safeguards.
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
		last.conn, last.prepares = conn, db.postgres() && db.share.Prepares()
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
	result, err := tx.conn.ExecContext(ctx, tx.share.SQL(statement), tx.withMode(args)...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (tx *Tx) do(ctx context.Context, statement string, args ...any) error {
	_, err := tx.exec(ctx, statement, args...)
	return err
}

func (q Queries) withMode(args []any) []any {
	if q.prepares {
		return append([]any{pgx.QueryExecModeCacheStatement}, args...)
	}
	return args
}
