package client_test

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/heddletest"
)

// langGraphURL returns that of LangGraph's own dev server, which scripts/clients starts.
func langGraphURL(t *testing.T) string {
	url := os.Getenv("HEDDLE_TEST_LANGGRAPH_URL")
	if url == "" {
		t.Skip("HEDDLE_TEST_LANGGRAPH_URL is not set")
	}
	return url
}

func TestLangGraphThreads(t *testing.T)       { checkThreads(t, langGraphURL(t), "approval") }
func TestLangGraphMessages(t *testing.T)      { checkMessages(t, langGraphURL(t)) }
func TestLangGraphRequestKey(t *testing.T)    { checkRequestKey(t, langGraphURL(t)) }
func TestLangGraphLostReply(t *testing.T)     { checkLostReply(t, langGraphURL(t)) }
func TestLangGraphStreamsRejoin(t *testing.T) { checkRejoin(t, langGraphURL(t), false) }

func TestLangGraphAnswersHistoryAndFork(t *testing.T) {
	url, ctx := langGraphURL(t), begin(t)
	thread := newThread[Logged](t, url, "approval")
	res, err := thread.Run(ctx, item("desk"))
	must(t, err)
	wantLog(t, res, heddle.StatusInterrupted, "prepare")
	equal(t, "the question", string(res.Interrupts[0].Value), `{"question":"Approve?","item":"desk"}`)
	paused := thread.At(res.Checkpoint)

	res, err = thread.Resume(ctx, false)
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "prepare review:False finish")
	history := collect(t, thread.History(ctx, heddle.HistoryQuery{}))
	wantChain(t, history, 5)
	equal(t, "the last run", history[0].Run, res.Run)

	_, err = paused.UpdateAs(ctx, []heddle.Edit[Logged]{{As: "review", Write: func(s *Logged) { s.Log.Replace("edited") }}})
	must(t, err)
	res, err = thread.Do(ctx, heddle.Command[Logged]{})
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "edited finish")
}

func TestLangGraphHistoryGoesPastOnePage(t *testing.T) {
	url, ctx := langGraphURL(t), begin(t)
	thread := newThread[Logged](t, url, "delta")
	_, err := thread.Run(ctx, nil)
	must(t, err)
	for range 20 {
		_, err = thread.UpdateAs(ctx, []heddle.Edit[Logged]{{As: "step"}})
		must(t, err)
	}
	wantChain(t, collect(t, thread.History(ctx, heddle.HistoryQuery{})), 23)
}

func TestLangGraphAnswersByID(t *testing.T) {
	url, ctx := langGraphURL(t), begin(t)
	thread := newThread[Logged](t, url, "fan")
	res, err := thread.Run(ctx, item(""))
	must(t, err)
	wantLog(t, res, heddle.StatusInterrupted, "a c")
	res, err = thread.Resume(ctx, heddle.Answers{res.Interrupts[0].ID: "yes"})
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "a b:yes c")

	res, err = thread.Do(ctx, heddle.Command[Logged]{Sends: []heddle.Send{{Worker: "work", Arg: Logged{Item: "d"}}}})
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "a b:yes c d")
}

func TestLangGraphFailure(t *testing.T) {
	url, ctx := langGraphURL(t), begin(t)
	res, err := newThread[Logged](t, url, "fail").Run(ctx, nil)
	equal(t, "the kind", wantRunError(t, err, "fixture exploded"), "ValueError")
	equal(t, "the status", res.Status, heddle.StatusError)
	_, err = newThread[Logged](t, url, "missing").Run(ctx, nil)
	wantError(t, err, nil, "missing")
}

func TestLangGraphStream(t *testing.T) {
	url, ctx := langGraphURL(t), begin(t)
	events := collect(t, newThread[Chat](t, url, "echo").Stream(ctx, heddle.Command[Chat]{Input: say("hi")}, heddle.AllEvents))
	equal(t, "the tokens", spoken(events), "You said: hi|")
	wantJSON(t, "the custom events", emitted(events), `[{"tick":1}]`)
	equal(t, "the updates", describe(t, ofKind(events, heddle.EventUpdate)), "update agent")
	equal(t, "the last values", transcript(ofKind(events, heddle.EventValues)[1].Snapshot.Values.Messages), "hi|You said: hi")

	nested := collect(t, newThread[Logged](t, url, "sub").Stream(ctx, heddle.Command[Logged]{Input: item("desk")}, heddle.EventUpdate|heddle.EventInterrupt))
	want := []string{"update before", "child update charge", `interrupt {"question":"Approve?","item":"desk"}`, "done interrupted"}
	equal(t, "the events", describe(t, nested), strings.Join(want, "\n"))
}

