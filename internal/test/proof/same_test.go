package proof

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
)

// setup is a way to keep a thread that must not change what is read from it.
type setup struct {
	name                                 string
	cached, snapshots, encrypted, strict bool
	// pruned and moved happen after every move. A move is an export to a new database.
	pruned, moved bool
	mode          heddle.DurabilityMode
	// wrote, if set, hears that a snapshot was written.
	wrote *atomic.Bool
}

var (
	warm       = setup{name: "cache", cached: true}
	everything = setup{name: "all at once", snapshots: true, encrypted: true, pruned: true, moved: true}
)

func TestSameAnswerWithEveryOption(t *testing.T) {
	var snapshots atomic.Bool
	t.Cleanup(func() {
		if !snapshots.Load() {
			t.Error("no run wrote a snapshot")
		}
	})
	for seed := range scaled[uint64](2, 40) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			sameAnswers(t, seed, memory.New(), warm, everything,
				setup{name: "snapshots", snapshots: true, wrote: &snapshots},
				setup{name: "encryption", encrypted: true},
				setup{name: "pruning", pruned: true, cached: true},
				setup{name: "export and import", moved: true},
				setup{name: "strict, async", strict: true, mode: heddle.Async},
				setup{name: "exit", cached: true, mode: heddle.Exit})
		})
	}
}

func TestSameAnswerOnEveryBackEnd(t *testing.T) {
	backendtest.Each(t, backendtest.All(), func(t *testing.T, b backendtest.Backend) {
		t.Parallel()
		db := b.Open(t)
		for seed := range scaled[uint64](1, 6) {
			sameAnswers(t, 1000+seed, db, warm, everything)
		}
	})
}

// sameAnswers plays a script in each setup, and compares the thread after each
// move with one in memory that has none of the options.
func sameAnswers(t *testing.T, seed uint64, db checkpoint.Saver, setups ...setup) {
	// A script that looks far back would notice pruning, so half of them do not.
	deep := seed%2 == 1
	verbs := shallowVerbs
	if deep {
		verbs = allVerbs
	}
	script := recipe{seed: seed}.graph().script(scaled(8, 12), verbs)
	want := setup{}.play(t, seed, memory.New(), script)
	for _, s := range setups {
		s.pruned = s.pruned && !deep
		for i, got := range s.play(t, seed, db, script) {
			lines := want[i]
			if s.pruned { // the outcome, the row, the live state and what is kept
				lines = lines[:min(len(lines), 3+reach)]
			}
			wantLines(t, fmt.Sprintf("seed %d, %s, after move %d (%s)", seed, s.name, i, script[i].verb), got, lines)
		}
	}
}

func (s setup) play(t *testing.T, seed uint64, db checkpoint.Saver, script []move) (seen [][]string) {
	id := rand.Text()
	saver := &oneThread{Saver: db, id: id}
	cfg := config(saver)
	cfg.Strict = s.strict
	if !s.cached {
		cfg.CacheBytes = -1
	}
	if s.encrypted {
		cfg.Cipher = cipher()
	}
	th := must(recipe{seed: seed, churn: s.snapshots}.graph().Compile(cfg)).Thread(id)
	storage, o := must(heddle.NewStorage(cfg)), newObserver()
	var opts []heddle.RunOption
	if s.mode != 0 {
		opts = append(opts, heddle.Durability(s.mode))
	}
	for _, m := range script {
		ctx, ledger := withLedger(t.Context())
		ended := outcome(t, m.aim(ctx, th, opts...)(ctx, th, storage))
		if s.pruned {
			o.observe(ctx, th) // learns the labels of what is about to go
			must(storage.Prune(ctx, heddle.PruneOptions{KeepLast: reach}))
		}
		if s.moved {
			throughArchives(ctx, storage, id)
		}
		did := fmt.Sprintf("%s, %d tasks, %d effects", ended, ledger.count("task"), ledger.count("effect"))
		seen = append(seen, append([]string{did}, o.observe(ctx, th)...))
	}
	wantSound(t, cfg)
	if s.wrote != nil && saver.snapshot.Load() {
		s.wrote.Store(true)
	}
	return seen
}

// throughArchives moves a thread to a new database in clear, and back again.
func throughArchives(ctx context.Context, home *heddle.Storage, id string) {
	away := must(heddle.NewStorage(config(memory.New())))
	var out, back bytes.Buffer
	if must(home.Export(ctx, &out, heddle.ExportOptions{Decrypt: true})).Threads == 0 {
		return // rolled back to nothing
	}
	must(away.Import(ctx, &out, heddle.ImportOptions{}))
	must(away.Export(ctx, &back, heddle.ExportOptions{}))
	must(0, home.Thread(id).Delete(ctx))
	must(home.Import(ctx, &back, heddle.ImportOptions{}))
}

// oneThread hides the other threads of a shared database.
type oneThread struct {
	checkpoint.Saver
	id       string
	snapshot atomic.Bool
}

func (o *oneThread) List(ctx context.Context, q checkpoint.Query) ([]checkpoint.Thread, error) {
	q.IDs = []string{o.id}
	return o.Saver.List(ctx, q)
}

func (o *oneThread) Commit(ctx context.Context, c checkpoint.Commit) error {
	const snapshotKind = 4 // the first byte of its key
	if slices.ContainsFunc(c.Put, func(r checkpoint.Record) bool { return r.Key[0] == snapshotKind }) {
		o.snapshot.Store(true)
	}
	return o.Saver.Commit(ctx, c)
}
