package runs

import (
	"context"
	"errors"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/server/internal/events"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// outcome is what an attempt came to: an end, or a time to go on at.
type outcome struct {
	events.Ending
	deadline time.Time
	// stopped says that a cancel left the thread between two steps.
	stopped bool

	again time.Time
	loss  bool
}

func (a *attempt) outcomeOf(ctx context.Context, result *heddle.Result[wire.JSON]) (outcome, error) {
	out := outcome{Ending: events.Ending{Status: wire.Success, Values: a.graph.Values(result.Values), Questions: result.Interrupts}}
	if result.Status == heddle.StatusIdle {
		return out, nil
	}
	info, err := a.Storage.Thread(a.run.Thread).Info(context.WithoutCancel(ctx))
	if err != nil {
		return a.failed(ctx, err), nil
	}
	if result.Status == heddle.StatusSleeping && len(result.Interrupts) == 0 {
		return outcome{again: later(info.Due, tables.Now())}, nil
	}
	out.Paused, out.deadline = true, info.Due
	return out, nil
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// cancelled leaves the thread at rest where the run had got to.
func (a *attempt) cancelled(ctx context.Context) (outcome, error) {
	ctx = context.WithoutCancel(ctx)
	thread := a.graph.Thread(a.run.Thread)
	state, err := thread.State(ctx)
	if err == nil && a.run.Attempt > 1 && (state.Status == heddle.StatusBusy || state.Status == heddle.StatusSleeping) {
		err = thread.Cancel(ctx)
	}
	if errors.Is(err, heddle.ErrNotFound) {
		return outcome{}, heddle.ErrLost
	}
	out := outcome{Ending: events.Ending{Status: wire.Interrupted}}
	if err != nil {
		if kindOf(err) == "" {
			return outcome{}, err
		}
		return out, nil // a thread that cannot be read has nothing to stop
	}
	out.Values, out.stopped = a.graph.Values(state.Values), len(state.Interrupts) == 0
	return out, nil
}

// failed ends the run with an error, unless that looks like the database's.
func (a *attempt) failed(ctx context.Context, err error) outcome {
	ctx = context.WithoutCancel(ctx)
	state, unreadable := a.graph.Thread(a.run.Thread).State(ctx)
	failure := &wire.Failure{Kind: kindOf(err), Message: wire.ErrorText(err.Error())}
	if failure.Kind == "" {
		if unreadable != nil || state.Status != heddle.StatusError {
			a.Logger.Warn("heddle: a run stopped and will be tried again", "run", a.run.ID, "thread", a.run.Thread, "err", err)
			return outcome{again: tables.Now().Add(time.Duration(a.run.Losses+1) * time.Second), loss: true}
		}
		failure.Kind = "RunError"
	}
	if failure.Kind == "GraphRecursionError" {
		failure.Message = "the recursion limit was reached; raise config.recursion_limit, or continue the thread: " + failure.Message
	}
	a.Logger.Error("heddle: a run failed", "run", a.run.ID, "thread", a.run.Thread, "graph", a.run.Graph, "err", err)
	out := outcome{Ending: events.Ending{Status: wire.Failed, Failure: failure}}
	if unreadable == nil {
		out.Values = a.graph.Values(state.Values)
	}
	return out
}

// kindOf names an error that another attempt would meet again, and returns "" for any other.
func kindOf(err error) string {
	if errors.Is(err, heddle.ErrStepLimit) {
		return "GraphRecursionError"
	}
	if _, ok := errors.AsType[*heddle.NodeError](err); ok {
		return "NodeError"
	}
	for kind, causes := range map[string][]error{
		"InvalidUpdateError": {heddle.ErrWriteConflict},
		"ValueError":         {heddle.ErrInvalid, heddle.ErrAnswer, heddle.ErrAmbiguous, heddle.ErrUnknownNode, heddle.ErrNotFound},
		"StorageError":       {heddle.ErrMismatch, heddle.ErrDamaged, heddle.ErrPruned, crypt.ErrKey},
	} {
		for _, cause := range causes {
			if errors.Is(err, cause) {
				return kind
			}
		}
	}
	return ""
}
