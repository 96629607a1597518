package journal

import (
	"context"
	"errors"
	"time"

	"github.com/heddle/heddle/checkpoint"
)

// A post marks its thread's revision: it sets the last bytes to a fixed value. The mark says
// that the mailbox may hold something that no run has seen.
//
// The writer's next commit expects the revision without the mark, and so conflicts. The writer
// reads the thread's row, sees that only a mark was added, and sends the commit again. Only a
// run's commit clears the mark, and that run then reads the mailbox. So nothing that is posted
// goes unnoticed, and nobody polls.

// Overdue is the DueIn of a thread that recovery should take on at once.
const Overdue time.Duration = -1

// IsMarked reports whether a revision has the mark of a post.
func IsMarked(rev checkpoint.Rev) bool { return rev == rev.Marked() }

// SameRev reports whether nothing but posts lies between two revisions.
func SameRev(a, b checkpoint.Rev) bool { return a.Marked() == b.Marked() }

// onMark says what a commit does if it meets a mark.
type onMark int

const (
	// keepMark puts the mark on the new revision too, for a later run to see.
	keepMark onMark = iota
	// clearMark is for a run that holds the thread.
	clearMark
	// wakeOnMark keeps the mark and leaves the thread overdue. It is for the commit that leaves a thread waiting for mail.
	wakeOnMark
)

// meetMark adjusts a commit whose thread is marked.
func (s *sending) meetMark() {
	deletes := s.commit.Next == (checkpoint.Rev{})
	if s.onMark == clearMark || deletes {
		return
	}
	s.commit.Next = s.commit.Next.Marked()
	if s.onMark == wakeOnMark {
		overdue := *s.commit.Status
		overdue.DueIn = Overdue
		s.commit.Status = &overdue
	}
}

// conflictCause is what the thread's row says of a commit's conflict.
type conflictCause int

const (
	// otherWriter means that someone else has committed, so the conflict is real.
	otherWriter conflictCause = iota
	// postedBefore means that only a post came first. The commit can be sent again, against the row's revision.
	postedBefore
	// postedAfter means that an earlier try of the commit was applied, and a post came after it.
	postedAfter
	// rivalCommitted means that the transaction in sending.rival was applied.
	rivalCommitted
)

var errRivalCommitted = errors.New("the transaction has committed")

func (s *sending) causeOf(row checkpoint.Thread) conflictCause {
	c := &s.commit
	switch {
	case s.rival != (checkpoint.Rev{}) && SameRev(row.Rev, s.rival):
		return rivalCommitted
	case !IsMarked(row.Rev) || c.Next == (checkpoint.Rev{}):
		return otherWriter
	case row.Rev == c.Next.Marked():
		return postedAfter
	case row.Rev == c.If.Marked() && row.Rev != c.If:
		return postedBefore
	case c.If == (checkpoint.Rev{}) && s.mayAdopt && isBlank(row, c.Status.Graph):
		return postedBefore
	}
	return otherWriter
}

// isBlank reports whether a thread has nothing but a mailbox, as when a signal came before its first run.
func isBlank(row checkpoint.Thread, graph string) bool {
	return row.Seq == 0 && row.Owner == "" && row.DueIn == 0 && len(row.Labels) == 0 && (row.Graph == "" || row.Graph == graph)
}

// commitPastPosts calls the Saver's Commit, and again after each conflict that only a post has caused.
func (l Log) commitPastPosts(ctx context.Context, s *sending) error {
	for {
		conflict := l.Saver.Commit(ctx, s.commit)
		if !errors.Is(conflict, checkpoint.ErrConflict) {
			return conflict
		}
		row, err := l.Saver.Get(ctx, l.Thread)
		if err != nil && !errors.Is(err, checkpoint.ErrNotFound) {
			return err
		}
		switch s.causeOf(row) {
		case otherWriter:
			return conflict
		case rivalCommitted:
			return errRivalCommitted
		case postedAfter:
			return nil
		case postedBefore:
			s.commit.If = row.Rev
			s.meetMark()
		}
	}
}
