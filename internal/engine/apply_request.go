package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// applyRequest brings the top level to the checkpoint that the request runs from.
func (r *run) applyRequest(ctx context.Context, req *Request, head *position) error {
	if req.Input != nil && (req.Namespace != "" || len(req.Answers) > 0 || req.amends()) {
		return invalid("new input goes to the top-level graph, without answers, an update or a goto")
	}
	if r.log.Saver == nil && (req.Input == nil || req.Checkpoint != "") {
		return fmt.Errorf("only new input can run here: %w", errNoSaver)
	}
	at, err := locate(ctx, r.log, r.runtime.Graph, req.Target, head)
	if err != nil {
		return err
	}
	if at.graph == nil {
		return fmt.Errorf("%w: graph %q has no subgraph at %q", state.ErrMismatch, r.runtime.Graph.Name, req.Namespace)
	}
	if req.Input == nil && len(req.Edits) == 0 && at.step.ID == (journal.ID{}) {
		return fmt.Errorf("thread %q has nothing to continue (%w); run it with input first", req.Thread, checkpoint.ErrNotFound)
	}
	switch {
	case req.Input != nil:
		return r.applyInput(ctx, at, req.Input)
	case len(req.Edits) > 0:
		r.earlyStop = &stop{}
		return r.continueAt(ctx, at, journal.MaxSeq, true, func(p *position, caller *journal.Caller) (position, error) {
			return r.applyEdits(ctx, at, p, caller, req.Edits)
		})
	}
	if err := r.goOnWithoutInput(ctx, req, at, head); err != nil {
		return err
	}
	answers := req.Answers
	if req.Lenient && req.Checkpoint == "" {
		answers = usableAnswers(answers, head.progress())
	}
	// To pass a breakpoint is more than to answer.
	if role := req.Options.By.Role; len(answers) == 0 && len(req.Answers) > 0 && (role == Guest || role == Reviewer) {
		answers = req.Answers
	}
	if req.Translate != nil && len(answers) > 0 {
		answers, err = req.Translate(answers, r.top.progress.Pending())
		if err != nil {
			return fmt.Errorf("%w: %w", ErrAnswer, err)
		}
	}
	return r.applyAnswers(answers)
}

// goOnWithoutInput finds or makes the checkpoint for a request without input.
func (r *run) goOnWithoutInput(ctx context.Context, req *Request, at *location, head *position) error {
	amended := req.amends()
	replay := req.Checkpoint != "" && len(req.Answers) == 0
	if replay && at.current {
		p, err := at.load(ctx, r.log, journal.MaxSeq)
		if err != nil {
			return err
		}
		replay = !isUnused(&p) && !amended
	}
	if !replay && at.current && !amended {
		return r.enterInPlace(ctx, head)
	}
	upTo := uint64(journal.MaxSeq)
	if !replay && !at.current && len(req.Answers) > 0 {
		var err error
		upTo, err = firstPause(ctx, r.log, at)
		if err != nil {
			return err
		}
	}
	return r.continueAt(ctx, at, upTo, replay, func(p *position, caller *journal.Caller) (position, error) {
		if err := at.graph.checkPlan(p); err != nil {
			return position{}, err
		}
		step, values := copyOf(p, caller), p.values
		if amended {
			var err error
			values, err = r.amend(at.graph, step, values, req)
			if err != nil {
				return position{}, err
			}
		}
		if replay {
			return r.rerun(at.graph, p, step, values)
		}
		return r.reopen(ctx, at.graph, p, step, values, reopening{upTo: upTo})
	})
}

// enterInPlace goes on from the head itself, or from its copy in the graph's
// current version.
func (r *run) enterInPlace(ctx context.Context, head *position) (err error) {
	g, p := r.runtime.Graph, *head
	if err := g.checkPlan(head); err != nil {
		return err
	}
	if head.migrated {
		p, err = r.reopen(ctx, g, head, copyOf(head, nil), head.values, reopening{upTo: journal.MaxSeq})
		if err != nil {
			return err
		}
	}
	r.top.enter(p, false)
	r.tracker.resumed(r.top)
	return nil
}

