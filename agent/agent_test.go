package agent_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
)

func TestCallsRunInParallelAndAnswerInOrder(t *testing.T) {
	secondDone := make(chan struct{})
	tool := agent.Func("echo", "Repeats a word.", func(_ context.Context, w word) (word, error) {
		if w.Word == "a" {
			<-secondDone
		} else {
			defer close(secondDone)
		}
		return word{"<" + w.Word}, nil
	})
	model := ht.NewModel(calls(echo("a"), echo("b")), ht.Say("done"))
	res := must(newThread(t, agent.New(config{Name: "ann", Model: model, Prompt: "Be brief.", Tools: tools{tool}})).Run(t.Context(), say("go")))

	equal(t, transcript(res.Values.Messages.Slice()), `go | <echo><echo> | {"word":"<a"} | {"word":"<b"} | done`)
	equal(t, res.Values.Answer(), "done")
	equal(t, lastRequest(model).System, "Be brief.")
	contains(t, string(lastRequest(model).Tools[0].Schema), `"required":["word"]`)
	first, last := res.Values.Messages.At(1), res.Values.Messages.At(4)
	equal(t, last.Name, "ann")
	equal(t, res.Values.InputTokens.Get(), first.Usage.InputTokens+last.Usage.InputTokens)
	equal(t, res.Values.OutputTokens.Get(), first.Usage.OutputTokens+last.Usage.OutputTokens)
}

func TestAnAgentRunsWithoutASaver(t *testing.T) {
	model := ht.NewModel(calls(echo("a")), ht.Say("done"))
	graph := must(agent.New(config{Model: model, Tools: tools{new(journal).echo()}}).Compile(heddle.Config{}))
	equal(t, transcript(must(graph.Thread("t").Run(t.Context(), say("go"))).Values.Messages.Slice()), "go | <echo> | a! | done")
}

func TestACancelledCallGetsAResultAndNoToolRunsAgain(t *testing.T) {
	var ran journal
	started := make(chan struct{})
	model := ht.NewModel(calls(ht.ToolCall("block", "{}"), echo("a")), ht.Say("fine"))
	swallow := func(ctx context.Context, call chat.ToolCall, next agent.Handler) (chat.Message, error) {
		result, err := next(ctx, call)
		if err != nil {
			result = chat.ToolError(call, err.Error())
		}
		return result, nil
	}
	restart := restarter(t, agent.New(config{Model: model, Tools: tools{ran.echo(), blocker(&ran, started)}, WrapTools: swallow}).Builder)
	cancelMidway(t, restart(), "tools", started)

	must(restart().Run(t.Context(), say("never mind")))
	equal(t, transcript(lastRequest(model).Messages), "go | <block><echo> | ERR | a! | never mind")
	contains(t, lastRequest(model).Messages[2].Text(), "cancelled")
	stored := must(restart().State(t.Context())).Values.Messages.Slice()
	equal(t, transcript(stored), "go | <block><echo> | ERR | a! | never mind | fine")
	equal(t, stored[2].ToolCallID, stored[1].ToolCalls[0].ID)
	equal(t, ran.String(), "a block")
}

func TestCallsInInputDoNotRunAndAStrayResultIsKept(t *testing.T) {
	var ran journal
	model := ht.NewModel(ht.Say("one"), ht.Say("two"))
	thread := newThread(t, agent.New(config{Model: model, Tools: tools{ran.echo()}}))
	must(thread.Run(t.Context(), func(s *state) {
		s.Messages.Append(chat.ToolResult(chat.ToolCall{ID: "gone"}, "stray"), chat.User("go"),
			chat.Assistant("", chat.ToolCall{ID: "c", Name: "echo", Args: []byte(`{"word":"a"}`)}))
	}))
	res := must(thread.Run(t.Context(), say("more")))
	equal(t, transcript(res.Values.Messages.Slice()), "stray | go | <echo> | ERR | one | more | two")
	equal(t, ran.String(), "")
}

