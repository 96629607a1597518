package openai

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/fit"
	"github.com/heddle/heddle/chat/internal/provider"
)

// response gathers a stream of the Responses API. Its pieces are only shown: the
// message is made of the finished items.
type response struct {
	emit      func(chat.Chunk)
	maxTokens int

	items []gjson.Result
	// unfinished is the text since the last finished message.
	unfinished strings.Builder
	// callItems are the item ids of the calls that have begun.
	callItems []string

	ended            bool
	finish, servedBy string
	usage            chat.Usage
	failure          string
}

func (r *response) add(event gjson.Result) {
	delta := event.Get("delta").Str
	item := event.Get("item")
	switch kind := event.Get("type").Str; kind {
	case "response.output_text.delta":
		r.unfinished.WriteString(delta)
		r.emit(chat.Chunk{Text: delta})
	case "response.reasoning_summary_text.delta", "response.reasoning_text.delta":
		r.emit(chat.Chunk{Reasoning: delta})
	case "response.reasoning_summary_part.added":
		if event.Get("summary_index").Int() > 0 {
			r.emit(chat.Chunk{Reasoning: betweenSummaries})
		}
	case "response.output_item.added":
		if item.Get("type").Str == "function_call" {
			r.emit(chat.Chunk{Call: &chat.CallChunk{
				Index: len(r.callItems), ID: item.Get("call_id").Str, Name: item.Get("name").Str, Args: item.Get("arguments").Str,
			}})
			r.callItems = append(r.callItems, item.Get("id").Str)
		}
	case "response.function_call_arguments.delta":
		r.addArguments(event.Get("item_id").Str, delta)
	case "response.output_item.done":
		r.items = append(r.items, item)
		if item.Get("type").Str == "message" {
			r.unfinished.Reset()
		}
	case "response.completed", "response.incomplete", "response.failed":
		r.end(strings.TrimPrefix(kind, "response."), event.Get("response"))
	case "error":
		r.ended = true
		r.failure = event.Raw
	}
}

func (r *response) addArguments(itemID, text string) {
	index := slices.Index(r.callItems, itemID)
	if index < 0 { // a compatible server may give its items no ids
		index = len(r.callItems) - 1
	}
	if index >= 0 {
		r.emit(chat.Chunk{Call: &chat.CallChunk{Index: index, Args: text}})
	}
}

func (r *response) end(status string, whole gjson.Result) {
	r.ended = true
	r.finish = cmp.Or(whole.Get("incomplete_details.reason").Str, whole.Get("status").Str, status)
	r.servedBy = whole.Get("model").Str
	if output := whole.Get("output").Array(); len(output) > len(r.items) {
		r.items = output
		r.unfinished.Reset()
	}
	if failure := whole.Get("error"); failure.IsObject() {
		r.failure = failure.Raw
	}
	count := func(path string) int { return int(whole.Get("usage." + path).Int()) }
	r.usage = chat.Usage{
		InputTokens:      count("input_tokens"),
		OutputTokens:     count("output_tokens"),
		CacheReadTokens:  count("input_tokens_details.cached_tokens"),
		CacheWriteTokens: count("input_tokens_details.cache_write_tokens"),
		ReasoningTokens:  count("output_tokens_details.reasoning_tokens"),
	}
	// llama.cpp calls a reply completed even if it was cut off.
	if r.finish == "completed" && r.maxTokens > 0 && r.usage.OutputTokens == r.maxTokens {
		r.finish = "max_output_tokens"
	}
}

// message returns what has arrived, without any item that it reports as unreadable.
func (r *response) message() (m chat.Message, unreadable error) {
	m = chat.Message{Model: r.servedBy, StopReason: r.finish, Usage: r.usage}
	for _, item := range r.items {
		kind := item.Get("type").Str
		if kind == "function_call" {
			args := json.RawMessage(item.Get("arguments").String())
			m.ToolCalls = append(m.ToolCalls, chat.ToolCall{ID: item.Get("call_id").Str, Name: item.Get("name").Str, Args: args})
			continue
		}
		blocks, err := blocksOf(item)
		if err != nil {
			unreadable = &chat.Error{Kind: chat.ErrUnavailable, Err: fmt.Errorf("unreadable %.40q item: %w", kind, err)}
			continue
		}
		for _, b := range blocks {
			b.CallsBefore = len(m.ToolCalls)
			m.Blocks = append(m.Blocks, b)
		}
	}
	if r.unfinished.Len() > 0 {
		m.Blocks = append(m.Blocks, chat.Text(r.unfinished.String()))
	}
	if len(m.Blocks) == 1 && fit.IsText(m.Blocks[0]) && m.Blocks[0].Extra == nil && m.Blocks[0].CallsBefore == 0 {
		m.Content = m.Blocks[0].Text
		m.Blocks = nil
	}
	return m, unreadable
}

func blocksOf(item gjson.Result) ([]chat.Block, error) {
	var block chat.Block
	switch item.Get("type").Str {
	case "message":
		return textBlocks(item), nil
	case "image_generation_call":
		data, err := base64.StdEncoding.DecodeString(item.Get("result").Str)
		if err != nil || len(data) == 0 {
			return nil, err
		}
		return []chat.Block{chat.Image("image/"+cmp.Or(item.Get("output_format").Str, "png"), data)}, nil
	case "reasoning":
		block = reasoningBlock(item)
	default:
		// The record of one of OpenAI's own tools: kept whole, to be sent back.
		if err := json.Unmarshal([]byte(item.Raw), &block); err != nil {
			return nil, err
		}
	}
	setExtra(&block, fit.SourceKey, asJSON(fit.FromResponses))
	return []chat.Block{block}, nil
}

func textBlocks(item gjson.Result) (blocks []chat.Block) {
	for _, part := range item.Get("content").Array() {
		block := chat.Text(part.Get("text").Str)
		if block.Text == "" {
			continue
		}
		if phase := item.Get("phase"); phase.Str != "" {
			setExtra(&block, "phase", json.RawMessage(phase.Raw))
		}
		if annotations := part.Get("annotations"); len(annotations.Array()) > 0 {
			setExtra(&block, "annotations", json.RawMessage(annotations.Raw))
		}
		blocks = append(blocks, block)
	}
	return blocks
}

const betweenSummaries = "\n\n"

func reasoningBlock(item gjson.Result) chat.Block {
	var texts []string
	for _, part := range slices.Concat(item.Get("summary").Array(), item.Get("content").Array()) {
		texts = append(texts, part.Get("text").Str)
	}
	block := chat.Block{
		Type:      chat.BlockReasoning,
		Text:      strings.Join(texts, betweenSummaries),
		Signature: item.Get("encrypted_content").Str,
	}
	setExtra(&block, "id", asJSON(item.Get("id").Str))
	return block
}

func setExtra(b *chat.Block, key string, value json.RawMessage) {
	if b.Extra == nil {
		b.Extra = map[string]json.RawMessage{}
	}
	b.Extra[key] = value
}

// outcome says what is wrong with a response that arrived whole.
func (r *response) outcome() error {
	for _, item := range r.items {
		if refusal := item.Get(`content.#(type=="refusal").refusal`); refusal.Exists() {
			return &chat.Error{Kind: chat.ErrRefused, Detail: refusal.Str}
		}
	}
	return provider.Finish(r.finish, "", len(r.items) == 0)
}
