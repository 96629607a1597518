package state

import (
	"iter"
	"maps"

	"github.com/heddle/heddle/internal/tree"
)

// Slot is the immutable content of one field.
type Slot struct {
	value any // of a Scalar, or an Object's map

	order tree.Tree[uint64, entry] // of a List, Keyed or Map
	index tree.Tree[string, uint64]
	next  uint64

	size    int // estimated stored bytes
	kind    Kind
	written bool
}

type entry struct {
	key   string
	value any
	size  int
}

// Reducer folds an added value into a field's value, which may be nil.
type Reducer func(current, added any) any

// Value returns a Scalar's value or an Object's map. It is nil until written.
func (s Slot) Value() any { return s.value }

// Len returns the number of items.
func (s Slot) Len() int { return s.order.Len() }

// At returns the i-th item, which must exist.
func (s Slot) At(i int) any {
	_, e := s.order.At(i)
	return e.value
}

// Get returns the item under a key.
func (s Slot) Get(key string) (any, bool) {
	position, ok := s.index.Get(key)
	if !ok {
		return nil, false
	}
	e, _ := s.order.Get(position)
	return e.value, true
}

// All yields keys and items: a Map's by key, the others' in their order.
func (s Slot) All() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		if s.kind == Map {
			for key, position := range s.index.All() {
				if e, _ := s.order.Get(position); !yield(key, e.value) {
					return
				}
			}
			return
		}
		for _, e := range s.order.All() {
			if !yield(e.key, e.value) {
				return
			}
		}
	}
}

func (s *Slot) apply(op *Op, reduce Reducer, batch *tree.Batch) {
	if op.Verb == Replace || op.Verb == Set || op.Kind != s.kind && s.written {
		*s = Slot{}
	}
	s.kind, s.written = op.Kind, true
	switch {
	case op.Verb == Add:
		s.value = reduce(s.value, op.Items[0].Value)
	case op.Kind == Scalar:
		s.value, s.size = op.Items[0].Value, op.Items[0].size()
	case op.Kind == Object:
		current, _ := s.value.(map[string]any)
		patch, _ := op.Items[0].Value.(map[string]any)
		s.value = mergePatch(current, patch, &s.size)
	case op.Verb == KeepLast:
		for s.order.Len() > op.Count {
			position, e := s.order.At(0)
			s.order, s.size = s.order.Delete(batch, position), s.size-e.size
		}
	case op.Verb == Remove:
		for _, item := range op.Items {
			s.remove(item.Key, batch)
		}
	default:
		for _, item := range op.Items {
			s.put(item, batch)
		}
	}
}

func (s *Slot) put(item Item, batch *tree.Batch) {
	position, known := s.index.Get(item.Key)
	if known {
		old, _ := s.order.Get(position)
		s.size -= old.size
	} else {
		position = s.next
		s.next++
		if s.kind != List {
			s.index = s.index.Put(batch, item.Key, position)
		}
	}
	s.order = s.order.Put(batch, position, entry{item.Key, item.Value, item.size()})
	s.size += item.size()
}

func (s *Slot) remove(key string, batch *tree.Batch) {
	if position, ok := s.index.Get(key); ok {
		old, _ := s.order.Get(position)
		s.order, s.index = s.order.Delete(batch, position), s.index.Delete(batch, key)
		s.size -= old.size
	}
}

// mergePatch applies an RFC 7386 patch to a copy of the maps on its path, and
// adds the change in size to size.
func mergePatch(target, patch map[string]any, size *int) map[string]any {
	merged := make(map[string]any, len(target)+len(patch))
	maps.Copy(merged, target)
	for key, value := range patch {
		old, had := merged[key]
		nested, isObject := value.(map[string]any)
		if oldObject, ok := old.(map[string]any); ok && isObject {
			merged[key] = mergePatch(oldObject, nested, size)
			continue
		}
		if had {
			*size -= len(key) + treeSize(old)
			delete(merged, key)
		}
		if isObject {
			value = mergePatch(nil, nested, new(int))
		}
		if value != nil {
			merged[key] = value
			*size += len(key) + treeSize(value)
		}
	}
	return merged
}

// treeSize estimates the stored bytes of decoded JSON.
func treeSize(value any) int {
	size := itemOverhead
	switch v := value.(type) {
	case string:
		size += len(v)
	case []any:
		for _, item := range v {
			size += treeSize(item)
		}
	case map[string]any:
		for key, item := range v {
			size += len(key) + treeSize(item)
		}
	}
	return size
}
