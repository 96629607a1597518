package engine

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/sqlshare"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/turns"
	"github.com/heddle/heddle/observe"
	"github.com/heddle/heddle/store"
)

// A thread's phases. They are stored.
const (
	PhaseIdle        = "idle"
	PhaseBusy        = "busy"
	PhaseSleeping    = "sleeping"
	PhaseInterrupted = "interrupted"
	PhaseError       = "error"
)

// Config is a runtime's surroundings, with every default filled in.
type Config struct {
	Saver checkpoint.Saver
	// Mailbox and Lender are the user's Saver, if it is such a thing.
	Mailbox     checkpoint.Mailbox
	Lender      checkpoint.Saver
	Store       *store.Store
	Cipher      crypt.Cipher
	AllowPlain  bool
	Middleware  []func(ctx context.Context, next func(context.Context) error) error
	Strict      bool
	Lease       time.Duration
	SaveTimeout time.Duration
	CacheBytes  int
	WriteBytes  int
	Logger      *slog.Logger
	// Hooks never panic, and never return a nil context or function.
	Hooks observe.Hooks
	// VaultStore, if set, holds blobs and recordings in place of Store.
	VaultStore *store.Store
	// NodeError makes the public error of a failed task.
	NodeError func(node string, step, attempts int, err error) error
}

// Runtime runs one graph on one Saver. With a nil Graph it can do all that
// needs no user code.
type Runtime struct {
	Config
	Graph *Graph

	live      *liveRuns
	cache     *cache
	outageLog rate.Sometimes
	// recoverers has those that run together with this runtime's own, by graph.
	recoverers atomic.Pointer[map[string]*Recoverer]
	// senders take turns by thread, and the other two by limit.
	senders, limitCallers, limitWriters turns.Table
	// lentDB returns the database that the Saver lends, or nil.
	lentDB func() *sqlshare.DB
}

// New returns a runtime.
func New(g *Graph, cfg Config) *Runtime {
	rt := &Runtime{Config: cfg, Graph: g, live: newLiveRuns(cfg), cache: newCache(cfg.CacheBytes), outageLog: rate.Sometimes{Interval: 10 * time.Second}}
	rt.lentDB = sync.OnceValue(func() *sqlshare.DB { return sqlshare.Of(cfg.Lender) })
	return rt
}

// Log returns a thread's log.
func (rt *Runtime) Log(thread string) journal.Log {
	return journal.Log{Saver: rt.Saver, Thread: thread, Cipher: rt.Cipher, AllowPlain: rt.AllowPlain, Callers: new(journal.Callers)}
}

// Row returns a thread's row.
func (rt *Runtime) Row(ctx context.Context, thread string) (checkpoint.Thread, error) {
	if rt.Saver == nil {
		return checkpoint.Thread{}, errNoSaver
	}
	if err := checkThreadID(thread); err != nil {
		return checkpoint.Thread{}, err
	}
	row, err := rt.Saver.Get(ctx, thread)
	if err != nil {
		return checkpoint.Thread{}, fmt.Errorf("thread %q: %w", thread, err)
	}
	return row, nil
}

// rowOrNone is Row, with the zero row for a thread that does not exist.
func (rt *Runtime) rowOrNone(ctx context.Context, thread string) (checkpoint.Thread, error) {
	row, err := rt.Row(ctx, thread)
	if errors.Is(err, checkpoint.ErrNotFound) || errors.Is(err, errNoSaver) {
		return row, nil
	}
	return row, err
}

// reread calls read with the thread's row, and with a newer one for as long as
// it finds damage in a thread that has changed: a record may have gone because
// the thread was pruned or deleted meanwhile. A deleted thread has the zero row.
func (rt *Runtime) reread(ctx context.Context, row checkpoint.Thread, read func(checkpoint.Thread) error) error {
	const mostRereads = 5
	for thread, tries := row.ID, 0; ; tries++ {
		err := read(row)
		if !errors.Is(err, journal.ErrDamaged) || tries == mostRereads {
			return err
		}
		now, rowErr := rt.rowOrNone(ctx, thread)
		if rowErr != nil {
			return rowErr
		}
		if journal.SameRev(now.Rev, row.Rev) {
			return err
		}
		row = now
	}
}

func (rt *Runtime) checkGraph(row checkpoint.Thread) error {
	if rt.Graph != nil && row.Graph != "" && row.Graph != rt.Graph.Name {
		return fmt.Errorf("%w: thread %q belongs to graph %q, not %q; use that graph, or another thread id",
			state.ErrMismatch, row.ID, row.Graph, rt.Graph.Name)
	}
	return nil
}

// head returns the thread's newest top-level checkpoint and its newest run.
func (rt *Runtime) head(ctx context.Context, log journal.Log, row checkpoint.Thread) (position, *journal.Run, error) {
	if row.Seq == 0 {
		return emptyPosition(rt.Graph, journal.Root), nil, nil
	}
	if entry, ok := rt.cache.get(row.ID, row.Rev); ok {
		return entry.pos, entry.run, nil
	}
	step, err := log.Newest(ctx, journal.Root, row.Seq)
	if err != nil {
		return position{}, nil, err
	}
	p, err := load(ctx, log, rt.Graph, journal.Root, step, row.Seq)
	if err != nil {
		return position{}, nil, err
	}
	// A live run may just have committed this step, and dropped its interim notes.
	if row.Owner != "" && len(p.step.Next) > 1 {
		next, err := log.Successor(ctx, journal.Root, step)
		if next != nil {
			p, err = load(ctx, log, rt.Graph, journal.Root, next, 0)
			row.Seq = next.Seq()
		}
		if err != nil {
			return position{}, nil, err
		}
	}
	last, err := log.RunAt(ctx, row.Seq)
	if err == nil && (last == nil || step == nil || last.Seq != row.Seq && lacksTail(&p, row.Seq)) {
		err = fmt.Errorf("%w %q: its last records are missing", journal.ErrDamaged, row.ID)
	}
	return p, last, err
}

// LastRun returns a thread's newest run, or nil.
func (rt *Runtime) LastRun(ctx context.Context, row checkpoint.Thread) (*journal.Run, error) {
	if entry, ok := rt.cache.get(row.ID, row.Rev); ok {
		return entry.run, nil
	}
	return rt.Log(row.ID).RunAt(ctx, row.Seq)
}

// lacksTail reports whether the record with the thread's last seq is gone. It
// cannot tell while a subgraph, whose lane may hold that record, is planned.
func lacksTail(head *position, last uint64) bool {
	newest := head.step.Seq()
	if n := len(head.notes); n > 0 {
		newest = head.notes[n-1].Seq
	}
	return newest != last && !slices.ContainsFunc(head.step.Next, func(t journal.Task) bool { return t.Child != journal.NoChild })
}

// phaseOf returns the phase of a thread that rests at a checkpoint, and when a timer is due.
func phaseOf(step *journal.Step, progress *journal.Progress) (string, time.Duration) {
	if len(step.Next) == 0 {
		return PhaseIdle, 0
	}
	phase := PhaseInterrupted
	if progress.Stop != nil {
		switch progress.Stop.Reason {
		case journal.Failed:
			return PhaseError, 0
		case journal.Cancelled:
			return PhaseInterrupted, 0
		case journal.Drained:
			return PhaseBusy, -1
		case journal.Sleeping:
			phase = PhaseSleeping
		}
	}
	if wake := progress.Wake(); wake != 0 {
		return phase, max(time.Until(time.UnixMicro(wake)), time.Millisecond)
	}
	return phase, 0
}