func TestLangGraphRemoteNodeTokens(t *testing.T) {
	url, ctx := langGraphURL(t), begin(t)
	thread := local(t, around(connect[Chat](t, url, "echo").Node))
	events := collect(t, thread.Stream(ctx, heddle.Command[Chat]{Input: say("hi")}, heddle.EventToken|heddle.EventCustom))
	equal(t, "the tokens", spoken(events), "You said: hi|")
	wantJSON(t, "the custom events", emitted(events), `[{"tick":1}]`)
	equal(t, "the messages", transcript(events[len(events)-1].Result.Values.Messages), "hi|You said: hi")
}

// The second run sends the first one's tool call and result back to Python.
func TestLangGraphRemoteNodeConversation(t *testing.T) {
	url, ctx := langGraphURL(t), begin(t)
	thread := local(t, around(connect[Chat](t, url, "chat").Node))
	_, err := thread.Run(ctx, say("weather"))
	must(t, err)
	res, err := thread.Run(ctx, say("thanks"))
	must(t, err)
	equal(t, "the messages", transcript(res.Values.Messages), "weather||rain|re: rain|thanks|re: thanks")
	wantJSON(t, "the call's arguments", res.Values.Messages.At(1).ToolCalls[0].Args, `{"city":"Oslo"}`)
	s, err := thread.State(ctx)
	must(t, err)
	equal(t, "how the node wrote", s.Writes[0].Ops[0].Verb, "append")
}

func TestLangGraphRemoteNodeQuestions(t *testing.T) {
	url := langGraphURL(t)
	t.Parallel()
	for graph, want := range map[string]string{
		"approval": "mine prepare review:yes finish",
		// LangGraph appends a subgraph's whole list to its parent's.
		"sub": "mine before mine before charge confirm:yes after",
	} {
		t.Run(graph, func(t *testing.T) {
			ctx := begin(t)
			thread := local(t, around(connect[Logged](t, url, graph).Node))
			res, err := thread.Run(ctx, func(s *Logged) {
				s.Item = "desk"
				s.Log.Append("mine")
			})
			must(t, err)
			wantLog(t, res, heddle.StatusInterrupted, "mine")
			res, err = thread.Resume(ctx, "yes")
			must(t, err)
			wantLog(t, res, heddle.StatusIdle, want)
		})
	}
}

func TestLangGraphRemoteNodeFailure(t *testing.T) {
	url, ctx := langGraphURL(t), begin(t)
	thread := local(t, around(connect[Logged](t, url, "fail").Node, heddle.Attempts(2), heddle.Backoff(time.Millisecond, time.Millisecond)))
	_, err := thread.Run(ctx, func(s *Logged) { s.Log.Append("mine") })
	wantRunError(t, err, "fixture exploded")
	there, err := calledThread[Logged](ctx, t, url, "fail", thread.ID()).State(ctx)
	must(t, err)
	wantJSON(t, "the server's log after two attempts", there.Values.Log, `["mine"]`)
}

func TestLangGraphNoSecondRunAfterACrash(t *testing.T) {
	target, ctx := langGraphURL(t), begin(t)
	url, starts := counting(t, target, 0)
	node := connect[Chat](t, url, "echo").Node
	plays, visits := map[string]bool{}, 0
	must(t, heddletest.CrashAtEveryWrite(ctx, heddletest.Scenario[Chat]{
		Graph: around(func(ctx context.Context, s *Chat) error {
			plays[s.Messages.At(0).ID] = true
			visits++
			return node(ctx, s)
		}),
		Input: say("hi"),
		View:  func(s Chat) any { return transcript(s.Messages) },
	}))
	equal(t, "the runs on the server", int(starts.Load()), len(plays))
	if visits <= len(plays) {
		t.Fatal("no crash has made the node run again")
	}
}

func TestLangGraphSpecialist(t *testing.T) {
	url, ctx := langGraphURL(t), begin(t)
	res, err := supervisor(t, url, "chat").Run(ctx, greet)
	must(t, err)
	equal(t, "the answer", res.Values.Answer(), "ask: re: rain")
}
