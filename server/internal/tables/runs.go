package tables

import (
	"context"
	"database/sql"
	"time"

	"github.com/heddle/heddle/server/internal/wire"
)

// Run is a run's row. It changes only while its thread is locked.
type Run struct {
	wire.Run
	Owner, Graph string
	// Cancel is how the run was asked to stop, if it was.
	Cancel string
	// Job is the one job that may take the run, if any. Working says that a worker has it.
	Job     int64
	Working bool
	// Attempt counts the times that a worker took the run, and Losses those that died with it.
	Attempt, Losses int
	// Its events come after FirstSeq and, once it has ended, up to LastSeq.
	FirstSeq, LastSeq int64
	// Due is when it may start, or go on after a sleep.
	Due, Started, Finished time.Time
	// Secrets last until the run ends, and Result until its webhook is delivered.
	Secrets wire.Secrets
	Result  wire.JSON
}

// runData is the sealed part of a run.
type runData struct {
	Assistant string        `json:"assistant"`
	Strategy  string        `json:"strategy"`
	Metadata  wire.Object   `json:"metadata"`
	Kwargs    wire.Kwargs   `json:"kwargs"`
	Error     *wire.Failure `json:"error,omitempty"`
	Secrets   wire.Secrets  `json:"secrets,omitempty"`
	Result    wire.JSON     `json:"result,omitempty"`
}

const (
	runColumns = "id, thread, owner, graph, status, cancel, job, working, attempt, losses, first_seq, last_seq, created, updated, due, started, ended"
	selectRuns = "SELECT " + runColumns + ", data FROM {p}server_runs"
	// selectHeads leaves out the data, which may be large and is not needed to schedule.
	selectHeads = "SELECT " + runColumns + ", NULL FROM {p}server_runs"
	inTurn      = " ORDER BY attempt = 0, due, id"
)

func (q Queries) scanRun(rows *sql.Rows) (*Run, error) {
	r, data := new(Run), []byte(nil)
	err := rows.Scan(&r.ID, &r.Thread, &r.Owner, &r.Graph, &r.Status, &r.Cancel, &r.Job, &r.Working, &r.Attempt, &r.Losses,
		&r.FirstSeq, &r.LastSeq, stamp{&r.Created}, stamp{&r.Updated}, stamp{&r.Due}, stamp{&r.Started}, stamp{&r.Finished}, &data)
	if err != nil || data == nil {
		return r, err
	}
	var d runData
	err = q.openJSON(data, placeOf("runs", r.ID), &d)
	r.Assistant, r.Strategy, r.Metadata, r.Kwargs, r.Error, r.Secrets, r.Result = d.Assistant, d.Strategy, d.Metadata, d.Kwargs, d.Error, d.Secrets, d.Result
	return r, err
}

func (q Queries) sealRun(r *Run) ([]byte, error) {
	d := runData{r.Assistant, r.Strategy, r.Metadata, r.Kwargs, r.Error, nil, r.Result}
	if q.Encrypted() {
		d.Secrets = r.Secrets
	}
	return q.sealJSON(d, placeOf("runs", r.ID))
}

// Run returns a run, or nil.
func (q Queries) Run(ctx context.Context, id string) (*Run, error) {
	return first(ctx, q, q.scanRun, selectRuns+" WHERE id = ?", id)
}

// RunHead is Run without the request and the result.
func (q Queries) RunHead(ctx context.Context, id string) (*Run, error) {
	return first(ctx, q, q.scanRun, selectHeads+" WHERE id = ?", id)
}

// Runs returns a thread's runs, newest first.
func (q Queries) Runs(ctx context.Context, thread, status string, p Page) ([]*Run, error) {
	var f filter
	f.add("thread = ?", thread)
	f.given("status = ?", status)
	return list(ctx, q, q.scanRun, selectRuns+f.where()+" ORDER BY created DESC, id DESC LIMIT ? OFFSET ?", append(f.args, p.Limit, p.Offset)...)
}

// HasRuns reports whether a thread has any run.
func (q Queries) HasRuns(ctx context.Context, thread string) (bool, error) {
	n, err := q.number(ctx, "SELECT 1 FROM {p}server_runs WHERE thread = ? LIMIT 1", thread)
	return n > 0, err
}

// LastStarted returns the run that last worked on a thread, or nil.
func (q Queries) LastStarted(ctx context.Context, thread string) (*Run, error) {
	return first(ctx, q, q.scanRun, selectRuns+" WHERE id = (SELECT id FROM {p}server_runs WHERE thread = ? AND started <> 0 ORDER BY started DESC LIMIT 1)", thread)
}

// Unfinished returns the heads of a thread's unfinished runs, in their turn.
func (q Queries) Unfinished(ctx context.Context, thread string) ([]*Run, error) {
	return list(ctx, q, q.scanRun, selectHeads+" WHERE thread = ? AND ended = 0"+inTurn, thread)
}

// NextInTurn returns the first of Unfinished, or nil.
func (q Queries) NextInTurn(ctx context.Context, thread string) (*Run, error) {
	return first(ctx, q, q.scanRun, selectHeads+" WHERE thread = ? AND ended = 0"+inTurn+" LIMIT 1", thread)
}

// UnfinishedOf returns the heads of an owner's unfinished runs, those yet to start first.
func (q Queries) UnfinishedOf(ctx context.Context, owner, status string) ([]*Run, error) {
	var f filter
	f.add("ended = 0")
	f.given("owner = ?", owner)
	f.given("status = ?", status)
	return list(ctx, q, q.scanRun, selectHeads+f.where()+" ORDER BY attempt, due DESC", f.args...)
}

