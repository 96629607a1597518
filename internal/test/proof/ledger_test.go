package proof

import (
	"context"
	"strings"
	"sync"
	"time"
)

// ledger notes, outside the database, when each task finished and each effect happened.
type ledger struct {
	mu    sync.Mutex
	times map[string][]time.Time
}

type ledgerKey struct{}

func newLedger() *ledger { return &ledger{times: map[string][]time.Time{}} }

func withLedger(ctx context.Context) (context.Context, *ledger) {
	l := newLedger()
	return context.WithValue(ctx, ledgerKey{}, l), l
}

// provide is a middleware that gives the ledger to nodes whose context is not the test's.
func (l *ledger) provide(ctx context.Context, next func(context.Context) error) error {
	return next(context.WithValue(ctx, ledgerKey{}, l))
}

func ledgerOf(ctx context.Context) *ledger { return ctx.Value(ledgerKey{}).(*ledger) }

func (l *ledger) add(what string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.times[what] = append(l.times[what], time.Now())
}

// count returns the number of distinct tasks or effects.
func (l *ledger) count(kind string) (n int) {
	for what := range l.times {
		if strings.HasPrefix(what, kind) {
			n++
		}
	}
	return n
}

// total returns how often tasks or effects were done, with their repeats.
func (l *ledger) total(kind string) (n int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for what, times := range l.times {
		if strings.HasPrefix(what, kind) {
			n += len(times)
		}
	}
	return n
}

// repeated returns a task or effect that was done again, unless the earlier
// time was one at which it could not have been saved.
func (l *ledger) repeated(kind string, unsaved func(time.Time) bool) string {
	for what, times := range l.times {
		for _, at := range times[:len(times)-1] {
			if strings.HasPrefix(what, kind) && !unsaved(at) {
				return what
			}
		}
	}
	return ""
}
