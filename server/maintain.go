package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/queue"
	"github.com/heddle/heddle/server/internal/tables"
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
	return errors.Join(do(db), db.Close())
}

// Migrate creates or upgrades the server's tables, as [New] does, for a server
// whose database is opened with CheckOnly. It does nothing on a Saver that cannot be served.
func Migrate(ctx context.Context, cfg heddle.Config) error {
	return onTables(cfg, func(db *tables.DB) error { return migrate(ctx, db, cfg) })
}

// Rekey does for runs, events, assistants and crons what [heddle.Storage.Rekey]
// does for threads, and returns how many rows it sealed anew. It does nothing
// on a database that no server has used.
func Rekey(ctx context.Context, cfg heddle.Config) (rows int, err error) {
	if cfg.Cipher == nil {
		return 0, errors.New("server: Rekey needs Config.Cipher")
	}
	err = onTables(cfg, func(db *tables.DB) error {
		installed, err := db.Installed(ctx)
		if installed {
			rows, err = db.Rekey(ctx)
		}
		return err
	})
	return rows, err
}
