package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// defaultStepLimit stops a loop that never ends.
const defaultStepLimit = 10_000

// level is one graph at work in a run: the top one, or one call of a subgraph.
type level struct {
	run   *run
	graph *Graph
	// caller is the task that a subgraph works for, and from its place in the log.
	caller *task
	from   *journal.Caller
	// path prefixes node names, as in "outer/inner/".
	path, namespace string
	options         journal.Options

	// mu guards pos.notes and progress, which tasks add to.
	mu       sync.Mutex
	pos      position
	progress journal.Progress
	// fresh says that this call made the checkpoint, so no task of it has begun.
	fresh bool
	// sharedOps holds a subgraph's ops on shared fields, for its caller.
	sharedOps []state.Op
	// stoppedTasks holds the open step's tasks while the caller's attempt is retried.
	stoppedTasks []task
	// unsentEvents are events that wait until what they report is saved.
	unsentEvents []Event
	// endedTasks holds the tasks of a tracked run whose ends wait for the record of their results.
	endedTasks []*task
	// only holds the result of each step that has one task.
	only  [1]result
	turns *[2]stepBlock
}

// stop is why a level stopped.
type stop struct {
	reason    journal.Reason
	err       error
	questions []journal.Question
	waits     []journal.Wait
	wake      int64
	// canceller is set if the run was cancelled before this call took it over.
	canceller string
}

func failed(err error) stop { return stop{reason: journal.Failed, err: err} }

func (r *run) newLevel(g *Graph, caller *task) *level {
	l := &level{run: r, graph: g, caller: caller}
	chosen, inherited := r.record.Options, journal.Options{StepLimit: defaultStepLimit}
	if caller != nil {
		parent := caller.level
		l.path, l.namespace, inherited = caller.path()+"/", caller.subgraphNamespace(), parent.options
		l.from = &journal.Caller{Ref: journal.Ref{Lane: parent.pos.lane, Seq: caller.step.Seq()}, Task: caller.index}
	}
	within := func(name string) string { return l.path + name }
	l.options = journal.Options{
		StepLimit:   cmp.Or(chosen.StepLimit, g.Defaults.StepLimit, inherited.StepLimit),
		Concurrency: cmp.Or(chosen.Concurrency, g.Defaults.Concurrency, inherited.Concurrency),
		Before:      slices.Concat(chosen.Before, inherited.Before, mapped(g.Defaults.Before, within)),
		After:       slices.Concat(chosen.After, inherited.After, mapped(g.Defaults.After, within)),
	}
	return l
}

// enter moves the level to a checkpoint.
func (l *level) enter(p position, fresh bool) {
	progress := p.progress()
	l.mu.Lock()
	l.pos, l.progress, l.fresh, l.stoppedTasks = p, progress, fresh, nil
	l.mu.Unlock()
}

// addNote adds a note to the open step.
func (l *level) addNote(addNote *journal.Note, interim bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	addNote.Run = l.run.record.Seq
	l.run.writer.AddNote(l.pos.step, addNote, interim)
	l.pos.notes = append(l.pos.notes, addNote)
	l.progress.Add(addNote)
}

// addCommittedNote adds a note to the open step that has been saved already.
func (l *level) addCommittedNote(note *journal.Note) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pos.notes = append(l.pos.notes, note)
	l.progress.Add(note)
}

// runSteps runs steps until the level ends or must stop. The top level leaves
// its last records to the commit that releases the thread.
func (l *level) runSteps(ctx context.Context) stop {
	// Only a later run passes a breakpoint; a recovery or a retry must not.
	if step := l.pos.step; step.Source == journal.Loop && step.Run == l.run.record.Seq && l.atBreakpoint() {
		stopped := stop{reason: journal.Breakpoint}
		l.noteStop(stopped, nil)
		return stopped
	}
	for steps := 0; len(l.pos.step.Next) > 0; {
		// The claim, the input and its step share a commit.
		if l.pos.step.Next[0].Node != Start {
			if err := l.beginStep(ctx); err != nil {
				return l.haltUnsaved(err)
			}
			steps++
		}
		stopped, unsaved := l.observedStep(ctx)
		if stopped.reason == journal.Finished {
			stopped = l.boundary(ctx, steps)
		}
		if stopped.reason == journal.Cancelled && l.caller == nil {
			stopped.reason = l.run.interruption()
		}
		if stopped.reason != journal.Finished {
			l.noteStop(stopped, unsaved)
			return stopped
		}
	}
	return stop{}
}

