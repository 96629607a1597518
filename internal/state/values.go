package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/heddle/heddle/internal/tree"
)

// ErrMismatch means that stored data does not fit the graph that reads it.
var ErrMismatch = errors.New("the stored thread does not fit this graph")

// Values is an immutable state.
type Values struct {
	// Reshaped says that a field stored as a single value was read as a collection.
	// Its next ops would not replay over the stored form, so it needs a snapshot.
	Reshaped bool

	schema *Schema
	slots  []Slot
	// others holds stored fields that the schema lacks, so that they stay in the log.
	others tree.Tree[string, Slot]
}

// Empty returns the state before any write.
func (s *Schema) Empty() Values { return Values{schema: s, slots: s.initial} }

// Size estimates the bytes that a snapshot would take.
func (v Values) Size() int {
	size := 0
	for i := range v.slots {
		size += v.slots[i].size
	}
	if v.others.Len() > 0 {
		for _, slot := range v.others.All() {
			size += slot.size
		}
	}
	return size
}

// Stored returns the values as a reload would: without transient fields.
func (v Values) Stored() Values {
	if !v.schema.transient {
		return v
	}
	v.slots = slices.Clone(v.slots)
	for i, f := range v.schema.fields {
		if f.Transient {
			v.slots[i] = f.initial
		}
	}
	return v
}

// Struct returns a pointer to a new struct of the state type, with cells that
// belong to no task.
func (v Values) Struct() any { return v.fill(nil) }

func (v Values) fill(draft *Draft) any {
	pointer := reflect.New(v.schema.typ)
	base := pointer.UnsafePointer()
	for i := range v.schema.fields {
		switch f := &v.schema.fields[i]; {
		case !f.plain && draft != nil:
			*f.cell(base) = Cell{draft: draft, index: i}
		case !f.plain:
			*f.cell(base) = Cell{slot: v.slots[i]}
		case v.slots[i].value != nil:
			f.access.set(f.at(base), v.slots[i].value)
		}
	}
	return pointer.Interface()
}

// op returns the encoded op that recreates the slot.
func (s Slot) op(name string, codec *Codec) (Op, error) {
	encode := Marshal
	if codec != nil {
		encode = codec.Encode
	}
	op := Op{Field: name, Kind: s.kind, Verb: Replace}
	add := func(key string, value any) error {
		data, err := encode(value)
		if err != nil {
			return fmt.Errorf("field %q: %w", name, err)
		}
		op.Items = append(op.Items, Item{Key: key, JSON: data})
		return nil
	}
	if !s.kind.hasItems() {
		err := add("", s.value)
		return op, err
	}
	for key, value := range s.All() {
		if err := add(key, value); err != nil {
			return op, err
		}
	}
	return op, nil
}

// Snapshot returns ops that recreate the stored fields.
func (v Values) Snapshot() ([]Op, error) {
	return v.ops(true, func(_ *Field, s Slot) bool { return s.written })
}

func (v Values) ops(withOthers bool, wanted func(*Field, Slot) bool) ([]Op, error) {
	var ops []Op
	for i, slot := range v.slots {
		if f := &v.schema.fields[i]; !f.Transient && wanted(f, slot) {
			op, err := slot.op(f.Name, f.codec)
			if err != nil {
				return nil, err
			}
			ops = append(ops, op)
		}
	}
	if withOthers {
		for name, slot := range v.others.All() {
			op, err := slot.op(name, nil)
			if err != nil {
				return nil, err
			}
			ops = append(ops, op)
		}
	}
	return ops, nil
}

// JSON returns the state as an object. A field that was never written is left
// out, unless it is a list or has a default.
func (v Values) JSON() (json.RawMessage, error) {
	ops, err := v.ops(v.schema == Raw, func(f *Field, s Slot) bool {
		return s.written || s.value != nil || f.Kind == List || f.Kind == Keyed
	})
	object := Op{Kind: Map, Verb: Replace}
	for _, op := range ops {
		if op.Field != declaredField {
			object.Items = append(object.Items, Item{Key: op.Field, JSON: op.Operand()})
		}
	}
	return object.Operand(), err
}

// Labels returns the JSON of each indexed field that has a value.
func (v Values) Labels() (map[string]json.RawMessage, error) {
	ops, err := v.ops(false, func(f *Field, s Slot) bool { return f.Indexed && (s.written || s.value != nil) })
	return document(ops), err
}

// Document returns each written field's JSON.
func (v Values) Document() (map[string]json.RawMessage, error) {
	ops, err := v.Snapshot()
	return document(ops), err
}

func document(ops []Op) map[string]json.RawMessage {
	doc := make(map[string]json.RawMessage, len(ops))
	for _, op := range ops {
		doc[op.Field] = op.Operand()
	}
	delete(doc, declaredField)
	return doc
}

// FromDocument is the reverse of Document.
func (s *Schema) FromDocument(doc map[string]json.RawMessage) (Values, error) {
	var ops []Op
	for _, name := range slices.Sorted(maps.Keys(doc)) {
		if !json.Valid(doc[name]) {
			return Values{}, fmt.Errorf("%w: field %q is not JSON", ErrMismatch, name)
		}
		ops = append(ops, Op{Field: name, Items: []Item{{JSON: doc[name]}}})
	}
	edit := s.Empty().Edit()
	err := edit.Replay(ops)
	return edit.Done(), err
}

// Defaults returns ops that set those named fields that still have their default.
func (v Values) Defaults(names []string) ([]Op, error) {
	return v.ops(false, func(f *Field, s Slot) bool { return !s.written && s.value != nil && slices.Contains(names, f.Name) })
}

// Inherit returns v with the named fields as they are in from, which has the
// same types under those names.
func (v Values) Inherit(from Values, names []string) Values {
	v.slots = slices.Clone(v.slots)
	for _, name := range names {
		slot, ok := from.others.Get(name)
		if i, known := from.schema.byName[name]; known {
			slot = from.slots[i]
			ok = true
		}
		if i, known := v.schema.byName[name]; known {
			v.slots[i] = v.schema.initial[i]
			if ok && slot.written {
				v.slots[i] = slot
			}
		} else if ok && slot.written {
			v.others = v.others.Put(nil, name, slot)
		} else {
			v.others = v.others.Delete(nil, name)
		}
	}
	return v
}
