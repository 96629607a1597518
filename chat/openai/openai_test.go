package openai

import (
	"encoding/json"
	"errors"
	"math/big"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"github.com/openai/openai-go/v3/option"

	"github.com/heddle/heddle/chat"
	fake "github.com/heddle/heddle/chat/internal/providertest"
)

const testKey = "sk-test-0123456789"

var hello = chat.Request{Messages: []chat.Message{chat.User("hi")}}

func delta(fields string) string {
	return `{"id":"chatcmpl-1","object":"chat.completion.chunk","created":1,"model":"m-2026","choices":[{"index":0,"delta":{` + fields + `},"finish_reason":null}],"usage":null}`
}

func finish(reason string) string {
	return `{"id":"chatcmpl-1","object":"chat.completion.chunk","choices":[{"index":0,"delta":{},"finish_reason":"` + reason + `"}]}`
}

func calls(list string) string { return delta(`"tool_calls":[` + list + `]`) }

func says(text string) http.HandlerFunc {
	quoted, _ := json.Marshal(text)
	return fake.Events(delta(`"content":`+string(quoted)), finish("stop"), "[DONE]")
}

func serve(t *testing.T, cfg Config, answers ...http.HandlerFunc) (chat.Model, *fake.Server) {
	server := fake.Serve(t, answers...)
	cfg.BaseURL, cfg.APIKey = server.URL+"/v1", testKey
	return New("m", cfg), server
}

var adapter = fake.Adapter{
	Label: "openai m",
	New:   func(url string) chat.Model { return New("m", Config{BaseURL: url, APIKey: testKey}) },
}

func TestStreamsTextAndUsage(t *testing.T) {
	model, server := serve(t, Config{MaxTokens: 50, Temperature: new(0.0), Extra: map[string]any{"seed": *big.NewInt(7)}}, fake.Events(
		delta(`"role":"assistant","content":"","refusal":null`), delta(`"content":"Hel"`), delta(`"content":"lo"`), finish("stop"),
		`{"choices":[],"usage":{"prompt_tokens":9,"completion_tokens":4,"total_tokens":13,"prompt_tokens_details":{"cached_tokens":3},"completion_tokens_details":{"reasoning_tokens":2}}}`,
		"[DONE]"))
	reply, chunks := fake.Generate(t, model, chat.Request{System: "Be brief.", Messages: []chat.Message{chat.System("Be kind."), chat.User("hi")}})

	usage := chat.Usage{InputTokens: 9, OutputTokens: 4, CacheReadTokens: 3, ReasoningTokens: 2}
	want := chat.Message{ID: reply.ID, Role: chat.RoleAssistant, Content: "Hello", Provider: "openai", Model: "m-2026", StopReason: "stop", Usage: usage}
	if !reflect.DeepEqual(reply, want) {
		t.Errorf("reply = %+v", reply)
	}
	if want := []chat.Chunk{{MessageID: reply.ID, Text: "Hel"}, {MessageID: reply.ID, Text: "lo"}, {MessageID: reply.ID, Last: true, Usage: usage}}; !reflect.DeepEqual(chunks, want) {
		t.Errorf("chunks = %+v", chunks)
	}
	sent := server.Requests()[0]
	if sent.Path != "/v1/chat/completions" || sent.Header.Get("Authorization") != "Bearer "+testKey {
		t.Errorf("sent to %s with %v", sent.Path, sent.Header)
	}
	fake.SameJSON(t, sent.Body.Raw, `{"model":"m","stream":true,"stream_options":{"include_usage":true},"max_tokens":50,"temperature":0,"seed":7,
		"messages":[{"role":"system","content":"Be brief.\n\nBe kind."},{"role":"user","content":"hi"}]}`)
}

