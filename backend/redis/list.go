package redis

import (
	"context"
	"math"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/checkpoint"
)

// rowsAtOnce bounds the rows that one round trip fetches.
const rowsAtOnce = 1024

// A source yields candidates for a query: the next n ids, or fewer at the end.
type source struct {
	next    func(ctx context.Context, n int) ([]string, error)
	ordered bool // in the query's order
}

// List implements [checkpoint.Saver]. A listing is not a snapshot: it may miss
// a thread that changes while it is made.
func (db *DB) List(ctx context.Context, q checkpoint.Query) ([]checkpoint.Thread, error) {
	if possible, err := contract.CheckQuery(&q); !possible {
		return nil, contract.Wrap("redis: list", err)
	}
	wanted := math.MaxInt
	if q.Limit > 0 && q.Offset < wanted-q.Limit {
		wanted = q.Offset + q.Limit
	}
	var found []checkpoint.Thread
	err := db.each(ctx, &q, wanted, func(t checkpoint.Thread) {
		found = append(found, t)
		if len(found)/2 > wanted {
			contract.Sort(&q, found)
			found = found[:wanted]
		}
	})
	if err != nil {
		return nil, contract.Wrap("redis: list", err)
	}
	return contract.Page(&q, found), nil
}

// Count implements [checkpoint.Saver].
func (db *DB) Count(ctx context.Context, q checkpoint.Query) (int, error) {
	q = contract.Unpaged(q)
	possible, err := contract.CheckQuery(&q)
	n := 0
	switch narrow := stretches(&q); {
	case !possible:
	case len(narrow) == 1 && len(q.IDs) == 0 && q.Graph == "" && q.Phase == "" && !q.Overdue:
		n, err = db.count(ctx, narrow[0])
	default:
		err = db.each(ctx, &q, math.MaxInt, func(checkpoint.Thread) { n++ })
	}
	return n, contract.Wrap("redis: count", err)
}

// each visits matches of q, among them the first wanted ones in its order.
func (db *DB) each(ctx context.Context, q *checkpoint.Query, wanted int, visit func(checkpoint.Thread)) error {
	from, err := db.plan(ctx, q, wanted)
	if err != nil {
		return err
	}
	// Only an index by update time can show a thread twice.
	mayRepeat := q.Order == checkpoint.ByUpdated || !q.UpdatedBefore.IsZero()
	seen := map[string]bool{}
	for n, matches := min(wanted, rowsAtOnce), 0; ; n = min(2*n, rowsAtOnce) {
		ids, err := from.next(ctx, n)
		if err != nil {
			return err
		}
		threads, err := db.rows(ctx, ids)
		if err != nil {
			return err
		}
		for _, t := range threads {
			if contract.Match(q, &t) && !seen[t.ID] {
				if mayRepeat {
					seen[t.ID] = true
				}
				matches++
				visit(t)
			}
		}
		if len(ids) < n || from.ordered && matches >= wanted {
			return nil
		}
	}
}

// stretches returns at least one stretch that holds every match of q. Together
// they express its Prefix, Labels and UpdatedBefore.
func stretches(q *checkpoint.Query) []stretch {
	var all []stretch
	for name, value := range q.Labels {
		all = append(all, labelStretch(name, value, q.Prefix))
	}
	if len(all) == 0 && q.Prefix != "" {
		all = append(all, idStretch(q.Prefix))
	}
	if !q.UpdatedBefore.IsZero() {
		all = append(all, orderStretch(checkpoint.ByUpdated, q))
	}
	if len(all) == 0 {
		all = append(all, orderStretch(q.Order, q))
	}
	return all
}

func (db *DB) plan(ctx context.Context, q *checkpoint.Query, wanted int) (source, error) {
	if len(q.IDs) > 0 {
		return listed(q.IDs), nil
	}
	if q.Overdue {
		calls := make([]scriptCall, bucketCount)
		for i := range calls {
			calls[i].keys = []string{db.buckets[i].due}
		}
		ids, err := db.collectIDs(ctx, overdueScript, calls)
		return listed(ids), err
	}
	s, err := db.cheapest(ctx, q, wanted)
	w := &walker{db: db, stretch: s.behind(q), desc: q.Desc}
	return source{next: w.next, ordered: s.order == q.Order}, err
}

// cheapest returns the stretch that should take the fewest rows to answer q.
func (db *DB) cheapest(ctx context.Context, q *checkpoint.Query, wanted int) (stretch, error) {
	options := stretches(q)
	best := options[0]
	least := math.MaxInt
	if len(options) == 1 && best.order == q.Order {
		return best, nil
	}
	for _, s := range options {
		n, err := db.count(ctx, s)
		if err != nil {
			return best, err
		}
		if n < least {
			best = s
			least = n
		}
	}
	if best.order == q.Order || least <= wanted {
		return best, nil
	}
	// Going in order meets a match about once in total/least rows, and can stop early.
	inOrder := orderStretch(q.Order, q)
	total, err := db.count(ctx, inOrder)
	if float64(wanted)*float64(total)/float64(least) < float64(least) {
		return inOrder, err
	}
	return best, err
}

func listed(ids []string) source {
	return source{next: func(_ context.Context, n int) ([]string, error) {
		page := ids[:min(n, len(ids))]
		ids = ids[len(page):]
		return page, nil
	}}
}
