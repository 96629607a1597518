package checkpointtest

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/heddle/heddle/checkpoint"
)

// check is must for goroutines other than the test's own.
func (s *suite) check(what string, err error) bool {
	s.Helper()
	if err != nil {
		s.Errorf("%s: %v", what, err)
	}
	return err == nil
}

// together runs n calls of f at once.
func together(n int, f func(i int)) {
	var wg sync.WaitGroup
	start := make(chan struct{})
	for i := range n {
		wg.Go(func() {
			<-start
			f(i)
		})
	}
	close(start)
	wg.Wait()
}

func testOneWinner(s *suite) {
	const writers = 12
	for round := range 4 {
		id := fmt.Sprint(round)
		var rev checkpoint.Rev
		for range 3 {
			// Each commit is sent twice at once, as after a time-out.
			var nexts [writers]checkpoint.Rev
			var wins [writers]atomic.Int32
			for i := range nexts {
				nexts[i] = newRev()
			}
			together(2*writers, func(i int) {
				i /= 2
				err := s.saver.Commit(s.Context(), commit{Thread: id, If: rev, Next: nexts[i], Drop: []span{everything}, Put: records(i)})
				if !errors.Is(err, checkpoint.ErrConflict) && s.check("Commit", err) {
					wins[i].Add(1)
				}
			})
			rev = s.get(id).Rev
			winners := 0
			for i := range nexts {
				want := int32(0)
				if nexts[i] == rev {
					want = 2
					winners++
					s.wantRecords(id, records(i))
				}
				if got := wins[i].Load(); got != want {
					s.Fatalf("writer %d succeeded %d times, want %d", i, got, want)
				}
			}
			if winners != 1 {
				s.Fatalf("%d writers won, want 1", winners)
			}
		}
	}
}

// testBystanders has writers on threads of their own, amid conflicts,
// cancellations, renewals and labels, none of which may disturb them.
func testBystanders(s *suite) {
	const (
		writers = 12
		steps   = 10
	)
	var ids []string
	var revs []checkpoint.Rev
	for i := range writers {
		ids = append(ids, fmt.Sprint("w", i))
		revs = append(revs, s.commit(commit{Thread: ids[i], Status: &status{Owner: "me", DueIn: time.Hour}}))
	}
	roles := []func(i, step int){
		func(i, step int) {
			next := newRev()
			s.check("Commit", s.saver.Commit(s.Context(), commit{Thread: ids[i], If: revs[i], Next: next, Put: records(step)}))
			revs[i] = next
		},
		func(i, _ int) {
			if err := s.saver.Commit(s.Context(), change(ids[i], newRev(), newRev())); !errors.Is(err, checkpoint.ErrConflict) {
				s.Errorf("a stale Commit: got error %v, want ErrConflict", err)
			}
		},
		func(i, step int) {
			s.check("Label", s.saver.Label(s.Context(), ids[i], labels{fmt.Sprint(step): "1"}))
		},
		func(i, step int) {
			if step == i {
				if lost, err := s.saver.Renew(s.Context(), "me", append(reversed(ids[i:]), ids[:i]...), time.Hour); s.check("Renew", err) && len(lost) > 0 {
					s.Errorf("Renew lost %q", lost)
				}
			}
		},
		func(i, step int) {
			if i < 2 {
				s.cancelMidway(fmt.Sprint("c", i, step), time.Duration(step*step)*50*time.Microsecond)
			}
		},
	}
	together(writers*len(roles), func(n int) {
		for step := range steps {
			roles[n%len(roles)](n/len(roles), step)
		}
	})
	want := thread{Status: status{Owner: "me", DueIn: time.Hour}, Labels: labels{}}
	var numbers []int
	for step := range steps {
		want.Labels[fmt.Sprint(step)] = "1"
		numbers = append(numbers, step)
	}
	for i, id := range ids {
		want.ID = id
		want.Rev = revs[i]
		s.wantUntimed(s.get(id), want)
		s.wantRecords(id, records(numbers...))
	}
}

// cancelMidway gives up on a commit and sends it again, which must leave it applied whole.
func (s *suite) cancelMidway(id string, after time.Duration) {
	ctx, cancel := context.WithTimeout(s.Context(), after)
	defer cancel()
	c := commit{Thread: id, Next: newRev(), Put: records(1, 2, 3)}
	if err := s.saver.Commit(ctx, c); errors.Is(err, checkpoint.ErrConflict) {
		s.Errorf("a cancelled Commit: %v", err)
	}
	s.check("Commit, resent", s.saver.Commit(s.Context(), c))
	if got, err := s.saver.Read(s.Context(), id, everything, false, 0); s.check("Read", err) && len(got) != len(c.Put) {
		s.Errorf("a cancelled and resent Commit left %d of %d records", len(got), len(c.Put))
	}
}

// testAtomic reads while a writer replaces all records and a label in every commit.
func testAtomic(s *suite) {
	const (
		steps = 40
		width = 5
	)
	step := func(n int, from checkpoint.Rev) commit {
		c := commit{Thread: "a", If: from, Next: newRev(), Seq: uint64(n), Drop: []span{everything}, Labels: labels{"seq": fmt.Sprint(n)}}
		for i := range width {
			c.Put = append(c.Put, record{Key: key(n*width + i), Data: []byte{byte(n)}})
		}
		return c
	}
	rev := s.commit(step(0, checkpoint.Rev{}))
	var acknowledged atomic.Uint64
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() {
		defer acknowledged.Store(steps)
		for n := 1; n <= steps; n++ {
			c := step(n, rev)
			if !s.check("Commit", s.saver.Commit(s.Context(), c)) {
				return
			}
			rev = c.Next
			acknowledged.Store(c.Seq)
		}
	})
	for least := uint64(0); least < steps; {
		least = acknowledged.Load()
		t := s.get("a")
		if t.Seq < least || t.Labels["seq"] != fmt.Sprint(t.Seq) {
			s.Fatalf("after commit %d, Get saw Seq %d with label %s", least, t.Seq, t.Labels["seq"])
		}
		got, err := s.saver.Read(s.Context(), "a", everything, false, 0)
		s.must("Read", err)
		if len(got) != width || string(got[0].Data) != string(got[width-1].Data) || string(got[0].Data) < string([]byte{byte(t.Seq)}) {
			s.Fatalf("after commit %d, Read saw part of a commit, or an older one: %v", t.Seq, got)
		}
	}
}
