package engine

import (
	"fmt"
	"slices"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// queueCheckpoint queues step as the checkpoint that follows from, and returns its position.
// values is the state at step. Every checkpoint, whatever made it, enters the log here.
func (r *run) queueCheckpoint(g *Graph, from *position, step *journal.Step, values state.Values, now time.Time) (position, error) {
	step.Parent = from.step.ID
	step.Number = from.step.Number + 1
	step.Run = r.record.Seq
	step.Version = g.Version()
	if !from.empty() {
		step.Depth = from.step.Depth + 1
	} else if step.Source == journal.Update {
		step.Number = 0 // it stands for both the input and its step
	}

	next := position{lane: from.lane, step: step, values: values, subgraphs: from.subgraphs}
	if r.log.Saver == nil {
		r.writer.AddStep(from.lane, step, nil, now) // this only gives it its id
		return next, nil
	}

	// The log keeps the names of the fields, so that a later program can tell a renamed field from a new one.
	var declared []state.Op
	next.values, declared = values.Declare()
	step.Results = append(step.Results, declared...)
	next.cost = from.cost + step.Cost()

	var snapshot []state.Op
	if needsSnapshot(from, next.cost, values) {
		var err error
		snapshot, err = next.takeSnapshot()
		if err != nil {
			return position{}, err
		}
	}
	if step.Caller == nil {
		if err := r.queueIndexLabels(g, step, values); err != nil {
			return position{}, err
		}
	}
	r.writer.AddStep(from.lane, step, snapshot, now)
	return next, nil
}

// needsSnapshot reports whether the checkpoint after from must come with the whole state: because
// the older records are of another shape, or because reading them all has come to cost too much.
func needsSnapshot(from *position, cost int, values state.Values) bool {
	if from.empty() {
		return false
	}
	return from.migrated || values.Reshaped || journal.NeedsSnapshot(cost, values)
}

// takeSnapshot returns a new checkpoint's whole state as ops, and makes its loads start from those.
func (p *position) takeSnapshot() ([]state.Op, error) {
	snapshot, err := p.values.Snapshot()
	if err != nil {
		return nil, fmt.Errorf("snapshot: %w", err)
	}
	p.step.Depth = 0
	p.cost = state.Size(snapshot)
	p.values.Reshaped = false
	return snapshot, nil
}

// queueIndexLabels keeps the thread's labels equal to its indexed fields, in the same commit as their change.
func (r *run) queueIndexLabels(g *Graph, step *journal.Step, values state.Values) error {
	if !g.Schema.Indexed() && len(r.index) == 0 {
		return nil
	}
	if step.Source == journal.Loop && !writesIndexedField(g.Schema, step) {
		return nil
	}

	fields, err := values.Labels()
	if err != nil {
		return err
	}
	index := map[string]string{}
	for name, value := range fields {
		index[IndexPrefix+name], err = Canonical(value)
		if err != nil {
			return fmt.Errorf("indexed field %q: %w", name, err)
		}
	}
	if changes := labelChanges(r.index, index); len(changes) > 0 {
		r.writer.SetLabels(changes)
	}
	r.index = index
	return nil
}

func writesIndexedField(schema *state.Schema, step *journal.Step) bool {
	isIndexed := func(op state.Op) bool {
		f := schema.Field(op.Field)
		return f != nil && f.Indexed
	}
	for i := range step.Writes {
		if slices.ContainsFunc(step.Writes[i].Ops, isIndexed) {
			return true
		}
	}
	return false
}
