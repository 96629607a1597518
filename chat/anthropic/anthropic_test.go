package anthropic

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/heddle/heddle/chat"
	fake "github.com/heddle/heddle/chat/internal/providertest"
)

const (
	testKey = "sk-ant-0123456789"
	begin   = `{"type":"message_start","message":{"id":"msg_1","type":"message","role":"assistant","content":[],"model":"m-2026","stop_reason":null,` +
		`"usage":{"input_tokens":10,"cache_read_input_tokens":100,"cache_creation_input_tokens":5,"output_tokens":1}}}`
	end = `{"type":"message_stop"}`
)

var hello = chat.Request{Messages: []chat.Message{chat.User("hi")}}

func open(index int, block string) string {
	return fmt.Sprintf(`{"type":"content_block_start","index":%d,"content_block":%s}`, index, block)
}

func delta(index int, kind, field, text string) string {
	return fmt.Sprintf(`{"type":"content_block_delta","index":%d,"delta":{"type":"%s_delta",%q:%q}}`, index, kind, field, text)
}

func args(index int, text string) string { return delta(index, "input_json", "partial_json", text) }

func shut(index int) string { return fmt.Sprintf(`{"type":"content_block_stop","index":%d}`, index) }

func stop(reason string) string {
	return `{"type":"message_delta","delta":{"stop_reason":"` + reason + `","stop_sequence":null},"usage":{"output_tokens":7}}`
}

// text streams the start of a reply, and then the rest.
func text(s string, rest ...string) http.HandlerFunc {
	return fake.Events(append([]string{begin, open(0, `{"type":"text","text":""}`), `{"type":"ping"}`, delta(0, "text", "text", s)}, rest...)...)
}

func says(s string) http.HandlerFunc { return text(s, shut(0), stop("end_turn"), end) }

func failure(kind, message string) string {
	return fmt.Sprintf(`{"type":"error","error":{"type":%q,"message":%q}}`, kind, message)
}

func serve(t *testing.T, cfg Config, answers ...http.HandlerFunc) (chat.Model, *fake.Server) {
	server := fake.Serve(t, answers...)
	cfg.BaseURL, cfg.APIKey = server.URL, testKey
	return New("m", cfg), server
}

var adapter = fake.Adapter{
	Label: "anthropic m",
	New:   func(url string) chat.Model { return New("m", Config{BaseURL: url, APIKey: testKey}) },
}

func TestStreamsTextAndUsage(t *testing.T) {
	model, server := serve(t, Config{Extra: map[string]any{"thinking": map[string]any{"type": "adaptive"}}},
		text("Hel", delta(0, "text", "text", "lo"), `{"type":"a_future_event"}`, shut(0), stop("end_turn"), end))
	reply, chunks := fake.Generate(t, model, chat.Request{System: "Be brief.", Messages: []chat.Message{chat.User("hi"), chat.Assistant(" "), chat.System("Be kind."), chat.User("well?")}})

	usage := chat.Usage{InputTokens: 115, OutputTokens: 7, CacheReadTokens: 100, CacheWriteTokens: 5}
	want := chat.Message{ID: reply.ID, Role: chat.RoleAssistant, Content: "Hello", Provider: "anthropic", Model: "m-2026", StopReason: "end_turn", Usage: usage}
	if !reflect.DeepEqual(reply, want) {
		t.Errorf("reply = %+v", reply)
	}
	if want := []chat.Chunk{{MessageID: reply.ID, Text: "Hel"}, {MessageID: reply.ID, Text: "lo"}, {MessageID: reply.ID, Last: true, Usage: usage}}; !reflect.DeepEqual(chunks, want) {
		t.Errorf("chunks = %+v", chunks)
	}
	sent := server.Requests()[0]
	if sent.Path != "/v1/messages" || sent.Header.Get("Authorization") != "Bearer "+testKey || sent.Header.Get("Anthropic-Version") == "" {
		t.Errorf("sent to %s with %v", sent.Path, sent.Header)
	}
	fake.SameJSON(t, sent.Body.Raw, `{"model":"m","stream":true,"max_tokens":16384,"thinking":{"type":"adaptive"},
		"system":[{"type":"text","text":"Be brief."},{"type":"text","text":"Be kind."}],
		"messages":[{"role":"user","content":[{"type":"text","text":"hi"},{"type":"text","text":"well?"}]}]}`)
}

