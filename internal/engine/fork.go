package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// copyOf returns a checkpoint with the same plan and task ids as p's.
func copyOf(p *position, caller *journal.Caller) *journal.Step {
	from := p.step
	step := &journal.Step{Source: journal.Fork, Seed: from.TaskSeed(), Branch: from.Branch, Caller: caller,
		Next: from.Next, Joins: from.Joins, Held: from.Held, Input: from.Input, Children: from.Children, Exit: from.Exit}
	for _, w := range from.Writers() {
		step.Authors = append(step.Authors, authorOf(w))
	}
	return step
}

func authorOf(w journal.Write) journal.Write {
	return journal.Write{Node: w.Node, Goto: w.Goto, Routes: w.Routes, Error: w.Error}
}

// reopening says how much of an open step its copy takes along.
type reopening struct {
	// upTo is the moment to return to.
	upTo uint64
	// own is a task whose subgraph the caller copies itself. With reset, its
	// outcome is forgotten too.
	own   *int
	reset bool
}

// reopen appends step, a copy of from, together with what from's tasks had
// done, and copies the checkpoints of their unfinished subgraphs likewise.
func (r *run) reopen(ctx context.Context, g *Graph, from *position, step *journal.Step, values state.Values, how reopening) (position, error) {
	progress := from.progress()
	if how.reset {
		if err := r.recallSiblings(ctx, g, from, &progress); err != nil {
			return position{}, err
		}
		delete(progress.Outcomes, *how.own)
	}
	if how.upTo != journal.MaxSeq && step.Caller == nil {
		step.Branch = r.record.Seq
	}
	p, err := r.queueCheckpoint(g, from, step, values, time.Now())
	if err != nil {
		return position{}, err
	}
	r.carryProgress(&p, progress.Note())
	for i, t := range from.step.Next {
		if _, done := progress.Finished(i); done || t.Child == journal.NoChild || how.own != nil && *how.own == i {
			continue
		}
		newest, err := newestOfSubgraph(ctx, r.log, from.step, i, how.upTo)
		if err != nil {
			return position{}, err
		}
		childGraph := g.subgraph(t.Node)
		if newest == nil || childGraph == nil {
			continue
		}
		child, err := load(ctx, r.log, childGraph, from.step.ChildLane(i), newest, how.upTo)
		if err == nil {
			caller := &journal.Caller{Ref: p.ref(), Task: i}
			_, err = r.reopen(ctx, childGraph, &child, copyOf(&child, caller), child.values, reopening{upTo: how.upTo})
		}
		if err != nil {
			return position{}, err
		}
	}
	return p, nil
}

// rerun appends step, a copy of from, whose tasks will run afresh. Those whose
// writes an update has put into the state stay finished, or they would write twice.
func (r *run) rerun(g *Graph, from *position, step *journal.Step, values state.Values) (position, error) {
	step.Seed = journal.ID{}
	p, err := r.queueCheckpoint(g, from, step, values, time.Now())
	if err != nil {
		return position{}, err
	}
	progress := from.progress()
	r.carryProgress(&p, &journal.Note{Outcomes: progress.Applied()})
	return p, nil
}

// isUnused reports whether p is an update or a fork at which no run has been yet.
func isUnused(p *position) bool {
	if p.step.Source != journal.Update && p.step.Source != journal.Fork {
		return false
	}
	for _, note := range p.notes {
		ran := slices.ContainsFunc(note.Outcomes, func(o journal.Outcome) bool { return !o.Applied })
		if ran || len(note.Outcomes) == 0 || note.Stop != nil || len(note.Answers)+len(note.Memos) > 0 {
			return false
		}
	}
	return true
}

// carryProgress gives a new checkpoint the progress in a note, if there is any.
func (r *run) carryProgress(p *position, note *journal.Note) {
	if len(note.Outcomes)+len(note.Answers)+len(note.Memos) > 0 {
		note.Run = r.record.Seq
		for i := range note.Outcomes {
			note.Outcomes[i].Carried = true
		}
		r.writer.AddNote(p.step, note, false)
		p.notes = append(p.notes, note)
	}
}

// recallSiblings adds the results that only the step's commit holds.
func (r *run) recallSiblings(ctx context.Context, g *Graph, from *position, progress *journal.Progress) error {
	next, err := r.log.Successor(ctx, from.lane, from.step)
	if next == nil || len(next.Writes) != len(from.step.Next) {
		return err
	}
	if next.Version != g.Version() {
		return nil // their ops are of another shape, so they run again
	}
	note := new(journal.Note)
	for i, w := range next.Writes {
		w.Ops = mapped(w.Ops, func(op state.Op) state.Op {
			op.Overruled = false
			return op
		})
		outcome := journal.Outcome{Task: i, Write: w, Sends: sentBy(next, i), Applied: progress.Outcomes[i].Applied}
		if from.step.Next[i].Child == journal.PerThread && w.Error == "" {
			outcome.Child = new(next.Children[w.Node])
		}
		note.Outcomes = append(note.Outcomes, outcome)
	}
	progress.Add(note)
	return nil
}

// sentBy returns the tasks in a plan that one of its writers sent.
func sentBy(step *journal.Step, writer int) []journal.Task {
	return slices.DeleteFunc(slices.Clone(step.Next), func(t journal.Task) bool {
		return t.Arg == nil && t.Failure == nil || t.From != writer
	})
}

// checkpointMaker appends a checkpoint after p, working for caller.
type checkpointMaker func(p *position, caller *journal.Caller) (position, error)

// continueAt grows a checkpoint anywhere in the thread, and makes it the one that
// the thread goes on from: each checkpoint above it gets a copy that leads to
// it. With reset, the tasks on the way forget how they had ended.
func (r *run) continueAt(ctx context.Context, at *location, upTo uint64, reset bool, makeCheckpoint checkpointMaker) error {
	if at.graph == nil || at.parent != nil && at.parent.step.ID == (journal.ID{}) {
		return fmt.Errorf("%w: the checkpoint that called this subgraph is gone", ErrPruned)
	}
	from, err := at.load(ctx, r.log, upTo)
	if err != nil {
		return err
	}
	switch {
	case at.parent == nil:
		p, err := makeCheckpoint(&from, nil)
		if err == nil {
			r.top.enter(p)
			r.top.reportCheckpoint(false)
		}
		return err
	case at.resting:
		p, err := makeCheckpoint(&from, at.step.Caller)
		if err != nil {
			return err
		}
		return r.continueAt(ctx, at.parent, upTo, false, func(parent *position, caller *journal.Caller) (position, error) {
			step := copyOf(parent, caller)
			step.Source, step.Children = journal.Update, withEntry(step.Children, at.node, p.ref())
			return r.reopen(ctx, at.parent.graph, parent, step, parent.values, reopening{upTo: upTo})
		})
	}
	caller := &journal.Caller{Task: at.step.Caller.Task}
	if err := r.continueAt(ctx, at.parent, upTo, reset, func(parent *position, above *journal.Caller) (position, error) {
		if err := at.parent.graph.checkPlan(parent); err != nil {
			return position{}, err
		}
		how := reopening{upTo: upTo, own: &caller.Task, reset: reset}
		p, err := r.reopen(ctx, at.parent.graph, parent, copyOf(parent, above), parent.values, how)
		if err == nil {
			caller.Ref = p.ref()
		}
		return p, err
	}); err != nil {
		return err
	}
	_, err = makeCheckpoint(&from, caller)
	return err
}
