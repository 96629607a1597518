package checkpointtest

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/heddle/heddle/checkpoint"
)

type (
	commit = checkpoint.Commit
	query  = checkpoint.Query
	record = checkpoint.Record
	span   = checkpoint.Span
	status = checkpoint.Status
	thread = checkpoint.Thread
	labels = map[string]string
)

// slack is how long a test may stall between two calls.
const slack = 10 * time.Minute

var (
	lastKey    = checkpoint.Key(bytes.Repeat([]byte{0xff}, len(checkpoint.Key{})))
	everything = span{To: lastKey}
	epoch      = time.Date(2020, 2, 29, 12, 0, 0, 0, time.UTC)
)

// suite wraps a Saver in calls that fail the test on an error.
type suite struct {
	*testing.T
	saver checkpoint.Saver
}

func newRev() (r checkpoint.Rev) {
	_, _ = rand.Read(r[:]) // it never fails
	return r
}

func key(n int) (k checkpoint.Key) {
	binary.BigEndian.PutUint64(k[len(k)-8:], uint64(n))
	return k
}

func keys(from, to int) span { return span{From: key(from), To: key(to)} }

// records returns a record for each number, which is also its data.
func records(numbers ...int) []record {
	var all []record
	for _, n := range numbers {
		all = append(all, record{Key: key(n), Data: fmt.Append(nil, n)})
	}
	return all
}

func reversed[T any](items []T) []T {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}

func (s *suite) must(what string, err error) {
	s.Helper()
	if err != nil {
		s.Fatalf("%s: %v", what, err)
	}
}

func (s *suite) wantErr(what string, err, want error) {
	s.Helper()
	if !errors.Is(err, want) {
		s.Fatalf("%s: got error %v, want %v", what, err, want)
	}
}

// commit applies c under a new revision, which it returns.
func (s *suite) commit(c commit) checkpoint.Rev {
	s.Helper()
	c.Next = newRev()
	s.must(fmt.Sprintf("Commit(%q)", c.Thread), s.saver.Commit(s.Context(), c))
	return c.Next
}

func (s *suite) get(id string) thread {
	s.Helper()
	t, err := s.saver.Get(s.Context(), id)
	s.must(fmt.Sprintf("Get(%q)", id), err)
	return t
}

func (s *suite) label(id string, l labels) {
	s.Helper()
	s.must(fmt.Sprintf("Label(%q)", id), s.saver.Label(s.Context(), id, l))
}

func (s *suite) list(q query) []thread {
	s.Helper()
	threads, err := s.saver.List(s.Context(), q)
	s.must("List", err)
	return threads
}

func (s *suite) wantMissing(id string) {
	s.Helper()
	_, err := s.saver.Get(s.Context(), id)
	s.wantErr(fmt.Sprintf("Get(%q)", id), err, checkpoint.ErrNotFound)
	s.wantRecords(id, nil)
}

// wantRow compares every field, allowing for the time that has passed.
func (s *suite) wantRow(got, want thread) {
	s.Helper()
	if !got.Created.Equal(want.Created) || !got.Updated.Equal(want.Updated) {
		s.Fatalf("thread %q was created %v and updated %v, want %v and %v", want.ID, got.Created, got.Updated, want.Created, want.Updated)
	}
	s.wantUntimed(got, want)
}

func (s *suite) wantUntimed(got, want thread) {
	s.Helper()
	if (got.DueIn == 0) != (want.DueIn == 0) || got.DueIn > want.DueIn+time.Second || got.DueIn < want.DueIn-slack {
		s.Fatalf("thread %q is due in %v, want %v", want.ID, got.DueIn, want.DueIn)
	}
	got.DueIn = want.DueIn
	if got.ID != want.ID || got.Rev != want.Rev || got.Seq != want.Seq || got.Status != want.Status || !maps.Equal(got.Labels, want.Labels) {
		s.Fatalf("got thread %+.300v\nwant       %+.300v", fmt.Sprint(got), fmt.Sprint(want))
	}
}

func (s *suite) wantLabels(id string, want labels) {
	s.Helper()
	if got := s.get(id).Labels; !maps.Equal(got, want) {
		s.Fatalf("thread %q has labels %.80q, want %.80q", id, got, want)
	}
}

func (s *suite) wantRecords(id string, want []record) {
	s.Helper()
	s.wantRead(id, everything, false, 0, want)
}

func (s *suite) wantRead(id string, in span, desc bool, limit int, want []record) {
	s.Helper()
	call := fmt.Sprintf("Read(%q, %x to %x, desc %v, limit %d)", id, in.From, in.To, desc, limit)
	got, err := s.saver.Read(s.Context(), id, in, desc, limit)
	s.must(call, err)
	if len(got) != len(want) {
		s.Fatalf("%s: got %d records, want %d", call, len(got), len(want))
	}
	for i, r := range got {
		if r.Key != want[i].Key || !bytes.Equal(r.Data, want[i].Data) {
			s.Fatalf("%s: record %d is %x: %.40q, want %x: %.40q", call, i, r.Key, r.Data, want[i].Key, want[i].Data)
		}
	}
}

func idsOf(threads []thread) []string {
	var ids []string
	for _, t := range threads {
		ids = append(ids, t.ID)
	}
	return ids
}

func (s *suite) wantList(q query, want ...string) {
	s.Helper()
	if got := idsOf(s.list(q)); !slices.Equal(got, want) {
		s.Fatalf("List(%.500s):\ngot  %q\nwant %q", fmt.Sprintf("%+v", q), got, want)
	}
}

func (s *suite) wantCount(q query, want int) {
	s.Helper()
	got, err := s.saver.Count(s.Context(), q)
	s.must("Count", err)
	if got != want {
		s.Fatalf("Count(%.500s) = %d, want %d", fmt.Sprintf("%+v", q), got, want)
	}
}

// wantSelected checks both List and Count.
func (s *suite) wantSelected(q query, want ...string) {
	s.Helper()
	s.wantList(q, want...)
	s.wantCount(q, len(want))
}

func (s *suite) wantLost(owner string, ids []string, ttl time.Duration, want ...string) {
	s.Helper()
	lost, err := s.saver.Renew(s.Context(), owner, ids, ttl)
	s.must("Renew", err)
	if !slices.Equal(slices.Sorted(slices.Values(lost)), slices.Sorted(slices.Values(want))) {
		s.Fatalf("Renew(%q) lost %q, want %q", owner, lost, want)
	}
}
