package anthropic

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

var enforcedFormats = []string{"date-time", "time", "date", "duration", "email", "hostname", "uri", "ipv4", "ipv6", "uuid"}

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

// enforceable cuts a schema down to the keywords that the API accepts for a reply,
// and moves the others into the description, where the model still reads them. The
// SDK's own version fails on a list of types and loses the order of properties.
func enforceable(schema json.RawMessage) json.RawMessage {
	return json.RawMessage(cutDown(gjson.ParseBytes(schema)))
}

func cutDown(s gjson.Result) string {
	if !s.IsObject() {
		return s.Raw
	}
	var fields, notes []string
	for key, value := range s.ForEach {
		text := value.Raw
		switch name := key.Str; {
		case name == "description", name == "$schema":
			continue
		case name == "properties", name == "$defs":
			text = "{" + cutDownEach(value) + "}"
		case name == "anyOf", name == "allOf":
			text = "[" + cutDownEach(value) + "]"
		case name == "oneOf" && !s.Get("anyOf").Exists():
			key.Raw, text = `"anyOf"`, "["+cutDownEach(value)+"]"
		case name == "items":
			text = cutDown(value)
		case slices.Contains([]string{"type", "title", "required", "enum", "const", "$ref", "additionalProperties"}, name),
			name == "format" && slices.Contains(enforcedFormats, value.Str),
			name == "minItems" && value.Int() <= 1:
		default:
			notes = append(notes, name+": "+text)
			continue
		}
		fields = append(fields, key.Raw+":"+text)
	}
	if strings.Contains(s.Get("type").Raw, `"object"`) && !s.Get("additionalProperties").Exists() {
		fields = append(fields, `"additionalProperties":false`)
	}
	description := s.Get("description").Str
	if len(notes) > 0 {
		description = strings.TrimSpace(description + " (" + strings.Join(notes, ", ") + ")")
	}
	if description != "" {
		fields = append(fields, string(gjson.AppendJSONString([]byte(`"description":`), description)))
	}
	return "{" + strings.Join(fields, ",") + "}"
}

// cutDownEach rewrites the members of an object or a list of schemas.
func cutDownEach(schemas gjson.Result) string {
	var members []string
	for key, value := range schemas.ForEach {
		if schemas.IsObject() {
			members = append(members, key.Raw+":"+cutDown(value))
		} else {
			members = append(members, cutDown(value))
		}
	}
	return strings.Join(members, ",")
}
