package postgres_test

import (
	"context"
	"errors"
	"net"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/backend/postgres"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
)

var directAndPooled = []backendtest.Backend{backendtest.Postgres, backendtest.PgBouncer}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// overPool returns a DB over a pool with pgx's defaults, as changed by adjust.
func overPool(t *testing.T, b backendtest.Backend, adjust func(*pgxpool.Config)) (*postgres.DB, *pgxpool.Pool) {
	_, name, _ := strings.Cut(b.URL(t), "schema=")
	config, err := pgxpool.ParseConfig(b.Server(t))
	must(t, err)
	adjust(config)
	pool, err := pgxpool.NewWithConfig(t.Context(), config)
	must(t, err)
	t.Cleanup(pool.Close)
	db, err := postgres.New(t.Context(), pool, postgres.Config{Schema: name})
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db, pool
}

func nth(id string, n byte) checkpoint.Commit {
	return checkpoint.Commit{Thread: id, If: checkpoint.Rev{n - 1}, Next: checkpoint.Rev{n}, Put: []checkpoint.Record{{Key: checkpoint.Key{n}}}}
}

func TestOwnPool(t *testing.T) {
	backendtest.Each(t, directAndPooled, func(t *testing.T, b backendtest.Backend) {
		for _, capacity := range []int{0, 512} {
			db, pool := overPool(t, b, func(c *pgxpool.Config) { c.ConnConfig.DescriptionCacheCapacity = capacity })
			for n := range byte(4) {
				c := nth("a", n+1)
				if n == 2 {
					c.Status, c.Labels = &checkpoint.Status{Owner: "me", DueIn: time.Hour}, map[string]string{"k": "1"}
				}
				must(t, db.Commit(t.Context(), c))
			}
			lost, err := db.Renew(t.Context(), "me", []string{"a"}, -time.Hour)
			must(t, err)
			threads, err := db.List(t.Context(), checkpoint.Query{Overdue: true, Labels: map[string]string{"k": "1"}})
			if err != nil || len(lost) > 0 || len(threads) != 1 || threads[0].Rev != (checkpoint.Rev{4}) {
				t.Errorf("lost %v; listed %v, %v", lost, threads, err)
			}
			records, err := db.Read(t.Context(), "a", checkpoint.Span{To: checkpoint.Key{9}}, true, 0)
			if err != nil || len(records) != 4 || records[0].Key != (checkpoint.Key{4}) {
				t.Errorf("read %v, %v", records, err)
			}
			must(t, db.Close())
			must(t, pool.Ping(t.Context()))
		}
	})
}

// countingConn counts the writes to a connection, each of which starts a round trip.
type countingConn struct {
	net.Conn
	writes *atomic.Int32
}

func (c countingConn) Write(p []byte) (int, error) {
	c.writes.Add(1)
	return c.Conn.Write(p)
}

func TestCommitTakesOneRoundTrip(t *testing.T) {
	var writes atomic.Int32
	db, _ := overPool(t, backendtest.Postgres, func(c *pgxpool.Config) {
		dial := c.ConnConfig.DialFunc
		c.MaxConns = 1
		c.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return false }
		c.ConnConfig.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := dial(ctx, network, address)
			return countingConn{conn, &writes}, err
		}
	})
	must(t, db.Commit(t.Context(), nth("a", 1)))
	must(t, db.Commit(t.Context(), nth("a", 2)))
	writes.Store(0)
	must(t, db.Commit(t.Context(), nth("a", 3)))
	last := nth("a", 4)
	last.Status, last.Labels = &checkpoint.Status{Phase: "idle"}, map[string]string{"k": "1"}
	must(t, db.Commit(t.Context(), last))
	if n := writes.Load(); n != 2 {
		t.Errorf("two commits took %d round trips", n)
	}
}

func TestRenewPassesAFullPool(t *testing.T) {
	db, pool := overPool(t, backendtest.Postgres, func(c *pgxpool.Config) { c.MaxConns = 1 })
	must(t, db.Commit(t.Context(), checkpoint.Commit{Thread: "a", Next: checkpoint.Rev{1}, Status: &checkpoint.Status{Owner: "me"}}))
	held, err := pool.Acquire(t.Context())
	must(t, err)
	defer held.Release()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if lost, err := db.Renew(ctx, "me", []string{"a"}, time.Hour); len(lost) > 0 || err != nil {
		t.Errorf("Renew = %v, %v", lost, err)
	}
}

func TestDroppedConnections(t *testing.T) {
	backendtest.Each(t, directAndPooled, func(t *testing.T, b backendtest.Backend) {
		db, pool := overPool(t, b, func(*pgxpool.Config) {})
		dropAll := func() {
			for _, conn := range pool.AcquireAllIdle(t.Context()) {
				must(t, conn.Conn().PgConn().Conn().Close())
				conn.Release()
			}
		}
		for n := range byte(2) {
			dropAll()
			must(t, db.Commit(t.Context(), nth("a", n+1)))
			dropAll()
			_, err := db.Get(t.Context(), "a")
			must(t, err)
		}
	})
}

