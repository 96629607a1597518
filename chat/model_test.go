package chat_test

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/internal/calltrace"
)

var hello = chat.Request{Messages: []chat.Message{chat.User("hi")}}

// watcher stands in for the run around a model call.
type watcher struct {
	chunks  []chat.Chunk
	spans   []calltrace.Span
	results []calltrace.Result
}

func (w *watcher) Retries() bool                 { return false }
func (w *watcher) ModelCalls() []calltrace.Usage { return nil }
func (w *watcher) Streaming() bool               { return true }
func (w *watcher) Token(c any)                   { w.chunks = append(w.chunks, c.(chat.Chunk)) }
func (w *watcher) Start(ctx context.Context, s calltrace.Span) (context.Context, func(calltrace.Result)) {
	w.spans = append(w.spans, s)
	return ctx, func(r calltrace.Result) { w.results = append(w.results, r) }
}

func watch(t *testing.T) (context.Context, *watcher) {
	w := &watcher{}
	return context.WithValue(t.Context(), calltrace.Key{}, w), w
}

func returning(m chat.Message, err error) chat.Model {
	return chat.NewModel("acme", "m1", func(context.Context, chat.Request, func(chat.Chunk)) (chat.Message, error) { return m, err })
}

func TestAModelThatEmitsNothingStillStreamsAndIsTraced(t *testing.T) {
	usage := chat.Usage{InputTokens: 3, OutputTokens: 2}
	given := chat.Message{Content: "ok", Usage: usage, ToolCalls: []chat.ToolCall{{Name: "f"}, {ID: "x", Name: "g", Args: []byte("{a")}, {ID: "x", Name: "h"}}}
	ctx, w := watch(t)
	reply, err := returning(given, nil).Generate(ctx, hello)
	if err != nil || reply.ID == "" || reply.Role != chat.RoleAssistant || reply.Provider != "acme" {
		t.Fatal(reply, err)
	}
	calls, id := reply.ToolCalls, reply.ID
	if calls[0].ID == "" || calls[2].ID == "x" || calls[1].BadArgs != "{a" || given.ToolCalls[0].ID != "" {
		t.Errorf("calls = %+v", calls)
	}
	want := []chat.Chunk{
		{MessageID: id, Text: "ok"},
		{MessageID: id, Call: &chat.CallChunk{ID: calls[0].ID, Name: "f", Args: "{}"}},
		{MessageID: id, Call: &chat.CallChunk{Index: 1, ID: "x", Name: "g", Args: "{a"}},
		{MessageID: id, Call: &chat.CallChunk{Index: 2, ID: calls[2].ID, Name: "h", Args: "{}"}},
		{MessageID: id, Last: true, Usage: usage},
	}
	if !reflect.DeepEqual(w.chunks, want) {
		t.Errorf("chunks = %s", encode(t, w.chunks))
	}
	if s, r := w.spans[0], w.results[0]; s.Kind != calltrace.Model || s.Name != "m1" || s.Provider != "acme" || s.ID != id || r.InputTokens != 3 || r.OutputTokens != 2 || r.Err != nil {
		t.Errorf("span %+v ended with %+v", s, r)
	}
}

func TestAQuietCallIsTracedButNotStreamed(t *testing.T) {
	ctx, w := watch(t)
	seen := 0
	req := chat.Request{Messages: hello.Messages, Quiet: true, OnChunk: func(chat.Chunk) { seen++ }}
	if _, err := returning(chat.Assistant("ok"), nil).Generate(ctx, req); err != nil || len(w.chunks) != 0 || len(w.results) != 1 || seen != 2 {
		t.Errorf("%d chunks in the run, %d for the caller, %d spans, %v", len(w.chunks), seen, len(w.results), err)
	}
}

func TestAFailedCallClosesItsStreamAndSpan(t *testing.T) {
	panics := chat.NewModel("acme", "m1", func(context.Context, chat.Request, func(chat.Chunk)) (chat.Message, error) { panic("boom") })
	for _, model := range []chat.Model{returning(chat.Message{}, errors.New("boom")), panics} {
		ctx, w := watch(t)
		func() {
			defer func() { _ = recover() }()
			_, _ = model.Generate(ctx, hello)
		}()
		if len(w.chunks) != 1 || !w.chunks[0].Last || !w.chunks[0].Failed || w.results[0].Err == nil {
			t.Errorf("chunks %+v, results %+v", w.chunks, w.results)
		}
	}
}

