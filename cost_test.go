package heddle_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

func wantLinear(t *testing.T, n int, setup func(n int) func()) {
	cost := func(n int) float64 {
		work := setup(n)
		var a, b runtime.MemStats
		runtime.ReadMemStats(&a)
		work()
		runtime.ReadMemStats(&b)
		return float64(b.TotalAlloc - a.TotalAlloc)
	}
	cost(n)
	if small, large := cost(n), cost(10*n); large > 16*small {
		t.Fatalf("%d -> %d costs %.0f times the bytes (%.0f MB)", n, 10*n, large/small, large/1e6)
	}
}

func fanOut[S any](b *heddle.Builder[S], w heddle.Sender[int], n int) {
	b.Route(heddle.Start, func(ctx context.Context, _ *S) (string, error) {
		for i := range n {
			must(0, w.Send(ctx, i))
		}
		return "", nil
	}, w.Name())
}

func TestLinearCostOfObject(t *testing.T) {
	type S struct{ O heddle.Object }
	wantLinear(t, 200, func(n int) func() {
		b := heddle.New[S]("t")
		fanOut(b, heddle.Worker(b, "w", func(_ context.Context, s *S, i int) error { s.O.Merge(map[string]any{fmt.Sprint(i): i}); return nil }), n)
		return func() { must(open(b, nil).Run(t.Context(), nil)) }
	})
}

func TestLinearCostOfSubgraphWorkers(t *testing.T) {
	wantLinear(t, 50, func(n int) func() {
		b := heddle.New[trail]("t")
		fanOut(b, heddle.SubgraphWorker(b, "w", chain(asks("q")), func(context.Context, *trail, int, *trail) error { return nil }, nil), n)
		th, answers := fresh(b), heddle.Answers{}
		for _, q := range must(th.Run(t.Context(), nil)).Interrupts {
			answers[q.ID] = "y"
		}
		return func() { must(th.Resume(t.Context(), answers)) }
	})
}

func TestLinearCostOfStorageOfAnswers(t *testing.T) {
	size := func(n int) (size int) {
		b, db := heddle.New[trail]("t"), memory.New()
		fanOut(b, heddle.Worker(b, "w", func(ctx context.Context, s *trail, _ int) error { return asks("q")(ctx, s) }), n)
		th := open(b, db)
		for _, q := range must(th.Run(t.Context(), nil)).Interrupts {
			must(th.Resume(t.Context(), heddle.Answers{q.ID: "y"}))
		}
		for _, r := range records(t, db) {
			size += len(r.Data)
		}
		return size
	}
	if a, b := size(10), size(100); b > 16*a {
		t.Fatal(a, b)
	}
}

func TestLinearCostOfHistory(t *testing.T) {
	wantLinear(t, 900, func(n int) func() {
		b := heddle.New[trail]("t")
		b.Node("a", func(ctx context.Context, s *trail) error {
			s.Log.Append(strings.Repeat("x", 200))
			if s.Log.Len() < n {
				return heddle.Goto(ctx, "a")
			}
			return nil
		}, heddle.MayGoto("a"))
		b.Edge(heddle.Start, "a")
		th := fresh(b)
		must(th.Run(t.Context(), nil))
		return func() {
			for _, err := range th.History(t.Context(), heddle.HistoryQuery{}) {
				noError(t, err)
			}
		}
	})
}

func TestLinearCostOfChildHistory(t *testing.T) {
	wantLinear(t, 20, func(n int) func() {
		th := fresh(around(chain(func(_ context.Context, s *trail) error { s.N++; return nil }), heddle.PerThread()))
		for range n {
			must(th.Run(t.Context(), nil))
		}
		return func() {
			for _, err := range th.In("sub").History(t.Context(), heddle.HistoryQuery{}) {
				noError(t, err)
			}
		}
	})
}
