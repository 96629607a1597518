package chat

import (
	"encoding/json"
	"strings"
)

// Role says who a message is from. Its values are LangChain's message types.
type Role string

// The roles.
const (
	RoleSystem    Role = "system"
	RoleUser      Role = "human"
	RoleAssistant Role = "ai"
	RoleTool      Role = "tool"
)

// Message is one turn of a conversation. Its JSON form is LangChain's, without
// the empty fields. Treat a message as immutable once it is in a state.
type Message struct {
	// ID is what [Messages] merges on. Append gives one to a message without.
	ID   string
	Role Role
	// Name is the speaker or, in a tool result, the tool.
	Name string
	// Content is the text of a message that has only text. [Message.Text] reads
	// the text of any message.
	Content string
	// Blocks is content with several parts. Content, if also set, comes first.
	Blocks []Block

	// ToolCalls are the tools that the model asks for.
	ToolCalls []ToolCall
	// ToolCallID names the call that a tool result answers.
	ToolCallID string
	// IsError marks a tool result that reports a failure.
	IsError bool
	// Artifact is tool output for the application. Models never see it.
	Artifact json.RawMessage

	// Provider and Model name the source of a reply.
	Provider, Model string
	// StopReason is why the reply ended, in the provider's own words.
	StopReason string
	// Usage is what the reply cost.
	Usage Usage
	// Metadata is the rest of LangChain's response_metadata.
	Metadata map[string]json.RawMessage
	// Extra is LangChain's additional_kwargs: any JSON to keep with the message.
	Extra map[string]json.RawMessage
}

// System returns instructions for a model.
func System(text string) Message { return Message{Role: RoleSystem, Content: text} }

// User returns a message from the user, with any images or files after the text.
func User(text string, attachments ...Block) Message {
	m := Message{Role: RoleUser, Content: text}
	if len(attachments) > 0 {
		m.Blocks = attachments
	}
	return m.canonical()
}

// Assistant returns a message from the model, with any tool calls it makes.
func Assistant(text string, calls ...ToolCall) Message {
	return Message{Role: RoleAssistant, Content: text, ToolCalls: calls}.canonical()
}

// ToolResult returns the answer to a tool call.
func ToolResult(call ToolCall, text string) Message {
	return Message{Role: RoleTool, Name: call.Name, ToolCallID: call.ID, Content: text}
}

// ToolError returns the answer to a tool call that failed.
func ToolError(call ToolCall, text string) Message {
	m := ToolResult(call, text)
	m.IsError = true
	return m
}

// Key returns the ID, by which [Messages] merges.
func (m Message) Key() string { return m.ID }

// Text returns the message's text, without reasoning or attachments.
func (m Message) Text() string {
	if len(m.Blocks) == 0 {
		return m.Content
	}
	var text strings.Builder
	text.WriteString(m.Content)
	for _, b := range m.Blocks {
		if b.Type == BlockText {
			text.WriteString(b.Text)
		}
	}
	return text.String()
}

// Parts returns the whole content as blocks in their standard form, however it
// was written.
func (m Message) Parts() []Block {
	parts := make([]Block, 0, len(m.Blocks)+1)
	if m.Content != "" {
		parts = append(parts, Text(m.Content))
	}
	for _, b := range m.Blocks {
		parts = append(parts, b.standard())
	}
	return parts
}

// canonical returns m in the form that it has after a trip through JSON, so
// that a node sees the same message before and after a restart.
func (m Message) canonical() Message {
	if m.Blocks != nil && m.Content != "" {
		m.Blocks = append([]Block{Text(m.Content)}, m.Blocks...)
		m.Content = ""
	}
	calls := m.ToolCalls
	m.ToolCalls = nil
	for _, c := range calls {
		m.ToolCalls = append(m.ToolCalls, c.canonical())
	}
	return m
}

// Usage counts the tokens of one or more model calls.
type Usage struct {
	// InputTokens includes the tokens read from and written to a prompt cache.
	InputTokens int
	// OutputTokens includes the reasoning tokens.
	OutputTokens int

	CacheReadTokens, CacheWriteTokens, ReasoningTokens int
}

// Total returns the input and output tokens together.
func (u Usage) Total() int { return u.InputTokens + u.OutputTokens }

// Add returns the sum of two usages.
func (u Usage) Add(v Usage) Usage {
	return Usage{
		InputTokens:      u.InputTokens + v.InputTokens,
		OutputTokens:     u.OutputTokens + v.OutputTokens,
		CacheReadTokens:  u.CacheReadTokens + v.CacheReadTokens,
		CacheWriteTokens: u.CacheWriteTokens + v.CacheWriteTokens,
		ReasoningTokens:  u.ReasoningTokens + v.ReasoningTokens,
	}
}
