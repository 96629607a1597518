package chat

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/toolcall"
)

// unfolded returns a conversation from elsewhere with its calls in ToolCalls and each
// result in a message of its own. Anthropic has both as blocks of the content, and
// older versions of LangChain have the calls in additional_kwargs.
func unfolded(messages []Message) []Message {
	out := make([]Message, 0, len(messages))
	for _, m := range messages {
		switch {
		case !isFolded(m):
			out = append(out, m)
		case m.Role == RoleAssistant:
			out = append(out, withCallsUnfolded(m))
		default:
			out = append(out, withResultsUnfolded(m)...)
		}
	}
	return out
}

func isFolded(m Message) bool {
	if m.Role == RoleAssistant {
		return len(m.ToolCalls) == 0 && (slices.ContainsFunc(m.Blocks, isCallBlock) || len(callsInExtra(m)) > 0)
	}
	return m.Role == RoleUser && slices.ContainsFunc(m.Blocks, isResultBlock)
}

func isCallBlock(b Block) bool   { return b.Type == "tool_use" || b.Type == "tool_call" }
func isResultBlock(b Block) bool { return b.Type == "tool_result" }

// field returns one of the block's other JSON fields.
func (b Block) field(key string) gjson.Result { return gjson.ParseBytes(b.Extra[key]) }

// callsInExtra returns none if the field holds something else, as Extra is the user's.
func callsInExtra(m Message) []ToolCall {
	list := gjson.ParseBytes(m.Extra["tool_calls"])
	calls, err := decodeCalls(list, gjson.Result{})
	if err != nil || !list.Get("0.function").IsObject() {
		return nil
	}
	return calls
}

func withCallsUnfolded(m Message) Message {
	if !slices.ContainsFunc(m.Blocks, isCallBlock) {
		m.ToolCalls = callsInExtra(m)
		m.Extra = maps.Clone(m.Extra)
		delete(m.Extra, "tool_calls")
		return m
	}
	blocks := m.Blocks
	m.Blocks = nil
	m.ToolCalls = nil
	for _, b := range blocks {
		if !isCallBlock(b) {
			b.CallsBefore = len(m.ToolCalls)
			m.Blocks = append(m.Blocks, b)
			continue
		}
		args := cmp.Or(b.field("input").String(), b.field("args").String())
		m.ToolCalls = append(m.ToolCalls, ToolCall{ID: b.field("id").Str, Name: b.field("name").Str, Args: json.RawMessage(args)})
	}
	return m
}

func withResultsUnfolded(m Message) (out []Message) {
	var others []Block
	for _, b := range m.Blocks {
		if !isResultBlock(b) {
			others = append(others, b)
			continue
		}
		result := Message{Role: RoleTool, ToolCallID: b.field("tool_use_id").Str, IsError: b.field("is_error").Bool()}
		if content := b.field("content"); result.decodeContent(content) != nil {
			// It has no form that Anthropic takes, so the model gets the JSON.
			result.Content = content.Raw
			result.Blocks = nil
		}
		if m.ID != "" {
			// Derived, so that the same input again replaces this one.
			result.ID = fmt.Sprintf("%s-result-%d", m.ID, len(out)+1)
		}
		out = append(out, result)
	}
	m.Blocks = others
	if len(others) > 0 || m.Content != "" {
		out = append(out, m)
	}
	return out
}

// withDistinctCalls gives an id to each call that has none, or that of another call
// in its message, and to the result that is next in line for it.
func withDistinctCalls(messages []Message) []Message {
	type openCall struct{ given, id, name string }
	var open []openCall
	out := slices.Clone(messages)
	for i, m := range out {
		if len(m.ToolCalls) > 0 {
			out[i].ToolCalls = distinctCalls(m)
			open = nil
			for j, c := range out[i].ToolCalls {
				open = append(open, openCall{m.ToolCalls[j].ID, c.ID, c.Name})
			}
		}
		if m.Role != RoleTool {
			continue
		}
		answers := func(c openCall) bool { return m.ToolCallID == c.given || m.ToolCallID == c.id || m.ToolCallID == "" }
		at := slices.IndexFunc(open, func(c openCall) bool { return answers(c) && c.name == m.Name })
		if at < 0 {
			at = slices.IndexFunc(open, answers)
		}
		if at >= 0 {
			out[i].ToolCallID = open[at].id
			open = slices.Delete(open, at, at+1)
		}
	}
	return out
}

// distinctCalls derives the new ids, so that a stored message gets the same each time.
func distinctCalls(m Message) []ToolCall {
	calls := slices.Clone(m.ToolCalls)
	var ids toolcall.IDs
	for i, call := range calls {
		calls[i].ID = ids.Take(call.ID, func() string {
			return fmt.Sprintf("call_%.8x_%d", sha256.Sum256([]byte(m.ID+call.Name)), i)
		})
	}
	return calls
}

// withDistinctIDs keeps each message of a history whose ids repeat. In other input,
// a repeated id means to replace the message.
func withDistinctIDs(history []Message) []Message {
	out := slices.Clone(history)
	seen := map[string]int{}
	for i, m := range history {
		if m.ID == "" || m.Role == roleRemove {
			continue
		}
		seen[m.ID]++
		if n := seen[m.ID]; n > 1 {
			out[i].ID = fmt.Sprintf("%s-repeat-%d", m.ID, n)
		}
	}
	return out
}

// isWrapped reports whether a message has the form of LangChain's messages_to_dict,
// which keeps the fields under "data".
func isWrapped(v gjson.Result) bool {
	return v.IsObject() && !v.Get("content").Exists() && v.Get("data.content").Exists()
}
