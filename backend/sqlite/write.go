package sqlite

import (
	"context"
	"database/sql/driver"
	"errors"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
)

var errReadOnly = errors.New("the database was opened with ReadOnly")

// A change is one caller's part of a write transaction. It may run again
// after a rollback. It may return a refusal, such as checkpoint.ErrConflict, only
// before it has written anything; any other error undoes what it wrote.
type change func(ctx context.Context, tx sqlsaver.Conn) error

// write applies a change of about size bytes durably, in a transaction that
// it shares with the other changes waiting at that moment.
func (db *DB) write(ctx context.Context, size int, c change) error {
	return db.group.Do(ctx, c, size)
}

func (db *DB) applyAll(ctx context.Context, changes []change) ([]error, error) {
	results := make([]error, len(changes))
	err := db.transact(ctx, func(ctx context.Context, tx sqlsaver.Conn) error {
		for i, c := range changes {
			results[i] = c(ctx, tx)
			if results[i] != nil && !contract.IsRefusal(results[i]) {
				return results[i]
			}
		}
		return nil
	})
	return results, err
}

// transact runs c in a transaction of its own. Only the wait for the write
// lock can be cancelled: what follows is short, and an interrupted statement
// would cost the connection.
func (db *DB) transact(ctx context.Context, c change) error {
	if db.writer == nil {
		return errReadOnly
	}
	tx, err := db.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Close() }() // it only returns the connection to the pool
	if _, err := tx.ExecContext(waitOnly{ctx}, "BEGIN IMMEDIATE"); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	committed := false
	defer func() {
		if committed {
			return
		}
		if _, err := tx.ExecContext(ctx, "ROLLBACK"); err != nil {
			// Dropping the connection ends the transaction, if it is still open.
			_ = tx.Raw(func(any) error { return driver.ErrBadConn })
		}
	}()
	if err := c(ctx, tx); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, "COMMIT"); err != nil {
		return err
	}
	committed = true
	db.wal.trim(ctx, tx)
	return nil
}

// waitOnly ends whileBusy, which polls Err, but never interrupts a statement.
// An interrupted BEGIN could report failure and yet hold the lock.
type waitOnly struct{ context.Context }

func (waitOnly) Done() <-chan struct{} { return nil }
