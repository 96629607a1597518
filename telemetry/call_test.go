package telemetry_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/internal/calltrace"
)

type query struct {
	City string `json:"city"`
}

func reply(text string, calls ...chat.ToolCall) heddletest.Turn {
	m := chat.Assistant(text, calls...)
	m.StopReason, m.Usage = "stop", chat.Usage{InputTokens: 10, OutputTokens: 3, CacheReadTokens: 4}
	return heddletest.Reply(m)
}

func weatherIn(city string) chat.ToolCall {
	return chat.ToolCall{ID: "c1", Name: "weather", Args: must(json.Marshal(query{city}))}
}

func (p *process) runAgent(script ...heddletest.Turn) {
	weather := agent.Func("weather", "Gives the forecast.", func(ctx context.Context, q query) (string, error) {
		switch q.City {
		case "secret nowhere":
			return "", errors.New("no city is called " + q.City)
		case "ask":
			return "", asks(ctx)
		}
		return "secret rain", nil
	})
	b := agent.New(agent.Config[agent.State]{Model: heddletest.NewModel(script...), Prompt: "secret prompt", Tools: []agent.Tool{weather}})
	must(must(b.Compile(p.config)).Thread("t").Run(p.Context(), func(s *agent.State) { s.Messages.Append(chat.User("secret question")) }))
}

func TestAnAgentWithoutContent(t *testing.T) {
	p := newProcess(t, false)
	p.runAgent(reply("", weatherIn("secret city")), reply("", weatherIn("secret nowhere")), reply("secret answer"))
	p.wantTree(`
invoke_workflow agent ok
  step
    node model ok
      chat scripted ok
  step
    node tools ok
      execute_tool weather ok
  step
    node model ok
      chat scripted ok
  step
    node tools ok
      execute_tool weather error _OTHER
  step
    node model ok
      chat scripted ok`)
	call := p.named("chat scripted")[0]
	if call.SpanKind() != trace.SpanKindClient {
		t.Errorf("a model call is of kind %v", call.SpanKind())
	}
	p.wantAttributes(call, map[attribute.Key]string{
		"gen_ai.operation.name": `"chat"`, "gen_ai.provider.name": `"heddletest"`, "gen_ai.request.model": `"scripted"`,
		"gen_ai.response.model": `"scripted"`, "gen_ai.conversation.id": `"t"`, "gen_ai.response.finish_reasons": `["stop"]`,
		"gen_ai.usage.input_tokens": "10", "gen_ai.usage.output_tokens": "3", "gen_ai.usage.cache_read.input_tokens": "4",
		"gen_ai.usage.cache_write.input_tokens": "null"})
	p.wantAttributes(p.named("execute_tool weather")[0], map[attribute.Key]string{
		"gen_ai.operation.name": `"execute_tool"`, "gen_ai.tool.name": `"weather"`, "gen_ai.tool.call.id": `"c1"`})
	for _, s := range p.spans.Ended() {
		if all := string(must(json.Marshal([]any{s.Attributes(), s.Status(), s.Events()}))); strings.Contains(all, "secret") {
			t.Errorf("span %s has content: %s", s.Name(), all)
		}
	}
	const model = "graph=agent,model=scripted,provider=heddletest"
	p.wantSeries(map[string]float64{
		"heddle.tokens{" + model + ",type=input}": 30, "heddle.tokens{" + model + ",type=output}": 9,
		"heddle.cached_tokens{" + model + ",type=read}": 12, "heddle.model.duration{" + model + ",status=ok}": 3,
		"heddle.tool.duration{graph=agent,status=ok,tool=weather}": 1, "heddle.tool.duration{graph=agent,status=error,tool=weather}": 1})
}

func TestAnAgentWithContent(t *testing.T) {
	p := newProcess(t, true)
	p.runAgent(reply("", weatherIn("Oslo")), reply("Wet.", weatherIn("secret nowhere")), reply("Done."))
	p.wantAttributes(p.named("chat scripted")[1], map[attribute.Key]string{
		"gen_ai.system_instructions": `[{"content":"secret prompt","type":"text"}]`,
		"gen_ai.tool.definitions":    `[{"name":"weather","type":"function"}]`,
		"gen_ai.input.messages": `[{"parts":[{"content":"secret question","type":"text"}],"role":"user"},` +
			`{"parts":[{"arguments":{"city":"Oslo"},"id":"c1","name":"weather","type":"tool_call"}],"role":"assistant"},` +
			`{"parts":[{"id":"c1","response":"secret rain","type":"tool_call_response"}],"role":"tool"}]`,
		"gen_ai.output.messages": `[{"parts":[{"content":"Wet.","type":"text"},` +
			`{"arguments":{"city":"secret nowhere"},"id":"c1","name":"weather","type":"tool_call"}],"role":"assistant"}]`})
	tools := p.named("execute_tool weather")
	p.wantAttributes(tools[0], map[attribute.Key]string{
		"gen_ai.tool.call.arguments": `{"city":"Oslo"}`, "gen_ai.tool.call.result": `{"content":"secret rain"}`})
	if got := tools[1].Status().Description; got != "no city is called secret nowhere" {
		t.Errorf("the tool's error is %q", got)
	}
}

func TestAToolThatPausesHasNotFailed(t *testing.T) {
	p := newProcess(t, false)
	p.runAgent(reply("", weatherIn("ask")))
	p.wantAttributes(p.named("execute_tool weather")[0], map[attribute.Key]string{"heddle.status": `"paused"`, "error.type": "null"})
}

