// Package batch lets concurrent writers share one transaction, and so one
// sync of the disk, and concurrent readers one query.
package batch

import (
	"context"
	"sync"
	"time"
)

// ErrClosed is the result of using a database after Close.
var ErrClosed error = closedError{}

type closedError struct{}

func (closedError) Error() string   { return "the database is closed" }
func (closedError) Permanent() bool { return true }

// Bounds of one batch. They keep its latency and its memory small.
const (
	maxItems = 256
	maxBytes = 4 << 20
)

// patience is how long items wait for company while a lane is free.
const patience = 10 * time.Millisecond

// Group gathers the items that arrive while it is busy. Under a light load an
// item runs at once, on its caller's goroutine. Under a heavy one, small batches
// would waste the database's time, so a free lane waits for about twice as many
// items as are in flight. Two callers never wait for each other.
type Group[T any] struct {
	lanes int
	run   func(ctx context.Context, items []T) (results []error, err error)

	mu       sync.Mutex
	busy     int         // lanes in use
	inFlight int         // their items
	timer    *time.Timer // set while a free lane waits
	queue    []*call[T]
	closed   bool
	active   sync.WaitGroup
}

type call[T any] struct {
	ctx   context.Context
	item  T
	size  int
	done  chan error
	batch *audience // set, under Group.mu, when the call leaves the queue
}

// audience ends a batch's context once none of its callers waits for it.
type audience struct {
	waiting int // guarded by Group.mu
	cancel  context.CancelFunc
}

// New returns a group that has at most lanes calls of run in flight. Run
// applies items in one transaction and returns each one's result. If it fails
// as a whole, each item is run again alone, so that one cannot fail the others.
func New[T any](lanes int, run func(ctx context.Context, items []T) (results []error, err error)) *Group[T] {
	return &Group[T]{lanes: lanes, run: run}
}

// Do runs item, which holds about size bytes, and returns its result. If ctx
// ends first, the item may or may not take effect.
func (g *Group[T]) Do(ctx context.Context, item T, size int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	g.mu.Lock()
	if g.closed {
		g.mu.Unlock()
		return ErrClosed
	}
	if len(g.queue) == 0 && g.worthALane(1) {
		g.enter(1)
		g.mu.Unlock()
		defer g.leave(1)
		return g.runAlone(ctx, item)
	}
	c := &call[T]{ctx: ctx, item: item, size: size, done: make(chan error, 1)}
	g.queue = append(g.queue, c)
	g.dispatch()
	g.mu.Unlock()

	select {
	case err := <-c.done:
		return err
	case <-ctx.Done():
		g.mu.Lock()
		defer g.mu.Unlock()
		if c.batch != nil {
			c.batch.waiting--
			if c.batch.waiting == 0 {
				c.batch.cancel()
			}
		}
		return ctx.Err()
	}
}

// Close refuses new items and waits for those it has accepted.
func (g *Group[T]) Close() {
	g.mu.Lock()
	g.closed = true
	g.mu.Unlock()
	g.active.Wait()
}

func (g *Group[T]) runAlone(ctx context.Context, item T) error {
	results, err := g.run(ctx, []T{item})
	if err != nil {
		return err
	}
	return results[0]
}

func (g *Group[T]) worthALane(items int) bool {
	return g.busy < g.lanes && items >= min(2*g.inFlight-1, maxItems)
}

func (g *Group[T]) enter(items int) {
	g.busy++
	g.inFlight += items
	g.active.Add(1)
}

func (g *Group[T]) leave(items int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.busy--
	g.inFlight -= items
	g.dispatch()
	g.active.Done()
}

// dispatch starts the batches that are large enough. The caller holds g.mu.
func (g *Group[T]) dispatch() {
	for len(g.queue) > 0 && g.worthALane(len(g.queue)) {
		g.start()
	}
	if len(g.queue) > 0 && g.busy < g.lanes && g.timer == nil {
		g.timer = time.AfterFunc(patience, g.overtake)
	}
}

// overtake keeps a batch that is stuck from holding up the queue.
func (g *Group[T]) overtake() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.timer = nil
	if g.busy < g.lanes {
		g.start()
	}
	g.dispatch()
}

// start gives the front of the queue to a free lane. The caller holds g.mu.
func (g *Group[T]) start() {
	if g.timer != nil {
		g.timer.Stop()
		g.timer = nil
	}
	var calls []*call[T]
	for size := 0; len(g.queue) > 0 && len(calls) < maxItems; {
		c := g.queue[0]
		size += c.size
		if size > maxBytes && calls != nil {
			break
		}
		g.queue[0] = nil
		g.queue = g.queue[1:]
		if c.ctx.Err() == nil {
			calls = append(calls, c)
		}
	}
	if calls == nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	a := &audience{cancel: cancel}
	for _, c := range calls {
		c.batch = a
		a.waiting++
	}
	g.enter(len(calls))
	go func() {
		defer g.leave(len(calls))
		g.runBatch(ctx, calls)
	}()
}

func (g *Group[T]) runBatch(ctx context.Context, calls []*call[T]) {
	defer calls[0].batch.cancel()
	items := make([]T, len(calls))
	for i, c := range calls {
		items[i] = c.item
	}
	results, err := g.run(ctx, items)
	for i, c := range calls {
		switch {
		case err == nil:
			c.done <- results[i]
		case c.ctx.Err() != nil:
			c.done <- c.ctx.Err()
		case len(calls) == 1:
			c.done <- err
		default:
			c.done <- g.runAlone(c.ctx, c.item)
		}
	}
}