func TestInterleavedCallsAndSignatureGoBackAfterACheckpoint(t *testing.T) {
	model, server := serve(t, Config{}, fake.Events(
		delta(`"reasoning_content":"Two "`), delta(`"reasoning_content":"sums.","content":null`),
		calls(`{"index":0,"id":"a","type":"function","function":{"name":"add","arguments":""},"extra_content":{"google":{"thought_signature":"c2ln+/=="}}}`),
		calls(`{"index":1,"id":"b","type":"function","function":{"name":"add","arguments":"{\"n\":"}}`),
		calls(`{"index":0,"function":{"arguments":"{\"n\": 9007199"}}`),
		calls(`{"index":1,"function":{"arguments":"2}"}},{"index":0,"function":{"arguments":"254740993}"}}`),
		finish("tool_calls"), "[DONE]"), says("done"))
	req := chat.Request{Messages: hello.Messages, Tools: []chat.Tool{{Name: "add"}}}
	reply, chunks := fake.Generate(t, model, req)

	streamed := map[int]string{}
	for _, c := range chunks {
		if c.Call != nil {
			streamed[c.Call.Index] += c.Call.ID + c.Call.Name + c.Call.Args
		}
	}
	if want := (map[int]string{0: `aadd{"n": 9007199254740993}`, 1: `badd{"n":2}`}); !reflect.DeepEqual(streamed, want) {
		t.Errorf("streamed calls = %v", streamed)
	}
	// The second call is never answered, as after a cancelled run.
	req.Messages = fake.Restored(t, []chat.Message{chat.User("hi"), reply, chat.ToolResult(reply.ToolCalls[0], "3"), chat.User("go on")})
	fake.Generate(t, model, req)
	fake.SameJSON(t, server.Requests()[1].Body.Get("messages").Raw, `[{"role":"user","content":"hi"},
		{"role":"assistant","reasoning_content":"Two sums.","tool_calls":[
			{"id":"a","type":"function","function":{"name":"add","arguments":"{\"n\":9007199254740993}"},"extra_content":{"google":{"thought_signature":"c2ln+/=="}}},
			{"id":"b","type":"function","function":{"name":"add","arguments":"{\"n\":2}"}}]},
		{"role":"tool","tool_call_id":"a","content":"3"},
		{"role":"tool","tool_call_id":"b","content":"Error: This call was cancelled before it gave a result. It may or may not have taken effect."},
		{"role":"user","content":"go on"}]`)
}

func TestCallsFromLooseServers(t *testing.T) {
	const f1, f2 = `"function":{"name":"f","arguments":"{\"n\":1}"}`, `"function":{"name":"f","arguments":"{\"n\":2}"}`
	for name, pieces := range map[string][]string{
		"one index":     {`{"index":0,"id":"a",` + f1 + `}`, `{"index":0,"id":"b",` + f2 + `}`},
		"no index":      {`{"id":"a",` + f1 + `}`, `{"id":"b","function":{"name":"f"}}`, `{"function":{"arguments":"{\"n\":2}"}}`},
		"no ids":        {`{"index":0,` + f1 + `}`, `{"index":1,` + f2 + `}`},
		"neither":       {`{` + f1 + `}`, `{` + f2 + `}`},
		"one id":        {`{"index":0,"id":"a",` + f1 + `}`, `{"index":1,"id":"a",` + f2 + `}`},
		"repeated name": {`{"index":3,"id":"a","function":{"name":"f","arguments":"{\"n\""}}`, `{"index":3,"id":"a","function":{"name":"f","arguments":":1}"}}`, `{"index":9,"id":"b",` + f2 + `}`},
	} {
		t.Run(name, func(t *testing.T) {
			var events []string
			for _, piece := range pieces {
				events = append(events, calls(piece))
			}
			model, _ := serve(t, Config{}, fake.Events(append(events, finish("stop"))...))
			reply, chunks := fake.Generate(t, model, hello)
			got := reply.ToolCalls
			if len(got) != 2 || got[0].Name+string(got[0].Args)+got[1].Name+string(got[1].Args) != `f{"n":1}f{"n":2}` || got[0].ID == got[1].ID {
				t.Fatalf("calls = %+v", got)
			}
			for _, c := range chunks {
				if c.Call != nil && c.Call.Name != "" && c.Call.ID != got[c.Call.Index].ID {
					t.Errorf("streamed id %q, stored %q", c.Call.ID, got[c.Call.Index].ID)
				}
			}
		})
	}
}

func TestBadArgumentsAreKeptButNotSentBack(t *testing.T) {
	model, server := serve(t, Config{}, fake.Events(calls(`{"index":0,"id":"a","function":{"name":"f","arguments":"{n: 1"}}`), finish("tool_calls")))
	reply, _ := fake.Generate(t, model, hello)
	if c := reply.ToolCalls[0]; c.Args != nil || c.BadArgs != "{n: 1" {
		t.Fatalf("call = %+v", c)
	}
	fake.Generate(t, model, chat.Request{Messages: []chat.Message{chat.User("hi"), reply, chat.ToolError(reply.ToolCalls[0], "bad JSON")}})
	if got := server.Requests()[1].Body.Get("messages.1.tool_calls.0.function.arguments").Str; got != "{}" {
		t.Errorf("arguments sent back = %q", got)
	}
}

