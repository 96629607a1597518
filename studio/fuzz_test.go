package studio_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/proof/memcap"
	"github.com/heddle/heddle/store"
	"github.com/heddle/heddle/studio"
)

// FuzzQueries wants JSON for any query string, and no panic, 5xx or outsized allocation.
func FuzzQueries(f *testing.F) {
	cfg := inMemory()
	graphs := []*heddle.Untyped{must(heddle.Compile(demo{1000}.support(), cfg))}
	must(must(demo{1000}.support().Compile(cfg)).Thread("t").Run(f.Context(), says("Please refund my order.")))
	check(store.Put(f.Context(), cfg.Store, []string{"a"}, "k", "tea"))
	handlers := []http.Handler{handlerFor(cfg, nil, studio.Scope{Store: cfg.Store}), handlerFor(cfg, graphs, studio.Scope{})}
	for _, name := range []string{"after", "blob", "call", "checkpoint", "filter", "graph", "meaning", "metadata", "ns", "open", "prefix", "run", "status", "step", "text", "thread"} {
		for _, odd := range []string{"", "-1", "9223372036854775807", "a\x00\xff|:", `["a",""]`, `{"id":"\u0000"}`, `a=1e999, b="`, `{"heddle_blob":"x","size":1}`} {
			f.Add(name + "=" + url.QueryEscape(odd) + "&thread=t&graph=support")
		}
	}
	f.Fuzz(func(t *testing.T, query string) {
		for _, h := range handlers {
			for _, endpoint := range []string{"threads", "thread", "inbox", "waiting", "prompt", "image", "history", "step", "state", "trace", "graph", "insights", "namespaces", "items"} {
				w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/api/"+endpoint, nil)
				r.URL.RawQuery = query
				spent := memcap.Allocated(func() { h.ServeHTTP(w, r) })
				if w.Code >= 500 || !json.Valid(w.Body.Bytes()) || spent > 64<<20+1000*uint64(len(query)) {
					t.Errorf("%s?%s allocated %d MiB, and gave %d %.300s", endpoint, query, spent>>20, w.Code, w.Body)
				}
			}
		}
	})
}
