package server_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/test/backendtest"
)

// resolvedSchemas spares the one test that uses it from parsing the whole document for each request.
var resolvedSchemas = map[string]*jsonschema.Resolved{}

// fitsDocument validates JSON against the schema at a path in a route's operation, if there is one.
func fitsDocument(t *testing.T, document gjson.Result, route, path, data string) error {
	method, pattern, _ := strings.Cut(route, " ")
	schema := document.Get("paths").Map()[pattern].Get(strings.ToLower(method) + "." + path + ".content.application/json.schema")
	if !schema.Exists() {
		return nil
	}
	if resolved := resolvedSchemas[schema.Raw]; resolved != nil {
		return resolved.Validate(gjson.Parse(data).Value())
	}
	whole := `{"allOf":[` + schema.Raw + `],"$defs":` + document.Get("components.schemas").Raw + `}`
	var parsed jsonschema.Schema
	must(t, json.Unmarshal([]byte(strings.ReplaceAll(whole, "#/components/schemas/", "#/$defs/")), &parsed))
	resolved, err := parsed.Resolve(nil)
	must(t, err)
	resolvedSchemas[schema.Raw] = resolved
	return resolved.Validate(gjson.Parse(data).Value())
}

func TestRequestsAndRepliesFitTheOpenAPIDocument(t *testing.T) {
	t.Parallel()
	s := newTarget(t, backendtest.SQLite)
	document := gjson.Parse(s.send(t.Context(), "GET /openapi.json", "").Body.String())
	for _, name := range []string{"Assistant", "Thread", "ThreadState", "Interrupt", "Run", "RunRequest", "Cron", "Item", "Problem"} {
		equal(t, "the type of "+name, document.Get("components.schemas."+name+".type").Str, "object")
	}
	for _, bad := range [][2]string{{"POST /runs", `{}`}, {"POST /runs", `{"assistant_id":"steps","durability":"never"}`},
		{"POST /runs/batch", `[{}]`}, {"POST /assistants", `{}`}, {"PATCH /runs/crons/{cron_id}", `{"enabled":"no"}`}} {
		equal(t, "whether the document refuses "+bad[1], fitsDocument(t, document, bad[0], "requestBody", bad[1]) != nil, true)
	}

	requests := append([][2]string{{"GET /assistants/{assistant_id}"}, {"GET /assistants/{assistant_id}/graph"}, {"GET /assistants/{assistant_id}/schemas"},
		{"GET /threads/{thread_id}"}, {"GET /threads/{thread_id}/state"}, {"GET /threads/{thread_id}/history"}, {"GET /threads/{thread_id}/storage"},
		{"GET /threads/{thread_id}/runs"}, {"GET /runs/crons/{cron_id}"}, {"POST /threads", "{}"}, {"POST /runs/search", "{}"},
		{"POST /assistants/search", "{}"}, {"POST /runs/crons/search", "{}"}, {"POST /runs/batch", `[{"assistant_id":"steps","input":{}}]`},
		{"POST /threads/{thread_id}/history", `{"checkpoint":{"checkpoint_id":""}}`}}, goodBodies...)
	for _, request := range requests {
		route, body := request[0], request[1]
		// A selection has only some of the fields, and the document leaves out the JS SDK's names in a batch.
		if strings.Contains(body, `"select"`) || strings.Contains(body, `"assistantId"`) {
			continue
		}
		if err := fitsDocument(t, document, route, "requestBody", body); err != nil {
			t.Errorf("the body of %s: %v", route, err)
		}
		if strings.HasSuffix(route, "/events") || strings.Contains(body, "message/stream") {
			continue // the reply is a stream
		}
		ids := strings.NewReplacer("{thread_id}", s.copyPaused(t), "{interrupt_id}", s.interrupt, "{assistant_id}", s.assistant, "{cron_id}", s.cron)
		reply := s.send(t.Context(), ids.Replace(route), ids.Replace(body)).Body.String()
		if err := fitsDocument(t, document, route, "responses.200", reply); err != nil {
			t.Errorf("the reply to %s: %v", route, err)
		}
	}
}
