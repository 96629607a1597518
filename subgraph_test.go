package heddle_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
)

func TestASubgraphPassesUpOnlyItsOwnWrites(t *testing.T) {
	for _, b := range []*heddle.Builder[trail]{around(chain(logs("c"))), around(around(chain(logs("c"))))} {
		wantLog(t, must(fresh(b).Run(t.Context(), says("a"))).Values, "a c")
	}
}

func TestASubgraphSharesOnlyMatchingFields(t *testing.T) {
	type inner struct {
		Log heddle.List[string] `json:"log"`
		N   string              `json:"n"`
	}
	child := heddle.New[inner]("inner")
	child.Node("set", func(_ context.Context, s *inner) error { s.N += "own"; return nil })
	child.Node("ask", func(ctx context.Context, s *inner) error {
		s.Log.Append(s.N, s.Log.At(0))
		return errOf(heddle.Interrupt[bool](ctx, "q", nil))
	})
	child.Edge(heddle.Start, "set")
	child.Edge("set", "ask")
	b, db := heddle.New[trail]("test"), memory.New()
	heddle.Subgraph(b, "sub", child)
	b.Edge(heddle.Start, "sub")
	must(open(b, db).Run(t.Context(), func(s *trail) { s.N = 7; s.Log.Append("in") }))
	wantJSON(t, must(open(b, db).Resume(t.Context(), true)).Values, `{"log":["in","own","in"],"text":"","n":7}`)
}

func TestASubgraphKeepsFinishedWorkAcrossAPause(t *testing.T) {
	var runs tally
	child := beside(runs.node("p", logs("p")), runs.effect("mail", asks("q")))
	b, db := around(child), memory.New()
	paused := must(open(b, db).Run(t.Context(), nil))
	wantEqual(t, "node", paused.Interrupts[0].Node, "sub/b")
	wantLog(t, must(open(b, db).At(paused.Checkpoint).Resume(t.Context(), "ok")).Values, "p mail1 q=ok")
	runs.want(t, `{"mail":1,"p":1}`)
	wantEqual(t, "checkpoints, as without naming one", len(checkpoints(t, open(b, db))), 3)
}

func TestRetryingASubgraphResumesIt(t *testing.T) {
	for _, db := range []checkpoint.Saver{nil, memory.New()} {
		var runs tally
		b := around(around(chain(runs.node("a", logs("a")), func(ctx context.Context, s *trail) error {
			if runs.add("b") == 1 {
				return errBoom
			}
			return logs("b")(ctx, s)
		})), heddle.Attempts(2), heddle.Backoff(0, 0))
		wantLog(t, must(open(b, db).Run(t.Context(), nil)).Values, "a b")
		runs.want(t, `{"a":1,"b":2}`)
	}
}

func TestASubgraphReportsBothAFailureAndAQuestion(t *testing.T) {
	result, err := fresh(around(beside(fails, asks("q")))).Run(t.Context(), nil)
	failure, _ := errors.AsType[*heddle.NodeError](err)
	wantJSON(t, []any{failure.Node, result.Status, result.Interrupts[0].Node}, `["sub/a","error","sub/b"]`)
}

func TestGotoParentKeepsEarlierWrites(t *testing.T) {
	leaves := func(ctx context.Context, s *trail) error { s.Log.Append("b"); return heddle.GotoParent(ctx, "out") }
	b := around(chain(logs("a"), leaves, logs("never")), heddle.MayGoto("out"))
	b.Node("out", logs("out"))
	wantLog(t, must(fresh(b).Run(t.Context(), nil)).Values, "a b out")
}

func TestReplayInsideASubgraph(t *testing.T) {
	var runs tally
	counts := func(_ context.Context, s *trail) error {
		s.Log.Append("c" + strings.Repeat("+", s.Log.Len()))
		return nil
	}
	b, db := around(around(chain(runs.node("a", logs("a")), runs.node("b", logs("b")), runs.node("c", counts)))), memory.New()
	b.Node("sibling", runs.node("sibling", logs("sibling")))
	b.Node("then", runs.node("then", logs("then")))
	b.Edge(heddle.Start, "sibling")
	b.Edge("sub", "then")
	must(open(b, db).Run(t.Context(), nil))

	outer := open(b, db).In(checkpoints(t, open(b, db))[1].Tasks[1].Namespace)
	inner := outer.In(checkpoints(t, outer)[1].Tasks[0].Namespace)
	beforeC := checkpoints(t, inner)[3]
	wantJSON(t, []any{beforeC.Next, beforeC.Values}, `[["c"],{"log":["a","b"]}]`)
	wantJSON(t, must(inner.At(beforeC.ID).Continue(t.Context())).Values, `{"log":["sibling","a","b","c++","then"]}`)
	runs.want(t, `{"a":1,"b":1,"c":2,"sibling":1,"then":2}`)

	must(inner.At(beforeC.ID).Update(t.Context(), heddle.FromJSON([]byte(`{"log":["edit"]}`))))
	wantLog(t, must(open(b, db).Continue(t.Context())).Values, "sibling a b edit c+++ then")
	wantJSON(t, must(must(heddle.NewStorage(config(db))).Thread("t").In(beforeC.Namespace).At(beforeC.ID).State(t.Context())).Values, `{"log":["a","b"]}`)
}

