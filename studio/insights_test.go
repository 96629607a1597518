package studio_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/studio"
)

// ledger is what the nodes of a random graph say that they did. It never reads history.
type ledger struct {
	mu        sync.Mutex
	rng       *rand.Rand
	counts    map[string]int
	durations map[string][]time.Duration
}

func (l *ledger) roll(n int) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.rng.IntN(n)
}

func (l *ledger) count(n int, name ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.counts[fmt.Sprintln(name...)] += n
}

func (l *ledger) timed(node string, took time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.durations[node] = append(l.durations[node], took)
}

// randomNode has fixed edges, and may choose between two more nodes, where "work" gets two sends.
type randomNode struct {
	name           string
	fixed, choices []string
	asks           bool
}

func (n randomNode) run(ctx context.Context, l *ledger, worker *heddle.Sender[int]) error {
	took, tokens := time.Duration(1+l.roll(50))*time.Millisecond, 1+l.roll(100)
	model := chat.NewModel("demo", "m", func(context.Context, chat.Request, func(chat.Chunk)) (chat.Message, error) {
		time.Sleep(took)
		return chat.Message{Content: "ok", Usage: chat.Usage{InputTokens: tokens}}, nil
	})
	must(model.Generate(ctx, chat.Request{Messages: []chat.Message{chat.User("hi")}}))
	l.count(tokens, "tokens")
	if n.asks {
		if _, err := heddle.Interrupt[bool](ctx, "sure", "Sure?"); err != nil {
			return err
		}
	}
	l.timed(n.name, took)
	if l.roll(6) == 0 {
		l.count(1, "failed", n.name)
		return errors.New("unlucky")
	}
	for _, to := range n.fixed {
		l.count(1, "edge", n.name, to)
	}
	if len(n.choices) == 0 {
		if len(n.fixed) == 0 {
			l.count(1, "edge", n.name, heddle.End)
		}
		return nil
	}
	to := n.choices[l.roll(2)]
	l.count(1, "chose", n.name, to)
	if to == "work" {
		l.count(2, "edge", n.name, to)
		return errors.Join(worker.Send(ctx, 1), worker.Send(ctx, 2))
	}
	l.count(1, "edge", n.name, to)
	return heddle.Goto(ctx, to)
}

// randomGraph has edges only to later nodes, so each run ends.
func randomGraph(l *ledger) *heddle.Builder[tally] {
	const size = 7
	b := heddle.New[tally]("random")
	var worker heddle.Sender[int]
	worker = heddle.Worker(b, "work", func(ctx context.Context, _ *tally, _ int) error {
		return randomNode{name: "work"}.run(ctx, l, &worker)
	})
	b.Edge(heddle.Start, "n0")
	for i := range size {
		n := randomNode{name: fmt.Sprint("n", i), asks: l.roll(5) == 0}
		var later []string
		for j := i + 1; j < size; j++ {
			later = append(later, fmt.Sprint("n", j))
		}
		if i < size-1 && (i == 0 || l.roll(2) == 0) {
			n.choices, later = []string{later[0], "work"}, later[1:]
		}
		for _, to := range later {
			if l.roll(3) == 0 || n.choices == nil && to == later[0] {
				n.fixed = append(n.fixed, to)
				b.Edge(n.name, to)
			}
		}
		opts := []heddle.NodeOption{heddle.MayGoto(n.choices...)}
		if l.roll(5) == 0 {
			opts = append(opts, heddle.Defer())
		}
		b.Node(n.name, func(ctx context.Context, _ *tally) error { return n.run(ctx, l, &worker) }, opts...)
	}
	return b
}

// finish answers and retries until the thread is idle.
func finish(ctx context.Context, thread *heddle.Thread[tally]) {
	for s := must(thread.State(ctx)); s.Status != heddle.StatusIdle; s = must(thread.State(ctx)) {
		var cmd heddle.Command[tally]
		if len(s.Interrupts) > 0 {
			cmd.Answers = heddle.Answers{s.Interrupts[0].ID: true}
		}
		_, _ = thread.Do(ctx, cmd) // nodes fail at random, and the ledger has counted that
	}
}

