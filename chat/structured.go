package chat

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/schema"
)

// Structured asks the model for a value of type T. The schema comes from T's
// json tags, with descriptions from `jsonschema:"..."` tags; a type can give its
// own with a method JSONSchema() json.RawMessage.
//
// A reply that does not fit goes back to the model once, with the reason. If the
// next does not fit either, the error is [ErrBadOutput]. The returned message is
// the last reply, with the Usage of both.
func Structured[T any](ctx context.Context, model Model, req Request) (T, Message, error) {
	var zero T
	req.Schema = schema.For(reflect.TypeFor[T]())
	// Providers only take an object at the top.
	wrapped := gjson.GetBytes(req.Schema, "type").Str != "object"
	if wrapped {
		req.Schema = fmt.Appendf(nil, `{"type":"object","properties":{"value":%s},"required":["value"],"additionalProperties":false}`, req.Schema)
	}
	if len(req.Tools) > 0 && req.ToolChoice == "" {
		req.ToolChoice = NoTool
	}
	var spent Usage
	for attempt := 1; ; attempt++ {
		reply, err := model.Generate(ctx, req)
		spent = spent.Add(reply.Usage)
		reply.Usage = spent
		if err != nil {
			return zero, reply, err
		}
		value, err := parseOutput[T](reply.Text(), req.Schema, wrapped)
		if err == nil {
			return value, reply, nil
		}
		if attempt == 2 {
			return zero, reply, &Error{Kind: ErrBadOutput, Provider: reply.Provider, Model: reply.Model, Detail: err.Error(), Err: err}
		}
		correction := fmt.Sprintf("That reply cannot be used: %v\nAnswer again, with only JSON that fits this schema:\n%s", err, req.Schema)
		req.Messages = slices.Concat(req.Messages, []Message{reply, User(correction)})
	}
}

func parseOutput[T any](text string, shape json.RawMessage, wrapped bool) (value T, err error) {
	text = strings.TrimSpace(text)
	// A model that is not held to the schema tends to write a Markdown code block.
	if inner, fenced := strings.CutPrefix(text, "```"); fenced {
		text = strings.TrimSuffix(strings.TrimPrefix(inner, "json"), "```")
	}
	if err := schema.Check(shape, []byte(text)); err != nil {
		return value, err
	}
	if wrapped {
		text = gjson.Get(text, "value").Raw
	}
	err = json.Unmarshal([]byte(text), &value)
	return value, err
}
