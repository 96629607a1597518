package postgres

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/puddle/v2"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
)

// Postgres's error codes.
const (
	readOnly             = "25006"
	unknownStatement     = "26000"
	serializationFailure = "40001"
	deadlock             = "40P01"
	notAllowed           = "42501"
	duplicateStatement   = "42P05"
	lockNotAvailable     = "55P03"
)

// begin starts a transaction. The timeout frees its locks if this process
// freezes, so that others can take over its threads.
const begin = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '30s'"

// errUnanswered marks a statement that may have taken effect.
var errUnanswered = errors.New("the connection broke before the reply")

func hasCode(err error, codes ...string) bool {
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && slices.Contains(codes, e.Code)
}

// inspectSession finds out how statements must be sent, and refuses what cannot work.
func (db *DB) inspectSession(ctx context.Context) error {
	conn, err := db.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	const query = `SELECT pg_backend_pid(), current_setting('default_transaction_isolation'),
		current_setting('synchronous_commit'), current_setting('server_encoding'), current_setting('client_encoding')`
	var pid int64
	var isolation, synchronous, stored, sent string
	if err := conn.QueryRow(ctx, query, db.mode).Scan(&pid, &isolation, &synchronous, &stored, &sent); err != nil {
		return err
	}
	switch keepsBytes := []string{"UTF8", "SQL_ASCII"}; {
	case !slices.Contains(keepsBytes, stored):
		return fmt.Errorf("the database's encoding is %s, which cannot hold every id: create one with ENCODING 'UTF8'", stored)
	case !slices.Contains(keepsBytes, sent):
		return fmt.Errorf("the connection's encoding is %s, which would garble ids: add client_encoding=UTF8 to the URL", sent)
	}
	// A pooler greets its clients with a process id of its own making.
	direct := pid == int64(conn.Conn().PgConn().PID())
	db.prepares.Store(direct && conn.Conn().Config().StatementCacheCapacity > 0)

	// A stricter level would fail commits to unrelated threads that share a page of an index.
	if synchronous == "off" {
		db.begin = begin + "; SET LOCAL synchronous_commit = on"
	} else if isolation != "read committed" {
		db.begin = begin
	}
	return nil
}

// modeFor prepares only calls of functions, whose plans never change. Any
// other statement is planned for its arguments and for the table's present size.
func (db *DB) modeFor(query string) pgx.QueryExecMode {
	if db.prepares.Load() && db.calls[query] {
		return pgx.QueryExecModeCacheStatement
	}
	return db.mode
}

// on returns a Querier for statements that are safe to repeat. It tries again
// when the server has dropped the connection or asks for a retry, unless it
// has passed on a row. After a restart every pooled connection is dead, so it
// allows one try for each.
func (db *DB) on(pool *pgxpool.Pool) sqlsaver.Querier {
	return db.retrying(pool, true)
}

// retrying sends a statement again if it certainly had no effect, or with
// repeatable also if it may have had one. Without, that is errUnanswered.
func (db *DB) retrying(pool *pgxpool.Pool, repeatable bool) sqlsaver.Querier {
	tries := int(pool.Config().MaxConns) + 2
	return func(ctx context.Context, query string, args []any, each func(sqlsaver.Rows) error) error {
		started := false
		reconnected := false
		noting := func(row sqlsaver.Rows) error {
			started = true
			return each(row)
		}
		for try := 1; ; try++ {
			conn, err := pool.Acquire(ctx)
			if errors.Is(err, puddle.ErrClosedPool) {
				return contract.Permanent(err)
			}
			if err != nil {
				return err
			}
			dropped, err := db.queryOnce(ctx, conn, query, args, noting)
			if err != nil && dropped && !repeatable && ctx.Err() == nil && (started || !pgconn.SafeToRetry(err)) {
				return fmt.Errorf("%w: %w", errUnanswered, err)
			}
			if err == nil || started || try == tries || ctx.Err() != nil {
				return err
			}
			switch {
			case dropped && repeatable, pgconn.SafeToRetry(err), hasCode(err, serializationFailure, deadlock):
			case hasCode(err, unknownStatement, duplicateStatement): // there is a pooler after all
				db.prepares.Store(false)
			case hasCode(err, readOnly) && !reconnected: // a failover has left the pool on a standby
				pool.Reset()
				reconnected = true
			default:
				return err
			}
		}
	}
}

// queryOnce releases conn, and reports whether it broke.
func (db *DB) queryOnce(ctx context.Context, conn *pgxpool.Conn, query string, args []any, each func(sqlsaver.Rows) error) (dropped bool, err error) {
	defer conn.Release()
	err = db.durably(ctx, conn, func() error {
		rows, err := conn.Query(ctx, query, append([]any{db.modeFor(query)}, args...)...)
		if err != nil {
			return err
		}
		defer rows.Close()
		return sqlsaver.EachRow(rows, each)
	})
	return conn.Conn().IsClosed(), err
}

// durably calls run in a transaction, if the session's defaults do not suit Heddle.
func (db *DB) durably(ctx context.Context, conn *pgxpool.Conn, run func() error) error {
	if db.begin == "" {
		return run()
	}
	return pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{BeginQuery: db.begin}, func(pgx.Tx) error { return run() })
}
