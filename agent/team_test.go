package agent_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
)

// parrot calls echo with its task, and reports the result.
func parrot(name string, tool agent.Tool) (*agent.Agent[state], *ht.Model) {
	model := ht.NewModelFunc(func(_ context.Context, req chat.Request) (chat.Message, error) {
		if len(req.Messages) == 1 {
			return chat.Assistant("", echo(req.Messages[0].Text())), nil
		}
		return chat.Assistant(name + ":" + transcript(req.Messages[2:])), nil
	})
	return agent.New(config{Name: name, Description: "Knows " + name + ".", Model: model, Tools: tools{tool}}), model
}

func TestEveryParallelDelegationGetsItsResult(t *testing.T) {
	var ran journal
	ann, _ := parrot("ann", ran.echo())
	bob, _ := parrot("bob", ran.echo())
	model := ht.NewModel(calls(task("bob", "1"), echo("2"), task("ann", "3"), ht.ToolCall("ann", "{}"), task("bob", "4")), ht.Say("done"))
	res := must(newThread(t, agent.Supervisor(config{Model: model, Prompt: "Be kind.", Tools: tools{ran.echo()}}, ann, bob)).Run(t.Context(), say("go")))
	equal(t, transcript(res.Values.Messages.Slice()[2:]), "bob:1! | 2! | ann:3! | ERR | bob:4! | done")
	contains(t, lastRequest(model).System, "Be kind.", "ann, bob")
	equal(t, lastRequest(model).Tools[1].Description, "Knows ann.")
}

func TestAnApprovalTwoLevelsDownResumesInPlace(t *testing.T) {
	var ran journal
	ann, annModel := parrot("ann", ran.echo().WithApproval())
	bob, bobModel := parrot("bob", ran.echo())
	lead := agent.Supervisor(config{Name: "lead", Model: ht.NewModel(calls(task("ann", "a"), task("bob", "b")), ht.Say("both"))}, ann, bob)
	restart := restarter(t, agent.Supervisor(config{Model: ht.NewModel(calls(task("lead", "x")), ht.Say("done"))}, lead).Builder)
	res := must(restart().Run(t.Context(), say("go")))
	equal(t, res.Interrupts[0].Node, "lead/ann/tools")
	equal(t, approvalOf(t, res.Interrupts[0]).Agent, "ann")

	res = must(restart().Resume(t.Context(), true))
	equal(t, transcript(res.Values.Messages.Slice()), "go | <lead> | both | done")
	equal(t, fmt.Sprint(&ran, len(annModel.Requests()), len(bobModel.Requests())), "a b 2 2")
}

func TestADelegationCanNeedApproval(t *testing.T) {
	var ran journal
	ann, _ := parrot("ann", ran.echo())
	model := ht.NewModel(calls(task("ann", "a"), task("ann", "b"), echo("c")), ht.Say("done"))
	restart := restarter(t, agent.New(config{Model: model, Tools: tools{agent.AsTool[state](ann).WithApproval(), ran.echo()}}).Builder)
	id := ids(must(restart().Run(t.Context(), say("go"))).Interrupts)
	equal(t, ran.String(), "c")
	res := must(restart().Resume(t.Context(), heddle.Answers{id[0]: agent.Edit{Args: map[string]string{"task": "z"}}, id[1]: false}))
	equal(t, transcript(res.Values.Messages.Slice()[2:]), "[The user changed the arguments to {\"task\":\"z\"}]\nann:z! | ERR | c! | done")
	equal(t, ran.String(), "c z")
}

func TestAFailedSpecialistContinuesInPlace(t *testing.T) {
	var ran journal
	ann := agent.New(config{Name: "ann", Tools: tools{ran.echo()},
		Model: ht.NewModel(calls(echo("a")), ht.Fail(&chat.Error{Kind: chat.ErrBadRequest}), ht.Say("report"))})
	restart := restarter(t, agent.Supervisor(config{Model: ht.NewModel(calls(task("ann", "x")), ht.Say("done"))}, ann).Builder)
	_, err := restart().Run(t.Context(), say("go"))
	equal(t, errors.Is(err, chat.ErrBadRequest), true)
	equal(t, transcript(must(restart().Continue(t.Context())).Values.Messages.Slice()), "go | <ann> | report | done")
	equal(t, ran.String(), "a")
}

