package runs

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/crypt"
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
}

// outcome is what an attempt came to: an end, or a time to go on at.
type outcome struct {
	events.Ending
	deadline time.Time
	// stopped says that a cancel left the thread between two steps.
	stopped bool

	again time.Time
	loss  bool
}

// work is a job's whole life.
func (s *Scheduler) work(jobCtx context.Context, job int64, thread, id string) (early time.Duration, err error) {
	// The job's own context also ends when the job is replaced, which the run must not take for a cancel.
	base := context.WithoutCancel(jobCtx)
	ctx, cancel := context.WithCancelCause(base)
	defer cancel(nil)
	run, early, err := s.claim(base, job, thread, id)
	if err != nil {
		if err = ignoreGone(err); err != nil {
			s.Logger.Error("heddle: a run could not be started, and will be tried again", "run", id, "thread", thread, "err", err)
		}
		return 0, err
	}
	if run == nil {
		return early, nil
	}
	defer s.listen(id, cancel)()
	a := &attempt{Scheduler: s, run: run, graph: s.Graphs[run.Graph]}
	a.narrator, a.tape = events.NewNarrator(run, a.graph, s.Logger), newTape(base, a, cancel)
	out, err := a.execute(a.callerContext(ctx))
	rest := a.tape.close()
	if err == nil {
		err = a.conclude(base, out, rest)
	}
	if errors.Is(err, errFenced) || errors.Is(err, heddle.ErrLost) {
		s.Logger.Warn("heddle: a run was taken over or deleted, and stopped here", "run", id, "thread", thread)
		return 0, nil
	}
	if err = ignoreGone(err); err != nil { // the sweep finds it once its lease has run out
		s.Logger.Error("heddle: a run's end could not be saved", "run", id, "thread", thread, "err", err)
	}
	return 0, nil
}

func ignoreGone(err error) error {
	if wire.Is(err, http.StatusNotFound) {
		return nil
	}
	return err
}

// claim starts an attempt, if the job is still the run's and its turn has come.
func (s *Scheduler) claim(ctx context.Context, job int64, thread, id string) (run *tables.Run, early time.Duration, err error) {
	err = s.DB.OnThread(ctx, thread, func(ctx context.Context, tx *tables.Tx, t *tables.Thread) error {
		run, early = nil, 0
		found, err := tx.Run(ctx, id)
		if err != nil || found == nil || found.Job != job || found.Working {
			return err
		}
		if early = time.Until(found.Due); early > 0 {
			return nil
		}
		next, err := tx.NextInTurn(ctx, thread)
		if err != nil {
			return err
		}
		if next.ID != id { // one that was due sooner has come in between
			found.Job = 0
			if err := tx.SaveHead(ctx, found); err != nil {
				return err
			}
			return s.advance(ctx, tx, thread)
		}
		run = found
		if run.Status, run.Working, run.Attempt = wire.Running, true, run.Attempt+1; run.Started.IsZero() {
			run.Started = tables.Now()
		}
		if err := tx.SaveHead(ctx, run); err != nil {
			return err
		}
		narrator := events.NewNarrator(run, nil, s.Logger)
		narrator.Began()
		return s.Log.Append(ctx, tx, t, id, run.Owner, narrator.Take())
	})
	return run, early, err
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

// catchUp logs the steps below a number that earlier attempts saved and did not log.
func (a *attempt) catchUp(ctx context.Context, below int) (bool, error) {
	if a.run.Losses == 0 {
		return false, nil
	}
	found, err := a.narrator.CatchUp(ctx, a.Log, below)
	if err == nil {
		a.tape.add(a.narrator.Take())
		a.tape.flush() // or a second try would tell of them again
	}
	return found, err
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
	caughtUp := false
	if before.ID != "" {
		if caughtUp, err = a.catchUp(ctx, math.MaxInt); err != nil {
			return nil, err
		}
	}
	accepted := false
	for e, err := range catalog.Handle(a.graph, a.run.Thread, target).Stream(ctx, cmd, a.narrator.Kinds(), optionsOf(a.run)...) {
		if err != nil {
			return nil, err
		}
		if !accepted {
			accepted = true
			// Until this attempt claimed the thread, an earlier one could still save a step.
			below := e.Step
			if e.Kind == heddle.EventDone {
				below = math.MaxInt
			}
			if e.Namespace == "" {
				late, err := a.catchUp(ctx, below)
				if err != nil {
					return nil, err
				}
				caughtUp = caughtUp || late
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
		"InvalidUpdateError": {heddle.ErrConflict},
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
