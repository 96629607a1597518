package openai

import (
	"cmp"
	"encoding/json"
	"slices"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/fit"
)

const encryptedReasoning = "reasoning.encrypted_content"

// responseParams has the server store nothing: each request holds the whole
// conversation, with the reasoning in its encrypted form.
func (r request) responseParams() (p responses.ResponseNewParams) {
	p.Model = r.model
	p.Store = sdk.Bool(false)
	system, messages := r.instructions()
	if system != "" {
		p.Instructions = sdk.String(system)
	}
	for _, m := range messages {
		for _, item := range inputItems(m) {
			p.Input.OfInputItemList = append(p.Input.OfInputItemList, param.Override[responses.ResponseInputItemUnionParam](item))
		}
	}
	if r.MaxTokens > 0 {
		p.MaxOutputTokens = sdk.Int(int64(r.MaxTokens))
	}
	if r.Temperature != nil {
		p.Temperature = sdk.Float(*r.Temperature)
	}
	p.SetExtraFields(r.responseFields())
	return p
}

// responseFields returns the fields that Extra has a say in.
func (r request) responseFields() object {
	tools := r.extra.Tools(r.Tools, func(t chat.Tool) any {
		tool := functionOf(t)
		tool["type"] = "function"
		tool["strict"] = false // left out, it would make every optional argument required
		return tool
	})
	fields := object{}
	if len(tools) > 0 && r.ToolChoice != "" {
		fields["tool_choice"] = toolChoice(r.ToolChoice, object{"type": "function", "name": r.ToolChoice})
	}
	fields = r.withExtra(fields, tools)

	// Extra may be written for Chat Completions, which has these under other names.
	for _, moved := range []struct{ from, to, inner string }{
		{"reasoning_effort", "reasoning", "effort"},
		{"verbosity", "text", "verbosity"},
		{"max_tokens", "max_output_tokens", ""},
		{"max_completion_tokens", "max_output_tokens", ""},
	} {
		value, ok := fields[moved.from]
		delete(fields, moved.from)
		if ok && moved.inner != "" {
			setInner(fields, moved.to, moved.inner, value)
		} else if ok {
			fields[moved.to] = value
		}
	}
	if r.Schema != nil && r.dialect.JSONMode {
		setInner(fields, "text", "format", object{"type": "json_object"})
	} else if r.Schema != nil {
		strict := allowsStrict(gjson.ParseBytes(r.Schema))
		setInner(fields, "text", "format", object{"type": "json_schema", "name": "reply", "schema": r.Schema, "strict": strict})
	}
	var include []string
	for _, name := range r.extra.Get("include").Array() {
		include = append(include, name.Str)
	}
	if !r.dialect.NoReasoning && !slices.Contains(include, encryptedReasoning) {
		fields["include"] = append(include, encryptedReasoning)
	}
	return fields
}

// setInner sets a key of the object in a field, and keeps its other keys.
func setInner(fields object, field, key string, value any) {
	inner := object{}
	for k, v := range gjson.ParseBytes(asJSON(fields[field])).Map() {
		inner[k] = json.RawMessage(v.Raw)
	}
	inner[key] = value
	fields[field] = inner
}

func inputItems(m chat.Message) []object {
	switch m.Role {
	case chat.RoleAssistant:
		return replyItems(m)
	case chat.RoleSystem:
		return []object{{"type": "message", "role": "system", "content": linesOf(m)}}
	case chat.RoleUser:
		return []object{{"type": "message", "role": "user", "content": inputContent(m, linesOf(m))}}
	}
	return []object{{"type": "function_call_output", "call_id": m.ToolCallID, "output": inputContent(m, resultText(m))}}
}

// inputContent returns a list of parts or, if the message has no attachment, the text.
func inputContent(m chat.Message, text string) any {
	if onlyText(m) {
		return text
	}
	var parts []object
	if m.Role == chat.RoleTool && m.IsError {
		parts = append(parts, inputPart(chat.Text("Error:")))
	}
	for _, b := range m.Blocks {
		parts = append(parts, inputPart(b))
	}
	return parts
}

func inputPart(b chat.Block) object {
	detail := cmp.Or(fit.Field(b, "detail"), "auto")
	switch byID := len(b.Data) == 0 && b.URL == ""; {
	case fit.IsText(b):
		return object{"type": "input_text", "text": b.Text}
	case b.Type == chat.BlockImage && byID:
		return object{"type": "input_image", "file_id": b.FileID, "detail": detail}
	case b.Type == chat.BlockImage:
		return object{"type": "input_image", "image_url": location(b), "detail": detail}
	case byID:
		return object{"type": "input_file", "file_id": b.FileID}
	case len(b.Data) == 0:
		return object{"type": "input_file", "file_url": b.URL}
	}
	return object{"type": "input_file", "filename": fileName(b), "file_data": location(b)}
}

// replyItems puts a reply's items back in their first order. Messages and calls go
// without their item ids, which the server would look for in its store.
func replyItems(m chat.Message) (items []object) {
	placed := 0
	placeCalls := func(upTo int) {
		for ; placed < min(upTo, len(m.ToolCalls)); placed++ {
			c := m.ToolCalls[placed]
			items = append(items, object{"type": "function_call", "call_id": c.ID, "name": c.Name, "arguments": string(c.Args)})
		}
	}
	for _, b := range m.Blocks {
		placeCalls(b.CallsBefore)
		items = append(items, replyItem(b))
	}
	placeCalls(len(m.ToolCalls))
	return items
}

func replyItem(b chat.Block) object {
	switch b.Type {
	case chat.BlockText:
		item := object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": b.Text, "annotations": []object{}}}}
		if phase := fit.Field(b, "phase"); phase != "" {
			item["phase"] = phase
		}
		return item
	case chat.BlockReasoning:
		item := object{"type": "reasoning", "encrypted_content": b.Signature, "summary": []object{}}
		if id := fit.Field(b, "id"); id != "" {
			item["id"] = id
		}
		if b.Text != "" {
			item["summary"] = []object{{"type": "summary_text", "text": b.Text}}
		}
		return item
	}
	item := object{"type": b.Type}
	for key, value := range b.Extra {
		item[key] = value
	}
	delete(item, fit.SourceKey)
	return item
}
