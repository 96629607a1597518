package deploy_test

import (
	"context"
	"errors"
	"regexp"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/deploy"
	"github.com/heddle/heddle/store"
)

func TestReplayOfEdges(t *testing.T) {
	w := newWorld(t)
	w.start(line(write("1"), write("2")), "t", `{}`)

	added := line(write("1"), write("2"))
	added.Node("audit", write("3"))
	added.Edge("b", "audit")
	w.wantReplay(added, deploy.Differs, `the route of "b"`, "+to audit")
	w.wantReplay(line(write("1")), deploy.Differs, `the route of "a"`, "-to b")
}

func TestReplayOfAChangedReducer(t *testing.T) {
	type sum struct {
		N heddle.Sum[int] `json:"n"`
	}
	type largest struct {
		N heddle.Reduced[maximum] `json:"n"`
	}
	w := newWorld(t)
	w.start(line(func(_ context.Context, s *sum) error { s.N.Add(2); return nil }), "t", `{"n":3}`)
	w.wantReplay(line(func(_ context.Context, s *largest) error { s.N.Add(2); return nil }), deploy.Differs, `the writes of "a"`, `-  "n": 5`, `+  "n": 3`)
}

type maximum int

func (m maximum) Reduce(other maximum) maximum { return max(m, other) }

func TestReplayOfQuestions(t *testing.T) {
	managers := heddle.Answerers{Roles: []heddle.Role{heddle.RoleReviewer}, NotStarter: true}
	approve := func(who heddle.Answerers, question string) *heddle.Builder[note] {
		return line(func(ctx context.Context, s *note) error {
			_, err := heddle.Interrupt[bool](ctx, "q", who.Ask(question))
			s.Text = heddle.Info(ctx).Starter + " and " + heddle.AnsweredBy(ctx, "q")
			return err
		})
	}
	w := newWorld(t)
	th := w.start(approve(managers, "Refund?"), "t", `{}`, heddle.By("ann", heddle.RoleGuest))
	for range 2 { // while it waits, and once it has its answer
		w.wantReplay(approve(managers, "Refund?"), deploy.Same)
		w.wantReplay(approve(managers, "Pay?"), deploy.Differs, `the question of "a"`, `+question q: "Pay?"`)
		w.wantReplay(approve(heddle.Answerers{}, "Refund?"), deploy.Differs, "+  for: anyone")
		w.wantReplay(line(write("")), deploy.Differs, `-question q: "Refund?"`)
		if len(must(th.State(t.Context())).Interrupts) > 0 {
			must(th.Resume(t.Context(), true, heddle.By("bob", heddle.RoleReviewer)))
		}
	}
}

func TestReplayWaitsForNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limit := heddle.Limit{Name: "api", Concurrent: 1}
		graph := line(func(ctx context.Context, s *note) (err error) {
			if err := heddle.Sleep(ctx, "nap", time.Hour); err != nil {
				return err
			}
			s.Text, err = heddle.InterruptWithin(ctx, "q", "Name?", time.Hour, "nobody")
			return errors.Join(err, limit.Do(ctx, func(context.Context) error { return nil }))
		})
		w := newWorld(t)
		th := w.start(graph, "t", `{}`)
		for range 2 {
			time.Sleep(2 * time.Hour)
			w.wantReplay(graph, deploy.Same)
			must(th.Continue(t.Context()))
		}
		began := time.Now()
		w.wantReplay(graph, deploy.Same)
		if got := must(th.State(t.Context())); got.Status != heddle.StatusIdle || time.Since(began) > 0 {
			t.Errorf("the thread is %s, and its replay took %v", got.Status, time.Since(began))
		}
	})
}

func TestReplayOfEffectsThatFailedOrAsked(t *testing.T) {
	runs := 0
	graph := line(func(ctx context.Context, s *note) error {
		_, err := heddle.Once(ctx, "mail", func(context.Context, string) (bool, error) {
			runs++
			return false, errors.New("no such address")
		})
		s.Text = err.Error()
		return nil
	}, func(ctx context.Context, s *note) (err error) {
		s.At, err = heddle.Once(ctx, "book", func(ctx context.Context, _ string) (string, error) {
			runs++
			return heddle.Interrupt[string](ctx, "q", "When?")
		})
		return err
	})
	w := newWorld(t)
	th := w.start(graph, "t", `{}`)
	w.wantReplay(graph, deploy.Same, "2 tasks")
	must(th.Resume(t.Context(), "noon"))
	w.wantReplay(graph, deploy.Same, "2 tasks")
	if runs != 3 {
		t.Errorf("the effects ran %d times, and 3 of those were real", runs)
	}
}

