package checkpointtest

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/heddle/heddle/checkpoint"
)

func testMissing(s *suite) {
	s.wantMissing("a")
	s.wantSelected(query{})
	s.wantErr("Label", s.saver.Label(s.Context(), "a", labels{"k": "1"}), checkpoint.ErrNotFound)
	s.wantErr("Label without labels", s.saver.Label(s.Context(), "a", nil), checkpoint.ErrNotFound)
	s.wantLost("me", []string{"a"}, time.Hour, "a")
	err := s.saver.Commit(s.Context(), commit{Thread: "a", If: newRev(), Next: newRev(), Put: records(1)})
	s.wantErr("Commit", err, checkpoint.ErrConflict)
	s.wantMissing("a")
	s.wantSelected(query{Labels: labels{"k": "1"}})
}

func testRow(s *suite) {
	want := thread{ID: "a", Rev: s.commit(commit{Thread: "a"})}
	s.wantUntimed(s.get("a"), want)

	busy := status{Graph: "g", Phase: "busy", Owner: "me", DueIn: time.Hour}
	for _, step := range []struct {
		seq    uint64
		status *status
	}{{7, &busy}, {1<<48 - 1, nil}, {3, &status{Phase: "idle"}}, {0, nil}} {
		want.Rev = s.commit(commit{Thread: "a", If: want.Rev, Seq: step.seq, Status: step.status})
		want.Seq = step.seq
		if step.status != nil {
			want.Status = *step.status
		}
		s.wantUntimed(s.get("a"), want)
		s.wantList(query{}, "a")
		s.wantRow(s.list(query{})[0], s.get("a"))
	}

	// A revision is sixteen bytes, not text.
	for _, next := range []checkpoint.Rev{{15: 1}, {'a'}, {'A'}, {'a', ' '}, {0xff, 0xfe, '\\', '\''}} {
		s.must("Commit", s.saver.Commit(s.Context(), commit{Thread: "a", If: want.Rev, Next: next}))
		want.Rev = next
		s.wantUntimed(s.get("a"), want)
	}
}

// change is a commit that alters everything a commit can.
func change(id string, from, to checkpoint.Rev) commit {
	return commit{
		Thread: id,
		If:     from,
		Next:   to,
		Seq:    99,
		Drop:   []span{everything},
		Put:    records(9),
		Status: &status{Graph: "other", Phase: "error", Owner: "you", DueIn: -time.Hour},
		Labels: labels{"k": "9"},
	}
}

func testConflicts(s *suite) {
	old := s.commit(commit{Thread: "a", Put: records(1), Labels: labels{"k": "1"}})
	current := s.commit(commit{Thread: "a", If: old, Seq: 2, Put: records(2)})
	before := s.get("a")
	for name, c := range map[string]commit{
		"a stale revision":       change("a", old, newRev()),
		"an unknown revision":    change("a", newRev(), newRev()),
		"a second creation":      change("a", checkpoint.Rev{}, newRev()),
		"an old commit, resent":  change("a", checkpoint.Rev{}, old),
		"a stale delete":         {Thread: "a", If: old},
		"a delete of no thread":  {Thread: "a"},
		"another thread's state": change("b", current, newRev()),
	} {
		s.wantErr("Commit with "+name, s.saver.Commit(s.Context(), c), checkpoint.ErrConflict)
		s.wantRow(s.get("a"), before)
		s.wantRecords("a", records(1, 2))
		s.wantSelected(query{}, "a")
	}
}

