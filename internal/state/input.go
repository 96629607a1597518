package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/heddle/heddle/internal/suggest"
)

// overwriteKey wraps a value that replaces a field, as LangGraph spells it.
const overwriteKey = "__overwrite__"

// jsonApplier is a cell type that reads JSON input its own way.
type jsonApplier interface{ ApplyJSON(data []byte) error }

// WriteJSON applies each field's usual op to every key of an object.
func (d *Draft) WriteJSON(data []byte) error {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil
	}
	var input map[string]json.RawMessage
	if err := json.Unmarshal(data, &input); err != nil {
		return fmt.Errorf("it must be a JSON object of state fields: %w", err)
	}
	schema := d.base.schema
	for _, name := range slices.Sorted(maps.Keys(input)) {
		f := schema.Field(name)
		if f == nil {
			return fmt.Errorf("the state has no field %q; %s", name, suggest.Hint(name, schema.Names()))
		}
		if err := d.writeField(f, input[name]); err != nil {
			return fmt.Errorf("field %q: %w", name, err)
		}
	}
	return nil
}

// usualVerb returns what input does to the field.
func (f *Field) usualVerb() Verb {
	if f.Reduce != nil {
		return Add
	}
	return [...]Verb{Scalar: Set, List: Append, Keyed: Append, Map: Put, Object: Merge}[f.Kind]
}

// OpOf describes a field's part of an update as an op would: its verb and its operand.
func (s *Schema) OpOf(name string, data []byte) (Verb, json.RawMessage) {
	if inner, ok := overwritten(data); ok {
		return Replace, inner
	}
	if s == nil || s.Field(name) == nil {
		return Set, data
	}
	return s.Field(name).usualVerb(), data
}

func (d *Draft) writeField(f *Field, data []byte) error {
	verb := f.usualVerb()
	if inner, ok := overwritten(data); ok {
		data = inner
		if verb == Add || f.Kind == Object {
			verb = Replace
		} else if f.Kind.hasItems() {
			d.Write(Op{Field: f.Name, Kind: f.Kind, Verb: Replace})
		}
	}
	if custom, ok := reflect.NewAt(f.Type, f.at(d.pointer())).Interface().(jsonApplier); ok && !f.plain && verb != Replace {
		return custom.ApplyJSON(data)
	}
	op, err := f.parse(verb, data, f.codec.DecodeInput)
	if err != nil {
		return err
	}
	for i := range op.Items {
		op.Items[i].JSON = nil // encoding gives the canonical form
	}
	d.Write(op)
	return nil
}

func overwritten(data []byte) (json.RawMessage, bool) {
	var wrapper map[string]json.RawMessage
	if !bytes.Contains(data, []byte(overwriteKey)) || json.Unmarshal(data, &wrapper) != nil || len(wrapper) != 1 {
		return nil, false
	}
	inner, ok := wrapper[overwriteKey]
	return inner, ok
}

// parse makes an op from the JSON of a whole field.
func (f *Field) parse(verb Verb, data []byte, decode func([]byte) (any, error)) (Op, error) {
	op := Op{Field: f.Name, Kind: f.Kind, Verb: verb}
	switch f.Kind {
	case List, Keyed:
		var items []json.RawMessage
		if json.Unmarshal(data, &items) != nil {
			return op, errors.New("it takes a JSON array")
		}
		for _, item := range items {
			op.Items = append(op.Items, Item{JSON: item})
		}
	case Map:
		var items map[string]json.RawMessage
		if json.Unmarshal(data, &items) != nil {
			return op, errors.New("it takes a JSON object")
		}
		for _, key := range slices.Sorted(maps.Keys(items)) {
			op.Items = append(op.Items, Item{Key: key, JSON: items[key]})
		}
	default:
		op.Items = []Item{{JSON: data}}
	}
	for i := range op.Items {
		item := &op.Items[i]
		var err error
		item.Value, err = decode(item.JSON)
		if err != nil {
			return op, err
		}
		if f.KeyOf != nil {
			item.Key, err = f.key(item.Value)
			if err != nil {
				return op, fmt.Errorf("item %d: %w", i, err)
			}
		}
	}
	return op, nil
}

func (f *Field) key(item any) (key string, err error) {
	defer recovered(&err)
	key = f.KeyOf(item)
	if key == "" {
		return "", errors.New("its key is empty")
	}
	return key, nil
}
