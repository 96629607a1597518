// Package tables is the server's SQL: runs, the event log, assistants and crons.
//
// An owner of "" is the caller of a server without authentication, who sees all.
package tables

import (
	"cmp"
	"context"
	"database/sql"
	"errors"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/batch"
	"github.com/heddle/heddle/internal/sqlshare"
	"github.com/heddle/heddle/internal/track"
	"github.com/heddle/heddle/server/internal/queue"
)

// ErrNoSQL means that the Saver is not one that the server can run on.
var ErrNoSQL = errors.New("the server needs SQLite or Postgres; MySQL, Redis and memory serve only the library")

// DB is the server's part of a database.
type DB struct {
	Queries
	// Nearly every request asks one of these, so concurrent ones share a query.
	assistants batch.Lookup[*Assistant]
	unfinished batch.Lookup[int]
	statuses   batch.Lookup[string]
}

// Queries reads from the pool, or inside a transaction.
type Queries struct {
	conn interface {
		ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
		QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	}
	share  *sqlshare.DB
	sealer track.Sealer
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
	sealer := track.Sealer{Cipher: cfg.Cipher, AllowPlain: cfg.AllowPlain}
	q := Queries{conn: share.Reader, share: share, sealer: sealer}
	const lanes = 2
	return &DB{
		Queries:    q,
		assistants: batch.NewLookup(lanes, q.assistantsByID),
		unfinished: batch.NewLookup(lanes, q.unfinishedByOwner),
		statuses:   batch.NewLookup(lanes, q.statusesByID),
	}, nil
}

// Migrate brings the tables up to date.
func (db *DB) Migrate(ctx context.Context) error { return db.share.Migrate(ctx) }

// Unavailable reports whether an error says that the database cannot serve for now.
func (db *DB) Unavailable(err error) bool { return db.share.Unavailable(err) }

// Installed reports whether a server has ever used the database.
func (db *DB) Installed(ctx context.Context) (bool, error) {
	n, err := db.number(ctx, "SELECT count(*) FROM {p}versions WHERE component = 'server'")
	return n > 0, err
}

// Jobs returns the database as the queue needs it.
func (db *DB) Jobs() queue.Database {
	// A database without a writer allows only checks.
	return queue.Database{Pool: cmp.Or(db.share.Writer, db.share.Reader), Schema: db.share.Schema, CheckOnly: db.share.CheckOnly}
}

// CheckWritable checks that the database takes a write.
func (db *DB) CheckWritable(ctx context.Context) error { return db.share.CheckWritable(ctx) }

// Encrypted reports whether what is stored is encrypted.
func (q Queries) Encrypted() bool { return q.sealer.Cipher != nil }

// Write runs change in a transaction, to its end even if ctx is cancelled. It
// may run more than once, so it must not build on its own earlier effects.
func (db *DB) Write(ctx context.Context, change func(ctx context.Context, tx *Tx) error) error {
	var last *Tx
	err := db.share.Write(ctx, func(ctx context.Context, conn *sql.Tx) error {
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