func TestErrorsSayWhetherToRetry(t *testing.T) {
	for kind, permanent := range map[error]bool{
		chat.ErrCutOff: true, chat.ErrRefused: true, chat.ErrTooLong: true, chat.ErrBadRequest: true,
		chat.ErrRateLimited: false, chat.ErrUnavailable: false, chat.ErrBadOutput: false,
	} {
		_, err := returning(chat.Message{}, &chat.Error{Kind: kind, Wait: time.Second}).Generate(t.Context(), hello)
		e, _ := errors.AsType[*chat.Error](err)
		if !errors.Is(err, kind) || e.Permanent() != permanent || e.RetryAfter() != time.Second || !strings.HasPrefix(err.Error(), "acme m1: ") {
			t.Errorf("%v: permanent = %v", err, e.Permanent())
		}
	}
}

func TestBadRequestsNeverReachTheProvider(t *testing.T) {
	one := hello.Messages
	for want, req := range map[string]chat.Request{
		"no messages":       {},
		"message 1: a":      {Messages: []chat.Message{chat.User("a"), {Content: "b"}}},
		"negative":          {Messages: one, MaxTokens: -1},
		"its Schema":        {Messages: one, Schema: json.RawMessage("[]")},
		`tool name "a b c"`: {Messages: one, Tools: []chat.Tool{{Name: "a b c"}}},
		"two tools":         {Messages: one, Tools: []chat.Tool{{Name: "f"}, {Name: "f"}}},
		`Schema of tool`:    {Messages: one, Tools: []chat.Tool{{Name: "f", Schema: json.RawMessage("{")}}},
		`is "g"`:            {Messages: one, Tools: []chat.Tool{{Name: "f"}}, ToolChoice: "g"},
		`is "<any>"`:        {Messages: one, ToolChoice: chat.AnyTool},
	} {
		model := heddletest.NewModel()
		if _, err := model.Generate(t.Context(), req); !errors.Is(err, chat.ErrBadRequest) || !strings.Contains(err.Error(), want) || len(model.Requests()) != 0 {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEachCallGetsExactlyOneResult(t *testing.T) {
	a, b := chat.ToolCall{ID: "a", Name: "f"}, chat.ToolCall{ID: "b", Name: "g"}
	model := heddletest.NewModel(heddletest.Say("ok"))
	if _, err := model.Generate(t.Context(), chat.Request{Messages: []chat.Message{
		chat.ToolResult(b, "orphan"),
		chat.Assistant("first", a, b), chat.User("stop"), chat.ToolResult(b, "late"),
		chat.Assistant("second", a), chat.ToolResult(a, "stale"), chat.ToolResult(a, "real"),
	}}); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, m := range model.Requests()[0].Messages {
		if text := m.Text(); m.IsError && strings.Contains(text, "cancelled") {
			got = append(got, m.ToolCallID+" cancelled")
		} else {
			got = append(got, text)
		}
	}
	if want := "first, a cancelled, late, stop, second, real"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

type order struct {
	Item  string `json:"item"`
	Count int64  `json:"count"`
}

func TestStructuredAsksAgainOnce(t *testing.T) {
	wrong := chat.Assistant(`{"item":"tea"}`)
	wrong.Usage.OutputTokens = 1000
	model := heddletest.NewModel(heddletest.Reply(wrong), heddletest.Say("```json\n{\"item\":\"tea\",\"count\":9007199254740993}\n```"))
	got, reply, err := chat.Structured[order](t.Context(), model, hello)
	if err != nil || got != (order{"tea", 9007199254740993}) || reply.Usage.OutputTokens <= 1000 {
		t.Fatal(got, reply.Usage, err)
	}
	if reason, _, _ := strings.Cut(model.Requests()[1].Messages[2].Text(), "\n"); !strings.Contains(reason, "count") {
		t.Errorf("the model was told %q", reason)
	}

	model = heddletest.NewModel(heddletest.Say("no"), heddletest.Say(`{"item":1,"count":1}`))
	got, _, err = chat.Structured[order](t.Context(), model, hello)
	if !errors.Is(err, chat.ErrBadOutput) || !strings.Contains(err.Error(), "item") || got != (order{}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestStructuredWrapsWhatIsNotAnObject(t *testing.T) {
	model := heddletest.NewModel(heddletest.Say(`{"value":["a","b"]}`), heddletest.Say(`{"value":false}`))
	if got, _, err := chat.Structured[[]string](t.Context(), model, hello); err != nil || len(got) != 2 {
		t.Error(got, err)
	}
	if got, _, err := chat.Structured[bool](t.Context(), model, hello); err != nil || got {
		t.Error(got, err)
	}
}
