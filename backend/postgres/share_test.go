package postgres_test

import (
	"context"
	"database/sql"
	"errors"
	"testing"

	"github.com/heddle/heddle/internal/sqlshare"
	"github.com/heddle/heddle/internal/test/backendtest"
)

func TestEveryLentTransactionIsSyncedAndCannotIdleForEver(t *testing.T) {
	share := sqlshare.Of(backendtest.Connect(t, backendtest.Postgres.URL(t)+"&synchronous_commit=off"))
	check := func(ctx context.Context, tx *sql.Tx) error {
		var limit, synced string
		err := tx.QueryRowContext(ctx, "SELECT current_setting('idle_in_transaction_session_timeout'), current_setting('synchronous_commit')").Scan(&limit, &synced)
		if limit != "10s" || synced != "on" {
			t.Errorf("the limit is %q, and synchronous_commit is %q", limit, synced)
		}
		return err
	}
	ctx := t.Context()
	rivers, err := share.Writer.BeginTx(ctx, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(check(ctx, rivers), rivers.Rollback(), share.Write(ctx, check)); err != nil {
		t.Error(err)
	}
}
