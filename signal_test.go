package heddle_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
)

func receives(name string) node {
	return func(ctx context.Context, s *trail) error {
		value, err := heddle.Receive[string](ctx, name)
		s.Log.Append(name + "=" + value)
		return err
	}
}

func receivesWithin(name string, d time.Duration) node {
	return func(ctx context.Context, s *trail) error {
		value, ok, err := heddle.ReceiveWithin[string](ctx, name, d)
		s.Log.Append(fmt.Sprint(name, "=", value, ",", ok))
		return err
	}
}

// inTurn returns a node that does what several do.
func inTurn(nodes ...node) node {
	return func(ctx context.Context, s *trail) error {
		for _, fn := range nodes {
			if err := fn(ctx, s); err != nil {
				return err
			}
		}
		return nil
	}
}

func signal(t *testing.T, thread *heddle.Thread[trail], name string, values ...any) {
	t.Helper()
	for _, value := range values {
		noError(t, thread.Signal(t.Context(), name, value))
	}
}

func TestEarlySignalsAreKeptInOrderAndDeliveredOnce(t *testing.T) {
	thread := fresh(chain(receives("y"), inTurn(receives("x"), receives("x"))))
	signal(t, thread, "x", "1", "2", "3")
	signal(t, thread, "y", "4", "5")
	wantLog(t, must(thread.Run(t.Context(), nil)).Values, "y=4 x=1 x=2")

	second := must(thread.Run(t.Context(), nil))
	wantEqual(t, "the status", second.Status, heddle.StatusSleeping)
	wantJSON(t, second.Waits, `[{"node":"b","signal":"x"}]`)
	signal(t, thread, "x", "6")
	wantLog(t, must(thread.Continue(t.Context())).Values, "y=4 x=1 x=2 y=5 x=3 x=6")
}

func TestSignalWakesOnlyAThreadThatWaitsForIt(t *testing.T) {
	for _, nested := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			var runs tally
			b, path := chain(runs.node("a", receives("paid")), logs("b")), "a"
			if nested {
				b, path = around(b), "sub/a"
			}
			db := &link{Saver: memory.New()}
			thread := recovering(t, config(db), b).Thread("t")
			run := must(thread.Run(t.Context(), nil)).Run
			wantJSON(t, wantState(t, thread, heddle.StatusSleeping, "").Waits, `[{"node":"`+path+`","signal":"paid"}]`)

			signal(t, thread, "other", "no")
			reads, commits := db.reads.Load(), db.commits.Load()
			time.Sleep(time.Hour)
			wantEqual(t, "reads and commits while it waits", db.reads.Load()-reads+db.commits.Load()-commits, 0)

			signal(t, thread, "paid", "yes")
			end := wantState(t, thread, heddle.StatusIdle, "paid=yes b")
			wantEqual(t, "the run", end.Run, run)
			wantEqual(t, "waits", len(end.Waits), 0)
			runs.want(t, `{"a":2}`)
		})
	}
}

func TestSignalFromAnotherProcessWakesAThread(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := memory.New()
		thread := recovering(t, config(db), chain(receives("paid"))).Thread("t")
		must(thread.Run(t.Context(), nil))
		noError(t, must(heddle.NewStorage(config(db))).Thread("t").Signal(t.Context(), "paid", "yes"))
		time.Sleep(time.Second)
		wantState(t, thread, heddle.StatusIdle, "paid=yes")
	})
}

// A signal is sent just before each of a run's commits in turn, which includes the one that parks the thread.
func TestSignalDuringARunIsNeverMissed(t *testing.T) {
	for at := int64(1); at <= 4; at++ {
		inBubble(t, fmt.Sprint("commit ", at), func(t *testing.T) {
			var runs tally
			b := chain(runs.node("a", logs("a")), runs.node("b", logs("b")), receives("x"))
			db := &link{Saver: memory.New()}
			sender := open(b, db.Saver)
			db.beforeCommit = func(checkpoint.Commit) {
				if db.commits.Load() == at {
					signal(t, sender, "x", "1")
				}
			}
			thread := recovering(t, config(db), b).Thread("t")
			must(thread.Run(t.Context(), nil))
			wantState(t, thread, heddle.StatusIdle, "a b x=1")
			runs.want(t, `{"a":1,"b":1}`)
		})
	}
}

