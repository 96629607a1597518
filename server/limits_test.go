package server_test

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

func keyed(n int, value any) object {
	all := object{}
	for i := range n {
		all[fmt.Sprint("k", i)] = value
	}
	return all
}

func padded(body string, size int) string { return body + strings.Repeat(" ", size-len(body)) }

func TestLimitsOnARequestFromBothSides(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		const bad = http.StatusUnprocessableEntity
		r := start(t, db, server.Config{})
		thread := r.thread()
		r.do("POST "+thread+"/runs/wait", runOf("steps", object{}))
		both := func(route string, limit, status int, saying string, body func(n int) any) {
			t.Helper()
			r.do(route, body(limit))
			r.refuses(route, body(limit+1), status, saying)
		}
		nested := func(levels int) string { return strings.Repeat("[", levels) + strings.Repeat("]", levels) }
		// What is let in must also fit each envelope that it is stored and sent in.
		both("POST /threads", 128, bad, "JSON depth", func(n int) any { return `{"metadata":{"a":` + nested(n-2) + `}}` })
		both("PUT /store/items", 128, bad, "JSON depth", func(n int) any { return `{"namespace":["a"],"key":"k","value":{"a":` + nested(n-2) + `}}` })
		deep := `{"assistant_id":"whoami","input":{"seen":{"a":` + nested(125) + `}},"context":{"a":` + nested(126) + `}}`
		equal(t, "a run at the limit on depth", r.do("POST /runs/wait", deep).Get("seen.graph_id").Str, "whoami")

		for _, route := range []string{"/threads/search", "/assistants/search", "/runs/crons/search", "/store/items/search", "/store/namespaces", thread + "/history"} {
			both("POST "+route, 1000, bad, "page size", func(n int) any { return object{"limit": n} })
		}
		r.do("GET "+thread+"/runs?limit=1000", nil)
		r.refuses("GET "+thread+"/runs?limit=1001", nil, bad, "page size")
		both("POST /threads/search", 1000, bad, "ids", func(n int) any { return object{"ids": slices.Repeat([]string{"a"}, n)} })
		both("POST /threads/prune", 1000, bad, "ids", func(n int) any { return object{"thread_ids": slices.Repeat([]string{"a"}, n)} })
		both("POST /threads/search", 10, bad, "extract", func(n int) any { return object{"extract": keyed(n, "values")} })
		for _, route := range []string{"POST /threads", "POST /threads/search", "PATCH " + r.thread()} {
			both(route, 256, bad, "keys", func(n int) any { return object{"metadata": keyed(n, 1)} })
		}
		search := object{"metadata": keyed(256, 1)}
		equal(t, "threads with all 256 keys", r.do("POST /threads/count", search).Int(), 2)
		search["metadata"].(object)["k99"] = 2
		equal(t, "threads with one of them different", r.do("POST /threads/count", search).Int(), 0)
	})
}

