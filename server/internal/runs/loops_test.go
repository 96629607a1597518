package runs

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyATurnThatIgnoresItsDeadlineStalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := new(Scheduler)
		wantAfter := func(d time.Duration, stalled bool) {
			t.Helper()
			time.Sleep(d)
			if s.Stalled() != stalled {
				t.Fatalf("stalled is %v, want %v", !stalled, stalled)
			}
		}
		long := s.watched(func(ctx context.Context) error { <-ctx.Done(); return nil })
		go func() { _ = long(t.Context()) }()
		wantAfter(time.Minute, false)

		stuck := s.watched(func(context.Context) error { time.Sleep(time.Minute); return nil })
		go func() { _ = stuck(t.Context()) }()
		wantAfter(29*time.Second, false)
		wantAfter(2*time.Second, true)
		wantAfter(time.Minute, false)
	})
}
