// Package langgraph brings the threads and Store items of LangGraph into Heddle.
//
// They come from a running LangGraph server, or as JSON Lines from [Exporter], which reads
// LangGraph's SQLite or Postgres through LangGraph itself. No pickle or msgpack is decoded here.
//
// A thread keeps its id, times, metadata, history with its forks and subgraph calls, and the
// questions that wait, under their ids. Checkpoints get new ids, and can still be asked for by the old.
package langgraph

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"iter"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
)

//go:embed export.py
var exporter string

// Exporter returns the Python program that writes what [Lines] reads.
func Exporter() string { return exporter }

// Source is where threads come from: [Server] or [Lines].
type Source interface {
	// records yields each thread's header, checkpoints and end, and the items. With ids it may leave out all else.
	records(ctx context.Context, ids []string) iter.Seq2[*record, error]
}

// ImportOptions say how [Import] stores threads.
type ImportOptions struct {
	// IDs, unless nil, takes only these threads, and no Store items.
	IDs []string
	// DryRun stores nothing, and reports what would happen.
	DryRun bool
	// Replace also overwrites threads and items that have changed here.
	Replace bool

	// Graphs, Nodes and Fields map LangGraph's names to those in Go, where they differ. A field
	// that is mapped to "" is left out. Nodes and fields are mapped in every graph and subgraph.
	Graphs, Nodes, Fields map[string]string
	// Replan takes a thread even if its unfinished step does not fit. That step goes, with its
	// questions, and the edges and routes of the node before it plan anew. Continue the thread to go on.
	Replan bool
	// OwnerKey is the key of a thread's metadata that names its owner, for a server with authentication.
	OwnerKey string

	// Report, if set, hears of each thread or item that is left out or replanned. It is not called concurrently.
	Report func(Problem)
}

// Problem is a thread or an item that could not be imported as it is.
type Problem struct {
	_ [0]func() // not comparable, so that it can gain any field

	// Thread is empty for an item, which Text names.
	Thread string `json:"thread,omitempty"`
	Text   string `json:"text"`
	// Replanned says that the thread was imported all the same, under [ImportOptions].Replan.
	Replanned bool `json:"replanned,omitempty"`
}

// ImportResult counts what [Import] did.
type ImportResult struct {
	_ [0]func() // not comparable, so that it can gain any field

	// Threads, with their Checkpoints, and Items were stored.
	Threads     int `json:"threads"`
	Checkpoints int `json:"checkpoints"`
	Items       int `json:"items"`
	// Unchanged counts the threads and items that were up to date, and LeftOut those with a [Problem].
	Unchanged int `json:"unchanged"`
	LeftOut   int `json:"left_out"`
}

// Import stores a source's threads with the graphs that they belong to, which must have a Saver,
// and its items in the first graph's Store. It runs no node, and holds a few threads in memory at a time.
//
// Each thread arrives whole or not at all. Running it again brings up to date those that have gone
// on in LangGraph, unless they have gone on here too. It goes on past a thread or an item that does
// not fit; its error then wraps [heddle.ErrMismatch].
func Import(ctx context.Context, graphs []heddle.AnyGraph, from Source, opts ImportOptions) (ImportResult, error) {
	if len(graphs) == 0 || from == nil {
		return ImportResult{}, fmt.Errorf("%w: an import needs a source, and the graphs of its threads", heddle.ErrInvalid)
	}
	im := &importer{
		ImportOptions: opts,
		runtimes:      map[string]*engine.Runtime{},
		first:         engine.RuntimeOf(graphs[0].Untyped()),
		seen:          map[string]bool{},
	}
	for _, g := range graphs {
		im.runtimes[g.Untyped().Name()] = engine.RuntimeOf(g.Untyped())
	}
	// Commits that are made together share their wait for the disk.
	const commitsAtOnce = 16
	im.storing, ctx = errgroup.WithContext(ctx)
	im.storing.SetLimit(commitsAtOnce)
	readErr := im.read(ctx, from)
	if err := cmp.Or(im.storing.Wait(), readErr); err != nil {
		return im.result, err
	}
	for _, id := range opts.IDs {
		if !im.seen[id] {
			im.leaveOut(id, errors.New("the source has no such thread"))
		}
	}
	if im.result.LeftOut > 0 {
		return im.result, fmt.Errorf("%w: %d left out, the first because %s", heddle.ErrMismatch, im.result.LeftOut, im.firstCause)
	}
	return im.result, nil
}

type importer struct {
	ImportOptions
	runtimes map[string]*engine.Runtime
	first    *engine.Runtime
	storing  *errgroup.Group
	// seen holds those of IDs that the source has.
	seen map[string]bool

	mu         sync.Mutex
	result     ImportResult
	firstCause string
}

func (im *importer) read(ctx context.Context, from Source) error {
	// open is the thread whose checkpoints are coming, unless that is passed over.
	var open *thread
	for r, err := range from.records(ctx, im.IDs) {
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return err
		}
		switch {
		case r.Thread != nil:
			open = im.begin(r.Thread)
		case r.Checkpoint != nil && open != nil:
			open.add(r.Checkpoint)
		case r.End != nil && open != nil:
			whole := open
			open = nil
			im.storing.Go(func() error { return im.storeThread(ctx, whole, r.End) })
		case r.Item != nil && im.IDs == nil:
			im.storing.Go(func() error { return im.storeItem(ctx, r.Item) })
		}
	}
	return nil
}

func (im *importer) count(add func(*ImportResult)) {
	im.mu.Lock()
	defer im.mu.Unlock()
	add(&im.result)
}

func (im *importer) leaveOut(thread string, cause error) {
	im.report(Problem{Thread: thread, Text: cause.Error()})
}

func (im *importer) report(p Problem) {
	im.mu.Lock()
	defer im.mu.Unlock()
	if !p.Replanned {
		im.result.LeftOut++
		im.firstCause = cmp.Or(im.firstCause, p.Text)
	}
	if im.Report != nil {
		im.Report(p)
	}
}
