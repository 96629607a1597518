package chat

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/rawjson"
)

// Tool describes a tool to a model.
type Tool struct {
	Name, Description string
	// Schema is the JSON Schema of the arguments, an object. Nil means none.
	Schema json.RawMessage
}

// ToolCall is a model's request to run a tool.
type ToolCall struct {
	ID, Name string
	// Args is a JSON object, or nil if BadArgs is set.
	Args json.RawMessage
	// BadArgs is what the model wrote when that was not a JSON object. Do not run
	// the tool: answer with a [ToolError], so that the model can try again.
	BadArgs string
	// Extra holds provider fields that go back with the call, such as a signature.
	Extra map[string]json.RawMessage
}

// canonical compacts the arguments, or moves them to BadArgs.
func (c ToolCall) canonical() ToolCall {
	args := bytes.TrimSpace(c.Args)
	var compact bytes.Buffer
	switch {
	case len(args) == 0 && c.BadArgs != "":
		c.Args = nil
	case len(args) == 0, string(args) == "null":
		c.Args = json.RawMessage(`{}`)
		c.BadArgs = ""
	case args[0] == '{' && json.Compact(&compact, args) == nil:
		c.Args = compact.Bytes()
		c.BadArgs = ""
	default:
		c.BadArgs = string(c.Args)
		c.Args = nil
	}
	return c
}

type wireCall struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Args  any    `json:"args"`
	Type  string `json:"type"`
	Error string `json:"error,omitempty"`
	// Index is where an invalid call stood among all the message's calls.
	Index *int                       `json:"index,omitempty"`
	Extra map[string]json.RawMessage `json:"extras,omitempty"`
}

func (c ToolCall) wire() wireCall {
	w := wireCall{ID: c.ID, Name: c.Name, Args: c.Args, Type: "tool_call", Extra: c.Extra}
	if c.BadArgs != "" {
		w.Args = c.BadArgs
		w.Type = "invalid_tool_call"
		w.Error = "the arguments are not a JSON object"
	}
	return w
}

// MarshalJSON writes LangChain's tool_call or, with BadArgs, its invalid_tool_call.
func (c ToolCall) MarshalJSON() ([]byte, error) { return rawjson.Marshal(c.canonical().wire()) }

// UnmarshalJSON reads a tool call in LangChain's form or OpenAI's.
func (c *ToolCall) UnmarshalJSON(data []byte) error { return unmarshal(data, c, decodeCall) }

func decodeCall(v gjson.Result) (c ToolCall, err error) {
	if !v.IsObject() {
		return c, errors.New(`a tool call must be an object with "id", "name" and "args"`)
	}
	var args gjson.Result
	for key, value := range v.ForEach {
		switch key.Str {
		case "id":
			err = readString(&c.ID, key.Str, value)
		case "name":
			err = readString(&c.Name, key.Str, value)
		case "args":
			args = value
		case "function":
			args = value.Get("arguments")
			err = readString(&c.Name, "name", value.Get("name"))
		case "extras":
			err = keepAll(&c.Extra, key.Str, value)
		}
		if err != nil {
			return c, err
		}
	}
	if args.IsObject() {
		c.Args = json.RawMessage(args.Raw)
		return c, nil
	}
	c.Args = json.RawMessage(args.String())
	return c.canonical(), nil
}

// decodeCalls merges LangChain's two lists back into the order of the calls.
func decodeCalls(valid, invalid gjson.Result) (calls []ToolCall, err error) {
	for _, list := range []gjson.Result{valid, invalid} {
		if list.Type == gjson.Null {
			continue
		}
		if !list.IsArray() {
			return nil, errors.New(`"tool_calls" and "invalid_tool_calls" must be lists`)
		}
		for _, item := range list.ForEach {
			call, err := decodeCall(item)
			if err != nil {
				return nil, err
			}
			at := len(calls)
			if call.BadArgs != "" {
				if index := item.Get("index"); index.Type == gjson.Number {
					at = min(at, max(0, int(index.Int())))
				}
			}
			calls = slices.Insert(calls, at, call)
		}
	}
	return calls, nil
}

// PairResults returns the conversation with exactly one result right after each
// tool call, as providers demand. A call that was never answered, because its run
// was cancelled, gets an error result that says so. A result without a call is
// left out, and a call without an id of its own gets one. Models made by [NewModel]
// do this to every request.
func PairResults(messages []Message) []Message {
	messages = withDistinctCalls(messages)
	// Some servers reuse call ids, so a result belongs to the latest such call.
	type slot struct{ message, call int }
	latest := map[string]slot{}
	results := map[slot]int{}
	for i, m := range messages {
		for j, c := range m.ToolCalls {
			latest[c.ID] = slot{i, j}
		}
		if at, ok := latest[m.ToolCallID]; ok && m.Role == RoleTool {
			results[at] = i
		}
	}
	paired := make([]Message, 0, len(messages))
	for i, m := range messages {
		if m.Role == RoleTool {
			continue
		}
		paired = append(paired, m)
		for j, c := range m.ToolCalls {
			if at, ok := results[slot{i, j}]; ok {
				paired = append(paired, messages[at])
			} else {
				paired = append(paired, ToolError(c, cancelledResult))
			}
		}
	}
	return paired
}

const cancelledResult = "This call was cancelled before it gave a result. It may or may not have taken effect."
