package tables

import (
	"context"
	"database/sql"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/listing"
	"github.com/heddle/heddle/internal/track"
	"github.com/heddle/heddle/server/internal/wire"
)

// Run is a run's row. From its start to its end only its thread's commits change it.
type Run struct {
	wire.Run
	Owner, Graph string
	// Its events come after FirstSeq and, once it has ended, up to LastSeq.
	FirstSeq, LastSeq int64
	// Due is when it may start.
	Due, Started, Finished time.Time
	// AskedBy is the run whose question it answers, if it does not name that.
	AskedBy string
	// Fingerprint is that of the graph on the replica that accepted it.
	Fingerprint string
	// Digest stands for the request, if it had an idempotency key. Trace is its traceparent.
	Digest, Trace string
	// Role is its Subject's. Starter is set for a child's run, to that of its parent's.
	Role, Starter string
	// Joins is set if it steers, and found another run at work.
	Joins *Joining
	// Secrets last until the run ends, and Result until its webhook is delivered.
	Secrets wire.Secrets
	Result  wire.JSON
}

// Joining is a run at work, and its thread's last event id when another came to steer it.
type Joining struct {
	Run   string `json:"run"`
	After int64  `json:"after"`
}

// BeforeLastEvent returns an id after which comes the run's last event, and little else once it has ended.
func (r *Run) BeforeLastEvent() int64 { return max(r.FirstSeq, r.LastSeq-journal.IDsPerEvent) }

// runData is the sealed part of a run.
type runData struct {
	Assistant   string       `json:"assistant"`
	Strategy    string       `json:"strategy"`
	Metadata    wire.Object  `json:"metadata"`
	Kwargs      wire.Kwargs  `json:"kwargs"`
	AskedBy     string       `json:"asked_by,omitempty"`
	Fingerprint string       `json:"fingerprint,omitempty"`
	Secrets     wire.Secrets `json:"secrets,omitempty"`
	Result      wire.JSON    `json:"result,omitempty"`
	// Error is where format 1 has the failure.
	Error   *wire.Failure `json:"error,omitempty"`
	Digest  string        `json:"digest,omitempty"`
	Trace   string        `json:"trace,omitempty"`
	Joins   *Joining      `json:"joins,omitempty"`
	Subject string        `json:"subject,omitempty"`
	Role    string        `json:"role,omitempty"`
	Starter string        `json:"starter,omitempty"`
}

const (
	runColumns = "id, thread, owner, graph, status, first_seq, last_seq, created, updated, due, started, ended"
	selectRuns = "SELECT " + runColumns + ", data, failure FROM {p}server_runs"
	// selectOutlines leaves out the data, which may be large and is not needed to schedule.
	selectOutlines = "SELECT " + runColumns + ", NULL, NULL FROM {p}server_runs"
)

func (q Queries) scanRun(rows *sql.Rows) (*Run, error) {
	r := new(Run)
	var data, failure []byte
	err := rows.Scan(&r.ID, &r.Thread, &r.Owner, &r.Graph, &r.Status, &r.FirstSeq, &r.LastSeq,
		stamp{&r.Created}, stamp{&r.Updated}, stamp{&r.Due}, stamp{&r.Started}, stamp{&r.Finished}, &data, &failure)
	if err != nil || data == nil {
		return r, err
	}
	var d runData
	err = q.openJSON(data, track.Place("runs", r.ID), &d)
	r.Assistant = d.Assistant
	r.Strategy = d.Strategy
	r.Metadata = d.Metadata
	r.Kwargs = d.Kwargs
	r.AskedBy = d.AskedBy
	r.Fingerprint = d.Fingerprint
	r.Secrets = d.Secrets
	r.Result = d.Result
	r.Error = d.Error
	r.Digest = d.Digest
	r.Trace = d.Trace
	r.Joins = d.Joins
	r.Subject = d.Subject
	r.Role = d.Role
	r.Starter = d.Starter
	if err != nil || len(failure) == 0 {
		return r, err
	}
	failed, err := journal.OpenFailure(q.sealer, r.ID, failure)
	r.Error = wire.FailureOf(failed)
	return r, err
}

func (q Queries) metadataOf(id string, sealed []byte) (wire.Object, error) {
	var d struct{ Metadata wire.Object }
	err := q.openJSON(sealed, track.Place("runs", id), &d)
	return d.Metadata, err
}

// NewRun seals a run's request.
func (q Queries) NewRun(r *Run) (*track.NewRun, error) {
	d := runData{r.Assistant, r.Strategy, r.Metadata, r.Kwargs, r.AskedBy, r.Fingerprint, nil, r.Result, r.Error, r.Digest, r.Trace, r.Joins,
		r.Subject, r.Role, r.Starter}
	if q.Encrypted() {
		d.Secrets = r.Secrets
	}
	data, err := q.sealJSON(d, track.Place("runs", r.ID))
	return &track.NewRun{Graph: r.Graph, Created: r.Created, Data: data, Owed: d.Secrets != nil || r.Kwargs.Webhook != ""}, err
}

// Run returns a run, or nil.
func (q Queries) Run(ctx context.Context, id string) (*Run, error) {
	return first(ctx, q, q.scanRun, selectRuns+" WHERE id = ?", id)
}

// RunOutline is Run without the request and the result.
func (q Queries) RunOutline(ctx context.Context, id string) (*Run, error) {
	return first(ctx, q, q.scanRun, selectOutlines+" WHERE id = ?", id)
}