func TestInventedToolsShareOneName(t *testing.T) {
	p := newProcess(t, false)
	p.runAgent(heddletest.Call("wether", "{}"), heddletest.Call("whether", "{}"), reply("Sorry."))
	p.wantAttributes(p.named("execute_tool _UNKNOWN")[1], map[attribute.Key]string{"gen_ai.tool.name": `"whether"`})
	p.wantSeries(map[string]float64{"heddle.tool.duration{graph=agent,status=error,tool=_UNKNOWN}": 2})
}

// generate makes one model call in a run, and returns its span.
func (p *process) generate(turn heddletest.Turn, req chat.Request) span {
	_, err := p.thread(single(func(ctx context.Context) error {
		_, err := heddletest.NewModel(turn).Generate(ctx, req)
		return heddle.Permanent(err)
	})).Run(p.Context(), nil)
	p.Log("the run ended with", err)
	return p.named("chat scripted")[0]
}

func TestAFailedModelCall(t *testing.T) {
	p := newProcess(t, true)
	call := p.generate(heddletest.Fail(&chat.Error{Kind: chat.ErrRateLimited}), chat.Request{
		Messages: []chat.Message{chat.User("hi")}, MaxTokens: 5, Temperature: new(0.0), Schema: json.RawMessage(`{}`)})
	p.wantAttributes(call, map[attribute.Key]string{
		"error.type": `"rate_limited"`, "gen_ai.response.finish_reasons": `["error"]`, "gen_ai.output.messages": "null",
		"gen_ai.request.max_tokens": "5", "gen_ai.request.temperature": "0", "gen_ai.output.type": `"json"`})
}

func TestAttachmentsLoseTheirBytes(t *testing.T) {
	p := newProcess(t, true)
	call := p.generate(reply("ok"), chat.Request{Messages: []chat.Message{chat.User("",
		chat.Image("image/png", []byte("pixels")), chat.ImageURL("data:image/gif;base64,R0lG"),
		chat.ImageURL("https://example.com/a.png"), chat.Block{Type: chat.BlockFile, FileID: "f1"})}})
	p.wantAttributes(call, map[attribute.Key]string{"gen_ai.input.messages": `[{"parts":[` +
		`{"mime_type":"image/png","modality":"image","type":"blob"},{"mime_type":"image/gif","modality":"image","type":"blob"},` +
		`{"modality":"image","type":"uri","uri":"https://example.com/a.png"},{"file_id":"f1","modality":"document","type":"file"}],"role":"user"}]`})
}

func TestALongConversationKeepsItsEnd(t *testing.T) {
	p := newProcess(t, true)
	call := p.generate(reply("ok"), chat.Request{Messages: []chat.Message{
		chat.User("oldest"), chat.Assistant("x" + strings.Repeat("é", 1<<20)), chat.User("newest")}})
	messages := value(call, "gen_ai.input.messages").AsSlice()
	text := fmt.Sprint(plain(attribute.SliceValue(messages...)))
	if len(messages) != 2 || len(text) > 65<<10 || !utf8.ValidString(text) || !strings.Contains(text, "é…") || !strings.Contains(text, "newest") {
		t.Errorf("%d messages take %d bytes: %.80s ... %s", len(messages), len(text), text, text[len(text)-120:])
	}
}

// calls reports calls in a run as a model or a tool would.
func (p *process) calls(calls ...calltrace.Span) {
	must(p.thread(single(func(ctx context.Context) error {
		for _, call := range calls {
			_, end := calltrace.Start(ctx, call)
			end(calltrace.Result{InputTokens: 1})
		}
		return nil
	})).Run(p.Context(), nil))
}

func TestArgumentsKeepTheirStructure(t *testing.T) {
	const kinds = `{"big":9007199254740993,"half":0.5,"list":[true,null,"x"],"none":{}}`
	nested := func(depth int, inner string) string {
		return strings.Repeat(`{"a":`, depth) + inner + strings.Repeat("}", depth)
	}
	for args, want := range map[string]string{
		kinds:           kinds,
		`{"open":`:      `{"content":"{\"open\":"}`,
		nested(17, "1"): nested(16, `"{\"a\":1}"`),
	} {
		p := newProcess(t, true)
		p.calls(calltrace.Span{Kind: calltrace.Tool, Name: "f", Input: json.RawMessage(args)})
		p.wantAttributes(p.named("execute_tool f")[0], map[attribute.Key]string{"gen_ai.tool.call.arguments": want})
	}
}

func TestLabelsAreBounded(t *testing.T) {
	p := newProcess(t, false)
	var calls []calltrace.Span
	for i := range 510 {
		calls = append(calls, calltrace.Span{Kind: calltrace.Model, Provider: "p", Name: fmt.Sprint("m", i)}, calltrace.Span{Kind: calltrace.Tool, Name: fmt.Sprint("f", i)})
	}
	p.calls(append(calls, calls[0])...)
	p.wantAttributes(p.named("embeddings m509")[0], map[attribute.Key]string{"gen_ai.operation.name": `"embeddings"`, "gen_ai.usage.input_tokens": "1"})
	p.wantSeries(map[string]float64{
		"heddle.tokens{graph=g,model=m0,provider=p,type=input}":     2,
		"heddle.tokens{graph=g,model=_OTHER,provider=p,type=input}": 10,
		"heddle.tool.duration{graph=g,status=ok,tool=_OTHER}":       10})
}
