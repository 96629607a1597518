package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Edges, joins and reducers belong to no task, so a replay tries them once for each step.

// replan plans the step's successor from the recorded results, with today's edges and reducers.
func (s *recordedStep) replan(results []*result) (*Trial, error) {
	then := *s.successor
	if err := s.migrations.updateCheckpoint(&then); err != nil {
		return nil, fmt.Errorf("%w: %w", state.ErrMismatch, err)
	}
	var now journal.Checkpoint
	trial := s.newTrial("")
	if err := s.graph.plan(&now, s.pos.checkpoint, results); err != nil {
		trial.Now.Error = errorText(err)
	}
	trial.Recorded.Goto = plannedBy(&then)
	trial.Now.Goto = plannedBy(&now)
	if then.Exit != nil && now.Exit != nil {
		trial.Recorded.Sends = then.Exit.Sends
		trial.Now.Sends = now.Exit.Sends
	}

	// suspects are the tasks that a difference may come from. If the same nodes are
	// planned, the reducers are tried next. If no task stands out, all are suspects.
	var suspects []*result
	if slices.Equal(trial.Recorded.Goto, trial.Now.Goto) {
		var err error
		suspects, err = s.reduceAgain(trial, results)
		if err != nil {
			return nil, err
		}
	} else {
		suspects = s.planners(results, trial.Recorded.Goto, &then)
	}
	if len(suspects) == 0 {
		suspects = results
	}
	trial.Node = s.namesOf(suspects)
	return trial, nil
}

// plannedBy lists what a checkpoint has planned, apart from the tasks that were sent.
func plannedBy(cp *journal.Checkpoint) []string {
	var names []string
	for _, t := range cp.Next {
		if t.Arg == nil && t.Failure == nil {
			names = append(names, t.Node)
		}
	}
	for _, name := range cp.Held {
		names = append(names, name+" (deferred)")
	}
	if cp.Exit != nil {
		names = append(names, "(the parent graph)")
		for _, name := range cp.Exit.Goto {
			names = append(names, "../"+name)
		}
	}
	slices.Sort(names)
	return names
}

// planners returns the tasks that now lead somewhere new. The log cannot tell whose edge has gone.
func (s *recordedStep) planners(results []*result, planned []string, then *journal.Checkpoint) []*result {
	isNew := func(target string) bool {
		return target != End && !slices.Contains(planned, target) && !slices.Contains(then.Held, target)
	}
	return slices.DeleteFunc(slices.Clone(results), func(r *result) bool {
		hasNewEdge := then.Exit == nil && r.Write.Error == "" && slices.ContainsFunc(s.graph.Nodes[r.Write.Node].Edges, isNew)
		return !hasNewEdge && r.Exit == nil
	})
}

// reduceAgain applies the recorded writes with today's reducers, and gives
// the trial their results then and now. It returns the tasks that added to a cell.
func (s *recordedStep) reduceAgain(trial *Trial, results []*result) (adders []*result, _ error) {
	if len(s.migrations) > 0 {
		return nil, nil // the results are of another shape
	}
	edit := s.pos.values.Edit()
	for i, write := range s.successor.Writes {
		if slices.ContainsFunc(write.Ops, func(op state.Op) bool { return op.Verb == state.Add }) {
			adders = append(adders, results[i])
		}
		ops, err := s.graph.Schema.Decode(write.Ops)
		if err != nil {
			return nil, err
		}
		if err := edit.Apply(ops); err != nil {
			trial.Now.Error = errorText(err)
			return adders, nil
		}
	}
	now, err := edit.Results(false)
	if err != nil {
		trial.Now.Error = errorText(err)
	}
	trial.Now.Ops = now
	// The stored results also declare fields, which is no reducer's work.
	trial.Recorded.Ops = slices.DeleteFunc(slices.Clone(s.successor.Results), func(then state.Op) bool {
		return !slices.ContainsFunc(now, func(op state.Op) bool { return op.Field == then.Field })
	})
	return adders, nil
}

func (s *storedLevel) namesOf(results []*result) string {
	var names []string
	for _, r := range results {
		names = append(names, s.path+r.Write.Node)
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}
