package client_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/client"
	"github.com/heddle/heddle/heddletest"
)

func TestARemoteNodesWritesComeBackOnce(t *testing.T) {
	ctx := begin(t)
	b := around(connect[Cells](t, serverURL, "cells").Node)
	b.Node("sibling", func(_ context.Context, s *Cells) error {
		s.List.Append("sibling")
		s.Map.Put("sibling", 3)
		s.Object.Merge(map[string]any{"sibling": true})
		s.Sum.Add(1000)
		return nil
	})
	b.Edge(heddle.Start, "sibling")
	res, err := local(t, b).Run(ctx, func(s *Cells) {
		s.Plain, s.Secret = "input", "mine"
		s.List.Append("input")
		s.Map.Put("input", 1)
		s.Object.Merge(map[string]any{"input": true})
		s.Sum.Add(1)
		s.Most.Add(5)
	})
	must(t, err)
	wantJSON(t, "the state", res.Values, `{"plain":"saw input 3 101 \"\"","tries":0,"value":[9],"list":["input","remote","sibling"],`+
		`"map":{"input":1,"remote":2,"sibling":3},"object":{"input":true,"remote":true,"sibling":true},"sum":1111,"most":7,"secret":"mine"}`)
}

func TestARemoteNodeKeepsPrivateFieldsHere(t *testing.T) {
	ctx := begin(t)
	// The server's graph has both fields, and takes neither for private.
	type guarded struct {
		Plain string              `json:"plain" heddle:"private"`
		Tries int                 `json:"tries" heddle:"transient"`
		List  heddle.List[string] `json:"list"`
		Own   string              `json:"own"`
	}
	node := connect[guarded](t, serverURL, "cells").Node
	thread := local(t, around(func(ctx context.Context, s *guarded) error {
		err := node(ctx, s)
		s.List.Append(fmt.Sprint(s.Plain, s.Tries))
		return err
	}))
	res, err := thread.Run(ctx, func(s *guarded) { s.Plain, s.Tries, s.Own = "mine", 8, "kept" })
	must(t, err)
	wantJSON(t, "the list", res.Values.List, `["remote","mine8"]`)
	equal(t, "the field that the server does not have", res.Values.Own, "kept")

	there, err := calledThread[Cells](ctx, t, serverURL, "cells", thread.ID()).State(ctx)
	must(t, err)
	equal(t, "what the server saw", there.Values.Plain, `saw  3 100 ""`)
}

// calledThread returns the only thread that a parent has made on a server.
func calledThread[S any](ctx context.Context, t *testing.T, url, graph, parent string) *client.Thread[S] {
	t.Helper()
	g := connect[S](t, url, graph)
	found := collect(t, g.Threads(ctx, client.ThreadQuery{Metadata: map[string]any{"parent_thread_id": parent}}))
	equal(t, "the threads on the server", len(found), 1)
	return g.Thread(found[0].ID)
}

func TestEachVisitOfARemoteNodeIsACallOfItsOwn(t *testing.T) {
	ctx := begin(t)
	node := connect[Logged](t, serverURL, "steps").Node
	thread := local(t, around(func(ctx context.Context, s *Logged) error {
		s.Log.Append("mine")
		return node(ctx, s)
	}))
	_, err := thread.Run(ctx, nil)
	must(t, err)
	res, err := thread.Run(ctx, nil)
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "mine one two three mine one two three")
}

func TestRunsWithoutASaverDoNotShareACall(t *testing.T) {
	ctx := begin(t)
	g, err := around(connect[Chat](t, serverURL, "echo").Node).Compile(heddle.Config{})
	must(t, err)
	for _, text := range []string{"a", "b"} {
		res, err := g.Thread("same").Run(ctx, say(text))
		must(t, err)
		equal(t, "the messages", transcript(res.Values.Messages), text+"|You said: "+text)
	}
}

