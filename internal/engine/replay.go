package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// A replay walks the branch of a thread's head from its oldest checkpoint, and tries each
// recorded task again on the state that it had. So no difference carries over to a later task.

// ReplayOptions say how a replay treats model calls.
type ReplayOptions struct {
	// Live lets them reach their models. Tasks that made none are then left out.
	Live bool
	// SamePrompt reports whether the recorded call with an id had the request of a chat.Recording.
	SamePrompt func(ctx context.Context, id string, now any) bool
	// CacheTokens returns the input that a prompt cache gave and took in a recorded call, which the log lacks.
	CacheTokens func(ctx context.Context, id string) (read, written int, _ error)
}

// errStopped ends a walk whose caller has seen enough.
var errStopped = errors.New("stopped")

// Replay hands the trials of a thread to visit, oldest first, until that returns false.
// It reports whether a part of the history was pruned. The runtime must be ReadOnly.
func (rt *Runtime) Replay(ctx context.Context, thread string, opts ReplayOptions, visit func(*Trial) bool) (pruned bool, _ error) {
	row, err := rt.Row(ctx, thread)
	if err != nil {
		return false, err
	}
	if err := rt.checkGraph(row); err != nil {
		return false, err
	}
	top := rt.storedTop(row)
	newest, err := top.log.Newest(ctx, journal.Root, row.Seq)
	if newest == nil {
		return false, err
	}
	w := &replayWalk{ReplayOptions: opts, visit: visit, runs: map[uint64]*journal.Run{}}
	_, err = w.call(ctx, top, journal.Root, newest, row.Seq)
	switch {
	case errors.Is(err, errStopped):
		return w.pruned, nil
	case isUnfit(err):
		return w.pruned, fmt.Errorf("%w: %w", ErrUnfit, err)
	}
	return w.pruned, err
}

// ErrUnfit means that a replay has come to a checkpoint that today's graph cannot read.
var ErrUnfit = errors.New("today's code cannot read its history")

// isUnfit reports whether an error in loading a checkpoint is the graph's fault, and not the storage's.
func isUnfit(err error) bool {
	_, inMigration := errors.AsType[migrationError](err)
	return inMigration || errors.Is(err, state.ErrMismatch)
}

type replayWalk struct {
	ReplayOptions
	visit  func(*Trial) bool
	pruned bool
	runs   map[uint64]*journal.Run
	// atHead says that the walk has reached the top level's newest checkpoint.
	atHead bool
}

func (w *replayWalk) report(trial *Trial) error {
	trial.AtHead = w.atHead
	if !w.visit(trial) {
		return errStopped
	}
	return nil
}

// branchOf returns the ancestors of a checkpoint that work for the same caller, oldest first.
func branchOf(ctx context.Context, log journal.Log, lane journal.Lane, newest *journal.Checkpoint) (checkpoints []*journal.Checkpoint, pruned bool, _ error) {
	for cp, err := range log.Ancestors(ctx, lane, newest) {
		if err != nil {
			return nil, false, err
		}
		if newest.Caller != nil && (cp.Caller == nil || *cp.Caller != *newest.Caller) {
			slices.Reverse(checkpoints)
			return checkpoints, false, nil
		}
		checkpoints = append(checkpoints, cp)
	}
	slices.Reverse(checkpoints)
	return checkpoints, checkpoints[0].Parent != journal.ID{}, nil
}

// call replays the top level, or one call of a subgraph, up to the checkpoint newest, whose level it returns.
// Nothing that was written after the seq end counts.
func (w *replayWalk) call(ctx context.Context, in storedLevel, lane journal.Lane, newest *journal.Checkpoint, end uint64) (*storedLevel, error) {
	checkpoints, pruned, err := branchOf(ctx, in.log, lane, newest)
	if err != nil {
		return nil, err
	}
	w.pruned = w.pruned || pruned
	var previous *recordedStep
	for i, cp := range checkpoints {
		recorded := &recordedStep{stored: cp, end: end}
		if i+1 < len(checkpoints) {
			recorded.end = checkpoints[i+1].Seq()
			if checkpoints[i+1].Follows(cp) {
				recorded.successor = checkpoints[i+1]
			}
		} else if in.parent == nil {
			w.atHead = true
		}
		if err := recorded.read(ctx, in, lane, previous); err != nil {
			return nil, err
		}
		if err := w.step(ctx, recorded); err != nil {
			return nil, err
		}
		previous = recorded
	}
	return previous.storedLevel, nil
}

