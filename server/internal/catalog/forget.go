package catalog

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// ForgetPruned removes the runs, with their inputs and events, that ended before
// the oldest checkpoint that a thread still has.
func ForgetPruned(ctx context.Context, db *tables.DB, storage *heddle.Storage, thread string) error {
	if ran, err := db.HasRuns(ctx, thread); !ran {
		return err
	}
	var oldest time.Time
	for s, err := range storage.Thread(thread).History(ctx, heddle.HistoryQuery{WithoutValues: true}) {
		if err != nil {
			return err
		}
		oldest = s.Created
	}
	return db.OnThread(ctx, thread, func(ctx context.Context, tx *tables.Tx, _ *tables.Thread) error {
		return tx.ForgetRuns(ctx, thread, oldest)
	})
}

// Retaining is the Saver of a Storage that prunes and sweeps. What it prunes it
// also prunes from the server's tables, and it deletes no thread that is in use.
type Retaining struct {
	checkpoint.Saver
	DB      *tables.DB
	Storage *heddle.Storage
}

// Commit implements checkpoint.Saver.
func (r Retaining) Commit(ctx context.Context, c checkpoint.Commit) error {
	if c.Next != (checkpoint.Rev{}) {
		if err := r.Saver.Commit(ctx, c); err != nil || len(c.Drop) == 0 {
			return err
		}
		return ForgetPruned(ctx, r.DB, r.Storage, c.Thread)
	}
	// Marking it first keeps a run from being accepted just as the thread goes.
	var expires time.Time
	err := r.DB.OnThread(ctx, c.Thread, func(ctx context.Context, tx *tables.Tx, t *tables.Thread) error {
		if used, err := tx.InUse(ctx, t.ID); used || err != nil {
			return wire.First(err, checkpoint.ErrConflict)
		}
		expires, t.Expires = t.Expires, tables.Doomed
		return tx.SaveThread(ctx, t)
	})
	if wire.Is(err, http.StatusNotFound) {
		return checkpoint.ErrConflict
	}
	if err != nil {
		return err
	}
	if err = r.Saver.Commit(ctx, c); !errors.Is(err, checkpoint.ErrConflict) {
		return err
	}
	undone := r.DB.OnThread(ctx, c.Thread, func(ctx context.Context, tx *tables.Tx, t *tables.Thread) error {
		t.Expires = expires
		return tx.SaveThread(ctx, t)
	})
	if wire.Is(undone, http.StatusNotFound) {
		return err
	}
	return wire.First(undone, err)
}
