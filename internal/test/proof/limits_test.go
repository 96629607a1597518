package proof

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/internal/test/proof/memcap"
	"github.com/heddle/heddle/store"
)

type node = func(context.Context, *sheet) error

func idle(context.Context, *sheet) error { return nil }

func single(name string, fn node, opts ...heddle.NodeOption) *heddle.Builder[sheet] {
	b := heddle.New[sheet]("single")
	b.Node(name, fn, opts...)
	b.Edge(heddle.Start, name)
	return b
}

func nested(depth int, fn node) *heddle.Builder[sheet] {
	b := single("a", fn)
	for range depth {
		outer := heddle.New[sheet]("nested")
		heddle.Subgraph(outer, "a", b)
		outer.Edge(heddle.Start, "a")
		b = outer
	}
	return b
}

// loop runs fn in n steps.
func loop(n int, fn node) *heddle.Builder[sheet] {
	return single("a", func(ctx context.Context, s *sheet) error {
		s.Sum.Add(1)
		if s.Sum.Get() < n {
			return errors.Join(fn(ctx, s), heddle.Goto(ctx, "a"))
		}
		return fn(ctx, s)
	}, heddle.MayGoto("a"))
}

func sendAll(b *heddle.Builder[sheet], w heddle.Sender[int], n int) *heddle.Builder[sheet] {
	b.Route(heddle.Start, func(ctx context.Context, _ *sheet) (_ string, err error) {
		for i := 0; i < n && err == nil; i++ {
			err = w.Send(ctx, i)
		}
		return "", err
	}, w.Name())
	return b
}

func fanOut(n int, fn func(context.Context, *sheet, int) error) *heddle.Builder[sheet] {
	b := heddle.New[sheet]("fan-out")
	return sendAll(b, heddle.Worker(b, "w", fn), n)
}

func asks(ctx context.Context, s *sheet) error {
	answer, err := heddle.Interrupt[string](ctx, "question", "?")
	s.Log.Append(answer)
	return err
}

func text(n int) string { return strings.Repeat("x", n) }

// quoted returns a string whose JSON takes n bytes.
func quoted(n int) string { return text(n - 2) }

// limit is one that the docs state. try does something of size n.
type limit struct {
	name string
	at   int
	says string
	try  func(n int) error
}

// trier runs graphs on a new database each, and loads what they stored.
type trier struct {
	ctx        context.Context
	writeBytes int
}

func (r trier) thread(b *heddle.Builder[sheet]) *heddle.Thread[sheet] {
	db := memory.New()
	items := must(store.New(db.Store(), store.Config{}))
	return must(b.Compile(heddle.Config{Saver: db, Store: items, MaxWriteBytes: r.writeBytes, CacheBytes: -1})).Thread("t")
}

func (r trier) run(b *heddle.Builder[sheet], input func(*sheet), opts ...heddle.RunOption) error {
	th := r.thread(b)
	if _, err := th.Run(r.ctx, input, opts...); err != nil {
		return err
	}
	return errOf(th.State(r.ctx))
}

func (r trier) node(fn node) error { return r.run(single("a", fn), nil) }

func (r trier) options(opts ...heddle.RunOption) error { return r.run(single("a", idle), nil, opts...) }

func (r trier) once(name, result string) error {
	return r.node(func(ctx context.Context, _ *sheet) error {
		return errOf(heddle.Once(ctx, name, func(context.Context, string) (string, error) { return result, nil }))
	})
}

func (r trier) ask(name, question string) error {
	return r.node(func(ctx context.Context, _ *sheet) error { return errOf(heddle.Interrupt[bool](ctx, name, question)) })
}

func (r trier) names() []limit {
	compile := func(b *heddle.Builder[sheet]) error { return errOf(b.Compile(heddle.Config{})) }
	return []limit{
		{"thread id", 255, "255", func(n int) error {
			return errOf(must(single("a", idle).Compile(config(memory.New()))).Thread(text(n)).Run(r.ctx, nil))
		}},
		{"request key", 255, "255", func(n int) error { return r.options(heddle.RequestKey(text(n))) }},
		{"graph name", 255, "255", func(n int) error {
			b := heddle.New[sheet](text(n))
			b.Edge(heddle.Start, heddle.End)
			return compile(b)
		}},
		{"node name", 255, "255", func(n int) error { return compile(single(text(n), idle)) }},
		{"question name", 255, "255", func(n int) error { return r.ask(text(n), "?") }},
		{"effect name", 255, "255", func(n int) error { return r.once(text(n), "") }},
		{"name of a thread's effect", 255, "255", func(n int) error {
			return r.node(func(ctx context.Context, _ *sheet) error {
				return errOf(heddle.OncePerThread(ctx, text(n), func(context.Context, string) (int, error) { return 0, nil }))
			})
		}},
		{"id of a copy", 255, "255", func(n int) error {
			th := r.thread(single("a", idle))
			must(th.Run(r.ctx, nil))
			return th.Copy(r.ctx, text(n))
		}},
		{"subgraph depth", 64, "64", func(n int) error {
			if err := compile(nested(n, idle)); err != nil {
				return err
			}
			return r.run(nested(n, idle), nil)
		}},
		{"thread metadata key", 200, "200", func(n int) error { return r.thread(single("a", idle)).Create(r.ctx, map[string]any{text(n): 1}) }},
	}
}

