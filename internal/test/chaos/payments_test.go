//go:build unix

package chaos

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/heddle/heddle"
)

// payment is the state of a graph with two effects, the first as slow as the test likes.
type payment struct {
	Thread string              `json:"thread"`
	Done   heddle.List[string] `json:"done"`
}

// The effects of a payment, in their order. Each is a node.
const (
	charge  = "charge"
	confirm = "confirm"
)

// effect stands for the outside world, for one effect of one thread.
type effect struct {
	// entered is closed when its function is first entered.
	entered chan struct{}
	// cancelled is closed when that function's context has ended.
	cancelled chan struct{}
	// mayFinish is closed when the function may return.
	mayFinish chan struct{}

	entries    atomic.Int64
	cancelling sync.Once
	finishing  sync.Once
}

func (e *effect) perform(ctx context.Context, _ string) (bool, error) {
	entry := e.entries.Add(1)
	if entry == 1 {
		close(e.entered)
	}
	select {
	case <-e.mayFinish:
		return true, nil
	case <-ctx.Done():
		e.cancelling.Do(func() { close(e.cancelled) })
		return false, ctx.Err()
	}
}

func (e *effect) finish() { e.finishing.Do(func() { close(e.mayFinish) }) }

// effects holds those of all threads. The owner of the runs and the standby share it.
type effects struct {
	mu    sync.Mutex
	known map[[2]string]*effect
}

func newEffects() *effects { return &effects{known: map[[2]string]*effect{}} }

// of returns a thread's effect. A charge lasts until it is told to finish, and a confirmation takes no time.
func (all *effects) of(thread, name string) *effect {
	all.mu.Lock()
	defer all.mu.Unlock()
	key := [2]string{thread, name}
	if all.known[key] == nil {
		e := &effect{entered: make(chan struct{}), cancelled: make(chan struct{}), mayFinish: make(chan struct{})}
		if name == confirm {
			e.finish()
		}
		all.known[key] = e
	}
	return all.known[key]
}

// finish lets the threads' charges return.
func (all *effects) finish(threads ...string) {
	for _, thread := range threads {
		all.of(thread, charge).finish()
	}
}

// count returns how many of the threads have entered the effect at least the given number of times.
func (all *effects) count(threads []string, name string, times int64) int {
	n := 0
	for _, thread := range threads {
		if all.of(thread, name).entries.Load() >= times {
			n++
		}
	}
	return n
}

func (all *effects) graph() *heddle.Builder[payment] {
	b := heddle.New[payment]("payment")
	for _, name := range []string{charge, confirm} {
		b.Node(name, func(ctx context.Context, s *payment) error {
			_, err := heddle.Once(ctx, name, all.of(s.Thread, name).perform)
			if err != nil {
				return err
			}
			s.Done.Append(name)
			return nil
		})
	}
	b.Edge(heddle.Start, charge)
	b.Edge(charge, confirm)
	return b
}