// CountUnfinished counts an owner's unfinished runs.
func (q Queries) CountUnfinished(ctx context.Context, owner string) (int, error) {
	return q.number(ctx, "SELECT count(*) FROM {p}server_runs WHERE owner = ? AND ended = 0", owner)
}

// Cancelling returns the ids of the unfinished runs that were asked to stop.
func (q Queries) Cancelling(ctx context.Context) ([]string, error) {
	return list(ctx, q, column[string], "SELECT id FROM {p}server_runs WHERE ended = 0 AND cancel <> ''")
}

// Abandoned returns the heads of the runs whose worker has no lease on their
// thread, although it has had a lease's time to take one or to end the run.
func (q Queries) Abandoned(ctx context.Context, lease time.Duration) ([]*Run, error) {
	return list(ctx, q, q.scanRun, selectHeads+` r WHERE ended = 0 AND working = 1 AND updated < ? AND EXISTS (
		SELECT 1 FROM {p}threads c WHERE c.id = r.thread AND CASE WHEN c.owner = '' THEN c.updated + ? ELSE c.due END < {now})`,
		micros(time.Now().Add(-lease)), lease.Microseconds(), q.share.Clock())
}

// Unclaimed returns the heads of the runs that nobody works on although their
// job was taken, by the given condition on r.job.
func (q Queries) Unclaimed(ctx context.Context, taken string) ([]*Run, error) {
	return list(ctx, q, q.scanRun, selectHeads+" r WHERE ended = 0 AND working = 0 AND job <> 0 AND due < ? AND "+taken, micros(time.Now()))
}

// StrayJobs returns those of a query's jobs that no unfinished run has.
func (q Queries) StrayJobs(ctx context.Context, jobs string) ([]int64, error) {
	return list(ctx, q, column[int64], jobs+" EXCEPT SELECT job FROM {p}server_runs WHERE ended = 0")
}

// Depth counts one graph's unfinished runs.
type Depth struct {
	Graph                   string
	Ready, Running, Delayed int
}

// Depths counts the unfinished runs of each graph that has any.
func (q Queries) Depths(ctx context.Context) ([]Depth, error) {
	return list(ctx, q, func(rows *sql.Rows) (d Depth, err error) {
		err = rows.Scan(&d.Graph, &d.Ready, &d.Running, &d.Delayed)
		d.Ready -= d.Running + d.Delayed
		return d, err
	}, `SELECT graph, count(*), count(*) FILTER (WHERE working = 1), count(*) FILTER (WHERE working = 0 AND (due > ? OR job = 0))
		FROM {p}server_runs WHERE ended = 0 GROUP BY graph`, micros(time.Now()))
}

// AddRun inserts a run.
func (tx *Tx) AddRun(ctx context.Context, r *Run) error {
	data, err := tx.sealRun(r)
	if err != nil {
		return err
	}
	return tx.do(ctx, "INSERT INTO {p}server_runs ("+runColumns+", data) VALUES (?, ?, ?, ?, ?, '', ?, ?, ?, 0, ?, 0, ?, ?, ?, ?, 0, ?)",
		r.ID, r.Thread, r.Owner, r.Graph, r.Status, r.Job, flag(r.Working), r.Attempt, r.FirstSeq,
		micros(r.Created), micros(time.Now()), micros(r.Due), micros(r.Started), data)
}

// SaveHead saves how a run is scheduled.
func (tx *Tx) SaveHead(ctx context.Context, r *Run) error {
	r.Updated = Now()
	return tx.do(ctx, `UPDATE {p}server_runs SET status = ?, cancel = ?, job = ?, working = ?, attempt = ?, losses = ?,
		last_seq = ?, updated = ?, due = ?, started = ?, ended = ? WHERE id = ?`,
		r.Status, r.Cancel, r.Job, flag(r.Working), r.Attempt, r.Losses,
		r.LastSeq, micros(r.Updated), micros(r.Due), micros(r.Started), micros(r.Finished), r.ID)
}

// AskToStop sets a run's Cancel. It leaves its time alone, which Abandoned goes by.
func (tx *Tx) AskToStop(ctx context.Context, run, how string) error {
	return tx.do(ctx, "UPDATE {p}server_runs SET cancel = ? WHERE id = ?", how, run)
}

// SaveData saves the rest of a run.
func (tx *Tx) SaveData(ctx context.Context, r *Run) error {
	data, err := tx.sealRun(r)
	if err != nil {
		return err
	}
	return tx.do(ctx, "UPDATE {p}server_runs SET data = ?, owed = ? WHERE id = ?", data, flag(r.Result != nil), r.ID)
}

// DeleteRun removes a run and its events.
func (tx *Tx) DeleteRun(ctx context.Context, r *Run) error {
	if err := tx.do(ctx, "DELETE FROM {p}server_events WHERE thread = ? AND last_seq > ? AND run = ?", r.Thread, r.FirstSeq, r.ID); err != nil {
		return err
	}
	return tx.do(ctx, "DELETE FROM {p}server_runs WHERE id = ?", r.ID)
}

// ForgetRuns removes a thread's runs that ended before a time, and their events.
func (tx *Tx) ForgetRuns(ctx context.Context, thread string, before time.Time) error {
	err := tx.do(ctx, "DELETE FROM {p}server_runs WHERE thread = ? AND ended < ? AND NOT "+inUse, thread, micros(before), yesterday())
	if err != nil {
		return err
	}
	return tx.do(ctx, `DELETE FROM {p}server_events WHERE thread = ? AND created < ?
		AND run NOT IN (SELECT id FROM {p}server_runs WHERE thread = ?)`, thread, micros(before), thread)
}
