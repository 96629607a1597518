package openai

import (
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/fit"
)

// object is a part of a request that is built as JSON, so that what the SDK has no
// type for can stand beside it.
type object = map[string]any

// instructions joins the system prompt and the system messages at the start, since
// many chat templates allow only one. It also returns the other messages.
func (r request) instructions() (system string, rest []chat.Message) {
	system = r.System
	rest = r.Messages
	for len(rest) > 0 && rest[0].Role == chat.RoleSystem {
		if system != "" {
			system += "\n\n"
		}
		system += linesOf(rest[0])
		rest = rest[1:]
	}
	return system, rest
}

func onlyText(m chat.Message) bool {
	return !slices.ContainsFunc(m.Blocks, func(b chat.Block) bool { return !fit.IsText(b) })
}

// linesOf joins a message's text into the one string that every server takes.
func linesOf(m chat.Message) string {
	var lines []string
	for _, b := range m.Blocks {
		if fit.IsText(b) {
			lines = append(lines, b.Text)
		}
	}
	return strings.Join(lines, "\n")
}

// resultText spells out a failure, for which neither API has a flag.
func resultText(m chat.Message) string {
	text := linesOf(m)
	if m.IsError && !strings.HasPrefix(strings.ToLower(text), "error") {
		return "Error: " + text
	}
	return text
}

// location returns an attachment's URL, or its data as one.
func location(b chat.Block) string {
	if len(b.Data) == 0 {
		return b.URL
	}
	return "data:" + b.MIMEType + ";base64," + base64.StdEncoding.EncodeToString(b.Data)
}

// fileName makes up for a missing name, from which OpenAI reads the type.
func fileName(b chat.Block) string {
	switch {
	case b.Filename != "":
		return b.Filename
	case b.MIMEType == "application/pdf":
		return "file.pdf"
	}
	return "file"
}

func functionOf(t chat.Tool) object {
	function := object{"name": t.Name, "parameters": t.Schema}
	if t.Description != "" {
		function["description"] = t.Description
	}
	return function
}

// toolChoice returns the "tool_choice" of a request, in which named is the form for one tool.
func toolChoice(choice string, named object) any {
	switch choice {
	case chat.AnyTool:
		return "required"
	case chat.NoTool:
		return "none"
	}
	return named
}

// allowsStrict reports whether OpenAI can enforce the schema: it refuses a strict
// one with an optional property, an open object or a value without a type.
func allowsStrict(s gjson.Result) bool {
	for _, keyword := range []string{"allOf", "oneOf", "not", "if", "patternProperties", "prefixItems", "contentEncoding"} {
		if s.Get(keyword).Exists() {
			return false
		}
	}
	kind := s.Get("type").Raw
	properties := s.Get("properties").Map()
	switch {
	case kind == "" && !s.Get("anyOf").Exists() && !s.Get("$ref").Exists(),
		strings.Contains(kind, `"array"`) && !s.Get("items").Exists(),
		strings.Contains(kind, `"object"`) && (s.Get("additionalProperties").Raw != "false" || len(s.Get("required").Array()) != len(properties)):
		return false
	}
	inner := slices.Concat(s.Get("anyOf").Array(), s.Get("items").Array())
	inner = slices.AppendSeq(slices.AppendSeq(inner, maps.Values(properties)), maps.Values(s.Get("$defs").Map()))
	return !slices.ContainsFunc(inner, func(s gjson.Result) bool { return !allowsStrict(s) })
}

// withExtra adds the tools and the rest of Extra to the fields of a request.
func (r request) withExtra(fields object, tools []any) object {
	for key, value := range r.extra {
		fields[key] = value
	}
	delete(fields, "tools")
	if len(tools) > 0 {
		fields["tools"] = tools
	}
	return fields
}
