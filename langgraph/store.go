package langgraph

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/apiclient"
	"github.com/heddle/heddle/internal/archive"
	"github.com/heddle/heddle/store"
)

// importedLabel is on an imported thread. It has its version in LangGraph, and its last seq here, at the import.
const importedLabel = "heddle.imported"

// verdict is what an import does about a thread that fits.
type verdict int

const (
	storeIt verdict = iota
	unchanged
	conflicting
)

// judge decides from a thread's row here, which is zero if there is none, and its version in LangGraph.
func judge(here checkpoint.Thread, version string, replace bool) verdict {
	imported := gjson.Parse(here.Labels[importedLabel])
	switch {
	case here.ID == "" || replace:
		return storeIt
	case imported.Get("version").Str == version:
		return unchanged
	case imported.Exists() && imported.Get("seq").Uint() == here.Seq:
		return storeIt
	}
	return conflicting
}

// storeThread returns only an error that must end the whole import.
func (im *importer) storeThread(ctx context.Context, t *thread, end *threadEnd) error {
	if end.Problem != "" {
		t.problem = errors.New(end.Problem)
	}
	if t.problem != nil {
		im.leaveOut(t.ID, t.problem)
		return nil //nolint:nilerr // it has been reported, and the other threads go on
	}
	here, err := t.runtime.Row(ctx, t.ID)
	if err != nil && !errors.Is(err, heddle.ErrNotFound) {
		return err
	}
	labels, badMetadata := t.labels(im.OwnerKey)
	version, badVersion := t.version(labels)
	if err := cmp.Or(badMetadata, badVersion); err != nil {
		im.leaveOut(t.ID, err)
		return nil
	}
	switch judge(here, version, im.Replace) {
	case unchanged:
		im.count(func(r *ImportResult) { r.Unchanged++ })
		return nil
	case conflicting:
		im.leaveOut(t.ID, errors.New("it has changed both here and in LangGraph; to overwrite it, ask to replace"))
		return nil
	}
	replanned, unfit := t.finish(ctx, end.answered, im.Replan)
	frame, err := t.frame(labels, version)
	err = cmp.Or(unfit, err)
	if err != nil {
		im.leaveOut(t.ID, err)
		return nil
	}
	if !im.DryRun {
		err = t.runtime.Replace(ctx, here, frame)
	}
	if errors.Is(err, heddle.ErrBusy) {
		im.leaveOut(t.ID, err)
		return nil
	}
	if err != nil {
		return fmt.Errorf("store thread %q: %w", t.ID, err)
	}
	if replanned != nil {
		im.report(Problem{Thread: t.ID, Text: replanned.Error(), Replanned: true})
	}
	im.count(func(r *ImportResult) {
		r.Threads++
		r.Checkpoints += t.checkpoints
	})
	return nil
}

func (t *thread) frame(labels map[string]string, version string) (*archive.Frame, error) {
	now := time.Now()
	frame, err := t.transcript.Frame(labels, cmp.Or(t.Created, now), cmp.Or(t.Updated, now))
	if err != nil {
		return nil, err
	}
	frame.Thread.Labels[importedLabel] = fmt.Sprintf(`{"seq":%d,"version":%q}`, frame.Thread.Seq, version)
	return frame, nil
}

// storeItem returns only an error that must end the whole import.
func (im *importer) storeItem(ctx context.Context, item *apiclient.Item) error {
	stored, err := im.putItem(ctx, item)
	switch {
	case errors.Is(err, store.ErrInvalid):
		im.leaveOut("", err)
	case err != nil:
		return err
	case stored:
		im.count(func(r *ImportResult) { r.Items++ })
	default:
		im.count(func(r *ImportResult) { r.Unchanged++ })
	}
	return nil
}

// putItem keeps the newer of LangGraph's item and the one here.
func (im *importer) putItem(ctx context.Context, item *apiclient.Item) (stored bool, _ error) {
	items := im.first.Store
	if items == nil {
		return false, fmt.Errorf("%w: the source has Store items, and the graph has no Store; set one in heddle.Config", heddle.ErrInvalid)
	}
	if len(item.Namespace) > 0 && item.Namespace[0] == store.Reserved {
		return false, fmt.Errorf("item %q: %w: the label %q is Heddle's own", item.Key, store.ErrInvalid, store.Reserved)
	}
	here, err := items.Refreshing(false).Get(ctx, item.Namespace, item.Key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return false, err
	}
	if err == nil && !im.Replace && !item.Updated.Truncate(time.Microsecond).After(here.Updated) {
		return false, nil
	}
	if im.DryRun {
		return true, nil
	}
	entry := store.Item{Namespace: item.Namespace, Key: item.Key, Value: item.Value, Created: item.Created, Updated: item.Updated}
	return true, items.Import(ctx, store.Entry{Item: entry})
}
