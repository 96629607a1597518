// Package sqlshare is how a SQL back end lends its database to the server,
// which keeps its tables beside the threads and joins them, and to OnceInTx.
//
// A back end lends by embedding [Lender], whose one method is unexported. An exported
// method would put all of [DB], and with it the layout of the tables, into the API that
// may never change. A table of lenders would not do either: users wrap a back end by
// embedding it, and only a method is passed on that way.
package sqlshare

import (
	"context"
	"crypto/rand"
	"database/sql"

	"golang.org/x/sync/singleflight"

	"github.com/heddle/heddle/checkpoint"
)

// Lender is embedded by a back end that the server can run on. It adds nothing to
// the back end's API, and a Saver that embeds the back end is a lender too.
type Lender struct{ share func() *DB }

// Lend returns the Lender of the database that share describes.
func Lend(share func() *DB) Lender { return Lender{share} }

func (l Lender) lend() *DB { return l.share() }

// lending is a Saver that embeds a Lender, at any depth.
type lending interface{ lend() *DB }

// Of borrows the database of a back end, or returns nil if it lends none.
func Of(saver checkpoint.Saver) *DB {
	if l, ok := saver.(lending); ok {
		return l.lend()
	}
	return nil
}

// Change is one caller's part of a write transaction. It may run again after a rollback.
type Change = func(ctx context.Context, tx *sql.Tx) error

// DB is a lent database. The back end still owns its connections.
type DB struct {
	// Writer is nil on a database that was opened only to be read. On SQLite it has one connection.
	Reader, Writer *sql.DB
	// Write runs a change in a transaction, to its end even if ctx is cancelled.
	Write func(ctx context.Context, c Change) error
	// Commit applies a commit to a thread that exists, without its attachment, in a transaction of Writer's.
	Commit func(ctx context.Context, tx *sql.Tx, c checkpoint.Commit) error
	// Schema is set on Postgres, and only there.
	Schema string
	// Prepared returns the arguments of a query on a small table, so that it is planned once, where that can be done.
	Prepared func(args ...any) []any
	// Unavailable reports whether an error says that the database cannot serve for
	// now, so that the same request may succeed later.
	Unavailable func(error) bool

	// SQL fills in {p}, the prefix of every table, and {now}, which takes Clock's
	// result as its argument. It turns each ? into the database's placeholder.
	SQL   func(statement string) string
	Clock func() any
	// LabelHash is what the labels table is indexed by.
	LabelHash func(name, value string) int64

	// Migrate brings the server's tables up to date or, with CheckOnly, checks that they are.
	Migrate   func(ctx context.Context) error
	CheckOnly bool

	probes singleflight.Group
}

// CheckWritable commits a change that leaves nothing behind. Concurrent callers share one.
func (db *DB) CheckWritable(ctx context.Context) error {
	probed := db.probes.DoChan("", func() (any, error) { return nil, db.Write(ctx, db.probe) })
	select {
	case result := <-probed:
		return result.Err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (db *DB) probe(ctx context.Context, tx *sql.Tx) error {
	id := "probe " + rand.Text()
	const insert = "INSERT INTO {p}threads (id, rev, seq, graph, phase, owner, created, updated) VALUES (?, ?, 0, '', '', '', 0, 0)"
	if _, err := tx.ExecContext(ctx, db.SQL(insert), id, []byte(id)); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, db.SQL("DELETE FROM {p}threads WHERE id = ?"), id)
	return err
}
