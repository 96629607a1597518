package server_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/sqlshare"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/telemetry"
)

func TestRunsAreFoundAcrossThreads(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{Authenticate: keys, SweepInterval: time.Hour})
		a, open := r.with("X-Api-Key", "key-of-a"), start(t, db, server.Config{SweepInterval: time.Hour})
		var created []string
		for i, c := range []struct {
			client
			graph, text string
		}{{a, "grid", ""}, {a, "grid", "fail"}, {a, "caller", ""}, {r.with("X-Api-Key", "key-of-b"), "grid", ""}} {
			run := c.run(c.thread(), runOf(c.graph, object{"text": c.text}, "metadata", object{"n": i, "odd": object{"is": i%2 == 1}}))
			c.do("GET "+run+"/join", nil)
			created = append(created, c.do("GET "+run, nil).Get("created_at").Str)
		}
		a.run(a.thread(), runOf("grid", object{}, "after_seconds", 3600, "metadata", object{"n": 4}))

		check := func(when string) {
			for _, c := range []struct {
				client
				query object
				want  string
			}{
				{a, nil, "[4,2,1,0]"},
				{a, object{"graph_id": "grid"}, "[4,1,0]"},
				{a, object{"status": "error"}, "[1]"},
				{a, object{"status": "pending"}, "[4]"},
				{a, object{"created_after": created[1], "created_before": created[3]}, "[2,1]"},
				{a, object{"metadata": object{"odd": object{"is": false}}}, "[2,0]"},
				{a, object{"metadata": object{"odd": object{"is": false}, "n": 2}, "status": "success"}, "[2]"},
				{a, object{"metadata": object{"n": 3}}, "[]"},
				{open.client, object{"owner": "b"}, "[3]"},
			} {
				what := fmt.Sprint(c.query, when)
				found := c.do("POST /runs/search", c.query)
				equal(t, what, found.Get("#.metadata.n").Raw, c.want)
				equal(t, "the count of "+what, c.do("POST /runs/count", c.query).Int(), found.Get("#").Int())
			}
			equal(t, "a page"+when, a.do("POST /runs/search", object{"limit": 2, "offset": 1, "sort_order": "asc"}).Get("#.metadata.n").Raw, "[1,2]")
		}
		check(", before they are filed")

		start(t, db, server.Config{SweepInterval: 50 * time.Millisecond})
		share := sqlshare.Of(backendtest.Connect(t, db))
		until(t, "the ended runs to be filed", func() bool {
			var filed int
			must(t, share.Reader.QueryRowContext(t.Context(), share.SQL("SELECT count(*) FROM {p}server_runs WHERE filed = 1")).Scan(&filed))
			return filed == 4
		})
		check(", once they are filed")
		a.refuses("POST /runs/search", object{"owner": "b"}, http.StatusUnprocessableEntity, "only your own")
		a.refuses("POST /runs/count", object{"status": "done"}, http.StatusUnprocessableEntity, "success")
	})
}

func TestServedRunLinksToItsCallersTrace(t *testing.T) {
	t.Parallel()
	const trace = "4bf92f3577b34da6a3ce929d0e0e4736"
	db, spans := backendtest.SQLite.URL(t), tracetest.NewSpanRecorder()
	observer := telemetry.New(telemetry.Config{TracerProvider: sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(spans))})
	start(t, db, server.Config{Runtime: heddle.Config{Observer: observer}})
	front := start(t, db, server.Config{EnqueueOnly: true})
	front.with("Traceparent", "00-"+trace+"-00f067aa0ba902b7-01").do("POST /runs/wait", runOf("grid", object{}))
	until(t, "a span with that link", func() bool {
		for _, span := range spans.Ended() {
			if links := span.Links(); span.Name() == "invoke_workflow grid" && len(links) == 1 {
				return links[0].SpanContext.TraceID().String() == trace
			}
		}
		return false
	})
}
