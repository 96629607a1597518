package hook

import (
	"context"
	"sync"
	"time"
)

// StoreShield keeps a replayed task from changing any Store.
type StoreShield struct {
	// Written has the rows that the task would have written, by path.
	Written sync.Map
	// Read hears of each read of users' items, with the time at which the newest was written, or zero.
	Read func(updated time.Time)
	// MayEmbed returns an error unless the Store may call its Embedder.
	MayEmbed func() error
}

type storeShieldKey struct{}

// WithStoreShield puts every Store that is used under ctx behind a shield.
func WithStoreShield(ctx context.Context, shield *StoreShield) context.Context {
	return context.WithValue(ctx, storeShieldKey{}, shield)
}

// StoreShieldOf returns that shield, or nil.
func StoreShieldOf(ctx context.Context) *StoreShield {
	shield, _ := ctx.Value(storeShieldKey{}).(*StoreShield)
	return shield
}
