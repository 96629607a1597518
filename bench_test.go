package heddle_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/checkpoint"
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

type talk struct{ Messages chat.Messages }

// replier answers with 800 bytes, and question asks with 200.
func replier() *heddle.Builder[talk] {
	graph, answer := heddle.New[talk]("talk"), strings.Repeat(strings.Repeat("word ", 39)+"end.\n", 4)
	graph.Node("reply", func(_ context.Context, s *talk) error { s.Messages.Append(chat.Assistant(answer)); return nil })
	graph.Edge(heddle.Start, "reply")
	return graph
}

func question(s *talk) { s.Messages.Append(chat.User(strings.Repeat("word ", 40))) }

func BenchmarkTurn(b *testing.B) {
	graph, turns := must(replier().Compile(heddle.Config{Saver: memory.New()})), 0
	b.ReportAllocs()
	for b.Loop() {
		must(graph.Thread(fmt.Sprint(turns/1000)).Run(b.Context(), question))
		turns++
	}
}

func BenchmarkColdLoadOf1000Turns(b *testing.B) {
	graph, db := replier(), memory.New()
	thread := open(graph, db)
	for range 1000 {
		must(thread.Run(b.Context(), question))
	}
	b.ReportAllocs()
	for b.Loop() {
		must(open(graph, db).State(b.Context()))
	}
	stored := 0
	for _, r := range must(db.Read(b.Context(), "t", checkpoint.Span{To: checkpoint.Key{0xff}}, false, 0)) {
		stored += len(r.Data)
	}
	b.ReportMetric(float64(stored)/1000, "stored-B/turn")
}

// BenchmarkCacheHeap overfills the cache with threads of several shapes, and
// reports the heap that it then holds for each byte of Config.CacheBytes.
func BenchmarkCacheHeap(b *testing.B) {
	type shapes struct {
		Messages chat.Messages
		Numbers  heddle.List[int]
		Texts    heddle.Map[string]
		Object   heddle.Object
	}
	const cacheBytes = 4 << 20
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // empties the pools
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	text := func(size int) string { return strings.Repeat("x", size) }
	for _, shape := range []struct {
		name  string
		items int
		add   func(s *shapes, i int)
	}{
		{"short chat", 2, func(s *shapes, _ int) { s.Messages.Append(chat.User(text(500))) }},
		{"long chat", 50, func(s *shapes, _ int) { s.Messages.Append(chat.User(text(500))) }},
		{"numbers", 500, func(s *shapes, i int) { s.Numbers.Append(1000 + i) }},
		{"texts", 50, func(s *shapes, i int) { s.Texts.Put(fmt.Sprint(i), text(1000)) }},
		{"object", 100, func(s *shapes, i int) {
			s.Object.Merge(map[string]any{fmt.Sprint(i): map[string]any{"n": i, "name": text(20)}})
		}},
	} {
		b.Run(shape.name, func(b *testing.B) {
			builder := heddle.New[shapes]("shapes")
			builder.Node("idle", func(context.Context, *shapes) error { return nil })
			builder.Edge(heddle.Start, "idle")
			for b.Loop() {
				db := memory.New()
				graph := must(builder.Compile(heddle.Config{Saver: db, CacheBytes: cacheBytes}))
				for thread := range 1000 {
					must(graph.Thread(fmt.Sprint(thread)).Run(b.Context(), func(s *shapes) {
						for i := range shape.items {
							shape.add(s, i)
						}
					}))
				}
				full := heap()
				runtime.KeepAlive(graph)
				b.ReportMetric((full-heap())/cacheBytes, "heap/limit")
				runtime.KeepAlive(db)
			}
		})
	}
}
