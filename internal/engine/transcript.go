package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/archive"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Foreign is a checkpoint that another runtime has saved, with this graph's names.
type Foreign struct {
	ID, Parent string
	Step       int
	Source     journal.Source
	Created    time.Time
	// Run and Metadata are those of the run that saved it.
	Run      string
	Metadata map[string]any
	// Writes lead from the parent's values to its own. After a step there is one for each task of the parent.
	Writes []ForeignWrite
	Tasks  []ForeignTask
	// Held names deferred nodes that wait for their turn, besides those that an edge has led to.
	Held []string
	// AfterGap says that steps are missing since its parent. Only Held and Joins then tell what waits.
	AfterGap bool
	Joins    []journal.Join
}

// ForeignWrite is an update, as JSON, that a node has made.
type ForeignWrite struct {
	Node   string
	Update []byte
}

// ForeignTask is a task that a foreign checkpoint has planned.
type ForeignTask struct {
	Node string
	// Arg is set for one that was sent.
	Arg []byte
	// Done says that it has finished, with an Update. Goto and Sends are then what it chose.
	Done   bool
	Update []byte
	Goto   []string
	Sends  []SendTo
	Error  string
	// Unfit is why Update is not all that it wrote. That matters only if its step is unfinished.
	Unfit error
	// Answers are those to its earlier questions, in their order. Questions are the ones that it asked last.
	Answers   [][]byte
	Questions []journal.Question
	// Subgraph has the checkpoints of its subgraph call, oldest first.
	Subgraph []*Foreign
}

// Transcript writes a foreign thread as a log, in memory. It runs no node, and stores nothing.
type Transcript struct {
	run *run
	top *transcribed
	// foreignRun is the other runtime's id of the run whose record is the last.
	foreignRun string
}

// transcribed is the top level of a transcript, or one call of a subgraph.
type transcribed struct {
	graph           *Graph
	lane            journal.Lane
	caller          *journal.Caller
	path, namespace string
	byID            map[string]*position

	// newest is the last checkpoint, with its tasks, the nodes that are due later, and its subgraph calls.
	newest *position
	held   []string
	tasks  []ForeignTask
	calls  map[int]*transcribed
}

// NewTranscript begins a thread.
func (rt *Runtime) NewTranscript(thread string) (*Transcript, error) {
	if rt.Saver == nil {
		return nil, errNoSaver
	}
	r := &run{runtime: rt, log: rt.Log(thread), encoding: encoding{needed: true}}
	r.writer = journal.NewWriter(r.log, checkpoint.Thread{}, journal.ID{})
	return &Transcript{run: r, top: &transcribed{graph: rt.Graph, byID: map[string]*position{}}}, checkThreadID(thread)
}

// Add appends a top-level checkpoint. They come oldest first.
func (t *Transcript) Add(c *Foreign) error {
	startsRun := t.run.record == nil || c.Source == journal.Input || c.Source == journal.Update || c.Run != t.foreignRun
	if startsRun {
		if err := t.addRun(c.Run, c.Metadata); err != nil {
			return err
		}
	}
	return t.add(t.top, c)
}

func (t *Transcript) addRun(id string, metadata map[string]any) error {
	record := &journal.Run{ID: cmp.Or(id, uuid.NewString())}
	if err := AddMetadata(&record.Options, metadata); err != nil {
		return err
	}
	if head := t.top.newest; head != nil {
		phase, _ := phaseOf(head.checkpoint, new(journal.Progress), time.Now())
		record.Prior = &journal.Prior{Phase: phase, Index: t.run.index, Head: head.checkpoint.Seq()}
	}
	t.run.writer.AddRun(record)
	t.run.record = record
	t.foreignRun = id
	return nil
}

func (t *Transcript) add(l *transcribed, c *Foreign) error {
	from := l.byID[c.Parent]
	if from == nil { // it is the first, or those before it were pruned
		from = new(emptyPosition(l.graph, l.lane))
	}
	if c.Source == journal.Loop && from == l.newest {
		t.noteAnswered(l)
	}
	results, err := t.resultsOf(from.values, c.Writes)
	if err != nil {
		return err
	}
	cp := &journal.Checkpoint{Source: c.Source, Caller: l.caller}
	cp.Origin, _ = journal.ParseID(c.ID) // any other id cannot be asked for
	values, err := l.graph.apply(from.values, results, cp, t.run.encoding)
	if err != nil {
		return err
	}
	l.graph.planForeign(cp, from.checkpoint, results, c)
	if c.Source == journal.Loop && len(from.checkpoint.Next) == 1 && from.checkpoint.Next[0].Node == Start {
		from.checkpoint.Input = cp.Writes[0].Ops
	}
	p, err := t.run.queueCheckpoint(l.graph, from, cp, values, c.Created)
	if err != nil {
		return err
	}
	cp.Number = c.Step
	l.byID[c.ID] = &p
	l.newest = &p
	l.tasks = c.Tasks
	l.held = c.Held
	return t.addCalls(l)
}

