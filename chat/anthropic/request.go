package anthropic

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/provider"
	"github.com/heddle/heddle/internal/userjson"
)

const defaultMaxTokens = 16384

// object is a content block. Blocks are built as JSON, not as the SDK's types, so
// that those of kinds it does not know go back unchanged.
type object = map[string]any

func (m *model) params(req chat.Request) (p sdk.MessageNewParams, opts []option.RequestOption, err error) {
	p.Model = m.name
	p.MaxTokens = int64(cmp.Or(req.MaxTokens, m.cfg.MaxTokens, defaultMaxTokens))
	if req.Schema != nil && !isClosed(gjson.ParseBytes(req.Schema)) {
		req.System, req.Schema = provider.SchemaInPrompt(req.System, req.Schema), nil
	}
	if err := setConversation(&p, req); err != nil {
		return p, nil, err
	}
	setTools(&p, req)
	for _, key := range slices.Sorted(maps.Keys(m.cfg.Extra)) {
		opts = append(opts, option.WithJSONSet(key, userjson.Wrap(m.cfg.Extra[key])))
	}
	if req.Temperature != nil {
		// Only older models take one, so the SDK has no field for it.
		opts = append(opts, option.WithJSONSet("temperature", *req.Temperature))
	}
	if req.Schema != nil {
		// Set by its path, which leaves an "effort" from Extra in place.
		opts = append(opts, option.WithJSONSet("output_config.format", object{"type": "json_schema", "schema": enforceable(req.Schema)}))
	}
	return p, opts, nil
}

func setTools(p *sdk.MessageNewParams, req chat.Request) {
	for _, t := range req.Tools {
		tool := sdk.ToolParam{Name: t.Name, InputSchema: param.Override[sdk.ToolInputSchemaParam](provider.ToolSchema(t.Schema))}
		if t.Description != "" {
			tool.Description = sdk.String(t.Description)
		}
		p.Tools = append(p.Tools, sdk.ToolUnionParam{OfTool: &tool})
	}
	switch {
	case req.ToolChoice == "" || len(req.Tools) == 0:
	case req.ToolChoice == chat.AnyTool:
		p.ToolChoice.OfAny = &sdk.ToolChoiceAnyParam{}
	case req.ToolChoice == chat.NoTool:
		p.ToolChoice.OfNone = new(sdk.NewToolChoiceNoneParam())
	default:
		p.ToolChoice.OfTool = &sdk.ToolChoiceToolParam{Name: req.ToolChoice}
	}
}

// setConversation gathers the system messages in the API's own field, and joins
// neighbours of one role, so that a reply's tool results share one turn.
func setConversation(p *sdk.MessageNewParams, req chat.Request) error {
	type turn struct {
		Role    string   `json:"role"`
		Content []object `json:"content"`
	}
	var turns []turn
	ids := callIDs{current: map[string]string{}, used: map[string]bool{}}
	for _, m := range append([]chat.Message{chat.System(req.System)}, req.Messages...) {
		role, convert := "user", inputBlocks
		switch m.Role {
		case chat.RoleAssistant:
			role, convert = "assistant", ids.replyBlocks
		case chat.RoleTool:
			convert = ids.resultBlock
		}
		content, err := convert(m)
		switch last := len(turns) - 1; {
		case err != nil:
			return err
		case m.Role == chat.RoleSystem:
			for _, b := range content {
				p.System = append(p.System, param.Override[sdk.TextBlockParam](b))
			}
		case len(content) == 0:
		case last >= 0 && turns[last].Role == role:
			turns[last].Content = append(turns[last].Content, content...)
		default:
			turns = append(turns, turn{role, content})
		}
	}
	if len(turns) == 0 {
		return errors.New("it needs a user's message that is not empty")
	}
	if last := turns[len(turns)-1]; last.Role == "assistant" {
		// The model goes on from this text, and the API refuses one that ends in a space.
		end := last.Content[len(last.Content)-1]
		if text, ok := end["text"].(string); ok {
			end["text"] = strings.TrimRightFunc(text, unicode.IsSpace)
		}
	}
	for _, t := range turns {
		p.Messages = append(p.Messages, param.Override[sdk.MessageParam](t))
	}
	return nil
}

