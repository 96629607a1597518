package formats

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server"
)

const (
	assistant    = "00000000-0000-4000-8000-000000000001"
	askingThread = "/threads/00000000-0000-4000-8000-000000000002"
	queuedThread = "/threads/00000000-0000-4000-8000-000000000003"
)

type client struct {
	*testing.T
	*server.Server
	key string
}

func serve(t *testing.T, db database, s *shop) client {
	srv := must(server.New(t.Context(), server.Config{Graphs: []heddle.Definition{s.graph()}, Runtime: configOn(db, "sealed"), EventTTL: century,
		Authenticate: server.APIKeys(server.APIKey{Owner: "ann", Key: "key-of-ann"}, server.APIKey{Owner: "bob", Key: "key-of-bob"})}))
	return client{t, srv, "key-of-ann"}
}

func (c client) call(method, path, body string) string {
	c.Helper()
	request, answer := httptest.NewRequestWithContext(c.Context(), method, path, strings.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("X-Api-Key", c.key)
	request.Header.Set("Last-Event-ID", "-1")
	c.ServeHTTP(answer, request)
	if answer.Code != http.StatusOK {
		c.Fatalf("%s %s: %d %s", method, path, answer.Code, answer.Body)
	}
	return answer.Body.String()
}

// fillServer leaves an assistant with two versions, a cron, a run that has paused and one that is queued.
func fillServer(t *testing.T, db database) {
	c := serve(t, db, new(shop))
	c.call("POST", "/assistants", `{"assistant_id":"`+assistant+`","graph_id":"shop","name":"first","context":{"tenant":7}}`)
	c.call("PATCH", "/assistants/"+assistant, `{"name":"second"}`)
	for _, thread := range []string{askingThread, queuedThread} {
		c.call("POST", "/threads", `{"thread_id":"`+strings.TrimPrefix(thread, "/threads/")+`","metadata":{"plan":"served"}}`)
	}
	c.call("POST", "/runs/crons", `{"assistant_id":"`+assistant+`","schedule":"0 0 29 2 *","input":{"note":"leap"},"enabled":false}`)
	c.call("POST", askingThread+"/runs/stream", `{"assistant_id":"`+assistant+`","input":{"mode":"ask"},"stream_mode":["updates"],"stream_resumable":true}`)
	check(c.Shutdown(t.Context()))
	c.call("POST", queuedThread+"/runs", `{"assistant_id":"`+assistant+`","input":{"log":["queued"]}}`)
}

func goOnServing(t *testing.T, db database) {
	s := new(shop)
	c := serve(t, db, s)
	defer func() { check(c.Shutdown(t.Context())) }()
	want := func(answer, path, want string) {
		t.Helper()
		wantEqual(t, path, gjson.Get(answer, path).Raw, want)
	}
	firstRun := func(thread string) string {
		return thread + "/runs/" + gjson.Get(c.call("GET", thread+"/runs", ""), "0.run_id").Str
	}

	want(c.call("POST", "/assistants/"+assistant+"/versions", `{}`), "#.[name,context.tenant]", `[["second",7],["first",7]]`)
	want(c.call("POST", "/runs/crons/search", `{}`), "#.[schedule,payload.input.note]", `[["0 0 29 2 *","leap"]]`)
	want(c.call("GET", firstRun(queuedThread)+"/join", ""), "log", `["queued","take","label","pick1","pick2","charge1","ship"]`)
	wantEqual(t, "the work of the queued run", s.takeWork(), "charge pick1 pick2 welcome")

	events := c.call("GET", firstRun(askingThread)+"/stream", "")
	wantEqual(t, "replayed updates", strings.Count(events, "event: updates"), 5)
	want(c.call("POST", askingThread+"/runs/wait", `{"assistant_id":"`+assistant+`","command":{"resume":"yes"}}`),
		"log", `["take","label","pick1","pick2","yes1","ship"]`)
	wantEqual(t, "the work of resuming", s.takeWork(), "")

	want(c.call("POST", "/threads/search", `{}`), "#", "2")
	c.key = "key-of-bob"
	want(c.call("POST", "/threads/search", `{}`), "#", "0")
}