func TestInterleavedCallsAndSignaturesGoBackAfterACheckpoint(t *testing.T) {
	const thinking = `{"type":"thinking","thinking":"","signature":""}`
	model, server := serve(t, Config{}, fake.Events(begin,
		open(0, thinking), delta(0, "thinking", "thinking", "First <a>."), delta(0, "signature", "signature", "c2ln+/=="), shut(0),
		open(1, `{"type":"redacted_thinking","data":"b3BhcXVl"}`), shut(1),
		open(2, `{"type":"tool_use","id":"toolu_a","name":"add","input":{}}`), args(2, ""), args(2, `{"n": 9007199`),
		open(3, thinking), delta(3, "signature", "signature", "c2Vjb25k"), shut(3),
		open(4, `{"type":"tool_use","id":"toolu_b","name":"add","input":{}}`), args(4, `{"n":`), args(2, `254740993}`), args(4, `2}`), shut(2), shut(4),
		open(5, `{"type":"tool_use","id":"toolu_c","name":"now","input":{}}`), args(5, ""), shut(5),
		stop("tool_use"), end), says("done"))
	reply, chunks := fake.Generate(t, model, hello)

	streamed := map[int]string{}
	for _, c := range chunks {
		if c.Call != nil {
			streamed[c.Call.Index] += c.Call.ID + c.Call.Args
		}
	}
	if want := (map[int]string{0: `toolu_a{"n": 9007199254740993}`, 1: `toolu_b{"n":2}`, 2: "toolu_c"}); !reflect.DeepEqual(streamed, want) || chunks[0].Reasoning != "First <a>." {
		t.Errorf("streamed %+v, then %v", chunks[0], streamed)
	}
	// The results come out of order, and the third call is never answered.
	history := []chat.Message{chat.User("hi"), reply, chat.ToolError(reply.ToolCalls[1], ""), chat.ToolResult(reply.ToolCalls[0], "3"), chat.User("go on")}
	fake.Generate(t, model, chat.Request{Messages: fake.Restored(t, history)})
	sent := server.Requests()[1].Body.Get("messages")
	fake.SameJSON(t, sent.Raw, `[{"role":"user","content":[{"type":"text","text":"hi"}]},
		{"role":"assistant","content":[
			{"type":"thinking","thinking":"First <a>.","signature":"c2ln+/=="},
			{"type":"redacted_thinking","data":"b3BhcXVl"},
			{"type":"tool_use","id":"toolu_a","name":"add","input":{"n":9007199254740993}},
			{"type":"thinking","thinking":"","signature":"c2Vjb25k"},
			{"type":"tool_use","id":"toolu_b","name":"add","input":{"n":2}},
			{"type":"tool_use","id":"toolu_c","name":"now","input":{}}]},
		{"role":"user","content":[
			{"type":"tool_result","tool_use_id":"toolu_a","content":[{"type":"text","text":"3"}]},
			{"type":"tool_result","tool_use_id":"toolu_b","is_error":true,"content":[{"type":"text","text":"[This message is empty.]"}]},
			{"type":"tool_result","tool_use_id":"toolu_c","is_error":true,"content":[{"type":"text","text":"This call was cancelled before it gave a result. It may or may not have taken effect."}]},
			{"type":"text","text":"go on","cache_control":{"type":"ephemeral"}}]}]`)
	if n := sent.Get("1.content.2.input.n").Raw; n != "9007199254740993" {
		t.Errorf("a large integer went back as %s", n)
	}
}

func TestServerToolsAndCitationsGoBack(t *testing.T) {
	const result = `{"type":"web_search_tool_result","tool_use_id":"srvtoolu_1","content":[{"type":"web_search_result","url":"https://example.com","title":"T","encrypted_content":"e"}]}`
	const citation = `{"type":"web_search_result_location","url":"https://example.com","title":"T","encrypted_index":"i","cited_text":"c"}`
	model, server := serve(t, Config{}, fake.Events(begin,
		open(0, `{"type":"server_tool_use","id":"srvtoolu_1","name":"web_search","input":{}}`), args(0, `{"query":`), args(0, `"go"}`), shut(0),
		open(1, result), shut(1),
		open(2, `{"type":"text","text":""}`), `{"type":"content_block_delta","index":2,"delta":{"type":"citations_delta","citation":`+citation+`}}`,
		delta(2, "text", "text", "Found."), shut(2), stop("end_turn"), end))
	reply, _ := fake.Generate(t, model, hello)
	if reply.Text() != "Found." || len(reply.ToolCalls) != 0 {
		t.Errorf("reply = %+v", reply)
	}
	fake.Generate(t, model, chat.Request{Messages: fake.Restored(t, []chat.Message{chat.User("hi"), reply, chat.User("more")})})
	fake.SameJSON(t, server.Requests()[1].Body.Get("messages.1.content").Raw,
		`[{"type":"server_tool_use","id":"srvtoolu_1","name":"web_search","input":{"query":"go"}},`+result+`,{"type":"text","text":"Found.","citations":[`+citation+`]}]`)
}

