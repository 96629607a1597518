package chat

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/rawjson"
)

type wireMessage struct {
	Type       Role                       `json:"type"`
	ID         string                     `json:"id,omitempty"`
	Name       string                     `json:"name,omitempty"`
	Content    any                        `json:"content"`
	Calls      []wireCall                 `json:"tool_calls,omitempty"`
	BadCalls   []wireCall                 `json:"invalid_tool_calls,omitempty"`
	ToolCallID string                     `json:"tool_call_id,omitempty"`
	Status     string                     `json:"status,omitempty"`
	Artifact   json.RawMessage            `json:"artifact,omitempty"`
	Usage      Usage                      `json:"usage_metadata,omitzero"`
	Metadata   json.RawMessage            `json:"response_metadata,omitempty"`
	Extra      map[string]json.RawMessage `json:"additional_kwargs,omitempty"`
}

// MarshalJSON writes the message in LangChain's shape. The zero Message is null.
func (m Message) MarshalJSON() ([]byte, error) {
	if m.Role == "" && reflect.ValueOf(m).IsZero() {
		return []byte("null"), nil
	}
	if err := m.check(); err != nil {
		return nil, fmt.Errorf("chat: %w", err)
	}
	m = m.canonical()
	w := wireMessage{
		Type:       m.Role,
		ID:         m.ID,
		Name:       m.Name,
		Content:    m.Content,
		ToolCallID: m.ToolCallID,
		Artifact:   m.Artifact,
		Usage:      m.Usage,
		Extra:      m.Extra,
	}
	if m.Blocks != nil {
		w.Content = m.Blocks
	}
	for i, c := range m.ToolCalls {
		if call := c.wire(); c.BadArgs == "" {
			w.Calls = append(w.Calls, call)
		} else {
			call.Index = &i
			w.BadCalls = append(w.BadCalls, call)
		}
	}
	if m.IsError {
		w.Status = "error"
	} else if m.Role == RoleTool {
		w.Status = "success"
	}
	if m.Provider != "" || m.Model != "" || m.StopReason != "" || len(m.Metadata) > 0 {
		var err error
		w.Metadata, err = marshalWith(struct {
			Provider   string `json:"model_provider,omitempty"`
			Model      string `json:"model_name,omitempty"`
			StopReason string `json:"finish_reason,omitempty"`
		}{m.Provider, m.Model, m.StopReason}, m.Metadata)
		if err != nil {
			return nil, err
		}
	}
	return rawjson.Marshal(w)
}

// check holds for all that is written and all that is read, so that whatever is
// saved can be loaded.
func (m Message) check() error {
	switch m.Role {
	case RoleSystem, RoleUser, RoleAssistant:
		return nil
	case RoleTool:
		if m.ToolCallID == "" {
			return errors.New(`a tool message needs a "tool_call_id"`)
		}
		return nil
	case "":
		return errors.New(`a message needs a "type" or "role": human, ai, system or tool`)
	}
	return fmt.Errorf("unknown message type %.40q: use human, ai, system or tool", m.Role)
}

// UnmarshalJSON reads LangChain's shape, also as messages_to_dict writes it, OpenAI's
// {"role", "content"}, a pair [role, content], or a bare string, which is a user's
// message. Unknown fields go into Extra.
func (m *Message) UnmarshalJSON(data []byte) error {
	if text, ok := readTextMessage(data); ok {
		*m = text
		return nil
	}
	return unmarshal(data, m, func(v gjson.Result) (Message, error) {
		decoded, err := decodeMessage(v)
		if err != nil {
			return decoded, err
		}
		return decoded, decoded.check()
	})
}

// JSONSchema describes the JSON that a Message reads.
func (Message) JSONSchema() json.RawMessage {
	return json.RawMessage(`{"title":"Message","type":["object","string","array"],"properties":{` +
		`"type":{"type":"string"},"role":{"type":"string"},"content":{"type":["string","array","null"]}}}`)
}

func decodeMessage(v gjson.Result) (Message, error) {
	switch {
	case v.IsObject():
		return decodeFields(v)
	case v.Type == gjson.String:
		return User(v.Str), nil
	case v.IsArray():
		if pair := v.Array(); len(pair) == 2 && pair[0].Type == gjson.String {
			m := Message{Role: roleNamed(pair[0].Str)}
			err := m.decodeContent(pair[1])
			return m, err
		}
	}
	return Message{}, errors.New(`a message must be a string or an object such as {"role":"user","content":"hi"}`)
}

