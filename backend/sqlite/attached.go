package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/track"
)

// This file applies a [track.Change] to the server's tables. Package postgres has the same steps as a function.

const (
	// turnSQL finds the run that a thread's next start must be.
	turnSQL = `SELECT id FROM heddle_server_runs INDEXED BY heddle_server_runs_open WHERE thread = ?1 AND ended = 0 ` + track.InTurn + ` LIMIT 1`

	inUseSQL   = `SELECT 1 FROM heddle_server_runs WHERE thread = ? AND (ended = 0 OR owed = 1 AND ended > ?)`
	aheadSQL   = `SELECT 1 FROM heddle_server_runs INDEXED BY heddle_server_runs_open WHERE thread = ? AND ended = 0 AND due <= ?`
	waitingSQL = `SELECT 1 FROM heddle_server_runs WHERE id = (` + turnSQL + `) AND id = ?2 AND status = 'pending'`
	cancelSQL  = `SELECT max(name = '` + track.RollbackLabel + `') FROM heddle_labels WHERE thread = ? AND ` + track.CancelLabels

	threadSQL    = `SELECT seq, run FROM heddle_server_threads WHERE id = ?`
	addThreadSQL = `INSERT INTO heddle_server_threads (id, seq, run, cancelled_seq, temporary, expires) VALUES (?, ?, ?, ?, ?, ?)`
	setThreadSQL = `UPDATE heddle_server_threads SET seq = ?, run = ?, cancelled_seq = max(cancelled_seq, ?) WHERE id = ?`
	addEventsSQL = `INSERT INTO heddle_server_events (thread, last_seq, first_seq, run, owner, format, ended, data) VALUES (?, ?, ?, ?, ?, 2, ?, ?)`

	addRunSQL = `INSERT INTO heddle_server_runs (id, thread, owner, graph, status, first_seq, last_seq, created, updated, due, started, ended, owed, data)
		VALUES (?1, ?2, ?3, ?4, 'running', ?5, 0, ?6, ?7, ?6, ?7, 0, ?8, ?9)`
	startRunSQL = `UPDATE heddle_server_runs SET status = 'running', ring = 0, updated = ?1,
		first_seq = CASE WHEN started = 0 THEN ?2 ELSE first_seq END, started = CASE WHEN started = 0 THEN ?1 ELSE started END WHERE id = ?3`
	endRunSQL = `UPDATE heddle_server_runs SET status = ?1, failure = ?2, last_seq = ?3, updated = ?4, ended = ?4, ring = owed * ?4, rung = 0
		WHERE id = ?5 RETURNING owed`
	requestJobSQL = `UPDATE heddle_server_runs SET ring = due, rung = 0 WHERE id = (` + turnSQL + `)`
	dropCancelSQL = `DELETE FROM heddle_labels WHERE thread = ? AND ` + track.CancelLabels
)

// commitAttached is Commit for a commit with an attached change.
func (db *DB) commitAttached(ctx context.Context, c *checkpoint.Commit) error {
	var receipt track.Receipt
	err := db.write(ctx, sqlsaver.Size(c), func(ctx context.Context, tx sqlsaver.Conn) (err error) {
		receipt, err = db.applyAttached(ctx, tx, c)
		return err
	})
	if err == nil {
		track.Of(c.Attached).Receipt = receipt
	}
	return err
}

func (db *DB) applyAttached(ctx context.Context, tx sqlsaver.Conn, c *checkpoint.Commit) (track.Receipt, error) {
	if !db.served.Load() {
		version, err := db.migrator().VersionOn(ctx, schema.On(tx), track.Component)
		if err != nil {
			return track.Receipt{}, err
		}
		if version < track.SchemaVersion {
			return track.Receipt{}, db.writes.Commit(ctx, tx, c)
		}
		db.served.Store(true)
	}
	ref, apply, err := db.writes.Decide(ctx, tx, c)
	if !apply {
		return track.Receipt{}, err
	}
	a := &attachment{Change: track.Of(c.Attached), tx: tx, thread: c.Thread, ref: ref, seq: int64(c.Seq), now: time.Now()}
	if err := a.check(ctx); err != nil {
		return track.Receipt{}, err
	}
	if err := db.writes.Apply(ctx, tx, ref, c); err != nil || a.UnlessInUse {
		return track.Receipt{}, err
	}
	return a.apply(ctx)
}

// attachment is a change on its way into the tables.
type attachment struct {
	*track.Change
	tx       sqlsaver.Conn
	thread   string
	ref, seq int64
	now      time.Time
	// cancelAsked says that the thread has labels of a cancel.
	cancelAsked bool
}