func TestAPausedReplyIsResumed(t *testing.T) {
	const search = `{"type":"server_tool_use","id":"srvtoolu_1","name":"web_search","input":{"query":"go"}}`
	const pause = `{"type":"message_delta","delta":{"stop_reason":"pause_turn","container":{"id":"box_1"}},"usage":{"output_tokens":7}}`
	paused := text("Looking. ", shut(0), open(1, search), shut(1), pause, end)
	model, server := serve(t, Config{}, paused, says("Found."))
	reply, chunks := fake.Generate(t, model, hello)
	if len(reply.Blocks) != 3 || reply.Blocks[2].Text != "Found." || reply.StopReason != "end_turn" || len(chunks) != 3 ||
		reply.Usage.InputTokens != 230 || reply.Usage.OutputTokens != 14 {
		t.Fatalf("reply = %+v, in %d chunks", reply, len(chunks))
	}
	fake.SameJSON(t, server.Requests()[1].Body.Get("[container,messages.1]").Raw,
		`["box_1",{"role":"assistant","content":[{"type":"text","text":"Looking. "},`+search+`]}]`)

	model, server = serve(t, Config{Extra: map[string]any{"container": map[string]any{"skills": []string{}}}}, paused)
	if _, err := model.Generate(t.Context(), hello); !errors.Is(err, chat.ErrCutOff) || len(server.Requests()) != 11 {
		t.Fatalf("%v after %d requests", err, len(server.Requests()))
	}
	fake.SameJSON(t, server.Requests()[10].Body.Get("[container,messages.#,messages.1.content.#]").Raw, `[{"id":"box_1","skills":[]},2,20]`)
}

func TestAFinalReplyLosesItsTrailingSpace(t *testing.T) {
	model, server := serve(t, Config{}, says("ok"))
	fake.Generate(t, model, chat.Request{Messages: []chat.Message{chat.User("a\n"), chat.Assistant("b\n"), chat.User("c"), chat.Assistant("d \n")}})
	fake.SameJSON(t, server.Requests()[0].Body.Get("messages.#.content.0.text").Raw, `["a\n","b\n","c","d"]`)
}

func TestAnOpenSchemaGoesInThePrompt(t *testing.T) {
	for _, field := range []string{
		`{"type":["null","object"],"additionalProperties":{"type":"integer"}}`, `{"type":"object"}`, `true`, `{"type":"array","items":{}}`,
	} {
		model, server := serve(t, Config{}, says("{}"))
		schema := `{"type":"object","properties":{"a":` + field + `}}`
		fake.Generate(t, model, chat.Request{Messages: hello.Messages, Schema: json.RawMessage(schema)})
		if sent := server.Requests()[0].Body; sent.Get("output_config").Exists() || !strings.HasSuffix(sent.Get("system.0.text").Str, schema) {
			t.Errorf("sent %s", sent.Raw)
		}
	}
}

func TestHistoryFromAnotherProvider(t *testing.T) {
	model, server := serve(t, Config{}, says("ok"))
	call := chat.ToolCall{ID: "functions.f:0", Name: "f", BadArgs: "{n"}
	reply := chat.Assistant("", call)
	reply.Provider, reply.Blocks = "openai", []chat.Block{{Type: chat.BlockReasoning, Text: "hm", Signature: "foreign"}}
	fake.Generate(t, model, chat.Request{Messages: []chat.Message{chat.User("hi"), reply, chat.ToolResult(call, ""), reply, chat.ToolResult(call, "")}})
	sent := server.Requests()[0].Body.Get("messages.#.content")
	first, second := sent.Get("1.0.id").Str, sent.Get("3.0.id").Str
	if first == second || len(first) != 9 || len(second) != 9 {
		t.Errorf("the calls have the ids %q and %q", first, second)
	}
	fake.SameJSON(t, sent.Raw, fmt.Sprintf(`[[{"type":"text","text":"hi"}],
		[{"type":"tool_use","id":%[1]q,"name":"f","input":{}}], [{"type":"tool_result","tool_use_id":%[1]q}],
		[{"type":"tool_use","id":%[2]q,"name":"f","input":{}}], [{"type":"tool_result","tool_use_id":%[2]q,"cache_control":{"type":"ephemeral"}}]]`, first, second))
}

