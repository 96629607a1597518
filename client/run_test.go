package client_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
)

func TestRunAndResume(t *testing.T) {
	ctx := begin(t)
	thread := newThread[Logged](t, serverURL, "approve")
	res, err := thread.Run(ctx, item("desk"))
	must(t, err)
	wantLog(t, res, heddle.StatusInterrupted, "prepare")
	wantJSON(t, "the next nodes", res.Next, `["review"]`)
	q := res.Interrupts[0]
	equal(t, "the question", fmt.Sprintf("%s %s %s", q.Node, q.Name, q.Value), `review approve {"item":"desk","question":"Approve?"}`)

	// A server must not take this for no answer.
	res, err = thread.Resume(ctx, false)
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "prepare review finish")
	_, err = thread.Resume(ctx, true)
	wantRunError(t, err, "")
}

func TestAnswersByID(t *testing.T) {
	ctx := begin(t)
	thread := newThread[Logged](t, serverURL, "pair")
	res, err := thread.Run(ctx, nil)
	must(t, err)
	equal(t, "the questions", len(res.Interrupts), 2)
	left, right := res.Interrupts[0].ID, res.Interrupts[1].ID

	res, err = thread.Resume(ctx, heddle.Answers{right: 7})
	wantRunError(t, err, "string")
	equal(t, "the questions after a refused answer", len(res.Interrupts), 2)
	equal(t, "the status after it", res.Status, heddle.StatusInterrupted)

	res, err = thread.Resume(ctx, heddle.Answers{right: "r"})
	must(t, err)
	wantLog(t, res, heddle.StatusInterrupted, "right:r")
	equal(t, "the questions left", len(res.Interrupts), 1)
	res, err = thread.Resume(ctx, heddle.Answers{left: "l"})
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "left:l right:r")
}

func TestCommands(t *testing.T) {
	ctx := begin(t)
	thread := newThread[Logged](t, serverURL, "fan")
	_, err := thread.Run(ctx, nil)
	must(t, err)
	res, err := thread.Do(ctx, heddle.Command[Logged]{Update: func(s *Logged) { s.Log.Append("update") }, Goto: []string{"plan"}})
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "plan update plan")
	res, err = thread.Do(ctx, heddle.Command[Logged]{Sends: []heddle.Send{{Worker: "work", Arg: Logged{Item: "a"}}, {Worker: "work", Arg: Logged{Item: "b"}}}})
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "plan update plan work:a work:b")
}

func TestCommandsThatCannotBeSent(t *testing.T) {
	ctx := begin(t)
	thread := newThread[Logged](t, serverURL, "steps")
	for saying, cmd := range map[string]heddle.Command[Logged]{
		"new input goes without": {Input: item("a"), Goto: []string{"one"}},
		"its question's id":      {Answers: heddle.Answers{"": 1, "a": 2}},
		"takes null":             {Answers: heddle.Answers{"": nil}},
		"not JSON":               {Answers: heddle.Answers{"": func() {}}},
		"was assigned":           {Input: func(s *Logged) { s.Log = heddle.List[string]{} }},
	} {
		_, err := thread.Do(ctx, cmd)
		wantError(t, err, heddle.ErrInvalid, saying)
	}
	_, err := thread.Resume(ctx, heddle.Answers{})
	wantError(t, err, heddle.ErrInvalid, "no answers")
	_, err = thread.Run(ctx, nil, heddle.By("ann", heddle.RoleGuest))
	wantError(t, err, heddle.ErrInvalid, "By")
	_, err = thread.Run(ctx, nil, heddle.Managed())
	wantError(t, err, heddle.ErrInvalid, "Managed")
	_, err = thread.Info(ctx)
	wantError(t, err, heddle.ErrNotFound, "")
}

