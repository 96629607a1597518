package postgres

import (
	"context"

	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/internal/sqlshare"
)

// lender lets package server keep its tables in the same schema.
type lender = sqlshare.Lender

func (db *DB) share() *sqlshare.DB {
	return &sqlshare.DB{
		Pool: db.pool, Schema: db.cfg.Schema, Prepares: db.prepares.Load, CheckOnly: db.cfg.CheckOnly,
		SQL: db.dialect.SQL, Clock: db.dialect.Clock, LabelHash: sqlsaver.LabelHash,
		Migrate: func(ctx context.Context, component string, steps [][]string) error {
			return db.migrate(ctx, schema.Component{Name: component, Steps: steps})
		},
	}
}
