package langgraph_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
)

// These are the graphs of testdata/peer_graphs.py, as a team would port them.

type conversation struct {
	Messages chat.Messages `json:"messages"`
}

type logged struct {
	Log  heddle.List[string] `json:"log"`
	Item string              `json:"item"`
}

type job struct {
	Item string `json:"item"`
}

type order struct {
	ID    string    `json:"id"`
	At    time.Time `json:"at"`
	Tier  string    `json:"tier"`
	Lines []struct {
		SKU   string `json:"sku"`
		Price string `json:"price"`
	} `json:"lines"`
}

type ordered struct {
	Order heddle.Value[*order] `json:"order"`
	Misc  heddle.Value[any]    `json:"misc"`
}

func chain[S any](b *heddle.Builder[S], nodes ...string) *heddle.Builder[S] {
	from := heddle.Start
	for _, to := range append(nodes, heddle.End) {
		b.Edge(from, to)
		from = to
	}
	return b
}

func note(b *heddle.Builder[logged], name string, opts ...heddle.NodeOption) {
	b.Node(name, func(_ context.Context, s *logged) error {
		s.Log.Append(name)
		return nil
	}, opts...)
}

func ask(b *heddle.Builder[logged], name string) {
	b.Node(name, func(ctx context.Context, s *logged) error {
		answer, err := heddle.Interrupt[string](ctx, "approve", map[string]string{"question": "Approve?", "item": s.Item})
		s.Log.Append(name + ":" + answer)
		return err
	})
}

func chatGraph() *heddle.Builder[conversation] {
	b := heddle.New[conversation]("chat")
	b.Node("model", func(_ context.Context, s *conversation) error {
		s.Messages.Append(chat.Assistant(fmt.Sprintf("Go has read %d messages", s.Messages.Len())))
		return nil
	})
	return chain(b, "model")
}

func approvalGraph(name, reviewer string) *heddle.Builder[logged] {
	b := heddle.New[logged](name)
	note(b, "prepare")
	ask(b, reviewer)
	note(b, "finish")
	return chain(b, "prepare", reviewer, "finish")
}

func twiceGraph() *heddle.Builder[logged] {
	b := heddle.New[logged]("twice")
	b.Node("quiz", func(ctx context.Context, s *logged) error {
		for _, name := range []string{"first", "second"} {
			answer, err := heddle.Interrupt[string](ctx, name, name+"?")
			if err != nil {
				return err
			}
			s.Log.Append(answer)
		}
		return nil
	})
	return chain(b, "quiz")
}

func subGraph() *heddle.Builder[logged] {
	child := heddle.New[logged]("child")
	note(child, "charge")
	ask(child, "confirm")
	b := heddle.New[logged]("sub")
	note(b, "before")
	heddle.Subgraph(b, "child", chain(child, "charge", "confirm"))
	note(b, "after")
	return chain(b, "before", "child", "after")
}

func fanGraph() *heddle.Builder[logged] {
	b := heddle.New[logged]("fan")
	work := heddle.Worker(b, "work", func(ctx context.Context, s *logged, arg job) error {
		answer, err := heddle.Interrupt[string](ctx, "b", "b?") // only the task of "b" is left to run
		s.Log.Append(arg.Item + ":" + answer)
		return err
	})
	b.Node("spread", func(ctx context.Context, _ *logged) error { return work.Send(ctx, job{"a"}) }, heddle.MayGoto("work"))
	b.Edge(heddle.Start, "spread")
	return b
}

func joinGraph() *heddle.Builder[logged] {
	b := heddle.New[logged]("join")
	note(b, "quick")
	note(b, "slow")
	ask(b, "review")
	note(b, "merge")
	note(b, "last", heddle.Defer())
	chain(b, "quick", "last")
	chain(b, "slow", "review")
	b.Join([]string{"quick", "review"}, "merge")
	return b
}

func oneNode[S any](graph, node string, fn func(*S)) *heddle.Builder[S] {
	b := heddle.New[S](graph)
	b.Node(node, func(_ context.Context, s *S) error {
		fn(s)
		return nil
	})
	return chain(b, node)
}

func ported() []heddle.Definition {
	return []heddle.Definition{chatGraph(), approvalGraph("approval", "review"), twiceGraph(), subGraph(), fanGraph(), joinGraph(),
		oneNode("fail", "boom", func(s *logged) { s.Log.Append("mended") }),
		oneNode("typed", "make", func(*ordered) {}),
		oneNode("delta", "step", func(s *logged) { s.Log.Append("step") }),
	}
}

// graphSet has compiled graphs by name.
type graphSet map[string]*heddle.Untyped

func compile(t testing.TB, cfg heddle.Config, definitions ...heddle.Definition) graphSet {
	t.Helper()
	set := graphSet{}
	for _, definition := range definitions {
		g, err := heddle.Compile(definition, cfg)
		if err != nil {
			t.Fatal(err)
		}
		set[g.Name()] = g
	}
	return set
}
