package mysql_test

import (
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/backend/mysql"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func overPool(t *testing.T) *mysql.DB {
	_, prefix, _ := strings.Cut(backendtest.MySQL.URL(t), "prefix=")
	pool, err := backendtest.MySQLPool(backendtest.MySQL.Server(t))
	must(t, err)
	pool.SetMaxOpenConns(8)
	db, err := mysql.New(t.Context(), pool, mysql.Config{Prefix: prefix})
	must(t, err)
	t.Cleanup(func() {
		must(t, db.Close())
		must(t, pool.Ping())
		must(t, pool.Close())
	})
	return db
}

// A pool with the driver's defaults prepares its statements, which Open's does not.
func TestOwnPool(t *testing.T) {
	ctx, db := t.Context(), overPool(t)
	const id = "线程 '"
	labels, created := map[string]string{"k": `"é"`}, time.UnixMicro(1_700_000_000_123_456)
	must(t, db.Commit(ctx, checkpoint.Commit{
		Thread: id, Next: checkpoint.Rev{0xff}, Put: []checkpoint.Record{{Key: checkpoint.Key{0xfe}}},
		Status: &checkpoint.Status{Owner: "me", DueIn: time.Hour}, Labels: labels, Created: created,
	}))
	if lost, err := db.Renew(ctx, "me", []string{id, "gone"}, -time.Hour); err != nil || len(lost) != 1 {
		t.Errorf("Renew = %q, %v", lost, err)
	}
	threads, err := db.List(ctx, checkpoint.Query{Overdue: true, Labels: labels, Prefix: "线"})
	if err != nil || len(threads) != 1 || !threads[0].Created.Equal(created) || threads[0].DueIn > -time.Hour {
		t.Errorf("List = %v, %v", threads, err)
	}
	if records, err := db.Read(ctx, id, checkpoint.Span{To: checkpoint.Key{0xff}}, true, 0); err != nil || len(records) != 1 {
		t.Errorf("Read = %v, %v", records, err)
	}
}

func TestComponentsMigrateApart(t *testing.T) {
	db := overPool(t)
	first, second := []string{"CREATE TABLE {p}extra (a INT)"}, []string{"ALTER TABLE {p}extra ADD b INT"}
	migrate := func(steps ...[]string) error {
		return mysql.Migrator(db).Migrate(t.Context(), schema.Component{Name: "extra", Steps: steps})
	}
	must(t, migrate(first))
	must(t, migrate(first, second))
	must(t, migrate(first, second))
	if err := migrate(first); err == nil || !strings.Contains(err.Error(), "upgrade Heddle") {
		t.Errorf("an older program: %v", err)
	}
}

func TestOpenRefuses(t *testing.T) {
	server := backendtest.MySQL.Server(t)
	for url, want := range map[string]string{
		server[:strings.LastIndex(server, "/")]: "names no database",
		server + "?prefix=a-b":                  "lower-case letters",
		"user@tcp(host)/database":               "must start with mysql://",
	} {
		if _, err := mysql.Open(t.Context(), url, mysql.Config{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one that says %q", err, want)
		}
	}
}
