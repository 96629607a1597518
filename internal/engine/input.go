package engine

import (
	"context"
	"slices"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Input takes two checkpoints. The first holds the input and plans the task Start. That task
// writes the input and follows the edges and routes from Start, which makes the second.

// applyInput starts the top level anew from a checkpoint, and drops what that had planned.
func (r *run) applyInput(ctx context.Context, at *location, write func(*state.Draft) error) error {
	p, err := at.load(ctx, r.log, journal.MaxSeq)
	if err != nil {
		return err
	}
	if err := p.values.CheckRenames(); err != nil {
		return err
	}

	cp := new(journal.Checkpoint)
	values := p.values
	dropsOpenStep := at.current && len(p.checkpoint.Next) > 0
	if dropsOpenStep {
		kept, err := r.keptWrites(ctx, at.graph, &p)
		if err != nil {
			return err
		}
		values, err = at.graph.apply(values, kept, cp, r.encoding)
		if err != nil {
			return err
		}
	}

	if err := r.top.queueInput(&p, cp, values, write); err != nil {
		return invalid("the input: %w", err)
	}
	return nil
}

// queueInput makes cp the checkpoint that holds some input, queues it after from, and enters it.
func (l *level) queueInput(from *position, cp *journal.Checkpoint, values state.Values, write func(*state.Draft) error) error {
	now := time.Now()
	ops, err := l.run.collectOps(values, write)
	if err != nil {
		return err
	}
	cp.Source = journal.Input
	cp.Next = []journal.Task{{Node: Start}}
	cp.Memories = from.checkpoint.Memories
	cp.Input = l.graph.Schema.Stored(ops)

	// Input for transient fields is not stored, so it cannot wait in the checkpoint and applies at once.
	if len(cp.Input) < len(ops) {
		isStored := func(op state.Op) bool { return !l.graph.Schema.Field(op.Field).Transient }
		transient := slices.DeleteFunc(slices.Clone(ops), isStored)
		values, err = l.graph.apply(values, []*result{{ops: transient}}, nil, l.run.encoding)
		if err != nil {
			return err
		}
	}

	l.run.writer.BeginGroup()
	defer l.run.writer.EndGroup()
	p, err := l.run.queueCheckpoint(l.graph, from, cp, values, now)
	if err != nil {
		return err
	}
	l.enterNew(p)
	l.reportCheckpoint(false)
	return nil
}

// collectOps runs a caller's function on a draft of values, and returns the encoded ops that it wrote.
func (r *run) collectOps(values state.Values, write func(*state.Draft) error) (ops []state.Op, err error) {
	defer recoverInto(&err)
	draft := new(state.Draft)
	if err := draft.Open(values, r.encoding.strict); err != nil {
		return nil, err
	}
	if err := write(draft); err != nil {
		return nil, err
	}
	ops, err = draft.Collect()
	if err != nil {
		return nil, err
	}
	if err := draft.Close(); err != nil {
		return nil, err
	}
	if err := draft.EncodeOps(ops, r.encoding.needed); err != nil {
		return nil, err
	}
	return ops, r.checkSize("it takes", state.Size(ops))
}
