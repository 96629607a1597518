package runs

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// place decides what an order does about its thread's unfinished runs, which are given in the
// order in which they get the thread. It returns those to cancel, and whether the order is the next to start.
func place(o *Order, unfinished []*tables.Run) (cancel []*tables.Run, first bool, _ error) {
	// A run that a program started through the library has no row here, so look at the thread too.
	busy := len(unfinished) > 0 || o.thread != nil && engine.Unfinished(o.thread.Row.Phase)
	if busy && o.Strategy == wire.Reject {
		return nil, false, wire.Refuse(http.StatusConflict, "thread %q is busy with another run; wait for it, or choose another multitask_strategy", o.Thread)
	}
	if len(unfinished) == 0 {
		return nil, true, nil
	}
	ahead := unfinished[0]
	if err := o.fitGraph(ahead.Graph); err != nil {
		return nil, false, err
	}
	if o.Strategy == wire.Enqueue || o.Strategy == wire.Steer {
		overtakes := ahead.Started.IsZero() && o.Due.Before(ahead.Due)
		return nil, overtakes, nil
	}
	if o.Strategy == wire.Interrupt && o.answersAtRest && ahead.Status == wire.Running {
		// That run began after this answer was checked, so the question is gone.
		// The answer would stop the run, and then fail.
		return nil, false, errAnswered
	}
	return unfinished, ahead.Status != wire.Running, nil
}

// enqueuing is one try of the transaction that stores waiting runs.
type enqueuing struct {
	*Scheduler
	tx *tables.Tx
	// unfinished has the runs of each locked thread.
	unfinished map[string][]*tables.Run
	// waiting are yet to be inserted.
	waiting []tables.Waiting
	// needJobs has the threads that get a start job after the commit, by graph.
	needJobs map[string][]string
	// cancelling has the threads whose runs were asked to stop.
	cancelling []string
}

// enqueue stores orders as waiting runs, in one transaction, and sets the refusal of each that it leaves out.
//
// With choose, a thread that someone else has locked is skipped and not waited for. Then choose
// is called inside the transaction, and returns the orders to store.
func (s *Scheduler) enqueue(ctx context.Context, orders []*Order, choose func(context.Context, *enqueuing) ([]*Order, error)) error {
	var e *enqueuing
	err := s.DB.Write(ctx, func(ctx context.Context, tx *tables.Tx) error {
		e = &enqueuing{Scheduler: s, tx: tx, unfinished: map[string][]*tables.Run{}, needJobs: map[string][]string{}}
		err := e.lock(ctx, orders, choose != nil)
		chosen := orders
		if err == nil && choose != nil {
			chosen, err = choose(ctx, e)
		}
		if err != nil {
			return err
		}
		return e.store(ctx, chosen)
	})
	if err != nil {
		return err
	}
	for graph, threads := range e.needJobs {
		if err := s.queue.AddStartJobs(ctx, graph, threads); err != nil {
			s.Logger.Warn("heddle: new runs will wait a little longer for their jobs", "graph", graph, "err", err)
		}
	}
	s.pursueCancels(ctx, e.cancelling...)
	return nil
}

func (e *enqueuing) lock(ctx context.Context, orders []*Order, skipLocked bool) error {
	var threads []string
	for _, o := range orders {
		if !o.stateless {
			threads = append(threads, o.Thread)
		}
	}
	threads, err := e.tx.Lock(ctx, skipLocked, threads...)
	if err != nil {
		return err
	}
	for _, thread := range threads {
		e.unfinished[thread] = nil
	}
	runs, err := e.tx.Unfinished(ctx, threads...)
	for _, run := range runs {
		e.unfinished[run.Thread] = append(e.unfinished[run.Thread], run)
	}
	return err
}

func (e *enqueuing) hasLocked(thread string) bool {
	_, locked := e.unfinished[thread]
	return locked
}

func (e *enqueuing) store(ctx context.Context, orders []*Order) error {
	var threads []tables.NewThread
	for _, o := range orders {
		if o.stateless {
			threads = append(threads, tables.NewThread{ID: o.Thread, Labels: o.labels(), Expires: o.expires})
			e.add(o, true)
			continue
		}
		if err := e.addToThread(ctx, o); err != nil {
			return err
		}
	}
	if err := e.tx.AddThreads(ctx, threads); err != nil {
		return err
	}
	return e.tx.AddWaiting(ctx, e.waiting)
}

func (e *enqueuing) addToThread(ctx context.Context, o *Order) error {
	unfinished := e.unfinished[o.Thread]
	cancel, first, refusal := place(o, unfinished)
	if !e.hasLocked(o.Thread) {
		refusal = wire.NotFound("thread", o.Thread)
	}
	o.refusal = refusal
	if refusal != nil {
		return nil //nolint:nilerr // the other orders are stored all the same
	}
	if len(cancel) > 0 {
		// The runs to cancel may be earlier orders of this transaction, so insert those first.
		if err := e.tx.AddWaiting(ctx, e.waiting); err != nil {
			return err
		}
		if err := e.cancel(ctx, e.tx, cancel, Cancelling{How: o.Strategy, By: o.Subject}, !first); err != nil {
			return err
		}
		e.waiting = nil
		e.cancelling = append(e.cancelling, o.Thread)
		unfinished = slices.DeleteFunc(unfinished, func(r *tables.Run) bool { return r.Status != wire.Running })
	}
	if first {
		e.unfinished[o.Thread] = slices.Insert(unfinished, 0, o.Run)
	} else {
		e.unfinished[o.Thread] = append(unfinished, o.Run)
	}
	e.add(o, first)
	return e.tx.Label(ctx, o.Thread, o.labels())
}

func (e *enqueuing) add(o *Order, first bool) {
	// A run with a short delay gets a timer, to start on time. The others are found by polling.
	const shortDelay = time.Minute
	delay := time.Until(o.Due)
	getsJob := first && delay <= 0
	e.waiting = append(e.waiting, tables.Waiting{Run: o.Run, First: first, GetsJob: getsJob})
	if getsJob {
		e.needJobs[o.Graph] = append(e.needJobs[o.Graph], o.Thread)
	} else if first && delay <= shortDelay {
		time.AfterFunc(delay, e.noteJobRequest)
	}
}
