package mysql

import "database/sql"

var (
	Migrator      = (*DB).migrator
	CheckSettings = checkSettings
)

func Pool(db *DB) *sql.DB { return db.pool }

const MaxTries, LockPause = maxTries, lockPause

// RenewOn replaces the pool for renewals that Open made.
func RenewOn(db *DB, pool *sql.DB) error {
	old := db.renewals
	db.renewals = pool
	return old.Close()
}
