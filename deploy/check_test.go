package deploy_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/deploy"
)

// effect returns a node that has an effect with a result of type T, and then asks.
func effect[T any](result T) func(context.Context, *note) error {
	return func(ctx context.Context, s *note) error {
		if _, err := heddle.Once(ctx, "quote", func(context.Context, string) (T, error) { return result, nil }); err != nil {
			return err
		}
		return ask[bool, note]("Sure?")(ctx, s)
	}
}

// sending returns a graph that sends an argument to a worker, which asks.
func sending[T any](arg T) *heddle.Builder[note] {
	b := heddle.New[note]("g")
	worker := heddle.Worker(b, "w", func(ctx context.Context, s *note, _ T) error { return ask[bool, note]("Sure?")(ctx, s) })
	b.Route(heddle.Start, func(ctx context.Context, _ *note) (string, error) { return "", worker.Send(ctx, arg) }, "w")
	return b
}

func around(child *heddle.Builder[note]) *heddle.Builder[note] {
	b := heddle.New[note]("g")
	heddle.Subgraph(b, "sub", child)
	b.Edge(heddle.Start, "sub")
	return b
}

func migrating[S any](b *heddle.Builder[S], m heddle.Migration) *heddle.Builder[S] {
	b.Migrate(m)
	return b
}

func receive[T any](name string) func(context.Context, *note) error {
	return func(ctx context.Context, _ *note) error {
		_, err := heddle.Receive[T](ctx, name)
		return err
	}
}

