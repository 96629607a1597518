package chat

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/vault"
)

const (
	// blobKey is the field of an image or file block that refers to its data.
	blobKey = "blob"
	// maxLoadedBytes bounds the stored attachments of one request, which are held in memory.
	maxLoadedBytes = 64 << 20
)

// Stored returns an image or file block with its Data moved to a [heddle.Blob] of
// the thread that ctx belongs to, so that the conversation holds only a reference.
// A model made by [NewModel] reads the data back for each request. Any other
// block is returned as it is.
func (b Block) Stored(ctx context.Context) (Block, error) {
	stored := b.standard()
	if stored.Type != BlockImage && stored.Type != BlockFile || len(stored.Data) == 0 {
		return b, nil
	}
	blob, err := heddle.NewBlob(ctx, stored.Data)
	if err != nil {
		return b, err
	}
	ref, err := json.Marshal(blob)
	if err != nil {
		return b, err
	}
	if stored.MIMEType == "" {
		stored.MIMEType, _, _ = strings.Cut(http.DetectContentType(stored.Data), ";")
	}
	extra := map[string]json.RawMessage{}
	maps.Copy(extra, stored.Extra)
	extra[blobKey] = ref
	stored.Data = nil
	stored.Extra = extra
	return stored, nil
}

// Blob returns the data of a block made by [Block.Stored], and otherwise the zero Blob.
func (b Block) Blob() heddle.Blob[[]byte] {
	var blob heddle.Blob[[]byte]
	ref := b.Extra[blobKey]
	if ref == nil || b.Type != BlockImage && b.Type != BlockFile || json.Unmarshal(ref, &blob) != nil || blob.ID == "" || blob.Size < 0 {
		return heddle.Blob[[]byte]{}
	}
	return blob
}

func (b Block) isStored() bool { return b.Blob().ID != "" }

// withBlobs returns the messages with the data of their stored attachments, the
// newest first while there is room.
func withBlobs(ctx context.Context, messages []Message) ([]Message, error) {
	hasStored := func(m Message) bool { return slices.ContainsFunc(m.Blocks, Block.isStored) }
	if !slices.ContainsFunc(messages, hasStored) {
		return messages, nil
	}
	messages = slices.Clone(messages)
	room := int64(maxLoadedBytes)
	for i, m := range slices.Backward(messages) {
		blocks := slices.Clone(m.Blocks)
		for j, b := range blocks {
			if !b.isStored() {
				continue
			}
			loaded, err := b.loaded(ctx, room)
			if err != nil {
				return nil, err
			}
			blocks[j] = loaded
			room -= int64(len(loaded.Data))
		}
		messages[i].Blocks = blocks
	}
	return messages, nil
}

// loaded returns a stored block with its data. If that cannot ever be had it
// returns a note, since an error would come again on every later turn.
func (b Block) loaded(ctx context.Context, room int64) (Block, error) {
	note := func(reason string) Block {
		return Text(fmt.Sprintf("[The %s is not shown: %s.]", strings.TrimSpace(string(b.Type)+" "+b.Filename), reason))
	}
	blob := b.Blob()
	if blob.Size > room {
		return note("the conversation's attachments are too large together"), nil
	}
	data, err := blob.Get(ctx)
	if errors.Is(err, heddle.ErrNotFound) || errors.Is(err, heddle.ErrDamaged) || errors.Is(err, vault.ErrNoStore) {
		return note("this thread does not have its data"), nil
	}
	if err != nil {
		return b, fmt.Errorf("chat: read an attachment: %w", err)
	}
	b.Data = data
	b.Extra = maps.Clone(b.Extra)
	delete(b.Extra, blobKey)
	return b, nil
}
