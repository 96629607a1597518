package batch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

var errPoison, errRefused = errors.New("poison"), errors.New("refused")

// rig is a group with one lane, whose batches each wait for a turn.
type rig struct {
	*Group[string]
	turns   chan struct{}
	batches [][]string
}

func newRig() *rig {
	r := &rig{turns: make(chan struct{})}
	r.Group = New(1, func(ctx context.Context, items []string) ([]error, error) {
		select {
		case <-r.turns:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if slices.Contains(items, "poison") {
			return nil, errPoison
		}
		r.batches = append(r.batches, items)
		results := make([]error, len(items))
		if i := slices.Index(items, "refused"); i >= 0 {
			results[i] = errRefused
		}
		return results, nil
	})
	return r
}

// start returns once the item is running or queued.
func (r *rig) start(ctx context.Context, item string, size int) <-chan error {
	result := make(chan error, 1)
	go func() { result <- r.Do(ctx, item, size) }()
	synctest.Wait()
	return result
}

func (r *rig) finish(t *testing.T, want string) {
	t.Helper()
	close(r.turns)
	r.Close()
	if got := fmt.Sprint(r.batches); got != want {
		t.Errorf("ran %s, want %s", got, want)
	}
}

func wantResult(t *testing.T, result <-chan error, want error) {
	t.Helper()
	if err := <-result; !errors.Is(err, want) {
		t.Errorf("got %v, want %v", err, want)
	}
}

func TestWaitingItemsShareABatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, ctx := newRig(), t.Context()
		r.start(ctx, "first", 1)
		refused, other := r.start(ctx, "refused", 1), r.start(ctx, "other", 1)
		r.start(ctx, "huge", maxBytes+1)
		r.start(ctx, "last", 1)
		r.finish(t, "[[first] [refused other] [huge] [last]]")
		wantResult(t, refused, errRefused)
		wantResult(t, other, nil)
		wantResult(t, r.start(ctx, "late", 1), ErrClosed)
	})
}

func TestFailureStaysWithItsItem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, ctx := newRig(), t.Context()
		r.start(ctx, "first", 1)
		a, poison, b := r.start(ctx, "a", 1), r.start(ctx, "poison", 1), r.start(ctx, "b", 1)
		r.finish(t, "[[first] [a] [b]]")
		wantResult(t, a, nil)
		wantResult(t, poison, errPoison)
		wantResult(t, b, nil)
	})
}

func TestCancelStaysWithItsItem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig()
		early, cancelEarly := context.WithCancel(t.Context())
		late, cancelLate := context.WithCancel(t.Context())
		leader := r.start(early, "leader", 1)
		brief, cancelBrief := context.WithCancel(t.Context())
		queued := r.start(brief, "queued", 1)
		running, patient := r.start(late, "running", 1), r.start(t.Context(), "patient", 1)
		cancelBrief()
		cancelEarly()
		wantResult(t, leader, context.Canceled)
		wantResult(t, queued, context.Canceled)
		synctest.Wait()
		cancelLate()
		wantResult(t, running, context.Canceled)
		r.finish(t, "[[running patient]]")
		wantResult(t, patient, nil)
	})
}

func TestAbandonedBatchFreesItsLane(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig()
		ctx, cancel := context.WithCancel(t.Context())
		r.start(t.Context(), "first", 1)
		r.start(ctx, "a", 1)
		r.start(ctx, "b", 1)
		r.turns <- struct{}{}
		synctest.Wait()
		cancel()
		synctest.Wait()
		r.finish(t, "[[first]]")
	})
}

func TestAFreeLaneWaitsOnlyUnderLoad(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		started, end := make(chan int, 100), make(chan struct{})
		g := New(4, func(_ context.Context, items []int) ([]error, error) {
			started <- len(items)
			<-end
			return make([]error, len(items)), nil
		})
		add := func(n int) {
			for range n {
				go func() {
					if err := g.Do(t.Context(), 0, 1); err != nil {
						t.Error(err)
					}
				}()
				synctest.Wait()
			}
		}
		expect := func(when string, want ...int) {
			t.Helper()
			synctest.Wait()
			var got []int
			for len(started) > 0 {
				got = append(got, <-started)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s: started batches of %v, want %v", when, got, want)
			}
		}
		add(34)
		expect("at first", 1, 1, 3, 9)
		for range 4 {
			end <- struct{}{}
		}
		expect("when the lanes are free", 20)
		add(38)
		expect("behind a large batch")
		add(2)
		expect("with company", 39)
		time.Sleep(patience)
		expect("when the others are stuck", 1)
		close(end)
		g.Close()
	})
}
