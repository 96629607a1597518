package journal

import (
	"context"
	"errors"
	"fmt"

	"github.com/heddle/heddle/checkpoint"
)

// Tx is a transaction on the thread's database that is not the Saver's own.
type Tx interface {
	// Apply makes a commit part of the transaction. A conflict leaves that usable.
	Apply(ctx context.Context, c checkpoint.Commit) error
	Commit() error
	Rollback() error
}

// ErrFenced wraps the failure of a transaction after which the Writer can commit nothing more.
var ErrFenced = errors.New("the run cannot record its transaction")

// NoteInTx begins a transaction, and calls work to use it and to fill in a note. It then
// commits both together, and sets the note's Seq. The Writer's other commits wait meanwhile.
func (w *Writer) NoteInTx(ctx context.Context, cp *Checkpoint, note *Note, begin func(context.Context) (Tx, error), work func(Tx) error) error {
	w.lock()
	defer w.unlock()
	if w.unsent != nil {
		return w.unsent.unsaved()
	}
	if w.err != nil {
		return fmt.Errorf("%w: %w", ErrFenced, w.err)
	}
	tx, err := begin(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it does nothing after a commit
	if err := work(tx); err != nil {
		return err
	}

	w.mu.Lock()
	w.seq++
	note.Seq = w.seq
	w.mu.Unlock()
	k := key(kindNote, noteLane(cp.Seq(), false), note.Seq)
	err = w.commitTx(ctx, tx, queued{k, note}, note.Seq)
	if err != nil {
		// The seq is used up, and a log must end with a record that has its last seq. So store an empty note there.
		w.mu.Lock()
		w.queue(k, &Note{Run: note.Run})
		w.mu.Unlock()
	}
	return err
}

func (w *Writer) commitTx(ctx context.Context, tx Tx, q queued, seq uint64) error {
	records, err := w.log.sealAll(q)
	if err != nil {
		return err
	}
	c := checkpoint.Commit{Thread: w.log.Thread, If: w.rev, Next: NewRev(), Seq: seq, Put: records}
	err = tx.Apply(ctx, c)
	if errors.Is(err, checkpoint.ErrConflict) {
		// A post may be all that has happened.
		c.If = c.If.Marked()
		err = tx.Apply(ctx, c)
	}
	if errors.Is(err, checkpoint.ErrConflict) {
		w.err = err
		return fmt.Errorf("%w: %w", ErrFenced, err)
	}
	if err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return w.settleTx(ctx, c, err)
	}
	w.committed(c)
	return nil
}

// settleTx finds out whether a transaction was applied although its Commit returned an error.
// It sends an empty commit against the same revision, and only one of the two can succeed. If
// the empty one does, the transaction was not applied, and never will be.
func (w *Writer) settleTx(ctx context.Context, c checkpoint.Commit, failure error) error {
	fence := &sending{commit: checkpoint.Commit{If: w.rev, Next: NewRev(), Seq: w.savedSeq}, onMark: clearMark, rival: c.Next}
	w.err = w.log.send(ctx, fence, false)
	switch {
	case errors.Is(w.err, errRivalCommitted):
		w.err = nil
		w.committed(c)
		return nil
	case w.err != nil:
		return fmt.Errorf("%w: %w", ErrFenced, w.err)
	}
	w.committed(fence.commit)
	return failure
}