func TestLimitsOfAReplicaFromBothSides(t *testing.T) {
	t.Parallel()
	const size = 4096
	r := start(t, backendtest.SQLite.URL(t), server.Config{MaxBodyBytes: size, MaxStreams: 4, MaxQueuedRuns: 2,
		Authenticate: func(r *http.Request) (string, error) { return r.Header.Get("X-Owner"), nil }})
	ann, bob, cy := r.with("X-Owner", "ann"), r.with("X-Owner", "bob"), r.with("X-Owner", "cy")
	ann.do("POST /threads", padded("{}", size))
	ann.refuses("POST /threads", padded("{}", size+1), http.StatusRequestEntityTooLarge, "body size")

	later := runOf("steps", object{}, "after_seconds", 3600)
	ann.refuses("POST /runs/batch", []object{later, later, later}, http.StatusTooManyRequests, "queued runs")
	ann.do("POST /runs/batch", []object{later, later})
	ann.refuses("POST /runs", later, http.StatusTooManyRequests, "queued runs")
	bob.do("POST /runs", later)

	socket, _, err := websocket.Dial(t.Context(), r.url+bob.thread()+"/stream/events", &websocket.DialOptions{HTTPHeader: bob.header})
	must(t, err)
	defer func() { _ = socket.CloseNow() }()
	for i, c := range []client{ann, ann, bob} {
		stream := c.open("GET "+c.thread()+"/stream", nil)
		defer func() { must(t, stream.Body.Close()) }()
		equal(t, "a stream within the limit", stream.StatusCode, http.StatusOK)
		if i == 1 {
			ann.refuses("GET "+ann.thread()+"/stream", nil, http.StatusTooManyRequests, "your limit of 2 open streams")
		}
	}
	cy.refuses("GET "+cy.thread()+"/stream", nil, http.StatusTooManyRequests, "its limit of 4 open streams")

	subscribe := func(size int) (gjson.Result, error) {
		must(t, socket.Write(t.Context(), websocket.MessageText, []byte(padded(`{"id":1,"method":"subscription.subscribe","params":{"channels":["values"]}}`, size))))
		_, reply, err := socket.Read(t.Context())
		return gjson.ParseBytes(reply), err
	}
	for n := 1; n <= 101; n++ {
		reply, err := subscribe(size)
		must(t, err)
		equal(t, fmt.Sprint("subscription ", n, " is refused"), reply.Get("error").Str == "invalid_argument", n > 100)
	}
	_, err = subscribe(size + 1)
	equal(t, "the answer to a frame over the limit", websocket.CloseStatus(err), websocket.StatusMessageTooBig)
}

func TestConcurrentRunsKeepToTheLimitOnQueuedRuns(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		const limit = 5
		r, later := start(t, db, server.Config{MaxQueuedRuns: limit}), runOf("steps", object{}, "after_seconds", 3600)
		var accepted atomic.Int64
		submit := func() {
			if status, _ := r.try("POST /runs", later); status == http.StatusOK {
				accepted.Add(1)
			}
		}
		var callers sync.WaitGroup
		for range 40 {
			callers.Go(submit)
		}
		callers.Wait()
		equal(t, "runs accepted", accepted.Load(), limit)
	})
}

func TestLargeLimitsFromBothSides(t *testing.T) {
	if os.Getenv("HEDDLE_TEST_FULL") != "1" {
		t.Skip("set HEDDLE_TEST_FULL=1 to make 10,000 threads")
	}
	onEach(t, func(t *testing.T, db string) {
		const bad = http.StatusUnprocessableEntity
		r := start(t, db, server.Config{})
		r.do("POST /threads/count", padded("{}", 16<<20))
		later := runOf("steps", object{}, "after_seconds", 3600)
		r.refuses("POST /runs/batch", slices.Repeat([]object{later}, 1001), bad, "the limit is 1000")
		equal(t, "runs of a full batch", r.do("POST /runs/batch", slices.Repeat([]object{later}, 1000)).Get("#").Int(), 1000)

		storage, err := heddle.NewStorage(heddle.Config{Saver: backendtest.Connect(t, db)})
		must(t, err)
		var group errgroup.Group
		group.SetLimit(64)
		for n := range 10_000 {
			group.Go(func() error { return storage.Thread(fmt.Sprint(n)).Create(t.Context(), object{"a": object{"b": 1}}) })
		}
		must(t, group.Wait())
		search := object{"metadata": object{"a": object{"b": 1}}}
		equal(t, "threads found by reading each", r.do("POST /threads/count", search).Int(), 10_000)
		r.thread()
		r.refuses("POST /threads/count", search, bad, "the limit on that is 10000")
	})
}

func TestLimitOnCronsFromBothSides(t *testing.T) {
	if os.Getenv("HEDDLE_TEST_FULL") != "1" {
		t.Skip("set HEDDLE_TEST_FULL=1 to make 10,000 crons")
	}
	t.Parallel()
	r, cron := start(t, backendtest.SQLite.URL(t), server.Config{}), runOf("steps", nil, "schedule", "@yearly", "enabled", false)
	for range 10_000 {
		r.do("POST /runs/crons", cron)
	}
	r.refuses("POST /runs/crons", cron, http.StatusTooManyRequests, "10000 crons")
}
