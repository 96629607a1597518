package fit

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

var (
	enforcedKeywords = []string{"type", "title", "required", "enum", "const", "$ref", "additionalProperties", "properties", "$defs", "anyOf", "allOf", "items"}
	enforcedFormats  = []string{"date-time", "time", "date", "duration", "email", "hostname", "uri", "ipv4", "ipv6", "uuid"}
)

// Anthropic's limits on the schema of a reply.
// https://platform.claude.com/docs/en/build-with-claude/structured-outputs
const (
	maxUnions   = 16
	maxOptional = 24
)

// enforceable cuts the schema of a reply down to what Anthropic enforces, if it can.
// The SDK's own version fails on a list of types and loses the order of properties.
func enforceable(schema gjson.Result) (_ gjson.Result, ok bool) {
	if !isClosed(schema) {
		return schema, false
	}
	schema = cutDown(schema)
	if unions, _ := complexity(schema); unions > maxUnions {
		schema = withoutNullLists(schema)
	}
	unions, optional := complexity(schema)
	return schema, unions <= maxUnions && optional <= maxOptional
}

// isClosed reports whether a schema gives every value a shape, and every object
// its keys. The API enforces no other: not a map, nor a value of any type.
func isClosed(s gjson.Result) bool {
	has := func(keyword string) bool { return s.Get(keyword).Exists() }
	if !slices.ContainsFunc([]string{"type", "anyOf", "allOf", "oneOf", "enum", "const", "$ref"}, has) {
		return false
	}
	if others := s.Get("additionalProperties"); strings.Contains(s.Get("type").Raw, `"object"`) &&
		others.Raw != "false" && (others.Exists() || !has("properties")) {
		return false
	}
	for _, keyword := range []string{"properties", "$defs", "anyOf", "allOf", "oneOf"} {
		for _, inner := range s.Get(keyword).ForEach {
			if !isClosed(inner) {
				return false
			}
		}
	}
	return !has("items") || isClosed(s.Get("items"))
}

func cutDown(schema gjson.Result) gjson.Result {
	o := objectOf(schema)
	o.remove("$schema")
	if o.has("oneOf") && !o.has("anyOf") {
		o.set("anyOf", o.remove("oneOf"))
	}
	o.describe(func(key string, value gjson.Result) bool {
		enforced := slices.Contains(enforcedKeywords, key) ||
			key == "format" && slices.Contains(enforcedFormats, value.Str) ||
			key == "minItems" && value.Int() <= 1
		return !enforced
	})
	if slices.Contains(o.types(), "object") && !o.has("additionalProperties") {
		o.setRaw("additionalProperties", "false")
	}
	o.rewriteInner(cutDown)
	return o.result()
}

// withoutNullLists asks for an empty list in place of null, which every Go slice allows.
func withoutNullLists(schema gjson.Result) gjson.Result {
	o := objectOf(schema)
	if types := o.types(); len(types) == 2 && slices.Contains(types, "null") && slices.Contains(types, "array") {
		o.setRaw("type", `"array"`)
	}
	o.rewriteInner(withoutNullLists)
	return o.result()
}

func complexity(schema gjson.Result) (unions, optional int) {
	o := objectOf(schema)
	if o.values["type"].IsArray() || o.has("anyOf") {
		unions++
	}
	optional = max(0, len(o.values["properties"].Map())-len(o.values["required"].Array()))
	o.rewriteInner(func(inner gjson.Result) gjson.Result {
		innerUnions, innerOptional := complexity(inner)
		unions += innerUnions
		optional += innerOptional
		return inner
	})
	return unions, optional
}
