package engine

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/track"
)

// The first and the longest pause between two reads of a thread that a caller waits for.
const (
	firstPoll   = 5 * time.Millisecond
	slowestPoll = 250 * time.Millisecond
)

// Wait returns when the thread is not busy.
func (rt *Runtime) Wait(ctx context.Context, thread string) error {
	for pause := firstPoll; ; pause = min(2*pause, slowestPoll) {
		if live := rt.live.on(thread); live != nil {
			if err := live.await(ctx); err != nil {
				return err
			}
		}
		row, err := rt.Row(ctx, thread)
		if err != nil || row.Phase != PhaseBusy {
			return err
		}
		if !wait(ctx, pause) {
			return ctx.Err()
		}
	}
}

func (live *liveRun) await(ctx context.Context) error {
	select {
	case <-live.done: // this counts although ctx has ended too
		return nil
	default:
	}
	select {
	case <-live.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Cancel stops the thread's run, wherever it is, and returns once it has
// stopped. A live run is asked to stop, and keeps its thread until then, so that it can commit what it has finished.
func (rt *Runtime) Cancel(ctx context.Context, thread string) error {
	if err := blockOtherThread(ctx); err != nil {
		return err
	}
	log := rt.Log(thread)
	cancelling := ""
	for pause := firstPoll; ; pause = min(2*pause, slowestPoll) {
		row, err := rt.Row(ctx, thread)
		if err != nil {
			return err
		}
		last, err := log.RunAt(ctx, row.Seq)
		if err != nil {
			return err
		}
		if last == nil {
			if err := rt.cancelUnstarted(ctx, row); !errors.Is(err, checkpoint.ErrConflict) {
				return err
			}
			continue
		}
		if cancelling == "" {
			cancelling = last.ID
		}
		if last.ID != cancelling { // that run has stopped, and a newer one must not be cancelled for it
			return rt.dropCancel(ctx, row, cancelling)
		}
		if !goesOnByItself(row) && parentOf(row) == "" {
			return errors.Join(rt.dropCancel(ctx, row, cancelling), rt.cancelChildrenOf(ctx, row))
		}
		stopped, err := rt.tryCancel(ctx, row, last)
		if stopped || err != nil {
			return err
		}
		if !wait(ctx, pause) {
			return ctx.Err()
		}
	}
}

// goesOnByItself reports whether a thread has a run, a timer or a wait for a post.
func goesOnByItself(row checkpoint.Thread) bool {
	return Unfinished(row.Phase) || row.Phase == PhaseInterrupted && (row.DueIn != 0 || listens(row))
}

// cancelUnstarted cancels a thread that has had no run, if it is a child that is to have one.
func (rt *Runtime) cancelUnstarted(ctx context.Context, row checkpoint.Thread) error {
	if parentOf(row) == "" {
		return nil
	}
	return rt.endUnstarted(ctx, row, PhaseIdle, journal.ChildEnd{Cancelled: true})
}

// CancelLabels returns the labels that ask a thread's tracked run to stop, for a
// caller who will not wait. PursueCancel then sees to it.
func CancelLabels(run, subject string, rollBack bool) map[string]string {
	labels := map[string]string{track.CancelRunLabel: quote(run), track.CancelOpenLabel: "true"}
	maps.Copy(labels, CancellerLabels(run, subject))
	if rollBack {
		labels[track.RollbackLabel] = "true"
	}
	return labels
}

// PursueCancel does what can be done now for the cancel that a thread's labels
// ask for. Call it again for as long as the thread has them.
func (rt *Runtime) PursueCancel(ctx context.Context, row checkpoint.Thread) error {
	run := unquote(row.Labels[track.CancelRunLabel])
	if run == "" {
		return nil
	}
	last, err := rt.Log(row.ID).RunAt(ctx, row.Seq)
	if err != nil {
		return err
	}
	if last != nil && last.ID == run {
		_, err = rt.tryCancel(ctx, row, last)
		return err
	}
	if row.Owner != "" || rt.hasLiveRun(row) {
		return nil
	}
	// The labels are left over. The commit fails if the row is out of date, as it is when the run has just been rolled back.
	err = rt.Log(row.ID).Commit(ctx, checkpoint.Commit{If: row.Rev, Next: journal.NewRev(), Seq: row.Seq, Labels: noCancelLabels()})
	if errors.Is(err, checkpoint.ErrConflict) {
		return nil
	}
	return err
}

// dropCancel removes the request to cancel a run that has stopped.
func (rt *Runtime) dropCancel(ctx context.Context, row checkpoint.Thread, run string) error {
	if row.Labels[track.CancelRunLabel] != quote(run) {
		return nil
	}
	return rt.Saver.Label(ctx, row.ID, noCancelLabels())
}

// tryCancel stops the thread's last run if no process is working on it, and otherwise asks it to stop.
func (rt *Runtime) tryCancel(ctx context.Context, row checkpoint.Thread, last *journal.Run) (stopped bool, err error) {
	live := rt.live.on(row.ID)
	switch {
	case live != nil && row.Owner == rt.live.holder:
		if run := live.runID.Load(); run != nil && *run == last.ID {
			live.cancel(ErrCancelled)
		}
		return false, nil
	case rt.live.heldElsewhere(row):
		return false, rt.askHolderToCancel(ctx, row, last)
	case row.Owner != "" && row.Owner != rt.live.holder:
		// Its holder may be alive, and have finished work to save.
		err = rt.askHolderToCancel(ctx, row, last)
		if err == nil {
			row, err = rt.awaitHolder(ctx, row)
		}
		if errors.Is(err, ErrBusy) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
	}
	row, err = rt.cancelParentAndChildren(ctx, row, last)
	if err == nil {
		err = rt.markCancelled(ctx, row, last, nil, nil)
	}
	if errors.Is(err, track.ErrRollbackAsked) {
		err = rt.rollBackAsAsked(ctx, row, last, nil)
	}
	if errors.Is(err, checkpoint.ErrConflict) {
		return false, nil
	}
	return err == nil, err
}

func (rt *Runtime) askHolderToCancel(ctx context.Context, row checkpoint.Thread, last *journal.Run) error {
	missing := map[string]string{track.CancelHolderLabel: quote(row.Owner), track.CancelRunLabel: quote(last.ID)}
	maps.DeleteFunc(missing, func(name, value string) bool { return row.Labels[name] == value })
	if len(missing) == 0 {
		return nil
	}
	return rt.Saver.Label(ctx, row.ID, missing)
}

// markCancelled ends a run that no process is working on. For a tracked run,
// notUndone says why it is not rolled back although that was asked for.
func (rt *Runtime) markCancelled(ctx context.Context, row checkpoint.Thread, last *journal.Run, notUndone error, stored journal.StoredFunc) error {
	log := rt.Log(row.ID)
	head, err := log.Newest(ctx, journal.Root, row.Seq)
	if err != nil || head == nil {
		return err
	}
	notes, err := log.Notes(ctx, head.Seq(), head.Seq())
	if err != nil && !errors.Is(err, journal.ErrDamaged) { // damage must not keep a run from being stopped
		return err
	}
	note := &journal.Note{Run: last.Seq, Stop: &journal.Stop{Reason: journal.Cancelled, By: cancellerOf(row, last.ID)}}
	progress := journal.Fold(append(notes[head.Seq()], note), journal.MaxSeq)
	phase, _ := phaseOf(head, &progress, time.Now())
	var rest journal.Rest
	if row.Owner != "" { // a holder that has died may have heard of a post, and not yet have read it
		rest.InputWaits, err = log.HasPostFor(ctx, journal.Wait{})
		if err != nil {
			return err
		}
	}
	writer := journal.NewWriter(log, row, head.ID)
	writer.AddNote(head, note, false)
	writer.Release(checkpoint.Status{Graph: row.Graph, Phase: phase}, rest)
	writer.SetLabels(noCancelLabels())
	queueWaitLabels(writer, row.Labels, phase, &progress)
	if parentOf(row) != "" {
		writer.SetLabels(toldParentLabels(hasChildren(row)))
	}
	if !last.IsTracked() {
		return writer.Flush(ctx)
	}

	end := journal.RunEnd{Status: track.Cancelled}
	if notUndone != nil {
		end = journal.RunEnd{Status: track.Failed, Failure: FailureOf(notUndone)}
	}
	e := rt.endedEvent(row.Graph, end)
	e.Checkpoint = head.ID
	writer.Track(journal.Tracking{Run: last.ID, Owner: OwnerOf(row.Labels), Stored: stored})
	writer.EndRun(e, track.End{AtRest: len(progress.Pending()) == 0, Final: notUndone != nil}, false)
	return writer.Flush(ctx)
}
