// Package vault keeps what belongs to threads but lives in the Store: blobs, cached results
// and the state of shared limits. It seals the first two with the threads' cipher, whether or not the
// Store has one of its own.
package vault

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/runowner"
	"github.com/heddle/heddle/store"
)

// The vault's labels under store.Reserved. They are stored.
const (
	chunksLabel = "blobs"       // then the thread; an item for each chunk
	saltsLabel  = "blob-owners" // an item for each thread with blobs, holding its salt
	cachedLabel = "cached"      // then the graph
	limitsLabel = "limits"      // an item for each shared limit
)

// ErrNoStore means that the vault has no Store.
var ErrNoStore = errors.New("this needs a Store; set one in heddle.Config")

// Vault is a Store together with the threads' cipher.
type Vault struct {
	Store      *store.Store
	Cipher     crypt.Cipher
	AllowPlain bool
}

// Holds reports whether a namespace is the vault's.
func Holds(namespace []string) bool {
	return len(namespace) > 1 && namespace[0] == store.Reserved &&
		(namespace[1] == chunksLabel || namespace[1] == saltsLabel || namespace[1] == cachedLabel || namespace[1] == limitsLabel)
}

// value is an item's JSON.
type value struct {
	Encrypted bool   `json:"sealed,omitempty"`
	Data      []byte `json:"data"`
	// For stands for the owner of a cached result, so that an erasure finds it.
	For string `json:"for,omitempty"`
}

func place(namespace []string, key string) []byte {
	return []byte(strings.Join(namespace, "\x00") + "\x00\x00" + key)
}

func (v Vault) sealValue(namespace []string, key string, data []byte) (value, error) {
	if v.Cipher == nil {
		return value{Data: data}, nil
	}
	encrypted, err := v.Cipher.Seal(data, place(namespace, key))
	if err != nil {
		return value{}, fmt.Errorf("encrypt: %w", err)
	}
	return value{Encrypted: true, Data: encrypted}, nil
}

func (v Vault) seal(namespace []string, key string, data []byte) (json.RawMessage, error) {
	item, err := v.sealValue(namespace, key, data)
	if err != nil {
		return nil, err
	}
	return json.Marshal(item)
}

func (v Vault) open(namespace []string, key string, stored json.RawMessage) ([]byte, error) {
	var item value
	err := json.Unmarshal(stored, &item)
	switch {
	case err != nil:
	case item.Encrypted && v.Cipher == nil:
		err = fmt.Errorf("%w: it is encrypted; give the threads' key", crypt.ErrKey)
	case item.Encrypted:
		item.Data, err = v.Cipher.Open(item.Data, place(namespace, key))
	case v.Cipher != nil && !v.AllowPlain:
		err = errors.New("it is not encrypted; if it is older than the key, allow plain records and rekey")
	}
	if err == nil {
		return item.Data, nil
	}
	err = fmt.Errorf("item %q in %q: %w", key, namespace, err)
	if !errors.Is(err, crypt.ErrKey) {
		err = fmt.Errorf("%w: %w", journal.ErrDamaged, err)
	}
	return nil, err
}

func (v Vault) put(ctx context.Context, namespace []string, key string, data []byte, ttl time.Duration) error {
	sealed, err := v.seal(namespace, key, data)
	if err != nil {
		return err
	}
	return v.Store.Put(ctx, namespace, key, sealed, store.TTL(ttl))
}

func (v Vault) get(ctx context.Context, namespace []string, key string) ([]byte, error) {
	item, err := v.Store.Get(ctx, namespace, key)
	if err != nil {
		return nil, asDamage(err)
	}
	return v.open(namespace, key, item.Value)
}

// asDamage makes damage to one of the vault's items that of its thread.
func asDamage(err error) error {
	if errors.Is(err, store.ErrDamaged) {
		return fmt.Errorf("%w: %w", journal.ErrDamaged, err)
	}
	return err
}

// Cached returns a graph's cached result. One that cannot be opened counts as
// absent, since it can be made again.
func (v Vault) Cached(ctx context.Context, graph, key string) (data []byte, found bool, err error) {
	data, err = v.get(ctx, []string{store.Reserved, cachedLabel, graph}, key)
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, journal.ErrDamaged) || errors.Is(err, crypt.ErrKey) {
		return nil, false, nil
	}
	return data, err == nil, err
}

// Cache stores a graph's result.
func (v Vault) Cache(ctx context.Context, graph, key string, data []byte, ttl time.Duration) error {
	namespace := []string{store.Reserved, cachedLabel, graph}
	item, err := v.sealValue(namespace, key, data)
	if err != nil {
		return err
	}
	item.For = ownerTag(runowner.Of(ctx))
	sealed, err := json.Marshal(item)
	if err != nil {
		return err
	}
	return v.Store.Put(ctx, namespace, key, sealed, store.TTL(ttl))
}

func ownerTag(owner string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(owner))) }

// ForgetCached removes an owner's cached results, or everyone's, and those of format 1, which do not say whose they are.
func (v Vault) ForgetCached(ctx context.Context, owner string, dryRun bool) (removed int, _ error) {
	for item, err := range v.Store.All(ctx, []string{store.Reserved, cachedLabel}) {
		if err != nil {
			return removed, err
		}
		if tag := gjson.GetBytes(item.Value, "for").Str; owner != "" && tag != "" && tag != ownerTag(owner) {
			continue
		}
		removed++
		if dryRun {
			continue
		}
		if err := v.Store.Delete(ctx, item.Namespace, item.Key); err != nil {
			return removed, err
		}
	}
	return removed, nil
}

// Rekey seals every blob anew and forgets the cached results. It hands the
// error of each item to failed, and goes on if that returns nil.
func (v Vault) Rekey(ctx context.Context, failed func(error) error) error {
	for _, label := range []string{saltsLabel, chunksLabel} {
		for item, err := range v.Store.All(ctx, []string{store.Reserved, label}) {
			if err == nil {
				err = v.reseal(ctx, item.Namespace, item.Key)
			}
			if err := failed(asDamage(err)); err != nil {
				return err
			}
		}
	}
	return v.Store.DeleteAll(ctx, []string{store.Reserved, cachedLabel})
}

func (v Vault) reseal(ctx context.Context, namespace []string, key string) error {
	_, err := v.Store.Update(ctx, namespace, key, func(old json.RawMessage) (json.RawMessage, error) {
		if old == nil {
			return nil, nil
		}
		data, err := v.open(namespace, key, old)
		if err != nil {
			return nil, err
		}
		return v.seal(namespace, key, data)
	})
	return err
}

// StoreEncrypted reports whether the Store has a cipher of its own.
func (v Vault) StoreEncrypted() bool { return v.Store != nil && v.Store.Encrypted() }
