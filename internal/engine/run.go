package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/track"
)

// Request is one call on a thread.
type Request struct {
	Target
	// Input starts a new run. Without it the run goes on from a checkpoint,
	// after taking any Answers, Update, Goto and Sends.
	Input   func(*state.Draft) error
	Answers map[string][]byte
	Update  func(*state.Draft) error
	Goto    []string
	Sends   []SendTo
	// Edits add a checkpoint as if these nodes had run, and nothing runs.
	Edits []Edit

	Key      string
	Options  journal.Options
	Listener Listener

	// Overdue makes the request a recovery: it does nothing unless the thread is
	// overdue, and hands the run back if its context ends.
	Overdue bool
	// Row, if set, is the thread's row as it has just been read, or zero if there was none.
	Row *checkpoint.Thread
	// Labels are merged into the thread's by the run's first commit.
	Labels map[string]string

	// Tracking is set by a server.
	Tracking *Tracking
	// AskedBy, if set, is the run whose question the Answers are for. They are
	// refused if the thread has had another run since.
	AskedBy string
	// Lenient lets Answers pass that LangGraph's clients expect to; see usableAnswers.
	Lenient bool
	// Translate, if set, turns Answers into those that the waiting questions take.
	Translate func(answers map[string][]byte, waiting []journal.Question) (map[string][]byte, error)

	// Steer lets Input join a run that is under way. Letter is Input as a mailbox holds it.
	Steer  bool
	Letter *journal.Letter
	// Caller is the trace reference of whoever asked for the run from another process.
	Caller string
}

// SendTo is a task for a worker, with the JSON of its argument.
type SendTo struct {
	Worker string
	Arg    []byte
}

// Edit is one node's part in an update.
type Edit struct {
	Node  string // inferred if empty
	Write func(*state.Draft) error
}

// run is one call's hold on a thread.
type run struct {
	runtime  *Runtime
	log      journal.Log
	writer   *journal.Writer
	live     *liveRun
	listener Listener
	encoding encoding
	handBack bool
	// shield is set if the run only tries a stored task again.
	shield *Shield

	// tracker is set if the run is tracked, and owner if a server has given the thread one.
	tracker *tracker
	owner   string
	// subject is whose data the thread holds, within its owner.
	subject string

	// row is the thread's as the run found it.
	row          checkpoint.Thread
	inbox        inbox
	hasChildren  atomic.Bool
	childrenMade atomic.Int64

	record     *journal.Run
	durability journal.Durability
	top        *level
	// index holds the labels of indexed fields, as the thread has them.
	index   map[string]string
	effects sync.Map // name to *threadEffect

	// joined says that record is an earlier call's, and recovered that this
	// call's process died or shut down.
	joined, recovered bool
	previousTrace     string

	// earlyStop is why there is nothing to run, if that is known from the start.
	earlyStop *stop

	commitWait longWait
	// unsaved says that the run's last commits are still to be made, since its caller left during an outage.
	unsaved bool
}

// Do performs a request, and returns the thread as it leaves it. The snapshot
// is nil if the request was refused, or its end could not be saved.
func (rt *Runtime) Do(ctx context.Context, req *Request) (*Snapshot, error) {
	if req.Steer {
		return rt.steer(ctx, req)
	}
	end, err := rt.do(ctx, req)
	if end == nil && req.Letter != nil && errors.Is(err, ErrInvalid) {
		return nil, rt.refuseInput(ctx, *req.Row, req.Letter, err)
	}
	return end, err
}

func (rt *Runtime) do(ctx context.Context, req *Request) (*Snapshot, error) {
	r, err := rt.newRun(ctx, req)
	if err != nil {
		return nil, err
	}
	defer r.finish(ctx)
	if past, err := r.begin(r.live.ctx, req); past != nil || err != nil {
		return past, err
	}
	ctx, ended := r.observe(req)
	end, err := r.execute(ctx)
	ended(end, err)
	return end, err
}

// Start saves a request and returns its run's id. The run goes on in the
// background, until it stops or Shutdown hands it over.
func (rt *Runtime) Start(ctx context.Context, req *Request) (string, error) {
	if rt.Saver == nil {
		return "", fmt.Errorf("Start: %w", errNoSaver)
	}
	if req.Steer {
		return rt.startSteering(ctx, req)
	}
	return rt.start(ctx, req)
}

