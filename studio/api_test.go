package studio_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/store"
	"github.com/heddle/heddle/studio"
)

// call takes parameters as names and values in turn.
func call(h http.Handler, endpoint string, params ...string) *httptest.ResponseRecorder {
	query := url.Values{}
	for pair := range slices.Chunk(params, 2) {
		query.Set(pair[0], pair[1])
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/api/"+endpoint+"?"+query.Encode(), nil))
	return w
}

func get(t testing.TB, h http.Handler, endpoint string, params ...string) gjson.Result {
	t.Helper()
	w := call(h, endpoint, params...)
	if w.Code != http.StatusOK {
		t.Fatalf("%s %q: %d %s", endpoint, params, w.Code, w.Body)
	}
	return gjson.Parse(w.Body.String())
}

// all pages through a list, and returns one field of each item.
func all(t *testing.T, h http.Handler, field, endpoint string, params ...string) (values []string) {
	t.Helper()
	for page := get(t, h, endpoint, params...); ; page = get(t, h, endpoint, append(params, "after", page.Get("next").String())...) {
		for _, item := range page.Get("items").Array() {
			values = append(values, item.Get(field).String())
		}
		if next := page.Get("next").String(); next == "" || next == "0" {
			return values
		}
	}
}

func expect(t *testing.T, got gjson.Result, path, want string) {
	t.Helper()
	if got := got.Get(path).Raw; got != want {
		t.Errorf("%s is %s, want %s", path, got, want)
	}
}

func demoGraphs(cfg heddle.Config) []*heddle.Untyped {
	return []*heddle.Untyped{must(heddle.Compile(demo{1000}.support(), cfg)), must(heddle.Compile(demo{1000}.report(), cfg))}
}

// everything is all that the API tells of a thread of the graph support, subgraphs included.
func everything(t *testing.T, h http.Handler, thread, ns string) string {
	said := get(t, h, "threads").Raw + get(t, h, "inbox").Raw + get(t, h, "graph", "graph", "support").Raw
	for _, endpoint := range []string{"thread", "history", "state", "trace"} {
		said += get(t, h, endpoint, "thread", thread, "ns", ns).Raw
	}
	for _, id := range all(t, h, "id", "history", "thread", thread, "ns", ns) {
		state := get(t, h, "state", "thread", thread, "ns", ns, "checkpoint", id)
		said += state.Raw + get(t, h, "step", "thread", thread, "ns", ns, "checkpoint", id).Raw
		for _, inner := range state.Get("snapshot.tasks.#.namespace").Array() {
			said += everything(t, h, thread, inner.Str)
		}
	}
	return said
}

func TestSeededDatabase(t *testing.T) {
	cfg := inMemory()
	seed(t, cfg)
	readOnly, served := handlerFor(cfg, nil, studio.Scope{Store: cfg.Store}), handlerFor(cfg, demoGraphs(cfg), studio.Scope{})

	t.Run("private fields show only without the graphs", func(t *testing.T) {
		hidden, shown := everything(t, served, "ticket-waiting", ""), everything(t, readOnly, "ticket-waiting", "")
		for _, private := range []string{secret, "ledger", "agent_loops"} {
			if strings.Contains(hidden, private) || !strings.Contains(shown, private) {
				t.Errorf("%s: served %t, read-only %t", private, strings.Contains(hidden, private), strings.Contains(shown, private))
			}
		}
	})
	t.Run("a server opens no thread of another graph", func(t *testing.T) {
		h := handlerFor(cfg, demoGraphs(cfg)[1:], studio.Scope{})
		if w := call(h, "state", "thread", "ticket-waiting"); w.Code != http.StatusForbidden {
			t.Errorf("%d %s", w.Code, w.Body)
		}
		if list := get(t, h, "threads").Raw; strings.Contains(list, secret) || strings.Contains(list, "Wash it") {
			t.Error("the list shows their state")
		}
	})
	t.Run("pages hold each thread once", func(t *testing.T) {
		for _, prefix := range []string{"", "ticket-1"} {
			ids := all(t, served, "thread", "threads", "prefix", prefix)
			want := must(must(heddle.NewStorage(cfg)).Count(t.Context(), heddle.ThreadQuery{Prefix: prefix}))
			if distinct := len(slices.Compact(slices.Sorted(slices.Values(ids)))); len(ids) != want || distinct != want || want <= 100 {
				t.Errorf("prefix %q: %d threads, %d distinct, want %d", prefix, len(ids), distinct, want)
			}
		}
	})
	t.Run("the inbox", func(t *testing.T) {
		expect(t, get(t, served, "inbox"), "items.#.questions.0.node", `["billing/tools","review","review"]`)
	})
	t.Run("inferred edges are those taken", func(t *testing.T) {
		const want = `[["__start__","plan",1],["plan","search",3],["publish","__end__",1],["review","publish",1],["review","write",1],["search","write",6],["write","review",3]]`
		for _, h := range []http.Handler{served, readOnly} {
			expect(t, get(t, h, "graph", "graph", "report", "thread", "wool-prices"), "drawing.edges.#.[from,to,taken]", want)
		}
	})
	t.Run("a trace spans its pause", func(t *testing.T) {
		expect(t, get(t, served, "trace", "thread", "ticket-refunded"), `spans.#(kind!="node")#.name`,
			`["billing","large","find_order","track_parcel","large","issue_refund","large"]`)
		expect(t, get(t, served, "trace", "thread", "linen-outlook"), `spans.#(kind=="node")#.[name,status,attempts]`,
			`[["plan","done",1],["search","done",1],["search","done",2],["search","done",1],["write","done",1],["review","paused",1]]`)
		traces := get(t, served, "trace", "thread", "wool-prices")
		expect(t, traces, "traces.#.[source,steps]", `[["update",2],["input",7]]`)
		expect(t, get(t, served, "trace", "thread", "wool-prices", "run", traces.Get("traces.1.run").Str), "[chosen,spans.@reverse.0.name]", `[1,"publish"]`)
	})
	t.Run("insights agree with the threads", func(t *testing.T) {
		insights := get(t, served, "insights", "graph", "support")
		expect(t, insights, `nodes.#(name=="escalate").failed`, fmt.Sprint(len(all(t, served, "thread", "threads", "status", "error"))))
		expect(t, insights, `branches.#(from=="triage").taken.billing`, insights.Get(`tools.#(name=="find_order").count`).Raw)
		expect(t, insights, `tools.#(name=="track_parcel").error`, `"the carrier answered 503 Service Unavailable"`)
	})
	t.Run("bad requests are named", func(t *testing.T) {
		for _, c := range []struct {
			status int
			says   string
			call   []string
		}{
			{422, "name a thread", []string{"state"}},
			{422, `after`, []string{"threads", "after", "{"}},
			{422, "key=value", []string{"threads", "metadata", "plan"}},
			{422, "A filter is a JSON object", []string{"items", "filter", "wool"}},
			{422, "NUL", []string{"threads", "prefix", "\x00"}},
			{422, "reserved", []string{"items", "prefix", `["__heddle__"]`}},
			{422, "no embedder", []string{"items", "meaning", "1", "text", "wool"}},
			{404, "checkpoint", []string{"step", "thread", "wool-prices", "checkpoint", "x"}},
			{404, "subgraph", []string{"history", "thread", "wool-prices", "ns", "x|y:z"}},
			{422, "no step 99", []string{"history", "thread", "wool-prices", "step", "99"}},
			{404, "run", []string{"trace", "thread", "wool-prices", "run", "x"}},
		} {
			if w := call(readOnly, c.call[0], c.call[1:]...); w.Code != c.status || !strings.Contains(w.Body.String(), c.says) {
				t.Errorf("%q: %d %s", c.call, w.Code, w.Body)
			}
		}
	})
}

func TestScope(t *testing.T) {
	cfg := inMemory()
	graph := must(demo{1000}.support().Compile(cfg))
	for _, owner := range []string{"ann", "bob"} {
		check(graph.Thread(owner).Create(t.Context(), map[string]any{"owner": owner}))
		must(graph.Thread(owner).Run(t.Context(), says(doubleCharge)))
	}
	h := handlerFor(cfg, demoGraphs(cfg), studio.Scope{Metadata: map[string]any{"owner": "ann"}})
	expect(t, get(t, h, "threads"), "items.#.thread", `["ann"]`)
	if w := call(h, "threads", "metadata", "owner=bob"); w.Code != http.StatusUnprocessableEntity {
		t.Errorf("a filter on the owner: %d %s", w.Code, w.Body)
	}
	expect(t, get(t, h, "waiting"), "total", "1")
	expect(t, get(t, h, "inbox"), "items.#.thread", `["ann"]`)
	expect(t, get(t, h, "insights", "graph", "support"), "sample.threads", "1")
	expect(t, get(t, h, "graph", "graph", "support", "thread", "bob"), "sample.threads", "0")
	for _, endpoint := range []string{"thread", "history", "step", "state", "trace", "prompt", "image", "items", "namespaces"} {
		if w := call(h, endpoint, "thread", "bob"); w.Code != http.StatusNotFound {
			t.Errorf("%s: %d %s", endpoint, w.Code, w.Body)
		}
	}
}

type tally struct {
	N    int              `json:"n"`
	Log  heddle.List[int] `json:"log"`
	Seen heddle.Map[int]  `json:"seen"`
}

func counter(upTo int) *heddle.Builder[tally] {
	b := heddle.New[tally]("counter")
	b.Node("count", func(_ context.Context, s *tally) error {
		s.N++
		s.Log.Append(s.N)
		s.Seen.Put(fmt.Sprint(s.N%3), s.N)
		return nil
	})
	b.Edge(heddle.Start, "count")
	b.Route("count", func(_ context.Context, s *tally) (string, error) {
		if s.N%upTo != 0 {
			return "count", nil
		}
		return heddle.End, nil
	}, "count")
	return b
}

func TestLongThread(t *testing.T) {
	cfg := inMemory()
	must(must(counter(1600).Compile(cfg)).Thread("long").Run(t.Context(), nil))
	h := handlerFor(cfg, nil, studio.Scope{})
	if steps := all(t, h, "step", "history", "thread", "long"); len(steps) != 1602 || steps[0] != "1600" || steps[1601] != "-1" {
		t.Errorf("%d steps, from %s", len(steps), steps[0])
	}
	id := get(t, h, "history", "thread", "long", "step", "700").Get("items.0.id").Str
	expect(t, get(t, h, "step", "thread", "long", "checkpoint", id), "changes", `[{"field":"log","before":[],"after":[700],"same":699},`+
		`{"field":"n","before":699,"after":700,"same":0},{"field":"seen","before":{"1":697},"after":{"1":700},"same":2}]`)
	expect(t, get(t, h, "trace", "thread", "long"), "[cut,spans.#]", "[true,1500]")
	expect(t, get(t, h, "graph", "graph", "counter", "thread", "long"), "drawing.edges.#.[to,taken]", `[["count",1],["__end__",1],["count",1599]]`)
}

func TestPerThreadSubgraph(t *testing.T) {
	type outer struct {
		N int `json:"n" heddle:"private"`
	}
	b := heddle.New[outer]("outer")
	heddle.Subgraph(b, "inner", counter(2), heddle.PerThread())
	b.Edge(heddle.Start, "inner")
	cfg := inMemory()
	graph := must(b.Compile(cfg))
	var runs []string
	synctest.Test(t, func(t *testing.T) {
		graph := must(b.Compile(cfg))
		for range 3 {
			runs = append(runs, must(graph.Thread("t").Run(t.Context(), nil)).Run)
			time.Sleep(time.Second)
		}
		check(graph.Shutdown(t.Context()))
	})
	h := handlerFor(cfg, []*heddle.Untyped{graph.Untyped()}, studio.Scope{})
	for _, run := range runs {
		expect(t, get(t, h, "trace", "thread", "t", "run", run), "spans.#.name", `["inner","count","count"]`)
	}
	// The child calls n public, but shares it with a parent that does not.
	expect(t, get(t, h, "state", "thread", "t", "ns", "inner"), "values.@keys", `["log","seen"]`)
}

func TestInboxPagesAndFindsQuestionsBesideFailures(t *testing.T) {
	b := heddle.New[tally]("asks")
	b.Node("ask", func(ctx context.Context, _ *tally) error {
		_, err := heddle.Interrupt[bool](ctx, "sure", "Sure?")
		return err
	})
	b.Node("fail", func(_ context.Context, s *tally) error { return map[bool]error{true: errors.New("no")}[s.N%2 == 1] })
	b.Edge(heddle.Start, "ask")
	b.Edge(heddle.Start, "fail")
	cfg := inMemory()
	graph := must(b.Compile(cfg))
	for n := range 70 {
		if _, err := graph.Thread(fmt.Sprint(n)).Run(t.Context(), func(s *tally) { s.N = n }); (err != nil) != (n%2 == 1) {
			t.Fatal(n, err)
		}
	}
	h := handlerFor(cfg, nil, studio.Scope{})
	expect(t, get(t, h, "waiting"), "total", "70")
	expect(t, get(t, h, "waiting", "graph", "other"), "total", "0")
	ids := all(t, h, "thread", "inbox")
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(ids)))); len(ids) != 70 || distinct != 70 {
		t.Errorf("%d threads, %d distinct", len(ids), distinct)
	}
}

