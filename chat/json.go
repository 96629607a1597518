package chat

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/rawjson"
)

// marshalWith marshals a struct and adds the extra fields that it lacks.
func marshalWith(v any, extra map[string]json.RawMessage) ([]byte, error) {
	out, err := rawjson.Marshal(v)
	if err != nil || len(extra) == 0 {
		return out, err
	}
	extra = maps.Clone(extra)
	for key := range gjson.ParseBytes(out).ForEach {
		delete(extra, key.Str)
	}
	more, err := rawjson.Marshal(extra)
	switch {
	case err != nil, len(extra) == 0:
		return out, err
	case string(out) == "{}":
		return more, nil
	}
	return slices.Concat(out[:len(out)-1], []byte(","), more[1:]), nil
}

// unmarshal decodes with gjson, which is quick and needs no
// reflection: decoding messages is most of the work of loading a thread.
func unmarshal[T any](data []byte, into *T, decode func(gjson.Result) (T, error)) error {
	if !gjson.ValidBytes(data) {
		return errors.New("chat: not valid JSON")
	}
	v := gjson.ParseBytes(data)
	if v.Type == gjson.Null {
		return nil
	}
	decoded, err := decode(v)
	if err != nil {
		return fmt.Errorf("chat: %w", err)
	}
	*into = decoded
	return nil
}

// readString copies the string, so that it does not pin the whole document.
func readString(into *string, key string, v gjson.Result) error {
	if v.Type != gjson.String && v.Type != gjson.Null {
		return fmt.Errorf("%q must be a string", key)
	}
	*into = strings.Clone(v.Str)
	return nil
}

func keep(into *map[string]json.RawMessage, key string, v gjson.Result) {
	if *into == nil {
		*into = map[string]json.RawMessage{}
	}
	(*into)[strings.Clone(key)] = json.RawMessage(v.Raw)
}

func keepAll(into *map[string]json.RawMessage, name string, object gjson.Result) error {
	if object.Type == gjson.Null {
		return nil
	}
	if !object.IsObject() {
		return fmt.Errorf("%q must be an object", name)
	}
	for key, value := range object.ForEach {
		keep(into, key.Str, value)
	}
	return nil
}
