package redis

import (
	"context"

	goredis "github.com/redis/go-redis/v9"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/checkpoint"
)

// afterText sorts behind any text, since UTF-8 has no such byte.
const afterText = "\xff"

// stretch is a range of one index, in every bucket.
type stretch struct {
	key      func(*bucket) string
	from, to string // to is excluded
	order    checkpoint.Order
	beforeID string // ByID: what comes before the id in every member
}

func idStretch(prefix string) stretch {
	return stretch{key: func(b *bucket) string { return b.ids }, from: prefix, to: prefix + afterText}
}

func labelStretch(name, value, prefix string) stretch {
	hash := labelHash(name, value)
	return stretch{key: func(b *bucket) string { return b.labels }, beforeID: hash, from: hash + prefix, to: hash + prefix + afterText}
}

// orderStretch returns the index that has an order, narrowed as far as q allows.
func orderStretch(order checkpoint.Order, q *checkpoint.Query) stretch {
	switch order {
	case checkpoint.ByCreated:
		return stretch{key: func(b *bucket) string { return b.created }, order: order, to: afterText}
	case checkpoint.ByUpdated:
		s := stretch{key: func(b *bucket) string { return b.updated }, order: order, to: afterText}
		if !q.UpdatedBefore.IsZero() {
			s.to = stamp(q.UpdatedBefore.UnixMicro())
		}
		return s
	}
	return idStretch(q.Prefix)
}

// behind narrows a stretch in q's order to what follows q's cursor.
func (s stretch) behind(q *checkpoint.Query) stretch {
	if q.After == nil || s.order != q.Order {
		return s
	}
	cursor := s.beforeID + q.After.ID
	if s.order != checkpoint.ByID {
		cursor = stamp(contract.SortTime(s.order, q.After)) + q.After.ID
	}
	if q.Desc {
		s.to = min(s.to, cursor)
	} else {
		s.from = max(s.from, cursor+"\x00")
	}
	return s
}

func (s stretch) id(member string) string {
	if s.order == checkpoint.ByID {
		return member[len(s.beforeID):]
	}
	return member[min(stampBytes, len(member)):]
}

func (db *DB) count(ctx context.Context, s stretch) (int, error) {
	var counts [bucketCount]*goredis.IntCmd
	_, err := db.client.Pipelined(ctx, func(pipe goredis.Pipeliner) error {
		for i := range counts {
			counts[i] = pipe.ZLexCount(ctx, s.key(&db.buckets[i]), "["+s.from, "("+s.to)
		}
		return nil
	})
	total := 0
	for _, n := range counts {
		total += int(n.Val())
	}
	return total, err
}

// walker merges the buckets' parts of a stretch into one ordered sequence.
type walker struct {
	db      *DB
	stretch stretch
	desc    bool
	parts   [bucketCount]struct {
		ahead []string // read but not yet passed on
		last  string   // the last member read, or empty at first
		done  bool
	}
}

// next returns the ids of the next n members, or fewer at the end.
func (w *walker) next(ctx context.Context, n int) ([]string, error) {
	var ids []string
	for len(ids) < n {
		if err := w.fill(ctx, 4+2*n/bucketCount); err != nil {
			return nil, err
		}
		var first *[]string
		for i := range w.parts {
			if ahead := &w.parts[i].ahead; len(*ahead) > 0 && (first == nil || (*ahead)[0] < (*first)[0] != w.desc) {
				first = ahead
			}
		}
		if first == nil {
			break
		}
		ids = append(ids, w.stretch.id((*first)[0]))
		*first = (*first)[1:]
	}
	return ids, nil
}

// fill does nothing until a bucket has run dry. Then it reads a page more for
// each that has less than one in hand.
func (w *walker) fill(ctx context.Context, page int) error {
	dry := false
	for i := range w.parts {
		dry = dry || !w.parts[i].done && len(w.parts[i].ahead) == 0
	}
	if !dry {
		return nil
	}
	pipe := w.db.client.Pipeline()
	replies := map[int]*goredis.StringSliceCmd{}
	for i, part := range w.parts {
		if part.done || len(part.ahead) >= page {
			continue
		}
		from := "[" + w.stretch.from
		to := "(" + w.stretch.to
		if part.last != "" && w.desc {
			to = "(" + part.last
		} else if part.last != "" {
			from = "(" + part.last
		}
		replies[i] = rangeByLex(ctx, pipe, w.stretch.key(&w.db.buckets[i]), from, to, w.desc, page)
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return err
	}
	for i, reply := range replies {
		part := &w.parts[i]
		members := reply.Val()
		part.ahead = append(part.ahead, members...)
		part.done = len(members) < page
		if !part.done {
			part.last = members[page-1]
		}
	}
	return nil
}
