package queue

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river/riverdriver"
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
	if pool, ok := share.Pool.(*pgxpool.Pool); ok {
		db.Pool = stdlib.OpenDBFromPool(pool)
		t.Cleanup(func() { must(t, db.Pool.Close()) })
	}
	cfg.Graphs, cfg.Workers, cfg.Logger = []string{"g"}, 1, slog.New(slog.DiscardHandler)
	must(t, Migrate(t.Context(), db, cfg.Logger))
	q, err := New(db, cfg)
	must(t, err)
	t.Cleanup(func() { must(t, q.Stop(context.Background())) })
	return bench{q, t, db}
}

func (b bench) addRun(at time.Time) {
	tx, err := b.db.Pool.Begin()
	must(b.t, err)
	_, wake, err := b.AddRun(b.t.Context(), tx, "g", "thread", "run", at)
	must(b.t, errors.Join(err, tx.Commit()))
	wake()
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

func running(err error) Config {
	return Config{Run: func(context.Context, int64, string, string) (time.Duration, error) { return 0, err }}
}

// With River's own delays the fourth try would come after 98 seconds.
func TestFailedClaimsAreRetriedWithoutBackingOff(t *testing.T) {
	t.Parallel()
	b := open(t, backendtest.SQLite, running(errors.New("no connection")))
	b.addRun(time.Now())
	must(t, b.Start(t.Context()))
	b.until("attempt >= 4", 1)
}

func TestShortDelayNeedsNeitherLeaderNorSnooze(t *testing.T) {
	onEach(t, running(nil), func(b bench) {
		b.addRun(time.Now().Add(time.Hour))
		due := time.Now().Add(time.Second)
		b.addRun(due)
		if soon, late := b.count("state = 'available'"), b.count("state = 'scheduled'"); soon != 1 || late != 1 {
			b.t.Fatalf("%d jobs are available and %d scheduled", soon, late)
		}
		must(b.t, b.Start(b.t.Context()))
		if b.until("attempt > 0", 1); time.Now().Before(due) {
			b.t.Error("the job was taken before its time")
		}
	})
}

func TestFinishedJobsAreSoonRemoved(t *testing.T) {
	onEach(t, running(nil), func(b bench) {
		for _, state := range []string{"completed", "cancelled", "discarded"} {
			b.addRun(time.Now())
			_, err := b.db.Pool.Exec("UPDATE " + b.table() + " SET state = '" + state + "', finalized_at = '" +
				time.Now().UTC().Add(-10*time.Second).Format("2006-01-02 15:04:05+00:00") + "' WHERE state = 'available'")
			must(b.t, err)
		}
		must(b.t, b.Start(b.t.Context()))
		b.until("true", 0)
	})
}

func TestRiverFetchesNoJobForAReservedWorker(t *testing.T) {
	onEach(t, running(nil), func(b bench) {
		release, ok := b.Reserve("g")
		if _, second := b.Reserve("g"); !ok || second {
			b.t.Fatalf("with one worker the reservations gave %v and %v", ok, second)
		}
		b.addRun(time.Now())
		found, err := b.driver.GetExecutor().JobGetAvailable(b.t.Context(), &riverdriver.JobGetAvailableParams{Queue: queueOf("g"), Schema: b.schema, MaxToLock: 1})
		if release(); err != nil || len(found.Jobs) > 0 {
			b.t.Fatalf("fetched %v, %v", found, err)
		}
		if release, ok := b.Reserve("g"); ok {
			release()
			b.t.Fatal("a new run overtook the job")
		}
		must(b.t, b.Start(b.t.Context()))
		b.until("state = 'completed'", 1)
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
	_, err = b.AddWebhook(t.Context(), tx, "run")
	must(t, err)
	_, err = tx.Exec("UPDATE river_job SET attempt = max_attempts - 1")
	must(t, errors.Join(err, tx.Commit(), b.Start(t.Context())))
	expired, cancel := context.WithCancel(t.Context())
	if cancel(); !<-trying {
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
	onEach(t, running(nil), func(b bench) {
		ctx, logger, checking := b.t.Context(), slog.New(slog.DiscardHandler), b.db
		checking.CheckOnly = true
		b.addRun(time.Now())
		migrator, err := rivermigrate.New(b.db.driver(), &rivermigrate.Config{Schema: b.schema, Logger: logger})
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
