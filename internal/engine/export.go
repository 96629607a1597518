package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/archive"
	"github.com/heddle/heddle/internal/vault"
)

// An archive is a series of frames of bounded size. A thread's first frame has its row. Then
// come its blobs and its records, and its last frame is marked as done. import.go reads them.

// Export appends a thread to an archive. A live run is saved as its crash would
// leave it. With secret, an import will not store the thread in clear unasked.
func (rt *Runtime) Export(ctx context.Context, w *archive.Writer, thread string, secret bool) error {
	row, entries, err := rt.readWhole(ctx, thread, false)
	if err != nil {
		return err
	}
	out := frameWriter{archive: w, frame: archive.Frame{Secret: secret, Thread: archivedRow(row, time.Now())}}

	for piece, err := range rt.Vault().Pieces(ctx, thread) {
		if err != nil {
			return fmt.Errorf("the blobs of thread %q: %w", thread, err)
		}
		out.frame.Pieces = append(out.frame.Pieces, piece)
		if err := out.added(len(piece.Data)); err != nil {
			return err
		}
	}
	for _, entry := range entries {
		out.frame.Entries = append(out.frame.Entries, entry)
		if err := out.added(len(entry.Key) + len(entry.Body)); err != nil {
			return err
		}
	}

	out.frame.Done = true
	return w.Write(out.frame)
}

// archivedRow returns a thread's row as an archive keeps it.
func archivedRow(row checkpoint.Thread, now time.Time) *archive.Thread {
	thread := &archive.Thread{
		ID:      row.ID,
		Seq:     row.Seq,
		Graph:   row.Graph,
		Phase:   row.Phase,
		Labels:  withoutCancel(row.Labels),
		Created: row.Created.UnixMicro(),
		Updated: row.Updated.UnixMicro(),
	}
	switch {
	case row.Owner != "":
		// Its holder does not come along, so the thread is overdue wherever it is imported.
		thread.Due = thread.Updated
	case row.DueIn != 0:
		thread.Due = now.Add(row.DueIn).UnixMicro()
	}
	return thread
}

// ExportItems appends the Store's items to an archive, and returns how many.
func (rt *Runtime) ExportItems(ctx context.Context, w *archive.Writer, secret bool, skips *Skips) (count int, _ error) {
	out := frameWriter{archive: w, frame: archive.Frame{Secret: secret}}
	for entry, err := range rt.Store.Export(ctx, nil) {
		if err != nil {
			if err := skips.Add(err); err != nil {
				return count, err
			}
			continue
		}
		// Blobs and recordings go with their threads, and cached results and shared limits are not kept.
		if vault.Holds(entry.Namespace) {
			continue
		}

		item := archive.Item{Value: entry.Value}
		entry.Value = nil
		item.Entry, err = json.Marshal(entry)
		if err != nil {
			return count, fmt.Errorf("item %q in %q: %w", entry.Key, entry.Namespace, err)
		}
		out.frame.Items = append(out.frame.Items, item)
		count++
		if err := out.added(len(item.Entry) + len(item.Value)); err != nil {
			return count, err
		}
	}
	return count, w.Write(out.frame)
}

// frameWriter holds the frame that is being filled.
type frameWriter struct {
	archive *archive.Writer
	frame   archive.Frame
	size    int
}

// added counts what has just been put in the frame. If that fills it, it writes the frame and begins the next.
func (w *frameWriter) added(bytes int) error {
	w.size += bytes
	if w.size < archive.BatchBytes {
		return nil
	}
	full := w.frame
	w.frame = archive.Frame{Secret: full.Secret}
	w.size = 0
	return w.archive.Write(full)
}
