package contract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/heddle/heddle/checkpoint"
)

// CheckQuery refuses a malformed query, and reports whether any thread could
// match it. It leaves q with distinct, storable ids and an UpdatedBefore in
// whole microseconds.
func CheckQuery(q *checkpoint.Query) (possible bool, err error) {
	switch {
	case q.Order < checkpoint.ByID || q.Order > checkpoint.ByUpdated:
		return false, fmt.Errorf("unknown order %d: use ByID, ByCreated or ByUpdated", q.Order)
	case q.Offset < 0 || q.Limit < 0:
		return false, fmt.Errorf("offset %d and limit %d must not be negative", q.Offset, q.Limit)
	case q.After != nil && !IsName(q.After.ID):
		return false, checkText("the id in After", q.After.ID, checkpoint.MaxIDBytes)
	}
	if !q.UpdatedBefore.IsZero() {
		q.UpdatedBefore = q.UpdatedBefore.Add(time.Microsecond - 1).Truncate(time.Microsecond)
	}
	if len(q.IDs) > 0 {
		q.IDs = Names(q.IDs)
		if len(q.IDs) == 0 {
			return false, nil
		}
		slices.Sort(q.IDs)
		q.IDs = slices.Compact(q.IDs)
	}
	for name, value := range q.Labels {
		if !IsName(name) || value == "" || !isText(value, checkpoint.MaxLabelBytes) {
			return false, nil
		}
	}
	return IsName(q.Prefix) && IsName(q.Graph) && IsName(q.Phase), nil
}

// Unpaged returns q without its order and paging.
func Unpaged(q checkpoint.Query) checkpoint.Query {
	q.Order = checkpoint.ByID
	q.Desc = false
	q.After = nil
	q.Offset = 0
	q.Limit = 0
	return q
}

// Match reports whether a checked query selects t, which includes being behind q.After.
func Match(q *checkpoint.Query, t *checkpoint.Thread) bool {
	if _, listed := slices.BinarySearch(q.IDs, t.ID); len(q.IDs) > 0 && !listed {
		return false
	}
	for name, value := range q.Labels {
		if t.Labels[name] != value {
			return false
		}
	}
	return strings.HasPrefix(t.ID, q.Prefix) &&
		(q.Graph == "" || t.Graph == q.Graph) &&
		(q.Phase == "" || t.Phase == q.Phase) &&
		(!q.Overdue || t.DueIn < 0) &&
		(q.UpdatedBefore.IsZero() || t.Updated.Before(q.UpdatedBefore)) &&
		(q.After == nil || compare(q, t, q.After) > 0)
}

// SortTime returns the time, in microseconds, by which an order sorts t before its id.
func SortTime(order checkpoint.Order, t *checkpoint.Thread) int64 {
	switch order {
	case checkpoint.ByCreated:
		return t.Created.UnixMicro()
	case checkpoint.ByUpdated:
		return t.Updated.UnixMicro()
	}
	return 0
}

func compare(q *checkpoint.Query, a, b *checkpoint.Thread) int {
	if q.Desc {
		a, b = b, a
	}
	return cmp.Or(cmp.Compare(SortTime(q.Order, a), SortTime(q.Order, b)), strings.Compare(a.ID, b.ID))
}

// Sort puts threads in q's order.
func Sort(q *checkpoint.Query, threads []checkpoint.Thread) {
	slices.SortFunc(threads, func(a, b checkpoint.Thread) int { return compare(q, &a, &b) })
}

// Page sorts threads and cuts them to q's offset and limit.
func Page(q *checkpoint.Query, threads []checkpoint.Thread) []checkpoint.Thread {
	Sort(q, threads)
	threads = threads[min(q.Offset, len(threads)):]
	if q.Limit > 0 && q.Limit < len(threads) {
		threads = threads[:q.Limit]
	}
	return threads
}
