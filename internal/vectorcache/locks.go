package vectorcache

import (
	"context"
	"sync"
)

// rangeLocks has a lock for each range, named by its start. With them, searches
// that begin together on an empty cache read each range once, and not once each.
type rangeLocks struct {
	mu sync.Mutex
	// held has a channel for each lock that is held, which unlock closes.
	held map[string]chan struct{}
}

func (l *rangeLocks) lock(ctx context.Context, from string) error {
	for ctx.Err() == nil {
		unlocked, got := l.try(from)
		if got {
			return nil
		}
		select {
		case <-unlocked:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// try takes a lock, or else returns a channel that is closed when its holder unlocks it.
func (l *rangeLocks) try(from string) (unlocked <-chan struct{}, got bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if other, taken := l.held[from]; taken {
		return other, false
	}
	if l.held == nil {
		l.held = map[string]chan struct{}{}
	}
	l.held[from] = make(chan struct{})
	return nil, true
}

func (l *rangeLocks) unlock(from string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	close(l.held[from])
	delete(l.held, from)
}
