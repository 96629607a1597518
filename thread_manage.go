package heddle

import (
	"context"
	"strings"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
)

// ThreadInfo is what is known of a thread without reading its log. It is stored
// in clear, even under encryption.
type ThreadInfo struct {
	ID     string `json:"thread"`
	Graph  string `json:"graph"`
	Status Status `json:"status"`
	// Pause says why an interrupted thread is so.
	Pause Pause `json:"pause,omitempty"`
	// Metadata is the thread's own, and Index holds its fields tagged heddle:"index".
	Metadata map[string]JSON `json:"metadata,omitempty"`
	Index    map[string]JSON `json:"index,omitempty"`
	Created  time.Time       `json:"created"`
	// Updated is when a run last started or stopped, or the metadata changed.
	Updated time.Time `json:"updated"`
	// Due is when its run's lease, its sleep or a question's deadline ends, if ever.
	Due time.Time `json:"due,omitzero"`
}

// Pause says why a thread has [StatusInterrupted].
type Pause string

// The pauses of a thread.
const (
	// PauseQuestion means that it waits for an answer.
	PauseQuestion Pause = engine.PauseQuestion
	// PauseStopped means that it was stopped by a breakpoint, a cancel or an update.
	PauseStopped Pause = engine.PauseStopped
)

func infoOf(row checkpoint.Thread) ThreadInfo {
	info := ThreadInfo{
		ID:       row.ID,
		Graph:    row.Graph,
		Status:   Status(row.Phase),
		Pause:    Pause(engine.PauseOf(row)),
		Created:  row.Created,
		Updated:  row.Updated,
		Metadata: map[string]JSON{},
		Index:    map[string]JSON{},
	}
	if row.DueIn != 0 {
		info.Due = time.Now().Add(row.DueIn)
	}
	for label, value := range row.Labels {
		if key, ok := strings.CutPrefix(label, engine.MetadataPrefix); ok {
			info.Metadata[key] = JSON(value)
		} else if field, ok := strings.CutPrefix(label, engine.IndexPrefix); ok {
			info.Index[field] = JSON(value)
		}
	}
	return info
}

// Info returns the thread's row, or [ErrNotFound].
func (t *Thread[S]) Info(ctx context.Context) (ThreadInfo, error) {
	row, err := t.runtime.Row(ctx, t.ID())
	if err != nil {
		return ThreadInfo{}, err
	}
	return infoOf(row), nil
}

// Create makes the thread ahead of its first run, or returns [ErrExists].
// metadata may be nil.
func (t *Thread[S]) Create(ctx context.Context, metadata map[string]any) error {
	labels, err := engine.LabelsOf(engine.MetadataPrefix, metadata)
	if err != nil {
		return err
	}
	return t.runtime.Create(ctx, t.ID(), labels)
}

// SetMetadata merges searchable metadata into the thread's, even during a run.
// A nil value removes its key. A key has up to 200 bytes and a value 64 KiB of JSON.
func (t *Thread[S]) SetMetadata(ctx context.Context, metadata map[string]any) error {
	labels, err := engine.LabelsOf(engine.MetadataPrefix, metadata)
	if err != nil {
		return err
	}
	if _, err := t.runtime.Row(ctx, t.ID()); err != nil {
		return err
	}
	return t.runtime.SetLabels(ctx, t.ID(), labels)
}

// Copy makes a new thread with this one's metadata and whole history. It returns
// [ErrBusy] during a run, and [ErrExists] if the id is taken.
func (t *Thread[S]) Copy(ctx context.Context, id string) error {
	return t.runtime.Copy(ctx, t.ID(), id)
}

// Delete removes the thread and all its history. A run that is on it ends with [ErrLost].
func (t *Thread[S]) Delete(ctx context.Context) error { return t.runtime.Delete(ctx, t.ID()) }

// Rollback removes the thread's last run or update, as if it had never started.
// Unless run is empty it must be that run's id, which makes a retry safe. Cancel
// a live run first. Results of [OncePerThread] stay, since their effects have happened.
// Those of [Once] go with the run, so the same request performs them again.
func (t *Thread[S]) Rollback(ctx context.Context, run string) error {
	return t.runtime.Rollback(ctx, t.ID(), run)
}
