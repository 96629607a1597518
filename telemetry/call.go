package telemetry

import (
	"context"
	"encoding/json"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/observe"
)

func (o *observer) call(ctx context.Context, call observe.Call) (context.Context, func(observe.CallEnd)) {
	if call.Kind == observe.Tool {
		return o.toolCall(ctx, call)
	}
	return o.modelCall(ctx, call)
}

func (o *observer) modelCall(ctx context.Context, call observe.Call) (context.Context, func(observe.CallEnd)) {
	start := time.Now()
	operation := "embeddings"
	req, isChat := call.Input.(chat.Request)
	if isChat {
		operation = "chat"
	}
	ctx, span := o.tracer.Start(ctx, operation+" "+call.Name, trace.WithSpanKind(trace.SpanKindClient), trace.WithAttributes(
		operationKey.String(operation), conversationKey.String(call.Thread),
		attribute.String("gen_ai.provider.name", call.Provider), attribute.String("gen_ai.request.model", call.Name)))
	if isChat && span.IsRecording() {
		o.describeRequest(span, req)
	}
	return ctx, func(result observe.CallEnd) {
		reply, _ := result.Output.(chat.Message)
		usage := reply.Usage
		usage.InputTokens = result.InputTokens
		usage.OutputTokens = result.OutputTokens

		model := metric.WithAttributes(graphLabel.String(call.Graph), o.metrics.providers.label(call.Provider), o.metrics.models.label(call.Name))
		o.metrics.modelTime.Record(ctx, time.Since(start).Seconds(), model, metric.WithAttributes(statusOf(result.End)))
		o.metrics.countTokens(ctx, usage, model)
		if span.IsRecording() {
			describeUsage(span, usage)
			if isChat {
				o.describeReply(span, reply, result.Err)
			}
		}
		finish(span, result.End)
	}
}

func (o *observer) describeRequest(span trace.Span, req chat.Request) {
	if req.MaxTokens > 0 {
		span.SetAttributes(attribute.Int("gen_ai.request.max_tokens", req.MaxTokens))
	}
	if req.Temperature != nil {
		span.SetAttributes(attribute.Float64("gen_ai.request.temperature", *req.Temperature))
	}
	if req.Schema != nil {
		span.SetAttributes(attribute.String("gen_ai.output.type", "json"))
	}
	if !o.content {
		return
	}
	span.SetAttributes(messagesAttribute("gen_ai.input.messages", req.Messages...))
	if req.System != "" {
		span.SetAttributes(instructionsAttribute(req.System))
	}
	if len(req.Tools) > 0 {
		span.SetAttributes(toolsAttribute(req.Tools))
	}
}

func (o *observer) describeReply(span trace.Span, reply chat.Message, err error) {
	const finishKey = attribute.Key("gen_ai.response.finish_reasons")
	span.SetAttributes(attribute.String("heddle.message.id", reply.ID), attribute.String("gen_ai.response.model", reply.Model))
	if reply.StopReason != "" {
		span.SetAttributes(finishKey.StringSlice([]string{reply.StopReason}))
	} else if err != nil {
		span.SetAttributes(finishKey.StringSlice([]string{"error"}))
	}
	if o.content && (err == nil || len(reply.Parts())+len(reply.ToolCalls) > 0) {
		span.SetAttributes(messagesAttribute("gen_ai.output.messages", reply))
	}
}

// describeUsage leaves out the zeros, which mean that the provider did not say.
func describeUsage(span trace.Span, u chat.Usage) {
	set := func(key string, tokens int) {
		if tokens > 0 {
			span.SetAttributes(attribute.Int(key, tokens))
		}
	}
	set("gen_ai.usage.input_tokens", u.InputTokens)
	set("gen_ai.usage.output_tokens", u.OutputTokens)
	set("gen_ai.usage.cache_read.input_tokens", u.CacheReadTokens)
	set("gen_ai.usage.cache_write.input_tokens", u.CacheWriteTokens)
	set("gen_ai.usage.reasoning.output_tokens", u.ReasoningTokens)
}

func (o *observer) toolCall(ctx context.Context, call observe.Call) (context.Context, func(observe.CallEnd)) {
	start := time.Now()
	// A model can invent any number of names, and back ends group by these.
	name := call.Name
	if call.Unknown {
		name = "_UNKNOWN"
	}
	ctx, span := o.tracer.Start(ctx, "execute_tool "+name, trace.WithAttributes(
		operationKey.String("execute_tool"), agentKey.String(call.Graph), conversationKey.String(call.Thread),
		attribute.String("gen_ai.tool.name", call.Name), attribute.String("gen_ai.tool.type", "function"),
		attribute.String("gen_ai.tool.call.id", call.ID)))
	content := o.content && span.IsRecording()
	if args, _ := call.Input.(json.RawMessage); content && args != nil {
		span.SetAttributes(objectAttribute("gen_ai.tool.call.arguments", string(args)))
	}
	return ctx, func(result observe.CallEnd) {
		end := result.End
		o.metrics.toolTime.Record(ctx, time.Since(start).Seconds(), metric.WithAttributes(
			graphLabel.String(call.Graph), o.metrics.tools.label(name), statusOf(result.End)))
		if message, ok := result.Output.(chat.Message); ok && content && end.Err == nil {
			span.SetAttributes(objectAttribute("gen_ai.tool.call.result", message.Text()))
		}
		if end.Err != nil && !o.content {
			end.Err = withheldError{end.Err}
		}
		finish(span, end)
	}
}

// withheldError hides a tool's error text, which is its result and so is content.
type withheldError struct{ error }

func (withheldError) Error() string   { return "the tool call failed" }
func (e withheldError) Unwrap() error { return e.error }