func TestSignalWhileAQuestionWaits(t *testing.T) {
	inBubble(t, "for a later node", func(t *testing.T) {
		thread := recovering(t, config(memory.New()), chain(asks("q"), receives("x"))).Thread("t")
		must(thread.Run(t.Context(), nil))
		signal(t, thread, "x", "1")
		wantEqual(t, "questions", len(wantState(t, thread, heddle.StatusInterrupted, "").Interrupts), 1)
		wantLog(t, must(thread.Resume(t.Context(), "yes")).Values, "q=yes x=1")
	})
	inBubble(t, "for a sibling", func(t *testing.T) {
		var runs tally
		thread := recovering(t, config(memory.New()), beside(asks("q"), inTurn(receives("x"), runs.node("got", logs("b"))))).Thread("t")
		question := must(thread.Run(t.Context(), nil)).Interrupts[0]
		signal(t, thread, "x", "1")
		synctest.Wait()
		runs.want(t, `{"got":1}`)
		wantEqual(t, "the question", must(thread.State(t.Context())).Interrupts[0].ID, question.ID)
		wantLog(t, must(thread.Resume(t.Context(), "yes")).Values, "q=yes x=1 b")
		runs.want(t, `{"got":1}`)
	})
}

func TestSignalWithARepeatedKeyIsDropped(t *testing.T) {
	thread := fresh(chain(receivesWithin("x", 0), receivesWithin("x", 0), receivesWithin("y", 0)))
	send := func(name, value string) { noError(t, thread.Signal(t.Context(), name, value, heddle.RequestKey("k"))) }
	send("x", "1")
	send("x", "2")
	send("y", "3")
	wantLog(t, must(thread.Run(t.Context(), nil)).Values, "x=1,true x=,false y=3,true")
	send("x", "4")
	wantLog(t, must(thread.Run(t.Context(), func(s *trail) { s.Log.KeepLast(0) })).Values, "x=,false x=,false y=,false")
}

func TestSignalWhoseReplyIsLostIsStoredOnce(t *testing.T) {
	db := &link{Saver: memory.New()}
	thread := open(chain(receivesWithin("x", 0), receivesWithin("x", 0)), db)
	noError(t, thread.Create(t.Context(), nil))
	db.loseReply.Store(true)
	signal(t, thread, "x", "1")
	wantLog(t, must(thread.Run(t.Context(), nil)).Values, "x=1,true x=,false")
}

func TestSignalThatDoesNotFitIsSetAside(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		thread := recovering(t, config(memory.New()), chain(receives("x"))).Thread("t")
		must(thread.Run(t.Context(), nil))
		signal(t, thread, "x", 42)
		aside := wantState(t, thread, heddle.StatusSleeping, "").Signals
		if len(aside) != 1 || string(aside[0].Value) != "42" || !strings.Contains(aside[0].Problem, "string") {
			t.Fatalf("the state shows %+v", aside)
		}
		signal(t, thread, "x", "fits")
		wantState(t, thread, heddle.StatusIdle, "x=fits")

		var shown []string
		for _, s := range checkpoints(t, thread) {
			for _, got := range s.Signals {
				shown = append(shown, fmt.Sprint(got.Node, " ", string(got.Value), " ", got.Problem != ""))
			}
		}
		wantJSON(t, shown, `["a 42 true","a \"fits\" false"]`)
	})
}

func TestReceiveWithin(t *testing.T) {
	b := chain(receivesWithin("x", time.Hour), receivesWithin("x", 0))
	inBubble(t, "in time", func(t *testing.T) {
		thread := recovering(t, config(memory.New()), b).Thread("t")
		waits := must(thread.Run(t.Context(), nil)).Waits
		wantEqual(t, "the deadline", time.Until(waits[0].Deadline), time.Hour)
		time.Sleep(59 * time.Minute)
		signal(t, thread, "x", "1")
		wantState(t, thread, heddle.StatusIdle, "x=1,true x=,false")
	})
	inBubble(t, "never", func(t *testing.T) {
		thread := recovering(t, config(memory.New()), b).Thread("t")
		must(thread.Run(t.Context(), nil))
		time.Sleep(30 * time.Minute)
		signal(t, thread, "x", 42) // the wake must not move the deadline
		time.Sleep(30*time.Minute + 2*time.Second)
		wantState(t, thread, heddle.StatusIdle, "x=,false x=,false")
	})
	for sentAfter, want := range map[time.Duration]string{time.Minute: "x=1,true x=,false", 2 * time.Hour: "x=,false x=1,true"} {
		inBubble(t, fmt.Sprint("with no process, sent after ", sentAfter), func(t *testing.T) {
			thread := fresh(b)
			must(thread.Run(t.Context(), nil))
			time.Sleep(sentAfter)
			signal(t, thread, "x", "1")
			time.Sleep(3 * time.Hour)
			wantLog(t, must(thread.Continue(t.Context())).Values, want)
		})
	}
}

