package heddle

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/archive"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/vault"
)

// ErrArchive means that the input of [Storage.Import] is cut short, was changed,
// or is not an archive that this program reads.
var ErrArchive = archive.ErrDamaged

// ExportOptions say what [Storage.Export] writes.
type ExportOptions struct {
	// Threads selects the threads, by default all.
	Threads ThreadQuery
	// Items adds all of the Store's items.
	Items bool
	// Cipher encrypts the archive, names and metadata included. The default is [Config].Cipher.
	Cipher crypt.Cipher
	// Decrypt writes the archive in clear, even from encrypted storage.
	Decrypt bool
}

// ArchiveResult counts what [Storage.Export] or [Storage.Import] moved.
type ArchiveResult struct {
	Threads int `json:"threads"`
	Items   int `json:"items"`
	// Skipped counts the threads and items left out by [ImportOptions].SkipExisting.
	Skipped int `json:"skipped,omitempty"`
}

// Export writes whole threads to an archive, with their history, metadata, times
// and blobs, holding one thread's records in memory at a time. Each thread is as
// it was at one moment; one with a live run is as a crash would have left it.
func (s *Storage) Export(ctx context.Context, to io.Writer, opts ExportOptions) (result ArchiveResult, err error) {
	rt := s.runtime
	cipher := cmp.Or(opts.Cipher, rt.Cipher)
	secretItems := opts.Items && rt.Vault().StoreEncrypted()
	switch {
	case opts.Items && rt.Store == nil:
		return result, invalid("exporting items: %w", vault.ErrNoStore)
	case opts.Decrypt && opts.Cipher != nil:
		return result, invalid("give the archive a Cipher or ask to Decrypt, not both")
	case opts.Decrypt:
		cipher = nil
		secretItems = false
	case secretItems && cipher == nil:
		return result, invalid("the Store is encrypted and the archive would be in clear; give it a key, or ask to decrypt")
	}
	w, err := archive.NewWriter(to, cipher)
	if err != nil {
		return result, err
	}
	var skips engine.Skips
	err = s.each(ctx, opts.Threads, &skips, func(thread string) error {
		err := rt.Export(ctx, w, thread, rt.Cipher != nil && !opts.Decrypt)
		if err == nil {
			result.Threads++
		}
		return err
	})
	if err == nil && opts.Items {
		result.Items, err = rt.ExportItems(ctx, w, secretItems, &skips)
	}
	if err == nil {
		err = w.End()
	}
	return result, skips.With(err)
}

// ImportOptions say how [Storage.Import] stores an archive.
type ImportOptions struct {
	// IDs, unless nil, takes only these threads, and no Store items.
	IDs []string
	// A thread or item that is already there is left alone and reported as
	// [ErrExists]. SkipExisting only counts it, and Replace overwrites it.
	SkipExisting, Replace bool
	// Cipher opens an encrypted archive. The default is [Config].Cipher.
	Cipher crypt.Cipher
	// Decrypt lets what was encrypted be stored in clear, where this storage has no cipher.
	Decrypt bool
}

// Import stores the threads and items of an archive, sealed with this storage's
// own cipher. Each thread arrives whole or not at all. If the archive is cut
// short or damaged, those before that point stay and the error is [ErrArchive].
// A run that was under way is left for [Recover].
func (s *Storage) Import(ctx context.Context, from io.Reader, opts ImportOptions) (ArchiveResult, error) {
	if opts.SkipExisting && opts.Replace {
		return ArchiveResult{}, invalid("ask to skip or to replace what exists, not both")
	}
	im := &engine.Importer{
		Runtime:        s.runtime,
		IDs:            opts.IDs,
		SkipExisting:   opts.SkipExisting,
		Replace:        opts.Replace,
		Decrypt:        opts.Decrypt,
		StoreEncrypted: s.runtime.Vault().StoreEncrypted(),
		Near:           map[string]string{},
	}
	err := archive.Read(from, cmp.Or(opts.Cipher, s.runtime.Cipher), func(f *archive.Frame) error { return im.Take(ctx, f) })
	for _, id := range opts.IDs {
		if err == nil && !slices.Contains(im.Seen, id) {
			missing := fmt.Errorf("thread %q in the archive: %w", id, ErrNotFound)
			if near, ok := im.Near[id]; ok {
				missing = fmt.Errorf("%w; did you mean %q?", missing, near)
			}
			err = im.Skips.Add(missing)
		}
	}
	return ArchiveResult{Threads: im.Threads, Items: im.Items, Skipped: im.Skipped}, im.Skips.With(err)
}
