package postgres

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/heddle/heddle/backend/internal/serverschema"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/sqlshare"
)

// lender lets package server keep its tables in the same schema.
type lender = sqlshare.Lender

func (db *DB) share() *sqlshare.DB {
	pool := db.lentPool()
	return &sqlshare.DB{
		Reader:      pool,
		Writer:      pool,
		Schema:      db.cfg.Schema,
		CheckOnly:   db.cfg.CheckOnly,
		SQL:         db.dialect.SQL,
		Clock:       db.dialect.Clock,
		LabelHash:   sqlsaver.LabelHash,
		Write:       db.writeShared,
		Commit:      db.commitShared,
		Prepared:    db.prepared,
		Unavailable: unavailable,
		Migrate: func(ctx context.Context) error {
			return db.migrator().Migrate(ctx, serverschema.Postgres(attachedFunction, attachedStepsFunction))
		},
	}
}

func (db *DB) prepared(args ...any) []any {
	if !db.prepares.Load() {
		return args
	}
	return append([]any{pgx.QueryExecModeCacheStatement}, args...)
}

// commitSharedSQL waits for a lock for as long as the transaction's other statements do.
var commitSharedSQL = strings.TrimSuffix(commitSQL, briefly) + "::text"

func (db *DB) commitShared(ctx context.Context, tx *sql.Tx, c checkpoint.Commit) error {
	var k commitColumns
	k.add(&c)
	var conflicts string
	if err := tx.QueryRowContext(ctx, db.dialect.SQL(commitSharedSQL), k.args()...).Scan(&conflicts); err != nil {
		return err
	}
	if conflicts != "{}" {
		return checkpoint.ErrConflict
	}
	return nil
}

func (db *DB) writeShared(ctx context.Context, change sqlshare.Change) error {
	const tries = 5
	ctx = context.WithoutCancel(ctx)
	for try := 1; ; try++ {
		err := db.tryShared(ctx, change)
		if !hasCode(err, deadlock) || try == tries {
			return err
		}
	}
}

func (db *DB) tryShared(ctx context.Context, change sqlshare.Change) error {
	tx, err := db.lentPool().BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it does nothing after a commit
	if err := change(ctx, tx); err != nil {
		return err
	}
	return tx.Commit()
}

func unavailable(err error) bool {
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return true
	}
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		// The connection, resources, a shutdown or timeout, a standby, a transaction that idled, a locked row.
		classes := []string{"08", "53", "57", readOnly, "25P03", lockNotAvailable}
		return slices.ContainsFunc(classes, func(class string) bool { return strings.HasPrefix(e.Code, class) })
	}
	return errors.Is(err, pgconn.ErrConnClosed) || sqlsaver.Disconnected(err)
}
