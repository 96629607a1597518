package engine

import (
	"context"
	"strconv"
	"time"

	"github.com/heddle/heddle/internal/journal"
)

// shortSleep is the longest sleep that waits in place, holding the thread. A longer one pauses the task.
const shortSleep = 2 * time.Second

// Sleep returns once d has passed since the task first got here.
func Sleep(ctx context.Context, name string, d time.Duration) error {
	a, id, err := nextID(ctx, "Sleep", name)
	if err != nil {
		return err
	}
	l := a.task.level
	if l.run.shield != nil {
		return l.run.shield.sleep(a, id, name)
	}
	wake, known := l.memoTime(id)
	if !known {
		if ctx.Value(skipSleepsKey{}) != nil {
			d = 0
		}
		wake = time.Now().Add(d).UnixMicro()
		if err := a.rememberValue(id, strconv.AppendInt(nil, wake, 10)); err != nil {
			return err
		}
		// If a crash lost the time, the sleep would start anew.
		if err := l.run.commit(ctx); err != nil {
			return err
		}
	}
	left := time.Until(time.UnixMicro(wake))
	if left > shortSleep && l.run.log.Saver != nil {
		return a.pause(stop{reason: journal.Sleeping, wake: wake})
	}
	if !wait(ctx, left) {
		return ctx.Err()
	}
	return nil
}

type skipSleepsKey struct{}

// SkipSleeps makes each Sleep of the runs under ctx end at once.
func SkipSleeps(ctx context.Context) context.Context {
	return context.WithValue(ctx, skipSleepsKey{}, true)
}