// beginStep saves the last step, and lets the top level take the input that has come meanwhile.
func (l *level) beginStep(ctx context.Context) error {
	if err := l.commitAndReport(ctx); err != nil || l.caller != nil {
		return err
	}
	return l.joinInput(ctx)
}

// haltUnsaved stops the level before a step, since the last one could not be saved.
func (l *level) haltUnsaved(err error) stop {
	if !errors.Is(err, journal.ErrUnsaved) {
		return failed(err)
	}
	// The step will be saved yet, together with the news that the run was stopped.
	stopped := stop{reason: journal.Cancelled}
	if l.caller == nil {
		stopped.reason = l.run.interruption()
	}
	l.noteStop(stopped, nil)
	return stopped
}

func (l *level) noteStop(stopped stop, outcomes []journal.Outcome) {
	stored := &journal.Stop{Reason: stopped.reason}
	if stopped.reason == journal.Sleeping || stopped.reason == journal.Asked {
		stored.Waits = stopped.waits
	}
	if stopped.err != nil {
		stored.Error = errorText(stopped.err)
	}
	if stopped.reason == journal.Cancelled && l.caller == nil {
		stored.By = cmp.Or(stopped.canceller, l.run.canceller())
	}
	l.noteOutcomes(&journal.Note{Outcomes: outcomes, Stop: stored}, false)
}

// noteOutcomes adds a note of how tasks ended, unless it is empty, together with their events.
func (l *level) noteOutcomes(note *journal.Note, interim bool) {
	l.run.writer.BeginGroup()
	defer l.run.writer.EndGroup()
	if len(note.Outcomes) > 0 || note.Stop != nil {
		l.addNote(note, interim)
	}
	l.run.tracker.tasksEnded(l, false)
}

// commitAndReport commits what is waiting, as durably as the run asks, and then reports it.
func (l *level) commitAndReport(ctx context.Context) error {
	if err := l.run.commitAsAsked(ctx); err != nil {
		return err
	}
	l.sendEvents()
	return nil
}

// step runs the open step's unfinished tasks and, if all finish, appends the
// next checkpoint. Otherwise it returns the outcomes that no note holds yet.
func (l *level) step(ctx context.Context) (stop, []journal.Outcome) {
	tasks, err := l.tasks()
	if err != nil {
		return failed(err), nil
	}
	firstInterim := l.runTasks(ctx, tasks)
	stopped := summarize(tasks)
	if stopped.reason == journal.Finished {
		if err := l.commit(tasks, firstInterim); err != nil {
			stopped = failed(err)
		} else {
			return stopped, nil
		}
	}
	l.stoppedTasks = tasks
	var unsaved []journal.Outcome
	for i := range tasks {
		if t := &tasks[i]; t.started && !t.saved && !asksAgain(l.progress.Outcomes[i], t.Outcome) {
			unsaved = append(unsaved, t.Outcome)
		}
	}
	return stopped, unsaved
}

// asksAgain reports whether a task has only repeated its unanswered questions.
func asksAgain(before, now journal.Outcome) bool {
	if len(now.Write.Calls)+len(now.Write.Retried) > 0 {
		return false
	}
	return before.Reason == journal.Asked && now.Reason == journal.Asked && before.Wake == now.Wake && before.BodyDone == now.BodyDone &&
		reflect.DeepEqual(before.Questions, now.Questions)
}

func summarize(tasks []task) stop {
	var stopped stop
	var failures Failures
	for i := range tasks {
		t := &tasks[i]
		stopped.reason, stopped.wake = max(stopped.reason, t.Reason), journal.Sooner(stopped.wake, t.Wake)
		stopped.questions = append(stopped.questions, t.Questions...)
		stopped.waits = append(stopped.waits, t.waits...)
		if inner, ok := t.err.(Failures); ok { //nolint:errorlint // only a subgraph's own error is flattened
			failures = append(failures, inner...)
		} else if t.Reason == journal.Failed {
			failures = append(failures, t.level.run.runtime.NodeError(t.path(), t.stepNumber, len(t.Write.Retried)+1, t.err))
		}
	}
	if len(failures) > 0 {
		stopped.err = failures
	}
	return stopped
}

