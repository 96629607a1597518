package heddle_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

// crashesOnce returns a node that takes its process's link down at its first run.
func (c *tally) crashesOnce(name string, db *link, rest node) node {
	return func(ctx context.Context, s *trail) error {
		if c.add(name) == 1 {
			time.Sleep(time.Second) // siblings finish first
			db.down.Store(true)
		}
		return rest(ctx, s)
	}
}

func takes(d time.Duration, entry string) node {
	return func(ctx context.Context, s *trail) error {
		select {
		case <-time.After(d):
			return logs(entry)(ctx, s)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func TestRejectedSaveStopsTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := &link{Saver: memory.New()}
		thread := open(chain(runs.node("a", logs("a")), runs.crashesOnce("b", db, logs("b")), runs.node("c", logs("c"))), db)
		wantError(t, errOf(thread.Run(t.Context(), nil)), errDown)
		runs.want(t, `{"a":1,"b":1}`)
		db.down.Store(false)
		wantLog(t, must(thread.Continue(t.Context())).Values, "a b c")
		runs.want(t, `{"a":1,"b":2,"c":1}`)
	})
}

func TestLostReplyAppliesOnce(t *testing.T) {
	db := &link{Saver: memory.New()}
	b := chain(func(_ context.Context, s *trail) error { db.loseReply.Store(true); s.Log.Append("a"); return nil }, logs("b"))
	must(open(b, db).Run(t.Context(), nil))
	wantLog(t, must(open(b, db).State(t.Context())).Values, "a b")
}

func TestRecoveryRunsOnlyUnfinishedTasksWithTheRunsOptions(t *testing.T) {
	for _, nested := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			var runs tally
			db := &link{Saver: memory.New()}
			b, stopAt := beside(runs.node("a", logs("a")), runs.crashesOnce("b", db, func(ctx context.Context, s *trail) error {
				s.Log.Append(must(heddle.SettingsOf[string](ctx)))
				return nil
			}), runs.node("c", logs("c"))), "d"
			b.Node("d", logs("d"))
			b.Edge("b", "d")
			if nested {
				b, stopAt = around(b), "sub/d"
			}
			wantError(t, errOf(open(b, db).Run(t.Context(), nil, heddle.Settings("tenant"), heddle.BreakBefore(stopAt))), errDown)
			thread := open(b, db.Saver)
			wantError(t, errOf(thread.Continue(t.Context())), heddle.ErrBusy)
			time.Sleep(time.Minute)
			wantError(t, errOf(thread.Run(t.Context(), nil)), heddle.ErrBusy, "its process is gone")
			wantEqual(t, "recoveries", must(recoverAll(t, b, db.Saver)), 1)
			wantEqual(t, "status", must(thread.State(t.Context())).Status, heddle.StatusInterrupted)
			wantLog(t, must(thread.Continue(t.Context())).Values, "a tenant c d")
			runs.want(t, `{"a":1,"b":2,"c":1}`)
		})
	}
}

func TestAStartedRunSurvivesItsProcess(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := &link{Saver: memory.New()}
		b := chain(runs.crashesOnce("a", db, logs("a")), logs("b"))
		ctx, leave := context.WithCancel(t.Context())
		cmd := heddle.Command[trail]{Input: says("in")}
		wantEqual(t, "run", must(open(b, db).Start(ctx, cmd, heddle.RequestKey("k"))), "k")
		leave()
		thread := open(b, db.Saver)
		wantEqual(t, "repeated run", must(thread.Start(t.Context(), cmd, heddle.RequestKey("k"))), "k")
		wantEqual(t, "status", must(thread.Info(t.Context())).Status, heddle.StatusBusy)
		go func() { must(recoverAll(t, b, db.Saver)) }()
		end := must(thread.Wait(t.Context()))
		wantLog(t, end.Values, "in a b")
		wantEqual(t, "the run that ended it", end.Run, "k")
	})
}

