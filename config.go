package heddle

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/store"
)

// Config is what a graph runs on. Its zero value runs the graph without storage.
type Config struct {
	// Saver stores the threads. Without one every run starts from an empty
	// state, and cannot pause.
	Saver checkpoint.Saver
	// Store is the memory across threads, which nodes reach with [StoreOf].
	Store *store.Store
	// Cipher encrypts every record of a thread. Thread ids, status, thread
	// metadata and indexed fields stay in clear.
	Cipher crypt.Cipher
	// AllowPlain reads records that are not encrypted although Cipher is set.
	// It is for turning encryption on over existing threads, until they are rekeyed.
	AllowPlain bool

	// Middleware wraps each attempt of each node, the first outermost.
	Middleware []Middleware
	// Strict checks that no value is changed in place, that each survives JSON,
	// and that no cell is written inside Once. It copies the state for every
	// task, so it is for tests and development.
	Strict bool

	// Lease is how long after a process dies its runs can be recovered. A live
	// process renews it, however long a node takes. The default is 10 seconds.
	// Whoever takes a run over first waits two fifths of that, in case the
	// holder was only kept from renewing by an outage.
	Lease time.Duration
	// SaveTimeout is how long a run that is under way keeps trying to save, or to
	// read its thread, while the database is away. It starts no further step
	// meanwhile. Then it stops with the error, and what it had not saved is done
	// again. An error that is marked [Permanent] ends the wait, as a full disk
	// does on SQLite. The default is 5 minutes.
	SaveTimeout time.Duration
	// CacheBytes bounds the heap in which each graph keeps threads decoded, by an
	// estimate in which a thread takes at least 16 KiB. The default is 128 MiB; a
	// negative value turns the cache off.
	CacheBytes int
	// MaxWriteBytes bounds one task's writes, and an input, question, answer or
	// result of Once. The default is 16 MiB.
	MaxWriteBytes int
	// Logger hears of failures in the background. The default is [slog.Default].
	Logger *slog.Logger
	// Observer is told of runs, steps, attempts, calls and commits. Without one that costs nothing.
	Observer Observer
}

// Middleware wraps an attempt of a node, its routes included. It must call next
// exactly once, or return an error; [Info] tells it which node that is. It may
// change the context and wrap the error, but a failure stays a failure.
type Middleware func(ctx context.Context, next func(context.Context) error) error

const shortestLease = 10 * time.Millisecond

func (c Config) resolve() (engine.Config, error) {
	env := engine.Config{
		Saver:       c.Saver,
		Store:       c.Store,
		Cipher:      c.Cipher,
		AllowPlain:  c.AllowPlain,
		Strict:      c.Strict,
		Lease:       cmp.Or(c.Lease, 10*time.Second),
		SaveTimeout: cmp.Or(c.SaveTimeout, 5*time.Minute),
		CacheBytes:  cmp.Or(c.CacheBytes, 128<<20),
		WriteBytes:  cmp.Or(c.MaxWriteBytes, 16<<20),
		Logger:      cmp.Or(c.Logger, slog.Default()),
		NodeError: func(node string, step, attempts int, err error) error {
			return &NodeError{Node: node, Step: step, Attempts: attempts, Err: err}
		},
	}
	env.Mailbox, _ = c.Saver.(checkpoint.Mailbox)
	env.Lender = c.Saver
	env.Hooks = c.Observer.hooks(env.Logger)
	if env.Hooks.Commit != nil && c.Saver != nil {
		env.Saver = observedSaver{c.Saver, env.Hooks.Commit}
	}
	for _, m := range c.Middleware {
		if m == nil {
			return env, errors.New("Config.Middleware holds a nil function; remove it")
		}
		env.Middleware = append(env.Middleware, m)
	}
	if env.Lease < shortestLease || env.WriteBytes < 0 || env.SaveTimeout < 0 {
		return env, errors.New("Config.Lease is under 10 ms, or Config.MaxWriteBytes or Config.SaveTimeout is negative; leave them zero for their defaults")
	}
	return env, nil
}
