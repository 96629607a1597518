package engine

import (
	"context"
	"errors"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// DraftOf returns the draft behind the state that the running node was given.
func DraftOf(ctx context.Context, given any) (*state.Draft, error) {
	a, err := attemptOf(ctx)
	if err != nil {
		return nil, err
	}
	if a.draft.State != given {
		return nil, errors.New("this needs the very state that the running node was given")
	}
	return &a.draft, nil
}

// GoesOnElsewhere reports whether a node's context has ended only because another
// process is to take over its run. Work that the node has started elsewhere should then go on.
func GoesOnElsewhere(ctx context.Context) bool {
	a, err := attemptOf(ctx)
	if err != nil {
		return false
	}
	r := a.task.level.run
	if r.live.ctx.Err() == nil { // the node's own timeout
		return false
	}
	return r.interruption() == journal.Drained || errors.Is(context.Cause(r.live.ctx), ErrLost)
}
