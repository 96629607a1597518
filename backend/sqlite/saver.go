package sqlite

import (
	"context"
	"time"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/track"
)

// Commit implements [checkpoint.Saver]. Concurrent commits share one sync of the disk.
func (db *DB) Commit(ctx context.Context, c checkpoint.Commit) error {
	err := db.commit(ctx, &c)
	if err != nil && ctx.Err() == nil && !contract.IsRefusal(err) {
		// A local file does not go away and come back: this is a full disk, or worse.
		err = contract.Permanent(err)
	}
	return contract.Wrap("sqlite: commit", err)
}

func (db *DB) commit(ctx context.Context, c *checkpoint.Commit) error {
	if err := contract.CheckCommit(c); err != nil {
		return err
	}
	if track.Of(c.Attached) != nil {
		return db.commitAttached(ctx, c)
	}
	return db.write(ctx, sqlsaver.Size(c), func(ctx context.Context, tx sqlsaver.Conn) error {
		return db.writes.Commit(ctx, tx, c)
	})
}

// Label implements [checkpoint.Saver].
func (db *DB) Label(ctx context.Context, id string, labels map[string]string) error {
	err := contract.CheckLabels(labels)
	if err == nil {
		err = db.write(ctx, sqlsaver.Size(&checkpoint.Commit{Labels: labels}), func(ctx context.Context, tx sqlsaver.Conn) error {
			return db.writes.Label(ctx, tx, id, labels)
		})
	}
	return contract.Wrap("sqlite: label", err)
}

// Renew implements [checkpoint.Saver]. It does not queue behind waiting commits.
func (db *DB) Renew(ctx context.Context, holder string, ids []string, ttl time.Duration) (lost []string, err error) {
	err = db.transact(ctx, func(ctx context.Context, tx sqlsaver.Conn) (err error) {
		lost, err = db.writes.Renew(ctx, tx, holder, ids, ttl)
		return err
	})
	if err != nil {
		return nil, contract.Wrap("sqlite: renew", err)
	}
	return lost, nil
}

var _ checkpoint.Mailbox = (*DB)(nil)

// Post implements [checkpoint.Mailbox].
func (db *DB) Post(ctx context.Context, p checkpoint.Post) (woke bool, _ error) {
	if err := contract.CheckPost(&p); err != nil {
		return false, contract.Wrap("sqlite: post", err)
	}
	var due bool // the change may outlast a call whose context has ended
	err := db.write(ctx, sqlsaver.Size(&checkpoint.Commit{Put: p.Put}), func(ctx context.Context, tx sqlsaver.Conn) (err error) {
		due, err = db.writes.Post(ctx, tx, &p)
		return err
	})
	if err != nil {
		return false, contract.Wrap("sqlite: post", err)
	}
	return due, nil
}
