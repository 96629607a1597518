package otelenv_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.opentelemetry.io/otel"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/server/servecmd/internal/otelenv"
)

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// setEnv leaves these as the only OTEL_ variables.
func setEnv(t *testing.T, settings ...string) {
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "OTEL_") {
			t.Setenv(name, "")
		}
	}
	for _, pair := range settings {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(name, value)
	}
}

func start(t *testing.T, settings ...string) *otelenv.SDK {
	setEnv(t, settings...)
	return must(otelenv.Start(t.Context(), slog.New(slog.NewTextHandler(t.Output(), nil))))
}

// approveRefund runs an agent up to an approval, and then to its end.
func approveRefund(t *testing.T, sdk *otelenv.SDK) {
	refund := agent.Func("refund", "Pays back.", func(ctx context.Context, _ struct{}) (string, error) {
		_, span := otel.Tracer("shop").Start(ctx, "pay")
		span.End()
		return "paid \xff", nil
	})
	done := chat.Assistant("Done.")
	done.Usage = chat.Usage{InputTokens: 1000, OutputTokens: 7}
	b := agent.New(agent.Config[agent.State]{
		Model: heddletest.NewModel(heddletest.Call("refund", "{}"), heddletest.Reply(done)), Tools: []agent.Tool{refund.WithApproval()}})
	thread := must(b.Compile(heddle.Config{Saver: memory.New(), Observer: sdk.Observer})).Thread("t")
	must(thread.Run(t.Context(), func(s *agent.State) { s.Messages.Append(chat.User("Refund me")) }))
	must(thread.Resume(t.Context(), true))
}

func TestSpansReachAnOTLPReceiver(t *testing.T) {
	for protocol, content := range map[string]bool{"http/protobuf": false, "grpc": true} {
		t.Run(protocol, func(t *testing.T) {
			r := newReceiver(t)
			sdk := start(t, "OTEL_EXPORTER_OTLP_ENDPOINT="+r.url, "OTEL_EXPORTER_OTLP_PROTOCOL="+protocol,
				"OTEL_EXPORTER_OTLP_HEADERS=x-team=blue", "OTEL_SERVICE_NAME=shop", "OTEL_RESOURCE_ATTRIBUTES=region=north",
				"OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT="+map[bool]string{true: "SPAN_ONLY"}[content])
			approveRefund(t, sdk)
			sdk.Close()
			if heard := r.heard(); strings.Contains(heard, "application/grpc") != (protocol == "grpc") {
				t.Fatalf("the receiver heard %s", heard)
			}

			for name, want := range map[string]int{"invoke_workflow agent": 2, "step": 4, "node tools": 2, "chat scripted": 2, "execute_tool refund": 1, "pay": 1} {
				if got := len(r.spans[name]); got != want {
					t.Fatalf("%d spans are named %q, want %d", got, name, want)
				}
			}
			paused, resumed, tool := r.spans["invoke_workflow agent"][0], r.spans["invoke_workflow agent"][1], r.spans["execute_tool refund"][0]
			if links := resumed.Links; len(links) != 1 || !bytes.Equal(links[0].SpanId, paused.SpanId) || !bytes.Equal(links[0].TraceId, paused.TraceId) {
				t.Errorf("the resumed run has the links %v, want one to %x", links, paused.SpanId)
			}
			if !bytes.Equal(tool.TraceId, resumed.TraceId) || !bytes.Equal(r.spans["pay"][0].ParentSpanId, tool.SpanId) {
				t.Error("the tool's spans are not under the resumed run")
			}
			call := r.spans["chat scripted"][1].Attributes
			if got := find(call, "gen_ai.usage.input_tokens").GetIntValue(); got != 1000 {
				t.Errorf("the model call took %d tokens", got)
			}
			if messages := find(call, "gen_ai.input.messages").GetArrayValue().GetValues(); (len(messages) == 3) != content {
				t.Errorf("the messages are %v", messages)
			}
			if find(r.resource, "service.name").GetStringValue() != "shop" || find(r.resource, "region").GetStringValue() != "north" {
				t.Errorf("the resource is %v", r.resource)
			}
			if !slices.Contains(r.metrics, "heddle.tokens") || r.requests[0].Header.Get("x-team") != "blue" {
				t.Errorf("the metrics are %v, and the headers %v", r.metrics, r.requests[0].Header)
			}
		})
	}
}

func TestOnlyWhatIsAskedForIsSent(t *testing.T) {
	const all, traces, metrics = "OTEL_EXPORTER_OTLP_ENDPOINT=URL ", "/v1/traces application/x-protobuf", "/v1/metrics application/x-protobuf"
	for settings, want := range map[string]string{
		all:                                                          traces + ", " + metrics,
		all + "OTEL_METRICS_EXPORTER=none":                           traces,
		all + "OTEL_METRICS_EXPORTER=prometheus":                     traces,
		all + "OTEL_TRACES_EXPORTER=NONE":                            metrics,
		all + "OTEL_TRACES_SAMPLER=always_off":                       metrics,
		all + "OTEL_SDK_DISABLED=true":                               "",
		all + "OTEL_EXPORTER_OTLP_PROTOCOL=http/json":                "/v1/traces application/json, " + metrics,
		"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=URL/v1/traces":           traces,
		"OTEL_EXPORTER_OTLP_METRICS_ENDPOINT=URL/v1/metrics":         metrics,
		all + "OTEL_TRACES_EXPORTER=none OTEL_METRICS_EXPORTER=none": "",
	} {
		r := newReceiver(t)
		sdk := start(t, strings.Fields(strings.ReplaceAll(settings+" OTEL_BSP_SCHEDULE_DELAY=600000", "URL", r.url))...)
		approveRefund(t, sdk)
		sdk.Close()
		if got := r.heard(); got != want {
			t.Errorf("with %s the receiver heard %q, want %q", settings, got, want)
		}
	}
}

