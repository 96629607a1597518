package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// A subgraph runs as the body of a task, in a level of its own. Its checkpoints go into the same
// log as its parent's, in another lane. Shared fields go down as values when it starts, and come
// back as ops when it ends, so that they merge with the writes of the task's siblings.

// runSubgraph runs a task's subgraph from wherever that stopped, and gives its end to the task.
func (a *attempt) runSubgraph(ctx context.Context, arg any) error {
	t := a.task
	r := t.level.run
	if t.subgraph == nil {
		opened, err := a.openSubgraph(ctx, arg)
		if err != nil {
			return r.cancelIfReadFailed(ctx, err)
		}
		if r.shield != nil {
			return r.shield.openedSubgraph(opened)
		}
		t.subgraph = opened
	}

	stopped := t.subgraph.runSteps(ctx)
	if err := t.subgraph.commitAsAskedAndReport(ctx); err != nil {
		return err
	}
	switch stopped.reason {
	case journal.Finished:
		return a.takeSubgraphResult(ctx)
	case journal.Failed:
		t.Questions = stopped.questions // other tasks of the subgraph may have asked
		return stopped.err
	case journal.Cancelled:
		t.Questions = stopped.questions
		return context.Cause(ctx)
	}
	return a.pause(stopped)
}

// takeSubgraphResult makes the writes and jumps of a subgraph that has finished those of its task.
func (a *attempt) takeSubgraphResult(ctx context.Context) error {
	spec := a.task.node.Subgraph
	inner := a.task.subgraph
	a.draft.Write(inner.sharedOps...)
	if spec.Out != nil {
		if err := spec.Out(ctx, inner.pos.values.Struct(), a.draft.State); err != nil {
			return err
		}
	}
	return a.changeTask(func(t *task) error {
		if exit := inner.pos.checkpoint.Exit; exit != nil {
			t.Write.Goto = append(t.Write.Goto, exit.Goto...)
			t.Sends = append(t.Sends, exit.Sends...)
		}
		if spec.Memory == journal.PerThread {
			t.Memory = new(inner.pos.ref())
		}
		return nil
	})
}

// subgraphNamespace names the subgraph of a planned task as LangGraph does. One that
// remembers between calls has one name for all of them.
func subgraphNamespace(parent string, cp *journal.Checkpoint, index int) string {
	name := cp.Next[index].Node
	if cp.Next[index].Subgraph == journal.PerCall {
		name += ":" + cp.TaskID(index).String()
	}
	if parent == "" {
		return name
	}
	return parent + "|" + name
}

// newestOfSubgraph returns the checkpoint that a planned task's subgraph had reached at
// a seq, or nil if that task had not started it.
func newestOfSubgraph(ctx context.Context, log journal.Log, cp *journal.Checkpoint, index int, upTo uint64) (*journal.Checkpoint, error) {
	for newest, err := range log.Checkpoints(ctx, cp.SubgraphLane(index), upTo, 1) {
		if err != nil || newest.Seq() < cp.Seq() {
			return nil, err
		}
		if newest.Caller != nil && newest.Caller.Ref.Seq == cp.Seq() && newest.Caller.Task == index {
			return newest, nil
		}
	}
	return nil, nil
}

// openSubgraph returns the level of a task's subgraph: where an earlier call left it, or at its start.
func (a *attempt) openSubgraph(ctx context.Context, arg any) (*level, error) {
	t := a.task
	r := t.level.run
	inner := r.newLevel(t.node.Subgraph.Graph, t)
	mayHaveStarted := !t.level.fresh && r.log.Saver != nil
	if mayHaveStarted {
		newest, err := newestOfSubgraph(ctx, r.log, t.plannedBy, t.index, journal.MaxSeq)
		if err != nil {
			return nil, err
		}
		if newest != nil {
			err = inner.resume(ctx, newest)
			return inner, err
		}
	}
	err := a.startSubgraph(ctx, inner, arg)
	return inner, err
}

// startSubgraph queues a subgraph's first checkpoint, which has its memory, the shared fields and its input.
func (a *attempt) startSubgraph(ctx context.Context, inner *level, arg any) error {
	t := a.task
	spec := t.node.Subgraph
	outerValues := t.level.pos.values
	memory, err := t.subgraphMemory(ctx)
	if err != nil {
		return err
	}

	// The record only names the fields that it inherits. A field that still has its default
	// is nowhere in the log, so the record must hold that value itself.
	cp := &journal.Checkpoint{Caller: inner.from, Inherit: spec.Shared}
	cp.Results, err = outerValues.Defaults(spec.Shared)
	if err != nil {
		return err
	}
	edit := memory.values.Inherit(outerValues, spec.Shared).Edit()
	if err := edit.Replay(cp.Results); err != nil {
		return err
	}

	return inner.queueInput(&memory, cp, edit.Done(), func(input *state.Draft) error {
		if spec.In == nil {
			return nil
		}
		if err := spec.In(ctx, a.draft.State, arg, input.State); err != nil {
			return err
		}
		if ops, err := a.draft.Collect(); err != nil || len(ops) > 0 {
			return Permanent(errors.New("a subgraph's in function wrote to the parent's state; write there in its out function"))
		}
		return nil
	})
}

