package server_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/internal/test/fixtures"
	"github.com/heddle/heddle/internal/test/proof/memcap"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/store"
)

const (
	aConfig = `"config":{"configurable":{"a":1},"recursion_limit":9,"max_concurrency":2,"tags":["t"]},"context":{"tenant":"x"},"metadata":{"m":1}`
	aPage   = `"limit":2,"offset":0,"sort_by":"created_at","sort_order":"asc","select":["metadata"],"metadata":{"m":1}`
	aChat   = `{"messages":[{"role":"user","id":"m","content":[{"type":"text","text":"hi"}]},{"type":"ai","content":"a","tool_calls":[{"id":"c","name":"add","args":{}}]}]}`
	aResume = `{"assistant_id":"nested","command":{"resume":"yes","update":{"path":"p"},"goto":[{"node":"after","input":null}]},"strict_resume":true,"checkpoint":{"checkpoint_ns":"","checkpoint_id":""}}`
)

// goodBodies are accepted as they are. The thread has paused in the subgraph of "nested".
var goodBodies = [][2]string{
	{"POST /assistants", `{"graph_id":"steps","assistant_id":"","name":"n","description":"d","if_exists":"do_nothing",` + aConfig + `}`},
	{"POST /assistants/search", `{"graph_id":"steps","name":"n",` + aPage + `}`},
	{"POST /assistants/count", `{"graph_id":"steps","name":"n","metadata":{"m":1}}`},
	{"PATCH /assistants/{assistant_id}", `{"graph_id":"steps","name":"n",` + aConfig + `}`},
	{"POST /assistants/{assistant_id}/versions", `{"limit":2,"offset":0,"metadata":{"m":1}}`},
	{"POST /assistants/{assistant_id}/latest", `{"version":1}`},
	{"POST /threads", `{"thread_id":"","metadata":{"graph_id":"steps","m":1},"ttl":{"ttl":5,"strategy":"delete"},"supersteps":[{"updates":[{"values":{"log":["a"]},"as_node":"one"}]}]}`},
	{"POST /threads/{thread_id}/blobs", `"any bytes"`},
	{"POST /threads/{thread_id}/signals", `{"name":"n","value":{"a":1},"key":"k","if_not_exists":"create"}`},
	{"POST /runs/search", `{"graph_id":"steps","status":"success","owner":"o","created_after":"2020-01-01T00:00:00Z","created_before":"2999-01-01T00:00:00Z",` + aPage + `}`},
	{"POST /runs/count", `{"graph_id":"steps","metadata":{"m":1}}`},
	{"POST /threads/search", `{"ids":["a"],"status":"idle",` + aPage + `}`},
	{"POST /threads/search", `{"values":{"ask":true},"metadata":{},"extract":{"a":"values.path[-1]"},"offset":0}`},
	{"POST /threads/count", `{"status":"idle","pause":"question","metadata":{"m":{"n":1}}}`},
	{"POST /threads/prune", `{"thread_ids":["a"],"strategy":"keep_latest"}`},
	{"PATCH /threads/{thread_id}", `{"metadata":{"m":1,"graph_id":"nested"},"ttl":5}`},
	{"PATCH /threads/{thread_id}/state", `{"metadata":{"m":1}}`},
	{"POST /threads/{thread_id}/state/checkpoint", `{"checkpoint":{"checkpoint_ns":"","checkpoint_id":""},"subgraphs":true}`},
	{"POST /threads/{thread_id}/state", `{"values":{"path":"p"},"as_node":"before","checkpoint":{"checkpoint_ns":""},"checkpoint_id":""}`},
	{"POST /threads/{thread_id}/history", `{"limit":2,"metadata":{"step":1},"checkpoint":{"checkpoint_ns":""},"before":{"checkpoint_id":""}}`},
	{"POST /threads/{thread_id}/runs", `{"assistant_id":"nested","input":{},"after_seconds":60,"multitask_strategy":"rollback","if_not_exists":"create"}`},
	{"POST /threads/{thread_id}/runs/wait", aResume},
	{"POST /threads/{thread_id}/runs/stream", `{"assistant_id":"nested","input":{"path":"p"},"stream_mode":["debug"],"stream_subgraphs":true,"interrupt_before":["after"],"interrupt_after":"*"}`},
	{"POST /runs", `{"assistant_id":"steps","input":{"log":["a"]},"priority":1,"on_completion":"keep","durability":"exit"}`},
	{"POST /runs/wait", `{"assistant_id":"whoami","input":{},` + aConfig + `}`},
	{"POST /runs/stream", `{"assistant_id":"echo","input":` + aChat + `,"stream_mode":["messages","events"]}`},
	{"POST /runs/batch", `[{"assistantId":"steps","input":{},"streamMode":"values"}]`},
	{"POST /runs/cancel", `{"status":"pending","thread_id":"","run_ids":[]}`},
	{"POST /runs/crons", `{"assistant_id":"steps","schedule":"0 9 1 1 *","timezone":"Europe/Paris","end_time":"2999-01-01T00:00:00Z","input":{},"metadata":{"m":1}}`},
	{"POST /threads/{thread_id}/runs/crons", `{"assistant_id":"nested","schedule":"@yearly","enabled":false}`},
	{"POST /runs/crons/search", `{"assistant_id":"steps","thread_id":"","enabled":true,` + aPage + `}`},
	{"POST /runs/crons/count", `{"assistant_id":"steps","thread_id":""}`},
	{"PATCH /runs/crons/{cron_id}", `{"schedule":"@yearly","end_time":"2999-01-01T00:00:00Z","input":{},"enabled":false}`},
	{"PUT /store/items", `{"namespace":["a"],"key":"k","value":{"n":1},"index":false,"ttl":5}`},
	{"DELETE /store/items", `{"namespace":["a"],"key":"gone"}`},
	{"POST /store/items/search", `{"namespace_prefix":["a"],"filter":{"n":{"$gt":0},"m":1},"limit":2,"offset":0,"query":""}`},
	{"POST /store/namespaces", `{"prefix":["a"],"suffix":["*"],"max_depth":1,"limit":2,"offset":0}`},
	{"POST /threads/{thread_id}/commands", `{"id":1,"method":"run.start","params":{"assistant_id":"nested","input":{"path":"p"},"config":{}}}`},
	{"POST /threads/{thread_id}/commands", `{"id":1,"method":"input.respond","params":{"responses":[{"interrupt_id":"{interrupt_id}","response":"yes"}],"update":{},"goto":[]}}`},
	{"POST /threads/{thread_id}/commands", `{"id":1,"method":"state.get","params":{"namespace":[],"keys":["path"]}}`},
	{"POST /threads/{thread_id}/commands", `{"id":1,"method":"state.listCheckpoints","params":{"namespace":[],"limit":2,"before":""}}`},
	{"POST /threads/{thread_id}/stream/events", `{"channels":["values"],"namespaces":[["a"]],"depth":1,"since":0}`},
	{"POST /erase", `{"owner":"o","subject":"s","dry_run":true}`},
	{"POST /mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"steps","arguments":{"topic":"t","_thread_id":"","_answers":{}}}}`},
	{"POST /a2a/{assistant_id}", `{"jsonrpc":"2.0","id":1,"method":"SendMessage","params":{"message":{"messageId":"m","role":"ROLE_USER","contextId":"c","taskId":"","parts":[{"text":"t"},{"data":{"log":["a"]}}]}}}`},
	{"POST /a2a/{assistant_id}", `{"jsonrpc":"2.0","id":1,"method":"message/stream","params":{"message":{"messageId":"m","role":"user","parts":[{"kind":"text","text":"t"},{"kind":"data","data":{}}]},"configuration":{"blocking":true}}}`},
}

var oddValues = []string{`null`, `""`, `"a\u0000"`, `"\ud800|:"`, `"` + strings.Repeat("é", 3000) + `"`, `-1`, `9223372036854775807`, `1e999999999`,
	`[]`, `[null]`, `["\u0000",""]`, `{}`, `{"":null,"\u0000":[]}`, `"9999-12-31T23:59:59-23:59"`}

// spoiled returns value with each of its parts replaced by odd, in turn.
func spoiled(value gjson.Result, body, odd string) []string {
	all := []string{body[:value.Index] + odd + body[value.Index+len(value.Raw):]}
	if value.IsObject() || value.IsArray() {
		for _, part := range value.ForEach {
			all = append(all, spoiled(part, body, odd)...)
		}
	}
	return all
}

// target is a server in this process, with something at each of a route's ids.
type target struct {
	*server.Server
	paused, interrupt, assistant, cron string
}

func newTarget(t testing.TB, b backendtest.Backend) *target {
	db := b.Open(t).(cli.Database)
	items, err := store.New(db.Store(), store.Config{})
	srv, failed := server.New(t.Context(), server.Config{Graphs: fixtures.Graphs(), OpenAccess: true, Hosts: []string{"*"},
		Runtime: heddle.Config{Saver: db, Store: items, Logger: slog.New(slog.DiscardHandler)}})
	if err := errors.Join(err, failed); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = srv.Shutdown(t.Context()) }) // that context has ended, so nodes are cut off
	s := &target{Server: srv}
	get := func(route, body, field string) string {
		return gjson.Get(s.send(t.Context(), route, body).Body.String(), field).Str
	}
	s.paused = get("POST /threads", "", "thread_id")
	s.interrupt = get("POST /threads/"+s.paused+"/runs/wait", `{"assistant_id":"nested","input":{"ask":true}}`, "__interrupt__.0.id")
	s.assistant = get("POST /assistants", `{"graph_id":"steps"}`, "assistant_id")
	s.cron = get("POST /runs/crons", `{"assistant_id":"steps","schedule":"@yearly"}`, "cron_id")
	return s
}

