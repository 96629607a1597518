// Package userjson turns users' values into JSON.
//
// encoding/json calls a marshaler with a pointer receiver only where it can take
// the value's address, which it cannot in a map, in an interface, or in an
// argument. There it silently writes a big.Int as {}. This package calls a
// marshaler wherever its value is, and otherwise writes what encoding/json does.
package userjson

import (
	"encoding"
	"encoding/json"
	"errors"
	"reflect"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/heddle/heddle/internal/rawjson"
)

// Marshal returns a value's JSON, without escapes for HTML.
func Marshal(value any) ([]byte, error) {
	if missesMarshaler(value, 0) {
		return jsonv2.Marshal(value, withEveryMarshaler)
	}
	return rawjson.Marshal(value)
}

// Wrap returns what to give to another library's encoder in place of a value.
// That is the value itself, unless encoding/json would miss a marshaler in it.
func Wrap(value any) any {
	if missesMarshaler(value, 0) {
		return wrapped{value}
	}
	return value
}

type wrapped struct{ value any }

func (w wrapped) MarshalJSON() ([]byte, error) { return Marshal(w.value) }

// withEveryMarshaler makes encoding/json/v2 write as encoding/json does, except
// that it hands every value with a marshaler to the functions below, by pointer.
// Its own option for that would also call MarshalJSON on the keys of maps, which
// encoding/json could not read back.
var withEveryMarshaler = jsonv2.JoinOptions(
	jsonv1.DefaultOptionsV1(),
	jsontext.EscapeForHTML(false),
	jsonv2.WithMarshalers(jsonv2.JoinMarshalers(
		jsonv2.MarshalToFunc(writeJSON),
		jsonv2.MarshalToFunc(writeText),
		jsonv2.MarshalToFunc(writeNumber),
	)),
)

func writeJSON(encoder *jsontext.Encoder, pointer json.Marshaler) error {
	if expectsKey(encoder) {
		return errors.ErrUnsupported // the encoder tries the next way
	}
	data, err := pointer.MarshalJSON()
	if err != nil {
		return marshalerError{err}
	}
	return encoder.WriteValue(data)
}

func writeText(encoder *jsontext.Encoder, pointer encoding.TextMarshaler) error {
	if expectsKey(encoder) && !IsTextKey(reflect.TypeOf(pointer).Elem()) {
		return errors.ErrUnsupported // the encoder tries the next way
	}
	text, err := pointer.MarshalText()
	if err != nil {
		return marshalerError{err}
	}
	return encoder.WriteToken(jsontext.String(string(text)))
}

// writeNumber is needed because the encoder takes encoding/json's Number for a string.
func writeNumber(encoder *jsontext.Encoder, number json.Number) error {
	if expectsKey(encoder) {
		return encoder.WriteToken(jsontext.String(string(number)))
	}
	return jsonv1.Number(number).MarshalJSONTo(encoder)
}

// expectsKey reports whether the encoder is about to write a key of an object.
func expectsKey(encoder *jsontext.Encoder) bool {
	kind, written := encoder.StackIndex(encoder.StackDepth())
	return kind == '{' && written%2 == 0
}

// marshalerError is the error of a user's marshaler. It never matches
// errors.ErrUnsupported, which would make the encoder go on without the marshaler.
type marshalerError struct{ cause error }

func (e marshalerError) Error() string { return e.cause.Error() }

func (e marshalerError) Is(target error) bool {
	return target != errors.ErrUnsupported && errors.Is(e.cause, target)
}

func (e marshalerError) As(target any) bool { return errors.As(e.cause, target) }
