package heddle

import (
	"fmt"
	"iter"
	"reflect"

	"github.com/heddle/heddle/internal/state"
)

// sequence is the reading side of List and Keyed.
type sequence[T any] struct{ cell state.Cell }

// Len returns the number of items.
func (s sequence[T]) Len() int { return s.cell.Read().Len() }

// At returns the item at an index. Like a slice, it panics if there is none.
func (s sequence[T]) At(i int) T {
	slot := s.cell.Read()
	if i < 0 || i >= slot.Len() {
		panic(fmt.Sprintf("heddle: index %d out of range with length %d", i, slot.Len()))
	}
	return as[T](slot.At(i))
}

// Last returns the last item, and whether there is one.
func (s sequence[T]) Last() (last T, ok bool) {
	if slot := s.cell.Read(); slot.Len() > 0 {
		return as[T](slot.At(slot.Len() - 1)), true
	}
	return last, false
}

// All yields the indexes and items, as they were when the loop began.
func (s sequence[T]) All() iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		i := 0
		for _, item := range s.cell.Read().All() {
			if !yield(i, as[T](item)) {
				return
			}
			i++
		}
	}
}

// Slice returns the items in a new slice, which the caller may sort or change.
func (s sequence[T]) Slice() []T {
	items := make([]T, 0, s.Len())
	for _, item := range s.All() {
		items = append(items, item)
	}
	return items
}

func (s *sequence[T]) write(kind state.Kind, verb state.Verb, values []T, key func(T) string) {
	if len(values) == 0 && verb == state.Append {
		return
	}
	items := make([]state.Item, len(values))
	for i, value := range values {
		items[i].Value = value
		if key != nil {
			items[i].Key = key(value)
		}
	}
	s.cell.Write(state.Op{Kind: kind, Verb: verb, Items: items}, nil)
}

// List is a state field that tasks append to. The appends of one step are
// joined in task order, and only they are stored, however long the list is.
type List[T any] struct{ sequence[T] }

func (*List[T]) spec() state.Spec { return state.Spec{Kind: state.List, Elem: reflect.TypeFor[T]()} }

// Append adds items at the end.
func (l *List[T]) Append(items ...T) { l.write(state.List, state.Append, items, nil) }

// KeepLast drops all but the last n items.
func (l *List[T]) KeepLast(n int) {
	l.cell.Write(state.Op{Kind: state.List, Verb: state.KeepLast, Count: max(n, 0)}, nil)
}

// Replace sets the whole list, overruling other tasks' writes in this step.
func (l *List[T]) Replace(items ...T) { l.write(state.List, state.Replace, items, nil) }

// MarshalJSON encodes the list as an array.
func (l List[T]) MarshalJSON() ([]byte, error) { return l.cell.Marshal(l.spec()) }

// UnmarshalJSON replaces the list.
func (l *List[T]) UnmarshalJSON(data []byte) error { return l.cell.Unmarshal(l.spec(), data) }

// Keyed is a list whose items each have a key, which must not be empty.
// Appending an item with a known key replaces that item in its place.
//
// A struct that embeds a cell and nothing else is a cell too. If it has a method
// ApplyJSON(data []byte) error, that handles the field's JSON input.
type Keyed[T interface{ Key() string }] struct{ sequence[T] }

func (*Keyed[T]) spec() state.Spec {
	return state.Spec{Kind: state.Keyed, Elem: reflect.TypeFor[T](), KeyOf: func(item any) string { return as[T](item).Key() }}
}

// Get returns the item with a key, and whether there is one.
func (k Keyed[T]) Get(key string) (T, bool) {
	item, ok := k.cell.Read().Get(key)
	return as[T](item), ok
}

// Append adds items at the end, or replaces those with the same keys.
func (k *Keyed[T]) Append(items ...T) { k.write(state.Keyed, state.Append, items, T.Key) }

// Remove drops the items with these keys, if there are any.
func (k *Keyed[T]) Remove(keys ...string) { remove(&k.cell, state.Keyed, keys) }

// Replace sets the whole list, overruling other tasks' writes in this step.
func (k *Keyed[T]) Replace(items ...T) { k.write(state.Keyed, state.Replace, items, T.Key) }

// MarshalJSON encodes the list as an array.
func (k Keyed[T]) MarshalJSON() ([]byte, error) { return k.cell.Marshal(k.spec()) }

// UnmarshalJSON replaces the list.
func (k *Keyed[T]) UnmarshalJSON(data []byte) error { return k.cell.Unmarshal(k.spec(), data) }

func remove(c *state.Cell, kind state.Kind, keys []string) {
	if len(keys) == 0 {
		return
	}
	items := make([]state.Item, len(keys))
	for i, key := range keys {
		items[i].Key = key
	}
	c.Write(state.Op{Kind: kind, Verb: state.Remove, Items: items}, nil)
}
