package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/heddle/heddle/chat"
)

// checkableDrafts are the values of $schema that jsonschema can validate.
var checkableDrafts = []string{
	"",
	"http://json-schema.org/draft-07/schema#",
	"https://json-schema.org/draft-07/schema#",
	"https://json-schema.org/draft/2020-12/schema",
}

// checkerFor compiles a schema once, or returns nil if it cannot.
func checkerFor(schema json.RawMessage) func(json.RawMessage) error {
	var parsed jsonschema.Schema
	if json.Unmarshal(schema, &parsed) != nil || !slices.Contains(checkableDrafts, parsed.Schema) {
		return nil
	}
	resolved, err := parsed.Resolve(nil)
	if err != nil {
		return nil
	}
	return func(args json.RawMessage) error {
		var instance any
		if err := json.Unmarshal(args, &instance); err != nil {
			return err
		}
		if err := resolved.Validate(instance); err != nil {
			return errors.New(strings.TrimPrefix(err.Error(), "validating root: "))
		}
		return nil
	}
}

func describesObject(schema json.RawMessage) bool {
	var top struct{ Type string }
	return json.Unmarshal(schema, &top) == nil && top.Type == "object"
}

func decode[A any](data json.RawMessage) (args A, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err = decoder.Decode(&args)
	return args, err
}

// checkCall says why the tool cannot take a call's arguments, if it cannot.
func (t Tool) checkCall(call chat.ToolCall) (err error) {
	if call.BadArgs != "" {
		return fmt.Errorf("the arguments are not a valid JSON object: %.500s", call.BadArgs)
	}
	if t.fitsSchema != nil {
		err = t.fitsSchema(call.Args)
	}
	if err == nil && t.decodes != nil {
		err = t.decodes(call.Args)
	}
	if err != nil {
		return fmt.Errorf("the arguments do not fit the tool's schema: %w", err)
	}
	return nil
}
