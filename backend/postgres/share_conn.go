package postgres

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"io"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/heddle/heddle/backend/internal/sqlsaver"
)

// beginLent starts each of a server's transactions, River's too. It makes Postgres end one whose
// process has frozen, so that its locks do not hold up the other replicas, refuse one that
// waits long for a lock, and sync its commit even where that is turned off.
const beginLent = `BEGIN ISOLATION LEVEL READ COMMITTED;
	SELECT set_config('idle_in_transaction_session_timeout', '10s', true), set_config('lock_timeout', '3s', true),
	CASE WHEN current_setting('synchronous_commit') = 'off' THEN set_config('synchronous_commit', 'on', true) END`

// lentPool returns pgx's own adapter to database/sql, with beginLent in place of a plain BEGIN
// and a deadline for each statement. It has a goroutine, so it is opened only for a server.
func (db *DB) lentPool() *sql.DB {
	db.lending.Do(func() {
		db.lent = sql.OpenDB(connector{stdlib.GetPoolConnector(db.pool), db.pool})
		db.lent.SetMaxIdleConns(0) // the pool keeps them
	})
	return db.lent
}

// watchLent watches a statement for silence. If the caller has set a deadline, as for a slow one, that counts instead.
func watchLent(ctx context.Context) *sqlsaver.Watch {
	limit := sqlsaver.Silence
	if deadline, ok := ctx.Deadline(); ok {
		limit = time.Until(deadline)
	}
	return sqlsaver.NewWatch(ctx, limit)
}

type connector struct {
	driver.Connector
	pool *pgxpool.Pool
}

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	watch := watchLent(ctx)
	conn, err := c.Connector.Connect(watch)
	err = watch.End(err)
	if err != nil {
		return nil, err
	}
	return guardedConn{conn.(*stdlib.Conn), c.pool}, nil
}

type guardedConn struct {
	*stdlib.Conn
	pool *pgxpool.Pool
}

// end ends a statement's watch, and returns its error.
func (c guardedConn) end(watch *sqlsaver.Watch, err error) error {
	if hasCode(err, readOnly) {
		c.pool.Reset() // a failover has left the pool on a standby
	}
	return watch.End(err)
}

func (c guardedConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	watch := watchLent(ctx)
	result, err := c.Conn.ExecContext(watch, query, args)
	return result, c.end(watch, err)
}

func (c guardedConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	watch := watchLent(ctx)
	rows, err := c.Conn.QueryContext(watch, query, args)
	if err != nil {
		return nil, c.end(watch, err)
	}
	return watchedRows{rows.(*stdlib.Rows), watch}, nil
}

func (c guardedConn) BeginTx(ctx context.Context, _ driver.TxOptions) (driver.Tx, error) {
	watch := watchLent(ctx)
	tx, err := c.Conn.Conn().BeginTx(watch, pgx.TxOptions{BeginQuery: beginLent})
	return guardedTx{ctx, tx}, c.end(watch, err)
}

type watchedRows struct {
	*stdlib.Rows
	watch *sqlsaver.Watch
}

func (r watchedRows) Next(dest []driver.Value) error {
	r.watch.Heard()
	err := r.Rows.Next(dest)
	if err == io.EOF { //nolint:errorlint // database/sql wants this very value
		return err
	}
	return r.watch.Explain(err)
}

func (r watchedRows) Close() error { return r.watch.End(r.Rows.Close()) }

type guardedTx struct {
	ctx context.Context
	tx  pgx.Tx
}

func (t guardedTx) Commit() error {
	watch := watchLent(t.ctx)
	return watch.End(t.tx.Commit(watch))
}

func (t guardedTx) Rollback() error {
	watch := watchLent(t.ctx)
	return watch.End(t.tx.Rollback(watch))
}
