package engine

import (
	"context"

	"github.com/heddle/heddle/internal/hook"
	"github.com/heddle/heddle/internal/journal"
)

// observe tells the Observer, if there is one, that the run begins. It must come
// before the first flush, which stores the trace reference.
func (r *run) observe(req *Request) (context.Context, func(*Snapshot, error)) {
	ctx, observer := r.withOwner(r.live.ctx), r.runtime.Observer
	if observer == nil {
		return ctx, func(*Snapshot, error) {}
	}
	ctx, trace, end := observer.Run(ctx, hook.Run{
		Graph: r.runtime.Graph.Name, Thread: r.log.Thread, ID: r.record.ID, Previous: r.previousTrace, Recovered: r.recovered,
		Caller: req.Caller, Update: len(req.Edits) > 0})
	if !r.joined {
		r.record.Trace = trace
	}
	return ctx, func(s *Snapshot, err error) {
		if s == nil {
			end(PhaseError, err)
		} else {
			end(s.Phase, err)
		}
	}
}

func (l *level) observedStep(ctx context.Context) (stop, []journal.Outcome) {
	rt, step := l.run.runtime, l.pos.step
	if rt.Observer == nil || step.Next[0].Node == Start {
		return l.step(ctx)
	}
	ctx, end := rt.Observer.Step(ctx, hook.Step{Graph: rt.Graph.Name, Path: l.path, Number: step.Number + 1, Tasks: len(step.Next)})
	stopped, unsaved := l.step(ctx)
	end(stopped.err)
	return stopped, unsaved
}

func (t *task) observedAttempt(ctx context.Context, number int) error {
	rt := t.level.run.runtime
	if rt.Observer == nil || !t.visible() {
		return t.attempt(ctx, number)
	}
	ctx, end := rt.Observer.Attempt(ctx, hook.Attempt{Graph: rt.Graph.Name, Node: t.path(), Task: t.id().String(), Step: t.stepNumber, Number: number})
	err := t.attempt(ctx, number)
	end(err == nil && t.Reason != journal.Finished, err)
	return err
}