// step replays a checkpoint's tasks, and then what was planned from their results.
func (w *replayWalk) step(ctx context.Context, step *recordedStep) error {
	var results []*result
	for index := range step.pos.checkpoint.Next {
		recorded, err := step.task(index)
		if err != nil {
			return err
		}
		result, err := w.task(ctx, step, recorded)
		if err != nil {
			return err
		}
		if result != nil {
			results = append(results, result)
		}
	}
	if step.successor == nil || len(results) < len(step.pos.checkpoint.Next) || w.Live {
		return nil
	}
	trial, err := step.replan(results)
	if err != nil {
		return err
	}
	return w.report(trial)
}

// task replays a task. If that has finished then and now, it returns the recorded result.
func (w *replayWalk) task(ctx context.Context, step *recordedStep, recorded *recordedTask) (*result, error) {
	plan := step.pos.checkpoint.Next[recorded.index]
	node := step.graph.Nodes[plan.Node]
	trial := step.newTrial(plan.Node)
	switch {
	case !recorded.ran && plan.Subgraph == journal.NoSubgraph:
		return nil, nil
	case recorded.carried && !step.hasFromOtherBranch(recorded.index):
		return nil, nil // it ran at an earlier checkpoint, perhaps on another state
	case step.stored.Origin != journal.ID{}:
		trial.Unknown = "it was imported from LangGraph, which records neither effects nor model calls"
		return nil, w.report(trial)
	case step.graph.checkTask(plan) != nil:
		trial.Missing = true
		return nil, w.report(trial)
	}
	if node.Subgraph != nil {
		return w.subgraph(ctx, step, recorded)
	}
	return w.tryTask(ctx, step, recorded, nil)
}

// subgraph replays the start of a subgraph, its own tasks, and its end.
func (w *replayWalk) subgraph(ctx context.Context, step *recordedStep, recorded *recordedTask) (*result, error) {
	newest, err := newestOfSubgraph(ctx, step.log, step.stored, recorded.index, step.end)
	if err != nil {
		return nil, err
	}
	if newest == nil {
		return w.withoutSubgraph(ctx, step, recorded)
	}
	lane := step.stored.SubgraphLane(recorded.index)
	if err := w.subgraphStart(ctx, step, recorded, newest); err != nil {
		return nil, err
	}
	last, err := w.call(ctx, step.below(recorded.index), lane, newest, step.end)
	if err != nil {
		return nil, err
	}
	// Until the subgraph has finished, the task's outcome is only that of the tasks inside.
	finishedFirst := len(newest.Next) == 0 && newest.Seq() < recorded.upTo
	if !recorded.ran || !finishedFirst {
		return nil, nil
	}
	result, err := w.tryTask(ctx, step, recorded, last)
	if errors.Is(err, ErrPruned) {
		w.pruned = true
		return nil, nil
	}
	return result, err
}

// withoutSubgraph replays a task whose subgraph has no checkpoint here.
func (w *replayWalk) withoutSubgraph(ctx context.Context, step *recordedStep, recorded *recordedTask) (*result, error) {
	switch {
	case !recorded.ran || recorded.carried:
		return nil, nil
	case recorded.body != nil: // only its routes were left
		return w.tryTask(ctx, step, recorded, nil)
	case recorded.Reason == journal.Finished && recorded.Write.Error == "":
		w.pruned = true
		return nil, nil
	}
	return w.tryTask(ctx, step, recorded, nil) // its in function has paused or failed
}

