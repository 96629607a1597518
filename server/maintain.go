package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/queue"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

func migrate(ctx context.Context, db *tables.DB, cfg heddle.Config) error {
	if err := db.Migrate(ctx); err != nil {
		return err
	}
	return queue.Migrate(ctx, db.Jobs(), cmp.Or(cfg.Logger, slog.Default()))
}

// onTables calls do with the server's tables, if cfg.Saver could have any.
func onTables(cfg heddle.Config, do func(*tables.DB) error) error {
	db, err := tables.Open(cfg)
	if errors.Is(err, tables.ErrNoSQL) {
		return nil
	}
	if err != nil {
		return err
	}
	return do(db)
}

// onInstalled is onTables for a database that a server has used. It first brings the tables up to date.
func onInstalled(ctx context.Context, cfg heddle.Config, do func(*tables.DB) error) error {
	return onTables(cfg, func(db *tables.DB) error {
		if installed, err := db.Installed(ctx); !installed {
			return err
		}
		if err := db.Migrate(ctx); err != nil {
			return err
		}
		return do(db)
	})
}

// Migrate creates or upgrades the server's tables, as [New] does, for a server
// whose own role may not. On a database that was opened with CheckOnly it checks
// them, if there are any. It does nothing on a Saver that cannot be served.
func Migrate(ctx context.Context, cfg heddle.Config) error {
	return onTables(cfg, func(db *tables.DB) error {
		if installed, err := db.Installed(ctx); err != nil || !installed && db.Jobs().CheckOnly {
			return err
		}
		return migrate(ctx, db, cfg)
	})
}

// Rekey does for runs, events, assistants and crons what [heddle.Storage.Rekey]
// does for threads. It does nothing on a database that no server has used.
func Rekey(ctx context.Context, cfg heddle.Config) error {
	if cfg.Cipher == nil {
		return errors.New("server: Rekey needs Config.Cipher")
	}
	return onInstalled(ctx, cfg, func(db *tables.DB) error { return db.Rekey(ctx) })
}

// Prune follows [heddle.Storage.Prune]: it removes the runs, with their inputs
// and events, that ended before their thread's oldest remaining checkpoint.
// Deleting a thread needs no such step, since the database removes them with it.
func Prune(ctx context.Context, cfg heddle.Config, threads heddle.ThreadQuery) error {
	return onInstalled(ctx, cfg, func(db *tables.DB) error {
		storage, err := heddle.NewStorage(cfg)
		if err != nil {
			return err
		}
		for info, err := range storage.Threads(ctx, threads) {
			if err == nil {
				err = catalog.ForgetPruned(ctx, db, storage, info.ID)
			}
			if err != nil && !errors.Is(err, heddle.ErrNotFound) && !wire.Is(err, http.StatusNotFound) {
				return err
			}
		}
		return nil
	})
}

// Sweep is [heddle.Storage.Sweep] for a database that may be served: it prunes
// the runs of a thread together with its checkpoints. A running server sweeps by itself.
func Sweep(ctx context.Context, cfg heddle.Config, opts heddle.SweepOptions) (result heddle.SweepResult, err error) {
	storage, err := heddle.NewStorage(cfg)
	if err != nil {
		return result, err
	}
	served := false
	err = onInstalled(ctx, cfg, func(db *tables.DB) error {
		served = true
		pruner, err := newPruner(cfg, db, storage)
		if err == nil {
			result, err = pruner.Sweep(ctx, opts)
		}
		return err
	})
	if served || err != nil {
		return result, err
	}
	return storage.Sweep(ctx, opts)
}

// Erase is [heddle.Storage.Erase] for a database that may be served: it also removes the
// owner's crons and assistants, or those that the subject has made.
func Erase(ctx context.Context, cfg heddle.Config, opts heddle.EraseOptions) (result heddle.EraseResult, err error) {
	storage, err := heddle.NewStorage(cfg)
	if err != nil {
		return result, err
	}
	served := false
	err = onInstalled(ctx, cfg, func(db *tables.DB) (err error) {
		served = true
		result, err = catalog.Erase(ctx, db, storage, opts)
		return err
	})
	if served || err != nil {
		return result, err
	}
	return storage.Erase(ctx, opts)
}

// newPruner returns a Storage that keeps the server's tables in step with what it removes.
func newPruner(cfg heddle.Config, db *tables.DB, storage *heddle.Storage) (*heddle.Storage, error) {
	cfg.Saver = catalog.Pruning{Saver: cfg.Saver, DB: db, Storage: storage}
	return heddle.NewStorage(cfg)
}