func TestUpdateAPausedSubgraph(t *testing.T) {
	b, db := around(chain(logs("a"), asks("q"))), memory.New()
	inner := open(b, db).In(must(open(b, db).Run(t.Context(), nil)).Interrupts[0].Namespace)
	wantEqual(t, "inner questions", len(must(inner.State(t.Context())).Interrupts), 1)
	result := must(inner.Do(t.Context(), heddle.Command[heddle.JSON]{Update: heddle.FromJSON([]byte(`{"n":3}`)), Answers: heddle.Answers{"": "ok"}}))
	wantJSON(t, result.Values, `{"log":["a","q=ok"],"n":3}`)
}

func TestPerThreadMemoryFollowsForksAndUpdates(t *testing.T) {
	type memo struct {
		Log   heddle.List[string] `json:"log"`
		Calls int                 `json:"calls"`
	}
	b, db := heddle.New[trail]("test"), memory.New()
	heddle.Subgraph(b, "sub", writers(func(s *memo) {
		s.Calls++
		s.Log.Append(string(rune('0' + s.Calls)))
	}), heddle.PerThread())
	b.Edge(heddle.Start, "sub")
	warm := open(b, db)
	first := must(warm.Run(t.Context(), nil))
	wantLog(t, must(warm.Run(t.Context(), says("x"))).Values, "1 x 2")
	wantLog(t, must(warm.At(first.Checkpoint).Run(t.Context(), says("y"))).Values, "1 y 2")
	wantJSON(t, must(open(b, db).In("sub").State(t.Context())).Values, `{"log":["1","y","2"],"calls":2}`)
	must(warm.In("sub").Update(t.Context(), heddle.FromJSON([]byte(`{"calls":7}`))))
	must(warm.Run(t.Context(), nil, heddle.BreakBefore("sub")))
	wantLog(t, must(open(b, db).Continue(t.Context())).Values, "1 y 2 8")
}

func TestAPausedRouteSendsToItsParentOnce(t *testing.T) {
	child := chain(logs("a"))
	b := around(child, heddle.MayGoto("w"))
	w := heddle.Worker(b, "w", func(_ context.Context, s *trail, arg string) error { s.Log.Append(arg); return nil })
	child.Route("a", func(ctx context.Context, _ *trail) (string, error) {
		if err := w.Send(ctx, "sent"); err != nil {
			return "", err
		}
		_, err := heddle.Interrupt[string](ctx, "q", "?")
		return "", err
	}, heddle.End)
	th := fresh(b)
	must(th.Run(t.Context(), nil))
	wantLog(t, must(th.Resume(t.Context(), "y")).Values, "a sent")
}

func TestASubgraphPassesUpOnlyTheLastValue(t *testing.T) {
	child := heddle.New[trail]("child")
	child.Node("a", func(ctx context.Context, s *trail) error {
		s.N++
		s.Text = strings.Repeat("x", 100<<10) + fmt.Sprint(s.N)
		if s.N < 200 {
			return heddle.Goto(ctx, "a")
		}
		return nil
	}, heddle.MayGoto("a"))
	child.Edge(heddle.Start, "a")
	noError(t, errOf(fresh(around(child)).Run(t.Context(), nil)))
}

func TestASubgraphSeesItsParentsDefault(t *testing.T) {
	type parent struct {
		N   int                 `json:"n" default:"3"`
		Log heddle.List[string] `json:"log"`
	}
	b := heddle.New[parent]("p")
	heddle.Subgraph(b, "sub", chain(func(_ context.Context, s *trail) error { s.Log.Append(fmt.Sprint(s.N)); return nil }))
	b.Edge(heddle.Start, "sub")
	wantJSON(t, must(fresh(b).Run(t.Context(), nil)).Values.Log, `["3"]`)
}
