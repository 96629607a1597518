package engine

import (
	"fmt"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// This file decides what the writes of a step's tasks make of the state. It does no I/O.

// result is what a task has done.
type result struct {
	journal.Outcome
	// ops are all its writes, with their Go values. Write.Ops lacks those on transient fields.
	ops []state.Op
	// countedAt names the targets of joins that have counted this node's arrival
	// already. It is set only for an update that stands for a node which has just run.
	countedAt []string
}

// tookErrorRoute reports whether a finished task had failed, and goes to its node's error handler alone.
func (r *result) tookErrorRoute() bool { return r.Write.Error != "" }

// encoding says how a run treats the values that its nodes write.
type encoding struct {
	// needed says that their JSON will be stored or shown. Otherwise it is not made.
	needed bool
	// strict says that a value which JSON would change is an error.
	strict bool
}

// checkStepSize fails a step that no record could hold. If that were left to the commit it
// would count as a fault of the database, and the run would be recovered only to fail again.
func checkStepSize(results []*result) error {
	if len(results) == 1 {
		return nil // a task's own limit has been checked
	}
	size := 0
	for _, r := range results {
		size += state.Size(r.ops)
	}
	if size > journal.MaxRecordBytes {
		return Permanent(fmt.Errorf("the step's tasks write %d bytes, and the limit is %d; keep large values in a heddle.Blob",
			size, journal.MaxRecordBytes))
	}
	return nil
}

// resolve checks the results of one step against each other. It fails if two tasks set one
// field. If one task replaces a cell, it marks the others' writes to that cell as overruled.
func resolve(results []*result) error {
	if len(results) < 2 {
		return nil
	}
	ops := make([][]state.Op, len(results))
	for i, r := range results {
		ops[i] = r.ops
	}

	if conflict := state.Resolve(ops); conflict != nil {
		fix := "give it a cell that merges, such as List, Map or Sum, or let one task write it"
		if conflict.Verb == state.Replace {
			fix = "only one task of a step may call Replace on it"
		}
		first := results[conflict.First].Write.Node
		second := results[conflict.Second].Write.Node
		return fmt.Errorf("%w: nodes %q and %q both wrote field %q in one step; %s", ErrConflict, first, second, conflict.Field, fix)
	}

	for i, r := range results {
		r.ops = ops[i]
	}
	return nil
}

// apply returns the state that resolved results make of values, when applied in order.
// Unless cp is nil it records them there, with what the reducers made of them, so
// that the log can be read without the reducers' code.
func (g *Graph) apply(values state.Values, results []*result, cp *journal.Checkpoint, how encoding) (state.Values, error) {
	edit := values.Edit()
	for _, r := range results {
		if err := edit.Apply(r.ops); err != nil {
			return values, fmt.Errorf("apply the writes of node %q: %w", r.Write.Node, err)
		}
	}
	if cp == nil {
		return edit.Done(), nil
	}

	cp.Writes = make([]journal.Write, len(results))
	for i, r := range results {
		cp.Writes[i] = r.Write
		cp.Writes[i].Ops = g.Schema.Stored(r.ops)
	}
	if how.needed {
		reduced, err := edit.Results(how.strict)
		if err != nil {
			return values, err
		}
		cp.Results = reduced
	}
	return edit.Done(), nil
}

// finishedResults returns the results of the tasks that have finished in an open step.
func finishedResults(schema *state.Schema, progress *journal.Progress) ([]*result, error) {
	var results []*result
	for _, outcome := range progress.InOrder() {
		if outcome.Reason != journal.Finished {
			continue
		}
		ops, err := decoded(schema, outcome.Write.Ops)
		if err != nil {
			return nil, err
		}
		results = append(results, &result{Outcome: outcome, ops: ops})
	}
	return results, nil
}

// decoded gives ops from the log their Go values. Ops that were made in this process have them already.
func decoded(schema *state.Schema, ops []state.Op) ([]state.Op, error) {
	for _, op := range ops {
		if len(op.Items) > 0 && op.Items[0].Value != nil {
			return ops, nil
		}
	}
	return schema.Decode(ops)
}
