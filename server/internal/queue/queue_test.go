package queue

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/riverqueue/river/rivermigrate"

	"github.com/heddle/heddle/internal/sqlshare"
	"github.com/heddle/heddle/internal/test/backendtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// bench is a queue for the graph "g" on a new database.
type bench struct {
	*Queue
	t  *testing.T
	db Database
}

func onEach(t *testing.T, cfg Config, test func(bench)) {
	t.Parallel()
	backendtest.Each(t, []backendtest.Backend{backendtest.SQLite, backendtest.Postgres}, func(t *testing.T, b backendtest.Backend) {
		t.Parallel()
		test(open(t, b, cfg))
	})
}

func open(t *testing.T, b backendtest.Backend, cfg Config) bench {
	share := sqlshare.Of(b.Open(t))
	db := Database{Pool: share.Writer, Schema: share.Schema}
	cfg.Graphs, cfg.Workers, cfg.Logger = []string{"g"}, 1, slog.New(slog.DiscardHandler)
	must(t, Migrate(t.Context(), db, cfg.Logger))
	q, err := New(db, cfg)
	must(t, err)
	t.Cleanup(func() { must(t, q.Stop(context.Background())) })
	return bench{q, t, db}
}

func (b bench) addStartJob() { must(b.t, b.AddStartJobs(b.t.Context(), "g", []string{"thread"})) }

func (b bench) table() string {
	if b.db.Schema == "" {
		return "river_job"
	}
	return b.db.Schema + ".river_job"
}

func (b bench) count(condition string) (n int) {
	must(b.t, b.db.Pool.QueryRow("SELECT count(*) FROM "+b.table()+" WHERE "+condition).Scan(&n))
	return n
}

func (b bench) until(condition string, n int) {
	b.t.Helper()
	for deadline := time.Now().Add(80 * time.Second); b.count(condition) != n; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("there were never %d jobs with %s", n, condition)
		}
	}
}

var starting = Config{StartNext: func(string) {}}

func TestStartJobsWaitUntilTheyAreTaken(t *testing.T) {
	onEach(t, starting, func(b bench) {
		b.addStartJob()
		b.addStartJob()
		before, err := b.HasStartJobs(b.t.Context(), "g")
		must(b.t, errors.Join(err, b.Start(b.t.Context())))
		b.until("state = 'completed'", 2)
		after, err := b.HasStartJobs(b.t.Context(), "g")
		must(b.t, err)
		if !before || after {
			b.t.Errorf("HasStartJobs is %t before they are taken, and %t after", before, after)
		}
	})
}

func TestFinishedJobsAreSoonRemoved(t *testing.T) {
	onEach(t, starting, func(b bench) {
		for _, state := range []string{"completed", "cancelled", "discarded"} {
			b.addStartJob()
			_, err := b.db.Pool.Exec("UPDATE " + b.table() + " SET state = '" + state + "', finalized_at = '" +
				time.Now().UTC().Add(-10*time.Second).Format("2006-01-02 15:04:05+00:00") + "' WHERE state = 'available'")
			must(b.t, err)
		}
		must(b.t, b.Start(b.t.Context()))
		b.until("true", 0)
	})
}

func TestShutdownDoesNotUseUpAWebhooksLastTry(t *testing.T) {
	t.Parallel()
	trying := make(chan bool, 1)
	b := open(t, backendtest.SQLite, Config{Deliver: func(ctx context.Context, _ string, last bool) error {
		trying <- last
		<-ctx.Done()
		return ctx.Err()
	}})
	tx, err := b.db.Pool.Begin()
	must(t, err)
	must(t, b.AddWebhook(t.Context(), tx, "run"))
	_, err = tx.Exec("UPDATE river_job SET attempt = max_attempts - 1")
	must(t, errors.Join(err, tx.Commit(), b.Start(t.Context())))
	expired, cancel := context.WithCancel(t.Context())
	cancel()
	if !<-trying {
		t.Error("the try was not the last")
	}
	must(t, b.Stop(expired))
	b.until("state = 'available' AND attempt = max_attempts - 1", 1)
}

func TestNoReindexingForARoleWithoutDDL(t *testing.T) {
	if next := reindexing(Database{CheckOnly: true}).Next(time.Now()); next.Before(time.Now().AddDate(100, 0, 0)) {
		t.Errorf("the next is at %s", next)
	}
}

// In a rolling upgrade an old replica may start on the tables of a newer River.
func TestMigrateAcrossVersionsOfRiver(t *testing.T) {
	onEach(t, starting, func(b bench) {
		ctx, logger, checking := b.t.Context(), slog.New(slog.DiscardHandler), b.db
		checking.CheckOnly = true
		b.addStartJob()
		migrator, err := rivermigrate.New(b.db.driver(), &rivermigrate.Config{Schema: b.db.Schema, Logger: logger})
		must(b.t, err)
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionDown, &rivermigrate.MigrateOpts{MaxSteps: 1})
		must(b.t, err)
		if err := Migrate(ctx, checking, logger); err == nil || !strings.Contains(err.Error(), "heddle migrate") {
			b.t.Errorf("on older tables: %v", err)
		}
		must(b.t, Migrate(ctx, b.db, logger))
		_, err = b.db.Pool.Exec("INSERT INTO " + strings.Replace(b.table(), "river_job", "river_migration", 1) + " (line, version) VALUES ('main', 999)")
		must(b.t, errors.Join(err, Migrate(ctx, checking, logger), Migrate(ctx, b.db, logger), b.Start(ctx)))
		b.until("state = 'completed'", 1)
	})
}

func TestSchemaThatRiverCannotUseIsRefused(t *testing.T) {
	for _, schema := range []string{"my-app", "1st", strings.Repeat("a", maxSchemaBytes+1)} {
		if err := Migrate(t.Context(), Database{Schema: schema}, nil); err == nil || !strings.Contains(err.Error(), "choose another") {
			t.Errorf("%s: %v", schema, err)
		}
	}
	_, err := New(Database{Pool: new(sql.DB), Schema: strings.Repeat("A", maxSchemaBytes)}, Config{Logger: slog.Default()})
	must(t, err)
}
