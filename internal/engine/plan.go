package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// MaxTasks bounds the tasks of one step.
const MaxTasks = 1_000_000

// result is a finished task. Its ops include those on transient fields, which
// its Write leaves out.
type result struct {
	journal.Outcome
	ops []state.Op
	// joined names the targets of joins that have counted this arrival already.
	joined []string
}

// plan fills in what follows from the results of a step after prev: the next
// tasks, open joins, held nodes and subgraph memories. It does no I/O.
func (g *Graph) plan(step, prev *journal.Step, results []*result) error {
	var few [4]string
	named := few[:0]
	sends := 0
	step.Children = prev.Children
	for _, r := range results {
		n := g.Nodes[r.Write.Node]
		if r.Write.Error == "" {
			named = append(append(append(named, n.Edges...), r.Write.Goto...), r.Write.Routes...)
		}
		sends += len(r.Sends)
		if r.Child != nil {
			step.Children = withChild(step.Children, n.Name, *r.Child)
		}
		if r.Exit != nil {
			step.Exit = joinJumps(step.Exit, r.Exit)
		}
	}
	if step.Exit != nil {
		return nil
	}
	step.Joins, named = g.arrive(prev.Joins, results, named)
	slices.Sort(named)
	step.Held = prev.Held
	for _, name := range slices.Compact(named) {
		if name == End {
			continue
		}
		n, err := g.node(name)
		switch {
		case err != nil:
			return fmt.Errorf("%w: %w", state.ErrMismatch, err)
		case !n.Defer:
			step.Next = append(step.Next, n.task())
		case !slices.Contains(step.Held, name):
			step.Held = append(slices.Clip(step.Held), name)
		}
	}
	if total := len(step.Next) + sends; total > MaxTasks {
		return fmt.Errorf("the next step would have %d tasks, and the limit is %d; send the work in batches", total, MaxTasks)
	}
	step.Next = slices.Grow(step.Next, sends)
	for i, r := range results {
		for _, t := range r.Sends {
			t.From = i
			step.Next = append(step.Next, t)
		}
	}
	if len(step.Next) == 0 && len(step.Held) > 0 {
		for _, name := range slices.Sorted(slices.Values(step.Held)) {
			step.Next = append(step.Next, g.Nodes[name].task())
		}
		step.Held = nil
	}
	return nil
}

// arrive adds the results to each join, and the targets of full joins to named.
func (g *Graph) arrive(open []journal.Join, results []*result, named []string) ([]journal.Join, []string) {
	var still []journal.Join
	for _, join := range g.Joins {
		before := g.arrivals(open, join)
		for _, source := range join.From {
			if slices.Contains(before, source) || slices.ContainsFunc(results, func(r *result) bool {
				return r.Write.Node == source && r.Write.Error == "" && !slices.Contains(r.joined, join.To)
			}) {
				join.Arrived = append(join.Arrived, source)
			}
		}
		if len(join.Arrived) == len(join.From) {
			named = append(named, join.To)
		} else if len(join.Arrived) > 0 {
			still = append(still, join)
		}
	}
	return still, named
}

// arrivals finds a join's stored arrivals. A join whose sources have changed
// since takes over those of its former self.
func (g *Graph) arrivals(open []journal.Join, join journal.Join) []string {
	var inherited []string
	for _, stored := range open {
		same := func(j journal.Join) bool { return j.To == stored.To && slices.Equal(j.From, stored.From) }
		if same(join) {
			return stored.Arrived
		}
		if stored.To == join.To && !slices.ContainsFunc(g.Joins, same) {
			inherited = append(inherited, stored.Arrived...)
		}
	}
	return inherited
}

func withChild(children map[string]journal.Ref, node string, ref journal.Ref) map[string]journal.Ref {
	changed := map[string]journal.Ref{}
	maps.Copy(changed, children)
	changed[node] = ref
	return changed
}

func joinJumps(a, b *journal.Jump) *journal.Jump {
	if a == nil {
		return b
	}
	return &journal.Jump{Goto: slices.Concat(a.Goto, b.Goto), Sends: slices.Concat(a.Sends, b.Sends)}
}

// resolve settles the results of one step against each other.
func resolve(results []*result) error {
	if len(results) < 2 {
		return nil
	}
	ops := make([][]state.Op, len(results))
	for i, r := range results {
		ops[i] = r.ops
	}
	if c := state.Resolve(ops); c != nil {
		fix := "give it a cell that merges, such as List, Map or Sum, or let one task write it"
		if c.Verb == state.Replace {
			fix = "only one task of a step may call Replace on it"
		}
		return fmt.Errorf("%w: nodes %q and %q both wrote field %q in one step; %s",
			ErrConflict, results[c.First].Write.Node, results[c.Second].Write.Node, c.Field, fix)
	}
	for i, r := range results {
		r.ops = ops[i]
	}
	return nil
}

// apply applies resolved results in order, and records them in step if there is one.
func (g *Graph) apply(values state.Values, results []*result, step *journal.Step, how encoding) (state.Values, error) {
	edit := values.Edit()
	for _, r := range results {
		if err := edit.Apply(r.ops); err != nil {
			return values, fmt.Errorf("apply the writes of node %q: %w", r.Write.Node, err)
		}
	}
	if step == nil {
		return edit.Done(), nil
	}
	step.Writes = slices.Grow(step.Writes[:0], len(results))[:len(results)]
	for i, r := range results {
		step.Writes[i] = r.Write
		step.Writes[i].Ops = g.Schema.Stored(r.ops)
	}
	if how.needed {
		var err error
		step.Results, err = edit.Results(how.strict)
		if err != nil {
			return values, err
		}
	}
	return edit.Done(), nil
}

// encoding says how much care a run takes over values.
type encoding struct{ needed, strict bool }

// finishedResults returns the results of the tasks that have finished in an open step.
func finishedResults(schema *state.Schema, progress *journal.Progress) ([]*result, error) {
	var results []*result
	for _, outcome := range progress.InOrder() {
		if outcome.Reason != journal.Finished {
			continue
		}
		ops, err := decoded(schema, outcome.Write.Ops)
		if err != nil {
			return nil, err
		}
		results = append(results, &result{Outcome: outcome, ops: ops})
	}
	return results, nil
}

// decoded gives ops from the log their Go values. Ops from memory have them.
func decoded(schema *state.Schema, ops []state.Op) ([]state.Op, error) {
	for _, op := range ops {
		if len(op.Items) > 0 && op.Items[0].Value != nil {
			return ops, nil
		}
	}
	return schema.Decode(ops)
}
