package heddle_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

// effect returns a node that counts an effect through Once and then runs rest.
func (c *tally) effect(name string, rest node) node {
	return func(ctx context.Context, s *trail) error {
		n, err := heddle.Once(ctx, name, func(context.Context, string) (int, error) { return c.add(name), nil })
		if err != nil {
			return err
		}
		s.Log.Append(fmt.Sprint(name, n))
		return rest(ctx, s)
	}
}

func TestAnswerOneOfThreeParallelQuestions(t *testing.T) {
	b, db := beside(asks("x"), asks("y"), asks("z")), memory.New()
	asked := must(open(b, db).Run(t.Context(), nil)).Interrupts
	wantJSON(t, must(open(b, db).State(t.Context())).Interrupts, string(must(json.Marshal(asked))))
	wantEqual(t, "distinct ids", len(map[string]bool{asked[0].ID: true, asked[1].ID: true, asked[2].ID: true}), 3)
	result := must(open(b, db).Resume(t.Context(), heddle.Answers{asked[1].ID: "yes"}))
	wantLog(t, result.Values, "y=yes")
	wantJSON(t, result.Interrupts, string(must(json.Marshal([]heddle.Question{asked[0], asked[2]}))))
}

func TestARepeatedAnswerDoesNotAnswerTheNextQuestion(t *testing.T) {
	thread := fresh(chain(func(ctx context.Context, s *trail) error {
		if err := asks("q")(ctx, s); err != nil {
			return err
		}
		return asks("q")(ctx, s)
	}))
	first := heddle.Answers{must(thread.Run(t.Context(), nil)).Interrupts[0].ID: "one"}
	second := must(thread.Resume(t.Context(), first)).Interrupts[0]
	wantError(t, errOf(thread.Resume(t.Context(), first)), heddle.ErrAnswer, second.ID)
	now := must(thread.State(t.Context()))
	wantJSON(t, []any{now.Status, now.Next, len(now.Interrupts)}, `["interrupted",["a"],1]`)
	wantLog(t, must(thread.Resume(t.Context(), "two")).Values, "q=one q=two")
	wantError(t, errOf(thread.Resume(t.Context(), "three")), heddle.ErrAnswer, "no question waiting")
}

func TestRefusedAnswersChangeNothing(t *testing.T) {
	db := memory.New()
	thread := open(around(beside(asks("x"), asks("y"))), db)
	asked := must(thread.Run(t.Context(), nil)).Interrupts
	before := must(db.Get(t.Context(), "t")).Rev
	wantError(t, errOf(thread.Resume(t.Context(), heddle.Answers{"nope": "a"})), heddle.ErrAnswer, asked[0].ID, asked[1].ID)
	wantError(t, errOf(thread.Resume(t.Context(), "a")), heddle.ErrAmbiguous, asked[0].ID, asked[1].ID)
	wantError(t, errOf(thread.Resume(t.Context(), heddle.Answers{asked[0].ID: "fits", asked[1].ID: 7})), heddle.ErrAnswer, `"type":"string"`)
	wantEqual(t, "revision", must(db.Get(t.Context(), "t")).Rev, before)
}

func TestEmptyAnswersCount(t *testing.T) {
	b := chain(func(ctx context.Context, s *trail) error {
		answer, err := heddle.Interrupt[any](ctx, "q", nil)
		s.Text = string(must(json.Marshal(answer)))
		return err
	})
	for _, answer := range []string{`false`, `0`, `""`, `[]`, `{}`, `null`, `9007199254740993`} {
		thread := fresh(b)
		must(thread.Run(t.Context(), nil))
		result := must(thread.Resume(t.Context(), json.RawMessage(answer)))
		wantJSON(t, []any{result.Status, json.RawMessage(result.Values.Text)}, `["idle",`+answer+`]`)
	}
}

