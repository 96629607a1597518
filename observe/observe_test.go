package observe_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/observe"
)

type state struct{ N int }

// threadOf returns thread "t" of a graph "g", whose one node is "a".
func threadOf(t *testing.T, cfg heddle.Config, node func(context.Context) error) *heddle.Thread[state] {
	t.Helper()
	b := heddle.New[state]("g")
	b.Node("a", func(ctx context.Context, s *state) error {
		s.N++
		return node(ctx)
	})
	b.Edge(heddle.Start, "a")
	cfg.Saver = memory.New()
	graph, err := b.Compile(cfg)
	if err != nil {
		t.Fatal(err)
	}
	return graph.Thread("t")
}

func noInput(*state) {}

func callModel(ctx context.Context) error {
	ctx = calltrace.WithPricing(ctx, func(used calltrace.Usage) float64 { return float64(used.InputTokens) / 2 })
	_, end := calltrace.Start(ctx, calltrace.Span{Kind: calltrace.Model, Name: "m", Input: "in"})
	end(calltrace.Result{InputTokens: 3, Output: "out"})
	return nil
}

func ask(ctx context.Context) error {
	_, err := heddle.Interrupt[bool](ctx, "ok", "sure?")
	return err
}

// diary is a list of lines, for hooks that are never called at once.
type diary struct{ strings.Builder }

func (d *diary) note(words ...any) { _, _ = fmt.Fprintln(d, words...) }

func (d *diary) ended(what string) func(observe.End) {
	return func(end observe.End) { d.note(what, end.Outcome) }
}

func (d *diary) want(t *testing.T, lines ...string) {
	t.Helper()
	if want := strings.Join(lines, "\n") + "\n"; d.String() != want {
		t.Errorf("the hooks heard\n%swant\n%s", d, want)
	}
}

func TestHooksAreToldWhatStartsAndEnds(t *testing.T) {
	var d diary
	var stored int
	observer := heddle.NewObserver(observe.Hooks{
		Run: func(ctx context.Context, r observe.Run) (context.Context, func(observe.End)) {
			d.note("run", r.Graph, r.Thread, r.ID)
			return ctx, d.ended("run")
		},
		Step: func(ctx context.Context, s observe.Step) (context.Context, func(observe.End)) {
			d.note("step", s.Graph, s.Thread, s.Run, s.Number, s.Tasks)
			return ctx, d.ended("step")
		},
		Attempt: func(ctx context.Context, a observe.Attempt) (context.Context, func(observe.End)) {
			d.note("attempt", a.Graph, a.Thread, a.Run, a.Node, a.Step, a.Number)
			return ctx, d.ended("attempt")
		},
		Call: func(ctx context.Context, c observe.Call) (context.Context, func(observe.CallEnd)) {
			d.note("call", c.Graph, c.Thread, c.Run, c.Node, c.Kind, c.Name, c.Input)
			return ctx, func(end observe.CallEnd) { d.note("call", end.Outcome, end.Output, end.InputTokens, end.Cost) }
		},
		Commit: func(ctx context.Context, c observe.Commit) (context.Context, func(observe.End)) {
			return ctx, func(end observe.End) {
				if c.Thread == "t" && end.Outcome == observe.OK {
					stored += c.Bytes
				}
			}
		},
	})
	if _, err := threadOf(t, heddle.Config{Observer: observer}, callModel).Run(t.Context(), noInput, heddle.RequestKey("r")); err != nil {
		t.Fatal(err)
	}
	d.want(t, "run g t r", "step g t r 1 1", "attempt g t r a 1 1", "call g t r a model m in",
		"call ok out 3 1.5", "attempt ok", "step ok", "run ok")
	if stored == 0 {
		t.Error("no commit was reported with its size")
	}
}

func TestASubgraphsWorkIsNamedByItsPath(t *testing.T) {
	var d diary
	observer := heddle.NewObserver(observe.Hooks{
		Step: func(ctx context.Context, s observe.Step) (context.Context, func(observe.End)) {
			d.note("step", s.Graph, strconv.Quote(s.Subgraph))
			return ctx, nil
		},
		Attempt: func(ctx context.Context, a observe.Attempt) (context.Context, func(observe.End)) {
			d.note("attempt", a.Graph, a.Node)
			return ctx, nil
		},
	})
	inner := heddle.New[state]("inner")
	inner.Node("a", func(context.Context, *state) error { return nil })
	inner.Edge(heddle.Start, "a")
	outer := heddle.New[state]("g")
	heddle.Subgraph(outer, "sub", inner)
	outer.Edge(heddle.Start, "sub")
	graph, err := outer.Compile(heddle.Config{Observer: observer})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := graph.Thread("t").Run(t.Context(), noInput); err != nil {
		t.Fatal(err)
	}
	d.want(t, `step g ""`, "attempt g sub", `step g "sub"`, "attempt g sub/a")
}

