package engine

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/runowner"
	"github.com/heddle/heddle/internal/track"
)

// begin reads the thread and queues the records that the request opens with. It commits
// none, so a refusal leaves the log as it was. For a request that has been served before it returns that result.
func (r *run) begin(ctx context.Context, req *Request) (earlierResult *Snapshot, _ error) {
	row, err := r.runtime.rowFor(ctx, req)
	if err != nil {
		return nil, err
	}
	// If a read fails because another process has changed the thread, return ErrBusy.
	// To try again would run the caller's input function twice.
	err = r.runtime.reread(ctx, row, func(now checkpoint.Thread) (err error) {
		if !journal.SameRev(now.Rev, row.Rev) {
			return busy(req.Thread)
		}
		earlierResult, err = r.beginAt(ctx, req, row)
		return err
	})
	return earlierResult, err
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
	repeated, earlierResult, err := r.findRepeat(ctx, req, row)
	if earlierResult != nil || err != nil {
		return earlierResult, err
	}

	found := foundThread{row: row, heldElsewhere: rt.live.heldElsewhere(row), repeated: repeated}
	if req.Overdue && req.Letter == nil && row.DueIn < 0 {
		found.last, err = rt.LastRun(ctx, row)
		if err != nil {
			return nil, err
		}
	}
	admitted, err := admit(found, req)
	if err != nil {
		return nil, err
	}

	// A lease that has ended may be that of a live process, which an outage kept from renewing it.
	row, err = rt.awaitHolder(ctx, row)
	if err != nil {
		return nil, err
	}
	head, last, err := r.loadHead(ctx, req, row, repeated)
	if err != nil {
		return nil, err
	}

	r.useRow(req, row)
	r.writer = journal.NewWriter(r.log, row, head.checkpoint.ID)
	r.queueClaim(req)
	ctx = r.withOwner(ctx)
	if admitted == continueRun {
		return nil, r.continueLastRun(ctx, req, &head, last)
	}
	return nil, r.startNewRun(ctx, req, &head, last)
}

// loadHead returns the thread's head and its last run.
func (r *run) loadHead(ctx context.Context, req *Request, row checkpoint.Thread, repeated bool) (position, *journal.Run, error) {
	head, last, err := r.runtime.head(ctx, r.log, row)
	// A request that names an older checkpoint can do without the head. That is the way out of a damaged one.
	if errors.Is(err, journal.ErrDamaged) && req.Checkpoint != "" && !repeated {
		return emptyPosition(r.runtime.Graph, journal.Root), nil, nil
	}
	if err != nil {
		return position{}, nil, err
	}

	// During a deploy another process may have a graph that fits. So such a call must be
	// refused now, and not fail the run when its task opens the subgraph.
	servedContinue := req.Tracking != nil && req.continues()
	if req.Overdue || servedContinue {
		err = checkOpenSubgraphs(ctx, r.log, r.runtime.Graph, &head)
	}
	return head, last, err
}

// useRow keeps what the run needs to know of its thread's row.
func (r *run) useRow(req *Request, row checkpoint.Thread) {
	r.row = row
	r.hasChildren.Store(hasChildren(row))
	r.index = withPrefix(row.Labels, IndexPrefix)
	r.owner = cmp.Or(OwnerOf(row.Labels), OwnerOf(req.Labels))
	r.subject = cmp.Or(subjectOf(row.Labels), subjectOf(req.Labels))
	// The last holder may have died with input unread, so the mailbox must be checked.
	r.inbox.inputMayWait = row.Owner != ""
}

// queueClaim makes the run's first commit take the thread.
func (r *run) queueClaim(req *Request) {
	r.writer.Claim(r.claimStatus(), &r.live.claimed)
	if len(req.Labels) > 0 {
		r.writer.SetLabels(req.Labels)
	}
}

func (r *run) claimStatus() checkpoint.Status {
	rt := r.runtime
	return checkpoint.Status{Graph: rt.Graph.Name, Phase: PhaseBusy, Owner: rt.live.holder, DueIn: rt.Lease}
}

// continueLastRun goes on with the thread's last run, from its head.
func (r *run) continueLastRun(ctx context.Context, req *Request, head *position, last *journal.Run) error {
	r.continued = true
	r.recovered = r.row.Phase == PhaseBusy
	r.previousTrace = last.Trace
	r.useRecord(last)

	if last.IsTracked() && (Unfinished(r.row.Phase) || req.starts() != nil) {
		r.startTracking(req.Tracking)
	} else {
		r.queueEndOfCancel()
	}
	if err := r.enterInPlace(ctx, head); err != nil {
		return err
	}

	deaths, stopped := admitTakeover(r.row, last.ID, head)
	if stopped != nil {
		r.earlyStop = stopped
		r.top.queueStop(*stopped)
	} else if deaths > 0 {
		r.top.queueNote(&journal.Note{Takeovers: deaths})
	}
	return nil
}

// startNewRun queues a run's record, and what its request brings.
func (r *run) startNewRun(ctx context.Context, req *Request, head *position, last *journal.Run) error {
	if err := req.checkAsker(last); err != nil {
		return err
	}
	r.queueEndOfCancel()
	r.queueRunRecord(req, head, last)
	if req.Tracking != nil {
		r.startTracking(req.Tracking)
	} else if last.IsTracked() && Unfinished(r.row.Phase) {
		r.endReplaced(last, head)
	}

	req, taken, err := r.withEarlierInput(ctx, req, head.values)
	if err != nil {
		return err
	}
	if err := r.applyRequest(ctx, req, head); err != nil {
		return err
	}
	if len(taken) > 0 {
		r.top.queueNote(&journal.Note{Deliveries: taken})
	}
	if req.Overdue && req.Letter != nil {
		r.takeOpeningLetter(req.Letter)
	}
	return nil
}

func (r *run) queueRunRecord(req *Request, head *position, last *journal.Run) {
	record := &journal.Run{
		ID:      req.Key,
		Keyed:   req.Key != "",
		Options: req.Options,
		Tracked: req.Tracking != nil,
		Brought: req.brought(),
	}
	if !record.Keyed {
		record.ID = uuid.NewString()
	}
	record.Options.Starter = starterOf(req, last)

	// An answer or a continue carries on the work of the last run, so it keeps that one's settings.
	if req.Input == nil && last != nil {
		r.previousTrace = last.Trace
		if record.Options.Settings == nil {
			record.Options.Settings = last.Options.Settings
		}
	}

	threadExists := r.row.Rev != checkpoint.Rev{}
	if threadExists {
		record.Prior = &journal.Prior{Phase: r.row.Phase, Index: r.index, Unbound: r.row.Graph == "", Head: head.checkpoint.Seq()}
	}
	r.writer.AddRun(record)
	r.useRecord(record)
}

// useRecord makes the call part of a run, whose stored options count from now on.
func (r *run) useRecord(record *journal.Run) {
	g := r.runtime.Graph
	r.record = record
	r.durability = cmp.Or(record.Options.Durability, g.Defaults.Durability)
	r.top = r.newLevel(g, nil)
	r.live.setRunID(record.ID)
}

// queueEndOfCancel removes an earlier request to cancel, which would otherwise stop this call.
func (r *run) queueEndOfCancel() {
	if asked := withPrefix(r.row.Labels, track.CancelHolderLabel); len(asked) > 0 {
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
