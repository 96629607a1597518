package servecmd_test

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	tracespb "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/observe"
	"github.com/heddle/heddle/server/servecmd"
)

// spanReceiver takes OTLP over HTTP, and keeps the spans' names.
func spanReceiver(t *testing.T, names *sync.Map) string {
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var export tracespb.ExportTraceServiceRequest
		if body, err := io.ReadAll(r.Body); err != nil || proto.Unmarshal(body, &export) != nil {
			t.Errorf("an export cannot be read: %v", err)
		}
		for _, batch := range export.ResourceSpans {
			for _, scope := range batch.ScopeSpans {
				for _, span := range scope.Spans {
					names.Store(span.Name, true)
				}
			}
		}
	}))
	t.Cleanup(receiver.Close)
	return receiver.URL
}

func TestServeReportsItsRuns(t *testing.T) {
	var spans sync.Map
	t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", spanReceiver(t, &spans))
	t.Setenv("OTEL_METRICS_EXPORTER", "none")
	t.Setenv("HEDDLE_API_KEYS", "ops:open-sesame-open-sesame")
	var observed atomic.Int32
	own := heddle.NewObserver(observe.Hooks{Run: func(ctx context.Context, _ observe.Run) (context.Context, func(observe.End)) {
		observed.Add(1)
		return ctx, nil
	}})
	app := cli.App{
		Graphs:   []heddle.Definition{agent.New(agent.Config[agent.State]{Model: heddletest.NewModel(heddletest.Say("Hello."))})},
		Config:   heddle.Config{Observer: own},
		Commands: []cli.Command{servecmd.New(servecmd.Config{})},
	}
	ctx, stop := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	var serving sync.WaitGroup
	serving.Go(func() {
		app.Run(ctx, []string{"serve", "--addr", "127.0.0.1:0", "--db", filepath.Join(t.TempDir(), "h.db")}, strings.NewReader(""), stdout, t.Output())
		stdout.CloseWithError(io.EOF)
	})
	defer serving.Wait()
	defer stop()
	line, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatal("the server did not start")
	}
	serving.Go(func() { _, _ = io.Copy(io.Discard, printed) })
	url := strings.TrimSpace(strings.TrimPrefix(line, "Serving on "))

	want := func(method, path, key, body string, parts ...string) {
		t.Helper()
		req := httptest.NewRequest(method, url+path, strings.NewReader(body))
		req.RequestURI, req.Header = "", http.Header{"Authorization": {"Bearer " + key}, "Content-Type": {"application/json"}}
		res, err := http.DefaultClient.Do(req)
		if err != nil {
			t.Fatal(err)
		}
		var reply strings.Builder
		if err := res.Write(&reply); err != nil {
			t.Fatal(err)
		}
		for _, part := range parts {
			if !strings.Contains(reply.String(), part) {
				t.Fatalf("%s is not in\n%s", part, &reply)
			}
		}
	}
	const key, input = "open-sesame-open-sesame", `"assistant_id":"agent","input":{"messages":[{"role":"user","content":"Hi"}]}`
	want("POST", "/runs/wait", key, `{`+input+`}`, "Hello.")
	want("POST", "/runs", key, `{"after_seconds":3600,`+input+`}`, "200 OK")
	want("GET", "/metrics", "wrong", "", "401 Unauthorized")
	want("GET", "/metrics", key, "", `heddle_runs_total{graph="agent",status="ok"} 1`,
		`heddle_queue_depth{graph="agent",state="delayed"} 1`, "heddle_tokens_total{", "heddle_commit_size_bytes_sum")

	stop()
	serving.Wait()
	if n := observed.Load(); n != 1 {
		t.Errorf("the program's own observer saw %d runs, want 1", n)
	}
	for _, name := range []string{"invoke_workflow agent", "step", "node model", "chat scripted"} {
		if _, ok := spans.Load(name); !ok {
			t.Errorf("no span is named %q", name)
		}
	}
}
