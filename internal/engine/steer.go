package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Steering input is posted to the thread's mailbox as a letter, under the request's key. A run that
// takes the letter records that key as one of its own. If no run is there to take it, the request
// starts one under that key. Either way the key then leads to the run that has the input, so the
// input cannot be applied twice: a letter whose key has a run is obsolete.

// steer is Do for a request that steers.
func (rt *Runtime) steer(ctx context.Context, req *Request) (*Snapshot, error) {
	for {
		row, offered, err := rt.OfferInput(ctx, req)
		switch {
		case err != nil:
			return nil, err
		case !offered:
			req.Row = &row
			end, err := rt.do(ctx, req)
			// If another run has got in first, the input is offered to that one.
			if end != nil || !errors.Is(err, ErrBusy) || req.Tracking != nil {
				return end, err
			}
		case row.Phase != PhaseBusy: // the run is paused, and takes the input when it goes on
			return rt.lastResult(ctx, row)
		case req.Tracking != nil: // a server waits in its own way
			return nil, busy(req.Thread)
		default:
			rt.follow(ctx, req)
			if err := rt.Wait(ctx, req.Thread); err != nil {
				return nil, err
			}
			continue
		}
		if !wait(ctx, firstPoll) {
			return nil, ctx.Err()
		}
	}
}

// startSteering is Start for a request that steers.
func (rt *Runtime) startSteering(ctx context.Context, req *Request) (string, error) {
	for {
		row, offered, err := rt.OfferInput(ctx, req)
		if err != nil {
			return "", err
		}
		if offered {
			return req.Key, nil
		}
		req.Row = &row
		id, err := rt.start(ctx, req)
		if !errors.Is(err, ErrBusy) {
			return id, err
		}
		if !wait(ctx, firstPoll) {
			return "", ctx.Err()
		}
	}
}

// prepareSteering gives a request its key and its letter. The caller's function runs once, here.
func (rt *Runtime) prepareSteering(ctx context.Context, req *Request) error {
	switch {
	case rt.Graph == nil:
		return errNeedsTheGraph
	case req.brought() != journal.BroughtInput || req.Checkpoint != "" || req.Namespace != "":
		return invalid("only new input for the thread as it is now can steer; leave out answers, updates and checkpoints")
	case req.Letter != nil:
		return nil
	}
	row, err := rt.rowOrNone(ctx, req.Thread)
	if err != nil {
		return err
	}
	if err := rt.checkGraph(row); err != nil {
		return err
	}
	row.ID = req.Thread // a new thread has no row
	head, err := rt.currentHead(ctx, row)
	if err != nil {
		return err
	}
	collector := &run{runtime: rt, encoding: encoding{needed: true, strict: rt.Strict}}
	ops, err := collector.collectOps(head.values, req.Input)
	if err != nil {
		return invalid("the input: %w", err)
	}
	if req.Key == "" {
		req.Key = uuid.NewString()
	}
	req.Letter = &journal.Letter{
		Key:     req.Key,
		Ops:     rt.Graph.Schema.Stored(ops),
		Version: rt.Graph.Version(),
		Options: req.Options,
		Trace:   req.Caller,
		Tracked: req.Tracking != nil,
	}
	req.Input = func(draft *state.Draft) error {
		draft.Write(ops...)
		return nil
	}
	return nil
}

// OfferInput posts a request's input if the thread has a run that will go on. It returns
// the thread's row as it is then, and whether such a run is still there to take it.
func (rt *Runtime) OfferInput(ctx context.Context, req *Request) (row checkpoint.Thread, offered bool, _ error) {
	if err := rt.prepareSteering(ctx, req); err != nil {
		return row, false, err
	}
	for posted := false; ; posted = true {
		row, err := rt.rowOrNone(ctx, req.Thread)
		if err != nil {
			return row, false, err
		}
		goesOn, err := rt.goesOn(ctx, row, req.Key)
		if err != nil || !goesOn || posted {
			return row, goesOn, err
		}
		if _, err := rt.post(ctx, req.Thread, *req.Letter); err != nil {
			return row, false, err
		}
	}
}

// goesOn reports whether a thread has work that new input would cancel: an unfinished run, a question
// or a breakpoint. A run that comes after the one which took the input under a key does not count.
func (rt *Runtime) goesOn(ctx context.Context, row checkpoint.Thread, key string) (bool, error) {
	if !Unfinished(row.Phase) && row.Phase != PhaseInterrupted {
		return false, nil
	}
	log := rt.Log(row.ID)
	taker, err := log.Request(ctx, key)
	if err != nil {
		return false, err
	}
	if taker != 0 {
		if later, err := log.RunAfter(ctx, taker); later != nil || err != nil {
			return false, err
		}
	}
	if row.Phase != PhaseInterrupted {
		return true, nil
	}
	head, err := rt.currentHead(ctx, row)
	if err != nil {
		return false, err
	}
	progress := head.progress()
	return len(progress.Pending()) > 0 || progress.Stop != nil && progress.Stop.Reason == journal.Breakpoint, nil
}