func (s *target) send(ctx context.Context, route, body string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(route, " ")
	answer := httptest.NewRecorder()
	req := httptest.NewRequestWithContext(ctx, method, path, strings.NewReader(body))
	req.Header.Set("Content-Type", "application/json") // MCP insists on these two
	req.Header.Set("Accept", "application/json")
	s.ServeHTTP(answer, req)
	return answer
}

// copyPaused returns the id of a new copy of the paused thread, which lasts as long as the test.
func (s *target) copyPaused(t *testing.T) string {
	thread := gjson.Get(s.send(t.Context(), "POST /threads/"+s.paused+"/copy", "").Body.String(), "thread_id").Str
	t.Cleanup(func() { s.send(context.Background(), "DELETE /threads/"+thread, "") })
	return thread
}

// try sends a body, on a copy of the paused thread, and returns the answer's status.
func (s *target) try(t *testing.T, route, body string) int {
	var thread string
	if strings.Contains(route, "{thread_id}") {
		thread = s.copyPaused(t)
	}
	ids := strings.NewReplacer("{thread_id}", thread, "{interrupt_id}", s.interrupt, "{assistant_id}", s.assistant, "{cron_id}", s.cron)
	endless := strings.HasSuffix(route, "/events") || strings.Contains(body, "after_seconds") || strings.Contains(body, "ticks")
	answer := s.judge(t, ids.Replace(route), ids.Replace(body), endless)
	if made := gjson.Get(answer.Body.String(), "cron_id").Str; made != "" && made != s.cron {
		s.send(t.Context(), "DELETE /runs/crons/"+made, "")
	}
	return answer.Code
}

