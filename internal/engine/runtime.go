package engine

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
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
	rt := &Runtime{
		Config:    cfg,
		Graph:     g,
		live:      newLiveRuns(cfg),
		cache:     newCache(cfg.CacheBytes),
		outageLog: rate.Sometimes{Interval: 10 * time.Second},
	}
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

func (rt *Runtime) checkGraph(row checkpoint.Thread) error {
	if rt.Graph != nil && row.Graph != "" && row.Graph != rt.Graph.Name {
		return fmt.Errorf("%w: thread %q belongs to graph %q, not %q; use that graph, or another thread id",
			state.ErrMismatch, row.ID, row.Graph, rt.Graph.Name)
	}
	return nil
}
