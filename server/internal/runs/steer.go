package runs

import (
	"context"
	"slices"

	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// A run that steers waits its turn like any other, and offers its input to the run at work
// meanwhile. If that run takes the input, the steering run never starts: when its turn comes, it
// ends with that run's result. Otherwise it starts as any run does.

// findSteered notes in an order which run it may join, so that its stream can show that one's events.
func (s *Scheduler) findSteered(ctx context.Context, o *Order) error {
	ahead, err := s.DB.Unfinished(ctx, o.Thread)
	if err != nil || len(ahead) == 0 || ahead[0].Status != wire.Running {
		return err
	}
	// Taking that run's due time puts this one ahead of the runs that wait.
	o.Due = ahead[0].Due
	lastIDs, err := s.DB.LastEventIDs(ctx, o.Thread)
	o.Joins = &tables.Joining{Run: ahead[0].ID, After: lastIDs[o.Thread]}
	return err
}

// offerInput posts the input of a stored run that steers. If that fails the run still gets its turn.
func (s *Scheduler) offerInput(ctx context.Context, run *tables.Run) {
	req, err := requestOf(run)
	if err == nil {
		_, _, err = s.Runtime(run.Graph).OfferInput(ctx, req)
	}
	if err != nil {
		s.Logger.Warn("heddle: a run could not steer, and will follow the one at work", "run", run.ID, "thread", run.Thread, "err", err)
	}
}

// withdrawOnCommit keeps the input of a waiting run that is being cancelled from joining another, if it steers.
func (s *Scheduler) withdrawOnCommit(ctx context.Context, tx *tables.Tx, id string) {
	run, _ := tx.Run(ctx, id) // one that cannot be read must still be cancelled
	if run == nil || run.Strategy != wire.Steer {
		return
	}
	tx.Then(func() {
		if err := s.Runtime(run.Graph).WithdrawInput(context.WithoutCancel(ctx), run.Thread, run.ID); err != nil {
			s.Logger.Warn("heddle: the input of a cancelled run may yet join another", "run", run.ID, "thread", run.Thread, "err", err)
		}
	})
}

// withSteered adds to the ids of runs to cancel those that must go with them. To cancel a run whose input
// the run at work has taken also cancels the run at work, since that is what its caller sees running.
// To roll back the run at work also rolls back all runs whose input it has taken.
func (s *Scheduler) withSteered(ctx context.Context, thread, how string, ids []string) ([]string, error) {
	unfinished, err := s.DB.Unfinished(ctx, thread)
	if err != nil || len(unfinished) < 2 || unfinished[0].Status != wire.Running {
		return ids, err
	}
	atWork := unfinished[0].ID
	joined, err := s.joinedTo(ctx, unfinished[0], unfinished[1:])
	if err != nil {
		return nil, err
	}
	asked := func(id string) bool { return slices.Contains(ids, id) }
	if !asked(atWork) && !slices.ContainsFunc(joined, asked) {
		return ids, nil
	}
	more := []string{atWork}
	if how == wire.Rollback {
		more = append(joined, atWork)
	}
	return slices.Concat(ids, slices.DeleteFunc(more, asked)), nil
}

// joinedTo returns those of some waiting runs whose input a run has taken.
func (s *Scheduler) joinedTo(ctx context.Context, taker *tables.Run, waiting []*tables.Run) (ids []string, _ error) {
	log := s.Runtime("").Log(taker.Thread)
	own, err := log.Request(ctx, taker.ID)
	if err != nil || own == 0 {
		return nil, err
	}
	for _, run := range waiting {
		seq, err := log.Request(ctx, run.ID)
		if err != nil {
			return nil, err
		}
		if seq == own {
			ids = append(ids, run.ID)
		}
	}
	return ids, nil
}
