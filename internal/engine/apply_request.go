package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// applyRequest queues what a request brings, and moves the top level to the checkpoint that the run goes on from.
func (r *run) applyRequest(ctx context.Context, req *Request, head *position) error {
	at, err := r.locateRequest(ctx, req, head)
	if err != nil {
		return err
	}
	switch {
	case req.Input != nil:
		return r.applyInput(ctx, at, req.Input)
	case len(req.Edits) > 0:
		r.earlyStop = &stop{reason: journal.Finished}
		return r.continueAt(ctx, at, journal.MaxSeq, true, func(p *position, caller *journal.Caller) (position, error) {
			return r.applyEdits(ctx, at, p, caller, req.Edits)
		})
	}
	if err := r.goOnWithoutInput(ctx, req, at, head); err != nil {
		return err
	}
	return r.applyAnswers(req, head)
}

// locateRequest finds the checkpoint that a request names, and refuses a request that cannot go on from there.
func (r *run) locateRequest(ctx context.Context, req *Request, head *position) (*location, error) {
	hasInput := req.Input != nil
	if hasInput && (req.Namespace != "" || len(req.Answers) > 0 || req.amends()) {
		return nil, invalid("new input goes to the top-level graph, without answers, an update or a goto")
	}
	if r.log.Saver == nil && (!hasInput || req.Checkpoint != "") {
		return nil, fmt.Errorf("only new input can run here: %w", errNoSaver)
	}

	at, err := locate(ctx, r.log, r.runtime.Graph, req.Target, head)
	if err != nil {
		return nil, err
	}
	if at.graph == nil {
		return nil, fmt.Errorf("%w: graph %q has no subgraph at %q", state.ErrMismatch, r.runtime.Graph.Name, req.Namespace)
	}
	threadIsEmpty := at.checkpoint.ID == journal.ID{}
	if threadIsEmpty && !hasInput && len(req.Edits) == 0 {
		return nil, fmt.Errorf("thread %q has nothing to continue (%w); run it with input first", req.Thread, checkpoint.ErrNotFound)
	}
	return at, nil
}

// goOnWithoutInput enters the checkpoint that a request names, or a copy of it.
func (r *run) goOnWithoutInput(ctx context.Context, req *Request, at *location, head *position) error {
	unused := false
	if at.current && req.Checkpoint != "" && len(req.Answers) == 0 {
		p, err := at.load(ctx, r.log, journal.MaxSeq)
		if err != nil {
			return err
		}
		unused = isUnused(&p)
	}
	how := continuationOf(req, at.current, unused)
	if how == inPlace {
		return r.enterInPlace(ctx, head)
	}

	upTo := uint64(journal.MaxSeq)
	if how == onCopyAtQuestion {
		var err error
		upTo, err = firstPause(ctx, r.log, at)
		if err != nil {
			return err
		}
	}
	return r.continueAt(ctx, at, upTo, how == afresh, func(p *position, caller *journal.Caller) (position, error) {
		if err := at.graph.checkPlan(p); err != nil {
			return position{}, err
		}
		cp := copyOf(p, caller)
		values, err := r.amend(at.graph, cp, p.values, req)
		if err != nil {
			return position{}, err
		}
		if how == afresh {
			return r.rerun(at.graph, p, cp, values)
		}
		return r.reopen(ctx, at.graph, p, cp, values, reopening{upTo: upTo})
	})
}

// enterInPlace goes on from the head. A head of an older version of the graph takes
// no more notes, so the run goes on from its migrated copy.
func (r *run) enterInPlace(ctx context.Context, head *position) error {
	g := r.runtime.Graph
	if err := g.checkPlan(head); err != nil {
		return err
	}
	p := *head
	if head.migrated {
		var err error
		p, err = r.reopen(ctx, g, head, copyOf(head, nil), head.values, reopening{upTo: journal.MaxSeq})
		if err != nil {
			return err
		}
	}
	r.top.enter(p)
	r.tracker.resumed(r.top)
	return nil
}

// amend adds a request's update, gotos and sends, if it has any, to the copy of a checkpoint. It returns the copy's state.
func (r *run) amend(g *Graph, cp *journal.Checkpoint, values state.Values, req *Request) (state.Values, error) {
	if !req.amends() {
		return values, nil
	}
	if appliesInput(cp) {
		return values, invalid("this checkpoint's input has not been applied yet; update it first, and then continue")
	}
	cp.Source = journal.Update
	if err := r.amendPlan(g, cp, req); err != nil {
		return values, err
	}
	if req.Update == nil {
		return values, nil
	}
	ops, err := r.collectOps(values, req.Update)
	if err != nil {
		return values, invalid("the update: %w", err)
	}
	return g.apply(values, []*result{{ops: ops}}, cp, r.encoding)
}

func (r *run) amendPlan(g *Graph, cp *journal.Checkpoint, req *Request) error {
	// The original shares this slice, and must not change.
	cp.Next = slices.Clip(cp.Next)
	for _, name := range req.Goto {
		if name == End {
			continue
		}
		n, err := g.destination(name, false)
		if err != nil {
			return invalid("goto: %w", err)
		}
		if !slices.ContainsFunc(cp.Next, func(t journal.Task) bool { return t.Node == name }) {
			cp.Next = append(cp.Next, n.task())
		}
	}
	for _, send := range req.Sends {
		sent, err := r.taskFor(g, send)
		if err != nil {
			return invalid("send to %.255q: %w", send.Worker, err)
		}
		cp.Next = append(cp.Next, sent)
	}
	if len(cp.Next) > MaxTasks {
		return invalid("the next step would have %d tasks, and the limit is %d", len(cp.Next), MaxTasks)
	}
	return nil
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
