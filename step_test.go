package heddle_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

func single(fn node, opts ...heddle.NodeOption) *heddle.Builder[trail] {
	b := heddle.New[trail]("test")
	b.Node("a", fn, opts...)
	b.Edge(heddle.Start, "a")
	return b
}

func fails(context.Context, *trail) error { return errBoom }

func blocks(ctx context.Context, _ *trail) error { <-ctx.Done(); return ctx.Err() }

func TestParallelWritesKeepTheirOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 0))
		for range 30 {
			var nodes []node
			for i := range 8 {
				delay := time.Duration(rng.IntN(5)) * time.Millisecond
				nodes = append(nodes, func(_ context.Context, s *trail) error { time.Sleep(delay); s.Log.Append(fmt.Sprint(i)); return nil })
			}
			b, db := beside(nodes...), memory.New()
			const want = "0 1 2 3 4 5 6 7"
			wantLog(t, must(open(b, db).Run(t.Context(), nil)).Values, want)
			wantLog(t, must(open(b, db).State(t.Context())).Values, want)
			wantLog(t, checkpoints(t, open(b, db))[2].Values, want)
			wantEqual(t, "records, once interim results have gone", len(records(t, db)), 4)
		}
	})
}

func TestRetriesBackOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var at []time.Time
		thread := fresh(single(func(ctx context.Context, s *trail) error {
			at = append(at, time.Now())
			s.Log.Append("attempt")
			switch heddle.Info(ctx).Attempt {
			case 5:
				return heddle.RetryAfter(errBoom, time.Hour)
			case 6:
				return nil
			}
			return errBoom
		}, heddle.Attempts(6), heddle.Backoff(time.Second, 5*time.Second)))
		wantLog(t, must(thread.Run(t.Context(), nil)).Values, "attempt")
		for i, most := range []time.Duration{time.Second, 2 * time.Second, 4 * time.Second, 5 * time.Second} {
			if waited := at[i+1].Sub(at[i]); waited < most/2 || waited > most {
				t.Errorf("wait %d was %v, want up to %v", i+1, waited, most)
			}
		}
		wantEqual(t, "the error's own wait", at[5].Sub(at[4]), time.Hour)
		wantEqual(t, "stored errors", len(must(thread.State(t.Context())).Writes[0].Errors), 5)
	})
}

func TestFailures(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, c := range []struct {
			fn       node
			attempts int
			is       error
			says     string
		}{
			{fails, 3, errBoom, `node "a" failed in step 1 after 3 attempts: boom`},
			{func(context.Context, *trail) error { return heddle.Permanent(errBoom) }, 1, errBoom, "boom"},
			{func(context.Context, *trail) error { panic(errBoom) }, 3, errBoom, "step_test.go"},
			{blocks, 3, context.DeadlineExceeded, "timeout of 1s"},
			{func(context.Context, *trail) error { time.Sleep(time.Minute); return nil }, 3, context.DeadlineExceeded, "timeout"},
			{func(ctx context.Context, _ *trail) error { _ = heddle.Goto(ctx, "ghost"); return nil }, 1, heddle.ErrUnknownNode, "ghost"},
			{func(ctx context.Context, _ *trail) error { return heddle.Goto(ctx, "a") }, 1, nil, `MayGoto("a")`},
			{func(ctx context.Context, _ *trail) error { return heddle.GotoParent(ctx) }, 1, nil, "only inside a subgraph"},
		} {
			result, err := fresh(single(c.fn, heddle.Attempts(3), heddle.Timeout(time.Second))).Run(t.Context(), nil)
			wantError(t, err, c.is, c.says)
			failure, _ := errors.AsType[*heddle.NodeError](err)
			wantJSON(t, []any{failure.Node, failure.Attempts, result.Status, result.Next}, fmt.Sprintf(`["a",%d,"error",["a"]]`, c.attempts))
		}
	})
}

func TestGoexitFailsOnlyItsTask(t *testing.T) {
	exits := func(context.Context, *trail) error { runtime.Goexit(); return nil }
	result, err := fresh(beside(exits, logs("b"))).Run(t.Context(), nil, heddle.Concurrency(1))
	wantError(t, err, nil, "Goexit")
	wantLog(t, result.Values, "b")
}

func TestConcurrencyLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for limit, want := range map[int]time.Duration{1: 100 * time.Second, 7: 15 * time.Second, 1000: time.Second} {
			b := heddle.New[trail]("test")
			work := heddle.Worker(b, "work", func(context.Context, *trail, int) error { time.Sleep(time.Second); return nil })
			b.Route(heddle.Start, func(ctx context.Context, _ *trail) (_ string, err error) {
				for i := range 100 {
					err = errors.Join(err, work.Send(ctx, i))
				}
				return "", err
			}, work.Name())
			start := time.Now()
			must(fresh(b).Run(t.Context(), nil, heddle.Concurrency(limit)))
			wantEqual(t, "the time taken", time.Since(start), want)
		}
	})
}

func TestStepLimitAllowsExactlyThatMany(t *testing.T) {
	thread := fresh(chain(logs("a"), logs("b"), logs("c"), logs("d")))
	result, err := thread.Run(t.Context(), nil, heddle.StepLimit(2))
	wantError(t, err, heddle.ErrStepLimit)
	wantLog(t, result.Values, "a b")
	wantLog(t, must(thread.Continue(t.Context(), heddle.StepLimit(2))).Values, "a b c d")
}

func TestAFailedRouteRunsAgainWithoutItsNode(t *testing.T) {
	var runs tally
	b, db := chain(runs.node("a", func(_ context.Context, s *trail) error { s.N = 4; s.Log.Append("a"); return nil })), memory.New()
	b.Node("even", logs("even"))
	b.Route("a", func(_ context.Context, s *trail) (string, error) {
		if runs.add("route") == 1 || s.N != 4 || s.Log.Len() != 1 {
			return "", errBoom
		}
		return "even", nil
	}, "even")
	result, err := open(b, db).Run(t.Context(), nil)
	wantError(t, err, errBoom)
	wantJSON(t, []any{result.Status, result.Next}, `["error",["a"]]`)
	wantLog(t, must(open(b, db).Continue(t.Context())).Values, "a even")
	runs.want(t, `{"a":1,"route":2}`)
}

func TestRoutesKeepToTheirRules(t *testing.T) {
	for phrase, route := range map[string]func(context.Context, *trail) (string, error){
		"a route wrote":             func(_ context.Context, s *trail) (string, error) { s.N++; return "", nil },
		"among the route's targets": func(context.Context, *trail) (string, error) { return "a", nil },
	} {
		b := chain(logs("a"))
		b.Route("a", route, heddle.End)
		wantError(t, errOf(fresh(b).Run(t.Context(), nil)), nil, phrase)
	}
}

func TestErrorRoute(t *testing.T) {
	b := single(func(_ context.Context, s *trail) error { s.Log.Append("discarded"); return errBoom }, heddle.OnError("undo"))
	b.Node("next", logs("next"))
	b.Edge("a", "next")
	b.Node("undo", func(ctx context.Context, s *trail) error {
		s.Log.Append(heddle.Info(ctx).Failure.Node, heddle.Info(ctx).Failure.Message)
		return nil
	})
	db := memory.New()
	must(open(b, db).Run(t.Context(), nil, heddle.BreakBefore("undo")))
	wantLog(t, must(open(b, db).Continue(t.Context())).Values, "a boom")
}

func TestDeferredNodeWaitsForSends(t *testing.T) {
	b := heddle.New[trail]("test")
	work := heddle.Worker(b, "work", func(_ context.Context, s *trail, _ int) error { s.Log.Append("work"); return nil })
	b.Node("a", func(ctx context.Context, _ *trail) error { return work.Send(ctx, 1) }, heddle.MayGoto("work"))
	b.Node("last", logs("last"), heddle.Defer())
	b.Edge(heddle.Start, "a")
	b.Edge("a", "last")
	wantLog(t, must(fresh(b).Run(t.Context(), nil)).Values, "work last")
}

func TestNewInputClearsJoinArrivals(t *testing.T) {
	b := heddle.New[trail]("test")
	for _, name := range []string{"x", "y", "both"} {
		b.Node(name, logs(name))
	}
	b.Route(heddle.Start, func(_ context.Context, s *trail) (string, error) { return s.Text, nil }, "x", "y")
	b.Join([]string{"x", "y"}, "both")
	thread := fresh(b)
	must(thread.Run(t.Context(), func(s *trail) { s.Text = "x" }))
	wantLog(t, must(thread.Run(t.Context(), func(s *trail) { s.Text = "y" })).Values, "x y")
}

