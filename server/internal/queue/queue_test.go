package queue

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/heddle/heddle/internal/backendtest"
	"github.com/heddle/heddle/internal/sqlshare"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestRiversOwnTransactionsCannotIdleForEver(t *testing.T) {
	share := sqlshare.Of(backendtest.Postgres.Open(t))
	pool := stdlib.OpenDBFromPool(share.Pool.(*pgxpool.Pool))
	defer func() { must(t, pool.Close()) }()
	tx, err := newWakingDriver(Database{Pool: pool, Schema: share.Schema}).GetExecutor().Begin(t.Context())
	must(t, err)
	var limit string
	must(t, errors.Join(tx.QueryRow(t.Context(), "SHOW idle_in_transaction_session_timeout").Scan(&limit), tx.Rollback(t.Context())))
	if limit != "10s" {
		t.Errorf("the limit is %s", limit)
	}
}

// With River's own delays the fourth try would come after 98 seconds.
func TestFailedClaimsAreRetriedWithoutBackingOff(t *testing.T) {
	share := sqlshare.Of(backendtest.SQLite.Open(t))
	db, logger, tries := Database{Pool: share.Writer}, slog.New(slog.DiscardHandler), make(chan struct{}, 25)
	must(t, Migrate(t.Context(), db, logger))
	q, err := New(db, Config{Graphs: []string{"g"}, Workers: 1, Logger: logger, Run: func(context.Context, int64, string, string) (time.Duration, error) {
		tries <- struct{}{}
		return 0, errors.New("no connection")
	}})
	must(t, err)
	must(t, share.Write(t.Context(), func(ctx context.Context, tx *sql.Tx) error {
		_, _, err := q.AddRun(ctx, tx, "g", "thread", "run", time.Now())
		return err
	}))
	must(t, q.Start(t.Context()))
	defer func() { must(t, q.Stop(t.Context())) }()
	late := time.After(80 * time.Second)
	for n := range 4 {
		select {
		case <-tries:
		case <-late:
			t.Fatalf("there were only %d tries", n)
		}
	}
}