func TestSeveralRemoteQuestionsAtOnce(t *testing.T) {
	ctx := begin(t)
	thread := local(t, around(connect[Logged](t, serverURL, "pair").Node))
	res, err := thread.Run(ctx, nil)
	must(t, err)
	equal(t, "the questions", len(res.Interrupts), 2)
	left, right := res.Interrupts[0], res.Interrupts[1]
	equal(t, "their values", string(left.Value)+string(right.Value), `{"side":"left"}{"side":"right"}`)

	_, err = thread.Resume(ctx, heddle.Answers{right.ID: 7})
	wantError(t, err, heddle.ErrAnswer, "string")
	res, err = thread.Resume(ctx, heddle.Answers{right.ID: "r"})
	must(t, err)
	equal(t, "the questions left", len(res.Interrupts), 1)
	res, err = thread.Resume(ctx, "l")
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "left:l right:r")
}

func TestRemoteQuestionsInARow(t *testing.T) {
	ctx := begin(t)
	p := newProbe(t)
	thread := local(t, around(connect[Logged](t, serverURL, "twice").Node))
	res, err := thread.Run(ctx, item(p.id))
	must(t, err)
	for _, turn := range [][2]string{{`"colour?"`, "red"}, {`"size?"`, "big"}} {
		wantLog(t, res, heddle.StatusInterrupted, "")
		equal(t, "the question", string(res.Interrupts[0].Value), turn[0])
		res, err = thread.Resume(ctx, turn[1])
		must(t, err)
	}
	wantLog(t, res, heddle.StatusIdle, "first work colour?red size?big last")
	equal(t, "the executions", p.trace(), "first work work work last")
}

// That is also what happens when a remote question's deadline passes.
func TestARemoteQuestionThatWasAnsweredThere(t *testing.T) {
	ctx := begin(t)
	p := newProbe(t)
	thread := local(t, around(connect[Logged](t, serverURL, "twice").Node))
	_, err := thread.Run(ctx, item(p.id))
	must(t, err)
	_, err = calledThread[Logged](ctx, t, serverURL, "twice", thread.ID()).Resume(ctx, "blue")
	must(t, err)

	res, err := thread.Resume(ctx, "red")
	must(t, err)
	equal(t, "the next question", string(res.Interrupts[0].Value), `"size?"`)
	res, err = thread.Resume(ctx, "big")
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "first work colour?blue size?big last")
}

func TestRemoteTokensAndEventsPassUp(t *testing.T) {
	ctx := begin(t)
	talk := local(t, around(connect[Chat](t, serverURL, "calc").Node))
	events := collect(t, talk.Stream(ctx, heddle.Command[Chat]{Input: say("2+3")}, heddle.EventToken))
	equal(t, "the tokens", spoken(events), "|Result: 5|")
	messages := events[len(events)-1].Result.Values.Messages
	equal(t, "the messages", transcript(messages), "2+3||5|Result: 5")
	equal(t, "the id of the first token's message", events[0].Data.(chat.Chunk).MessageID, messages.At(1).ID)

	p := newProbe(t)
	close(p.open)
	work := local(t, around(connect[Logged](t, serverURL, "gate").Node))
	wantJSON(t, "the custom events", emitted(collect(t, work.Stream(ctx, heddle.Command[Logged]{Input: item(p.id)}, heddle.EventCustom))), `["before","after"]`)
}

func TestNoSecondRemoteRunAfterACrash(t *testing.T) {
	ctx := begin(t)
	var plays []*probe
	node := connect[Logged](t, serverURL, "twice").Node
	must(t, heddletest.CrashAtEveryWrite(ctx, heddletest.Scenario[Logged]{
		Graph: around(node),
		Input: func(s *Logged) {
			plays = append(plays, newProbe(t))
			s.Item = plays[len(plays)-1].id
		},
		Answer: func(q heddle.Question) any { return fmt.Sprint(len(q.Value)) },
		View:   func(s Logged) any { return s.Log },
	}))
	finished := 0
	for _, p := range plays {
		// An input that the crash lost has had no run.
		if p.trace() != "" {
			equal(t, "the executions", p.trace(), "first work work work last")
			finished++
		}
	}
	if finished < 10 {
		t.Fatalf("only %d plays have reached the server", finished)
	}
}

