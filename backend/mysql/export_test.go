package mysql

var Migrate = (*DB).migrate
