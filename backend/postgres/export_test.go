package postgres

var Migrate = (*DB).migrate