func TestAShutdownLeavesTheRemoteRunToTheNextProcess(t *testing.T) {
	ctx := begin(t)
	p := newProbe(t)
	b, cfg := around(connect[Logged](t, serverURL, "gate").Node), heddle.Config{Saver: memory.New()}
	old, err := b.Compile(cfg)
	must(t, err)
	_, err = old.Thread("a").Start(ctx, heddle.Command[Logged]{Input: item(p.id)})
	must(t, err)
	await(ctx, t, p.held)
	wantError(t, old.Shutdown(ended()), context.Canceled, "")

	next, err := b.Compile(cfg)
	must(t, err)
	recovering, stop := context.WithCancel(ctx)
	done := make(chan error, 1)
	go func() { done <- heddle.Recover(recovering, next) }()
	close(p.open)
	s, err := next.Thread("a").Wait(ctx)
	stop()
	must(t, err)
	must(t, <-done)
	wantJSON(t, "the log", s.Values.Log, `["first","work","last"]`)
	equal(t, "the executions", p.trace(), "first work last")
}

func TestAFailedRemoteRunIsContinued(t *testing.T) {
	ctx := begin(t)
	node := connect[Logged](t, serverURL, "flaky").Node

	p := newProbe(t)
	res, err := local(t, around(node, heddle.Attempts(2), heddle.Backoff(time.Millisecond, time.Millisecond))).Run(ctx, item(p.id))
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "first work last")
	equal(t, "the executions with Attempts", p.trace(), "first work work last")

	p = newProbe(t)
	thread := local(t, around(node))
	_, err = thread.Run(ctx, item(p.id))
	wantRunError(t, err, "the first try fails")
	res, err = thread.Continue(ctx)
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "first work last")
	equal(t, "the executions with Continue", p.trace(), "first work work last")
}

func TestCancellingTheParentCancelsTheRemoteRun(t *testing.T) {
	ctx := begin(t)
	p := newProbe(t)
	thread := local(t, around(connect[Logged](t, serverURL, "gate").Node))
	_, err := thread.Start(ctx, heddle.Command[Logged]{Input: item(p.id)})
	must(t, err)
	await(ctx, t, p.held)
	must(t, thread.Cancel(ctx))
	await(ctx, t, p.stopped)

	close(p.open)
	res, err := thread.Continue(ctx)
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "first work last")
	equal(t, "the executions", p.trace(), "first work work last")
}

// That is what a node's Timeout does.
func TestEndingANodesContextCancelsTheRemoteRun(t *testing.T) {
	ctx := begin(t)
	p := newProbe(t)
	node := connect[Logged](t, serverURL, "gate").Node
	ends := make(chan context.CancelFunc, 1)
	thread := local(t, around(func(ctx context.Context, s *Logged) error {
		ctx, end := context.WithCancel(ctx)
		defer end()
		ends <- end
		return node(ctx, s)
	}))
	_, err := thread.Start(ctx, heddle.Command[Logged]{Input: item(p.id)})
	must(t, err)
	await(ctx, t, p.held)
	end := <-ends
	end()
	await(ctx, t, p.stopped)
	s, err := thread.Wait(ctx)
	must(t, err)
	equal(t, "the parent's status", s.Status, heddle.StatusError)
}

func TestARunCancelledOnItsServerFailsTheParent(t *testing.T) {
	ctx := begin(t)
	p := newProbe(t)
	thread := local(t, around(connect[Logged](t, serverURL, "gate").Node))
	_, err := thread.Start(ctx, heddle.Command[Logged]{Input: item(p.id)})
	must(t, err)
	await(ctx, t, p.held)
	must(t, calledThread[Logged](ctx, t, serverURL, "gate", thread.ID()).Cancel(ctx))
	s, err := thread.Wait(ctx)
	must(t, err)
	if s.Status != heddle.StatusError || !strings.Contains(s.Error, "cancelled on its server") {
		t.Fatalf("the parent is %s, with the error %q", s.Status, s.Error)
	}
}