func TestRunOptions(t *testing.T) {
	ctx := begin(t)
	thread := newThread[Logged](t, serverURL, "steps")
	res, err := thread.Run(ctx, nil, heddle.BreakBefore("two"), heddle.Metadata(map[string]any{"ticket": 7}))
	must(t, err)
	wantLog(t, res, heddle.StatusInterrupted, "one")
	s, err := thread.State(ctx)
	must(t, err)
	equal(t, "the metadata", string(s.Metadata["ticket"]), "7")

	res, err = thread.Do(ctx, heddle.Command[Logged]{}, heddle.StepLimit(1))
	wantRunError(t, err, "")
	wantLog(t, res, heddle.StatusError, "one two")

	seen, err := newThread[heddle.JSON](t, serverURL, "whoami").Run(ctx, nil, heddle.Settings(map[string]string{"tenant": "acme"}))
	must(t, err)
	if !strings.Contains(string(seen.Values), `"tenant":"acme"`) {
		t.Fatalf("the node saw the settings %s", seen.Values)
	}
}

func TestAFailedRunCanBeContinued(t *testing.T) {
	ctx := begin(t)
	p := newProbe(t)
	thread := newThread[Logged](t, serverURL, "flaky")
	res, err := thread.Run(ctx, item(p.id))
	wantRunError(t, err, "the first try fails")
	wantLog(t, res, heddle.StatusError, "first")
	failed := res.Run

	res, err = thread.Do(ctx, heddle.Command[Logged]{})
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "first work last")
	wantRunError(t, lastError(thread.Join(ctx, failed, heddle.AllEvents)), "the first try fails")
}

func TestAFailureOutlivesItsEvents(t *testing.T) {
	ctx := begin(t)
	url := proxy(t, fixed(serverURL), func(resp *http.Response) error {
		if !isStream(resp.Request) {
			return nil
		}
		dropped := resp.Body
		resp.Body = io.NopCloser(strings.NewReader(""))
		resp.Header.Del("Content-Length")
		return dropped.Close()
	})
	_, err := newThread[Logged](t, url, "fail").Run(ctx, nil)
	wantRunError(t, err, "fixture exploded")
}

func TestBusyAndCancel(t *testing.T) {
	ctx := begin(t)
	p := newProbe(t)
	thread := newThread[Logged](t, serverURL, "gate")
	run, err := thread.Start(ctx, heddle.Command[Logged]{Input: item(p.id)})
	must(t, err)
	await(ctx, t, p.held)
	_, err = thread.Run(ctx, nil)
	wantError(t, err, heddle.ErrBusy, "409")
	_, err = thread.WaitRun(ended(), run)
	wantError(t, err, context.Canceled, "")

	must(t, thread.Cancel(ctx))
	await(ctx, t, p.stopped)
	res, err := thread.WaitRun(ctx, run)
	wantError(t, err, heddle.ErrCancelled, "")
	wantLog(t, res, heddle.StatusInterrupted, "first")
	must(t, thread.Cancel(ctx))
}

func TestSteer(t *testing.T) {
	ctx := begin(t)
	p := newProbe(t)
	thread := newThread[Logged](t, serverURL, "gate")
	_, err := thread.Start(ctx, heddle.Command[Logged]{Input: item(p.id)})
	must(t, err)
	await(ctx, t, p.held)
	run, err := thread.Start(ctx, heddle.Command[Logged]{Input: func(s *Logged) { s.Log.Append("steered") }}, heddle.Steer())
	must(t, err)
	close(p.open)
	res, err := thread.WaitRun(ctx, run)
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "first work steered last")
}

func TestSignals(t *testing.T) {
	ctx := begin(t)
	thread := newThread[Logged](t, serverURL, "paid")
	must(t, thread.Signal(ctx, "paid", 1, heddle.RequestKey("event-1")))
	must(t, thread.Signal(ctx, "paid", 2, heddle.RequestKey("event-1")))
	run, err := thread.Start(ctx, heddle.Command[Logged]{Input: item("a")})
	must(t, err)
	must(t, thread.Signal(ctx, "paid", 3))
	res, err := thread.WaitRun(ctx, run)
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "1 3")
	wantError(t, thread.Signal(ctx, "paid", func() {}), heddle.ErrInvalid, "not JSON")
}

func TestARequestKeyMakesOneRun(t *testing.T) {
	checkRequestKey(t, serverURL)
}

func checkRequestKey(t *testing.T, url string) {
	ctx := begin(t)
	thread := newThread[Chat](t, url, "echo")
	first, err := thread.Run(ctx, say("a"), heddle.RequestKey("ключ\n1"))
	must(t, err)
	again, err := thread.Run(ctx, say("a"), heddle.RequestKey("ключ\n1"))
	must(t, err)
	equal(t, "the repeat's run", again.Run, first.Run)
	equal(t, "the messages", transcript(again.Values.Messages), "a|You said: a")
}