func TestAttachments(t *testing.T) {
	model, server := serve(t, Config{}, says("ok"))
	a, b := chat.ToolCall{ID: "a", Name: "shot"}, chat.ToolCall{ID: "b", Name: "shot"}
	shot := chat.ToolResult(a, "here")
	shot.Blocks = []chat.Block{chat.ImageURL("https://example.com/a.png")}
	fake.Generate(t, model, chat.Request{Messages: []chat.Message{
		chat.User("see", chat.Image("image/png", fake.PNG(1, 1)), chat.File("a.pdf", "application/pdf", []byte("%PDF-")), chat.File("a.txt", "", []byte("words"))),
		chat.Assistant("", a, b), shot, chat.ToolResult(b, ""),
	}})
	messages := server.Requests()[0].Body.Get("messages").Array()
	fake.SameJSON(t, messages[0].Get("content").Raw, `[{"type":"text","text":"see"},{"type":"image_url","image_url":{"url":"data:image/png;base64,`+fake.Base64(fake.PNG(1, 1))+`"}},
		{"type":"file","file":{"filename":"a.pdf","file_data":"data:application/pdf;base64,JVBERi0="}},{"type":"text","text":"a.txt:\nwords"}]`)
	fake.SameJSON(t, messages[3].Raw, `{"role":"tool","tool_call_id":"b","content":""}`)
	fake.SameJSON(t, messages[4].Raw, `{"role":"user","content":[{"type":"text","text":"Attached to the result of call a:"},{"type":"image_url","image_url":{"url":"https://example.com/a.png"}}]}`)

	fake.Generate(t, model, chat.Request{Messages: []chat.Message{chat.User("see", chat.Block{Type: "video"})}})
	fake.SameJSON(t, server.Requests()[1].Body.Get("messages.0.content").Raw, `"see\n[The video is not shown: this model does not take its type.]"`)
}

func TestToolsAndChoice(t *testing.T) {
	const properties = `{"z":{"type":"integer","maximum":9007199254740993},"a":{"type":"string"}}`
	tools := []chat.Tool{{Name: "f", Description: "Does f.", Schema: json.RawMessage(`{"type":"object","properties":` + properties + `}`)}, {Name: "g"}}
	for choice, want := range map[string]string{"": "", chat.AnyTool: `"required"`, chat.NoTool: `"none"`, "g": `{"function":{"name":"g"},"type":"function"}`} {
		model, server := serve(t, Config{}, says("ok"))
		fake.Generate(t, model, chat.Request{Messages: hello.Messages, Tools: tools, ToolChoice: choice})
		sent := server.Requests()[0].Body
		if sent.Get("tool_choice").Raw != want || sent.Get("tools.0.function.parameters.properties").Raw != properties {
			t.Errorf("choice %q sent %s", choice, sent.Raw)
		}
		fake.SameJSON(t, sent.Get("tools.1").Raw, `{"type":"function","function":{"name":"g","parameters":{"type":"object","properties":{}}}}`)
	}
}

func TestStructured(t *testing.T) {
	type verdict struct {
		Why  string   `json:"why"`
		Tags []string `json:"tags"`
	}
	type loose struct {
		Inner []struct {
			Note string `json:"note,omitempty"`
		} `json:"inner"`
	}
	model, server := serve(t, Config{}, says(`{"why":"x","tags":[]}`), says(`{"inner":[]}`))
	if got, _, err := chat.Structured[verdict](t.Context(), model, hello); err != nil || got.Why != "x" {
		t.Fatal(got, err)
	}
	if _, _, err := chat.Structured[loose](t.Context(), model, hello); err != nil {
		t.Fatal(err)
	}
	first, second := server.Requests()[0].Body.Get("response_format"), server.Requests()[1].Body.Get("response_format")
	if first.Get("type").Str != "json_schema" || !first.Get("json_schema.strict").Bool() || first.Get("json_schema.schema.properties.@keys").Raw != `["why","tags"]` {
		t.Errorf("a closed schema was sent as %s", first.Raw)
	}
	if second.Get("json_schema.strict").Raw != "false" {
		t.Errorf("an optional field was sent as %s", second.Raw)
	}

	model, server = serve(t, Config{JSONMode: true}, says(`{"why":"x","tags":[]}`))
	if _, _, err := chat.Structured[verdict](t.Context(), model, hello); err != nil {
		t.Fatal(err)
	}
	if sent := server.Requests()[0].Body; sent.Get("response_format").Raw != `{"type":"json_object"}` || !strings.Contains(sent.Get("messages.0.content").Str, `"why"`) {
		t.Errorf("JSON mode sent %s", sent.Raw)
	}
}