func TestAFinishedSpecialistsReportOutlivesACancel(t *testing.T) {
	var ran journal
	started := make(chan struct{})
	ann, _ := parrot("ann", ran.echo())
	bob := agent.New(config{Name: "bob", Model: ht.NewModel(ht.Call("block", "{}")), Tools: tools{blocker(&ran, started)}})
	thread := newThread(t, agent.Supervisor(config{Model: ht.NewModel(calls(task("bob", "b"), task("ann", "a")), ht.Say("done"))}, ann, bob))
	cancelMidway(t, thread, "ann", started)
	equal(t, transcript(must(thread.Run(t.Context(), say("stop"))).Values.Messages.Slice()), "go | <bob><ann> | ERR | ann:a! | stop | done")
}

func TestASpecialistAtItsLimitFailsOnlyItsCall(t *testing.T) {
	ann := agent.New(config{Name: "ann", MaxTurns: 2, Model: ht.NewModelFunc(calls(echo("a"))), Tools: tools{new(journal).echo()}})
	result := resultOf(t, config{Tools: tools{agent.AsTool[state](ann)}}, task("ann", "x"))
	equal(t, result.IsError, true)
	contains(t, result.Text(), `agent "ann" has no answer after 2 turns`)
}

func TestSpecialistsSpendTheSupervisorsTokens(t *testing.T) {
	ann := agent.New(config{Name: "ann", Model: ht.NewModelFunc(costing(30, echo("a"))), Tools: tools{new(journal).echo()}})
	boss := agent.Supervisor(config{TokenBudget: 100, Model: ht.NewModel(costing(50, task("ann", "x")))}, ann)
	res, err := newThread(t, boss).Run(t.Context(), say("go"))
	equal(t, errors.Is(err, agent.ErrTokenLimit), true)
	equal(t, res.Values.InputTokens.Get()+res.Values.OutputTokens.Get(), 110)
}

func TestSpecialistsShareTheUsersFieldsAndNotTheConversation(t *testing.T) {
	type desk struct {
		agent.State
		Customer string              `json:"customer"`
		Letters  heddle.List[string] `json:"letters"`
	}
	write := agent.StateFunc("echo", "", func(_ context.Context, s *desk, w word) (string, error) {
		s.Letters.Append(fmt.Sprint(w.Word, " ", s.Customer, " ", s.Messages.Len()))
		return "", nil
	})
	ann := agent.New(agent.Config[desk]{Name: "ann", Model: ht.NewModel(calls(echo("Dear")), ht.Say("sent")), Tools: tools{write}})
	boss := agent.Supervisor(agent.Config[desk]{Model: ht.NewModel(calls(task("ann", "x")), ht.Say("done"))}, ann)
	res := must(newThread(t, boss).Run(t.Context(), func(s *desk) {
		s.Customer = "Bo"
		s.Letters.Append("old")
		say("go")(&s.State)
	}))
	equal(t, fmt.Sprint(res.Values.Letters.Slice()), "[old Dear Bo 2]")
	equal(t, transcript(res.Values.Messages.Slice()), "go | <ann> | sent | done")
}

func TestDelegateMapsStateBothWays(t *testing.T) {
	type desk struct {
		agent.State
		Customer string              `json:"customer"`
		Letters  heddle.List[string] `json:"letters"`
	}
	type draft struct {
		agent.State
		Text string `json:"text"`
	}
	b := heddle.New[draft]("writer")
	b.Node("sign", func(_ context.Context, s *draft) error { s.Text += ", regards"; return nil })
	b.Edge(heddle.Start, "sign")
	write := agent.Delegate("echo", "", b,
		func(_ context.Context, caller *desk, w word, child *draft) error {
			child.Text = w.Word + " " + caller.Customer
			return nil
		},
		func(_ context.Context, child *draft, caller *desk) (int, error) {
			if child.Text[0] == 'O' {
				return 0, errors.New("too curt")
			}
			caller.Letters.Append(child.Text)
			return len(child.Text), nil
		})
	model := ht.NewModel(calls(echo("Dear"), echo("Oi")), ht.Say("done"))
	res := must(newThread(t, agent.New(agent.Config[desk]{Model: model, Tools: tools{write}})).Run(t.Context(), func(s *desk) {
		s.Customer = "Ann"
		say("go")(&s.State)
	}))
	equal(t, fmt.Sprint(res.Values.Letters.Slice()), "[Dear Ann, regards]")
	equal(t, transcript(res.Values.Messages.Slice()[2:]), "17 | ERR | done")
}

