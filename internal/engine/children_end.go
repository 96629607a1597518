package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/track"
)

// A commit covers one thread. So a parent is told, and children are cancelled, before the
// commit that lets go of the thread. After a crash in between, recovery does both again.

const (
	// childCancellers is how many children are cancelled at once.
	childCancellers = 32
	// childStopTime is how long a child's run is waited for. The request stays with one that takes longer.
	childStopTime = 5 * time.Second
)

// notifyParentAndChildren does what the run's stop means for its children and its parent.
func (r *run) notifyParentAndChildren(ctx context.Context, stopped stop, phase string) error {
	cancels := stopped.reason == journal.Cancelled && r.hasChildren.Load()
	var end *journal.ChildEnd
	if parentOf(r.row) != "" {
		end = r.childEndOf(stopped, phase)
	}
	if !cancels && end == nil {
		return nil
	}
	// They must not hear of a stop that is then lost, or from a run that has lost its thread.
	r.writer.Claim(r.claimStatus(), &r.live.claimed)
	if err := r.writer.Flush(ctx); err != nil {
		return err // the commit that releases the thread meets it too
	}
	ctx = context.WithoutCancel(ctx)
	if cancels {
		if err := r.runtime.cancelChildren(ctx, r.log.Thread, r.owner); err != nil {
			return err
		}
	}
	if end == nil {
		return nil
	}
	if err := r.runtime.tellParent(ctx, r.row, *end); err != nil {
		return err
	}
	r.writer.SetLabels(toldParentLabels(r.hasChildren.Load()))
	return nil
}

func noParentLabels() map[string]string { return map[string]string{parentLabel: "", attachedLabel: ""} }

// toldParentLabels is for a child whose parent has heard of its end. A cancel must still find its way to any children of its own.
func toldParentLabels(hasChildren bool) map[string]string {
	if hasChildren {
		return map[string]string{parentLabel: ""}
	}
	return noParentLabels()
}

// tellParent posts a child's end, unless it has no parent, or that is gone.
func (rt *Runtime) tellParent(ctx context.Context, child checkpoint.Thread, end journal.ChildEnd) error {
	if parentOf(child) == "" {
		return nil
	}
	if err := rt.checkMailbox(); err != nil {
		return Permanent(err)
	}
	parent, err := rt.rowOrNone(ctx, parentOf(child))
	// Someone else may have taken the id of a parent that was deleted.
	if err != nil || parent.ID == "" || !mayBeChildOf(parent, child) {
		return err
	}
	end.Child = child.ID
	end.Ended = time.Now().UnixMicro()
	posted, err := rt.Log(parent.ID).PostChildEnd(ctx, rt.Mailbox, &end, wakeLabels(journal.Wait{Child: child.ID}))
	if posted.Woke {
		rt.wake(parent.Graph, parent.ID)
	}
	if err != nil && !errors.Is(err, checkpoint.ErrNotFound) {
		return fmt.Errorf("tell the parent of thread %q: %w", child.ID, err)
	}
	return nil
}

// mayBeChildOf reports whether a child can be that of a parent. A parent may be given an owner after it has had children.
func mayBeChildOf(parent, child checkpoint.Thread) bool {
	owner := OwnerOf(child.Labels)
	return owner == "" || owner == OwnerOf(parent.Labels)
}

// cancelChildren cancels a thread's children that are neither detached nor ended.
func (rt *Runtime) cancelChildren(ctx context.Context, parent, owner string) error {
	anyGraph := New(nil, rt.Config)
	query := checkpoint.Query{Labels: map[string]string{attachedLabel: quote(parent)}, Limit: sweepPage}
	if owner != "" {
		query.Labels[MetadataPrefix+OwnerKey] = quote(owner)
	}
	for children, err := range Pages(ctx, rt.listWithin, query) {
		if err != nil {
			return fmt.Errorf("list the children of thread %q: %w", parent, err)
		}
		var group errgroup.Group
		group.SetLimit(childCancellers)
		for _, child := range children {
			group.Go(func() error { return anyGraph.cancelChild(ctx, child.ID) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

func (rt *Runtime) cancelChild(ctx context.Context, child string) error {
	briefly, cancel := context.WithTimeout(ctx, childStopTime)
	defer cancel()
	err := rt.Cancel(briefly, child)
	if err == nil || errors.Is(err, checkpoint.ErrNotFound) {
		return nil
	}
	if CauseOf(err) == journal.BadStorage {
		rt.Logger.Error("heddle: a child could not be cancelled with its parent", "thread", child, "err", err)
		return nil
	}
	if row, rowErr := rt.Row(ctx, child); rowErr == nil && row.Labels[track.CancelRunLabel] != "" {
		return nil
	}
	return fmt.Errorf("cancel child thread %q: %w", child, err)
}

// endUnstarted ends a child that has had no run, and leaves it in a phase.
func (rt *Runtime) endUnstarted(ctx context.Context, row checkpoint.Thread, phase string, end journal.ChildEnd) error {
	if err := rt.tellParent(ctx, row, end); err != nil {
		return err
	}
	return rt.dropInput(ctx, row, checkpoint.Status{Graph: row.Graph, Phase: phase}, noParentLabels(), &journal.Letter{})
}

// cancelParentAndChildren does for a run that no process is working on what notifyParentAndChildren does for a live
// one. It first keeps the thread from waking to the ends of its own cancelled children. It returns the new row.
func (rt *Runtime) cancelParentAndChildren(ctx context.Context, row checkpoint.Thread, last *journal.Run) (checkpoint.Thread, error) {
	if !hasChildren(row) && parentOf(row) == "" {
		return row, nil
	}
	labels := labelChanges(withPrefix(row.Labels, postPrefix), map[string]string{track.CancelRunLabel: quote(last.ID)})
	status := checkpoint.Status{Graph: row.Graph, Phase: row.Phase, DueIn: rt.Lease}
	c := checkpoint.Commit{If: row.Rev, Next: journal.NewRev(), Seq: row.Seq, Status: &status, Labels: labels}
	if err := rt.Log(row.ID).Commit(ctx, c); err != nil {
		return row, err
	}
	row.Rev = c.Next
	if err := rt.cancelChildrenOf(ctx, row); err != nil {
		return row, err
	}
	return row, rt.tellParent(ctx, row, journal.ChildEnd{Cancelled: true})
}

func (rt *Runtime) cancelChildrenOf(ctx context.Context, row checkpoint.Thread) error {
	if !hasChildren(row) {
		return nil
	}
	return rt.cancelChildren(ctx, row.ID, OwnerOf(row.Labels))
}

func hasChildren(row checkpoint.Thread) bool { return row.Labels[childrenLabel] != "" }

// leaveParentAndChildren is for a thread that is about to be deleted.
func (rt *Runtime) leaveParentAndChildren(ctx context.Context, row checkpoint.Thread) error {
	if err := rt.tellParent(ctx, row, journal.ChildEnd{Cancelled: true}); err != nil {
		return err
	}
	if !hasChildren(row) {
		return nil
	}
	return rt.Cancel(ctx, row.ID)
}
