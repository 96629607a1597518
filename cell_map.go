package heddle

import (
	"encoding/json"
	"iter"
	"maps"
	"reflect"
	"slices"

	"github.com/heddle/heddle/internal/state"
)

// Map is a state field that tasks write key by key. If several write one key
// in a step, the last in task order stands.
type Map[V any] struct{ cell state.Cell }

func (*Map[V]) spec() state.Spec { return state.Spec{Kind: state.Map, Elem: reflect.TypeFor[V]()} }

// Len returns the number of keys.
func (m Map[V]) Len() int { return m.cell.Read().Len() }

// Get returns the value under a key, and whether there is one.
func (m Map[V]) Get(key string) (V, bool) {
	value, ok := m.cell.Read().Get(key)
	return as[V](value), ok
}

// All yields the keys and values in key order, as they were when the loop began.
func (m Map[V]) All() iter.Seq2[string, V] {
	return func(yield func(string, V) bool) {
		for key, value := range m.cell.Read().All() {
			if !yield(key, as[V](value)) {
				return
			}
		}
	}
}

// Put sets the value under a key.
func (m *Map[V]) Put(key string, value V) {
	m.cell.Write(state.Op{Kind: state.Map, Verb: state.Put, Items: []state.Item{{Key: key, Value: value}}}, nil)
}

// Delete drops these keys, if they are there.
func (m *Map[V]) Delete(keys ...string) { remove(&m.cell, state.Map, keys) }

// Replace sets the whole map, overruling other tasks' writes in this step.
func (m *Map[V]) Replace(values map[string]V) {
	op := state.Op{Kind: state.Map, Verb: state.Replace}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		op.Items = append(op.Items, state.Item{Key: key, Value: values[key]})
	}
	m.cell.Write(op, nil)
}

// MarshalJSON encodes the map as an object.
func (m Map[V]) MarshalJSON() ([]byte, error) { return m.cell.Marshal(m.spec()) }

// UnmarshalJSON replaces the map.
func (m *Map[V]) UnmarshalJSON(data []byte) error { return m.cell.Unmarshal(m.spec(), data) }

// Object is a state field that holds a JSON object, into which tasks merge
// patches (RFC 7386), in task order.
type Object struct{ cell state.Cell }

func (*Object) spec() state.Spec {
	return state.Spec{Kind: state.Object, Elem: reflect.TypeFor[map[string]any]()}
}

// Get returns the value at a path of keys, and whether there is one. It is
// decoded JSON, with numbers as [json.Number].
func (o Object) Get(path ...string) (any, bool) {
	value := o.cell.Read().Value()
	for _, key := range path {
		value = as[map[string]any](value)[key]
	}
	return value, value != nil
}

// Decode fills v from the object, as [json.Unmarshal] does.
func (o Object) Decode(v any) error {
	data, err := o.MarshalJSON()
	if err != nil {
		return err
	}
	return json.Unmarshal(data, v)
}

// Merge merges a patch: objects merge at every depth, nil removes a key, and
// any other value replaces it.
func (o *Object) Merge(patch map[string]any) { o.write(state.Merge, patch) }

// Replace sets the whole object, overruling other tasks' patches in this step.
func (o *Object) Replace(object map[string]any) { o.write(state.Replace, object) }

func (o *Object) write(verb state.Verb, patch map[string]any) {
	o.cell.Write(state.Op{Kind: state.Object, Verb: verb, Items: []state.Item{state.ObjectItem(patch)}}, nil)
}

// MarshalJSON encodes the object.
func (o Object) MarshalJSON() ([]byte, error) { return o.cell.Marshal(o.spec()) }

// UnmarshalJSON replaces the object.
func (o *Object) UnmarshalJSON(data []byte) error { return o.cell.Unmarshal(o.spec(), data) }
