package sqlite

import (
	"context"

	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/backend/internal/sqlstore"
	"github.com/heddle/heddle/store"
)

// The large columns come last, so that reading the others skips overflow pages.
var storeSchema = schema.Component{Name: "store", Steps: [][]string{{
	`CREATE TABLE {p}items (
		path         BLOB NOT NULL UNIQUE,
		rev          BLOB NOT NULL,
		ttl          INTEGER NOT NULL,
		created      INTEGER NOT NULL,
		updated      INTEGER NOT NULL,
		expires      INTEGER,
		indexed_dims INTEGER,
		data         BLOB NOT NULL,
		vectors      BLOB
	) STRICT`,
	`CREATE INDEX {p}items_expires ON {p}items (expires) WHERE expires IS NOT NULL`,
}}}

// Store returns the back end for [store.New]. Its items are in the same file as the threads.
func (db *DB) Store() store.Backend {
	items := &sqlstore.Backend{Dialect: db.dialect, Query: sqlsaver.On(db.readers), Exec: db.execItems}
	if !db.hasRanges {
		return items
	}
	return rangedItems{items}
}

func (db *DB) execItems(ctx context.Context, query string, args []any) (int64, error) {
	size := 0
	for _, arg := range args {
		if data, ok := arg.([]byte); ok {
			size += len(data)
		}
	}
	var changed int64
	err := db.write(ctx, size, func(ctx context.Context, tx sqlsaver.Conn) error {
		result, err := tx.ExecContext(ctx, query, args...)
		if err == nil {
			changed, err = result.RowsAffected()
		}
		return err
	})
	if err != nil {
		return 0, err // the change may still be running, so changed is not ours to read
	}
	return changed, nil
}
