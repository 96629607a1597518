package openai

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/heddle/heddle/chat"
	fake "github.com/heddle/heddle/chat/internal/providertest"
)

func event(kind, fields string) string { return `{"type":"response.` + kind + `",` + fields + `}` }
func done(item string) string          { return event("output_item.done", `"item":`+item) }
func textDelta(text string) string     { return event("output_text.delta", `"delta":"`+text+`"`) }

func said(text string) string {
	return `{"type":"message","id":"msg_1","role":"assistant","content":[{"type":"output_text","text":` + string(asJSON(text)) + `}]}`
}

var completed = event("completed", `"response":{"status":"completed","model":"m-2026","error":null,"usage":{"input_tokens":9,"output_tokens":4,`+
	`"input_tokens_details":{"cached_tokens":3},"output_tokens_details":{"reasoning_tokens":2}}}`)

func responds(text string) http.HandlerFunc { return fake.Events(done(said(text)), completed) }

func TestResponsesStreamTextAndUsage(t *testing.T) {
	extra := map[string]any{"reasoning_effort": "low", "reasoning": map[string]any{"summary": "auto"}, "include": []string{"a"}}
	model, server := serve(t, Config{API: Responses, MaxTokens: 50, Extra: extra}, fake.Events(textDelta("Hel"), textDelta("lo"), done(said("Hello")), completed))
	reply, chunks := fake.Generate(t, model, chat.Request{System: "Be brief.", Messages: hello.Messages})

	usage := chat.Usage{InputTokens: 9, OutputTokens: 4, CacheReadTokens: 3, ReasoningTokens: 2}
	if reply.Content != "Hello" || reply.Usage != usage || reply.Model != "m-2026" || len(chunks) != 3 || chunks[1].Text != "lo" {
		t.Errorf("reply = %+v, in %+v", reply, chunks)
	}
	sent := server.Requests()[0]
	if sent.Path != "/v1/responses" {
		t.Errorf("sent to %s", sent.Path)
	}
	fake.SameJSON(t, sent.Body.Raw, `{"model":"m","stream":true,"store":false,"max_output_tokens":50,"instructions":"Be brief.",
		"reasoning":{"effort":"low","summary":"auto"},"include":["a","reasoning.encrypted_content"],"input":[{"type":"message","role":"user","content":"hi"}]}`)
}

func TestResponsesItemsGoBackAfterACheckpoint(t *testing.T) {
	const (
		thought = `{"type":"reasoning","id":"rs_1","encrypted_content":"sealed","summary":[{"type":"summary_text","text":"Hm."}]}`
		search  = `{"type":"web_search_call","id":"ws_1","status":"completed","action":{"type":"search","query":"go"}}`
		second  = `{"type":"reasoning","id":"rs_2","encrypted_content":"again","summary":[]}`
	)
	call := func(id, args string) string {
		return `{"type":"function_call","id":"fc_` + id + `","call_id":"` + id + `","name":"add","arguments":` + string(asJSON(args)) + `}`
	}
	piece := func(id, text string) string {
		return event("function_call_arguments.delta", `"item_id":"fc_`+id+`","delta":`+string(asJSON(text)))
	}
	model, server := serve(t, Config{API: Responses, Extra: map[string]any{"tools": []any{map[string]any{"type": "web_search"}}}}, fake.Events(
		event("reasoning_summary_text.delta", `"delta":"Hm."`), done(thought), done(search),
		done(`{"type":"message","id":"msg_1","phase":"commentary","content":[{"type":"output_text","text":"Adding."}]}`),
		event("output_item.added", `"item":`+call("a", "")), event("output_item.added", `"item":`+call("b", "")),
		piece("b", "{}"), piece("a", `{"n":1}`), done(call("a", `{"n":1}`)), done(second), done(call("b", "{}")), completed,
	))
	req := chat.Request{Messages: hello.Messages, Tools: []chat.Tool{{Name: "add"}}, ToolChoice: "add"}
	reply, chunks := fake.Generate(t, model, req)
	var streamed [2]string
	for _, c := range chunks {
		if c.Call != nil {
			streamed[c.Call.Index] += c.Call.ID + c.Call.Args
		}
	}
	if streamed != [2]string{`a{"n":1}`, "b{}"} || chunks[0].Reasoning != "Hm." {
		t.Errorf("streamed %+v, then %q", chunks[0], streamed)
	}

	shot := chat.ToolResult(reply.ToolCalls[0], "see")
	shot.Blocks = []chat.Block{chat.ImageURL("https://example.com/a.png"), chat.File("", "", []byte("%PDF-"))}
	req.Messages = fake.Restored(t, []chat.Message{chat.User("hi"), reply, shot, chat.ToolError(reply.ToolCalls[1], "no")})
	fake.Generate(t, model, req)
	fake.SameJSON(t, server.Requests()[1].Body.Get("{input,tools,tool_choice}").Raw, `{"input":[{"type":"message","role":"user","content":"hi"},`+thought+`,`+search+`,
		{"type":"message","role":"assistant","phase":"commentary","content":[{"type":"output_text","text":"Adding.","annotations":[]}]},
		{"type":"function_call","call_id":"a","name":"add","arguments":"{\"n\":1}"},`+second+`,
		{"type":"function_call","call_id":"b","name":"add","arguments":"{}"},
		{"type":"function_call_output","call_id":"a","output":[{"type":"input_text","text":"see"},
			{"type":"input_image","image_url":"https://example.com/a.png","detail":"auto"},
			{"type":"input_file","filename":"file.pdf","file_data":"data:application/pdf;base64,JVBERi0="}]},
		{"type":"function_call_output","call_id":"b","output":"Error: no"}],
		"tools":[{"type":"function","name":"add","strict":false,"parameters":{"type":"object","properties":{}}},{"type":"web_search"}],
		"tool_choice":{"type":"function","name":"add"}}`)
}

