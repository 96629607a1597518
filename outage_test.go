package heddle_test

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
)

// shaky is a database that refuses every write for a while, from all of its processes.
type shaky struct {
	checkpoint.Saver
	until atomic.Pointer[time.Time]
	// silent makes it hang where it would refuse.
	silent bool
	cause  error
}

func newShaky() *shaky { return &shaky{Saver: memory.New(), cause: errDown} }

func (s *shaky) failFor(d time.Duration) { s.until.Store(new(time.Now().Add(d))) }

func (s *shaky) check(ctx context.Context) error {
	until := s.until.Load()
	if until == nil || time.Now().After(*until) {
		return nil
	}
	if s.silent {
		<-ctx.Done()
		return ctx.Err()
	}
	return s.cause
}

func (s *shaky) Commit(ctx context.Context, c checkpoint.Commit) error {
	if err := s.check(ctx); err != nil {
		return err
	}
	return s.Saver.Commit(ctx, c)
}

func (s *shaky) Renew(ctx context.Context, owner string, ids []string, ttl time.Duration) ([]string, error) {
	if err := s.check(ctx); err != nil {
		return nil, err
	}
	return s.Saver.Renew(ctx, owner, ids, ttl)
}

func (s *shaky) Label(ctx context.Context, id string, labels map[string]string) error {
	if err := s.check(ctx); err != nil {
		return err
	}
	return s.Saver.Label(ctx, id, labels)
}

// paysDuring returns a node whose effect calls during at its first go.
func (c *tally) paysDuring(during func()) node {
	return func(ctx context.Context, s *trail) error {
		receipt, err := heddle.Once(ctx, "pay", func(context.Context, string) (string, error) {
			if c.add("pay") == 1 {
				during()
			}
			return "paid", nil
		})
		s.Log.Append(receipt)
		return err
	}
}

// recoverBeside keeps another process recovering until the test ends.
func recoverBeside(t *testing.T, b *heddle.Builder[trail], db checkpoint.Saver) {
	graph := must(b.Compile(config(db)))
	var loop sync.WaitGroup
	loop.Go(func() { _ = heddle.Recover(t.Context(), graph) })
	t.Cleanup(loop.Wait)
}

func TestARunOutlastsAnOutage(t *testing.T) {
	cases := []struct {
		name           string
		outage, effect time.Duration
		silent         bool
		durability     heddle.DurabilityMode
	}{
		{name: "shorter than a lease", outage: 5 * time.Second},
		{name: "of many leases", outage: 4 * time.Minute},
		{name: "that ends before the effect", outage: time.Minute, effect: 2 * time.Minute},
		{name: "of silence", outage: time.Minute, silent: true},
		{name: "with Async", outage: time.Minute, durability: heddle.Async},
		{name: "with Exit", outage: time.Minute, durability: heddle.Exit},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var runs tally
				db := newShaky()
				db.silent = c.silent
				b := chain(runs.paysDuring(func() {
					db.failFor(c.outage)
					time.Sleep(c.effect)
				}), runs.node("b", func(ctx context.Context, s *trail) error {
					if time.Now().Before(*db.until.Load()) {
						t.Error("a step started during the outage")
					}
					return logs("b")(ctx, s)
				}))
				recoverBeside(t, b, db)
				end, err := open(b, db).Run(t.Context(), nil, heddle.Durability(cmp.Or(c.durability, heddle.Sync)))
				noError(t, err)
				wantLog(t, end.Values, "paid b")
				runs.want(t, `{"b":1,"pay":1}`)
			})
		})
	}
}

// lagging is a database whose nth renewal takes the nth of its delays, in a cycle.
type lagging struct {
	checkpoint.Saver
	delays []time.Duration
	calls  atomic.Int64
}

func (l *lagging) Renew(ctx context.Context, owner string, ids []string, ttl time.Duration) ([]string, error) {
	select {
	case <-time.After(l.delays[int(l.calls.Add(1))%len(l.delays)]):
		return l.Saver.Renew(ctx, owner, ids, ttl)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func TestSlowOrSilentRenewalsKeepTheLease(t *testing.T) {
	for _, delays := range [][]time.Duration{{5 * time.Second}, {0, time.Hour, time.Hour}} {
		synctest.Test(t, func(t *testing.T) {
			var runs tally
			db := &lagging{Saver: memory.New(), delays: delays}
			b := chain(runs.paysDuring(func() {
				for range 60 {
					time.Sleep(time.Second)
					wantEqual(t, "overdue threads", must(db.Count(t.Context(), checkpoint.Query{Overdue: true})), 0)
				}
			}))
			must(open(b, db).Run(t.Context(), nil))
		})
	}
}

// contended is a database whose first renewals after an outage skip every row, as they would one that is locked.
type contended struct {
	*shaky
	skips atomic.Int64
}

func (c *contended) Renew(ctx context.Context, owner string, ids []string, ttl time.Duration) ([]string, error) {
	if c.check(ctx) == nil && c.until.Load() != nil && c.skips.Add(-1) >= 0 {
		return nil, nil
	}
	return c.shaky.Renew(ctx, owner, ids, ttl)
}

func TestRenewalsThatSkipARowAfterAnOutageKeepTheLease(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := &contended{shaky: newShaky()}
		db.skips.Store(4)
		b := chain(runs.paysDuring(func() {
			db.failFor(30 * time.Second)
			time.Sleep(time.Minute)
		}))
		recoverBeside(t, b, db)
		wantLog(t, must(open(b, db).Run(t.Context(), nil)).Values, "paid")
		runs.want(t, `{"pay":1}`)
	})
}