// subgraphMemory returns what a new call of a task's subgraph starts from.
func (t *task) subgraphMemory(ctx context.Context) (position, error) {
	g := t.node.Subgraph.Graph
	r := t.level.run
	ref, remembers := t.plannedBy.Memories[t.node.Name]
	if !remembers || t.node.Subgraph.Memory != journal.PerThread {
		return emptyPosition(g, t.id().Lane()), nil
	}
	if known := t.level.pos.subgraphs[t.node.Name]; known != nil && known.ref() == ref {
		return *known, nil
	}
	cp, err := r.log.CheckpointAt(ctx, ref)
	if err != nil {
		return position{}, err
	}
	memory, err := load(ctx, r.log, g, ref.Lane, cp, 0)
	if err != nil {
		return position{}, err
	}
	return memory, Permanent(memory.values.CheckRenames())
}

// resume enters the checkpoint at which this call of the subgraph had stopped.
func (l *level) resume(ctx context.Context, newest *journal.Checkpoint) error {
	r := l.run
	t := l.caller
	lane := t.plannedBy.SubgraphLane(t.index)
	p, err := load(ctx, r.log, l.graph, lane, newest, journal.MaxSeq)
	if err != nil {
		return err
	}
	if err := l.graph.checkPlan(&p); err != nil {
		return Permanent(err)
	}
	l.sharedOps, err = t.node.Subgraph.sharedOpsSoFar(ctx, r.log, lane, newest)
	if err != nil {
		return err
	}
	if p.migrated {
		p, err = r.reopen(ctx, l.graph, &p, copyOf(&p, l.from), p.values, reopening{upTo: journal.MaxSeq})
		if err != nil {
			return err
		}
		// The copies of its own subgraphs will be read from the database.
		if err := r.commit(ctx); err != nil {
			return err
		}
	}
	l.enter(p)
	return nil
}

// sharedOpsSoFar collects from the log the ops on shared fields that a call
// of the subgraph has made so far.
func (c *Subgraph) sharedOpsSoFar(ctx context.Context, log journal.Log, lane journal.Lane, newest *journal.Checkpoint) ([]state.Op, error) {
	shared := c.Shared
	if len(shared) == 0 {
		return nil, nil
	}
	var steps [][]state.Op
	for cp, err := range log.Ancestors(ctx, lane, newest) {
		if err != nil {
			return nil, err
		}
		if cp.Source == journal.Input {
			slices.Reverse(steps)
			sharedOps, err := c.Graph.Schema.Decode(appendShared(nil, slices.Concat(steps...), shared))
			return sharedOps, Permanent(err)
		}
		var ops []state.Op
		for _, w := range cp.Writes {
			if w.Node != Start || cp.Source == journal.Update {
				ops = append(ops, w.Ops...)
			}
		}
		ops, err = c.Graph.currentOps(ctx, log, lane, cp, ops)
		if err != nil {
			return nil, err
		}
		steps = append(steps, ops)
	}
	return nil, Permanent(errors.Join(ErrPruned, errors.New("the start of this subgraph call is gone; replay from the parent's checkpoint")))
}

// appendShared adds the ops on shared fields, dropping those that they overwrite.
func appendShared(to, ops []state.Op, shared []string) []state.Op {
	for _, op := range ops {
		if op.Overruled || !slices.Contains(shared, op.Field) {
			continue
		}
		if op.Verb == state.Set || op.Verb == state.Replace {
			to = slices.DeleteFunc(to, func(earlier state.Op) bool { return earlier.Field == op.Field })
		}
		to = append(to, op)
	}
	return to
}

// rememberSubgraph keeps where a subgraph with a memory has ended, which spares its next call a load.
func (p *position) rememberSubgraph(node string, end position) {
	end.values = end.values.Stored()
	end.notes = nil
	p.subgraphs = withEntry(p.subgraphs, node, &end)
}

// checkOpenSubgraphs fails if a subgraph that is under way at a checkpoint does not fit its graph.
func checkOpenSubgraphs(ctx context.Context, log journal.Log, g *Graph, p *position) error {
	progress := p.progress()
	for i, task := range p.checkpoint.Next {
		childGraph := g.subgraph(task.Node)
		if _, done := progress.Finished(i); done || childGraph == nil {
			continue
		}
		err := checkOpenSubgraph(ctx, log, childGraph, p.checkpoint, i)
		if err != nil && !errors.Is(err, journal.ErrDamaged) { // damage fails the task, in any process
			return err
		}
	}
	return nil
}

func checkOpenSubgraph(ctx context.Context, log journal.Log, g *Graph, caller *journal.Checkpoint, index int) error {
	newest, err := newestOfSubgraph(ctx, log, caller, index, journal.MaxSeq)
	if newest == nil {
		return err
	}
	p, err := load(ctx, log, g, caller.SubgraphLane(index), newest, journal.MaxSeq)
	if err != nil {
		return err
	}
	if err := g.checkPlan(&p); err != nil {
		return err
	}
	return checkOpenSubgraphs(ctx, log, g, &p)
}
