package provider

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// ToolSchema returns a tool's schema as the SDKs take it. The values stay raw,
// which keeps the order of the properties and the precision of numbers.
func ToolSchema(schema json.RawMessage) map[string]any {
	// Both APIs insist on these two, even for a tool without arguments.
	fields := map[string]any{"type": "object", "properties": struct{}{}}
	for key, value := range gjson.ParseBytes(schema).ForEach {
		if key.Str != "type" {
			fields[key.Str] = json.RawMessage(value.Raw)
		}
	}
	return fields
}

// SchemaInPrompt asks for a typed reply in words, where the server cannot enforce it.
func SchemaInPrompt(system string, schema json.RawMessage) string {
	return strings.TrimSpace(system + "\n\nAnswer with only JSON that fits this schema:\n" + string(schema))
}
