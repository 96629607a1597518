package main

import (
	"context"
	"slices"
	"time"

	"github.com/dbos-inc/dbos-transact-golang/dbos"
)

// parkedFor is how long a workflow is left waiting before its message, as Heddle's threads are.
const parkedFor = 20 * time.Millisecond

// waitWorkflow returns when it had its message, in Unix nanoseconds.
func waitWorkflow(ctx dbos.Context, want int) (int64, error) {
	got, err := dbos.Recv[int](ctx, "go", time.Hour)
	return time.Now().UnixNano(), check(got, want, err)
}

// dbosSignal gives the median time from Send until Recv has returned, for Size workflows in turn.
func dbosSignal(ctx context.Context, j job) (float64, error) {
	return withDBOS(ctx, j, func(app dbos.Context) (_ float64, err error) {
		times := make([]float64, j.Size)
		for i := 0; i < j.Size && err == nil; i++ {
			times[i], err = wakeWorkflow(app)
		}
		slices.Sort(times)
		return times[len(times)/2], err
	})
}

func wakeWorkflow(app dbos.Context) (seconds float64, _ error) {
	handle, err := dbos.RunWorkflow(app, waitWorkflow, 7)
	if err != nil {
		return 0, err
	}
	time.Sleep(parkedFor)
	sent := time.Now()
	if err := dbos.Send(app, handle.GetWorkflowID(), 7, "go"); err != nil {
		return 0, err
	}
	woken, err := handle.GetResult()
	return time.Unix(0, woken).Sub(sent).Seconds(), err
}
