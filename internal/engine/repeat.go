package engine

import (
	"context"
	"fmt"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

// findRepeat looks for an earlier run with the request's key. If there is one, either
// the call goes on with it or its result is the call's.
func (r *run) findRepeat(ctx context.Context, req *Request, row checkpoint.Thread) (goesOn bool, earlierResult *Snapshot, _ error) {
	// A server that is accepting the run has only just made its key.
	keyIsNew := req.starts() != nil && req.starts().New != nil
	if req.Key == "" || row.Seq == 0 || keyIsNew {
		return false, nil, nil
	}
	seq, err := r.log.Request(ctx, req.Key)
	if err != nil || seq == 0 {
		return false, nil, err
	}
	if err := req.checkRepeats(ctx, r.log, seq); err != nil {
		return false, nil, err
	}

	later, err := r.log.RunAfter(ctx, seq)
	if err != nil {
		return false, nil, err
	}
	isLast := later == nil
	if isLast && row.Phase == PhaseBusy {
		return true, nil, nil
	}
	end := row.Seq
	if !isLast {
		end = later.Seq - 1
	}
	result, err := r.runtime.resultAt(ctx, r.log, seq, end)
	if err != nil {
		return false, nil, err
	}
	if req.Steer {
		return false, result, steeredError(result)
	}

	stopped := result.Progress.Stop
	switch admitRepeat(stopped, isLast, row.DueIn < 0) {
	case goOnWithRun:
		return true, nil, nil
	case returnFailure:
		return false, result, fmt.Errorf("request %q failed, and the thread has moved on since: %s", req.Key, stopped.Error)
	}
	return false, result, nil
}

// checkRepeats refuses a request that cannot be a repeat of the run at seq, since
// treating it as one would drop what it brings. Only kinds are compared: honest
// repeats of an input differ in their message ids and times.
func (req *Request) checkRepeats(ctx context.Context, log journal.Log, seq uint64) error {
	// A scheduler makes its own keys, and may build its command anew for each attempt.
	hasOwnKeys := req.Options.Managed || req.Tracking != nil || req.Steer
	if req.brought() == 0 || hasOwnKeys {
		return nil
	}
	first, err := log.RunAt(ctx, seq)
	if err != nil {
		return err
	}
	wasPruned := first == nil || first.Seq != seq
	if wasPruned || first.Brought == req.brought() {
		return nil
	}
	return invalid("request key %q was used for another kind of call on thread %q; give each input, answer and update its own key", req.Key, req.Thread)
}
