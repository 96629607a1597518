package tables

import (
	"context"
	"errors"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
)

func TestEveryTransactionIsSyncedAndCannotIdleForEver(t *testing.T) {
	cfg := heddle.Config{Saver: backendtest.Connect(t, backendtest.Postgres.URL(t)+"&synchronous_commit=off")}
	db, err := Open(cfg)
	storage, failed := heddle.NewStorage(cfg)
	if err := errors.Join(err, failed); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(db.Migrate(t.Context()), storage.Thread("a").Create(t.Context(), nil)); err != nil {
		t.Fatal(err)
	}
	check := func(ctx context.Context, tx *Tx) error {
		var limit, synced string
		err := tx.SQL.QueryRowContext(ctx, "SELECT current_setting('idle_in_transaction_session_timeout'), current_setting('synchronous_commit')").Scan(&limit, &synced)
		if limit != "10s" || synced != "on" {
			t.Errorf("the limit is %q, and synchronous_commit is %q", limit, synced)
		}
		return err
	}
	locked := func(ctx context.Context, tx *Tx, _ *Thread) error { return check(ctx, tx) }
	ctx := t.Context()
	// The first lock also makes the thread's row.
	if err := errors.Join(db.Write(ctx, check), db.OnThread(ctx, "a", locked), db.OnThread(ctx, "a", locked), db.Close()); err != nil {
		t.Error(err)
	}
}
