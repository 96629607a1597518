package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/archive"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/suggest"
	"github.com/heddle/heddle/internal/track"
	"github.com/heddle/heddle/internal/vault"
	"github.com/heddle/heddle/store"
)

// Export appends a thread to an archive. A live run is saved as its crash would
// leave it. With secret, an import will not store the thread in clear unasked.
func (rt *Runtime) Export(ctx context.Context, w *archive.Writer, thread string, secret bool) error {
	row, entries, err := rt.readWhole(ctx, thread, false)
	if err != nil {
		return err
	}
	frame := archive.Frame{Secret: secret, Thread: &archive.Thread{ID: row.ID, Seq: row.Seq, Graph: row.Graph, Phase: row.Phase,
		Labels: withoutCancel(row.Labels), Created: row.Created.UnixMicro(), Updated: row.Updated.UnixMicro()}}
	if row.Owner != "" {
		frame.Thread.Due = frame.Thread.Updated
	} else if row.DueIn != 0 {
		frame.Thread.Due = time.Now().Add(row.DueIn).UnixMicro()
	}
	out := batcher{w: w, frame: frame}
	for piece, err := range rt.Vault().Pieces(ctx, thread) {
		if err != nil {
			return fmt.Errorf("the blobs of thread %q: %w", thread, err)
		}
		out.frame.Pieces = append(out.frame.Pieces, piece)
		if err := out.grew(len(piece.Data)); err != nil {
			return err
		}
	}
	for _, entry := range entries {
		out.frame.Entries = append(out.frame.Entries, entry)
		if err := out.grew(len(entry.Key) + len(entry.Body)); err != nil {
			return err
		}
	}
	out.frame.Done = true
	return w.Write(out.frame)
}

// batcher writes a frame whenever it is full.
type batcher struct {
	w     *archive.Writer
	frame archive.Frame
	size  int
}

func (b *batcher) grew(by int) error {
	b.size += by
	if b.size < archive.BatchBytes {
		return nil
	}
	full := b.frame
	b.frame = archive.Frame{Secret: full.Secret}
	b.size = 0
	return b.w.Write(full)
}

// ExportItems appends the Store's items, without the vault's, to an archive.
func (rt *Runtime) ExportItems(ctx context.Context, w *archive.Writer, secret bool, skips *Skips) (n int, _ error) {
	out := batcher{w: w, frame: archive.Frame{Secret: secret}}
	for entry, err := range rt.Store.Export(ctx, nil) {
		if err != nil || vault.Holds(entry.Namespace) {
			if err := skips.Add(err); err != nil {
				return n, err
			}
			continue
		}
		item := archive.Item{Value: entry.Value}
		entry.Value = nil
		item.Entry, err = json.Marshal(entry)
		if err != nil {
			return n, fmt.Errorf("item %q in %q: %w", entry.Key, entry.Namespace, err)
		}
		out.frame.Items = append(out.frame.Items, item)
		n++
		if err := out.grew(len(item.Entry) + len(item.Value)); err != nil {
			return n, err
		}
	}
	return n, w.Write(out.frame)
}

// Importer stores the frames of an archive. The root package documents its options.
type Importer struct {
	Runtime                        *Runtime
	IDs                            []string
	SkipExisting, Replace, Decrypt bool
	StoreEncrypted                 bool

	Threads, Items, Skipped int
	Skips                   Skips
	// Seen holds those of IDs that the archive has.
	Seen []string
	// Near holds, for an id in IDs, one in the archive of which it may be a typo.
	Near map[string]string

	// thread is the one being read, unless that is to be passed over, and old its row here.
	thread  *archive.Thread
	old     checkpoint.Thread
	entries []journal.Entry
}

var errInClear = errors.New("it was encrypted and would be stored in clear; give this storage a key, or ask to decrypt")

// Take stores what a frame completes.
func (im *Importer) Take(ctx context.Context, f *archive.Frame) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := im.takeThread(ctx, f); err != nil {
		im.thread = nil
		if errors.Is(err, errInClear) || im.Skips.Add(err) != nil {
			return err
		}
	}
	if len(f.Items) == 0 || im.IDs != nil {
		return nil
	}
	if im.Runtime.Store == nil {
		return invalid("the archive has Store items: %w", vault.ErrNoStore)
	}
	if f.Secret && !im.StoreEncrypted && !im.Decrypt {
		return invalid("the archive's Store: %w", errInClear)
	}
	for _, item := range f.Items {
		if err := im.Skips.Add(im.takeItem(ctx, item)); err != nil {
			return err
		}
	}
	return nil
}

func (im *Importer) takeThread(ctx context.Context, f *archive.Frame) error {
	if f.Thread != nil {
		if err := im.begin(ctx, f); err != nil {
			return err
		}
	}
	if im.thread == nil {
		return nil
	}
	for _, piece := range f.Pieces {
		if err := im.Runtime.Vault().PutPiece(ctx, im.thread.ID, piece); err != nil {
			return fmt.Errorf("the blobs of thread %q: %w", im.thread.ID, err)
		}
	}
	im.entries = append(im.entries, f.Entries...)
	if f.Done {
		return im.commit(ctx)
	}
	return nil
}

