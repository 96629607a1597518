package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// applyEdits queues a checkpoint as if only the edits' nodes had run. The writes of the tasks
// that had finished in the open step go into it first, and those tasks do not run again.
func (r *run) applyEdits(ctx context.Context, at *location, p *position, caller *journal.Caller, edits []Edit) (position, error) {
	g := at.graph
	if err := g.checkHeld(p); err != nil {
		return position{}, err
	}
	if len(edits) == 1 && edits[0].Node == copyNode {
		return r.updateAsCopy(g, p, caller, edits[0])
	}
	asWriters := len(edits) == 1 && edits[0].Node == writersNode
	if asWriters {
		edits = editsOfWriters(p.checkpoint, edits[0])
	}
	done, err := alreadyDone(at, p)
	if err != nil {
		return position{}, err
	}
	before, err := g.apply(p.values, done, nil, r.encoding)
	if err != nil {
		return position{}, err
	}
	if len(edits) == 1 && standsForEnd(edits[0], p.checkpoint) {
		return r.updateAsEnd(g, p, caller, done, before, edits[0])
	}
	l := &level{run: r, graph: g, pos: position{lane: p.lane, checkpoint: p.checkpoint, values: before}}
	results, err := l.runEdits(ctx, edits, asWriters)
	if err != nil {
		return position{}, err
	}

	cp := &journal.Checkpoint{Source: journal.Update, Caller: caller}
	values, err := g.apply(p.values, slices.Concat(done, results), cp, r.encoding)
	if err != nil {
		return position{}, err
	}
	kept, err := g.planUpdate(cp, p.checkpoint, results, done)
	if err != nil {
		return position{}, err
	}
	next, err := r.queueCheckpoint(g, p, cp, values, time.Now())
	if err != nil {
		return position{}, err
	}
	r.carryProgress(&next, kept)
	return next, nil
}

// runEdits returns the resolved results of edits. asWriters says that they come from editsOfWriters.
func (l *level) runEdits(ctx context.Context, edits []Edit, asWriters bool) ([]*result, error) {
	var results []*result
	for i, edit := range edits {
		index := len(l.pos.checkpoint.Next) + i // past those of the planned tasks, so that its id is its own
		edited, err := l.runEdit(ctx, edit, index, asWriters || edit.Node == "")
		if err != nil {
			return nil, err
		}
		results = append(results, edited)

		// Only the first writer's edit writes, and the routes of the others must see that too.
		if asWriters && i == 0 {
			l.pos.values, err = l.graph.apply(l.pos.values, results, nil, l.run.encoding)
			if err != nil {
				return nil, err
			}
		}
	}
	return results, resolve(results)
}

// writersNode names an update that stands for all the nodes that made its checkpoint.
const writersNode = "__writers__"

// editsOfWriters returns an edit for each node that made a checkpoint, of which the first has the writes.
func editsOfWriters(cp *journal.Checkpoint, edit Edit) []Edit {
	var edits []Edit
	for _, name := range writerNames(cp) {
		edits = append(edits, Edit{Node: name, Write: func(*state.Draft) error { return nil }})
	}
	if len(edits) == 0 {
		return []Edit{{Write: edit.Write}}
	}
	edits[0].Write = edit.Write
	return edits
}

// copyNode is LangGraph's name for an update that only copies its checkpoint.
const copyNode = "__copy__"

// updateAsCopy queues a checkpoint with the same values and plan, whose tasks will run afresh.
func (r *run) updateAsCopy(g *Graph, p *position, caller *journal.Caller, edit Edit) (position, error) {
	ops, err := r.collectOps(p.values, edit.Write)
	if err != nil || len(ops) > 0 {
		return position{}, invalid("an update as %q writes nothing; update the copy afterwards", copyNode)
	}
	if err := g.checkPlan(p); err != nil {
		return position{}, err
	}
	return r.rerun(g, p, copyOf(p, caller), p.values)
}

// standsForEnd reports whether an edit names End, or names no node and follows one that did.
func standsForEnd(edit Edit, base *journal.Checkpoint) bool {
	last, _ := lastWriter(base) // it fails if there were several, and then none is End
	return cmp.Or(edit.Node, last) == End
}

// updateAsEnd queues a checkpoint that plans nothing. before is the state with the writes in done.
func (r *run) updateAsEnd(g *Graph, p *position, caller *journal.Caller, done []*result, before state.Values, edit Edit) (position, error) {
	ops, err := r.collectOps(before, edit.Write)
	if err != nil {
		return position{}, invalid("the update as %q: %w", End, err)
	}
	end := &result{Outcome: journal.Outcome{Write: journal.Write{Node: End}}, ops: ops}
	cp := &journal.Checkpoint{
		Source:   journal.Update,
		Caller:   caller,
		Memories: p.checkpoint.Memories,
		Authors:  []journal.Write{end.Write},
	}
	values, err := g.apply(p.values, append(done, end), cp, r.encoding)
	if err != nil {
		return position{}, err
	}
	return r.queueCheckpoint(g, p, cp, values, time.Now())
}

// alreadyDone returns the writes that wait at a checkpoint: its input, or those
// of the head's finished tasks.
func alreadyDone(at *location, p *position) ([]*result, error) {
	if len(p.checkpoint.Input) > 0 {
		ops, err := decoded(at.graph.Schema, p.checkpoint.Input)
		return []*result{{Outcome: journal.Outcome{Write: journal.Write{Node: Start}}, ops: ops}}, err
	}
	progress := p.progress()
	if !at.current {
		// On another branch only those count whose writes are in the state already.
		var done []*result
		for _, outcome := range progress.Applied() {
			done = append(done, &result{Outcome: outcome})
		}
		return done, nil
	}
	done, err := finishedResults(at.graph.Schema, &progress)
	_ = resolve(done) // writes that conflict apply in order, and the update has the last word
	return done, err
}

