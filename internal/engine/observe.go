package engine

import (
	"context"
	"errors"
	"strings"

	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/observe"
)

// observe tells the hooks that the run begins. It must come before the first
// commit, which stores the traceparent.
func (r *run) observe(req *Request) (context.Context, func(*Snapshot, error)) {
	ctx := r.withOwner(r.live.ctx)
	hooks := &r.runtime.Hooks
	isUpdate := len(req.Edits) > 0
	var ended func(observe.End)
	if hooks.Run != nil {
		ctx, ended = hooks.Run(ctx, observe.Run{
			Graph:     r.runtime.Graph.Name,
			Thread:    r.log.Thread,
			ID:        r.record.ID,
			Recovered: r.recovered,
			Update:    isUpdate,
			Previous:  r.previousTrace,
			Caller:    req.Caller,
		})
	}
	if hooks.TraceParent != nil && !r.continued {
		r.record.Trace = hooks.TraceParent(ctx)
	}
	if ended == nil {
		return ctx, func(*Snapshot, error) {}
	}
	runCtx := ctx
	return runCtx, func(s *Snapshot, err error) {
		switch {
		case isUpdate:
			ended(EndOf(runCtx, err))
		case s == nil:
			ended(observe.End{Outcome: observe.Failed, Err: err})
		default:
			ended(observe.End{Outcome: runOutcome(s.Phase, err), Err: err})
		}
	}
}

// observeStep tells the hooks that the level's open step begins. Call the function that it returns at the step's end.
func (l *level) observeStep(ctx context.Context) (context.Context, func(stop)) {
	r := l.run
	cp := l.pos.checkpoint
	hook := r.runtime.Hooks.Step
	if hook == nil || appliesInput(cp) {
		return ctx, func(stop) {}
	}
	stepCtx, ended := hook(ctx, observe.Step{
		Graph:    r.runtime.Graph.Name,
		Thread:   r.log.Thread,
		Run:      r.record.ID,
		Subgraph: strings.TrimSuffix(l.path, "/"),
		Number:   cp.Number + 1,
		Tasks:    len(cp.Next),
	})
	return stepCtx, func(stopped stop) { ended(endFor(stepCtx, stopped.reason, stopped.err)) }
}

// observeAttempt does the same for an attempt.
func (t *task) observeAttempt(ctx context.Context, number int) (context.Context, func(error)) {
	r := t.level.run
	hook := r.runtime.Hooks.Attempt
	if hook == nil || !t.visible() {
		return ctx, func(error) {}
	}
	attemptCtx, ended := hook(ctx, observe.Attempt{
		Graph:  r.runtime.Graph.Name,
		Thread: r.log.Thread,
		Run:    r.record.ID,
		Node:   t.path(),
		Task:   t.id().String(),
		Step:   t.stepNumber,
		Number: number,
	})
	return attemptCtx, func(err error) { ended(endFor(attemptCtx, t.Reason, err)) }
}

// observeCall tells the hooks that a model or tool call begins.
func (a *attempt) observeCall(ctx context.Context, span calltrace.Span) (context.Context, func(result calltrace.Result, cost float64)) {
	r := a.task.level.run
	hook := r.runtime.Hooks.Call
	if hook == nil {
		return ctx, func(calltrace.Result, float64) {}
	}
	callCtx, ended := hook(ctx, observe.Call{
		Graph:    r.runtime.Graph.Name,
		Thread:   r.log.Thread,
		Run:      r.record.ID,
		Node:     a.task.path(),
		Kind:     observe.CallKind(span.Kind),
		Name:     span.Name,
		Provider: span.Provider,
		Unknown:  span.Unknown,
		ID:       span.ID,
		Input:    span.Input,
	})
	return callCtx, func(result calltrace.Result, cost float64) {
		ended(observe.CallEnd{
			End:              EndOf(callCtx, result.Err),
			Output:           result.Output,
			Cost:             cost,
			InputTokens:      result.InputTokens,
			OutputTokens:     result.OutputTokens,
			CacheReadTokens:  result.CacheReadTokens,
			CacheWriteTokens: result.CacheWriteTokens,
		})
	}
}

// runOutcome tells from the thread's phase and the call's error how a run ended.
func runOutcome(phase string, err error) observe.Outcome {
	switch {
	case phase == PhaseBusy:
		return observe.HandedOver
	case phase == PhaseInterrupted && err == nil:
		return observe.Paused
	case phase == PhaseInterrupted && errors.Is(err, context.Canceled):
		return observe.Cancelled
	case phase == PhaseError || err != nil:
		return observe.Failed
	case phase == PhaseSleeping:
		return observe.Sleeping
	}
	return observe.OK
}

// endFor tells how a step or an attempt ended. Those can stop without an error.
func endFor(ctx context.Context, reason journal.Reason, err error) observe.End {
	switch {
	case err != nil || reason == journal.Finished:
		return EndOf(ctx, err)
	case reason == journal.Cancelled:
		return observe.End{Outcome: observe.Cancelled}
	}
	return observe.End{Outcome: observe.Paused}
}

// EndOf tells from its error how the work under ctx ended. Running out of time
// is a failure, and being cancelled is not.
func EndOf(ctx context.Context, err error) observe.End {
	end := observe.End{Outcome: observe.Failed, Err: err}
	switch {
	case err == nil:
		end.Outcome = observe.OK
	case errors.Is(err, ErrPaused):
		end.Outcome = observe.Paused
	case errors.Is(ctx.Err(), context.Canceled):
		end.Outcome = observe.Cancelled
	}
	return end
}
