package main

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newTestStore(t *testing.T, kind string) scratch {
	t.Helper()
	if kind == "postgres" && os.Getenv("HEDDLE_TEST_POSTGRES") == "" {
		t.Skip("HEDDLE_TEST_POSTGRES is not set")
	}
	b := &bench{dir: t.TempDir()}
	t.Cleanup(func() {
		for _, undo := range slices.Backward(b.undo) {
			must(t, undo())
		}
	})
	s, err := b.scratch(t.Context(), kind)
	must(t, err)
	return s
}

func TestStoredBy(t *testing.T) {
	for kind, driver := range map[string]string{"sqlite": "sqlite", "postgres": "pgx"} {
		t.Run(kind, func(t *testing.T) {
			s := newTestStore(t, kind)
			db, err := sql.Open(driver, s.target)
			must(t, err)
			defer func() { must(t, db.Close()) }()
			_, err = db.Exec(`CREATE TABLE "new rows" (n bigint, word text, data bytea, missing text);
				CREATE TABLE old (word text); INSERT INTO old VALUES ('soon gone')`)
			must(t, err)
			got, err := s.storedBy(t.Context(), func() error {
				_, inserting := db.Exec(`INSERT INTO "new rows" VALUES (1, 'é', $1, NULL)`, make([]byte, 100_000))
				_, deleting := db.Exec(`DELETE FROM old`)
				return errors.Join(inserting, deleting)
			})
			must(t, err)
			if want := 8 + 2 + 100_000.0; got != want {
				t.Errorf("got %v bytes, want %v", got, want)
			}
		})
	}
}

func TestTrafficDuring(t *testing.T) {
	ctx := t.Context()
	s := newTestStore(t, "postgres")
	other := newTestStore(t, "postgres")
	must(t, ask(ctx, s.target, "CREATE EXTENSION pg_walinspect; CREATE TABLE t (n int)"))
	p, err := startProxy(s.target, 0)
	must(t, err)
	defer func() { must(t, p.stop()) }()
	conn, err := pgx.Connect(ctx, p.url)
	must(t, err)
	defer func() { must(t, conn.Close(context.WithoutCancel(ctx))) }()
	got, err := p.trafficDuring(ctx, func() error {
		for _, statements := range []string{
			"SELECT 1",
			"BEGIN; INSERT INTO t VALUES (1); ROLLBACK",
			"INSERT INTO t VALUES (2); INSERT INTO t VALUES (3)",
			"BEGIN; SAVEPOINT s; INSERT INTO t VALUES (4); RELEASE s; COMMIT",
		} {
			if _, err := conn.Exec(ctx, statements); err != nil {
				return err
			}
		}
		return ask(ctx, other.target, "CREATE TABLE t (n int)")
	})
	must(t, err)
	if got.trips != 4 || got.commits != 2 {
		t.Errorf("got %v round trips and %v commits, want 4 and 2", got.trips, got.commits)
	}
}
