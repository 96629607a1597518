package telemetry_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.opentelemetry.io/otel/attribute"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/telemetry"
)

type span = sdktrace.ReadOnlySpan

// process is the telemetry of one process.
type process struct {
	*testing.T
	spans   *tracetest.SpanRecorder
	metrics *sdkmetric.ManualReader
	config  heddle.Config
}

func newProcess(t *testing.T, content bool) *process {
	p := &process{T: t, spans: tracetest.NewSpanRecorder(), metrics: sdkmetric.NewManualReader()}
	p.config = heddle.Config{Saver: memory.New(), Observer: telemetry.New(telemetry.Config{
		TracerProvider: sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(p.spans)),
		MeterProvider:  sdkmetric.NewMeterProvider(sdkmetric.WithReader(p.metrics)),
		Content:        content,
	})}
	return p
}

func processOn(t *testing.T, db checkpoint.Saver) *process {
	p := newProcess(t, false)
	p.config.Saver = db
	return p
}

type state struct{ N int }

// single returns a graph "g" with one node, "a".
func single(node func(context.Context) error, opts ...heddle.NodeOption) *heddle.Builder[state] {
	b := heddle.New[state]("g")
	b.Node("a", func(ctx context.Context, s *state) error { s.N++; return node(ctx) }, opts...)
	b.Edge(heddle.Start, "a")
	return b
}

func (p *process) thread(b *heddle.Builder[state]) *heddle.Thread[state] {
	return must(b.Compile(p.config)).Thread("t")
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (p *process) named(name string) []span {
	p.Helper()
	spans := slices.DeleteFunc(p.spans.Ended(), func(s span) bool { return s.Name() != name })
	if len(spans) == 0 {
		p.Fatalf("no span is named %q among\n%s", name, p.tree())
	}
	return spans
}

// tree draws the spans in the order of their start, each with its status.
func (p *process) tree() string {
	var out strings.Builder
	depths := map[string]int{}
	for _, s := range p.spans.Started() {
		depth := depths[s.Parent().SpanID().String()]
		depths[s.SpanContext().SpanID().String()] = depth + 1
		words := strings.Fields(fmt.Sprint(s.Name(), " ", value(s, "heddle.status").AsString(), " ", value(s, "error.type").AsString()))
		if s.EndTime().IsZero() {
			words = append(words, "(never ended)")
		}
		fmt.Fprintf(&out, "%s%s\n", strings.Repeat("  ", depth), strings.Join(words, " "))
	}
	return out.String()
}

func (p *process) wantTree(want string) {
	p.Helper()
	if got := p.tree(); strings.TrimSpace(got) != strings.TrimSpace(want) {
		p.Errorf("the spans are\n%s\nwant%s", got, want)
	}
}

func value(s span, key attribute.Key) attribute.Value {
	set := attribute.NewSet(s.Attributes()...)
	v, _ := set.Value(key)
	return v
}

// wantAttributes compares attributes as JSON.
func (p *process) wantAttributes(s span, want map[attribute.Key]string) {
	p.Helper()
	for key, text := range want {
		if got := string(must(json.Marshal(plain(value(s, key))))); got != text {
			p.Errorf("%s: %s is\n%.600s, want\n%s", s.Name(), key, got, text)
		}
	}
}

func plain(v attribute.Value) any {
	switch v.Type() {
	case attribute.EMPTY:
		return nil
	case attribute.MAP:
		fields := map[attribute.Key]any{}
		for _, field := range v.AsMap() {
			fields[field.Key] = plain(field.Value)
		}
		return fields
	case attribute.SLICE:
		items := []any{}
		for _, item := range v.AsSlice() {
			items = append(items, plain(item))
		}
		return items
	}
	return v.AsInterface()
}

// series returns each sum, and each histogram's count and sum, by name and labels.
func (p *process) series() map[string]float64 {
	var data metricdata.ResourceMetrics
	if err := p.metrics.Collect(p.Context(), &data); err != nil {
		p.Fatal(err)
	}
	series := map[string]float64{}
	for _, m := range data.ScopeMetrics[0].Metrics {
		name := func(labels attribute.Set) string {
			return m.Name + "{" + labels.Encoded(attribute.DefaultEncoder()) + "}"
		}
		switch data := m.Data.(type) {
		case metricdata.Sum[int64]:
			for _, point := range data.DataPoints {
				series[name(point.Attributes)] = float64(point.Value)
			}
		case metricdata.Histogram[float64]:
			for _, point := range data.DataPoints {
				series[name(point.Attributes)] = float64(point.Count)
				series[name(point.Attributes)+" sum"] = point.Sum
			}
		}
	}
	return series
}

func (p *process) wantSeries(want map[string]float64) {
	p.Helper()
	series := p.series()
	for name, n := range want {
		if got, ok := series[name]; !ok || got != n {
			p.Errorf("%s is %v (present: %v), want %v; all: %v", name, got, ok, n, series)
		}
	}
}
