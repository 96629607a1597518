package telemetry

import (
	"context"
	"errors"
	"sync"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/observe"
)

const (
	graphLabel  = attribute.Key("graph")
	statusLabel = attribute.Key("status")
	typeLabel   = attribute.Key("type")
)

type metrics struct {
	runs, recoveries, retries, tokens, cachedTokens                metric.Int64Counter
	activeRuns                                                     metric.Int64UpDownCounter
	runTime, nodeTime, modelTime, toolTime, commitTime, commitSize metric.Float64Histogram

	nodes, providers, models, tools *boundedLabel
}

func newMetrics(meter metric.Meter) *metrics {
	counter := func(name, unit, about string) metric.Int64Counter {
		return handled(meter.Int64Counter(name, metric.WithUnit(unit), metric.WithDescription(about)))
	}
	histogram := func(name, unit, about string, buckets []float64) metric.Float64Histogram {
		return handled(meter.Float64Histogram(name, metric.WithUnit(unit), metric.WithDescription(about), metric.WithExplicitBucketBoundaries(buckets...)))
	}
	work := []float64{.001, .005, .025, .1, .25, .5, 1, 2.5, 5, 10, 30, 60, 120, 300, 900, 3600}
	return &metrics{
		runs:       counter("heddle.runs", "{run}", "Runs that have stopped, by how they stopped."),
		recoveries: counter("heddle.recoveries", "{run}", "Runs taken over from a process that died or shut down."),
		activeRuns: handled(meter.Int64UpDownCounter("heddle.runs.active", metric.WithUnit("{run}"), metric.WithDescription("Runs under way in this process."))),
		runTime:    histogram("heddle.run.duration", "s", "Time from a run's start until it stops or pauses.", work),

		nodeTime: histogram("heddle.node.duration", "s", "Time of one attempt of a node.", work),
		retries:  counter("heddle.node.retries", "{attempt}", "Attempts of a node after its first."),

		modelTime:    histogram("heddle.model.duration", "s", "Time of a model call.", work),
		tokens:       counter("heddle.tokens", "{token}", "Input and output tokens of model calls."),
		cachedTokens: counter("heddle.cached_tokens", "{token}", "Input tokens read from or written to a prompt cache."),
		toolTime:     histogram("heddle.tool.duration", "s", "Time of a tool call.", work),

		commitTime: histogram("heddle.commit.duration", "s", "Time of a commit to the database.",
			[]float64{.0001, .00025, .0005, .001, .0025, .005, .01, .025, .05, .1, .25, 1, 5}),
		commitSize: histogram("heddle.commit.size", "By", "Bytes of the records in a commit that succeeded.",
			[]float64{64, 256, 1 << 10, 4 << 10, 16 << 10, 64 << 10, 256 << 10, 1 << 20, 4 << 20, 16 << 20}),

		nodes:     newBoundedLabel("node"),
		providers: newBoundedLabel("provider"),
		models:    newBoundedLabel("model"),
		tools:     newBoundedLabel("tool"),
	}
}

// handled reports an error. The API returns a usable instrument even then.
func handled[T any](instrument T, err error) T {
	if err != nil {
		otel.Handle(err)
	}
	return instrument
}

func (m *metrics) countTokens(ctx context.Context, u chat.Usage, model metric.AddOption) {
	add := func(counter metric.Int64Counter, kind string, tokens int) {
		if tokens > 0 {
			counter.Add(ctx, int64(tokens), model, metric.WithAttributes(typeLabel.String(kind)))
		}
	}
	add(m.tokens, "input", u.InputTokens)
	add(m.tokens, "output", u.OutputTokens)
	add(m.cachedTokens, "read", u.CacheReadTokens)
	add(m.cachedTokens, "write", u.CacheWriteTokens)
}

const (
	maxLabelValues = 500
	maxLabelBytes  = 255
)

// boundedLabel is a label whose values can come from outside the program, as a
// model's name can from a run's settings.
type boundedLabel struct {
	key  attribute.Key
	mu   sync.Mutex
	seen map[string]bool
}

func newBoundedLabel(key attribute.Key) *boundedLabel {
	return &boundedLabel{key: key, seen: map[string]bool{}}
}

// label keeps the first values that it meets, and lumps the rest together.
func (l *boundedLabel) label(value string) attribute.KeyValue {
	value = cut(value, maxLabelBytes)
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.seen[value] {
		if len(l.seen) == maxLabelValues {
			return l.key.String(other)
		}
		l.seen[value] = true
	}
	return l.key.String(value)
}

func (o *observer) commit(ctx context.Context, c observe.Commit) (context.Context, func(observe.End)) {
	start := time.Now()
	return ctx, func(end observe.End) {
		status := statusOf(end)
		if errors.Is(end.Err, checkpoint.ErrConflict) {
			status = statusLabel.String("conflict")
		}
		o.metrics.commitTime.Record(ctx, time.Since(start).Seconds(), metric.WithAttributes(status))
		if end.Err == nil {
			o.metrics.commitSize.Record(ctx, float64(c.Bytes))
		}
	}
}