// commit appends the checkpoint that follows from a finished step.
func (l *level) commit(tasks []task, firstInterim uint64) error {
	var few [1]*result
	results := slices.Grow(few[:0], len(tasks))
	for i := range tasks {
		results = append(results, tasks[i].result)
	}
	if err := l.checkStepSize(tasks); err != nil {
		return err
	}
	if err := resolve(results); err != nil {
		return err
	}
	prev := l.pos.step
	step, recordIn := l.newStep()
	values, err := l.graph.apply(l.pos.values, results, recordIn, l.run.encoding)
	if err != nil {
		return err
	}
	if err := l.graph.plan(step, prev, results); err != nil {
		return err
	}
	if recordIn != nil && !l.graph.planTellsEdges(step, prev) {
		step.Edges = l.graph.fixedEdges(step.Writes)
	}
	l.run.writer.BeginGroup()
	defer l.run.writer.EndGroup()
	next, err := l.run.queueCheckpoint(l.graph, &l.pos, step, values, time.Now())
	if err != nil {
		return err
	}
	if firstInterim != 0 {
		l.run.writer.DropInterim(prev, firstInterim)
	}
	wrote := false
	for i := range tasks {
		t := &tasks[i]
		wrote = wrote || len(t.ops) > 0
		if t.subgraph != nil && t.Child != nil {
			next.subgraphs = withPosition(next.subgraphs, t.node.Name, t.subgraph.pos)
		}
		if l.caller != nil && t.node.Name != Start {
			l.sharedOps = appendShared(l.sharedOps, t.ops, l.caller.node.Child.Shared)
		}
	}
	l.enter(next, true)
	l.run.tracker.tasksEnded(l, true)
	l.reportCheckpoint(wrote || prev.Next[0].Node == Start)
	return nil
}

// checkStepSize fails a step that no record could hold. Left to the save, it would
// count as a fault of the database, and be recovered only to fail again.
func (l *level) checkStepSize(tasks []task) error {
	if l.run.log.Saver == nil || len(tasks) == 1 {
		return nil
	}
	size := 0
	for i := range tasks {
		size += state.Size(tasks[i].ops)
	}
	if size > journal.MaxRecordBytes {
		return Permanent(fmt.Errorf("the step's tasks write %d bytes, and the limit is %d; keep large values in a heddle.Blob", size, journal.MaxRecordBytes))
	}
	return nil
}

// stepBlock is the usual step, with one write and one next task, in one allocation.
type stepBlock struct {
	step  journal.Step
	write [1]journal.Write
	next  [1]journal.Task
}

// newStep returns an empty checkpoint. If nothing will read it once the level
// has moved on, two take turns, and recordIn is nil to leave out its writes.
func (l *level) newStep() (step, recordIn *journal.Step) {
	var block *stepBlock
	if l.run.keepsTrace() || l.run.encoding.needed || len(l.options.After) > 0 {
		block = new(stepBlock)
		recordIn = &block.step
	} else {
		if l.turns == nil {
			l.turns = new([2]stepBlock)
		}
		block = &l.turns[0]
		if l.pos.step == &block.step {
			block = &l.turns[1]
		}
		block.step = journal.Step{}
	}
	block.step.Caller, block.step.Writes, block.step.Next = l.from, block.write[:0], block.next[:0]
	return &block.step, recordIn
}

// boundary decides whether to go on after a step.
func (l *level) boundary(ctx context.Context, steps int) stop {
	step := l.pos.step
	switch {
	case l.atBreakpoint():
		return stop{reason: journal.Breakpoint}
	case len(step.Next) == 0:
		return stop{}
	case ctx.Err() != nil:
		return stop{reason: journal.Cancelled}
	case steps >= l.options.StepLimit:
		return failed(Permanent(fmt.Errorf("%w: graph %q has more to do after %d steps; continue the thread, or raise heddle.StepLimit",
			ErrStepLimit, l.graph.Name, steps)))
	case l.run.runtime.live.draining.Load():
		return stop{reason: journal.Drained}
	}
	return stop{}
}

func (l *level) atBreakpoint() bool {
	step := l.pos.step
	after := slices.ContainsFunc(step.Writes, func(w journal.Write) bool { return l.breaksAt(l.options.After, w.Node) })
	return after && (len(step.Next) > 0 || l.caller != nil) ||
		slices.ContainsFunc(step.Next, func(t journal.Task) bool { return l.breaksAt(l.options.Before, t.Node) })
}

func (l *level) breaksAt(paths []string, node string) bool {
	return len(paths) > 0 && node != Start && (slices.Contains(paths, l.path+node) || slices.Contains(paths, l.path+"*"))
}
