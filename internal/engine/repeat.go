package engine

import (
	"context"
	"fmt"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

// findRepeat looks for an earlier run with the request's key. That is either
// the thread's last and unfinished, or its result stands.
func (r *run) findRepeat(ctx context.Context, req *Request, row checkpoint.Thread) (unfinished bool, past *Snapshot, err error) {
	accepting := req.starts() != nil && req.starts().New != nil // then the key has just been made
	if req.Key == "" || row.Seq == 0 || accepting {
		return false, nil, nil
	}
	seq, err := r.log.Request(ctx, req.Key)
	if seq == 0 {
		return false, nil, err
	}
	if err := req.checkRepeats(ctx, r.log, seq); err != nil {
		return false, nil, err
	}
	end := row.Seq
	next, err := r.log.RunAfter(ctx, seq)
	if err != nil {
		return false, nil, err
	}
	if next != nil {
		end = next.Seq - 1
	} else if row.Phase == PhaseBusy {
		return true, nil, nil
	}
	past, err = r.runtime.resultAt(ctx, r.log, seq, end)
	if err != nil {
		return false, nil, err
	}
	if req.Steer {
		return false, past, steeredError(past)
	}
	stored := past.Progress.Stop
	if stored == nil || stored.Reason == journal.Asked && (next != nil || row.DueIn >= 0) || stored.Reason == journal.Breakpoint {
		return false, past, nil
	}
	if next == nil {
		return true, nil, nil
	}
	if stored.Reason == journal.Failed {
		err = fmt.Errorf("request %q failed, and the thread has moved on since: %s", req.Key, stored.Error)
	}
	return false, past, err
}

// checkRepeats refuses a request that cannot be a repeat of the run at seq, since
// treating it as one would drop what it brings. Only kinds are compared: honest
// repeats of an input differ in their message ids and times.
func (req *Request) checkRepeats(ctx context.Context, log journal.Log, seq uint64) error {
	// A scheduler makes its own keys, and may build its command anew for each attempt.
	if req.brought() == 0 || req.Options.Managed || req.Tracking != nil || req.Steer {
		return nil
	}
	first, err := log.RunAt(ctx, seq)
	if err != nil || first == nil || first.Seq != seq || first.Brought == req.brought() {
		return err
	}
	return invalid("request key %q was used for another kind of call on thread %q; give each input, answer and update its own key", req.Key, req.Thread)
}

func (req *Request) brought() (b journal.Brought) {
	if req.Input != nil {
		b |= journal.BroughtInput
	}
	if len(req.Answers) > 0 {
		b |= journal.BroughtAnswers
	}
	if req.amends() || len(req.Edits) > 0 {
		b |= journal.BroughtUpdate
	}
	return b
}
