package postgres

var Migrator = (*DB).migrator

func Prefix(db *DB) string { return db.dialect.Prefix }

func Schema(db *DB) string { return db.cfg.Schema }

const StatementBytes = statementBytes