func TestReceiveAnyTakesTheOldest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first := func(ctx context.Context, s *trail) error {
			name, value, err := heddle.ReceiveAnyWithin[int](ctx, time.Hour, "x", "y")
			s.Log.Append(fmt.Sprint(name, value))
			return err
		}
		thread := recovering(t, config(memory.New()), chain(first, first, first, first)).Thread("t")
		signal(t, thread, "y", 1)
		signal(t, thread, "x", 2)
		wantEqual(t, "waits", len(must(thread.Run(t.Context(), nil)).Waits), 2)
		signal(t, thread, "y", 3)
		time.Sleep(2 * time.Hour)
		wantState(t, thread, heddle.StatusIdle, "y1 x2 y3 0")
	})
}

func TestReceiveAnyWaitsUnlessItHasADeadline(t *testing.T) {
	thread := fresh(chain(func(ctx context.Context, s *trail) error {
		for _, passed := range []time.Duration{0, -time.Second} {
			if name, _, err := heddle.ReceiveAnyWithin[int](ctx, passed, "v", "w"); name != "" || err != nil {
				t.Errorf("with %v left: got %q, %v", passed, name, err)
			}
		}
		name, value, err := heddle.ReceiveAny[int](ctx, "x", "y")
		s.Log.Append(fmt.Sprint(name, value))
		return err
	}))
	wantEqual(t, "status", must(thread.Run(t.Context(), nil)).Status, heddle.StatusSleeping)
	signal(t, thread, "y", 1)
	wantLog(t, must(thread.Continue(t.Context())).Values, "y1")
}

func TestTaskThatRunsAgainGetsTheSameSignal(t *testing.T) {
	db := memory.New()
	b := heddle.New[trail]("test")
	b.Node("a", inTurn(receives("x"), asks("q"), func(ctx context.Context, _ *trail) error {
		if heddle.Info(ctx).Attempt == 1 {
			return errBoom
		}
		return nil
	}), heddle.Attempts(2), heddle.Backoff(time.Millisecond, time.Millisecond))
	b.Node("b", receives("x"))
	b.Edge(heddle.Start, "a")
	b.Edge("a", "b")
	signal(t, open(b, db), "x", "1", "2", "3")
	must(open(b, db).Run(t.Context(), nil))
	wantLog(t, must(open(b, db).Resume(t.Context(), "yes")).Values, "x=1 q=yes x=2")
}

func TestConcurrentSendersAndReceiversLoseNoSignal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const senders, each = 4, 5
		db := memory.New()
		b := beside(slices.Repeat([]node{receives("x")}, senders*each)...)
		thread := recovering(t, config(db), b).Thread("t")
		var want []string
		var sending sync.WaitGroup
		for i := range senders {
			var values []any
			for j := range each {
				values = append(values, fmt.Sprint(i, ".", j))
				want = append(want, fmt.Sprint("x=", i, ".", j))
			}
			sending.Go(func() { signal(t, open(b, db), "x", values...) })
		}
		must(thread.Run(t.Context(), nil))
		sending.Wait()
		time.Sleep(2 * time.Second)
		got := must(thread.State(t.Context())).Values.Log.Slice()
		wantEqual(t, "what was received", fmt.Sprint(slices.Sorted(slices.Values(got))), fmt.Sprint(want))
	})
}

func TestSignalsAndTimeTravel(t *testing.T) {
	b := chain(logs("a"), receives("x"))
	t.Run("a rollback gives them back", func(t *testing.T) {
		thread := fresh(b)
		signal(t, thread, "x", "1", "2")
		noError(t, thread.Rollback(t.Context(), must(thread.Run(t.Context(), nil)).Run))
		wantLog(t, must(thread.Run(t.Context(), nil)).Values, "a x=1")
		wantLog(t, must(thread.Run(t.Context(), nil)).Values, "a x=1 a x=2")
	})
	t.Run("a replay waits for a new one", func(t *testing.T) {
		thread := fresh(b)
		signal(t, thread, "x", "1")
		must(thread.Run(t.Context(), nil))
		all := checkpoints(t, thread)
		wantEqual(t, "the status", must(thread.At(all[len(all)-2].ID).Continue(t.Context())).Status, heddle.StatusSleeping)
		signal(t, thread, "x", "2")
		wantLog(t, must(thread.Continue(t.Context())).Values, "a x=2")
	})
	t.Run("a copy has its own of those that wait", func(t *testing.T) {
		graph := must(b.Compile(config(memory.New())))
		signal(t, graph.Thread("t"), "x", "1")
		noError(t, graph.Thread("t").Copy(t.Context(), "copy"))
		for _, id := range []string{"t", "copy"} {
			wantLog(t, must(graph.Thread(id).Run(t.Context(), nil)).Values, "a x=1")
		}
	})
}

