package openai

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"strconv"
	"strings"

	sdk "github.com/openai/openai-go/v3"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
)

// reasoningFields are where compatible servers put a model's reasoning.
var reasoningFields = []string{"reasoning_content", "reasoning"}

const (
	// sourceKey, in a reasoning block, names the field that it came in and goes back in.
	sourceKey = "source"
	// callExtraField is where Gemini puts the signature that it wants back with a call.
	callExtraField = "extra_content"
)

// reply gathers a streamed completion. The SDK's accumulator drops the fields
// that compatible servers add, and merges calls that share an index.
type reply struct {
	emit func(chat.Chunk)

	text, reasoning, refusal strings.Builder
	reasoningField           string
	calls                    []streamedCall
	finish, servedBy         string
	usage                    chat.Usage
}

type streamedCall struct {
	chat.ToolCall
	index int64  // the server's
	given string // the server's id, which may be missing or not unique
}

func (r *reply) add(chunk sdk.ChatCompletionChunk) {
	r.servedBy = cmp.Or(chunk.Model, r.servedBy)
	if u := chunk.Usage; u.PromptTokens+u.CompletionTokens > 0 {
		r.usage = chat.Usage{
			InputTokens:      int(u.PromptTokens),
			OutputTokens:     int(u.CompletionTokens),
			CacheReadTokens:  int(u.PromptTokensDetails.CachedTokens),
			CacheWriteTokens: int(u.PromptTokensDetails.CacheWriteTokens),
			ReasoningTokens:  int(u.CompletionTokensDetails.ReasoningTokens),
		}
	}
	for _, choice := range chunk.Choices {
		if choice.Index != 0 {
			continue
		}
		delta := choice.Delta
		for _, field := range reasoningFields {
			if thought := gjson.Get(delta.RawJSON(), field); thought.Type == gjson.String {
				r.reasoningField = field
				r.reasoning.WriteString(thought.Str)
				r.emit(chat.Chunk{Reasoning: thought.Str})
				break
			}
		}
		r.text.WriteString(delta.Content)
		r.emit(chat.Chunk{Text: delta.Content})
		r.refusal.WriteString(delta.Refusal)
		for _, piece := range delta.ToolCalls {
			r.addCall(piece)
		}
		r.finish = cmp.Or(choice.FinishReason, r.finish)
	}
}

func (r *reply) addCall(piece sdk.ChatCompletionChunkChoiceDeltaToolCall) {
	out := chat.CallChunk{Index: r.continued(piece), Args: piece.Function.Arguments}
	if out.Index < 0 {
		out.Index, out.ID = len(r.calls), piece.ID
		for _, c := range r.calls {
			if c.ID == out.ID {
				out.ID = ""
			}
		}
		if out.ID == "" {
			out.ID = "call_" + rand.Text()
		}
		r.calls = append(r.calls, streamedCall{ToolCall: chat.ToolCall{ID: out.ID}, index: piece.Index, given: piece.ID})
	}
	call := &r.calls[out.Index]
	if call.Name == "" {
		call.Name, out.Name = piece.Function.Name, piece.Function.Name
	}
	call.Args = append(call.Args, out.Args...)
	if sealed := gjson.Get(piece.RawJSON(), callExtraField); sealed.IsObject() {
		call.Extra = map[string]json.RawMessage{callExtraField: json.RawMessage(sealed.Raw)}
	}
	r.emit(chat.Chunk{Call: &out})
}

// continued returns the call that a piece belongs to, or -1 if it starts one.
// Some servers give every call index 0, or none, so a new id starts a call too.
func (r *reply) continued(piece sdk.ChatCompletionChunkChoiceDeltaToolCall) int {
	for i := len(r.calls) - 1; i >= 0; i-- {
		c := r.calls[i]
		if piece.JSON.Index.Valid() && c.index != piece.Index || piece.ID != "" && piece.ID != c.given {
			continue
		}
		if piece.ID == "" && piece.Function.Name != "" && piece.Function.Arguments != "" && json.Valid(c.Args) {
			return -1
		}
		return i
	}
	return -1
}

func (r *reply) message() chat.Message {
	m := chat.Message{Content: r.text.String(), Model: r.servedBy, StopReason: r.finish, Usage: r.usage}
	// DeepSeek wants the field back with a call even when it was empty.
	if r.reasoning.Len() > 0 || r.reasoningField != "" && len(r.calls) > 0 {
		source := map[string]json.RawMessage{sourceKey: json.RawMessage(strconv.Quote(r.reasoningField))}
		m.Blocks = []chat.Block{{Type: chat.BlockReasoning, Text: r.reasoning.String(), Extra: source}}
		if m.Content != "" {
			m.Blocks, m.Content = append(m.Blocks, chat.Text(m.Content)), ""
		}
	}
	for _, c := range r.calls {
		m.ToolCalls = append(m.ToolCalls, c.ToolCall)
	}
	return m
}

// outcome says what is wrong with a reply that arrived whole.
func (r *reply) outcome() error {
	switch {
	case r.refusal.Len() > 0:
		return &chat.Error{Kind: chat.ErrRefused, Detail: r.refusal.String()}
	case r.finish == "content_filter":
		return &chat.Error{Kind: chat.ErrRefused, Detail: "stopped by the content filter"}
	case r.finish == "length":
		return &chat.Error{Kind: chat.ErrCutOff}
	case r.finish == "error", r.finish == "abort", r.finish == "insufficient_system_resource":
		return &chat.Error{Kind: chat.ErrUnavailable, Detail: "finish_reason " + r.finish}
	}
	return nil
}
