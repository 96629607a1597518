package calltrace

import "context"

// Usage is what one model call took.
type Usage struct {
	Model                             string
	InputTokens, OutputTokens         int
	CacheReadTokens, CacheWriteTokens int
}

// ModelCalls returns the model calls in the trace of the task that ctx belongs
// to, oldest first. They include those of its attempts that failed or paused.
func ModelCalls(ctx context.Context) []Usage {
	if t, ok := taskOf(ctx); ok {
		return t.ModelCalls()
	}
	return nil
}

type pricingKey struct{}

// WithPricing says what the model calls under ctx cost, for their trace.
func WithPricing(ctx context.Context, costOf func(Usage) float64) context.Context {
	return context.WithValue(ctx, pricingKey{}, costOf)
}

// CostOf returns what a model call under ctx cost, or 0 if nobody has said.
func CostOf(ctx context.Context, used Usage) float64 {
	if costOf, ok := ctx.Value(pricingKey{}).(func(Usage) float64); ok {
		return costOf(used)
	}
	return 0
}
