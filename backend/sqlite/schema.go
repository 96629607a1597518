package sqlite

import (
	"context"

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

func (db *DB) migrator() schema.Migrator {
	return schema.Migrator{
		Dialect:   db.dialect,
		CheckOnly: db.cfg.CheckOnly,
		Pool:      schema.On(db.readers),
		// A transaction has the database's one write lock.
		Locked: func(ctx context.Context, work func(context.Context, schema.Conn) error) error {
			return db.transact(ctx, func(ctx context.Context, tx sqlsaver.Conn) error { return work(ctx, schema.On(tx)) })
		},
		HasVersions: func(ctx context.Context, conn schema.Conn) (bool, error) {
			found, err := conn.Number(ctx, db.dialect.Tables("SELECT 1 FROM sqlite_schema WHERE name = '{p}versions'"))
			return found == 1, err
		},
		CreateVersions: func(ctx context.Context, conn schema.Conn) error {
			const create = "CREATE TABLE IF NOT EXISTS {p}versions (component TEXT PRIMARY KEY, version INTEGER NOT NULL) STRICT, WITHOUT ROWID"
			return conn.Exec(ctx, db.dialect.Tables(create))
		},
		SetVersion: "REPLACE INTO {p}versions VALUES (?, ?)",
	}
}
