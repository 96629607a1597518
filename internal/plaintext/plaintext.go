// Package plaintext turns what a person or another agent says in plain words into a graph's input or a question's answer,
// and values into text for a person.
package plaintext

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/schema"
)

// MessagesField is the field of a state that holds a conversation.
const MessagesField = "messages"

// TakesMessages reports whether an input with this schema can hold a user's message.
func TakesMessages(input json.RawMessage) bool {
	messages := gjson.GetBytes(input, "properties."+MessagesField)
	return messages.Exists() && schema.Check(json.RawMessage(messages.Raw), userMessage("")) == nil
}

// Input returns where text goes in an input with this schema: in a user's message if it has
// messages, and otherwise in its first string field. Without either, field is empty.
func Input(input json.RawMessage, text string) (field string, value json.RawMessage) {
	if TakesMessages(input) {
		return MessagesField, userMessage(text)
	}
	for name, property := range gjson.GetBytes(input, "properties").ForEach {
		if property.Get("type").Str == "string" {
			return name.Str, quote(text)
		}
	}
	return "", nil
}

func userMessage(text string) json.RawMessage {
	return json.RawMessage(`[{"type":"human","content":` + string(quote(text)) + `}]`)
}

// Answer reads text as the answer to a question with this schema. It is JSON if the
// question takes that, and otherwise a string, so 42 can answer either a
// number or a name. Yes and no are true and false where those are expected.
func Answer(answer json.RawMessage, text string) json.RawMessage {
	fits := func(value json.RawMessage) bool { return schema.Check(answer, value) == nil }
	asJSON := json.RawMessage(text)
	asString := quote(text)
	// A faulty object should be refused, and not be taken for text.
	structured := strings.HasPrefix(strings.TrimSpace(text), "{") && gjson.GetBytes(answer, "type").Str != "string"
	if json.Valid(asJSON) && (fits(asJSON) || !fits(asString) || structured) {
		return asJSON
	}
	if TakesBool(answer) {
		switch strings.ToLower(strings.TrimSpace(text)) {
		case "y", "yes", "true":
			return json.RawMessage("true")
		case "n", "no", "false":
			return json.RawMessage("false")
		}
	}
	return asString
}

// TakesBool reports whether a question with this schema asks for a boolean, not just for anything.
func TakesBool(answer json.RawMessage) bool {
	return schema.Check(answer, json.RawMessage("true")) == nil && schema.Check(answer, json.RawMessage("0.5")) != nil
}

// Show returns a value for a person to read: a string as it is, and anything else as JSON.
func Show(value json.RawMessage) string {
	if parsed := gjson.ParseBytes(value); parsed.Type == gjson.String {
		return parsed.Str
	}
	return string(value)
}

func quote(text string) json.RawMessage {
	data, _ := json.Marshal(text) // a string always encodes
	return data
}
