package engine

import (
	"context"
	"errors"

	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Dropped is what is known of a task when new input takes the place of its step.
type Dropped struct {
	// State points to the state, which may be written.
	State any
	// Subgraph points to the last state of the task's subgraph, with what outlasts that
	// one's own open step. It is nil if there is none, or it cannot be read.
	Subgraph any
	// ModelCalls are those in the task's trace.
	ModelCalls []calltrace.Usage
}

// OnDrop returns a heddle.NodeOption that sets Node.OnDrop. Package agent needs that option, and users
// should not have it. This package cannot import the option's type, so the caller gives it as O.
func OnDrop[O ~func(N), N interface{ node() *Node }](fn func(Dropped)) O {
	return func(n N) { n.node().OnDrop = fn }
}

// DefersInput is OnDrop for Node.DefersInput.
func DefersInput[O ~func(N), N interface{ node() *Node }]() O {
	return func(n N) { n.node().DefersInput = true }
}

func (n *Node) node() *Node { return n }

// keptWrites returns the writes of an open step that count although new input drops the step.
func (r *run) keptWrites(ctx context.Context, g *Graph, p *position) ([]*result, error) {
	progress := p.progress()
	var kept []*result
	for i, planned := range p.checkpoint.Next {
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
			ops, err := r.writesOfDropped(ctx, n, p, i)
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

// writesOfDropped returns the writes of a task whose node has OnDrop: those of its subgraph
// to shared fields, and then that function's.
func (r *run) writesOfDropped(ctx context.Context, n *Node, p *position, task int) ([]state.Op, error) {
	child, sharedOps, err := r.droppedSubgraph(ctx, n, p.checkpoint, task)
	// New input is the way out of a subgraph that cannot be read, so that must not refuse it.
	if err != nil && !isUnreadable(err) {
		return nil, err
	}
	dropped := Dropped{Subgraph: child, ModelCalls: notedUsage(p.notes, task)}
	ops, err := r.collectOps(p.values, func(draft *state.Draft) error {
		dropped.State = draft.State
		n.OnDrop(dropped)
		return nil
	})
	return append(sharedOps, ops...), err
}

func isUnreadable(err error) bool {
	return errors.Is(err, journal.ErrDamaged) || errors.Is(err, state.ErrMismatch) || errors.Is(err, ErrPruned)
}

// droppedSubgraph returns the state that a task's subgraph had reached, if it had begun
// one, and its ops on shared fields.
func (r *run) droppedSubgraph(ctx context.Context, n *Node, caller *journal.Checkpoint, task int) (child any, sharedOps []state.Op, err error) {
	if n.Subgraph == nil {
		return nil, nil, nil
	}
	newest, err := newestOfSubgraph(ctx, r.log, caller, task, journal.MaxSeq)
	if newest == nil {
		return nil, nil, err
	}
	g := n.Subgraph.Graph
	lane := caller.SubgraphLane(task)
	p, err := load(ctx, r.log, g, lane, newest, journal.MaxSeq)
	if err != nil {
		return nil, nil, err
	}
	kept, err := r.keptWrites(ctx, g, &p)
	if err != nil {
		return nil, nil, err
	}
	values, err := g.apply(p.values, kept, nil, r.encoding)
	if err != nil {
		return nil, nil, err
	}
	sharedOps, err = n.Subgraph.sharedOpsSoFar(ctx, r.log, lane, newest)
	if err != nil {
		return nil, nil, err
	}
	for _, k := range kept {
		sharedOps = appendShared(sharedOps, k.ops, n.Subgraph.Shared)
	}
	return values.Struct(), sharedOps, nil
}
