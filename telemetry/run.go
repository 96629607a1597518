package telemetry

import (
	"context"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/hook"
)

// Attributes that several kinds of span have.
const (
	operationKey    = attribute.Key("gen_ai.operation.name")
	agentKey        = attribute.Key("gen_ai.agent.name")
	conversationKey = attribute.Key("gen_ai.conversation.id")
	runIDKey        = attribute.Key("heddle.run.id")
	stepKey         = attribute.Key("heddle.step.number")
)

// runKey is the context key of the hook.Run that a model or tool call is part of.
type runKey struct{}

func (o *observer) Run(ctx context.Context, r hook.Run) (context.Context, string, func(string, error)) {
	if r.Update {
		return o.update(ctx, r)
	}
	start := time.Now()
	ctx, span := o.tracer.Start(ctx, "invoke_workflow "+r.Graph, trace.WithLinks(linksOf(r)...), trace.WithAttributes(
		operationKey.String("invoke_workflow"), agentKey.String(r.Graph), conversationKey.String(r.Thread), runIDKey.String(r.ID)))
	ctx = context.WithValue(ctx, runKey{}, r)

	graph := metric.WithAttributes(graphLabel.String(r.Graph))
	o.metrics.activeRuns.Add(ctx, 1, graph)
	// Adding 0 starts the series, so that a rate over it sees the first recovery.
	var recoveries int64
	if r.Recovered {
		recoveries = 1
	}
	o.metrics.recoveries.Add(ctx, recoveries, graph)

	return ctx, referenceTo(ctx), func(phase string, err error) {
		status := runStatus(heddle.Status(phase), err)
		labels := metric.WithAttributes(graphLabel.String(r.Graph), statusLabel.String(status))
		o.metrics.activeRuns.Add(ctx, -1, graph)
		o.metrics.runs.Add(ctx, 1, labels)
		o.metrics.runTime.Record(ctx, time.Since(start).Seconds(), labels)
		finish(span, status, err)
	}
}

// update traces an edit of the state. It counts as no run, but it stands in the
// chain of links from a pause to the run that goes on.
func (o *observer) update(ctx context.Context, r hook.Run) (context.Context, string, func(string, error)) {
	ctx, span := o.tracer.Start(ctx, "update "+r.Graph, trace.WithLinks(linksOf(r)...), trace.WithAttributes(
		agentKey.String(r.Graph), conversationKey.String(r.Thread), runIDKey.String(r.ID)))
	ctx = context.WithValue(ctx, runKey{}, r)
	return ctx, referenceTo(ctx), func(_ string, err error) { finish(span, statusOf(ctx, err), err) }
}

// referenceTo returns the W3C traceparent of the context's span, or "".
func referenceTo(ctx context.Context) string {
	carrier := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(ctx, carrier)
	return carrier.Get("traceparent")
}

// linksOf links to the span that r goes on from, and to its caller's. Neither is made the parent,
// since a pause can outlast the time for which a trace is kept open.
func linksOf(r hook.Run) (links []trace.Link) {
	reason := "continues"
	if r.Recovered {
		reason = "recovers"
	}
	for _, to := range [][2]string{{r.Previous, reason}, {r.Caller, "caller"}} {
		linked := propagation.TraceContext{}.Extract(context.Background(), propagation.MapCarrier{"traceparent": to[0]})
		link := trace.LinkFromContext(linked, attribute.String("heddle.link", to[1]))
		if link.SpanContext.IsValid() {
			links = append(links, link)
		}
	}
	return links
}

func (o *observer) Step(ctx context.Context, s hook.Step) (context.Context, func(error)) {
	ctx, span := o.tracer.Start(ctx, "step", trace.WithAttributes(
		stepKey.Int(s.Number), attribute.Int("heddle.step.tasks", s.Tasks)))
	return ctx, func(err error) {
		// A step that pauses has no error either, so only a failure is worth a status.
		if statusOf(ctx, err) == statusError {
			finish(span, statusError, err)
		} else {
			span.End()
		}
	}
}

func (o *observer) Attempt(ctx context.Context, a hook.Attempt) (context.Context, func(bool, error)) {
	start := time.Now()
	ctx, span := o.tracer.Start(ctx, "node "+a.Node, trace.WithAttributes(
		attribute.String("heddle.node.name", a.Node), attribute.Int("heddle.node.attempt", a.Number),
		attribute.String("heddle.task.id", a.Task), stepKey.Int(a.Step)))
	graph, node := graphLabel.String(a.Graph), o.metrics.nodes.label(a.Node)
	if a.Number > 1 {
		o.metrics.retries.Add(ctx, 1, metric.WithAttributes(graph, node))
	}
	return ctx, func(paused bool, err error) {
		status := statusOf(ctx, err)
		if paused {
			status = statusPaused
		}
		o.metrics.nodeTime.Record(ctx, time.Since(start).Seconds(), metric.WithAttributes(graph, node, statusLabel.String(status)))
		finish(span, status, err)
	}
}
