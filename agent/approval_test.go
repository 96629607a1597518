package agent_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
)

func ids(questions []heddle.Question) (ids []string) {
	for _, q := range questions {
		ids = append(ids, q.ID)
	}
	return ids
}

func TestAnsweringOneOfThreeApprovals(t *testing.T) {
	var ran journal
	model := ht.NewModel(calls(echo("a"), echo("b"), echo("c")), ht.Say("done"))
	restart := restarter(t, agent.New(config{Model: model, Tools: tools{ran.echo().WithApproval()}}).Builder)
	res := must(restart().Run(t.Context(), say("go")))
	id := ids(res.Interrupts)
	equal(t, len(map[string]bool{id[0]: true, id[1]: true, id[2]: true}), 3)
	equal(t, fmt.Sprint(ids(must(restart().State(t.Context())).Interrupts)), fmt.Sprint(id))
	second := approvalOf(t, res.Interrupts[1])
	equal(t, fmt.Sprintf("%s %s %s", second.Agent, second.Tool, second.Args), `agent echo {"word":"b"}`)
	equal(t, second.CallID, res.Values.Messages.At(1).ToolCalls[1].ID)

	res = must(restart().Resume(t.Context(), heddle.Answers{id[1]: true}))
	equal(t, ran.String(), "b")
	equal(t, fmt.Sprint(ids(res.Interrupts)), fmt.Sprint([]string{id[0], id[2]}))
	equal(t, model.Remaining(), 1)

	res = must(restart().Resume(t.Context(), heddle.Answers{id[0]: false, id[2]: true}))
	equal(t, transcript(res.Values.Messages.Slice()), "go | <echo><echo><echo> | ERR | b! | c! | done")
	equal(t, ran.String(), "b c")
}

func pausedOn(t *testing.T, tool agent.Tool, call chat.ToolCall) (*heddle.Thread[state], *ht.Model) {
	t.Helper()
	model := ht.NewModel(calls(call), ht.Say("done"))
	restart := restarter(t, agent.New(config{Model: model, Tools: tools{tool}}).Builder)
	equal(t, len(must(restart().Run(t.Context(), say("go"))).Interrupts), 1)
	return restart(), model
}

func TestAnswers(t *testing.T) {
	const rejected = "The user rejected this call, so it did not run."
	const edited = "[The user changed the arguments to {\"word\":\"b\"}]\nb!"
	for _, c := range []struct {
		answer    any
		ran, seen string
	}{
		{true, "a", "a!"},
		{false, "", rejected},
		{"", "", rejected},
		{"true", "", rejected + " Their reason: true"},
		{agent.Edit{Args: word{"b"}}, "b", edited},
		{json.RawMessage(`{"approve": true}`), "a", "a!"},
		{json.RawMessage(`{"approve": true, "reason": "", "args": {"word": "a"}}`), "a", "a!"},
		{json.RawMessage(`{"approve": true, "args": {"word": "b"}}`), "b", edited},
		{json.RawMessage(`{"approve": false, "args": {"word": "b"}}`), "", rejected},
		{json.RawMessage(`{"reason": "rude", "args": {"word": "b"}}`), "", rejected + " Their reason: rude"},
	} {
		var ran journal
		thread, model := pausedOn(t, ran.echo().WithApproval(), echo("a"))
		must(thread.Resume(t.Context(), c.answer))
		equal(t, ran.String(), c.ran)
		equal(t, lastSeen(model).Text(), c.seen)
		equal(t, lastSeen(model).IsError, c.ran == "")
	}
}

func TestAnAnswerThatDoesNotFitIsRefused(t *testing.T) {
	var ran journal
	thread, _ := pausedOn(t, ran.echo().WithApproval(), echo("a"))
	before := must(thread.State(t.Context()))
	contains(t, string(before.Interrupts[0].Schema), `"approve":{"type":"boolean"`, `"word":{"type":"string"}`)
	for _, answer := range []any{nil, 1, []int{}, struct{}{}, word{"b"}, agent.Edit{}, agent.Edit{Args: map[string]int{"word": 1}}} {
		if _, err := thread.Resume(t.Context(), answer); !errors.Is(err, heddle.ErrAnswer) {
			t.Fatalf("answer %v: %v", answer, err)
		}
	}
	equal(t, must(thread.State(t.Context())).Interrupts[0].ID, before.Interrupts[0].ID)
	equal(t, ran.String(), "")
}

func TestAnEditThatOnlyTheToolCanFaultIsAskedAgain(t *testing.T) {
	schema := `{"type":"object","properties":{"n":{"$ref":"#/$defs/n"}},"$defs":{"n":{"type":"number"}}}`
	tool := agent.NewTool(chat.Tool{Name: "f", Schema: []byte(schema)}, func(_ context.Context, call chat.ToolCall) (chat.Message, error) {
		return chat.ToolResult(call, string(call.Args)), nil
	})
	thread, model := pausedOn(t, tool.WithApproval(), ht.ToolCall("f", `{"n":1}`))
	res := must(thread.Resume(t.Context(), agent.Edit{Args: map[string]string{"n": "two"}}))
	contains(t, approvalOf(t, res.Interrupts[0]).Problem, `want "number"`)
	must(thread.Resume(t.Context(), true))
	equal(t, lastSeen(model).Text(), `{"n":1}`)
}

