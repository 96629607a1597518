package storagetest

import (
	"fmt"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/test/backendtest"
)

// BenchmarkSweep is a pass over threads of which none has expired. Half have a TTL of their own.
func BenchmarkSweep(b *testing.B) {
	labels := must(engine.TTL{After: 30 * day}.Labels())
	for _, backend := range []backendtest.Backend{backendtest.SQLite, backendtest.Postgres, backendtest.MySQL, backendtest.Redis} {
		for _, threads := range []int{2_000, 20_000} {
			b.Run(fmt.Sprint(backend, "/", threads), func(b *testing.B) {
				e, ctx := envOn(backend.Open(b)), b.Context()
				var group errgroup.Group
				group.SetLimit(32)
				for i := range threads {
					c := checkpoint.Commit{Thread: fmt.Sprint(i), Next: checkpoint.Rev{1}, Status: &checkpoint.Status{Phase: "idle"},
						Updated: time.Now().Add(-day - time.Duration(i)*time.Second)}
					if i%2 == 0 {
						c.Labels = labels
					}
					group.Go(func() error { return e.Saver.Commit(ctx, c) })
				}
				if err := group.Wait(); err != nil {
					b.Fatal(err)
				}
				for b.Loop() {
					if swept := must(e.storage().Sweep(ctx, heddle.SweepOptions{TTL: heddle.TTL{After: 90 * day}})); swept.Deleted > 0 {
						b.Fatal("a thread expired")
					}
				}
			})
		}
	}
}
