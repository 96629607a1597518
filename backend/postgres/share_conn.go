package postgres

import (
	"context"
	"database/sql"
	"database/sql/driver"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// beginLent starts each of a server's transactions, River's too. It makes Postgres end one whose
// process has frozen, so that its locks do not hold up the other replicas, and
// sync its commit even where that is turned off.
const beginLent = `BEGIN ISOLATION LEVEL READ COMMITTED; SELECT set_config('idle_in_transaction_session_timeout', '10s', true),
	CASE WHEN current_setting('synchronous_commit') = 'off' THEN set_config('synchronous_commit', 'on', true) END`

// lentPool returns pgx's own adapter to database/sql, with beginLent in place of a plain BEGIN.
// It has a goroutine, so it is opened only for a server.
func (db *DB) lentPool() *sql.DB {
	db.lending.Do(func() {
		db.lent = sql.OpenDB(connector{stdlib.GetPoolConnector(db.pool)})
		db.lent.SetMaxIdleConns(0) // the pool keeps them
	})
	return db.lent
}

type connector struct{ driver.Connector }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return guardedConn{conn.(*stdlib.Conn)}, nil
}

type guardedConn struct{ *stdlib.Conn }

func (c guardedConn) BeginTx(ctx context.Context, _ driver.TxOptions) (driver.Tx, error) {
	tx, err := c.Conn.Conn().BeginTx(ctx, pgx.TxOptions{BeginQuery: beginLent})
	return guardedTx{ctx, tx}, err
}

type guardedTx struct {
	ctx context.Context
	tx  pgx.Tx
}

func (t guardedTx) Commit() error   { return t.tx.Commit(t.ctx) }
func (t guardedTx) Rollback() error { return t.tx.Rollback(t.ctx) }
