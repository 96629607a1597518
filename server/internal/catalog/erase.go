package catalog

import (
	"context"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/tables"
)

// Erase is [heddle.Storage.Erase] with the server's crons and assistants. Those go first, so that no cron makes a thread anew.
func Erase(ctx context.Context, db *tables.DB, storage *heddle.Storage, opts heddle.EraseOptions) (heddle.EraseResult, error) {
	if opts.Owner == "" && opts.Subject == "" || opts.Owner != "" && !Storable(opts.Owner) {
		return storage.Erase(ctx, opts) // which says what is wrong
	}
	crons, assistants, err := db.MadeBy(ctx, opts.Owner, opts.Subject)
	if err == nil && !opts.DryRun {
		err = db.Write(ctx, func(ctx context.Context, tx *tables.Tx) error { return tx.DeleteAll(ctx, crons, assistants) })
	}
	if err != nil {
		return heddle.EraseResult{}, err
	}
	result, err := storage.Erase(ctx, opts)
	result.Crons = len(crons)
	result.Assistants = len(assistants)
	return result, err
}
