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

// Importer stores the frames of an archive. It commits a thread's records together
// after its last frame, so a log arrives whole or not at all. Blobs are stored as they come.
type Importer struct {
	Runtime *Runtime
	// The root package documents these options.
	IDs                            []string
	SkipExisting, Replace, Decrypt bool
	// StoreEncrypted says that the runtime's Store has a cipher.
	StoreEncrypted bool

	// Threads and Items count what was stored, and Skipped what the database had already.
	Threads, Items, Skipped int
	// Skips has the failures that the import has gone on past.
	Skips Skips
	// Seen holds those of IDs that the archive has.
	Seen []string
	// Near holds, for an id in IDs, one in the archive of which it may be a typo.
	Near map[string]string

	// thread is the one being read. It is nil if that is to be passed over.
	thread *archive.Thread
	// old is its row in this database, or zero if it has none.
	old checkpoint.Thread
	// entries are its records so far.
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
		// Without a cipher here every encrypted thread would be refused, so the first refusal ends the import.
		if errors.Is(err, errInClear) || im.Skips.Add(err) != nil {
			return err
		}
	}
	// An import of named threads takes no items.
	if len(f.Items) == 0 || im.IDs != nil {
		return nil
	}
	return im.takeItems(ctx, f)
}

func (im *Importer) takeItems(ctx context.Context, f *archive.Frame) error {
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

// begin decides whether the thread that a frame begins is to be stored, and if so sets im.thread.
func (im *Importer) begin(ctx context.Context, f *archive.Frame) (err error) {
	rt := im.Runtime
	id := f.Thread.ID
	im.thread = nil
	im.entries = nil
	if im.IDs != nil {
		if !slices.Contains(im.IDs, id) {
			typed := im.IDs[:min(len(im.IDs), mostTyped)]
			if wanted, ok := suggest.Nearest(id, typed); ok {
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
	if err != nil {
		return err
	}
	exists := im.old.ID != ""
	switch {
	case exists && im.SkipExisting:
		im.Skipped++
		return nil
	case exists && !im.Replace:
		return fmt.Errorf("%w: %q; ask to skip or replace such threads", ErrExists, id)
	case exists && rt.hasLiveRun(im.old):
		return busy(id)
	}
	im.thread = f.Thread
	return nil
}

// commit stores the thread that has been read, in place of the log that its id had.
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
		// A DueIn of zero would mean that it is never due.
		c.Status.DueIn = cmp.Or(time.Until(time.UnixMicro(t.Due)), journal.Overdue)
	}
	if im.old.ID != "" {
		change, err := im.replacement(ctx)
		if err != nil {
			return err
		}
		c.Attached = track.Attach(change)
	}

	err = log.Commit(ctx, c)
	if errors.Is(err, checkpoint.ErrConflict) {
		return busy(t.ID)
	}
	if err != nil {
		return err
	}
	im.Threads++
	return nil
}

// Replace stores a frame that holds a whole thread. old is the row that the caller has read
// under that id, or zero if there was none. If the row has changed since, the error is ErrBusy.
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
	ended := journal.Event{
		Kind:   journal.Ended,
		Millis: time.Now().UnixMilli(),
		Graph:  im.old.Graph,
		End:    &journal.RunEnd{Status: track.Cancelled},
	}
	change.IDs = journal.IDsPerEvent
	change.Events, err = journal.SealEvents(log.Sealer(), log.Thread, last.ID, []journal.Event{ended})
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