func TestTwoCallersWithOneRequestKey(t *testing.T) {
	ctx := begin(t)
	thread := newThread[Chat](t, serverURL, "echo")
	// Another caller sends the same request after this one has looked for the key.
	var other heddle.Result[Chat]
	res, err := thread.Run(ctx, func(s *Chat) {
		var err error
		other, err = thread.Run(ctx, say("b"), heddle.RequestKey("2"))
		must(t, err)
		s.Messages.Append(chat.User("b"))
	}, heddle.RequestKey("2"))
	must(t, err)
	equal(t, "the slower caller's run", res.Run, other.Run)
	equal(t, "the messages", transcript(res.Values.Messages), "b|You said: b")
}

func TestALostReplyMakesOneRun(t *testing.T) {
	checkLostReply(t, serverURL)
}

func checkLostReply(t *testing.T, target string) {
	ctx := begin(t)
	url, starts := counting(t, target, 1)
	res, err := newThread[Chat](t, url, "echo").Run(ctx, say("a"))
	must(t, err)
	equal(t, "the messages", transcript(res.Values.Messages), "a|You said: a")
	equal(t, "the runs that were asked for", starts.Load(), 1)
}

func TestEveryRequestOutlivesALostReply(t *testing.T) {
	ctx := begin(t)
	var seen sync.Map
	url := proxy(t, fixed(serverURL), func(resp *http.Response) error {
		_, again := seen.LoadOrStore(resp.Request.Method+resp.Request.URL.Path, true)
		if !again {
			return io.ErrUnexpectedEOF
		}
		return nil
	})
	thread := newThread[Logged](t, url, "paid")
	must(t, thread.Create(ctx, nil))
	must(t, thread.Signal(ctx, "paid", 1))
	must(t, thread.Signal(ctx, "paid", 2))
	res, err := thread.Run(ctx, nil)
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "1 2")
	must(t, thread.Delete(ctx))
}

// describe returns a line for each event, without the ids that differ between runs.
func describe[S any](t *testing.T, events []heddle.Event[S]) string {
	var lines []string
	for _, e := range events {
		line := ""
		switch e.Kind {
		case heddle.EventValues:
			line = "values"
		case heddle.EventUpdate:
			line = "update " + e.Task.Node
		case heddle.EventToken:
			chunk := e.Data.(chat.Chunk)
			line = fmt.Sprintf("token %s %q %v %v", e.Task.Node, chunk.Text, chunk.Call, chunk.Last)
		case heddle.EventCustom:
			line = "custom " + asJSON(t, e.Data)
		case heddle.EventInterrupt:
			line = "interrupt " + string(e.Interrupts[0].Value)
		case heddle.EventDone:
			line = "done " + string(e.Result.Status)
		}
		subgraph, _, _ := strings.Cut(e.Namespace, ":")
		lines = append(lines, strings.TrimSpace(subgraph+" "+line))
	}
	return strings.Join(lines, "\n")
}

func TestStreamsAreTheLibrarys(t *testing.T) {
	ctx := begin(t)
	const kinds = heddle.EventUpdate | heddle.EventToken | heddle.EventCustom | heddle.EventInterrupt
	inputs := map[string]string{"calc": `{"messages":"2+3"}`, "nested": `{"ask":true}`, "slow": `{"ticks":1}`}
	for _, graph := range servedGraphs() {
		input, chosen := inputs[graph.Name()]
		if !chosen {
			continue
		}
		here, err := heddle.Compile(graph, heddle.Config{Saver: memory.New()})
		must(t, err)
		cmd := heddle.Command[heddle.JSON]{Input: heddle.FromJSON([]byte(input))}
		want := describe(t, collect(t, here.Thread("a").Stream(ctx, cmd, kinds)))
		got := describe(t, collect(t, newThread[heddle.JSON](t, serverURL, graph.Name()).Stream(ctx, cmd, kinds)))
		equal(t, "the events of "+graph.Name(), got, want)
	}
}

