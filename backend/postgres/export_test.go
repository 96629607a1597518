package postgres

var Migrate = (*DB).migrate

func Prefix(db *DB) string { return db.dialect.Prefix }

func Schema(db *DB) string { return db.cfg.Schema }

const StatementBytes = statementBytes
