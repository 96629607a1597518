package deploy

import (
	"context"
	"fmt"
	"io"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/store"
)

// FixtureOptions say what [SaveFixture] leaves out.
type FixtureOptions struct {
	// Redact gets each string in the thread: in its state, questions, answers, signals, results, errors,
	// settings and model calls, with the keys of objects, the content of blobs and text in base64. It
	// returns what takes its place. Numbers and the thread's id stay as they are.
	//
	// It must change only the secret parts of a text, and those in the same way wherever they
	// appear, as a regular expression does. Otherwise the fixture will not replay.
	Redact func(text string) string
}

// SaveFixture writes what a replay of a thread needs: its log, its recorded model calls and
// the blobs that those mention. It leaves out the thread's metadata and mailbox.
//
// The fixture is in clear, even if the thread is encrypted. It is an archive, so
// [heddle.Storage.Import] reads it too.
func SaveFixture(ctx context.Context, storage *heddle.Storage, thread string, to io.Writer, opts FixtureOptions) (err error) {
	if storage == nil {
		return fmt.Errorf("%w: the storage is nil; make one with heddle.NewStorage", heddle.ErrInvalid)
	}
	defer recoverInto(&err)
	cfg, err := inMemory()
	if err != nil {
		return err
	}
	scratch, err := heddle.NewStorage(cfg)
	if err != nil {
		return err
	}
	if err := engine.RuntimeOf(storage).CopyForReplay(ctx, thread, engine.RuntimeOf(scratch), opts.Redact); err != nil {
		return err
	}
	_, err = scratch.Export(ctx, to, heddle.ExportOptions{})
	return err
}

// ReplayFixture is [Replay] for a thread that [SaveFixture] wrote. The graph needs no Saver.
// Its nodes read its own Store, or an empty one if it has none.
func ReplayFixture(ctx context.Context, graph heddle.AnyGraph, from io.Reader, opts ReplayOptions) (ReplayResult, error) {
	if graph == nil || graph.Untyped() == nil {
		return ReplayResult{}, errNilGraph
	}
	cfg, err := inMemory()
	if err != nil {
		return ReplayResult{}, err
	}
	storage, err := heddle.NewStorage(cfg)
	if err != nil {
		return ReplayResult{}, err
	}
	imported, err := storage.Import(ctx, from, heddle.ImportOptions{})
	if err != nil {
		return ReplayResult{}, err
	}
	if imported.Threads != 1 {
		return ReplayResult{}, fmt.Errorf("%w: the fixture has %d threads; save one with SaveFixture", heddle.ErrInvalid, imported.Threads)
	}
	rt, err := engine.RuntimeOf(graph.Untyped()).On(engine.RuntimeOf(storage)).ReadOnly()
	if err != nil {
		return ReplayResult{}, err
	}
	var thread string
	for info, err := range storage.Threads(ctx, heddle.ThreadQuery{}) {
		if err != nil {
			return ReplayResult{}, err
		}
		thread = info.ID
	}
	return replay(ctx, rt, thread, opts)
}

func inMemory() (heddle.Config, error) {
	db := memory.New()
	items, err := store.New(db.Store(), store.Config{})
	return heddle.Config{Saver: db, Store: items}, err
}