// mostTyped is how many ids are checked for typos. A longer list was not typed.
const mostTyped = 10

func (im *Importer) begin(ctx context.Context, f *archive.Frame) (err error) {
	rt := im.Runtime
	id := f.Thread.ID
	im.thread = nil
	im.entries = nil
	if im.IDs != nil {
		if !slices.Contains(im.IDs, id) {
			if wanted, ok := suggest.Nearest(id, im.IDs[:min(len(im.IDs), mostTyped)]); ok {
				im.Near[wanted] = id
			}
			return nil
		}
		im.Seen = append(im.Seen, id)
	}
	if f.Secret && rt.Cipher == nil && !im.Decrypt {
		return invalid("thread %q: %w", id, errInClear)
	}
	im.old, err = rt.rowOrNone(ctx, id)
	switch {
	case err != nil:
		return err
	case im.old.ID != "" && im.SkipExisting:
		im.Skipped++
		return nil
	case im.old.ID != "" && !im.Replace:
		return fmt.Errorf("%w: %q; ask to skip or replace such threads", ErrExists, id)
	case im.old.ID != "" && rt.hasLiveRun(im.old):
		return busy(id)
	}
	im.thread = f.Thread
	return nil
}

func (im *Importer) commit(ctx context.Context) error {
	t := im.thread
	log := im.Runtime.Log(im.thread.ID)
	c, err := log.Replacement(im.entries)
	im.thread = nil
	im.entries = nil
	if err != nil {
		return err
	}
	c.If = im.old.Rev
	c.Seq = t.Seq
	c.Labels = labelChanges(im.old.Labels, t.Labels)
	c.Status = &checkpoint.Status{Graph: t.Graph, Phase: t.Phase}
	c.Created = time.UnixMicro(t.Created)
	c.Updated = time.UnixMicro(t.Updated)
	if t.Due != 0 {
		c.Status.DueIn = cmp.Or(time.Until(time.UnixMicro(t.Due)), journal.Overdue)
	}
	if im.old.ID != "" {
		change, err := im.replacement(ctx)
		if err != nil {
			return err
		}
		c.Attached = track.Attach(change)
	}
	switch err := log.Commit(ctx, c); {
	case errors.Is(err, checkpoint.ErrConflict):
		return busy(t.ID)
	case err != nil:
		return err
	}
	im.Threads++
	return nil
}

// Replace stores a frame that holds a whole thread, in place of the one whose row, which is zero
// if there was none, the caller has read. If that has changed since, the error is ErrBusy.
func (rt *Runtime) Replace(ctx context.Context, old checkpoint.Thread, f *archive.Frame) error {
	if old.ID != "" && rt.hasLiveRun(old) {
		return busy(old.ID)
	}
	im := &Importer{Runtime: rt, thread: f.Thread, old: old, entries: f.Entries}
	return im.commit(ctx)
}

// replacement returns what tells a server that the thread is replaced. It ends the thread's tracked run, if that is unfinished.
func (im *Importer) replacement(ctx context.Context) (*track.Change, error) {
	change := &track.Change{Replaces: true}
	if !Unfinished(im.old.Phase) {
		return change, nil
	}
	log := im.Runtime.Log(im.old.ID)
	last, err := log.RunAt(ctx, im.old.Seq)
	if errors.Is(err, journal.ErrRead) {
		return nil, err
	}
	// An import also mends a thread that cannot be read. A server then finds the run left behind.
	if !last.IsTracked() {
		return change, nil
	}
	change.Run = last.ID
	change.Owner = OwnerOf(im.old.Labels)
	change.End = &track.End{Status: track.Cancelled, Final: true}
	e := journal.Event{Kind: journal.Ended, Millis: time.Now().UnixMilli(), Graph: im.old.Graph, End: &journal.RunEnd{Status: track.Cancelled}}
	change.IDs = journal.IDsPerEvent
	change.Events, err = journal.SealEvents(log.Sealer(), log.Thread, last.ID, []journal.Event{e})
	return change, err
}

func (im *Importer) takeItem(ctx context.Context, item archive.Item) error {
	var entry store.Entry
	if err := json.Unmarshal(item.Entry, &entry); err != nil {
		return fmt.Errorf("%w: a Store item: %w", archive.ErrDamaged, err)
	}
	entry.Value = item.Value
	if !im.Replace {
		_, err := im.Runtime.Store.Refreshing(false).Get(ctx, entry.Namespace, entry.Key)
		switch {
		case err == nil && im.SkipExisting:
			im.Skipped++
			return nil
		case err == nil:
			return itemExists{entry.Namespace, entry.Key}
		case !errors.Is(err, store.ErrNotFound):
			return err
		}
	}
	if err := im.Runtime.Store.Import(ctx, entry); err != nil {
		return err
	}
	im.Items++
	return nil
}

// itemExists is ErrExists in words that fit a Store item.
type itemExists struct {
	namespace []string
	key       string
}

func (e itemExists) Error() string {
	return fmt.Sprintf("the Store already has item %q in %q; ask to skip or replace such items", e.key, e.namespace)
}

func (itemExists) Unwrap() error { return ErrExists }
