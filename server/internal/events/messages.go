package events

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/server/internal/wire"
)

// reply is a model's message in the making. Only its pieces are stored.
type reply struct {
	blocks     []*block
	callsTools bool
}

// block is a reply's text, its reasoning, or one of its tool calls.
type block struct {
	kind string
	call chat.CallChunk
	text strings.Builder
}

const (
	textBlock      = "text"
	reasoningBlock = "reasoning"
	callBlock      = "tool_call_chunk"
)

// firstMention reports whether a message is new to the audience, and notes it.
func (p *projection) firstMention(id string) bool {
	known := p.told[id]
	p.told[id] = true
	return !known
}

// replyTo returns the reply that a chunk belongs to, and whether the chunk is its first.
func (p *projection) replyTo(chunk chat.Chunk) (r *reply, isNew bool) {
	r, known := p.replies[chunk.MessageID]
	if !known {
		r = new(reply)
		p.replies[chunk.MessageID] = r
	}
	r.callsTools = r.callsTools || chunk.Call != nil
	if chunk.Last {
		delete(p.replies, chunk.MessageID)
	}
	return r, !known
}

// withFinishReason returns a chunk's JSON, which says why the reply has ended if it is the last. Front ends close a message on that.
func (r *reply) withFinishReason(chunk chat.Chunk, data wire.JSON) wire.JSON {
	if !chunk.Last || chunk.Failed { // a failed chunk has its reason already
		return data
	}
	if r.callsTools {
		return wire.With(data, "response_metadata", wire.JSON(`{"finish_reason":"tool_calls"}`))
	}
	return wire.With(data, "response_metadata", wire.JSON(`{"finish_reason":"stop"}`))
}

// add adds a chunk's piece, if it has one, and returns that with the index of its block.
func (r *reply) add(chunk chat.Chunk) (index int, piece string) {
	var kind string
	var call chat.CallChunk
	switch {
	case chunk.Reasoning != "":
		kind = reasoningBlock
		piece = chunk.Reasoning
	case chunk.Text != "":
		kind = textBlock
		piece = chunk.Text
	case chunk.Call != nil:
		kind = callBlock
		piece = chunk.Call.Args
		call = *chunk.Call
	default:
		return 0, ""
	}
	index = slices.IndexFunc(r.blocks, func(b *block) bool { return b.kind == kind && b.call.Index == call.Index })
	if index < 0 {
		index = len(r.blocks)
		r.blocks = append(r.blocks, &block{kind: kind, call: call})
	}
	r.blocks[index].text.WriteString(piece)
	return index, piece
}

// with describes the block as having a text.
func (b *block) with(text string) wire.Fields {
	if b.kind == callBlock {
		return wire.Fields{"type": b.kind, "id": b.call.ID, "name": b.call.Name, "args": text, "index": b.call.Index}
	}
	return wire.Fields{"type": b.kind, b.kind: text}
}

func (b *block) delta(piece string) wire.Fields {
	if b.kind == callBlock {
		return wire.Fields{"type": "tool-call-delta", "args": piece}
	}
	return wire.Fields{"type": b.kind + "-delta", b.kind: piece}
}

func (b *block) finished() any {
	if b.kind == callBlock {
		return b.toolCall()
	}
	return b.with(b.text.String())
}

func (b *block) toolCall() chat.ToolCall {
	call := chat.ToolCall{ID: b.call.ID, Name: b.call.Name}
	args := cmp.Or(strings.TrimSpace(b.text.String()), "{}")
	if args[0] == '{' && json.Valid([]byte(args)) {
		call.Args = wire.JSON(args)
	} else {
		call.BadArgs = args
	}
	return call
}

func (r *reply) soFar(id string) chat.Message {
	m := chat.Message{ID: id, Role: chat.RoleAssistant}
	for _, b := range r.blocks {
		switch b.kind {
		case textBlock:
			m.Content = b.text.String()
		case callBlock:
			m.ToolCalls = append(m.ToolCalls, b.toolCall())
		}
	}
	return m
}

// message is one that a task has written.
type message struct {
	id   string
	role chat.Role
	json wire.JSON
}

// newMessages returns the messages that the task appended.
func (r *result) newMessages() (messages []message) {
	for _, field := range slices.Sorted(maps.Keys(r.written)) {
		replaced := slices.ContainsFunc(r.ops, func(op heddle.Op) bool { return op.Field == field && op.Verb != "append" && op.Verb != "remove" })
		if replaced {
			continue // most of such a list is not new
		}
		for _, item := range gjson.ParseBytes(r.written[field]).Array() {
			m := message{id: item.Get("id").Str, role: chat.Role(item.Get("type").Str), json: wire.JSON(item.Raw)}
			spoken := slices.Contains([]chat.Role{chat.RoleAssistant, chat.RoleTool, chat.RoleUser, chat.RoleSystem}, m.role)
			if spoken && m.id != "" && item.Get("content").Exists() {
				messages = append(messages, m)
			}
		}
	}
	return messages
}
