package engine

import (
	"cmp"
	"context"
	"errors"

	"github.com/heddle/heddle/internal/vault"
)

// Vault returns the place of the threads' blobs and cached results.
func (rt *Runtime) Vault() vault.Vault {
	return vault.Vault{Store: cmp.Or(rt.VaultStore, rt.Store), Cipher: rt.Cipher, AllowPlain: rt.AllowPlain}
}

// blobScope says whose blobs a context reaches.
type blobScope struct {
	runtime *Runtime
	thread  string
	// within is the attempt that the scope was made in. A later one has its own thread.
	within *attempt
}

type blobScopeKey struct{}

// BlobContext returns a context that reaches a thread's blobs.
func (rt *Runtime) BlobContext(ctx context.Context, thread string) context.Context {
	within, _ := attemptOf(ctx) // nil outside a node
	return context.WithValue(ctx, blobScopeKey{}, blobScope{rt, thread, within})
}

// BlobsOf returns the vault and the thread whose blobs a context reaches.
func BlobsOf(ctx context.Context) (vault.Vault, string, error) {
	a, _ := attemptOf(ctx) // nil outside a node
	scope, bound := ctx.Value(blobScopeKey{}).(blobScope)
	switch {
	case a != nil && (!bound || scope.within != a):
		r := a.task.level.run
		scope = blobScope{runtime: r.runtime, thread: r.log.Thread}
	case !bound:
		return vault.Vault{}, "", errors.New("this needs the context of a running node, or one from Thread.BlobContext")
	}
	if scope.runtime.Store == nil {
		return vault.Vault{}, "", vault.ErrNoStore
	}
	return scope.runtime.Vault(), scope.thread, checkThreadID(scope.thread)
}