func (q Queries) searchOfRuns(keep func(*wire.Run) bool) search[wire.Run] {
	scan := func(rows *sql.Rows) (*wire.Run, error) {
		r, err := q.scanRun(rows)
		return new(r.Run), err
	}
	return search[wire.Run]{query: selectRuns, scan: scan, keep: keep, key: "id", keyOf: func(r *wire.Run) any { return r.ID }}
}

// Runs returns a thread's runs, newest first.
func (q Queries) Runs(ctx context.Context, thread, status string, p Page) (*listing.Page[wire.Run], error) {
	s := q.searchOfRuns(func(*wire.Run) bool { return true })
	s.add("thread = ?", thread)
	s.given("status = ?", status)
	page, _, err := s.page(ctx, q, Page{Limit: p.Limit}, " ORDER BY created DESC, id DESC LIMIT ? OFFSET ?", p.Limit, p.Offset)
	return page, err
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

// Unfinished returns the outlines of some threads' unfinished runs, in their turn.
func (q Queries) Unfinished(ctx context.Context, threads ...string) ([]*Run, error) {
	if len(threads) == 0 {
		return nil, nil
	}
	listed, arg := q.share.In("thread", threads)
	return list(ctx, q, q.scanRun, selectOutlines+" WHERE "+listed+" AND ended = 0 "+track.InTurn, arg)
}

// nextInTurn takes a thread.
const nextInTurn = "(SELECT id FROM {p}server_runs WHERE thread = ? AND ended = 0 " + track.InTurn + " LIMIT 1)"

// NextInTurn returns the whole of a thread's first unfinished run, or nil.
func (q Queries) NextInTurn(ctx context.Context, thread string) (*Run, error) {
	return first(ctx, q, q.scanRun, selectRuns+" WHERE id = "+nextInTurn, thread)
}

// UnfinishedOf returns the outlines of an owner's unfinished runs, those yet to start first.
func (q Queries) UnfinishedOf(ctx context.Context, owner, status string) ([]*Run, error) {
	var f filter
	f.add("ended = 0")
	f.given("owner = ?", owner)
	f.given("status = ?", status)
	return list(ctx, q, q.scanRun, selectOutlines+f.where()+" ORDER BY started, due DESC", f.args...)
}

// CountUnfinished counts an owner's unfinished runs.
func (db *DB) CountUnfinished(ctx context.Context, owner string) (int, error) {
	return db.unfinished.Get(ctx, owner)
}

func (q Queries) unfinishedByOwner(ctx context.Context, owners []string) (map[string]int, error) {
	listed, arg := q.share.In("owner", owners)
	return pairs[int](ctx, q, "SELECT owner, count(*) FROM {p}server_runs WHERE "+listed+" AND ended = 0 GROUP BY owner", arg)
}

// LeftBehind returns the outlines of the started runs whose thread is at rest, of one thread if given. Only
// a program that does not know of the server's tables, or could not read the thread, leaves any.
func (q Queries) LeftBehind(ctx context.Context, thread string) ([]*Run, error) {
	var f filter
	f.add("ended = 0 AND status = 'running' AND (SELECT phase FROM {p}threads c WHERE c.id = thread) NOT IN ('busy', 'sleeping')")
	f.given("thread = ?", thread)
	return list(ctx, q, q.scanRun, selectOutlines+f.where(), f.args...)
}

// Depth counts one graph's unfinished runs.
type Depth struct {
	Graph                   string
	Ready, Running, Delayed int
}

// Depths counts the unfinished runs of each graph that has any.
func (q Queries) Depths(ctx context.Context) ([]Depth, error) {
	return list(ctx, q, func(rows *sql.Rows) (d Depth, err error) {
		err = rows.Scan(&d.Graph, &d.Delayed, &d.Ready, &d.Running)
		d.Delayed -= d.Ready + d.Running
		return d, err
	}, `SELECT r.graph, count(*),
			count(*) FILTER (WHERE r.ring <> 0 AND r.ring <= ? OR r.status = 'running' AND c.due <= {now}),
			count(*) FILTER (WHERE r.status = 'running' AND c.owner <> '' AND c.due > {now})
		FROM {p}server_runs r JOIN {p}threads c ON c.id = r.thread WHERE r.ended = 0 GROUP BY r.graph`,
		micros(time.Now()), q.share.Clock(), q.share.Clock())
}

// SaveOwed saves what an ended run still holds, and whether that is a webhook to deliver.
func (tx *Tx) SaveOwed(ctx context.Context, r *Run) error {
	sealed, err := tx.NewRun(r)
	if err != nil {
		return err
	}
	return tx.do(ctx, "UPDATE {p}server_runs SET data = ?, owed = ? WHERE id = ?", sealed.Data, flag(r.Result != nil), r.ID)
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
	err := tx.do(ctx, "DELETE FROM {p}server_runs WHERE thread = ? AND ended < ? AND NOT "+inUse, thread, micros(before), owedSince())
	if err != nil {
		return err
	}
	return tx.do(ctx, `DELETE FROM {p}server_events WHERE thread = ?
		AND run IN (SELECT run FROM {p}server_events WHERE thread = ? AND ended <> 0 AND ended < ?)
		AND run NOT IN (SELECT id FROM {p}server_runs WHERE thread = ?)`, thread, thread, micros(before), thread)
}
