// Package storeshield keeps a replayed task from changing any Store. The shield is a
// context value because a node may use a Store that the engine has never seen.
package storeshield

import (
	"context"
	"sync"
	"time"
)

// Shield is what the engine and a Store share while one task is replayed.
type Shield struct {
	// Written has the rows that the task would have written, by path.
	Written sync.Map
	// Read hears of each read of users' items, with the time at which the newest was written, or zero.
	Read func(updated time.Time)
	// MayEmbed returns an error unless the Store may call its Embedder.
	MayEmbed func() error
}

type key struct{}

// With puts every Store that is used under ctx behind a shield.
func With(ctx context.Context, shield *Shield) context.Context {
	return context.WithValue(ctx, key{}, shield)
}

// Of returns that shield, or nil.
func Of(ctx context.Context) *Shield {
	shield, _ := ctx.Value(key{}).(*Shield)
	return shield
}
