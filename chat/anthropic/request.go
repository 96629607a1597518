package anthropic

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/provider"
)

const defaultMaxTokens = 16384

// request is a fitted request, with what else decides how it is written.
type request struct {
	chat.Request
	dialect chat.Dialect
	extra   provider.Extra
}

// object is a content block. Blocks are built as JSON, not as the SDK's types, so
// that those of kinds it does not know go back unchanged.
type object = map[string]any

type turn struct {
	Role    string   `json:"role"`
	Content []object `json:"content"`
}

func (r request) params(model string, maxTokens int) (p sdk.MessageNewParams, opts []option.RequestOption) {
	p.Model = model
	p.MaxTokens = int64(cmp.Or(r.MaxTokens, maxTokens, defaultMaxTokens))
	system, turns := r.conversation()
	r.markForCache(system, turns)
	for _, b := range system {
		p.System = append(p.System, param.Override[sdk.TextBlockParam](b))
	}
	for _, t := range turns {
		p.Messages = append(p.Messages, param.Override[sdk.MessageParam](t))
	}
	r.setTools(&p)
	for _, key := range slices.Sorted(maps.Keys(r.extra)) {
		if key != "tools" {
			opts = append(opts, option.WithJSONSet(key, r.extra[key]))
		}
	}
	if r.dialect.BoundThinking && hasThinking(turns) {
		opts = append(opts, r.dropStaleThinking(&p)...)
	}
	if r.Temperature != nil {
		// Only older models take one, so the SDK has no field for it.
		opts = append(opts, option.WithJSONSet("temperature", *r.Temperature))
	}
	if r.Schema != nil {
		// Set by its path, which leaves an "effort" from Extra in place.
		opts = append(opts, option.WithJSONSet("output_config.format", object{"type": "json_schema", "schema": r.Schema}))
	}
	return p, opts
}

func hasThinking(turns []turn) bool {
	return slices.ContainsFunc(turns, func(t turn) bool {
		return slices.ContainsFunc(t.Content, func(b object) bool { return b["type"] == "thinking" || b["type"] == "redacted_thinking" })
	})
}

// dropStaleThinking asks the API to leave out the thinking that is bound to another
// prompt, other tools or other messages. Only it can tell which that is.
func (r request) dropStaleThinking(p *sdk.MessageNewParams) []option.RequestOption {
	beta := option.WithHeaderAdd("anthropic-beta", sdk.AnthropicBetaThinkingBindingControls2026_08_01)
	binding := object{"prefix_mismatch_behavior": "drop_block"}
	thinking := r.extra.Get("thinking")
	switch kind := cmp.Or(r.extra.Get("thinking.type").Str, thinking.Get("type").Str); {
	case kind == "":
		// These models think unless told not to. In the body, it yields to the user's Options.
		p.Thinking = param.Override[sdk.ThinkingConfigParamUnion](object{"type": "adaptive", "block_binding": binding})
		return []option.RequestOption{beta}
	case kind != "adaptive" && kind != "enabled", thinking.Get("block_binding").Exists():
		return nil
	}
	return []option.RequestOption{beta, option.WithJSONSet("thinking.block_binding", binding)}
}

func (r request) setTools(p *sdk.MessageNewParams) {
	tools := r.extra.Tools(r.Tools, func(t chat.Tool) any {
		tool := object{"name": t.Name, "input_schema": t.Schema}
		if t.Description != "" {
			tool["description"] = t.Description
		}
		return tool
	})
	for _, tool := range tools {
		p.Tools = append(p.Tools, param.Override[sdk.ToolUnionParam](tool))
	}
	switch {
	case r.ToolChoice == "" || len(tools) == 0:
	case r.ToolChoice == chat.AnyTool:
		p.ToolChoice.OfAny = &sdk.ToolChoiceAnyParam{}
	case r.ToolChoice == chat.NoTool:
		p.ToolChoice.OfNone = new(sdk.NewToolChoiceNoneParam())
	default:
		p.ToolChoice.OfTool = &sdk.ToolChoiceToolParam{Name: r.ToolChoice}
	}
}

