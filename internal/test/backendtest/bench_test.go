package backendtest_test

import (
	"database/sql"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
)

var stepData = make([]byte, 200)

// step returns the nth commit of a thread that only appends, counting from 1.
func step(id string, n uint64) checkpoint.Commit {
	c := checkpoint.Commit{Thread: id, Seq: n, Put: []checkpoint.Record{{Data: stepData}}}
	binary.BigEndian.PutUint64(c.If[:], n-1)
	binary.BigEndian.PutUint64(c.Next[:], n)
	binary.BigEndian.PutUint64(c.Put[0].Key[16:], n)
	return c
}

func eachBackend(b *testing.B, bench func(b *testing.B, db backendtest.DB)) {
	for _, backend := range backendtest.All() {
		b.Run(string(backend), func(b *testing.B) {
			b.ReportAllocs()
			bench(b, backend.Open(b))
		})
	}
}

// inParallel calls f with each number below n, from 256 goroutines.
func inParallel(b testing.TB, n int, f func(worker, i int) error) {
	var wg sync.WaitGroup
	var taken atomic.Int64
	for worker := range 256 {
		wg.Go(func() {
			for i := int(taken.Add(1)) - 1; i < n; i = int(taken.Add(1)) - 1 {
				if err := f(worker, i); err != nil {
					b.Error(err)
					return
				}
			}
		})
	}
	wg.Wait()
}

func BenchmarkCommit(b *testing.B) {
	eachBackend(b, func(b *testing.B, db backendtest.DB) {
		for n := uint64(1); b.Loop(); n++ {
			if err := db.Commit(b.Context(), step("a", n)); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkCommit256Threads(b *testing.B) {
	eachBackend(b, func(b *testing.B, db backendtest.DB) {
		var steps [256]uint64
		b.ResetTimer()
		inParallel(b, b.N, func(worker, _ int) error {
			steps[worker]++
			return db.Commit(b.Context(), step(strconv.Itoa(worker), steps[worker]))
		})
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "commits/s")
	})
}

// BenchmarkRead3000 reads a long chat in pages, as a cold load does.
func BenchmarkRead3000(b *testing.B) {
	eachBackend(b, func(b *testing.B, db backendtest.DB) {
		c := step("a", 1)
		for n := range uint64(2999) {
			c.Put = append(c.Put, checkpoint.Record{Key: step("a", n+2).Put[0].Key, Data: make([]byte, 500)})
		}
		must(b, db.Commit(b.Context(), c))
		for b.Loop() {
			for page := range slices.Chunk(c.Put, 1000) {
				records, err := db.Read(b.Context(), "a", checkpoint.Span{To: page[999].Key}, true, 1000)
				if err != nil || len(records) != 1000 {
					b.Fatal(len(records), err)
				}
			}
		}
	})
}

// BenchmarkCommitFloor is a bare SQLite insert of the same data, as durable as a commit.
func BenchmarkCommitFloor(b *testing.B) {
	db, err := sql.Open("sqlite", filepath.Join(b.TempDir(), "floor.db")+"?_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)")
	must(b, err)
	defer func() { must(b, db.Close()) }()
	_, err = db.Exec("CREATE TABLE rows (data BLOB)")
	must(b, err)
	insert, err := db.Prepare("INSERT INTO rows VALUES (?)")
	must(b, err)
	for b.Loop() {
		_, err := insert.Exec(stepData)
		must(b, err)
	}
}

// BenchmarkAmongMany times the calls that must not slow down as threads pile
// up. HEDDLE_BENCH_THREADS sets their number.
func BenchmarkAmongMany(b *testing.B) {
	threads, err := strconv.Atoi(os.Getenv("HEDDLE_BENCH_THREADS"))
	if err != nil {
		threads = 20_000
	}
	id := func(i int) string { return fmt.Sprintf("%08x", uint32(i%threads)*2654435761) }
	eachBackend(b, func(b *testing.B, db backendtest.DB) {
		ctx := b.Context()
		inParallel(b, threads, func(_, i int) error {
			c := step(id(i), 1)
			c.Status, c.Labels = &checkpoint.Status{Graph: "g", Phase: "idle"}, map[string]string{"user": strconv.Itoa(i / 10)}
			if i < 1000 {
				c.Status.Owner, c.Status.DueIn = "me", time.Hour
			}
			return db.Commit(ctx, c)
		})
		var claimed []string
		for i := range 1000 {
			claimed = append(claimed, id(i))
		}
		long := step("long", 1)
		for n := range uint64(10_000) {
			long.Put = append(long.Put, step("long", n+2).Put...)
		}
		must(b, db.Commit(ctx, long))
		middle, err := db.Get(ctx, id(threads/2))
		must(b, err)
		run := func(name string, call func(i int) (any, error)) {
			b.Run(name, func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					_, err := call(i * 7919)
					must(b, err)
				}
			})
		}
		list := func(name string, q checkpoint.Query) { run(name, func(int) (any, error) { return db.List(ctx, q) }) }
		run("Get", func(i int) (any, error) { return db.Get(ctx, id(i)) })
		run("Read", func(i int) (any, error) { return db.Read(ctx, id(i), checkpoint.Span{To: checkpoint.Key{1}}, true, 1) })
		run("ReadLastOf10000", func(int) (any, error) { return db.Read(ctx, "long", checkpoint.Span{To: checkpoint.Key{1}}, true, 1) })
		run("Renew1000", func(int) (any, error) { return db.Renew(ctx, "me", claimed, time.Hour) })
		list("Overdue", checkpoint.Query{Overdue: true, Limit: 20})
		list("AbsentLabel", checkpoint.Query{Labels: map[string]string{"heddle.cancel": `"me"`}})
		list("Label", checkpoint.Query{Labels: map[string]string{"user": "7"}, Order: checkpoint.ByUpdated, Limit: 20})
		list("ByID", checkpoint.Query{After: &middle, Limit: 20})
		list("ByCreated", checkpoint.Query{Order: checkpoint.ByCreated, Limit: 20})
		list("ByUpdated", checkpoint.Query{Order: checkpoint.ByUpdated, Desc: true, After: &middle, Limit: 20})
	})
}

func must(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}
