package sqlsaver

import (
	"context"
	"database/sql"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/checkpoint"
)

// List implements checkpoint.Saver.
func (r *Reader) List(ctx context.Context, q checkpoint.Query) ([]checkpoint.Thread, error) {
	if possible, err := contract.CheckQuery(&q); !possible {
		return nil, r.wrap("list", err)
	}
	threads, err := r.list(ctx, &q)
	return threads, r.wrap("list", err)
}

// list has two ways to serve labels: gather the threads that carry one and sort
// them, or walk the threads in order and check each. Either may read a million
// rows where the other reads a page, so it tries both within a growing budget.
func (r *Reader) list(ctx context.Context, q *checkpoint.Query) ([]checkpoint.Thread, error) {
	for budget := few; ; budget *= 8 {
		f, ready, err := r.plan(ctx, q, budget)
		if err != nil {
			return nil, err
		}
		if ready {
			return r.page(ctx, q, "{p}threads", f)
		}
		if q.Limit > budget-q.Offset {
			continue
		}
		// Asked for more than an index holds, MariaDB would sort the whole table.
		first := "(SELECT ref AS walked FROM {p}threads" + f.where() + orderBy(q) + " LIMIT ?) w CROSS JOIN {p}threads"
		walk := &filter{clock: f.clock, args: append(f.args, int64(budget))}
		walk.add("ref = walked")
		walk.addLabels(q.Labels, "")
		if threads, err := r.page(ctx, q, first, walk); err != nil || len(threads) == q.Limit {
			return threads, err
		}
	}
}

// page returns q's page of the rows in from that pass f.
func (r *Reader) page(ctx context.Context, q *checkpoint.Query, from string, f *filter) ([]checkpoint.Thread, error) {
	page := "(SELECT * FROM " + from + f.where() + orderBy(q) + " LIMIT ? OFFSET ?)"
	args := append(append([]any{f.clock}, f.args...), sqlLimit(q.Limit), int64(q.Offset))
	threads, err := r.dialect.Threads(ctx, r.query, r.dialect.SQL(r.dialect.selectThreads(page)), args...)
	// Sorting the joined rows in SQL would drag long label values through the sorter.
	contract.Sort(q, threads)
	return threads, err
}

// Count implements checkpoint.Saver.
func (r *Reader) Count(ctx context.Context, q checkpoint.Query) (int, error) {
	q = contract.Unpaged(q)
	if possible, err := contract.CheckQuery(&q); !possible {
		return 0, r.wrap("count", err)
	}
	f, _, err := r.plan(ctx, &q, few)
	if err != nil {
		return 0, r.wrap("count", err)
	}
	n, err := r.count(ctx, "{p}threads"+f.where(), f.args)
	return n, r.wrap("count", err)
}

func (r *Reader) count(ctx context.Context, from string, args []any) (n int, err error) {
	err = r.query(ctx, r.dialect.SQL("SELECT count(*) FROM "+from), args, func(rows Rows) error { return rows.Scan(&n) })
	return n, err
}

type filter struct {
	clock      any
	conditions []string
	args       []any
}

func (f *filter) add(condition string, args ...any) {
	f.conditions = append(f.conditions, condition)
	f.args = append(f.args, args...)
}

func (f *filter) where() string {
	if len(f.conditions) == 0 {
		return ""
	}
	return " WHERE " + strings.Join(f.conditions, " AND ")
}

// filter returns q's conditions other than its labels. Of the columns graph
// and phase, only lead is offered to its index.
func (r *Reader) filter(ctx context.Context, q *checkpoint.Query, lead string) (*filter, error) {
	f := &filter{clock: r.dialect.Clock()}
	if len(q.IDs) > 0 {
		condition, args := r.dialect.IDIn(q.IDs)
		f.add(condition, args...)
	}
	if q.Prefix != "" {
		f.add("id >= ?", q.Prefix)
		if end, ok := prefixEnd(q.Prefix); ok {
			f.add("id < ?", end)
		}
	}
	if q.Graph != "" {
		f.add(r.dialect.equals("graph", lead), q.Graph)
	}
	if q.Phase != "" {
		f.add(r.dialect.equals("phase", lead), q.Phase)
	}
	if !q.UpdatedBefore.IsZero() {
		f.add("updated < ?", q.UpdatedBefore.UnixMicro())
	}
	if q.After != nil {
		f.addCursor(q)
	}
	switch {
	case q.Overdue && r.dialect.Handles:
		dead, err := r.deadHandles(ctx)
		if err != nil {
			return nil, err
		}
		f.add(`ref IN (SELECT ref FROM {p}threads WHERE due <= {now}
			UNION ALL SELECT ref FROM {p}threads WHERE holder IS NOT NULL AND holder IN (`+strings.Join(dead, ",")+`))`, f.clock)
	case q.Overdue:
		f.add("due <= {now}", f.clock)
	}
	return f, nil
}

// addLabels finds threads through the label named lead, if any, and checks the others on each.
func (f *filter) addLabels(labels map[string]string, lead string) {
	if value, ok := labels[lead]; ok && lead != "" {
		f.add("ref IN (SELECT thread FROM {p}labels WHERE hash = ? AND name = ? AND value = ?)", LabelHash(lead, value), lead, value)
	}
	for name, value := range labels {
		if name != lead || lead == "" {
			f.add("(SELECT value FROM {p}labels WHERE thread = ref AND name = ?) = ?", name, value)
		}
	}
}

func (f *filter) addCursor(q *checkpoint.Query) {
	behind := " >"
	if q.Desc {
		behind = " <"
	}
	column := timeColumn(q.Order)
	if column == "" {
		f.add("id"+behind+" ?", q.After.ID)
		return
	}
	at := contract.SortTime(q.Order, q.After)
	f.add(column+behind+"= ? AND ("+column+behind+" ? OR id"+behind+" ?)", at, at, q.After.ID)
}

func timeColumn(order checkpoint.Order) string {
	switch order {
	case checkpoint.ByCreated:
		return "created"
	case checkpoint.ByUpdated:
		return "updated"
	}
	return ""
}

func orderBy(q *checkpoint.Query) string {
	var terms []string
	if q.Overdue {
		// This term changes no order. It stops the planner from walking all
		// threads in order, in the hope of meeting overdue ones early.
		terms = append(terms, "due IS NULL")
	}
	direction := ""
	if q.Desc {
		direction = " DESC"
	}
	if column := timeColumn(q.Order); column != "" {
		terms = append(terms, column+direction)
	}
	return " ORDER BY " + strings.Join(append(terms, "id"+direction), ", ")
}

// prefixEnd returns the least valid text above all that start with prefix, if there is one.
func prefixEnd(prefix string) (string, bool) {
	for runes := []rune(prefix); len(runes) > 0; runes = runes[:len(runes)-1] {
		last := &runes[len(runes)-1]
		for *last < utf8.MaxRune {
			*last++
			if utf8.ValidRune(*last) {
				return string(runes), true
			}
		}
	}
	return "", false
}

// deadHandles hops through the index from one handle to the next, so it costs
// the same however many leases each has.
func (r *Reader) deadHandles(ctx context.Context) ([]string, error) {
	query := r.dialect.SQL("SELECT min(holder) FROM {p}threads WHERE holder > ?")
	var dead []string
	var handle sql.NullInt64
	for {
		err := r.query(ctx, query, []any{handle.Int64}, func(rows Rows) error { return rows.Scan(&handle) })
		if err != nil || !handle.Valid {
			return dead, err
		}
		if r.dialect.Dead(handle.Int64) {
			dead = append(dead, strconv.FormatInt(handle.Int64, 10))
		}
	}
}
