package anthropic

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/provider"
)

// reply gathers a streamed message. Unlike the SDK's accumulator, it keeps tool
// arguments that are not valid JSON, for the model to be told about.
type reply struct {
	emit func(chat.Chunk)

	blocks              []*streamedBlock
	calls               int
	servedBy, container string
	// The blocks and the usage of the responses before the latest.
	earlierBlocks int
	earlierUsage  chat.Usage

	// Of the latest response.
	stopReason, whyNot  string
	stopped             bool
	usage               chat.Usage
	uncachedInputTokens int
}

// resume prepares for a response that continues a paused one.
func (r *reply) resume() {
	*r = reply{
		emit:          r.emit,
		blocks:        r.blocks,
		calls:         r.calls,
		servedBy:      r.servedBy,
		container:     r.container,
		earlierBlocks: len(r.blocks),
		earlierUsage:  r.earlierUsage.Add(r.usage),
	}
}

type streamedBlock struct {
	start           sdk.ContentBlockStartEventContentBlockUnion
	callsBefore     int
	text, signature strings.Builder // text is also a thought, or a call's arguments
	citations       []json.RawMessage
}

func (r *reply) add(event sdk.MessageStreamEventUnion) error {
	blocks := r.blocks[r.earlierBlocks:]
	switch event.Type {
	case "message_start":
		u := event.Message.Usage
		r.servedBy = event.Message.Model
		r.container = cmp.Or(event.Message.Container.ID, r.container)
		r.count(u.InputTokens, u.CacheReadInputTokens, u.CacheCreationInputTokens, u.OutputTokens, u.OutputTokensDetails.ThinkingTokens)
	case "content_block_start":
		if event.Index != int64(len(blocks)) {
			return fmt.Errorf("the stream starts block %d after %d blocks", event.Index, len(blocks))
		}
		r.open(event.ContentBlock)
	case "content_block_delta":
		if event.Index < 0 || event.Index >= int64(len(blocks)) {
			return fmt.Errorf("the stream continues block %d, which it never started", event.Index)
		}
		r.extend(blocks[event.Index], event.Delta)
	case "message_delta":
		u := event.Usage
		r.container = cmp.Or(event.Delta.Container.ID, r.container)
		r.stopReason = string(event.Delta.StopReason)
		r.whyNot = event.Delta.StopDetails.Explanation
		r.count(u.InputTokens, u.CacheReadInputTokens, u.CacheCreationInputTokens, u.OutputTokens, u.OutputTokensDetails.ThinkingTokens)
	case "message_stop":
		r.stopped = true
	}
	return nil
}

// count takes running totals, of which an event may leave some out. The API
// counts cached input apart from the rest.
func (r *reply) count(input, cacheRead, cacheWrite, output, thinking int64) {
	u := &r.usage
	r.uncachedInputTokens = cmp.Or(int(input), r.uncachedInputTokens)
	u.CacheReadTokens = cmp.Or(int(cacheRead), u.CacheReadTokens)
	u.CacheWriteTokens = cmp.Or(int(cacheWrite), u.CacheWriteTokens)
	u.OutputTokens = cmp.Or(int(output), u.OutputTokens)
	u.ReasoningTokens = cmp.Or(int(thinking), u.ReasoningTokens)
	u.InputTokens = r.uncachedInputTokens + u.CacheReadTokens + u.CacheWriteTokens
}

func (r *reply) open(start sdk.ContentBlockStartEventContentBlockUnion) {
	b := &streamedBlock{start: start, callsBefore: r.calls}
	r.blocks = append(r.blocks, b)
	if start.Type == "tool_use" {
		r.emit(chat.Chunk{Call: &chat.CallChunk{Index: r.calls, ID: start.ID, Name: start.Name}})
		r.calls++
	}
	r.extend(b, sdk.MessageStreamEventUnionDelta{Text: start.Text, Thinking: start.Thinking, Signature: start.Signature})
}

func (r *reply) extend(b *streamedBlock, delta sdk.MessageStreamEventUnionDelta) {
	b.text.WriteString(delta.Text + delta.Thinking + delta.PartialJSON)
	b.signature.WriteString(delta.Signature)
	if delta.Type == "citations_delta" {
		b.citations = append(b.citations, json.RawMessage(delta.Citation.RawJSON()))
	}
	r.emit(chat.Chunk{Text: delta.Text, Reasoning: delta.Thinking})
	if b.start.Type == "tool_use" && delta.PartialJSON != "" {
		r.emit(chat.Chunk{Call: &chat.CallChunk{Index: b.callsBefore, Args: delta.PartialJSON}})
	}
}

// message returns what has arrived, without any block that it reports as unreadable.
func (r *reply) message() (m chat.Message, unreadable error) {
	m = chat.Message{
		Role: chat.RoleAssistant, Provider: providerName, Model: r.servedBy, StopReason: r.stopReason, Usage: r.earlierUsage.Add(r.usage),
	}
	for _, b := range r.blocks {
		if b.start.Type == "tool_use" {
			args := cmp.Or(b.text.String(), b.start.JSON.Input.Raw())
			m.ToolCalls = append(m.ToolCalls, chat.ToolCall{ID: b.start.ID, Name: b.start.Name, Args: json.RawMessage(args)})
		} else if block, err := b.finished(); err != nil {
			unreadable = &chat.Error{Kind: chat.ErrUnavailable, Err: fmt.Errorf("unreadable %.40q block: %w", b.start.Type, err)}
		} else {
			m.Blocks = append(m.Blocks, block)
		}
	}
	if len(m.Blocks) == 1 && m.Blocks[0].Type == chat.BlockText && m.Blocks[0].Extra == nil && m.Blocks[0].CallsBefore == 0 {
		m.Content = m.Blocks[0].Text
		m.Blocks = nil
	}
	return m, unreadable
}

func (b *streamedBlock) finished() (block chat.Block, err error) {
	set := func(key string, value any) {
		if block.Extra == nil {
			block.Extra = map[string]json.RawMessage{}
		}
		block.Extra[key], err = json.Marshal(value)
	}
	switch b.start.Type {
	case "text":
		block = chat.Text(b.text.String())
		if len(b.citations) > 0 {
			set("citations", b.citations)
		}
	case "thinking":
		block = chat.Block{Type: chat.BlockReasoning, Text: b.text.String(), Signature: b.signature.String()}
	default:
		// Redacted thinking and the API's own tools: kept whole, to be sent back.
		err = json.Unmarshal([]byte(b.start.RawJSON()), &block)
		if err == nil && b.text.Len() > 0 {
			set("input", json.RawMessage(b.text.String()))
		}
	}
	block.CallsBefore = b.callsBefore
	return block, err
}

// outcome says what is wrong with a reply that arrived whole.
func (r *reply) outcome() error {
	return provider.Finish(r.stopReason, r.whyNot, len(r.blocks) == 0)
}
