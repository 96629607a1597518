package state

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/heddle/heddle/internal/suggest"
)

// Spec is what a cell type says about itself.
type Spec struct {
	Kind Kind
	// Elem is the type of the value, or of each item.
	Elem reflect.Type
	// Reduce is set for a Scalar that is added to.
	Reduce Reducer
	// Subtract is set for a sum. It returns what must be added to from to get to.
	Subtract func(to, from any) any
	// KeyOf gives the key of a Keyed item.
	KeyOf func(item any) string
}

// Field is one field of a state type.
type Field struct {
	Spec
	Name  string // in JSON
	About string // from the jsonschema tag
	Type  reflect.Type

	Transient, Indexed, Private bool
	// Output says that a server's clients may see the field, but not write it.
	Output bool

	plain   bool
	access  access // if plain
	offset  uintptr
	codec   *Codec
	initial Slot
}

// Schema describes a state type.
type Schema struct {
	typ       reflect.Type
	fields    []Field
	byName    map[string]int
	initial   []Slot
	transient bool
	indexed   bool
	declared  json.RawMessage // the fields' names
}

// OutputOnly is the type of a blank field that stands in for heddle:"output" on
// earlier fields whose tags cannot change. Its tag "fields" lists their JSON names.
type OutputOnly struct{}

// Raw is the schema that knows no field, and so keeps every value as JSON.
var Raw = &Schema{}

// CellSpec reports whether a type is a cell, and which.
type CellSpec func(reflect.Type) (Spec, bool)

// NewSchema describes struct type t. It returns every field's mistake.
func NewSchema(t reflect.Type, cellSpec CellSpec) (*Schema, []error) {
	s := &Schema{typ: t, byName: map[string]int{}}
	if t.Kind() != reflect.Struct {
		return s, []error{fmt.Errorf("the state type %s is not a struct; make it one, with a field for each value", t)}
	}
	problems := s.addFields(t, 0, cellSpec)
	s.declared, _ = Marshal(slices.Sorted(slices.Values(s.Names()))) // strings always encode
	return s, problems
}

func (s *Schema) addFields(t reflect.Type, offset uintptr, cellSpec CellSpec) (problems []error) {
	for sf := range t.Fields() {
		if sf.Type == reflect.TypeFor[OutputOnly]() {
			s.markOutput(strings.Split(sf.Tag.Get("fields"), ","))
			continue
		}
		spec, isCell := cellSpec(sf.Type)
		name, _, _ := strings.Cut(sf.Tag.Get("json"), ",")
		if sf.Anonymous && sf.Type.Kind() == reflect.Struct && name == "" && !isCell && !decodesItself(sf.Type) {
			problems = append(problems, s.addFields(sf.Type, offset+sf.Offset, cellSpec)...)
			continue
		}
		if name == "" || name == "-" {
			name = sf.Name
		}
		f := Field{Spec: spec, Name: name, About: sf.Tag.Get("jsonschema"), Type: sf.Type, plain: !isCell, offset: offset + sf.Offset}
		if f.plain {
			f.Elem = sf.Type
			f.access = accessFor(sf.Type)
		}
		err := f.describe(sf)
		if _, taken := s.byName[name]; taken && err == nil {
			err = fmt.Errorf("another field is named %q in JSON; change one json tag", name)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("state field %s: %w", sf.Name, err))
			continue
		}
		s.byName[name] = len(s.fields)
		s.fields = append(s.fields, f)
		s.initial = append(s.initial, f.initial)
		s.transient = s.transient || f.Transient
		s.indexed = s.indexed || f.Indexed
	}
	return problems
}

func (s *Schema) markOutput(names []string) {
	for _, name := range names {
		if f := s.Field(name); f != nil {
			f.Output = true
		}
	}
}

func (f *Field) describe(sf reflect.StructField) error {
	if err := f.readTag(sf.Tag.Get("heddle")); err != nil {
		return err
	}
	switch {
	case sf.Anonymous && !f.plain:
		return fmt.Errorf("the cell %s is embedded; give it a field name", sf.Type)
	case !sf.IsExported():
		return fmt.Errorf("it is unexported, so it cannot be stored; export it")
	case sf.Tag.Get("json") == "-" && !f.Transient:
		return fmt.Errorf(`json:"-" would lose it; to keep it out of storage tag it heddle:"transient"`)
	case !f.plain && sf.Type.Size() != unsafe.Sizeof(Cell{}):
		return fmt.Errorf("%s has fields beside its cell, which would be lost; move them into the state", sf.Type)
	case f.Indexed && (f.Kind != Scalar || f.Transient):
		return fmt.Errorf(`heddle:"index" needs a stored, single value; move it to a plain field or a Value`)
	}
	var err error
	f.codec, err = CodecFor(f.Elem)
	if err != nil && !f.Transient {
		return fmt.Errorf(`%w (or hold it in a heddle.Value tagged heddle:"transient", which is never stored)`, err)
	}
	if f.plain {
		if err := checkPlain(sf.Type, sf.Type); err != nil {
			return err
		}
	}
	f.initial.kind = f.Kind
	if text, ok := sf.Tag.Lookup("default"); ok {
		return f.readDefault(text)
	}
	return nil
}

