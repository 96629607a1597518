// Package otelenv sets up the OpenTelemetry SDK of a server from the standard
// OTEL_* variables. It sends nothing anywhere unless they ask for that.
//
// Its exporters link gRPC and protobuf, so only the serve command should import it.
package otelenv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	otelprometheus "go.opentelemetry.io/otel/exporters/prometheus"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/propagation"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace/noop"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/telemetry"
)

// patience bounds a reading of the queue, and the last export.
const patience = 5 * time.Second

// SDK is a process's telemetry.
type SDK struct {
	// Observer is for the graphs. It is zero if the SDK is disabled.
	Observer heddle.Observer
	// Metrics answers Prometheus.
	Metrics http.Handler

	meters  *sdkmetric.MeterProvider
	tracers *sdktrace.TracerProvider
}

// Start reads the environment. If spans are exported, it also sets OpenTelemetry's
// global tracer provider and propagator, for the spans that nodes make themselves.
// Failed exports go to logger.
func Start(ctx context.Context, logger *slog.Logger) (*SDK, error) {
	if setting("OTEL_SDK_DISABLED") == "true" {
		return &SDK{Metrics: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "metrics are off, because OTEL_SDK_DISABLED is true", http.StatusNotFound)
		})}, nil
	}
	traces, tracesErr := readSignal("TRACES", "otlp", "console", "none")
	metrics, metricsErr := readSignal("METRICS", "otlp", "console", "prometheus", "none")
	content, contentErr := wantsContent()
	service, serviceErr := describeService(ctx)
	if err := cmp.Or(tracesErr, metricsErr, contentErr, serviceErr); err != nil {
		return nil, err
	}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { logger.Warn("heddle: telemetry failed", "err", err) }))

	s := &SDK{}
	if err := errors.Join(s.startMetrics(ctx, metrics, service), s.startTraces(ctx, traces, service)); err != nil {
		s.Close()
		return nil, err
	}
	cfg := telemetry.Config{TracerProvider: noop.NewTracerProvider(), MeterProvider: s.meters, Content: content}
	if s.tracers != nil {
		cfg.TracerProvider = s.tracers
		otel.SetTracerProvider(s.tracers)
		otel.SetTextMapPropagator(propagation.NewCompositeTextMapPropagator(propagation.TraceContext{}, propagation.Baggage{}))
	}
	s.Observer = telemetry.New(cfg)
	return s, nil
}

// describeService gives each process its own id, or replicas' metrics would collide.
func describeService(ctx context.Context) (*resource.Resource, error) {
	service, err := resource.New(ctx, resource.WithTelemetrySDK(),
		resource.WithAttributes(attribute.String("service.name", "heddle"), attribute.String("service.instance.id", uuid.NewString())),
		resource.WithFromEnv())
	if err != nil {
		return nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES must be key=value pairs with commas between them: %w", err)
	}
	return service, nil
}

func (s *SDK) startMetrics(ctx context.Context, metrics signal, service *resource.Resource) error {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	scraped, err := otelprometheus.New(otelprometheus.WithRegisterer(registry), otelprometheus.WithoutScopeInfo(), otelprometheus.WithoutTargetInfo())
	if err != nil {
		return err
	}
	exporters, err := metrics.metricExporters(ctx)
	if err != nil {
		return err
	}
	options := []sdkmetric.Option{sdkmetric.WithResource(service), sdkmetric.WithReader(scraped)}
	for _, exporter := range exporters {
		options = append(options, sdkmetric.WithReader(sdkmetric.NewPeriodicReader(exporter)))
	}
	s.meters = sdkmetric.NewMeterProvider(options...)
	s.Metrics = promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
	return nil
}

func (s *SDK) startTraces(ctx context.Context, traces signal, service *resource.Resource) error {
	exporters, err := traces.spanExporters(ctx)
	if err != nil || len(exporters) == 0 {
		return err
	}
	options := []sdktrace.TracerProviderOption{sdktrace.WithResource(service)}
	for _, exporter := range exporters {
		options = append(options, sdktrace.WithBatcher(exporter))
	}
	s.tracers = sdktrace.NewTracerProvider(options...)
	return nil
}

// Queue counts one graph's unfinished runs.
type Queue struct {
	Graph                   string
	Ready, Running, Delayed int
}

// WatchQueue reports the queues, which it reads whenever metrics are collected.
// If that fails, only they are left out.
func (s *SDK) WatchQueue(read func(context.Context) ([]Queue, error)) error {
	if s.meters == nil {
		return nil
	}
	_, err := s.meters.Meter("github.com/heddle/heddle/server").Int64ObservableGauge("heddle.queue.depth",
		metric.WithUnit("{run}"), metric.WithDescription("Unfinished runs in the queue, on all replicas."),
		metric.WithInt64Callback(func(ctx context.Context, gauge metric.Int64Observer) error {
			ctx, cancel := context.WithTimeout(ctx, patience)
			defer cancel()
			queues, err := read(ctx)
			if err != nil {
				// Returning it would drop the other metrics from an export too.
				otel.Handle(fmt.Errorf("reading the depth of the queue: %w", err))
				return nil
			}
			for _, q := range queues {
				for state, n := range map[string]int{"ready": q.Ready, "running": q.Running, "delayed": q.Delayed} {
					gauge.Observe(int64(n), metric.WithAttributes(attribute.String("graph", q.Graph), attribute.String("state", state)))
				}
			}
			return nil
		}))
	return err
}

// Close exports what is left, and logs a failure. Call it after the runs have
// stopped, and before the queue's database closes.
func (s *SDK) Close() {
	stop := func(shutdown func(context.Context) error) {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		if err := shutdown(ctx); err != nil {
			otel.Handle(err)
		}
	}
	if s.tracers != nil {
		stop(s.tracers.Shutdown)
	}
	if s.meters != nil {
		stop(s.meters.Shutdown)
	}
}
