package server_test

import (
	"context"
	"fmt"
	"math/big"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

func TestRejoinAfterABurstMissesAndRepeatsNothing(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		replicas := []replica{start(t, db, server.Config{}), start(t, db, server.Config{})}
		resp := replicas[0].open("POST "+replicas[0].thread()+"/runs/stream", runOf("burst", object{"count": 500}, "stream_mode", "custom", "stream_subgraphs", true))
		rejoin := "GET " + resp.Header.Get("Location")
		every := func(f frame) bool { return f.data.Get("n").Int()%97 == 96 }
		seen := frames(resp, every)
		for turn := 1; seen[len(seen)-1].event != "end"; turn++ {
			if turn == 5 {
				must(t, replicas[0].Shutdown(t.Context()))
				replicas[0] = start(t, db, server.Config{})
			}
			seen = append(seen, frames(replicas[turn%2].with("Last-Event-ID", seen[len(seen)-1].id).open(rejoin, nil), every)...)
		}
		ids, n := map[string]bool{}, 0
		for _, f := range seen {
			ids[f.id] = true
			if strings.HasPrefix(f.event, "custom") {
				equal(t, "event", fmt.Sprint(f.data.Get("n").Int(), strings.Contains(f.event, "|child:")), fmt.Sprint(n, n >= 500))
				n++
			}
		}
		equal(t, "events", n, 1000)
		equal(t, "distinct ids", len(ids), len(seen))
		equal(t, "a rejoin without an id", names(frames(replicas[1].open(rejoin, nil), nil)), names(seen))
		equal(t, "a rejoin after the end", names(replicas[1].replay(resp.Header.Get("Content-Location"), seen[len(seen)-1].id)), "end")
	})
}

func TestClientThatReadsNothingDoesNotStallItsRun(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{})
	// The stream is far more than a socket's buffers hold.
	stuck := r.open("POST "+r.thread()+"/runs/stream", runOf("burst", object{"count": 100, "text": strings.Repeat("x", 100<<10)}, "stream_mode", "custom", "stream_subgraphs", true))
	r.reaches(stuck.Header.Get("Content-Location"), "success")
	must(t, stuck.Body.Close())
}

func TestAnyReplicaCancelsOrDeletesARun(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		worker, gates := start(t, db, server.Config{}), []gate{newGate(t), newGate(t)}
		doomed := worker.thread()
		cancelled, deleted := worker.run(worker.thread(), gates[0].run()), worker.run(doomed, gates[1].run())
		gates[0].reaches(t, "first work")
		gates[1].reaches(t, "first work")
		other := start(t, db, server.Config{})
		equal(t, "depth", depthOf(t, other, "gate"), server.QueueDepth{Graph: "gate", Running: 2})
		other.refuses("POST "+doomed+"/state", object{"values": object{}}, http.StatusConflict, "busy")
		other.refuses("DELETE "+cancelled, nil, http.StatusConflict, "cancel it first")
		other.do("POST "+cancelled+"/cancel?wait=1", nil)
		equal(t, "status", worker.status(cancelled), "interrupted")

		stream := worker.with("Last-Event-ID", "-1").open("GET "+deleted+"/stream", nil)
		other.do("DELETE "+doomed, nil)
		got := frames(stream, nil)
		equal(t, "the last event", got[len(got)-1].event, "end")
		worker.refuses("GET "+deleted, nil, http.StatusNotFound, "not found")
	})
}