func (a *attachment) exists(ctx context.Context, query string, args ...any) (bool, error) {
	err := a.tx.QueryRowContext(ctx, query, args...).Scan(new(int))
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

func (a *attachment) exec(ctx context.Context, statement string, args ...any) error {
	_, err := a.tx.ExecContext(ctx, statement, args...)
	return err
}

// check refuses a change that may not be made. It writes nothing.
func (a *attachment) check(ctx context.Context) error {
	var conflict bool
	var err error
	switch {
	case a.UnlessInUse:
		conflict, err = a.exists(ctx, inUseSQL, a.thread, a.now.Add(-track.OwedFor).UnixMicro())
	case a.Start != nil && a.Start.New != nil:
		conflict, err = a.exists(ctx, aheadSQL, a.thread, a.Start.New.AheadUntil())
	case a.Start != nil:
		var waiting bool
		waiting, err = a.exists(ctx, waitingSQL, a.thread, a.Run)
		conflict = !waiting
	}
	if err != nil {
		return err
	}
	if conflict {
		return checkpoint.ErrConflict
	}
	if a.End == nil {
		return nil
	}
	var rollBack sql.NullBool
	if err := a.tx.QueryRowContext(ctx, cancelSQL, a.ref).Scan(&rollBack); err != nil {
		return err
	}
	a.cancelAsked = rollBack.Valid
	if rollBack.Bool && !a.Remove && !a.End.Final {
		return track.ErrRollbackAsked
	}
	return nil
}

func (a *attachment) apply(ctx context.Context) (track.Receipt, error) {
	var before int64
	var current string
	err := a.tx.QueryRowContext(ctx, threadSQL, a.thread).Scan(&before, &current)
	known := err == nil
	if !known && !errors.Is(err, sql.ErrNoRows) {
		return track.Receipt{}, err
	}
	if a.Replaces {
		if err := a.exec(ctx, "UPDATE heddle_server_threads SET cancelled_seq = -1 WHERE id = ?", a.thread); err != nil {
			return track.Receipt{}, err
		}
	}
	if a.Start != nil {
		current = a.Run
		if err := a.start(ctx, before); err != nil {
			return track.Receipt{}, err
		}
	}
	if a.Remove {
		if err := a.remove(ctx); err != nil {
			return track.Receipt{}, err
		}
	}
	if a.Run == "" || current != a.Run {
		return track.Receipt{}, nil
	}
	receipt := track.Receipt{LastID: before + a.IDs}
	if err := a.addEvents(ctx, known, before); err != nil || a.End == nil {
		return receipt, err
	}
	receipt.JobRequested, err = a.end(ctx, receipt.LastID)
	return receipt, err
}

func (a *attachment) start(ctx context.Context, lastID int64) error {
	run := a.Start.New
	if run == nil {
		return a.exec(ctx, startRunSQL, a.now.UnixMicro(), lastID, a.Run)
	}
	return a.exec(ctx, addRunSQL, a.Run, a.thread, a.Owner, run.Graph, lastID, run.Created.UnixMicro(), a.now.UnixMicro(), run.Owed, run.Data)
}

func (a *attachment) remove(ctx context.Context) error {
	return errors.Join(
		a.exec(ctx, "DELETE FROM heddle_server_events WHERE thread = ? AND run = ?", a.thread, a.Run),
		a.exec(ctx, "DELETE FROM heddle_server_runs WHERE thread = ? AND id = ?", a.thread, a.Run),
		a.exec(ctx, "UPDATE heddle_server_threads SET cancelled_seq = -1 WHERE id = ? AND cancelled_seq > ?", a.thread, a.seq),
	)
}

// addEvents stores the events after an id, and notes in the server's row of the thread where they leave it.
func (a *attachment) addEvents(ctx context.Context, known bool, before int64) error {
	run := a.Run
	ended := int64(0)
	cancelledSeq := int64(-1)
	if a.End != nil {
		run = ""
		ended = a.now.UnixMicro()
	}
	if a.End != nil && a.End.AtRest {
		cancelledSeq = a.seq
	}
	last := before + a.IDs
	var err error
	if known {
		err = a.exec(ctx, setThreadSQL, last, run, cancelledSeq, a.thread)
	} else {
		expires := a.Start.Expires()
		err = a.exec(ctx, addThreadSQL, a.thread, last, run, cancelledSeq, expires != 0, expires)
	}
	if err != nil {
		return err
	}
	return a.exec(ctx, addEventsSQL, a.thread, last, before+1, a.Run, a.Owner, ended, a.Events)
}

// end ends the run, and reports whether it has left a job request, on this run or the next.
func (a *attachment) end(ctx context.Context, lastID int64) (jobRequested bool, err error) {
	if a.cancelAsked {
		if err := a.exec(ctx, dropCancelSQL, a.ref); err != nil {
			return false, err
		}
	}
	var owed bool
	err = a.tx.QueryRowContext(ctx, endRunSQL, a.End.Status, a.End.Failure, lastID, a.now.UnixMicro(), a.Run).Scan(&owed)
	if err != nil && !errors.Is(err, sql.ErrNoRows) { // or else it has been removed
		return false, err
	}
	result, err := a.tx.ExecContext(ctx, requestJobSQL, a.thread)
	if err != nil {
		return false, err
	}
	next, err := result.RowsAffected()
	return owed || next > 0, err
}