// subgraphStart compares the input that a task gives its subgraph, if that starts in this step.
func (w *replayWalk) subgraphStart(ctx context.Context, step *recordedStep, recorded *recordedTask, newest *journal.Checkpoint) error {
	in := step.below(recorded.index)
	lane := step.stored.SubgraphLane(recorded.index)
	checkpoints, _, err := branchOf(ctx, step.log, lane, newest)
	if err != nil {
		return err
	}
	first := checkpoints[0]
	if first.Source != journal.Input || step.graph.Nodes[step.pos.checkpoint.Next[recorded.index].Node].Subgraph.In == nil {
		return nil
	}
	start, err := load(ctx, step.log, in.graph, lane, first, 0)
	if err != nil {
		return err
	}
	opening := &recordedTask{index: recorded.index, ran: true, run: first.Run, upTo: journal.MaxSeq, calls: recorded.allCalls()}
	opening.Write.Start = first.ID.Time().UnixMicro()
	trial, _, err := w.try(ctx, step, opening, nil)
	if trial == nil {
		return err
	}
	trial.Before = start.values
	trial.Schema = in.graph.Schema
	trial.IsTask = false
	trial.Recorded = Conduct{Ops: start.checkpoint.Input}
	trial.Now.Questions = nil
	if trial.opened {
		trial.Now = Conduct{Ops: trial.subgraphInput}
	}
	return w.report(trial)
}

func (w *replayWalk) tryTask(ctx context.Context, step *recordedStep, recorded *recordedTask, inner *storedLevel) (*result, error) {
	trial, t, err := w.try(ctx, step, recorded, inner)
	if trial == nil {
		return nil, err
	}
	if trial.asRecorded && w.atHead && recorded.Reason == journal.Failed {
		trial.Unknown = "it failed inside a tool or an effect, which a replay does not run"
	}
	if trial.opened { // it did not get that far then
		trial.Now = Conduct{}
	}
	if err := w.report(trial); err != nil {
		return nil, err
	}
	if t == nil || trial.Now.Reason != journal.Finished || trial.Blocked != "" {
		return nil, nil
	}
	step.addTransient(t.ops)
	if trial.asRecorded && step.leavesGraph() { // the log cannot tell whether the code that was skipped chose that
		return nil, nil
	}
	result := &result{Outcome: recorded.Outcome}
	result.Exit = t.Exit // the log has only that of the whole step
	return result, nil
}

// try runs a recorded task again. The trial is nil if there is nothing to report.
func (w *replayWalk) try(ctx context.Context, step *recordedStep, recorded *recordedTask, inner *storedLevel) (*Trial, *task, error) {
	trial := step.newTrial(step.pos.checkpoint.Next[recorded.index].Node)
	if w.Live && !slices.ContainsFunc(recorded.calls, isModelCall) {
		return nil, nil, nil
	}
	run, err := w.runAt(ctx, step.log, recorded.run)
	if err != nil {
		return nil, nil, err
	}
	if run == nil {
		trial.Unknown = "the record of its run is gone"
		return trial, nil, nil
	}
	how, err := step.prepare(ctx, recorded, w.ReplayOptions)
	if errors.Is(err, errNotRecorded) {
		trial.Unknown = err.Error()
		return trial, nil, nil
	}
	if err != nil {
		return nil, nil, err
	}
	how.run = run
	how.subgraph = inner
	t, err := step.try(ctx, how)
	if err != nil {
		return nil, nil, err
	}
	trial.fill(step, recorded, t, how)
	return trial, t, nil
}

// runAt returns the run with a seq, or nil.
func (w *replayWalk) runAt(ctx context.Context, log journal.Log, seq uint64) (*journal.Run, error) {
	if run, ok := w.runs[seq]; ok {
		return run, nil
	}
	run, err := log.RunAt(ctx, seq)
	if err != nil {
		return nil, err
	}
	if run != nil && run.Seq != seq {
		run = nil
	}
	w.runs[seq] = run
	return run, nil
}
