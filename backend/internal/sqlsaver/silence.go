package sqlsaver

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Silence is how long a statement may go without an answer, or without its next row.
// A connection that a firewall or a failover has cut gives no other sign.
const Silence = 10 * time.Second

var errSilent = fmt.Errorf("the database did not answer in time: %w", context.DeadlineExceeded)

// Watch is the context of one statement. It ends when the database has been silent for too long.
type Watch struct {
	context.Context

	limit  time.Duration
	timer  *time.Timer
	cancel context.CancelCauseFunc
}

// NewWatch starts a Watch, which the caller must end.
func NewWatch(ctx context.Context, limit time.Duration) *Watch {
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(limit, func() { cancel(errSilent) })
	return &Watch{Context: ctx, limit: limit, timer: timer, cancel: cancel}
}

// Heard notes an answer, and so gives the database its whole time again.
func (w *Watch) Heard() { w.timer.Reset(w.limit) }

// Explain replaces an error that the Watch has caused by one that says so.
func (w *Watch) Explain(err error) error {
	if err != nil && errors.Is(context.Cause(w.Context), errSilent) {
		return errSilent
	}
	return err
}

// End stops the Watch, and explains the statement's error.
func (w *Watch) End(err error) error {
	w.timer.Stop()
	err = w.Explain(err)
	w.cancel(nil)
	return err
}

// Watched returns a Querier that gives a statement up after Silence.
func Watched(run Querier) Querier { return watched(run, Silence) }

// WatchedAndRepeated is Watched for statements that are safe to repeat. It sends one twice
// more unless it has passed on a row, and waits longer each time, in case it is only slow.
func WatchedAndRepeated(run Querier) Querier { return watched(run, Silence, 4*Silence, 16*Silence) }

func watched(run Querier, limits ...time.Duration) Querier {
	return func(ctx context.Context, query string, args []any, each func(Rows) error) (err error) {
		for _, limit := range limits {
			watch := NewWatch(ctx, limit)
			started := false
			err = watch.End(run(watch, query, args, func(row Rows) error {
				started = true
				watch.Heard()
				return each(row)
			}))
			if started || !errors.Is(err, errSilent) {
				break
			}
		}
		return err
	}
}
