package postgres_test

import (
	"bytes"
	"crypto/rand"
	"errors"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/heddle/heddle/backend/postgres"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/store"
)

var everyKey = checkpoint.Span{To: checkpoint.Key{0xff}}

func oneConnection(c *pgxpool.Config) { c.MaxConns = 1 }

func exec(t *testing.T, pool *pgxpool.Pool, statements string) {
	t.Helper()
	_, err := pool.Exec(t.Context(), statements)
	must(t, err)
}

// atCommit runs PL/pgSQL as each transaction that has written to a table commits.
func atCommit(t *testing.T, db *postgres.DB, pool *pgxpool.Pool, table, body string) {
	t.Helper()
	table = postgres.Prefix(db) + table
	exec(t, pool, "CREATE FUNCTION "+table+"_check() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "+body+"; RETURN NULL; END $$;"+
		"CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT OR UPDATE ON "+table+
		" INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "+table+"_check()")
}

// large returns a commit that takes more than one statement.
func large(id string, n byte) checkpoint.Commit {
	c, data := nth(id, n), bytes.Repeat([]byte{n}, checkpoint.MaxRecordBytes)
	for i := range postgres.StatementBytes/len(data) + 1 {
		c.Put = append(c.Put, checkpoint.Record{Key: checkpoint.Key{n, byte(i + 1)}, Data: data})
	}
	return c
}

func TestWritesOverrideUnsuitableDefaults(t *testing.T) {
	for setting, value := range map[string]string{"synchronous_commit": "off", "default_transaction_isolation": "serializable"} {
		db, pool := overPool(t, backendtest.Postgres, func(c *pgxpool.Config) { c.ConnConfig.RuntimeParams[setting] = value })
		for _, table := range []string{"threads", "items"} {
			atCommit(t, db, pool, table, `ASSERT current_setting('synchronous_commit') <> 'off';
				ASSERT current_setting('transaction_isolation') = 'read committed';
				ASSERT current_setting('idle_in_transaction_session_timeout') = '30s'`)
		}
		first := nth("a", 1)
		first.Status = &checkpoint.Status{Owner: "me"}
		for _, c := range []checkpoint.Commit{first, nth("a", 2), large("a", 3)} {
			must(t, db.Commit(t.Context(), c))
		}
		must(t, db.Label(t.Context(), "a", map[string]string{"k": "1"}))
		_, err := db.Renew(t.Context(), "me", []string{"a"}, time.Hour)
		must(t, err)
		items, err := store.New(db.Store(), store.Config{})
		must(t, err)
		must(t, store.Put(t.Context(), items, []string{"home"}, "a", 1))

		var left string
		must(t, pool.QueryRow(t.Context(), "SHOW "+setting).Scan(&left))
		if left != value {
			t.Errorf("the pool's %s has become %s", setting, left)
		}
	}
}

// Postgres sends a statement's rows before it commits.
func TestFailureAfterTheReplyIsReported(t *testing.T) {
	db, pool := overPool(t, backendtest.Postgres, oneConnection)
	must(t, db.Commit(t.Context(), nth("a", 1)))
	atCommit(t, db, pool, "threads", "RAISE 'too late'")
	for _, c := range []checkpoint.Commit{nth("a", 2), nth("b", 1), large("a", 2)} {
		if err := db.Commit(t.Context(), c); err == nil || !strings.Contains(err.Error(), "too late") {
			t.Errorf("a commit of %d records to %s: %v", len(c.Put), c.Thread, err)
		}
	}
	if records, err := db.Read(t.Context(), "a", everyKey, false, 0); err != nil || len(records) != 1 {
		t.Errorf("the failed commits left %d records, %v", len(records), err)
	}
}

func TestCommitOutlivesItsSession(t *testing.T) {
	for name, upset := range map[string]string{
		"a demoted primary":        "SET default_transaction_read_only = on",
		"lost prepared statements": "DEALLOCATE ALL",
		"a shutdown":               "",
	} {
		t.Run(name, func(t *testing.T) {
			db, pool := overPool(t, backendtest.Postgres, oneConnection)
			must(t, errors.Join(db.Commit(t.Context(), nth("a", 1)), db.Commit(t.Context(), nth("a", 2))))
			if upset == "" {
				var pid int
				must(t, pool.QueryRow(t.Context(), "SELECT pg_backend_pid()").Scan(&pid))
				_, other := overPool(t, backendtest.Postgres, oneConnection)
				exec(t, other, "SELECT pg_terminate_backend("+strconv.Itoa(pid)+")")
			} else {
				exec(t, pool, upset)
			}
			must(t, db.Commit(t.Context(), nth("a", 3)))
		})
	}
}

func TestLargeCommitLeavesADemotedPrimary(t *testing.T) {
	db, pool := overPool(t, backendtest.Postgres, oneConnection)
	exec(t, pool, "SET default_transaction_read_only = on")
	if err := db.Commit(t.Context(), large("a", 1)); err == nil {
		t.Error("a read-only session took a commit")
	}
	must(t, db.Commit(t.Context(), nth("a", 1)))
}

