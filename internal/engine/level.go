package engine

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// defaultStepLimit stops a loop that never ends.
const defaultStepLimit = 10_000

// level is one graph at work in a run: the top one, or one call of a subgraph.
type level struct {
	run     *run
	graph   *Graph
	options journal.Options

	// caller is the task that a subgraph works for. It is nil at the top level.
	caller *task
	// from is how the log refers to that task.
	from *journal.Caller
	// path goes before the names of the level's nodes, as in "outer/inner/".
	path string
	// namespace tells this call of a subgraph from its other calls.
	namespace string

	// mu guards pos.notes and progress, which the step's tasks add to as they run.
	mu sync.Mutex
	// pos is the current checkpoint, whose planned tasks are the open step.
	pos position
	// progress is what the notes of pos add up to.
	progress journal.Progress
	// fresh says that this call made the checkpoint, so no earlier call has begun its tasks.
	fresh bool

	// sharedOps are a subgraph's writes to shared fields. They go to its caller when it ends.
	sharedOps []state.Op
	// stoppedTasks are those of a step that was left open. If the caller is tried
	// again, their subgraphs go on from memory.
	stoppedTasks []task
	// unsentEvents wait for the commit of what they report.
	unsentEvents []Event
	// endedTasks are the tasks of a tracked run whose ends have no event yet.
	endedTasks []*task
	// reused has the records that newRecord gives out in turn.
	reused *[2]journal.Checkpoint
}

func (r *run) newLevel(g *Graph, caller *task) *level {
	l := &level{run: r, graph: g, caller: caller}
	inherited := journal.Options{StepLimit: defaultStepLimit}
	if caller != nil {
		parent := caller.level
		inherited = parent.options
		l.path = caller.path() + "/"
		l.namespace = caller.subgraphNamespace()
		l.from = &journal.Caller{
			Ref:  journal.Ref{Lane: parent.pos.lane, Seq: caller.plannedBy.Seq()},
			Task: caller.index,
		}
	}
	l.options = levelOptions(r.record.Options, g.Defaults, inherited, l.path)
	return l
}

// levelOptions prefers the caller's choices to a graph's defaults, and those to the
// options of the level above. The breakpoints of all three count.
func levelOptions(chosen, defaults, inherited journal.Options, path string) journal.Options {
	withPath := func(node string) string { return path + node }
	return journal.Options{
		StepLimit:   cmp.Or(chosen.StepLimit, defaults.StepLimit, inherited.StepLimit),
		Concurrency: cmp.Or(chosen.Concurrency, defaults.Concurrency, inherited.Concurrency),
		Before:      slices.Concat(chosen.Before, inherited.Before, mapped(defaults.Before, withPath)),
		After:       slices.Concat(chosen.After, inherited.After, mapped(defaults.After, withPath)),
	}
}

func (l *level) isTop() bool { return l.caller == nil }

// enterNew moves the level to a checkpoint whose tasks no call can have begun.
func (l *level) enterNew(p position) {
	l.enter(p)
	l.fresh = true
}

// enter moves the level to a checkpoint whose tasks an earlier call may have begun.
func (l *level) enter(p position) {
	progress := p.progress()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pos = p
	l.progress = progress
	l.fresh = false
	l.stoppedTasks = nil
}

// queueNote adds a note to the open step, for good.
func (l *level) queueNote(note *journal.Note) { l.queueNoteAs(note, false) }

// queueInterimNote adds a note of tasks that have finished before the rest of their
// step. It is removed when the step's checkpoint is committed.
func (l *level) queueInterimNote(note *journal.Note) { l.queueNoteAs(note, true) }

func (l *level) queueNoteAs(note *journal.Note, interim bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	note.Run = l.run.record.Seq
	l.run.writer.AddNote(l.pos.checkpoint, note, interim)
	l.pos.notes = append(l.pos.notes, note)
	l.progress.Add(note)
}

// addCommittedNote adds a note to the open step that is in the database already.
func (l *level) addCommittedNote(note *journal.Note) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pos.notes = append(l.pos.notes, note)
	l.progress.Add(note)
}

// commitAsAskedAndReport commits what is queued, as durably as the run asks, and then sends its events.
func (l *level) commitAsAskedAndReport(ctx context.Context) error {
	if err := l.run.commitAsAsked(ctx); err != nil {
		return err
	}
	l.sendEvents()
	return nil
}

// stillAtBreakpoint reports whether this very run has come to a breakpoint here before,
// and is being recovered or retried. Only a later run may pass a breakpoint.
func (l *level) stillAtBreakpoint() bool {
	cp := l.pos.checkpoint
	madeByThisRun := cp.Source == journal.Loop && cp.Run == l.run.record.Seq
	return madeByThisRun && atBreakpoint(cp, &l.options, l.path)
}

// afterStep gathers what decides whether the level goes on, after it has run some steps in this call.
func (l *level) afterStep(ctx context.Context, steps int) afterStep {
	return afterStep{
		graph:        l.graph.Name,
		atBreakpoint: atBreakpoint(l.pos.checkpoint, &l.options, l.path),
		hasTasks:     len(l.pos.checkpoint.Next) > 0,
		cancelled:    ctx.Err() != nil,
		shuttingDown: l.run.runtime.live.draining.Load(),
		steps:        steps,
		stepLimit:    l.options.StepLimit,
	}
}
