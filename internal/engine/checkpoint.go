package engine

import (
	"fmt"
	"slices"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// queueCheckpoint queues cp as the checkpoint that follows from, and returns its position.
// values is the state at cp. Every checkpoint, whatever made it, enters the log here.
func (r *run) queueCheckpoint(g *Graph, from *position, cp *journal.Checkpoint, values state.Values, now time.Time) (position, error) {
	cp.Parent = from.checkpoint.ID
	cp.Number = from.checkpoint.Number + 1
	cp.Run = r.record.Seq
	cp.Version = g.Version()
	if !from.empty() {
		cp.Depth = from.checkpoint.Depth + 1
	} else if cp.Source == journal.Update {
		cp.Number = 0 // it stands for both the input and its step
	}

	next := position{lane: from.lane, checkpoint: cp, values: values, subgraphs: from.subgraphs}
	if r.log.Saver == nil {
		r.writer.AddCheckpoint(from.lane, cp, nil, now) // this only gives it its id
		return next, nil
	}

	// The log keeps the names of the fields, so that a later program can tell a renamed field from a new one.
	var declared []state.Op
	next.values, declared = values.Declare()
	cp.Results = append(cp.Results, declared...)
	next.cost = from.cost + cp.Cost()

	var snapshot []state.Op
	if needsSnapshot(from, next.cost, values) {
		var err error
		snapshot, err = next.takeSnapshot()
		if err != nil {
			return position{}, err
		}
	}
	if cp.Caller == nil {
		if err := r.queueIndexLabels(g, cp, values); err != nil {
			return position{}, err
		}
	}
	r.writer.AddCheckpoint(from.lane, cp, snapshot, now)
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
	p.checkpoint.Depth = 0
	p.cost = state.Size(snapshot)
	p.values.Reshaped = false
	return snapshot, nil
}

// queueIndexLabels keeps the thread's labels equal to its indexed fields, in the same commit as their change.
func (r *run) queueIndexLabels(g *Graph, cp *journal.Checkpoint, values state.Values) error {
	if !g.Schema.Indexed() && len(r.index) == 0 {
		return nil
	}
	if cp.Source == journal.Loop && !writesIndexedField(g.Schema, cp) {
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

func writesIndexedField(schema *state.Schema, cp *journal.Checkpoint) bool {
	isIndexed := func(op state.Op) bool {
		f := schema.Field(op.Field)
		return f != nil && f.Indexed
	}
	for i := range cp.Writes {
		if slices.ContainsFunc(cp.Writes[i].Ops, isIndexed) {
			return true
		}
	}
	return false
}