func testResend(s *suite) {
	var rev checkpoint.Rev
	for n := range 2 {
		from := rev
		rev = s.commit(commit{Thread: "a", If: from, Put: records(0, n+1)[n:], Status: &status{Phase: "idle"}, Labels: labels{"k": "1"}})
		s.label("a", labels{"k": "2"})
		before := s.get("a")
		for _, from := range []checkpoint.Rev{from, rev, newRev()} {
			s.must("Commit to the present revision", s.saver.Commit(s.Context(), change("a", from, rev)))
			s.wantRow(s.get("a"), before)
		}
	}
	s.wantRecords("a", records(0, 1, 2))
	for range 2 {
		s.must("Commit that deletes", s.saver.Commit(s.Context(), commit{Thread: "a", If: rev}))
	}
	s.must("Commit from nothing to nothing", s.saver.Commit(s.Context(), change("a", checkpoint.Rev{}, checkpoint.Rev{})))
	s.wantMissing("a")
}

func testDelete(s *suite) {
	full := commit{Put: records(1, 2), Status: &status{Owner: "me", DueIn: -time.Hour}, Labels: labels{"k": "1"}, Created: epoch}
	full.Thread = "ab"
	s.commit(full)
	full.Thread = "a"
	old := s.commit(full)
	s.must("Commit that deletes", s.saver.Commit(s.Context(), change("a", old, checkpoint.Rev{})))
	s.wantMissing("a")
	for _, q := range []query{{}, {Order: checkpoint.ByCreated}, {Order: checkpoint.ByUpdated}, {Overdue: true}, {Labels: full.Labels}} {
		s.wantSelected(q, "ab")
	}
	s.wantErr("Commit to a deleted thread", s.saver.Commit(s.Context(), change("a", old, newRev())), checkpoint.ErrConflict)
	s.wantMissing("a")

	// The new thread inherits nothing, and the old one's writer stays fenced.
	rev := s.commit(commit{Thread: "a", Put: records(3)})
	s.wantErr("Commit by the old writer", s.saver.Commit(s.Context(), change("a", old, newRev())), checkpoint.ErrConflict)
	s.wantErr("the delete, resent", s.saver.Commit(s.Context(), commit{Thread: "a", If: old}), checkpoint.ErrConflict)
	s.wantLost("me", []string{"a"}, time.Hour, "a")
	s.wantUntimed(s.get("a"), thread{ID: "a", Rev: rev})
	s.wantRecords("a", records(3))
	s.wantRecords("ab", records(1, 2))
	s.wantSelected(query{Labels: full.Labels}, "ab")
	s.wantSelected(query{Order: checkpoint.ByCreated}, "ab", "a")
}

func (s *suite) wantRecent(what string, at time.Time) {
	s.Helper()
	if time.Since(at).Abs() > time.Hour || at.Nanosecond()%1000 != 0 {
		s.Fatalf("%s is %v, want the present in whole microseconds", what, at)
	}
}

func testTimes(s *suite) {
	s.commit(commit{Thread: "new", Created: epoch, Updated: epoch})
	s.wantRecent("Created, without a Status", s.get("new").Created)
	s.wantRecent("Updated, without a Status", s.get("new").Updated)

	created := time.Date(1969, 7, 20, 20, 17, 40, 123456000, time.FixedZone("", -5*3600))
	updated := time.Date(2200, 1, 1, 0, 0, 0, 1000, time.UTC)
	want := thread{ID: "a", Created: created, Updated: updated}
	want.Rev = s.commit(commit{Thread: "a", Status: &status{}, Created: created, Updated: updated})
	s.wantRow(s.get("a"), want)
	s.wantList(query{Order: checkpoint.ByCreated}, "a", "new")
	s.wantList(query{Order: checkpoint.ByUpdated}, "new", "a")

	want.Labels = labels{"k": "1"}
	want.Rev = s.commit(commit{Thread: "a", If: want.Rev, Put: records(1), Labels: want.Labels, Updated: epoch})
	s.wantRow(s.get("a"), want)

	for what, touch := range map[string]func(){
		"a commit with a Status": func() { want.Rev = s.commit(commit{Thread: "a", If: want.Rev, Status: &status{}}) },
		"Label":                  func() { s.label("a", want.Labels) },
		"Label without labels":   func() { s.label("a", nil) },
	} {
		want.Rev = s.commit(commit{Thread: "a", If: want.Rev, Status: &status{}, Created: epoch, Updated: epoch})
		want.Updated = epoch
		s.wantRow(s.get("a"), want)
		touch()
		got := s.get("a")
		s.wantRecent("Updated after "+what, got.Updated)
		want.Updated = got.Updated
		s.wantRow(got, want)
		s.wantSelected(query{UpdatedBefore: epoch.Add(time.Hour)})
	}
}

