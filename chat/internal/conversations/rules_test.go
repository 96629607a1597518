package conversations

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// verdict gathers the rules that a request breaks. The checkers read only what was
// sent, and share no code with package fit or the table of dialects.
type verdict []string

func (v *verdict) require(ok bool, format string, args ...any) {
	if !ok {
		*v = append(*v, fmt.Sprintf(format, args...))
	}
}

// A checker holds one provider's rules.
type checker func(v *verdict, body gjson.Result)

func check(body gjson.Result, checkers ...checker) string {
	var v verdict
	for _, c := range checkers {
		c(&v, body)
	}
	return strings.Join(v, "; ")
}

// patterns keeps the compiled ones, since compiling would be most of the tests' work.
var patterns sync.Map

func matches(pattern, text string) bool {
	compiled, ok := patterns.Load(pattern)
	if !ok {
		compiled = regexp.MustCompile(`^(` + pattern + `)$`)
		patterns.Store(pattern, compiled)
	}
	return compiled.(*regexp.Regexp).MatchString(text)
}

// each visits every object inside a value.
func each(value gjson.Result, visit func(gjson.Result)) {
	if value.IsObject() {
		visit(value)
	}
	if value.IsObject() || value.IsArray() {
		for _, inner := range value.ForEach {
			each(inner, visit)
		}
	}
}

func (v *verdict) toolSchema(schema gjson.Result) {
	v.require(schema.Get("type").Str == "object" && schema.Get("properties").IsObject(), "a tool's schema is not an object with properties")
	v.require(schema.Get("[anyOf,oneOf,allOf,not,enum]").Raw == "[]", "a tool's schema has alternatives at the top")
	each(schema, func(s gjson.Result) {
		v.require(!strings.Contains(s.Get("type").Raw, `"array"`) || s.Get("items").Exists(), "an array has no items")
		for _, property := range s.Get("properties").ForEach {
			v.require(property.IsObject(), "a property's schema is %s", property.Raw)
		}
	})
}

// image returns its longest side.
func (v *verdict) image(mimeType, encoded string) int {
	data, _ := base64.StdEncoding.DecodeString(encoded)
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	v.require(err == nil && "image/"+format == mimeType, "an image is not a valid %s", mimeType)
	return max(size.Width, size.Height)
}

func (v *verdict) imageURL(url string) {
	if head, data, ok := strings.Cut(url, ";base64,"); ok {
		v.image(strings.TrimPrefix(head, "data:"), data)
	} else {
		v.require(strings.HasPrefix(url, "https://"), "an image has the URL %q", url)
	}
}

func (v *verdict) fileData(url string) {
	v.require(url == "" || strings.HasPrefix(url, "data:application/pdf;base64,JVBER"), "a file is not a PDF")
}

// pairing follows the calls that wait for a result.
type pairing struct{ open, seen []string }

func (p *pairing) call(v *verdict, id, name string) {
	v.require(id != "" && !slices.Contains(p.seen, id), "the call id %q is empty or repeated", id)
	v.require(matches(`[\w-]{1,64}`, name), "a call has the name %q", name)
	p.open, p.seen = append(p.open, id), append(p.seen, id)
}

func (p *pairing) result(v *verdict, id string) {
	v.require(slices.Contains(p.open, id), "the result %q follows no call", id)
	p.open = slices.DeleteFunc(p.open, func(open string) bool { return open == id })
}

func (p *pairing) other(v *verdict) {
	v.require(len(p.open) == 0, "the calls %q have no result", p.open)
}

func completionsRules(v *verdict, body gjson.Result) {
	var calls pairing
	for _, m := range body.Get("messages").Array() {
		role, content := m.Get("role").Str, m.Get("content")
		v.require(!m.Get("name").Exists() || matches(`[\w-]{1,64}`, m.Get("name").Str), "a speaker is named %s", m.Get("name").Raw)
		v.require(role == "user" || !content.IsArray(), "a %s message has parts", role)
		if role == "tool" {
			calls.result(v, m.Get("tool_call_id").Str)
			continue
		}
		calls.other(v)
		v.require(strings.TrimSpace(content.String()) != "" || m.Get("tool_calls").Exists(), "a %s message is empty", role)
		for _, c := range m.Get("tool_calls").Array() {
			calls.call(v, c.Get("id").Str, c.Get("function.name").Str)
			v.require(gjson.Valid(c.Get("function.arguments").Str), "a call's arguments are not JSON")
		}
		each(content, func(part gjson.Result) {
			v.require(matches(`|text|image_url|file`, part.Get("type").Str), "a part is a %s", part.Get("type"))
			v.fileData(part.Get("file.file_data").Str)
			if url := part.Get("image_url.url"); url.Exists() {
				v.imageURL(url.Str)
			}
		})
	}
	calls.other(v)
	for _, schema := range body.Get("tools.#.function.parameters").Array() {
		v.toolSchema(schema)
	}
}

// rolesMatch takes a pattern of s, u, a and t, with c for a reply that has calls.
func rolesMatch(pattern string) checker {
	return func(v *verdict, body gjson.Result) {
		roles := ""
		for _, m := range body.Get("messages").Array() {
			if m.Get("tool_calls").Exists() {
				roles += "c"
			} else {
				roles += m.Get("role").Str[:1]
			}
		}
		v.require(matches(pattern, roles), "the roles are %s", roles)
	}
}

var alternating = rolesMatch(`s?u((ct+)*au)*(ct+)*`)

func lacks(texts ...string) checker {
	return func(v *verdict, body gjson.Result) {
		for _, text := range texts {
			v.require(!strings.Contains(body.Raw, text), "the request has %s", text)
		}
	}
}