func TestResponsesStructured(t *testing.T) {
	type verdict struct {
		Why string `json:"why"`
	}
	model, server := serve(t, Config{API: Responses, Extra: map[string]any{"verbosity": "low"}}, responds(`{"why":"x"}`))
	if got, _, err := chat.Structured[verdict](t.Context(), model, hello); err != nil || got.Why != "x" {
		t.Fatal(got, err)
	}
	fake.SameJSON(t, server.Requests()[0].Body.Get("text").Raw, `{"verbosity":"low","format":{"type":"json_schema","name":"reply","strict":true,
		"schema":{"type":"object","properties":{"why":{"type":"string"}},"required":["why"],"additionalProperties":false}}}`)
}

func TestAGeneratedImageIsABlock(t *testing.T) {
	model, _ := serve(t, Config{API: Responses}, fake.Events(done(`{"type":"image_generation_call","output_format":"webp","result":"aW1n"}`), completed))
	if reply, _ := fake.Generate(t, model, hello); reply.Blocks[0].MIMEType != "image/webp" || string(reply.Blocks[0].Data) != "img" {
		t.Errorf("reply = %+v", reply)
	}
}

func TestResponsesFailures(t *testing.T) {
	responses := fake.Adapter{Label: "openai m", New: func(url string) chat.Model { return New("m", Config{BaseURL: url, API: Responses}) }}
	begun := textDelta("Once")
	incomplete := func(reason string) http.HandlerFunc {
		return fake.Events(begun, event("incomplete", `"response":{"status":"incomplete","incomplete_details":{"reason":"`+reason+`"}}`))
	}
	failed := func(code string) http.HandlerFunc {
		return fake.Events(begun, event("failed", `"response":{"status":"failed","error":{"code":"`+code+`","message":"Try again in 2s."}}`))
	}
	responses.CheckFailures(t, map[string]fake.Failure{
		"cut off":           fake.Fails(incomplete("max_output_tokens"), chat.ErrCutOff, "raise MaxTokens", "Once"),
		"filtered":          fake.Fails(incomplete("content_filter"), chat.ErrRefused, "content filter", "Once"),
		"refused":           fake.Fails(fake.Events(done(`{"type":"message","content":[{"type":"refusal","refusal":"No."}]}`), completed), chat.ErrRefused, "No.", ""),
		"server error":      fake.Fails(failed("server_error"), chat.ErrUnavailable, "Try again", "Once"),
		"rate limit":        fake.Fails(failed("rate_limit_exceeded"), chat.ErrRateLimited, "; try again in 2s", "Once"),
		"bad prompt":        fake.Fails(failed("invalid_prompt"), chat.ErrBadRequest, "Try again", "Once"),
		"error event":       fake.Fails(fake.Events(`{"type":"error","code":"context_length_exceeded","message":"Too much."}`), chat.ErrTooLong, "Too much.", ""),
		"stream ends early": fake.Fails(fake.Events(begun), chat.ErrUnavailable, "ended before", "Once"),
		"no such API":       fake.Fails(fake.Status(404, "Not found"), chat.ErrBadRequest, "base URL", ""),
	})
	responses.CheckCancel(t, fake.Events(begun), "Once")
}

