package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// position is a checkpoint that has been loaded, in the shape of the graph's current version.
type position struct {
	// lane is the part of the log that it is in: the top graph's, or a subgraph's.
	lane journal.Lane
	// checkpoint is its record, which has no ID before a lane's first checkpoint.
	checkpoint *journal.Checkpoint
	// values is the state at it, without the writes of the step that it plans.
	values state.Values
	// notes say what has happened in that step so far.
	notes []*journal.Note
	// cost counts the bytes that a load must read to rebuild values. It decides when a snapshot is due.
	cost int
	// migrated says that the log holds an older version, so the next checkpoint
	// needs a snapshot and this one takes no more notes.
	migrated bool
	// subgraphs has the memories of subgraphs that are still loaded. One counts only if checkpoint.Memories names it.
	subgraphs map[string]*position
}

func schemaOf(g *Graph) *state.Schema {
	if g == nil {
		return state.Raw
	}
	return g.Schema
}

// emptyPosition comes before a lane's first checkpoint. As in LangGraph, that one holds the input and has the number -1.
func emptyPosition(g *Graph, lane journal.Lane) position {
	return position{lane: lane, checkpoint: &journal.Checkpoint{Number: -2}, values: schemaOf(g).Empty()}
}

func (p *position) empty() bool { return p.checkpoint.ID == journal.ID{} }

func (p *position) ref() journal.Ref { return journal.Ref{Lane: p.lane, Seq: p.checkpoint.Seq()} }

func (p *position) progress() journal.Progress { return journal.Fold(p.notes, journal.MaxSeq) }

// load reads a checkpoint with the notes that it had at a seq. Without a graph
// its values stay JSON.
func load(ctx context.Context, log journal.Log, g *Graph, lane journal.Lane, cp *journal.Checkpoint, upTo uint64) (position, error) {
	if cp == nil {
		return emptyPosition(g, lane), nil
	}
	notes, err := log.Notes(ctx, cp.Seq(), cp.Seq())
	if err != nil {
		return position{}, err
	}
	p := position{lane: lane, notes: slices.DeleteFunc(notes[cp.Seq()], func(n *journal.Note) bool { return n.Seq > upTo })}
	p.checkpoint, err = log.WithInput(ctx, lane, cp)
	if err != nil {
		return position{}, err
	}
	if g == nil || cp.Version == g.Version() {
		p.values, p.cost, err = log.Values(ctx, lane, cp, schemaOf(g))
		return p, err
	}
	if cp.Version > g.Version() {
		return position{}, fmt.Errorf("%w: thread %q is at version %d of graph %q and this program has version %d; deploy the newer program",
			state.ErrMismatch, log.Thread, cp.Version, g.Name, g.Version())
	}

	// An older version's state is read as JSON, and migrated to today's types.
	p.values, _, err = log.Values(ctx, lane, cp, state.Raw)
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
	for _, t := range p.checkpoint.Next {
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
	if n.task().Subgraph != t.Subgraph || (n.Arg != nil) != (t.Arg != nil) {
		return fmt.Errorf("%w: its next node %q has changed between plain node, worker and subgraph; give the new node another name, and keep the old one until its threads have passed it",
			state.ErrMismatch, t.Node)
	}
	return nil
}

func (g *Graph) checkHeld(p *position) error {
	for _, name := range p.checkpoint.Held {
		if g.Nodes[name] == nil {
			return g.lacks(name)
		}
	}
	return p.values.CheckRenames()
}

func (g *Graph) lacks(node string) error {
	return fmt.Errorf("%w: it waits at node %q, which graph %q does not have; declare a migration that renames it", state.ErrMismatch, node, g.Name)
}