// resultsOf turns the updates of one step into ops.
func (t *Transcript) resultsOf(values state.Values, writes []ForeignWrite) ([]*result, error) {
	var results []*result
	for _, w := range writes {
		ops, err := t.run.collectOps(values, func(draft *state.Draft) error { return draft.WriteJSON(w.Update) })
		if err != nil {
			return nil, err
		}
		results = append(results, &result{Outcome: journal.Outcome{Write: journal.Write{Node: w.Node}}, ops: ops})
	}
	return results, nil
}

// planForeign gives a record the foreign checkpoint's tasks, and works out the joins and
// deferred nodes that wait, of which that does not tell.
func (g *Graph) planForeign(cp, prev *journal.Checkpoint, results []*result, c *Foreign) {
	for _, task := range c.Tasks {
		cp.Next = append(cp.Next, g.foreignTask(task.Node, task.Arg))
	}
	switch c.Source {
	case journal.Input:
		return
	case journal.Fork:
		cp.Joins = prev.Joins
		cp.Held = prev.Held
		cp.Authors = mapped(prev.Writers(), authorOf)
		return
	case journal.Update:
		cp.Authors = mapped(cp.Writes, authorOf)
	}
	if c.AfterGap {
		prev = &journal.Checkpoint{Joins: c.Joins}
		results = nil
	}
	var named []string
	cp.Joins, named = g.advanceJoins(prev.Joins, results)
	named = slices.Concat(named, prev.Held, c.Held)
	for _, r := range results {
		if n := g.Nodes[r.Write.Node]; n != nil {
			named = append(named, n.Edges...)
		}
	}
	slices.Sort(named)
	for _, name := range slices.Compact(named) {
		planned := slices.ContainsFunc(cp.Next, func(t journal.Task) bool { return t.Node == name })
		if n := g.Nodes[name]; n != nil && n.Defer && !planned && len(cp.Next) > 0 {
			cp.Held = append(cp.Held, name)
		}
	}
}

// foreignTask plans a node that the graph need not have, since history may name any.
func (g *Graph) foreignTask(node string, arg []byte) journal.Task {
	task := journal.Task{Node: node}
	if n := g.Nodes[node]; n != nil {
		task = n.task()
	}
	if arg != nil {
		task.Arg = &state.Item{JSON: arg}
		task.Routed = true
	}
	return task
}

// addCalls appends the subgraph calls of the newest checkpoint's tasks.
func (t *Transcript) addCalls(l *transcribed) error {
	cp := l.newest.checkpoint
	l.calls = map[int]*transcribed{}
	for i, task := range l.tasks {
		if len(task.Subgraph) == 0 || cp.Next[i].Subgraph != journal.PerCall {
			continue
		}
		call := &transcribed{graph: l.graph.subgraph(task.Node), lane: cp.SubgraphLane(i), caller: &journal.Caller{Ref: l.newest.ref(), Task: i},
			path: l.path + task.Node + "/", namespace: subgraphNamespace(l.namespace, cp, i), byID: map[string]*position{}}
		for _, c := range task.Subgraph {
			if err := t.add(call, c); err != nil {
				return fmt.Errorf("subgraph %q: %w", task.Node, err)
			}
		}
		l.calls[i] = call
	}
	return nil
}

// Replan ends the transcript with an update that writes nothing, in place of [Transcript.Open].
// The edges and routes of the node that ran last then choose the next tasks.
func (t *Transcript) Replan(ctx context.Context) error {
	if err := t.addRun("", nil); err != nil {
		return err
	}
	r := t.run
	r.top = r.newLevel(t.top.graph, nil)
	r.live = &liveRun{ctx: ctx}
	edit := Edit{Write: func(*state.Draft) error { return nil }}
	p, err := r.applyEdits(ctx, &location{graph: t.top.graph}, t.top.newest, nil, []Edit{edit})
	t.top.newest = &p
	t.top.tasks = nil
	return err
}

// Frame returns the thread as an archive would have it.
func (t *Transcript) Frame(labels map[string]string, created, updated time.Time) (*archive.Frame, error) {
	r := t.run
	phase := PhaseIdle
	progress := journal.Progress{}
	if head := t.top.newest; head != nil {
		progress = head.progress()
		phase, _ = phaseOf(head.checkpoint, &progress, time.Now())
		// The last step may have touched no indexed field, and follow another branch than the one before it.
		if err := r.queueIndexLabels(t.top.graph, &journal.Checkpoint{Source: journal.Fork}, head.values); err != nil {
			return nil, err
		}
	}
	entries, seq, err := r.writer.TakeEntries()
	thread := &archive.Thread{ID: r.log.Thread, Seq: seq, Graph: r.runtime.graphName(), Phase: phase,
		Labels: map[string]string{}, Created: created.UnixMicro(), Updated: updated.UnixMicro()}
	for _, some := range []map[string]string{labels, r.index, waitLabels(phase, &progress)} {
		maps.Copy(thread.Labels, some)
	}
	return &archive.Frame{Thread: thread, Entries: entries, Done: true}, err
}
