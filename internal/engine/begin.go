package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/runowner"
	"github.com/heddle/heddle/internal/track"
)

// maxTakeovers is how many processes may die on a run, with no progress between
// them, before the run counts as their cause.
const maxTakeovers = 5

// begin reads the thread and queues the records that the request opens with.
// It commits none, so a refusal changes nothing. For a request that has been
// served before it returns that result.
func (r *run) begin(ctx context.Context, req *Request) (*Snapshot, error) {
	row, err := r.runtime.rowFor(ctx, req)
	if err != nil {
		return nil, err
	}
	var past *Snapshot
	err = r.runtime.reread(ctx, row, func(now checkpoint.Thread) (err error) {
		if !journal.SameRev(now.Rev, row.Rev) { // the caller's functions may have run, and must not run twice
			return busy(req.Thread)
		}
		past, err = r.beginAt(ctx, req, row)
		return err
	})
	return past, err
}

// rowFor returns the row that a request begins from, which is zero for a new thread.
func (rt *Runtime) rowFor(ctx context.Context, req *Request) (checkpoint.Thread, error) {
	if req.Row != nil {
		return *req.Row, nil
	}
	return rt.rowOrNone(ctx, req.Thread)
}

func (r *run) beginAt(ctx context.Context, req *Request, row checkpoint.Thread) (*Snapshot, error) {
	rt := r.runtime
	if err := rt.checkGraph(row); err != nil {
		return nil, err
	}
	repeated, past, err := r.findRepeat(ctx, req, row)
	if past != nil || err != nil {
		return past, err
	}
	found := arrival{row: row, heldElsewhere: rt.live.heldElsewhere(row), repeated: repeated}
	if req.Overdue && req.Letter == nil && row.DueIn < 0 {
		found.last, err = rt.LastRun(ctx, row)
		if err != nil {
			return nil, err
		}
	}
	admitted, err := admit(found, req)
	if admitted == refuseCall {
		return nil, err
	}
	row, err = rt.awaitHolder(ctx, row)
	if err != nil {
		return nil, err
	}

	head, last, err := r.findHead(ctx, req, row, repeated)
	if err != nil {
		return nil, err
	}
	r.queueClaim(req, row, &head)
	ctx = r.withOwner(ctx)
	if admitted == joinRun {
		r.joined, r.recovered, r.previousTrace = true, row.Phase == PhaseBusy, last.Trace
		r.join(last)
		if last.IsTracked() && (Unfinished(row.Phase) || req.starts() != nil) {
			r.startTracking(req.Tracking)
		} else {
			r.queueEndOfCancel(row)
		}
		return nil, r.takeOver(ctx, &head, row)
	}

	if err := req.checkAsker(last); err != nil {
		return nil, err
	}
	r.queueEndOfCancel(row)
	r.queueRunRecord(req, row, &head, last)
	if req.Tracking != nil {
		r.startTracking(req.Tracking)
	} else if last.IsTracked() && Unfinished(row.Phase) {
		r.endReplaced(last, &head)
	}
	req, taken, err := r.withEarlierInput(ctx, req, head.values)
	if err != nil {
		return nil, err
	}
	if err := r.applyRequest(ctx, req, &head); err != nil {
		return nil, err
	}
	if len(taken) > 0 {
		r.top.addNote(&journal.Note{Deliveries: taken}, false)
	}
	if req.Overdue && req.Letter != nil {
		r.takeOpeningLetter(req.Letter)
	}
	return nil, nil
}

// queueClaim makes the run's writer, whose first commit takes the thread.
func (r *run) queueClaim(req *Request, row checkpoint.Thread, head *position) {
	r.row = row
	r.hasChildren.Store(hasChildren(row))
	// A process that died may have cleared a mark, and not yet looked.
	r.inbox.inputMayWait = row.Owner != ""
	r.index = withPrefix(row.Labels, IndexPrefix)
	r.owner = cmp.Or(OwnerOf(row.Labels), OwnerOf(req.Labels))
	r.subject = cmp.Or(subjectOf(row.Labels), subjectOf(req.Labels))
	r.writer = journal.NewWriter(r.log, row, head.step.ID)
	r.writer.Claim(r.claimStatus(), &r.live.claimed)
	if len(req.Labels) > 0 {
		r.writer.SetLabels(req.Labels)
	}
}

