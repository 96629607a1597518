package state

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"sync"
	"unicode/utf8"

	"github.com/heddle/heddle/internal/userjson"
)

// Codec turns values of one Go type into JSON and back.
type Codec struct {
	typ reflect.Type
	// exact types come back from JSON as they went in, and hold no references.
	exact bool
	// dynamic types hold an interface, whose numbers must keep their digits.
	dynamic bool
	// hasStruct types hold a struct that JSON fills in by the names of its fields.
	hasStruct bool
}

type codecResult struct {
	codec *Codec
	err   error
}

var codecs sync.Map // reflect.Type to codecResult

// CodecFor returns the codec of t, or says why JSON would lose its values.
func CodecFor(t reflect.Type) (*Codec, error) {
	known, ok := codecs.Load(t)
	if !ok {
		c := &Codec{typ: t, exact: true}
		known, _ = codecs.LoadOrStore(t, codecResult{c, c.inspect(t, map[reflect.Type]bool{})})
	}
	result := known.(codecResult)
	return result.codec, result.err
}

// Type returns the codec's Go type.
func (c *Codec) Type() reflect.Type { return c.typ }

// EncodeItem encodes item.Value into item.JSON. Unless the type is exact it then
// decodes the value back, so that memory equals the log and shares nothing with
// the caller. If strict, a value that came back different is an error.
func (c *Codec) EncodeItem(item *Item, strict bool) (err error) {
	if item.JSON != nil {
		return nil
	}
	data, err := c.Encode(item.Value)
	if err != nil {
		return err
	}
	if c.exact && !bytes.Contains(data, []byte(`\ufffd`)) {
		item.JSON = data
		return nil
	}
	back, err := c.Decode(data)
	if err != nil {
		return fmt.Errorf("it cannot be read back from JSON: %w", err)
	}
	if strict {
		if path, same := survives(reflect.ValueOf(item.Value), reflect.ValueOf(back), c.typ.Kind() == reflect.Interface); !same {
			return fmt.Errorf("value%s does not come back from JSON as it was; use exported fields of concrete types, valid UTF-8 in strings, and []byte for raw bytes", path)
		}
	}
	item.JSON = data
	item.Value = back
	return nil
}

// Encode returns the JSON of a value of the codec's type.
func (c *Codec) Encode(value any) ([]byte, error) {
	if n, ok := value.(int); ok {
		return strconv.AppendInt(nil, int64(n), 10), nil
	}
	if c.exact || value == nil {
		return Marshal(value)
	}
	// Through a pointer, the quicker of Marshal's two encoders finds most marshalers.
	pointer := reflect.New(c.typ)
	pointer.Elem().Set(reflect.ValueOf(value))
	return Marshal(pointer.Interface())
}

// Decode returns the value that data encodes.
func (c *Codec) Decode(data []byte) (any, error) { return c.decode(data, false) }

// DecodeInput is Decode for JSON that a person wrote: an unknown key is an error.
func (c *Codec) DecodeInput(data []byte) (any, error) { return c.decode(data, true) }

func (c *Codec) decode(data []byte, input bool) (_ any, err error) {
	if c.typ == stringType && isBareString(data) {
		return string(data[1 : len(data)-1]), nil
	}
	defer recovered(&err)
	pointer := reflect.New(c.typ)
	if own, ok := pointer.Interface().(json.Unmarshaler); ok && !input {
		err = own.UnmarshalJSON(data) // stored JSON is valid, which json.Unmarshal would scan twice to learn
		return pointer.Elem().Interface(), err
	}
	if !c.dynamic && !input {
		err = json.Unmarshal(data, pointer.Interface())
		return pointer.Elem().Interface(), err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if input {
		decoder.DisallowUnknownFields()
	}
	if err := decoder.Decode(pointer.Interface()); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("text follows the JSON value")
	}
	return pointer.Elem().Interface(), nil
}

var stringType = reflect.TypeFor[string]()

// isBareString reports whether data is a JSON string with nothing to unescape.
func isBareString(data []byte) bool {
	if len(data) < 2 || data[0] != '"' || data[len(data)-1] != '"' {
		return false
	}
	for _, b := range data[1 : len(data)-1] {
		if b < ' ' || b == '"' || b == '\\' {
			return false
		}
	}
	return utf8.Valid(data)
}

// Marshal is [userjson.Marshal] with valid UTF-8, and without a marshaler's panic.
func Marshal(value any) (_ []byte, err error) {
	defer recovered(&err)
	data, err := userjson.Marshal(value)
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(data) { // from a custom marshaler or a RawMessage
		data = bytes.ToValidUTF8(data, []byte(`\ufffd`))
	}
	return data, nil
}

func appendString(out []byte, s string) []byte {
	quoted, _ := Marshal(s) // a string always encodes
	return append(out, quoted...)
}

// recovered turns a panic in a user's method into an error.
func recovered(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("panic: %v", p)
	}
}

var (
	jsonMarshaler   = reflect.TypeFor[json.Marshaler]()
	jsonUnmarshaler = reflect.TypeFor[json.Unmarshaler]()
	textMarshaler   = reflect.TypeFor[encoding.TextMarshaler]()
	textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()
)

func encodesItself(t reflect.Type) bool {
	p := reflect.PointerTo(t)
	return p.Implements(jsonMarshaler) || p.Implements(textMarshaler)
}

func decodesItself(t reflect.Type) bool {
	p := reflect.PointerTo(t)
	return p.Implements(jsonUnmarshaler) || p.Implements(textUnmarshaler)
}

// inspect walks t, noting what the codec must know and what JSON would lose.
func (c *Codec) inspect(t reflect.Type, seen map[reflect.Type]bool) error {
	if encodesItself(t) || decodesItself(t) {
		c.exact = false
	}
	if decodesItself(t) {
		return nil
	}
	if seen[t] {
		return nil
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return fmt.Errorf("JSON cannot hold a %s", t)
	case reflect.Interface:
		c.exact = false
		c.dynamic = true
		if t.NumMethod() > 0 {
			return fmt.Errorf("JSON cannot tell which %s to restore; use a concrete type", t)
		}
	case reflect.Pointer, reflect.Slice:
		c.exact = false
		return c.inspect(t.Elem(), seen)
	case reflect.Array:
		return c.inspect(t.Elem(), seen)
	case reflect.Map:
		c.exact = false
		if !isKey(t.Key()) {
			return fmt.Errorf("JSON cannot hold the keys of a %s; use string keys, or a slice", t)
		}
		return c.inspect(t.Elem(), seen)
	case reflect.Struct:
		c.hasStruct = true
		return c.inspectStruct(t, seen)
	}
	return nil
}

// isKey reports whether a map's keys of this type can be written and read back.
func isKey(t reflect.Type) bool {
	zero := reflect.Zero(t)
	if t.Kind() == reflect.String || zero.CanInt() || zero.CanUint() {
		return true
	}
	return userjson.IsTextKey(t) || t.Implements(textMarshaler) && decodesItself(t)
}

func (c *Codec) inspectStruct(t reflect.Type, seen map[reflect.Type]bool) error {
	visible := 0
	for f := range t.Fields() {
		if !f.IsExported() && !f.Anonymous {
			c.exact = false
			continue
		}
		visible++
		if tag := f.Tag.Get("json"); tag == "-" || f.Anonymous {
			c.exact = false
			if tag == "-" {
				continue
			}
		}
		if err := c.inspect(f.Type, seen); err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	if visible == 0 && t.NumField() > 0 {
		return fmt.Errorf("%s has no exported field, so JSON would lose it; export its fields, or give it MarshalJSON and UnmarshalJSON", t)
	}
	return nil
}
