package postgres

import (
	"context"
	"sync/atomic"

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
	if err := db.migrator().Migrate(ctx, storeSchema); err != nil || db.cfg.CheckOnly {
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
		index, err = t.vectors(ctx, width > 0)
		if err != nil {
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
			return countRows(ctx, t.db.query, query+" RETURNING "+result, args)
		}
		// Sent twice, a conditional write would lose to itself, and its caller would redo it.
		return countRows(ctx, t.db.once, query+" RETURNING "+result, args)
	}, w)
}

// execRepeatable runs a change that may be sent again when a connection breaks.
func (db *DB) execRepeatable(ctx context.Context, query string, args []any) (int64, error) {
	return countRows(ctx, db.query, query+" RETURNING 1", args)
}

func countRows(ctx context.Context, run sqlsaver.Querier, query string, args []any) (n int64, err error) {
	err = run(ctx, query, args, func(sqlsaver.Rows) error { n++; return nil })
	return n, err
}