func TestPrivateFieldsAndStacksStayInside(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{})
	thread := r.thread()
	modes := []string{"values", "updates", "tasks", "checkpoints", "debug", "events"}
	var sent strings.Builder
	for _, text := range []string{"", "panic"} {
		input := object{"hidden": "forged", "text": text, "unknown": 1}
		for _, f := range frames(r.open("POST "+thread+"/runs/stream", runOf("caller", input, "stream_mode", modes)), nil) {
			sent.WriteString(f.data.Raw)
		}
	}
	all := object{"channels": []string{"values", "updates", "tasks", "lifecycle"}}
	for _, f := range frames(r.open("POST "+thread+"/stream/events", all), func(f frame) bool { return f.data.Get("params.data.event").Str == "failed" }) {
		sent.WriteString(f.data.Raw)
	}
	for _, route := range []string{"GET " + thread, "GET " + thread + "/state", "POST " + thread + "/history", "GET " + thread + "/runs", "POST /threads/search", "GET /assistants/caller/schemas"} {
		sent.WriteString(r.do(route, nil).Raw)
	}
	for text, want := range map[string]bool{"classified": false, "hidden": false, "goroutine": false, "out of order": true, `" 0 0 10"`: true, "on_chain_end": true} {
		equal(t, "clients saw "+text, strings.Contains(sent.String(), text), want)
	}
	equal(t, "found by a private value", r.do("POST /threads/count", object{"values": object{"hidden": "classified"}}).Int(), 0)
	equal(t, "the log names the dropped keys", strings.Contains(r.log.Log(), "unknown"), true)
}

func TestStaleAnswerLeavesTheThreadWaiting(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{})
	thread, stale := r.thread(), strings.Repeat("0", 32)
	id := r.do("POST "+thread+"/runs/wait", runOf("approve", object{})).Get("__interrupt__.0.id").Str
	resume := object{"resume": object{stale: "yes"}}
	equal(t, "strict", r.do("POST "+thread+"/runs/wait", runOf("approve", nil, "command", resume, "strict_resume", true)).Get("__error__.error").Str, "ValueError")
	equal(t, "lenient", r.do("POST "+thread+"/runs/wait", runOf("approve", nil, "command", resume)).Get("__error__.error").Str, "ValueError")
	equal(t, "the question", r.do("GET "+thread+"/state", nil).Get("interrupts.0.id").Str, id)
	respond := object{"id": 1, "method": "input.respond", "params": object{"interrupt_id": stale, "response": "yes"}}
	equal(t, "command", r.do("POST "+thread+"/commands", respond).Get("error").Str, "no_such_interrupt")
	equal(t, "status", r.status(thread), "interrupted")
}

func TestOnlyOneOfTwoRacingAnswersApplies(t *testing.T) {
	t.Parallel()
	db := backendtest.SQLite.URL(t)
	r := start(t, db, server.Config{})
	thread := r.thread()
	id := r.do("POST "+thread+"/runs/wait", runOf("approve", object{})).Get("__interrupt__.0.id").Str
	must(t, r.Shutdown(t.Context())) // so that both are accepted before either runs
	var last string
	for _, answer := range []string{"yes", "no"} {
		params := object{"interrupt_id": id, "response": answer, "update": object{"log": []string{answer}}}
		last = thread + "/runs/" + r.do("POST "+thread+"/commands", object{"id": 1, "method": "input.respond", "params": params}).Get("result.run_id").Str
	}
	start(t, db, server.Config{}).reaches(last, "error")
	equal(t, "log", r.do("GET "+thread, nil).Get("values.log").Raw, `["prepare","yes","review","finish"]`)
}

func TestQueuedRunsLeaveTheirThreadAlone(t *testing.T) {
	t.Parallel()
	r, g := start(t, backendtest.SQLite.URL(t), server.Config{}), newGate(t)
	thread := r.thread()
	delayed := r.run(thread, g.run("after_seconds", 3600))
	r.refuses("POST "+thread+"/runs", runOf("steps", object{}), http.StatusConflict, "belongs to graph")
	r.do("POST "+thread+"/state", object{"values": object{"text": "early"}, "as_node": "last"})
	r.run(thread, g.run())
	g.reaches(t, "first work")
	r.do("POST "+delayed+"/cancel?wait=1", nil)
	g.open(t)
	stream := r.open("POST "+thread+"/stream/events", object{"channels": []string{"lifecycle"}})
	got := frames(stream, func(f frame) bool { return f.data.Get("params.data.event").Str != "running" })
	equal(t, "the first ending", got[len(got)-1].data.Get("params.data.event").Str, "completed")
}

