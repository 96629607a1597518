package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// History does not change, and only the newest checkpoint takes notes. So to go on from an older
// checkpoint, or to amend one, a run first queues a copy of it and goes on from that.

// copyOf returns a record with the same plan and task ids as p's.
func copyOf(p *position, caller *journal.Caller) *journal.Checkpoint {
	from := p.checkpoint
	cp := &journal.Checkpoint{
		Source:   journal.Fork,
		Caller:   caller,
		Seed:     from.TaskSeed(),
		Branch:   from.Branch,
		Next:     from.Next,
		Joins:    from.Joins,
		Held:     from.Held,
		Input:    from.Input,
		Memories: from.Memories,
		Exit:     from.Exit,
	}
	for _, w := range from.Writers() {
		cp.Authors = append(cp.Authors, authorOf(w))
	}
	return cp
}

// authorOf keeps of a write only what has chosen the next tasks.
func authorOf(w journal.Write) journal.Write {
	return journal.Write{Node: w.Node, Goto: w.Goto, Routes: w.Routes, Error: w.Error}
}

// reopening says how much of an open step its copy takes along.
type reopening struct {
	// upTo is the seq of the last note that counts.
	upTo uint64
	// own, if set, is the index of a task whose subgraph the caller will copy itself.
	own *int
	// reset forgets how that task had ended, so that it runs again and its siblings do not.
	reset bool
}

// reopen queues cp, a copy of from, together with what from's tasks had
// done, and copies the checkpoints of their unfinished subgraphs likewise.
func (r *run) reopen(ctx context.Context, g *Graph, from *position, cp *journal.Checkpoint, values state.Values, how reopening) (position, error) {
	progress := from.progress()
	if how.reset {
		if err := r.recallSiblings(ctx, g, from, &progress); err != nil {
			return position{}, err
		}
		delete(progress.Outcomes, *how.own)
	}
	// The same tasks may now do other things than they did, so their effects need other keys.
	if how.upTo != journal.MaxSeq && cp.Caller == nil {
		cp.Branch = r.record.Seq
	}
	p, err := r.queueCheckpoint(g, from, cp, values, time.Now())
	if err != nil {
		return position{}, err
	}
	r.carryProgress(&p, progress.Note())

	for i, t := range from.checkpoint.Next {
		_, finished := progress.Finished(i)
		isOwn := how.own != nil && *how.own == i
		if finished || isOwn || t.Subgraph == journal.NoSubgraph {
			continue
		}
		caller := &journal.Caller{Ref: p.ref(), Task: i}
		if err := r.reopenSubgraph(ctx, g.subgraph(t.Node), from.checkpoint, caller, how.upTo); err != nil {
			return position{}, err
		}
	}
	return p, nil
}

// reopenSubgraph copies the checkpoint that a task's subgraph had reached, if any, for
// the same task of a copy. original planned the task, and caller is that task in the copy.
func (r *run) reopenSubgraph(ctx context.Context, g *Graph, original *journal.Checkpoint, caller *journal.Caller, upTo uint64) error {
	newest, err := newestOfSubgraph(ctx, r.log, original, caller.Task, upTo)
	if err != nil || newest == nil || g == nil {
		return err
	}
	p, err := load(ctx, r.log, g, original.SubgraphLane(caller.Task), newest, upTo)
	if err != nil {
		return err
	}
	_, err = r.reopen(ctx, g, &p, copyOf(&p, caller), p.values, reopening{upTo: upTo})
	return err
}

// rerun queues cp, a copy of from, whose tasks will run afresh. Those whose
// writes an update has put into the state stay finished, or they would write twice.
func (r *run) rerun(g *Graph, from *position, cp *journal.Checkpoint, values state.Values) (position, error) {
	cp.Seed = journal.ID{} // its tasks get ids of their own
	p, err := r.queueCheckpoint(g, from, cp, values, time.Now())
	if err != nil {
		return position{}, err
	}
	progress := from.progress()
	r.carryProgress(&p, &journal.Note{Outcomes: progress.Applied()})
	return p, nil
}