func TestFailures(t *testing.T) {
	begun := delta(`"content":"Once"`)
	adapter.CheckFailures(t, map[string]fake.Failure{
		"cut off":              fake.Fails(fake.Events(begun, finish("length"), "[DONE]"), chat.ErrCutOff, "raise MaxTokens", "Once"),
		"refused":              fake.Fails(fake.Events(delta(`"refusal":"I cannot"`), delta(`"refusal":" help."`), finish("stop")), chat.ErrRefused, "I cannot help.", ""),
		"filtered":             fake.Fails(fake.Events(begun, finish("content_filter")), chat.ErrRefused, "content filter", "Once"),
		"too long":             fake.Fails(fake.Status(400, `{"error":{"message":"Too many tokens.","type":"invalid_request_error","param":"messages","code":"context_length_exceeded"}}`), chat.ErrTooLong, "chat.Trim", ""),
		"too long, flat":       fake.Fails(fake.Status(400, `{"object":"error","message":"This model's maximum context length is 8 tokens.","code":400}`), chat.ErrTooLong, "is 8 tokens", ""),
		"wrong key":            fake.Fails(fake.Status(401, `{"error":{"message":"Incorrect API key provided: `+testKey+`","code":"invalid_api_key"}}`), chat.ErrBadRequest, `provided: [key]"; check the API key`, ""),
		"no such model":        fake.Fails(fake.Status(404, `{"error":"model \"m\" not found"}`), chat.ErrBadRequest, "not found", ""),
		"no credit":            fake.Fails(fake.Status(429, `{"error":{"message":"You exceeded your current quota.","code":"insufficient_quota"}}`), chat.ErrBadRequest, "quota", ""),
		"long wait":            fake.Fails(fake.Status(429, `{"error":{"message":"Slow down."}}`, "Retry-After", "90"), chat.ErrRateLimited, "try again in 1m30s", ""),
		"proxy page":           fake.Fails(fake.Status(502, "<h1>Bad\x1b[2J gateway</h1>", "X-Should-Retry", "false"), chat.ErrUnavailable, `(HTTP 502): "<h1>Bad\x1b[2J`, ""),
		"error in stream":      fake.Fails(fake.Events(begun, `{"error":{"message":"The server had an error.","type":"server_error"}}`), chat.ErrUnavailable, "had an error", "Once"),
		"stream ends early":    fake.Fails(fake.Events(begun), chat.ErrUnavailable, "ended before", "Once"),
		"done too early":       fake.Fails(fake.Events(begun, "[DONE]"), chat.ErrUnavailable, "ended before", "Once"),
		"connection drops":     fake.Fails(fake.ThenDrop(fake.Events(begun)), chat.ErrUnavailable, "ended before", "Once"),
		"garbage in stream":    fake.Fails(fake.Events(begun, `{"choices":[{`), chat.ErrUnavailable, "JSON", "Once"),
		"not a stream":         fake.Fails(fake.Status(200, "<html>Welcome</html>"), chat.ErrUnavailable, "ended before", ""),
		"over the limit alone": fake.Fails(fake.Status(429, `{"error":{"message":"Request too large for m on tokens per min (TPM): Limit 30000, Requested 30601.","code":"rate_limit_exceeded"}}`), chat.ErrTooLong, "30601", ""),
		"too long, Gemini":     fake.Fails(fake.Status(400, `[{"error":{"code":400,"message":"The input token count (9) exceeds the maximum number of tokens allowed (8)."}}]`), chat.ErrTooLong, "(9)", ""),
		"status in stream":     fake.Fails(fake.Events(begun, `{"error":{"message":"Bad grammar.","type":"BadRequestError","code":400}}`), chat.ErrBadRequest, "Bad grammar.", "Once"),
		"bad call, Gemini":     fake.Fails(fake.Events(finish("function_call_filter: MALFORMED_FUNCTION_CALL")), chat.ErrBadOutput, "MALFORMED", ""),
		"bad call, Groq":       fake.Fails(fake.Status(400, `{"error":{"message":"Failed.","code":"tool_use_failed","failed_generation":"context length"}}`), chat.ErrBadOutput, "Failed.", ""),
		"no vision, Ollama":    fake.Fails(fake.Status(500, `{"error":"this model is missing data required for image input"}`), chat.ErrBadRequest, "image input", ""),
		"delay in the body":    fake.Fails(fake.Status(429, `[{"error":{"message":"Quota.","details":[{"retryDelay": "75s"}]}}]`), chat.ErrRateLimited, "try again in 1m15s", ""),
		"key in stream":        fake.Fails(fake.Events(begun, `{"error":{"message":"Upstream refused `+testKey+`"}}`), chat.ErrUnavailable, "refused [key]", "Once"),
	})
}