// runEdit runs an edit in place of a node's body, and then the node's routes.
// inferred says that the caller did not choose the node.
func (l *level) runEdit(ctx context.Context, edit Edit, index int, inferred bool) (*result, error) {
	base := l.pos.checkpoint
	name := edit.Node
	if name == "" {
		var err error
		name, err = lastWriter(base)
		if err != nil {
			return nil, err
		}
	}
	n, err := l.graph.node(name)
	if err != nil {
		return nil, err
	}
	t := new(task)
	t.assign(l, n, index, new(journal.Task))
	t.edit = func(draft *state.Draft) error {
		t.keepChoices(inferred)
		return edit.Write(draft)
	}
	t.run(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if t.err != nil {
		return nil, invalid("the update as %q: %w", name, t.err)
	}
	return &t.result, nil
}

// keepChoices lets an update that stands for the node which has just run keep the Gotos and Sends
// of that node's body. If its caller named no node, they meant no change of course. Then it
// also keeps an error route that was taken, and the joins and deferred nodes that came due.
func (t *task) keepChoices(inferred bool) {
	isDropped := func(sent journal.Task) bool {
		// Routes run again, and so send again.
		return sent.Routed || sent.Failure != nil && !inferred
	}
	// A worker may have several tasks in the step. Its edges count if any of them succeeded.
	succeeded := !inferred
	for i, w := range t.plannedBy.Writers() {
		if w.Node != t.node.Name {
			continue
		}
		t.Write.Goto = append(t.Write.Goto, w.Goto...)
		t.Sends = append(t.Sends, slices.DeleteFunc(sentBy(t.plannedBy, i), isDropped)...)
		t.Write.Error = w.Error
		if w.Error == "" {
			succeeded = true
		}
	}
	if succeeded {
		t.Write.Error = ""
	}
	if inferred {
		t.keepJoinsAndDeferred()
	}
}

// keepJoinsAndDeferred plans again, as Gotos, the tasks that the node's edges alone would not plan.
func (t *task) keepJoinsAndDeferred() {
	g := t.level.graph
	for _, next := range t.plannedBy.Next {
		completedJoin := slices.ContainsFunc(g.Joins, func(j journal.Join) bool {
			return j.To == next.Node && slices.Contains(j.From, t.node.Name) && len(g.arrivals(t.plannedBy.Joins, j)) == 0
		})
		if completedJoin {
			t.countedAt = append(t.countedAt, next.Node)
		}
		n := g.Nodes[next.Node]
		isDeferred := n != nil && n.Defer
		if next.Failure == nil && (completedJoin || isDeferred) && !slices.Contains(t.Write.Goto, next.Node) {
			t.Write.Goto = append(t.Write.Goto, next.Node)
		}
	}
}

func writerNames(cp *journal.Checkpoint) []string {
	var names []string
	for _, w := range cp.Writers() {
		names = append(names, w.Node)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func lastWriter(cp *journal.Checkpoint) (string, error) {
	names := writerNames(cp)
	switch len(names) {
	case 0:
		return Start, nil
	case 1:
		return names[0], nil
	}
	return "", fmt.Errorf("%w: nodes %q made this checkpoint together; say which node the update stands for", ErrAmbiguous, names)
}

// planUpdate plans from an update's results. A finished task that is planned
// again stays finished, in the note that it returns; any other's edges fire now.
func (g *Graph) planUpdate(cp, prev *journal.Checkpoint, results, done []*result) (*journal.Note, error) {
	// A first plan, from the edits alone, tells which of the finished tasks would run again.
	var trial journal.Checkpoint
	if err := g.plan(&trial, prev, results); err != nil {
		return nil, err
	}
	var again []*result
	planners := slices.Clone(results)
	planned := newTaskSet(trial.Next)
	for _, d := range done {
		switch {
		case d.Write.Node == Start || g.Nodes[d.Write.Node] == nil || d.Task >= len(prev.Next):
			// It is no task of today's graph, so it plans nothing.
		case planned.take(prev.Next[d.Task]) >= 0:
			again = append(again, d)
		default:
			planners = append(planners, d)
		}
	}
	if err := g.plan(cp, prev, planners); err != nil {
		return nil, err
	}
	for _, p := range planners {
		cp.Authors = append(cp.Authors, authorOf(p.Write))
	}
	note := new(journal.Note)
	planned = newTaskSet(cp.Next)
	for _, d := range again {
		outcome := d.Outcome
		outcome.Task = planned.take(prev.Next[d.Task])
		outcome.Write.Ops = nil
		outcome.Applied = true
		if outcome.Task >= 0 {
			note.Outcomes = append(note.Outcomes, outcome)
		}
	}
	return note, nil
}

// taskSet finds planned tasks by what they would do.
type taskSet map[[2]string][]int

func identity(t journal.Task) [2]string {
	if t.Arg == nil {
		return [2]string{t.Node}
	}
	return [2]string{t.Node, string(t.Arg.JSON)}
}

func newTaskSet(tasks []journal.Task) taskSet {
	set := taskSet{}
	for i, t := range tasks {
		set[identity(t)] = append(set[identity(t)], i)
	}
	return set
}

// take returns the index of a task like t that has not been taken, or -1.
func (s taskSet) take(t journal.Task) int {
	indexes := s[identity(t)]
	if len(indexes) == 0 {
		return -1
	}
	s[identity(t)] = indexes[1:]
	return indexes[0]
}
