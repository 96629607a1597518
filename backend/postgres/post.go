package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
)

// A post is three statements in one round trip and one transaction. The last must see
// the labels of any commit that the lock has waited for, and so cannot take it itself.
const (
	// Planning would take longer than the work. These settings are those of byIndex, and make one plan right for ever.
	planForPostSQL = `SELECT set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
		set_config('plan_cache_mode', 'force_generic_plan', true)`
	lockForPostSQL = "SELECT ref FROM {p}threads" + briefly + " AND id = $1 FOR NO KEY UPDATE"
	postSQL        = `WITH target AS (
		SELECT ref, NOT EXISTS (SELECT FROM {p}records WHERE thread = t.ref AND pos = ANY($2)) AS free,
			owner = '' AND EXISTS (SELECT FROM {p}labels WHERE thread = t.ref AND name = ANY($4)) AS wakes
		FROM {p}threads t WHERE id = $1
	), put AS (
		INSERT INTO {p}records (thread, pos, data)
		SELECT ref, p.pos, p.data FROM target, unnest($2::bytea[], $3::bytea[]) p (pos, data) WHERE free
	), marked AS (
		UPDATE {p}threads SET rev = substr(rev, 1, 12) || decode('ffffffff', 'hex'), updated = ` + now + `,
			due = CASE WHEN (SELECT wakes FROM target) THEN ` + now + ` ELSE due END
		WHERE ref = (SELECT ref FROM target WHERE free)
	) SELECT free, wakes FROM target`
)

var _ checkpoint.Mailbox = (*DB)(nil)

// Post implements [checkpoint.Mailbox].
func (db *DB) Post(ctx context.Context, p checkpoint.Post) (woke bool, _ error) {
	if err := contract.CheckPost(&p); err != nil {
		return false, contract.Wrap("postgres: post", err)
	}
	if !contract.IsName(p.Thread) {
		return false, checkpoint.ErrNotFound
	}
	var reply postReply
	err := whileLocked(ctx, func() error {
		return db.pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
			batch := db.postBatch(&p, &reply)
			if err := db.prepareAll(ctx, conn, batch); err != nil {
				return err
			}
			return db.durably(ctx, conn, func() error { return conn.SendBatch(ctx, batch).Close() })
		})
	})
	switch { // the caller tries again
	case hasCode(err, readOnly): // a failover has left the pool on a standby
		db.pool.Reset()
	case hasCode(err, unknownStatement, duplicateStatement): // there is a pooler after all
		db.prepares.Store(false)
	}
	switch {
	case err != nil:
		return false, contract.Wrap("postgres: post", err)
	case !reply.found:
		return false, checkpoint.ErrNotFound
	case !reply.free:
		return false, checkpoint.ErrConflict
	}
	return reply.woke, nil
}

// prepareAll prepares a batch's statements, once for each connection, unless that goes through a pooler.
func (db *DB) prepareAll(ctx context.Context, conn *pgxpool.Conn, batch *pgx.Batch) error {
	if !db.prepares.Load() {
		return nil
	}
	for _, query := range batch.QueuedQueries {
		if _, err := conn.Conn().Prepare(ctx, query.SQL, query.SQL); err != nil {
			return err
		}
	}
	return nil
}

type postReply struct{ found, free, woke bool }

func (db *DB) postBatch(p *checkpoint.Post, reply *postReply) *pgx.Batch {
	var keys, datas [][]byte
	for _, record := range p.Put {
		keys = append(keys, sqlsaver.PackKey(record.Key))
		datas = append(datas, sqlsaver.NotNull(record.Data))
	}
	batch := new(pgx.Batch)
	batch.Queue(planForPostSQL)
	batch.Queue(db.dialect.Tables(lockForPostSQL), p.Thread)
	batch.Queue(db.dialect.Tables(postSQL), p.Thread, keys, datas, p.Wake).Query(func(rows pgx.Rows) error {
		reply.found = rows.Next()
		if !reply.found {
			return rows.Err()
		}
		return rows.Scan(&reply.free, &reply.woke)
	})
	return batch
}
