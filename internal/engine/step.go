package engine

import (
	"context"
	"errors"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// This file is the life of a step, from top to bottom. doc.go says why its order of writes is safe.

// runSteps runs steps until the level has no task left, or must stop. Its last
// records stay queued: at the top level they go in the commit that releases the thread.
func (l *level) runSteps(ctx context.Context) stop {
	if l.stillAtBreakpoint() {
		return l.stopFor(stop{reason: journal.Breakpoint})
	}

	steps := 0
	for len(l.pos.checkpoint.Next) > 0 {
		// The step that applies the input runs no node. So it needs no commit
		// before it, and does not count towards the step limit.
		if !appliesInput(l.pos.checkpoint) {
			err := l.commitBeforeStep(ctx)
			if errors.Is(err, journal.ErrUnsaved) {
				// The caller left while the database was away. The Writer keeps
				// trying, so the note of the stop is queued behind that commit.
				return l.stopFor(stop{reason: journal.Cancelled})
			}
			if err != nil {
				return failed(err)
			}
			steps++
		}

		stepCtx, observeEnd := l.observeStep(ctx)
		stopped := l.runStep(stepCtx)
		observeEnd(stopped)
		if stopped.reason != journal.Finished {
			return l.stopFor(stopped)
		}

		now := l.afterStep(ctx, steps)
		if early := stopAfterStep(now); early != nil {
			return l.stopFor(*early)
		}
	}
	return stop{reason: journal.Finished}
}

// commitBeforeStep commits the checkpoint that a step starts from, and reports it. For new input this
// is the run's first commit. A commit also reveals steering input, which the top level applies before the step.
func (l *level) commitBeforeStep(ctx context.Context) error {
	if err := l.commitAsAskedAndReport(ctx); err != nil {
		return err
	}
	if !l.isTop() {
		return nil
	}
	return l.applySteeringInput(ctx)
}

// runStep runs the tasks that the current checkpoint has planned. If all finish it
// queues the next checkpoint, and moves the level there. Otherwise the step stays open.
func (l *level) runStep(ctx context.Context) stop {
	// Tasks that finished in an earlier call come back with their results.
	tasks, err := l.loadTasks()
	if err != nil {
		return failed(err)
	}

	// The others run now. One that finishes early is committed in an interim note.
	firstInterim := l.runTasks(ctx, tasks)

	// A task that has failed or paused keeps the whole step open.
	var stopped stop
	results := make([]*result, len(tasks))
	for i := range tasks {
		stopped.add(tasks[i].stop())
		results[i] = &tasks[i].result
	}
	if stopped.reason != journal.Finished {
		return l.leaveOpen(tasks, stopped)
	}

	// Work out the next checkpoint. Nothing is changed until all of it is known.
	cp, values, err := l.nextCheckpoint(results)
	if err != nil {
		return l.leaveOpen(tasks, failed(err))
	}

	// Queue it. The group keeps a commit from coming between it and the events that report it.
	l.run.writer.BeginGroup()
	defer l.run.writer.EndGroup()
	next, err := l.run.queueCheckpoint(l.graph, &l.pos, cp, values, time.Now())
	if err != nil {
		return l.leaveOpen(tasks, failed(err))
	}
	l.moveOn(next, tasks, firstInterim)
	return stop{reason: journal.Finished}
}

// nextCheckpoint returns the record and the state that follow from the results of a step.
func (l *level) nextCheckpoint(results []*result) (*journal.Checkpoint, state.Values, error) {
	if l.run.log.Saver != nil {
		if err := checkStepSize(results); err != nil {
			return nil, state.Values{}, err
		}
	}
	if err := resolve(results); err != nil {
		return nil, state.Values{}, err
	}

	cp := l.newRecord()
	recordWritesIn := cp
	if !l.recordsAreRead() {
		recordWritesIn = nil
	}
	values, err := l.graph.apply(l.pos.values, results, recordWritesIn, l.run.encoding)
	if err != nil {
		return nil, state.Values{}, err
	}

	if err := l.graph.plan(cp, l.pos.checkpoint, results); err != nil {
		return nil, state.Values{}, err
	}
	if l.recordsAreRead() && !l.graph.planTellsEdges(cp, l.pos.checkpoint) {
		cp.Edges = l.graph.fixedEdges(cp.Writes)
	}
	return cp, values, nil
}

// moveOn makes the checkpoint that a step has just queued the level's current one.
func (l *level) moveOn(next position, tasks []task, firstInterim uint64) {
	previous := l.pos.checkpoint
	if firstInterim != 0 {
		l.run.writer.DropInterim(previous, firstInterim)
	}

	changedState := appliesInput(previous)
	for i := range tasks {
		t := &tasks[i]
		if len(t.ops) > 0 {
			changedState = true
		}
		if t.subgraph != nil && t.Memory != nil {
			next.rememberSubgraph(t.node.Name, t.subgraph.pos)
		}
		// What a subgraph's input wrote came from its caller, and must not go back there.
		if !l.isTop() && t.node.Name != Start {
			l.sharedOps = appendShared(l.sharedOps, t.ops, l.caller.node.Subgraph.Shared)
		}
	}

	l.enterNew(next)
	l.run.tracker.tasksEndedInCheckpoint(l)
	l.reportCheckpoint(changedState)
}

// leaveOpen adds to stopped each outcome that is not recorded yet, so that the note of the stop saves it.
func (l *level) leaveOpen(tasks []task, stopped stop) stop {
	l.stoppedTasks = tasks
	for i := range tasks {
		t := &tasks[i]
		if t.started && !t.resultNoted && !asksAgain(l.progress.Outcomes[i], t.Outcome) {
			stopped.outcomes = append(stopped.outcomes, t.Outcome)
		}
	}
	return stopped
}

// stopFor queues the note that says why the level has stopped, and returns that stop.
func (l *level) stopFor(stopped stop) stop {
	// Tasks report any ended context as Cancelled. That becomes Drained if recovery should go on with the run.
	if l.isTop() && stopped.reason == journal.Cancelled {
		stopped.reason = l.run.interruption()
	}
	l.queueStop(stopped)
	return stopped
}

func (l *level) queueStop(stopped stop) {
	if l.isTop() && stopped.reason == journal.Cancelled && stopped.canceller == "" {
		stopped.canceller = l.run.canceller()
	}

	l.run.writer.BeginGroup()
	defer l.run.writer.EndGroup()
	l.queueNote(stopped.note())
	l.run.tracker.tasksEndedInNote(l)
}
