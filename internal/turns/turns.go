// Package turns lets the goroutines of one process take turns at something that has a name.
package turns

import (
	"context"
	"sync"
)

// Table has a lock for each name that is in use. The zero Table is ready.
type Table struct {
	mu    sync.Mutex
	locks map[string]*lock
}

type lock struct {
	held  chan struct{}
	users int
}

// Take waits for a name's turn, or until ctx ends.
func (t *Table) Take(ctx context.Context, name string) (done func(), _ error) {
	l := t.join(name)
	select {
	case l.held <- struct{}{}:
		return func() {
			<-l.held
			t.leave(name, l)
		}, nil
	case <-ctx.Done():
		t.leave(name, l)
		return nil, ctx.Err()
	}
}

func (t *Table) join(name string) *lock {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.locks == nil {
		t.locks = map[string]*lock{}
	}
	if t.locks[name] == nil {
		t.locks[name] = &lock{held: make(chan struct{}, 1)}
	}
	t.locks[name].users++
	return t.locks[name]
}

func (t *Table) leave(name string, l *lock) {
	t.mu.Lock()
	defer t.mu.Unlock()
	l.users--
	if l.users == 0 {
		delete(t.locks, name)
	}
}
