package engine

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// A check loads a thread as a run would. A run fails at its first problem, but a check goes on and collects
// the others: in the planned tasks, in what those have done so far, and in their subgraphs. It ends
// early only if the state itself does not fit.

// MisfitKind is what about a thread does not fit. Package deploy documents the kinds.
type MisfitKind string

// The kinds of misfit.
const (
	MisfitNode      MisfitKind = "node"
	MisfitField     MisfitKind = "field"
	MisfitAnswer    MisfitKind = "answer"
	MisfitMigration MisfitKind = "migration"
	// Unchecked is no misfit, but a task of which the log cannot tell.
	Unchecked MisfitKind = "unchecked"
)

// Misfit is a reason why the graph could not go on with a thread.
type Misfit struct {
	Kind MisfitKind
	// Node is the path of the node or subgraph that it concerns, if any.
	Node string
	// Subject is the same for threads that have the same cause, although their Text may quote their data.
	Subject, Text string
}

// Misfits returns all that keeps the graph from going on with a thread. The runtime must be ReadOnly.
func (rt *Runtime) Misfits(ctx context.Context, thread string) ([]Misfit, error) {
	row, err := rt.Row(ctx, thread)
	if err != nil {
		return nil, err
	}
	f := new(fitCheck)
	err = rt.reread(ctx, row, func(now checkpoint.Thread) error {
		f = &fitCheck{row: now} // a second reading starts afresh
		return f.checkThread(ctx, rt)
	})
	return f.misfits, err
}

// fitCheck is the check of one thread.
type fitCheck struct {
	row checkpoint.Thread
	// run is the thread's last. It is read when the first task needs it.
	run     *journal.Run
	misfits []Misfit
}

func (f *fitCheck) add(kind MisfitKind, node, subject, text string) {
	f.misfits = append(f.misfits, Misfit{Kind: kind, Node: strings.TrimSuffix(node, "/"), Subject: subject, Text: text})
}

var fieldInError = regexp.MustCompile(`^field "(?:[^"\\]|\\.)*"`)

func (f *fitCheck) addError(kind MisfitKind, node string, err error) {
	m := mismatchOf(kind, err)
	f.add(kind, node, m.Subject, m.Text)
}

// mismatchOf describes an error without the words that say which thread it is in.
func mismatchOf(kind MisfitKind, err error) Misfit {
	text := err.Error()
	if _, cause, found := strings.Cut(text, state.ErrMismatch.Error()+": "); found {
		text = cause
	}
	subject := fieldInError.FindString(text)
	if subject == "" {
		subject, _, _ = strings.Cut(text, ": ")
	}
	return Misfit{Kind: kind, Subject: subject, Text: text}
}

func (f *fitCheck) checkThread(ctx context.Context, rt *Runtime) error {
	if f.row.Seq == 0 {
		return nil
	}
	top := rt.storedTop(f.row)
	newest, err := top.log.Newest(ctx, journal.Root, f.row.Seq)
	if newest == nil {
		return err
	}
	_, err = f.checkLevel(ctx, top, journal.Root, newest)
	return err
}

