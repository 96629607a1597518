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
)

// How something ended. Only statusError marks a span as failed.
const (
	statusOK         = "ok"
	statusError      = "error"
	statusPaused     = "paused"
	statusCancelled  = "cancelled"
	statusSleeping   = "sleeping"
	statusHandedOver = "handed_over"
	statusConflict   = "conflict"
)

// other is OpenTelemetry's word for a value that has no name of its own.
const other = "_OTHER"

const maxErrorBytes = 4 << 10

// runStatus tells from the thread's status and the call's error how a run ended.
func runStatus(thread heddle.Status, err error) string {
	switch {
	case thread == heddle.StatusBusy:
		return statusHandedOver
	case thread == heddle.StatusInterrupted && err == nil:
		return statusPaused
	case thread == heddle.StatusInterrupted && errors.Is(err, context.Canceled):
		return statusCancelled
	case thread == heddle.StatusError || err != nil:
		return statusError
	case thread == heddle.StatusSleeping:
		return statusSleeping
	}
	return statusOK
}

// statusOf tells how the work under ctx ended. Running out of time is a failure,
// and being cancelled is not.
func statusOf(ctx context.Context, err error) string {
	switch {
	case err == nil:
		return statusOK
	case errors.Is(err, heddle.ErrPaused):
		return statusPaused
	case errors.Is(ctx.Err(), context.Canceled):
		return statusCancelled
	}
	return statusError
}

// finish ends a span.
func finish(span trace.Span, status string, err error) {
	span.SetAttributes(attribute.String("heddle.status", status))
	if status == statusError && span.IsRecording() {
		text := ""
		if err != nil {
			text = cut(err.Error(), maxErrorBytes)
		}
		span.SetAttributes(attribute.String("error.type", errorType(err)))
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
