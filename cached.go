package heddle

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/runowner"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/vault"
)

const maxCachedBytes = 2 << 20

// Cached returns the result that fn gave for this key and type in any thread of
// the graph, or calls fn and keeps its result in [Config].Store for ttl, where
// zero means for ever. An error is not kept. Tasks that miss at the same time
// each call fn, so it is for saving work; for side effects use [Once].
//
// Each subgraph has results of its own, which its parent does not see.
//
// The key is any text, and must hold all that the result depends on, such as the
// tenant. A result is up to 2 MiB of JSON, and is encrypted if the threads are.
// fn should not write to the state, since a hit would not.
func Cached[T any](ctx context.Context, key string, ttl time.Duration, fn func(ctx context.Context) (T, error)) (result T, err error) {
	in, outside := engine.InfoOf(ctx)
	codec, err := state.CodecFor(reflect.TypeFor[T]())
	err = errors.Join(outside, err)
	if err == nil && in.Runtime.Store == nil {
		err = vault.ErrNoStore
	} else if ttl < 0 {
		err = invalid("the ttl is negative; give zero for ever")
	}
	if err != nil {
		return result, Permanent(fmt.Errorf("Cached: %w", err))
	}
	v := in.Runtime.Vault()
	graph := in.Runtime.Graph.Name
	name := cachedName(in, runowner.Of(ctx), codec.Type(), key)
	data, found, err := v.Cached(ctx, graph, name)
	if err != nil {
		return result, fmt.Errorf("Cached: %w", err)
	}
	if found {
		if value, err := codec.Decode(data); err == nil { // otherwise T has changed since
			return as[T](value), noteCacheHit(ctx, name)
		}
	}
	if shield := engine.ShieldOf(ctx); shield != nil {
		shield.NoteCacheMiss()
	}
	result, err = fn(engine.Within(ctx, name))
	if err != nil {
		return result, err
	}
	item := state.Item{Value: result}
	err = codec.EncodeItem(&item, in.Runtime.Strict)
	if err == nil && len(item.JSON) > maxCachedBytes {
		err = fmt.Errorf("it takes %d bytes, and the limit is %d; cache it in parts", len(item.JSON), maxCachedBytes)
	}
	if err != nil {
		return result, Permanent(fmt.Errorf("Cached: the result cannot be stored: %w", err))
	}
	if err := v.Cache(ctx, graph, name, item.JSON, ttl); err != nil {
		return result, fmt.Errorf("Cached: %w", err)
	}
	return as[T](item.Value), nil
}

// noteCacheHit tells a replay that the model calls which made a result are not made again.
func noteCacheHit(ctx context.Context, name string) error {
	if shield := engine.ShieldOf(ctx); shield != nil {
		return shield.Recalled(ctx, name)
	}
	return nil
}

// cachedName returns the name under which a task's result is stored.
func cachedName(task engine.Info, owner string, result reflect.Type, key string) string {
	text := fmt.Sprintf("%q %q %s", owner, result, key)
	if top := task.Runtime.Graph; task.Graph != top {
		// The graph's name alone is not enough, since two subgraphs may have the same.
		path := strings.Join(top.PathTo(task.Graph), "/")
		text = fmt.Sprintf("subgraph %q %q %s", path, task.Graph.Name, text)
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
}
