package engine

import (
	"context"

	"github.com/heddle/heddle/internal/hook"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Dropped is what is known of a task when new input takes the place of its step.
type Dropped struct {
	// State points to the state, which may be written.
	State any
	// ModelCalls are those in the task's trace.
	ModelCalls []hook.Usage
}

// OnDrop returns the root package's node option that sets Node.OnDrop. It is
// generic so that the option need not be in the API.
func OnDrop[O ~func(N), N interface{ node() *Node }](fn func(Dropped)) O {
	return func(n N) { n.node().OnDrop = fn }
}

func (n *Node) node() *Node { return n }

// kept returns the writes that outlast an open step which new input drops.
func (r *run) kept(_ context.Context, g *Graph, p *position) ([]*result, error) {
	progress := p.progress()
	var kept []*result
	for i, planned := range p.step.Next {
		n := g.Nodes[planned.Node]
		outcome, isFinished := progress.Finished(i)
		switch {
		case n == nil:
		case isFinished && n.KeepFinished:
			ops, err := decoded(g.Schema, outcome.Write.Ops)
			if err != nil {
				return nil, err
			}
			kept = append(kept, &result{Outcome: outcome, ops: ops})
		case n.OnDrop != nil:
			ops, err := r.drop(n, p, i)
			if err != nil {
				return nil, err
			}
			if len(ops) > 0 {
				kept = append(kept, &result{Outcome: journal.Outcome{Task: i, Write: journal.Write{Node: n.Name}}, ops: ops})
			}
		}
	}
	return kept, nil
}

// drop returns what a node's OnDrop writes for one of its tasks.
func (r *run) drop(n *Node, p *position, task int) ([]state.Op, error) {
	dropped := Dropped{ModelCalls: notedUsage(p.notes, task)}
	return r.collect(p.values, func(draft *state.Draft) error {
		dropped.State = draft.State
		n.OnDrop(dropped)
		return nil
	})
}
