package heddle_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
)

func starts(t *testing.T, thread *heddle.Thread[trail], entry string, opts ...heddle.RunOption) string {
	t.Helper()
	id := must(thread.Start(t.Context(), heddle.Command[trail]{Input: says(entry)}, opts...))
	synctest.Wait()
	return id
}

func TestSteeringJoinsTheRunAtItsNextStep(t *testing.T) {
	for _, elsewhere := range []bool{false, true} {
		inBubble(t, fmt.Sprint("from another process: ", elsewhere), func(t *testing.T) {
			var runs tally
			db := memory.New()
			b := chain(runs.node("a", takes(time.Second, "a")), runs.node("b", logs("b")))
			thread := open(b, db)
			run := starts(t, thread, "in")
			if elsewhere {
				thread = open(b, db)
			}
			starts(t, thread, "one", heddle.Steer())
			end := must(thread.Run(t.Context(), says("two"), heddle.Steer()))
			wantLog(t, end.Values, "in a one two b")
			wantEqual(t, "the run", end.Run, run)
			runs.want(t, `{"a":1,"b":1}`)
			wantState(t, open(b, db), heddle.StatusIdle, "in a one two b")
		})
	}
}

func TestSteeringWaitsForASubgraphToEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := around(chain(takes(time.Second, "a"), logs("b")))
		b.Node("after", logs("after"))
		b.Edge("sub", "after")
		thread := fresh(b)
		starts(t, thread, "in")
		wantLog(t, must(thread.Run(t.Context(), says("late"), heddle.Steer())).Values, "in a b late after")
	})
}

func TestSteeringAnIdleThreadStartsARun(t *testing.T) {
	thread := fresh(chain(logs("a")))
	wantLog(t, must(thread.Run(t.Context(), says("one"), heddle.Steer())).Values, "one a")
	wantLog(t, must(thread.Run(t.Context(), says("two"), heddle.Steer())).Values, "one a two a")
}

func TestSteeringThatIsTooLateStartsTheNextRun(t *testing.T) {
	b := chain(takes(time.Second, "a"))
	inBubble(t, "by its caller", func(t *testing.T) {
		thread := fresh(b)
		first := starts(t, thread, "in")
		end := must(thread.Run(t.Context(), says("late"), heddle.Steer()))
		wantLog(t, end.Values, "in a late a")
		if end.Run == first {
			t.Error("the input has no run of its own")
		}
		wantLog(t, must(thread.Run(t.Context(), says("next"))).Values, "in a late a next a")
	})
	inBubble(t, "by recovery, if its caller has gone", func(t *testing.T) {
		thread := recovering(t, config(memory.New()), b).Thread("t")
		starts(t, thread, "in")
		starts(t, thread, "one", heddle.Steer())
		starts(t, thread, "two", heddle.Steer())
		time.Sleep(time.Minute)
		wantState(t, thread, heddle.StatusIdle, "in a one two a")
	})
	inBubble(t, "by only one of them", func(t *testing.T) {
		thread := recovering(t, config(memory.New()), b).Thread("t")
		starts(t, thread, "in")
		wantLog(t, must(thread.Run(t.Context(), says("late"), heddle.Steer())).Values, "in a late a")
		time.Sleep(time.Minute)
		wantState(t, thread, heddle.StatusIdle, "in a late a")
	})
}

func TestSteeringBeforeEachCommitIsAppliedOnce(t *testing.T) {
	for at, want := range map[int64]string{2: "in a late b", 3: "in a b late a b"} {
		inBubble(t, fmt.Sprint("commit ", at), func(t *testing.T) {
			b, db := chain(logs("a"), logs("b")), &link{Saver: memory.New()}
			db.beforeCommit = func(checkpoint.Commit) {
				if db.commits.Load() == at {
					must(open(b, db.Saver).Start(t.Context(), heddle.Command[trail]{Input: says("late")}, heddle.Steer()))
				}
			}
			thread := recovering(t, config(db), b).Thread("t")
			must(thread.Run(t.Context(), says("in")))
			wantState(t, thread, heddle.StatusIdle, want)
		})
	}
}

func TestSteeringIsKeptWhileTheRunPauses(t *testing.T) {
	t.Run("at a question", func(t *testing.T) {
		thread := fresh(chain(asks("q"), logs("b")))
		must(thread.Run(t.Context(), says("in")))
		wantEqual(t, "questions", len(must(thread.Run(t.Context(), says("late"), heddle.Steer())).Interrupts), 1)
		wantLog(t, must(thread.Resume(t.Context(), "yes")).Values, "in q=yes late b")
	})
	inBubble(t, "for a signal", func(t *testing.T) {
		thread := recovering(t, config(memory.New()), chain(receives("x"), logs("b"))).Thread("t")
		must(thread.Run(t.Context(), says("in")))
		wantEqual(t, "the status", must(thread.Run(t.Context(), says("late"), heddle.Steer())).Status, heddle.StatusSleeping)
		signal(t, thread, "x", "1")
		wantState(t, thread, heddle.StatusIdle, "in x=1 late b")
	})
}

func TestRepeatedSteeringIsAppliedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		thread := fresh(chain(takes(time.Second, "a"), takes(time.Second, "b"), logs("c")))
		starts(t, thread, "in")
		key := heddle.RequestKey(starts(t, thread, "late", heddle.Steer()))
		for range 2 {
			starts(t, thread, "late", heddle.Steer(), key)
			time.Sleep(time.Second)
		}
		wantLog(t, must(thread.Run(t.Context(), says("late"), heddle.Steer(), key)).Values, "in a late b c")
	})
}

func TestSteeringCallerStreamsTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		thread := fresh(chain(takes(time.Second, "a"), func(ctx context.Context, s *trail) error {
			heddle.Emit(ctx, strings.Join(s.Log.Slice(), " "))
			return nil
		}))
		starts(t, thread, "in")
		var heard []any
		for event, err := range thread.Stream(t.Context(), heddle.Command[trail]{Input: says("late")}, heddle.EventCustom, heddle.Steer()) {
			noError(t, err)
			if event.Kind == heddle.EventCustom {
				heard = append(heard, event.Data)
			} else {
				heard = append(heard, event.Result.Status)
			}
		}
		wantJSON(t, heard, `["in a late","idle"]`)
	})
}

func TestSteeringCallerHearsOfAFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		thread := fresh(chain(takes(time.Second, "a"), func(context.Context, *trail) error { return errBoom }))
		starts(t, thread, "in")
		wantError(t, errOf(thread.Run(t.Context(), says("late"), heddle.Steer())), nil, "boom")
		wantState(t, thread, heddle.StatusError, "in a late")
	})
}

func TestSteeringSurvivesItsRunsProcess(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := &link{Saver: memory.New()}
		b := chain(runs.crashesOnce("a", db, logs("a")), logs("b"))
		starts(t, open(b, db), "in")
		starts(t, open(b, db.Saver), "late", heddle.Steer())
		time.Sleep(time.Second)
		wantEqual(t, "recoveries", must(recoverAll(t, b, db.Saver)), 1)
		wantState(t, open(b, db.Saver), heddle.StatusIdle, "in a late b")
	})
}

func TestSteeringGoesWithARollbackOfItsRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		thread := fresh(chain(takes(time.Second, "a"), logs("b")))
		starts(t, thread, "in")
		end := must(thread.Run(t.Context(), says("late"), heddle.Steer()))
		noError(t, thread.Rollback(t.Context(), end.Run))
		wantLog(t, must(thread.Run(t.Context(), says("again"))).Values, "again a b")
	})
}

func TestOnlyInputSteers(t *testing.T) {
	thread := fresh(chain(asks("q")))
	paused := must(thread.Run(t.Context(), nil))
	wantError(t, errOf(thread.Resume(t.Context(), "yes", heddle.Steer())), heddle.ErrInvalid, "only new input")
	wantError(t, errOf(thread.At(paused.Checkpoint).Run(t.Context(), says("x"), heddle.Steer())), heddle.ErrInvalid, "only new input")
}

func TestInputIsWrittenInTheOrderInWhichItWasSent(t *testing.T) {
	sets := func(text string) heddle.Command[trail] {
		return heddle.Command[trail]{Input: func(s *trail) { s.Text = text; s.Log.Append(text) }}
	}
	for name, c := range map[string]struct {
		node  node
		after time.Duration
		opts  []heddle.RunOption
		want  string
	}{
		"both steer too late":           {takes(time.Second, "a"), 0, []heddle.RunOption{heddle.Steer()}, "in a old new a"},
		"a new run finds one":           {takes(time.Second, "a"), time.Minute, nil, "in a old new a"},
		"a new run replaces a question": {asks("q"), 0, nil, "in old new"},
		"the run has failed":            {inTurn(takes(time.Second, "a"), func(context.Context, *trail) error { return errBoom }), time.Minute, nil, "in old new"},
	} {
		inBubble(t, name, func(t *testing.T) {
			thread := fresh(chain(c.node))
			starts(t, thread, "in")
			must(thread.Start(t.Context(), sets("old"), heddle.Steer()))
			time.Sleep(c.after)
			end, _ := thread.Do(t.Context(), sets("new"), c.opts...)
			wantLog(t, end.Values, c.want)
			wantEqual(t, "the text", end.Values.Text, "new")
		})
	}
}

func TestSteeringLeavesABreakpointInPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		thread := fresh(chain(takes(time.Second, "a"), logs("b"), logs("c")))
		starts(t, thread, "in", heddle.BreakBefore("b"))
		wantEqual(t, "the status", must(thread.Run(t.Context(), says("late"), heddle.Steer())).Status, heddle.StatusInterrupted)
		wantLog(t, must(thread.Continue(t.Context())).Values, "in a b late c")
	})
}

func TestSteeringOutlastsAMigration(t *testing.T) {
	type before struct {
		Notes heddle.List[string] `json:"notes"`
	}
	db, old := memory.New(), heddle.New[before]("test")
	old.Node("a", func(ctx context.Context, _ *before) error { return errOf(heddle.Interrupt[string](ctx, "q", "?")) })
	old.Edge(heddle.Start, "a")
	must(open(old, db).Run(t.Context(), nil))
	must(open(old, db).Run(t.Context(), func(s *before) { s.Notes.Append("late") }, heddle.Steer()))

	b := chain(asks("q"), logs("b"))
	b.Migrate(heddle.Migration{To: 2, Fields: map[string]string{"notes": "log"}})
	wantLog(t, must(open(b, db).Resume(t.Context(), "yes")).Values, "q=yes late b")
}
