package postgres

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/track"
)

var attachedSQL = "SELECT * FROM {p}server_commit(?" + strings.Repeat(", ?", 38) + ")" + briefly

const attachedStepsSQL = "SELECT * FROM {p}server_steps(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)" + briefly

// commitAttached is commit for one with an attached change.
func (db *DB) commitAttached(ctx context.Context, p *pending) error {
	a := track.Of(p.Attached)
	if !db.served.Load() {
		version, err := db.migrator().Version(ctx, track.Component)
		if err != nil {
			return err
		}
		if version < track.SchemaVersion {
			p.Attached = nil
			return db.commit(ctx, p)
		}
		db.served.Store(true)
	}
	short := len(p.Put) <= 1 && onlyPuts(&p.Commit) && a.Start == nil && a.End == nil && !a.Remove && !a.UnlessInUse && !a.Replaces
	err := db.commitIn(ctx, p, short, db.attachedSteps, db.attached)
	if err == nil {
		a.Receipt = p.receipt
	}
	return err
}

func (db *DB) stepAllAttached(ctx context.Context, commits []*pending) ([]error, error) {
	var ids, runs, owners []string
	var ifs, nexts, keys, datas, events [][]byte
	var seqs, spans []int64
	order := orderOf(commits)
	for _, i := range order {
		c := commits[i]
		a := track.Of(commits[i].Attached)
		var key, data []byte
		if len(c.Put) > 0 {
			key = sqlsaver.PackKey(c.Put[0].Key)
			data = sqlsaver.NotNull(c.Put[0].Data)
		}
		ids = append(ids, c.Thread)
		seqs = append(seqs, int64(c.Seq))
		ifs = append(ifs, c.If[:])
		nexts = append(nexts, c.Next[:])
		keys = append(keys, key)
		datas = append(datas, data)
		runs = append(runs, a.Run)
		owners = append(owners, a.Owner)
		events = append(events, a.Events)
		spans = append(spans, a.IDs)
	}
	var applied, numbered []int32
	var lastIDs []int64
	args := []any{ids, ifs, nexts, seqs, keys, datas, runs, owners, events, spans}
	err := db.send(ctx, commits, db.sql.attachedSteps, args, &applied, &numbered, &lastIDs)
	results := slices.Repeat([]error{errNotApplied}, len(commits))
	for _, position := range applied {
		results[order[position-1]] = nil
	}
	for i, position := range numbered {
		commits[order[position-1]].receipt.LastID = lastIDs[i]
	}
	return results, err
}

func (db *DB) commitAllAttached(ctx context.Context, commits []*pending) ([]error, error) {
	threads := map[string]bool{}
	for _, c := range commits {
		threads[c.Thread] = true
	}
	if len(threads) < len(commits) { // their group then sends each alone
		return nil, errors.New("two commits are of one thread")
	}
	args, order := attachedArgs(commits)
	var reply attachedReply
	if err := db.send(ctx, commits, db.sql.attached, args, reply.columns()...); err != nil {
		return nil, err
	}
	return reply.results(commits, order), nil
}

// attachedReply is the result of attachedFunction.
type attachedReply struct {
	conflicts, rollbacks, jobRequested, numbered []int32
	lastIDs                                      []int64
}

func (r *attachedReply) columns() []any {
	return []any{&r.conflicts, &r.rollbacks, &r.jobRequested, &r.numbered, &r.lastIDs}
}

// results returns each commit's result, and sets its receipt.
func (r *attachedReply) results(commits []*pending, order []int) []error {
	results := make([]error, len(commits))
	for _, position := range r.conflicts {
		results[order[position-1]] = checkpoint.ErrConflict
	}
	for _, position := range r.rollbacks {
		results[order[position-1]] = track.ErrRollbackAsked
	}
	for i, position := range r.numbered {
		commits[order[position-1]].receipt = track.Receipt{LastID: r.lastIDs[i], JobRequested: slices.Contains(r.jobRequested, position)}
	}
	return results
}

// attachedColumns holds the arguments that attachedFunction has beyond commitFunction's.
type attachedColumns struct {
	runs, owners               []string
	spares, replaces           []bool
	starts, removes            []bool
	aheads, createds, expiries []int64
	graphs                     []string
	oweds                      []bool
	requests, events, failures [][]byte
	spans                      []int64
	statuses                   []pgtype.Text
	atRests, finals            []bool
}

// attachedArgs returns the arguments of attachedFunction, and the order of the commits in them.
func attachedArgs(commits []*pending) (args []any, order []int) {
	plain, order := columnsOf(commits)
	var k attachedColumns
	for _, i := range order {
		k.add(track.Of(commits[i].Attached))
	}
	return append(plain.args(), time.Now().UnixMicro(),
		k.runs, k.owners, k.spares, k.replaces, k.starts, k.removes,
		k.requests, k.graphs, k.aheads, k.createds, k.expiries, k.oweds,
		k.events, k.spans, k.statuses, k.failures, k.atRests, k.finals), order
}

func (k *attachedColumns) add(a *track.Change) {
	k.runs = append(k.runs, a.Run)
	k.owners = append(k.owners, a.Owner)
	k.spares = append(k.spares, a.UnlessInUse)
	k.replaces = append(k.replaces, a.Replaces)
	k.starts = append(k.starts, a.Start != nil)
	k.removes = append(k.removes, a.Remove)
	k.events = append(k.events, a.Events)
	k.spans = append(k.spans, a.IDs)
	n := len(k.runs)
	if a.Start != nil && a.Start.New != nil {
		run := a.Start.New
		k.requests = setAt(k.requests, n, run.Data)
		k.graphs = setAt(k.graphs, n, run.Graph)
		k.oweds = setAt(k.oweds, n, run.Owed)
		k.aheads = setAt(k.aheads, n, run.AheadUntil())
		k.createds = setAt(k.createds, n, run.Created.UnixMicro())
		k.expiries = setAt(k.expiries, n, a.Start.Expires())
	}
	if end := a.End; end != nil {
		k.statuses = setAt(k.statuses, n, pgtype.Text{String: end.Status, Valid: true})
		k.failures = setAt(k.failures, n, end.Failure)
		k.atRests = setAt(k.atRests, n, end.AtRest)
		k.finals = setAt(k.finals, n, end.Final)
	}
}
