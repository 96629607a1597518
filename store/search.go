package store

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
)

// A walk asks a back end for firstPage rows, and then for as many as should
// take pageBytes, up to pageRows.
const (
	firstPage = 32
	pageRows  = 512
	pageBytes = 4 << 20
)

// Query selects items. The zero Query selects all of them.
type Query struct {
	// Prefix is the labels with which the namespace must start.
	Prefix []string
	Filter Filter
	// Text, unless empty, ranks the items by how close they are to it in
	// meaning, and leaves out those that have nothing embedded.
	Text string
	// After starts behind an item from an earlier page. Unlike Offset it costs
	// nothing, and other writers do not shift it. It cannot go with Text.
	After *Item
	// Offset skips items. Limit bounds the page: zero means no bound, or 10 with Text.
	Offset, Limit int
}

// Search returns the items that q selects, ordered by namespace and key, or
// best first if q has a Text. It never cuts an answer short: if it would have to
// examine more items than Config.ScanLimit, it fails with ErrScanLimit.
func (s *Store) Search(ctx context.Context, q Query) ([]Item, error) {
	hits, err := s.searchAndRefresh(ctx, q, &valueBudget{left: math.MaxInt})
	if err != nil {
		return nil, err
	}
	items := make([]Item, len(hits))
	for i, h := range hits {
		items[i] = h.Item
	}
	return items, nil
}

// SearchSeq is [Store.Search] for pages of large values, of which it keeps only
// a few MiB in memory. It chooses all the items before it yields the first, and
// reads those that it could not keep again in their turn. Such an item is left
// out if it has gone by then, or no longer passes the filter. An error ends it.
func (s *Store) SearchSeq(ctx context.Context, q Query) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		hits, err := s.searchAndRefresh(ctx, q, &valueBudget{left: pageBytes})
		if err != nil {
			yield(Item{}, err)
			return
		}
		for _, h := range hits {
			item, ok, err := s.withValue(ctx, h, q.Filter)
			if err != nil {
				yield(Item{}, prefixError("search", q.Prefix, err))
				return
			}
			if ok && !yield(item, nil) {
				return
			}
		}
	}
}

// valueBudget counts down the bytes of values that a search may keep.
type valueBudget struct{ left int }

// fit returns the hit, without its value if there is no room for that.
func (b *valueBudget) fit(h hit) hit {
	if len(h.Value) > b.left {
		h.Value = nil
	}
	b.left -= len(h.Value)
	return h
}

// withValue returns a hit's item, and reads it again if its value was not kept.
func (s *Store) withValue(ctx context.Context, h hit, f Filter) (item Item, ok bool, err error) {
	if h.Value != nil {
		return h.Item, true, nil
	}
	filter, err := f.compile()
	if err != nil {
		return Item{}, false, err
	}
	row, err := s.backendFor(ctx).Get(ctx, h.path, WithData)
	if errors.Is(err, ErrNotFound) {
		return Item{}, false, nil
	}
	if err != nil {
		return Item{}, false, err
	}
	now, ok, err := s.match(row, filter)
	now.Score = h.Score
	return now.Item, ok, err
}

func (s *Store) searchAndRefresh(ctx context.Context, q Query, budget *valueBudget) ([]hit, error) {
	hits, err := s.search(ctx, q, budget)
	if err == nil {
		err = s.refresh(ctx, hits)
	}
	if err != nil {
		return nil, prefixError("search", q.Prefix, err)
	}
	return hits, nil
}

func (s *Store) search(ctx context.Context, q Query, budget *valueBudget) ([]hit, error) {
	if q.Offset < 0 || q.Limit < 0 {
		return nil, invalid("the offset and the limit cannot be negative")
	}
	span, err := s.span(q.Prefix)
	if err != nil {
		return nil, err
	}
	filter, err := q.Filter.compile()
	if err != nil {
		return nil, err
	}
	if q.Text != "" {
		return s.searchText(ctx, span, filter, q, budget)
	}
	if q.After != nil {
		after, err := s.path(q.After.Namespace, q.After.Key)
		if err != nil {
			return nil, fmt.Errorf("Query.After: %w", err)
		}
		span.From = max(span.From, after+separator)
	}
	return s.searchInOrder(ctx, span, filter, q.Offset, q.Limit, budget)
}

func (s *Store) searchInOrder(ctx context.Context, span Span, filter condition, skip, limit int, budget *valueBudget) ([]hit, error) {
	size := firstPage
	if limit > 0 {
		size = min(skip, pageRows) + min(limit, pageRows)
	}
	var hits []hit
	for row, err := range s.limited(s.rows(ctx, span, WithData, size)) {
		if err != nil {
			return nil, err
		}
		h, ok, err := s.match(row, filter)
		switch {
		case err != nil:
			return nil, err
		case ok && skip > 0:
			skip--
		case ok:
			hits = append(hits, budget.fit(h))
			if len(hits) == limit {
				return hits, nil
			}
		}
	}
	return hits, nil
}

// match opens a row and reports whether it passes the filter.
func (s *Store) match(row Row, filter condition) (hit, bool, error) {
	item, _, err := s.openItem(row)
	var value any
	if err == nil && filter != nil {
		value, err = decodeExact(item.Value)
	}
	if err != nil {
		return hit{}, false, s.rowError(row.Path, err)
	}
	return hit{item, row.Path}, filter == nil || filter(value), nil
}

// rows walks a span in pages, holding nothing in between. An error ends it.
func (s *Store) rows(ctx context.Context, span Span, d Detail, first int) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		rest := span
		size := min(first, pageRows)
		for rest.From != "" && rest.From < rest.To {
			rows, next, err := s.backendFor(ctx).Scan(ctx, rest, d, size)
			if err != nil {
				yield(Row{}, err)
				return
			}
			largest := 1
			for _, row := range rows {
				if !yield(row, nil) {
					return
				}
				largest = max(largest, len(row.Data)+len(row.Vectors))
			}
			rest.From = next
			size = min(4*size, pageRows, pageBytes/largest+1)
		}
	}
}

// limited ends rows with an error at the first one past the scan limit.
func (s *Store) limited(rows iter.Seq2[Row, error]) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		examined := 0
		for row, err := range rows {
			examined++
			if err == nil && examined > s.config.ScanLimit {
				err = s.scanLimitError("items")
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

func (s *Store) scanLimitError(what string) error {
	return fmt.Errorf("%w: the answer needs more than %d %s to be examined; give a longer prefix, or raise Config.ScanLimit",
		ErrScanLimit, s.config.ScanLimit, what)
}
