package engine

import (
	"context"
	"errors"

	"github.com/heddle/heddle/internal/journal"
)

// replaySubgraph replays the start of a subgraph, its own tasks, and its end.
func (w *replayWalk) replaySubgraph(ctx context.Context, step *recordedStep, recorded *recordedTask) (*result, error) {
	newest, err := newestOfSubgraph(ctx, step.log, step.stored, recorded.index, step.end)
	if err != nil {
		return nil, err
	}
	if newest == nil {
		return w.replayWithoutSubgraph(ctx, step, recorded)
	}
	lane := step.stored.SubgraphLane(recorded.index)
	if err := w.replaySubgraphStart(ctx, step, recorded, newest); err != nil {
		return nil, err
	}
	last, err := w.replayLevel(ctx, step.below(recorded.index), lane, newest, step.end)
	if err != nil {
		return nil, err
	}
	// Until the subgraph has finished, the task's outcome is only that of the tasks inside.
	finishedFirst := len(newest.Next) == 0 && newest.Seq() < recorded.upTo
	if !recorded.ran || !finishedFirst {
		return nil, nil
	}
	result, err := w.tryAndReport(ctx, step, recorded, last)
	if errors.Is(err, ErrPruned) {
		w.pruned = true
		return nil, nil
	}
	return result, err
}

// replayWithoutSubgraph replays a task whose subgraph has no checkpoint here.
func (w *replayWalk) replayWithoutSubgraph(ctx context.Context, step *recordedStep, recorded *recordedTask) (*result, error) {
	switch {
	case !recorded.ran || recorded.carried:
		return nil, nil
	case recorded.body != nil: // only its routes were left
		return w.tryAndReport(ctx, step, recorded, nil)
	case recorded.Reason == journal.Finished && recorded.Write.Error == "":
		w.pruned = true
		return nil, nil
	}
	return w.tryAndReport(ctx, step, recorded, nil) // its in function has paused or failed
}

// replaySubgraphStart compares the input that a task gives its subgraph, if that starts in this step.
func (w *replayWalk) replaySubgraphStart(ctx context.Context, step *recordedStep, recorded *recordedTask, newest *journal.Checkpoint) error {
	in := step.below(recorded.index)
	lane := step.stored.SubgraphLane(recorded.index)
	checkpoints, _, err := branchOf(ctx, step.log, lane, newest)
	if err != nil {
		return err
	}
	first := checkpoints[0]
	if first.Source != journal.Input || step.nodeOf(recorded.index).Subgraph.In == nil {
		return nil
	}
	start, err := load(ctx, step.log, in.graph, lane, first, 0)
	if err != nil {
		return err
	}

	// The task is tried up to where its subgraph would start, and its trial is made to be about that input.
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
