package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/archive"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Transcript writes a foreign thread as a log, in memory. It runs no node, and stores nothing.
// Call Add for each checkpoint, then Open or Replan, and take the result from Frame.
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
	// byID has its checkpoints by their foreign ids.
	byID map[string]*position

	// newest is the checkpoint that was added last. The rest belongs to that.
	newest *position
	// held names the deferred nodes that wait.
	held  []string
	tasks []ForeignTask
	// calls has the subgraph calls, by the index of their task.
	calls map[int]*transcribed
}

// NewTranscript begins a thread.
func (rt *Runtime) NewTranscript(thread string) (*Transcript, error) {
	if rt.Saver == nil {
		return nil, errNoSaver
	}
	if err := checkThreadID(thread); err != nil {
		return nil, err
	}
	// The run only queues records. Nothing commits them: Frame takes them from its writer.
	r := &run{runtime: rt, log: rt.Log(thread), encoding: encoding{needed: true}}
	r.writer = journal.NewWriter(r.log, checkpoint.Thread{}, journal.ID{})
	top := &transcribed{graph: rt.Graph, byID: map[string]*position{}}
	return &Transcript{run: r, top: top}, nil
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
	// Prior records the thread before this run, which a rollback restores.
	if head := t.top.newest; head != nil {
		phase, _ := phaseOf(head.checkpoint, new(journal.Progress), time.Now())
		record.Prior = &journal.Prior{Phase: phase, Index: t.run.index, Head: head.checkpoint.Seq()}
	}
	t.run.writer.AddRun(record)
	t.run.record = record
	t.foreignRun = id
	return nil
}

// add appends a checkpoint to a level, and after it the subgraph calls of its tasks.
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

	// The parent's input is known only now, from the step that applies it.
	if c.Source == journal.Loop && plansOnlyInput(from.checkpoint) {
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

// opsOf turns an update, as JSON, into ops on a state.
func (t *Transcript) opsOf(values state.Values, update []byte) ([]state.Op, error) {
	return t.run.collectOps(values, func(draft *state.Draft) error { return draft.WriteJSON(update) })
}

// resultsOf turns the updates of one step into ops.
func (t *Transcript) resultsOf(values state.Values, writes []ForeignWrite) ([]*result, error) {
	var results []*result
	for _, w := range writes {
		ops, err := t.opsOf(values, w.Update)
		if err != nil {
			return nil, err
		}
		results = append(results, &result{Outcome: journal.Outcome{Write: journal.Write{Node: w.Node}}, ops: ops})
	}
	return results, nil
}

// addCalls appends the subgraph calls of the newest checkpoint's tasks.
func (t *Transcript) addCalls(l *transcribed) error {
	cp := l.newest.checkpoint
	l.calls = map[int]*transcribed{}
	for i, task := range l.tasks {
		if len(task.Subgraph) == 0 || cp.Next[i].Subgraph != journal.PerCall {
			continue
		}
		call := &transcribed{
			graph:     l.graph.subgraph(task.Node),
			lane:      cp.SubgraphLane(i),
			caller:    &journal.Caller{Ref: l.newest.ref(), Task: i},
			path:      l.path + task.Node + "/",
			namespace: subgraphNamespace(l.namespace, cp, i),
			byID:      map[string]*position{},
		}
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
	if err != nil {
		return nil, err
	}
	thread := &archive.Thread{
		ID:      r.log.Thread,
		Seq:     seq,
		Graph:   r.runtime.graphName(),
		Phase:   phase,
		Labels:  map[string]string{},
		Created: created.UnixMicro(),
		Updated: updated.UnixMicro(),
	}
	for _, some := range []map[string]string{labels, r.index, waitLabels(phase, &progress)} {
		maps.Copy(thread.Labels, some)
	}
	return &archive.Frame{Thread: thread, Entries: entries, Done: true}, nil
}
