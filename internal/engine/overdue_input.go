package engine

import (
	"context"
	"errors"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

// An idle thread is overdue if input may wait in its mailbox: that of a child which has
// yet to start, or steering that came too late for a run. Recovery starts a run from it.

// Recover performs a recovery's request. It does not take what is a server's.
func (rt *Runtime) Recover(ctx context.Context, req *Request) (*Snapshot, error) {
	row, err := rt.rowFor(ctx, req)
	if err != nil {
		return nil, err
	}
	req.Row = &row
	letter, err := rt.OverdueInput(ctx, row)
	switch {
	case err != nil:
		return nil, err
	case letter != nil && letter.Tracked:
		return nil, errTheirs
	case letter != nil:
		req.Key = letter.Key
		req.Options = letter.Options
		rt.StartFrom(req, letter)
	}
	return rt.Do(ctx, req)
}

// OverdueInput returns the input for which a thread is overdue. It returns nil for one that
// is not idle. An idle one that has no input stops being overdue, and gives an error that recovery passes over.
func (rt *Runtime) OverdueInput(ctx context.Context, row checkpoint.Thread) (*journal.Letter, error) {
	if row.Phase != PhaseIdle || row.DueIn >= 0 {
		return nil, nil
	}
	log := rt.Log(row.ID)
	if row.Seq == 0 && !journal.IsMarked(row.Rev) { // a new child, whose input cannot be obsolete
		if letter, err := log.NextLetter(ctx, "", 0); letter != nil || err != nil {
			return letter, err
		}
	}
	letter, obsolete, err := firstInput(ctx, log, 0, "")
	if letter != nil || err != nil {
		return letter, err
	}
	err = rt.dropInput(ctx, row, checkpoint.Status{Graph: row.Graph, Phase: PhaseIdle}, nil, obsolete...)
	if err != nil && !errors.Is(err, checkpoint.ErrConflict) {
		return nil, err
	}
	return nil, errNotDue
}

// staysOverdue reports whether an idle thread that a late post has left overdue has input to start from. If not it
// stops being overdue now, since recovery would otherwise find that out at the moment of the thread's next call.
func (rt *Runtime) staysOverdue(ctx context.Context, thread string) bool {
	row, err := rt.Row(ctx, thread)
	if err == nil {
		_, err = rt.OverdueInput(ctx, row)
	}
	return !errors.Is(err, errNotDue)
}

// StartFrom makes a letter the input of a recovery's request.
func (rt *Runtime) StartFrom(req *Request, letter *journal.Letter) {
	req.Letter = letter
	req.Input = rt.Graph.writerOf(letter)
	req.Caller = letter.Trace
}

// takeOpeningLetter makes the run's first commit take the letter that it starts from.
func (r *run) takeOpeningLetter(letter *journal.Letter) {
	r.inbox.noteTaken(letter)
	if letter.Key == r.record.ID {
		r.writer.DropLetter(letter)
		return
	}
	r.top.queueNote(&journal.Note{Deliveries: []journal.Delivery{r.deliveryOf(letter, nil)}})
}

// refuseInput drops a letter that no run can start from, so that it is not tried for ever. It returns the refusal.
func (rt *Runtime) refuseInput(ctx context.Context, row checkpoint.Thread, letter *journal.Letter, refusal error) error {
	if row.Seq == 0 && parentOf(row) != "" {
		return errors.Join(refusal, rt.endUnstarted(ctx, row, PhaseError, journal.ChildEnd{Error: errorText(refusal)}))
	}
	// More input may wait behind it.
	return errors.Join(refusal, rt.dropInput(ctx, row, checkpoint.Status{
		Graph: row.Graph,
		Phase: PhaseIdle,
		DueIn: journal.Overdue,
	}, nil, letter))
}

// dropInput removes letters from a thread that has no run.
func (rt *Runtime) dropInput(ctx context.Context, row checkpoint.Thread, status checkpoint.Status, labels map[string]string, letters ...*journal.Letter) error {
	c := checkpoint.Commit{If: row.Rev, Next: journal.NewRev(), Seq: row.Seq, Status: &status, Labels: labels}
	for _, letter := range letters {
		c.Drop = append(c.Drop, letter.Span())
	}
	return rt.Log(row.ID).Commit(ctx, c)
}
