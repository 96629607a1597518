package engine

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/limit"
	"github.com/heddle/heddle/internal/state"
)

// attempt is one try at a task. It is also the context that the node gets, which is
// how Once, Interrupt, Goto and the like find the task that calls them.
type attempt struct {
	context.Context
	task *task
	// number counts from 1.
	number int
	// draft is the node's own copy of the state, which records what it writes.
	draft state.Draft

	// mu guards the rest, and the task's result while the node runs, since a node may start goroutines.
	mu    sync.Mutex
	ended bool
	// pausedFor says why the task must wait. It stands even if the node drops the error that told it so.
	pausedFor journal.Reason
	// misuse fails the task, again even if the node drops the error.
	misuse error

	// route is the one that is running. It is nil while the body runs.
	route *Route
	// bodyExit is the task's Exit as it was before its routes added to it.
	bodyExit *journal.Jump

	// uses counts the calls of Interrupt, Once and the like, by name.
	uses map[string]int
	// questionCount counts the calls of Interrupt under all names.
	questionCount int
	// answeredBy has the subject who gave the last answer under each name.
	answeredBy map[string]string
	// failedEffects names the effects whose Once has returned an error.
	failedEffects []string
	// startsChildren says that the commit which must precede its first child thread is done.
	startsChildren bool
	// limited says that it has met a shared limit.
	limited bool
}

// notPaused is the pausedFor of an attempt that nothing has told to wait.
const notPaused = journal.Finished

type attemptKey struct{}

// Value implements context.Context.
func (a *attempt) Value(key any) any {
	if key == (attemptKey{}) || key == (calltrace.Key{}) {
		return a
	}
	return a.Context.Value(key)
}

func attemptOf(ctx context.Context) (*attempt, error) {
	if a, ok := ctx.Value(attemptKey{}).(*attempt); ok {
		return a, nil
	}
	return nil, errOutsideNode
}

// attempt runs the node and its routes once. If it returns nil, the task's Reason says whether it finished or paused.
func (t *task) attempt(ctx context.Context, number int) error {
	a := &attempt{Context: ctx, task: t, number: number, bodyExit: t.Exit}
	if t.node.Timeout > 0 && !t.isUpdate() {
		var cancel context.CancelFunc
		a.Context, cancel = context.WithTimeout(ctx, t.node.Timeout)
		defer cancel()
	}
	t.Questions = nil
	t.Wake = 0
	t.waits = nil
	t.waitedForDatabase = false

	err := a.runInMiddleware()
	err = safeError(err)

	timedOut := a.Err() != nil && ctx.Err() == nil
	if timedOut {
		err = fmt.Errorf("it took longer than its timeout of %v: %w", t.node.Timeout, context.DeadlineExceeded)
		t.OnlyRoutesLeft = false
		deadline, _ := a.Deadline()
		t.waitedForDatabase = t.level.run.commitWait.includes(deadline)
	}
	return a.end(err)
}

// end closes the attempt to any goroutine that the node has left behind, and
// decides how much of its work the task keeps. err is what the node returned.
func (a *attempt) end(err error) error {
	t := a.task
	a.mu.Lock()
	defer a.mu.Unlock()
	a.ended = true

	if a.misuse != nil {
		err = Permanent(a.misuse)
	}
	unfit := a.closeDraft()
	if unfit != nil {
		err = Permanent(unfit)
		t.OnlyRoutesLeft = false
	}

	t.Reason = a.pausedFor // or Finished, which the caller changes if there is an error
	paused := a.pausedFor != notPaused
	switch {
	case !paused && err == nil:
		t.OnlyRoutesLeft = false
	case t.OnlyRoutesLeft && len(t.node.Routes) > 0:
		t.forgetRoutes(a.bodyExit)
	default:
		t.forgetAll()
	}

	if paused {
		return nil
	}
	return err
}

// closeDraft encodes the writes of a body that has finished. Doing that here makes a
// value that cannot be stored fail its own task, and not the whole step.
func (a *attempt) closeDraft() error {
	t := a.task
	r := t.level.run
	if err := a.draft.Close(); err != nil {
		return err
	}
	if !t.OnlyRoutesLeft {
		return nil
	}
	if err := a.draft.EncodeOps(t.ops, r.encoding.needed); err != nil {
		return err
	}

	size := 0
	if t.node.Subgraph == nil { // the tasks inside a subgraph have each been checked
		size = state.Size(t.ops)
	}
	for _, sent := range t.Sends {
		if sent.Arg != nil {
			size += len(sent.Arg.JSON)
		}
	}
	return r.checkSize("its writes and sends take", size)
}