func (f *Field) readTag(tag string) error {
	for option := range strings.SplitSeq(tag, ",") {
		switch option {
		case "":
		case "transient":
			f.Transient = true
		case "index":
			f.Indexed = true
		case "private":
			f.Private = true
		case "output":
			f.Output = true
		default:
			return fmt.Errorf("unknown heddle tag %q; %s", option, suggest.Hint(option, []string{"transient", "index", "private", "output"}))
		}
	}
	return nil
}

func (f *Field) readDefault(text string) (err error) {
	if f.Kind != Scalar {
		return fmt.Errorf("a %s starts empty and takes no default; remove the tag", f.Kind)
	}
	data := []byte(text)
	if f.Elem.Kind() == reflect.String {
		data = appendString(nil, text)
	}
	f.initial.value, err = f.codec.DecodeInput(data)
	if err != nil {
		return fmt.Errorf("its default is not the JSON of a %s: %w", f.Elem, err)
	}
	return nil
}

// checkPlain refuses a type that a shallow copy would share between tasks.
func checkPlain(t, field reflect.Type) error {
	if t.Comparable() && t.Kind() != reflect.Pointer && t.Kind() != reflect.Interface && decodesItself(t) {
		return nil // a value type such as time.Time
	}
	if t == reflect.TypeFor[Cell]() {
		return fmt.Errorf("%s holds a cell, which works only as a field of the state; embed the struct, or move the cell up", field)
	}
	switch t.Kind() {
	case reflect.Array:
		return checkPlain(t.Elem(), field)
	case reflect.Struct:
		for f := range t.Fields() {
			if err := checkPlain(f.Type, field); err != nil {
				return err
			}
		}
	case reflect.Slice, reflect.Map, reflect.Pointer, reflect.Interface, reflect.Func, reflect.Chan:
		cell := fmt.Sprintf("heddle.Value[%s]", field)
		if field.Kind() == reflect.Slice && field.Elem().Kind() != reflect.Uint8 {
			cell = fmt.Sprintf("heddle.List[%s] or %s", field.Elem(), cell)
		} else if field.Kind() == reflect.Map && field.Key().Kind() == reflect.String {
			cell = fmt.Sprintf("heddle.Map[%s] or %s", field.Elem(), cell)
		}
		return fmt.Errorf("a plain %s would be shared between tasks; use %s", t, cell)
	}
	return nil
}

// Fields returns the fields in the order of their declaration.
func (s *Schema) Fields() []Field { return s.fields }

// Indexed reports whether any field is.
func (s *Schema) Indexed() bool { return s.indexed }

// Field returns the field with a JSON name, or nil.
func (s *Schema) Field(name string) *Field {
	if i, ok := s.byName[name]; ok {
		return &s.fields[i]
	}
	return nil
}

// Names returns the fields' JSON names.
func (s *Schema) Names() []string {
	names := make([]string, len(s.fields))
	for i, f := range s.fields {
		names[i] = f.Name
	}
	return names
}

// Default returns the JSON of a field's declared default, or nil.
func (f *Field) Default() json.RawMessage {
	if f.initial.value == nil {
		return nil
	}
	data, _ := f.codec.Encode(f.initial.value) // it was decoded from JSON
	return data
}

// Stored returns ops without those on transient fields.
func (s *Schema) Stored(ops []Op) []Op {
	if !s.transient {
		return ops
	}
	return slices.DeleteFunc(slices.Clone(ops), func(op Op) bool {
		f := s.Field(op.Field)
		return f != nil && f.Transient
	})
}

// at returns the field's address in the struct at base.
func (f *Field) at(base unsafe.Pointer) unsafe.Pointer { return unsafe.Add(base, f.offset) }

// cell returns the field of the struct at base, which describe has checked to
// be a Cell and nothing more.
func (f *Field) cell(base unsafe.Pointer) *Cell { return (*Cell)(f.at(base)) }
