package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"strconv"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/limit"
	"github.com/heddle/heddle/internal/vault"
)

// leasePoll is how often a process asks for a lease of a limit that is full.
const leasePoll = 20 * time.Millisecond

// errFull ends an update of a limit without a write.
var errFull = errors.New("the limit is full")

// CheckLimit refuses a limit that cannot be kept.
func CheckLimit(rule limit.Rule) error {
	if err := errors.Join(CheckID("name", rule.Name, checkpoint.MaxIDBytes), rule.Check()); err != nil {
		return fmt.Errorf("limit %.80q: %w", rule.Name, err)
	}
	return nil
}

// Limited calls work once a shared limit allows it. If that takes long it pauses the task instead.
func Limited(ctx context.Context, rule limit.Rule, work func(context.Context) error) error {
	if err := CheckLimit(rule); err != nil {
		return Permanent(invalid("%w", err))
	}
	a, id, err := nextID(ctx, "Limit", rule.Name)
	if err != nil {
		return err
	}
	rt := a.task.level.run.runtime
	if rt.Store == nil {
		return a.fail(fmt.Errorf("limit %q: %w", rule.Name, vault.ErrNoStore))
	}
	if a.task.level.run.shield != nil {
		return work(ctx)
	}
	t := &limitedCall{runtime: rt, rule: rule, caller: limit.Caller{ID: rand.Text(), Lease: rt.Lease, MayPark: a.mayPark()}}
	parkedUntil, back := a.task.level.memoTime(id)
	if t.caller.MayPark && time.Until(time.UnixMicro(parkedUntil)) > limit.Short { // something else has woken the thread
		return a.pause(stop{reason: journal.Sleeping, wake: parkedUntil})
	}
	t.caller.Back = back

	verdict, at, err := t.admit(ctx)
	if err != nil {
		return fmt.Errorf("limit %q: %w", rule.Name, err)
	}
	if verdict == limit.Park {
		if err := a.rememberValue(id, strconv.AppendInt(nil, at.UnixMicro(), 10)); err != nil {
			return err
		}
		return a.pause(stop{reason: journal.Sleeping, wake: at.UnixMicro()})
	}
	if rule.Concurrent > 0 {
		defer t.keepLease(ctx)()
	}
	if !wait(ctx, time.Until(at)) {
		return ctx.Err()
	}
	return work(ctx)
}

// mayPark reports whether this is the first limit of the task's first attempt. A pause at a later
// limit would repeat the work under those before it, and one in a retry would start the attempts anew.
func (a *attempt) mayPark() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	first := !a.limited
	a.limited = true
	return first && a.number == 1 && a.task.level.run.log.Saver != nil
}

// limitedCall is one call under a limit.
type limitedCall struct {
	runtime *Runtime
	rule    limit.Rule
	caller  limit.Caller
}

// admit never returns limit.Full: it waits for a lease, or has the caller park.
func (t *limitedCall) admit(ctx context.Context) (verdict limit.Verdict, at time.Time, _ error) {
	waiting := ctx
	if t.caller.MayPark && t.rule.Concurrent > 0 {
		var cancel context.CancelFunc
		waiting, cancel = context.WithTimeout(ctx, limit.Short)
		defer cancel()
	}
	// Only the first of a process's callers asks.
	done, err := t.runtime.limitCallers.Take(waiting, t.rule.Name)
	if err != nil {
		return limit.Park, parkTime(), ctx.Err()
	}
	defer done()
	for {
		err := t.update(ctx, func(s *limit.State) error {
			verdict, at = s.Admit(t.rule, t.caller, time.Now())
			if verdict == limit.Full {
				return errFull
			}
			return nil
		})
		if !errors.Is(err, errFull) {
			return verdict, at, err
		}
		if !wait(waiting, leasePoll) {
			return limit.Park, parkTime(), ctx.Err()
		}
	}
}

// parkTime returns when one who found no lease comes back. It is partly random, so that not all come together.
func parkTime() time.Time { return time.Now().Add(limit.Short + mathrand.N(2*limit.Short)) }

// keepLease renews the ticket's lease until the function that it returns gives it back.
func (t *limitedCall) keepLease(ctx context.Context) (release func()) {
	rt := t.runtime
	ctx = context.WithoutCancel(ctx)
	change := func(what string, edit func(*limit.State)) {
		ctx, cancel := context.WithTimeout(ctx, max(rt.Lease, time.Second))
		defer cancel()
		err := t.update(ctx, func(s *limit.State) error {
			edit(s)
			return nil
		})
		if err != nil {
			rt.Logger.Warn("heddle: "+what+" a limit's lease failed", "limit", t.rule.Name, "err", err)
		}
	}
	holding, stop := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for wait(holding, rt.live.renewalInterval()) {
			change("renewing", func(s *limit.State) { s.Hold(t.caller.ID, time.Now().Add(rt.Lease)) })
		}
	}()
	return func() {
		stop()
		<-stopped
		change("giving back", func(s *limit.State) { delete(s.Holders, t.caller.ID) })
	}
}

// update changes the limit's state. The writers of one process take turns, which spares them conflicts.
func (t *limitedCall) update(ctx context.Context, change func(*limit.State) error) error {
	done, err := t.runtime.limitWriters.Take(ctx, t.rule.Name)
	if err != nil {
		return err
	}
	defer done()
	return t.runtime.Vault().UpdateLimit(ctx, t.rule.Name, change)
}
