package engine

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

// run is the part of a run that one call performs. A run that sleeps, or loses its process, takes several calls.
type run struct {
	runtime *Runtime
	log     journal.Log
	// writer has what is queued for the next commit.
	writer *journal.Writer
	// live is the run's entry among those of its runtime, with the context that cancels it.
	live     *liveRun
	listener Listener
	encoding encoding
	// isRecovery says that Recover has made the call, and not a user.
	isRecovery bool
	// shield is set if the run only tries a stored task again, to compare it with the log.
	shield *Shield

	// The following are set when the run begins.

	// row is the thread's as the run found it.
	row checkpoint.Thread
	// owner and subject say whose data the thread holds, if a server has set them.
	owner, subject string
	// record is the run in the log.
	record *journal.Run
	// continued says that an earlier call has started the run, and this one goes on with it.
	continued bool
	// recovered says that the process of that call died or shut down.
	recovered bool
	// previousTrace is the trace reference of the call that this one goes on from.
	previousTrace string
	durability    journal.Durability
	top           *level
	// tracker is set if a server has a row for the run.
	tracker *tracker
	// earlyStop is set if it is known from the start that no step will run.
	earlyStop *stop

	// The following change as it goes.

	inbox        inbox
	hasChildren  atomic.Bool
	childrenMade atomic.Int64
	// index has the labels of the state's indexed fields, as they are queued or committed.
	index map[string]string
	// effects has a *threadEffect for each name of a Once that counts for the whole thread.
	effects    sync.Map
	commitWait longWait
	// unsaved says that the run's last commits are still to be made, since its caller left during an outage.
	unsaved bool
}

// Do performs a request, and returns the thread as it leaves it. The snapshot
// is nil if the request was refused, or its end could not be committed.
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

	earlierResult, err := r.begin(r.live.ctx, req)
	if earlierResult != nil || err != nil {
		return earlierResult, err
	}

	ctx, observeEnd := r.observe(req)
	end, err := r.execute(ctx)
	observeEnd(end, err)
	return end, err
}

// execute claims the thread of a run that has begun, runs its steps, and releases the thread.
func (r *run) execute(ctx context.Context) (*Snapshot, error) {
	r.tracker.begin(ctx)
	defer r.tracker.stop()

	if r.earlyStop != nil {
		return r.release(ctx, *r.earlyStop)
	}
	if r.mustClaimNow() {
		if err := r.commit(ctx); err != nil {
			return nil, err
		}
	}
	stopped := r.top.runSteps(ctx)
	return r.release(ctx, stopped)
}

// mustClaimNow reports whether the claim needs a commit of its own. It does not if it can share
// one with the step that applies new input, or with the release of a run that has no step.
func (r *run) mustClaimNow() bool {
	cp := r.top.pos.checkpoint
	hasNewInput := appliesInput(cp) && r.top.fresh
	return !hasNewInput && len(cp.Next) > 0
}

// newRun checks a request, and makes sure that no other run of this runtime has its thread.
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

	const showValues = KindValues | KindUpdate | KindTaskStart | KindTaskEnd | KindCheckpoint
	r := &run{
		runtime:    rt,
		log:        rt.Log(req.Thread),
		live:       live,
		listener:   req.Listener,
		isRecovery: req.Overdue,
		encoding: encoding{
			needed: rt.Saver != nil || rt.Strict || req.Listener.Kinds&showValues != 0,
			strict: rt.Strict,
		},
	}
	if rt.Saver != nil {
		r.log.Patience = r.patience(ctx)
	}
	return r, nil
}

// recordsTimes reports whether anything can read what the run's tasks did, and when.
func (r *run) recordsTimes() bool { return r.log.Saver != nil || r.listener.Kinds != 0 }

// interruption returns the reason to store for a run whose context has ended.
func (r *run) interruption() journal.Reason {
	return interruptionOf(context.Cause(r.live.ctx), r.isRecovery)
}

func (r *run) checkSize(what string, size int) error {
	if limit := r.runtime.WriteBytes; size > limit {
		return fmt.Errorf("%s %d bytes, and the limit is %d; keep large values in a heddle.Blob, or raise Config.MaxWriteBytes", what, size, limit)
	}
	return nil
}