func TestBadArgumentsAreKept(t *testing.T) {
	model, _ := serve(t, Config{}, fake.Events(begin, open(0, `{"type":"tool_use","id":"a","name":"f","input":{}}`), args(0, "{n: 1"), shut(0), stop("tool_use"), end))
	if reply, _ := fake.Generate(t, model, hello); reply.ToolCalls[0].Args != nil || reply.ToolCalls[0].BadArgs != "{n: 1" {
		t.Errorf("call = %+v", reply.ToolCalls[0])
	}
}

func TestAttachments(t *testing.T) {
	model, server := serve(t, Config{}, says("ok"))
	pdf := chat.File("a.pdf", "application/pdf", []byte("%PDF-"))
	pdf.Extra = map[string]json.RawMessage{"cache_control": json.RawMessage(`{"type":"ephemeral"}`), "index": json.RawMessage("1")}
	fake.Generate(t, model, chat.Request{Messages: []chat.Message{
		chat.User("", chat.Image("image/png", fake.PNG(1, 1)), chat.ImageURL("https://example.com/a.png"), pdf, chat.File("a.md", "text/markdown", []byte("words"))),
	}})
	fake.SameJSON(t, server.Requests()[0].Body.Get("messages.0.content").Raw, `[
		{"type":"image","source":{"type":"base64","media_type":"image/png","data":"`+fake.Base64(fake.PNG(1, 1))+`"}},
		{"type":"image","source":{"type":"url","url":"https://example.com/a.png"}},
		{"type":"document","title":"a.pdf","cache_control":{"type":"ephemeral"},"source":{"type":"base64","media_type":"application/pdf","data":"JVBERi0="}},
		{"type":"document","title":"a.md","source":{"type":"text","media_type":"text/plain","data":"words"}}]`)
}

func TestToolsAndChoice(t *testing.T) {
	const properties = `{"z":{"type":"integer"},"a":{"type":"string"}}`
	tools := []chat.Tool{{Name: "f", Description: "Does f.", Schema: json.RawMessage(`{"type":"object","properties":` + properties + `}`)}, {Name: "g"}}
	for choice, want := range map[string]string{"": "", chat.AnyTool: `{"type":"any"}`, chat.NoTool: `{"type":"none"}`, "g": `{"name":"g","type":"tool"}`} {
		model, server := serve(t, Config{}, says("ok"))
		fake.Generate(t, model, chat.Request{Messages: hello.Messages, Tools: tools, ToolChoice: choice})
		sent := server.Requests()[0].Body
		if sent.Get("tool_choice").Raw != want || sent.Get("tools.0.input_schema.properties").Raw != properties {
			t.Errorf("choice %q sent %s", choice, sent.Raw)
		}
		fake.SameJSON(t, sent.Get("tools.1").Raw, `{"name":"g","input_schema":{"type":"object","properties":{}}}`)
	}
}

func TestStructured(t *testing.T) {
	type review struct {
		Why   string `json:"why" jsonschema:"the reason"`
		Marks []int8 `json:"maximum"`
	}
	model, server := serve(t, Config{Extra: map[string]any{"output_config": map[string]any{"effort": "low", "budget": *big.NewInt(7)}}}, says(`{"why":"x","maximum":[4]}`))
	if got, _, err := chat.Structured[review](t.Context(), model, hello); err != nil || got.Marks[0] != 4 {
		t.Fatal(got, err)
	}
	sent := server.Requests()[0].Body.Get("output_config")
	fake.SameJSON(t, sent.Raw, `{"effort":"low","budget":7,"format":{"type":"json_schema","schema":{"type":"object","additionalProperties":false,"required":["why","maximum"],"properties":{
		"why":{"type":"string","description":"the reason"},
		"maximum":{"type":["null","array"],"items":{"type":"integer","description":"(minimum: -128, maximum: 127)"}}}}}}`)
	if order := sent.Get("format.schema.properties.@keys").Raw; order != `["why","maximum"]` {
		t.Errorf("properties are in the order %s", order)
	}
}