// WithdrawInput keeps any run from taking the input under a key.
func (rt *Runtime) WithdrawInput(ctx context.Context, thread, key string) error {
	return rt.Log(thread).Withdraw(ctx, rt.Mailbox, key)
}

// lastResult returns a thread at rest as its last run left it.
func (rt *Runtime) lastResult(ctx context.Context, row checkpoint.Thread) (*Snapshot, error) {
	head, last, err := rt.head(ctx, rt.Log(row.ID), row)
	if err != nil {
		return nil, err
	}
	end := &Snapshot{Graph: rt.Graph, Checkpoint: head.checkpoint, Run: last, Progress: head.progress(), Phase: row.Phase}
	return end, end.setValues(head.values, true, rt.Strict)
}

// steeredError returns the error of the run that took some input, as that left the thread.
func steeredError(end *Snapshot) error {
	switch stored := end.Progress.Stop; {
	case stored == nil:
		return nil
	case stored.Reason == journal.Failed:
		return fmt.Errorf("the run that took the input failed: %s", stored.Error)
	case stored.Reason == journal.Cancelled:
		return fmt.Errorf("%w (%w) after it had taken the input", ErrCancelled, context.Canceled)
	}
	return nil
}

// applySteeringInput adds the input that waits to the top level's new checkpoint, before any of its tasks has begun.
func (l *level) applySteeringInput(ctx context.Context) error {
	r := l.run
	r.noteMarks()
	if !r.inbox.inputMayWait || !l.fresh || slices.ContainsFunc(l.pos.checkpoint.Next, l.graph.defersInput) {
		return nil
	}
	for {
		letter, _ := r.nextInput(ctx) // after an error it looks again at the next step
		if letter == nil {
			return l.commitAsAskedAndReport(ctx)
		}
		l.applyLetter(letter)
		r.inbox.noteTaken(letter)
	}
}

func (g *Graph) defersInput(t journal.Task) bool {
	n := g.Nodes[t.Node]
	return n != nil && n.DefersInput
}

// applyLetter appends a copy of the open checkpoint with a letter's writes. One that does not fit is set aside.
func (l *level) applyLetter(letter *journal.Letter) {
	r := l.run
	cp := copyOf(&l.pos, nil)
	values, err := r.amend(l.graph, cp, l.pos.values, &Request{Update: l.graph.writerOf(letter)})

	r.writer.BeginGroup()
	defer r.writer.EndGroup()
	var next position
	if err == nil {
		next, err = r.queueCheckpoint(l.graph, &l.pos, cp, values, time.Now())
	}
	if err == nil {
		l.enterNew(next)
		l.reportCheckpoint(true)
	}
	l.queueNote(&journal.Note{Deliveries: []journal.Delivery{r.deliveryOf(letter, err)}})
}

// writerOf returns the function that writes a letter's input.
func (g *Graph) writerOf(letter *journal.Letter) func(*state.Draft) error {
	return func(draft *state.Draft) error {
		if letter.Value != nil {
			return draft.WriteJSON(letter.Value)
		}
		if letter.Version > g.Version() {
			return fmt.Errorf("it was written for version %d of the graph, and this is version %d; send it again", letter.Version, g.Version())
		}
		ops, err := g.Schema.Decode(g.migrationsSince(letter.Version).ops(letter.Ops))
		draft.Write(ops...)
		return err
	}
}

// follower hears the events of another call's run, until left is closed.
type follower struct {
	Listener
	left <-chan struct{}
}

// follow gives a request's listener the events of its thread's run, if that is in this runtime, until it stops.
func (rt *Runtime) follow(ctx context.Context, req *Request) {
	live := rt.live.on(req.Thread)
	if live == nil || req.Listener.Kinds == 0 {
		return
	}
	following, leave := context.WithCancel(live.ctx)
	defer leave()
	defer context.AfterFunc(ctx, leave)()
	f := &follower{req.Listener, following.Done()}
	live.changeFollowers(func(all []*follower) []*follower { return append(all, f) })
	<-following.Done()
	live.changeFollowers(func(all []*follower) []*follower {
		return slices.DeleteFunc(all, func(other *follower) bool { return other == f })
	})
}

func (live *liveRun) changeFollowers(change func([]*follower) []*follower) {
	live.all.mu.Lock()
	defer live.all.mu.Unlock()
	live.followers.Store(new(change(slices.Clone(live.following()))))
}

func (live *liveRun) following() []*follower {
	if all := live.followers.Load(); all != nil {
		return *all
	}
	return nil
}