// Steps that meet in one batch must be told apart, also under a stricter default isolation.
func TestRacingSteps(t *testing.T) {
	for _, level := range []string{"read committed", "serializable"} {
		db, _ := overPool(t, backendtest.Postgres, func(c *pgxpool.Config) {
			c.ConnConfig.RuntimeParams["default_transaction_isolation"] = level
		})
		var wins atomic.Int32
		var wg sync.WaitGroup
		ids := strings.Split("abcdefgh", "")
		for _, id := range ids {
			must(t, db.Commit(t.Context(), nth(id, 1)))
		}
		for i := range 8 * len(ids) {
			wg.Go(func() {
				c := nth(ids[i%len(ids)], 2)
				c.Next[1], c.Put[0].Key[1] = byte(i), byte(i)
				if err := db.Commit(t.Context(), c); err == nil {
					wins.Add(1)
				} else if !errors.Is(err, checkpoint.ErrConflict) {
					t.Error(err)
				}
			})
		}
		wg.Wait()
		for _, id := range ids {
			thread, err := db.Get(t.Context(), id)
			must(t, err)
			records, err := db.Read(t.Context(), id, checkpoint.Span{To: checkpoint.Key{9}}, false, 0)
			if err != nil || len(records) != 2 || records[1].Key[1] != thread.Rev[1] || int(wins.Load()) != len(ids) {
				t.Errorf("%s: %d wins; thread %s has revision %x and records %v, %v", level, wins.Load(), id, thread.Rev, records, err)
			}
		}
	}
}

// A connection keeps its plans, which must still suit the table when it has grown.
func TestStepsReadOnlyTheirThreads(t *testing.T) {
	db, pool := overPool(t, backendtest.Postgres, func(c *pgxpool.Config) { c.MaxConns = 1 })
	table := postgres.Prefix(db) + "threads"
	must(t, db.Commit(t.Context(), nth("a", 1)))
	_, err := pool.Exec(t.Context(), "ANALYZE "+table)
	must(t, err)
	step := func(n byte) (rowsRead int) {
		c := nth("a", n)
		must(t, pgx.BeginFunc(t.Context(), pool, func(tx pgx.Tx) error {
			const count = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relid = $1::text::regclass"
			var before, applied int
			err := errors.Join(
				tx.QueryRow(t.Context(), count, table).Scan(&before),
				tx.QueryRow(t.Context(), "SELECT cardinality("+postgres.Prefix(db)+"steps('{a}', $1, $2, '{1}', $2, $2))",
					[][]byte{c.If[:]}, [][]byte{c.Next[:]}).Scan(&applied),
				tx.QueryRow(t.Context(), count, table).Scan(&rowsRead),
			)
			rowsRead -= before
			return err
		}))
		return rowsRead
	}
	step(2)
	for i := range 50 {
		must(t, db.Commit(t.Context(), nth(strconv.Itoa(i), 1)))
	}
	if rows := step(3); rows != 1 {
		t.Errorf("one step read %d threads", rows)
	}
}

func TestComponentsMigrateApart(t *testing.T) {
	db, _ := overPool(t, backendtest.PgBouncer, func(*pgxpool.Config) {})
	first, second := []string{"CREATE TABLE {p}extra (a int)"}, []string{"ALTER TABLE {p}extra ADD b int"}
	migrate := func(steps ...[]string) error {
		return postgres.Migrator(db).Migrate(t.Context(), schema.Component{Name: "extra", Steps: steps})
	}
	must(t, migrate(first))
	must(t, migrate(first, second))
	must(t, migrate(first, second))
	if err := migrate(first); err == nil || !strings.Contains(err.Error(), "upgrade Heddle") {
		t.Errorf("an older program: %v", err)
	}
}

func TestSchemaNames(t *testing.T) {
	_, pool := overPool(t, backendtest.Postgres, func(*pgxpool.Config) {})
	_, unique, _ := strings.Cut(backendtest.Postgres.URL(t), "schema=")
	odd := unique + ` "A"?{p}'--`
	db, err := postgres.New(t.Context(), pool, postgres.Config{Schema: odd})
	must(t, err)
	must(t, errors.Join(db.Commit(t.Context(), nth("a", 1)), db.Close()))
	_, err = pool.Exec(t.Context(), "DROP SCHEMA "+pgx.Identifier{odd}.Sanitize()+" CASCADE")
	must(t, err)

	for _, name := range []string{"a$$b", strings.Repeat("a", 64)} {
		if _, err := postgres.New(t.Context(), pool, postgres.Config{Schema: name}); err == nil || !strings.Contains(err.Error(), "63 bytes") {
			t.Errorf("schema %q: %v", name, err)
		}
	}
}

func TestDefaultSchemaFollowsSearchPath(t *testing.T) {
	url := backendtest.Postgres.URL(t)
	byPath := strings.Replace(url, "schema=", "search_path=", 1)
	if _, err := postgres.Open(t.Context(), byPath, postgres.Config{}); err == nil || !strings.Contains(err.Error(), "set the schema option") {
		t.Errorf("a search_path that leads nowhere: %v", err)
	}
	must(t, backendtest.Connect(t, url).Commit(t.Context(), nth("a", 1)))
	must(t, backendtest.Connect(t, byPath).Commit(t.Context(), nth("a", 2)))
}