func TestFailures(t *testing.T) {
	const refusal = `{"type":"message_delta","delta":{"stop_reason":"refusal","stop_details":{"type":"refusal","explanation":"Not allowed."}},"usage":{"output_tokens":1}}`
	const spent = `{"type":"error","error":{"type":"rate_limit_error","message":"Spent.","details":{"error_code":"enforced_spend_limit_reached"}}}`
	adapter.CheckFailures(t, map[string]fake.Failure{
		"cut off":           fake.Fails(text("Once", shut(0), stop("max_tokens"), end), chat.ErrCutOff, "raise MaxTokens", "Once"),
		"refused":           fake.Fails(text("Once", shut(0), refusal, end), chat.ErrRefused, "Not allowed.", "Once"),
		"window filled":     fake.Fails(text("Once", shut(0), stop("model_context_window_exceeded"), end), chat.ErrTooLong, "context window", "Once"),
		"too long":          fake.Fails(fake.Status(400, failure("invalid_request_error", "prompt is too long: 200251 tokens > 200000 maximum")), chat.ErrTooLong, "200251", ""),
		"too large":         fake.Fails(fake.Status(413, failure("request_too_large", "Request exceeds the maximum size")), chat.ErrTooLong, "maximum size", ""),
		"wrong key":         fake.Fails(fake.Status(401, failure("authentication_error", "invalid x-api-key "+testKey)), chat.ErrBadRequest, `[key]"; check the API key`, ""),
		"spend limit":       fake.Fails(fake.Status(429, spent), chat.ErrBadRequest, "Spent.", ""),
		"long wait":         fake.Fails(fake.Status(429, failure("rate_limit_error", "Slow down."), "Retry-After", "3600"), chat.ErrRateLimited, "try again in 1h0m0s", ""),
		"overloaded":        fake.Fails(fake.Status(529, failure("overloaded_error", "Overloaded"), "X-Should-Retry", "false"), chat.ErrUnavailable, "HTTP 529", ""),
		"error in stream":   fake.Fails(text("Once", failure("overloaded_error", "Overloaded")), chat.ErrUnavailable, "Overloaded", "Once"),
		"limit in stream":   fake.Fails(text("Once", failure("rate_limit_error", "Slow down.")), chat.ErrRateLimited, "Slow down.", "Once"),
		"stream ends early": fake.Fails(text("Once", shut(0), stop("end_turn")), chat.ErrUnavailable, "ended before", "Once"),
		"connection drops":  fake.Fails(fake.ThenDrop(text("Once")), chat.ErrUnavailable, "ended before", "Once"),
		"unknown block":     fake.Fails(text("Once", args(7, "{")), chat.ErrUnavailable, "never started", "Once"),
		"key in stream":     fake.Fails(text("Once", failure("api_error", "Upstream refused "+testKey)), chat.ErrUnavailable, "refused [key]", "Once"),
	})
}

func TestRateLimits(t *testing.T) {
	adapter.CheckRateLimits(t, failure("rate_limit_error", "Slow down."), says("ok"))
}

func TestCancelStopsAStalledStream(t *testing.T) { adapter.CheckCancel(t, text("Once"), "Once") }

func TestEnvironment(t *testing.T) {
	fromEnv, other := fake.Serve(t, says("ok")), fake.Serve(t, says("ok"))
	t.Setenv("ANTHROPIC_BASE_URL", fromEnv.URL)
	t.Setenv("ANTHROPIC_API_KEY", testKey)
	fake.Generate(t, New("m", Config{}), hello)
	fake.Generate(t, New("m", Config{BaseURL: other.URL}), hello)
	if first, second := fromEnv.Requests()[0].Header.Get("Authorization"), other.Requests()[0].Header.Get("Authorization"); first != "Bearer "+testKey || second != "" {
		t.Errorf("the environment's server got key %q, and another %q", first, second)
	}
}

func TestNothingIsSentWithoutAKey(t *testing.T) {
	server := fake.Serve(t, says("ok"))
	for key, wantRequests := range map[string]int{"": 0, testKey: 1} {
		before := len(server.Requests())
		m := newModel("m", Config{BaseURL: server.URL, APIKey: key})
		m.needsKey = true
		_, err := m.generate(t.Context(), hello, func(chat.Chunk) {})
		refused := errors.Is(err, chat.ErrBadRequest) && strings.Contains(err.Error(), "set ANTHROPIC_API_KEY")
		if sent := len(server.Requests()) - before; sent != wantRequests || refused != (key == "") {
			t.Errorf("key %q: %d requests, %v", key, sent, err)
		}
	}
}