func TestTurnLimit(t *testing.T) {
	model := ht.NewModelFunc(ht.Call("echo", `{"word":`))
	restart := restarter(t, agent.New(config{Model: model, MaxTurns: 2, Tools: tools{new(journal).echo()}}).Builder)
	res, err := restart().Run(t.Context(), say("go"))
	equal(t, errors.Is(err, agent.ErrTurnLimit), true)
	equal(t, transcript(res.Values.Messages.Slice()), "go | <echo> | ERR | <echo> | ERR")
	equal(t, res.Values.Answer(), "")

	_, err = restart().Continue(t.Context())
	equal(t, errors.Is(err, agent.ErrTurnLimit), true)
	equal(t, len(model.Requests()), 2)

	_, err = restart().Run(t.Context(), say("again"))
	equal(t, errors.Is(err, agent.ErrTurnLimit), true)
	equal(t, len(model.Requests()), 4)
}

func costing(tokens int, c ...chat.ToolCall) ht.Turn {
	reply := chat.Assistant("", c...)
	reply.Usage = chat.Usage{InputTokens: tokens - 1, OutputTokens: 1}
	return ht.Reply(reply)
}

func TestTokenLimitIsForEachInput(t *testing.T) {
	model := ht.NewModelFunc(costing(40, echo("a")))
	thread := newThread(t, agent.New(config{Model: model, TokenBudget: 100, Tools: tools{new(journal).echo()}}))
	for _, want := range []int{3, 6} {
		_, err := thread.Run(t.Context(), say("go"))
		equal(t, errors.Is(err, agent.ErrTokenLimit), true)
		contains(t, err, "120 tokens")
		equal(t, len(model.Requests()), want)
	}
}

func TestAHookThatAddsMessagesDoesNotResetTheLimit(t *testing.T) {
	model := ht.NewModelFunc(calls(echo("a")))
	_, err := newThread(t, agent.New(config{Model: model, MaxTurns: 2, Tools: tools{new(journal).echo()},
		BeforeModel: func(_ context.Context, s *state) error { say("hurry")(s); return nil },
	})).Run(t.Context(), say("go"), heddle.StepLimit(20))
	equal(t, errors.Is(err, agent.ErrTurnLimit), true)
}

func TestAPassingModelFailureIsRetried(t *testing.T) {
	down := ht.Fail(&chat.Error{Kind: chat.ErrUnavailable})
	model := ht.NewModel(down, down, ht.Say("up"), ht.Fail(&chat.Error{Kind: chat.ErrRefused}))
	thread := newThread(t, agent.New(config{Model: model, ModelOptions: []heddle.NodeOption{heddle.Backoff(0, 0)}}))
	equal(t, must(thread.Run(t.Context(), say("go"))).Values.Answer(), "up")
	_, err := thread.Run(t.Context(), say("more"))
	equal(t, errors.Is(err, chat.ErrRefused), true)
}

func TestEditRequestCanWithholdATool(t *testing.T) {
	var ran journal
	model := ht.NewModel(calls(echo("a")), ht.Say("done"))
	res := must(newThread(t, agent.New(config{Model: model, Prompt: "Hello, ", Tools: tools{ran.echo()},
		EditRequest: func(_ context.Context, s *state, req *chat.Request) error {
			req.System, req.Tools = req.System+s.Messages.At(0).Text(), nil
			return nil
		},
	})).Run(t.Context(), say("Ann")))
	equal(t, lastRequest(model).System, "Hello, Ann")
	contains(t, res.Values.Messages.At(2).Text(), "not available")
	equal(t, ran.String(), "")
}

func TestASummarizerFitsBeforeModel(t *testing.T) {
	model := ht.NewModelFunc(ht.Say("ok"))
	thread := newThread(t, agent.New(config{Model: model, BeforeModel: chat.Summarizer(ht.NewModel(ht.Say("They rambled.")),
		func(s *state) *chat.Messages { return &s.Messages }, chat.SummaryConfig{MaxTokens: 100})}))
	must(thread.Run(t.Context(), say(strings.Repeat("bla ", 200))))
	must(thread.Run(t.Context(), say("and?")))
	equal(t, transcript(lastRequest(model).Messages), "Summary of the conversation so far:\nThey rambled. | and?")
}

