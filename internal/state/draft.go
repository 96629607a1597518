package state

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"unicode/utf8"
	"unsafe"
)

// MaxLabelBytes bounds the JSON of an indexed field.
const MaxLabelBytes = 1024

// Draft is one task's private view of the state, and the ops it has written.
type Draft struct {
	// State points to the struct that the task reads and writes.
	State any

	base     Values
	original *Values // what base is a copy of, when strict

	mu      sync.Mutex
	ops     []Op
	view    []Slot // base with ops[:applied], made at the first read after a write
	applied int
	closed  bool
	err     error
}

// Open starts a draft on v. A strict one works on a deep copy, so that it can
// tell when the task changes a value in place.
func (d *Draft) Open(v Values, strict bool) (err error) {
	d.base = v
	if strict {
		d.original = new(v)
		d.base, err = v.Clone()
		if err != nil {
			return err
		}
	}
	d.State = d.base.fill(d)
	return nil
}

func (d *Draft) pointer() unsafe.Pointer { return reflect.ValueOf(d.State).UnsafePointer() }

func (d *Draft) read(index int) Slot {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.view == nil {
		if len(d.ops) == 0 {
			return d.base.slots[index]
		}
		d.view = slices.Clone(d.base.slots)
	}
	schema := d.base.schema
	for ; d.applied < len(d.ops); d.applied++ {
		op := &d.ops[d.applied]
		i := schema.byName[op.Field]
		d.view[i].apply(op, schema.fields[i].Reduce, nil)
	}
	return d.view[index]
}

func (d *Draft) write(op Op) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return
	}
	if d.original != nil && insideWithoutWrites() {
		d.err = fmt.Errorf("field %q: %w", op.Field, errWriteInOnce)
	}
	d.ops = append(d.ops, op)
}

// Write adds decoded ops as if the task had made them.
func (d *Draft) Write(ops ...Op) {
	for _, op := range ops {
		f := d.base.schema.Field(op.Field)
		if f == nil || op.Overruled {
			continue
		}
		if f.plain {
			f.access.set(f.at(d.pointer()), op.Items[0].Value)
		}
		d.write(op)
	}
}

// Collect turns assignments to plain fields into ops, and returns all ops so far.
func (d *Draft) Collect() ([]Op, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	base := d.pointer()
	for i := range d.base.schema.fields {
		f := &d.base.schema.fields[i]
		if !f.plain {
			if c := f.cell(base); c.draft != d || c.index != i {
				return nil, fmt.Errorf("field %q was assigned; change a cell through its methods, such as Set or Replace", f.Name)
			}
		} else if now, ok := f.access.changed(f.at(base), d.plainValue(i)); ok {
			d.ops = append(d.ops, Op{Field: f.Name, Items: []Item{{Value: now}}})
		}
	}
	return slices.Clip(d.ops), d.err
}

func (d *Draft) plainValue(index int) any {
	name := d.base.schema.fields[index].Name
	for i := len(d.ops) - 1; i >= 0; i-- {
		if d.ops[i].Field == name {
			return d.ops[i].Items[0].Value
		}
	}
	return d.base.slots[index].value
}

// Close ends the draft: later writes are dropped.
func (d *Draft) Close() error {
	d.mu.Lock()
	d.closed = true
	d.mu.Unlock()
	if d.original != nil && d.State != nil {
		return checkUntouched(*d.original, d.base)
	}
	return nil
}

// EncodeOps checks a closed draft's ops and, if encode is set, gives them their JSON.
func (d *Draft) EncodeOps(ops []Op, encode bool) error {
	d.mu.Lock() // a stray goroutine may still be reading
	defer d.mu.Unlock()
	for i := range ops {
		op := &ops[i]
		f := d.base.schema.Field(op.Field)
		for j := range op.Items {
			if err := f.encodeItem(op, &op.Items[j], encode, d.original != nil); err != nil {
				return fmt.Errorf("field %q cannot be stored: %w", op.Field, err)
			}
		}
	}
	return nil
}

func (f *Field) encodeItem(op *Op, item *Item, encode, strict bool) error {
	switch {
	case !utf8.ValidString(item.Key):
		return errors.New("a key is not valid UTF-8")
	case op.Verb == Remove:
		return nil
	case op.Kind == Keyed && item.Key == "":
		return errors.New("an item has an empty key")
	case f.Transient || !encode && !f.codec.dynamic:
		return nil
	}
	if err := f.codec.EncodeItem(item, strict); err != nil {
		return err
	}
	if f.Indexed && len(item.JSON) > MaxLabelBytes {
		return fmt.Errorf("an indexed value may take %d bytes and this takes %d; index a shorter field", MaxLabelBytes, len(item.JSON))
	}
	return nil
}