func TestOutagesDoNotCountAsLostProcesses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := newShaky()
		b := chain(runs.paysDuring(func() {
			for range 8 {
				db.failFor(30 * time.Second)
				time.Sleep(45 * time.Second)
			}
		}))
		recoverBeside(t, b, db)
		wantLog(t, must(open(b, db).Run(t.Context(), nil)).Values, "paid")
		runs.want(t, `{"pay":1}`)
	})
}

func TestARunStopsWaitingForTheDatabase(t *testing.T) {
	cases := []struct {
		name        string
		cause       error
		least, most time.Duration
	}{
		{"after SaveTimeout", errDown, time.Minute, time.Minute + 3*time.Second},
		{"on a permanent error", heddle.Permanent(errDown), 0, 3 * time.Second},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var runs tally
				db := newShaky()
				db.cause = c.cause
				cfg := config(db)
				cfg.SaveTimeout = time.Minute
				graph := must(chain(runs.paysDuring(func() { db.failFor(time.Hour) })).Compile(cfg))
				began := time.Now()
				wantError(t, errOf(graph.Thread("t").Run(t.Context(), nil)), errDown, "may or may not")
				if took := time.Since(began); took < c.least || took > c.most {
					t.Errorf("it stopped after %v, want %v to %v", took, c.least, c.most)
				}
			})
		})
	}
}

func TestARunThatHasNotStartedDoesNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := newShaky()
		db.failFor(10 * time.Second)
		wantError(t, errOf(open(chain(logs("a")), db).Run(t.Context(), nil)), errDown)
	})
}

func TestAnEffectIsSavedAfterItsCallerHasLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := newShaky()
		b := chain(runs.paysDuring(func() { db.failFor(time.Minute) }), logs("b"))
		graph := must(b.Compile(config(db)))
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		began := time.Now()
		wantError(t, errOf(graph.Thread("t").Run(ctx, nil)), context.DeadlineExceeded, "in the background")
		wantEqual(t, "the call waited for the outage", time.Since(began) > 15*time.Second, false)
		noError(t, graph.Shutdown(t.Context()))
		thread := open(b, db)
		wantEqual(t, "status", must(thread.State(t.Context())).Status, heddle.StatusInterrupted)
		wantLog(t, must(thread.Continue(t.Context())).Values, "paid b")
		runs.want(t, `{"pay":1}`)
	})
}

func TestAnOutageDoesNotUseUpANodesTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := newShaky()
		b := heddle.New[trail]("test")
		b.Node("a", runs.paysDuring(func() { db.failFor(time.Minute) }), heddle.Timeout(5*time.Second))
		b.Edge(heddle.Start, "a")
		wantLog(t, must(open(b, db).Run(t.Context(), nil)).Values, "paid")
		runs.want(t, `{"pay":1}`)
	})
}

func TestARunThatWasTakenOverDuringItsOutageStartsNothingMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := newShaky()
		b := chain(runs.paysDuring(func() { db.failFor(time.Minute) }), runs.node("b", logs("b")))
		recoverBeside(t, b, db.Saver) // only the first process is cut off
		wantError(t, errOf(open(b, db).Run(t.Context(), nil)), nil)
		wantLog(t, must(open(b, db).State(t.Context())).Values, "paid b")
		runs.want(t, `{"b":1,"pay":2}`)
	})
}

// drowsy is a process that freezes for a minute after its first commit, before it hears the reply.
type drowsy struct {
	checkpoint.Saver
	froze atomic.Bool
}

func (d *drowsy) Commit(ctx context.Context, c checkpoint.Commit) error {
	err := d.Saver.Commit(ctx, c)
	if !d.froze.Swap(true) {
		time.Sleep(time.Minute)
	}
	return err
}

// ErrBusy would tell the caller that its input was refused, and so to send it again.
func TestARunThatFreezesAsItStartsIsLostAndNotRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, db := chain(logs("a")), memory.New()
		recoverBeside(t, b, db)
		wantError(t, errOf(open(b, &drowsy{Saver: db}).Run(t.Context(), says("in"))), heddle.ErrLost)
		wantState(t, open(b, db), heddle.StatusIdle, "in a")
	})
}

func TestShutdownWaitsForRunsButNotForANodeThatIgnoresIt(t *testing.T) {
	for name, db := range map[string]checkpoint.Saver{"with a Saver": memory.New(), "without": nil} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				graph := must(chain(func(context.Context, *trail) error { time.Sleep(time.Minute); return nil }).Compile(config(db)))
				go func() { _, _ = graph.Thread("t").Run(t.Context(), nil) }()
				synctest.Wait()
				began := time.Now()
				ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
				defer cancel()
				wantError(t, graph.Shutdown(ctx), context.DeadlineExceeded)
				wantEqual(t, "the time with a deadline", time.Since(began), 11*time.Second)
				noError(t, graph.Shutdown(t.Context()))
				wantEqual(t, "the time without", time.Since(began), time.Minute)
			})
		})
	}
}

func TestARollbackKeepsOnlyTheEffectsOfOncePerThread(t *testing.T) {
	var runs tally
	count := func(name string) func(context.Context, string) (int, error) {
		return func(context.Context, string) (int, error) { return runs.add(name), nil }
	}
	thread := fresh(chain(func(ctx context.Context, _ *trail) error {
		must(heddle.Once(ctx, "mail", count("mail")))
		return errOf(heddle.OncePerThread(ctx, "pay", count("pay")))
	}))
	for range 2 {
		end := must(thread.Run(t.Context(), nil, heddle.RequestKey("order")))
		noError(t, thread.Rollback(t.Context(), end.Run))
	}
	runs.want(t, `{"mail":2,"pay":1}`)
}
