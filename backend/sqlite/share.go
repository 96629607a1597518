package sqlite

import (
	"context"
	"database/sql"

	"github.com/heddle/heddle/backend/internal/batch"
	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/internal/sqlshare"
)

// lender lets package server keep its tables in the same file.
type lender = sqlshare.Lender

func (db *DB) share() *sqlshare.DB {
	group := batch.New(1, db.applyShared)
	return &sqlshare.DB{
		Reader: db.readers, Writer: db.writer, CheckOnly: db.cfg.CheckOnly,
		SQL: db.dialect.SQL, Clock: db.dialect.Clock, LabelHash: sqlsaver.LabelHash,
		// A change is short, and its caller must know whether it happened.
		Write: func(ctx context.Context, c sqlshare.Change) error {
			return group.Do(context.WithoutCancel(ctx), c, 0)
		},
		Migrate: func(ctx context.Context, component string, steps [][]string) error {
			return db.migrate(ctx, schema.Component{Name: component, Steps: steps})
		},
	}
}

// applyShared runs changes in one transaction, undoing each one that fails.
func (db *DB) applyShared(ctx context.Context, changes []sqlshare.Change) ([]error, error) {
	if db.writer == nil {
		return nil, errReadOnly
	}
	ctx = context.WithoutCancel(ctx)
	tx, err := db.writer.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = tx.Rollback() }() // it does nothing after a commit
	results := make([]error, len(changes))
	for i, c := range changes {
		if results[i], err = inSavepoint(ctx, tx, c); err != nil {
			return nil, err
		}
	}
	return results, tx.Commit()
}

func inSavepoint(ctx context.Context, tx *sql.Tx, c sqlshare.Change) (result, err error) {
	if _, err := tx.ExecContext(ctx, "SAVEPOINT change"); err != nil {
		return nil, err
	}
	if result = c(ctx, tx); result != nil {
		if _, err := tx.ExecContext(ctx, "ROLLBACK TO change"); err != nil {
			return nil, result // SQLite has ended the whole transaction, as for a full disk
		}
	}
	_, err = tx.ExecContext(ctx, "RELEASE change")
	return result, err
}
