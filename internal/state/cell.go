package state

import (
	"bytes"
	"reflect"
)

// Cell is the inside of every cell type. In a task's state it reads and writes
// the task's draft; anywhere else it is an ordinary container.
type Cell struct {
	_     [0]func() // comparing cells with == would mislead
	slot  Slot
	draft *Draft
	index int
}

// Read returns the cell's content, the task's own writes included.
func (c *Cell) Read() Slot {
	if c.draft != nil {
		return c.draft.read(c.index)
	}
	return c.slot
}

// Write applies an op. Only Add needs reduce.
func (c *Cell) Write(op Op, reduce Reducer) {
	if c.draft == nil {
		c.slot.apply(&op, reduce, nil)
		return
	}
	op.Field = c.draft.base.schema.fields[c.index].Name
	c.draft.write(op)
}

// Marshal returns the JSON of the cell's content.
func (c *Cell) Marshal(spec Spec) ([]byte, error) {
	codec, err := CodecFor(spec.Elem)
	if err != nil {
		return nil, err
	}
	slot := c.Read()
	slot.kind = spec.Kind
	if slot.value == nil && spec.Kind == Object {
		return []byte("{}"), nil
	}
	if slot.value == nil && spec.Kind == Scalar {
		slot.value = reflect.Zero(spec.Elem).Interface()
	}
	op, err := slot.op("", codec)
	if err != nil {
		return nil, err
	}
	return op.Operand(), nil
}

// Unmarshal replaces the cell's content.
func (c *Cell) Unmarshal(spec Spec, data []byte) error {
	codec, err := CodecFor(spec.Elem)
	if err != nil {
		return err
	}
	op, err := (&Field{Spec: spec}).parse(Replace, bytes.Clone(data), codec.Decode)
	if err != nil {
		return err
	}
	if op.Kind == Scalar && spec.Reduce == nil {
		op.Verb = Set
	}
	c.Write(op, nil)
	return nil
}

// ObjectItem returns a patch in the form that its JSON decodes to, so that
// nested structs and typed maps merge like any other object. A patch that has
// no JSON is kept as it is, and fails when it is encoded.
func ObjectItem(patch map[string]any) Item {
	item := Item{Value: patch}
	if objectCodec.EncodeItem(&item, false) != nil {
		return Item{Value: patch}
	}
	return item
}
