package sqlsaver

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/checkpoint"
)

// Writer is the writing half of a Saver over database/sql. Each method runs
// in the caller's transaction, and returns ErrConflict or ErrNotFound only
// before it has changed anything.
type Writer struct {
	dialect *Dialect
	// Handle, with Dialect.Handles, is stored with the leases that this Writer takes, unless it is zero.
	Handle int64

	lock, create, step, setStatus, touch string
	drop, putOne, putMany                string
	setLabel, dropLabel                  string
	remove                               []string
}

// Records are inserted this many at a time, unless together they pass putBytes.
// A fixed number keeps the set of statements small.
const (
	putRows  = 16
	putBytes = checkpoint.MaxRecordBytes
)

// NewWriter returns a Writer for a database that has REPLACE INTO.
func NewWriter(d *Dialect) *Writer {
	const put = "REPLACE INTO {p}records (thread, pos, data) VALUES (?, ?, ?)"
	var handleColumn, handleValue string
	if d.Handles {
		handleColumn = ", holder"
		handleValue = ", ?"
	}
	return &Writer{
		dialect: d,
		lock:    d.SQL("SELECT ref, rev FROM {p}threads WHERE id = ?" + d.ForUpdate),
		create: d.SQL(`INSERT INTO {p}threads (rev, seq, graph, phase, owner, updated, due` + handleColumn + `, created, id)
			VALUES (?, ?, ?, ?, ?, {now}, {now} + ?` + handleValue + `, {now}, ?)`),
		step: d.SQL("UPDATE {p}threads SET rev = ?, seq = ? WHERE ref = ?"),
		setStatus: d.SQL(`UPDATE {p}threads SET rev = ?, seq = ?, graph = ?, phase = ?, owner = ?, updated = {now}, ` +
			d.setLease() + ` WHERE ref = ?`),
		touch:     d.SQL("UPDATE {p}threads SET updated = {now} WHERE ref = ?"),
		drop:      d.SQL("DELETE FROM {p}records WHERE thread = ? AND pos >= ? AND pos <= ?"),
		putOne:    d.SQL(put),
		putMany:   d.SQL(put + strings.Repeat(", (?, ?, ?)", putRows-1)),
		setLabel:  d.SQL("REPLACE INTO {p}labels (thread, name, hash, value) VALUES (?, ?, ?, ?)"),
		dropLabel: d.SQL("DELETE FROM {p}labels WHERE thread = ? AND name = ?"),
		remove: []string{
			d.SQL("DELETE FROM {p}records WHERE thread = ?"),
			d.SQL("DELETE FROM {p}labels WHERE thread = ?"),
			d.SQL("DELETE FROM {p}threads WHERE ref = ?"),
		},
	}
}

// setLease is the assignment whose arguments Writer.lease gives.
func (d *Dialect) setLease() string {
	if d.Handles {
		return "due = {now} + ?, holder = ?"
	}
	return "due = {now} + ?"
}

func (w *Writer) lease(clock any, holder string, dueIn time.Duration) []any {
	args := []any{clock, Due(dueIn)}
	if w.dialect.Handles {
		args = append(args, sql.NullInt64{Int64: w.Handle, Valid: w.Handle != 0 && holder != "" && dueIn != 0})
	}
	return args
}

// lockThread returns a thread's ref and revision, which is zero if it does not exist.
func (w *Writer) lockThread(ctx context.Context, tx Conn, id string) (ref int64, rev checkpoint.Rev, err error) {
	var stored []byte
	err = tx.QueryRowContext(ctx, w.lock, id).Scan(&ref, &stored)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, rev, nil
	}
	copy(rev[:], stored)
	return ref, rev, err
}

// Commit applies a commit that has passed contract.CheckCommit.
func (w *Writer) Commit(ctx context.Context, tx Conn, c *checkpoint.Commit) error {
	ref, apply, err := w.Decide(ctx, tx, c)
	if !apply {
		return err
	}
	return w.Apply(ctx, tx, ref, c)
}

// Decide is the first half of Commit. It locks the thread, and returns its ref and what contract.Decide does.
func (w *Writer) Decide(ctx context.Context, tx Conn, c *checkpoint.Commit) (ref int64, apply bool, err error) {
	ref, stored, err := w.lockThread(ctx, tx, c.Thread)
	if err != nil {
		return 0, false, err
	}
	apply, err = contract.Decide(stored, c)
	return ref, apply, err
}

// Apply is the second half of Commit.
func (w *Writer) Apply(ctx context.Context, tx Conn, ref int64, c *checkpoint.Commit) (err error) {
	if c.Next == (checkpoint.Rev{}) {
		for _, statement := range w.remove {
			if _, err := tx.ExecContext(ctx, statement, ref); err != nil {
				return err
			}
		}
		return nil
	}
	ref, err = w.writeRow(ctx, tx, ref, c)
	if err != nil {
		return err
	}
	for i := range c.Drop {
		if _, err := tx.ExecContext(ctx, w.drop, ref, c.Drop[i].From[:], c.Drop[i].To[:]); err != nil {
			return err
		}
	}
	if err := w.put(ctx, tx, ref, c.Put); err != nil {
		return err
	}
	return w.mergeLabels(ctx, tx, ref, c.Labels)
}

