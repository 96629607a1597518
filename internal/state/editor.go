package state

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
)

// Editor applies ops to a copy of some values.
type Editor struct {
	values  Values
	batch   *batch
	copied  bool
	reduced []int // fields that a reducer changed
}

// Edit starts a copy of v.
func (v Values) Edit() Editor { return Editor{values: v} }

// Done returns the values so far. Later ops leave them alone.
func (e *Editor) Done() Values {
	e.batch = nil
	e.copied = false
	return e.values
}

// Apply applies decoded ops in order.
func (e *Editor) Apply(ops []Op) error {
	for i := range ops {
		if err := e.apply(&ops[i]); err != nil {
			return fmt.Errorf("field %q: %w", ops[i].Field, err)
		}
	}
	return nil
}

func (e *Editor) apply(op *Op) (err error) {
	if op.Overruled {
		return nil
	}
	if e.batch == nil && op.Kind != Scalar {
		e.batch = new(batch)
	}
	i, known := e.values.schema.byName[op.Field]
	if !known {
		if op.Verb != Add { // only the graph's code can reduce
			slot, _ := e.values.others.Get(op.Field)
			slot.apply(op, nil, e.batch)
			e.values.others = e.values.others.Put(e.batch.trees(), op.Field, slot)
		}
		return nil
	}
	if !e.copied {
		e.values.slots = slices.Clone(e.values.slots)
		e.copied = true
	}
	if op.Verb == Add {
		defer recovered(&err)
		if !slices.Contains(e.reduced, i) {
			e.reduced = append(e.reduced, i)
		}
	}
	e.values.slots[i].apply(op, e.values.schema.fields[i].Reduce, e.batch)
	return nil
}

// Results returns an encoded op for each stored field that a reducer changed.
// The log holds these, so that replaying it needs no reducer.
func (e *Editor) Results(strict bool) ([]Op, error) {
	var ops []Op
	for _, i := range e.reduced {
		f := &e.values.schema.fields[i]
		slot := &e.values.slots[i]
		if f.Transient {
			continue
		}
		item := Item{Value: slot.value}
		if err := f.codec.EncodeItem(&item, strict); err != nil {
			return nil, fmt.Errorf("field %q cannot be stored: %w", f.Name, err)
		}
		slot.value = item.Value
		slot.size = item.size()
		ops = append(ops, Op{Field: f.Name, Items: []Item{item}})
	}
	return ops, nil
}

// Replay applies committed ops from the log, leaving them unchanged. It skips
// additions, whose results follow them.
func (e *Editor) Replay(ops []Op) error {
	for _, op := range ops {
		if !op.replays() {
			continue
		}
		decoded, err := e.values.schema.decode(op)
		if err != nil {
			return err
		}
		e.values.Reshaped = e.values.Reshaped || decoded.Kind != op.Kind
		if err := e.apply(&decoded); err != nil {
			return err
		}
	}
	return nil
}

func (op *Op) replays() bool { return !op.Overruled && op.Verb != Add }

// Prepare decodes ops in place, for a Replay with the same schema. It leaves
// errors and changes of shape for that to find.
func (s *Schema) Prepare(ops []Op) {
	for i, op := range ops {
		if !op.replays() {
			continue
		}
		if decoded, err := s.decode(op); err == nil && decoded.Kind == op.Kind {
			decoded.prepared = true
			ops[i] = decoded
		}
	}
}

// Decode returns ops from the log with their Go values.
func (s *Schema) Decode(ops []Op) ([]Op, error) {
	decoded := make([]Op, len(ops))
	for i, op := range ops {
		var err error
		decoded[i], err = s.decode(op)
		if err != nil {
			return nil, err
		}
	}
	return s.Stored(decoded), nil
}

var objectCodec, _ = CodecFor(reflect.TypeFor[map[string]any]()) // a type that JSON holds

func (s *Schema) decode(op Op) (Op, error) {
	if err := op.Check(); err != nil || op.prepared {
		return op, err
	}
	f := s.Field(op.Field)
	decode := func(data []byte) (any, error) { return json.RawMessage(bytes.Clone(data)), nil } // data would pin its whole record
	switch {
	case f != nil && f.Transient:
		op.Overruled = true // stored before the field became transient
		return op, nil
	case f != nil && op.Kind == Scalar && op.Verb != Add && f.Kind != Scalar:
		whole, err := f.parse(Replace, op.Items[0].JSON, f.codec.Decode)
		return whole, mismatch(op.Field, err)
	case f != nil && (f.Kind != op.Kind || op.Verb == Add && f.Reduce == nil):
		return op, mismatch(op.Field, fmt.Errorf("it was stored as a %s and is now a %s", op.Kind, f.Type))
	case f != nil:
		decode = f.codec.Decode
	case op.Kind == Object:
		decode = objectCodec.Decode
	}
	if op.Verb == Remove {
		return op, nil
	}
	op.Items = slices.Clone(op.Items)
	for i := range op.Items {
		var err error
		if op.Items[i].JSON == nil {
			continue // a nil that a run without a Saver never encoded
		}
		op.Items[i].Value, err = decode(op.Items[i].JSON)
		if err != nil {
			return op, mismatch(op.Field, err)
		}
	}
	return op, nil
}

func mismatch(field string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: field %q: %w; declare a migration for it", ErrMismatch, field, err)
}

// Only returns a schema that decodes just the named fields, and keeps the rest as JSON.
func (s *Schema) Only(names []string) *Schema {
	only := &Schema{byName: map[string]int{}}
	for _, name := range names {
		if f := s.Field(name); f != nil {
			only.byName[name] = len(only.fields)
			only.fields = append(only.fields, *f)
			only.initial = append(only.initial, f.initial)
		}
	}
	return only
}
