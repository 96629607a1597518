package heddle_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

// benchRuns times whole runs of a graph on new threads, with and without a Saver.
func benchRuns(b *testing.B, graph *heddle.Builder[trail]) {
	for name, cfg := range map[string]heddle.Config{"none": {}, "memory": {Saver: memory.New()}} {
		b.Run(name, func(b *testing.B) {
			thread := must(graph.Compile(cfg)).Thread("t")
			b.ReportAllocs()
			for b.Loop() {
				must(thread.Run(b.Context(), nil))
				if cfg.Saver != nil {
					must(0, thread.Delete(b.Context()))
				}
			}
		})
	}
}

func BenchmarkLoopOf1000(b *testing.B) {
	graph := chain(func(_ context.Context, s *trail) error { s.N++; return nil })
	graph.Route("a", func(_ context.Context, s *trail) (string, error) {
		if s.N < 1000 {
			return "a", nil
		}
		return heddle.End, nil
	}, "a")
	benchRuns(b, graph)
}

func BenchmarkFanOutOf1000(b *testing.B) {
	graph := heddle.New[trail]("test")
	work := heddle.Worker(graph, "work", func(_ context.Context, s *trail, _ int) error { s.Log.Append("x"); return nil })
	graph.Route(heddle.Start, func(ctx context.Context, _ *trail) (_ string, err error) {
		for i := 0; i < 1000 && err == nil; i++ {
			err = work.Send(ctx, i)
		}
		return "", err
	}, work.Name())
	benchRuns(b, graph)
}

func BenchmarkColdLoadOf1000Turns(b *testing.B) {
	graph, db := chain(logs(strings.Repeat("x", 800))), memory.New()
	thread := open(graph, db)
	for i := range 1000 {
		must(thread.Run(b.Context(), says(fmt.Sprintf("%200d", i))))
	}
	b.ReportAllocs()
	for b.Loop() {
		must(open(graph, db).State(b.Context()))
	}
}
