package chat_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/heddle/heddle/chat"
	fake "github.com/heddle/heddle/chat/internal/providertest"
)

func decode(t *testing.T, text string) (m chat.Message) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &m); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return m
}

func encode(t *testing.T, v any) string {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func raw(key, value string) map[string]json.RawMessage {
	return map[string]json.RawMessage{key: json.RawMessage(value)}
}

// everything is a reply that uses each field.
func everything() chat.Message {
	return chat.Message{
		ID: "1", Role: chat.RoleAssistant, Name: "ann",
		Blocks: []chat.Block{
			{Type: chat.BlockReasoning, Text: "hm", Signature: "c2ln+/==", Extra: raw("source", `"x"`)},
			chat.Text(""),
			{Type: "redacted_thinking", CallsBefore: 1, Extra: raw("data", `"b3BhcXVl"`)},
			chat.Image("image/png", []byte{0, 255}), chat.ImageURL("https://example.com/?a=1&b=2"),
			chat.File("a.pdf", "application/pdf", []byte("%PDF")), {Type: chat.BlockFile, FileID: "f1"},
		},
		ToolCalls: []chat.ToolCall{
			{ID: "a", Name: "f", BadArgs: `{"n":`},
			{ID: "b", Name: "f", Args: json.RawMessage(`{"n":9007199254740993}`), Extra: raw("seal", `{"k":"v"}`)},
			{ID: "c", Name: "f", BadArgs: `[1]`},
			{ID: "d", Name: "f", Args: json.RawMessage(`{}`)},
		},
		Provider: "p", Model: "m", StopReason: "tool_use",
		Usage:    chat.Usage{InputTokens: 5, OutputTokens: 4, CacheReadTokens: 3, CacheWriteTokens: 2, ReasoningTokens: 1},
		Metadata: raw("tier", `"flex"`), Extra: raw("big", `[9007199254740993,null]`),
	}
}

func TestMessagesSurviveJSON(t *testing.T) {
	failed := chat.ToolError(chat.ToolCall{ID: "a", Name: "f"}, "no")
	failed.Artifact = json.RawMessage(`{"rows":1}`)
	for _, m := range []chat.Message{
		everything(), failed, {}, chat.System(""), chat.User("see", chat.ImageURL("u")),
		chat.User("a\x00b"), chat.User(`a\u0000b`), chat.User("<tag> \"é😀\u2028\n\\"),
	} {
		if back := fake.Restored(t, m); !reflect.DeepEqual(back, m) {
			t.Errorf("got  %+v\nwant %+v", back, m)
		}
	}
	for _, c := range everything().ToolCalls {
		if back := fake.Restored(t, c); !reflect.DeepEqual(back, c) {
			t.Errorf("got %+v, want %+v", back, c)
		}
	}
}

func TestReadsEveryFormAndWritesLangChains(t *testing.T) {
	const hi = `{"type":"human","content":"hi"}`
	const call = `{"type":"ai","content":"","tool_calls":[{"id":"c","name":"add","args":{"a":2},"type":"tool_call"}]}`
	const blocks = `{"type":"human","id":"ui-1","content":[{"type":"text","text":"hi"},{"type":"image","data":"cG5n","metadata":{"name":"a"},"mimeType":"image/png"},{"type":"image_url","image_url":{"url":"u"}}]}`
	for in, want := range map[string]string{
		`"hi"`: hi, `["user","hi"]`: hi, `{"role":"user","content":"hi"}`: hi,
		`{"type":"human","content":"hi","id":null,"name":null,"additional_kwargs":{},"response_metadata":{},"example":false}`:                hi,
		`{"lc":1,"type":"constructor","id":["langchain_core","messages","HumanMessage"],"kwargs":{"content":"hi"}}`:                          hi,
		`{"role":"developer","content":"hi","mood":1}`:                                                                                       `{"type":"system","content":"hi","additional_kwargs":{"mood":1}}`,
		`{"role":"tool","content":"5","tool_call_id":"c"}`:                                                                                   `{"type":"tool","content":"5","tool_call_id":"c","status":"success"}`,
		`{"role":"assistant","content":null,"tool_calls":[{"id":"c","type":"function","function":{"name":"add","arguments":"{\"a\": 2}"}}]}`: call,
		`{"type":"ai","content":"","tool_calls":[{"id":"c","name":"add","args":"{a"}]}`:                                                      `{"type":"ai","content":"","invalid_tool_calls":[{"id":"c","name":"add","args":"{a","type":"invalid_tool_call","error":"the arguments are not a JSON object","index":0}]}`,
		call: call, blocks: blocks,
	} {
		if got := encode(t, decode(t, in)); got != want {
			t.Errorf("%s\ngave %s\nwant %s", in, got, want)
		}
	}
}

func TestBadMessagesAreNamed(t *testing.T) {
	for in, want := range map[string]string{
		`7`:                                    "must be a string or an object",
		`{"content":"hi"}`:                     `needs a "type" or "role"`,
		`{"role":"robot"}`:                     `unknown message type "robot"`,
		`{"type":"remove","id":"1"}`:           `unknown message type "remove"`,
		`{"role":"tool","content":"5"}`:        "tool_call_id",
		`{"role":"user","id":7}`:               `"id" must be a string`,
		`{"role":"user","content":{}}`:         `"content" must be`,
		`{"role":"user","content":[{}]}`:       `with a "type"`,
		`{"role":"ai","tool_calls":{}}`:        "must be lists",
		`{"role":"ai","tool_calls":[1]}`:       "a tool call must be",
		`{"role":"ai","additional_kwargs":[]}`: "must be an object",
		`{"role":"user","content":"cut}`:       "not valid JSON",
		`{"role":"user","content":[{"type":"image","base64":"!"}]}`: `"base64" of the image block`,
	} {
		m := chat.User("before")
		if err := m.UnmarshalJSON([]byte(in)); err == nil || !strings.Contains(err.Error(), want) || m.Content != "before" {
			t.Errorf("%s gave %v and left %q, want %q", in, err, m.Content, want)
		}
	}
	for _, m := range []chat.Message{{Content: "no role"}, {Role: "user"}, {Role: chat.RoleTool}, chat.User("", chat.Block{})} {
		if data, err := json.Marshal(m); err == nil {
			t.Errorf("wrote %s, which cannot be read back", data)
		}
	}
}

func TestPartsTranslatesOtherSpellings(t *testing.T) {
	png, pdf := chat.Image("image/png", []byte("png")), chat.File("a.pdf", "application/pdf", []byte("pdf"))
	thought := chat.Block{Type: chat.BlockReasoning, Text: "hm", Signature: "s"}
	for in, want := range map[string]chat.Block{
		`{"type":"image","mimeType":"image/png","data":"cG5n"}`:                                       png,
		`{"type":"image_url","image_url":{"url":"data:image/png;base64,cG5n"}}`:                       png,
		`{"type":"image","source":{"type":"base64","media_type":"image/png","data":"cG5n"}}`:          png,
		`{"type":"image_url","image_url":"https://example.com/a"}`:                                    chat.ImageURL("https://example.com/a"),
		`{"type":"file","mime_type":"application/pdf","data":"cGRm","metadata":{"filename":"a.pdf"}}`: pdf,
		`{"type":"file","file":{"filename":"a.pdf","file_data":"data:application/pdf;base64,cGRm"}}`:  pdf,
		`{"type":"thinking","thinking":"hm","signature":"s"}`:                                         thought,
		`{"type":"reasoning","reasoning":"hm","extras":{"signature":"s"}}`:                            thought,
	} {
		m := decode(t, `{"role":"user","content":[`+in+`]}`)
		if got := m.Parts()[0]; !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %+v", in, got)
		}
		fake.SameJSON(t, encode(t, m.Blocks[0]), in)
	}
}