func inputBlocks(m chat.Message) (content []object, err error) {
	for _, b := range m.Parts() {
		switch b.Type {
		case chat.BlockText:
			content = appendText(content, b)
		case chat.BlockImage, chat.BlockFile:
			media, err := mediaBlock(b)
			if err != nil {
				return nil, err
			}
			content = append(content, withExtra(media, b, "cache_control", "citations"))
		default:
			content = append(content, verbatim(b))
		}
	}
	return content, nil
}

// appendText leaves out blank text, which the API refuses.
func appendText(content []object, b chat.Block) []object {
	if strings.TrimSpace(b.Text) == "" {
		return content
	}
	return append(content, withExtra(object{"type": "text", "text": b.Text}, b, "cache_control", "citations"))
}

func mediaBlock(b chat.Block) (object, error) {
	block := object{"type": "image"}
	if b.Type == chat.BlockFile {
		block["type"] = "document"
		if b.Filename != "" {
			block["title"] = b.Filename
		}
	}
	switch {
	case len(b.Data) == 0 && b.URL != "":
		block["source"] = object{"type": "url", "url": b.URL}
	case len(b.Data) == 0:
		block["source"] = object{"type": "file", "file_id": b.FileID}
	case b.Type == chat.BlockImage, b.MIMEType == "application/pdf":
		block["source"] = object{"type": "base64", "media_type": b.MIMEType, "data": base64.StdEncoding.EncodeToString(b.Data)}
	case strings.HasPrefix(b.MIMEType, "text/"):
		block["source"] = object{"type": "text", "media_type": "text/plain", "data": string(b.Data)}
	default:
		return nil, fmt.Errorf("this API takes no file of type %.80q: send a PDF or text", b.MIMEType)
	}
	return block, nil
}

func verbatim(b chat.Block) object {
	return withExtra(object{"type": b.Type}, b, slices.Collect(maps.Keys(b.Extra))...)
}

func withExtra(block object, from chat.Block, keys ...string) object {
	for _, key := range keys {
		if value, ok := from.Extra[key]; ok {
			block[key] = value
		}
	}
	return block
}

// callIDs renames other providers' call ids where they break this API's rules:
// few characters are allowed, and no id may come twice.
type callIDs struct {
	current map[string]string
	used    map[string]bool
}

var notInID = regexp.MustCompile(`[^\w-]`)

func (ids callIDs) rename(given string) string {
	id := notInID.ReplaceAllString(given, "_")
	for id == "" || ids.used[id] {
		id = fmt.Sprintf("%s_%d", id, len(ids.used))
	}
	ids.current[given], ids.used[id] = id, true
	return id
}

// replyBlocks puts a reply's blocks and calls back in their first order, which
// the API checks against the signatures.
func (ids callIDs) replyBlocks(m chat.Message) (content []object, _ error) {
	placed := 0
	placeCalls := func(upTo int) {
		for ; placed < min(upTo, len(m.ToolCalls)); placed++ {
			c := m.ToolCalls[placed]
			input := json.RawMessage(cmp.Or(string(c.Args), "{}"))
			content = append(content, object{"type": "tool_use", "id": ids.rename(c.ID), "name": c.Name, "input": input})
		}
	}
	for _, b := range m.Parts() {
		placeCalls(b.CallsBefore)
		switch b.Type {
		case chat.BlockText:
			content = appendText(content, b)
		case chat.BlockReasoning:
			// Another provider's reasoning would fail the check of its signature.
			if b.Signature != "" && (m.Provider == providerName || m.Provider == "") {
				content = append(content, object{"type": "thinking", "thinking": b.Text, "signature": b.Signature})
			}
		case chat.BlockImage, chat.BlockFile, "tool_call", "tool_use": // a reply cannot hold the first two; the others repeat ToolCalls
		default:
			if m.Provider == providerName {
				content = append(content, verbatim(b))
			}
		}
	}
	placeCalls(len(m.ToolCalls))
	return content, nil
}

func (ids callIDs) resultBlock(m chat.Message) ([]object, error) {
	content, err := inputBlocks(m)
	result := object{"type": "tool_result", "tool_use_id": ids.current[m.ToolCallID]}
	if m.IsError {
		result["is_error"] = true
		if len(content) == 0 { // which the API refuses in an error
			content = appendText(content, chat.Text("The tool failed."))
		}
	}
	if len(content) > 0 {
		result["content"] = content
	}
	return []object{result}, err
}
