package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// position is a checkpoint in memory, in the shape of the graph's current version.
type position struct {
	lane journal.Lane
	// step is the zero Step before a lane's first checkpoint.
	step   *journal.Step
	values state.Values
	notes  []*journal.Note
	// cost is that of rebuilding values from the log.
	cost int
	// migrated says that the log holds an older version, so the next checkpoint
	// needs a snapshot and this one takes no more notes.
	migrated bool
	// subgraphs spares loading per-thread subgraphs, where it matches step.Children.
	subgraphs map[string]*position
}

func schemaOf(g *Graph) *state.Schema {
	if g == nil {
		return state.Raw
	}
	return g.Schema
}

func emptyPosition(g *Graph, lane journal.Lane) position {
	return position{lane: lane, step: &journal.Step{Number: -2}, values: schemaOf(g).Empty()}
}

func (p *position) empty() bool { return p.step.ID == journal.ID{} }

func (p *position) ref() journal.Ref { return journal.Ref{Lane: p.lane, Seq: p.step.Seq()} }

func (p *position) progress() journal.Progress { return journal.Fold(p.notes, journal.MaxSeq) }

// load reads a checkpoint with the notes that it had at a seq. Without a graph
// its values stay JSON.
func load(ctx context.Context, log journal.Log, g *Graph, lane journal.Lane, step *journal.Step, upTo uint64) (position, error) {
	if step == nil {
		return emptyPosition(g, lane), nil
	}
	notes, err := log.Notes(ctx, step.Seq(), step.Seq())
	if err != nil {
		return position{}, err
	}
	p := position{lane: lane, notes: slices.DeleteFunc(notes[step.Seq()], func(n *journal.Note) bool { return n.Seq > upTo })}
	p.step, err = log.WithInput(ctx, lane, step)
	if err != nil {
		return position{}, err
	}
	if g == nil || step.Version == g.Version() {
		p.values, p.cost, err = log.Values(ctx, lane, step, schemaOf(g))
		return p, err
	}
	if step.Version > g.Version() {
		return position{}, fmt.Errorf("%w: thread %q is at version %d of graph %q and this program has version %d; deploy the newer program",
			state.ErrMismatch, log.Thread, step.Version, g.Name, g.Version())
	}
	p.values, _, err = log.Values(ctx, lane, step, state.Raw)
	if err != nil {
		return position{}, err
	}
	p, err = g.migrate(p)
	if err != nil {
		return position{}, migrationError{log.Thread, err}
	}
	return p, nil
}

// checkPlan fails if the graph cannot run what a stored checkpoint has planned.
func (g *Graph) checkPlan(p *position) error {
	for _, t := range p.step.Next {
		if err := g.checkTask(t); err != nil {
			return err
		}
	}
	return g.checkHeld(p)
}

func (g *Graph) checkTask(t journal.Task) error {
	n := g.Nodes[t.Node]
	if n == nil {
		return g.lacks(t.Node)
	}
	if n.task().Child != t.Child || (n.Arg != nil) != (t.Arg != nil) {
		return fmt.Errorf("%w: its next node %q has changed between plain node, worker and subgraph; give the new node another name, and keep the old one until its threads have passed it",
			state.ErrMismatch, t.Node)
	}
	return nil
}

func (g *Graph) checkHeld(p *position) error {
	for _, name := range p.step.Held {
		if g.Nodes[name] == nil {
			return g.lacks(name)
		}
	}
	return p.values.CheckRenames()
}

func (g *Graph) lacks(node string) error {
	return fmt.Errorf("%w: it waits at node %q, which graph %q does not have; declare a migration that renames it", state.ErrMismatch, node, g.Name)
}

// queueCheckpoint appends step to the log as the child of from, and returns its position.
func (r *run) queueCheckpoint(g *Graph, from *position, step *journal.Step, values state.Values, now time.Time) (position, error) {
	step.Parent, step.Number, step.Run, step.Version = from.step.ID, from.step.Number+1, r.record.Seq, g.Version()
	if from.empty() && step.Source == journal.Update {
		step.Number = 0 // it stands for both the input and its step
	}
	next := position{lane: from.lane, step: step, values: values, subgraphs: from.subgraphs}
	if !from.empty() {
		step.Depth = from.step.Depth + 1
	}
	var snapshot []state.Op
	if r.log.Saver != nil {
		var declared []state.Op
		next.values, declared = values.Declare()
		step.Results = append(step.Results, declared...)
		next.cost = from.cost + step.Cost()
		if !from.empty() && (from.migrated || values.Reshaped || journal.NeedsSnapshot(next.cost, values)) {
			var err error
			snapshot, err = next.values.Snapshot()
			if err != nil {
				return position{}, fmt.Errorf("snapshot: %w", err)
			}
			step.Depth, next.cost, next.values.Reshaped = 0, state.Size(snapshot), false
		}
		if step.Caller == nil {
			if err := r.queueIndexLabels(g, step, values); err != nil {
				return position{}, err
			}
		}
	}
	r.writer.AddStep(from.lane, step, snapshot, now)
	return next, nil
}

// queueIndexLabels keeps the thread's labels equal to its indexed fields.
func (r *run) queueIndexLabels(g *Graph, step *journal.Step, values state.Values) error {
	if !g.Schema.Indexed() && len(r.index) == 0 {
		return nil
	}
	touched := step.Source != journal.Loop
	for i := 0; i < len(step.Writes) && !touched; i++ {
		touched = slices.ContainsFunc(step.Writes[i].Ops, func(op state.Op) bool {
			f := g.Schema.Field(op.Field)
			return f != nil && f.Indexed
		})
	}
	if !touched {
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
