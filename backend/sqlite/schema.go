package sqlite

import (
	"context"
	"database/sql"
	"errors"

	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
)

// Records and labels keep their rowid. Without one, a row above a quarter of
// a page spills into an overflow page of its own, so 1 KB would take 4.
var checkpointSchema = schema.Component{Name: "checkpoint", Steps: [][]string{{
	`CREATE TABLE {p}threads (
		ref     INTEGER PRIMARY KEY,
		id      TEXT NOT NULL UNIQUE,
		rev     BLOB NOT NULL,
		seq     INTEGER NOT NULL,
		graph   TEXT NOT NULL,
		phase   TEXT NOT NULL,
		owner   TEXT NOT NULL,
		due     INTEGER,
		holder  INTEGER,
		created INTEGER NOT NULL,
		updated INTEGER NOT NULL
	) STRICT`,
	`CREATE INDEX {p}threads_due ON {p}threads (due) WHERE due IS NOT NULL`,
	`CREATE INDEX {p}threads_holder ON {p}threads (holder) WHERE holder IS NOT NULL`,
	`CREATE INDEX {p}threads_created ON {p}threads (created, id)`,
	`CREATE INDEX {p}threads_updated ON {p}threads (updated, id)`,
	`CREATE INDEX {p}threads_graph ON {p}threads (graph, updated, id)`,
	`CREATE INDEX {p}threads_phase ON {p}threads (phase, updated, id) WHERE phase <> 'idle'`,
	`CREATE TABLE {p}records (
		thread INTEGER NOT NULL,
		pos    BLOB NOT NULL,
		data   BLOB NOT NULL,
		UNIQUE (thread, pos)
	) STRICT`,
	`CREATE TABLE {p}labels (
		thread INTEGER NOT NULL,
		name   TEXT NOT NULL,
		hash   INTEGER NOT NULL,
		value  TEXT NOT NULL,
		UNIQUE (thread, name)
	) STRICT`,
	`CREATE INDEX {p}labels_hash ON {p}labels (hash)`,
}}}

// migrate brings a component's tables up to date, or with CheckOnly checks that they are.
func (db *DB) migrate(ctx context.Context, c schema.Component) error {
	stored, err := migrator{db.dialect, db.readers}.Version(ctx, c.Name)
	if err != nil {
		return err
	}
	if pending, err := schema.Pending(c.Name, stored, len(c.Steps), db.cfg.CheckOnly); !pending {
		return err
	}
	return db.transact(ctx, func(ctx context.Context, tx sqlsaver.Conn) error {
		return c.Upgrade(ctx, migrator{db.dialect, tx})
	})
}

type migrator struct {
	dialect *sqlsaver.Dialect
	conn    sqlsaver.Conn
}

func (m migrator) Version(ctx context.Context, component string) (version int, err error) {
	err = m.conn.QueryRowContext(ctx, m.dialect.Tables("SELECT 0 FROM sqlite_schema WHERE name = '{p}versions'")).Scan(&version)
	if err == nil {
		err = m.conn.QueryRowContext(ctx, m.dialect.Tables("SELECT version FROM {p}versions WHERE component = ?"), component).Scan(&version)
	}
	if errors.Is(err, sql.ErrNoRows) {
		return 0, nil
	}
	return version, err
}

func (m migrator) Apply(ctx context.Context, component string, version int, statements []string) error {
	const versions = "CREATE TABLE IF NOT EXISTS {p}versions (component TEXT PRIMARY KEY, version INTEGER NOT NULL) STRICT, WITHOUT ROWID"
	for _, statement := range append([]string{versions}, statements...) {
		if _, err := m.conn.ExecContext(ctx, m.dialect.Tables(statement)); err != nil {
			return err
		}
	}
	_, err := m.conn.ExecContext(ctx, m.dialect.Tables("REPLACE INTO {p}versions VALUES (?, ?)"), component, version)
	return err
}
