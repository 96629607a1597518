package server_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/heddle/heddle/server"
)

func TestSearchAndCountAgree(t *testing.T) {
	stored := []string{`{}`, `{"n":1}`, `{"n":1.0}`, `{"n":"1"}`, `{"n":null}`, `{"n":true}`, `{"n":[1,2]}`, `{"n":{"m":1,"k":null}}`, `{"n":1,"m":"<é>"}`,
		`{"a":1,"b":2,"c":3,"d":4,"e":5}`, `{"\ud800":"\ud800\u0000"}`}
	filters := []string{`{}`, `{"metadata":null}`, `{"values":{"topic":"t"}}`, `{"values":{"topic":null}}`, `{"ids":[]}`, `{"name":"STEP"}`,
		`{"enabled":false}`, `{"graph_id":"steps"}`, `{"assistant_id":"steps"}`, `{"limit":1,"offset":0}`}
	for _, metadata := range append(stored, `{"n":[1.0]}`, `{"n":[]}`, `{"n":{}}`, `{"n":{"k":null}}`, `{"graph_id":"steps"}`) {
		filters = append(filters, `{"metadata":`+metadata+`}`)
	}
	statuses := map[string][]string{"/threads": {"idle", "busy", "interrupted", "error"}, "/runs": {"pending", "success", "error", "interrupted"}}

	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{Authenticate: keys})
		c := r.with("X-Api-Key", "key-of-a")
		r.with("X-Api-Key", "key-of-b").thread()
		for i, text := range stored {
			metadata := json.RawMessage(text)
			thread := "/threads/" + c.do("POST /threads", object{"metadata": metadata}).Get("thread_id").Str
			graph := []string{"steps", "approve", "fail"}[i%3]
			c.do("POST "+thread+"/runs/wait", runOf(graph, object{"topic": "t"}, "metadata", metadata))
			c.do("POST /assistants", object{"graph_id": graph, "metadata": metadata})
			c.do("POST /runs/crons", runOf(graph, object{}, "schedule", "@yearly", "metadata", metadata, "enabled", i%2 == 0))
		}
		c.run(c.thread(), runOf("steps", object{}, "after_seconds", 3600))
		c.do("POST /runs/wait", runOf("steps", object{}))
		c.do("POST "+c.thread()+"/runs/wait", runOf("family", object{"text": "caller", "count": 1}))

		for _, kind := range []string{"/threads", "/assistants", "/runs/crons", "/runs"} {
			check := func(filter string) {
				if kind == "/runs" && strings.Contains(filter, `"d":4`) {
					return // over its limit on keys
				}
				var body map[string]json.RawMessage
				must(t, json.Unmarshal([]byte(filter), &body))
				counted := c.do("POST "+kind+"/count", body).Int()
				body["limit"] = json.RawMessage("1000")
				if found := c.do("POST "+kind+"/search", body).Get("#").Int(); found != counted {
					t.Errorf("%s %s: a search finds %d, and the count is %d", kind, filter, found, counted)
				}
			}
			for _, filter := range filters {
				check(filter)
			}
			for metadata, want := range map[string]int64{`{"n":1}`: 3, `{"n":1.0}`: 3, `{"n":"1"}`: 1, `{"a":1.0,"b":2,"c":3,"e":5.0}`: 1} {
				equal(t, kind+" with "+metadata, c.do("POST "+kind+"/count", `{"metadata":`+metadata+`}`).Int(), want)
			}
			for _, status := range statuses[kind] {
				check(`{"status":"` + status + `"}`)
				check(`{"status":"` + status + `","metadata":{"n":{}}}`)
			}
		}
	})
}
