package postgres

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/heddle/heddle/internal/batch"
)

// briefly ends a SELECT that locks threads. While a statement waits for one row it holds
// a connection and the rows of its whole batch, so it must not wait long. The
// condition is evaluated first, and its setting lasts for that transaction alone.
const briefly = " WHERE (SELECT set_config('lock_timeout', '250ms', true)) IS NOT NULL"

// lockPause is the wait between two tries on a locked row.
const lockPause = 250 * time.Millisecond

// whileLocked repeats a statement that ends in briefly for as long as it finds a row locked.
func whileLocked(ctx context.Context, try func() error) error {
	for {
		err := try()
		if !hasCode(err, lockNotAvailable) {
			return err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("another transaction has the thread locked: %w: %w", ctx.Err(), err)
		case <-time.After(lockPause):
		}
	}
}

// commitGroup lets commits share a statement, as long as none of their rows is locked.
type commitGroup struct {
	*batch.Group[*pending]
	apply func(context.Context, []*pending) ([]error, error)
}

func newCommitGroup(apply func(context.Context, []*pending) ([]error, error)) commitGroup {
	shared := batch.New(lanes, func(ctx context.Context, commits []*pending) ([]error, error) {
		results, err := apply(ctx, commits)
		if hasCode(err, lockNotAvailable) { // the group would try them one after another
			return slices.Repeat([]error{err}, len(commits)), nil
		}
		return results, err
	})
	return commitGroup{shared, apply}
}

// commit applies p. If its batch finds a row locked, it goes on alone and outside the group.
func (g commitGroup) commit(ctx context.Context, p *pending, size int) error {
	err := g.Do(ctx, p, size)
	if !hasCode(err, lockNotAvailable) {
		return err
	}
	return whileLocked(ctx, func() error {
		results, err := g.apply(ctx, []*pending{p})
		if err != nil {
			return err
		}
		return results[0]
	})
}
