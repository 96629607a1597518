package chat_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

// outlineOf writes a conversation on one line, with each result's call by its name and arguments.
func outlineOf(messages []chat.Message) string {
	var parts []string
	calls := map[string]string{}
	for _, m := range messages {
		part := fmt.Sprintf("%s%s:%s", m.Role, calls[m.ToolCallID], m.Text())
		if m.IsError {
			part += "!"
		}
		for _, c := range m.ToolCalls {
			calls[c.ID] = " " + c.Name + string(c.Args)
			part += calls[c.ID]
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " | ")
}

func askedWith(t *testing.T, messages []chat.Message) []chat.Message {
	t.Helper()
	model := heddletest.NewModel(heddletest.Say("ok"))
	if _, err := model.Generate(t.Context(), chat.Request{Messages: messages}); err != nil {
		t.Fatal(err)
	}
	return model.Requests()[0].Messages
}

const anthropicHistory = `[{"role":"user","content":"Tides?"},
	{"role":"assistant","content":[{"type":"text","text":"Checking."},{"type":"tool_use","id":"a","name":"tide","input":{"hour":12}},{"type":"tool_use","id":"b","name":"tide","input":{"hour":25}}]},
	{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":"high"},
		{"type":"tool_result","tool_use_id":"b","is_error":true,"content":[{"type":"text","text":"no such hour"}]},{"type":"text","text":"Thanks"}]}]`

const anthropicOutline = `human:Tides? | ai:Checking. tide{"hour":12} tide{"hour":25} | tool tide{"hour":12}:high | tool tide{"hour":25}:no such hour! | human:Thanks`

func TestForeignHistoriesAsInput(t *testing.T) {
	for name, c := range map[string]struct{ input, want string }{
		"Anthropic's blocks": {anthropicHistory, anthropicOutline},
		"Anthropic's blocks without ids": {
			`[{"role":"assistant","content":[{"type":"tool_use","name":"f","input":{}},{"type":"tool_use","name":"g","input":{}}]},
			{"role":"user","content":[{"type":"tool_result","content":"1"},{"type":"tool_result","content":{"n":2}}]}]`,
			`ai: f{} g{} | tool f{}:1 | tool g{}:{"n":2}`,
		},
		"blocks that repeat tool_calls": {
			`[{"type":"ai","content":[{"type":"tool_use","id":"a","name":"f","input":{}}],"tool_calls":[{"id":"a","name":"f","args":{}}]},{"type":"tool","tool_call_id":"a","content":"1"}]`,
			`ai: f{} | tool f{}:1`,
		},
		"messages_to_dict": {
			`[{"type":"human","data":{"content":"My locker is 41","type":"human","id":null,"additional_kwargs":{}}},
			{"type":"ai","data":{"content":"Noted","tool_calls":[]}},{"type":"chat","data":{"content":"Which?","role":"user","type":"chat"}}]`,
			`human:My locker is 41 | ai:Noted | human:Which?`,
		},
		"a history whose message ids repeat": {
			`[{"type":"human","data":{"content":"a","id":"1"}},{"type":"ai","data":{"content":"b","id":"1"}},{"type":"human","data":{"content":"c","id":"1"}}]`,
			`human:a | ai:b | human:c`,
		},
		"calls in additional_kwargs": {
			`[{"type":"ai","data":{"content":"","additional_kwargs":{"tool_calls":[{"id":"a","function":{"name":"f","arguments":"{\"n\":1}"}}]}}},
			{"type":"tool","data":{"content":"2","tool_call_id":"a"}}]`,
			`ai: f{"n":1} | tool f{"n":1}:2`,
		},
		"call ids that repeat": {
			`[{"type":"ai","tool_calls":[{"id":"0","name":"f","args":{"n":1}},{"id":"0","name":"f","args":{"n":2}}]},
			{"type":"tool","tool_call_id":"0","content":"one"},{"type":"tool","tool_call_id":"0","content":"two"},
			{"type":"ai","tool_calls":[{"id":"0","name":"f","args":{"n":3}}]},{"type":"tool","tool_call_id":"0","content":"three"}]`,
			`ai: f{"n":1} f{"n":2} | tool f{"n":1}:one | tool f{"n":2}:two | ai: f{"n":3} | tool f{"n":3}:three`,
		},
		"results that have only a name": {
			`[{"type":"ai","tool_calls":[{"id":null,"name":"g","args":{}},{"id":null,"name":"f","args":{}}]},
			{"type":"tool","name":"g","content":"1"},{"type":"tool","name":"f","content":"2"}]`,
			`ai: g{} f{} | tool g{}:1 | tool f{}:2`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			var conversation chat.Messages
			if err := conversation.ApplyJSON([]byte(c.input)); err != nil {
				t.Fatal(err)
			}
			stored := conversation.Slice()
			if got := outlineOf(stored); got != c.want {
				t.Errorf("stored %s\n  want %s", got, c.want)
			}
			if got := outlineOf(askedWith(t, stored)); got != c.want {
				t.Errorf("asked %s\n want %s", got, c.want)
			}
		})
	}
}

