// Package backendtest gives tests a fresh, isolated database on each back end.
//
// Servers are named by HEDDLE_TEST_* variables, which scripts/services prints.
// Without its variable a back end's tests skip, or fail if HEDDLE_TEST_REQUIRE=1.
package backendtest

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/backend/mysql"
	"github.com/heddle/heddle/backend/postgres"
	"github.com/heddle/heddle/backend/redis"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/checkpoint"
)

// Backend names one way to keep threads.
type Backend string

// The back ends. Each that needs a server has the variable HEDDLE_TEST_ and its name in capitals.
const (
	Memory       Backend = "memory"
	SQLite       Backend = "sqlite"
	Postgres     Backend = "postgres"
	PgBouncer    Backend = "pgbouncer"
	MySQL        Backend = "mysql"
	Redis        Backend = "redis"
	RedisCluster Backend = "redis_cluster"
)

const memoryURL = "memory:"

// DB is the *DB of one of the backend packages.
type DB interface {
	checkpoint.Saver
	Close() error
}

// All lists every back end.
func All() []Backend { return append([]Backend{Memory}, Shared()...) }

// Shared lists the back ends that several processes can open at once.
func Shared() []Backend { return []Backend{SQLite, Postgres, PgBouncer, MySQL, Redis, RedisCluster} }

// Each runs test as a subtest on each of the back ends.
func Each(t *testing.T, backends []Backend, test func(t *testing.T, b Backend)) {
	t.Helper()
	for _, b := range backends {
		t.Run(string(b), func(t *testing.T) {
			b.Server(t)
			test(t, b)
		})
	}
}

// Server returns the URL of b's server, with no schema or prefix, or "" if b needs none.
func (b Backend) Server(t testing.TB) string {
	t.Helper()
	if b == Memory || b == SQLite {
		return ""
	}
	variable := "HEDDLE_TEST_" + strings.ToUpper(string(b))
	url := os.Getenv(variable)
	if url == "" {
		stop := t.Skipf
		if os.Getenv("HEDDLE_TEST_REQUIRE") == "1" {
			stop = t.Fatalf
		}
		stop(`%s is not set: run eval "$(scripts/services up)"`, variable)
	}
	return url
}

// URL returns the path or URL of a new database, not yet migrated, that is
// removed when the test ends.
func (b Backend) URL(t testing.TB) string {
	t.Helper()
	server := b.Server(t)
	scope := "test_" + strings.ToLower(rand.Text()[:12]) + "_"
	param := "prefix"
	remove := removeKeys
	switch b {
	case Memory:
		return memoryURL
	case SQLite:
		return filepath.Join(t.TempDir(), "heddle.db")
	case Postgres, PgBouncer:
		param = "schema"
		remove = removeSchema
	case MySQL:
		remove = removeTables
	case RedisCluster:
		remove = removeClusterKeys
	}
	t.Cleanup(func() {
		if err := remove(context.Background(), server, scope); err != nil {
			t.Errorf("remove %s from %s: %v", scope, b, err)
		}
	})
	if strings.Contains(server, "?") {
		return server + "&" + param + "=" + scope
	}
	return server + "?" + param + "=" + scope
}

// Open returns a new, empty database that is removed when the test ends.
func (b Backend) Open(t testing.TB) DB {
	t.Helper()
	return Connect(t, b.URL(t))
}

// Connect opens a result of [Backend.URL] until the test ends.
func Connect(t testing.TB, url string) DB {
	t.Helper()
	db, err := OpenURL(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	return db
}

// OpenURL opens a result of [Backend.URL], as a child process does.
func OpenURL(ctx context.Context, url string) (DB, error) {
	switch scheme, _, _ := strings.Cut(url, "://"); scheme {
	case memoryURL:
		return memory.New(), nil
	case "postgres", "postgresql":
		return opened(postgres.Open(ctx, url, postgres.Config{}))
	case "mysql", "mariadb":
		return opened(mysql.Open(ctx, url, mysql.Config{}))
	case "redis", "rediss":
		return opened(redis.Open(ctx, url, redis.Config{}))
	}
	return opened(sqlite.Open(ctx, url, sqlite.Config{}))
}

// opened keeps a nil pointer out of the interface.
func opened(db DB, err error) (DB, error) {
	if err != nil {
		return nil, err
	}
	return db, nil
}
