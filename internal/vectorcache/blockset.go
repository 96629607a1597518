package vectorcache

import (
	"container/list"
	"slices"
	"strings"
	"sync"
)

// blockSet holds blocks within a limit of bytes. It makes room by dropping those
// that were used longest ago, but a search never drops a block that has been used
// since it began. Otherwise a search of more than fits would drop each block just
// before the next search needed it.
type blockSet struct {
	limit int

	mu sync.Mutex
	// byStart is in order of From, and has at most one entry for each.
	byStart []*entry
	// byUse starts with the entry that was used longest ago.
	byUse list.List
	bytes int
	// searches counts those that have begun, and so numbers them.
	searches int64
}

type entry struct {
	block *block
	// used is the value of searches when the block was last used.
	used  int64
	place *list.Element
}

// begin returns the number of a new search of a span, which now has these ranges.
// It drops the span's blocks whose ranges are gone, and marks the others as used.
func (s *blockSet) begin(span Span, ranges []Range) int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.searches++
	first, _ := s.find(span.From)
	end, _ := s.find(span.To)
	for _, e := range slices.Backward(s.byStart[first:end]) {
		_, current := slices.BinarySearchFunc(ranges, e.block.From, func(r Range, from string) int {
			return strings.Compare(r.From, from)
		})
		switch {
		case current:
			e.used = s.searches
			s.byUse.MoveToBack(e.place)
		case e.block.To < span.To:
			// A block that reaches past the span may still serve a wider search.
			s.drop(e.block.From)
		}
	}
	return s.searches
}

// get returns the block that starts at a path, or nil.
func (s *blockSet) get(from string) *block {
	s.mu.Lock()
	defer s.mu.Unlock()
	i, found := s.find(from)
	if !found {
		return nil
	}
	return s.byStart[i].block
}

// put keeps a block for a search, in place of any that starts at the same path.
// It reports whether there was room.
func (s *blockSet) put(b *block, search int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.drop(b.From)
	for s.bytes+b.bytes > s.limit {
		front := s.byUse.Front()
		if front == nil {
			return false
		}
		oldest := front.Value.(*entry)
		if oldest.used >= search {
			return false
		}
		s.drop(oldest.block.From)
	}
	e := &entry{block: b, used: s.searches}
	e.place = s.byUse.PushBack(e)
	i, _ := s.find(b.From)
	s.byStart = slices.Insert(s.byStart, i, e)
	s.bytes += b.bytes
	return true
}

// drop removes the block that starts at a path, if there is one. The caller holds mu.
func (s *blockSet) drop(from string) {
	i, found := s.find(from)
	if !found {
		return
	}
	e := s.byStart[i]
	s.byStart = slices.Delete(s.byStart, i, i+1)
	s.byUse.Remove(e.place)
	s.bytes -= e.block.bytes
}

// find returns the place in byStart that a path has or would have. The caller holds mu.
func (s *blockSet) find(from string) (int, bool) {
	return slices.BinarySearchFunc(s.byStart, from, func(e *entry, from string) int {
		return strings.Compare(e.block.From, from)
	})
}
