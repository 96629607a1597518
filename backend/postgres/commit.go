package postgres

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/track"
)

const (
	commitSQL = "SELECT {p}commit(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)" + briefly
	stepSQL   = "SELECT {p}step(?, ?, ?, ?, ?, ?)" + briefly
	stepsSQL  = "SELECT {p}steps(?, ?, ?, ?, ?, ?)" + briefly
)

// errNotApplied means that a step was either resent or in conflict.
var errNotApplied = errors.New("not applied")

// pending is one call of Commit.
type pending struct {
	checkpoint.Commit
	// unanswered is why a statement that may have applied it got no reply.
	unanswered error
	// receipt is that of its attached change.
	receipt track.Receipt
}

// Commit implements [checkpoint.Saver]. Up to 16 MiB it takes one round trip,
// which concurrent commits share.
func (db *DB) Commit(ctx context.Context, c checkpoint.Commit) error {
	return contract.Wrap("postgres: commit", db.commit(ctx, &pending{Commit: c}))
}

func (db *DB) commit(ctx context.Context, p *pending) error {
	c := &p.Commit
	if err := contract.CheckCommit(c); err != nil {
		return err
	}
	if track.Of(c.Attached) != nil {
		return db.commitAttached(ctx, p)
	}
	return db.commitIn(ctx, p, isStep(c), db.steps, db.commits)
}

// commitIn offers a commit to a shortcut if it is short, and leaves it to the general group if that does not apply it.
func (db *DB) commitIn(ctx context.Context, p *pending, short bool, shortcut, general commitGroup) error {
	size := sqlsaver.Size(&p.Commit)
	if size > statementBytes {
		return whileLocked(ctx, func() error { return db.commitLarge(ctx, p) })
	}
	if short {
		if err := shortcut.commit(ctx, p, size); !errors.Is(err, errNotApplied) {
			return err
		}
	}
	err := general.commit(ctx, p, size)
	if errors.Is(err, checkpoint.ErrConflict) && p.unanswered != nil {
		return p.unanswered // the other writer may have come after this commit
	}
	return err
}

// send runs the statement of some commits, and notes in them if it must do so twice.
func (db *DB) send(ctx context.Context, commits []*pending, query string, args []any, results ...any) error {
	err := db.sendFirst(ctx, query, args, scan(results...))
	if !errors.Is(err, errUnanswered) {
		return err
	}
	for _, p := range commits {
		p.unanswered = err
	}
	return db.sendAgain(ctx, query, args, scan(results...))
}

func isStep(c *checkpoint.Commit) bool { return len(c.Put) == 1 && onlyPuts(c) }

// onlyPuts reports whether a commit changes nothing of its thread but the revision and the records that it puts.
func onlyPuts(c *checkpoint.Commit) bool {
	var absent checkpoint.Rev
	return len(c.Drop) == 0 && len(c.Labels) == 0 && c.Status == nil &&
		c.If != absent && c.Next != absent && c.If != c.Next
}

func (db *DB) stepAll(ctx context.Context, commits []*pending) ([]error, error) {
	results := slices.Repeat([]error{errNotApplied}, len(commits))
	if c := commits[0]; len(commits) == 1 {
		var applied bool
		args := []any{c.Thread, c.If[:], c.Next[:], int64(c.Seq), sqlsaver.PackKey(c.Put[0].Key), sqlsaver.NotNull(c.Put[0].Data)}
		err := db.send(ctx, commits, db.sql.step, args, &applied)
		if applied {
			results[0] = nil
		}
		return results, err
	}
	k, order := columnsOf(commits)
	var applied []int32
	err := db.send(ctx, commits, db.sql.steps, []any{k.ids, k.ifs, k.nexts, k.seqs, k.keys, k.datas}, &applied)
	for _, position := range applied {
		results[order[position-1]] = nil
	}
	return results, err
}

func (db *DB) commitAll(ctx context.Context, commits []*pending) ([]error, error) {
	k, order := columnsOf(commits)
	var conflicts []int32
	err := db.send(ctx, commits, db.sql.commit, k.args(), &conflicts)
	results := make([]error, len(commits))
	for _, position := range conflicts {
		results[order[position-1]] = checkpoint.ErrConflict
	}
	return results, err
}