func TestOneOfManySimultaneousTurnsWins(t *testing.T) {
	b, db := chain(logs("a")), memory.New()
	var wg sync.WaitGroup
	var done tally
	for i := range 8 {
		thread := open(b, db)
		wg.Go(func() {
			for j := range 20 {
				if _, err := thread.Run(t.Context(), says(fmt.Sprint(i, j))); err == nil {
					done.add(fmt.Sprint(i, j))
					done.add("a")
				} else if !errors.Is(err, heddle.ErrBusy) {
					t.Error(err)
				}
			}
		})
	}
	wg.Wait()
	var stored tally
	for _, entry := range must(open(b, db).State(t.Context())).Values.Log.All() {
		stored.add(entry)
	}
	wantEqual(t, "turns", fmt.Sprint(stored.counts), fmt.Sprint(done.counts))
}

func TestASlowNodeKeepsItsLease(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		b, db := chain(runs.node("a", takes(time.Minute, "a"))), memory.New()
		thread := open(b, db)
		must(thread.Start(t.Context(), heddle.Command[trail]{Input: says("in")}))
		for range 5 {
			wantEqual(t, "recoveries", must(recoverAll(t, b, db)), 0)
			wantError(t, errOf(thread.Run(t.Context(), nil)), heddle.ErrBusy)
		}
		wantLog(t, must(thread.Wait(t.Context())).Values, "in a")
		runs.want(t, `{"a":1}`)
	})
}

func TestAWokenWorkerChangesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := &link{Saver: memory.New()}
		var b *heddle.Builder[trail]
		b = chain(func(ctx context.Context, s *trail) error {
			if runs.add("a") == 1 { // frozen, while another process takes over
				db.down.Store(true)
				must(recoverAll(t, b, db.Saver))
				db.down.Store(false)
			}
			return runs.effect("send", logs("a"))(ctx, s)
		})
		for event, err := range open(b, db).Stream(t.Context(), heddle.Command[trail]{Input: says("in")}, heddle.EventUpdate) {
			wantError(t, err, heddle.ErrLost)
			wantEqual(t, "event", event.Kind, 0)
		}
		now := must(open(b, db).State(t.Context()))
		wantJSON(t, []any{now.Status, now.Values.Log}, `["idle",["in","send1","a"]]`)
		runs.want(t, `{"a":2,"send":1}`)
	})
}

func TestARunThatKeepsKillingItsProcessFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db, shared := (*link)(nil), memory.New()
		b := chain(runs.node("a", func(context.Context, *trail) error { db.down.Store(true); return nil }))
		db = &link{Saver: shared}
		_, err := open(b, db).Run(t.Context(), nil)
		for errors.Is(err, errDown) {
			db = &link{Saver: shared}
			_, err = recoverAll(t, b, db)
		}
		wantError(t, err, nil, "lost its process 5 times")
		runs.want(t, `{"a":5}`)
		wantEqual(t, "status", must(open(b, shared).Run(t.Context(), nil)).Status, heddle.StatusIdle)
	})
}

func TestDeleteFencesARun(t *testing.T) {
	db := memory.New()
	var b *heddle.Builder[trail]
	b = around(chain(logs("a"), func(ctx context.Context, s *trail) error {
		s.Log.Append("late")
		return open(b, db).Delete(ctx)
	}))
	wantError(t, errOf(open(b, db).Run(t.Context(), nil)), heddle.ErrLost)
	wantError(t, errOf(open(b, db).State(t.Context())), heddle.ErrNotFound)
	wantEqual(t, "records", len(records(t, db)), 0)
}

func TestCancel(t *testing.T) {
	for _, how := range []string{"context", "same process", "other process", "dead process"} {
		synctest.Test(t, func(t *testing.T) {
			var runs tally
			b, db := beside(runs.node("a", logs("a")), takes(time.Hour, "b")), &link{Saver: memory.New()}
			thread, other, start := open(b, db), open(b, db.Saver), time.Now()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			var wg sync.WaitGroup
			wg.Go(func() {
				time.Sleep(time.Second)
				switch how {
				case "context":
					cancel()
				case "same process":
					noError(t, thread.Cancel(t.Context()))
				case "dead process":
					db.down.Store(true)
					fallthrough
				default:
					noError(t, other.Cancel(t.Context()))
				}
			})
			if _, err := thread.Run(ctx, nil); how != "dead process" {
				wantError(t, err, context.Canceled)
				wantEqual(t, "promptness", time.Since(start) < 2*time.Second, true)
			}
			wg.Wait()
			wantEqual(t, "recoveries", must(recoverAll(t, b, db.Saver)), 0)
			wantEqual(t, "status", must(other.State(t.Context())).Status, heddle.StatusInterrupted)
			wantLog(t, must(other.Continue(t.Context())).Values, "a b")
			runs.want(t, `{"a":1}`)
		})
	}
}

