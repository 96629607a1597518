package mysql

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
)

// renewBatch keeps a statement within max_allowed_packet, and its locks brief. MariaDB would turn a list of 1,000 into a join.
const renewBatch = 500

// Commit implements [checkpoint.Saver].
func (db *DB) Commit(ctx context.Context, c checkpoint.Commit) error {
	err := contract.CheckCommit(&c)
	if err == nil {
		err = transact(ctx, db.pool, func(tx sqlsaver.Conn) error { return db.writes.Commit(ctx, tx, &c) })
	}
	if err != nil && db.open.Err() != nil {
		err = contract.Permanent(err)
	}
	return contract.Wrap("mysql: commit", err)
}

var _ checkpoint.Mailbox = (*DB)(nil)

// Post implements [checkpoint.Mailbox].
func (db *DB) Post(ctx context.Context, p checkpoint.Post) (woke bool, _ error) {
	if err := contract.CheckPost(&p); err != nil {
		return false, contract.Wrap("mysql: post", err)
	}
	err := transact(ctx, db.pool, func(tx sqlsaver.Conn) (err error) {
		woke, err = db.writes.Post(ctx, tx, &p)
		return err
	})
	return woke && err == nil, contract.Wrap("mysql: post", err)
}

// Label implements [checkpoint.Saver].
func (db *DB) Label(ctx context.Context, id string, labels map[string]string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute) // long enough to outlast a frozen process's lock
	defer cancel()
	err := contract.CheckLabels(labels)
	if err == nil {
		err = transact(ctx, db.pool, func(tx sqlsaver.Conn) error { return db.writes.Label(ctx, tx, id, labels) })
	}
	return contract.Wrap("mysql: label", err)
}

// Renew implements [checkpoint.Saver]. After [Open] it has a connection of its own, and the pool to fall back on.
func (db *DB) Renew(ctx context.Context, holder string, ids []string, ttl time.Duration) (lost []string, err error) {
	if !contract.IsName(holder) {
		return ids, nil
	}
	var held []string
	for batch := range slices.Chunk(contract.Names(ids), renewBatch) {
		var more []string
		err = sqlsaver.OnEither(ctx, db.renewals, db.pool, db.connect, func(ctx context.Context, pool *sql.DB) error {
			return write(ctx, pool, func(conn *sql.Conn) (err error) {
				more, err = db.renew(ctx, conn, holder, batch, ttl)
				return err
			})
		})
		if err != nil {
			return nil, contract.Wrap("mysql: renew", err)
		}
		held = append(held, more...)
	}
	return contract.Lost(ids, held), nil
}

// connect takes a connection from the pool for renewals, and gives it back. A dial goes on after ctx has
// ended, for a later renewal to use. Otherwise that pool would stay empty wherever connecting is slow.
func (db *DB) connect(ctx context.Context, pool *sql.DB) error {
	if pool == db.pool {
		return nil // there is no other pool to turn to
	}
	done := make(chan error, 1)
	go func() {
		dialing, cancel := context.WithTimeout(db.open, sqlsaver.Silence)
		defer cancel()
		conn, err := pool.Conn(dialing)
		if err == nil {
			err = conn.Close()
		}
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// renew returns the threads that the holder still has, which includes the locked ones that it skips.
// It uses no transaction, which would keep all of them locked if its connection went silent.
func (db *DB) renew(ctx context.Context, conn *sql.Conn, holder string, ids []string, ttl time.Duration) ([]string, error) {
	const threads = "{p}threads FORCE INDEX (by_id)" // a scan would wait for the locks of other rows
	d := db.dialect
	listed, _ := idIn(ids)
	selectHeld := d.SQL("SELECT id FROM " + threads + " WHERE " + listed + " AND owner = ?")
	free, err := sqlsaver.IDs(ctx, sqlsaver.On(conn), selectHeld+" FOR UPDATE SKIP LOCKED", holder)
	if err != nil {
		return nil, err
	}
	if len(free) > 0 {
		listed, _ = idIn(free)
		update := d.SQL("UPDATE " + threads + " SET due = {now} + ? WHERE " + listed + " AND owner = ?")
		_, err = conn.ExecContext(ctx, update, d.Clock(), sqlsaver.Due(ttl), holder)
	}
	if err != nil || len(free) == len(ids) {
		return free, err
	}
	return sqlsaver.IDs(ctx, sqlsaver.On(conn), selectHeld, holder)
}
