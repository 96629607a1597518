package userjson

import (
	"encoding/json"
	"reflect"
)

// maxDepth ends the search in a value that may contain itself. Such a value
// counts as missed, since the encoder for those reports a cycle too.
const maxDepth = 1000

// missesMarshaler reports whether encoding/json would leave out a marshaler in a
// value. It allocates nothing for decoded JSON.
func missesMarshaler(value any, depth int) bool {
	switch value.(type) {
	case nil, string, bool, int, float64, json.Number:
		return false
	}
	return missesIn(reflect.ValueOf(value), depth)
}

// missesIn follows a value as encoding/json does, so the same parts have an address.
func missesIn(v reflect.Value, depth int) bool {
	shape := shapeOf(v.Type())
	switch {
	case !shape.mayMiss:
		return false
	case shape.needsAddress:
		return !v.CanAddr()
	case depth > maxDepth:
		return true
	}
	switch v.Kind() {
	case reflect.Interface:
		return missesMarshaler(v.Interface(), depth+1)
	case reflect.Pointer:
		return !v.IsNil() && missesIn(v.Elem(), depth+1)
	case reflect.Map:
		return shape.missesKeys || missesInMap(v, depth+1)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if missesIn(v.Index(i), depth+1) {
				return true
			}
		}
	case reflect.Struct:
		for _, i := range shape.fields {
			if missesIn(v.Field(i), depth+1) {
				return true
			}
		}
	}
	return false
}

func missesInMap(v reflect.Value, depth int) bool {
	// Reflection would copy each value of this, the commonest map.
	if object, ok := reflect.TypeAssert[map[string]any](v); ok {
		for _, value := range object {
			if missesMarshaler(value, depth) {
				return true
			}
		}
		return false
	}
	for entries := v.MapRange(); entries.Next(); {
		if missesIn(entries.Value(), depth) {
			return true
		}
	}
	return false
}
