package tables

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/heddle/heddle/internal/listing"
)

// errEnough ends a scan early.
var errEnough = errors.New("enough rows")

func (q Queries) each(ctx context.Context, query string, args []any, row func(*sql.Rows) error) error {
	rows, err := q.conn.QueryContext(ctx, q.share.SQL(query), args...)
	if err != nil {
		return err
	}
	for err == nil && rows.Next() {
		err = row(rows)
	}
	if errors.Is(err, errEnough) {
		err = nil
	}
	return errors.Join(err, rows.Err(), rows.Close())
}

// list returns what scan makes of each row.
func list[T any](ctx context.Context, q Queries, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	var found []T
	err := q.each(ctx, query, args, func(rows *sql.Rows) error {
		item, err := scan(rows)
		found = append(found, item)
		return err
	})
	return found, err
}

// first is list for one row. Without one it returns the zero T.
func first[T any](ctx context.Context, q Queries, scan func(*sql.Rows) (T, error), query string, args ...any) (item T, err error) {
	found, err := list(ctx, q, scan, query, args...)
	if err != nil || len(found) == 0 {
		return item, err
	}
	return found[0], nil
}

// pairs returns the second column of each row by its first.
func pairs[T any](ctx context.Context, q Queries, query string, args ...any) (map[string]T, error) {
	found := map[string]T{}
	return found, q.each(ctx, query, args, func(rows *sql.Rows) error {
		var key string
		var value T
		err := rows.Scan(&key, &value)
		found[key] = value
		return err
	})
}

func column[T any](rows *sql.Rows) (value T, err error) {
	err = rows.Scan(&value)
	return value, err
}

func (q Queries) number(ctx context.Context, query string, args ...any) (int, error) {
	return first(ctx, q, column[int], query, args...)
}

// filter collects the conditions of a query.
type filter struct {
	conditions []string
	args       []any
}

func (f *filter) add(condition string, args ...any) {
	f.conditions = append(f.conditions, condition)
	f.args = append(f.args, args...)
}

// given adds a condition on a value, unless that is empty.
func (f *filter) given(condition, value string) {
	if value != "" {
		f.add(condition, value)
	}
}

func (f *filter) where() string {
	if len(f.conditions) == 0 {
		return ""
	}
	return " WHERE " + strings.Join(f.conditions, " AND ")
}

// withRows runs a statement in which {rows} stands for a VALUES list, unless there are no rows.
func (tx *Tx) withRows(ctx context.Context, statement string, rows [][]any) error {
	return tx.share.ExecRows(ctx, tx.SQL, statement, rows)
}

// Page selects part of a listing. Sort is a column, which the caller has checked.
type Page struct {
	Sort          string
	Desc          bool
	Offset, Limit int
}

func (p Page) orderBy(tie string) string {
	direction := " ASC"
	if p.Desc {
		direction = " DESC"
	}
	return " ORDER BY " + p.Sort + direction + ", " + tie + direction
}

// search finds the rows of a query that pass its filter and then keep.
type search[T any] struct {
	filter
	query string
	scan  func(*sql.Rows) (*T, error)
	keep  func(*T) bool
	// key is the column that tells the rows apart, and keyOf its value.
	key   string
	keyOf func(*T) any
}

// page returns a page of the rows, in the order that the clauses give. With a zero Limit it only counts them.
func (s search[T]) page(ctx context.Context, q Queries, p Page, clauses string, args ...any) (page *listing.Page[T], n int, err error) {
	page = new(listing.Page[T])
	err = q.each(ctx, s.query+s.where()+clauses, append(s.args, args...), func(rows *sql.Rows) error {
		item, err := s.scan(rows)
		if err != nil || !s.keep(item) {
			return err
		}
		n++
		if p.Limit == 0 || n <= p.Offset {
			return nil
		}
		key := s.keyOf(item)
		err = page.Add(item, func() (*T, error) { return s.one(ctx, q, key) })
		if err == nil && page.Len() == p.Limit {
			return errEnough
		}
		return err
	})
	return page, n, err
}

// one returns the row with a key, or nil if the search no longer finds it.
func (s search[T]) one(ctx context.Context, q Queries, key any) (*T, error) {
	s.add(s.key+" = ?", key)
	item, err := first(ctx, q, s.scan, s.query+s.where(), s.args...)
	if item == nil || !s.keep(item) {
		return nil, err
	}
	return item, nil
}