func TestOneRequestWhereTheCallerRetries(t *testing.T) {
	fake.CheckOneLayerOfRetries(t, func(url string, retries ...int) chat.Model {
		cfg := Config{BaseURL: url, APIKey: testKey}
		for _, n := range retries {
			cfg.Options = append(cfg.Options, option.WithMaxRetries(n))
		}
		return New("m", cfg)
	})
}

func TestStaleThinkingIsDroppedBesideTheUsersSettings(t *testing.T) {
	const drop = `"block_binding":{"prefix_mismatch_behavior":"drop_block"}`
	thinking := func(raw string) map[string]any { return map[string]any{"thinking": json.RawMessage(raw)} }
	reply := chat.Message{Role: chat.RoleAssistant, Blocks: []chat.Block{{Type: chat.BlockReasoning, Signature: "c2ln"}, chat.Text("a")}}
	for _, c := range []struct {
		cfg  Config
		want string
	}{
		{Config{}, `{"type":"adaptive",` + drop + `}`},
		{Config{Extra: thinking(`{"type":"adaptive","display":"summarized"}`)}, `{"type":"adaptive","display":"summarized",` + drop + `}`},
		{Config{Extra: thinking(`{"type":"between_tools"}`)}, `{"type":"between_tools"}`},
		{Config{Extra: thinking(`{"type":"adaptive","block_binding":{}}`)}, `{"type":"adaptive","block_binding":{}}`},
		{Config{Options: []option.RequestOption{option.WithJSONSet("thinking.display", "updates")}}, `{"type":"adaptive","display":"updates",` + drop + `}`},
	} {
		c.cfg.Dialect = new(chat.DialectOf("", "claude-opus-5-5"))
		c.cfg.Options = append(c.cfg.Options, option.WithHeader("anthropic-beta", "mine"))
		model, server := serve(t, c.cfg, says("ok"))
		fake.Generate(t, model, chat.Request{Messages: []chat.Message{chat.User("hi"), reply, chat.User("more")}})
		sent := server.Requests()[0]
		fake.SameJSON(t, sent.Body.Get("thinking").Raw, c.want)
		betas := strings.Join(sent.Header.Values("anthropic-beta"), ",")
		if !strings.Contains(betas, "mine") || strings.Contains(betas, "thinking-binding") != strings.Contains(c.want, drop) {
			t.Errorf("%s went with the betas %q", c.want, betas)
		}
	}
}

func TestCacheMarks(t *testing.T) {
	marked := chat.User("", chat.Block{Type: chat.BlockText, Text: "a", Extra: map[string]json.RawMessage{"cache_control": json.RawMessage(`{"type":"ephemeral"}`)}})
	tools := []chat.Tool{{Name: "f"}}
	for name, c := range map[string]struct {
		cfg  Config
		req  chat.Request
		want string // how many are on the system prompt, the messages and the request
	}{
		"one question":   {Config{}, chat.Request{Messages: hello.Messages}, "0 0 0"},
		"with tools":     {Config{}, chat.Request{Messages: hello.Messages, Tools: tools}, "1 1 0"},
		"a conversation": {Config{}, chat.Request{Messages: []chat.Message{chat.User("a"), chat.Assistant("b"), chat.User("c")}}, "1 1 0"},
		"turned off":     {Config{Dialect: &chat.Dialect{NoCache: true}}, chat.Request{Messages: hello.Messages, Tools: tools}, "0 0 0"},
		"in Extra":       {Config{Extra: map[string]any{"cache_control": map[string]any{"type": "ephemeral"}}}, chat.Request{Messages: hello.Messages, Tools: tools}, "0 0 1"},
		"too many":       {Config{}, chat.Request{Messages: []chat.Message{marked, marked, marked, marked, marked}, Tools: tools}, "0 4 0"},
	} {
		model, server := serve(t, c.cfg, says("ok"))
		c.req.System = "Be brief."
		fake.Generate(t, model, c.req)
		count := func(path string) int { return strings.Count(server.Requests()[0].Body.Get(path).Raw, "ephemeral") }
		if got := fmt.Sprint(count("system"), count("messages"), count("cache_control")); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestServerToolsStandBesideTheRequests(t *testing.T) {
	search := []map[string]any{{"type": "web_search_20250305", "name": "web_search"}}
	model, server := serve(t, Config{Extra: map[string]any{"tools": search}}, says("ok"))
	fake.Generate(t, model, chat.Request{Messages: hello.Messages, Tools: []chat.Tool{{Name: "clock"}}})
	fake.SameJSON(t, server.Requests()[0].Body.Get("tools.#.name").Raw, `["clock","web_search"]`)
}