// isUnused reports whether p is an update or a fork at which no run has been yet.
func isUnused(p *position) bool {
	if p.checkpoint.Source != journal.Update && p.checkpoint.Source != journal.Fork {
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
	if len(note.Outcomes)+len(note.Answers)+len(note.Memos) == 0 {
		return
	}
	note.Run = r.record.Seq
	for i := range note.Outcomes {
		note.Outcomes[i].Carried = true
	}
	r.writer.AddNote(p.checkpoint, note, false)
	p.notes = append(p.notes, note)
}

// recallSiblings adds to the progress of a step that has finished the results of all its tasks.
// Its notes lack most of them, since they went into the record of the next checkpoint.
func (r *run) recallSiblings(ctx context.Context, g *Graph, from *position, progress *journal.Progress) error {
	next, err := r.log.Successor(ctx, from.lane, from.checkpoint)
	if next == nil || len(next.Writes) != len(from.checkpoint.Next) {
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
		if from.checkpoint.Next[i].Subgraph == journal.PerThread && w.Error == "" {
			outcome.Memory = new(next.Memories[w.Node])
		}
		note.Outcomes = append(note.Outcomes, outcome)
	}
	progress.Add(note)
	return nil
}

// sentBy returns the tasks in a plan that one of its writers sent.
func sentBy(cp *journal.Checkpoint, writer int) []journal.Task {
	return slices.DeleteFunc(slices.Clone(cp.Next), func(t journal.Task) bool {
		wasSent := t.Arg != nil || t.Failure != nil
		return !wasSent || t.From != writer
	})
}

// checkpointMaker queues a checkpoint after p. caller is the task that it works for, or nil at the top level.
type checkpointMaker func(p *position, caller *journal.Caller) (position, error)

// continueAt makes a checkpoint after any other, and lets the thread go on from it. If it is a subgraph's,
// each checkpoint above it gets a copy that leads to it. Notes count up to the seq upTo. With reset,
// the tasks on the way down forget how they had ended.
func (r *run) continueAt(ctx context.Context, at *location, upTo uint64, reset bool, makeCheckpoint checkpointMaker) error {
	callerIsGone := at.parent != nil && at.parent.checkpoint.ID == journal.ID{}
	if at.graph == nil || callerIsGone {
		return fmt.Errorf("%w: the checkpoint that called this subgraph is gone", ErrPruned)
	}
	from, err := at.load(ctx, r.log, upTo)
	if err != nil {
		return err
	}

	if at.parent == nil {
		p, err := makeCheckpoint(&from, nil)
		if err != nil {
			return err
		}
		r.top.enter(p)
		r.top.reportCheckpoint(false)
		return nil
	}

	if at.resting {
		memory, err := makeCheckpoint(&from, at.checkpoint.Caller)
		if err != nil {
			return err
		}
		return r.replaceMemory(ctx, at, upTo, memory.ref())
	}

	// The parent's copy comes first, since the subgraph's new checkpoint must name it.
	caller, err := r.reopenCaller(ctx, at, upTo, reset)
	if err != nil {
		return err
	}
	_, err = makeCheckpoint(&from, caller)
	return err
}

// replaceMemory updates the parent of a subgraph that is between calls, so that its next call starts from another checkpoint.
func (r *run) replaceMemory(ctx context.Context, at *location, upTo uint64, memory journal.Ref) error {
	return r.continueAt(ctx, at.parent, upTo, false, func(parent *position, caller *journal.Caller) (position, error) {
		cp := copyOf(parent, caller)
		cp.Source = journal.Update
		cp.Memories = withEntry(cp.Memories, at.node, memory)
		return r.reopen(ctx, at.parent.graph, parent, cp, parent.values, reopening{upTo: upTo})
	})
}

// reopenCaller lets the thread go on from a copy of the checkpoint that called a subgraph. It returns the calling task in that copy.
func (r *run) reopenCaller(ctx context.Context, at *location, upTo uint64, reset bool) (*journal.Caller, error) {
	g := at.parent.graph
	caller := &journal.Caller{Task: at.checkpoint.Caller.Task}
	err := r.continueAt(ctx, at.parent, upTo, reset, func(parent *position, above *journal.Caller) (position, error) {
		if err := g.checkPlan(parent); err != nil {
			return position{}, err
		}
		how := reopening{upTo: upTo, own: &caller.Task, reset: reset}
		p, err := r.reopen(ctx, g, parent, copyOf(parent, above), parent.values, how)
		if err != nil {
			return position{}, err
		}
		caller.Ref = p.ref()
		return p, nil
	})
	return caller, err
}
