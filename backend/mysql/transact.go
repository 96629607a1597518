package mysql

import (
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"time"

	driver "github.com/go-sql-driver/mysql"

	"github.com/heddle/heddle/backend/internal/sqlsaver"
)

// The server's error numbers.
const (
	errDuplicateKey = 1062
	errNoSuchTable  = 1146
	errDeadlock     = 1213
)

const maxTries = 20

// transact runs change in a transaction, and again if it lost a race: by a
// deadlock, or by inserting a row that it had just found missing.
func transact(ctx context.Context, pool *sql.DB, change func(tx sqlsaver.Conn) error) error {
	for try := 1; ; try++ {
		err := transactOnce(ctx, pool, change)
		if errors.Is(err, sql.ErrTxDone) && ctx.Err() != nil {
			return ctx.Err()
		}
		if n := errorNumber(err); n != errDeadlock && n != errDuplicateKey || try == maxTries {
			return err
		}
		time.Sleep(rand.N(time.Duration(try) * time.Millisecond))
	}
}

func transactOnce(ctx context.Context, pool *sql.DB, change func(tx sqlsaver.Conn) error) error {
	// The default level would lock the gaps between rows, and so other threads.
	tx, err := pool.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // if it fails the connection is gone, and the transaction with it
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func errorNumber(err error) uint16 {
	if e, ok := errors.AsType[*driver.MySQLError](err); ok {
		return e.Number
	}
	return 0
}