func TestAfterModelPausesWithoutAskingTheModelAgain(t *testing.T) {
	var ran journal
	model := ht.NewModel(calls(echo("rude"), echo("b")), ht.Say("done"))
	restart := restarter(t, agent.New(config{Model: model, Tools: tools{ran.echo()},
		AfterModel: func(ctx context.Context, _ *state, reply *chat.Message) error {
			if len(reply.ToolCalls) == 0 {
				*reply = chat.Assistant(strings.ToUpper(reply.Text()))
				return nil
			}
			better, err := heddle.Interrupt[string](ctx, "reword", "Another word?")
			reply.ToolCalls[0].Args = must(json.Marshal(word{better}))
			return err
		},
	}).Builder)
	res := must(restart().Run(t.Context(), say("go")))
	equal(t, transcript(res.Values.Messages.Slice()), "go")
	res = must(restart().Resume(t.Context(), "kind"))
	equal(t, transcript(res.Values.Messages.Slice()), "go | <echo><echo> | kind! | b! | DONE")
	equal(t, ran.String(), "b kind")
}

func TestAReplyThatAfterModelRefusesNeverJoins(t *testing.T) {
	errLeak := errors.New("leak")
	thread := newThread(t, agent.New(config{Model: ht.NewModel(ht.Say("secret"), ht.Say("no")),
		AfterModel: func(_ context.Context, _ *state, reply *chat.Message) error {
			if reply.Text() == "secret" {
				return errLeak
			}
			return nil
		}}))
	_, err := thread.Run(t.Context(), say("tell"))
	equal(t, errors.Is(err, errLeak), true)
	equal(t, transcript(must(thread.Run(t.Context(), say("again"))).Values.Messages.Slice()), "tell | again | no")
}

// sloppy gives every reply one id, and its calls none.
type sloppy struct{}

func (sloppy) Generate(_ context.Context, req chat.Request) (chat.Message, error) {
	if len(req.Messages) == 1 {
		return chat.Message{ID: "same", ToolCalls: []chat.ToolCall{echo("a"), echo("b")}}, nil
	}
	return chat.Message{ID: "same", Content: "done"}, nil
}

func TestAModelWithoutProperIDs(t *testing.T) {
	res := must(newThread(t, agent.New(config{Model: sloppy{}, Tools: tools{new(journal).echo()}})).Run(t.Context(), say("go")))
	equal(t, transcript(res.Values.Messages.Slice()), "go | <echo><echo> | a! | b! | done")
}

func TestTokensAndToolCallsStream(t *testing.T) {
	model := ht.NewModel(calls(echo("a")), ht.Call("echo", "{}"), ht.Say("all done"))
	thread := newThread(t, agent.New(config{Model: model, Tools: tools{new(journal).echo()}}))
	var seen []string
	for event, err := range thread.Stream(t.Context(), heddle.Command[state]{Input: say("go")}, heddle.EventToken|heddle.EventCallStart|heddle.EventCallEnd) {
		switch data := must(event, err).Data.(type) {
		case chat.Chunk:
			if data.Text != "" {
				seen = append(seen, data.Text)
			}
		case json.RawMessage:
			seen = append(seen, event.Call.Name+string(data))
		case chat.Message:
			if event.Call.Kind == "tool" {
				equal(t, event.Call.ID, data.ToolCallID)
				seen = append(seen, fmt.Sprint(transcript([]chat.Message{data}), event.Call.Error != ""))
			}
		}
	}
	equal(t, strings.Join(seen, ","), `echo{"word":"a"},a!false,echo{},ERRtrue,all ,done`)
}

func TestAnAgentIsADefinition(t *testing.T) {
	var definition heddle.Definition = agent.New(config{Model: ht.NewModel(ht.Say("hello"))})
	graph := must(heddle.Compile(definition, heddle.Config{Saver: memory.New()}))
	res := must(graph.Thread("t").Run(t.Context(), heddle.FromJSON([]byte(`{"messages":["hi"]}`))))
	contains(t, string(res.Values), `"content":"hello"`)
	equal(t, strings.Contains(string(graph.Topology().Schemas.Input), "agent_loops"), false)
}

