package otelenv

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"

	"go.opentelemetry.io/otel/exporters/otlp/otlpmetric/otlpmetricgrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlpmetric/otlpmetrichttp"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/exporters/stdout/stdoutmetric"
	"go.opentelemetry.io/otel/exporters/stdout/stdouttrace"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
)

// signal is where traces or metrics are to go. The exporters read their other
// settings themselves.
type signal struct{ otlp, grpc, console bool }

// setting reads a variable whose value is one of some words, in any case.
func setting(name string) string { return strings.ToLower(strings.TrimSpace(os.Getenv(name))) }

func checkWord(variable, word string, known ...string) error {
	if slices.Contains(known, word) {
		return nil
	}
	return fmt.Errorf("%s has %.40q; use one of %s", variable, word, strings.Join(known, ", "))
}

// otlpVariable names the variable that decides an OTLP setting for a signal.
func otlpVariable(signalName, suffix string) string {
	if own := "OTEL_EXPORTER_OTLP_" + signalName + "_" + suffix; setting(own) != "" {
		return own
	}
	return "OTEL_EXPORTER_OTLP_" + suffix
}

// readSignal reads the variables of TRACES or METRICS. Where the specification
// defaults to OTLP, it does so only if an endpoint is set.
func readSignal(name string, exporters ...string) (signal, error) {
	exporterVar := "OTEL_" + name + "_EXPORTER"
	endpointVar := otlpVariable(name, "ENDPOINT")
	protocolVar := otlpVariable(name, "PROTOCOL")
	endpoint := strings.TrimSpace(os.Getenv(endpointVar))
	fallback := "none"
	if endpoint != "" {
		fallback = "otlp"
	}
	var s signal
	for word := range strings.SplitSeq(cmp.Or(setting(exporterVar), fallback), ",") {
		word = strings.TrimSpace(word)
		if err := checkWord(exporterVar, word, exporters...); err != nil {
			return s, err
		}
		s.otlp = s.otlp || word == "otlp"
		s.console = s.console || word == "console"
	}
	if !s.otlp {
		return s, nil
	}
	// An exporter would fall back on its default. The value may hold a password.
	if u, err := url.Parse(endpoint); endpoint != "" && (err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		return s, fmt.Errorf("%s must be an http or https URL, such as http://collector:4318", endpointVar)
	}
	protocol := cmp.Or(setting(protocolVar), "http/protobuf")
	s.grpc = protocol == "grpc"
	return s, checkWord(protocolVar, protocol, "http/protobuf", "http/json", "grpc")
}

// wantsContent takes both the boolean and the modes that GenAI instrumentations use.
func wantsContent() (bool, error) {
	const variable = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"
	word := cmp.Or(setting(variable), "false")
	on := []string{"true", "span_only", "span_and_event"}
	return slices.Contains(on, word), checkWord(variable, word, append(on, "false", "no_content", "event_only")...)
}

func (s signal) spanExporters(ctx context.Context) ([]sdktrace.SpanExporter, error) {
	return exportersOf(s,
		func() (sdktrace.SpanExporter, error) { return stdouttrace.New(stdouttrace.WithWriter(os.Stdout)) },
		func() (sdktrace.SpanExporter, error) { return otlptracehttp.New(ctx) },
		func() (sdktrace.SpanExporter, error) { return otlptracegrpc.New(ctx) })
}

func (s signal) metricExporters(ctx context.Context) ([]sdkmetric.Exporter, error) {
	return exportersOf(s,
		func() (sdkmetric.Exporter, error) { return stdoutmetric.New(stdoutmetric.WithWriter(os.Stdout)) },
		func() (sdkmetric.Exporter, error) { return otlpmetrichttp.New(ctx) },
		func() (sdkmetric.Exporter, error) { return otlpmetricgrpc.New(ctx) })
}

func exportersOf[E any](s signal, console, overHTTP, overGRPC func() (E, error)) ([]E, error) {
	var wanted []func() (E, error)
	if s.console {
		wanted = append(wanted, console)
	}
	if s.grpc {
		wanted = append(wanted, overGRPC)
	} else if s.otlp {
		wanted = append(wanted, overHTTP)
	}
	var exporters []E
	for _, open := range wanted {
		exporter, err := open()
		if err != nil {
			return nil, fmt.Errorf("starting an OpenTelemetry exporter: %w", err)
		}
		exporters = append(exporters, exporter)
	}
	return exporters, nil
}
