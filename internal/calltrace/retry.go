package calltrace

import (
	"context"
	"slices"
	"sync"
)

type retriedKey struct{}

// WithRetried says that the caller deals with a failed model call under ctx.
func WithRetried(ctx context.Context) context.Context {
	return context.WithValue(ctx, retriedKey{}, true)
}

// Retried reports whether a failed model call is tried again by its caller: a node
// with several attempts, or a fallback. The model should then send one request.
func Retried(ctx context.Context) bool {
	if ctx.Value(retriedKey{}) != nil {
		return true
	}
	t, ok := taskOf(ctx)
	return ok && t.Retries()
}

// Resends collects why the requests of one model call were sent again.
type Resends struct {
	mu     sync.Mutex
	causes []error
}

type resendsKey struct{}

// WithResends returns the context of a model call whose resends go into r.
func WithResends(ctx context.Context, r *Resends) context.Context {
	return context.WithValue(ctx, resendsKey{}, r)
}

// NoteResend says that the model call under ctx sends a request again, after a failure.
func NoteResend(ctx context.Context, cause error) {
	if r, ok := ctx.Value(resendsKey{}).(*Resends); ok {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.causes = append(r.causes, cause)
	}
}

// Causes returns the failures so far, oldest first.
func (r *Resends) Causes() []error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.causes)
}
