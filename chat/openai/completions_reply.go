package openai

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	sdk "github.com/openai/openai-go/v3"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/fit"
	"github.com/heddle/heddle/chat/internal/provider"
	"github.com/heddle/heddle/internal/toolcall"
)

// inContent is the source of reasoning that came in no field of its own.
const inContent = "content"

// reply gathers a streamed completion. The SDK's accumulator drops the fields
// that compatible servers add, and merges calls that share an index.
type reply struct {
	emit func(chat.Chunk)

	text, reasoning, refusal strings.Builder
	reasoningField           string
	details                  []map[string]json.RawMessage
	calls                    []streamedCall
	callIDs                  toolcall.IDs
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
	// Groq has also sent it under a key of its own.
	for _, path := range []string{"x_groq.usage", "usage"} {
		if usage := usageOf(gjson.Get(chunk.RawJSON(), path)); usage.Total() > 0 {
			r.usage = usage
		}
	}
	for _, choice := range chunk.Choices {
		if choice.Index != 0 {
			continue
		}
		delta := choice.Delta
		fields := gjson.Parse(delta.RawJSON())
		for _, field := range fit.ReasoningFields {
			if thought := fields.Get(field); thought.Type == gjson.String {
				r.reasoningField = field
				r.addReasoning(thought.Str)
				break
			}
		}
		for _, detail := range fields.Get(fit.DetailsKey).Array() {
			r.addDetail(detail)
		}
		r.addContent(fields.Get("content"))
		r.refusal.WriteString(delta.Refusal)
		for _, piece := range delta.ToolCalls {
			r.addCall(piece)
		}
		r.finish = cmp.Or(choice.FinishReason, r.finish)
	}
}

func usageOf(u gjson.Result) chat.Usage {
	count := func(path string) int { return int(u.Get(path).Int()) }
	usage := chat.Usage{
		InputTokens:      count("prompt_tokens"),
		OutputTokens:     count("completion_tokens"),
		CacheReadTokens:  cmp.Or(count("prompt_tokens_details.cached_tokens"), count("prompt_cache_hit_tokens"), count("cached_tokens")),
		CacheWriteTokens: cmp.Or(count("prompt_tokens_details.cache_write_tokens"), count("cache_creation_input_tokens")),
		ReasoningTokens:  count("completion_tokens_details.reasoning_tokens"),
	}
	// Gemini counts its thinking only in the total.
	if uncounted := count("total_tokens") - usage.Total(); uncounted > 0 {
		usage.OutputTokens += uncounted
		usage.ReasoningTokens = cmp.Or(usage.ReasoningTokens, uncounted)
	}
	return usage
}

// addContent reads a string, or Mistral's list of text and thinking.
func (r *reply) addContent(content gjson.Result) {
	for _, part := range content.Array() {
		for _, thought := range part.Get("thinking").Array() {
			r.addReasoning(textOf(thought))
		}
		r.text.WriteString(textOf(part))
		r.emit(chat.Chunk{Text: textOf(part)})
	}
}

func textOf(part gjson.Result) string {
	if part.IsObject() {
		return part.Get("text").Str
	}
	return part.String()
}

func (r *reply) addReasoning(text string) {
	r.reasoning.WriteString(text)
	r.emit(chat.Chunk{Reasoning: text})
}

// addDetail gathers OpenRouter's reasoning_details. Text comes in pieces, with its
// signature last, and must go back whole.
func (r *reply) addDetail(piece gjson.Result) {
	if !piece.IsObject() {
		return
	}
	textKey := map[string]string{"reasoning.text": "text", "reasoning.summary": "summary"}[piece.Get("type").Str]
	if textKey == "" || !r.continuesDetail(piece) {
		r.details = append(r.details, map[string]json.RawMessage{})
	}
	detail := r.details[len(r.details)-1]
	for key, value := range piece.ForEach {
		earlier := gjson.ParseBytes(detail[key.Str])
		switch {
		case key.Str == textKey:
			detail[key.Str] = gjson.AppendJSONString(nil, earlier.Str+value.Str)
		case earlier.String() == "":
			detail[key.Str] = json.RawMessage(value.Raw)
		}
	}
}

func (r *reply) continuesDetail(piece gjson.Result) bool {
	if len(r.details) == 0 {
		return false
	}
	last := r.details[len(r.details)-1]
	signed := gjson.ParseBytes(last["signature"]).Str != ""
	return !signed && string(last["type"]) == piece.Get("type").Raw && string(last["index"]) == piece.Get("index").Raw
}

func (r *reply) addCall(piece sdk.ChatCompletionChunkChoiceDeltaToolCall) {
	out := chat.CallChunk{Index: r.continued(piece), Args: piece.Function.Arguments}
	if out.Index < 0 {
		out.Index = len(r.calls)
		out.ID = r.callIDs.Take(piece.ID, toolcall.RandomID)
		r.calls = append(r.calls, streamedCall{ToolCall: chat.ToolCall{ID: out.ID}, index: piece.Index, given: piece.ID})
	}
	call := &r.calls[out.Index]
	if call.Name == "" {
		call.Name = piece.Function.Name
		out.Name = piece.Function.Name
	}
	call.Args = append(call.Args, out.Args...)
	if signature := gjson.Get(piece.RawJSON(), fit.CallExtraField); signature.IsObject() {
		call.Extra = map[string]json.RawMessage{fit.CallExtraField: json.RawMessage(signature.Raw)}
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
	if r.reasoning.Len() > 0 || len(r.details) > 0 || r.reasoningField != "" && len(r.calls) > 0 {
		extra := map[string]json.RawMessage{fit.SourceKey: json.RawMessage(strconv.Quote(cmp.Or(r.reasoningField, inContent)))}
		if len(r.details) > 0 {
			extra[fit.DetailsKey] = asJSON(r.details)
		}
		m.Blocks = []chat.Block{{Type: chat.BlockReasoning, Text: r.reasoning.String(), Extra: extra}}
		if m.Content != "" {
			m.Blocks = append(m.Blocks, chat.Text(m.Content))
			m.Content = ""
		}
	}
	for _, c := range r.calls {
		m.ToolCalls = append(m.ToolCalls, c.ToolCall)
	}
	return m
}

// outcome says what is wrong with a reply that arrived whole.
func (r *reply) outcome() error {
	if r.refusal.Len() > 0 {
		return &chat.Error{Kind: chat.ErrRefused, Detail: r.refusal.String()}
	}
	return provider.Finish(r.finish, "", r.text.Len() == 0 && len(r.calls) == 0)
}

// asJSON writes a value that holds only strings and valid JSON, which cannot fail.
func asJSON(v any) json.RawMessage {
	data, _ := json.Marshal(v)
	return data
}
