package proof

import (
	"context"
	"fmt"
	"runtime"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/checkpoint"
)

// workload does something of size n, and then reads it back as another process.
type workload struct {
	name string
	n    int
	do   func(ctx context.Context, db checkpoint.Saver, n int)
}

func runAndLoad(b func(n int) *heddle.Builder[sheet]) func(context.Context, checkpoint.Saver, int) {
	return func(ctx context.Context, db checkpoint.Saver, n int) {
		answers := heddle.Answers{}
		for _, q := range must(open(b(n), db).Run(ctx, nil)).Interrupts {
			answers[q.ID] = "yes"
		}
		if len(answers) > 0 {
			must(open(b(n), db).Resume(ctx, answers))
		}
		for s, err := range open(b(n), db).History(ctx, heddle.HistoryQuery{}) {
			must(s, err)
		}
	}
}

var workloads = []workload{
	{"fan-out", 100, runAndLoad(func(n int) *heddle.Builder[sheet] {
		return fanOut(n, func(_ context.Context, s *sheet, i int) error {
			s.Log.Append(text(20))
			s.Sum.Add(s.Log.Len())
			s.Visits.Put(fmt.Sprint(i), i)
			s.Notes.Merge(map[string]any{fmt.Sprint(i): i})
			return nil
		})
	})},
	{"paused subgraph workers", 30, runAndLoad(func(n int) *heddle.Builder[sheet] {
		b := heddle.New[sheet]("fan-out")
		return sendAll(b, heddle.SubgraphWorker(b, "w", single("a", asks), func(context.Context, *sheet, int, *sheet) error { return nil }, nil), n)
	})},
	{"history", 300, runAndLoad(func(n int) *heddle.Builder[sheet] {
		return loop(n, func(_ context.Context, s *sheet) error { s.Log.Append(text(100)); return nil })
	})},
	{"state size", 1000, runAndLoad(func(n int) *heddle.Builder[sheet] {
		return loop(20, func(_ context.Context, s *sheet) error {
			for i := s.Visits.Len(); i < n; i++ {
				s.Visits.Put(fmt.Sprint(i), i)
			}
			return nil
		})
	})},
	{"subgraph depth", 6, runAndLoad(func(n int) *heddle.Builder[sheet] { return nested(n, idle) })},
	{"messages", 30, func(ctx context.Context, db checkpoint.Saver, n int) {
		type talk struct{ Messages chat.Messages }
		b := heddle.New[talk]("talk")
		b.Node("reply", func(_ context.Context, s *talk) error { s.Messages.Append(chat.Assistant(text(200))); return nil })
		b.Edge(heddle.Start, "reply")
		th := open(b, db)
		for range n {
			must(th.Run(ctx, func(s *talk) { s.Messages.Append(chat.User(text(200))) }))
		}
		must(open(b, db).State(ctx))
	}},
}

// TestTenTimesTheInput counts allocated and stored bytes. It must not be
// parallel, since the first count is that of the whole process.
func TestTenTimesTheInput(t *testing.T) {
	// Trees add a logarithm. Anything quadratic comes near 100.
	const most = 20
	for _, w := range workloads {
		t.Run(w.name, func(t *testing.T) {
			first := w.cost(t.Context(), 10*w.n) // also fills the caches of types, and the compressor's buffers
			small, large := w.cost(t.Context(), w.n), w.cost(t.Context(), 10*w.n)
			large[0] = min(large[0], first[0]) // it varies with scheduling and with what pools keep
			for i, what := range []string{"allocated", "stored"} {
				ratio := large[i] / small[i]
				t.Logf("%d to %d: %.1f times the %s bytes", w.n, 10*w.n, ratio, what)
				if ratio > most {
					t.Errorf("that is over %d", most)
				}
			}
		})
	}
}

func (w workload) cost(ctx context.Context, n int) [2]float64 {
	var before, after runtime.MemStats
	db, stored := memory.New(), 0
	runtime.ReadMemStats(&before)
	w.do(ctx, db, n)
	runtime.ReadMemStats(&after)
	for _, r := range must(db.Read(ctx, "t", wholeLog, false, 0)) {
		stored += len(r.Key) + len(r.Data)
	}
	return [2]float64{float64(after.TotalAlloc - before.TotalAlloc), float64(stored)}
}
