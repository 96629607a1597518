package catalog

import (
	"context"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/server/internal/tables"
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
	return db.OnThread(ctx, thread, func(ctx context.Context, tx *tables.Tx) error {
		return tx.ForgetRuns(ctx, thread, oldest)
	})
}

// Pruning is the Saver of a Storage that prunes and sweeps. What it prunes it also prunes from the server's tables.
type Pruning struct {
	checkpoint.Saver
	DB      *tables.DB
	Storage *heddle.Storage
}

// Commit implements checkpoint.Saver.
func (p Pruning) Commit(ctx context.Context, c checkpoint.Commit) error {
	if err := p.Saver.Commit(ctx, c); err != nil || len(c.Drop) == 0 {
		return err
	}
	return ForgetPruned(ctx, p.DB, p.Storage, c.Thread)
}