// judge wants no panic, 5xx, outsized allocation or hang, unless the request may rightly never end.
func (s *target) judge(t *testing.T, route, body string, endless bool) (answer *httptest.ResponseRecorder) {
	wait := 20 * time.Second
	if endless {
		wait = 100 * time.Millisecond
	}
	ctx, cancel := context.WithTimeout(t.Context(), wait)
	defer cancel()
	spent := memcap.Allocated(func() { answer = s.send(ctx, route, body) })

	fail := func(problem string) {
		t.Errorf("%.600s %.600s: %s: %d %.300s", route, body, problem, answer.Code, answer.Body)
	}
	switch {
	case spent > mostAllocated(route+body):
		fail(fmt.Sprintf("it allocated %d MiB", spent>>20))
	case ctx.Err() != nil && !endless:
		fail("it did not end")
	case ctx.Err() != nil:
		answer.Code = http.StatusOK
	case answer.Code >= 500 || strings.Contains(answer.Body.String(), "under incident"):
		fail("the server failed")
	case answer.Header().Get("Content-Type") == "application/json" && !json.Valid(answer.Body.Bytes()):
		fail("the answer is not JSON")
	}
	return answer
}

func mostAllocated(input string) uint64 { return 64<<20 + 1000*uint64(len(input)) }

func newTargets(f *testing.F) []*target {
	targets := []*target{newTarget(f, backendtest.SQLite)}
	if os.Getenv("HEDDLE_TEST_POSTGRES") != "" {
		targets = append(targets, newTarget(f, backendtest.Postgres))
	}
	return targets
}

// sampled returns a test that lets every nth seed through, or all with HEDDLE_TEST_FULL=1.
func sampled(nth int) func() bool {
	seen := 0
	return func() bool { seen++; return seen%nth == 0 || os.Getenv("HEDDLE_TEST_FULL") == "1" }
}

// namesWebhook keeps the server from calling an address that the fuzzer made up.
func namesWebhook(body string) bool {
	for tokens := json.NewDecoder(strings.NewReader(body)); ; {
		tokens.UseNumber()
		token, err := tokens.Token()
		if text, _ := token.(string); err != nil || strings.EqualFold(text, "webhook") {
			return err == nil
		}
	}
}

// FuzzBodies has seeds that each spoil one part of a good body.
func FuzzBodies(f *testing.F) {
	targets, chosen := newTargets(f), sampled(41)
	for i, good := range goodBodies {
		for _, odd := range oddValues {
			for _, body := range spoiled(gjson.Parse(good[1]), good[1], odd) {
				if chosen() {
					f.Add(uint8(i), body)
				}
			}
		}
	}
	f.Fuzz(func(t *testing.T, route uint8, body string) {
		if namesWebhook(body) {
			t.Skip()
		}
		for _, s := range targets {
			s.try(t, goodBodies[int(route)%len(goodBodies)][0], body)
		}
	})
}

func TestFuzzerHasAGoodBodyForEachRoute(t *testing.T) {
	s := newTarget(t, backendtest.SQLite)
	untried := map[string]bool{}
	for path, item := range gjson.GetBytes(s.send(t.Context(), "GET /openapi.json", "").Body.Bytes(), "paths").Map() {
		for method, operation := range item.Map() {
			if operation.Get("requestBody").Exists() {
				untried[strings.ToUpper(method)+" "+path] = true
			}
		}
	}
	equal(t, "the document has bodies", len(untried) > 0, true)
	for _, good := range goodBodies {
		delete(untried, good[0])
		if status := s.try(t, good[0], good[1]); status/100 != 2 {
			t.Errorf("%s %s: status %d", good[0], good[1], status)
		}
	}
	equal(t, "routes without a body", fmt.Sprint(slices.Sorted(maps.Keys(untried))), "[]")
}
