package runs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle/internal/crontime"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// fireCrons creates the run of each cron of a graph served here whose time has come.
// However many times it has missed, it fires once.
func (s *Scheduler) fireCrons(ctx context.Context) error {
	var failures error
	after := ""
	for ctx.Err() == nil {
		due, last, listErr := s.DB.DueCrons(ctx, s.Names(), after)
		fireErr := s.fire(ctx, due)
		failures = errors.Join(failures, listErr, fireErr)
		if last == "" {
			break
		}
		after = last
	}
	return failures
}

// fire stores the runs of some crons in one transaction. The same transaction gives
// each cron its next time, so it fires once however many replicas have found it due.
func (s *Scheduler) fire(ctx context.Context, due []*tables.Cron) (failures error) {
	requests := make([]Request, len(due))
	for i, c := range due {
		requests[i] = CronRequest(&c.Cron)
	}
	prepared, errs := s.PrepareAll(ctx, requests)
	var crons []*tables.Cron
	orders := map[string]*Order{}
	for i, c := range due {
		order := prepared[i]
		err := errs[i]
		if refusal, ok := errors.AsType[*wire.Problem](err); ok && refusal.Status < http.StatusInternalServerError {
			order = &Order{refusal: err}
			err = nil
		}
		err = cmp.Or(err, Schedule(&c.Cron, time.Now()))
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("cron %s: %w", c.ID, err))
			continue
		}
		crons = append(crons, c)
		orders[c.ID] = order
	}
	if len(crons) == 0 {
		return failures
	}

	admitted, leave, err := s.admitAll(ctx, slices.Collect(maps.Values(orders)))
	defer leave()
	if err != nil {
		return errors.Join(failures, err)
	}
	var fired []string
	err = s.enqueue(ctx, admitted, func(ctx context.Context, e *enqueuing) (chosen []*Order, err error) {
		// A cron whose thread someone else has locked stays due.
		free := slices.DeleteFunc(slices.Clone(crons), func(c *tables.Cron) bool {
			o := orders[c.ID]
			return slices.Contains(admitted, o) && !o.stateless && !e.hasLocked(o.Thread)
		})
		fired, err = e.tx.SaveCrons(ctx, free...)
		slices.Sort(fired)
		for _, id := range fired {
			if slices.Contains(admitted, orders[id]) {
				chosen = append(chosen, orders[id])
			}
		}
		return chosen, err
	})
	for _, id := range fired {
		if refusal := orders[id].refusal; refusal != nil && err == nil {
			s.Logger.Warn("heddle: a cron's run was refused, so this time is skipped", "cron", id, "err", refusal)
		}
	}
	return errors.Join(failures, err)
}

// admitAll is admit for the orders of any owners. It returns those that have room, and sets the refusal of the others.
func (s *Scheduler) admitAll(ctx context.Context, orders []*Order) (admitted []*Order, leave func(), _ error) {
	byOwner := map[string][]*Order{}
	for _, o := range orders {
		if o.refusal == nil {
			byOwner[o.Owner] = append(byOwner[o.Owner], o)
		}
	}
	var mu sync.Mutex
	var leaving []func()
	// The owners ask at the same time, so that one query can count the runs of all.
	var owners errgroup.Group
	for owner, owned := range byOwner {
		owners.Go(func() error {
			room, left, err := s.limit.admit(ctx, owner, 0, len(owned))
			for _, o := range owned[room:] {
				o.refusal = s.limit.refusal(s.limit.most)
			}
			mu.Lock()
			defer mu.Unlock()
			admitted = append(admitted, owned[:room]...)
			leaving = append(leaving, left)
			return err
		})
	}
	err := owners.Wait()
	return admitted, func() {
		for _, leave := range leaving {
			leave()
		}
	}, err
}

// CronRequest returns the request that a cron would make now.
func CronRequest(c *wire.Cron) Request {
	req := Request{Owner: c.Owner, RunRequest: c.Payload}
	if c.Subject != "" {
		req.By = journal.Actor{Subject: c.Subject, Role: engine.Member}
	}
	if c.Thread != nil {
		req.Thread = *c.Thread
	}
	if wire.IsNull(req.Input) && req.Command == nil {
		req.Input = wire.JSON("{}")
	}
	req.OnCompletion = c.OnRunCompleted
	req.Metadata = wire.Merge(c.Metadata, wire.Object{"cron_id": wire.Quote(c.ID)})
	return req
}

// Schedule sets a cron's next time after now, which is nil if it will not fire again.
func Schedule(c *wire.Cron, now time.Time) error {
	next, err := crontime.Next(c.Schedule, c.Timezone, now)
	if err != nil {
		return wire.Invalid("%v", err)
	}
	c.Next = nil
	if c.Enabled && !next.IsZero() && (c.End == nil || !next.After(*c.End)) {
		c.Next = &next
	}
	return nil
}
