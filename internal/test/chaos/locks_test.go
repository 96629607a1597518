//go:build unix

package chaos

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"github.com/heddle/heddle/internal/test/backendtest"
)

// lockRow locks the row of a thread that meets a condition, as an operator's forgotten transaction would.
// db is the URL of a database on Postgres or MySQL.
func lockRow(db, condition string) (unlock func() error, err error) {
	pool, table, err := openThreads(db)
	if err != nil {
		return nil, err
	}
	tx, err := pool.BeginTx(context.Background(), &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	unlock = func() error { return errors.Join(tx.Rollback(), pool.Close()) }
	var locked string
	err = tx.QueryRow("SELECT id FROM " + table + " WHERE " + condition + " LIMIT 1 FOR UPDATE").Scan(&locked)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("lock a thread with %s: %w", condition, err), unlock())
	}
	return unlock, nil
}

// openThreads returns a plain pool on db, and the name of its table of threads.
func openThreads(db string) (pool *sql.DB, table string, err error) {
	u, err := url.Parse(db)
	if err != nil {
		return nil, "", err
	}
	params := u.Query()
	if params.Has("prefix") {
		pool, err = backendtest.MySQLPool(db)
		return pool, params.Get("prefix") + "threads", err
	}
	table = params.Get("schema") + ".heddle_threads"
	params.Del("schema")
	params.Set("default_query_exec_mode", "exec") // PgBouncer keeps no prepared statements
	u.RawQuery = params.Encode()
	pool, err = sql.Open("pgx", u.String())
	return pool, table, err
}

// lockSQLite takes the file's write lock.
func lockSQLite(t *testing.T, path string) (unlock func()) {
	t.Helper()
	pool, err := sql.Open("sqlite", "file:"+path+"?_txlock=immediate&_pragma=busy_timeout(60000)")
	must(t, err)
	tx, err := pool.Begin()
	must(t, err)
	return func() { must(t, errors.Join(tx.Rollback(), pool.Close())) }
}