// amend adds a request's update, gotos and sends to the copy of a checkpoint.
func (r *run) amend(g *Graph, step *journal.Step, values state.Values, req *Request) (state.Values, error) {
	if len(step.Next) > 0 && step.Next[0].Node == Start {
		return values, invalid("this checkpoint's input has not been applied yet; update it first, and then continue")
	}
	step.Source = journal.Update
	for _, name := range req.Goto {
		if name == End {
			continue
		}
		n, err := g.destination(name, false)
		if err != nil {
			return values, invalid("goto: %w", err)
		}
		if !slices.ContainsFunc(step.Next, func(t journal.Task) bool { return t.Node == name }) {
			step.Next = append(slices.Clip(step.Next), n.task())
		}
	}
	for _, send := range req.Sends {
		sent, err := r.taskFor(g, send)
		if err != nil {
			return values, invalid("send to %.255q: %w", send.Worker, err)
		}
		step.Next = append(slices.Clip(step.Next), sent)
	}
	if len(step.Next) > MaxTasks {
		return values, invalid("the next step would have %d tasks, and the limit is %d", len(step.Next), MaxTasks)
	}
	if req.Update == nil {
		return values, nil
	}
	ops, err := r.collectOps(values, req.Update)
	if err != nil {
		return values, invalid("the update: %w", err)
	}
	return g.apply(values, []*result{{ops: ops}}, step, r.encoding)
}

// taskFor returns the task that a caller's send asks for.
func (r *run) taskFor(g *Graph, send SendTo) (journal.Task, error) {
	n, err := g.destination(send.Worker, true)
	if err != nil {
		return journal.Task{}, err
	}
	if n.Arg == nil {
		return journal.Task{}, errors.New("that node is not a worker, so it takes no argument; go to it by name, and update the state that it reads")
	}
	sent := n.task()
	sent.Arg = new(state.Item)
	sent.Arg.Value, err = n.Arg.DecodeInput(send.Arg)
	if err != nil {
		return sent, fmt.Errorf("its argument is a %s: %w", n.Arg.Type(), err)
	}
	// No writer of the checkpoint sent it, so a later update does not keep it as a writer's choice.
	sent.Routed = true
	if err := n.Arg.EncodeItem(sent.Arg, false); err != nil {
		return sent, err
	}
	return sent, r.checkSize("its argument takes", len(sent.Arg.JSON))
}

// collectOps returns the sealed ops that a function writes over values.
func (r *run) collectOps(values state.Values, write func(*state.Draft) error) (ops []state.Op, err error) {
	defer recoverInto(&err)
	draft := new(state.Draft)
	if err := draft.Open(values, r.encoding.strict); err != nil {
		return nil, err
	}
	if err := write(draft); err != nil {
		return nil, err
	}
	ops, err = draft.Collect()
	if err != nil {
		return nil, err
	}
	if err := draft.Close(); err != nil {
		return nil, err
	}
	if err := draft.EncodeOps(ops, r.encoding.needed); err != nil {
		return nil, err
	}
	return ops, r.checkSize("it takes", state.Size(ops))
}

// applyInput starts the top level anew, dropping what the checkpoint had planned.
func (r *run) applyInput(ctx context.Context, at *location, write func(*state.Draft) error) error {
	p, err := at.load(ctx, r.log, journal.MaxSeq)
	if err != nil {
		return err
	}
	if err := p.values.CheckRenames(); err != nil {
		return err
	}
	step, values := new(journal.Step), p.values
	if at.current && len(p.step.Next) > 0 {
		kept, err := r.keptWrites(ctx, at.graph, &p)
		if err != nil {
			return err
		}
		values, err = at.graph.apply(values, kept, step, r.encoding)
		if err != nil {
			return err
		}
	}
	if err := r.top.takeInput(&p, step, values, time.Now(), write); err != nil {
		return invalid("the input: %w", err)
	}
	return nil
}

// takeInput completes and enters an input checkpoint.
func (l *level) takeInput(from *position, step *journal.Step, values state.Values, now time.Time, write func(*state.Draft) error) error {
	ops, err := l.run.collectOps(values, write)
	if err != nil {
		return err
	}
	step.Source, step.Next, step.Children = journal.Input, []journal.Task{{Node: Start}}, from.step.Children
	step.Input = l.graph.Schema.Stored(ops)
	if len(step.Input) < len(ops) {
		// Transient input cannot wait in the checkpoint, so it applies at once.
		transient := slices.DeleteFunc(slices.Clone(ops), func(op state.Op) bool { return !l.graph.Schema.Field(op.Field).Transient })
		values, err = l.graph.apply(values, []*result{{ops: transient}}, nil, l.run.encoding)
		if err != nil {
			return err
		}
	}
	l.run.writer.BeginGroup()
	defer l.run.writer.EndGroup()
	p, err := l.run.queueCheckpoint(l.graph, from, step, values, now)
	if err != nil {
		return err
	}
	l.enter(p, true)
	l.reportCheckpoint(false)
	return nil
}
