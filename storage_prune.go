package heddle

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/heddle/heddle/internal/archive"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
)

// PruneOptions say which checkpoints [Storage.Prune] keeps.
type PruneOptions struct {
	// Threads selects the threads to prune, by default all.
	Threads ThreadQuery
	// KeepLast keeps so many of a thread's newest top-level checkpoints, and
	// KeepFor those that are not older than that. Set one or both; a checkpoint
	// stays if either keeps it. The newest always stays.
	KeepLast int
	KeepFor  time.Duration
	// Archive, if set, first gets each thread that is about to lose checkpoints,
	// whole, as [Storage.Export] writes it. Before each drop its Flush and Sync
	// methods are called, if it has them.
	Archive io.Writer
	// DryRun only counts. It changes nothing, and writes no archive.
	DryRun bool
}

// PruneResult counts what [Storage.Prune] did.
type PruneResult struct {
	// Threads counts those that lost checkpoints, and Checkpoints includes subgraphs'.
	Threads     int `json:"threads"`
	Checkpoints int `json:"checkpoints"`
	// Bytes is by how much their records shrank. It can be negative where several
	// branches that shared their history each need a snapshot.
	Bytes int64 `json:"bytes"`
	// Busy counts the threads that were left alone because a run had them.
	Busy int `json:"busy"`
}

// Prune drops old checkpoints, in one commit for each thread. Those that stay
// read as before, and an unfinished step keeps its finished tasks, answers and
// subgraphs. Request keys, the results of [OncePerThread] and blobs all stay.
//
// It is safe beside running graphs. A busy thread is skipped without an error,
// and a run that begins just as its thread is pruned may get [ErrBusy].
func (s *Storage) Prune(ctx context.Context, opts PruneOptions) (result PruneResult, err error) {
	if opts.KeepLast < 0 || opts.KeepFor < 0 || opts.KeepLast == 0 && opts.KeepFor == 0 {
		return result, invalid("say what to keep, with a positive KeepLast or KeepFor")
	}
	keep := journal.Keep{Last: opts.KeepLast}
	if opts.KeepFor > 0 {
		keep.Since = time.Now().Add(-opts.KeepFor)
	}
	var w *archive.Writer
	if opts.Archive != nil && !opts.DryRun {
		w, err = archive.NewWriter(opts.Archive, s.runtime.Cipher)
		if err != nil {
			return result, err
		}
	}
	var skips engine.Skips
	err = s.each(ctx, opts.Threads, &skips, func(thread string) error {
		pruned, err := s.runtime.Prune(ctx, thread, keep, func() (bool, error) {
			if w == nil {
				return !opts.DryRun, nil
			}
			if err := s.runtime.Export(ctx, w, thread, s.runtime.Cipher != nil); err != nil {
				return false, err
			}
			return true, w.Sync()
		})
		if errors.Is(err, ErrBusy) {
			result.Busy++
			return nil
		}
		if err == nil && pruned.Checkpoints > 0 {
			result.Threads++
			result.Checkpoints += pruned.Checkpoints
			result.Bytes += pruned.Freed
		}
		return err
	})
	if w != nil && err == nil {
		err = w.End()
	}
	return result, skips.With(err)
}