// countsShown returns Studio's figures in the form of a ledger's.
func countsShown(t *testing.T, h http.Handler) map[string]int {
	counts := map[string]int{}
	count := func(n int64, name ...any) {
		if n > 0 {
			counts[fmt.Sprintln(name...)] += int(n)
		}
	}
	insights := get(t, h, "insights", "graph", "random")
	for _, bucket := range insights.Get("tokens").Array() {
		count(bucket.Get("input").Int(), "tokens")
	}
	for _, node := range insights.Get("nodes").Array() {
		count(node.Get("failed").Int(), "failed", node.Get("name").Str)
		count(node.Get("count").Int(), "runs", node.Get("name").Str)
		count(node.Get("median_ns").Int(), "median", node.Get("name").Str)
	}
	for _, branch := range insights.Get("branches").Array() {
		for to, n := range branch.Get("taken").ForEach {
			count(n.Int(), "chose", branch.Get("from").Str, to.Str)
		}
	}
	for _, e := range get(t, h, "graph", "graph", "random").Get("drawing.edges").Array() {
		count(e.Get("taken").Int(), "edge", e.Get("from").Str, e.Get("to").Str)
	}
	return counts
}

func TestInsightsAgreeWithWhatRandomGraphsDid(t *testing.T) {
	for seed := range uint64(25) {
		synctest.Test(t, func(t *testing.T) {
			l := &ledger{rng: rand.New(rand.NewPCG(seed, 0)), counts: map[string]int{}, durations: map[string][]time.Duration{}}
			cfg, ctx := inMemory(), t.Context()
			graph := must(randomGraph(l).Compile(cfg))
			for n := range 6 {
				thread := graph.Thread(fmt.Sprint(n))
				_, _ = thread.Run(ctx, nil) // as in finish
				l.count(1, "edge", heddle.Start, "n0")
				finish(ctx, thread)
				if n%2 == 0 {
					check(thread.Copy(ctx, fmt.Sprint("copy of ", n)))
				}
			}
			check(graph.Shutdown(ctx))
			for node, took := range l.durations {
				slices.Sort(took)
				l.count(len(took), "runs", node)
				l.count(int(took[len(took)/2]+took[(len(took)-1)/2])/2, "median", node)
			}
			if got := countsShown(t, handlerFor(cfg, []*heddle.Untyped{graph.Untyped()}, studio.Scope{})); !maps.Equal(got, l.counts) {
				t.Errorf("seed %d: Studio shows\n%v\nand the nodes counted\n%v", seed, got, l.counts)
			}
			// Without the graph, a node that has always gone one way shows no choice.
			for node := range l.durations {
				ways := slices.DeleteFunc(slices.Collect(maps.Keys(l.counts)), func(key string) bool { return !strings.HasPrefix(key, "chose "+node+" ") })
				if len(ways) == 1 {
					delete(l.counts, ways[0])
				}
			}
			if got := countsShown(t, handlerFor(cfg, nil, studio.Scope{})); !maps.Equal(got, l.counts) {
				t.Errorf("seed %d: without the graph Studio shows\n%v\nand the nodes counted\n%v", seed, got, l.counts)
			}
		})
	}
}

func TestACallCountsOnceThoughItsTasksRouteRunsAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := &ledger{rng: rand.New(rand.NewPCG(1, 0)), counts: map[string]int{}, durations: map[string][]time.Duration{}}
		b, cfg := heddle.New[tally]("random"), inMemory()
		b.Node("n", func(ctx context.Context, _ *tally) error { return randomNode{name: "n"}.run(ctx, l, nil) })
		b.Edge(heddle.Start, "n")
		b.Route("n", func(ctx context.Context, _ *tally) (string, error) {
			_, err := heddle.Interrupt[bool](ctx, "sure", "Sure?")
			return heddle.End, err
		}, heddle.End)
		graph := must(b.Compile(cfg))
		_, _ = graph.Thread("t").Run(t.Context(), nil) // as in finish
		finish(t.Context(), graph.Thread("t"))
		check(graph.Shutdown(t.Context()))
		if got, want := countsShown(t, handlerFor(cfg, nil, studio.Scope{}))["tokens\n"], l.counts["tokens\n"]; got != want || want == 0 {
			t.Errorf("Studio shows %d tokens of %d", got, want)
		}
	})
}