func TestAnAgentIsASubgraph(t *testing.T) {
	type ticket struct {
		Messages chat.Messages `json:"messages"`
		Filed    string        `json:"filed"`
	}
	model := ht.NewModel(calls(echo("a")), ht.Say("done"))
	b := heddle.New[ticket]("desk")
	heddle.Subgraph(b, "helper", agent.New(config{Model: model, Tools: tools{new(journal).echo().WithApproval()}}).Builder)
	b.Node("file", func(_ context.Context, s *ticket) error { s.Filed = transcript(s.Messages.Slice()); return nil })
	b.Edge(heddle.Start, "helper")
	b.Edge("helper", "file")
	restart := restarter(t, b)
	res := must(restart().Run(t.Context(), func(s *ticket) { s.Messages.Append(chat.User("go")) }))
	equal(t, res.Interrupts[0].Node, "helper/tools")
	equal(t, must(restart().Resume(t.Context(), true)).Values.Filed, "go | <echo> | a! | done")
}

func TestAgentsRunSideBySideOnOneState(t *testing.T) {
	b := heddle.New[state]("panel")
	for _, name := range []string{"ann", "bob"} {
		model := ht.NewModel(calls(echo(name)), ht.Say(name))
		heddle.Subgraph(b, name, agent.New(config{Name: name, Model: model, Tools: tools{new(journal).echo()}}).Builder)
		b.Edge(heddle.Start, name)
	}
	res := must(restarter(t, b)().Run(t.Context(), say("go")))
	equal(t, transcript(res.Values.Messages.Slice()), "go | <echo> | ann! | ann | <echo> | bob! | bob")
}

func TestCompileReportsMistakes(t *testing.T) {
	type other struct{ agent.State }
	model, ok := ht.NewModel(), new(journal).echo()
	with := func(t ...agent.Tool) *agent.Agent[state] { return agent.New(config{Model: model, Tools: t}) }
	helper := agent.New(config{Name: "helper", Model: model})
	peer := func(name, to string) config { return config{Name: name, Model: model, Tools: tools{agent.Handoff(to)}} }
	for want, a := range map[string]*agent.Agent[state]{
		"no model":            agent.New(config{}),
		"negative":            agent.New(config{Model: model, MaxTurns: -1}),
		`"a b": its name`:     agent.New(config{Model: model, Name: "a b"}),
		`"x.y": its name`:     with(agent.Func("x.y", "", func(context.Context, word) (int, error) { return 0, nil })),
		"same name":           with(ok, ok),
		"it is empty":         with(agent.Tool{}),
		"function is nil":     with(agent.Func[word, int]("f", "", nil)),
		"make them a struct":  with(agent.Func("f", "", func(context.Context, string) (int, error) { return 0, nil })),
		"made for the state":  with(agent.StateFunc("f", "", func(context.Context, *other, word) (int, error) { return 0, nil })),
		`"type": "object"`:    with(agent.NewTool(chat.Tool{Name: "f", Schema: []byte(`{`)}, func(context.Context, chat.ToolCall) (chat.Message, error) { return chat.Message{}, nil })),
		"must be positive":    with(ok.WithTimeout(0)),
		"wrapper is nil":      with(ok.WithWrapper(nil)),
		"use WithApproval":    with(ok.WithApprovalIf(nil)),
		"nil namespace":       with(agent.Memory(nil)...),
		"takes no wrapper":    with(agent.AsTool[state](helper).WithTimeout(1)),
		"use Team":            with(agent.Handoff("bob")),
		"no specialists":      agent.Supervisor(config{Model: model}),
		"specialist is nil":   agent.Supervisor(config{Model: model}, helper, nil),
		`"idle": it has no`:   agent.Supervisor(config{Model: model}, agent.New(config{Name: "idle"})),
		"no peers; give":      agent.Team[state]("team"),
		"two peers":           agent.Team("team", config{Model: model}, config{Model: model}),
		"hands off to itself": agent.Team("team", peer("ann", "ann")),
		`"billing"`:           agent.Team("team", peer("ann", "biling"), peer("billing", "ann")),
	} {
		_, err := a.Compile(heddle.Config{})
		contains(t, err, want)
	}
	_, err := agent.New(config{Tools: slices.Repeat(tools{ok}, 2)}).Compile(heddle.Config{})
	contains(t, err, "no model", "same name")
}
