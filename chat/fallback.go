package chat

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/calltrace"
)

// Fallback returns a model that asks each of these in turn, until one answers.
// Every call starts with the first. A call that fails stays in the run's trace,
// with the reason.
//
// [ErrRefused] and [ErrCutOff] are a model's answer, so they are returned as they
// are. If all fail, the error wraps each one's, and a node retries it if any might pass.
func Fallback(first Model, others ...Model) Model {
	return &fallback{append([]Model{first}, others...)}
}

type fallback struct{ models []Model }

func (f *fallback) Generate(ctx context.Context, req Request) (reply Message, err error) {
	if slices.Contains(f.models, nil) {
		return Message{}, &Error{Kind: ErrBadRequest, Err: errors.New("a model given to Fallback is nil")}
	}
	var failures fallbackError
	for i, model := range f.models {
		modelCtx := ctx
		if i < len(f.models)-1 {
			modelCtx = calltrace.WithRetried(ctx)
		}
		reply, err = model.Generate(modelCtx, req)
		if err == nil || ctx.Err() != nil || !worthAnotherModel(err) {
			return reply, err
		}
		failures.errs = append(failures.errs, err)
	}
	return reply, &failures
}

func worthAnotherModel(err error) bool {
	return !errors.Is(err, ErrRefused) && !errors.Is(err, ErrCutOff) && !errors.Is(err, heddle.ErrPaused)
}

// fallbackError holds each model's error. A node would take the first one's word
// on whether to retry, so this answers for all.
type fallbackError struct{ errs []error }

func (e *fallbackError) Error() string {
	var texts []string
	for _, err := range e.errs {
		texts = append(texts, err.Error())
	}
	return "every model failed: " + strings.Join(texts, "; then ")
}

func (e *fallbackError) Unwrap() []error { return e.errs }

func (e *fallbackError) Permanent() bool { return len(e.waits()) == 0 }

func (e *fallbackError) RetryAfter() time.Duration {
	if e.Permanent() {
		return 0
	}
	return slices.Min(e.waits())
}

// waits returns how long each model that might still answer has asked to be left alone.
func (e *fallbackError) waits() (waits []time.Duration) {
	for _, err := range e.errs {
		var marked interface{ Permanent() bool }
		if errors.As(err, &marked) && marked.Permanent() {
			continue
		}
		var wait time.Duration
		var delayed interface{ RetryAfter() time.Duration }
		if errors.As(err, &delayed) {
			wait = delayed.RetryAfter()
		}
		waits = append(waits, wait)
	}
	return waits
}
