package vault

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/test/proof/memcap"
	"github.com/heddle/heddle/store"
)

// FuzzBlob stores any bytes and reads them back, follows the references in
// them, and then reads them as the stored item and as the first chunk of a blob of any size.
func FuzzBlob(f *testing.F) {
	cipher, err := crypt.AESGCM(bytes.Repeat([]byte{7}, 32))
	if err != nil {
		f.Fatal(err)
	}
	f.Add([]byte(`[{"heddle_blob":"0123456789abcdef0123456789abcdef","size":9999999999}]`), int64(-1), false)
	f.Add([]byte(`{"sealed":true,"data":"AAAA"}`), int64(1<<62), true)
	f.Add([]byte(`{"data":"AAAA"}`), int64(MaxBlobBytes), false)
	f.Add([]byte("short"), int64(6), false)
	f.Add([]byte{}, int64(0), true)
	f.Fuzz(func(t *testing.T, data []byte, size int64, encrypted bool) {
		ctx, v := t.Context(), Vault{}
		v.Store, err = store.New(memory.New().Store(), store.Config{})
		if err != nil {
			t.Fatal(err)
		}
		if encrypted {
			v.Cipher = cipher
		}
		ref, err := v.PutBlob(ctx, "t", data)
		if got, unread := v.Blob(ctx, "t", ref); errors.Join(err, unread) != nil || !bytes.Equal(got, data) {
			t.Fatalf("it came back as %q: %v, %v", got, err, unread)
		}
		read := func(ref Ref) {
			var got []byte
			if spent := memcap.Allocated(func() { got, err = v.Blob(ctx, "t", ref) }); spent > 4<<20+100*uint64(len(data)) {
				t.Fatalf("reading %v allocated %d MiB", ref, spent>>20)
			}
			known := errors.Is(err, checkpoint.ErrNotFound) || errors.Is(err, journal.ErrDamaged) || errors.Is(err, crypt.ErrKey)
			if err == nil && int64(len(got)) != ref.Size || err != nil && !known {
				t.Fatalf("%v gave %d bytes and %v", ref, len(got), err)
			}
		}
		for _, mentioned := range append(Mentions(data), Ref{ref.ID, size}) {
			read(mentioned)
		}
		if v.Store.Put(ctx, chunksOf("t"), ref.Keys()[0], json.RawMessage(data)) == nil {
			read(ref)
		}
		if err := v.PutPiece(ctx, "t", Piece{Key: fmt.Sprintf("%s.%d.0", ref.ID, size), Data: data}); err != nil {
			t.Fatal(err)
		}
		read(Ref{ref.ID, size})
	})
}
