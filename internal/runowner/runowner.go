// Package runowner says which owner a run works for. That confines the run's Store to
// the owner's part. It is a context value so that it also confines any run that a node starts.
package runowner

import "context"

type key struct{}

// With returns a context whose runs work for owner.
func With(ctx context.Context, owner string) context.Context {
	return context.WithValue(ctx, key{}, owner)
}

// Of returns the owner that the run under ctx works for, or "" if it sees the whole Store.
func Of(ctx context.Context) string {
	owner, _ := ctx.Value(key{}).(string)
	return owner
}
