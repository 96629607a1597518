package wire

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/rawjson"
)

// Written returns what a task wrote, as the update that a LangGraph node returns.
// That has one value for each field, so several writes to a field are combined.
func (s *Shape) Written(ops []heddle.Op) Object {
	out := Object{}
	for _, op := range ops {
		if s != nil && s.public[op.Field] && op.Verb != "keep_last" {
			out[op.Field] = s.combine(out[op.Field], op)
		}
	}
	return out
}

// combine returns the update of a field after one more write. There is none earlier for the first.
func (s *Shape) combine(earlier JSON, op heddle.Op) JSON {
	switch {
	case op.Verb == "remove" && isObject(earlier):
		return without(earlier, op.Value)
	case op.Verb == "remove":
		return concat(earlier, removals(op.Value))
	case earlier == nil:
		return op.Value
	case op.Verb == "append":
		return concat(earlier, op.Value)
	case op.Verb == "put", op.Verb == "merge":
		return overlay(earlier, op.Value, op.Verb == "merge")
	case op.Verb == "add":
		// History may hold additions that today's graph cannot make.
		if total, err := s.total(op.Field, earlier, op.Value); err == nil && total != nil {
			return total
		}
	}
	return op.Value
}

func isObject(value JSON) bool { return len(value) > 0 && value[0] == '{' }

// concat joins two arrays, of which the first may be missing.
func concat(a, b JSON) JSON {
	if len(a) <= len("[]") || a[0] != '[' {
		return b
	}
	if len(b) <= len("[]") {
		return a
	}
	return slices.Concat(a[:len(a)-1], JSON(","), b[1:])
}

// overlay lays one object over another, and with deep also the objects in it.
func overlay(under, over JSON, deep bool) JSON {
	var merged, patch Object
	if !isObject(under) || !isObject(over) || json.Unmarshal(under, &merged) != nil || json.Unmarshal(over, &patch) != nil {
		return over
	}
	for key, value := range patch {
		if deep {
			value = overlay(merged[key], value, true)
		}
		merged[key] = value
	}
	data, _ := rawjson.Marshal(merged) // it was just decoded
	return data
}

// without returns an object less some keys.
func without(object, keys JSON) JSON {
	kept := gjson.ParseBytes(object).Map()
	for _, key := range gjson.ParseBytes(keys).Array() {
		delete(kept, key.Str)
	}
	out := Object{}
	for key, value := range kept {
		out[key] = JSON(value.Raw)
	}
	data, _ := rawjson.Marshal(out) // it was just decoded
	return data
}

func removals(keys JSON) JSON {
	var list []string
	for _, key := range gjson.ParseBytes(keys).Array() {
		list = append(list, `{"type":"remove","id":`+key.Raw+`}`)
	}
	return JSON("[" + strings.Join(list, ",") + "]")
}
