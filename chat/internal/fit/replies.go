package fit

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
)

// Keys of a block's Extra, and their values, by which a reply says where it came from.
const (
	// SourceKey names the field of Chat Completions that held the block, or is FromResponses.
	SourceKey = "source"
	// FromResponses marks an item of the Responses API.
	FromResponses = "responses"
	// DetailsKey holds OpenRouter's reasoning_details.
	DetailsKey = "reasoning_details"
)

// ReasoningFields are where compatible servers put a model's reasoning.
var ReasoningFields = []string{"reasoning_content", "reasoning"}

// Field returns a string from a block's Extra.
func Field(b chat.Block, key string) string { return gjson.ParseBytes(b.Extra[key]).Str }

// fitReplies leaves in each reply its text, and what only this target can read.
func (t Target) fitReplies(messages []chat.Message, withTools bool) {
	whole := wholeServerCalls(messages)
	for i, m := range messages {
		if m.Role != chat.RoleAssistant {
			continue
		}
		var kept []chat.Block
		for _, b := range m.Blocks {
			switch id := serverCallID(b); {
			case b.Type == chat.BlockText && t.NoReasoning:
				b.Extra = maps.Clone(b.Extra)
				delete(b.Extra, "citations")
				kept = append(kept, b)
			case b.Type == chat.BlockText:
				kept = append(kept, b)
			case b.Type == chat.BlockImage, b.Type == chat.BlockFile:
				kept = append(kept, note(b, "a reply cannot be sent back with it"))
			case t.API == Messages && id != "" && !whole[id]:
			case !t.NoReasoning && t.reads(m, b, withTools):
				kept = append(kept, b)
			}
		}
		m.Blocks = withoutLastThought(kept, len(m.ToolCalls), t.API)
		if t.API == Completions && t.ReasoningField != "" && withTools {
			m.Blocks = withReasoningIn(t.ReasoningField, m)
		}
		messages[i] = m
	}
}

// reads reports whether a block other than text or an attachment is the target's own.
func (t Target) reads(m chat.Message, b chat.Block, withTools bool) bool {
	source := Field(b, SourceKey)
	switch t.API {
	case Completions:
		known := slices.Contains(ReasoningFields, source) || b.Extra[DetailsKey] != nil
		return withTools && b.Type == chat.BlockReasoning && known
	case Responses:
		// Nothing is stored on the server, so reasoning is of use only with its content.
		return source == FromResponses && (b.Type != chat.BlockReasoning || b.Signature != "")
	}
	// A history in Anthropic's own form names no provider.
	unnamed := m.Provider == "" && source == ""
	switch b.Type {
	case "tool_call", "tool_use": // these repeat ToolCalls
		return false
	case chat.BlockReasoning:
		return b.Signature != "" && (m.Provider == "anthropic" || unnamed)
	}
	return m.Provider == "anthropic" || unnamed && (isThought(b) || serverCallID(b) != "")
}

func isThought(b chat.Block) bool {
	return b.Type == chat.BlockReasoning || b.Type == "redacted_thinking"
}

// withoutLastThought drops reasoning that led to nothing, as in a reply that was
// cut off. Anthropic and the Responses API refuse it.
func withoutLastThought(blocks []chat.Block, calls int, api API) []chat.Block {
	if calls > 0 && api == Completions {
		return blocks
	}
	end := len(blocks)
	for end > 0 && blocks[end-1].CallsBefore >= calls && (isThought(blocks[end-1]) || isBlank(blocks[end-1])) {
		end--
	}
	return blocks[:end]
}

// withReasoningIn returns the reply's blocks with exactly one of reasoning, in that field.
func withReasoningIn(field string, m chat.Message) []chat.Block {
	if len(m.Blocks) == 0 && len(m.ToolCalls) == 0 {
		return nil
	}
	thought := chat.Block{Type: chat.BlockReasoning}
	if i := slices.IndexFunc(m.Blocks, isThought); i >= 0 {
		thought = m.Blocks[i]
	}
	extra := map[string]json.RawMessage{}
	maps.Copy(extra, thought.Extra)
	extra[SourceKey] = json.RawMessage(strconv.Quote(field))
	thought.Extra = extra
	return append([]chat.Block{thought}, slices.DeleteFunc(m.Blocks, isThought)...)
}

// serverCallID returns the id in a use or a result of one of Anthropic's own tools.
func serverCallID(b chat.Block) string {
	switch kind := string(b.Type); {
	case strings.HasSuffix(kind, "_tool_use"):
		return Field(b, "id")
	case strings.HasSuffix(kind, "_tool_result"):
		return Field(b, "tool_use_id")
	}
	return ""
}

// wholeServerCalls returns the ids of those that have both a use and a result, or
// whose result is yet to come: the API runs them once the model's other calls are answered.
func wholeServerCalls(messages []chat.Message) map[string]bool {
	whole := map[string]bool{}
	used := map[string]bool{}
	var waiting []string
	for _, m := range messages {
		if m.Role == chat.RoleUser || m.Role == chat.RoleAssistant {
			waiting = nil
		}
		for _, b := range m.Blocks {
			switch id := serverCallID(b); {
			case id == "", m.Role != chat.RoleAssistant:
			case strings.HasSuffix(string(b.Type), "_result"):
				whole[id] = used[id]
			default:
				used[id] = true
				if len(m.ToolCalls) > 0 || m.StopReason == "pause_turn" {
					waiting = append(waiting, id)
				}
			}
		}
	}
	for _, id := range waiting {
		whole[id] = true
	}
	return whole
}
