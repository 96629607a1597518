package fit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle/chat"
	fake "github.com/heddle/heddle/chat/internal/providertest"
)

func target(api API, model string) Target {
	return Target{Dialect: chat.DialectOf("", model), API: api}
}

// outline writes a conversation on one line.
func outline(messages []chat.Message) string {
	var parts []string
	for _, m := range messages {
		words := []string{string(m.Role) + ":"}
		for _, b := range m.Blocks {
			if IsText(b) {
				words = append(words, b.Text)
			} else {
				words = append(words, "<"+strings.TrimSpace(string(b.Type)+" "+b.MIMEType+b.Text)+">")
			}
		}
		for _, c := range m.ToolCalls {
			words = append(words, c.Name+"()")
		}
		parts = append(parts, strings.Join(words, " "))
	}
	return strings.Join(parts, " | ")
}

func fitted(to Target, messages ...chat.Message) []chat.Message {
	return Request(chat.Request{Messages: messages, Tools: []chat.Tool{{Name: "f"}}}, to).Messages
}

var (
	call   = chat.ToolCall{ID: "a", Name: "f"}
	result = chat.ToolResult(call, "r")
	dot    = chat.Image("image/png", fake.PNG(1, 1))
)

func TestOrder(t *testing.T) {
	system, user, ai := chat.System, chat.User, chat.Assistant
	finished := ai("done")
	finished.StopReason = "end_turn"
	shot := result
	shot.Blocks = []chat.Block{dot}
	type history = []chat.Message
	for _, c := range []struct {
		to   Target
		in   history
		want string
	}{
		{target(Completions, ""), history{ai("a"), ai("b"), system("s"), user("u"), user("v")}, "ai: a | ai: b | system: s | human: u | human: v"},
		{target(Completions, "qwen"), history{user("a"), ai("b"), system("s"), user("c")}, "system: s | human: a | ai: b | human: c"},
		{target(Completions, "mistral"), history{ai("a"), ai("b"), user("u"), system("s"), user("v")}, "system: s | human: [Continue.] | ai: a | human: [Continue.] | ai: b | human: u v"},
		{target(Completions, "mistral"), history{user("u"), ai("", call), shot}, "human: u | ai: f() | tool: r | ai: [I have the results.] | human: Attached to the result of call ZKLYCEWKD: <image image/png>"},
		{target(Responses, ""), history{user("u"), ai("", call), shot}, "human: u | ai: f() | tool: r <image image/png>"},
		{target(Messages, "claude-haiku-4-5"), history{user("u"), ai("It is (")}, "human: u | ai: It is ("},
		{target(Messages, "claude-haiku-4-5"), history{user("u"), finished}, "human: u | ai: done | human: [Continue.]"},
		{target(Messages, "claude-sonnet-5"), history{user("u"), ai("a"), system("s")}, "system: s | human: u | ai: a | human: [Continue.]"},
		{target(Messages, ""), history{system("s"), system(" ")}, "system: s | human: [Continue.]"},
		{target(Messages, ""), history{user("u"), ai("\n"), user(" ")}, "human: u | human: [This message is empty.]"},
	} {
		if got := outline(fitted(c.to, c.in...)); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestAttachments(t *testing.T) {
	claude, anyModel := target(Messages, "claude"), target(Completions, "")
	for _, c := range []struct {
		to   Target
		in   chat.Block
		want string
	}{
		{claude, chat.Image("image/jpeg", dot.Data), "<image image/png>"},
		{claude, chat.File("a", "application/octet-stream", dot.Data), "<image image/png>"},
		{claude, chat.Image("image/png", []byte("%PDF-1.7")), "<file application/pdf>"},
		{claude, chat.Image("image/png", fake.PNG(1, 8000)), "<image image/png>"},
		{claude, chat.Image("image/png", fake.PNG(1, 8001)), "a side has 8001 pixels, and the limit is 8000"},
		{claude, chat.Image("image/png", slices.Concat(dot.Data, make([]byte, 4<<20))), "and the limit is 3932160"},
		{claude, chat.Image("image/png", []byte("<html>404</html>")), "damaged"},
		{claude, chat.Image("image/svg+xml", []byte("<svg/>")), "does not take its type"},
		{claude, chat.File("a.pdf", "application/pdf", []byte{0}), "damaged"},
		{claude, chat.File("logs.zip", "application/zip", []byte("PK\x05\x06")), `[The file "logs.zip" (application/zip) is not shown: this model does not take its type.]`},
		{claude, chat.File("a.json", "application/json", []byte("{}")), "<file text/plain>"},
		{claude, chat.Block{Type: "search_result"}, "<search_result>"},
		{claude, chat.Block{Type: "audio"}, "[The audio is not shown"},
		{claude, chat.ImageURL("a.png"), "its URL is not valid"},
		{anyModel, chat.Block{Type: "search_result"}, "[The search_result is not shown"},
		{anyModel, chat.File("a.csv", "text/csv", []byte("\xff\xfea\x00,\x00\xe9\x00")), "a.csv:\na,é"},
		{anyModel, chat.File("a.csv", "text/csv", []byte("BMI,age")), "a.csv:\nBMI,age"},
		{anyModel, chat.Block{Type: chat.BlockFile, URL: "https://example.com/a.pdf"}, "needs its data"},
		{target(Responses, ""), chat.Block{Type: chat.BlockFile, URL: "https://example.com/a.pdf"}, "<file>"},
		{target(Completions, "deepseek-v4-pro"), dot, "does not take its type"},
	} {
		if got := outline(fitted(c.to, chat.User("", c.in))); !strings.Contains(got, c.want) {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestTheLimitsOfARequestCostTheOldestAttachments(t *testing.T) {
	large := chat.Image("image/png", fake.PNG(2001, 1))
	few, small := target(Completions, ""), target(Completions, "")
	few.MaxImages = 2
	small.MaxAttachmentBytes = len(dot.Data)
	for _, c := range []struct {
		to         Target
		image      chat.Block
		sent, kept int
	}{
		{few, dot, 3, 2},
		{small, dot, 3, 1},
		{target(Messages, "claude"), dot, 101, 100},
		{target(Messages, "claude"), large, 22, 20},
	} {
		messages := fitted(c.to, slices.Repeat([]chat.Message{chat.User("", c.image)}, c.sent)...)
		for i, m := range messages {
			if IsText(m.Blocks[0]) != (i < c.sent-c.kept) {
				t.Errorf("of %d images, number %d is %s", c.sent, i, outline(messages[i:i+1]))
			}
		}
	}
}

func block(t *testing.T, raw string) (b chat.Block) {
	if err := json.Unmarshal([]byte(raw), &b); err != nil {
		t.Fatal(err)
	}
	return b
}

func TestAReplyKeepsWhatTheTargetReads(t *testing.T) {
	reply := func(provider string, blocks ...string) chat.Message {
		m := chat.Message{Role: chat.RoleAssistant, Provider: provider}
		for _, raw := range blocks {
			m.Blocks = append(m.Blocks, block(t, raw))
		}
		return m
	}
	const (
		thinking  = `{"type":"reasoning","reasoning":"claude","signature":"s"}`
		encrypted = `{"type":"reasoning","reasoning":"gpt","signature":"s","source":"responses"}`
		open      = `{"type":"reasoning","reasoning":"qwen","source":"reasoning"}`
		use       = `{"type":"server_tool_use","id":"s1"}`
		found     = `{"type":"web_search_tool_result","tool_use_id":"s1"}`
	)
	claude := target(Messages, "")
	for _, c := range []struct {
		to   Target
		in   chat.Message
		want string
	}{
		{claude, reply("anthropic", thinking, use, found, `"a"`), "<reasoning claude> <server_tool_use> <web_search_tool_result> a"},
		{claude, reply("", thinking, `{"type":"redacted_thinking"}`, `{"type":"audio"}`, `"a"`), "<reasoning claude> <redacted_thinking> a"},
		{claude, reply("anthropic", `"a"`, use, thinking), "a"},
		{claude, reply("anthropic", found, `"a"`), "a"},
		{claude, reply("openai", encrypted, open, `"a"`), "a"},
		{target(Responses, ""), reply("openai", thinking, encrypted, open, `"a"`), "<reasoning gpt> a"},
		{target(Responses, ""), reply("openai", `{"type":"reasoning","source":"responses"}`, `"a"`, encrypted), "a"},
		{target(Completions, ""), reply("openai", thinking, encrypted, open, use, `"a"`), "<reasoning qwen> a"},
		{target(Completions, "mistral"), reply("openai", open, `"a"`), "a"},
		{target(Completions, "deepseek"), reply("anthropic", thinking, `"a"`), "<reasoning> a"},
	} {
		if got := outline(fitted(c.to, chat.User("u"), c.in, chat.User("v"))); got != "human: u | ai: "+c.want+" | human: v" {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestCallIDsStayTheSameAsAConversationGrows(t *testing.T) {
	long := chat.ToolCall{ID: strings.Repeat("x", 41), Name: "multi_tool_use.parallel"}
	turn := []chat.Message{chat.Assistant("", long), chat.ToolResult(long, "r")}
	once, twice := fitted(target(Completions, "gpt-5"), turn...), fitted(target(Completions, "gpt-5"), slices.Repeat(turn, 2)...)
	first, second := twice[0].ToolCalls[0], twice[2].ToolCalls[0]
	if len(first.ID) != 9 || first.ID != once[1].ToolCallID || first.ID == second.ID || twice[3].ToolCallID != second.ID || first.Name != "multi_tool_use_parallel" {
		t.Errorf("calls %+v and %+v", first, second)
	}
	if kept := fitted(target(Completions, ""), turn...)[0].ToolCalls[0].ID; kept != long.ID {
		t.Errorf("a server without a limit got %q", kept)
	}
}

func TestAForcedToolIsAskedForInWords(t *testing.T) {
	for choice, want := range map[string]string{
		"f":          `"" "You must answer by calling the tool f."`,
		chat.AnyTool: `"" "You must answer by calling one of the tools."`,
		chat.NoTool:  `"<none>" ""`,
	} {
		req := Request(chat.Request{ToolChoice: choice}, target(Messages, "claude-opus-5-5"))
		if got := fmt.Sprintf("%q %q", req.ToolChoice, req.System); got != want {
			t.Errorf("%s gave %s", choice, got)
		}
	}
}

func TestStricter(t *testing.T) {
	req := chat.Request{Messages: []chat.Message{chat.User("a", dot), chat.Assistant("b"), chat.System("s"), chat.User("c", dot)}}
	const refused = "[The image (image/png) is not shown: the provider refused this or another attachment.]"
	for _, c := range []struct {
		refusal *chat.Error
		want    []string // after each time that the server says so
	}{
		{&chat.Error{Kind: chat.ErrBadRequest, Detail: "Could not process image"}, []string{
			"human: a " + refused + " | ai: b | system: s | human: c <image image/png>",
			"human: a " + refused + " | ai: b | system: s | human: c " + refused,
		}},
		{&chat.Error{Kind: chat.ErrTooLong, Status: 413}, []string{"human: a " + refused + " | ai: b | system: s | human: c <image image/png>"}},
		{&chat.Error{Kind: chat.ErrBadRequest, Detail: "System message must be at the beginning."}, []string{
			"system: s | human: a <image image/png> | ai: b | human: c <image image/png>",
		}},
		{&chat.Error{Kind: chat.ErrBadRequest, Detail: "Invalid signature"}, nil}, // the request has none
		{&chat.Error{Kind: chat.ErrBadRequest, Status: 401, Detail: "no access to images"}, nil},
		{&chat.Error{Kind: chat.ErrUnavailable, Detail: "the image service is down"}, nil},
	} {
		var got []string
		for to, ok := Stricter(req, target(Completions, ""), c.refusal); ok; to, ok = Stricter(req, to, c.refusal) {
			got = append(got, outline(Request(req, to).Messages))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%v gave %q", c.refusal, got)
		}
	}
}
