package vectorcache

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

const rangeRows = 50

// numbered is a Source of rows that are named by number, in ranges of rangeRows.
// Package sqlite tests the cache on a real database; this one counts the work.
type numbered struct {
	dims, vectors int
	revs          []Rev
	stamps        []int64
	// pause, if set, is called before a range is read.
	pause  func(context.Context) error
	opened atomic.Int64
}

func newNumbered(rows, dims int) *numbered {
	return &numbered{dims: dims, vectors: 1, revs: make([]Rev, rows), stamps: make([]int64, rows/rangeRows)}
}

func pathOf(row int) string { return fmt.Sprintf("%06d", row) }

func spanOf(from, to int) Span { return Span{From: pathOf(from), To: pathOf(to)} }

func (n *numbered) write(row int) {
	n.revs[row][0]++
	n.stamps[row/rangeRows]++
}

func (n *numbered) Ranges(_ context.Context, s Span) ([]Range, error) {
	var ranges []Range
	for i, stamp := range n.stamps {
		r := Range{Span: spanOf(i*rangeRows, (i+1)*rangeRows), Stamp: stamp}
		if r.From >= s.From && r.To <= s.To {
			ranges = append(ranges, r)
		}
	}
	return ranges, nil
}

func (n *numbered) VectorRows(ctx context.Context, s Span, _ []Rev, each func(Row) error) error {
	if n.pause != nil {
		if err := n.pause(ctx); err != nil {
			return err
		}
	}
	var first int
	if _, err := fmt.Sscanf(s.From, "%d", &first); err != nil {
		return err
	}
	for row := first; row < first+rangeRows; row++ {
		if err := each(Row{Path: pathOf(row), Rev: n.revs[row]}); err != nil {
			return err
		}
	}
	return nil
}

func (n *numbered) open(Row) ([][]float32, error) {
	n.opened.Add(1)
	return slices.Repeat([][]float32{make([]float32, n.dims)}, n.vectors), nil
}

func (n *numbered) cache(limit int) *Cache { return New(n, n.open, limit) }

// search returns what the caller must scan, and how many rows the cache opened.
func (n *numbered) search(t *testing.T, c *Cache, span Span) (uncached []Span, opened int64) {
	t.Helper()
	before := n.opened.Load()
	found, err := c.Search(t.Context(), span, make([]float32, n.dims), 10)
	if err != nil {
		t.Error(err)
	}
	return found.Uncached, n.opened.Load() - before
}

func TestOnlyWhatChangedIsOpenedAgain(t *testing.T) {
	source := newNumbered(500, 8)
	cache := source.cache(1 << 20)
	for _, step := range []struct {
		name     string
		writes   []int
		span     Span
		opened   int64
		uncached []Span
	}{
		{"a part", nil, spanOf(90, 210), 100, []Span{spanOf(90, 100), spanOf(200, 210)}},
		{"less than a range", nil, spanOf(110, 120), 0, []Span{spanOf(110, 120)}},
		{"the whole", nil, spanOf(0, 500), 400, nil},
		{"again", nil, spanOf(0, 500), 0, nil},
		{"after writes", []int{7, 8, 499}, spanOf(0, 500), 3, nil},
	} {
		for _, row := range step.writes {
			source.write(row)
		}
		uncached, opened := source.search(t, cache, step.span)
		if opened != step.opened || !slices.Equal(uncached, step.uncached) {
			t.Errorf("%s: opened %d rows and left %v, want %d and %v", step.name, opened, uncached, step.opened, step.uncached)
		}
	}
	source.stamps = nil
	source.search(t, cache, spanOf(0, 501))
	if cache.blocks.bytes != 0 {
		t.Errorf("the cache holds %d bytes of ranges that are gone", cache.blocks.bytes)
	}
}

func TestFullCache(t *testing.T) {
	source := newNumbered(1000, 8)
	roomy := source.cache(1 << 20)
	source.search(t, roomy, spanOf(0, 200))
	cache := source.cache(roomy.blocks.bytes)
	for _, step := range []struct {
		name     string
		span     Span
		opened   int64
		uncached []Span
	}{
		// The range that finds no room is used, though not kept.
		{"more than fits", spanOf(0, 1000), 250, []Span{spanOf(250, 1000)}},
		{"again, keeping what it has", spanOf(0, 1000), 50, []Span{spanOf(250, 1000)}},
		{"a cached part", spanOf(0, 100), 0, nil},
		{"another part, in place of the oldest", spanOf(500, 600), 100, nil},
		{"the part that stayed", spanOf(0, 100), 0, nil},
		{"the part that went", spanOf(100, 200), 100, nil},
	} {
		uncached, opened := source.search(t, cache, step.span)
		if opened != step.opened || !slices.Equal(uncached, step.uncached) {
			t.Errorf("%s: opened %d rows and left %v, want %d and %v", step.name, opened, uncached, step.opened, step.uncached)
		}
	}
	uncached, _ := source.search(t, source.cache(1), spanOf(0, 1000))
	if !slices.Equal(uncached, []Span{spanOf(0, 1000)}) {
		t.Errorf("a cache too small for any range left %v, want all", uncached)
	}
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // empties the pools
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestLimitHoldsOnTheHeap(t *testing.T) {
	const limit, rows = 2 << 20, 20_000
	for _, shape := range []struct{ dims, vectors int }{{3, 1}, {384, 1}, {384, 5}, {1536, 1}} {
		source := newNumbered(rows, shape.dims)
		source.vectors = shape.vectors
		before := liveBytes()
		cache := source.cache(limit)
		source.search(t, cache, spanOf(0, rows))
		used := liveBytes() - before
		runtime.KeepAlive(cache)
		if used > limit || used < limit*3/4 {
			t.Errorf("%+v: a full cache takes %d bytes, want a little under %d", shape, used, limit)
		}
	}
}

func TestSearchesShareAReadAndCanGiveUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source := newNumbered(200, 8)
		resume := make(chan struct{})
		source.pause = func(ctx context.Context) error {
			select {
			case <-resume:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		cache := source.cache(1 << 20)
		ctx, cancel := context.WithCancel(t.Context())
		var wg sync.WaitGroup
		// The first of these reads, and the second waits for it.
		for range 2 {
			wg.Go(func() {
				_, err := cache.Search(ctx, spanOf(0, 200), make([]float32, 8), 10)
				if !errors.Is(err, context.Canceled) {
					t.Errorf("a cancelled search got %v", err)
				}
			})
		}
		synctest.Wait()
		for range 4 {
			wg.Go(func() { source.search(t, cache, spanOf(0, 200)) })
		}
		synctest.Wait()
		cancel()
		synctest.Wait()
		close(resume)
		wg.Wait()
		if opened := source.opened.Load(); opened != 200 {
			t.Errorf("the searches opened %d rows, want each of 200 once", opened)
		}
	})
}

func TestShortlistKeepsTheHighest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, count := range []int{0, 4, 5, 6, 10, 11, 1000} {
		list := shortlist{size: 5}
		for _, n := range random.Perm(count) {
			list.add(Candidate{Ceiling: float64(-n)})
		}
		list.trim()
		want := []Candidate{{Ceiling: 0}, {Ceiling: -1}, {Ceiling: -2}, {Ceiling: -3}, {Ceiling: -4}}[:min(count, 5)]
		if !slices.Equal(list.candidates, want) || list.cut != (count > 5) {
			t.Errorf("of %d it kept %v, and cut is %v", count, list.candidates, list.cut)
		}
	}
}
