package postgres

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/backend/internal/sqlstore"
	"github.com/heddle/heddle/store"
)

var storeSchema = schema.Component{Name: "store", Steps: [][]string{{
	`CREATE TABLE {p}items (
		ttl          bigint NOT NULL,
		created      bigint NOT NULL,
		updated      bigint NOT NULL,
		expires      bigint,
		indexed_dims integer,
		path         bytea PRIMARY KEY,
		rev          bytea NOT NULL,
		data         bytea NOT NULL,
		vectors      bytea
	)`,
	// Vectors do not compress.
	`ALTER TABLE {p}items ALTER vectors SET STORAGE EXTERNAL`,
	`CREATE INDEX heddle_items_expires ON {p}items (expires) WHERE expires IS NOT NULL`,
	`CREATE INDEX heddle_items_indexed ON {p}items (indexed_dims, path) WHERE indexed_dims IS NOT NULL`,
}}}

// migrateStore also prepares for vectors if pgvector is installed, so that a
// program which may run no DDL finds their table.
func (db *DB) migrateStore(ctx context.Context) error {
	if err := db.migrate(ctx, storeSchema); err != nil || db.opts.CheckOnly {
		return err
	}
	_, err := db.findVectors(ctx, false)
	return err
}

// Store returns the back end for [store.New]. Its items are in the same schema as the threads.
//
// With pgvector 0.8 or later it is also a [store.VectorIndex]. If the server has
// that extension but the database does not, the first vector creates it, unless
// CheckOnly is set or the role may not. Without it semantic search is an exact scan.
func (db *DB) Store() store.Backend {
	return &itemTable{db: db, Backend: &sqlstore.Backend{Dialect: db.dialect, Query: db.query, Exec: db.execRepeatable}}
}

type itemTable struct {
	*sqlstore.Backend
	db    *DB
	found atomic.Pointer[vectorCheck]
}

var _ store.VectorIndex = (*itemTable)(nil)

// Write changes the row and its indexed vectors in one statement.
func (t *itemTable) Write(ctx context.Context, w store.Write) error {
	var index *vectorTable
	width := widthFor(w.Index)
	if w.Rev != (store.Rev{}) { // a deletion cascades
		var err error
		if index, err = t.vectors(ctx, width > 0); err != nil {
			return err
		}
	}
	if index == nil || width == 0 {
		w.Index = nil
	}
	return t.WriteThrough(ctx, func(ctx context.Context, query string, args []any) (int64, error) {
		result := "1"
		if index != nil {
			result, args = index.replace(args, w.Index, width)
		}
		if w.If == nil {
			return t.db.countRows(ctx, query+" RETURNING "+result, args)
		}
		return t.db.execOnce(ctx, query+" RETURNING "+result, args)
	}, w)
}

// execRepeatable runs a change that may be sent again when a connection breaks.
func (db *DB) execRepeatable(ctx context.Context, query string, args []any) (int64, error) {
	return db.countRows(ctx, query+" RETURNING 1", args)
}

func (db *DB) countRows(ctx context.Context, query string, args []any) (n int64, err error) {
	err = db.query(ctx, query, args, func(sqlsaver.Rows) error { n++; return nil })
	return n, err
}

// execOnce repeats a change only if it certainly had no effect. A conditional
// write that was sent twice would lose to itself, and its caller would redo it.
func (db *DB) execOnce(ctx context.Context, query string, args []any) (int64, error) {
	const tries, serializationFailure, deadlock = 10, "40001", "40P01"
	args = append([]any{db.mode}, args...)
	for try := 1; ; try++ {
		tag, err := db.pool.Exec(ctx, query, args...)
		again := pgconn.SafeToRetry(err) || hasCode(err, serializationFailure) || hasCode(err, deadlock)
		if !again || try == tries || ctx.Err() != nil {
			return tag.RowsAffected(), err
		}
	}
}

func hasCode(err error, code string) bool {
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && e.Code == code
}
