package schema

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/heddle/heddle/backend/internal/sqlsaver"
)

// Migrator migrates one SQL database, whose table {p}versions has a row for each
// component. Its fields are all that differs between the databases.
type Migrator struct {
	Dialect *sqlsaver.Dialect
	// CheckOnly makes it an error if a migration is needed.
	CheckOnly bool
	// Pool reads a version without the lock.
	Pool Conn
	// Locked calls work while no other process can migrate the database.
	Locked func(ctx context.Context, work func(context.Context, Conn) error) error
	// HasVersions reports whether the table of versions exists, and CreateVersions makes it.
	HasVersions    func(context.Context, Conn) (bool, error)
	CreateVersions func(context.Context, Conn) error
	// SetVersion is the statement that inserts or replaces a row, given a component and a version.
	SetVersion string
}

// Conn is a pool, a connection or a transaction of any driver.
type Conn interface {
	Exec(ctx context.Context, statement string, args ...any) error
	// Number returns the one value that a query selects, or 0 if it selects no row.
	Number(ctx context.Context, query string, args ...any) (int, error)
}

// Migrate brings a component's tables up to date, or with CheckOnly checks that they are.
func (m Migrator) Migrate(ctx context.Context, c Component) error {
	stored, err := m.Version(ctx, c.Name)
	if err != nil {
		return err
	}
	if pending, err := Pending(c.Name, stored, len(c.Steps), m.CheckOnly); !pending {
		return err
	}
	return m.Locked(ctx, func(ctx context.Context, conn Conn) error { return m.upgrade(ctx, conn, c) })
}

// Version returns a component's version, or 0 if it was never installed.
func (m Migrator) Version(ctx context.Context, component string) (int, error) {
	return m.VersionOn(ctx, m.Pool, component)
}

// VersionOn is Version as one connection or transaction sees it.
func (m Migrator) VersionOn(ctx context.Context, conn Conn, component string) (int, error) {
	if exists, err := m.HasVersions(ctx, conn); !exists {
		return 0, err
	}
	return conn.Number(ctx, m.Dialect.SQL("SELECT version FROM {p}versions WHERE component = ?"), component)
}

// upgrade applies the steps that the database lacks. It reads the version again,
// since another process may have migrated while this one waited for the lock.
func (m Migrator) upgrade(ctx context.Context, conn Conn, c Component) error {
	stored, err := m.VersionOn(ctx, conn, c.Name)
	if err != nil {
		return err
	}
	if pending, err := Pending(c.Name, stored, len(c.Steps), false); !pending {
		return err
	}
	for version := stored + 1; version <= len(c.Steps); version++ {
		if err := m.apply(ctx, conn, c, version); err != nil {
			return fmt.Errorf("migrate the %s schema to version %d: %w", c.Name, version, err)
		}
	}
	return nil
}

// apply runs the step that leads to a version, and records that version.
func (m Migrator) apply(ctx context.Context, conn Conn, c Component, version int) error {
	exists, err := m.HasVersions(ctx, conn)
	if err != nil {
		return err
	}
	if !exists {
		if err := m.CreateVersions(ctx, conn); err != nil {
			return err
		}
	}
	for _, statement := range c.Steps[version-1] {
		if err := conn.Exec(ctx, m.Dialect.Tables(statement)); err != nil {
			return err
		}
	}
	return conn.Exec(ctx, m.Dialect.SQL(m.SetVersion), c.Name, version)
}

// On returns the Conn for one of database/sql.
func On(conn sqlsaver.Conn) Conn { return sqlConn{conn} }

type sqlConn struct{ conn sqlsaver.Conn }

func (c sqlConn) Exec(ctx context.Context, statement string, args ...any) error {
	_, err := c.conn.ExecContext(ctx, statement, args...)
	return err
}

func (c sqlConn) Number(ctx context.Context, query string, args ...any) (int, error) {
	var n int
	err := c.conn.QueryRowContext(ctx, query, args...).Scan(&n)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, nil
	}
	return n, err
}