func TestApprovalIfKeepsItsMindDuringThePause(t *testing.T) {
	var ran journal
	careful := true
	tool := ran.echo().WithApprovalIf(func(context.Context, chat.ToolCall) (bool, error) { return careful, nil })
	thread, _ := pausedOn(t, tool, echo("a"))
	careful = false
	must(thread.Resume(t.Context(), false))
	equal(t, ran.String(), "")
	equal(t, resultOf(t, config{Tools: tools{tool}}, echo("b")).Text(), "b!")
}

func TestAPauseGetsThroughWrappers(t *testing.T) {
	retry := func(ctx context.Context, call chat.ToolCall, next agent.Handler) (result chat.Message, err error) {
		for range 3 {
			result, err = next(ctx, call)
			if err == nil {
				break
			}
		}
		return result, err
	}
	soften := func(ctx context.Context, call chat.ToolCall, next agent.Handler) (chat.Message, error) {
		result, err := next(ctx, call)
		if err != nil {
			result = chat.ToolError(call, err.Error())
		}
		return result, nil
	}
	for _, where := range []string{"in the tool", "swallowed by the tool", "in a wrapper"} {
		t.Run(where, func(t *testing.T) {
			var ran journal
			colour := func(ctx context.Context, _ struct{}) (string, error) {
				ran.add("ask")
				answer, err := heddle.Interrupt[string](ctx, "colour", "Which colour?")
				if where == "swallowed by the tool" {
					err = nil
				}
				return answer, err
			}
			ask := agent.Func("ask", "", colour)
			if where == "in a wrapper" {
				ask = ask.WithWrapper(func(ctx context.Context, call chat.ToolCall, _ agent.Handler) (chat.Message, error) {
					answer, err := colour(ctx, struct{}{})
					return chat.ToolResult(call, answer), err
				})
			}
			thread, model := pausedOn(t, ask.WithWrapper(retry).WithWrapper(soften), ht.ToolCall("ask", "{}"))
			equal(t, ran.String(), "ask")
			equal(t, transcript(must(thread.State(t.Context())).Values.Messages.Slice()), "go | <ask>")
			equal(t, len(model.Requests()), 1)
			must(thread.Resume(t.Context(), "red"))
			equal(t, transcript(lastRequest(model).Messages), "go | <ask> | red")
		})
	}
}

func TestANewMessageWithdrawsAnApproval(t *testing.T) {
	var ran journal
	thread, _ := pausedOn(t, ran.echo().WithApproval(), echo("a"))
	res := must(thread.Run(t.Context(), say("stop")))
	equal(t, transcript(res.Values.Messages.Slice()), "go | <echo> | ERR | stop | done")
	equal(t, ran.String(), "")
}

func TestAMessageSentWithTheAnswerFollowsTheResult(t *testing.T) {
	thread, _ := pausedOn(t, new(journal).echo().WithApproval(), echo("a"))
	res := must(thread.Do(t.Context(), heddle.Command[state]{Answers: heddle.Answers{"": true}, Update: say("quickly")}))
	equal(t, transcript(res.Values.Messages.Slice()), "go | <echo> | a! | quickly | done")
}

func TestAnUpdateCanAnswerACallByHand(t *testing.T) {
	var ran journal
	thread, _ := pausedOn(t, ran.echo().WithApproval(), echo("a"))
	must(thread.Update(t.Context(), func(s *state) { s.Messages.Append(chat.ToolResult(s.Messages.At(1).ToolCalls[0], "by hand")) }))
	equal(t, transcript(must(thread.Continue(t.Context())).Values.Messages.Slice()), "go | <echo> | by hand | done")
	equal(t, ran.String(), "")
}

func TestAnUpdateDoesNotRepeatAFinishedCall(t *testing.T) {
	var ran journal
	tool := ran.echo().WithApprovalIf(func(_ context.Context, c chat.ToolCall) (bool, error) { return string(c.Args) == `{"word":"b"}`, nil })
	thread := newThread(t, agent.New(config{Model: ht.NewModel(calls(echo("a"), echo("b")), ht.Say("done")), Tools: tools{tool}}))
	must(thread.Run(t.Context(), say("go")))
	must(thread.Update(t.Context(), say("note")))
	equal(t, len(must(thread.Continue(t.Context())).Interrupts), 1)
	res := must(thread.Resume(t.Context(), true))
	equal(t, transcript(res.Values.Messages.Slice()), "go | <echo><echo> | a! | b! | note | done")
	equal(t, ran.String(), "a b")
}

func TestASignatureSurvivesAnApprovalAndARestart(t *testing.T) {
	reply := chat.Assistant("", echo("a"), echo("b"))
	reply.Blocks = []chat.Block{{Type: chat.BlockReasoning, Text: "hm", Signature: "c2ln/+=", CallsBefore: 1}}
	model := ht.NewModel(ht.Reply(reply), ht.Say("done"))
	restart := restarter(t, agent.New(config{Model: model, Tools: tools{new(journal).echo().WithApproval()},
		AfterModel: func(context.Context, *state, *chat.Message) error { return nil }}).Builder)
	id := ids(must(restart().Run(t.Context(), say("go"))).Interrupts)
	must(restart().Resume(t.Context(), heddle.Answers{id[0]: agent.Edit{Args: word{"z"}}, id[1]: true}))
	sent := lastRequest(model).Messages[1]
	equal(t, fmt.Sprintf("%s %d %s %s", sent.Blocks[0].Signature, sent.Blocks[0].CallsBefore, sent.ToolCalls[0].Args, sent.ToolCalls[1].Args),
		`c2ln/+= 1 {"word":"a"} {"word":"b"}`)
}
