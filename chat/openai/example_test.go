package openai_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/openai"
	"github.com/heddle/heddle/store"
)

// This prints a reply from a local Ollama as it arrives.
func ExampleNew() {
	model := openai.New("qwen3", openai.Config{BaseURL: "http://localhost:11434/v1"})
	_, err := model.Generate(context.Background(), chat.Request{
		Messages: []chat.Message{chat.User("Why is the sky blue?")},
		OnChunk:  func(c chat.Chunk) { fmt.Print(c.Text) },
	})
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleNewEmbedder() {
	embedder := openai.NewEmbedder("text-embedding-3-small", openai.EmbedderConfig{})
	memories, err := store.New(memory.New().Store(), store.Config{Embedder: embedder})
	if err != nil {
		log.Fatal(err)
	}
	found, err := memories.Search(context.Background(), store.Query{Text: "What does she like to eat?"})
	fmt.Println(found, err)
}

// showing starts a server that prints where each request went and one of its fields,
// and answers in either API.
func showing(field string) (baseURL string, stop func()) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Println(r.URL.Path, gjson.GetBytes(body, field))
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, `data: {"type":"response.completed","choices":[{"finish_reason":"stop"}]}`+"\n\n")
	}))
	return server.URL + "/v1", server.Close
}

// A hosted tool stands beside the request's own, and takes the call to the Responses API.
func ExampleNew_hostedTool() {
	baseURL, stop := showing("tools.#.type")
	defer stop()

	model := openai.New("gpt-6-sol", openai.Config{BaseURL: baseURL, Extra: map[string]any{
		"tools":            []any{map[string]any{"type": "web_search"}},
		"reasoning_effort": "low",
	}})
	req := chat.Request{Messages: []chat.Message{chat.User("What is new in Go?")}, Tools: []chat.Tool{{Name: "clock"}}}
	if _, err := model.Generate(context.Background(), req); err != nil {
		log.Fatal(err)
	}
	// Output: /v1/responses ["function","web_search"]
}

// A gateway serves Gemini under a name of its own, and takes no images.
func ExampleNew_dialect() {
	gatewayURL, stop := showing("messages.0.content")
	defer stop()

	dialect := chat.DialectOf("", "gemini-3.8-flash")
	dialect.ImageTypes = nil
	model := openai.New("support-model", openai.Config{BaseURL: gatewayURL, Dialect: &dialect})

	question := chat.User("What is this?", chat.ImageURL("https://example.com/a.png"))
	if _, err := model.Generate(context.Background(), chat.Request{Messages: []chat.Message{question}}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// /v1/chat/completions What is this?
	// [The image "https://example.com/a.png" is not shown: this model does not take its type.]
}
