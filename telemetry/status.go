package telemetry

import (
	"context"
	"errors"
	"strings"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/observe"
)

// other is OpenTelemetry's word for a value that has no name of its own.
const other = "_OTHER"

const maxErrorBytes = 4 << 10

// statusOf returns the label that says how work ended.
func statusOf(end observe.End) attribute.KeyValue { return statusLabel.String(string(end.Outcome)) }

// finish ends a span. Only a failure marks it as an error.
func finish(span trace.Span, end observe.End) {
	span.SetAttributes(attribute.String("heddle.status", string(end.Outcome)))
	if end.Outcome == observe.Failed && span.IsRecording() {
		text := ""
		if end.Err != nil {
			text = cut(end.Err.Error(), maxErrorBytes)
		}
		span.SetAttributes(attribute.String("error.type", errorType(end.Err)))
		span.SetStatus(codes.Error, text)
	}
	span.End()
}

var errorTypes = []struct {
	err  error
	name string
}{
	{context.DeadlineExceeded, "timeout"},
	{chat.ErrRateLimited, "rate_limited"},
	{chat.ErrUnavailable, "unavailable"},
	{chat.ErrTooLong, "too_long"},
	{chat.ErrBadRequest, "bad_request"},
	{chat.ErrCutOff, "cut_off"},
	{chat.ErrRefused, "refused"},
	{chat.ErrBadOutput, "bad_output"},
	{heddle.ErrStepLimit, "step_limit"},
	{heddle.ErrWriteConflict, "write_conflict"},
	{heddle.ErrBusy, "busy"},
	{heddle.ErrLost, "lost"},
}

func errorType(err error) string {
	for _, known := range errorTypes {
		if errors.Is(err, known.err) {
			return known.name
		}
	}
	return other
}

// cut returns text as valid UTF-8, which OTLP demands, and marks where it was cut
// if it is longer than limit.
func cut(text string, limit int) string {
	if len(text) <= limit {
		return strings.ToValidUTF8(text, "\uFFFD")
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
