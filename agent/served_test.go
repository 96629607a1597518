package agent_test

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/sqlite"
	ht "github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/store"
)

// serve starts a server, and returns a function that sends it a request which must succeed.
func serve(t *testing.T, graph heddle.Definition) func(method, path, body string) gjson.Result {
	db := must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "heddle.db"), sqlite.Config{}))
	runtime := heddle.Config{Saver: db, Store: must(store.New(db.Store(), store.Config{})), Logger: slog.New(slog.DiscardHandler)}
	srv := must(server.New(context.Background(), server.Config{Graphs: []heddle.Definition{graph}, Runtime: runtime}))
	web := httptest.NewServer(srv)
	t.Cleanup(func() {
		equal(t, srv.Shutdown(context.Background()), nil)
		web.Close()
		equal(t, db.Close(), nil)
	})
	return func(method, path, body string) gjson.Result {
		t.Helper()
		req := must(http.NewRequestWithContext(t.Context(), method, web.URL+path, strings.NewReader(body)))
		req.Header.Set("Content-Type", "application/json")
		res, err := web.Client().Do(req)
		equal(t, err, nil)
		data := must(io.ReadAll(res.Body))
		equal(t, res.Body.Close(), nil)
		if res.StatusCode >= 300 {
			t.Fatalf("%s %s: %d %s", method, path, res.StatusCode, data)
		}
		return gjson.Result{Type: gjson.JSON, Raw: string(data)} // a stream too
	}
}

func TestClientsReadTheAnswerAndTheCountersButCannotWriteThem(t *testing.T) {
	type exam struct {
		agent.State
		Solution word `json:"solution" heddle:"output"`
	}
	accept := agent.FinalAnswer(func(_ context.Context, s *exam, w word) error {
		s.Solution = w
		return nil
	})
	do := serve(t, agent.New(agent.Config[exam]{Model: ht.NewModel(costing(10, answer("right"))), Tools: tools{accept}, Prices: onePerToken}))
	thread := "/threads/" + do("POST", "/threads", `{}`).Get("thread_id").Str
	const writes = `"input_tokens":-5,"output_tokens":-5,"agent_cost":{"__overwrite__":-5},"solution":{"word":"forged"}`
	check := func(values gjson.Result) {
		t.Helper()
		equal(t, values.Get("input_tokens").Int()+values.Get("output_tokens").Int(), 10)
		equal(t, values.Get("[agent_cost,solution]").Raw, `[10,{"word":"right"}]`)
	}
	check(do("POST", thread+"/runs/wait", `{"assistant_id":"agent","input":{"messages":"go",`+writes+`}}`))
	do("POST", thread+"/state", `{"values":{`+writes+`}}`)
	check(do("GET", thread+"/state", "").Get("values"))

	schemas := do("GET", "/assistants/agent/schemas", "")
	equal(t, schemas.Get("input_schema.properties.@keys").Raw, `["messages","active_agent"]`)
	contains(t, schemas.Get("output_schema.properties.@keys").Raw, "input_tokens", "agent_cost", "solution")
}

func TestStoppingAServedRunKeepsThePartialReply(t *testing.T) {
	started := make(chan struct{})
	do := serve(t, agent.New(config{Model: ht.NewModel(stalling(started), ht.Say("fine"))}))
	thread := "/threads/" + do("POST", "/threads", `{}`).Get("thread_id").Str
	run := thread + "/runs/" + do("POST", thread+"/runs", `{"assistant_id":"agent","input":{"messages":"go"}}`).Get("run_id").Str
	<-started
	do("POST", run+"/cancel?wait=true", "")
	equal(t, do("GET", run, "").Get("status").Str, "interrupted")
	equal(t, do("GET", thread+"/state", "").Get("values.messages.1.[content,response_metadata.finish_reason]").Raw, `["half","cancelled"]`)
	values := do("POST", thread+"/runs/wait", `{"assistant_id":"agent","input":{"messages":"next"}}`)
	equal(t, values.Get("messages.#.content").Raw, `["go","half","next","fine"]`)
}

func TestAServedSpecialistsFinishedCallsSurviveANewMessage(t *testing.T) {
	var did journal
	wait := agent.Func("wait", "", func(context.Context, struct{}) (string, error) { return "", nil }).WithApproval()
	ann := agent.New(config{Name: "ann", Model: ht.NewModel(costing(100, echo("a"), ht.ToolCall("wait", "{}"))), Tools: tools{did.echo(), wait}})
	do := serve(t, agent.Supervisor(config{Model: ht.NewModel(costing(10, task("ann", "x")), costing(1))}, ann))
	thread := "/threads/" + do("POST", "/threads", `{}`).Get("thread_id").Str
	do("POST", thread+"/runs/wait", `{"assistant_id":"agent","input":{"messages":"go"}}`)
	stream := do("POST", thread+"/runs/stream", `{"assistant_id":"agent","input":{"messages":"stop"},"stream_mode":"values"}`)
	contains(t, stream.Raw, ": a!")
	values := do("POST", thread+"/history", `{"limit":100}`).Get("0.values")
	contains(t, values.Get("messages.2.content").Str, `echo {"word":"a"}: a!`)
	equal(t, values.Get("input_tokens").Int()+values.Get("output_tokens").Int(), 111)
}

func TestTheModelReadsAnUploadedAttachment(t *testing.T) {
	model := ht.NewModel(ht.Say("read"))
	do := serve(t, agent.New(config{Model: model}))
	thread := "/threads/" + do("POST", "/threads", `{}`).Get("thread_id").Str
	blob := do("POST", thread+"/blobs", "the terms").Raw
	file := `{"type":"file","mime_type":"text/plain","filename":"terms.txt","blob":` + blob + `}`
	values := do("POST", thread+"/runs/wait", `{"assistant_id":"agent","input":{"messages":[{"type":"human","content":[`+file+`]}]}}`)
	equal(t, string(lastSeen(model).Blocks[0].Data), "the terms")
	equal(t, values.Get("messages.0.content.0.blob").Raw, strings.TrimSpace(blob))
}
