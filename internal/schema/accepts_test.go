package schema

import (
	"encoding/json"
	"reflect"
	"testing"
)

func schemaOf[T any]() json.RawMessage { return For(reflect.TypeFor[T]()) }

func TestAccepts(t *testing.T) {
	type verdict struct {
		OK bool `json:"ok"`
	}
	type described struct {
		OK bool `json:"ok" jsonschema:"Whether it may go ahead"`
	}
	type withOptional struct {
		OK   bool   `json:"ok"`
		Note string `json:"note,omitempty"`
	}
	type withRequired struct {
		OK   bool   `json:"ok"`
		Note string `json:"note"`
	}
	for name, c := range map[string]struct {
		then, now json.RawMessage
		want      bool
	}{
		"another type":         {schemaOf[bool](), schemaOf[string](), false},
		"a value to an object": {schemaOf[bool](), schemaOf[verdict](), false},
		"a wider number":       {schemaOf[int](), schemaOf[float64](), true},
		"a narrower number":    {schemaOf[float64](), schemaOf[int](), false},
		"a pointer":            {schemaOf[bool](), schemaOf[*bool](), true},
		"to anything":          {schemaOf[verdict](), schemaOf[any](), true},
		"from anything":        {schemaOf[any](), schemaOf[verdict](), false},
		"a description":        {schemaOf[verdict](), schemaOf[described](), true},
		"an optional field":    {schemaOf[verdict](), schemaOf[withOptional](), true},
		"a required field":     {schemaOf[verdict](), schemaOf[withRequired](), false},
		"a field that is gone": {schemaOf[withOptional](), schemaOf[verdict](), false},
		"other items":          {schemaOf[[]int](), schemaOf[[]string](), false},
		"one more choice":      {json.RawMessage(`{"enum":["a"]}`), json.RawMessage(`{"enum":["a","b"]}`), true},
		"one choice fewer":     {json.RawMessage(`{"enum":["a","b"]}`), json.RawMessage(`{"enum":["a"]}`), false},
	} {
		if got := Accepts(c.now, c.then); got != c.want {
			t.Errorf("%s: got %v for %s after %s", name, got, c.now, c.then)
		}
	}
}