// conversation joins neighbours of one role, so that a reply's tool results share one turn.
func (r request) conversation() (system []object, turns []turn) {
	system = inputBlocks(chat.System(r.System))
	for _, m := range r.Messages {
		next := turn{Role: "user"}
		switch m.Role {
		case chat.RoleSystem:
			system = append(system, inputBlocks(m)...)
		case chat.RoleAssistant:
			next = turn{"assistant", replyBlocks(m)}
		case chat.RoleTool:
			next.Content = []object{resultBlock(m)}
		default:
			next.Content = inputBlocks(m)
		}
		switch last := len(turns) - 1; {
		case len(next.Content) == 0:
		case last >= 0 && turns[last].Role == next.Role:
			turns[last].Content = append(turns[last].Content, next.Content...)
		default:
			turns = append(turns, next)
		}
	}
	if last := turns[len(turns)-1]; last.Role == "assistant" {
		// The model goes on from this text, and the API refuses one that ends in a space.
		end := last.Content[len(last.Content)-1]
		if text, ok := end["text"].(string); ok {
			end["text"] = strings.TrimRightFunc(text, unicode.IsSpace)
		}
	}
	return system, turns
}

func inputBlocks(m chat.Message) (content []object) {
	for _, b := range m.Parts() {
		switch b.Type {
		case chat.BlockText:
			content = appendText(content, b)
		case chat.BlockImage, chat.BlockFile:
			content = append(content, mediaBlock(b))
		default:
			content = append(content, verbatim(b))
		}
	}
	return content
}

// appendText leaves out blank text, which the API refuses.
func appendText(content []object, b chat.Block) []object {
	if strings.TrimSpace(b.Text) == "" {
		return content
	}
	return append(content, withExtra(object{"type": "text", "text": b.Text}, b, cacheKey, "citations"))
}

func mediaBlock(b chat.Block) object {
	block := object{"type": "image"}
	if b.Type == chat.BlockFile {
		block = withExtra(object{"type": "document"}, b, "citations", "context")
		if b.Filename != "" {
			block["title"] = b.Filename
		}
	}
	switch {
	case len(b.Data) == 0 && b.URL != "":
		block["source"] = object{"type": "url", "url": b.URL}
	case len(b.Data) == 0:
		block["source"] = object{"type": "file", "file_id": b.FileID}
	case b.MIMEType == "text/plain":
		block["source"] = object{"type": "text", "media_type": b.MIMEType, "data": string(b.Data)}
	default:
		block["source"] = object{"type": "base64", "media_type": b.MIMEType, "data": base64.StdEncoding.EncodeToString(b.Data)}
	}
	return withExtra(block, b, cacheKey)
}

func verbatim(b chat.Block) object {
	block := withExtra(object{"type": string(b.Type)}, b, slices.Collect(maps.Keys(b.Extra))...)
	// LangChain leaves these in a block that it has streamed.
	delete(block, "index")
	delete(block, "partial_json")
	return block
}

func withExtra(block object, from chat.Block, keys ...string) object {
	for _, key := range keys {
		if value, ok := from.Extra[key]; ok {
			block[key] = value
		}
	}
	return block
}

// replyBlocks puts a reply's blocks and calls back in their first order, which
// the API checks against the signatures.
func replyBlocks(m chat.Message) (content []object) {
	placed := 0
	placeCalls := func(upTo int) {
		for ; placed < min(upTo, len(m.ToolCalls)); placed++ {
			c := m.ToolCalls[placed]
			input := json.RawMessage(cmp.Or(string(c.Args), "{}"))
			content = append(content, object{"type": "tool_use", "id": c.ID, "name": c.Name, "input": input})
		}
	}
	for _, b := range m.Parts() {
		placeCalls(b.CallsBefore)
		switch b.Type {
		case chat.BlockText:
			content = appendText(content, b)
		case chat.BlockReasoning:
			content = append(content, object{"type": "thinking", "thinking": b.Text, "signature": b.Signature})
		default:
			content = append(content, verbatim(b))
		}
	}
	placeCalls(len(m.ToolCalls))
	return content
}

func resultBlock(m chat.Message) object {
	result := object{"type": "tool_result", "tool_use_id": m.ToolCallID}
	if m.IsError {
		result["is_error"] = true
	}
	content := inputBlocks(m)
	if len(content) > 0 {
		result["content"] = content
	}
	// The API takes a mark on the result, but not inside it.
	for _, b := range content {
		if mark, ok := b[cacheKey]; ok {
			result[cacheKey] = mark
			delete(b, cacheKey)
		}
	}
	return result
}
