package runs

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// Submit prepares and accepts one run, unless its key has made one already.
func (s *Scheduler) Submit(ctx context.Context, req Request) (run *tables.Run, _ error) {
	repeated, err := s.Once(ctx, req.Key, func() error {
		order, err := s.Prepare(ctx, req)
		if err != nil {
			return err
		}
		run = order.Run
		return s.Accept(ctx, order)
	})
	return cmp.Or(repeated, run), err
}

// Accept stores an order: once it returns, the run will end whatever becomes of this process.
func (s *Scheduler) Accept(ctx context.Context, o *Order) error {
	ctx = context.WithoutCancel(ctx) // a client that leaves must not leave half a run
	_, leave, err := s.limit.admit(ctx, o.Owner, 1, 1)
	defer leave()
	if err != nil {
		return err
	}
	s.keepSecrets(o)
	started, err := s.startNow(o)
	if started || err != nil {
		return err
	}
	if err := s.ensureThread(ctx, o); err != nil {
		return err
	}
	if err := s.bindAnswer(ctx, o); err != nil {
		return err
	}
	if o.Strategy == wire.Steer {
		if err := s.findSteered(ctx, o); err != nil {
			return err
		}
	}
	err = s.enqueue(ctx, []*Order{o}, nil)
	if err == nil && o.refusal == nil && o.Strategy == wire.Steer {
		s.offerInput(ctx, o.Run)
	}
	return cmp.Or(err, o.refusal)
}

// AcceptBatch stores one owner's stateless orders, all or none, for all replicas to share.
func (s *Scheduler) AcceptBatch(ctx context.Context, owner string, orders []*Order) error {
	_, leave, err := s.limit.admit(ctx, owner, len(orders), len(orders))
	defer leave()
	if err != nil {
		return err
	}
	s.keepSecrets(orders...)
	return s.enqueue(context.WithoutCancel(ctx), orders, nil)
}

// startNow starts an order here at once, if it can. The run's first commit then also stores its
// row, which saves a transaction. If it does not start, nothing has been stored.
func (s *Scheduler) startNow(o *Order) (started bool, _ error) {
	delayed := time.Until(o.Due) > 0
	busy := o.thread != nil && engine.Unfinished(o.thread.Row.Phase)
	if delayed || busy {
		return false, nil
	}
	if o.Strategy == wire.Steer && o.thread != nil && o.thread.Row.Phase == engine.PhaseInterrupted {
		return false, nil // as a new run, its input would drop the question that waits
	}
	req, err := s.startRequest(o)
	if err == nil && s.workers[o.Graph].TryAcquire(1) {
		started, _, err = s.launch(o.Run, req)
	}
	if errors.Is(err, heddle.ErrBusy) || errors.Is(err, heddle.ErrShutdown) || engine.CauseOf(err) != journal.OtherCause {
		return false, nil // it waits its turn, and if it is refused again it ends with that error
	}
	return started, err
}

// startRequest returns the request whose first commit stores an order.
func (s *Scheduler) startRequest(o *Order) (*engine.Request, error) {
	req, err := requestOf(o.Run)
	if err != nil {
		return nil, err
	}
	row, err := s.DB.NewRun(o.Run)
	if err != nil {
		return nil, err
	}
	row.Expires = o.expires
	req.Steer = false // there is no run to join
	req.Tracking.Start.New = row
	req.Labels = o.labels()
	req.Row = new(checkpoint.Thread)
	if o.thread != nil {
		req.Row = &o.thread.Row
	}
	return req, nil
}

// ensureThread makes the thread that an order names exist.
func (s *Scheduler) ensureThread(ctx context.Context, o *Order) (err error) {
	if o.thread != nil || o.stateless {
		return nil
	}
	scope := (&Request{Pass: o.pass, Owner: o.Owner}).scope()
	o.thread, err = s.EnsureThread(ctx, scope, o.Thread, o.newThreadMetadata())
	if err != nil {
		return err
	}
	return o.fitThread()
}
