package agent_test

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/store"
)

func slowly(turn ht.Turn) ht.Turn {
	return func(ctx context.Context, req chat.Request) (chat.Message, error) {
		time.Sleep(2 * time.Second)
		return turn(ctx, req)
	}
}

func TestSteeringLandsAfterToolResultsAndBeforeTheModel(t *testing.T) {
	const joined = "go | <echo><echo> | a! | b! | also this | done"
	for name, c := range map[string]struct {
		after time.Duration
		want  string
	}{
		"while the model calls tools": {time.Second, joined},
		"while the tools run":         {3 * time.Second, joined},
		"during the last reply":       {5 * time.Second, "go | <echo><echo> | a! | b! | done | also this | noted"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var did journal
				slow := did.echo().WithWrapper(func(ctx context.Context, call chat.ToolCall, next agent.Handler) (chat.Message, error) {
					time.Sleep(2 * time.Second)
					return next(ctx, call)
				})
				model := ht.NewModel(slowly(calls(echo("a"), echo("b"))), slowly(ht.Say("done")), ht.Say("noted"))
				thread := newThread(t, agent.New(config{Model: model, Tools: tools{slow}}))
				must(thread.Start(t.Context(), heddle.Command[state]{Input: say("go")}))
				time.Sleep(c.after)
				end := must(thread.Run(t.Context(), say("also this"), heddle.Steer()))
				equal(t, transcript(end.Values.Messages.Slice()), c.want)
				equal(t, lastSeen(model).Text(), "also this")
				equal(t, did.String(), "a b")
			})
		})
	}
}

func TestSteeringLeavesAnApprovalWaiting(t *testing.T) {
	var did journal
	thread := newThread(t, agent.New(config{Model: ht.NewModel(calls(echo("a")), ht.Say("done")), Tools: tools{did.echo().WithApproval()}}))
	must(thread.Run(t.Context(), say("go")))
	equal(t, len(must(thread.Run(t.Context(), say("also this"), heddle.Steer())).Interrupts), 1)
	equal(t, transcript(must(thread.Resume(t.Context(), true)).Values.Messages.Slice()), "go | <echo> | a! | also this | done")
}

func TestLimitedModelAndToolParkTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var did journal
		model, db := ht.NewModel(calls(echo("a"), echo("b")), ht.Say("done")), memory.New()
		a := agent.New(config{
			Model: chat.Limited(model, heddle.Limit{Name: "model", Rate: 1, Per: time.Hour}),
			Tools: tools{did.echo().WithLimit(heddle.Limit{Name: "tool", Rate: 1, Per: time.Minute})},
		})
		thread := must(a.Compile(heddle.Config{Saver: db, Store: must(store.New(db.Store(), store.Config{}))})).Thread("t")
		var parked []time.Duration
		end := must(thread.Run(t.Context(), say("go")))
		for end.Status == heddle.StatusSleeping {
			wait := time.Until(must(thread.Info(t.Context())).Due)
			parked = append(parked, wait)
			time.Sleep(wait)
			end = must(thread.Continue(t.Context()))
		}
		equal(t, fmt.Sprint(parked), "[1m0s 59m0s]")
		equal(t, transcript(end.Values.Messages.Slice()), "go | <echo><echo> | a! | b! | done")
		equal(t, did.String(), "a b")
		equal(t, len(model.Requests()), 2)
	})
}
