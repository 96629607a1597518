package state

import (
	"encoding/json"
	"fmt"
)

// Shown is a field that a server's clients may see. A list of them is all that a
// reader needs to show a state without its graph.
type Shown struct {
	_    struct{} `cbor:",toarray"`
	Name string
	// Unwritten is the field's JSON before any write, or empty if it is then left out.
	Unwritten []byte
}

// Shown describes the field for such a reader.
func (f *Field) Shown() Shown {
	unwritten := f.Default()
	if unwritten == nil && (f.Kind == List || f.Kind == Keyed) {
		unwritten = []byte("[]")
	}
	return Shown{Name: f.Name, Unwritten: unwritten}
}

// Show returns the listed fields as an object.
func (v Values) Show(fields []Shown) (json.RawMessage, error) {
	object := Op{Kind: Map, Verb: Replace}
	for _, field := range fields {
		slot, codec := v.slotOf(field.Name)
		value := field.Unwritten
		if slot.written {
			op, err := slot.op(field.Name, codec)
			if err != nil {
				return nil, err
			}
			value = op.Operand()
		}
		if len(value) > 0 {
			object.Items = append(object.Items, Item{Key: field.Name, JSON: value})
		}
	}
	return object.Operand(), nil
}

// slotOf returns a field's content, with its codec if the schema has the field.
func (v Values) slotOf(name string) (Slot, *Codec) {
	if i, known := v.schema.byName[name]; known {
		return v.slots[i], v.schema.fields[i].codec
	}
	slot, _ := v.others.Get(name)
	return slot, nil
}

// Total returns the one operand that does what two writes to a field do, of which the second is an addition.
func (s *Schema) Total(field string, first, added []byte) (total []byte, err error) {
	defer recovered(&err)
	f := s.Field(field)
	if f == nil || f.Reduce == nil {
		return nil, fmt.Errorf("%w: field %q takes no additions", ErrMismatch, field)
	}
	a, err := f.codec.Decode(first)
	if err != nil {
		return nil, err
	}
	b, err := f.codec.Decode(added)
	if err != nil {
		return nil, err
	}
	return f.codec.Encode(f.Reduce(a, b))
}

// Totals applies Total to one task's encoded ops. It has only the fields that need it.
func (s *Schema) Totals(ops []Op) (map[string][]byte, error) {
	if len(ops) < 2 {
		return nil, nil
	}
	latest := map[string][]byte{}
	totals := map[string][]byte{}
	for _, op := range ops {
		if op.Kind != Scalar {
			continue
		}
		earlier := latest[op.Field]
		value := op.Items[0].JSON
		if op.Verb == Add && earlier != nil {
			var err error
			value, err = s.Total(op.Field, earlier, value)
			if err != nil {
				return nil, err
			}
			totals[op.Field] = value
		}
		latest[op.Field] = value
	}
	return totals, nil
}