func TestReplayAndTheStore(t *testing.T) {
	ns := []string{"prices"}
	graph := func(suffix string) *heddle.Builder[note] {
		return line(func(ctx context.Context, s *note) error {
			items := must(heddle.StoreOf(ctx))
			s.Text = string(must(items.Get(ctx, ns, "tea")).Value) + suffix
			blob := must(heddle.NewBlob(ctx, s.Text))
			s.At = blob.ID + must(blob.Get(ctx))
			must(heddle.Cached(ctx, "key", 0, func(context.Context) (int, error) { return 1, nil }))
			return errors.Join(items.Put(ctx, ns, "seen", []byte("1")), items.DeleteAll(ctx, []string{"old"}))
		})
	}
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		setPrice := func(price string) {
			time.Sleep(time.Second)
			must(0, w.config().Store.Put(t.Context(), ns, "tea", []byte(price), store.TTL(time.Hour)))
			time.Sleep(time.Second)
		}
		setPrice("3")
		w.start(graph(""), "t", `{}`)
		w.wantReplay(graph(""), deploy.Same)
		w.wantReplay(graph("!"), deploy.Differs, "it reads the Store")
		setPrice("4")
		w.wantReplay(graph(""), deploy.NotReplayable, "has been written since", `+  "text": "4"`)
	})
}

func TestReplayRunsNoOtherThread(t *testing.T) {
	w := newWorld(t)
	other := w.old(line(write("x"))).Thread("other")
	graph := line(func(ctx context.Context, _ *note) error {
		_, err := other.Run(ctx, nil)
		return err
	})
	w.start(graph, "t", `{}`)
	w.wantReplay(graph, deploy.NotReplayable, "runs, signals or changes a thread")
	if got := string(must(other.State(t.Context())).Values); got != `{"text":"x"}` {
		t.Errorf("the other thread has %s", got)
	}
}

func TestReplayIgnores(t *testing.T) {
	stamp := func(at string) *heddle.Builder[note] {
		return line(func(_ context.Context, s *note) error {
			s.At, s.Text = at, "paid on "+at
			return nil
		})
	}
	w := newWorld(t)
	w.start(stamp("2026-01-02"), "t", `{}`)
	date := []*regexp.Regexp{regexp.MustCompile(`paid on \S+`)}
	for _, c := range []struct {
		opts deploy.ReplayOptions
		want deploy.Verdict
	}{
		{deploy.ReplayOptions{Ignore: []string{"at"}}, deploy.Differs},
		{deploy.ReplayOptions{IgnoreText: date}, deploy.Differs},
		{deploy.ReplayOptions{Ignore: []string{"at"}, IgnoreText: date}, deploy.Same},
	} {
		if got := must(deploy.Replay(t.Context(), w.guarded(stamp("2026-03-04")), "t", c.opts)); got.Verdict != c.want {
			t.Errorf("with %v: %s", c.opts, got)
		}
	}
}

func TestReplayAcrossAMigration(t *testing.T) {
	type renamed struct {
		Body string `json:"body"`
	}
	graph := func(text string, migrate bool) *heddle.Builder[renamed] {
		b := heddle.New[renamed]("g")
		b.Node("first", func(_ context.Context, s *renamed) error { s.Body += text; return nil })
		b.Node("b", ask[bool, renamed]("Sure?"))
		b.Edge(heddle.Start, "first")
		b.Edge("first", "b")
		if migrate {
			b.Migrate(heddle.Migration{To: 1, Fields: map[string]string{"text": "body"}, Nodes: map[string]string{"a": "first"}})
		}
		return b
	}
	w := newWorld(t)
	w.start(line(write("1"), ask[bool, note]("Sure?")), "t", `{"text":"0"}`)
	w.wantReplay(graph("1", true), deploy.Same, "2 tasks")
	w.wantReplay(graph("1", false), deploy.Differs)

	must(w.old(graph("1", true)).Thread("t").Resume(t.Context(), true))
	w.wantReplay(graph("1", true), deploy.Same, "3 tasks")
	w.wantReplay(graph("2", true), deploy.Differs, `the writes of "first"`, `+  "body": "02"`)
	w.wantReplay(line(write("1"), ask[bool, note]("Sure?")), deploy.NotReplayable, "cannot read its history")
}

