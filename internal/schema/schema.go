// Package schema derives JSON Schemas from Go types and checks values against them.
package schema

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
)

// described is a type that gives its own schema.
type described interface{ JSONSchema() json.RawMessage }

var derived sync.Map // reflect.Type to json.RawMessage

// For returns the schema of t's JSON form. Whatever it cannot know, such as a
// recursive type or a custom decoder's input, is left unconstrained.
func For(t reflect.Type) json.RawMessage {
	if known, ok := derived.Load(t); ok {
		return known.(json.RawMessage)
	}
	out := json.RawMessage(`{}`)
	special := map[reflect.Type]*jsonschema.Schema{}
	findSpecial(t, map[reflect.Type]bool{}, special)
	if s, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: special}); err == nil {
		// The library writes an empty schema as "true", which few readers accept.
		if data, err := json.Marshal(s); err == nil && data[0] == '{' && !unconstrained(t, special) {
			out = data
		}
	}
	derived.Store(t, out)
	return out
}

// unconstrained spots a pointer to a type without a schema, which the library
// would describe as null alone.
func unconstrained(t reflect.Type, special map[reflect.Type]*jsonschema.Schema) bool {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	s := special[t]
	return s != nil && len(s.Types) == len(anyTypes)
}

var anyTypes = []string{"null", "boolean", "number", "string", "array", "object"}

// findSpecial collects the types under t whose JSON form is not their Go shape.
func findSpecial(t reflect.Type, open map[reflect.Type]bool, special map[reflect.Type]*jsonschema.Schema) {
	if open[t] {
		special[t] = &jsonschema.Schema{Types: anyTypes}
		return
	}
	if s := ownSchema(t); s != nil {
		special[t] = s
		return
	}
	open[t] = t.Name() != ""
	defer delete(open, t)
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		findSpecial(t.Elem(), open, special)
	case reflect.Struct:
		for f := range t.Fields() {
			if f.IsExported() || f.Anonymous {
				findSpecial(f.Type, open, special)
			}
		}
	}
}

func ownSchema(t reflect.Type) *jsonschema.Schema {
	switch v := reflect.New(t).Interface().(type) {
	case *time.Time:
		return &jsonschema.Schema{Type: "string", Format: "date-time"}
	case *json.Number:
		return &jsonschema.Schema{Type: "number"}
	case described:
		var s jsonschema.Schema
		if json.Unmarshal(v.JSONSchema(), &s) != nil {
			return &jsonschema.Schema{Types: anyTypes}
		}
		return &s
	case json.Unmarshaler:
		return &jsonschema.Schema{Types: anyTypes}
	case encoding.TextUnmarshaler:
		return &jsonschema.Schema{Type: "string"}
	}
	if t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 {
		return &jsonschema.Schema{Types: []string{"null", "string"}, ContentEncoding: "base64"}
	}
	return nil
}

// Check reports how value breaks the schema, if it does.
func Check(schema, value json.RawMessage) error {
	var instance any
	if err := json.Unmarshal(value, &instance); err != nil {
		return fmt.Errorf("not JSON: %w", err)
	}
	var s jsonschema.Schema
	if err := json.Unmarshal(schema, &s); err != nil {
		return fmt.Errorf("unreadable schema: %w", err)
	}
	resolved, err := s.Resolve(nil)
	if err != nil {
		return fmt.Errorf("unusable schema: %w", err)
	}
	if err := resolved.Validate(instance); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "validating root: "))
	}
	return nil
}
