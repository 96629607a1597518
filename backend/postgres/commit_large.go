package postgres

import (
	"cmp"
	"context"
	"crypto/rand"

	"github.com/jackc/pgx/v5"

	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/track"
)

// statementBytes bounds the records of one statement. Postgres refuses a message
// or an array of 1 GiB, and holds several copies of each in memory.
const statementBytes = 16 << 20

// commitLarge applies c as a chain of smaller commits in one transaction. If
// the first does not apply then none does, and the last one tells why.
func (db *DB) commitLarge(ctx context.Context, p *pending) error {
	err := pgx.BeginTxFunc(ctx, db.pool, pgx.TxOptions{BeginQuery: cmp.Or(db.begin, begin)}, func(tx pgx.Tx) error {
		parts := split(&p.Commit)
		var conflicts []int32
		for _, part := range parts {
			if track.Of(part.Attached) != nil {
				return db.commitLastPart(ctx, tx, p, part)
			}
			var k commitColumns
			k.add(&part)
			if err := tx.QueryRow(ctx, db.sql.commit, append([]any{db.mode}, k.args()...)...).Scan(&conflicts); err != nil {
				return err
			}
		}
		if len(conflicts) > 0 {
			return checkpoint.ErrConflict
		}
		return nil
	})
	if hasCode(err, readOnly) {
		db.pool.Reset() // so that the caller's next try finds the new primary
	}
	return err
}

// commitLastPart applies the part of p that has its attached change.
func (db *DB) commitLastPart(ctx context.Context, tx pgx.Tx, p *pending, part checkpoint.Commit) error {
	commits := []*pending{{Commit: part}}
	args, order := attachedArgs(commits)
	var reply attachedReply
	if err := tx.QueryRow(ctx, db.sql.attached, append([]any{db.mode}, args...)...).Scan(reply.columns()...); err != nil {
		return err
	}
	results := reply.results(commits, order)
	p.receipt = commits[0].receipt
	return results[0]
}

// split returns commits that lead from c.If to c.Next by way of random revisions.
// The last has the attached change.
func split(c *checkpoint.Commit) []checkpoint.Commit {
	parts := []checkpoint.Commit{*c}
	parts[0].Put = nil
	if c.Next == c.If || c.Next == (checkpoint.Rev{}) {
		return parts // it stores no records
	}
	parts[0].Attached = nil
	last := &parts[0]
	size := 0
	for i, record := range c.Put {
		if size >= statementBytes {
			_, _ = rand.Read(last.Next[:]) // documented never to fail
			parts = append(parts, checkpoint.Commit{Thread: c.Thread, If: last.Next, Next: c.Next, Seq: c.Seq})
			last = &parts[len(parts)-1]
			size = 0
		}
		last.Put = append(last.Put, record)
		size += sqlsaver.Size(&checkpoint.Commit{Put: c.Put[i : i+1]})
	}
	last.Attached = c.Attached
	return parts
}