func TestStreamOfValues(t *testing.T) {
	ctx := begin(t)
	thread := newThread[Logged](t, serverURL, "approve")
	events := collect(t, thread.Stream(ctx, heddle.Command[Logged]{Input: item("desk")}, heddle.EventValues))
	equal(t, "the events", describe(t, events), "values\nvalues\ndone interrupted")
	wantJSON(t, "the last values", events[1].Snapshot.Values, `{"item":"desk","log":["prepare"]}`)
}

func TestLeavingAStreamLeavesItsRun(t *testing.T) {
	ctx := begin(t)
	p := newProbe(t)
	thread := newThread[Logged](t, serverURL, "gate")
	cmd := heddle.Command[Logged]{Input: item(p.id)}
	for e, err := range thread.Stream(ctx, cmd, heddle.EventCustom, heddle.RequestKey("1")) {
		must(t, err)
		wantJSON(t, "the first event", e.Data, `"before"`)
		break
	}
	close(p.open)
	events := collect(t, thread.Stream(ctx, cmd, heddle.EventCustom, heddle.RequestKey("1")))
	wantJSON(t, "the replay", emitted(events), `["before","after"]`)
	equal(t, "the executions", p.trace(), "first work last")
}

func TestStreamsRejoin(t *testing.T) {
	checkRejoin(t, serverURL, true)
}

// checkRejoin compares the live stream only if its ids are unique. LangGraph's dev server may send an
// event twice to a client that connects just as it happens, and its ids do not tell the two apart.
func checkRejoin(t *testing.T, target string, uniqueIDs bool) {
	ctx := begin(t)
	url, _ := cutting(t, target, 0, 5, io.ErrUnexpectedEOF)
	thread := newThread[Chat](t, url, "echo")
	live := collect(t, thread.Stream(ctx, heddle.Command[Chat]{Input: say("hi")}, heddle.AllEvents))
	run := live[len(live)-1].Result.Run
	replay := func(t *testing.T, url string) []heddle.Event[Chat] {
		return collect(t, connect[Chat](t, url, "echo").Thread(thread.ID()).Join(ctx, run, heddle.AllEvents))
	}
	whole := replay(t, target)
	want := describe(t, whole)
	equal(t, "the tokens", spoken(whole), "You said: hi|")
	if uniqueIDs {
		equal(t, "the live events", describe(t, live), want)
	}
	var all sync.WaitGroup
	for _, ending := range []error{io.EOF, io.ErrUnexpectedEOF} {
		for _, at := range [][2]int{{0, 0}, {0, 5}, {1, 0}, {1, 9}, {2, 0}, {2, 7}, {3, 0}} {
			all.Go(func() {
				t.Run(fmt.Sprintf("%v after %d lines and %d bytes", ending, at[0], at[1]), func(t *testing.T) {
					url, cuts := cutting(t, target, at[0], at[1], ending)
					equal(t, "the events", describe(t, replay(t, url)), want)
					if cuts.Load() < 2 {
						t.Fatalf("the stream was cut only %d times", cuts.Load())
					}
				})
			})
		}
	}
	all.Wait()
}

func TestAStreamOutlivesItsServer(t *testing.T) {
	ctx := begin(t)
	p, dir := newProbe(t), t.TempDir()
	var current atomic.Pointer[served]
	launch := func() {
		s, err := serve(dir, gate())
		must(t, err)
		current.Store(s)
	}
	launch()
	defer func() { must(t, current.Load().stop()) }()
	url := proxy(t, func() string { return current.Load().web.URL }, nil)

	var events []heddle.Event[Logged]
	for e, err := range newThread[Logged](t, url, "gate").Stream(ctx, heddle.Command[Logged]{Input: item(p.id)}, heddle.EventCustom|heddle.EventUpdate) {
		must(t, err)
		events = append(events, e)
		if len(events) == 2 {
			must(t, current.Load().stop())
			close(p.open)
			launch()
		}
	}
	// The node that was cut off runs again, and so emits again.
	want := []string{"update first", `custom "before"`, `custom "before"`, `custom "after"`, "update work", "update last", "done idle"}
	equal(t, "the events", describe(t, events), strings.Join(want, "\n"))
}
