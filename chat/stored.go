package chat

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"
)

// readTextMessage is a shortcut for the commonest stored message: a user's or a model's with only
// an id and text, exactly as MarshalJSON writes it. It reports false for any other JSON, valid or not.
//
// Without it the cold load of benchmark W3 (docs/performance.md) takes about a third more
// processor time. Reading into a small struct, or gjson without validation, wins back only half of that.
func readTextMessage(data []byte) (Message, bool) {
	role := RoleUser
	rest, ok := bytes.CutPrefix(data, []byte(`{"type":"human","id":`))
	if !ok {
		role = RoleAssistant
		rest, ok = bytes.CutPrefix(data, []byte(`{"type":"ai","id":`))
	}
	if !ok {
		return Message{}, false
	}
	rest, ok = bytes.CutSuffix(rest, []byte(`}`))
	if !ok {
		return Message{}, false
	}
	quotedID, quotedContent, _ := bytes.Cut(rest, []byte(`,"content":`))
	// If the message has any other field, one of the two is more than a string.
	id, isID := unquote(quotedID)
	content, isContent := unquote(quotedContent)
	return Message{Role: role, ID: id, Content: content}, isID && isContent
}

// unquote returns the text of a JSON string, and whether quoted is exactly one valid string.
func unquote(quoted []byte) (string, bool) {
	var buffer [1024]byte // spares a short text an allocation
	text, err := jsontext.AppendUnquote(buffer[:0], quoted)
	return string(text), err == nil
}