// oddNames are all different, though some database takes each for another, or for syntax.
func oddNames() []string {
	long := strings.Repeat("x", checkpoint.MaxIDBytes-1)
	return []string{
		"a", "A", "a ", " a", "a\t", "a\n", "a\x01", "ab", "a%", "a_", "a*", "a?", "a[b]", `a\`, `a\%`, "a:b", "a/b", "a|b",
		"\u00e9", "e\u0301", "e", "\u00df", "ss", "线程", "😀", "😁", "\ud7ff", "\ue000", "\ufffd", "\U0010ffff", "\U0010ffffa", "\x7f",
		"'", `"`, "'; DROP TABLE threads; --", "$1", "{p}", "{a}", "{}", "}{", "a,b", "<&\u2028>",
		"NULL", "null", "1", "01", "1.0", "1e0", "-", "+", "(", "rev",
		long + "a", long + "b", strings.Repeat("界", checkpoint.MaxIDBytes/3),
	}
}

func testOddNames(s *suite) {
	names := oddNames()
	rows := map[string]thread{}
	for i, name := range names {
		t := thread{ID: name, Status: status{Graph: name, Owner: name}, Labels: labels{name: "1"}}
		t.Rev = s.commit(commit{Thread: name, Put: records(i), Status: &t.Status, Labels: t.Labels, Created: epoch})
		rows[name] = t
	}
	sorted := slices.Sorted(maps.Keys(rows))
	s.wantSelected(query{}, sorted...)
	s.wantSelected(query{IDs: names}, sorted...)
	s.wantList(query{Order: checkpoint.ByCreated, Desc: true}, reversed(sorted)...)
	for i, name := range names {
		row := s.get(name)
		s.wantUntimed(row, rows[name])
		s.wantRecords(name, records(i))
		s.wantList(query{IDs: []string{name}}, name)
		s.wantList(query{IDs: names, Graph: name}, name)
		s.wantList(query{Labels: labels{name: "1"}}, name)
		s.wantList(query{Prefix: name}, slices.DeleteFunc(slices.Clone(sorted), func(id string) bool { return !strings.HasPrefix(id, name) })...)
		behind := sorted[slices.Index(sorted, name)+1:]
		s.wantList(query{After: &row, Limit: 1}, behind[:min(1, len(behind))]...)
		s.wantLost(name, names, time.Hour, slices.Delete(slices.Clone(names), i, i+1)...)
	}
}

func testCancelled(s *suite) {
	rev := s.commit(commit{Thread: "a", Put: records(1), Status: &status{Owner: "me"}})
	before := s.get("a")
	ctx, cancel := context.WithCancel(s.Context())
	cancel()

	_, err := s.saver.Get(ctx, "a")
	s.wantErr("Get", err, context.Canceled)
	_, err = s.saver.Read(ctx, "a", everything, false, 0)
	s.wantErr("Read", err, context.Canceled)
	_, err = s.saver.List(ctx, query{})
	s.wantErr("List", err, context.Canceled)
	_, err = s.saver.Count(ctx, query{})
	s.wantErr("Count", err, context.Canceled)
	_, err = s.saver.Renew(ctx, "me", []string{"a"}, time.Hour)
	s.wantErr("Renew", err, context.Canceled)
	s.wantErr("Label", s.saver.Label(ctx, "a", labels{"k": "1"}), context.Canceled)
	s.wantErr("Commit", s.saver.Commit(ctx, change("a", rev, newRev())), context.Canceled)

	s.wantRow(s.get("a"), before)
	s.wantRecords("a", records(1))
}
