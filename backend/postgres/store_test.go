package postgres_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/heddle/heddle/backend/postgres"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/store"
	"github.com/heddle/heddle/store/storetest"
)

// seededEmbedder gives the text "7" the seventh of many random vectors.
type seededEmbedder struct{}

func (seededEmbedder) Embed(_ context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		seed, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return nil, err
		}
		random := mathrand.New(mathrand.NewPCG(seed, 0))
		for range 8 {
			vectors[i] = append(vectors[i], float32(random.NormFloat64()))
		}
	}
	return vectors, nil
}

// vectorDatabase is a new database without pgvector, whose owner may not create it.
type vectorDatabase struct {
	*testing.T
	owner, admin string // URLs
	pool         *pgxpool.Pool
}

func newVectorDatabase(t *testing.T) *vectorDatabase {
	d := &vectorDatabase{T: t}
	u, err := url.Parse(backendtest.Postgres.Server(t))
	d.ok(err)
	server, name := d.connect(u.String()), "test_"+strings.ToLower(rand.Text()[:12])
	exec := func(statements ...string) {
		for _, statement := range statements {
			_, err := server.Exec(context.Background(), strings.ReplaceAll(statement, "NAME", name))
			d.ok(err)
		}
	}
	exec("CREATE ROLE NAME LOGIN PASSWORD 'NAME'", "CREATE DATABASE NAME OWNER NAME TEMPLATE template0")
	t.Cleanup(func() { exec("DROP DATABASE NAME WITH (FORCE)", "DROP ROLE NAME") })
	u.Path = "/" + name
	d.admin, d.pool = u.String(), d.connect(u.String())
	u.User = url.UserPassword(name, name)
	d.owner = u.String()
	return d
}

func (d *vectorDatabase) ok(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *vectorDatabase) connect(url string) *pgxpool.Pool {
	pool, err := pgxpool.New(context.Background(), url)
	d.ok(err)
	d.Cleanup(pool.Close)
	return pool
}

func (d *vectorDatabase) backend(url string, checkOnly bool) store.Backend {
	db, err := postgres.Open(d.Context(), url, postgres.Config{CheckOnly: checkOnly})
	d.ok(err)
	d.Cleanup(func() { d.ok(db.Close()) })
	return db.Store()
}

// store may scan so little that only the index can answer for more than two items.
func (d *vectorDatabase) store(backend store.Backend) *store.Store {
	s, err := store.New(backend, store.Config{Embedder: seededEmbedder{}, Fields: []string{"$[*]"}, ScanLimit: 2})
	d.ok(err)
	return s
}

func (d *vectorDatabase) counts(query string, want int) {
	d.Helper()
	var got int
	d.ok(d.pool.QueryRow(d.Context(), "SELECT count(*) FROM "+query).Scan(&got))
	if got != want {
		d.Fatalf("%s: counted %d, want %d", query, got, want)
	}
}

func (d *vectorDatabase) closest(s *store.Store, prefix []string, text int, want string) {
	d.Helper()
	items, err := s.Search(d.Context(), store.Query{Prefix: prefix, Text: strconv.Itoa(text), Limit: 1})
	d.ok(err)
	if len(items) != 1 || items[0].Key != want {
		d.Fatalf("closest to %d: got %+v, want %s", text, items, want)
	}
}

func TestStoreWithoutPgvector(t *testing.T) {
	d := newVectorDatabase(t)
	storetest.Run(t, func(*testing.T) store.Backend { return d.backend(d.owner, false) })
	d.counts("pg_extension WHERE extname = 'vector'", 0)
}

func TestStoreGainsPgvector(t *testing.T) {
	d, ctx, home := newVectorDatabase(t), t.Context(), []string{"home"}
	unindexed := func(s *store.Store) {
		t.Helper()
		if _, err := s.Search(ctx, store.Query{Text: "1"}); !errors.Is(err, store.ErrScanLimit) {
			t.Fatalf("got %v, want a scan that reaches its limit", err)
		}
	}
	d.backend(d.owner, false)
	s := d.store(d.backend(d.admin, true))
	for i := range 3 {
		d.ok(store.Put(ctx, s, home, strconv.Itoa(i), []int{i}))
	}
	d.counts("pg_extension WHERE extname = 'vector'", 0)
	unindexed(s)

	// It need not be on the search path, and a migration makes it usable without DDL.
	_, err := d.pool.Exec(ctx, `CREATE SCHEMA "ex?t"; GRANT USAGE ON SCHEMA "ex?t" TO PUBLIC; CREATE EXTENSION vector SCHEMA "ex?t"`)
	d.ok(err)
	d.backend(d.owner, false)
	s = d.store(d.backend(d.owner, true))
	d.ok(store.Put(ctx, s, home, "3", []int{3}))
	unindexed(s)
	_, err = s.Reindex(ctx, nil)
	d.ok(err)
	d.closest(s, nil, 1, "1")
}

func TestStoreUsesHNSW(t *testing.T) {
	d, ctx := newVectorDatabase(t), t.Context()
	const writers, items, each = 4, 36, 60
	var wg sync.WaitGroup
	for w := range writers {
		s := d.store(d.backend(d.admin, false))
		wg.Go(func() {
			for i := w; i < items; i += writers {
				texts := make([]int, each)
				for j := range texts {
					texts[j] = i*each + j
				}
				// All race to create the extension, and to replace one item's vectors.
				if err := errors.Join(store.Put(ctx, s, []string{"big"}, strconv.Itoa(i), texts),
					s.Put(ctx, []string{"small"}, "shared", json.RawMessage(fmt.Sprintf("[%d,%d]", 9000+i, 9100+i)))); err != nil {
					t.Error(err)
				}
			}
		})
	}
	wg.Wait()
	d.counts("heddle_item_vectors", items*each+2)

	pool := d.connect(d.admin + "&pool_max_conns=1")
	db, err := postgres.New(ctx, pool, postgres.Config{})
	d.ok(err)
	defer func() { d.ok(db.Close()) }()
	s := d.store(db.Store())
	scans := func() (n int) {
		_, err := pool.Exec(ctx, "SELECT pg_stat_force_next_flush()")
		d.ok(err)
		d.ok(pool.QueryRow(ctx, "SELECT pg_stat_get_numscans('heddle_item_vectors_384'::regclass)").Scan(&n))
		return n
	}
	d.closest(s, []string{"small"}, 1, "shared")
	small := scans()
	d.closest(s, []string{"big"}, 7*each+3, "7")
	if got := []int{small, scans()}; !slices.Equal(got, []int{0, 1}) {
		t.Errorf("scans of the index after a small and a big prefix: got %v, want 0 and 1", got)
	}

	// Logical replication forbids deleting rows that it cannot identify.
	_, err = d.pool.Exec(ctx, "CREATE PUBLICATION everything FOR ALL TABLES")
	d.ok(err)
	d.ok(store.Put(ctx, s, []string{"small"}, "shared", 1, store.Embed()))
	d.ok(s.DeleteAll(ctx, []string{"big"}))
	d.counts("heddle_item_vectors", 0)
}