func TestOutcomes(t *testing.T) {
	type node = func(ctx context.Context, cancel func()) error
	for want, node := range map[observe.Outcome]node{
		observe.OK:     func(context.Context, func()) error { return nil },
		observe.Failed: func(context.Context, func()) error { return errors.New("no") },
		observe.Paused: func(ctx context.Context, _ func()) error { return ask(ctx) },
		observe.Cancelled: func(ctx context.Context, cancel func()) error {
			cancel()
			<-ctx.Done()
			return ctx.Err()
		},
	} {
		t.Run(string(want), func(t *testing.T) {
			var d diary
			observer := heddle.NewObserver(observe.Hooks{
				Run: func(ctx context.Context, _ observe.Run) (context.Context, func(observe.End)) {
					return ctx, d.ended("run")
				},
				Step: func(ctx context.Context, _ observe.Step) (context.Context, func(observe.End)) {
					return ctx, d.ended("step")
				},
				Attempt: func(ctx context.Context, _ observe.Attempt) (context.Context, func(observe.End)) {
					return ctx, d.ended("attempt")
				},
			})
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			thread := threadOf(t, heddle.Config{Observer: observer}, func(ctx context.Context) error { return node(ctx, cancel) })
			_, err := thread.Run(ctx, noInput)
			if wantErr := want == observe.Failed || want == observe.Cancelled; wantErr != (err != nil) {
				t.Errorf("the run's error is %v", err)
			}
			d.want(t, "attempt "+string(want), "step "+string(want), "run "+string(want))
		})
	}
}

type nameKey struct{}

func TestJoinedObserversNest(t *testing.T) {
	var d diary
	named := func(name, traceParent string) heddle.Observer {
		return heddle.NewObserver(observe.Hooks{
			Run: func(ctx context.Context, r observe.Run) (context.Context, func(observe.End)) {
				d.note(name, "in", ctx.Value(nameKey{}), "after", r.Previous)
				return context.WithValue(ctx, nameKey{}, name), d.ended(name)
			},
			TraceParent: func(context.Context) string { return traceParent },
		})
	}
	joined := heddle.JoinObservers(named("x", ""), heddle.Observer{}, heddle.JoinObservers(named("y", "Y"), named("z", "Z")))
	thread := threadOf(t, heddle.Config{Observer: joined}, func(ctx context.Context) error {
		d.note("node in", ctx.Value(nameKey{}))
		return ask(ctx)
	})
	if _, err := thread.Run(t.Context(), noInput); err != nil {
		t.Fatal(err)
	}
	if _, err := thread.Resume(t.Context(), true); err != nil {
		t.Fatal(err)
	}
	d.want(t,
		"x in <nil> after ", "y in x after ", "z in y after ", "node in z", "z paused", "y paused", "x paused",
		"x in <nil> after Y", "y in x after Y", "z in y after Y", "node in z", "z ok", "y ok", "x ok")
	if heddle.JoinObservers(heddle.Observer{}) != (heddle.Observer{}) {
		t.Error("joining nothing gave an observer")
	}
}

// faulty returns a hook that panics as work starts or as it ends, or else returns nils.
func faulty[S, E any](fault string) func(context.Context, S) (context.Context, func(E)) {
	return func(ctx context.Context, _ S) (context.Context, func(E)) {
		switch fault {
		case "start":
			panic("boom")
		case "end":
			return ctx, func(E) { panic("boom") }
		}
		return nil, nil
	}
}

func TestAFaultyHookHarmsNeitherTheRunNorOtherHooks(t *testing.T) {
	for _, fault := range []string{"start", "end", "nils"} {
		t.Run(fault, func(t *testing.T) {
			bad := observe.Hooks{
				Run:     faulty[observe.Run, observe.End](fault),
				Step:    faulty[observe.Step, observe.End](fault),
				Attempt: faulty[observe.Attempt, observe.End](fault),
				Call:    faulty[observe.Call, observe.CallEnd](fault),
				Commit:  faulty[observe.Commit, observe.End](fault),
			}
			if fault != "nils" {
				bad.TraceParent = func(context.Context) string { panic("boom") }
			}
			var d, logged diary
			good := heddle.NewObserver(observe.Hooks{
				Run: func(ctx context.Context, _ observe.Run) (context.Context, func(observe.End)) {
					return ctx, d.ended("run")
				},
			})
			cfg := heddle.Config{
				Observer: heddle.JoinObservers(good, heddle.NewObserver(bad), good),
				Logger:   slog.New(slog.NewTextHandler(&logged, nil)),
			}
			result, err := threadOf(t, cfg, callModel).Run(t.Context(), noInput)
			if err != nil || result.Values.N != 1 {
				t.Fatalf("got %+v, %v", result, err)
			}
			d.want(t, "run ok", "run ok")
			for _, hook := range []string{"Run", "Step", "Attempt", "Call", "Commit", "TraceParent"} {
				if isLogged := strings.Contains(logged.String(), "hook="+hook+" panic=boom"); isLogged != (fault != "nils") {
					t.Errorf("a panic of %s is logged: %v", hook, isLogged)
				}
			}
		})
	}
}