func (rt *Runtime) start(ctx context.Context, req *Request) (string, error) {
	r, err := rt.newRun(context.WithoutCancel(ctx), req)
	if err != nil {
		return rt.notStarted(ctx, req, nil, err)
	}
	if past, err := r.begin(ctx, req); past != nil || err != nil {
		r.live.remove()
		return rt.notStarted(ctx, req, past, err)
	}
	runCtx, ended := r.observe(req)
	if err := r.commit(runCtx); err != nil {
		ended(nil, err)
		r.live.remove()
		return rt.notStarted(ctx, req, nil, err)
	}
	go func() {
		defer r.live.remove()
		end, err := r.execute(runCtx)
		// A node's failure is on the thread for all to read; this is for the rest.
		ended(end, err)
		if end == nil {
			rt.Logger.Error("heddle: background run stopped", "graph", rt.Graph.Name, "thread", req.Thread, "err", err)
		}
	}()
	return r.record.ID, nil
}

// notStarted answers a Start that began no run, which is no error if the thread
// already holds the request.
func (rt *Runtime) notStarted(ctx context.Context, req *Request, past *Snapshot, err error) (string, error) {
	if past != nil {
		return req.Key, nil
	}
	if req.Key != "" && errors.Is(err, ErrBusy) {
		if seq, readErr := rt.Log(req.Thread).Request(ctx, req.Key); readErr == nil && seq != 0 {
			if err := req.checkRepeats(ctx, rt.Log(req.Thread), seq); err != nil {
				return "", err
			}
			return req.Key, nil
		}
	}
	return "", err
}

func (rt *Runtime) newRun(ctx context.Context, req *Request) (*run, error) {
	if rt.Graph == nil {
		return nil, errNeedsTheGraph
	}
	if err := errors.Join(checkThreadID(req.Thread), blockOtherThread(ctx)); err != nil {
		return nil, err
	}
	if err := rt.Graph.CheckBreakpoints(req.Options); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	live, err := rt.live.add(ctx, req.Thread)
	if err != nil {
		return nil, err
	}
	encode := rt.Saver != nil || rt.Strict || req.Listener.Kinds&(KindValues|KindUpdate|KindTaskStart|KindTaskEnd|KindCheckpoint) != 0
	r := &run{runtime: rt, log: rt.Log(req.Thread), live: live, listener: req.Listener,
		encoding: encoding{encode, rt.Strict}, handBack: req.Overdue}
	if rt.Saver != nil {
		r.log.Patience = r.patience(ctx)
	}
	return r, nil
}

// keepsTrace reports whether anything can read what tasks did, and when.
func (r *run) keepsTrace() bool { return r.log.Saver != nil || r.listener.Kinds != 0 }

// queueRunRecord starts a new run's records.
func (r *run) queueRunRecord(req *Request, row checkpoint.Thread, head *position, last *journal.Run) {
	record := &journal.Run{ID: req.Key, Keyed: req.Key != "", Options: req.Options, Tracked: req.Tracking != nil}
	record.Brought = req.brought()
	if !record.Keyed {
		record.ID = uuid.NewString()
	}
	if req.Input == nil && last != nil {
		r.previousTrace = last.Trace
		if record.Options.Settings == nil {
			record.Options.Settings = last.Options.Settings
		}
	}
	record.Options.Starter = starterOf(req, last)
	if row.Rev != (checkpoint.Rev{}) {
		record.Prior = &journal.Prior{Phase: row.Phase, Index: r.index, Unbound: row.Graph == "", Head: head.step.Seq()}
	}
	r.writer.AddRun(record)
	r.join(record)
}

// join makes the call part of a run.
func (r *run) join(record *journal.Run) {
	g := r.runtime.Graph
	r.record, r.durability = record, cmp.Or(record.Options.Durability, g.Defaults.Durability)
	r.top = r.newLevel(g, nil)
	r.live.setRunID(record.ID)
}

