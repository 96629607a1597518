package conversations

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/anthropic"
	fake "github.com/heddle/heddle/chat/internal/providertest"
	"github.com/heddle/heddle/chat/openai"
)

type (
	object = map[string]any
	config = agent.Config[agent.State]
	// standIn answers a request, which is its nth.
	standIn func(r fake.Request, n int) http.HandlerFunc
)

func serve(t *testing.T, answer standIn) *fake.Server {
	var server *fake.Server
	server = fake.Serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // the server has read it once
		answer(fake.Request{Path: r.URL.Path, Header: r.Header, Body: gjson.ParseBytes(body)}, len(server.Requests()))(w, r)
	})
	return server
}

func compatible(t *testing.T, name string, answer standIn) chat.Model {
	return openai.New(name, openai.Config{BaseURL: serve(t, answer).URL + "/v1"})
}

func claude(t *testing.T, name string, answer standIn) chat.Model {
	return anthropic.New(name, anthropic.Config{BaseURL: serve(t, answer).URL, APIKey: "test"})
}

func encode(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func refusal(message string) http.HandlerFunc {
	return fake.Status(http.StatusBadRequest, encode(object{"error": object{"type": "invalid_request_error", "message": message}}))
}

func completion(delta object) http.HandlerFunc {
	return fake.Events(encode(object{"choices": []object{{"delta": delta, "finish_reason": "stop"}}}))
}

func completionCall(name string) http.HandlerFunc {
	delta := object{"tool_calls": []object{{"id": "D681PevKs", "function": object{"name": name, "arguments": "{}"}}}}
	return completion(delta)
}

func claudeReply(blocks ...object) http.HandlerFunc {
	events := []string{`{"type":"message_start","message":{"usage":{"input_tokens":1}}}`}
	for i, b := range blocks {
		events = append(events, encode(object{"type": "content_block_start", "index": i, "content_block": b}))
	}
	return fake.Events(append(events, `{"type":"message_delta","delta":{"stop_reason":"end_turn"}}`, `{"type":"message_stop"}`)...)
}

func text(s string) object { return object{"type": "text", "text": s} }
func use(name string) object {
	return object{"type": "tool_use", "id": "toolu_1", "name": name, "input": object{}}
}

// fine answers "ok" in the API that was asked.
func fine(r fake.Request) http.HandlerFunc {
	switch r.Path {
	case "/v1/messages":
		return claudeReply(text("ok"))
	case "/v1/responses":
		return fake.Events(`{"type":"response.completed","response":{"output":[{"type":"message","content":[{"type":"output_text","text":"ok"}]}]}}`)
	}
	return completion(object{"content": "ok"})
}

var clock = agent.Func("clock", "Tells the time.", func(context.Context, struct{}) (string, error) { return "noon", nil })

// talk sends messages to a thread of db, each of which must be answered.
func talk(t *testing.T, b *heddle.Builder[agent.State], db *memory.DB, messages ...chat.Message) {
	t.Helper()
	graph, err := b.Compile(heddle.Config{Saver: db})
	if err != nil {
		t.Fatal(err)
	}
	for i, m := range messages {
		res, err := graph.Thread("t").Run(t.Context(), func(s *agent.State) { s.Messages.Append(m) })
		if err != nil || res.Values.Answer() == "" {
			t.Fatalf("message %d has the answer %q: %v", i+1, res.Values.Answer(), err)
		}
	}
}
