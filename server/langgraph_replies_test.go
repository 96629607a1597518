package server_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/internal/test/fixtures"
	"github.com/heddle/heddle/server"
)

// serving starts a server on SQLite with some graphs, by default the test's.
func serving(t *testing.T, graphs ...heddle.Definition) replica {
	t.Parallel()
	return start(t, backendtest.SQLite.URL(t), server.Config{Graphs: graphs})
}

func TestGotoTakesSends(t *testing.T) {
	b := heddle.New[probe]("sends")
	b.Node("plain", traced("plain", nil), heddle.MayGoto("greet"))
	b.Edge(heddle.Start, "plain")
	heddle.Worker(b, "greet", func(_ context.Context, s *probe, name string) error {
		s.Log.Append("hello " + name)
		return nil
	})
	r := serving(t, b)
	going := func(to string) string { return `{"assistant_id":"sends","command":{"goto":` + to + `}}` }
	for to, want := range map[string]string{
		`{"node":"greet","input":"ann"}`:                                        `["plain","hello ann"]`,
		`[{"node":"greet","args":"ann"},"plain",{"node":"greet","input":"bo"}]`: `["plain","plain","hello ann","hello bo"]`,
		`{"node":"plain","input":null}`:                                         `["plain","plain"]`,
		`{"node":"greet","input":7}`:                                            "its argument is a string",
		`{"node":"plain","input":{"text":"t"}}`:                                 "not a worker",
		`{"node":"gret","input":"ann"}`:                                         `did you mean \"greet\"`,
	} {
		thread := r.thread()
		r.do("POST "+thread+"/runs/wait", runOf("sends", object{}))
		_, end := r.try("POST "+thread+"/runs/wait", going(to))
		contains(t, to, end.Raw, want)
	}
	for _, to := range []string{`7`, `{"input":1}`, `[["plain"]]`} {
		r.refuses("POST "+r.thread()+"/runs", going(to), http.StatusUnprocessableEntity, "command.goto takes")
	}
}

func TestCheckpointIDsAreAlsoAtTheTop(t *testing.T) {
	r := serving(t)
	thread := r.thread()
	const top = "[checkpoint_id,parent_checkpoint_id]"
	equal(t, "a new thread's", r.do("GET "+thread+"/state", nil).Get(top).Raw, "[null,null]")
	r.do("POST "+thread+"/runs/wait", runOf("steps", object{}))
	updated := r.do("POST "+thread+"/state", object{"values": object{"topic": "t"}})
	s := r.do("GET "+thread+"/state", nil)
	equal(t, "a state's", s.Get(top).Raw, s.Get("[checkpoint.checkpoint_id,parent_checkpoint.checkpoint_id]").Raw)
	equal(t, "an update's", updated.Get("checkpoint_id").Str, s.Get("checkpoint_id").Str)
}

func TestNodesOwnErrorReachesTheClient(t *testing.T) {
	r := serving(t)
	thread := r.thread()
	streamed := frames(r.open("POST "+thread+"/runs/stream", runOf("fail", object{})), func(f frame) bool { return f.event == "error" })
	failure := streamed[len(streamed)-1].data
	equal(t, "the stream's", failure.Get("[error,message]").Raw, `["NodeError","fixture exploded"]`)
	contains(t, "its detail", failure.Get("detail").Str, `"boom"`)
	equal(t, "the thread's", r.do("GET "+thread, nil).Get("error").Raw, failure.Raw)
	equal(t, "a search's", r.do("POST /threads/search", object{"select": []string{"error"}}).Get("0.error").Raw, failure.Raw)
	late := frames(r.open("GET /runs/"+streamed[0].data.Get("run_id").Str+"/stream", nil), nil)
	equal(t, "what a late join gets", names(late), "error end")
	equal(t, "its error", late[0].data.Raw, failure.Raw)

	r.do("POST "+thread+"/runs/wait", runOf("fail", object{"fixed": true}))
	equal(t, "whether a mended thread has one", r.do("GET "+thread, nil).Get("error").Exists(), false)
}

func TestContinuedRunStreamsTheCheckpointThatItGoesOnFrom(t *testing.T) {
	r := serving(t)
	thread := r.thread()
	r.do("POST "+thread+"/runs/wait", runOf("steps", object{}, "interrupt_before", "three"))
	var streamed []string
	for _, f := range frames(r.open("POST "+thread+"/runs/stream", runOf("steps", nil, "stream_mode", "checkpoints")), nil) {
		if f.event == "checkpoints" {
			streamed = append(streamed, f.data.Get("[metadata.step,next]").Raw)
		}
	}
	equal(t, "the checkpoints", strings.Join(streamed, " "), `[2,["three"]] [3,[]]`)
}

func TestStorageGrowsWithAThread(t *testing.T) {
	r := serving(t)
	thread := r.thread()
	equal(t, "a new thread's bytes", r.do("GET "+thread+"/storage", nil).Get("total_bytes").Raw, "0")
	r.do("POST "+thread+"/runs/wait", runOf("caller", object{}))
	s := r.do("GET "+thread+"/storage", nil)
	equal(t, "the checkpoints", s.Get("checkpoints.count").Int(), r.do("GET "+thread+"/history", nil).Get("#").Int())
	equal(t, "the total", s.Get("total_bytes").Int(), s.Get("checkpoints.bytes").Int()+s.Get("channel_values.bytes").Int()+s.Get("pending_writes.bytes").Int())
	equal(t, "the fields, without the private one", s.Get("channel_values.by_channel.@keys").Raw, `["count","dir","log","text"]`)
	equal(t, "the versions of one", s.Get("channel_values.by_channel.log.versions").Int(), 3)
}

