// Package telemetry reports what graphs do to OpenTelemetry.
//
//	graph, err := b.Compile(heddle.Config{Saver: db, Observer: telemetry.New(telemetry.Config{})})
//
// Each run is a span, with spans under it for its steps, node attempts, model
// calls and tool calls, after version 0.1.0 of the GenAI semantic conventions.
// A run that goes on after a pause or a crash links to the span that it goes on
// from. A node's context carries its span, so the node's own spans nest under it.
//
// The package imports only the OpenTelemetry API: the program chooses the SDK and
// its exporters. docs/telemetry.md lists the spans and the metrics.
package telemetry

import (
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/observe"
)

const scope = "github.com/heddle/heddle/telemetry"

// Config says where spans and metrics go. Its zero value uses OpenTelemetry's
// global providers, and records no content.
type Config struct {
	// TracerProvider gets the spans. The default is [otel.GetTracerProvider].
	TracerProvider trace.TracerProvider
	// MeterProvider gets the metrics. The default is [otel.GetMeterProvider].
	MeterProvider metric.MeterProvider
	// Content adds prompts, replies, and tools' arguments and results to spans, up
	// to 64 KiB for each attribute. They leave the process in clear, even if the
	// graph has a Cipher.
	Content bool

	_ [0]func() // not comparable, so that it can gain any field
}

// New returns a value for [heddle.Config].Observer. Any number of graphs can share
// it, and [heddle.JoinObservers] puts it beside hooks of your own. If a metric cannot
// be made, the error goes to [otel.Handle].
func New(cfg Config) heddle.Observer {
	if cfg.TracerProvider == nil {
		cfg.TracerProvider = otel.GetTracerProvider()
	}
	if cfg.MeterProvider == nil {
		cfg.MeterProvider = otel.GetMeterProvider()
	}
	o := &observer{
		tracer:  cfg.TracerProvider.Tracer(scope),
		metrics: newMetrics(cfg.MeterProvider.Meter(scope)),
		content: cfg.Content,
	}
	return heddle.NewObserver(observe.Hooks{
		Run: o.run, Step: o.step, Attempt: o.attempt, Call: o.call, Commit: o.commit, TraceParent: traceParent,
	})
}

type observer struct {
	tracer  trace.Tracer
	metrics *metrics
	content bool
}
