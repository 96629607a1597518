package journal

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
)

// pagedSaver notes each read's limit, and fails the one after the last allowed.
type pagedSaver struct {
	checkpoint.Saver
	limits  []int
	allowed int
}

func (s *pagedSaver) Read(ctx context.Context, id string, span checkpoint.Span, desc bool, limit int) ([]checkpoint.Record, error) {
	s.limits = append(s.limits, limit)
	if len(s.limits) > s.allowed {
		return nil, errors.New("down")
	}
	return s.Saver.Read(ctx, id, span, desc, limit)
}

func TestScanReadsAheadOnlyWhatIsExpected(t *testing.T) {
	const stored = 2500
	db, c := memory.New(), checkpoint.Commit{Thread: "t", Next: NewRev(), Status: &checkpoint.Status{Phase: "idle"}}
	for seq := range uint64(stored) {
		c.Put = append(c.Put, checkpoint.Record{Key: key(kindCheckpoint, Root, seq+1), Data: []byte{1}})
	}
	must(0, db.Commit(t.Context(), c))
	for _, tc := range []struct {
		expected, allowed, stopAt, want int
		limits                          []int
		err                             error
	}{
		{expected: 2100, allowed: 9, stopAt: 2100, want: 2100, limits: []int{1024, 1024, 52}},
		{expected: 2100, allowed: 9, want: stored, limits: []int{1024, 1024, 52, 104, 208, 416}},
		{expected: 2100, allowed: 9, stopAt: 1, want: 1, limits: []int{1024, 1024}},
		{expected: 2100, allowed: 1, want: 1024, limits: []int{1024, 1024}, err: ErrRead},
		{expected: 1, allowed: 9, stopAt: 1, want: 1, limits: []int{1}},
	} {
		saver, got := &pagedSaver{Saver: db, allowed: tc.allowed}, 0
		var failure error
		for r, err := range (Log{Saver: saver, Thread: "t"}).scan(t.Context(), wholeLog, true, tc.expected) {
			failure = err
			if err != nil {
				break
			}
			if seqOf(r.Key) != uint64(stored-got) {
				t.Fatalf("%+v: record %d has seq %d", tc, got, seqOf(r.Key))
			}
			got++
			if got == tc.stopAt {
				break
			}
		}
		if got != tc.want || !slices.Equal(saver.limits, tc.limits) || !errors.Is(failure, tc.err) {
			t.Errorf("%+v: got %d records in reads of %v, and %v", tc, got, saver.limits, failure)
		}
	}
}
