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

// reply is a model's message in the making.
type reply struct{ blocks []*block }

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

// mention records that an audience has had a message, so that it gets it once.
type mention struct {
	audience Audience
	message  string
}

// firstMention reports whether a message is new to an audience, and notes it.
func (n *Narrator) firstMention(audience Audience, id string) bool {
	known := n.told[mention{audience, id}]
	n.told[mention{audience, id}] = true
	return !known
}

func (n *Narrator) token(e heddle.Event[wire.JSON], chunk chat.Chunk) {
	r := n.blockEvents(e, chunk)
	n.callback(e, "on_chat_model_stream", "model", chunk.MessageID, wire.Fields{"chunk": chunk})
	tuples, partials := n.wants("messages-tuple", e.Namespace), n.wants("messages", e.Namespace)
	if !tuples && !partials {
		return
	}
	first := n.firstMention(RunStream, chunk.MessageID)
	if tuples {
		n.stream("messages", e.Namespace, []any{chunk, n.origin(e)})
	}
	if !partials {
		return
	}
	if first {
		n.stream("messages/metadata", e.Namespace, wire.Fields{chunk.MessageID: wire.Fields{"metadata": n.origin(e)}})
	}
	if !chunk.Last {
		n.stream("messages/partial", e.Namespace, []any{r.soFar(chunk.MessageID)})
	} else if !chunk.Failed {
		n.stream("messages/complete", e.Namespace, []any{r.soFar(chunk.MessageID)})
	}
}

// blockEvents tells the thread protocol of a chunk, and returns its reply.
func (n *Narrator) blockEvents(e heddle.Event[wire.JSON], chunk chat.Chunk) *reply {
	scope := scopeOf(e)
	tell := func(event string, data wire.Fields) {
		data["event"], data["run_id"] = event, chunk.MessageID // tells apart the replies that one task streams at once
		n.channel("messages", scope, e.Task.Node, data)
	}
	r := n.replies[chunk.MessageID]
	if r == nil {
		r = new(reply)
		n.replies[chunk.MessageID] = r
		n.firstMention(ThreadProtocol, chunk.MessageID)
		n.enter(scope)
		tell("message-start", wire.Fields{"id": chunk.MessageID, "role": "ai"})
	}
	extend := func(kind string, call chat.CallChunk, text string, delta wire.Fields) {
		index := slices.IndexFunc(r.blocks, func(b *block) bool { return b.kind == kind && b.call.Index == call.Index })
		if index < 0 {
			index, r.blocks = len(r.blocks), append(r.blocks, &block{kind: kind, call: call})
			tell("content-block-start", wire.Fields{"index": index, "content": r.blocks[index].content()})
		}
		if r.blocks[index].text.WriteString(text); text != "" {
			tell("content-block-delta", wire.Fields{"index": index, "delta": delta})
		}
	}
	switch {
	case chunk.Reasoning != "":
		extend(reasoningBlock, chat.CallChunk{}, chunk.Reasoning, wire.Fields{"type": "reasoning-delta", "reasoning": chunk.Reasoning})
	case chunk.Text != "":
		extend(textBlock, chat.CallChunk{}, chunk.Text, wire.Fields{"type": "text-delta", "text": chunk.Text})
	case chunk.Call != nil:
		extend(callBlock, *chunk.Call, chunk.Call.Args, wire.Fields{"type": "tool-call-delta", "args": chunk.Call.Args})
	case chunk.Failed:
		tell("error", wire.Fields{"message": "the model's reply broke off"})
	case chunk.Last:
		for index, b := range r.blocks {
			tell("content-block-finish", wire.Fields{"index": index, "content": b.finished()})
		}
		tell("message-finish", usageOf(chunk.Usage))
	}
	if chunk.Last {
		delete(n.replies, chunk.MessageID)
	}
	return r
}

func usageOf(usage chat.Usage) wire.Fields {
	if usage == (chat.Usage{}) {
		return wire.Fields{}
	}
	return wire.Fields{"usage": usage}
}

func (b *block) content() wire.Fields {
	if b.kind == callBlock {
		return wire.Fields{"type": b.kind, "id": b.call.ID, "name": b.call.Name, "args": b.text.String(), "index": b.call.Index}
	}
	return wire.Fields{"type": b.kind, b.kind: b.text.String()}
}

func (b *block) finished() any {
	if b.kind == callBlock {
		return b.toolCall()
	}
	return b.content()
}

func (b *block) toolCall() chat.ToolCall {
	call, args := chat.ToolCall{ID: b.call.ID, Name: b.call.Name}, cmp.Or(strings.TrimSpace(b.text.String()), "{}")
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

// wroteMessages tells of the messages that a node wrote without streaming them.
func (n *Narrator) wroteMessages(e heddle.Event[wire.JSON], written wire.Object) {
	for _, field := range slices.Sorted(maps.Keys(written)) {
		replaced := slices.ContainsFunc(e.Task.Result.Ops, func(op heddle.Op) bool { return op.Field == field && op.Verb != "append" && op.Verb != "remove" })
		if replaced {
			continue // most of such a list is not new
		}
		for _, item := range gjson.ParseBytes(written[field]).Array() {
			switch role, id := chat.Role(item.Get("type").Str), item.Get("id").Str; role {
			case chat.RoleAssistant, chat.RoleTool, chat.RoleUser, chat.RoleSystem:
				if id != "" && item.Get("content").Exists() {
					n.wroteMessage(e, role, id, wire.JSON(item.Raw))
				}
			}
		}
	}
}

func (n *Narrator) wroteMessage(e heddle.Event[wire.JSON], role chat.Role, id string, message wire.JSON) {
	tuples, whole := n.wants("messages-tuple", e.Namespace), n.wants("messages", e.Namespace)
	if (tuples || whole) && n.firstMention(RunStream, id) {
		if tuples {
			n.stream("messages", e.Namespace, []any{message, n.origin(e)})
		}
		if whole {
			n.stream("messages/metadata", e.Namespace, wire.Fields{id: wire.Fields{"metadata": n.origin(e)}})
			n.stream("messages/complete", e.Namespace, []any{message})
		}
	}
	var m chat.Message
	if role != chat.RoleAssistant || !n.firstMention(ThreadProtocol, id) || json.Unmarshal(message, &m) != nil {
		return
	}
	n.blockEvents(e, chat.Chunk{MessageID: id, Text: m.Text()})
	for i, call := range m.ToolCalls {
		n.blockEvents(e, chat.Chunk{MessageID: id, Call: &chat.CallChunk{Index: i, ID: call.ID, Name: call.Name, Args: cmp.Or(call.BadArgs, string(call.Args))}})
	}
	n.blockEvents(e, chat.Chunk{MessageID: id, Last: true, Usage: m.Usage})
}
