package fit

import (
	"slices"

	"github.com/tidwall/gjson"
)

// plainKeywords are the fields of Gemini's Schema. https://ai.google.dev/api/caching#Schema
var plainKeywords = []string{
	"type", "title", "nullable", "properties", "required", "items", "anyOf", "default",
	"minimum", "maximum", "minItems", "maxItems", "minLength", "maxLength", "pattern",
}

// maxInlined bounds the references written out in one schema, since those that
// refer to each other can multiply without end.
const maxInlined = 1000

const anyPlainValue = `[{"type":"string"},{"type":"number"},{"type":"boolean"},{"type":"object"}]`

// plain rewrites a tidy schema in OpenAPI's subset.
func plain(schema gjson.Result) gjson.Result {
	p := plainWriter{root: schema}
	return p.rewrite(schema, []string{"#"})
}

type plainWriter struct {
	root    gjson.Result
	inlined int
}

// rewrite gets the references that the schema is already inside.
func (p *plainWriter) rewrite(schema gjson.Result, inside []string) gjson.Result {
	o := objectOf(schema)
	for o.has("$ref") || len(o.values["allOf"].Array()) == 1 {
		if !o.has("$ref") {
			o.fill(o.remove("allOf").Get("0"))
			continue
		}
		ref := o.remove("$ref").Str
		if slices.Contains(inside, ref) || p.inlined == maxInlined {
			o.setRaw("type", `"object"`)
			break
		}
		p.inlined++
		inside = append(slices.Clip(inside), ref)
		o.fill(referred(p.root, ref))
	}
	for _, key := range []string{"$schema", "$id", "$defs", "definitions"} {
		o.remove(key)
	}
	if o.values["additionalProperties"].IsBool() {
		o.remove("additionalProperties")
	}
	if o.has("oneOf") && !o.has("anyOf") {
		o.set("anyOf", o.remove("oneOf"))
	}
	if o.has("const") {
		o.setRaw("enum", "["+o.remove("const").Raw+"]")
	}
	withoutNullBranch(o)
	withOneType(o)
	o.describe(func(key string, value gjson.Result) bool { return !isPlain(key, value) })
	if o.values["type"].Str == "array" && !o.has("items") {
		o.setRaw("items", "{}")
	}
	if o.has("required") {
		properties := objectOf(o.values["properties"])
		known := slices.DeleteFunc(o.values["required"].Array(), func(name gjson.Result) bool { return !properties.has(name.Str) })
		o.set("required", listOf(known))
	}
	o.rewriteInner(func(inner gjson.Result) gjson.Result { return p.rewrite(inner, inside) })
	return o.result()
}

func isPlain(key string, value gjson.Result) bool {
	switch key {
	case "enum":
		return !slices.ContainsFunc(value.Array(), func(v gjson.Result) bool { return v.Type != gjson.String })
	case "format":
		return value.Str == "date-time"
	case "items":
		return value.IsObject()
	}
	return slices.Contains(plainKeywords, key)
}

func withoutNullBranch(o *object) {
	branches := o.values["anyOf"].Array()
	others := slices.DeleteFunc(slices.Clone(branches), func(b gjson.Result) bool { return b.Get("type").Str == "null" })
	if len(others) == len(branches) {
		return
	}
	o.setRaw("nullable", "true")
	o.set("anyOf", listOf(others))
	if len(others) == 0 {
		o.remove("anyOf")
	}
}

// withOneType leaves a schema with one type, or with alternatives that have one each.
func withOneType(o *object) {
	types := o.types()
	if slices.Contains(types, "null") {
		types = slices.DeleteFunc(types, func(name string) bool { return name == "null" })
		o.setRaw("nullable", "true")
	}
	if len(types) == 1 {
		o.setRaw("type", quote(types[0]))
		return
	}
	o.remove("type")
	switch {
	case o.has("anyOf"):
	case len(types) > 1:
		var branches []gjson.Result
		for _, name := range types {
			branches = append(branches, branchOf(o, name))
		}
		o.set("anyOf", listOf(branches))
	case o.has("properties"):
		o.setRaw("type", `"object"`)
	case o.has("enum") && isPlain("enum", o.values["enum"]):
		o.setRaw("type", `"string"`)
	default:
		o.setRaw("anyOf", anyPlainValue)
	}
}

// branchOf takes out of o what belongs to one of its types.
func branchOf(o *object, name string) gjson.Result {
	branch := objectOf(gjson.Result{})
	branch.setRaw("type", quote(name))
	for _, key := range map[string][]string{"array": {"items"}, "object": {"properties", "required"}}[name] {
		if o.has(key) {
			branch.set(key, o.remove(key))
		}
	}
	return branch.result()
}
