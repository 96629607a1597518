package checkpointtest

import (
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/heddle/heddle/checkpoint"
)

func testFilters(s *suite) {
	for i, c := range []commit{
		{Thread: "ann:1", Status: &status{Graph: "chat", Phase: "idle"}, Labels: labels{"team": "1"}},
		{Thread: "ann:2", Status: &status{Graph: "chat", Phase: "busy", DueIn: -time.Hour}, Labels: labels{"team": "1", "vip": "true"}},
		{Thread: "anna", Status: &status{Graph: "mail", Phase: "busy", DueIn: time.Hour}, Labels: labels{"team": "2", "vip": "true"}},
		{Thread: "bob", Status: &status{Graph: "mail", Phase: "error", DueIn: -time.Hour}},
	} {
		c.Updated = epoch.Add(time.Duration(i) * time.Microsecond)
		s.commit(c)
	}
	second := epoch.Add(time.Microsecond)
	s.wantSelected(query{}, "ann:1", "ann:2", "anna", "bob")
	s.wantSelected(query{IDs: []string{}, Labels: labels{}}, "ann:1", "ann:2", "anna", "bob")
	s.wantSelected(query{IDs: []string{"bob", "nobody", "ann:1", "bob"}}, "ann:1", "bob")
	s.wantSelected(query{Prefix: "ann:"}, "ann:1", "ann:2")
	s.wantSelected(query{Prefix: "nn"})
	s.wantSelected(query{Graph: "mail"}, "anna", "bob")
	s.wantSelected(query{Phase: "busy"}, "ann:2", "anna")
	s.wantSelected(query{Labels: labels{"team": "1", "vip": "true"}}, "ann:2")
	s.wantSelected(query{Labels: labels{"vip": "true"}, Prefix: "anna"}, "anna")
	s.wantSelected(query{Overdue: true, Graph: "mail"}, "bob")
	s.wantSelected(query{UpdatedBefore: second}, "ann:1")
	s.wantSelected(query{UpdatedBefore: second.Add(time.Nanosecond)}, "ann:1", "ann:2")
	s.wantSelected(query{
		IDs:           []string{"ann:2", "bob"},
		Prefix:        "a",
		Graph:         "chat",
		Phase:         "busy",
		Labels:        labels{"vip": "true"},
		Overdue:       true,
		UpdatedBefore: epoch.Add(time.Hour),
	}, "ann:2")

	last := s.get("bob")
	s.wantCount(query{Order: checkpoint.ByUpdated, After: &last, Offset: 1, Limit: 1}, 4)
	s.wantList(query{Offset: 3}, "bob")
	s.wantList(query{Offset: 4, Limit: 1})
	s.wantList(query{Offset: 3, Limit: math.MaxInt}, "bob")
	// A cursor is a position, and holds after its thread has gone.
	s.must("Commit that deletes", s.saver.Commit(s.Context(), commit{Thread: "bob", If: last.Rev}))
	s.wantList(query{Order: checkpoint.ByUpdated, Desc: true, After: &last, Offset: 1}, "ann:2", "ann:1")

	ids := []string{"anna"}
	for i := range 5000 {
		ids = append(ids, fmt.Sprint(i))
	}
	s.wantSelected(query{IDs: ids}, "anna")
}

func testPaging(s *suite) {
	const (
		threads  = 300
		pageSize = 67
	)
	m := model{}
	var wg sync.WaitGroup
	for i := range threads {
		// Times repeat, so that ids must break the ties.
		c := commit{
			Thread:  fmt.Sprint(i * 7 % threads),
			Next:    newRev(),
			Status:  &status{DueIn: time.Duration(i%2) * -time.Hour},
			Labels:  labels{"third": fmt.Sprint(i % 3)},
			Created: epoch.Add(time.Duration(i%11) * time.Microsecond),
			Updated: epoch.Add(time.Duration(i%13) * -time.Hour),
		}
		s.must("the model", m.commit(c))
		wg.Go(func() { s.check("Commit", s.saver.Commit(s.Context(), c)) })
	}
	wg.Wait()

	for _, q := range []query{{}, {Labels: labels{"third": "1"}}, {Overdue: true, Prefix: "1"}} {
		for _, q.Order = range []checkpoint.Order{checkpoint.ByID, checkpoint.ByCreated, checkpoint.ByUpdated} {
			for _, q.Desc = range []bool{false, true} {
				want := m.selected(q)
				window := q
				window.Offset = 9
				window.Limit = 3
				s.wantList(window, idsOf(want[9:12])...)
				page := q
				for page.Limit = pageSize; len(want) > 0; {
					n := min(pageSize, len(want))
					s.wantList(page, idsOf(want[:n])...)
					page.After = &want[n-1]
					want = want[n:]
				}
				s.wantList(page)
			}
		}
	}
}
