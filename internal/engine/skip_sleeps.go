package engine

import "context"

type skipSleepsKey struct{}

// SkipSleeps makes each Sleep of the runs under ctx end at once.
func SkipSleeps(ctx context.Context) context.Context {
	return context.WithValue(ctx, skipSleepsKey{}, true)
}

// SkipsSleeps reports whether ctx comes from SkipSleeps.
func SkipsSleeps(ctx context.Context) bool { return ctx.Value(skipSleepsKey{}) != nil }
