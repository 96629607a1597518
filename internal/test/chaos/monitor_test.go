//go:build unix

package chaos

import (
	"bytes"
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"

	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/telemetry"
)

// monitor collects what an operator would see: the logs and the metrics.
type monitor struct {
	metrics  *sdkmetric.ManualReader
	observer heddle.Observer

	mu  sync.Mutex
	log bytes.Buffer
}

// newMonitor shows the start of the log if the test fails.
func newMonitor(t *testing.T) *monitor {
	m := &monitor{metrics: sdkmetric.NewManualReader()}
	meters := sdkmetric.NewMeterProvider(sdkmetric.WithReader(m.metrics))
	m.observer = telemetry.New(telemetry.Config{MeterProvider: meters})
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the start of the log:\n%.4000s", m.logged())
		}
	})
	return m
}

func (m *monitor) logger(process string) *slog.Logger {
	return slog.New(slog.NewTextHandler(m, &slog.HandlerOptions{Level: slog.LevelWarn})).With("process", process)
}

func (m *monitor) Write(line []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.log.Write(line)
}

func (m *monitor) logged() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.log.String()
}

func (m *monitor) wantNoTakeover(t *testing.T) {
	t.Helper()
	if n := m.recoveries(t); n > 0 {
		t.Errorf("%d takeovers were counted", n)
	}
	if n := strings.Count(m.logged(), "taken over"); n > 0 {
		t.Errorf("%d lines of the log tell of a takeover", n)
	}
}

// recoveries reads a counter that every run starts, so it fails the test if that is missing.
func (m *monitor) recoveries(t *testing.T) int64 {
	t.Helper()
	var collected metricdata.ResourceMetrics
	must(t, m.metrics.Collect(context.Background(), &collected))
	for _, scope := range collected.ScopeMetrics {
		for _, metric := range scope.Metrics {
			if metric.Name != "heddle.recoveries" {
				continue
			}
			var sum int64
			for _, point := range metric.Data.(metricdata.Sum[int64]).DataPoints {
				sum += point.Value
			}
			return sum
		}
	}
	t.Fatal("there is no metric heddle.recoveries")
	return 0
}
