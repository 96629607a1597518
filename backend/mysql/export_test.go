package mysql

import "database/sql"

var (
	Migrate       = (*DB).migrate
	CheckSettings = checkSettings
)

func Pool(db *DB) *sql.DB { return db.pool }

const MaxTries, LockPause = maxTries, lockPause
