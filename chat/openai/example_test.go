package openai_test

import (
	"context"
	"fmt"
	"log"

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

// A hosted tool stands beside the request's own, and takes the call to the Responses API.
func ExampleNew_hostedTool() {
	model := openai.New("gpt-6-sol", openai.Config{Extra: map[string]any{
		"tools":            []any{map[string]any{"type": "web_search"}},
		"reasoning_effort": "low",
	}})
	reply, err := model.Generate(context.Background(), chat.Request{Messages: []chat.Message{chat.User("What is new in Go?")}})
	fmt.Println(reply.Text(), err)
}

// A gateway serves Gemini under a name of its own, and takes small images only.
func ExampleNew_dialect() {
	dialect := chat.DialectOf("", "gemini-3.8-flash")
	dialect.MaxImageBytes = 1 << 20
	model := openai.New("support-model", openai.Config{BaseURL: "https://gateway.example.com/v1", Dialect: &dialect})

	reply, err := model.Generate(context.Background(), chat.Request{Messages: []chat.Message{chat.User("Hello")}})
	fmt.Println(reply.Text(), err)
}