func TestAnAnswerThatDoesNotDecodeIsAskedAgain(t *testing.T) {
	thread := fresh(chain(func(ctx context.Context, _ *trail) error { return errOf(heddle.Interrupt[netip.Addr](ctx, "q", nil)) }))
	must(thread.Run(t.Context(), nil))
	if again := must(thread.Resume(t.Context(), "not an address")).Interrupts; len(again) != 1 || again[0].Problem == "" {
		t.Fatalf("got %+v", again)
	}
	wantEqual(t, "status", must(thread.Resume(t.Context(), "::1")).Status, heddle.StatusIdle)
}

func TestQuestionsFromGoroutinesGetTheirOwnAnswers(t *testing.T) {
	b := chain(func(ctx context.Context, _ *trail) error {
		var group errgroup.Group
		for _, name := range []string{"x", "y", "z"} {
			group.Go(func() error {
				answer, err := heddle.Interrupt[string](ctx, name, nil)
				if err == nil && answer != name {
					return errBoom
				}
				return err
			})
		}
		return group.Wait()
	})
	for range 50 {
		thread, answers := fresh(b), heddle.Answers{}
		for _, q := range must(thread.Run(t.Context(), nil)).Interrupts {
			answers[q.ID] = q.Name
		}
		wantEqual(t, "status", must(thread.Resume(t.Context(), answers)).Status, heddle.StatusIdle)
	}
}

func TestAPauseHoldsWhateverTheNodeReturns(t *testing.T) {
	var runs tally
	thread := fresh(single(runs.node("a", func(ctx context.Context, s *trail) error {
		_ = asks("q")(ctx, s)
		if err := runs.effect("send", logs("sent"))(ctx, s); err != nil {
			return errBoom
		}
		if heddle.Info(ctx).Attempt == 1 {
			return errBoom // a retry keeps the answer and the effect
		}
		return nil
	}), heddle.Attempts(3), heddle.Backoff(0, 0)))
	wantLog(t, must(thread.Run(t.Context(), nil)).Values, "")
	runs.want(t, `{"a":1}`)
	wantLog(t, must(thread.Resume(t.Context(), "ok")).Values, "q=ok send1 sent")
	runs.want(t, `{"a":3,"send":1}`)
}

func TestHistoryShowsWhoAnswered(t *testing.T) {
	thread := fresh(chain(asks("q")))
	must(thread.Run(t.Context(), nil))
	must(thread.Resume(t.Context(), "yes", heddle.Metadata(map[string]any{"role": "admin"})))
	answer := checkpoints(t, thread)[1].Answered[0]
	wantJSON(t, []any{answer.Question.Value, answer.Value, answer.Metadata}, `["q?","yes",{"role":"admin"}]`)
}

func TestDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, db := around(chain(func(ctx context.Context, s *trail) error {
			answer, err := heddle.InterruptWithin(ctx, "q", nil, time.Hour, "default")
			s.Log.Append(answer)
			return err
		})), memory.New()
		thread, deadline := open(b, db), time.Now().Add(time.Hour)
		must(thread.Run(t.Context(), nil))
		wantEqual(t, "early recoveries", must(recoverAll(t, b, db)), 0)
		wantEqual(t, "the deadline holds", must(thread.Continue(t.Context())).Interrupts[0].Deadline.Equal(deadline), true)
		time.Sleep(time.Hour)
		wantError(t, errOf(thread.Resume(t.Context(), "late")), heddle.ErrAnswer, "deadline")
		wantEqual(t, "recoveries", must(recoverAll(t, b, db)), 1)
		wantLog(t, must(thread.State(t.Context())).Values, "default")
	})
}

func TestSleep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sleeps := func(d time.Duration) node {
			return func(ctx context.Context, s *trail) error {
				s.Log.Append(d.String())
				return heddle.Sleep(ctx, "nap", d)
			}
		}
		b, db, start := chain(sleeps(time.Second), sleeps(time.Minute)), memory.New(), time.Now()
		thread := open(b, db)
		result := must(thread.Run(t.Context(), nil))
		wantJSON(t, []any{result.Status, result.Values.Log, time.Since(start).String()}, `["sleeping",["1s"],"1s"]`)
		wantEqual(t, "status", must(thread.Continue(t.Context())).Status, heddle.StatusSleeping)

		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go func() { noError(t, heddle.Recover(ctx, must(b.Compile(config(db))))) }()
		time.Sleep(59 * time.Second)
		wantLog(t, must(thread.State(t.Context())).Values, "1s")
		time.Sleep(3 * time.Second)
		wantLog(t, must(thread.State(t.Context())).Values, "1s 1m0s")

		must(thread.Run(t.Context(), nil))
		noError(t, thread.Cancel(t.Context()))
		time.Sleep(time.Hour)
		wantEqual(t, "status of a cancelled sleep", must(thread.State(t.Context())).Status, heddle.StatusInterrupted)
	})
}

