package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/heddle/heddle/backend/internal/serverschema"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/batch"
	"github.com/heddle/heddle/internal/sqlshare"
)

// lender lets package server keep its tables in the same file.
type lender = sqlshare.Lender

func (db *DB) share() *sqlshare.DB {
	group := batch.New(1, db.applyShared)
	return &sqlshare.DB{
		Reader:    db.readers,
		Writer:    db.writer,
		CheckOnly: db.cfg.CheckOnly,
		SQL:       db.dialect.SQL,
		Clock:     db.dialect.Clock,
		LabelHash: sqlsaver.LabelHash,
		// The changes that wait for the writer share a sync of the disk.
		Write: func(ctx context.Context, c sqlshare.Change) error {
			return group.Do(context.WithoutCancel(ctx), c, 0)
		},
		Commit:      func(ctx context.Context, tx *sql.Tx, c checkpoint.Commit) error { return db.writes.Commit(ctx, tx, &c) },
		Prepared:    func(args ...any) []any { return args }, // as every statement is
		Unavailable: unavailable,
		Migrate:     func(ctx context.Context) error { return db.migrator().Migrate(ctx, serverschema.SQLite()) },
	}
}

func unavailable(err error) bool {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return slices.Contains([]int{sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}, e.Code()&0xff)
	}
	return sqlsaver.Disconnected(err)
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
		results[i], err = inSavepoint(ctx, tx, c)
		if err != nil {
			return nil, err
		}
	}
	return results, tx.Commit()
}

func inSavepoint(ctx context.Context, tx *sql.Tx, c sqlshare.Change) (result, err error) {
	if _, err := tx.ExecContext(ctx, "SAVEPOINT change"); err != nil {
		return nil, err
	}
	result = c(ctx, tx)
	if result != nil {
		if _, err := tx.ExecContext(ctx, "ROLLBACK TO change"); err != nil {
			return nil, result // SQLite has ended the whole transaction, as for a full disk
		}
	}
	_, err = tx.ExecContext(ctx, "RELEASE change")
	return result, err
}
