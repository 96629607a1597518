package mysql

import (
	"context"
	"database/sql"
	sqldriver "database/sql/driver"
	"errors"
	"math/rand/v2"
	"time"

	driver "github.com/go-sql-driver/mysql"

	"github.com/heddle/heddle/backend/internal/sqlsaver"
)

// The server's error numbers.
const (
	errDuplicateKey        = 1062
	errNoSuchTable         = 1146
	errLockWait            = 1205
	errDeadlock            = 1213
	errOptionPrevents      = 1290 // the option is read_only
	errReadOnlyTransaction = 1792
	errReadOnlyMode        = 1836
)

// maxTries is above poolSize, so that one write can get past a whole pool of stale connections.
const maxTries = 20

// lockPause is the wait between two tries on a locked row. All tries together outlast the session of a frozen writer.
const lockPause = time.Second

// write runs change on one connection, and again if it certainly had no effect:
// it lost a race, by a deadlock or by inserting a row that it had just found
// missing, it found a row locked, or it reached a server that a failover has made read-only.
func write(ctx context.Context, pool *sql.DB, change func(*sql.Conn) error) error {
	for try := 1; ; try++ {
		err := writeOnce(ctx, pool, change)
		pause := rand.N(time.Duration(try) * time.Millisecond)
		switch n := errorNumber(err); {
		case try == maxTries:
			return err
		case n == errLockWait:
			pause = lockPause
		case n != errDeadlock && n != errDuplicateKey && !isReadOnly(err):
			return err
		}
		select {
		case <-ctx.Done():
			return errors.Join(ctx.Err(), err)
		case <-time.After(pause):
		}
	}
}

func writeOnce(ctx context.Context, pool *sql.DB, change func(*sql.Conn) error) error {
	conn, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }() // it fails only if the connection is closed already
	err = change(conn)
	if isReadOnly(err) {
		// A new connection finds the new primary. The driver's rejectReadOnly would hide the cause.
		discard(conn)
	}
	return err
}

// discard closes a connection instead of returning it to its pool.
func discard(conn *sql.Conn) {
	_ = conn.Raw(func(any) error { return sqldriver.ErrBadConn })
}

// transact is write in a transaction. It uses no sql.Tx, whose COMMIT and
// ROLLBACK the driver sends without a context: on a dead connection they hang.
func transact(ctx context.Context, pool *sql.DB, change func(tx sqlsaver.Conn) error) error {
	return write(ctx, pool, func(conn *sql.Conn) error {
		exec := func(statement string) error {
			_, err := conn.ExecContext(ctx, statement)
			return err
		}
		committed := false
		defer func() {
			if !committed && exec("ROLLBACK") != nil {
				discard(conn)
			}
		}()
		// The default level would lock the gaps between rows, and so other threads.
		if err := exec("SET TRANSACTION ISOLATION LEVEL READ COMMITTED"); err != nil {
			return err
		}
		if err := exec("START TRANSACTION"); err != nil {
			return err
		}
		if err := change(conn); err != nil {
			return err
		}
		err := exec("COMMIT")
		committed = err == nil
		return err
	})
}

func isReadOnly(err error) bool {
	n := errorNumber(err)
	return n == errOptionPrevents || n == errReadOnlyTransaction || n == errReadOnlyMode
}

func errorNumber(err error) uint16 {
	if e, ok := errors.AsType[*driver.MySQLError](err); ok {
		return e.Number
	}
	return 0
}
