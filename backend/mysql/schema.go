package mysql

import (
	"context"
	"database/sql"
	"errors"

	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
)

// MySQL cannot roll DDL back, so a step that was cut short runs again: every
// statement must be safe to repeat. Text is binary, as collations ignore case
// or trailing spaces.
var checkpointSchema = schema.Component{Name: "checkpoint", Steps: [][]string{{
	`CREATE TABLE IF NOT EXISTS {p}threads (
		ref     BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
		id      VARBINARY(255) NOT NULL,
		rev     BINARY(16) NOT NULL,
		seq     BIGINT NOT NULL,
		graph   VARBINARY(255) NOT NULL,
		phase   VARBINARY(255) NOT NULL,
		owner   VARBINARY(255) NOT NULL,
		due     BIGINT,
		created BIGINT NOT NULL,
		updated BIGINT NOT NULL,
		UNIQUE KEY by_id (id),
		KEY by_due (due),
		KEY by_created (created, id),
		KEY by_updated (updated, id),
		KEY by_graph (graph, updated, id),
		KEY by_phase (phase, updated, id)
	) ENGINE = InnoDB`,
	`CREATE TABLE IF NOT EXISTS {p}records (
		thread BIGINT NOT NULL,
		pos    BINARY(24) NOT NULL,
		data   MEDIUMBLOB NOT NULL,
		PRIMARY KEY (thread, pos)
	) ENGINE = InnoDB`,
	`CREATE TABLE IF NOT EXISTS {p}labels (
		thread BIGINT NOT NULL,
		name   VARBINARY(255) NOT NULL,
		hash   BIGINT NOT NULL,
		value  MEDIUMBLOB NOT NULL,
		PRIMARY KEY (thread, name),
		KEY by_hash (hash)
	) ENGINE = InnoDB`,
}}}

// migrate brings a component's tables up to date, or with CheckOnly checks that they are.
func (db *DB) migrate(ctx context.Context, c schema.Component) error {
	stored, err := migrator{db.dialect, db.pool}.Version(ctx, c.Name)
	if err != nil {
		return err
	}
	if pending, err := schema.Pending(c.Name, stored, len(c.Steps), db.cfg.CheckOnly); !pending {
		return err
	}
	conn, err := db.pool.Conn(ctx)
	if err != nil {
		return err
	}
	// Dropping the connection frees the lock, whatever state it is left in.
	defer discard(conn)
	for locked := false; !locked; {
		err := conn.QueryRowContext(ctx, "SELECT GET_LOCK(CONCAT('heddle.migrate.', ?), 5)", db.cfg.Prefix).Scan(&locked)
		if err != nil {
			return err
		}
	}
	return c.Upgrade(ctx, migrator{db.dialect, conn})
}

type migrator struct {
	dialect *sqlsaver.Dialect
	conn    sqlsaver.Conn
}

func (m migrator) Version(ctx context.Context, component string) (version int, err error) {
	err = m.conn.QueryRowContext(ctx, m.dialect.Tables("SELECT version FROM {p}versions WHERE component = ?"), component).Scan(&version)
	if errors.Is(err, sql.ErrNoRows) || errorNumber(err) == errNoSuchTable {
		return 0, nil
	}
	return version, err
}

func (m migrator) Apply(ctx context.Context, component string, version int, statements []string) error {
	const versions = "CREATE TABLE IF NOT EXISTS {p}versions (component VARBINARY(64) PRIMARY KEY, version INT NOT NULL) ENGINE = InnoDB"
	for _, statement := range append([]string{versions}, statements...) {
		if _, err := m.conn.ExecContext(ctx, m.dialect.Tables(statement)); err != nil {
			return err
		}
	}
	_, err := m.conn.ExecContext(ctx, m.dialect.Tables("REPLACE INTO {p}versions VALUES (?, ?)"), component, version)
	return err
}