func callIDsMatch(pattern string) checker {
	return func(v *verdict, body gjson.Result) {
		for _, id := range body.Get("messages.#.tool_calls.#.id|@flatten").Array() {
			v.require(matches(pattern, id.Str), "a call has the id %q", id.Str)
		}
	}
}

func callersHave(path string) checker {
	return func(v *verdict, body gjson.Result) {
		for _, m := range body.Get("messages").Array() {
			v.require(!m.Get("tool_calls").Exists() || m.Get(path).Exists(), "a reply with calls lacks %s", path)
		}
	}
}

func geminiSchemas(v *verdict, body gjson.Result) {
	each(body.Get("tools"), func(s gjson.Result) {
		v.require(!s.Get("type").IsArray() && s.Get("[$ref,$defs,oneOf,const,additionalProperties]").Raw == "[]", "a schema is %s", s.Raw)
	})
}

func mistralLimits(v *verdict, body gjson.Result) {
	v.require(body.Get("messages.#.name").Raw == "[]", "a speaker has a name")
	v.require(strings.Count(body.Raw, `"type":"image_url"`) <= 8, "there are more than 8 images")
}

func responsesRules(v *verdict, body gjson.Result) {
	var calls pairing
	items := body.Get("input").Array()
	for i, item := range items {
		switch kind := item.Get("type").Str; kind {
		case "function_call":
			calls.call(v, item.Get("call_id").Str, item.Get("name").Str)
			v.require(len(item.Get("call_id").Str) <= 64, "a call's id is too long")
		case "function_call_output":
			calls.result(v, item.Get("call_id").Str)
		case "reasoning":
			v.require(item.Get("encrypted_content").Str == "by-openai" && item.Get("summary").IsArray(), "reasoning is %s", item.Raw)
			v.require(i+1 < len(items) && !matches("user|system", items[i+1].Get("role").Str), "reasoning has no following item")
		case "message":
			if item.Get("role").Str != "assistant" {
				calls.other(v)
			}
		default:
			v.require(kind == "web_search_call" && !item.Get("source").Exists(), "an item is %s", item.Raw)
		}
		each(item.Get("[content,output]"), func(part gjson.Result) {
			v.require(matches(`input_(text|image|file)|output_text`, part.Get("type").Str), "a part is a %s", part.Get("type"))
			v.fileData(part.Get("file_data").Str)
			if url := part.Get("image_url"); url.Exists() {
				v.imageURL(url.Str)
			}
		})
	}
	calls.other(v)
	for _, schema := range body.Get("tools.#.parameters").Array() {
		v.toolSchema(schema)
	}
}

func anthropicRules(v *verdict, body gjson.Result) {
	var calls, serverCalls pairing
	rolesMatch(`u(au)*a?`)(v, body)
	v.require(strings.Count(body.Raw, `"cache_control"`) <= 4, "there are more than 4 cache marks")
	for _, m := range body.Get("messages").Array() {
		blocks, byUser := m.Get("content").Array(), m.Get("role").Str == "user"
		v.require(len(blocks) > 0 && !strings.HasSuffix(blocks[len(blocks)-1].Get("type").Str, "thinking"), "a message is empty, or ends in thinking")
		for _, b := range blocks {
			kind := b.Get("type").Str
			switch {
			case kind == "tool_result" && byUser:
				calls.result(v, b.Get("tool_use_id").Str)
				v.require(!b.Get("is_error").Bool() || b.Get("content").Exists(), "an error has no content")
				v.require(!strings.Contains(b.Get("content").Raw, "cache_control"), "a cache mark is inside a result")
			case byUser:
				calls.other(v)
				v.require(matches(`text|image|document`, kind), "a user sends a %s", kind)
			case kind == "tool_use":
				calls.call(v, b.Get("id").Str, b.Get("name").Str)
				v.require(matches(`[\w-]+`, b.Get("id").Str) && b.Get("input").IsObject(), "a call is %s", b.Raw)
			case kind == "thinking":
				v.require(b.Get("signature").Str == "by-anthropic", "thinking is signed %s", b.Get("signature").Raw)
			case kind == "server_tool_use":
				serverCalls.call(v, b.Get("id").Str, b.Get("name").Str)
			case kind == "web_search_tool_result":
				serverCalls.result(v, b.Get("tool_use_id").Str)
			default:
				v.require(matches(`text|redacted_thinking`, kind), "a reply has a %s", kind)
			}
			// A call of the API's own may wait only for the results of the model's other calls.
			if byUser && kind != "tool_result" {
				serverCalls.other(v)
			}
		}
	}
	calls.other(v)
	anthropicContent(v, body)
	for _, schema := range body.Get("tools.#.input_schema").Array() {
		v.toolSchema(schema)
	}
}

func anthropicContent(v *verdict, body gjson.Result) {
	for _, b := range body.Get("system").Array() {
		v.require(b.Get("type").Str == "text", "the system prompt has a %s", b.Get("type"))
	}
	images, longest := 0, 0
	each(body.Get("[system,messages]"), func(b gjson.Result) {
		mimeType, data := b.Get("source.media_type").Str, b.Get("source.data").Str
		switch kind := b.Get("type").Str; {
		case kind == "text" && !b.Get("media_type").Exists():
			v.require(strings.TrimSpace(b.Get("text").Str) != "", "a text is blank")
		case kind == "image" && mimeType != "":
			images++
			longest = max(longest, v.image(mimeType, data))
		case kind == "document" && b.Get("source.type").Str == "base64":
			v.fileData("data:" + mimeType + ";base64," + data)
		}
	})
	v.require(longest <= 8000 && (images <= 20 || longest <= 2000), "of %d images, one has a side of %d pixels", images, longest)
}