func TestShutdownHandsRunsOver(t *testing.T) {
	for patience, want := range map[time.Duration]string{time.Minute: `{"a":1,"b":1}`, time.Second: `{"a":2,"b":1}`} {
		synctest.Test(t, func(t *testing.T) {
			var runs tally
			b, db := around(chain(runs.node("a", takes(5*time.Second, "a")), runs.node("b", logs("b")))), memory.New()
			graph := must(b.Compile(config(db)))
			must(graph.Thread("t").Start(t.Context(), heddle.Command[trail]{Input: says("in")}))
			synctest.Wait()
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			wantEqual(t, "timed out", graph.Shutdown(ctx) != nil, patience == time.Second)
			wantError(t, errOf(graph.Thread("u").Run(t.Context(), nil)), heddle.ErrShutdown)
			for result, err := range heddle.RecoverOnce(t.Context(), must(b.Compile(config(db)))) {
				wantJSON(t, must(result, err).Values, `{"log":["in","a","b"]}`)
			}
			runs.want(t, want)
		})
	}
}

func TestRequestKey(t *testing.T) {
	var runs tally
	b, db := chain(func(ctx context.Context, s *trail) error {
		if runs.add("a") == 1 {
			return errBoom
		}
		return asks("q")(ctx, s)
	}), memory.New()
	first := func() (heddle.Result[trail], error) {
		return open(b, db).Run(t.Context(), says("in"), heddle.RequestKey("first"))
	}
	second := func() (heddle.Result[trail], error) {
		return open(b, db).Resume(t.Context(), "ok", heddle.RequestKey("second"))
	}
	wantError(t, errOf(first()), errBoom)
	for range 2 {
		result := must(first())
		wantJSON(t, []any{result.Status, result.Values.Log, len(result.Interrupts)}, `["interrupted",["in"],1]`)
	}
	for range 2 {
		wantLog(t, must(second()).Values, "in q=ok")
		wantEqual(t, "the first request's status", must(first()).Status, heddle.StatusInterrupted)
	}
	runs.want(t, `{"a":3}`)
}

func TestARequestKeyDoesNotSwallowAnotherKindOfCall(t *testing.T) {
	ctx, thread, key := t.Context(), fresh(chain(asks("q"))), heddle.RequestKey("order-1")
	must(thread.Run(ctx, says("in"), key))
	wantError(t, errOf(thread.Resume(ctx, "ok", key)), heddle.ErrInvalid, `"order-1"`, "its own key")
	wantError(t, errOf(thread.Update(ctx, says("edit"), key)), heddle.ErrInvalid, "its own key")
	wantError(t, errOf(thread.Start(ctx, heddle.Command[trail]{Answers: heddle.Answers{"": "ok"}}, key)), heddle.ErrInvalid, "its own key")
	wantEqual(t, "a bare repeat", must(thread.Continue(ctx, key)).Status, heddle.StatusInterrupted)
	wantLog(t, must(thread.Resume(ctx, "ok")).Values, "in q=ok")
}

func TestRecoverLeavesManagedRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := &link{Saver: memory.New()}
		b, opts := chain(runs.crashesOnce("a", db, logs("a"))), []heddle.RunOption{heddle.Managed(), heddle.RequestKey("job")}
		wantError(t, errOf(open(b, db).Run(t.Context(), says("in"), opts...)), errDown)
		wantEqual(t, "recoveries", must(recoverAll(t, b, db.Saver)), 0)
		wantLog(t, must(open(b, db.Saver).Run(t.Context(), says("in"), opts...)).Values, "in a")
	})
}

func TestCommitsPerDurabilityMode(t *testing.T) {
	for mode, want := range map[heddle.DurabilityMode]int64{heddle.Sync: 4, heddle.Async: 4, heddle.Exit: 2} {
		b, db := chain(logs("a"), logs("b"), logs("c")), &link{Saver: memory.New()}
		must(open(b, db).Run(t.Context(), nil, heddle.Durability(mode)))
		wantEqual(t, "commits", db.commits.Load(), want)
		wantEqual(t, "checkpoints", len(checkpoints(t, open(b, db))), 5)
	}
}