func TestStandbyRefusesCommits(t *testing.T) {
	url := backendtest.Postgres.URL(t)
	must(t, backendtest.Connect(t, url).Commit(t.Context(), nth("a", 1)))
	standby := backendtest.Connect(t, url+"&default_transaction_read_only=on")
	if err := standby.Commit(t.Context(), nth("a", 2)); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("Commit = %v", err)
	}
	_, err := standby.Get(t.Context(), "a")
	must(t, err)
}

func TestOpenRefusesOtherEncodings(t *testing.T) {
	_, pool := overPool(t, backendtest.Postgres, oneConnection)
	name := "test_" + strings.ToLower(rand.Text()[:12])
	exec(t, pool, "CREATE DATABASE "+name+" TEMPLATE template0 ENCODING 'EUC_JP' LOCALE 'C'")
	defer exec(t, pool, "DROP DATABASE "+name+" WITH (FORCE)")
	for param, want := range map[string]string{"&dbname=" + name: "ENCODING 'UTF8'", "&client_encoding=LATIN1": "client_encoding=UTF8"} {
		_, err := postgres.Open(t.Context(), backendtest.Postgres.URL(t)+param, postgres.Config{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", param, err)
		}
	}
}

func TestPreparesOnlyCallsOnDirectConnections(t *testing.T) {
	for _, c := range []struct {
		backend        backendtest.Backend
		capacity, want int
	}{{backendtest.Postgres, 512, 2}, {backendtest.Postgres, 0, 0}, {backendtest.PgBouncer, 512, 0}} {
		db, pool := overPool(t, c.backend, func(config *pgxpool.Config) {
			config.MaxConns, config.ConnConfig.StatementCacheCapacity = 1, c.capacity
		})
		must(t, errors.Join(db.Commit(t.Context(), nth("a", 1)), db.Commit(t.Context(), nth("a", 2))))
		_, err := db.List(t.Context(), checkpoint.Query{})
		must(t, err)
		tag, err := pool.Exec(t.Context(), "SELECT FROM pg_prepared_statements WHERE strpos(statement, '"+postgres.Prefix(db)+"') > 0")
		if err != nil || int(tag.RowsAffected()) != c.want {
			t.Errorf("%+v: %d statements, %v", c, tag.RowsAffected(), err)
		}
	}
}

func TestCommitOfSeveralStatements(t *testing.T) {
	backendtest.Each(t, directAndPooled, func(t *testing.T, b backendtest.Backend) {
		db, pool := overPool(t, b, oneConnection)
		ctx := t.Context()
		must(t, db.Commit(ctx, nth("a", 1)))
		atCommit(t, db, pool, "threads", "ASSERT current_setting('idle_in_transaction_session_timeout') = '30s'")
		c := large("a", 2)
		c.Seq, c.Drop, c.Status = 7, []checkpoint.Span{everyKey}, &checkpoint.Status{Phase: "idle"}
		must(t, db.Commit(ctx, c))
		resent, stale := large("a", 2), large("a", 3)
		resent.Put[len(resent.Put)-1].Key[0], stale.If = 9, c.If
		must(t, db.Commit(ctx, resent))
		if err := db.Commit(ctx, stale); !errors.Is(err, checkpoint.ErrConflict) {
			t.Errorf("a stale commit: %v", err)
		}
		thread, err := db.Get(ctx, "a")
		if err != nil || thread.Rev != c.Next || thread.Seq != 7 || thread.Phase != "idle" {
			t.Errorf("Get = %+v, %v", thread, err)
		}
		records, err := db.Read(ctx, "a", everyKey, false, 0)
		if err != nil || len(records) != len(c.Put) {
			t.Fatalf("read %d records of %d, %v", len(records), len(c.Put), err)
		}
		for i, record := range records {
			if record.Key != c.Put[i].Key || !bytes.Equal(record.Data, c.Put[i].Data) {
				t.Errorf("record %d differs", i)
			}
		}
	})
}

// With one connection the calls queue, and so meet in batches.
func TestBatchesOfReplacementsAndGets(t *testing.T) {
	db, _ := overPool(t, backendtest.Postgres, oneConnection)
	var wg sync.WaitGroup
	for i := range 64 {
		wg.Go(func() {
			id, ctx := strconv.Itoa(i), t.Context()
			if _, err := db.Get(ctx, id); !errors.Is(err, checkpoint.ErrNotFound) {
				t.Errorf("Get before the first commit: %v", err)
			}
			first, second := nth(id, 1), nth(id, 2)
			first.Labels, second.Put[0] = map[string]string{"id": id}, checkpoint.Record{Key: first.Put[0].Key, Data: []byte(id)}
			err := errors.Join(db.Commit(ctx, first), db.Commit(ctx, second))
			thread, getErr := db.Get(ctx, id)
			records, readErr := db.Read(ctx, id, everyKey, false, 0)
			err = errors.Join(err, getErr, readErr)
			if err != nil || thread.Rev != second.Next || thread.Labels["id"] != id || len(records) != 1 || string(records[0].Data) != id {
				t.Errorf("thread %s is %+v with %v, %v", id, thread, records, err)
			}
		})
	}
	wg.Wait()
}