func TestWebSocketReplaysForEachSubscription(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{})
	thread := r.thread()
	r.do("POST "+thread+"/runs/wait", runOf("steps", object{}))
	conn, _, err := websocket.Dial(t.Context(), r.url+thread+"/stream/events", nil)
	must(t, err)
	defer func() { _ = conn.CloseNow() }()
	exchange := func(method string, params object, want string) (first object) {
		t.Helper()
		must(t, wsjson.Write(t.Context(), conn, object{"id": 1, "method": method, "params": params}))
		for i, kind := range strings.Fields(want) {
			var got object
			must(t, wsjson.Read(t.Context(), conn, &got))
			if i == 0 {
				first = got
			}
			if got["type"] != kind && got["method"] != kind && got["error"] != kind {
				t.Fatalf("after %s: got %v, want %s", method, got, kind)
			}
		}
		return first
	}
	updates := exchange("subscription.subscribe", object{"channels": []string{"updates"}}, "success updates updates updates")
	exchange("subscription.subscribe", object{"channels": []string{"lifecycle"}}, "success lifecycle lifecycle")
	exchange("subscription.subscribe", object{"channels": []string{"gossip"}}, "invalid_argument")
	exchange("subscription.unsubscribe", updates["result"].(object), "success")
	exchange("subscription.unsubscribe", updates["result"].(object), "no_such_subscription")
	exchange("run.start", runOf("steps", object{}), "success lifecycle lifecycle")
	listed := exchange("state.listCheckpoints", object{"limit": 2}, "success")
	equal(t, "checkpoints", len(listed["result"].(object)["checkpoints"].([]any)), 2)
	tree := exchange("agent.getTree", nil, "success")
	equal(t, "status", tree["result"].(object)["tree"].(object)["status"], "completed")
	exchange("state.fork", nil, "not_supported")
}

type explosive struct{}

func (explosive) MarshalJSON() ([]byte, error) { panic("out of order") }

func TestEventThatPanicsAsItIsEncodedIsLeftOut(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{Graphs: []heddle.Definition{relay(func(ctx context.Context, _ *probe) error {
		heddle.Emit(ctx, explosive{})
		heddle.Emit(ctx, "fine")
		return nil
	})}})
	equal(t, "events", names(frames(r.open("POST /runs/stream", runOf("relay", object{}, "stream_mode", "custom")), nil)), "metadata custom end")
}

func TestEventUsesAMarshalerWithAPointerReceiver(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{Graphs: []heddle.Definition{relay(func(ctx context.Context, _ *probe) error {
		heddle.Emit(ctx, object{"total": *big.NewInt(1250)})
		return nil
	})}})
	sent := frames(r.open("POST /runs/stream", runOf("relay", object{}, "stream_mode", "custom")), nil)
	equal(t, "the event", sent[1].data.Raw, `{"total":1250}`)
}

func TestStreamOfAWaitingRunHearsThatItsThreadIsDeleted(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{})
		thread := r.thread()
		stream := r.open("POST "+thread+"/runs/stream", runOf("steps", object{}, "after_seconds", 3600))
		r.do("DELETE "+thread, nil)
		equal(t, "events", names(frames(stream, nil)), "error end")
	})
}

func TestSocketHoldsEventsForALateSubscriptionToValues(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{})
	for _, late := range []string{"values", "tools"} {
		thread := r.thread()
		r.do("POST "+thread+"/runs/wait", runOf("steps", object{})) // so that there is an end to send too soon
		socket, _, err := websocket.Dial(t.Context(), r.url+thread+"/stream/events", nil)
		must(t, err)
		subscribe := `{"id":2,"method":"subscription.subscribe","params":{"channels":["%s"]}}`
		began := time.Now()
		for _, frame := range []string{`{"id":1,"method":"run.start","params":{"assistant_id":"steps","input":{}}}`,
			fmt.Sprintf(subscribe, "lifecycle"), fmt.Sprintf(subscribe, late)} {
			must(t, socket.Write(t.Context(), websocket.MessageText, []byte(frame)))
		}
		for values, event := false, ""; event != "completed"; {
			_, frame, err := socket.Read(t.Context())
			must(t, err)
			values, event = values || gjson.GetBytes(frame, "method").Str == "values", gjson.GetBytes(frame, "params.data.event").Str
			if event == "completed" && !values && time.Since(began) < 250*time.Millisecond {
				t.Errorf("with %s the end came at once, and before any values", late)
			}
		}
		must(t, socket.CloseNow())
	}
}
