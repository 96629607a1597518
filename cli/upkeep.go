package cli

import (
	"context"

	"github.com/heddle/heddle"
)

// Upkeep is what migrate, prune and rekey also do for a command that keeps tables
// of its own. Each function is called once the threads have been dealt with, and may be nil.
type Upkeep struct {
	// Migrate brings the tables up to date or, if the database was opened only to be checked, checks them.
	Migrate func(ctx context.Context, cfg heddle.Config) error
	// Prune drops what belonged to the checkpoints that these threads have lost.
	Prune func(ctx context.Context, cfg heddle.Config, threads heddle.ThreadQuery) error
	// Rekey seals the tables anew.
	Rekey func(ctx context.Context, cfg heddle.Config) error
}

// AddUpkeep adds to those commands. Call it from a function in [App].Commands.
func (e *Env) AddUpkeep(u Upkeep) { e.upkeep = append(e.upkeep, u) }

func (e *Env) migrateMore(ctx context.Context, cfg heddle.Config) (err error) {
	for _, u := range e.upkeep {
		if err == nil && u.Migrate != nil {
			err = u.Migrate(ctx, cfg)
		}
	}
	return err
}

func (db *database) pruneMore(ctx context.Context, threads heddle.ThreadQuery) (err error) {
	for _, u := range db.env.upkeep {
		if err == nil && u.Prune != nil {
			err = u.Prune(ctx, db.cfg, threads)
		}
	}
	return err
}

func (db *database) rekeyMore(ctx context.Context) (err error) {
	for _, u := range db.env.upkeep {
		if err == nil && u.Rekey != nil {
			err = u.Rekey(ctx, db.cfg)
		}
	}
	return err
}