func (r trier) sizes() []limit {
	// A write counts its field's name and a little more beside its value.
	const overhead = len("churn") + 16
	write := func(n int) func(*sheet) { return func(s *sheet) { s.Churn.Put("", quoted(n-overhead)) } }
	most := max(r.writeBytes, scaled(0, 16<<20))
	return []limit{
		{"steps", 10_000, "StepLimit", func(n int) error { return errOf(open(loop(n, idle), nil).Run(r.ctx, nil)) }},
		{"writes", most, "MaxWriteBytes", func(n int) error { return r.node(func(_ context.Context, s *sheet) error { write(n)(s); return nil }) }},
		{"input", most, "MaxWriteBytes", func(n int) error { return r.run(single("a", idle), write(n)) }},
		{"question", most, "MaxWriteBytes", func(n int) error { return r.ask("q", quoted(n)) }},
		{"result of Once", most, "MaxWriteBytes", func(n int) error { return r.once("e", quoted(n)) }},
		{"answer", most, "MaxWriteBytes", func(n int) error {
			th := r.thread(single("a", func(ctx context.Context, _ *sheet) error { return errOf(heddle.Interrupt[string](ctx, "q", "?")) }))
			must(th.Run(r.ctx, nil))
			return errOf(th.Resume(r.ctx, quoted(n)))
		}},
		{"argument of a send", most, "MaxWriteBytes", func(n int) error {
			b := heddle.New[sheet]("sender")
			w := heddle.Worker(b, "w", func(context.Context, *sheet, string) error { return nil })
			b.Route(heddle.Start, func(ctx context.Context, _ *sheet) (string, error) { return "", w.Send(ctx, quoted(n)) }, "w")
			return r.run(b, nil)
		}},
		{"result of Cached", 2 << 20, "2097152", func(n int) error {
			return r.node(func(ctx context.Context, _ *sheet) error {
				return errOf(heddle.Cached(ctx, "k", 0, func(context.Context) (string, error) { return quoted(n), nil }))
			})
		}},
		{"run metadata", 1 << 20, "1048576", func(n int) error { return r.options(heddle.Metadata(map[string]any{"k": quoted(n - 1)})) }},
		{"settings", 1 << 20, "1048576", func(n int) error { return r.options(heddle.Settings(quoted(n))) }},
		{"thread metadata value", 64 << 10, "65536", func(n int) error {
			return r.thread(single("a", idle)).Create(r.ctx, map[string]any{"k": quoted(n)})
		}},
		{"indexed field", 1 << 10, "1024", func(n int) error { return r.run(single("a", idle), func(s *sheet) { s.Topic = quoted(n) }) }},
	}
}

// check tries a limit at its value, one past it and far past it. A refusal must
// name the limit, and cost no more than being let in would.
func (l limit) check(t *testing.T) {
	var err error
	accepted := memcap.Allocated(func() { err = l.try(l.at) })
	if err != nil {
		t.Errorf("%d is refused: %.300v", l.at, err)
	}
	for _, n := range []int{l.at + 1, l.at + min(100*l.at, 1<<15)} {
		refused := memcap.Allocated(func() { err = l.try(n) })
		if err == nil || !strings.Contains(err.Error(), l.says) || len(err.Error()) > 1000 {
			t.Errorf("the error for %d is %.300v, want a short one that says %q", n, err, l.says)
		}
		if n == l.at+1 && refused > 2*accepted+1<<20 {
			t.Errorf("accepting %d allocates %d bytes, and refusing %d allocates %d", l.at, accepted, n, refused)
		}
	}
}

func TestLimitsFromBothSides(t *testing.T) {
	t.Parallel()
	if !memcap.Enter(t, scaled[int64](256<<20, 512<<20)) {
		return
	}
	r := trier{t.Context(), scaled(2<<20, 0)} // the usual run lowers MaxWriteBytes, but keeps records of several parts
	for _, l := range slices.Concat(r.names(), r.sizes(), r.storeLimits(), r.agentLimits()) {
		t.Run(l.name, l.check)
	}
}

func TestLongErrorsAreCut(t *testing.T) {
	th := open(single("a", func(context.Context, *sheet) error { return errors.New(text(1 << 20)) }), memory.New())
	if _, err := th.Run(t.Context(), nil); err == nil {
		t.Fatal("the run did not fail")
	}
	if got := must(th.State(t.Context())).Tasks[0].Error; got != text(8<<10)+"…" {
		t.Fatalf("the stored error has %d bytes", len(got))
	}
}
