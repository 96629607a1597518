package postgres

var Migrate = (*DB).migrate

func Prefix(db *DB) string { return db.dialect.Prefix }

const StatementBytes = statementBytes