func TestOnceRepeatsOnlyInAForkAndPerThreadNever(t *testing.T) {
	var runs tally
	charge := func(ctx context.Context, _ *trail) error {
		return errOf(heddle.OncePerThread(ctx, "charge:1", func(context.Context, string) (int, error) { return runs.add("charge"), nil }))
	}
	b, db := beside(runs.effect("mail", asks("q")), charge, charge), memory.New()
	paused := must(open(b, db).Run(t.Context(), nil))
	wantLog(t, must(open(b, db).Resume(t.Context(), "ok")).Values, "mail1 q=ok")
	runs.want(t, `{"charge":1,"mail":1}`)
	must(open(b, db).At(paused.Checkpoint).Continue(t.Context()))
	for range 3 {
		noError(t, open(b, db).Rollback(t.Context(), ""))
	}
	must(open(b, db).Run(t.Context(), nil))
	runs.want(t, `{"charge":1,"mail":3}`)
}

func TestOnceKeepsItsKeyAcrossACrashInEveryMode(t *testing.T) {
	for _, mode := range []heddle.DurabilityMode{heddle.Sync, heddle.Async, heddle.Exit} {
		synctest.Test(t, func(t *testing.T) {
			var keys []string
			db := &link{Saver: memory.New()}
			b := chain(logs("a"), func(ctx context.Context, _ *trail) error {
				return errOf(heddle.Once(ctx, "send", func(_ context.Context, key string) (bool, error) {
					keys = append(keys, key)
					db.down.Store(true)
					return true, nil
				}))
			})
			wantError(t, errOf(open(b, db).Run(t.Context(), nil, heddle.Durability(mode))), errDown)
			must(recoverAll(t, b, db.Saver))
			if len(keys) != 2 || keys[0] != keys[1] {
				t.Fatalf("mode %d: keys %q", mode, keys)
			}
		})
	}
}

func TestDurableCallsNeedANode(t *testing.T) {
	ctx := t.Context()
	for _, err := range []error{heddle.Goto(ctx, "a"), heddle.Sleep(ctx, "s", 0), errOf(heddle.Interrupt[int](ctx, "q", nil)), errOf(heddle.StoreOf(ctx))} {
		if err == nil || errors.Is(err, heddle.ErrPaused) {
			t.Fatalf("got %v", err)
		}
	}
}

func TestAFailedOnceCannotBeStartedAgainInItsAttempt(t *testing.T) {
	calls := 0
	_, err := fresh(chain(func(ctx context.Context, _ *trail) error {
		for range 2 {
			_, _ = heddle.Once(ctx, "charge", func(context.Context, string) (int, error) { calls++; return 0, errBoom })
		}
		return nil
	})).Run(t.Context(), nil)
	wantError(t, err, nil, `"charge" is started again`)
	wantEqual(t, "calls", calls, 1)
}

func TestAnotherAnswerGetsAnotherKey(t *testing.T) {
	var keys []string
	th := fresh(chain(func(ctx context.Context, s *trail) error {
		if err := asks("amount")(ctx, s); err != nil {
			return err
		}
		_, err := heddle.Once(ctx, "charge", func(_ context.Context, key string) (int, error) { keys = append(keys, key); return 1, nil })
		return err
	}))
	paused := must(th.Run(t.Context(), nil))
	must(th.Resume(t.Context(), "100"))
	must(th.At(paused.Checkpoint).Resume(t.Context(), "50"))
	if len(keys) != 2 || keys[0] == keys[1] {
		t.Fatalf("keys %v", keys)
	}
}
