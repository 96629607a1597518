package sqlsaver

import (
	"context"
	"maps"
	"slices"

	"github.com/heddle/heddle/checkpoint"
)

// few is a number of threads that is quick to fetch and sort.
const few = 1000

// unindexedPhase is the phase of most threads, which a partial index of phases leaves out.
const unindexedPhase = "idle"

// plan returns q's conditions, written so that the database starts from the
// right index. It is not ready if q has a limit, and both q's labels and its
// other conditions select budget threads or more: f then lacks the labels.
func (r *Reader) plan(ctx context.Context, q *checkpoint.Query, budget int) (f *filter, ready bool, err error) {
	if len(q.IDs) > 0 || q.Overdue {
		return r.fromLabel(ctx, q, "")
	}
	names := slices.Sorted(maps.Keys(q.Labels))
	if len(names) == 1 && q.Limit == 0 && q.Prefix == "" && q.Graph == "" && q.Phase == "" {
		return r.fromLabel(ctx, q, names[0])
	}
	for _, name := range names {
		rare, err := r.fewer(ctx, budget, "{p}labels WHERE hash = ?", LabelHash(name, q.Labels[name]))
		if err != nil {
			return nil, false, err
		}
		if rare {
			return r.fromLabel(ctx, q, name)
		}
	}
	lead, err := r.leadColumn(ctx, q)
	if err != nil {
		return nil, false, err
	}
	f, err = r.filter(ctx, q, lead)
	if err != nil || len(names) == 0 {
		return f, true, err
	}
	rare, err := r.fewer(ctx, budget, "{p}threads"+f.where(), f.args...)
	switch {
	case err != nil:
		return nil, false, err
	case rare:
		f.addLabels(q.Labels, "")
		return f, true, nil
	case q.Limit == 0:
		return r.fromLabel(ctx, q, names[0])
	}
	return f, false, nil
}

// fromLabel is the plan that starts from the named label, or without one from q's ids or leases.
func (r *Reader) fromLabel(ctx context.Context, q *checkpoint.Query, name string) (*filter, bool, error) {
	f, err := r.filter(ctx, q, "")
	if err != nil {
		return nil, false, err
	}
	f.addLabels(q.Labels, name)
	return f, true, nil
}

// leadColumn returns which of phase and graph should find q's threads, if either.
// Their indexes are in order of update, so for another order they help only if few threads match.
func (r *Reader) leadColumn(ctx context.Context, q *checkpoint.Query) (string, error) {
	type term struct{ column, value string }
	var terms []term
	if q.Phase != "" && q.Phase != unindexedPhase {
		terms = append(terms, term{"phase", q.Phase})
	}
	if q.Graph != "" {
		terms = append(terms, term{"graph", q.Graph})
	}
	if len(terms) == 0 {
		return "", nil
	}
	fallback := ""
	if q.Prefix == "" && (q.Order == checkpoint.ByUpdated || q.Limit == 0) {
		fallback = terms[0].column
	}
	if r.dialect.NoIndex == "" {
		return terms[0].column, nil // the database has statistics, and decides
	}
	if len(terms) == 1 && fallback != "" {
		return fallback, nil
	}
	for _, t := range terms {
		rare, err := r.fewer(ctx, few, "{p}threads WHERE "+r.dialect.equals(t.column, t.column), t.value)
		if rare || err != nil {
			return t.column, err
		}
	}
	return fallback, nil
}

// equals returns the condition that column is an argument. Unless column is lead, it shuns the index.
func (d *Dialect) equals(column, lead string) string {
	switch {
	case column != lead:
		return d.NoIndex + column + " = ?"
	case column == "phase":
		// A partial index serves only a query that repeats its condition.
		return "phase = ? AND phase <> '" + unindexedPhase + "'"
	}
	return column + " = ?"
}

// fewer reports whether from has fewer than n rows, and counts no more than that.
func (r *Reader) fewer(ctx context.Context, n int, from string, args ...any) (bool, error) {
	found, err := r.count(ctx, "(SELECT 1 FROM "+from+" LIMIT ?) counted", append(slices.Clip(args), int64(n)))
	return found < n, err
}
