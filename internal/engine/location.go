package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

// MaxDepth bounds how deep subgraphs nest.
const MaxDepth = 64

// Target names a checkpoint: by default the newest of the top-level graph.
type Target struct {
	Thread, Namespace, Checkpoint string
}

// location is a checkpoint with the chain of checkpoints that called it.
type location struct {
	graph *Graph // nil if unknown
	lane  journal.Lane
	step  *journal.Step
	// node is the subgraph node in parent.
	node   string
	parent *location
	// current says that the thread would go on from here.
	current bool
	// resting says that this is a per-thread subgraph's memory between calls.
	// Then parent is where the parent graph is now, not where it made the call.
	resting bool
	// known spares loading the head.
	known *position
}

func (at *location) load(ctx context.Context, log journal.Log, upTo uint64) (position, error) {
	if at.known != nil && upTo == journal.MaxSeq {
		return *at.known, nil
	}
	return load(ctx, log, at.graph, at.lane, at.step, upTo)
}

// locate finds a target. head may lack its values.
func locate(ctx context.Context, log journal.Log, g *Graph, target Target, head *position) (*location, error) {
	at := &location{graph: g, lane: journal.Root, step: head.step, current: true, known: head}
	if target.Namespace != "" {
		names := strings.Split(target.Namespace, "|")
		for _, name := range names[:min(len(names), MaxDepth+1)] {
			var err error
			at, err = at.enter(ctx, log, name)
			if err != nil {
				return nil, err
			}
			if at == nil {
				return nil, fmt.Errorf("subgraph %q of thread %q: %w; a snapshot's tasks give their namespaces", target.Namespace, log.Thread, checkpoint.ErrNotFound)
			}
		}
	}
	if target.Checkpoint == "" || target.Checkpoint == at.step.ID.String() && !at.resting {
		return at, nil
	}
	var step *journal.Step
	if id, ok := journal.ParseID(target.Checkpoint); ok {
		var err error
		step, err = log.Find(ctx, at.lane, id)
		if err != nil {
			return nil, err
		}
	}
	if step != nil && step.ID == at.step.ID && !at.resting { // named by its id in LangGraph
		return at, nil
	}
	if step == nil {
		return nil, fmt.Errorf("checkpoint %q of thread %q: %w; the thread's history lists its checkpoints", target.Checkpoint, log.Thread, checkpoint.ErrNotFound)
	}
	return at.moveTo(ctx, log, at.lane, step)
}

// enter returns the newest checkpoint of a subgraph below at, or nil.
func (at *location) enter(ctx context.Context, log journal.Log, name string) (*location, error) {
	node, taskID, perCall := strings.Cut(name, ":")
	child := &location{graph: at.graph.subgraph(node), node: node, parent: at}
	if perCall {
		id, ok := journal.ParseID(taskID)
		if !ok {
			return nil, nil
		}
		step, err := log.Newest(ctx, id.Lane(), journal.MaxSeq)
		if step == nil || step.Caller == nil {
			return nil, err
		}
		return child.called(ctx, log, id.Lane(), step)
	}
	if i := slices.IndexFunc(at.step.Next, func(t journal.Task) bool { return t.Node == node && t.Child == journal.PerThread }); i >= 0 {
		step, err := newestOfSubgraph(ctx, log, at.step, i, journal.MaxSeq)
		if err != nil {
			return nil, err
		}
		if step != nil {
			return child.called(ctx, log, at.step.ChildLane(i), step)
		}
	}
	ref, ok := at.step.Children[node]
	if !ok {
		return nil, nil
	}
	step, err := log.Step(ctx, ref)
	child.lane = ref.Lane
	child.step = step
	child.resting = true
	return child, err
}

// called returns the location of a lane's newest checkpoint.
func (at *location) called(ctx context.Context, log journal.Log, lane journal.Lane, step *journal.Step) (*location, error) {
	moved, err := at.moveTo(ctx, log, lane, step)
	if err == nil {
		moved.current = moved.parent.current
	}
	return moved, err
}

// moveTo returns the location of another checkpoint of the same graph, under the
// checkpoints that called it.
func (at *location) moveTo(ctx context.Context, log journal.Log, lane journal.Lane, step *journal.Step) (*location, error) {
	moved := &location{graph: at.graph, lane: lane, step: step, node: at.node, parent: at.parent}
	if (at.parent == nil) != (step.Caller == nil) {
		return nil, fmt.Errorf("checkpoint %s in that subgraph: %w", step.ID, checkpoint.ErrNotFound)
	}
	if at.parent == nil || at.parent.step.Seq() == step.Caller.Ref.Seq {
		return moved, nil
	}
	ref := step.Caller.Ref
	caller, err := log.Newest(ctx, ref.Lane, ref.Seq)
	if err != nil {
		return nil, err
	}
	if caller == nil || caller.Seq() != ref.Seq { // pruned: it can be read, but not run from
		moved.parent = &location{graph: at.parent.graph, step: new(journal.Step)}
		return moved, nil
	}
	moved.parent, err = at.parent.moveTo(ctx, log, ref.Lane, caller)
	return moved, err
}