func TestRateLimits(t *testing.T) {
	adapter.CheckRateLimits(t, `{"error":{"message":"Slow down.","code":"rate_limit_exceeded"}}`, says("ok"))
}

func TestOptionsReachTheSDK(t *testing.T) {
	model, server := serve(t, Config{Options: []option.RequestOption{option.WithMaxRetries(0)}}, fake.Status(500, "{}"))
	if _, err := model.Generate(t.Context(), hello); !errors.Is(err, chat.ErrUnavailable) || len(server.Requests()) != 1 {
		t.Errorf("%v after %d requests", err, len(server.Requests()))
	}
}

func TestCancelStopsAStalledStream(t *testing.T) {
	adapter.CheckCancel(t, fake.Events(delta(`"content":"Once"`)), "Once")
}

func TestEnvironment(t *testing.T) {
	fromEnv, other := fake.Serve(t, says("ok")), fake.Serve(t, says("ok"))
	t.Setenv("OPENAI_BASE_URL", fromEnv.URL)
	t.Setenv("OPENAI_API_KEY", testKey)
	t.Setenv("OPENAI_ORG_ID", "org-1")
	t.Setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway-Key: hush\nX-Team : a")
	fake.Generate(t, New("m", Config{}), hello)
	fake.Generate(t, New("m", Config{BaseURL: other.URL}), hello)
	if got := fromEnv.Requests()[0].Header.Get("Authorization"); got != "Bearer "+testKey {
		t.Errorf("the environment's server got %q", got)
	}
	if h := other.Requests()[0].Header; h.Get("Authorization")+h.Get("OpenAI-Organization")+h.Get("X-Gateway-Key")+h.Get("X-Team") != "" {
		t.Errorf("another server got %v", h)
	}
}

func TestAConfiguredKeyOutranksTheEnvironmentsHeader(t *testing.T) {
	t.Setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer hush")
	model, server := serve(t, Config{}, says("ok"))
	fake.Generate(t, model, hello)
	if got := server.Requests()[0].Header.Get("Authorization"); got != "Bearer "+testKey {
		t.Errorf("the server got %q", got)
	}
}

// recorder answers in place of the network.
type recorder struct{ url string }

func (r *recorder) Do(req *http.Request) (*http.Response, error) {
	r.url = req.URL.String()
	w := httptest.NewRecorder()
	says("ok")(w, req)
	return w.Result(), nil
}

func TestAnEmptyBaseURLInTheEnvironmentIsNone(t *testing.T) {
	t.Setenv("OPENAI_BASE_URL", "")
	var client recorder
	fake.Generate(t, New("m", Config{APIKey: testKey, Options: []option.RequestOption{option.WithHTTPClient(&client)}}), hello)
	if client.url != "https://api.openai.com/v1/chat/completions" {
		t.Errorf("sent to %q", client.url)
	}
}

func TestSetupMistakes(t *testing.T) {
	t.Setenv("OPENAI_BASE_URL", "")
	t.Setenv("OPENAI_API_KEY", "")
	for want, s := range map[string]server{
		"set OPENAI_API_KEY": connect("m", "", "", nil),
		"http://":            connect("m", "localhost:11434", "", nil),
		"name is empty":      connect("", "", testKey, nil),
	} {
		if !errors.Is(s.setupErr, chat.ErrBadRequest) || !strings.Contains(s.setupErr.Error(), want) {
			t.Errorf("got %v, want %q", s.setupErr, want)
		}
	}
}

func TestADialectInTheConfigDecides(t *testing.T) {
	dialect := chat.DialectOf("https://x.openai.azure.com/openai/v1", "")
	dialect.NoStreamOptions = true
	model, server := serve(t, Config{Dialect: &dialect, MaxTokens: 5}, says("ok"))
	fake.Generate(t, model, hello)
	fake.SameJSON(t, server.Requests()[0].Body.Raw, `{"model":"m","stream":true,"max_completion_tokens":5,"messages":[{"role":"user","content":"hi"}]}`)
}