// writeRow creates or updates the thread's row and returns its ref.
func (w *Writer) writeRow(ctx context.Context, tx Conn, ref int64, c *checkpoint.Commit) (int64, error) {
	creates := c.If == checkpoint.Rev{}
	if c.Status == nil && !creates {
		_, err := tx.ExecContext(ctx, w.step, c.Next[:], int64(c.Seq), ref)
		return ref, err
	}
	var s checkpoint.Status
	clock := w.dialect.Clock()
	created := clock
	updated := clock
	if c.Status != nil {
		s = *c.Status
		if !c.Created.IsZero() {
			created = c.Created.UnixMicro()
		}
		if !c.Updated.IsZero() {
			updated = c.Updated.UnixMicro()
		}
	}
	args := append([]any{c.Next[:], int64(c.Seq), s.Graph, s.Phase, s.Owner, updated}, w.lease(clock, s.Owner, s.DueIn)...)
	if !creates {
		_, err := tx.ExecContext(ctx, w.setStatus, append(args, ref)...)
		return ref, err
	}
	result, err := tx.ExecContext(ctx, w.create, append(args, created, c.Thread)...)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

func (w *Writer) put(ctx context.Context, tx Conn, ref int64, records []checkpoint.Record) error {
	for len(records) > 0 {
		statement := w.putOne
		n := 1
		if len(records) >= putRows && Size(&checkpoint.Commit{Put: records[:putRows]}) <= putBytes {
			statement = w.putMany
			n = putRows
		}
		args := make([]any, 0, 3*n)
		for i := range records[:n] {
			args = append(args, ref, records[i].Key[:], NotNull(records[i].Data))
		}
		if _, err := tx.ExecContext(ctx, statement, args...); err != nil {
			return err
		}
		records = records[n:]
	}
	return nil
}

func (w *Writer) mergeLabels(ctx context.Context, tx Conn, ref int64, labels map[string]string) error {
	for name, value := range labels {
		var err error
		if value == "" {
			_, err = tx.ExecContext(ctx, w.dropLabel, ref, name)
		} else {
			_, err = tx.ExecContext(ctx, w.setLabel, ref, name, LabelHash(name, value), value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Label merges labels that have passed contract.CheckLabels.
func (w *Writer) Label(ctx context.Context, tx Conn, id string, labels map[string]string) error {
	if !contract.IsName(id) {
		return checkpoint.ErrNotFound
	}
	ref, rev, err := w.lockThread(ctx, tx, id)
	if err != nil {
		return err
	}
	if rev == (checkpoint.Rev{}) {
		return checkpoint.ErrNotFound
	}
	if _, err := tx.ExecContext(ctx, w.touch, w.dialect.Clock(), ref); err != nil {
		return err
	}
	return w.mergeLabels(ctx, tx, ref, labels)
}

// Renew implements checkpoint.Saver for a database that locks no rows.
func (w *Writer) Renew(ctx context.Context, tx Conn, holder string, ids []string, ttl time.Duration) (lost []string, err error) {
	names := contract.Names(ids)
	if len(names) == 0 || !contract.IsName(holder) {
		return ids, nil
	}
	d := w.dialect
	listed, args := d.IDIn(names)
	held := " WHERE " + listed + " AND owner = ?"
	args = append(args, holder)
	renewsAll := func(statement string, args []any) (bool, error) {
		result, err := tx.ExecContext(ctx, d.SQL("UPDATE {p}threads SET "+statement), args...)
		if err != nil {
			return false, err
		}
		n, err := result.RowsAffected()
		return n == int64(len(ids)), err
	}
	if w.Handle != 0 && holder != "" && ttl != 0 {
		// The handle seldom changes, and assigning it anyway would rewrite its index.
		// The plus keeps that index, which lists all our leases, out of the plan.
		all, err := renewsAll("due = {now} + ?"+held+" AND +holder = ?", slices.Concat([]any{d.Clock(), Due(ttl)}, args, []any{w.Handle}))
		if all || err != nil {
			return nil, err
		}
	}
	if all, err := renewsAll(d.setLease()+held, append(w.lease(d.Clock(), holder, ttl), args...)); all || err != nil {
		return nil, err
	}
	renewed, err := IDs(ctx, On(tx), d.SQL("SELECT id FROM {p}threads"+held), args...)
	if err != nil {
		return nil, err
	}
	return contract.Lost(ids, renewed), nil
}

// IDs runs a query whose rows are each one thread id.
func IDs(ctx context.Context, run Querier, query string, args ...any) ([]string, error) {
	var ids []string
	err := run(ctx, query, args, func(rows Rows) error {
		ids = append(ids, "")
		return rows.Scan(&ids[len(ids)-1])
	})
	return ids, err
}
