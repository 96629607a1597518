package runs

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// Accept stores orders in one transaction. If given, guard runs in it once their
// threads are locked, and may refuse them.
func (s *Scheduler) Accept(ctx context.Context, guard func(context.Context, *tables.Tx) error, orders ...*Order) (err error) {
	ctx = context.WithoutCancel(ctx) // a client that leaves must not leave half a run
	leave, err := s.admit(ctx, orders)
	defer leave()
	if err != nil {
		return err
	}
	var made []string
	defer func() {
		if err == nil {
			for _, o := range orders {
				s.stamp(ctx, o)
			}
			return
		}
		for _, thread := range made {
			if guard != nil { // if only the commit's reply was lost, a cron has moved on and needs this run
				if stored, unknown := s.DB.HasRuns(ctx, thread); stored || unknown != nil {
					continue
				}
			}
			if undone := s.Storage.Thread(thread).Delete(ctx); undone != nil && !errors.Is(undone, heddle.ErrNotFound) {
				s.Logger.Warn("heddle: the empty thread of a refused run was left behind", "thread", thread, "err", undone)
			}
		}
	}()
	for _, o := range orders {
		if err := s.ensureThread(ctx, o); err != nil {
			return err
		}
		if o.stateless {
			made = append(made, o.Thread)
		}
		if o.Secrets != nil && !s.DB.Encrypted() {
			s.mu.Lock()
			s.secrets[o.ID] = o.Secrets
			s.mu.Unlock()
		}
	}
	return s.store(ctx, guard, orders)
}

// store commits the orders. A single run that is due starts at once if a worker is
// free, which saves it a job and two commits. A batch is left for all replicas to share.
func (s *Scheduler) store(ctx context.Context, guard func(context.Context, *tables.Tx) error, orders []*Order) error {
	committed := false // which a panic leaves false too
	if len(orders) == 1 && time.Until(orders[0].Due) <= 0 {
		o := orders[0]
		if release, ok := s.queue.Reserve(o.Graph); ok {
			o.reserved = true
			defer func() {
				if !committed || o.begun == nil {
					release()
					return
				}
				go func() { // Shutdown waits for release
					defer release()
					s.carryOut(context.Background(), o.begun)
				}()
			}()
		}
	}
	return s.DB.OnThreads(ctx, func(ctx context.Context, tx *tables.Tx) error {
		tx.Then(func() { committed = true })
		for _, o := range orders {
			if err := s.insert(ctx, tx, o); err != nil {
				return err
			}
		}
		if guard != nil {
			return guard(ctx, tx)
		}
		return nil
	})
}

// admit refuses orders that their owner has no room for. Until leave is called
// they count against the others that this replica is accepting.
func (s *Scheduler) admit(ctx context.Context, orders []*Order) (leave func(), err error) {
	if len(orders) == 0 {
		return func() {}, nil
	}
	owner := orders[0].Owner
	count := func(change int) int {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.arriving[owner] += change; s.arriving[owner] == 0 {
			delete(s.arriving, owner)
		}
		return s.arriving[owner]
	}
	leave = func() { count(-len(orders)) }
	for {
		arriving := count(len(orders))
		n, err := s.DB.CountUnfinished(ctx, owner)
		switch {
		case err != nil || n+arriving <= s.cfg.QueuedRuns:
			return leave, err
		case n+len(orders) > s.cfg.QueuedRuns:
			return leave, wire.Refuse(http.StatusTooManyRequests, "you have %d unfinished runs, and the limit on queued runs is %d; wait for some, or cancel them", n, s.cfg.QueuedRuns)
		}
		// The others may be in n already, or be refused, so see what becomes of them.
		leave()
		time.Sleep(rand.N(time.Duration(arriving) * time.Millisecond))
	}
}

// ensureThread makes the order's thread exist.
func (s *Scheduler) ensureThread(ctx context.Context, o *Order) (err error) {
	if o.thread != nil {
		return nil
	}
	if err := s.CreateThread(ctx, o.Owner, o.Thread, o.stamps()); !wire.Is(err, http.StatusConflict) {
		return err
	}
	if o.thread, err = s.Thread(ctx, o.Owner, o.Thread); err != nil {
		return err
	}
	return o.fitThread()
}

// stamp notes an accepted run's graph and assistant in its thread's metadata.
func (s *Scheduler) stamp(ctx context.Context, o *Order) {
	stamps := o.stamps()
	maps.DeleteFunc(stamps, func(key string, value wire.JSON) bool {
		return o.thread == nil || bytes.Equal(o.thread.Metadata[key], value)
	})
	if len(stamps) == 0 {
		return
	}
	if err := s.Storage.Thread(o.Thread).SetMetadata(ctx, stamps.Any()); err != nil && !errors.Is(err, heddle.ErrNotFound) {
		s.Logger.Warn("heddle: a thread's metadata lacks its run's assistant", "thread", o.Thread, "err", err)
	}
}

func (s *Scheduler) insert(ctx context.Context, tx *tables.Tx, o *Order) error {
	t, err := tx.Lock(ctx, o.Thread)
	if err != nil {
		return err
	}
	if t.Expires.Equal(tables.Doomed) {
		return wire.NotFound("thread", t.ID)
	}
	if o.temporary {
		t.Temporary = true
		if err := tx.SaveThread(ctx, t); err != nil {
			return err
		}
	}
	ahead, err := tx.NextInTurn(ctx, t.ID)
	if err != nil {
		return err
	}
	o.Job, o.FirstSeq, o.begun = 0, t.Seq, nil
	if ahead == nil && o.reserved {
		o.begun = new(*o.Run)
		return s.begin(ctx, tx, t, o.begun, tx.AddRun)
	}
	if ahead == nil {
		if err := s.addJob(ctx, tx, o.Run); err != nil {
			return err
		}
		return tx.AddRun(ctx, o.Run)
	}
	if ahead.Graph != o.Graph {
		return wire.Refuse(http.StatusConflict, "thread %q belongs to graph %q, not %q; use a new thread", t.ID, ahead.Graph, o.Graph)
	}
	if err := s.makeWay(ctx, tx, t, o.Strategy); err != nil {
		return err
	}
	o.FirstSeq = t.Seq
	if err := tx.AddRun(ctx, o.Run); err != nil {
		return err
	}
	return s.advance(ctx, tx, t.ID)
}

// makeWay applies a new run's strategy to a busy thread.
func (s *Scheduler) makeWay(ctx context.Context, tx *tables.Tx, t *tables.Thread, strategy string) error {
	switch strategy {
	case wire.Enqueue:
		return nil
	case wire.Reject:
		return wire.Refuse(http.StatusConflict, "thread %q is busy with another run; wait for it, or choose another multitask_strategy", t.ID)
	}
	earlier, err := tx.Unfinished(ctx, t.ID)
	for _, run := range earlier {
		if err == nil {
			err = s.cancel(ctx, tx, t, run, strategy)
		}
	}
	return err
}
