//go:build unix

package chaos

import (
	"context"
	"crypto/rand"
	"maps"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/heddle/heddle/internal/test/backendtest"
)

// sample is one reading of each measure.
type sample map[string]int

const (
	heap        = "heap, KiB"
	goroutines  = "goroutines"
	sockets     = "open files and sockets"
	connections = "database connections"
	// These follow a table's name.
	rows   = ", rows"
	onDisk = ", KiB on disk"
)

// namedDatabase returns the URL of a new database, whose connections can be told from those of other tests.
func namedDatabase(t *testing.T) string {
	return backendtest.Postgres.URL(t) + "&application_name=" + rand.Text()
}

func connect(ctx context.Context, url string) (*pgx.Conn, error) {
	return pgx.Connect(ctx, strings.Replace(url, "schema=", "search_path=", 1))
}

// inspect connects to the schema of a test's database.
func inspect(t *testing.T, url string) *pgx.Conn {
	db, err := connect(t.Context(), url)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close(context.Background())) })
	return db
}

func takeSample(t *testing.T, c *client, db *pgx.Conn) sample {
	total := sample{}
	for _, r := range c.replicas {
		var own sample
		must(t, c.call(t.Context(), "GET "+r.address()+"/vitals", nil, &own))
		for name, n := range own {
			total[name] += n
		}
	}
	var tables []string
	must(t, db.QueryRow(t.Context(), "SELECT array_agg(tablename::text) FROM pg_tables WHERE schemaname = current_schema()").Scan(&tables))
	queries := map[string]string{connections: "SELECT count(*) - 1 FROM pg_stat_activity WHERE application_name = current_setting('application_name')"}
	for _, table := range tables {
		queries[table+rows] = "SELECT count(*) FROM " + table
		queries[table+onDisk] = "SELECT pg_total_relation_size('" + table + "') / 1024"
	}
	for name, query := range queries {
		var n int
		must(t, db.QueryRow(t.Context(), query).Scan(&n))
		total[name] = n
	}
	// A measure that cannot be read must not pass as flat.
	for _, name := range []string{heap, goroutines, sockets, connections, "river_job" + onDisk} {
		if total[name] <= 0 {
			t.Fatalf("there is no reading of %s", name)
		}
	}
	return total
}

// notFlat logs the levels of each measure, and returns the names of those that rise.
func notFlat(t *testing.T, samples []sample) (rising []string) {
	for _, name := range slices.Sorted(maps.Keys(samples[0])) {
		earlier, later := median(samples, name, 4, 7), median(samples, name, 7, 10)
		t.Logf("%-46s %6d, then %6d", name, earlier, later)
		if later > allowed(name, earlier) {
			rising = append(rising, name)
		}
	}
	return rising
}

// median is that of a measure between two tenths of the run. The first four are
// for the longest retention to pass. Steady growth from zero would make the
// median of the last three 55% higher than that of the three before.
func median(samples []sample, name string, from, to int) int {
	var values []int
	for _, s := range samples[len(samples)*from/10 : len(samples)*to/10] {
		values = append(values, s[name])
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func allowed(name string, earlier int) int {
	switch {
	case strings.HasSuffix(name, onDisk): // space comes back only with a vacuum, and a small table grows by whole pages
		return earlier + max(earlier/4, 64)
	case name == heap || strings.HasSuffix(name, rows):
		return earlier + earlier/10 + 4
	}
	return earlier + earlier/20 + 4
}

func TestALeakIsToldFromAPlateau(t *testing.T) {
	var samples []sample
	for i := range 180 {
		samples = append(samples, sample{"plateau": min(i, 60)*10 + i%6*20, "a" + rows: min(i, 60), goroutines: 244 + i/2, "b" + onDisk: 10 * i})
	}
	if got, want := notFlat(t, samples), []string{"b" + onDisk, goroutines}; !slices.Equal(got, want) {
		t.Errorf("%q rise, want %q", got, want)
	}
}

// leak makes a replica hold a MiB, ten goroutines and a connection for ever.
func leak(url string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		db, err := connect(r.Context(), url)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		held, never := make([]byte, 1<<20), make(chan struct{})
		for range 10 {
			go func() { <-never; runtime.KeepAlive([]any{db, held}) }()
		}
	}
}

// TestTheSoakNoticesLeaks takes the soak's readings of a replica that leaks on purpose.
func TestTheSoakNoticesLeaks(t *testing.T) {
	s := settings{DB: namedDatabase(t)}
	c, db := &client{replicas: startReplicas(t, s)}, inspect(t, s.DB)
	later := object{"assistant_id": "steps", "input": object{}, "after_seconds": 3600}
	var samples []sample
	for i := range 10 {
		if i >= 7 {
			for range 4 {
				must(t, c.call(t.Context(), "POST /leak", nil, nil))
			}
			must(t, c.call(t.Context(), "POST /runs/batch", slices.Repeat([]object{later}, 10), nil))
		}
		samples = append(samples, takeSample(t, c, db))
	}
	rising := notFlat(t, samples)
	for _, name := range []string{heap, goroutines, sockets, connections, "heddle_server_runs" + rows} {
		if !slices.Contains(rising, name) {
			t.Errorf("%s counts as flat", name)
		}
	}
	if slices.Contains(rising, "heddle_items"+rows) {
		t.Error("a table that was left alone counts as rising")
	}
}