func TestStorePages(t *testing.T) {
	cfg := inMemory()
	for n := range 450 {
		check(store.Put(t.Context(), cfg.Store, []string{"users", fmt.Sprint(n)}, "k", map[string]any{"n": n, "kind": []string{"Even", "Odd"}[n%2]}))
	}
	h := handlerFor(cfg, nil, studio.Scope{Store: cfg.Store})
	for want, got := range map[int][]string{
		450: all(t, h, "@this", "namespaces", "prefix", `["users"]`),
		225: all(t, h, "value.n", "items", "text", "odd"),
		50:  all(t, h, "value.n", "items", "filter", `{"n":{"$lt":50}}`),
	} {
		if len(got) != want || len(slices.Compact(slices.Sorted(slices.Values(got)))) != want {
			t.Errorf("got %d, want %d distinct", len(got), want)
		}
	}
}

func TestDrawsAnyShape(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, size := range []int{1, 2, 3, 5, 8, 13, 21, 301} {
		b := heddle.New[tally]("tangle")
		b.Edge(heddle.Start, "0")
		for n := range size {
			next := []string{fmt.Sprint((n + 1) % size), fmt.Sprint(rng.IntN(size))}
			b.Node(fmt.Sprint(n), func(context.Context, *tally) error { return nil }, heddle.MayGoto(slices.Compact(next)...))
		}
		cfg := inMemory()
		got := get(t, handlerFor(cfg, []*heddle.Untyped{must(heddle.Compile(b, cfg))}, studio.Scope{}), "graph", "graph", "tangle")
		if size > 300 {
			expect(t, got, "[drawing,input.type,problem]", `[null,"object","a drawing has at most 300 nodes and 600 edges, those of open subgraphs included"]`)
			continue
		}
		expect(t, got, `drawing.nodes.#(kind=="node")#|#`, fmt.Sprint(size))
		expect(t, got, "drawing.edges.#(points.#<3)#", "[]")
	}
}