func TestMiddleware(t *testing.T) {
	var seen []string
	note := func(name string) heddle.Middleware {
		return func(ctx context.Context, next func(context.Context) error) error {
			seen = append(seen, name+":"+heddle.Info(ctx).Node)
			return next(ctx)
		}
	}
	run := func(b *heddle.Builder[trail], middleware ...heddle.Middleware) (heddle.Result[trail], error) {
		return must(b.Compile(heddle.Config{Saver: memory.New(), Middleware: middleware})).Thread("t").Run(t.Context(), nil)
	}
	must(run(around(chain(logs("a"))), note("outer"), note("inner")))
	wantEqual(t, "calls", strings.Join(seen, " "), "outer:sub inner:sub outer:a inner:a")

	swallow := func(ctx context.Context, next func(context.Context) error) error { _ = next(ctx); return nil }
	wantError(t, errOf(run(chain(fails), swallow)), errBoom)
	wantEqual(t, "status", must(run(chain(asks("q")), swallow)).Status, heddle.StatusInterrupted)
	wantError(t, errOf(run(chain(logs("a")), func(context.Context, func(context.Context) error) error { return nil })), nil, "without running")
	wantError(t, errOf(run(chain(logs("a")), func(context.Context, func(context.Context) error) error { panic(errBoom) })), errBoom)
}

func TestWithoutASaver(t *testing.T) {
	var effects atomic.Int64
	thread := open(single(func(ctx context.Context, s *trail) error {
		n, err := heddle.Once(ctx, "x", func(context.Context, string) (int64, error) { return effects.Add(1), nil })
		s.Log.Append(fmt.Sprint(n))
		if heddle.Info(ctx).Attempt == 1 {
			return errBoom
		}
		return err
	}, heddle.Attempts(2), heddle.Backoff(0, 0)), nil)
	wantLog(t, must(thread.Run(t.Context(), says("in"))).Values, "in 1")
	wantLog(t, must(thread.Run(t.Context(), nil)).Values, "2")
	wantError(t, errOf(thread.State(t.Context())), nil, "needs a Saver")
	wantError(t, errOf(thread.Continue(t.Context())), nil, "needs a Saver")
	wantError(t, errOf(open(chain(asks("q")), nil).Run(t.Context(), nil)), nil, "needs a Saver")
}

func TestBadRequestsChangeNothing(t *testing.T) {
	db := memory.New()
	graph := must(chain(logs("a")).Compile(config(db)))
	for _, id := range []string{"", "\x00", "\xff", strings.Repeat("x", 256)} {
		wantError(t, errOf(graph.Thread(id).Run(t.Context(), nil)), heddle.ErrInvalid, "thread id")
	}
	thread := graph.Thread("t")
	for _, opt := range []heddle.RunOption{heddle.StepLimit(0), heddle.Concurrency(-1), heddle.Durability(9), heddle.RequestKey(""),
		heddle.Settings(func() {}), heddle.Metadata(map[string]any{"big": strings.Repeat("x", 1<<20)})} {
		wantError(t, errOf(thread.Run(t.Context(), nil, opt)), heddle.ErrInvalid)
	}
	wantError(t, errOf(thread.Run(t.Context(), nil, heddle.BreakAfter("b"))), heddle.ErrUnknownNode)
	wantError(t, errOf(thread.Run(t.Context(), func(*trail) { panic(errBoom) })), errBoom)
	wantError(t, errOf(thread.Continue(t.Context())), heddle.ErrNotFound)
	wantError(t, errOf(thread.State(t.Context())), heddle.ErrNotFound)

	must(thread.Run(t.Context(), nil))
	other := heddle.New[trail]("other")
	other.Edge(heddle.Start, heddle.End)
	wantError(t, errOf(open(other, db).Run(t.Context(), nil)), heddle.ErrMismatch, `belongs to graph "test"`)
}

type pointerError struct{ text string }

func (e *pointerError) Error() string { return e.text }

func TestANilPointerAsAnErrorFailsItsTask(t *testing.T) {
	_, err := fresh(chain(func(context.Context, *trail) error { return (*pointerError)(nil) })).Run(t.Context(), nil)
	wantError(t, err, nil, "return a plain nil")
}
