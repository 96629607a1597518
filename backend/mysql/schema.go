package mysql

import (
	"context"

	"github.com/heddle/heddle/backend/internal/schema"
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

func (db *DB) migrator() schema.Migrator {
	return schema.Migrator{
		Dialect:   db.dialect,
		CheckOnly: db.cfg.CheckOnly,
		Pool:      schema.On(db.pool),
		Locked:    db.withMigrationLock,
		HasVersions: func(ctx context.Context, conn schema.Conn) (bool, error) {
			_, err := conn.Number(ctx, db.dialect.Tables("SELECT 1 FROM {p}versions LIMIT 1"))
			if errorNumber(err) == errNoSuchTable {
				return false, nil
			}
			return err == nil, err
		},
		CreateVersions: func(ctx context.Context, conn schema.Conn) error {
			const create = "CREATE TABLE IF NOT EXISTS {p}versions (component VARBINARY(64) PRIMARY KEY, version INT NOT NULL) ENGINE = InnoDB"
			return conn.Exec(ctx, db.dialect.Tables(create))
		},
		SetVersion: "REPLACE INTO {p}versions VALUES (?, ?)",
	}
}

func (db *DB) withMigrationLock(ctx context.Context, work func(context.Context, schema.Conn) error) error {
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
	return work(ctx, schema.On(conn))
}
