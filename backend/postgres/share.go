package postgres

import (
	"context"

	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/internal/sqlshare"
)

// Share is how package server keeps its tables in the same schema. A Saver that
// wraps db must pass it on to be served.
func (db *DB) Share() *sqlshare.DB {
	return &sqlshare.DB{
		Pool: db.pool, Schema: db.opts.Schema, CheckOnly: db.opts.CheckOnly,
		SQL: db.dialect.SQL, Clock: db.dialect.Clock, LabelHash: sqlsaver.LabelHash,
		Migrate: func(ctx context.Context, component string, steps [][]string) error {
			return db.migrate(ctx, schema.Component{Name: component, Steps: steps})
		},
	}
}
