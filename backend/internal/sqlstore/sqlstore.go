// Package sqlstore is the store.Backend that SQLite, Postgres and MySQL share.
// All three have the same table:
//
//	items (path, rev, ttl, created, updated, expires, indexed_dims, data, vectors)
//
// Times are microseconds since 1970, and expires is NULL for never.
// Column indexed_dims is NULL without vectors, else their length in a vector
// index, or 0 if they are in none. Every change is one statement.
package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/store"
)

// scanBytes is the size at which a scan stops taking rows.
const scanBytes = 8 << 20

// Live is the condition that a row has not expired. It takes Dialect.Clock.
const Live = "(expires IS NULL OR expires > {now})"

// Exec runs and commits one statement, and returns how many rows it changed.
// It may repeat a statement only if that certainly had no effect.
type Exec func(ctx context.Context, query string, args []any) (int64, error)

// Backend implements store.Backend.
type Backend struct {
	Dialect *sqlsaver.Dialect
	Query   sqlsaver.Querier
	Exec    Exec
	// MySQL is set for a database that has ON DUPLICATE KEY, not ON CONFLICT.
	MySQL bool
}

var _ store.Backend = (*Backend)(nil)

// Columns lists what ScanRow reads.
func Columns(d store.Detail) string {
	switch d {
	case store.PathOnly:
		return "path"
	case store.WithData:
		return "path, rev, ttl, created, updated, expires, data"
	}
	return "path, rev, ttl, created, updated, expires, data, vectors"
}

// ScanRow reads a row of Columns(d), and any further columns into rest.
func ScanRow(rows sqlsaver.Rows, d store.Detail, rest ...any) (store.Row, error) {
	var (
		row                   store.Row
		path, rev             []byte
		ttl, created, updated int64
		expires               sql.NullInt64
	)
	dest := []any{&path}
	if d >= store.WithData {
		dest = append(dest, &rev, &ttl, &created, &updated, &expires, &row.Data)
	}
	if d >= store.WithVectors {
		dest = append(dest, &row.Vectors)
	}
	if err := rows.Scan(append(dest, rest...)...); err != nil {
		return store.Row{}, err
	}
	row.Path = string(path)
	row.TTL = time.Duration(ttl) * time.Microsecond
	row.Created = time.UnixMicro(created)
	row.Updated = time.UnixMicro(updated)
	if expires.Valid {
		row.Expires = time.UnixMicro(expires.Int64)
	}
	copy(row.Rev[:], rev)
	return row, nil
}

// Get implements store.Backend.
func (b *Backend) Get(ctx context.Context, path string, d store.Detail) (row store.Row, err error) {
	query := b.Dialect.SQL("SELECT " + Columns(d) + " FROM {p}items WHERE path = ? AND " + Live)
	err = b.Query(ctx, query, []any{[]byte(path), b.Dialect.Clock()}, func(rows sqlsaver.Rows) (err error) {
		row, err = ScanRow(rows, d)
		return err
	})
	if err == nil && row.Path == "" {
		err = store.ErrNotFound
	}
	return row, err
}

var errPageFull = errors.New("the page is full")

// Scan implements store.Backend.
func (b *Backend) Scan(ctx context.Context, s store.Span, d store.Detail, limit int) (page []store.Row, next string, err error) {
	query := b.Dialect.SQL("SELECT " + Columns(d) + " FROM {p}items WHERE path >= ? AND path < ? AND " + Live + " ORDER BY path LIMIT ?")
	size := 0
	err = b.Query(ctx, query, []any{[]byte(s.From), []byte(s.To), b.Dialect.Clock(), limit}, func(rows sqlsaver.Rows) error {
		if size >= scanBytes {
			return errPageFull
		}
		row, err := ScanRow(rows, d)
		if err == nil {
			page = append(page, row)
			size += len(row.Data) + len(row.Vectors)
		}
		return err
	})
	switch {
	case errors.Is(err, errPageFull), err == nil && len(page) == limit:
		return page, page[len(page)-1].Path + "\x00", nil
	case err != nil:
		return nil, "", err
	}
	return page, "", nil
}
