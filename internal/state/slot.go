package state

import (
	"iter"
	"maps"
	"reflect"
	"unsafe"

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

func (s *Slot) apply(op *Op, reduce Reducer, b *batch) {
	if op.Verb == Replace || op.Verb == Set || op.Kind != s.kind && s.written {
		*s = Slot{}
	}
	s.kind = op.Kind
	s.written = true
	switch {
	case op.Verb == Add:
		s.value = reduce(s.value, op.Items[0].Value)
	case op.Kind == Scalar:
		s.value = op.Items[0].Value
		s.size = op.Items[0].size()
	case op.Kind == Object:
		current, _ := s.value.(map[string]any)
		patch, _ := op.Items[0].Value.(map[string]any)
		s.value = b.mergePatch(current, patch, &s.size)
	case op.Verb == KeepLast:
		for s.order.Len() > op.Count {
			position, e := s.order.At(0)
			s.order = s.order.Delete(b.trees(), position)
			s.size -= e.size
		}
	case op.Verb == Remove:
		for _, item := range op.Items {
			s.remove(item.Key, b)
		}
	default:
		for _, item := range op.Items {
			s.put(item, b)
		}
	}
}

func (s *Slot) put(item Item, b *batch) {
	position, known := s.index.Get(item.Key)
	if known {
		old, _ := s.order.Get(position)
		s.size -= old.size
	} else {
		position = s.next
		s.next++
		if s.kind != List {
			s.index = s.index.Put(b.trees(), item.Key, position)
		}
	}
	s.order = s.order.Put(b.trees(), position, entry{item.Key, item.Value, item.size()})
	s.size += item.size()
}

func (s *Slot) remove(key string, b *batch) {
	if position, ok := s.index.Get(key); ok {
		old, _ := s.order.Get(position)
		s.order = s.order.Delete(b.trees(), position)
		s.index = s.index.Delete(b.trees(), key)
		s.size -= old.size
	}
}

// batch knows the parts that one series of ops has made, and may go on changing
// in place. A nil batch copies every time.
type batch struct {
	nodes tree.Batch
	maps  map[unsafe.Pointer]bool
}

func (b *batch) trees() *tree.Batch {
	if b == nil {
		return nil
	}
	return &b.nodes
}

func (b *batch) own(object map[string]any) map[string]any {
	if b != nil && b.maps[reflect.ValueOf(object).UnsafePointer()] {
		return object
	}
	copied := make(map[string]any, len(object)+1)
	maps.Copy(copied, object)
	if b != nil {
		if b.maps == nil {
			b.maps = map[unsafe.Pointer]bool{}
		}
		b.maps[reflect.ValueOf(copied).UnsafePointer()] = true
	}
	return copied
}

// mergePatch applies an RFC 7386 patch to a copy of the maps on its path, and
// adds the change in size to size.
func (b *batch) mergePatch(target, patch map[string]any, size *int) map[string]any {
	merged := b.own(target)
	for key, value := range patch {
		old, had := merged[key]
		nested, isObject := value.(map[string]any)
		if oldObject, ok := old.(map[string]any); ok && isObject {
			merged[key] = b.mergePatch(oldObject, nested, size)
			continue
		}
		if had {
			*size -= len(key) + treeSize(old)
			delete(merged, key)
		}
		if isObject {
			value = b.mergePatch(nil, nested, new(int))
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
