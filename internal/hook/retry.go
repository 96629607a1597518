package hook

import "context"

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
	t, ok := ctx.Value(Key{}).(interface{ Retries() bool })
	return ok && t.Retries()
}