func (r *run) claimStatus() checkpoint.Status {
	rt := r.runtime
	return checkpoint.Status{Graph: rt.Graph.Name, Phase: PhaseBusy, Owner: rt.live.holder, DueIn: rt.Lease}
}

// queueEndOfCancel removes an earlier request to cancel. A tracked run keeps its own until it ends.
func (r *run) queueEndOfCancel(row checkpoint.Thread) {
	if asked := withPrefix(row.Labels, track.CancelHolderLabel); len(asked) > 0 {
		r.writer.SetLabels(labelChanges(asked, nil))
	}
}

// withOwner confines the run's nodes to the Store of the thread's owner. A run
// that a node has started keeps that node's confinement.
func (r *run) withOwner(ctx context.Context) context.Context {
	if r.owner == "" || runowner.Of(ctx) != "" {
		return ctx
	}
	return runowner.With(ctx, r.owner)
}

// findHead loads the head. A request that names an older checkpoint can do
// without it, which is the way out of a thread whose head is damaged.
func (r *run) findHead(ctx context.Context, req *Request, row checkpoint.Thread, repeated bool) (position, *journal.Run, error) {
	head, last, err := r.runtime.head(ctx, r.log, row)
	if errors.Is(err, journal.ErrDamaged) && req.Checkpoint != "" && !repeated {
		return emptyPosition(r.runtime.Graph, journal.Root), nil, nil
	}
	// Another process may be able to take this call, so it must be refused here and not fail in a task.
	if err == nil && (req.Overdue || req.Tracking != nil && req.continues()) {
		err = checkOpenSubgraphs(ctx, r.log, r.runtime.Graph, &head)
	}
	return head, last, err
}

// checkOpenSubgraphs fails if a subgraph that is under way at a checkpoint does not fit its graph.
func checkOpenSubgraphs(ctx context.Context, log journal.Log, g *Graph, p *position) error {
	progress := p.progress()
	for i, task := range p.step.Next {
		childGraph := g.subgraph(task.Node)
		if _, done := progress.Finished(i); done || childGraph == nil {
			continue
		}
		err := checkOpenSubgraph(ctx, log, childGraph, p.step, i)
		if err != nil && !errors.Is(err, journal.ErrDamaged) { // damage fails the task, in any process
			return err
		}
	}
	return nil
}

func checkOpenSubgraph(ctx context.Context, log journal.Log, g *Graph, caller *journal.Step, index int) error {
	head, err := newestOfSubgraph(ctx, log, caller, index, journal.MaxSeq)
	if head == nil {
		return err
	}
	p, err := load(ctx, log, g, caller.ChildLane(index), head, journal.MaxSeq)
	if err != nil {
		return err
	}
	if err := g.checkPlan(&p); err != nil {
		return err
	}
	return checkOpenSubgraphs(ctx, log, g, &p)
}

// takeOver goes on with the thread's last run.
func (r *run) takeOver(ctx context.Context, head *position, row checkpoint.Thread) error {
	if err := r.enterInPlace(ctx, head); err != nil {
		return err
	}
	if row.Labels[track.CancelRunLabel] == quote(r.record.ID) && (Unfinished(row.Phase) || row.DueIn != 0) {
		r.stopAtOnce(stop{reason: journal.Cancelled, canceller: cancellerOf(row, r.record.ID)})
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
		r.stopAtOnce(failed(fmt.Errorf("the run has lost its process %d times in a row at step %d, so one of its nodes may be the cause; fix that and continue the thread",
			takeovers, head.step.Number+1)))
		return nil
	}
	r.top.addNote(&journal.Note{Takeovers: takeovers}, false)
	return nil
}

// stopAtOnce ends the run where it stands.
func (r *run) stopAtOnce(stopped stop) {
	r.earlyStop = &stopped
	r.top.noteStop(stopped, nil)
}