func TestTheConsoleExporter(t *testing.T) {
	path, stdout := filepath.Join(t.TempDir(), "out"), os.Stdout
	os.Stdout = must(os.Create(path))
	defer func() { check(os.Stdout.Close()); os.Stdout = stdout }()
	sdk := start(t, "OTEL_TRACES_EXPORTER=console", "OTEL_METRICS_EXPORTER=console, prometheus")
	approveRefund(t, sdk)
	sdk.Close()
	wantText(t, string(must(os.ReadFile(path))), `"Name":"execute_tool refund"`, `"Name":"heddle.runs"`, `"Value":"heddle"`)
}

func TestBadSettingsAreRefused(t *testing.T) {
	endpoint := "OTEL_EXPORTER_OTLP_ENDPOINT=" + newReceiver(t).url
	for setting, want := range map[string]string{
		"OTEL_TRACES_EXPORTER=zipkin":                            `OTEL_TRACES_EXPORTER has "zipkin"; use one of otlp, console, none`,
		"OTEL_METRICS_EXPORTER=otlp,statsd":                      `OTEL_METRICS_EXPORTER has "statsd"`,
		"OTEL_EXPORTER_OTLP_METRICS_PROTOCOL=udp":                `OTEL_EXPORTER_OTLP_METRICS_PROTOCOL has "udp"`,
		"OTEL_EXPORTER_OTLP_ENDPOINT=collector:4318":             "OTEL_EXPORTER_OTLP_ENDPOINT must be an http or https URL",
		"OTEL_RESOURCE_ATTRIBUTES=region":                        "OTEL_RESOURCE_ATTRIBUTES must be key=value pairs",
		"OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=yes": `has "yes"; use one of true`,
	} {
		setEnv(t, endpoint, setting)
		if _, err := otelenv.Start(t.Context(), slog.Default()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", setting, err, want)
		}
	}
}

func scrape(t *testing.T, sdk *otelenv.SDK) string {
	server := httptest.NewServer(sdk.Metrics)
	defer server.Close()
	res := must(http.Get(server.URL + "/metrics"))
	defer func() { check(res.Body.Close()) }()
	return res.Status + "\n" + string(must(io.ReadAll(res.Body)))
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%s is not in\n%s", part, text)
		}
	}
}

func TestPrometheus(t *testing.T) {
	sdk := start(t)
	var failure error
	check(sdk.WatchQueue(func(context.Context) ([]otelenv.Queue, error) {
		return []otelenv.Queue{{Graph: "agent", Ready: 3, Delayed: 2}}, failure
	}))
	approveRefund(t, sdk)
	wantText(t, scrape(t, sdk), "200 OK", "\ngo_goroutines ",
		`heddle_queue_depth{graph="agent",state="ready"} 3`,
		`heddle_queue_depth{graph="agent",state="running"} 0`,
		`heddle_queue_depth{graph="agent",state="delayed"} 2`,
		`heddle_runs_total{graph="agent",status="paused"} 1`,
		`heddle_runs_active{graph="agent"} 0`,
		`heddle_recoveries_total{graph="agent"} 0`,
		`heddle_run_duration_seconds_count{graph="agent",status="ok"} 1`,
		`heddle_node_duration_seconds_count{graph="agent",node="model",status="ok"} 2`,
		`heddle_model_duration_seconds_count{graph="agent",model="scripted",provider="heddletest",status="ok"} 2`,
		`heddle_tokens_total{graph="agent",model="scripted",provider="heddletest",type="input"} 10`,
		`heddle_tool_duration_seconds_count{graph="agent",status="ok",tool="refund"} 1`,
		`heddle_commit_duration_seconds_bucket{status="ok",le="0.001"}`,
		"\nheddle_commit_size_bytes_sum ")

	failure = errors.New("the database is down")
	if text := scrape(t, sdk); strings.Contains(text, "heddle_queue_depth") || !strings.Contains(text, "heddle_runs_total") {
		t.Errorf("without the queue, the metrics are\n%s", text)
	}
	sdk.Close()
}

func TestADisabledSDK(t *testing.T) {
	sdk := start(t, "OTEL_SDK_DISABLED=TRUE")
	check(sdk.WatchQueue(nil))
	if sdk.Observer != (heddle.Observer{}) {
		t.Error("there is an observer")
	}
	wantText(t, scrape(t, sdk), "404", "OTEL_SDK_DISABLED")
}
