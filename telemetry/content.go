package telemetry

import (
	"slices"
	"strconv"

	"github.com/tidwall/gjson"
	"go.opentelemetry.io/otel/attribute"

	"github.com/heddle/heddle/chat"
)

const (
	// maxContentBytes bounds one attribute: a collector refuses a large batch whole.
	maxContentBytes = 64 << 10
	// partBytes is charged for each part, so that empty ones are bounded too.
	partBytes = 32
	// maxDepth keeps JSON within the nesting that protobuf decoders accept.
	maxDepth = 16
)

// allowance is the bytes of content that an attribute can still take.
type allowance int

// messagesAttribute holds the newest messages that fit.
func messagesAttribute(key attribute.Key, messages ...chat.Message) attribute.KeyValue {
	left := allowance(maxContentBytes)
	var values []attribute.Value
	for i := len(messages) - 1; i >= 0 && left > 0; i-- {
		values = append(values, left.message(messages[i]))
	}
	slices.Reverse(values)
	return key.Slice(values...)
}

func instructionsAttribute(system string) attribute.KeyValue {
	left := allowance(maxContentBytes)
	return attribute.Slice("gen_ai.system_instructions", left.block(chat.Text(system)))
}

// toolsAttribute names the tools. Their schemas would repeat on every call.
func toolsAttribute(tools []chat.Tool) attribute.KeyValue {
	left := allowance(maxContentBytes)
	var values []attribute.Value
	for i := 0; i < len(tools) && left > 0; i++ {
		values = append(values, left.part("function", left.text("name", tools[i].Name)))
	}
	return attribute.Slice("gen_ai.tool.definitions", values...)
}

// objectAttribute holds a JSON object. The conventions allow nothing else, so any
// other text is wrapped in one.
func objectAttribute(key attribute.Key, text string) attribute.KeyValue {
	left := allowance(maxContentBytes)
	field := left.json("content", text)
	if field.Value.Type() == attribute.MAP {
		return attribute.KeyValue{Key: key, Value: field.Value}
	}
	return key.Map(field)
}

func (left *allowance) message(m chat.Message) attribute.Value {
	*left -= partBytes
	role := string(m.Role)
	switch m.Role {
	case chat.RoleUser:
		role = "user"
	case chat.RoleAssistant:
		role = "assistant"
	}
	return attribute.MapValue(attribute.String("role", role), attribute.Slice("parts", left.parts(m)...))
}

func (left *allowance) parts(m chat.Message) (parts []attribute.Value) {
	if m.Role == chat.RoleTool {
		return append(parts, left.part("tool_call_response", left.text("id", m.ToolCallID), left.text("response", m.Text())))
	}
	for _, b := range m.Parts() {
		if *left > 0 {
			parts = append(parts, left.block(b))
		}
	}
	for _, c := range m.ToolCalls {
		if *left > 0 {
			parts = append(parts, left.part("tool_call",
				left.text("id", c.ID), left.text("name", c.Name), left.json("arguments", string(c.Args)+c.BadArgs)))
		}
	}
	return parts
}

// block describes an image or a file without its bytes.
func (left *allowance) block(b chat.Block) attribute.Value {
	modality := attribute.String("modality", "image")
	switch b.Type {
	case chat.BlockText, chat.BlockReasoning:
		return left.part(string(b.Type), left.text("content", b.Text))
	case chat.BlockFile:
		modality = attribute.String("modality", "document")
	case chat.BlockImage:
	default:
		return left.part(cut(string(b.Type), partBytes))
	}
	switch {
	case b.URL != "":
		return left.part("uri", modality, left.text("uri", b.URL))
	case b.FileID != "":
		return left.part("file", modality, left.text("file_id", b.FileID))
	}
	return left.part("blob", modality, left.text("mime_type", b.MIMEType))
}

func (left *allowance) part(kind string, fields ...attribute.KeyValue) attribute.Value {
	*left -= partBytes
	return attribute.MapValue(append(fields, attribute.String("type", kind))...)
}

func (left *allowance) text(key attribute.Key, text string) attribute.KeyValue {
	text = cut(text, max(int(*left), 0))
	*left -= allowance(len(text))
	return key.String(text)
}

// json keeps the structure of a JSON object that fits, and takes the rest as text.
func (left *allowance) json(key attribute.Key, text string) attribute.KeyValue {
	if len(text) > int(*left) || !gjson.Parse(text).IsObject() || !gjson.Valid(text) {
		return left.text(key, text)
	}
	*left -= allowance(len(text))
	return attribute.KeyValue{Key: key, Value: structured(gjson.Parse(text), maxDepth)}
}

func structured(v gjson.Result, depth int) attribute.Value {
	switch {
	case v.Type == gjson.Null:
		return attribute.Value{}
	case v.IsBool():
		return attribute.BoolValue(v.Bool())
	case v.Type == gjson.Number:
		return number(v)
	case v.Type == gjson.String || depth == 0:
		return attribute.StringValue(cut(v.String(), maxContentBytes))
	case v.IsArray():
		var items []attribute.Value
		for _, item := range v.ForEach {
			items = append(items, structured(item, depth-1))
		}
		return attribute.SliceValue(items...)
	}
	var fields []attribute.KeyValue
	for key, value := range v.ForEach {
		fields = append(fields, attribute.KeyValue{Key: attribute.Key(cut(key.Str, maxContentBytes)), Value: structured(value, depth-1)})
	}
	return attribute.MapValue(fields...)
}

// number keeps an integer exact, since it may be an id.
func number(v gjson.Result) attribute.Value {
	if n, err := strconv.ParseInt(v.Raw, 10, 64); err == nil {
		return attribute.Int64Value(n)
	}
	return attribute.Float64Value(v.Num)
}
