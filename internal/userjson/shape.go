package userjson

import (
	"encoding"
	"encoding/json"
	"reflect"
	"sync"
)

var (
	jsonMarshaler   = reflect.TypeFor[json.Marshaler]()
	textMarshaler   = reflect.TypeFor[encoding.TextMarshaler]()
	textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()
)

// shape is what a type says about the marshalers in its values.
type shape struct {
	// mayMiss is false if no value of the type needs to be searched.
	mayMiss bool
	// needsAddress is set if the type's own marshaler has a pointer receiver.
	needsAddress bool
	// missesKeys is set for a map whose keys have a marshaler that encoding/json leaves out.
	missesKeys bool
	// fields has the indexes of those fields of a struct that encoding/json looks at.
	fields []int
}

var shapes sync.Map // reflect.Type to *shape

func shapeOf(t reflect.Type) *shape {
	if known, ok := shapes.Load(t); ok {
		return known.(*shape)
	}
	s := &shape{
		mayMiss:      mayMiss(t, map[reflect.Type]bool{}),
		needsAddress: needsAddress(t),
		missesKeys:   t.Kind() == reflect.Map && missesKey(t.Key()),
		fields:       encodedFields(t),
	}
	shapes.Store(t, s)
	return s
}

func mayMiss(t reflect.Type, seen map[reflect.Type]bool) bool {
	if needsAddress(t) {
		return true
	}
	if seen[t] || t.Implements(jsonMarshaler) || t.Implements(textMarshaler) {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Interface:
		return true
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return mayMiss(t.Elem(), seen)
	case reflect.Map:
		return missesKey(t.Key()) || mayMiss(t.Elem(), seen)
	}
	for _, i := range encodedFields(t) {
		if mayMiss(t.Field(i).Type, seen) {
			return true
		}
	}
	return false
}

func needsAddress(t reflect.Type) bool {
	pointer := reflect.PointerTo(t)
	if pointer.Implements(jsonMarshaler) {
		return !t.Implements(jsonMarshaler)
	}
	return pointer.Implements(textMarshaler) && !t.Implements(textMarshaler)
}

func encodedFields(t reflect.Type) []int {
	if t.Kind() != reflect.Struct {
		return nil
	}
	var indexes []int
	for f := range t.Fields() {
		visible := f.IsExported() || f.Anonymous && isStruct(f.Type)
		if visible && f.Tag.Get("json") != "-" {
			indexes = append(indexes, f.Index[0])
		}
	}
	return indexes
}

func isStruct(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Kind() == reflect.Struct
}

// IsTextKey reports whether the keys of a map are written by their MarshalText
// and read by their UnmarshalText. Keys that have only the first are left to
// encoding/json, since their text could not be read back.
func IsTextKey(key reflect.Type) bool {
	pointer := reflect.PointerTo(key)
	return pointer.Implements(textMarshaler) && pointer.Implements(textUnmarshaler)
}

// missesKey reports whether encoding/json would read a key with its UnmarshalText,
// but not write it with its MarshalText.
func missesKey(key reflect.Type) bool {
	return IsTextKey(key) && (key.Kind() == reflect.String || !key.Implements(textMarshaler))
}