func decodeFields(v gjson.Result) (m Message, err error) {
	var kind, role string
	var calls, badCalls gjson.Result
	for key, value := range v.ForEach {
		switch key.Str {
		case "lc":
			return decodeConstructor(v)
		case "type":
			kind = value.String()
		case "data":
			if isWrapped(v) {
				return decodeWrapped(v)
			}
			keep(&m.Extra, key.Str, value)
		case "role":
			role = value.String()
		case "id":
			if value.IsArray() && v.Get("lc").Exists() {
				return decodeConstructor(v)
			}
			err = readString(&m.ID, key.Str, value)
		case "name":
			err = readString(&m.Name, key.Str, value)
		case "content":
			err = m.decodeContent(value)
		case "tool_calls":
			calls = value
		case "invalid_tool_calls":
			badCalls = value
		case "tool_call_id":
			err = readString(&m.ToolCallID, key.Str, value)
		case "status":
			m.IsError = value.Str == "error"
		case "artifact":
			if value.Type != gjson.Null {
				m.Artifact = json.RawMessage(value.Raw)
			}
		case "usage_metadata":
			m.Usage, err = decodeUsage(value)
		case "response_metadata":
			err = m.decodeMetadata(value)
		case "additional_kwargs":
			err = keepAll(&m.Extra, key.Str, value)
		case "tool_call_chunks", "chunk_position", "example": // LangChain's own bookkeeping
		default:
			keep(&m.Extra, key.Str, value)
		}
		if err != nil {
			return m, err
		}
	}
	m.Role = roleNamed(cmp.Or(role, kind))
	m.ToolCalls, err = decodeCalls(calls, badCalls)
	return m, err
}

// decodeConstructor reads what JSON.stringify makes of a LangChain.js message:
// {"lc":1, "id":[..., "HumanMessage"], "kwargs":{...}}.
func decodeConstructor(v gjson.Result) (Message, error) {
	class := v.Get("id").Array()
	fields := v.Get("kwargs")
	if len(class) == 0 || !fields.IsObject() || fields.Get("lc").Exists() {
		return Message{}, errors.New(`a message with "lc" needs its class in "id" and its fields in "kwargs"`)
	}
	m, err := decodeFields(fields)
	m.Role = cmp.Or(m.Role, roleNamed(class[len(class)-1].Str))
	return m, err
}

// decodeWrapped reads {"type":"human", "data":{...}}.
func decodeWrapped(v gjson.Result) (Message, error) {
	m, err := decodeFields(v.Get("data"))
	m.Role = cmp.Or(m.Role, roleNamed(cmp.Or(v.Get("role").Str, v.Get("type").Str)))
	return m, err
}

// roleRemove marks input that deletes a message. No stored message has it.
const roleRemove Role = "remove"

func roleNamed(name string) Role {
	switch name {
	case "human", "user", "HumanMessage":
		return RoleUser
	case "ai", "assistant", "AIMessage", "AIMessageChunk":
		return RoleAssistant
	case "system", "developer", "SystemMessage":
		return RoleSystem
	case "tool", "ToolMessage":
		return RoleTool
	case "RemoveMessage":
		return roleRemove
	}
	return Role(name)
}

func (m *Message) decodeContent(v gjson.Result) error {
	if v.Type == gjson.String || v.Type == gjson.Null {
		m.Content = v.Str
		return nil
	}
	if !v.IsArray() {
		return errors.New(`"content" must be a string or a list of blocks`)
	}
	m.Blocks = []Block{}
	for _, item := range v.ForEach {
		b, err := decodeBlock(item)
		if err != nil {
			return err
		}
		m.Blocks = append(m.Blocks, b)
	}
	return nil
}

func (m *Message) decodeMetadata(v gjson.Result) error {
	if v.Type == gjson.Null {
		return nil
	}
	if !v.IsObject() {
		return errors.New(`"response_metadata" must be an object`)
	}
	for key, value := range v.ForEach {
		switch named := value.Str != ""; {
		case named && key.Str == "model_provider":
			m.Provider = strings.Clone(value.Str)
		case named && key.Str == "model_name":
			m.Model = strings.Clone(value.Str)
		case named && key.Str == "finish_reason":
			m.StopReason = strings.Clone(value.Str)
		default:
			keep(&m.Metadata, key.Str, value)
		}
	}
	return nil
}

// MarshalJSON writes LangChain's usage_metadata.
func (u Usage) MarshalJSON() ([]byte, error) {
	out := fmt.Appendf(nil, `{"input_tokens":%d,"output_tokens":%d,"total_tokens":%d`, u.InputTokens, u.OutputTokens, u.Total())
	if u.CacheReadTokens != 0 || u.CacheWriteTokens != 0 {
		out = fmt.Appendf(out, `,"input_token_details":{"cache_read":%d,"cache_creation":%d}`, u.CacheReadTokens, u.CacheWriteTokens)
	}
	if u.ReasoningTokens != 0 {
		out = fmt.Appendf(out, `,"output_token_details":{"reasoning":%d}`, u.ReasoningTokens)
	}
	return append(out, '}'), nil
}

// UnmarshalJSON reads LangChain's usage_metadata.
func (u *Usage) UnmarshalJSON(data []byte) error { return unmarshal(data, u, decodeUsage) }

func decodeUsage(v gjson.Result) (u Usage, err error) {
	if v.Type != gjson.Null && !v.IsObject() {
		return u, errors.New(`"usage_metadata" must be an object`)
	}
	for key, value := range v.ForEach {
		switch key.Str {
		case "input_tokens":
			u.InputTokens = int(value.Int())
		case "output_tokens":
			u.OutputTokens = int(value.Int())
		case "input_token_details":
			u.CacheReadTokens = int(value.Get("cache_read").Int())
			u.CacheWriteTokens = int(value.Get("cache_creation").Int())
		case "output_token_details":
			u.ReasoningTokens = int(value.Get("reasoning").Int())
		}
	}
	return u, nil
}