func TestCheck(t *testing.T) {
	type renamed struct {
		Body string `json:"body"`
	}
	type retyped struct {
		Text int `json:"text"`
	}
	asks := ask[bool, note]("Sure?")
	waiting := func() *heddle.Builder[note] { return line(write("1"), asks) }
	withRenamed := func() *heddle.Builder[renamed] { return line(ask[bool, renamed]("-"), ask[bool, renamed]("Sure?")) }
	other := heddle.New[note]("other")
	other.Node("a", asks)
	other.Edge(heddle.Start, "a")
	twice := func(first func(context.Context, *note) error) *heddle.Builder[note] {
		return line(func(ctx context.Context, s *note) error {
			if err := first(ctx, s); err != nil {
				return err
			}
			return asks(ctx, s)
		})
	}
	pays := func(ctx context.Context, _ *note) error {
		_, err := heddle.Once(ctx, "pay", func(context.Context, string) (bool, error) { return false, refuse(t, "the effect") })
		return err
	}

	for _, c := range []struct {
		name     string
		old, now heddle.Definition
		// answer and signal are given to the old threads first.
		answer, signal any
		cause          deploy.Cause
		node, text     string
	}{
		{name: "unchanged", old: waiting(), now: waiting()},
		{name: "other words", old: waiting(), now: line(write("2"), ask[*bool, note]("Really?"))},
		{name: "unchanged effect", old: line(effect(1)), now: line(effect(2))},
		{name: "unchanged subgraph", old: around(waiting()), now: around(waiting())},
		{name: "migrated", old: waiting(), now: migrating(withRenamed(), heddle.Migration{To: 1, Fields: map[string]string{"text": "body"}})},

		{name: "missing graph", old: waiting(), now: other, cause: deploy.MissingGraph, text: `no graph "g"`},
		{name: "missing node", old: waiting(), now: line(write("1")), cause: deploy.ChangedNode, node: "b", text: "does not have"},
		{name: "now a subgraph", old: func() heddle.Definition {
			b := heddle.New[note]("g")
			b.Node("sub", asks)
			b.Edge(heddle.Start, "sub")
			return b
		}(), now: around(waiting()), cause: deploy.ChangedNode, node: "sub", text: "changed between"},
		{name: "panics", old: waiting(), now: line(write("1"), func(context.Context, *note) error { panic("oops") }), cause: deploy.ChangedNode, node: "b", text: "panic: oops"},
		{name: "missing in a subgraph", old: around(waiting()), now: around(line(write("1"))), cause: deploy.ChangedNode, node: "sub/b"},

		{name: "renamed field", old: waiting(), now: withRenamed(), cause: deploy.ChangedField, text: `["text"] are gone and ["body"] are new`},
		{name: "retyped field", old: waiting(), now: line(ask[bool, retyped]("-"), ask[bool, retyped]("Sure?")), cause: deploy.ChangedField, text: `field "text"`},

		{name: "other answer", old: waiting(), now: line(write("1"), ask[string, note]("Sure?")), cause: deploy.ChangedAnswer, node: "b", text: "another type of answer"},
		{name: "other answer in a subgraph", old: around(line(asks)), now: around(line(ask[int, note](""))), cause: deploy.ChangedAnswer, node: "sub/a"},
		{name: "other answerers", old: line(asks), now: line(ask[bool, note](heddle.Answerers{Subjects: []string{"bob"}}.Ask("Sure?"))), cause: deploy.ChangedAnswer, node: "a", text: `wants "bob"`},
		{name: "no question", old: line(asks), now: line(write("")), cause: deploy.ChangedAnswer, node: "a", text: "would be ignored"},
		{name: "effect without the question", old: line(asks), now: line(pays), cause: deploy.ChangedAnswer, node: "a", text: `perform the effect "pay"`},
		{name: "stored answer", old: twice(ask[string, note]("")), answer: "x", now: twice(ask[int, note]("")), cause: deploy.ChangedAnswer, node: "a", text: "can no longer be used"},
		{name: "stored signal", old: twice(receive[string]("s")), signal: "x", now: twice(receive[int]("s")), cause: deploy.ChangedAnswer, node: "a", text: `the signal "s"`},
		{name: "renamed signal", old: line(receive[int]("s")), now: line(receive[int]("z")), cause: deploy.ChangedAnswer, node: "a", text: `the signal "s"`},
		{name: "stored result", old: line(effect(1)), now: line(effect("x")), cause: deploy.ChangedAnswer, node: "a", text: `result of "quote"`},
		{name: "argument", old: sending(1), now: sending("x"), cause: deploy.ChangedAnswer, node: "w", text: "argument"},

		{name: "missing migration", old: migrating(waiting(), heddle.Migration{To: 1}), now: waiting(), cause: deploy.BadMigration, text: "version 1"},
		{name: "failing migration", old: waiting(), cause: deploy.BadMigration, text: "no way with", now: migrating(waiting(), heddle.Migration{To: 1,
			State: func(fields map[string]heddle.JSON) error { return errors.New("no way with " + string(fields["text"])) }})},
		{name: "panicking migration", old: waiting(), cause: deploy.BadMigration, text: "panic: oops", now: migrating(waiting(), heddle.Migration{To: 1,
			State: func(map[string]heddle.JSON) error { panic("oops") }})},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorld(t)
			for _, id := range []string{"y", "x"} {
				th := w.start(c.old, id, fmt.Sprintf(`{"text":%q}`, id))
				if c.answer != nil {
					must(th.Resume(t.Context(), c.answer))
				}
				if c.signal != nil {
					must(0, th.Signal(t.Context(), "s", c.signal))
					must(th.Continue(t.Context()))
				}
			}
			got := must(deploy.Check(t.Context(), []heddle.AnyGraph{w.guarded(c.now)}, deploy.CheckOptions{}))
			if c.cause == "" {
				if got.Threads != 2 || got.Broken+len(got.Problems)+len(got.Unchecked) > 0 {
					t.Fatalf("got %+v", got)
				}
				return
			}
			if got.Broken != 2 || len(got.Problems) != 1 {
				t.Fatalf("want one problem of two threads, got %+v", got)
			}
			if p := got.Problems[0]; p.Cause != c.cause || p.Node != c.node || fmt.Sprint(p.Count, p.Threads) != "2 [x y]" {
				t.Errorf("got %+v", p)
			}
			wantTexts(t, got.Problems[0].Text, c.text)
		})
	}
}

