package runs

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/hook"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/events"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// maxLosses bounds the workers that one run may lose. The runtime gives up
// sooner on a run that makes no progress between them.
const maxLosses = 20

// errFenced means that the attempt is no longer the run's latest.
var errFenced = errors.New("another worker has taken the run")

// attempt is one worker's hold on a run.
type attempt struct {
	*Scheduler
	run      *tables.Run
	graph    *wire.Graph
	narrator *events.Narrator
	tape     *tape
	caughtUp bool
}

func (a *attempt) callerContext(ctx context.Context) context.Context {
	caller := Caller{a.run.Owner, a.run.Secrets}
	if caller.Secrets == nil {
		a.mu.Lock()
		caller.Secrets = a.secrets[a.run.ID]
		a.mu.Unlock()
	}
	return hook.WithStoreLabel(context.WithValue(ctx, callerKey{}, caller), a.run.Owner)
}

// fenced runs change in a transaction, with the run's head, if the attempt is still its latest.
func (a *attempt) fenced(ctx context.Context, change func(context.Context, *tables.Tx, *tables.Thread, *tables.Run) error) error {
	const tries = 5
	for try := 1; ; try++ {
		err := a.DB.OnThread(ctx, a.run.Thread, func(ctx context.Context, tx *tables.Tx, t *tables.Thread) error {
			head, err := tx.RunHead(ctx, a.run.ID)
			if err != nil {
				return err
			}
			if head == nil || !head.Working || head.Attempt != a.run.Attempt {
				return errFenced
			}
			return change(ctx, tx, t, head)
		})
		if ignoreGone(err) == nil || errors.Is(err, errFenced) || errors.Is(err, errRollBack) || try == tries {
			return err
		}
		time.Sleep(time.Duration(try*try) * 100 * time.Millisecond)
	}
}

// execute runs the graph until it stops. An error means that the attempt has no more say.
func (a *attempt) execute(ctx context.Context) (outcome, error) {
	out, err := a.drive(ctx)
	if err == nil && out.again.IsZero() { // it may have ended without an event
		if _, err := a.catchUp(context.WithoutCancel(ctx), math.MaxInt); err != nil {
			a.Logger.Warn("heddle: a run's stream may lack steps of its earlier attempts", "run", a.run.ID, "err", err)
		}
	}
	return out, err
}

func (a *attempt) drive(ctx context.Context) (outcome, error) {
	if a.run.Cancel != "" {
		return a.cancelled(ctx)
	}
	if a.run.Losses >= maxLosses {
		out, err := a.cancelled(ctx)
		out.Status, out.Failure = wire.Failed, &wire.Failure{Kind: "WorkerLost",
			Message: fmt.Sprintf("the run has lost its worker or its database %d times; look in the server's log for the cause", a.run.Losses)}
		return out, err
	}
	for {
		result, err := a.stream(ctx)
		switch _, ofNode := errors.AsType[*heddle.NodeError](err); {
		case err == nil:
			return a.outcomeOf(ctx, result)
		case errors.Is(context.Cause(ctx), heddle.ErrCancelled), !ofNode && errors.Is(err, heddle.ErrCancelled):
			return a.cancelled(ctx)
		case ofNode:
		case errors.Is(err, heddle.ErrLost):
			return outcome{}, err
		case errors.Is(err, heddle.ErrShutdown), errors.Is(context.Cause(ctx), heddle.ErrShutdown):
			return outcome{again: tables.Now()}, nil
		case errors.Is(err, heddle.ErrBusy):
			if err = a.awaitThread(ctx); err == nil {
				continue
			}
		}
		return a.failed(ctx, err), nil
	}
}

// catchUp tells, once, of the steps below a number that earlier attempts saved and
// did not log. They can save steps until this attempt has claimed the thread.
func (a *attempt) catchUp(ctx context.Context, below int) (found bool, err error) {
	if a.run.Losses == 0 || a.caughtUp {
		return false, nil
	}
	a.caughtUp = true
	return a.narrator.CatchUp(ctx, a.Log, below)
}

func (a *attempt) stream(ctx context.Context) (*heddle.Result[wire.JSON], error) {
	var before heddle.Snapshot[wire.JSON]
	target := targetOf(a.run)
	if a.run.Kwargs.Input == nil || a.run.Attempt > 1 {
		var err error
		if before, err = a.graph.Thread(a.run.Thread).State(ctx); err != nil && target.ID == "" {
			return nil, err
		}
	}
	cmd, err := commandOf(a.run, before.Interrupts)
	if err != nil {
		return nil, err
	}
	accepted, underWay := false, false
	for e, err := range catalog.Handle(a.graph, a.run.Thread, target).Stream(ctx, cmd, a.narrator.Kinds(), optionsOf(a.run)...) {
		if err != nil {
			return nil, err
		}
		if !accepted {
			accepted = true
			below := e.Step
			if e.Kind == heddle.EventDone {
				below = math.MaxInt
			}
			caughtUp, err := a.catchUp(ctx, below)
			if err != nil {
				return nil, err
			}
			if ids := answered(cmd.Answers, before.Interrupts); len(ids) > 0 {
				a.narrator.Answered(ids)
			}
			// A checkpoint that comes first is the state that the run starts from.
			if before.ID != "" && !caughtUp && e.Kind != heddle.EventCheckpoint && cmd.Update == nil && (target.ID == "" || target.ID == before.ID) {
				a.narrator.Resumed(&before)
			}
		}
		if e.Kind == heddle.EventDone {
			return e.Result, nil
		}
		a.narrator.Tell(e)
		a.tape.add(a.narrator.Take())
		if e.Kind == heddle.EventTaskStart && !underWay { // a client is waiting for the first state
			underWay = true
			a.tape.hurry()
		}
	}
	return nil, errors.New("the run's stream ended without a result")
}

// awaitThread waits a little for whoever else has the thread: an update, a run of
// the library's, or an earlier attempt. One whose process is gone is cancelled.
func (a *attempt) awaitThread(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return nil
	case <-time.After(100 * time.Millisecond):
	}
	thread := a.Storage.Thread(a.run.Thread)
	info, err := thread.Info(ctx)
	if err != nil || info.Status != heddle.StatusBusy || time.Since(info.Due) < a.cfg.Lease {
		return err
	}
	return thread.Cancel(ctx)
}