func TestCancelledWaitIsNotWoken(t *testing.T) {
	for name, b := range map[string]*heddle.Builder[trail]{"alone": chain(receives("x")), "beside a question": beside(receives("x"), asks("q"))} {
		inBubble(t, name, func(t *testing.T) {
			thread := recovering(t, config(memory.New()), b).Thread("t")
			must(thread.Run(t.Context(), nil))
			noError(t, thread.Cancel(t.Context()))
			signal(t, thread, "x", "1")
			time.Sleep(time.Minute)
			wantEqual(t, "signals delivered", len(wantState(t, thread, heddle.StatusInterrupted, "").Signals), 0)
			must(thread.Continue(t.Context()))
			wantLog(t, must(thread.State(t.Context())).Values, "x=1")
		})
	}
}

func TestLimitsOfSignals(t *testing.T) {
	ctx, thread := t.Context(), fresh(chain(receives("x")))
	wantError(t, thread.Signal(ctx, "", 1), heddle.ErrInvalid, "name")
	wantError(t, thread.Signal(ctx, "x", 1, heddle.RequestKey(strings.Repeat("k", 256))), heddle.ErrInvalid, "key")
	wantError(t, thread.Signal(ctx, "x", 1, heddle.StepLimit(3)), heddle.ErrInvalid, "no option but RequestKey")
	wantError(t, thread.Signal(ctx, "x", func() {}), heddle.ErrInvalid, "not JSON")
	wantError(t, thread.Signal(ctx, "x", strings.Repeat("v", 1<<20)), heddle.ErrInvalid, "1048576", "Blob")

	noError(t, thread.Signal(ctx, "x", "first", heddle.RequestKey("k")))
	signal(t, thread, "x", slices.Repeat([]any{"more"}, 999)...)
	wantError(t, thread.Signal(ctx, "x", "one too many"), heddle.ErrBacklog, "1000")
	noError(t, thread.Signal(ctx, "x", "first", heddle.RequestKey("k")))
	wantLog(t, must(thread.Run(ctx, nil)).Values, "x=first")
	signal(t, thread, "x", "room for one")
	wantError(t, thread.Signal(ctx, "x", "one too many"), heddle.ErrBacklog)
}

func TestSignalsNeedAMailbox(t *testing.T) {
	type wrapper struct{ checkpoint.Saver }
	thread := open(chain(receives("x")), wrapper{memory.New()})
	wantError(t, thread.Signal(t.Context(), "x", 1), nil, "checkpoint.Mailbox")
	wantError(t, errOf(thread.Run(t.Context(), nil)), nil, "checkpoint.Mailbox")
	wantError(t, errOf(open(chain(receives("x")), nil).Run(t.Context(), nil)), nil, "needs a Saver")
}

func TestThreadsAreListedByWhyTheyPause(t *testing.T) {
	db := memory.New()
	graph, storage := must(chain(asks("q"), logs("b")).Compile(config(db))), must(heddle.NewStorage(config(db)))
	must(graph.Thread("asks").Run(t.Context(), nil))
	must(graph.Thread("stopped").Run(t.Context(), nil, heddle.BreakBefore("a")))
	must(graph.Thread("done").Run(t.Context(), nil))
	must(graph.Thread("done").Resume(t.Context(), "yes"))
	// An earlier release left no label.
	must(graph.Thread("asks, of old").Run(t.Context(), nil))
	noError(t, db.Label(t.Context(), "asks, of old", map[string]string{"heddle.waits.pause": ""}))

	for pause, want := range map[heddle.Pause]string{heddle.PauseQuestion: `["asks","asks, of old"]`, heddle.PauseStopped: `["stopped"]`} {
		var ids []string
		for info, err := range storage.Threads(t.Context(), heddle.ThreadQuery{Pause: pause, Order: checkpoint.ByID}) {
			wantEqual(t, "the pause", must(info, err).Pause, pause)
			ids = append(ids, info.ID)
		}
		wantJSON(t, ids, want)
	}
	wantError(t, errOf(storage.Count(t.Context(), heddle.ThreadQuery{Pause: "nap"})), heddle.ErrInvalid, "question")
}

func TestSignalDuringTheLastStepLeavesNothingDue(t *testing.T) {
	db := memory.New()
	thread := open(chain(func(ctx context.Context, _ *trail) error { return open(chain(logs("a")), db).Signal(ctx, "x", 1) }), db)
	must(thread.Run(t.Context(), nil))
	wantEqual(t, "when it is due", must(thread.Info(t.Context())).Due, time.Time{})
}
