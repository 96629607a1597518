package fit

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
)

// withSchemas rewrites the schemas of the tools and the reply. A rule that the target
// cannot be given moves into a description, and the caller checks the original.
func (t Target) withSchemas(req chat.Request) chat.Request {
	req.Tools = slices.Clone(req.Tools)
	for i, tool := range req.Tools {
		schema := tidy(flatTop(gjson.ParseBytes(tool.Schema)))
		if t.PlainSchemas {
			schema = plain(schema)
		}
		req.Tools[i].Schema = json.RawMessage(schema.Raw)
	}
	if req.Schema == nil {
		return req
	}
	schema := gjson.ParseBytes(req.Schema)
	enforced := !t.JSONMode
	if t.API == Messages && enforced {
		schema, enforced = enforceable(schema)
	} else if t.PlainSchemas {
		schema = plain(tidy(schema))
	}
	if enforced {
		req.Schema = json.RawMessage(schema.Raw)
		return req
	}
	req.System = withInstruction(req.System, "Answer with only JSON that fits this schema:\n"+string(req.Schema))
	if t.API == Messages {
		req.Schema = nil // the others can still be asked for JSON of any shape
	}
	return req
}

// object is a JSON object under change. Unlike a map it keeps the order of its
// keys, in which a model writes its answer, and the precision of its numbers.
type object struct {
	keys   []string
	values map[string]gjson.Result
}

func objectOf(v gjson.Result) *object {
	o := &object{values: map[string]gjson.Result{}}
	if v.IsObject() {
		for key, value := range v.ForEach {
			o.set(key.Str, value)
		}
	}
	return o
}

func (o *object) has(key string) bool { return o.values[key].Exists() }

func (o *object) set(key string, value gjson.Result) {
	if !o.has(key) {
		o.keys = append(o.keys, key)
	}
	o.values[key] = value
}

func (o *object) setRaw(key, raw string) { o.set(key, gjson.Parse(raw)) }

// fill adds the keys of another object that o lacks.
func (o *object) fill(from gjson.Result) {
	other := objectOf(from)
	for _, key := range other.keys {
		if !o.has(key) {
			o.set(key, other.values[key])
		}
	}
}

func (o *object) remove(key string) gjson.Result {
	value := o.values[key]
	delete(o.values, key)
	o.keys = slices.DeleteFunc(o.keys, func(k string) bool { return k == key })
	return value
}

// describe moves the keywords that refused picks into the description, where the
// model still reads them.
func (o *object) describe(refused func(key string, value gjson.Result) bool) {
	var notes []string
	for _, key := range slices.Clone(o.keys) {
		if key != "description" && refused(key, o.values[key]) {
			notes = append(notes, key+": "+o.remove(key).Raw)
		}
	}
	if len(notes) > 0 {
		text := o.values["description"].Str + " (" + strings.Join(notes, ", ") + ")"
		o.setRaw("description", quote(strings.TrimSpace(text)))
	}
}

func (o *object) result() gjson.Result {
	members := make([]string, len(o.keys))
	for i, key := range o.keys {
		members[i] = quote(key) + ":" + o.values[key].Raw
	}
	return gjson.Parse("{" + strings.Join(members, ",") + "}")
}

// rewriteInner replaces each schema directly inside this one.
func (o *object) rewriteInner(rewrite func(gjson.Result) gjson.Result) {
	for _, key := range o.keys {
		switch value := o.values[key]; {
		case slices.Contains([]string{"properties", "$defs", "definitions"}, key):
			named := objectOf(value)
			for _, name := range named.keys {
				named.set(name, rewrite(named.values[name]))
			}
			o.set(key, named.result())
		case slices.Contains([]string{"anyOf", "oneOf", "allOf", "prefixItems", "items"}, key) && value.IsArray():
			members := value.Array()
			for i, member := range members {
				members[i] = rewrite(member)
			}
			o.set(key, listOf(members))
		case key == "items":
			o.set(key, rewrite(value))
		}
	}
}

// types returns the names in "type", which is one or a list.
func (o *object) types() (names []string) {
	for _, name := range o.values["type"].Array() {
		names = append(names, name.Str)
	}
	return names
}

func quote(text string) string { return string(gjson.AppendJSONString(nil, text)) }

func listOf(values []gjson.Result) gjson.Result {
	raws := make([]string, len(values))
	for i, v := range values {
		raws[i] = v.Raw
	}
	return gjson.Parse("[" + strings.Join(raws, ",") + "]")
}

// referred returns what a $ref within the document points at, if anything.
func referred(root gjson.Result, ref string) gjson.Result {
	path, local := strings.CutPrefix(ref, "#")
	if !local {
		return gjson.Result{}
	}
	unescape := strings.NewReplacer("~1", "/", "~0", "~")
	for _, step := range strings.Split(path, "/")[1:] {
		root = root.Get(gjson.Escape(unescape.Replace(step)))
	}
	return root
}

// flatTop makes a tool's schema a plain object with properties. OpenAI and Anthropic
// refuse one with alternatives at the top, as MCP servers often have.
func flatTop(schema gjson.Result) gjson.Result {
	top := objectOf(schema)
	if top.has("$ref") {
		top.fill(referred(schema, top.remove("$ref").Str))
	}
	properties := objectOf(top.values["properties"])
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		for _, branch := range top.values[keyword].Array() {
			if ref := branch.Get("$ref"); ref.Exists() {
				branch = referred(schema, ref.Str)
			}
			addAlternatives(properties, branch.Get("properties"), keyword != "allOf")
		}
	}
	top.describe(func(key string, _ gjson.Result) bool {
		return slices.Contains([]string{"allOf", "anyOf", "oneOf", "not", "enum", "const", "$ref"}, key)
	})
	top.setRaw("type", `"object"`)
	top.set("properties", properties.result())
	return top.result()
}

// addAlternatives adds a branch's properties. With either, one that is there already
// takes both forms, as the tag of a union must.
func addAlternatives(properties *object, more gjson.Result, either bool) {
	for name, schema := range more.ForEach {
		known := properties.values[name.Str]
		switch {
		case !known.Exists():
			properties.set(name.Str, schema)
		case either && known.Raw != schema.Raw:
			properties.setRaw(name.Str, `{"anyOf":[`+known.Raw+`,`+schema.Raw+`]}`)
		}
	}
}

// tidy writes out what JSON Schema lets one leave short: Ollama cannot read a
// schema that is true or false, and OpenAI refuses an array without items.
func tidy(schema gjson.Result) gjson.Result {
	o := objectOf(schema)
	if schema.Type == gjson.False {
		o.setRaw("not", "{}")
	}
	if slices.Contains(o.types(), "array") && !o.has("items") {
		o.setRaw("items", "{}")
	}
	if o.has("required") && !o.values["required"].IsArray() {
		o.remove("required")
	}
	o.rewriteInner(tidy)
	return o.result()
}
