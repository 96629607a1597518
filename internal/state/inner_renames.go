package state

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/heddle/heddle/internal/rawjson"
)

// The log has the names of the state's own fields, but not of those in a struct that one of them holds.
// A rename in there shows only when the stored JSON is compared with what today's type makes of it.
// That costs as much as the whole state, so only a check before a deploy does it.

// HoldsStructs reports whether a stored field holds a struct, whose own fields could be renamed.
func (s *Schema) HoldsStructs() bool {
	return slices.ContainsFunc(s.fields, func(f Field) bool { return !f.Transient && f.codec.hasStruct })
}

// CheckInnerRenames fails if a struct in a field has lost a value in being read, and has a new field
// that is zero. stored has the JSON from which each field was read.
func (v Values) CheckInnerRenames(stored map[string]json.RawMessage) error {
	written, err := v.ops(false, func(f *Field, s Slot) bool { return s.written && f.codec.hasStruct })
	if err != nil {
		return err
	}
	for _, op := range written {
		then := stored[op.Field]
		now := op.Operand()
		if bytes.Equal(then, now) {
			continue
		}
		gone, added := findRename(rawjson.Decode(then), rawjson.Decode(now))
		if len(gone) > 0 {
			return fmt.Errorf("%w: field %q holds a struct whose fields %q are gone and %q are new; "+
				"declare a migration whose State renames or deletes the old ones", ErrMismatch, op.Field, gone, added)
		}
	}
	return nil
}

// findRename looks in two decoded JSON values for an object that has both lost keys with
// data and gained keys without. It returns those of the first such object, or none.
func findRename(then, now any) (gone, added []string) {
	switch then := then.(type) {
	case []any:
		now, _ := now.([]any)
		for i := range min(len(then), len(now)) {
			if gone, added := findRename(then[i], now[i]); len(gone) > 0 {
				return gone, added
			}
		}
	case map[string]any:
		now, _ := now.(map[string]any)
		gone = slices.DeleteFunc(keysOnlyIn(then, now), func(key string) bool { return isZero(then[key]) })
		added = slices.DeleteFunc(keysOnlyIn(now, then), func(key string) bool { return !isZero(now[key]) })
		if len(gone) > 0 && len(added) > 0 {
			return gone, added
		}
		for _, key := range slices.Sorted(maps.Keys(then)) {
			if gone, added := findRename(then[key], now[key]); len(gone) > 0 {
				return gone, added
			}
		}
	}
	return nil, nil
}

func keysOnlyIn(object, other map[string]any) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(object)), func(key string) bool {
		_, inOther := other[key]
		return inOther
	})
}

// isZero reports whether a decoded JSON value is what the zero of a Go type encodes as.
func isZero(value any) bool {
	hasData := func(value any) bool { return !isZero(value) }
	switch value := value.(type) {
	case bool:
		return !value
	case json.Number:
		return value == "0"
	case string:
		return value == "" || value == time.Time{}.Format(time.RFC3339)
	case []any:
		return !slices.ContainsFunc(value, hasData)
	case map[string]any:
		return !slices.ContainsFunc(slices.Collect(maps.Values(value)), hasData)
	}
	return true // null
}
