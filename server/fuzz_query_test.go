package server_test

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

var oddParameters = []string{"", "1", "-1", "1001", "9223372036854775807", "9223372036854775808", "true", "values,,debug", `["values",null]`,
	"a\x00", "\xff", "..", "a.b|c:d", "1-2-3", "00000000-0000-7000-8000-000000000000", strings.Repeat("é", 3000)}

// asTarget escapes only what cannot stand in a request line, so that bad escapes get through.
func asTarget(query string) string {
	var out strings.Builder
	for _, b := range []byte(query) {
		if b <= ' ' || b > '~' {
			fmt.Fprintf(&out, "%%%02x", b)
		} else {
			out.WriteByte(b)
		}
	}
	return out.String()
}

// FuzzQueries tries the query string and the last id in the path of each route in the OpenAPI document.
func FuzzQueries(f *testing.F) {
	targets, parameters, chosen := newTargets(f), map[string][]gjson.Result{}, sampled(23)
	for path, item := range gjson.GetBytes(targets[0].send(f.Context(), "GET /openapi.json", "").Body.Bytes(), "paths").Map() {
		for method, operation := range item.Map() {
			if operation.Get("parameters.#").Int() > 0 {
				parameters[strings.ToUpper(method)+" "+path] = operation.Get(`parameters.#(in=="query")#.name`).Array()
			}
		}
	}
	routes := slices.Sorted(maps.Keys(parameters))
	if len(parameters["GET /threads/{thread_id}/runs"]) == 0 {
		f.Fatal("the document lists no query parameters")
	}
	for i, route := range routes {
		for _, odd := range oddParameters {
			for _, name := range parameters[route] {
				if chosen() {
					f.Add(uint8(i), "", name.Str+"="+url.QueryEscape(odd))
				}
			}
			if chosen() {
				f.Add(uint8(i), odd, "namespace=a&key=k&%zz;=")
			}
		}
	}
	f.Fuzz(func(t *testing.T, n uint8, id, query string) {
		route := routes[int(n)%len(routes)]
		if open := strings.LastIndexByte(route, '{'); id != "" && open >= 0 {
			route = route[:open] + url.PathEscape(id) + route[strings.LastIndexByte(route, '}')+1:]
		}
		for _, s := range targets {
			thread, assistant, cron := s.paused, s.assistant, s.cron
			if !strings.HasPrefix(route, "GET") && !strings.HasSuffix(route, "/cancel") { // these must outlast the request
				thread, assistant, cron = s.copyPaused(t), "nested", s.paused
			}
			run := gjson.Get(s.send(t.Context(), "GET /threads/"+s.paused+"/runs", "").Body.String(), "0.run_id").Str
			ids := strings.NewReplacer("{thread_id}", thread, "{run_id}", run, "{assistant_id}", assistant, "{cron_id}", cron,
				"{checkpoint_id}", run, "{namespace}", "child")
			s.judge(t, ids.Replace(route)+"?"+asTarget(query), "", strings.HasSuffix(route, "/stream") && !strings.Contains(route, "/runs/"))
		}
	})
}
