package engine

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/sqlshare"
	"github.com/heddle/heddle/internal/state"
)

// TxEffect is an effect on the database that holds the thread.
type TxEffect struct {
	Name   string
	Result *state.Codec
	Do     func(ctx context.Context, tx *sql.Tx) (any, error)
}

// inTxKey marks the context of a TxEffect. Its run can commit nothing else meanwhile.
type inTxKey struct{}

// OnceInTx returns an effect's recorded result, or performs and records it in one transaction.
func OnceInTx(ctx context.Context, e TxEffect) (any, error) {
	a, id, err := nextID(ctx, "OnceInTx", e.Name)
	if err != nil {
		return nil, err
	}
	l := a.task.level
	if l.run.shield != nil {
		return l.run.shield.effect(ctx, a, id, Effect{Name: e.Name, Result: e.Result}, l.memo(id))
	}
	if recorded := l.memo(id); recorded != nil {
		return a.recordedResult(e.Name, e.Result, recorded)
	}
	db := l.run.runtime.lentDB()
	if db == nil || db.Writer == nil {
		return nil, a.fail(errors.New("OnceInTx needs the DB of package sqlite or postgres as the Saver, or a type that embeds one; elsewhere use Once"))
	}
	t := &transaction{TxEffect: e, attempt: a, db: db, id: id}
	item, err := a.perform(ctx, Effect{Name: e.Name, Result: e.Result, Do: t.run}, id, "")
	return item.Value, err
}

var (
	errNoTx      = errors.New("the database gave no transaction in time")
	errTxTooLong = fmt.Errorf("its time was up: %w", context.DeadlineExceeded)
)

// transaction is one call of OnceInTx.
type transaction struct {
	TxEffect
	attempt *attempt
	db      *sqlshare.DB
	id      string
}

// run tries the transaction for as long as the database is away. A try that fails has had no effect.
func (t *transaction) run(ctx context.Context, _ string) (any, error) {
	r := t.attempt.task.level.run
	for began := time.Now(); ; {
		limited, cancel := context.WithCancelCause(ctx)
		value, err := t.try(limited, cancel)
		late := context.Cause(limited)
		cancel(nil)
		switch {
		case err == nil:
			return value, nil
		case errors.Is(err, journal.ErrFenced):
			return nil, r.cancelIfCommitFailed(err)
		case ctx.Err() != nil:
			return nil, err
		case errors.Is(late, errTxTooLong):
			return nil, fmt.Errorf("the transaction of %q took over %v, which is half of Config.Lease, and was rolled back: %w", t.Name, t.limit(), late)
		case late == nil && !t.db.Unavailable(err), time.Since(began) >= r.runtime.SaveTimeout:
			return nil, err
		}
		r.logOutage(err)
		if !wait(ctx, faultBackoff/4) {
			return nil, err
		}
	}
}

// limit bounds a transaction. On SQLite one also keeps every lease from being renewed.
func (t *transaction) limit() time.Duration { return t.attempt.task.level.run.runtime.Lease / 2 }

// try cancels ctx if the transaction takes too long, or too long to begin. The wait for the run's other commits does not count.
func (t *transaction) try(ctx context.Context, cancel context.CancelCauseFunc) (any, error) {
	a := t.attempt
	l := t.attempt.task.level
	var cp *journal.Checkpoint
	err := a.changeTask(func(t *task) error {
		cp = t.plannedBy
		return nil
	})
	if err != nil {
		return nil, err
	}
	var item state.Item
	note := &journal.Note{Run: l.run.record.Seq}
	begin := func(ctx context.Context) (journal.Tx, error) {
		defer time.AfterFunc(t.limit(), func() { cancel(errNoTx) }).Stop()
		tx, err := t.db.Writer.BeginTx(ctx, nil)
		return lentTx{tx, t.db}, err
	}
	err = l.run.writer.NoteInTx(ctx, cp, note, begin, func(tx journal.Tx) (err error) {
		timer := time.AfterFunc(t.limit(), func() { cancel(errTxTooLong) })
		context.AfterFunc(ctx, func() { timer.Stop() })
		item.Value, err = t.Do(context.WithValue(ctx, inTxKey{}, true), tx.(lentTx).Tx)
		if err != nil {
			return err
		}
		if err := a.encodeResult(t.Result, &item); err != nil {
			return a.fail(fmt.Errorf("the result of %q cannot be stored, so its transaction was rolled back: %w", t.Name, err))
		}
		note.Memos = []journal.Memo{{ID: t.id, Value: item.JSON}}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return item.Value, a.changeTask(func(*task) error {
		l.addCommittedNote(note)
		return nil
	})
}

type lentTx struct {
	*sql.Tx
	db *sqlshare.DB
}

// Apply implements journal.Tx.
func (tx lentTx) Apply(ctx context.Context, c checkpoint.Commit) error {
	return tx.db.Commit(ctx, tx.Tx, c)
}