// runInMiddleware runs the attempt inside the user's middleware, and turns a panic in either into an error.
func (a *attempt) runInMiddleware() (err error) {
	defer recoverInto(&err)
	t := a.task
	r := t.level.run
	if err := a.draft.Open(t.level.pos.values, r.encoding.strict); err != nil {
		return Permanent(err)
	}
	middleware := r.runtime.Middleware
	if len(middleware) == 0 || !t.visible() {
		return a.runBodyAndRoutes(a)
	}

	nodeErr := errors.New("a middleware returned nil without running the node")
	ran := false
	next := func(ctx context.Context) (err error) {
		if ran {
			return a.fail(errors.New("a middleware ran the node twice; use heddle.Attempts to retry"))
		}
		ran = true
		defer func() { nodeErr = err }()
		defer recoverInto(&err)
		return a.runBodyAndRoutes(ctx)
	}
	for i := len(middleware) - 1; i >= 0; i-- {
		inner := next
		next = func(ctx context.Context) error { return middleware[i](ctx, inner) }
	}

	if err := next(a); err != nil {
		if nodeErr == nil {
			t.OnlyRoutesLeft = false // the middleware has refused a node that succeeded, so all of it must run again
		}
		return err
	}
	// A node's error stands although middleware drops it, since half of its writes must not count.
	return nodeErr
}

// runBodyAndRoutes runs the node's body, unless an earlier attempt has finished that, and then its routes.
func (a *attempt) runBodyAndRoutes(ctx context.Context) error {
	t := a.task
	if t.OnlyRoutesLeft {
		a.draft.Write(t.ops...)
	} else if err := a.runBodyUnderLimits(ctx, t.node.Limits); err != nil {
		return err
	}

	// The body may have returned nil although it was paused, or had misused a call.
	a.mu.Lock()
	pausedFor := a.pausedFor
	misuse := a.misuse
	a.mu.Unlock()
	if pausedFor != notPaused || misuse != nil {
		return misuse
	}

	ops, err := a.draft.Collect()
	if err != nil {
		return Permanent(err)
	}
	t.ops = ops
	t.OnlyRoutesLeft = true
	a.bodyExit = t.Exit
	if len(t.node.Routes) == 0 {
		return nil
	}

	for i := range t.node.Routes {
		if err := a.runRoute(ctx, &t.node.Routes[i]); err != nil {
			return err
		}
	}
	opsAfterRoutes, err := a.draft.Collect()
	if err != nil || len(opsAfterRoutes) > len(ops) {
		return Permanent(errors.New("a route wrote to the state; write in the node, and only read in its routes"))
	}
	return nil
}

func (a *attempt) runBodyUnderLimits(ctx context.Context, limits []limit.Rule) error {
	if len(limits) == 0 || a.task.isUpdate() {
		return a.runBody(ctx)
	}
	return Limited(ctx, limits[0], func(ctx context.Context) error {
		return a.runBodyUnderLimits(ctx, limits[1:])
	})
}

func (a *attempt) runBody(ctx context.Context) error {
	t := a.task
	if t.isUpdate() {
		return t.edit(&a.draft)
	}
	if t.node.Name == Start {
		input, err := decoded(t.level.graph.Schema, t.plannedBy.Input)
		a.draft.Write(input...)
		return Permanent(err)
	}

	arg, err := t.arg()
	if err != nil {
		return err
	}
	if t.node.Subgraph != nil {
		return a.runSubgraph(ctx, arg)
	}
	return t.node.Body(ctx, a.draft.State, arg)
}

func (a *attempt) runRoute(ctx context.Context, route *Route) error {
	a.mu.Lock()
	a.route = route
	a.mu.Unlock()

	target, err := route.Choose(ctx, a.draft.State)
	if err != nil {
		return fmt.Errorf("route: %w", err)
	}
	if target == "" {
		return nil
	}
	return a.jump(target)
}

// changeTask is how a call from inside a node changes its task. It refuses once the
// attempt has ended. An error from change is a misuse, and fails the task.
func (a *attempt) changeTask(change func(*task) error) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.ended {
		return errTaskHasEnded
	}
	if err := change(a.task); err != nil {
		return a.failLocked(err)
	}
	return nil
}

// pause makes the task wait, and returns the error for the node to pass on.
func (a *attempt) pause(stopped stop) error {
	err := a.changeTask(func(t *task) error {
		a.pausedFor = max(a.pausedFor, stopped.reason)
		t.Questions = append(t.Questions, stopped.questions...)
		t.Wake = journal.Sooner(t.Wake, stopped.wake)
		t.waits = append(t.waits, stopped.waits...)
		return nil
	})
	if err != nil {
		return err
	}
	return Permanent(ErrPaused)
}

func (a *attempt) isPaused() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.pausedFor != notPaused
}

// fail records a misuse, which fails the task, and returns it for the node to pass on.
func (a *attempt) fail(misuse error) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.failLocked(misuse)
}

func (a *attempt) failLocked(misuse error) error {
	if a.misuse == nil {
		a.misuse = misuse
	}
	return Permanent(misuse)
}