func TestOneRequestWhereTheCallerRetries(t *testing.T) {
	for _, api := range []API{Completions, Responses} {
		fake.CheckOneLayerOfRetries(t, func(url string, retries ...int) chat.Model {
			cfg := Config{BaseURL: url, API: api}
			for _, n := range retries {
				cfg.Options = append(cfg.Options, option.WithMaxRetries(n))
			}
			return New("m", cfg)
		})
	}
}

func TestUsageOfCompatibleServers(t *testing.T) {
	for usage, want := range map[string]chat.Usage{
		`"usage":{"prompt_tokens":20,"completion_tokens":198,"total_tokens":623}`:                                               {InputTokens: 20, OutputTokens: 603, ReasoningTokens: 405},
		`"usage":{"prompt_tokens":2,"completion_tokens":3,"total_tokens":9,"completion_tokens_details":{"reasoning_tokens":4}}`: {InputTokens: 2, OutputTokens: 7, ReasoningTokens: 4},
		`"usage":{"prompt_tokens":9,"completion_tokens":1,"prompt_cache_hit_tokens":8}`:                                         {InputTokens: 9, OutputTokens: 1, CacheReadTokens: 8},
		`"x_groq":{"usage":{"prompt_tokens":9,"completion_tokens":1,"total_tokens":10}}`:                                        {InputTokens: 9, OutputTokens: 1},
	} {
		model, _ := serve(t, Config{}, fake.Events(delta(`"content":"ok"`), finish("stop"), `{"choices":[],`+usage+`}`))
		if reply, _ := fake.Generate(t, model, hello); reply.Usage != want {
			t.Errorf("%s gave %+v", usage, reply.Usage)
		}
	}
}

func TestContentAsAList(t *testing.T) {
	model, _ := serve(t, Config{}, fake.Events(
		delta(`"content":[{"type":"thinking","thinking":[{"type":"text","text":"hm"}]}]`),
		delta(`"content":[{"type":"thinking","thinking":[]},{"type":"text","text":"Hello"}]`), delta(`"content":" there"`), finish("stop")))
	if reply, _ := fake.Generate(t, model, hello); reply.Text() != "Hello there" || reply.Blocks[0].Text != "hm" {
		t.Errorf("reply = %+v", reply)
	}
}

func TestReasoningDetailsGoBackWhole(t *testing.T) {
	const sealed = `{"type":"reasoning.encrypted","data":"sealed","id":"a","index":0}`
	details := func(list string) string { return delta(`"reasoning_details":[` + list + `]`) }
	model, server := serve(t, Config{}, fake.Events(
		details(`{"type":"reasoning.text","text":"One ","signature":null,"index":0}`), details(`{"type":"reasoning.text","text":"two.","index":0}`),
		details(`{"type":"reasoning.text","signature":"c2ln","index":0}`), details(`{"type":"reasoning.text","text":"Next.","index":0},`+sealed),
		calls(`{"index":0,"id":"a","function":{"name":"f"}}`), finish("tool_calls")))
	req := chat.Request{Messages: hello.Messages, Tools: []chat.Tool{{Name: "f"}}}
	reply, _ := fake.Generate(t, model, req)
	req.Messages = fake.Restored(t, []chat.Message{chat.User("hi"), reply})
	fake.Generate(t, model, req)
	sent := server.Requests()[1].Body.Get("messages.1")
	fake.SameJSON(t, sent.Get("reasoning_details").Raw,
		`[{"type":"reasoning.text","text":"One two.","signature":"c2ln","index":0},{"type":"reasoning.text","text":"Next.","index":0},`+sealed+`]`)
	if sent.Get("content").Exists() {
		t.Errorf("sent %s", sent.Raw)
	}
}

func TestToolsOfExtraStandBesideTheRequests(t *testing.T) {
	tools := []map[string]any{{"type": "browser_search"}, {"type": "function", "function": map[string]any{"name": "g", "strict": true}}}
	model, server := serve(t, Config{Extra: map[string]any{"tools": tools}}, says("ok"))
	fake.Generate(t, model, chat.Request{Messages: hello.Messages, Tools: []chat.Tool{{Name: "f"}, {Name: "g"}}})
	fake.SameJSON(t, server.Requests()[0].Body.Get("tools.#.[type,function.name,function.strict]").Raw, `[["function","f"],["browser_search"],["function","g",true]]`)
}
