package journal

import "github.com/heddle/heddle/checkpoint"

// Marks returns how many marks the Writer has cleared. Once that has changed, the mailbox may have something new.
func (w *Writer) Marks() int64 { return w.marks.Load() }

// Rest is what the commit that lets go of a thread must know of its mailbox.
type Rest struct {
	// Listens says that mail may give the thread something to do.
	Listens bool
	// Seen is what Marks returned before the mailbox was last read.
	Seen int64
	// InputWaits says that there is input which the next run must take.
	InputWaits bool
}

// Release makes the next commit let go of the thread. If the thread listens for mail, and any post
// has come since the run last read the mailbox, that commit leaves it overdue so that it wakes.
func (w *Writer) Release(status checkpoint.Status, rest Rest) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.batch.status = &status
	w.batch.rest = &rest
}

// LeftOverdue reports whether the last status that was committed made the thread overdue.
func (w *Writer) LeftOverdue() bool {
	w.lock()
	defer w.unlock()
	return w.claim.DueIn < 0
}

// planForMarks says what a commit does about posts, and adjusts it for those that have come already.
func (w *Writer) planForMarks(s *sending, rest *Rest) {
	s.mayAdopt = w.tracking == nil && s.commit.Status != nil
	switch {
	case rest == nil:
		s.onMark = clearMark
		return
	case rest.Listens:
		s.onMark = wakeOnMark
	default:
		s.onMark = keepMark
	}
	// An earlier commit has cleared a mark since the run last read the mailbox. Put it back.
	if rest.Seen != w.Marks() {
		s.meetMark()
	}
	if rest.InputWaits {
		s.commit.Next = s.commit.Next.Marked()
	}
}

// DropLetter makes the next commit remove a letter that is void.
func (w *Writer) DropLetter(letter *Letter) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.batch.drop = append(w.batch.drop, letter.Span())
}

// ReturnLetters makes the next commit put signals back, and forget the keys in some spans.
func (w *Writer) ReturnLetters(signals []Letter, keys []checkpoint.Span) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.batch.drop = append(w.batch.drop, keys...)
	for i := range signals {
		w.queue(signals[i].key(), &signals[i])
	}
}

// deliver takes a note's letters out of the mailbox, in the note's own commit.
// The key of an input then leads to the run that took it, as that run's own request key does.
func (w *Writer) deliver(note *Note) {
	for _, d := range note.Deliveries {
		w.batch.drop = append(w.batch.drop, d.Letter.Span())
		if d.Letter.IsInput() && d.Problem == "" {
			w.queue(key(kindRequest, hashLane(d.Letter.Key), 0), &request{note.Run})
		}
	}
}
