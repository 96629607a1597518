package engine

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// task is one node's part in one step, over all the attempts that one call makes at it.
type task struct {
	level *level
	node  *Node
	// plannedBy is the checkpoint that planned the task, and index its place in that plan.
	plannedBy *journal.Checkpoint
	index     int
	planned   *journal.Task

	// These are copied from plannedBy and planned, since a node's context may outlive those records: see newRecord.
	seed   journal.ID
	branch uint64
	// stepNumber is the number of the checkpoint that the task's step will make.
	stepNumber int
	// failure is the error that the task is to handle, if any.
	failure *journal.Failure

	// edit takes the place of the node's body if the task stands for an update.
	edit func(*state.Draft) error

	// result is what the task has done so far. While its node runs, change it through attempt.changeTask.
	result
	// err is set if it has failed for good.
	err error
	// waits are the signals and children for which it has paused.
	waits []journal.Wait
	// subgraph is the level that it has opened, if its node is a subgraph.
	subgraph *level

	// started says that this call has run it.
	started bool
	// resultNoted says that it has finished, and that a note has its result.
	resultNoted bool
	// waitedForDatabase says that its last attempt ran out of time while a commit was slow.
	waitedForDatabase bool
	// eventNumber is how the events of a tracked run refer to it.
	eventNumber int
}

// assign makes a new task the one with an index in a level's open step.
func (t *task) assign(l *level, n *Node, index int, plan *journal.Task) {
	t.level = l
	t.node = n
	t.plannedBy = l.pos.checkpoint
	t.index = index
	t.planned = plan
	t.Task = index

	t.seed = t.plannedBy.TaskSeed()
	t.branch = t.plannedBy.Branch
	t.stepNumber = t.plannedBy.Number + 1
	t.failure = plan.Failure
}

// loadTasks returns the open step's tasks, with what they had done in earlier calls.
func (l *level) loadTasks() ([]task, error) {
	planned := l.pos.checkpoint.Next
	tasks := make([]task, len(planned))
	for i := range planned {
		n := l.graph.Nodes[planned[i].Node]
		if n == nil {
			return nil, l.graph.lacks(planned[i].Node)
		}
		t := &tasks[i]
		t.assign(l, n, i, &planned[i])

		// This stays its outcome if the run is cancelled before the task can start.
		t.Reason = journal.Cancelled
		if l.stoppedTasks != nil {
			t.subgraph = l.stoppedTasks[i].subgraph
		}
		if earlier, ok := l.progress.Outcomes[i]; ok {
			if err := t.restore(earlier); err != nil {
				return nil, err
			}
		}
	}
	return tasks, nil
}

// restore reuses an earlier outcome: all of it if the task had finished, or the
// body's writes if only its routes are left.
func (t *task) restore(earlier journal.Outcome) error {
	finished := earlier.Reason == journal.Finished
	if !finished && !earlier.OnlyRoutesLeft {
		return nil
	}
	ops, err := decoded(t.level.graph.Schema, earlier.Write.Ops)
	if err != nil {
		return err
	}
	t.ops = ops
	t.Outcome = earlier
	t.resultNoted = finished
	if !finished {
		t.Reason = journal.Cancelled
		t.Questions = nil
	}
	return nil
}

// run makes the task's attempts, and leaves its outcome in t.
func (t *task) run(ctx context.Context) {
	// Input is applied even in a cancelled run, so that it is not lost.
	if ctx.Err() != nil && t.node.Name != Start {
		return
	}
	t.started = true
	t.Carried = false
	t.Write.Node = t.node.Name
	t.Write.Error = ""
	t.Write.Retried = nil
	if t.level.run.recordsTimes() {
		began := time.Now()
		t.Write.Start = began.UnixMicro()
		defer func() { t.Write.Took = time.Since(began).Microseconds() }()
	}
	t.reportStart()

	err := t.attemptWithRetries(ctx)
	if err != nil && ctx.Err() != nil {
		// An error that follows a cancel cannot be told from one that it has caused. So the task
		// counts as cancelled, and runs again. If the failure is real it will show then.
		t.Reason = journal.Cancelled
		err = nil
	}
	t.end(err)
}