func TestReplayOfASubgraphsInput(t *testing.T) {
	graph := func(in, out string) *heddle.Builder[note] {
		b := heddle.New[note]("g")
		heddle.SubgraphFunc(b, "sub", line(write("1")),
			func(_ context.Context, _, child *note) error { child.Text = in; return nil },
			func(_ context.Context, child, parent *note) error { parent.Text = child.Text + out; return nil })
		b.Edge(heddle.Start, "sub")
		return b
	}
	w := newWorld(t)
	w.start(graph("in", "out"), "t", `{}`)
	w.wantReplay(graph("in", "out"), deploy.Same, "2 tasks")
	w.wantReplay(graph("IN", "out"), deploy.Differs, `the writes of "sub"`, `+  "text": "IN"`)
	w.wantReplay(graph("in", "OUT"), deploy.Differs, `the writes of "sub"`, `+  "text": "in1OUT"`)
}

func TestReplayOfTransientFields(t *testing.T) {
	type scratch struct {
		Draft string `json:"draft" heddle:"transient"`
		Text  string `json:"text"`
	}
	graph := line(
		func(_ context.Context, s *scratch) error { s.Draft += "x"; return nil },
		func(_ context.Context, s *scratch) error { s.Text = s.Draft; return nil })
	w := newWorld(t)
	w.start(graph, "t", `{}`)
	w.wantReplay(graph, deploy.Same, "2 tasks")
	w.start(graph, "t", `{"draft":"secret"}`)
	w.wantReplay(graph, deploy.NotReplayable, "transient")
}

func TestReplayOfPrunedHistory(t *testing.T) {
	w := newWorld(t)
	graph := line(write("1"), write("2"), write("3"))
	w.start(graph, "t", `{}`)
	storage := must(heddle.NewStorage(w.config()))
	must(storage.Prune(t.Context(), heddle.PruneOptions{KeepLast: 2}))
	w.wantReplay(graph, deploy.Same, "1 task;", "pruned")
	must(storage.Prune(t.Context(), heddle.PruneOptions{KeepLast: 1}))
	w.wantReplay(graph, deploy.NotReplayable, "pruned")
}

func TestReplayRefuses(t *testing.T) {
	w := newWorld(t)
	w.start(line(write("1")), "t", `{}`)
	graph := w.guarded(line(write("1")))
	other := heddle.New[note]("other")
	other.Node("a", write(""))
	other.Edge(heddle.Start, "a")
	for name, c := range map[string]struct {
		graph  heddle.AnyGraph
		thread string
		opts   deploy.ReplayOptions
		want   error
	}{
		"no graph":      {nil, "t", deploy.ReplayOptions{}, heddle.ErrInvalid},
		"a nil graph":   {(*heddle.Untyped)(nil), "t", deploy.ReplayOptions{}, heddle.ErrInvalid},
		"another graph": {w.guarded(other), "t", deploy.ReplayOptions{}, heddle.ErrMismatch},
		"no thread":     {graph, "missing", deploy.ReplayOptions{}, heddle.ErrNotFound},
		"a nil pattern": {graph, "t", deploy.ReplayOptions{IgnoreText: []*regexp.Regexp{nil}}, heddle.ErrInvalid},
	} {
		if _, err := deploy.Replay(t.Context(), c.graph, c.thread, c.opts); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestReplayAllLeavesOutAThreadThatNoGraphHasRun(t *testing.T) {
	ctx := t.Context()
	cfg := heddle.Config{Saver: memory.New()}
	b := heddle.New[struct{}]("g")
	b.Node("a", func(context.Context, *struct{}) error { return nil })
	b.Edge(heddle.Start, "a")
	graph := must(b.Compile(cfg))
	must(graph.Thread("ran").Run(ctx, nil))
	if err := must(heddle.NewStorage(cfg)).Thread("blank").Create(ctx, nil); err != nil {
		t.Fatal(err)
	}

	for want, q := range map[deploy.Verdict]heddle.ThreadQuery{deploy.Same: {}, deploy.NotReplayable: {IDs: []string{"blank"}}} {
		var got []deploy.Verdict
		for result, err := range deploy.ReplayAll(ctx, []heddle.AnyGraph{graph}, q, deploy.ReplayOptions{}) {
			got = append(got, must(result, err).Verdict)
		}
		if len(got) != 1 || got[0] != want {
			t.Errorf("for the ids %q: got %v, want only %v", q.IDs, got, want)
		}
	}
}
