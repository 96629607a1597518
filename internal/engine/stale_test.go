package engine_test

import (
	"context"
	"sync"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
)

// Steps share the memory of their records, so this matters most under -race.
func TestContextOutlivesItsNode(t *testing.T) {
	type counter struct{ N int }
	var strays sync.WaitGroup
	defer strays.Wait()
	var previous context.Context
	var previousInfo engine.Info
	b := heddle.New[counter]("loop")
	b.Node("a", func(ctx context.Context, s *counter) error {
		if stale, live, step := previous, previousInfo, s.N; stale != nil {
			strays.Go(func() {
				if info, err := engine.InfoOf(stale); err != nil || info != live {
					t.Errorf("step %d is now %+v, %v", step, info, err)
				}
				if heddle.Goto(stale, "a") == nil {
					t.Errorf("step %d took a Goto after its end", step)
				}
			})
		}
		previous = ctx
		previousInfo, _ = engine.InfoOf(ctx) // the zero Info would fail the comparison
		s.N++
		if s.N < 100 {
			return heddle.Goto(ctx, "a")
		}
		return nil
	}, heddle.MayGoto("a"))
	b.Edge(heddle.Start, "a")
	graph, err := b.Compile(heddle.Config{})
	if err != nil {
		t.Fatal(err)
	}
	if res, err := graph.Thread("t").Run(t.Context(), nil); err != nil || res.Values.N != 100 {
		t.Errorf("it counted to %d: %v", res.Values.N, err)
	}
}
