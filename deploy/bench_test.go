package deploy_test

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"runtime/metrics"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/deploy"
)

// BenchmarkCheck checks 100,000 threads in SQLite. Each has had an effect and waits
// at a question, so its node must run, and each is found to be broken.
func BenchmarkCheck(b *testing.B) {
	const threads = 100_000
	db := must(sqlite.Open(b.Context(), filepath.Join(b.TempDir(), "check.db"), sqlite.Config{}))
	b.Cleanup(func() { must(0, db.Close()) })
	cfg := heddle.Config{Saver: db, CacheBytes: -1, Lease: time.Minute}

	old := must(line(effect(1)).Compile(cfg))
	var writers errgroup.Group
	writers.SetLimit(256)
	for i := range threads {
		writers.Go(func() error {
			_, err := old.Thread(fmt.Sprint("t", i)).Run(b.Context(), func(s *note) { s.Text = "order 7" })
			return err
		})
	}
	must(0, writers.Wait())

	now := must(line(func(ctx context.Context, s *note) error {
		must(heddle.Once(ctx, "quote", func(context.Context, string) (int, error) { return 1, nil }))
		return ask[string, note]("Sure?")(ctx, s)
	}).Compile(cfg))
	runtime.GC()
	stop := watchHeap()
	for b.Loop() {
		if report := must(deploy.Check(b.Context(), []heddle.AnyGraph{now}, deploy.CheckOptions{})); report.Broken != threads {
			b.Fatalf("got %+v", report)
		}
	}
	b.ReportMetric(float64(stop())/1e6, "peak-heap-MB")
}

// watchHeap samples the bytes of the heap's objects, garbage included, until stop returns their peak.
func watchHeap() (stop func() uint64) {
	var peak uint64
	var watcher sync.WaitGroup
	done := make(chan struct{})
	watcher.Go(func() {
		sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		for ticks := time.Tick(5 * time.Millisecond); ; {
			metrics.Read(sample)
			peak = max(peak, sample[0].Value.Uint64())
			select {
			case <-ticks:
			case <-done:
				return
			}
		}
	})
	return func() uint64 {
		close(done)
		watcher.Wait()
		return peak
	}
}
