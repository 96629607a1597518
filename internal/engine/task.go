package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// The wait before a second attempt, and the most that its doubling reaches.
const (
	defaultBackoff    = 500 * time.Millisecond
	defaultMaxBackoff = time.Minute
)

// task is one planned run of a node, over all its attempts in one call.
type task struct {
	origin
	// These three may serve a later task once this one has ended. A context that
	// outlives its node reaches them only through attempt.record, which refuses.
	*result
	step *journal.Step // the checkpoint that planned the task
	plan *journal.Task

	// edit replaces the node's body in an update.
	edit func(*state.Draft) error

	// eventNumber is the task's in the events of a tracked run.
	eventNumber int

	started, saved bool
	// waitedForDatabase says that the last attempt ran out of time while it waited for the database.
	waitedForDatabase bool
	// waits are the signals and children for which it has paused.
	waits    []journal.Wait
	err      error
	subgraph *level
	// first spares the usual, only attempt an allocation.
	first attempt
}

// origin is the part of a task that never changes.
type origin struct {
	level *level
	node  *Node
	index int
	// seed, branch and stepNumber follow from the checkpoint that planned it.
	seed       journal.ID
	branch     uint64
	stepNumber int
	failure    *journal.Failure
}

// assign makes t the task with an index in a level's open step.
func (t *task) assign(l *level, n *Node, index int, plan *journal.Task, into *result) {
	step := l.pos.step
	t.origin = origin{level: l, node: n, index: index, seed: step.TaskSeed(), branch: step.Branch, stepNumber: step.Number + 1, failure: plan.Failure}
	t.result, t.step, t.plan = into, step, plan
	t.Task = index
}

// tasks returns the open step's tasks, with what they had done in earlier calls.
func (l *level) tasks() ([]task, error) {
	step := l.pos.step
	tasks := make([]task, len(step.Next))
	results := l.only[:]
	clear(results)
	if len(tasks) > 1 {
		results = make([]result, len(tasks))
	}
	for i := range tasks {
		t := &tasks[i]
		t.assign(l, l.graph.Nodes[step.Next[i].Node], i, &step.Next[i], &results[i])
		if t.node == nil {
			return nil, l.graph.lacks(t.plan.Node)
		}
		t.Reason = journal.Cancelled // until it runs
		if l.stoppedTasks != nil {
			t.subgraph = l.stoppedTasks[i].subgraph
		}
		if before, ok := l.progress.Outcomes[i]; ok && (before.Reason == journal.Finished || before.BodyDone) {
			var err error
			t.ops, err = decoded(l.graph.Schema, before.Write.Ops)
			if err != nil {
				return nil, err
			}
			t.Outcome, t.saved = before, before.Reason == journal.Finished
			if !t.saved {
				t.Reason, t.Questions = journal.Cancelled, nil
			}
		}
	}
	return tasks, nil
}

func (t *task) id() journal.ID { return t.seed.Task(t.index) }

// key returns the idempotency key of something in the task, given its id.
func (t *task) key(id string) string {
	top := t
	for top.level.caller != nil {
		top = top.level.caller
	}
	return digest(t.level.run.log.Thread, strconv.FormatUint(top.branch, 10), id)
}

func (t *task) path() string { return t.level.path + t.node.Name }

func (t *task) subgraphNamespace() string {
	return subgraphNamespace(t.level.namespace, t.step, t.index)
}

// run makes the task's attempts, and leaves the outcome in t.
func (t *task) run(ctx context.Context) {
	if ctx.Err() != nil && t.node.Name != Start {
		return
	}
	t.started, t.Write.Node, t.Write.Error, t.Write.Retried = true, t.node.Name, "", nil
	t.Carried = false
	if t.level.run.keepsTrace() {
		start := time.Now()
		t.Write.Start = start.UnixMicro()
		defer func() { t.Write.Took = time.Since(start).Microseconds() }()
	}
	t.reportStart()
	for number := 1; ; number++ {
		t.err = t.observedAttempt(ctx, number)
		for t.waitedForDatabase && t.err != nil && ctx.Err() == nil { // that is no fault of the node's
			t.err = t.observedAttempt(ctx, number)
		}
		if t.err == nil || ctx.Err() != nil || number >= t.node.Attempts || journal.IsPermanent(t.err) || t.edit != nil {
			break
		}
		if !wait(ctx, t.node.backoff(number, t.err)) {
			break
		}
		t.Write.Retried = append(t.Write.Retried, errorText(t.err))
	}
	switch {
	case t.err == nil:
	case ctx.Err() != nil:
		t.Reason, t.err = journal.Cancelled, nil
	case t.node.OnError != "" && t.edit == nil:
		t.takeErrorRoute()
	default:
		t.Reason, t.Write.Error = journal.Failed, errorText(t.err)
	}
	t.Write.Ops = t.level.graph.Schema.Stored(t.ops)
}

// takeErrorRoute finishes a failed task with a jump to its handler and nothing else.
func (t *task) takeErrorRoute() {
	handler := t.level.graph.Nodes[t.node.OnError].task()
	handler.Failure = &journal.Failure{Node: t.node.Name, Error: errorText(t.err)}
	if t.plan.Arg != nil {
		handler.Failure.Arg = t.plan.Arg.JSON
	}
	t.Write.Goto, t.Write.Routes, t.Write.Error = nil, nil, handler.Failure.Error
	*t.result = result{Outcome: journal.Outcome{Task: t.Task, Write: t.Write, Sends: []journal.Task{handler}}}
	t.err = nil
}

// backoff returns the wait after a failed attempt: the error's own, or else a
// doubling one of which the upper half is random, so that retries spread out.
func (n *Node) backoff(attempt int, err error) time.Duration {
	var delayed interface{ RetryAfter() time.Duration }
	if errors.As(err, &delayed) && delayed.RetryAfter() > 0 {
		return delayed.RetryAfter()
	}
	delay, most := n.Backoff, cmp.Or(n.MaxBackoff, defaultMaxBackoff)
	if n.MaxBackoff == 0 {
		delay = defaultBackoff
	}
	for ; attempt > 1 && delay > 0 && delay < most/2+1; attempt-- {
		delay *= 2
	}
	if attempt > 1 && delay > 0 {
		delay = most
	}
	delay = min(delay, most)
	return delay - rand.N(delay/2+1)
}

// wait reports whether d passed before ctx ended.
func wait(ctx context.Context, d time.Duration) bool {
	if d <= 0 {
		return ctx.Err() == nil
	}
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return true
	case <-ctx.Done():
		return false
	}
}

// arg returns a worker's argument. A strict run decodes a copy for each attempt.
func (t *task) arg() (any, error) {
	arg := t.plan.Arg
	if arg == nil {
		return nil, nil
	}
	if arg.JSON == nil || arg.Value != nil && !t.level.run.encoding.strict {
		return arg.Value, nil
	}
	value, err := t.node.Arg.Decode(arg.JSON)
	if err != nil {
		return nil, Permanent(fmt.Errorf("%w: the argument sent to %q: %w; declare a migration for it", state.ErrMismatch, t.node.Name, err))
	}
	return value, nil
}

// keepBody drops what the task's routes chose, so that only they run again.
func (t *task) keepBody(exit *journal.Jump) {
	t.Write.Routes, t.Exit = nil, exit
	t.Sends = slices.DeleteFunc(slices.Clone(t.Sends), func(sent journal.Task) bool { return sent.Routed })
}
