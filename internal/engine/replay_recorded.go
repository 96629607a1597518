package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/recording"
	"github.com/heddle/heddle/internal/state"
)

// recordedStep is a checkpoint with what the log says of its tasks.
type recordedStep struct {
	// storedLevel has it in the shape of the graph's version, and stored as it was written.
	*storedLevel
	stored *journal.Checkpoint
	// successor has the results of its tasks, unless the branch left it open.
	successor *journal.Checkpoint
	// end is the seq at which the branch moved on.
	end uint64
	// parentOutcomes are those of its parent, or nil if the walk has not seen that.
	parentOutcomes map[int][]notedOutcome

	// outcomes has each task's, oldest first, and sends what the successor says each has sent.
	outcomes map[int][]notedOutcome
	sends    map[int][]journal.Task
	// transient has what its tasks write to transient fields today, which the log cannot tell.
	transient []state.Op
	// migrations are those since it was stored. shape is set if there are any.
	migrations migrations
	shape      *reshaped
}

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
	s.migrations = in.graph.since(s.stored.Version)
	p, err := s.position(ctx, in, lane, previous)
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

	carried, err := in.log.CopiedProgressSeq(ctx, s.stored)
	if err != nil {
		return err
	}
	s.outcomes = map[int][]notedOutcome{}
	s.sends = map[int][]journal.Task{}
	for _, note := range p.notes {
		for _, o := range note.Outcomes {
			s.outcomes[o.Task] = append(s.outcomes[o.Task], notedOutcome{o, note, note.Seq == carried})
		}
	}
	if s.successor != nil {
		if len(s.successor.Writes) != len(s.stored.Next) && s.stored.Origin == (journal.ID{}) {
			return fmt.Errorf("%w %q: checkpoint %s lacks the results of its parent's tasks", journal.ErrDamaged, in.log.Thread, s.successor.ID)
		}
		for _, t := range s.successor.Next {
			if t.Arg != nil || t.Failure != nil {
				s.sends[t.From] = append(s.sends[t.From], t)
			}
		}
	}
	if len(s.migrations) == 0 {
		return nil
	}
	return s.reshape(ctx, lane)
}

func (s *recordedStep) position(ctx context.Context, in storedLevel, lane journal.Lane, previous *recordedStep) (position, error) {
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
// Only then had they the transient fields.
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

// recordedTask is what the log says of a task.
type recordedTask struct {
	// Outcome is its last, if it ran to an end of its own.
	journal.Outcome
	index int
	ran   bool
	// carried says that the outcome was copied from an earlier checkpoint.
	carried bool
	// run is the seq of the run that had it, and upTo the seq up to which notes count for it.
	run, upTo uint64
	// body is set if the task came to this checkpoint with only its routes left.
	body *journal.Outcome
	// questions are those that it has asked here.
	questions []journal.Question
	// calls are those of its last run, and earlier those of the runs before.
	calls, earlier []journal.Call
}

func (t *recordedTask) allCalls() []journal.Call { return slices.Concat(t.earlier, t.calls) }

func (s *recordedStep) task(index int) (*recordedTask, error) {
	t := &recordedTask{index: index, upTo: journal.MaxSeq}
	outcomes := s.outcomes[index]
	var last notedOutcome
	if n := len(outcomes); n > 0 {
		last = outcomes[n-1]
	}
	switch {
	case last.note != nil && (last.Reason == journal.Finished || s.successor == nil):
		t.Outcome = last.Outcome
		t.carried = last.carried
		t.run = last.note.Run
		t.ran = t.Reason == journal.Finished || !t.carried && isOwnStop(t.Reason)
		if t.Reason != journal.Finished {
			t.upTo = last.note.Seq // what came later belongs to another branch, or is yet to be used
		}
	case s.successor != nil && index < len(s.successor.Writes):
		t.Outcome = journal.Outcome{Task: index, Write: s.successor.Writes[index], Sends: s.sends[index]}
		t.run = s.successor.Run
		t.ran = true
	}
	t.calls = t.Write.Calls
	for _, o := range outcomes {
		if err := s.addEarlier(t, o); err != nil {
			return nil, err
		}
	}
	var err error
	t.Outcome, err = s.migrated(t.Outcome)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", state.ErrMismatch, err)
	}
	return t, nil
}