func TestCronAndStorageAreTheirOwners(t *testing.T) {
	r, c := forAgents(t)
	made := c.do("POST /runs/crons", runOf("steps", object{}, "schedule", "@yearly"))
	cron := "GET /runs/crons/" + made.Get("cron_id").Str
	equal(t, "the cron", c.do(cron, nil).Raw, made.Raw)
	for _, route := range []string{cron, "GET " + c.thread() + "/storage"} {
		r.with("X-Api-Key", "key-of-b").refuses(route, nil, http.StatusNotFound, "was not found")
	}
}

func TestNamespacesTakeWildcards(t *testing.T) {
	r := serving(t)
	for _, namespace := range []string{"users ann notes", "users bo notes", "users bo files"} {
		r.do("PUT /store/items", object{"namespace": strings.Fields(namespace), "key": "k", "value": object{}})
	}
	found := r.do("POST /store/namespaces", `{"prefix":["users","*","notes"]}`)
	equal(t, "the namespaces", found.Get("namespaces").Raw, `[["users","ann","notes"],["users","bo","notes"]]`)
}

func TestCustomEventWithANameHasAChannel(t *testing.T) {
	r := serving(t, around("named", func(ctx context.Context, _ *probe) error {
		heddle.Emit(ctx, "nameless")
		heddle.Emit(ctx, object{"name": "other"})
		heddle.Emit(ctx, object{"name": "progress", "done": 1})
		return nil
	}))
	thread := r.thread()
	var callbacks []string
	for _, f := range frames(r.open("POST "+thread+"/runs/stream", runOf("named", object{}, "stream_mode", "events")), nil) {
		if f.data.Get("event").Str == "on_custom_event" {
			callbacks = append(callbacks, f.data.Get("[name,data.done]").Raw)
		}
	}
	equal(t, "the callbacks", strings.Join(callbacks, " "), `["other"] ["progress",1]`)

	subscribed := r.open("POST "+thread+"/stream/events", object{"channels": []string{"custom:progress"}, "since": 0})
	first := frames(subscribed, func(frame) bool { return true })[0]
	equal(t, "the channel's first event", first.data.Get("params.data.[name,payload.done]").Raw, `["progress",1]`)
}

func TestMessagesHaveTheirRunsMetadata(t *testing.T) {
	r := serving(t)
	body := runOf("echo", object{"messages": "hi"}, "stream_mode", "messages-tuple", "metadata", object{"team": "red", "langgraph_node": "forged"})
	seen := frames(r.open("POST /runs/stream", body), func(f frame) bool { return f.event == "messages" })
	equal(t, "the metadata", seen[len(seen)-1].data.Get("1.[team,langgraph_node]").Raw, `["red","agent"]`)
}

func TestMessagesAndToolsAreUnderTheirGraphForAnyClient(t *testing.T) {
	r := serving(t)
	thread := r.thread()
	r.do("POST "+thread+"/runs/wait", runOf("calc", object{"messages": "sum"}))
	for _, client := range []string{"langgraph-sdk-py/0.4", "node"} {
		for _, channel := range []string{"messages", "tools"} {
			subscribed := r.with("User-Agent", client).open("POST "+thread+"/stream/events", object{"channels": []string{channel}, "since": 0})
			first := frames(subscribed, func(frame) bool { return true })[0]
			equal(t, client+"'s namespace of "+channel, first.data.Get("params.namespace").Raw, "[]")
		}
	}
}

func TestEachPieceOfAReplyNamesIt(t *testing.T) {
	r := serving(t)
	thread := r.thread()
	id := r.do("POST "+thread+"/runs/wait", runOf("echo", object{"messages": "hi"})).Get("messages.1.id").Str
	subscribed := r.open("POST "+thread+"/stream/events", object{"channels": []string{"messages"}, "since": 0})
	pieces := frames(subscribed, func(f frame) bool { return f.data.Get("params.data.event").Str == "message-finish" })
	equal(t, "the node", pieces[0].data.Get("params.data.metadata.langgraph_node").Str, "agent")
	for _, piece := range pieces {
		equal(t, "the reply of "+piece.data.Raw, piece.data.Get("params.data.message_id").Str, id)
	}
}

func TestToolsInTheInputAreOfferedForOneRun(t *testing.T) {
	r := serving(t, fixtures.Agent())
	thread := r.thread()
	offered := func(input object) string {
		input["messages"] = "tools?"
		return r.do("POST "+thread+"/runs/wait", runOf("agent", input)).Get("messages.@reverse.0.content").Str
	}
	equal(t, "with AG-UI's form", offered(object{"tools": []object{{"name": "pick"}}}), "read_file write_file pick")
	equal(t, "with OpenAI's", offered(object{"tools": []object{{"type": "function", "function": object{"name": "pick"}}}}), "read_file write_file pick")
	equal(t, "with none", offered(object{"tools": []object{}}), "read_file write_file")
}
