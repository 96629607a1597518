package mysql

import (
	"context"
	"slices"
	"time"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
)

// renewBatch keeps a statement within max_allowed_packet, and its locks brief.
const renewBatch = 1000

// Commit implements [checkpoint.Saver].
func (db *DB) Commit(ctx context.Context, c checkpoint.Commit) error {
	err := contract.CheckCommit(&c)
	if err == nil {
		err = transact(ctx, db.pool, func(tx sqlsaver.Conn) error { return db.writes.Commit(ctx, tx, &c) })
	}
	return contract.Wrap("mysql: commit", err)
}

// Label implements [checkpoint.Saver].
func (db *DB) Label(ctx context.Context, id string, labels map[string]string) error {
	err := contract.CheckLabels(labels)
	if err == nil {
		err = transact(ctx, db.pool, func(tx sqlsaver.Conn) error { return db.writes.Label(ctx, tx, id, labels) })
	}
	return contract.Wrap("mysql: label", err)
}

// Renew implements [checkpoint.Saver].
func (db *DB) Renew(ctx context.Context, owner string, ids []string, ttl time.Duration) (lost []string, err error) {
	for batch := range slices.Chunk(ids, renewBatch) {
		var more []string
		err = transact(ctx, db.renewals, func(tx sqlsaver.Conn) (err error) {
			more, err = db.writes.Renew(ctx, tx, owner, batch, ttl)
			return err
		})
		if err != nil {
			return nil, contract.Wrap("mysql: renew", err)
		}
		lost = append(lost, more...)
	}
	return lost, nil
}
