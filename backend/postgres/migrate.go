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

// migrate brings a component's tables up to date, or with CheckOnly checks that they are.
func (db *DB) migrate(ctx context.Context, c schema.Component) error {
	stored, err := migrator{db, db.pool}.Version(ctx, c.Name)
	if err != nil {
		return err
	}
	if pending, err := schema.Pending(c.Name, stored, len(c.Steps), db.cfg.CheckOnly); !pending {
		return err
	}
	return pgx.BeginTxFunc(ctx, db.pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "SELECT pg_advisory_xact_lock($1)", db.mode, migrationLock); err != nil {
			return err
		}
		return c.Upgrade(ctx, migrator{db, tx})
	})
}

type migrator struct {
	db   *DB
	conn interface {
		Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
		QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	}
}

// exists asks the catalog, because IF NOT EXISTS needs the right to create
// even what exists already.
func (m migrator) exists(ctx context.Context) (hasSchema, hasVersions bool, err error) {
	err = m.conn.QueryRow(ctx, `SELECT
		EXISTS (SELECT FROM pg_namespace WHERE nspname = $1),
		EXISTS (SELECT FROM pg_tables WHERE schemaname = $1 AND tablename = 'heddle_versions')`,
		m.db.mode, m.db.cfg.Schema).Scan(&hasSchema, &hasVersions)
	return hasSchema, hasVersions, err
}

func (m migrator) Version(ctx context.Context, component string) (version int, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if _, hasVersions, err := m.exists(ctx); !hasVersions {
		return 0, err
	}
	query := m.db.dialect.SQL("SELECT version FROM {p}versions WHERE component = ?")
	err = m.conn.QueryRow(ctx, query, m.db.mode, component).Scan(&version)
	if errors.Is(err, pgx.ErrNoRows) {
		return 0, nil
	}
	return version, err
}

func (m migrator) Apply(ctx context.Context, component string, version int, statements []string) error {
	hasSchema, hasVersions, err := m.exists(ctx)
	if err != nil {
		return err
	}
	if !hasSchema {
		if _, err := m.conn.Exec(ctx, "CREATE SCHEMA "+pgx.Identifier{m.db.cfg.Schema}.Sanitize()); err != nil {
			return err
		}
	}
	if !hasVersions {
		statements = append([]string{"CREATE TABLE {p}versions (component text PRIMARY KEY, version integer NOT NULL)"}, statements...)
	}
	for _, statement := range statements {
		if _, err := m.conn.Exec(ctx, m.db.dialect.Tables(statement)); err != nil {
			return err
		}
	}
	_, err = m.conn.Exec(ctx, m.db.dialect.SQL(`INSERT INTO {p}versions VALUES (?, ?)
		ON CONFLICT (component) DO UPDATE SET version = excluded.version`), m.db.mode, component, version)
	return err
}