func TestAResponseThatUsedAllItsTokensWasCutOff(t *testing.T) {
	model, _ := serve(t, Config{API: Responses, MaxTokens: 4}, responds("Once"))
	if reply, err := model.Generate(t.Context(), hello); !errors.Is(err, chat.ErrCutOff) || reply.Text() != "Once" {
		t.Errorf("got %q, %v", reply.Text(), err)
	}
}

func TestChooseAPI(t *testing.T) {
	for _, c := range []struct {
		model     string
		withTools bool
		extra     string
		want      API
	}{
		{"gpt-5.5", true, `{}`, Completions},
		{"gpt-5.6-sol", false, `{}`, Completions},
		{"gpt-5.6-sol", true, `{}`, Responses},
		{"gpt-5.6-sol", true, `{"reasoning_effort":"none"}`, Completions},
		{"gpt-5-pro", false, `{}`, Responses},
		{"gpt-5", false, `{"tools":[{"type":"web_search_preview"}]}`, Responses},
		{"glm-5", false, `{"tools":[{"type":"web_search"}]}`, Completions},
	} {
		var extra map[string]json.RawMessage
		if err := json.Unmarshal([]byte(c.extra), &extra); err != nil {
			t.Fatal(err)
		}
		if got := chooseAPI(chat.DialectOf("", c.model), c.withTools, extra); got != c.want {
			t.Errorf("%+v chose %s", c, got)
		}
	}
}

func TestTheOtherAPIIsTriedAndRemembered(t *testing.T) {
	useResponses := fake.Status(400, `{"error":{"message":"Function tools with reasoning_effort are not supported. Please use /v1/responses instead."}}`)
	unknown := fake.Status(400, `{"error":{"message":"Unknown parameter: 'seed'."}}`)
	req := chat.Request{Messages: hello.Messages, Tools: []chat.Tool{{Name: "f"}}}
	forTools := Config{Dialect: &chat.Dialect{ResponsesForTools: true}}
	for _, c := range []struct {
		cfg             Config
		refusal, answer http.HandlerFunc
		want            string
	}{
		{Config{}, useResponses, responds("ok"), "chat/completions responses responses "},
		{forTools, fake.Status(404, "404 page not found"), says("ok"), "responses chat/completions chat/completions "},
		{forTools, unknown, says("ok"), "responses chat/completions chat/completions "},
	} {
		model, server := serve(t, c.cfg, c.refusal, c.answer)
		fake.Generate(t, model, req)
		fake.Generate(t, model, req)
		paths := ""
		for _, sent := range server.Requests() {
			paths += strings.TrimPrefix(sent.Path, "/v1/") + " "
		}
		if paths != c.want {
			t.Errorf("sent to %s, want %s", paths, c.want)
		}
	}

	model, _ := serve(t, forTools, unknown, useResponses)
	if _, err := model.Generate(t.Context(), req); !errors.Is(err, chat.ErrBadRequest) || !strings.Contains(err.Error(), "instead. The other API said: Unknown parameter") {
		t.Errorf("refused by both: %v", err)
	}
	model, _ = serve(t, Config{API: "assistants"})
	if _, err := model.Generate(t.Context(), req); !errors.Is(err, chat.ErrBadRequest) || !strings.Contains(err.Error(), `use "completions" or "responses"`) {
		t.Errorf("an unknown API gave %v", err)
	}
}
