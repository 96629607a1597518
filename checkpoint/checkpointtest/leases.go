package checkpointtest

import (
	"fmt"
	"time"
)

func testLeases(s *suite) {
	for id, st := range map[string]status{
		"never":   {Owner: "me"},
		"held":    {Owner: "me", DueIn: time.Hour},
		"expired": {Owner: "me", DueIn: -time.Hour},
		"asleep":  {DueIn: 100 * 365 * 24 * time.Hour},
		"awake":   {DueIn: -time.Nanosecond},
	} {
		rev := s.commit(commit{Thread: id, Status: &st})
		rev = s.commit(commit{Thread: id, If: rev, Put: records(1)})
		s.wantUntimed(s.get(id), thread{ID: id, Rev: rev, Status: st})
	}
	s.wantSelected(query{Overdue: true}, "awake", "expired")
	for _, t := range s.list(query{Overdue: true}) {
		if t.DueIn >= 0 {
			s.Fatalf("overdue thread %q is due in %v", t.ID, t.DueIn)
		}
	}
	s.commit(commit{Thread: "awake", If: s.get("awake").Rev, Status: &status{}})
	s.commit(commit{Thread: "expired", If: s.get("expired").Rev, Status: &status{Owner: "you", DueIn: time.Hour}})
	s.wantSelected(query{Overdue: true})

	s.commit(commit{Thread: "short", Status: &status{Owner: "me", DueIn: 20 * time.Millisecond}})
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(2 * time.Millisecond) {
		due := s.get("short").DueIn
		if due < 0 {
			break
		}
		if due == 0 || time.Now().After(deadline) {
			s.Fatalf("a lease of 20ms is due in %v, and never became overdue", due)
		}
	}
	s.wantSelected(query{Overdue: true}, "short")
}

func testRenew(s *suite) {
	before := map[string]thread{}
	for id, owner := range map[string]string{"mine": "me", "unlisted": "me", "yours": "you", "free": ""} {
		s.commit(commit{
			Thread:  id,
			Seq:     5,
			Status:  &status{Graph: "g", Owner: owner, DueIn: -time.Hour},
			Labels:  labels{"k": "1"},
			Updated: epoch,
		})
		before[id] = s.get(id)
	}
	s.wantLost("me", nil, time.Hour)
	for _, ttl := range []time.Duration{2 * time.Hour, 2 * time.Hour, time.Hour} {
		s.wantLost("me", []string{"yours", "mine", "gone", "free"}, ttl, "yours", "gone", "free")
		for id, want := range before {
			if id == "mine" {
				want.DueIn = ttl
			}
			s.wantRow(s.get(id), want)
		}
	}
	s.wantSelected(query{Overdue: true}, "free", "unlisted", "yours")
	s.wantLost("me", []string{"mine", "mine"}, time.Hour)
	s.wantLost("me", []string{"mine", "mine", "gone"}, time.Hour, "gone")

	s.commit(commit{Thread: "mine", If: before["mine"].Rev, Status: &status{}})
	var ids []string
	for i := range 998 {
		ids = append(ids, fmt.Sprint("gone", i))
	}
	ids = append(ids, "mine")
	s.wantLost("me", append(ids, "unlisted"), time.Hour, ids...)
	if due := s.get("mine").DueIn; due != 0 {
		s.Fatalf("Renew made a released thread due in %v", due)
	}
}
