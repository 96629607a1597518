package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// planningGraph has edges from a to c and b, and from b to c. x and y join at both. late is deferred.
func planningGraph() *Graph {
	g := &Graph{Name: "test", Nodes: map[string]*Node{}, Joins: []journal.Join{{From: []string{"x", "y"}, To: "both"}}}
	for _, name := range []string{"a", "b", "c", "x", "y", "both", "late", "worker"} {
		g.Nodes[name] = &Node{Name: name}
	}
	g.Nodes["a"].Edges = []string{"c", "b"}
	g.Nodes["b"].Edges = []string{"c"}
	g.Nodes["late"].Defer = true
	return g
}

// describePlan writes a plan as in "b c worker<0 held:late waits:both(x) exit:up".
func describePlan(cp *journal.Checkpoint) string {
	var words []string
	for _, task := range cp.Next {
		if task.Arg != nil || task.Failure != nil {
			words = append(words, fmt.Sprintf("%s<%d", task.Node, task.From))
		} else {
			words = append(words, task.Node)
		}
	}
	for _, name := range cp.Held {
		words = append(words, "held:"+name)
	}
	for _, join := range cp.Joins {
		words = append(words, fmt.Sprintf("waits:%s(%s)", join.To, strings.Join(join.Arrived, ",")))
	}
	if cp.Exit != nil {
		words = append(words, "exit:"+strings.Join(cp.Exit.Goto, ","))
	}
	return strings.Join(words, " ")
}

func ran(node string, gotos ...string) *result {
	return &result{Outcome: journal.Outcome{Write: journal.Write{Node: node, Goto: gotos}}}
}

func (r *result) with(change func(*result)) *result {
	change(r)
	return r
}

func TestPlan(t *testing.T) {
	routesToX := func(r *result) { r.Write.Routes = []string{"x"} }
	sends := func(r *result) { r.Sends = []journal.Task{{Node: "worker", Arg: &state.Item{}}} }
	failsToC := func(r *result) {
		r.Write.Error = "failed"
		r.Sends = []journal.Task{{Node: "c", Failure: &journal.Failure{}}}
	}
	exitsTo := func(node string) func(*result) {
		return func(r *result) { r.Exit = &journal.Jump{Goto: []string{node}} }
	}
	counted := func(r *result) { r.countedAt = []string{"both"} }
	hasX := journal.Checkpoint{Joins: []journal.Join{{From: []string{"x", "y"}, To: "both", Arrived: []string{"x"}}}}
	olderJoinHasX := journal.Checkpoint{Joins: []journal.Join{{From: []string{"gone", "x"}, To: "both", Arrived: []string{"x"}}}}
	holdsLate := journal.Checkpoint{Held: []string{"late"}}

	for _, c := range []struct {
		name     string
		previous journal.Checkpoint
		results  []*result
		want     string
	}{
		{"a node without edges", journal.Checkpoint{}, []*result{ran("c")}, ""},
		{"edges, in the order of names", journal.Checkpoint{}, []*result{ran("a")}, "b c"},
		{"a target of two nodes runs once", journal.Checkpoint{}, []*result{ran("a"), ran("b")}, "b c"},
		{"gotos and routes add to edges", journal.Checkpoint{}, []*result{ran("b", "a").with(routesToX)}, "a c x"},
		{"the end plans nothing, and stops no sibling", journal.Checkpoint{}, []*result{ran("c", End), ran("b")}, "c"},
		{"sends follow the nodes, in their senders' order", journal.Checkpoint{}, []*result{ran("c").with(sends), ran("b").with(sends)}, "c worker<0 worker<1"},
		{"an error route takes the place of edges", journal.Checkpoint{}, []*result{ran("a").with(failsToC)}, "c<0"},

		{"a join waits for its other source", journal.Checkpoint{}, []*result{ran("x")}, "waits:both(x)"},
		{"a join whose sources come together", journal.Checkpoint{}, []*result{ran("x"), ran("y")}, "both"},
		{"a join whose sources come in two steps", hasX, []*result{ran("y")}, "both"},
		{"a source that comes twice", hasX, []*result{ran("x")}, "waits:both(x)"},
		{"a join outlasts other steps", hasX, []*result{ran("b")}, "c waits:both(x)"},
		{"a failed source has not arrived", hasX, []*result{ran("y").with(failsToC)}, "c<0 waits:both(x)"},
		{"an update does not arrive where its node has", journal.Checkpoint{}, []*result{ran("x").with(counted)}, ""},
		{"a join that a deploy has changed keeps its arrivals", olderJoinHasX, []*result{ran("y")}, "both"},

		{"a deferred node waits for the others", journal.Checkpoint{}, []*result{ran("b", "late")}, "c held:late"},
		{"it also waits for sent tasks", holdsLate, []*result{ran("c").with(sends)}, "worker<0 held:late"},
		{"it is held once", holdsLate, []*result{ran("b", "late")}, "c held:late"},
		{"it runs when nothing else is left", holdsLate, []*result{ran("c")}, "late"},

		{"a jump to the parent ends all else", holdsLate, []*result{ran("a").with(exitsTo("p")), ran("x").with(exitsTo("q"))}, "exit:p,q"},
	} {
		before := describePlan(&c.previous)
		var cp journal.Checkpoint
		err := planningGraph().plan(&cp, &c.previous, c.results)
		if got := describePlan(&cp); err != nil || got != c.want {
			t.Errorf("%s: planned %q with error %v, want %q", c.name, got, err, c.want)
		}
		if after := describePlan(&c.previous); after != before {
			t.Errorf("%s: the previous checkpoint changed from %q to %q", c.name, before, after)
		}
	}
}

func TestPlanRefusesANodeThatHasGone(t *testing.T) {
	err := planningGraph().plan(new(journal.Checkpoint), new(journal.Checkpoint), []*result{ran("c", "gone")})
	if !errors.Is(err, state.ErrMismatch) || !errors.Is(err, ErrUnknownNode) {
		t.Errorf("got %v", err)
	}
}

func TestPlanRefusesTooManyTasks(t *testing.T) {
	sender := ran("c")
	sender.Sends = make([]journal.Task, MaxTasks/1000)
	results := append(slices.Repeat([]*result{sender}, 1000), ran("b"))
	err := planningGraph().plan(new(journal.Checkpoint), new(journal.Checkpoint), results)
	if err == nil || !strings.Contains(err.Error(), "1000001 tasks") {
		t.Errorf("got %v", err)
	}
}
