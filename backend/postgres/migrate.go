package postgres

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/heddle/heddle/backend/internal/schema"
)

// migrationLock is "heddle" in ASCII. It is held for one transaction, which poolers allow.
const migrationLock int64 = 0x686564646c65

func (db *DB) migrator() schema.Migrator {
	return schema.Migrator{
		Dialect:        db.dialect,
		CheckOnly:      db.cfg.CheckOnly,
		Pool:           migrationConn{db.pool, db.mode},
		Locked:         db.withMigrationLock,
		HasVersions:    db.hasVersions,
		CreateVersions: db.createVersions,
		SetVersion:     "INSERT INTO {p}versions VALUES (?, ?) ON CONFLICT (component) DO UPDATE SET version = excluded.version",
	}
}

func (db *DB) withMigrationLock(ctx context.Context, work func(context.Context, schema.Conn) error) error {
	return pgx.BeginTxFunc(ctx, db.pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) error {
		conn := migrationConn{tx, db.mode}
		if err := conn.Exec(ctx, "SELECT pg_advisory_xact_lock($1)", migrationLock); err != nil {
			return err
		}
		return work(ctx, conn)
	})
}

func (db *DB) hasVersions(ctx context.Context, conn schema.Conn) (bool, error) {
	found, err := conn.Number(ctx, "SELECT 1 FROM pg_tables WHERE schemaname = $1 AND tablename = 'heddle_versions'", db.cfg.Schema)
	return found == 1, err
}

// createVersions also creates the Postgres schema. It asks the catalog first, because
// IF NOT EXISTS needs the right to create even what exists already.
func (db *DB) createVersions(ctx context.Context, conn schema.Conn) error {
	found, err := conn.Number(ctx, "SELECT 1 FROM pg_namespace WHERE nspname = $1", db.cfg.Schema)
	if err != nil {
		return err
	}
	if found == 0 {
		if err := conn.Exec(ctx, "CREATE SCHEMA "+pgx.Identifier{db.cfg.Schema}.Sanitize()); err != nil {
			return err
		}
	}
	return conn.Exec(ctx, db.dialect.Tables("CREATE TABLE {p}versions (component text PRIMARY KEY, version integer NOT NULL)"))
}

// migrationConn is the schema.Conn for a pool or a transaction of pgx.
type migrationConn struct {
	conn interface {
		Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
		QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	}
	mode pgx.QueryExecMode
}

// Exec gives pgx no mode for a statement without arguments, so that it is sent as plain text.
func (c migrationConn) Exec(ctx context.Context, statement string, args ...any) error {
	if len(args) > 0 {
		args = append([]any{c.mode}, args...)
	}
	_, err := c.conn.Exec(ctx, statement, args...)
	return err
}

func (c migrationConn) Number(ctx context.Context, query string, args ...any) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	var n int
	err := c.conn.QueryRow(ctx, query, append([]any{c.mode}, args...)...).Scan(&n)
	if errors.Is(err, pgx.ErrNoRows) {
		return 0, nil
	}
	return n, err
}
