package checkpointtest

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/heddle/heddle/checkpoint"
)

type post = checkpoint.Post

// mailbox skips the test if the Saver is none.
func (s *suite) mailbox() checkpoint.Mailbox {
	mailbox, ok := s.saver.(checkpoint.Mailbox)
	if !ok {
		s.Skip("the Saver is not a checkpoint.Mailbox")
	}
	return mailbox
}

func (s *suite) post(p post) (woke bool, _ error) { return s.mailbox().Post(s.Context(), p) }

func testPost(s *suite) {
	_, err := s.post(post{Thread: "t", Put: records(1)})
	s.wantErr("Post to a missing thread", err, checkpoint.ErrNotFound)
	s.wantMissing("t")

	held := status{Graph: "g", Phase: "busy", Owner: "a", DueIn: time.Hour}
	rev := s.commit(commit{Thread: "t", Seq: 7, Put: records(2), Status: &held, Labels: labels{"l": "v"}, Created: epoch, Updated: epoch})
	want := thread{ID: "t", Rev: rev.Marked(), Seq: 7, Status: held, Labels: labels{"l": "v"}}
	for _, added := range [][]record{records(3, 1), records(5)} {
		_, err = s.post(post{Thread: "t", Put: added})
		s.must("Post", err)
		s.wantUntimed(s.get("t"), want)
	}
	if !s.get("t").Updated.After(epoch) {
		s.Fatal("a post did not set Updated")
	}

	_, err = s.post(post{Thread: "t", Put: append(records(4), record{Key: key(2), Data: []byte("other")})})
	s.wantErr("Post of a key that is taken", err, checkpoint.ErrConflict)
	s.wantRecords("t", records(1, 2, 3, 5))

	err = s.saver.Commit(s.Context(), commit{Thread: "t", If: rev, Next: newRev()})
	s.wantErr("Commit against the revision before a post", err, checkpoint.ErrConflict)
	rev = s.commit(commit{Thread: "t", If: rev.Marked(), Drop: []span{keys(1, 1)}})
	_, err = s.post(post{Thread: "t", Put: records(2)})
	s.wantErr("Post of a key that is taken", err, checkpoint.ErrConflict)
	if s.get("t").Rev != rev {
		s.Fatal("a post that was refused changed the revision")
	}
	s.wantRecords("t", records(2, 3, 5))
}

func testPostWakes(s *suite) {
	for i, c := range []struct {
		status status
		wake   []string
		want   bool
	}{
		{status{Phase: "sleeping"}, []string{"other", "waits"}, true},
		{status{Phase: "sleeping", DueIn: time.Hour}, []string{"waits"}, true},
		{status{Phase: "sleeping"}, []string{"other"}, false},
		{status{Phase: "sleeping"}, nil, false},
		{status{Phase: "busy", Owner: "a", DueIn: time.Hour}, []string{"waits"}, false},
	} {
		id := fmt.Sprint("t", i)
		c.status.Graph = id
		s.commit(commit{Thread: id, Status: &c.status, Labels: labels{"waits": "true"}})
		woke, err := s.post(post{Thread: id, Put: records(1), Wake: c.wake})
		s.must("Post", err)
		overdue := len(s.list(query{Graph: id, Overdue: true})) == 1
		if row := s.get(id); woke != c.want || overdue != c.want || (row.DueIn < 0) != c.want {
			s.Fatalf("a post for %q to %+v: woke is %t, listed as overdue %t, and due in %v; want %t", c.wake, c.status, woke, overdue, row.DueIn, c.want)
		}
	}
}

// testPostInTurn races a post with the commit that makes its thread wait. One of them must see the other.
func testPostInTurn(s *suite) {
	mailbox := s.mailbox()
	for i := range 30 {
		id := fmt.Sprint("t", i)
		rev := s.commit(commit{Thread: id, Status: &status{Phase: "busy", Owner: "a", DueIn: time.Hour}})
		var woke [2]bool
		var posted [2]error
		var racers sync.WaitGroup
		for j := range posted {
			racers.Go(func() {
				woke[j], posted[j] = mailbox.Post(s.Context(), post{Thread: id, Put: records(1), Wake: []string{"waits"}})
			})
		}
		err := s.saver.Commit(s.Context(), commit{
			Thread: id,
			If:     rev,
			Next:   newRev(),
			Status: &status{Phase: "sleeping"},
			Labels: labels{"waits": "true"},
		})
		racers.Wait()
		if (posted[0] == nil) == (posted[1] == nil) || !errors.Is(errors.Join(posted[:]...), checkpoint.ErrConflict) {
			s.Fatalf("two posts of one key gave %v, want one conflict", posted)
		}
		if woke[0] || woke[1] {
			s.must("Commit before a post", err)
		} else {
			s.wantErr("Commit after a post", err, checkpoint.ErrConflict)
		}
	}
}
