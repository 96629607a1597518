package telemetry

import (
	"context"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/heddle/heddle/observe"
)

// Attributes that several kinds of span have.
const (
	operationKey    = attribute.Key("gen_ai.operation.name")
	agentKey        = attribute.Key("gen_ai.agent.name")
	conversationKey = attribute.Key("gen_ai.conversation.id")
	runIDKey        = attribute.Key("heddle.run.id")
	stepKey         = attribute.Key("heddle.step.number")
)

func (o *observer) run(ctx context.Context, r observe.Run) (context.Context, func(observe.End)) {
	if r.Update {
		return o.update(ctx, r)
	}
	start := time.Now()
	ctx, span := o.tracer.Start(ctx, "invoke_workflow "+r.Graph, trace.WithLinks(linksOf(r)...), trace.WithAttributes(
		operationKey.String("invoke_workflow"), agentKey.String(r.Graph), conversationKey.String(r.Thread), runIDKey.String(r.ID)))

	graph := metric.WithAttributes(graphLabel.String(r.Graph))
	o.metrics.activeRuns.Add(ctx, 1, graph)
	// Adding 0 starts the series, so that a rate over it sees the first recovery.
	var recoveries int64
	if r.Recovered {
		recoveries = 1
	}
	o.metrics.recoveries.Add(ctx, recoveries, graph)

	return ctx, func(end observe.End) {
		labels := metric.WithAttributes(graphLabel.String(r.Graph), statusOf(end))
		o.metrics.activeRuns.Add(ctx, -1, graph)
		o.metrics.runs.Add(ctx, 1, labels)
		o.metrics.runTime.Record(ctx, time.Since(start).Seconds(), labels)
		finish(span, end)
	}
}

// update traces an edit of the state. It counts as no run, but it stands in the
// chain of links from a pause to the run that goes on.
func (o *observer) update(ctx context.Context, r observe.Run) (context.Context, func(observe.End)) {
	ctx, span := o.tracer.Start(ctx, "update "+r.Graph, trace.WithLinks(linksOf(r)...), trace.WithAttributes(
		agentKey.String(r.Graph), conversationKey.String(r.Thread), runIDKey.String(r.ID)))
	return ctx, func(end observe.End) { finish(span, end) }
}

// traceParent returns the W3C traceparent of the context's span, or "".
func traceParent(ctx context.Context) string {
	carrier := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(ctx, carrier)
	return carrier.Get("traceparent")
}

// linksOf links to the span that r goes on from, and to its caller's. Neither is made the parent,
// since a pause can outlast the time for which a trace is kept open.
func linksOf(r observe.Run) (links []trace.Link) {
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

func (o *observer) step(ctx context.Context, s observe.Step) (context.Context, func(observe.End)) {
	ctx, span := o.tracer.Start(ctx, "step", trace.WithAttributes(
		stepKey.Int(s.Number), attribute.Int("heddle.step.tasks", s.Tasks)))
	return ctx, func(end observe.End) {
		// The spans of its nodes say how they ended, so only a failure is worth a status.
		if end.Outcome == observe.Failed {
			finish(span, end)
		} else {
			span.End()
		}
	}
}

func (o *observer) attempt(ctx context.Context, a observe.Attempt) (context.Context, func(observe.End)) {
	start := time.Now()
	ctx, span := o.tracer.Start(ctx, "node "+a.Node, trace.WithAttributes(
		attribute.String("heddle.node.name", a.Node), attribute.Int("heddle.node.attempt", a.Number),
		attribute.String("heddle.task.id", a.Task), stepKey.Int(a.Step)))
	graph := graphLabel.String(a.Graph)
	node := o.metrics.nodes.label(a.Node)
	if a.Number > 1 {
		o.metrics.retries.Add(ctx, 1, metric.WithAttributes(graph, node))
	}
	return ctx, func(end observe.End) {
		o.metrics.nodeTime.Record(ctx, time.Since(start).Seconds(), metric.WithAttributes(graph, node, statusOf(end)))
		finish(span, end)
	}
}
