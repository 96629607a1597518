package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/runowner"
	"github.com/heddle/heddle/observe"
)

// ReadOnly returns a runtime on the same graph and storage that can change no thread.
func (rt *Runtime) ReadOnly() (*Runtime, error) {
	if rt.Saver == nil {
		return nil, errNoSaver
	}
	cfg := rt.Config
	cfg.Saver = readOnlySaver{rt.Saver}
	cfg.Lender = nil
	cfg.Hooks = observe.Hooks{}
	cfg.CacheBytes = 0
	return New(rt.Graph, cfg), nil
}

var errReadOnly = Permanent(errors.New("a check or a replay only reads, and this would write"))

type readOnlySaver struct{ checkpoint.Saver }

// Commit implements checkpoint.Saver.
func (readOnlySaver) Commit(context.Context, checkpoint.Commit) error { return errReadOnly }

// Label implements checkpoint.Saver.
func (readOnlySaver) Label(context.Context, string, map[string]string) error { return errReadOnly }

// Renew implements checkpoint.Saver.
func (readOnlySaver) Renew(context.Context, string, []string, time.Duration) ([]string, error) {
	return nil, errReadOnly
}

// storedLevel is a graph at a stored checkpoint, whose tasks can be tried again behind a Shield.
type storedLevel struct {
	runtime *Runtime
	log     journal.Log
	owner   string
	graph   *Graph
	pos     position
	// parent is the level that has called this subgraph, from the task with the index caller.
	parent *storedLevel
	caller int
	// path prefixes node names, as a level's does.
	path string
	// known has what the notes add up to, by the seq up to which they count.
	known map[uint64]journal.Progress
}

func (rt *Runtime) storedTop(row checkpoint.Thread) storedLevel {
	return storedLevel{runtime: rt, log: rt.Log(row.ID), owner: OwnerOf(row.Labels), graph: rt.Graph}
}

// nodeOf returns the node of a planned task, or nil if the graph lacks it.
func (s *storedLevel) nodeOf(index int) *Node {
	return s.graph.Nodes[s.pos.checkpoint.Next[index].Node]
}

// below returns the level, yet without a checkpoint, of the subgraph that a task calls.
func (s *storedLevel) below(index int) storedLevel {
	node := s.pos.checkpoint.Next[index].Node
	return storedLevel{
		runtime: s.runtime,
		log:     s.log,
		owner:   s.owner,
		graph:   s.graph.subgraph(node),
		parent:  s,
		caller:  index,
		path:    s.path + node + "/",
	}
}

// at returns the level of a checkpoint in the same call of the same graph.
func (s storedLevel) at(p position) *storedLevel {
	s.pos = p
	s.known = map[uint64]journal.Progress{}
	return &s
}

// progress returns what the notes added up to at a seq.
func (s *storedLevel) progress(upTo uint64) journal.Progress {
	progress, ok := s.known[upTo]
	if !ok {
		progress = journal.Fold(s.pos.notes, upTo)
		s.known[upTo] = progress
	}
	return progress
}

// keepsWaiting reports whether a shield holds a node's task at the wait for which it had paused. It does so at a
// signal or a sleep. It lets the task past a limit, and past a child that has ended since.
func (s *storedLevel) keepsWaiting(node *Node) bool {
	isForChild := func(w journal.Wait) bool { return w.Child != "" && w.Node == s.path+node.Name }
	waitedForChild := slices.ContainsFunc(s.pos.notes, func(n *journal.Note) bool {
		return n.Stop != nil && slices.ContainsFunc(n.Stop.Waits, isForChild)
	})
	return len(node.Limits) == 0 && !waitedForChild
}

// level makes it a level of a run, with the answers and results that it had at a seq.
// The maps are shared, which is safe since a shielded task remembers nothing.
func (s *storedLevel) level(r *run, upTo uint64) *level {
	var l *level
	if s.parent == nil {
		l = r.newLevel(s.graph, nil)
		r.top = l
	} else {
		l = r.newLevel(s.graph, s.parent.task(r, s.caller, upTo))
	}
	progress := s.progress(upTo)
	l.pos = s.pos
	l.progress = journal.Progress{Answers: progress.Answers, Memos: progress.Memos}
	l.options.Before = nil
	l.options.After = nil
	l.fresh = true // so that a subgraph starts anew
	return l
}

func (s *storedLevel) task(r *run, index int, upTo uint64) *task {
	plan := &s.pos.checkpoint.Next[index]
	t := new(task)
	t.assign(s.level(r, upTo), s.graph.Nodes[plan.Node], index, plan)
	t.Write.Node = plan.Node
	return t
}

// try is one attempt of a level's task behind a Shield.
type try struct {
	index int
	// run is the one that the task belongs to, and upTo the seq up to which notes count.
	run    *journal.Run
	upTo   uint64
	shield *Shield
	// retries counts the attempts that had failed before.
	retries int
	// earlier are the calls that the trace had before this attempt.
	earlier []journal.Call
	// body, if set, is an outcome that has only the task's routes left to run.
	body *journal.Outcome
	// subgraph, if set, is the last checkpoint of the task's subgraph, which has finished.
	subgraph *storedLevel
}

// try runs a task, and returns it as it has ended. The error is never the node's own.
func (s *storedLevel) try(ctx context.Context, how try) (*task, error) {
	r := &run{runtime: s.runtime, log: s.log, record: how.run, owner: s.owner, shield: how.shield, live: new(liveRun)}
	r.encoding = encoding{needed: true, strict: s.runtime.Strict}
	r.writer = journal.NewWriter(journal.Log{}, checkpoint.Thread{}, journal.ID{}) // without a Saver it drops what it is given
	if s.owner != "" {
		ctx = runowner.With(ctx, s.owner)
	}
	r.live.ctx, r.live.cancel = context.WithCancelCause(how.shield.cover(ctx))
	defer r.live.cancel(nil)

	t := s.task(r, how.index, how.upTo)
	if how.body != nil {
		ops, err := decoded(s.graph.Schema, how.body.Write.Ops)
		if err != nil {
			return nil, err
		}
		t.Outcome = *how.body
		t.ops = ops
		t.Sends = slices.Clone(t.Sends)
		t.Write.Error = ""
	}
	t.Write.Calls = slices.Clone(how.earlier)
	if how.subgraph != nil {
		sharedOps, err := t.node.Subgraph.sharedOpsSoFar(ctx, s.log, how.subgraph.pos.lane, how.subgraph.pos.checkpoint)
		if err != nil {
			return nil, err
		}
		t.subgraph = r.newLevel(how.subgraph.graph, t)
		t.subgraph.pos = how.subgraph.pos
		t.subgraph.sharedOps = sharedOps
		t.subgraph.options.Before = nil
		t.subgraph.options.After = nil
	}

	t.err = t.attempt(r.live.ctx, how.retries+1)
	return t, context.Cause(r.live.ctx)
}
