// Package sqlsaver is the part of checkpoint.Saver that SQLite, Postgres and
// MySQL share. All three have the same tables:
//
//	threads (ref, id, rev, seq, graph, phase, owner, due, created, updated)
//	records (thread, pos, data)
//	labels  (thread, name, hash, value)
//
// Records and labels name their thread by its integer ref. Times are
// microseconds since 1970, and text is compared as bytes.
package sqlsaver

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"strconv"
	"strings"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/track"
)

// Dialect is what differs between the databases.
type Dialect struct {
	// Prefix replaces {p}, with which every table's name starts.
	Prefix string
	// Now is an expression for the database's clock, which replaces {now}.
	// If it is empty the database is in this process, and shares its clock.
	Now string
	// Numbered is set if placeholders are $1, $2 and so on.
	Numbered bool
	// IDIn returns a condition that the column id is among ids, and its arguments.
	IDIn func(ids []string) (string, []any)
	// NoIndex, put before a column, keeps its index out of a plan. It is set if
	// the planner has no statistics, and so takes every value for a rare one.
	NoIndex string
	// ForUpdate ends a SELECT that must lock its row.
	ForUpdate string
	// Handles is set if threads has the column holder, which has the number of the
	// database handle that took or last renewed the lease. The lease's holder is in the column owner.
	Handles bool
	// Dead, with Handles, reports whether a handle is gone for good.
	Dead func(handle int64) bool
	// PackedKeys is set if the column pos holds the results of PackKey. Writer does not support it.
	PackedKeys bool
	// FreshBlobs is set if the driver never reuses the bytes of a blob that it has returned.
	FreshBlobs bool
	// JoinLabels, if set, replaces the plain join of threads t to their labels l.
	JoinLabels string
	// Read and ReadDesc, if set, replace the queries in NewReader. They
	// take the same arguments and return the same columns.
	Read, ReadDesc string
}

// Tables writes the prefix into a statement.
func (d *Dialect) Tables(statement string) string {
	return strings.ReplaceAll(statement, "{p}", d.Prefix)
}

// SQL turns a statement with {p}, {now} and ? into the database's own. Each
// {now} takes one argument: a time that stands in for the clock, or d.Clock().
func (d *Dialect) SQL(statement string) string {
	now := "?"
	if d.Now != "" {
		now = "coalesce(?, " + d.Now + ")"
	}
	statement = strings.ReplaceAll(statement, "{now}", now)
	if d.Numbered {
		parts := strings.Split(statement, "?")
		for i := 1; i < len(parts); i++ {
			parts[i] = "$" + strconv.Itoa(i) + parts[i]
		}
		statement = strings.Join(parts, "")
	}
	return d.Tables(statement)
}

// Clock returns the argument that makes {now} the present.
func (d *Dialect) Clock() any {
	if d.Now == "" {
		return time.Now().UnixMicro()
	}
	return nil
}

// Rows is the result of a query.
type Rows interface {
	Next() bool
	Scan(dest ...any) error
	Err() error
}

// Querier runs a query and calls each on every row.
type Querier func(ctx context.Context, query string, args []any, each func(Rows) error) error

// Conn is a pool, connection or transaction of database/sql.
type Conn interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// On returns a Querier over conn.
func On(conn Conn) Querier {
	return func(ctx context.Context, query string, args []any, each func(Rows) error) error {
		rows, err := conn.QueryContext(ctx, query, args...)
		if err != nil {
			return err
		}
		defer func() { _ = rows.Close() }() // EachRow reports what went wrong
		return EachRow(rows, each)
	}
}

// EachRow calls each on every row.
func EachRow(rows Rows, each func(Rows) error) error {
	for rows.Next() {
		if err := each(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// LabelHash is what the index of labels holds in place of a name and a value,
// which may be long. Queries compare those as well, so a collision is harmless.
func LabelHash(name, value string) int64 {
	sum := sha256.Sum256([]byte(name + "\x00" + value))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// Size estimates the bytes that a commit sends to the database.
func Size(c *checkpoint.Commit) int {
	n := 0
	for i := range c.Put {
		n += len(c.Put[i].Key) + len(c.Put[i].Data)
	}
	for name, value := range c.Labels {
		n += len(name) + len(value)
	}
	if a := track.Of(c.Attached); a != nil {
		n += len(a.Events)
		if a.Start != nil && a.Start.New != nil {
			n += len(a.Start.New.Data)
		}
	}
	return n
}

// Due is what to add to the clock for a due time: NULL for never.
func Due(in time.Duration) sql.NullInt64 {
	return sql.NullInt64{Int64: in.Microseconds(), Valid: in != 0}
}

// NotNull keeps a record without data from being stored as NULL.
func NotNull(data []byte) []byte {
	if data == nil {
		return []byte{}
	}
	return data
}
