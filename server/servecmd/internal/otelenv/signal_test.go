package otelenv

import "testing"

func TestNothingIsExportedByDefault(t *testing.T) {
	for _, name := range []string{"TRACES", "METRICS"} {
		for _, variable := range []string{"OTEL_" + name + "_EXPORTER", "OTEL_EXPORTER_OTLP_" + name + "_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT"} {
			t.Setenv(variable, "")
		}
		t.Setenv("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc")
		if s, err := readSignal(name, "otlp", "none"); err != nil || s != (signal{}) {
			t.Errorf("%s go to %+v, with error %v", name, s, err)
		}
	}
}
