package state

import (
	"reflect"
	"unsafe"
)

// access reads and writes a plain field at its address.
type access interface {
	set(at unsafe.Pointer, value any)
	// changed returns the field's value if it is not before, of which nil means zero.
	changed(at unsafe.Pointer, before any) (now any, ok bool)
}

// accessFor spares the commonest types reflection, since each task copies and
// compares every plain field.
func accessFor(t reflect.Type) access {
	switch t {
	case reflect.TypeFor[string]():
		return direct[string]{}
	case reflect.TypeFor[int]():
		return direct[int]{}
	case reflect.TypeFor[bool]():
		return direct[bool]{}
	}
	return reflected{t}
}

type direct[T comparable] struct{}

func (direct[T]) set(at unsafe.Pointer, value any) { *(*T)(at) = value.(T) }

func (direct[T]) changed(at unsafe.Pointer, before any) (any, bool) {
	if was, _ := before.(T); was == *(*T)(at) {
		return nil, false
	}
	return *(*T)(at), true
}

type reflected struct{ typ reflect.Type }

func (r reflected) set(at unsafe.Pointer, value any) {
	reflect.NewAt(r.typ, at).Elem().Set(reflect.ValueOf(value))
}

func (r reflected) changed(at unsafe.Pointer, before any) (any, bool) {
	if now := reflect.NewAt(r.typ, at).Elem(); differs(now, before) {
		return now.Interface(), true
	}
	return nil, false
}

func differs(now reflect.Value, before any) bool {
	if before == nil {
		return !now.IsZero()
	}
	was := reflect.ValueOf(before)
	// A NaN differs from itself without having been written.
	return !now.Equal(was) && (now.Equal(now) || was.Equal(was))
}