func TestChunkJSON(t *testing.T) {
	for want, c := range map[string]chat.Chunk{
		`"content":"You "`: {Text: "You "},
		`"content":[{"index":0,"reasoning":"hm","type":"reasoning"}]`:                       {Reasoning: "hm"},
		`"content":"","tool_call_chunks":[{"index":0,"id":"c","name":"add","args":"{\"a"}]`: {Call: &chat.CallChunk{ID: "c", Name: "add", Args: `{"a`}},
		`"content":"","tool_call_chunks":[{"index":1,"args":"}"}]`:                          {Call: &chat.CallChunk{Index: 1, Args: `}`}},
		`"content":"","chunk_position":"last","usage_metadata":{"input_tokens":1,"output_tokens":2,"total_tokens":3},"response_metadata":{"finish_reason":"error"}`: {
			Last: true, Failed: true, Usage: chat.Usage{InputTokens: 1, OutputTokens: 2},
		},
	} {
		c.MessageID = "m"
		if got := encode(t, c); got != `{"type":"ai","id":"m",`+want+`}` || !reflect.DeepEqual(fake.Restored(t, c), c) {
			t.Errorf("%+v gave %s", c, got)
		}
	}
}

// Whatever is read can be written, and reads back the same.
func FuzzMessage(f *testing.F) {
	seed, _ := json.Marshal(everything())
	f.Add(seed)
	f.Add([]byte(`{"role":"user","content":["a",{"type":"text","text":null,"calls_before":"2"}],"x":{ }}`))
	f.Add([]byte(`{"lc":1,"id":["AIMessage"],"kwargs":{"tool_calls":[{"args":" "}],"status":"error"}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var m chat.Message
		if json.Unmarshal(data, &m) != nil {
			return
		}
		m.Parts()
		stored := encode(t, fake.Restored(t, m))
		if again := encode(t, decode(t, stored)); again != stored {
			t.Errorf("%s\nbecame %s", stored, again)
		}
	})
}

func BenchmarkMessageJSON(b *testing.B) {
	m := chat.Assistant(strings.Repeat("Some words of a reply, then more.\n", 30))
	m.ID = "45a8d18a-35fa-4051-b616-88feba375134"
	data, _ := m.MarshalJSON()
	run := func(name string, op func() error) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				if err := op(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("UnmarshalJSON", func() error { return m.UnmarshalJSON(data) })
	run("json.Unmarshal", func() error { return json.Unmarshal(data, &m) })
	run("MarshalJSON", func() error { _, err := m.MarshalJSON(); return err })
}
