package sqlsaver

import (
	"context"
	"database/sql"
	"errors"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/checkpoint"
)

const (
	hasRecordSQL = "SELECT 1 FROM {p}records WHERE thread = ? AND pos = ?"
	markSQL      = "UPDATE {p}threads SET rev = ?, updated = {now} WHERE ref = ?"
	wakeSQL      = "UPDATE {p}threads SET due = {now} WHERE ref = ? AND owner = '' AND EXISTS (SELECT 1 FROM {p}labels WHERE thread = ? AND name = ?)"
)

// Post applies a post that has passed contract.CheckPost.
func (w *Writer) Post(ctx context.Context, tx Conn, p *checkpoint.Post) (woke bool, _ error) {
	if !contract.IsName(p.Thread) {
		return false, checkpoint.ErrNotFound
	}
	ref, rev, err := w.lockThread(ctx, tx, p.Thread)
	if err != nil {
		return false, err
	}
	if rev == (checkpoint.Rev{}) {
		return false, checkpoint.ErrNotFound
	}
	if err := w.checkAbsent(ctx, tx, ref, p.Put); err != nil {
		return false, err
	}
	if err := w.put(ctx, tx, ref, p.Put); err != nil {
		return false, err
	}
	marked := rev.Marked()
	if _, err := tx.ExecContext(ctx, w.dialect.SQL(markSQL), marked[:], w.dialect.Clock(), ref); err != nil {
		return false, err
	}
	return w.wake(ctx, tx, ref, p.Wake)
}

func (w *Writer) checkAbsent(ctx context.Context, tx Conn, ref int64, records []checkpoint.Record) error {
	for i := range records {
		err := tx.QueryRowContext(ctx, w.dialect.SQL(hasRecordSQL), ref, records[i].Key[:]).Scan(new(int))
		if err == nil {
			return checkpoint.ErrConflict
		}
		if !errors.Is(err, sql.ErrNoRows) {
			return err
		}
	}
	return nil
}

func (w *Writer) wake(ctx context.Context, tx Conn, ref int64, labels []string) (woke bool, _ error) {
	for _, name := range labels {
		result, err := tx.ExecContext(ctx, w.dialect.SQL(wakeSQL), w.dialect.Clock(), ref, ref, name)
		if err != nil {
			return false, err
		}
		changed, err := result.RowsAffected()
		if changed > 0 || err != nil {
			return changed > 0, err
		}
	}
	return false, nil
}
