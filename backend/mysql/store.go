package mysql

import (
	"context"
	"database/sql"

	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/backend/internal/sqlstore"
	"github.com/heddle/heddle/store"
)

// Older row formats allow a key of only 767 bytes.
var storeSchema = schema.Component{Name: "store", Steps: [][]string{{
	`CREATE TABLE IF NOT EXISTS {p}items (
		path         VARBINARY(2100) NOT NULL PRIMARY KEY,
		rev          BINARY(16) NOT NULL,
		ttl          BIGINT NOT NULL,
		created      BIGINT NOT NULL,
		updated      BIGINT NOT NULL,
		expires      BIGINT,
		indexed_dims INT,
		data         MEDIUMBLOB NOT NULL,
		vectors      MEDIUMBLOB,
		KEY by_expires (expires)
	) ENGINE = InnoDB ROW_FORMAT = DYNAMIC`,
}}}

// Store returns the back end for [store.New]. Its items are in the same database as the threads.
func (db *DB) Store() store.Backend {
	return &sqlstore.Backend{Dialect: db.dialect, Query: db.query, Exec: db.execItems, MySQL: true}
}

func (db *DB) execItems(ctx context.Context, query string, args []any) (changed int64, err error) {
	err = write(ctx, db.pool, func(conn *sql.Conn) error {
		watch := sqlsaver.NewWatch(ctx, sqlsaver.Silence)
		result, err := conn.ExecContext(watch, query, args...)
		err = watch.End(err)
		if err == nil {
			changed, err = result.RowsAffected()
		}
		return err
	})
	return changed, err
}