func TestCheckChoosesThreads(t *testing.T) {
	type retyped struct {
		Text int `json:"text"`
	}
	w := newWorld(t)
	for i := range 30 {
		w.start(line(write("1")), fmt.Sprint("done-", i), `{}`)
	}
	w.start(line(write("1"), ask[bool, note]("")), "waits", `{}`)
	w.start(line(write("1"), func(context.Context, *note) error { return errors.New("no") }), "failed", `{}`)
	graphs := []heddle.AnyGraph{w.guarded(line(ask[bool, retyped]("")))}
	for want, opts := range map[int]deploy.CheckOptions{
		2:  {},
		32: {Idle: true},
		1:  {Threads: heddle.ThreadQuery{IDs: []string{"done-1"}}},
		0:  {Threads: heddle.ThreadQuery{Prefix: "done"}},
	} {
		got := must(deploy.Check(t.Context(), graphs, opts))
		if got.Threads != want || got.Broken != want || want > 0 && len(got.Problems[0].Threads) != min(want, 20) {
			t.Errorf("with %+v: got %+v", opts, got)
		}
	}
	if _, err := deploy.Check(t.Context(), graphs, deploy.CheckOptions{Threads: heddle.ThreadQuery{IDs: []string{"typo"}}}); !errors.Is(err, heddle.ErrNotFound) {
		t.Errorf("for a thread that is not there: %v", err)
	}
}

type priced[Q any] struct {
	Best Q              `json:"best"`
	All  heddle.List[Q] `json:"all"`
}

func pricing[Q any]() *heddle.Builder[priced[Q]] { return line(ask[bool, priced[Q]]("Buy?")) }

func TestCheckLooksInsideStructs(t *testing.T) {
	type quote struct {
		From  string `json:"from"`
		Price int    `json:"price"`
	}
	type renamed struct {
		From  string `json:"from"`
		Cents int    `json:"cents"`
	}
	type shorter struct {
		From string `json:"from"`
	}
	type longer struct {
		quote
		Days int `json:"days"`
	}
	rename := heddle.Migration{To: 1, State: func(fields map[string]heddle.JSON) error {
		for name, value := range fields {
			fields[name] = bytes.ReplaceAll(value, []byte(`"price"`), []byte(`"cents"`))
		}
		return nil
	}}
	const plain, listed = `{"best":{"from":"a","price":7}}`, `{"all":[{"from":"a"},{"from":"b","price":7}]}`
	for _, c := range []struct {
		name, input string
		now         heddle.Definition
		want        string
	}{
		{"unchanged", plain, pricing[quote](), ""},
		{"removed", listed, pricing[shorter](), ""},
		{"added", listed, pricing[longer](), ""},
		{"migrated", plain, migrating(pricing[renamed](), rename), ""},
		{"migrated in a list", listed, migrating(pricing[renamed](), rename), ""},
		{"renamed", plain, pricing[renamed](), `field "best" holds a struct whose fields ["price"] are gone and ["cents"] are new`},
		{"renamed in a list", listed, pricing[renamed](), `field "all"`},
		{"an empty migration", plain, migrating(pricing[renamed](), heddle.Migration{To: 1}), `field "best"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorld(t)
			w.start(pricing[quote](), "t", c.input)
			got := must(deploy.Check(t.Context(), []heddle.AnyGraph{w.guarded(c.now)}, deploy.CheckOptions{}))
			if c.want == "" {
				if got.Threads != 1 || len(got.Problems) > 0 {
					t.Fatalf("got %+v", got)
				}
				return
			}
			if len(got.Problems) != 1 || got.Problems[0].Cause != deploy.ChangedField {
				t.Fatalf("got %+v", got)
			}
			wantTexts(t, got.Problems[0].Text, c.want)
		})
	}
}
