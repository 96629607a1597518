package openai

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/shared"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/provider"
	"github.com/heddle/heddle/internal/userjson"
)

type (
	messageParam = sdk.ChatCompletionMessageParamUnion
	partParam    = sdk.ChatCompletionContentPartUnionParam
)

func (m *model) params(req chat.Request) (p sdk.ChatCompletionNewParams, err error) {
	p.Model = m.name
	p.StreamOptions.IncludeUsage = sdk.Bool(true)
	// OpenAI's reasoning models refuse the old field, and other servers ignore the new.
	if limit := int64(cmp.Or(req.MaxTokens, m.cfg.MaxTokens)); limit > 0 && m.official {
		p.MaxCompletionTokens = sdk.Int(limit)
	} else if limit > 0 {
		p.MaxTokens = sdk.Int(limit)
	}
	if t := cmp.Or(req.Temperature, m.cfg.Temperature); t != nil {
		p.Temperature = sdk.Float(*t)
	}
	setTools(&p, req)
	if req.Schema != nil && m.cfg.JSONMode {
		p.ResponseFormat.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
		req.System = provider.SchemaInPrompt(req.System, req.Schema)
	} else if req.Schema != nil {
		p.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{
			Name: "reply", Schema: req.Schema, Strict: sdk.Bool(allowsStrict(gjson.ParseBytes(req.Schema))),
		}}
	}
	if len(m.cfg.Extra) > 0 {
		extra := map[string]any{}
		for key, value := range m.cfg.Extra {
			extra[key] = userjson.Wrap(value)
		}
		p.SetExtraFields(extra)
	}
	if p.Messages, err = conversation(req); m.official {
		shortenCallIDs(p.Messages)
	}
	return p, err
}

const maxCallIDBytes = 40

// shortenCallIDs replaces another provider's ids where OpenAI would refuse their length.
func shortenCallIDs(messages []messageParam) {
	shorten := func(id *string) {
		if len(*id) > maxCallIDBytes {
			*id = fmt.Sprintf("call_%.16x", sha256.Sum256([]byte(*id)))
		}
	}
	for _, m := range messages {
		if m.OfTool != nil {
			shorten(&m.OfTool.ToolCallID)
		}
		for _, call := range m.GetToolCalls() {
			shorten(&call.OfFunction.ID)
		}
	}
}

func setTools(p *sdk.ChatCompletionNewParams, req chat.Request) {
	for _, t := range req.Tools {
		f := shared.FunctionDefinitionParam{Name: t.Name, Parameters: provider.ToolSchema(t.Schema)}
		if t.Description != "" {
			f.Description = sdk.String(t.Description)
		}
		p.Tools = append(p.Tools, sdk.ChatCompletionFunctionTool(f))
	}
	switch {
	case req.ToolChoice == "" || len(req.Tools) == 0:
	case req.ToolChoice == chat.AnyTool:
		p.ToolChoice.OfAuto = sdk.String("required")
	case req.ToolChoice == chat.NoTool:
		p.ToolChoice.OfAuto = sdk.String("none")
	default:
		p.ToolChoice = sdk.ToolChoiceOptionFunctionToolChoice(sdk.ChatCompletionNamedToolChoiceFunctionParam{Name: req.ToolChoice})
	}
}

// allowsStrict reports whether OpenAI can enforce the schema: it refuses a strict
// one with an optional property, an open object or a value without a type.
func allowsStrict(s gjson.Result) bool {
	for _, keyword := range []string{"allOf", "oneOf", "not", "if", "patternProperties", "prefixItems", "contentEncoding"} {
		if s.Get(keyword).Exists() {
			return false
		}
	}
	kind, properties := s.Get("type").Raw, s.Get("properties").Map()
	switch {
	case kind == "" && !s.Get("anyOf").Exists() && !s.Get("$ref").Exists(),
		strings.Contains(kind, `"array"`) && !s.Get("items").Exists(),
		strings.Contains(kind, `"object"`) && (s.Get("additionalProperties").Raw != "false" || len(s.Get("required").Array()) != len(properties)):
		return false
	}
	inner := slices.Concat(s.Get("anyOf").Array(), s.Get("items").Array())
	inner = slices.AppendSeq(slices.AppendSeq(inner, maps.Values(properties)), maps.Values(s.Get("$defs").Map()))
	return !slices.ContainsFunc(inner, func(s gjson.Result) bool { return !allowsStrict(s) })
}

