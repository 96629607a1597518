package runs

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// place decides what an order does about its thread's unfinished runs, which are
// in their turn. It returns those to cancel, and whether the order can start next.
func place(o *Order, unfinished []*tables.Run) (cancel []*tables.Run, first bool, _ error) {
	busy := len(unfinished) > 0 || o.thread != nil && engine.Unfinished(o.thread.Row.Phase) // a run of the library's has no row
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
		return nil, ahead.Started.IsZero() && o.Due.Before(ahead.Due), nil
	}
	if o.Strategy == wire.Interrupt && o.answersAtRest && ahead.Status == wire.Running {
		return nil, false, errAnswered // that run began after the answer was bound, which would stop it and then fail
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
	// ring has the threads to ring, by graph, and cancelling those whose runs were asked to stop.
	ring       map[string][]string
	cancelling []string
}

// enqueue stores orders as waiting runs, in one transaction, and sets the refusal of each that it leaves out.
// If given, choose runs in it once their threads are locked, and returns those to store. Then no lock is waited for.
func (s *Scheduler) enqueue(ctx context.Context, orders []*Order, choose func(context.Context, *enqueuing) ([]*Order, error)) error {
	var e *enqueuing
	err := s.DB.Write(ctx, func(ctx context.Context, tx *tables.Tx) error {
		e = &enqueuing{Scheduler: s, tx: tx, unfinished: map[string][]*tables.Run{}, ring: map[string][]string{}}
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
	for graph, threads := range e.ring {
		if err := s.queue.Ring(ctx, graph, threads); err != nil {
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
		} else if err := e.addToThread(ctx, o); err != nil {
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
		// Some of those may be earlier orders of this transaction.
		if err := e.tx.AddWaiting(ctx, e.waiting); err != nil {
			return err
		}
		if err := e.cancel(ctx, e.tx, cancel, Cancelling{How: o.Strategy, By: o.Subject}, !first); err != nil {
			return err
		}
		e.waiting, e.cancelling = nil, append(e.cancelling, o.Thread)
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
	// A timer makes a short delay exact. The marks of the others are found by polling.
	const shortDelay = time.Minute
	delay := time.Until(o.Due)
	e.waiting = append(e.waiting, tables.Waiting{Run: o.Run, First: first, Rung: first && delay <= 0})
	if first && delay <= 0 {
		e.ring[o.Graph] = append(e.ring[o.Graph], o.Thread)
	} else if first && delay <= shortDelay {
		time.AfterFunc(delay, e.noteMark)
	}
}

// noteMark makes this replica look for marks now.
func (s *Scheduler) noteMark() {
	select {
	case s.marked <- struct{}{}:
	default:
	}
}

// lostAfter is how long a run waits for a doorbell that may have been lost, or for a replica that may have died with it.
const lostAfter = 2 * time.Second

// ringMarked adds the doorbells of the runs that have had none since they were marked, or with lost of those that have lost theirs.
func (s *Scheduler) ringMarked(ctx context.Context, lost bool) error {
	due, err := s.DB.DueMarks(ctx)
	for _, marks := range due {
		if (marks.Stage != tables.NotRung) == lost && s.Graphs[marks.Graph] != nil && s.taking.Err() == nil {
			err = errors.Join(err, s.ring(ctx, marks))
		}
	}
	return err
}

func (s *Scheduler) ring(ctx context.Context, marks tables.Marks) error {
	before := time.Now()
	if marks.Stage != tables.NotRung {
		before = before.Add(-lostAfter)
	}
	// Any doorbell serves any run, so none is missed while there are others.
	if marks.Stage == tables.Rung {
		others, err := s.queue.HasDoorbells(ctx, marks.Graph)
		if others || err != nil || s.workers[marks.Graph].doorbells.Load() > 0 {
			return err
		}
	}
	for more := !marks.Oldest.After(before); more; {
		threads, err := s.DB.TakeMarks(ctx, marks, before, s.unfitRuns())
		if err == nil {
			err = s.queue.Ring(ctx, marks.Graph, threads)
		}
		if err != nil {
			return err
		}
		more = len(threads) == tables.MostRung
	}
	return nil
}

// unfitRuns returns the ids of the runs that are left to another replica.
func (s *Scheduler) unfitRuns() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.unfit, func(_ string, until time.Time) bool { return time.Now().After(until) })
	return slices.Collect(maps.Keys(s.unfit))
}
