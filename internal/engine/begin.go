package engine

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

// maxTakeovers is how many processes may die on a run, with no progress between
// them, before the run counts as their cause.
const maxTakeovers = 5

// errNotDue tells a recovery that the thread is not its business.
var errNotDue = errors.New("the thread is not overdue")

// begin reads the thread and queues the records that the request opens with.
// It commits none, so a refusal changes nothing. For a request that has been
// served before it returns that result.
func (r *run) begin(ctx context.Context, req *Request) (*Snapshot, error) {
	row, err := r.runtime.rowOrNone(ctx, req.Thread)
	if err != nil {
		return nil, err
	}
	var past *Snapshot
	err = r.runtime.reread(ctx, row, func(now checkpoint.Thread) (err error) {
		if now.Rev != row.Rev { // the caller's functions may have run, and must not run twice
			return busy(req.Thread)
		}
		past, err = r.beginAt(ctx, req, row)
		return err
	})
	return past, err
}

func (r *run) beginAt(ctx context.Context, req *Request, row checkpoint.Thread) (*Snapshot, error) {
	rt := r.runtime
	if err := rt.checkGraph(row); err != nil {
		return nil, err
	}
	if req.overdue && row.DueIn >= 0 {
		return nil, errNotDue
	}
	repeated, past, err := r.findRepeat(ctx, req, row)
	if past != nil || err != nil {
		return past, err
	}
	if rt.keeper.heldElsewhere(row) {
		return nil, busy(req.Thread)
	}
	r.index = withPrefix(row.Labels, IndexPrefix)
	head, last, err := r.findHead(ctx, req, row, repeated)
	if err != nil {
		return nil, err
	}
	r.writer = journal.NewWriter(r.log, row, head.step.ID)
	r.writer.SetStatus(checkpoint.Status{Graph: rt.Graph.Name, Phase: PhaseBusy, Owner: rt.keeper.owner, DueIn: rt.Lease})
	if row.Labels[cancelOwnerLabel] != "" {
		r.writer.SetLabels(noCancelLabels())
	}
	unfinished := row.Phase == PhaseBusy || row.Phase == PhaseSleeping
	if last != nil && (repeated || req.overdue || unfinished && req.bare()) {
		r.join(last)
		r.joined, r.recovered, r.previousTrace = true, row.Phase == PhaseBusy, last.Trace
		return nil, r.takeOver(ctx, &head, row)
	}
	if row.Phase == PhaseBusy && !req.continues() {
		return nil, fmt.Errorf("%w: the run on thread %q is unfinished and its process is gone; let Recover finish it, or continue or cancel it", ErrBusy, req.Thread)
	}
	r.open(req, row, &head, last)
	return nil, r.command(ctx, req, &head)
}

// continues reports whether the request only goes on from the head.
func (req *Request) continues() bool {
	return req.Input == nil && req.Update == nil && len(req.Goto) == 0 && len(req.Edits) == 0 &&
		req.Checkpoint == "" && req.Namespace == ""
}

// bare reports whether it also brings nothing of its own.
func (req *Request) bare() bool {
	return req.continues() && len(req.Answers) == 0 && req.Key == "" && reflect.ValueOf(req.Options).IsZero()
}

// findHead loads the head. A request that names an older checkpoint can do
// without it, which is the way out of a thread whose head is damaged.
func (r *run) findHead(ctx context.Context, req *Request, row checkpoint.Thread, repeated bool) (position, *journal.Run, error) {
	if req.overdue { // before the cost of loading
		if last, err := r.log.RunAt(ctx, row.Seq); err == nil && last != nil && last.Options.Managed {
			return position{}, nil, errNotDue
		}
	}
	head, last, err := r.runtime.head(ctx, r.log, row)
	if errors.Is(err, journal.ErrDamaged) && req.Checkpoint != "" && !repeated {
		return emptyPosition(r.runtime.Graph, journal.Root), nil, nil
	}
	return head, last, err
}

// takeOver goes on with the thread's last run.
func (r *run) takeOver(ctx context.Context, head *position, row checkpoint.Thread) error {
	if err := r.enterInPlace(ctx, head); err != nil {
		return err
	}
	if row.Labels[cancelRunLabel] == quote(r.record.ID) && row.Phase == PhaseBusy {
		r.settle(halt{reason: journal.Cancelled})
		return nil
	}
	if row.Owner == "" {
		return nil
	}
	takeovers := 1
	if n := len(head.notes); n > 0 && head.notes[n-1].Seq == row.Seq {
		takeovers += head.notes[n-1].Takeovers
	}
	if takeovers >= maxTakeovers {
		r.settle(failed(fmt.Errorf("the run has lost its process %d times in a row at step %d, so one of its nodes may be the cause; fix that and continue the thread",
			takeovers, head.step.Number+1)))
		return nil
	}
	r.top.note(&journal.Note{Takeovers: takeovers}, false)
	return nil
}

// settle ends the run where it stands.
func (r *run) settle(h halt) {
	r.settled = &h
	r.top.noteStop(h, nil)
}