func conversation(req chat.Request) ([]messageParam, error) {
	var out []messageParam
	// Many chat templates allow one system message, so those at the start are joined.
	messages, system := req.Messages, req.System
	for ; len(messages) > 0 && messages[0].Role == chat.RoleSystem; messages = messages[1:] {
		if system != "" {
			system += "\n\n"
		}
		system += messages[0].Text()
	}
	if system != "" {
		out = append(out, sdk.SystemMessage(system))
	}
	// A tool message holds only text, so its attachments follow the last result.
	var attached []partParam
	for i, m := range messages {
		switch m.Role {
		case chat.RoleSystem:
			out = append(out, sdk.SystemMessage(m.Text()))
		case chat.RoleAssistant:
			out = append(out, assistantMessage(m, len(req.Tools) > 0))
		case chat.RoleUser:
			user, err := userMessage(m)
			if err != nil {
				return nil, err
			}
			out = append(out, user)
		case chat.RoleTool:
			out = append(out, sdk.ToolMessage(resultText(m), m.ToolCallID))
			parts, err := contentParts(slices.DeleteFunc(m.Parts(), isText))
			if err != nil {
				return nil, err
			}
			if len(parts) > 0 {
				attached = append(append(attached, sdk.TextContentPart("Attached to the result of call "+m.ToolCallID+":")), parts...)
			}
			if len(attached) > 0 && (i+1 == len(messages) || messages[i+1].Role != chat.RoleTool) {
				out, attached = append(out, sdk.UserMessage(attached)), nil
			}
		}
	}
	return out, nil
}

// resultText spells out a failure, for which the API has no flag.
func resultText(m chat.Message) string {
	text := m.Text()
	if m.IsError && !strings.HasPrefix(strings.ToLower(text), "error") {
		return "Error: " + text
	}
	return text
}

func isText(b chat.Block) bool { return b.Type == chat.BlockText }

var speakerName = regexp.MustCompile(`^[\w-]{1,64}$`)

func userMessage(m chat.Message) (messageParam, error) {
	user := sdk.UserMessage(m.Text())
	if len(m.Blocks) > 1 || len(m.Blocks) == 1 && !isText(m.Blocks[0]) {
		parts, err := contentParts(m.Blocks)
		if err != nil {
			return user, err
		}
		user = sdk.UserMessage(parts)
	}
	if speakerName.MatchString(m.Name) {
		user.OfUser.Name = sdk.String(m.Name)
	}
	return user, nil
}

func contentParts(blocks []chat.Block) (parts []partParam, err error) {
	for _, b := range blocks {
		location := b.URL
		if len(b.Data) > 0 {
			location = "data:" + b.MIMEType + ";base64," + base64.StdEncoding.EncodeToString(b.Data)
		}
		var part partParam
		switch file := b.Type == chat.BlockFile; {
		case isText(b):
			part = sdk.TextContentPart(b.Text)
		case b.Type == chat.BlockImage && location != "":
			part = sdk.ImageContentPart(sdk.ChatCompletionContentPartImageImageURLParam{URL: location, Detail: gjson.ParseBytes(b.Extra["detail"]).Str})
		case file && len(b.Data) > 0 && strings.HasPrefix(b.MIMEType, "text/"):
			part = sdk.TextContentPart(cmp.Or(b.Filename, "file") + ":\n" + string(b.Data))
		case file && len(b.Data) > 0:
			part = sdk.FileContentPart(sdk.ChatCompletionContentPartFileFileParam{FileData: sdk.String(location), Filename: sdk.String(cmp.Or(b.Filename, "file"))})
		case file && b.FileID != "":
			part = sdk.FileContentPart(sdk.ChatCompletionContentPartFileFileParam{FileID: sdk.String(b.FileID)})
		case file, b.Type == chat.BlockImage:
			return nil, errors.New("this API takes neither a file by URL nor an image by id: send its data")
		default:
			return nil, fmt.Errorf("this API takes no block of type %.40q: send text, an image or a file", b.Type)
		}
		parts = append(parts, part)
	}
	return parts, nil
}

func assistantMessage(m chat.Message, withReasoning bool) messageParam {
	var p sdk.ChatCompletionAssistantMessageParam
	if text := m.Text(); text != "" || len(m.ToolCalls) == 0 {
		p.Content.OfString = sdk.String(text)
	}
	if speakerName.MatchString(m.Name) {
		p.Name = sdk.String(m.Name)
	}
	for _, c := range m.ToolCalls {
		// Servers parse earlier arguments, and fail the request on bad ones.
		call := sdk.ChatCompletionMessageFunctionToolCallParam{ID: c.ID}
		call.Function.Name, call.Function.Arguments = c.Name, cmp.Or(string(c.Args), "{}")
		if sealed, ok := c.Extra[callExtraField]; ok {
			call.SetExtraFields(map[string]any{callExtraField: sealed})
		}
		p.ToolCalls = append(p.ToolCalls, sdk.ChatCompletionMessageToolCallUnionParam{OfFunction: &call})
	}
	// DeepSeek wants its reasoning back whenever there are tools.
	for _, b := range m.Blocks {
		field := gjson.ParseBytes(b.Extra[sourceKey]).Str
		if withReasoning && b.Type == chat.BlockReasoning && slices.Contains(reasoningFields, field) {
			p.SetExtraFields(map[string]any{field: b.Text})
		}
	}
	return messageParam{OfAssistant: &p}
}
