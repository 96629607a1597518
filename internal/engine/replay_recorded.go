package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// recordedStep is a checkpoint with what the log says of its tasks.
type recordedStep struct {
	// storedLevel has the checkpoint in the shape of today's version of the graph.
	*storedLevel
	// stored is the checkpoint as it was written.
	stored *journal.Checkpoint
	// successor has the results of its tasks, unless the branch left it open.
	successor *journal.Checkpoint
	// end is the seq at which the branch moved on.
	end uint64
	// parentOutcomes are those of its parent, or nil if the walk has not seen that.
	parentOutcomes map[int][]notedOutcome

	// outcomes has those of each task, oldest first.
	outcomes map[int][]notedOutcome
	// sends has what each task has sent, according to the successor.
	sends map[int][]journal.Task
	// transient has what its tasks write to transient fields today, which the log cannot tell.
	transient []state.Op
	// migrations are those since it was stored. shape is set if there are any.
	migrations migrations
	shape      *reshaped
}

// notedOutcome is a task's outcome with the note that holds it.
type notedOutcome struct {
	journal.Outcome
	note *journal.Note
	// carried says that it was copied from an earlier checkpoint.
	carried bool
}

// read loads the checkpoint. previous is its parent, or nil.
func (s *recordedStep) read(ctx context.Context, in storedLevel, lane journal.Lane, previous *recordedStep) error {
	if previous != nil {
		s.parentOutcomes = previous.outcomes
	}
	s.migrations = in.graph.migrationsSince(s.stored.Version)
	p, err := s.loadPosition(ctx, in, lane, previous)
	if err != nil {
		return err
	}
	// The notes stay as they were stored, since a migration would fold them into one.
	notes, err := in.log.Notes(ctx, s.stored.Seq(), s.stored.Seq())
	if err != nil {
		return err
	}
	p.notes = slices.DeleteFunc(notes[s.stored.Seq()], func(n *journal.Note) bool { return n.Seq > s.end })
	if previous != nil && s.ranInOneRun(p.notes) {
		p.values, err = previous.passTransient(p.values)
		if err != nil {
			return err
		}
	}
	s.storedLevel = in.at(p)

	if err := s.readOutcomes(ctx); err != nil {
		return err
	}
	if err := s.readSends(); err != nil {
		return err
	}
	if len(s.migrations) == 0 {
		return nil
	}
	return s.reshape(ctx, lane)
}

func (s *recordedStep) readOutcomes(ctx context.Context) error {
	carriedSeq, err := s.log.CopiedProgressSeq(ctx, s.stored)
	if err != nil {
		return err
	}
	s.outcomes = map[int][]notedOutcome{}
	for _, note := range s.pos.notes {
		for _, o := range note.Outcomes {
			noted := notedOutcome{Outcome: o, note: note, carried: note.Seq == carriedSeq}
			s.outcomes[o.Task] = append(s.outcomes[o.Task], noted)
		}
	}
	return nil
}

func (s *recordedStep) readSends() error {
	if s.successor == nil {
		return nil
	}
	imported := s.stored.Origin != journal.ID{}
	if len(s.successor.Writes) != len(s.stored.Next) && !imported {
		return fmt.Errorf("%w %q: checkpoint %s lacks the results of its parent's tasks", journal.ErrDamaged, s.log.Thread, s.successor.ID)
	}
	s.sends = map[int][]journal.Task{}
	for _, t := range s.successor.Next {
		if t.Arg != nil || t.Failure != nil {
			s.sends[t.From] = append(s.sends[t.From], t)
		}
	}
	return nil
}

// loadPosition returns the checkpoint with its state. Where it can, it applies one step to the state
// before, since a load from the last snapshot for each step would make a replay quadratic.
func (s *recordedStep) loadPosition(ctx context.Context, in storedLevel, lane journal.Lane, previous *recordedStep) (position, error) {
	if previous == nil || previous.pos.migrated || s.stored.Depth == 0 || s.stored.Version != in.graph.Version() {
		return load(ctx, in.log, in.graph, lane, s.stored, 0)
	}
	cp, err := in.log.WithInput(ctx, lane, s.stored)
	if err != nil {
		return position{}, err
	}
	values, err := in.log.Advance(ctx, previous.pos.values.Stored(), s.stored, in.graph.Schema)
	return position{lane: lane, checkpoint: cp, values: values}, err
}

// ranInOneRun reports whether the run that made the checkpoint also had the last word on its tasks.
// Only then did those tasks see the transient fields.
func (s *recordedStep) ranInOneRun(notes []*journal.Note) bool {
	switch {
	case s.stored.Source != journal.Loop:
		return false
	case s.successor != nil:
		return s.successor.Run == s.stored.Run
	}
	return len(notes) == 0 || notes[len(notes)-1].Run == s.stored.Run
}

// leavesGraph reports whether the step ended its subgraph with a jump in the parent.
func (s *recordedStep) leavesGraph() bool { return s.successor != nil && s.successor.Exit != nil }

func (s *recordedStep) addTransient(ops []state.Op) {
	for _, op := range ops {
		if s.graph.Schema.Field(op.Field).Transient {
			s.transient = append(s.transient, op)
		}
	}
}

// passTransient gives the values of the next checkpoint the transient fields as this one's tasks leave them.
func (s *recordedStep) passTransient(next state.Values) (state.Values, error) {
	names := transientFields(s.graph.Schema)
	if len(names) == 0 {
		return next, nil
	}
	edit := next.Inherit(s.pos.values, names).Edit()
	err := edit.Apply(s.transient)
	return edit.Done(), err
}

func transientFields(schema *state.Schema) (names []string) {
	for _, f := range schema.Fields() {
		if f.Transient {
			names = append(names, f.Name)
		}
	}
	return names
}

func (s *recordedStep) reshape(ctx context.Context, lane journal.Lane) error {
	old, _, err := s.log.Values(ctx, lane, s.stored, state.Raw)
	if err != nil {
		return err
	}
	s.shape, err = s.graph.reshape(s.migrations, old) // load has shown that this does not panic
	return err
}

// hasFromOtherBranch reports whether a fork has taken a task's result from what followed its parent
// on another branch. The task then ran on this very state, and the walk has not met it yet.
func (s *recordedStep) hasFromOtherBranch(index int) bool {
	hasRun := func(o notedOutcome) bool { return o.Reason == journal.Finished || o.OnlyRoutesLeft }
	return s.stored.Source == journal.Fork && s.parentOutcomes != nil && !slices.ContainsFunc(s.parentOutcomes[index], hasRun)
}

// migrated returns an outcome in the shape of the graph's version.
func (s *recordedStep) migrated(o journal.Outcome) (_ journal.Outcome, err error) {
	defer recoverInto(&err)
	o.Write.Ops = mapped(o.Write.Ops, func(op state.Op) state.Op {
		op.Overruled = false // by a sibling, which is no part of this task
		return op
	})
	if s.shape == nil {
		return o, nil
	}
	writes, err := s.shape.writes([][]state.Op{o.Write.Ops})
	if err != nil {
		return o, err
	}
	o.Write = s.migrations.write(o.Write)
	o.Write.Ops = writes[0]
	o.Sends, err = s.migrations.tasks(o.Sends)
	return o, err
}
