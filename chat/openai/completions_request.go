package openai

import (
	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/shared"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/fit"
)

type (
	messageParam = sdk.ChatCompletionMessageParamUnion
	partParam    = sdk.ChatCompletionContentPartUnionParam
)

func (r request) completionParams() (p sdk.ChatCompletionNewParams) {
	p.Model = r.model
	p.Messages = r.completionMessages()
	if !r.dialect.NoStreamOptions {
		p.StreamOptions.IncludeUsage = sdk.Bool(true)
	}
	if r.MaxTokens > 0 && r.dialect.MaxCompletionTokens {
		p.MaxCompletionTokens = sdk.Int(int64(r.MaxTokens))
	} else if r.MaxTokens > 0 {
		p.MaxTokens = sdk.Int(int64(r.MaxTokens))
	}
	if r.Temperature != nil {
		p.Temperature = sdk.Float(*r.Temperature)
	}
	if r.Schema != nil && r.dialect.JSONMode {
		p.ResponseFormat.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	} else if r.Schema != nil {
		p.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{
			Name: "reply", Schema: r.Schema, Strict: sdk.Bool(allowsStrict(gjson.ParseBytes(r.Schema))),
		}}
	}
	fields := object{}
	tools := r.extra.Tools(r.Tools, func(t chat.Tool) any { return object{"type": "function", "function": functionOf(t)} })
	if len(tools) > 0 && r.ToolChoice != "" {
		fields["tool_choice"] = toolChoice(r.ToolChoice, object{"type": "function", "function": object{"name": r.ToolChoice}})
	}
	p.SetExtraFields(r.withExtra(fields, tools))
	return p
}

func (r request) completionMessages() (out []messageParam) {
	system, messages := r.instructions()
	if system != "" {
		out = append(out, sdk.SystemMessage(system))
	}
	for _, m := range messages {
		switch m.Role {
		case chat.RoleSystem:
			out = append(out, sdk.SystemMessage(linesOf(m)))
		case chat.RoleAssistant:
			out = append(out, assistantMessage(m))
		case chat.RoleUser:
			out = append(out, userMessage(m))
		case chat.RoleTool:
			out = append(out, sdk.ToolMessage(resultText(m), m.ToolCallID))
		}
	}
	return out
}

func userMessage(m chat.Message) messageParam {
	user := sdk.UserMessage(linesOf(m))
	if !onlyText(m) {
		parts := make([]partParam, len(m.Blocks))
		for i, b := range m.Blocks {
			parts[i] = contentPart(b)
		}
		user = sdk.UserMessage(parts)
	}
	if m.Name != "" {
		user.OfUser.Name = sdk.String(m.Name)
	}
	return user
}

func contentPart(b chat.Block) partParam {
	switch {
	case fit.IsText(b):
		return sdk.TextContentPart(b.Text)
	case b.Type == chat.BlockImage:
		return sdk.ImageContentPart(sdk.ChatCompletionContentPartImageImageURLParam{URL: location(b), Detail: fit.Field(b, "detail")})
	case len(b.Data) > 0:
		return sdk.FileContentPart(sdk.ChatCompletionContentPartFileFileParam{FileData: sdk.String(location(b)), Filename: sdk.String(fileName(b))})
	}
	return sdk.FileContentPart(sdk.ChatCompletionContentPartFileFileParam{FileID: sdk.String(b.FileID)})
}

func assistantMessage(m chat.Message) messageParam {
	var p sdk.ChatCompletionAssistantMessageParam
	if text := m.Text(); text != "" || len(m.ToolCalls) == 0 {
		p.Content.OfString = sdk.String(text)
	}
	if m.Name != "" {
		p.Name = sdk.String(m.Name)
	}
	for _, c := range m.ToolCalls {
		call := sdk.ChatCompletionMessageFunctionToolCallParam{ID: c.ID}
		call.Function.Name = c.Name
		call.Function.Arguments = string(c.Args)
		if signature, ok := c.Extra[fit.CallExtraField]; ok {
			call.SetExtraFields(object{fit.CallExtraField: signature})
		}
		p.ToolCalls = append(p.ToolCalls, sdk.ChatCompletionMessageToolCallUnionParam{OfFunction: &call})
	}
	reasoning := object{}
	for _, b := range m.Blocks {
		if b.Type != chat.BlockReasoning {
			continue
		}
		if field := fit.Field(b, fit.SourceKey); field != "" && field != inContent {
			reasoning[field] = b.Text
		}
		if details, ok := b.Extra[fit.DetailsKey]; ok {
			reasoning[fit.DetailsKey] = details
		}
	}
	p.SetExtraFields(reasoning)
	return messageParam{OfAssistant: &p}
}
