package vault

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/heddle/heddle/store"
)

// namedPrefix keeps names apart from the keys of chunks, which start with hex digits.
const namedPrefix = "named."

// PutNamed stores a small value under a name. It lies among the thread's chunks, so
// it is copied, exported and removed with them.
func (v Vault) PutNamed(ctx context.Context, thread, name string, data []byte) error {
	if _, err := v.ensureSalt(ctx, thread, []byte(rand.Text())); err != nil {
		return err
	}
	return v.put(ctx, chunksOf(thread), namedPrefix+name, data, 0)
}

// Named returns what PutNamed stored, or nil.
func (v Vault) Named(ctx context.Context, thread, name string) ([]byte, error) {
	data, err := v.get(ctx, chunksOf(thread), namedPrefix+name)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return data, err
}
