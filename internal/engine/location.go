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
	graph      *Graph // nil if unknown
	lane       journal.Lane
	checkpoint *journal.Checkpoint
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
	return load(ctx, log, at.graph, at.lane, at.checkpoint, upTo)
}

// locate finds a target. head may lack its values.
func locate(ctx context.Context, log journal.Log, g *Graph, target Target, head *position) (*location, error) {
	at := &location{graph: g, lane: journal.Root, checkpoint: head.checkpoint, current: true, known: head}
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
	if target.Checkpoint == "" || target.Checkpoint == at.checkpoint.ID.String() && !at.resting {
		return at, nil
	}
	var cp *journal.Checkpoint
	if id, ok := journal.ParseID(target.Checkpoint); ok {
		var err error
		cp, err = log.Find(ctx, at.lane, id)
		if err != nil {
			return nil, err
		}
	}
	if cp != nil && cp.ID == at.checkpoint.ID && !at.resting { // named by its id in LangGraph
		return at, nil
	}
	if cp == nil {
		return nil, fmt.Errorf("checkpoint %q of thread %q: %w; the thread's history lists its checkpoints", target.Checkpoint, log.Thread, checkpoint.ErrNotFound)
	}
	return at.moveTo(ctx, log, at.lane, cp)
}

// enter returns the newest checkpoint of a subgraph below at, or nil.
func (at *location) enter(ctx context.Context, log journal.Log, name string) (*location, error) {
	node, taskID, perCall := strings.Cut(name, ":")
	inner := &location{graph: at.graph.subgraph(node), node: node, parent: at}
	if perCall {
		id, ok := journal.ParseID(taskID)
		if !ok {
			return nil, nil
		}
		cp, err := log.Newest(ctx, id.Lane(), journal.MaxSeq)
		if cp == nil || cp.Caller == nil {
			return nil, err
		}
		return inner.called(ctx, log, id.Lane(), cp)
	}
	if i := slices.IndexFunc(at.checkpoint.Next, func(t journal.Task) bool { return t.Node == node && t.Subgraph == journal.PerThread }); i >= 0 {
		cp, err := newestOfSubgraph(ctx, log, at.checkpoint, i, journal.MaxSeq)
		if err != nil {
			return nil, err
		}
		if cp != nil {
			return inner.called(ctx, log, at.checkpoint.SubgraphLane(i), cp)
		}
	}
	ref, ok := at.checkpoint.Memories[node]
	if !ok {
		return nil, nil
	}
	cp, err := log.CheckpointAt(ctx, ref)
	inner.lane = ref.Lane
	inner.checkpoint = cp
	inner.resting = true
	return inner, err
}

// called returns the location of a lane's newest checkpoint.
func (at *location) called(ctx context.Context, log journal.Log, lane journal.Lane, cp *journal.Checkpoint) (*location, error) {
	moved, err := at.moveTo(ctx, log, lane, cp)
	if err == nil {
		moved.current = moved.parent.current
	}
	return moved, err
}

// moveTo returns the location of another checkpoint of the same graph, under the
// checkpoints that called it.
func (at *location) moveTo(ctx context.Context, log journal.Log, lane journal.Lane, cp *journal.Checkpoint) (*location, error) {
	moved := &location{graph: at.graph, lane: lane, checkpoint: cp, node: at.node, parent: at.parent}
	if (at.parent == nil) != (cp.Caller == nil) {
		return nil, fmt.Errorf("checkpoint %s in that subgraph: %w", cp.ID, checkpoint.ErrNotFound)
	}
	if at.parent == nil || at.parent.checkpoint.Seq() == cp.Caller.Ref.Seq {
		return moved, nil
	}
	ref := cp.Caller.Ref
	caller, err := log.Newest(ctx, ref.Lane, ref.Seq)
	if err != nil {
		return nil, err
	}
	if caller == nil || caller.Seq() != ref.Seq { // pruned: it can be read, but not run from
		moved.parent = &location{graph: at.parent.graph, checkpoint: new(journal.Checkpoint)}
		return moved, nil
	}
	moved.parent, err = at.parent.moveTo(ctx, log, ref.Lane, caller)
	return moved, err
}
