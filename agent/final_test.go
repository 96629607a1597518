package agent_test

import (
	"context"
	"errors"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
)

type quiz struct {
	agent.State
	Solution word `json:"solution"`
}

func ask(s *quiz) { say("go")(&s.State) }

func answer(text string) chat.ToolCall { return ht.ToolCall("final_answer", word{text}) }

func solution() agent.Tool {
	return agent.FinalAnswer(func(_ context.Context, s *quiz, w word) error {
		if w.Word == "wrong" {
			return errors.New("try another")
		}
		s.Solution = w
		return nil
	})
}

func TestATypedAnswerIsCheckedAndRetried(t *testing.T) {
	for name, hook := range map[string]func(context.Context, *quiz, *chat.Message) error{
		"plain":           nil,
		"with AfterModel": func(context.Context, *quiz, *chat.Message) error { return nil },
	} {
		t.Run(name, func(t *testing.T) {
			var did journal
			model := ht.NewModel(ht.Say("text"), ht.Call("final_answer", `{"word":1}`), calls(answer("wrong")),
				calls(answer("right"), answer("second"), echo("a")), calls(answer("next")))
			cfg := agent.Config[quiz]{Model: model, Tools: tools{solution(), did.echo()}, MaxTurns: 4, AfterModel: hook, MaxResultBytes: 10}
			restart := restarter(t, agent.New(cfg).Builder)
			res := must(restart().Run(t.Context(), ask))
			equal(t, res.Values.Solution.Word, "right")
			equal(t, res.Values.Answer(), `{"word":"right"}`)
			equal(t, did.String(), "a")
			contains(t, transcript(lastRequest(model).Messages), "go | text | That is not an answer yet", "<final_answer> | ERR | <final_answer> | ERR")
			contains(t, transcript(res.Values.Messages.Slice()), "go | text | <final_answer>")

			equal(t, must(restart().Run(t.Context(), ask)).Values.Solution.Word, "next")
		})
	}
}

func TestRemindersCountAsTurns(t *testing.T) {
	model := ht.NewModelFunc(ht.Say("text"))
	_, err := newThread(t, agent.New(agent.Config[quiz]{Model: model, Tools: tools{solution()}, MaxTurns: 3})).Run(t.Context(), ask)
	equal(t, errors.Is(err, agent.ErrTurnLimit), true)
	equal(t, len(model.Requests()), 3)
}

func TestTextEndsTheRunWhileTheAnswerIsWithheld(t *testing.T) {
	cfg := agent.Config[quiz]{Model: ht.NewModel(ht.Say("text")), Tools: tools{solution()}}
	cfg.EditRequest = func(_ context.Context, _ *quiz, req *chat.Request) error {
		req.Tools = nil
		return nil
	}
	equal(t, must(newThread(t, agent.New(cfg)).Run(t.Context(), ask)).Values.Answer(), "text")
}

func TestASpecialistsTypedAnswerCanEndItsSupervisorsRun(t *testing.T) {
	ann := agent.New(agent.Config[quiz]{Name: "ann", Model: ht.NewModelFunc(calls(answer("right"))), Tools: tools{solution()}})
	boss := agent.New(agent.Config[quiz]{Model: ht.NewModelFunc(calls(task("ann", "x"))), Tools: tools{agent.AsTool[quiz](ann).WithFinalResult()}})
	view := func(s quiz) any { return s.Solution.Word + ": " + transcript(s.Messages.Slice()) }
	equal(t, view(must(newThread(t, boss).Run(t.Context(), ask)).Values), `right: go | <ann> | {"word":"right"} | {"word":"right"}`)
	equal(t, ht.CrashAtEveryWrite(t.Context(), ht.Scenario[quiz]{Graph: boss.Builder, Input: ask, View: view}), nil)
}

func TestAFinalResultThatIsRejectedOrOvertaken(t *testing.T) {
	var did journal
	wait := agent.Func("wait", "", func(context.Context, struct{}) (string, error) { return "", nil }).WithApproval()
	model := ht.NewModel(calls(echo("a"), ht.ToolCall("wait", "{}")), ht.Say("as you wish"), calls(ht.ToolCall("wait", "{}")), ht.Say("not done"))
	thread := newThread(t, agent.New(config{Model: model, Tools: tools{did.echo().WithFinalResult(), wait.WithFinalResult()}}))
	must(thread.Run(t.Context(), say("go")))
	equal(t, must(thread.Run(t.Context(), say("stop"))).Values.Answer(), "as you wish")
	must(thread.Run(t.Context(), say("go")))
	equal(t, must(thread.Resume(t.Context(), false)).Values.Answer(), "not done")
}

func TestMistakesInFinalTools(t *testing.T) {
	for want, tool := range map[string]agent.Tool{
		"its function is nil":     agent.FinalAnswer[state, word](nil),
		"make them a struct":      agent.FinalAnswer(func(context.Context, *state, int) error { return nil }),
		"was made for the state":  solution(),
		"cannot end the run; rem": agent.Handoff("bob").WithFinalResult(),
	} {
		_, err := agent.New(config{Model: ht.NewModel(), Tools: tools{tool}}).Compile(heddle.Config{})
		contains(t, err, want)
	}
}