// execute runs the top level and releases the thread.
func (r *run) execute(ctx context.Context) (*Snapshot, error) {
	top := r.top
	r.tracker.begin(ctx)
	defer r.tracker.stop()
	var stopped stop
	if r.earlyStop != nil {
		stopped = *r.earlyStop
	} else if err := r.claim(ctx); err != nil {
		return nil, err
	} else {
		stopped = top.runSteps(ctx)
	}
	phase := r.queueRelease(ctx, stopped)
	err := r.commit(ctx)
	r.unsaved = errors.Is(err, journal.ErrUnsaved)
	switch {
	case r.unsaved:
		return nil, fmt.Errorf("%w, and the run goes on trying to save in the background: %w", ctx.Err(), err)
	case errors.Is(err, track.ErrRollbackAsked):
		return nil, r.rollBack(ctx)
	case err != nil:
		return nil, err
	}
	r.runtime.cache.put(r.log.Thread, r.writer.Rev(), top.pos, r.record)
	overdue := r.writer.LeftOverdue()
	if overdue && phase == PhaseIdle {
		overdue = r.runtime.staysOverdue(ctx, r.log.Thread)
	}
	r.live.freeThread()
	if overdue && phase != PhaseBusy {
		r.runtime.wake(top.graph.Name, r.log.Thread)
	}

	top.sendEvents()
	if pending := top.progress.Pending(); len(pending) > 0 && r.wants(KindInterrupt) {
		r.send(Event{Kind: KindInterrupt, Step: top.pos.step, Questions: pending})
	}
	end := &Snapshot{Graph: top.graph, Step: top.pos.step, Run: r.record, Progress: top.progress, Phase: phase}
	return end, errors.Join(r.stopError(ctx, stopped), end.setValues(top.pos.values, true, r.encoding.strict))
}

// queueRelease makes the next commit release the thread, and end a tracked run
// that does not go on by itself. It returns the thread's phase.
func (r *run) queueRelease(ctx context.Context, stopped stop) string {
	status := checkpoint.Status{Graph: r.top.graph.Name}
	status.Phase, status.DueIn = phaseOf(r.top.pos.step, &r.top.progress)
	err := r.notifyParentAndChildren(ctx, stopped, status.Phase)
	switch {
	case err == nil:
	case journal.IsPermanent(err):
		r.runtime.Logger.Error("heddle: a run's parent or children will not hear of its end", "thread", r.log.Thread, "err", err)
	default:
		r.runtime.Logger.Warn("heddle: a run's end is left to recovery, since its parent or children have yet to hear of it", "thread", r.log.Thread, "err", err)
		status.Phase, status.DueIn = PhaseBusy, -1
	}
	rest := r.mailboxAtRest(ctx, &status)

	r.live.ending.Store(true)
	r.writer.BeginGroup()
	defer r.writer.EndGroup()
	r.writer.Release(status, rest)
	queueWaitLabels(r.writer, r.row.Labels, status.Phase, &r.top.progress)
	if !Unfinished(status.Phase) {
		r.tracker.ended(stopped, status.Phase)
	}
	return status.Phase
}

// claim takes the thread before any node runs. New input claims it together
// with its first step.
func (r *run) claim(ctx context.Context) error {
	if next := r.top.pos.step.Next; len(next) == 0 || next[0].Node == Start && r.top.fresh {
		return nil
	}
	return r.commit(ctx)
}

// interruption returns the reason to store for a run whose context has ended.
func (r *run) interruption() journal.Reason {
	if cause := context.Cause(r.live.ctx); errors.Is(cause, ErrShutdown) || errors.Is(cause, journal.ErrRead) ||
		r.handBack && !errors.Is(cause, ErrCancelled) {
		return journal.Drained
	}
	return journal.Cancelled
}

func (r *run) stopError(ctx context.Context, stopped stop) error {
	switch {
	case stopped.reason == journal.Drained && errors.Is(context.Cause(ctx), journal.ErrRead):
		return context.Cause(ctx)
	case stopped.reason == journal.Drained:
		return fmt.Errorf("%w: thread %q stopped at a step, and the next Recover takes it on", ErrShutdown, r.log.Thread)
	case stopped.reason != journal.Cancelled:
		return stopped.err
	case ctx.Err() == nil || errors.Is(context.Cause(ctx), ErrCancelled):
		return fmt.Errorf("%w (%w); thread %q can be continued", ErrCancelled, context.Canceled, r.log.Thread)
	case errors.Is(context.Cause(ctx), ctx.Err()):
		return context.Cause(ctx)
	}
	return fmt.Errorf("%w: %w", ctx.Err(), context.Cause(ctx))
}

func busy(thread string) error {
	return fmt.Errorf("%w: another run has thread %q; wait for it, or cancel it", ErrBusy, thread)
}

func lost(thread string) error {
	return fmt.Errorf("%w: %q was deleted, or taken over after this run's lease ran out", ErrLost, thread)
}

func (r *run) checkSize(what string, size int) error {
	if limit := r.runtime.WriteBytes; size > limit {
		return fmt.Errorf("%s %d bytes, and the limit is %d; keep large values in a heddle.Blob, or raise Config.MaxWriteBytes", what, size, limit)
	}
	return nil
}
