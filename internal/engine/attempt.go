package engine

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/limit"
	"github.com/heddle/heddle/internal/state"
)

// attempt is one try of a task, and the context that its node gets.
type attempt struct {
	context.Context
	task   *task
	number int
	draft  state.Draft

	// mu guards the rest, and the task's outcome while the node runs.
	mu    sync.Mutex
	ended bool
	// route is the one that is running, if the body is done.
	route *Route
	// uses counts the calls of each named Interrupt, Once and Sleep.
	uses map[string]int
	// questions counts the calls of Interrupt under all names.
	questions int
	// answeredBy has the subject who gave the last answer under each name.
	answeredBy map[string]string
	// failedEffects names the effects whose Once has returned an error.
	failedEffects []string
	// startsChildren says that it has made ready to start children, and limited that it has met a limit.
	startsChildren, limited bool
	// bodyExit is the task's Exit before its routes added to it.
	bodyExit *journal.Jump
	// pausedFor is set, once and for all, when the task must wait.
	pausedFor journal.Reason
	// fault is a misuse that fails the task even if the node drops the error.
	fault error
}

type attemptKey struct{}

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

func recoverInto(err *error) {
	if p := recover(); p != nil {
		*err = &panicError{p, debug.Stack()}
	}
}

// attempt runs the node and its routes once. A nil error with a Reason other
// than Finished is a pause.
func (t *task) attempt(ctx context.Context, number int) error {
	a := &t.first
	if a.task != nil {
		a = new(attempt)
	}
	a.Context, a.task, a.number, a.bodyExit = ctx, t, number, t.Exit
	if t.node.Timeout > 0 && t.edit == nil {
		var cancel context.CancelFunc
		a.Context, cancel = context.WithTimeout(ctx, t.node.Timeout)
		defer cancel()
	}
	t.Questions, t.Wake, t.waits, t.waitedForDatabase = nil, 0, nil, false
	err := safeError(a.runInMiddleware())
	if a.Err() != nil && ctx.Err() == nil {
		err = fmt.Errorf("it took longer than its timeout of %v: %w", t.node.Timeout, context.DeadlineExceeded)
		t.BodyDone = false
		deadline, _ := a.Deadline()
		t.waitedForDatabase = t.level.run.commitWait.includes(deadline)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.ended = true
	if a.fault != nil {
		err = Permanent(a.fault)
	}
	if misuse := a.draft.Close(); misuse != nil {
		err, t.BodyDone = Permanent(misuse), false
	}
	if t.BodyDone {
		if unfit := a.encodeWrites(); unfit != nil {
			err, t.BodyDone = Permanent(unfit), false
		}
	}
	t.Reason = a.pausedFor
	if a.pausedFor != journal.Finished {
		err = nil
	} else if err == nil {
		t.BodyDone = false
		return nil
	}
	t.BodyDone = t.BodyDone && len(t.node.Routes) > 0
	if t.BodyDone {
		t.keepBody(a.bodyExit)
	} else {
		t.ops, t.Write.Goto, t.Write.Routes, t.Sends, t.Exit, t.Child = nil, nil, nil, nil, nil, nil
	}
	return err
}

// safeError replaces an error whose methods panic, as those of a nil pointer do.
func safeError(err error) (safe error) {
	if err == nil {
		return nil
	}
	defer func() {
		if p := recover(); p != nil {
			safe = Permanent(fmt.Errorf("it returned a %T that panics (%v); return a plain nil for success", err, p))
		}
	}()
	_, _, _ = err.Error(), journal.IsPermanent(err), new(Node).backoff(1, err)
	return err
}

// runInMiddleware runs the attempt inside the middleware, and catches their panics.
func (a *attempt) runInMiddleware() (err error) {
	defer recoverInto(&err)
	t := a.task
	if err := a.draft.Open(t.level.pos.values, t.level.run.encoding.strict); err != nil {
		return Permanent(err)
	}
	middleware := t.level.run.runtime.Middleware
	if len(middleware) == 0 || t.node.Name == Start || t.edit != nil {
		return a.runBodyAndRoutes(a)
	}
	// A node's error stands although middleware drops it: half its writes must not commit.
	inner := errors.New("a middleware returned nil without running the node")
	calls := 0
	next := func(ctx context.Context) (err error) {
		calls++
		if calls > 1 {
			return a.fail(errors.New("a middleware ran the node twice; use heddle.Attempts to retry"))
		}
		defer func() { inner = err }()
		defer recoverInto(&err)
		return a.runBodyAndRoutes(ctx)
	}
	for i := len(middleware) - 1; i >= 0; i-- {
		rest := next
		next = func(ctx context.Context) error { return middleware[i](ctx, rest) }
	}
	if err := next(a); err != nil {
		t.BodyDone = t.BodyDone && inner != nil
		return err
	}
	return inner
}

// runBodyAndRoutes runs the body, unless an earlier attempt finished it, and then the routes.
func (a *attempt) runBodyAndRoutes(ctx context.Context) error {
	t := a.task
	if t.BodyDone {
		a.draft.Write(t.ops...)
	} else if err := a.runBodyUnderLimits(ctx, t.node.Limits); err != nil {
		return err
	}
	a.mu.Lock()
	paused, fault := a.pausedFor != journal.Finished, a.fault
	a.mu.Unlock()
	if paused || fault != nil {
		return fault
	}
	ops, err := a.draft.Collect()
	if err != nil {
		return Permanent(err)
	}
	t.ops, t.BodyDone, a.bodyExit = ops, true, t.Exit
	if len(t.node.Routes) == 0 {
		return nil
	}
	for i := range t.node.Routes {
		if err := a.runRoute(ctx, &t.node.Routes[i]); err != nil {
			return err
		}
	}
	if after, err := a.draft.Collect(); err != nil || len(after) > len(ops) {
		return Permanent(errors.New("a route wrote to the state; write in the node, and only read in its routes"))
	}
	return nil
}

func (a *attempt) runBodyUnderLimits(ctx context.Context, limits []limit.Rule) error {
	if len(limits) == 0 || a.task.edit != nil {
		return a.runBody(ctx)
	}
	return Limited(ctx, limits[0], func(ctx context.Context) error { return a.runBodyUnderLimits(ctx, limits[1:]) })
}

func (a *attempt) runBody(ctx context.Context) error {
	t := a.task
	if t.edit != nil {
		return t.edit(&a.draft)
	}
	if t.node.Name == Start {
		input, err := decoded(t.level.graph.Schema, t.step.Input)
		a.draft.Write(input...)
		return Permanent(err)
	}
	arg, err := t.arg()
	if err != nil {
		return err
	}
	if t.node.Child != nil {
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

// encodeWrites encodes the task's ops, so that a value that cannot be stored fails this
// task and not its step.
func (a *attempt) encodeWrites() error {
	t, r := a.task, a.task.level.run
	if err := a.draft.EncodeOps(t.ops, r.encoding.needed); err != nil {
		return err
	}
	size := state.Size(t.ops)
	if t.node.Child != nil {
		size = 0 // its own tasks have each been checked
	}
	for _, sent := range t.Sends {
		if sent.Arg != nil {
			size += len(sent.Arg.JSON)
		}
	}
	return r.checkSize("its writes and sends take", size)
}

// fail notes a misuse and returns it.
func (a *attempt) fail(err error) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.failLocked(err)
}

func (a *attempt) failLocked(err error) error {
	if a.fault == nil {
		a.fault = err
	}
	return Permanent(err)
}