func transfer(peer string) chat.ToolCall { return ht.ToolCall("transfer_to_"+peer, "{}") }

func TestOnlyTheFirstHandoffCountsAndThePeerStays(t *testing.T) {
	triage := ht.NewModel(calls(transfer("billing"), echo("a"), transfer("sales")), ht.Say("back"))
	billing := ht.NewModel(ht.Say("paid"), calls(transfer("triage")))
	restart := restarter(t, agent.Team("desk",
		config{Name: "triage", Model: triage, Tools: tools{agent.Handoff("billing"), agent.Handoff("sales"), new(journal).echo()}},
		config{Name: "billing", Description: "Knows invoices.", Prompt: "Bill.", Model: billing, Tools: tools{agent.Handoff("triage")}},
		config{Name: "sales", Model: ht.NewModel()},
	).Builder)
	res := must(restart().Run(t.Context(), say("go")))
	equal(t, transcript(res.Values.Messages.Slice()[2:]), "Transferred to billing. | a! | ERR | paid")
	equal(t, res.Values.ActiveAgent+" "+res.Values.Messages.At(5).Name, "billing billing")
	equal(t, lastRequest(billing).System, "Bill.")
	contains(t, lastRequest(triage).Tools[0].Description, "Knows invoices.")

	res = must(restart().Run(t.Context(), say("more")))
	equal(t, transcript(res.Values.Messages.Slice()[6:]), "more | <transfer_to_triage> | Transferred to triage. | back")
}

func TestARejectedHandoffStaysWithThePeer(t *testing.T) {
	thread := newThread(t, agent.Team("desk",
		config{Name: "ann", Model: ht.NewModel(calls(transfer("bob")), ht.Say("me then")), Tools: tools{agent.Handoff("bob").WithApproval()}},
		config{Name: "bob", Model: ht.NewModel()}))
	must(thread.Run(t.Context(), func(s *state) { s.ActiveAgent = "retired"; say("go")(s) }))
	equal(t, must(thread.Resume(t.Context(), false)).Values.Answer(), "me then")
}

func TestEndlessHandoffsReachTheLimit(t *testing.T) {
	peer := func(name, to string) config {
		return config{Name: name, MaxTurns: 5, Model: ht.NewModelFunc(calls(transfer(to))), Tools: tools{agent.Handoff(to)}}
	}
	res, err := newThread(t, agent.Team("desk", peer("ann", "bob"), peer("bob", "ann"))).Run(t.Context(), say("go"))
	equal(t, errors.Is(err, agent.ErrTurnLimit), true)
	equal(t, res.Values.Messages.Len(), 11)
}

func TestTeamsAndSupervisorsCompose(t *testing.T) {
	clerk, _ := parrot("clerk", new(journal).echo())
	bob := ht.NewModel(ht.Say("settled"))
	team := agent.Team("desk",
		config{Name: "ann", Model: ht.NewModel(calls(transfer("bob"), task("clerk", "a"))),
			Tools: tools{agent.Handoff("bob"), agent.AsTool[state](clerk).WithApproval()}},
		config{Name: "bob", Model: bob})
	restart := restarter(t, agent.Supervisor(config{Model: ht.NewModel(calls(task("desk", "x")), ht.Say("done"))}, team).Builder)
	must(restart().Run(t.Context(), say("go")))
	equal(t, transcript(must(restart().Resume(t.Context(), true)).Values.Messages.Slice()), "go | <desk> | settled | done")
	equal(t, transcript(lastRequest(bob).Messages[2:]), "Transferred to bob. | clerk:a!")
}