func TestCallsThatCannotBeMade(t *testing.T) {
	ctx := begin(t)
	steps := connect[Logged](t, serverURL, "steps")
	call := func(opt heddle.RunOption) func(context.Context, *Logged) error {
		return func(ctx context.Context, _ *Logged) error {
			_, err := steps.Call(ctx, "steps", nil, opt)
			return err
		}
	}
	for saying, node := range map[string]func(context.Context, *Logged) error{
		"no RequestKey":   call(heddle.RequestKey("a")),
		"By":              call(heddle.By("ann", heddle.RoleGuest)),
		"at a breakpoint": call(heddle.BreakBefore("two")),
		"the very state":  func(ctx context.Context, _ *Logged) error { return steps.Node(ctx, new(Logged)) },
		`"missing"`:       connect[Logged](t, serverURL, "missing").Node,
	} {
		_, err := local(t, around(node)).Run(ctx, nil)
		wantError(t, err, nil, saying)
	}
	_, err := steps.Call(ctx, "steps", nil)
	wantError(t, err, nil, "node")
	wantError(t, connect[heddle.JSON](t, serverURL, "steps").Node(ctx, new(heddle.JSON)), nil, "state type")
}

func supervisor(t *testing.T, url, graph string) *heddle.Thread[agent.State] {
	tool := connect[heddle.JSON](t, url, graph).Tool("ask", "Asks the specialist.")
	boss := agent.New(agent.Config[agent.State]{Model: relay("ask", map[string]string{"task": "the weather"}), Tools: []agent.Tool{tool}})
	g, err := boss.Compile(heddle.Config{Saver: memory.New()})
	must(t, err)
	return g.Thread("a")
}

func greet(s *agent.State) { s.Messages.Append(chat.User("hi")) }

func TestARemoteSpecialistsApprovalPassesUp(t *testing.T) {
	ctx := begin(t)
	thread := supervisor(t, serverURL, "clerk")
	res, err := thread.Run(ctx, greet)
	must(t, err)
	equal(t, "the question's name", res.Interrupts[0].Name, agent.ApprovalName)
	res, err = thread.Resume(ctx, true)
	must(t, err)
	equal(t, "the answer", res.Values.Answer(), "ask: refund: refunded")
}

func TestAServedParentPassesUpTokensAndApprovals(t *testing.T) {
	ctx := begin(t)
	front, err := serve(t.TempDir(), around(connect[Chat](t, serverURL, "clerk").Node))
	must(t, err)
	defer func() { must(t, front.stop()) }()
	thread := newThread[Chat](t, front.web.URL, "parent")
	res, err := thread.Run(ctx, say("hi"))
	must(t, err)
	equal(t, "how often the question lists its actions", strings.Count(string(res.Interrupts[0].Value), `"action_requests"`), 1)

	approval := heddle.Answers{"": heddle.JSON(`{"decisions":[{"type":"approve"}]}`)}
	events := collect(t, thread.Stream(ctx, heddle.Command[Chat]{Answers: approval}, heddle.EventToken))
	messages := events[len(events)-1].Result.Values.Messages
	equal(t, "the messages", transcript(messages), "hi||refunded|refund: refunded")
	// The reply with the call was streamed by the run before, and is written by this one, which so sends it whole.
	equal(t, "the tokens", spoken(events), "refund: refunded||")
	equal(t, "the message of the last token", events[len(events)-2].Data.(chat.Chunk).MessageID, messages.At(1).ID)
}

func TestARemoteSpecialistsFailureFailsTheAgent(t *testing.T) {
	ctx := begin(t)
	_, err := supervisor(t, serverURL, "fail").Run(ctx, greet)
	wantRunError(t, err, "fixture exploded")
	_, err = supervisor(t, serverURL, "steps").Run(ctx, greet)
	wantError(t, err, nil, "left no reply")
}
