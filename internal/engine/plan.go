package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// This file decides which tasks follow a step. It does no I/O.

// MaxTasks bounds the tasks of one step.
const MaxTasks = 1_000_000

// appliesInput reports whether the step that a checkpoint plans only writes the input into the state.
func appliesInput(cp *journal.Checkpoint) bool {
	return len(cp.Next) > 0 && cp.Next[0].Node == Start
}

// plan fills in what cp says of the future: its tasks, the joins and deferred
// nodes that still wait, and where subgraphs keep their memories. The results are those
// of the tasks that previous had planned.
//
// Nodes come first in the plan, sorted by name and each once. Sent tasks follow, in the
// order of their senders. So a plan does not depend on which task finished first.
func (g *Graph) plan(cp, previous *journal.Checkpoint, results []*result) error {
	cp.Memories = previous.Memories
	for _, r := range results {
		if r.Memory != nil {
			cp.Memories = withEntry(cp.Memories, r.Write.Node, *r.Memory)
		}
		if r.Exit != nil {
			cp.Exit = mergeJumps(cp.Exit, r.Exit)
		}
	}
	// A jump to the parent graph ends this subgraph, whatever else its nodes lead to.
	if cp.Exit != nil {
		return nil
	}

	waiting, targets := g.advanceJoins(previous.Joins, results)
	cp.Joins = waiting
	targets = g.appendTargets(targets, results)
	slices.Sort(targets)
	targets = slices.Compact(targets)

	cp.Held = previous.Held
	if err := g.planNodes(cp, targets); err != nil {
		return err
	}
	if err := planSends(cp, results); err != nil {
		return err
	}

	// Deferred nodes run when nothing else is left.
	if len(cp.Next) == 0 && len(cp.Held) > 0 {
		for _, name := range slices.Sorted(slices.Values(cp.Held)) {
			cp.Next = append(cp.Next, g.Nodes[name].task())
		}
		cp.Held = nil
	}
	return nil
}

// appendTargets adds the nodes that the results lead to by their edges, Gotos and routes.
func (g *Graph) appendTargets(targets []string, results []*result) []string {
	for _, r := range results {
		if r.tookErrorRoute() {
			continue
		}
		targets = append(targets, g.Nodes[r.Write.Node].Edges...)
		targets = append(targets, r.Write.Goto...)
		targets = append(targets, r.Write.Routes...)
	}
	return targets
}

// planNodes adds each target to the checkpoint's tasks or, if it is deferred, to those held back.
func (g *Graph) planNodes(cp *journal.Checkpoint, targets []string) error {
	for _, name := range targets {
		if name == End {
			continue
		}
		n, err := g.node(name)
		if err != nil {
			// An older version of the graph chose it, in a task that had finished.
			return fmt.Errorf("%w: %w", state.ErrMismatch, err)
		}
		if !n.Defer {
			cp.Next = append(cp.Next, n.task())
		} else if !slices.Contains(cp.Held, name) {
			// The previous checkpoint shares this slice, and must not change.
			cp.Held = append(slices.Clip(cp.Held), name)
		}
	}
	return nil
}

// planSends adds the tasks that the results have sent to workers and error handlers.
func planSends(cp *journal.Checkpoint, results []*result) error {
	sends := 0
	for _, r := range results {
		sends += len(r.Sends)
	}
	if total := len(cp.Next) + sends; total > MaxTasks {
		return fmt.Errorf("the next step would have %d tasks, and the limit is %d; send the work in batches", total, MaxTasks)
	}

	cp.Next = slices.Grow(cp.Next, sends)
	for sender, r := range results {
		for _, sent := range r.Sends {
			sent.From = sender
			cp.Next = append(cp.Next, sent)
		}
	}
	return nil
}

// advanceJoins counts the results as arrivals at the graph's joins, on top of the stored ones.
// It returns the joins that have some of their sources, and the targets of those that have all.
func (g *Graph) advanceJoins(stored []journal.Join, results []*result) (waiting []journal.Join, targets []string) {
	for _, join := range g.Joins {
		earlier := g.arrivals(stored, join)
		for _, source := range join.From {
			if slices.Contains(earlier, source) || arrives(results, source, join.To) {
				join.Arrived = append(join.Arrived, source)
			}
		}

		if len(join.Arrived) == len(join.From) {
			targets = append(targets, join.To)
		} else if len(join.Arrived) > 0 {
			waiting = append(waiting, join)
		}
	}
	return waiting, targets
}

// arrives reports whether one of the results counts as a source's arrival at the join that leads to a target.
func arrives(results []*result, source, target string) bool {
	return slices.ContainsFunc(results, func(r *result) bool {
		return r.Write.Node == source && !r.tookErrorRoute() && !slices.Contains(r.countedAt, target)
	})
}

// arrivals returns the sources that had arrived at a join when a checkpoint was stored.
// If a deploy has changed the join's sources since, it takes over the arrivals of the
// stored joins that had its target and that the graph no longer has.
func (g *Graph) arrivals(stored []journal.Join, join journal.Join) []string {
	var inherited []string
	for _, old := range stored {
		isOld := func(j journal.Join) bool { return j.To == old.To && slices.Equal(j.From, old.From) }
		if isOld(join) {
			return old.Arrived
		}
		if old.To == join.To && !slices.ContainsFunc(g.Joins, isOld) {
			inherited = append(inherited, old.Arrived...)
		}
	}
	return inherited
}

// withEntry returns a copy of a map with one entry set. Checkpoints share their maps, so none is changed in place.
func withEntry[V any](m map[string]V, key string, value V) map[string]V {
	changed := map[string]V{}
	maps.Copy(changed, m)
	changed[key] = value
	return changed
}

// mergeJumps returns a jump to the targets of both. The first may be nil.
func mergeJumps(a, b *journal.Jump) *journal.Jump {
	if a == nil {
		return b
	}
	return &journal.Jump{
		Goto:  slices.Concat(a.Goto, b.Goto),
		Sends: slices.Concat(a.Sends, b.Sends),
	}
}