func scan(dest ...any) func(sqlsaver.Rows) error {
	return func(row sqlsaver.Rows) error { return row.Scan(dest...) }
}

// columnsOf lays commits out in the order of their ids, in which every writer
// takes its locks so that none deadlocks. Order gives each one's index in commits.
func columnsOf(commits []*pending) (k *commitColumns, order []int) {
	k = &commitColumns{}
	order = orderOf(commits)
	for _, i := range order {
		k.add(&commits[i].Commit)
	}
	return k, order
}

func orderOf(commits []*pending) []int {
	order := make([]int, len(commits))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return strings.Compare(commits[a].Thread, commits[b].Thread) })
	return order
}

// commitColumns holds the arguments of commitFunction.
type commitColumns struct {
	ids                          []string
	ifs, nexts                   [][]byte
	seqs                         []int64
	graphs, phases, holders      []pgtype.Text
	dues, createds, updateds     []pgtype.Int8
	dropEnds, putEnds, labelEnds []int32
	froms, tos, keys, datas      [][]byte
	labels                       labelColumns
}

func (k *commitColumns) add(c *checkpoint.Commit) {
	k.ids = append(k.ids, c.Thread)
	k.seqs = append(k.seqs, int64(c.Seq))
	k.ifs = append(k.ifs, c.If[:])
	k.nexts = append(k.nexts, c.Next[:])
	if c.Status != nil {
		k.setStatus(len(k.ids), c)
	}
	for i := range c.Drop {
		k.froms = append(k.froms, sqlsaver.PackKey(c.Drop[i].From))
		k.tos = append(k.tos, sqlsaver.PackKey(c.Drop[i].To))
	}
	for i := range c.Put {
		k.keys = append(k.keys, sqlsaver.PackKey(c.Put[i].Key))
		k.datas = append(k.datas, sqlsaver.NotNull(c.Put[i].Data))
	}
	k.labels.add(c.Labels)
	k.dropEnds = append(k.dropEnds, int32(len(k.froms)))
	k.putEnds = append(k.putEnds, int32(len(k.keys)))
	k.labelEnds = append(k.labelEnds, int32(len(k.labels.names)))
}

// setStatus fills position n. Postgres reads null beyond an array's end, so a
// batch of ordinary steps sends none of these columns.
func (k *commitColumns) setStatus(n int, c *checkpoint.Commit) {
	s := c.Status
	k.graphs = setAt(k.graphs, n, pgtype.Text{String: s.Graph, Valid: true})
	k.phases = setAt(k.phases, n, pgtype.Text{String: s.Phase, Valid: true})
	k.holders = setAt(k.holders, n, pgtype.Text{String: s.Owner, Valid: true})
	k.dues = setAt(k.dues, n, pgtype.Int8(sqlsaver.Due(s.DueIn)))
	k.createds = setAt(k.createds, n, micros(c.Created))
	k.updateds = setAt(k.updateds, n, micros(c.Updated))
}

func setAt[T any](column []T, n int, v T) []T {
	return append(append(column, make([]T, n-1-len(column))...), v)
}

func micros(t time.Time) pgtype.Int8 { return pgtype.Int8{Int64: t.UnixMicro(), Valid: !t.IsZero()} }

func (k *commitColumns) args() []any {
	return []any{
		k.ids, k.ifs, k.nexts, k.seqs,
		k.graphs, k.phases, k.holders, k.dues, k.createds, k.updateds,
		k.dropEnds, k.froms, k.tos,
		k.putEnds, k.keys, k.datas,
		k.labelEnds, k.labels.names, k.labels.hashes, k.labels.values,
	}
}

type labelColumns struct {
	names, values []string
	hashes        []int64
}

func (k *labelColumns) add(labels map[string]string) {
	for name, value := range labels {
		k.names = append(k.names, name)
		k.values = append(k.values, value)
		k.hashes = append(k.hashes, sqlsaver.LabelHash(name, value))
	}
}
