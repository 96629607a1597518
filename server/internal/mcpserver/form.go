package mcpserver

import (
	"encoding/json"
	"fmt"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/internal/apiclient"
	"github.com/heddle/heddle/internal/plaintext"
	"github.com/heddle/heddle/internal/state"
)

// form is a question as elicitation can ask it: an object of strings, numbers and booleans.
type form struct {
	question apiclient.Question
	kind     formKind
	schema   json.RawMessage
}

type formKind int

const (
	// asObject is filled in with the answer itself.
	asObject formKind = iota
	// asValue has the answer in its one field, and asText has words that must be read as one.
	asValue
	asText
)

const approvalForm = `{"type":"object","required":["approve"],"properties":{` +
	`"approve":{"type":"boolean","description":"Whether the call may run"},` +
	`"reason":{"type":"string","description":"Why not, for the model"}}}`

func formsOf(questions []apiclient.Question) sdk.InputRequestMap {
	forms := sdk.InputRequestMap{}
	for _, q := range questions {
		forms[q.ID] = &sdk.ElicitParams{Mode: "form", Message: q.InWords(), RequestedSchema: formOf(q).schema}
	}
	return forms
}

func formOf(q apiclient.Question) form {
	oneField := func(schema string) json.RawMessage {
		return fmt.Appendf(nil, `{"type":"object","required":["answer"],"properties":{"answer":%s}}`, schema)
	}
	schema := gjson.ParseBytes(q.AnswerSchema())
	switch {
	case q.Name == agent.ApprovalName:
		return form{q, asObject, json.RawMessage(approvalForm)}
	case isPrimitive(schema):
		return form{q, asValue, oneField(schema.Raw)}
	case isFlat(schema):
		return form{q, asObject, json.RawMessage(schema.Get("{type,properties,required}").Raw)}
	}
	about, _ := state.Marshal("Text, or JSON that fits " + schema.Raw) // a string always encodes
	return form{q, asText, oneField(`{"type":"string","description":` + string(about) + `}`)}
}

func isPrimitive(schema gjson.Result) bool {
	return slices.Contains([]string{"string", "number", "integer", "boolean"}, schema.Get("type").Str)
}

func isFlat(schema gjson.Result) bool {
	properties := schema.Get("properties").Map()
	for _, property := range properties {
		if !isPrimitive(property) {
			return false
		}
	}
	return schema.Get("type").Str == "object" && len(properties) > 0
}

// answer returns nil if the form, which may be missing, leaves the question waiting.
func (f form) answer(filled *sdk.ElicitResult) (json.RawMessage, error) {
	switch {
	case filled == nil:
		return nil, nil
	case filled.Action == "decline" && f.question.Name == agent.ApprovalName:
		return json.RawMessage("false"), nil
	case filled.Action != "accept":
		return nil, nil
	case f.kind == asValue:
		return state.Marshal(filled.Content["answer"])
	case f.kind == asText:
		text, _ := filled.Content["answer"].(string)
		return plaintext.Answer(f.question.AnswerSchema(), text), nil
	}
	return state.Marshal(filled.Content)
}
