package mysql

import "database/sql"

var (
	Migrator      = (*DB).migrator
	CheckSettings = checkSettings
)

func Pool(db *DB) *sql.DB { return db.pool }

const MaxTries, LockPause = maxTries, lockPause
