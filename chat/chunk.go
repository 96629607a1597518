package chat

import (
	"errors"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/rawjson"
)

// Chunk is a piece of a reply in the making, and the value of a run's token
// events. It holds one of Text, Reasoning and Call, or it is the Last. Its JSON
// form is LangChain's message chunk.
type Chunk struct {
	_ [0]func() // not comparable, so that it can gain any field

	// MessageID is the ID of the finished reply.
	MessageID string

	Text      string
	Reasoning string
	Call      *CallChunk

	// Last marks the chunk that closes every reply. It has no content.
	Last bool
	// Failed, in the last chunk, says that the call ended in an error, so the
	// chunks so far will not become a message.
	Failed bool
	// Usage, in the last chunk, is what the reply cost.
	Usage Usage
}

// CallChunk is a piece of a tool call. The pieces of parallel calls may interleave.
type CallChunk struct {
	// Index is the call's place in the reply's ToolCalls.
	Index int `json:"index"`
	// ID and Name are set in a call's first piece only.
	ID   string `json:"id,omitempty"`
	Name string `json:"name,omitempty"`
	// Args is the next piece of the arguments' JSON text.
	Args string `json:"args"`
}

// MarshalJSON writes an "ai" message that holds only what is new.
func (c Chunk) MarshalJSON() ([]byte, error) {
	w := struct {
		Type     Role              `json:"type"`
		ID       string            `json:"id"`
		Content  any               `json:"content"`
		Calls    []CallChunk       `json:"tool_call_chunks,omitempty"`
		Position string            `json:"chunk_position,omitempty"`
		Usage    Usage             `json:"usage_metadata,omitzero"`
		Metadata map[string]string `json:"response_metadata,omitempty"`
	}{Type: RoleAssistant, ID: c.MessageID, Content: c.Text, Usage: c.Usage}
	if c.Reasoning != "" {
		// Clients join the blocks that share an index.
		w.Content = []map[string]any{{"type": BlockReasoning, "reasoning": c.Reasoning, "index": 0}}
	}
	if c.Call != nil {
		w.Calls = []CallChunk{*c.Call}
	}
	if c.Last {
		w.Position = "last"
	}
	if c.Failed {
		w.Metadata = map[string]string{"finish_reason": "error"}
	}
	return rawjson.Marshal(w)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (c *Chunk) UnmarshalJSON(data []byte) error { return unmarshal(data, c, decodeChunk) }

func decodeChunk(v gjson.Result) (c Chunk, err error) {
	if !v.IsObject() {
		return c, errors.New("a chunk must be an object")
	}
	c = Chunk{
		MessageID: v.Get("id").Str,
		Text:      v.Get("content").Str,
		Reasoning: v.Get("content.0.reasoning").Str,
		Last:      v.Get("chunk_position").Str == "last",
		Failed:    v.Get("response_metadata.finish_reason").Str == "error",
	}
	if call := v.Get("tool_call_chunks.0"); call.Exists() {
		c.Call = &CallChunk{int(call.Get("index").Int()), call.Get("id").Str, call.Get("name").Str, call.Get("args").Str}
	}
	c.Usage, err = decodeUsage(v.Get("usage_metadata"))
	return c, err
}
