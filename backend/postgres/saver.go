package postgres

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
)

const (
	getSQL   = "SELECT * FROM {p}get(?)"
	labelSQL = "SELECT {p}label(?, ?, ?, ?)" + briefly
	// It returns the threads that the holder still has, which includes those that it had to skip.
	renewSQL = `WITH held AS (SELECT ref, id FROM {p}threads WHERE id = ANY($1) AND owner = $2), renewed AS (
		UPDATE {p}threads SET due = ` + now + ` + $3 WHERE ref = ANY(ARRAY(
			SELECT ref FROM {p}threads WHERE ref = ANY(ARRAY(SELECT ref FROM held)) AND owner = $2 FOR NO KEY UPDATE SKIP LOCKED))
	) SELECT id FROM held`
)

// Get implements [checkpoint.Saver]. Concurrent calls share a round trip.
func (db *DB) Get(ctx context.Context, id string) (checkpoint.Thread, error) {
	if !contract.IsName(id) {
		return checkpoint.Thread{}, checkpoint.ErrNotFound
	}
	thread, err := db.gets.Get(ctx, id)
	if err == nil && thread == nil {
		err = checkpoint.ErrNotFound
	}
	if err != nil {
		return checkpoint.Thread{}, contract.Wrap("postgres: get", err)
	}
	return *thread, nil
}

func (db *DB) getAll(ctx context.Context, ids []string) (map[string]*checkpoint.Thread, error) {
	threads, err := db.dialect.Threads(ctx, db.query, db.sql.get, ids)
	found := make(map[string]*checkpoint.Thread, len(threads))
	for i := range threads {
		found[threads[i].ID] = &threads[i]
	}
	return found, err
}

// Label implements [checkpoint.Saver].
func (db *DB) Label(ctx context.Context, id string, labels map[string]string) error {
	if err := contract.CheckLabels(labels); err != nil {
		return contract.Wrap("postgres: label", err)
	}
	if !contract.IsName(id) {
		return checkpoint.ErrNotFound
	}
	var k labelColumns
	k.add(labels)
	var found bool
	err := whileLocked(ctx, func() error {
		return db.query(ctx, db.sql.label, []any{id, k.names, k.hashes, k.values}, scan(&found))
	})
	if err == nil && !found {
		return checkpoint.ErrNotFound
	}
	return contract.Wrap("postgres: label", err)
}

// Renew implements [checkpoint.Saver]. It has a connection of its own, and the pool to fall back on.
func (db *DB) Renew(ctx context.Context, holder string, ids []string, ttl time.Duration) (lost []string, err error) {
	if len(ids) == 0 || !contract.IsName(holder) {
		return ids, nil
	}
	var held []string
	err = sqlsaver.OnEither(ctx, db.renewals, db.pool, connect, func(ctx context.Context, pool *pgxpool.Pool) (err error) {
		held, err = sqlsaver.IDs(ctx, db.on(pool), db.sql.renew, contract.Names(ids), holder, sqlsaver.Due(ttl))
		return err
	})
	if err != nil {
		return nil, contract.Wrap("postgres: renew", err)
	}
	return contract.Lost(ids, held), nil
}

func connect(ctx context.Context, pool *pgxpool.Pool) error {
	return pool.AcquireFunc(ctx, func(*pgxpool.Conn) error { return nil })
}
