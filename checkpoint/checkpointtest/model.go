package checkpointtest

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/heddle/heddle/checkpoint"
)

// model is the contract at its plainest. It has no clock, so a commit that
// creates a thread or has a Status must bring its times.
type model map[string]*modelThread

type modelThread struct {
	thread
	records []record
}

func within(in span, k checkpoint.Key) bool {
	return bytes.Compare(in.From[:], k[:]) <= 0 && bytes.Compare(k[:], in.To[:]) <= 0
}

func (m model) commit(c commit) error {
	t := cmp.Or(m[c.Thread], &modelThread{thread: thread{ID: c.Thread, Created: c.Created, Labels: labels{}}})
	switch {
	case t.Rev == c.Next:
		return nil
	case t.Rev != c.If:
		return checkpoint.ErrConflict
	case c.Next == checkpoint.Rev{}:
		delete(m, c.Thread)
		return nil
	}
	m[c.Thread] = t
	t.Rev = c.Next
	t.Seq = c.Seq
	if c.Status != nil {
		t.Status = *c.Status
		t.Updated = c.Updated
	}
	t.records = slices.DeleteFunc(t.records, func(old record) bool {
		return slices.ContainsFunc(c.Drop, func(in span) bool { return within(in, old.Key) }) ||
			slices.ContainsFunc(c.Put, func(r record) bool { return r.Key == old.Key })
	})
	t.records = append(t.records, c.Put...)
	slices.SortFunc(t.records, func(a, b record) int { return bytes.Compare(a.Key[:], b.Key[:]) })
	maps.Copy(t.Labels, c.Labels)
	maps.DeleteFunc(t.Labels, func(_, value string) bool { return value == "" })
	return nil
}

// selected returns q's threads in order, without paging.
func (m model) selected(q query) []thread {
	var found []thread
	for id, t := range m {
		ok := (len(q.IDs) == 0 || slices.Contains(q.IDs, id)) && strings.HasPrefix(id, q.Prefix) &&
			cmp.Or(q.Graph, t.Graph) == t.Graph && cmp.Or(q.Phase, t.Phase) == t.Phase &&
			(!q.Overdue || t.DueIn < 0) && (q.UpdatedBefore.IsZero() || t.Updated.Before(q.UpdatedBefore))
		for name, value := range q.Labels {
			ok = ok && t.Labels[name] == value
		}
		if ok {
			found = append(found, t.thread)
		}
	}
	slices.SortFunc(found, func(a, b thread) int {
		byTime := map[checkpoint.Order]int{
			checkpoint.ByCreated: a.Created.Compare(b.Created),
			checkpoint.ByUpdated: a.Updated.Compare(b.Updated),
		}
		return cmp.Or(byTime[q.Order], strings.Compare(a.ID, b.ID))
	})
	if q.Desc {
		slices.Reverse(found)
	}
	return found
}

// dice draws from small sets, so that commits and queries often meet.
type dice struct{ *rand.Rand }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) id() string      { return pick(d, "a", "b", "c") + pick(d, "", "1", "2", "3") }
func (d dice) time() time.Time { return epoch.Add(time.Duration(d.IntN(6)) * time.Second) }

func (d dice) commit(m model) commit {
	c := commit{Thread: d.id(), Next: newRev(), Seq: d.Uint64N(1 << 48), Created: d.time(), Updated: d.time()}
	if t := m[c.Thread]; t != nil {
		c.If = t.Rev
	}
	if m[c.Thread] == nil || d.IntN(2) == 0 {
		c.Status = &status{
			Graph: pick(d, "g", "h"),
			Phase: pick(d, "idle", "busy"),
			Owner: pick(d, "", "me"),
			DueIn: pick(d, 0, time.Hour, -time.Hour),
		}
	}
	switch d.IntN(16) {
	case 0:
		c.If = pick(d, newRev(), checkpoint.Rev{})
	case 1:
		c.Next = c.If
	case 2:
		c.Next = checkpoint.Rev{}
	}
	for range d.IntN(2) {
		c.Drop = append(c.Drop, keys(d.IntN(20), d.IntN(20)))
	}
	for _, n := range d.Perm(20)[:d.IntN(4)] {
		c.Put = append(c.Put, record{Key: key(n), Data: fmt.Append(nil, d.Int())})
	}
	c.Labels = labels{pick(d, "x", "y"): pick(d, "", "1", "1", "2")}
	return c
}

func (d dice) query() query {
	return query{
		IDs:           pick(d, nil, nil, nil, []string{d.id(), d.id(), d.id(), d.id()}),
		Prefix:        pick(d, "", "", "", "b"),
		Graph:         pick(d, "", "", "", "g"),
		Phase:         pick(d, "", "", "", "busy"),
		Labels:        pick(d, nil, nil, nil, labels{"x": "1"}, labels{"x": "1", "y": "1"}),
		Overdue:       d.IntN(5) == 0,
		UpdatedBefore: pick(d, time.Time{}, time.Time{}, d.time()),
		Order:         pick(d, checkpoint.ByID, checkpoint.ByCreated, checkpoint.ByUpdated),
		Desc:          d.IntN(2) == 0,
	}
}

func testRandom(s *suite) {
	const seed = 1
	d := dice{rand.New(rand.NewPCG(seed, 0))}
	m := model{}
	for step := range 150 {
		c := d.commit(m)
		s.wantErr(fmt.Sprintf("seed %d, commit %d", seed, step), s.saver.Commit(s.Context(), c), m.commit(c))
		if t := m[c.Thread]; t == nil {
			s.wantMissing(c.Thread)
		} else {
			s.wantRow(s.get(c.Thread), t.thread)
			s.wantRecords(c.Thread, t.records)
		}

		q := d.query()
		want := m.selected(q)
		s.wantCount(q, len(want))
		if len(want) > 0 && d.IntN(3) == 0 {
			q.After = &want[0]
			want = want[1:]
		}
		q.Offset = d.IntN(2)
		q.Limit = pick(d, 0, 1, 3)
		want = want[min(q.Offset, len(want)):]
		if q.Limit > 0 {
			want = want[:min(q.Limit, len(want))]
		}
		s.wantList(q, idsOf(want)...)
	}
}
