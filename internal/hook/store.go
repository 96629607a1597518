package hook

import "context"

type storeLabelKey struct{}

// WithStoreLabel confines the Store of the runs under ctx to one top-level label.
func WithStoreLabel(ctx context.Context, label string) context.Context {
	return context.WithValue(ctx, storeLabelKey{}, label)
}

// StoreLabel returns that label, or "" if runs see the whole Store.
func StoreLabel(ctx context.Context) string {
	label, _ := ctx.Value(storeLabelKey{}).(string)
	return label
}
