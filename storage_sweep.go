package heddle

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
)

// TTL is the lifetime of a thread that is not used. It takes effect only
// through [Storage.Sweep]; until then the thread is there, whole.
type TTL struct {
	// After counts from [ThreadInfo].Updated, or from its Due if that is later, so
	// a running or sleeping thread does not expire. Zero means no TTL. In a
	// thread's own TTL, a negative value exempts it from the general one.
	After time.Duration `json:"after_ns"`
	// Strategy is what happens then. The default is [TTLDelete].
	Strategy TTLStrategy `json:"strategy,omitempty"`
}

// TTLStrategy says what becomes of a thread whose [TTL] has passed.
type TTLStrategy string

// The strategies of a TTL.
const (
	// TTLDelete deletes the thread and its blobs.
	TTLDelete TTLStrategy = "delete"
	// TTLKeepLatest prunes the thread to its newest checkpoint.
	TTLKeepLatest TTLStrategy = "keep_latest"
)

func (t TTL) resolve() (engine.TTL, error) {
	if t.Strategy != "" && t.Strategy != TTLDelete && t.Strategy != TTLKeepLatest {
		return engine.TTL{}, invalid("the TTL strategy %q is unknown; use %q or %q", t.Strategy, TTLDelete, TTLKeepLatest)
	}
	return engine.TTL{After: t.After, KeepLatest: t.Strategy == TTLKeepLatest}, nil
}

// SetTTL gives an existing thread a lifetime of its own, counted from now, in
// place of [SweepOptions].TTL. The zero TTL takes it away again.
func (t *Thread[S]) SetTTL(ctx context.Context, ttl TTL) error {
	resolved, err := ttl.resolve()
	if err != nil {
		return err
	}
	labels, err := resolved.Labels()
	if err != nil {
		return err
	}
	if _, err := t.runtime.Row(ctx, t.ID()); err != nil {
		return err
	}
	return t.runtime.SetLabels(ctx, t.ID(), labels)
}

// TTL returns the thread's own lifetime, which is zero if it has none.
func (t *Thread[S]) TTL(ctx context.Context) (TTL, error) {
	row, err := t.runtime.Row(ctx, t.ID())
	if err != nil {
		return TTL{}, err
	}
	ttl, err := engine.TTLOf(row)
	switch {
	case ttl.After == 0:
		return TTL{}, err
	case ttl.KeepLatest:
		return TTL{ttl.After, TTLKeepLatest}, nil
	}
	return TTL{ttl.After, TTLDelete}, nil
}

// SweepOptions configure [Storage.Sweep]. With the zero value only threads with
// a TTL of their own expire.
type SweepOptions struct {
	// TTL is the lifetime of all other threads.
	TTL TTL
	// Deleted, if set, hears of each thread after it is deleted, one at a time.
	// Its error is reported and the sweep goes on. Two processes that sweep at
	// once may both hear of a thread, and one that dies just then does not.
	Deleted func(ctx context.Context, thread ThreadInfo) error
}

// SweepResult counts what [Storage.Sweep] did.
type SweepResult struct {
	// Deleted and Pruned count threads, and Items the Store's expired items.
	Deleted int `json:"deleted"`
	Pruned  int `json:"pruned"`
	Items   int `json:"items"`
}

// Sweep deletes or prunes the threads whose [TTL] has passed. It also frees the
// Store's expired items, and blobs that have had no thread for a day. Any
// number of processes may sweep at once, beside running graphs.
func (s *Storage) Sweep(ctx context.Context, opts SweepOptions) (SweepResult, error) {
	pass, err := s.newSweep(ctx, opts)
	if err != nil {
		return SweepResult{}, err
	}
	err = pass.Run(ctx)
	return SweepResult{Deleted: pass.Deleted, Pruned: pass.Pruned, Items: pass.Items}, err
}

func (s *Storage) newSweep(ctx context.Context, opts SweepOptions) (*engine.Sweep, error) {
	ttl, err := opts.TTL.resolve()
	return &engine.Sweep{Runtime: s.runtime, TTL: ttl, Report: func(row checkpoint.Thread) error {
		if opts.Deleted == nil {
			return nil
		}
		return opts.Deleted(ctx, infoOf(row))
	}}, err
}

// SweepEvery sweeps now and then about once each interval, until ctx ends, and
// then returns nil. Failures go to [Config].Logger. One pass a day is a full
// [Storage.Sweep]; the others list only what may have expired since the last.
func (s *Storage) SweepEvery(ctx context.Context, interval time.Duration, opts SweepOptions) error {
	const fullEvery = 24 * time.Hour
	if interval <= 0 {
		return invalid("the interval between sweeps must be positive")
	}
	var since, full time.Time
	for {
		began := time.Now()
		if began.Sub(full) >= fullEvery {
			since = time.Time{}
			full = began
		}
		pass, err := s.newSweep(ctx, opts)
		if err != nil {
			return err
		}
		pass.Since = since
		if err := pass.Run(ctx); err != nil && ctx.Err() == nil {
			s.runtime.Logger.Warn("heddle: a sweep left work for a later one", "err", err)
		}
		if pass.Finished { // one damaged thread must not make every pass a full one
			since = began
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(interval - rand.N(interval/4+1)): // processes that started together drift apart
		}
	}
}