func TestAReplayShowsNoPrivateField(t *testing.T) {
	type ledger struct {
		Public int    `json:"public"`
		Token  string `json:"token" heddle:"private"`
	}
	runs := 0
	b := heddle.New[ledger]("ledger")
	b.Node("write", func(_ context.Context, s *ledger) error {
		runs++
		s.Public, s.Token = runs, fmt.Sprint(secret, runs)
		return nil
	})
	b.Edge(heddle.Start, "write")
	cfg := inMemory()
	graph := must(b.Compile(cfg))
	must(graph.Thread("t").Run(t.Context(), nil))
	w := httptest.NewRecorder()
	handlerFor(cfg, []*heddle.Untyped{graph.Untyped()}, studio.Scope{}).ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/api/replay?thread=t", nil))
	expect(t, gjson.Parse(w.Body.String()), "[result.verdict,has_private]", `["differs",true]`)
	if strings.Contains(w.Body.String(), secret) {
		t.Errorf("it shows %s", w.Body)
	}
}

func TestAGuestIsShownNoPrompt(t *testing.T) {
	cfg := inMemory()
	cfg.Middleware = []heddle.Middleware{chat.Record}
	reply, _ := must(must(demo{1000}.support().Compile(cfg)).Thread("t").Run(t.Context(), says("Will it shrink?"))).Values.Messages.Last()
	as := func(role heddle.Role) http.Handler {
		return handlerFor(cfg, demoGraphs(cfg), studio.Scope{Subject: "s", Role: role})
	}
	expect(t, get(t, as(heddle.RoleReviewer), "prompt", "thread", "t", "call", reply.ID), "messages.#.content", `["Will it shrink?"]`)
	if w := call(as(heddle.RoleGuest), "prompt", "thread", "t", "call", reply.ID); w.Code != http.StatusForbidden {
		t.Errorf("%d %s", w.Code, w.Body)
	}
}
