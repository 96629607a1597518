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
	_, err = w.replayLevel(ctx, top, journal.Root, newest, row.Seq)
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

// replayWalk is one replay of one thread.
type replayWalk struct {
	ReplayOptions
	visit func(*Trial) bool
	// pruned says that the walk has found a part of the history missing.
	pruned bool
	// runs has the records of the runs that were read so far, by their seq.
	runs map[uint64]*journal.Run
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
	oldestHasParent := checkpoints[0].Parent != journal.ID{}
	return checkpoints, oldestHasParent, nil
}

// replayLevel replays the top level, or one call of a subgraph, up to the checkpoint newest. It returns the level at that checkpoint.
// Nothing that was written after the seq end counts.
func (w *replayWalk) replayLevel(ctx context.Context, in storedLevel, lane journal.Lane, newest *journal.Checkpoint, end uint64) (*storedLevel, error) {
	checkpoints, pruned, err := branchOf(ctx, in.log, lane, newest)
	if err != nil {
		return nil, err
	}
	w.pruned = w.pruned || pruned
	var previous *recordedStep
	for i, cp := range checkpoints {
		recorded := &recordedStep{stored: cp, end: end}
		if i+1 < len(checkpoints) {
			next := checkpoints[i+1]
			recorded.end = next.Seq()
			if next.Follows(cp) {
				recorded.successor = next
			}
		} else if in.parent == nil {
			w.atHead = true
		}
		if err := recorded.read(ctx, in, lane, previous); err != nil {
			return nil, err
		}
		if err := w.replayStep(ctx, recorded); err != nil {
			return nil, err
		}
		previous = recorded
	}
	return previous.storedLevel, nil
}

// replayStep replays a checkpoint's tasks, and then what was planned from their results.
func (w *replayWalk) replayStep(ctx context.Context, step *recordedStep) error {
	var results []*result
	for index := range step.pos.checkpoint.Next {
		recorded, err := step.task(index)
		if err != nil {
			return err
		}
		result, err := w.replayTask(ctx, step, recorded)
		if err != nil {
			return err
		}
		if result != nil {
			results = append(results, result)
		}
	}

	// The plan can be compared only if the step ended then, and all its tasks have finished now.
	allFinished := len(results) == len(step.pos.checkpoint.Next)
	if step.successor == nil || !allFinished || w.Live {
		return nil
	}
	trial, err := step.replan(results)
	if err != nil {
		return err
	}
	return w.report(trial)
}

// replayTask replays a task. If that has finished then and now, it returns the recorded result.
func (w *replayWalk) replayTask(ctx context.Context, step *recordedStep, recorded *recordedTask) (*result, error) {
	plan := step.pos.checkpoint.Next[recorded.index]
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
	if step.nodeOf(recorded.index).Subgraph != nil {
		return w.replaySubgraph(ctx, step, recorded)
	}
	return w.tryAndReport(ctx, step, recorded, nil)
}

// tryAndReport runs a task again and reports its trial. It returns the recorded result if the
// step's plan can be worked out from that. inner is the task's subgraph, if it has one that finished.
func (w *replayWalk) tryAndReport(ctx context.Context, step *recordedStep, recorded *recordedTask, inner *storedLevel) (*result, error) {
	trial, t, err := w.try(ctx, step, recorded, inner)
	if trial == nil {
		return nil, err
	}
	if trial.asRecorded && w.atHead && recorded.Reason == journal.Failed {
		trial.Unknown = "it failed inside a tool or an effect, which a replay does not run"
	}
	if trial.opened { // today's task reaches its subgraph, and the recorded one did not
		trial.Now = Conduct{}
	}
	if err := w.report(trial); err != nil {
		return nil, err
	}
	if t == nil || trial.Now.Reason != journal.Finished || trial.Blocked != "" {
		return nil, nil
	}
	step.addTransient(t.ops)
	// The log cannot tell whether it was the code that was skipped which chose to leave the graph.
	if trial.asRecorded && step.leavesGraph() {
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
