package vault

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/store"
)

const (
	// MaxBlobBytes bounds a blob, which is held in memory whole.
	MaxBlobBytes = 1 << 30
	chunkBytes   = 1 << 20

	// grace is how long a blob is kept without its thread, since it can be stored before that is.
	grace = 24 * time.Hour
	// saltRefresh is how often a new blob rewrites its thread's salt, whose time so tells when the last blob came.
	saltRefresh = time.Hour
)

// Ref names one of a thread's blobs.
type Ref struct {
	ID   string
	Size int64
}

var (
	validID = regexp.MustCompile(`^[0-9a-f]{32}$`)
	// mention matches the JSON of a heddle.Blob.
	mention = regexp.MustCompile(`\{"heddle_blob":"([0-9a-f]{32})","size":(\d{1,10})\}`)
)

// Mentions returns the blobs that some stored JSON refers to.
func Mentions(data []byte) (refs []Ref) {
	if !bytes.Contains(data, []byte(`"heddle_blob"`)) {
		return nil
	}
	for _, match := range mention.FindAllSubmatch(data, -1) {
		size, _ := strconv.ParseInt(string(match[2]), 10, 64) // ten digits fit
		refs = append(refs, Ref{string(match[1]), size})
	}
	return refs
}

// Keys returns the keys of a blob's chunks, of which there is at least one.
func (r Ref) Keys() []string {
	keys := make([]string, max(1, (r.Size+chunkBytes-1)/chunkBytes))
	for i := range keys {
		keys[i] = fmt.Sprintf("%s.%d.%d", r.ID, r.Size, i)
	}
	return keys
}

func chunksOf(thread string) []string { return []string{store.Reserved, chunksLabel, thread} }

func salts() []string { return []string{store.Reserved, saltsLabel} }

// ensureSalt returns a thread's salt, and stores fresh as that if it has none. The salt also shows that the thread has blobs.
func (v Vault) ensureSalt(ctx context.Context, thread string, fresh []byte) (salt []byte, err error) {
	item, err := v.Store.Get(ctx, salts(), thread)
	if err == nil && time.Since(item.Updated) < saltRefresh {
		return v.open(salts(), thread, item.Value)
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, asDamage(err)
	}
	stored, err := v.Store.Update(ctx, salts(), thread, func(old json.RawMessage) (json.RawMessage, error) {
		if old != nil {
			return old, nil
		}
		return v.seal(salts(), thread, fresh)
	})
	if err != nil {
		return nil, err
	}
	return v.open(salts(), thread, stored)
}

// PutBlob stores data for a thread. Its id is a hash of the data, salted so
// that the names in the Store, which are in clear, do not confirm a guess at it.
func (v Vault) PutBlob(ctx context.Context, thread string, data []byte) (Ref, error) {
	salt, err := v.ensureSalt(ctx, thread, []byte(rand.Text()))
	if err != nil {
		return Ref{}, err
	}
	mac := hmac.New(sha256.New, salt)
	mac.Write(data)
	ref := Ref{hex.EncodeToString(mac.Sum(nil)[:16]), int64(len(data))}
	for _, key := range ref.Keys() {
		n := min(len(data), chunkBytes)
		if err := v.put(ctx, chunksOf(thread), key, data[:n], 0); err != nil {
			return Ref{}, err
		}
		data = data[n:]
	}
	return ref, nil
}

// Blob returns the data of one of a thread's blobs.
func (v Vault) Blob(ctx context.Context, thread string, ref Ref) ([]byte, error) {
	missing := fmt.Errorf("%w in thread %q; a blob can be read only in the thread that stored it", checkpoint.ErrNotFound, thread)
	if !validID.MatchString(ref.ID) || ref.Size < 0 || ref.Size > MaxBlobBytes {
		return nil, missing
	}
	var data []byte
	for _, key := range ref.Keys() {
		chunk, err := v.get(ctx, chunksOf(thread), key)
		if errors.Is(err, store.ErrNotFound) {
			return nil, missing
		}
		if err != nil {
			return nil, err
		}
		if want := min(ref.Size-int64(len(data)), chunkBytes); int64(len(chunk)) != want {
			return nil, fmt.Errorf("%w %q: chunk %s has %d bytes, not %d", journal.ErrDamaged, thread, key, len(chunk), want)
		}
		if data == nil { // the key holds the size, so by now that is known to be true
			data = make([]byte, 0, ref.Size)
		}
		data = append(data, chunk...)
	}
	return data, nil
}

// Piece is a chunk, free of its thread and cipher. One without a key is the salt.
type Piece struct {
	_    struct{} `cbor:",toarray"`
	Key  string
	Data []byte
}

// Pieces yields all that is stored of a thread's blobs, the salt first. It can
// go on after a piece that is damaged.
func (v Vault) Pieces(ctx context.Context, thread string) iter.Seq2[Piece, error] {
	return func(yield func(Piece, error) bool) {
		if v.Store == nil {
			return
		}
		salt, err := v.get(ctx, salts(), thread)
		if !errors.Is(err, store.ErrNotFound) && !yield(Piece{Data: salt}, err) {
			return
		}
		for item, err := range v.Store.All(ctx, chunksOf(thread)) {
			piece := Piece{Key: item.Key}
			if err == nil {
				piece.Data, err = v.open(item.Namespace, item.Key, item.Value)
			}
			if !yield(piece, asDamage(err)) {
				return
			}
		}
	}
}

// PutPiece gives a thread a piece of another's.
func (v Vault) PutPiece(ctx context.Context, thread string, piece Piece) (err error) {
	switch {
	case v.Store == nil:
		return ErrNoStore
	case piece.Key == "":
		_, err = v.ensureSalt(ctx, thread, piece.Data)
		return err
	}
	return v.put(ctx, chunksOf(thread), piece.Key, piece.Data, 0)
}

// RemoveBlobs removes all of a thread's blobs. The salt goes last, so a removal that fails is found again.
func (v Vault) RemoveBlobs(ctx context.Context, thread string) error {
	if err := v.Store.DeleteAll(ctx, chunksOf(thread)); err != nil {
		return err
	}
	return v.Store.Delete(ctx, salts(), thread)
}

// ThreadsWithOldBlobs yields the threads that have blobs, but have stored none for a day.
func (v Vault) ThreadsWithOldBlobs(ctx context.Context) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for item, err := range v.Store.All(ctx, salts()) {
			if (err != nil || time.Since(item.Updated) > grace+saltRefresh) && !yield(item.Key, asDamage(err)) {
				return
			}
		}
	}
}