// attemptWithRetries returns the error of the last attempt.
func (t *task) attemptWithRetries(ctx context.Context) error {
	number := 1
	for {
		attemptCtx, observeEnd := t.observeAttempt(ctx, number)
		err := t.attempt(attemptCtx, number)
		observeEnd(err)
		if err == nil || ctx.Err() != nil {
			return err
		}
		// A timeout that the database has caused does not use up an attempt.
		if t.waitedForDatabase {
			continue
		}
		if t.isUpdate() || !t.node.mayRetry(number, err) {
			return err
		}
		waited := wait(ctx, t.node.backoff(number, err))
		if !waited {
			return err
		}
		t.Write.Retried = append(t.Write.Retried, errorText(err))
		number++
	}
}

// end completes the task's outcome, given the error of its last attempt.
func (t *task) end(err error) {
	t.err = nil
	switch {
	case err == nil:
	case t.node.OnError != "" && !t.isUpdate():
		t.takeErrorRoute(err)
	default:
		t.err = err
		t.Reason = journal.Failed
		t.Write.Error = errorText(err)
	}
	t.Write.Ops = t.level.graph.Schema.Stored(t.ops)
}

// takeErrorRoute finishes a failed task with no writes, and with its node's error handler as the only next task.
func (t *task) takeErrorRoute(err error) {
	handler := t.level.graph.Nodes[t.node.OnError].task()
	handler.Failure = &journal.Failure{Node: t.node.Name, Error: errorText(err)}
	if t.planned.Arg != nil {
		handler.Failure.Arg = t.planned.Arg.JSON
	}

	write := t.Write
	write.Goto = nil
	write.Routes = nil
	write.Error = handler.Failure.Error
	t.result = result{Outcome: journal.Outcome{Task: t.Task, Write: write, Sends: []journal.Task{handler}}}
}

// stop returns how the task has ended.
func (t *task) stop() stop {
	stopped := stop{reason: t.Reason, questions: t.Questions, waits: t.waits, wake: t.Wake}
	if asFailures(t.err) != nil {
		stopped.err = t.err // its subgraph has named the nodes that failed
	} else if t.err != nil {
		attempts := len(t.Write.Retried) + 1
		stopped.err = Failures{t.level.run.runtime.NodeError(t.path(), t.stepNumber, attempts, t.err)}
	}
	return stopped
}

func (t *task) isUpdate() bool { return t.edit != nil }

// id is the same in every process that runs the task.
func (t *task) id() journal.ID { return t.seed.Task(t.index) }

// key returns the idempotency key of something in the task, given its id.
func (t *task) key(id string) string {
	top := t
	for !top.level.isTop() {
		top = top.level.caller
	}
	branch := strconv.FormatUint(top.branch, 10)
	return digest(t.level.run.log.Thread, branch, id)
}

// path is the node's name, after those of the subgraph nodes around it.
func (t *task) path() string { return t.level.path + t.node.Name }

func (t *task) subgraphNamespace() string {
	return subgraphNamespace(t.level.namespace, t.plannedBy, t.index)
}

// arg returns a worker's argument. A strict run decodes a copy for each attempt, so that none sees another's changes.
func (t *task) arg() (any, error) {
	arg := t.planned.Arg
	if arg == nil {
		return nil, nil
	}
	mayShare := arg.Value != nil && !t.level.run.encoding.strict
	if mayShare || arg.JSON == nil {
		return arg.Value, nil
	}
	value, err := t.node.Arg.Decode(arg.JSON)
	if err != nil {
		return nil, Permanent(fmt.Errorf("%w: the argument sent to %q: %w; declare a migration for it", state.ErrMismatch, t.node.Name, err))
	}
	return value, nil
}

// forgetRoutes drops what the task's routes chose, so that only they run again. bodyExit is the jump that its body chose.
func (t *task) forgetRoutes(bodyExit *journal.Jump) {
	t.Write.Routes = nil
	t.Exit = bodyExit
	t.Sends = slices.DeleteFunc(slices.Clone(t.Sends), func(sent journal.Task) bool { return sent.Routed })
}

// forgetAll drops what the task wrote and chose, so that all of it runs again.
func (t *task) forgetAll() {
	t.OnlyRoutesLeft = false
	t.ops = nil
	t.Write.Goto = nil
	t.Write.Routes = nil
	t.Sends = nil
	t.Exit = nil
	t.Memory = nil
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