func TestAStoredForeignHistoryOpensUnchangedAndReachesTheModel(t *testing.T) {
	var stored []chat.Message
	if err := json.Unmarshal([]byte(anthropicHistory), &stored); err != nil || len(stored) != 3 {
		t.Fatal(stored, err)
	}
	before := encode(t, stored)
	if got := outlineOf(askedWith(t, stored)); got != anthropicOutline || encode(t, stored) != before {
		t.Errorf("asked %s, and left %s", got, encode(t, stored))
	}
}

func TestAStoredCallWithoutAnIDKeepsTheResultItWasGiven(t *testing.T) {
	stored := []chat.Message{chat.Assistant("", chat.ToolCall{Name: "f"})}
	result := chat.PairResults(stored)[1]
	result.Content = "saved"
	if again := chat.PairResults(append(stored, result)); result.ToolCallID == "" || len(again) != 2 || again[1].Content != "saved" {
		t.Errorf("paired as %+v", again)
	}
}

func TestInputThatWouldBeMisreadIsRefused(t *testing.T) {
	for input, want := range map[string]string{
		`[{"role":"user","parts":[{"text":"hi"}]}]`:                          `"parts" and no "content"`,
		`[{"role":"user","content":[{"type":"tool_result","content":"1"}]}]`: `needs a "tool_call_id"`,
	} {
		var conversation chat.Messages
		if err := conversation.ApplyJSON([]byte(input)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", input, err)
		}
	}
}

func TestBlocksOfOtherAPIs(t *testing.T) {
	for block, want := range map[string]string{
		`{"type":"input_text","text":"hi"}`:                                                                "text hi",
		`{"type":"input_image","image_url":"https://example.com/a"}`:                                       "image https://example.com/a",
		`{"type":"input_file","filename":"a.pdf","file_data":"data:application/pdf;base64,cGRm"}`:          "file a.pdf application/pdf pdf",
		`{"type":"document","title":"a","source":{"type":"text","media_type":"text/plain","data":"abcd"}}`: "file a text/plain abcd",
		`{"type":"file","source_type":"text","text":"abcd"}`:                                               "file text/plain abcd",
		`{"type":"image","data":"!"}`:                                                                      "text [The image is not shown: it has no valid base64 data, URL or file id.]",
	} {
		b := askedWith(t, []chat.Message{decode(t, `{"role":"user","content":[`+block+`]}`)})[0].Blocks[0]
		fields := slices.DeleteFunc([]string{string(b.Type), b.Text, b.URL, b.Filename, b.MIMEType, string(b.Data)}, func(s string) bool { return s == "" })
		if got := strings.Join(fields, " "); got != want {
			t.Errorf("%s became %q", block, got)
		}
	}
}