// load returns the level of a checkpoint, or nil if its state does not fit.
func (f *fitCheck) load(ctx context.Context, in storedLevel, lane journal.Lane, cp *journal.Checkpoint) (*storedLevel, error) {
	if version := in.graph.Version(); cp.Version > version {
		text := fmt.Sprintf("it is at version %d of graph %q, and this program has version %d; keep the migrations that were deployed",
			cp.Version, in.graph.Name, version)
		f.add(MisfitMigration, in.path, text, text)
		return nil, nil
	}
	p, err := load(ctx, in.log, in.graph, lane, cp, f.row.Seq)
	if failure, ok := errors.AsType[migrationError](err); ok {
		subject := fmt.Sprintf("its migration from version %d fails", cp.Version)
		f.add(MisfitMigration, in.path, subject, subject+": "+withoutStack(failure.err.Error()))
		return nil, nil
	}
	if err == nil {
		err = p.values.CheckRenames()
	}
	if err == nil {
		err = checkInnerRenames(ctx, in, lane, cp, p.values)
	}
	if errors.Is(err, state.ErrMismatch) {
		f.addError(MisfitField, in.path, err)
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return in.at(p), nil
}

// checkInnerRenames reads a checkpoint's state again as JSON, and fails if values, in today's types, have lost a part of it.
func checkInnerRenames(ctx context.Context, in storedLevel, lane journal.Lane, cp *journal.Checkpoint, values state.Values) error {
	if !in.graph.Schema.HoldsStructs() {
		return nil
	}
	raw, _, err := in.log.Values(ctx, lane, cp, state.Raw)
	if err != nil {
		return err
	}
	stored, err := raw.Document()
	if err != nil {
		return err
	}
	stored, err = in.graph.migrationsSince(cp.Version).document(stored) // load has shown that this does not panic
	if err != nil {
		return err
	}
	return values.CheckInnerRenames(stored)
}

// checkLevel checks the checkpoint from which a graph would go on, and returns its level or nil.
func (f *fitCheck) checkLevel(ctx context.Context, in storedLevel, lane journal.Lane, newest *journal.Checkpoint) (*storedLevel, error) {
	s, err := f.load(ctx, in, lane, newest)
	if s == nil {
		return nil, err
	}
	cp := s.pos.checkpoint
	for _, name := range cp.Held {
		if s.graph.Nodes[name] == nil {
			f.addError(MisfitNode, s.path+name, s.graph.lacks(name))
		}
	}
	f.checkWrites(s, cp.Input)

	progress := s.progress(journal.MaxSeq)
	for index, plan := range cp.Next {
		outcome, ran := progress.Outcomes[index]
		fits := f.checkPlanned(s, plan) && f.checkOutcome(s, outcome)
		finished := ran && outcome.Reason == journal.Finished
		if !fits || finished {
			continue
		}
		var inner *storedLevel
		if plan.Subgraph != journal.NoSubgraph {
			var open bool
			inner, open, err = f.checkSubgraph(ctx, s, newest, index)
			if err != nil {
				return nil, err
			}
			if open {
				continue
			}
		}
		if err := f.checkTask(ctx, s, index, inner); err != nil {
			return nil, err
		}
	}
	return s, f.checkMemories(ctx, s)
}

// checkPlanned reports whether the graph can run a task.
func (f *fitCheck) checkPlanned(s *storedLevel, plan journal.Task) bool {
	if err := s.graph.checkTask(plan); err != nil {
		f.addError(MisfitNode, s.path+plan.Node, err)
		return false
	}
	if plan.Arg == nil {
		return true
	}
	codec := s.graph.Nodes[plan.Node].Arg
	if _, err := codec.Decode(plan.Arg.JSON); err != nil {
		text := fmt.Sprintf("the argument that was sent to it is no %s: %v; declare a migration for it", codec.Type(), err)
		f.add(MisfitAnswer, s.path+plan.Node, "argument", text)
		return false
	}
	return true
}

// checkOutcome reports whether the graph can use what a task has done so far.
func (f *fitCheck) checkOutcome(s *storedLevel, o journal.Outcome) bool {
	before := len(f.misfits)
	f.checkWrites(s, o.Write.Ops)
	for _, name := range conductOf(o).Goto {
		if s.graph.Nodes[name] == nil {
			f.addError(MisfitNode, s.path+name, s.graph.lacks(name))
		}
	}
	for _, sent := range o.Sends {
		f.checkPlanned(s, sent)
	}
	return len(f.misfits) == before
}

func (f *fitCheck) checkWrites(s *storedLevel, ops []state.Op) {
	if _, err := s.graph.Schema.Decode(ops); err != nil {
		f.addError(MisfitField, s.path, err)
	}
}

// checkSubgraph checks a task's subgraph, if that has started. It returns the level of one
// that has finished, and otherwise whether the task waits inside it.
func (f *fitCheck) checkSubgraph(ctx context.Context, s *storedLevel, stored *journal.Checkpoint, index int) (finished *storedLevel, open bool, _ error) {
	newest, err := newestOfSubgraph(ctx, s.log, stored, index, f.row.Seq)
	if newest == nil {
		return nil, false, err
	}
	lane := stored.SubgraphLane(index)
	inner, err := f.checkLevel(ctx, s.below(index), lane, newest)
	if inner == nil {
		return nil, true, err
	}
	// Its writes to shared fields so far will go to its caller.
	_, err = s.nodeOf(index).Subgraph.sharedOpsSoFar(ctx, s.log, lane, newest)
	if errors.Is(err, state.ErrMismatch) {
		f.addError(MisfitField, inner.path, err)
		return nil, true, nil
	}
	if err != nil || len(newest.Next) > 0 {
		return nil, true, err
	}
	return inner, false, nil
}

// checkMemories checks what per-thread subgraphs keep between their calls.
func (f *fitCheck) checkMemories(ctx context.Context, s *storedLevel) error {
	for node, ref := range s.pos.checkpoint.Memories {
		graph := s.graph.subgraph(node)
		if graph == nil || s.graph.Nodes[node].Subgraph.Memory != journal.PerThread {
			continue
		}
		cp, err := s.log.CheckpointAt(ctx, ref)
		if err != nil {
			return err
		}
		in := storedLevel{runtime: s.runtime, log: s.log, graph: graph, path: s.path + node + "/"}
		memory, err := f.load(ctx, in, ref.Lane, cp)
		if memory != nil {
			err = f.checkMemories(ctx, memory)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// withoutStack cuts off the stack of a panic, which is never the same twice.
func withoutStack(failure string) string {
	failure, _, _ = strings.Cut(failure, "\n\ngoroutine ")
	return failure
}