// isOwnStop reports whether a task that stopped for a reason was not stopped from outside.
func isOwnStop(reason journal.Reason) bool {
	return reason == journal.Asked || reason == journal.Sleeping || reason == journal.Failed
}

// addEarlier adds to a task what one of its outcomes says of the way to its last.
func (s *recordedStep) addEarlier(t *recordedTask, o notedOutcome) error {
	for _, call := range o.Write.Calls {
		same := func(other journal.Call) bool { return reflect.DeepEqual(other, call) }
		if !slices.ContainsFunc(t.calls, same) && !slices.ContainsFunc(t.earlier, same) {
			t.earlier = append(t.earlier, call)
		}
	}
	if o.carried && o.OnlyRoutesLeft {
		body, err := s.migrated(o.Outcome)
		if err != nil {
			return fmt.Errorf("%w: %w", state.ErrMismatch, err)
		}
		body.Reason = journal.Finished
		body.Questions = nil
		t.body = &body
	}
	if o.carried {
		return nil // it asked on another state
	}
	for _, q := range o.Questions {
		if strings.Count(q.Node, "/") != strings.Count(s.path, "/") {
			continue // a task of its subgraph asked
		}
		t.questions = slices.DeleteFunc(t.questions, func(other journal.Question) bool { return other.ID == q.ID })
		t.questions = append(t.questions, q)
	}
	return nil
}

var errNotRecorded = errors.New("it called a model, and that call was not recorded")

func isModelCall(c journal.Call) bool { return c.Kind == string(calltrace.Model) }

// prepare returns how to try a task again. It fails with errNotRecorded if a model's reply is missing.
func (s *storedLevel) prepare(ctx context.Context, t *recordedTask, opts ReplayOptions) (try, error) {
	shield := &Shield{ReplayOptions: opts, began: time.UnixMicro(t.Write.Start), open: t.Reason != journal.Finished}
	how := try{index: t.index, upTo: t.upTo, shield: shield, retries: len(t.Write.Retried), body: t.body, earlier: t.earlier}
	shield.ranTool = slices.ContainsFunc(t.allCalls(), func(c journal.Call) bool { return c.Kind == string(calltrace.Tool) })
	if len(t.calls) >= maxCalls {
		return how, fmt.Errorf("%w, since a trace keeps only %d calls", errNotRecorded, maxCalls)
	}
	for _, call := range t.calls {
		if !isModelCall(call) {
			continue
		}
		origin, err := s.originOf(ctx, call)
		if errors.Is(err, errNotRecorded) && shield.ranTool { // the tool made it, and will not run
			continue
		}
		if err != nil {
			return how, err
		}
		// Such a call is not made again, but an agent pays for it.
		countsOnly := origin.Within != "" || origin.Retries < how.retries
		if countsOnly && opts.CacheTokens != nil {
			call.CacheReadTokens, call.CacheWriteTokens, err = opts.CacheTokens(ctx, call.ID)
			if err != nil {
				return how, err
			}
		}
		if origin.Retries < how.retries {
			how.earlier = append(slices.Clip(how.earlier), call)
		}
		shield.unused = append(shield.unused, recordedCall{call, origin})
	}
	// Those of earlier attempts come last. They are needed if only the node's routes were tried again.
	slices.SortStableFunc(shield.unused, func(a, b recordedCall) int { return cmp.Compare(b.Retries, a.Retries) })
	shield.unused = slices.DeleteFunc(shield.unused, func(c recordedCall) bool { return c.Within != "" && c.Retries < how.retries })
	return how, nil
}

// originOf reads the origin of a model call from its recording, or fails with errNotRecorded.
func (s *storedLevel) originOf(ctx context.Context, call journal.Call) (recording.Origin, error) {
	if call.ID == "" {
		return recording.Origin{}, fmt.Errorf("%w, as that of an embedding model or of one that chat.NewModel did not make never is", errNotRecorded)
	}
	missing := fmt.Errorf("%w; run threads with --record or chat.Record", errNotRecorded)
	if s.runtime.Store == nil {
		return recording.Origin{}, missing
	}
	origin, err := recording.Calls{Vault: s.runtime.Vault(), Thread: s.log.Thread}.OriginOf(ctx, call.ID)
	if errors.Is(err, checkpoint.ErrNotFound) {
		return origin, missing
	}
	return origin, err
}
