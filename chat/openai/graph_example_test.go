package openai_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/providertest"
	"github.com/heddle/heddle/chat/openai"
)

// A model in a node. A local server stands in for Ollama, vLLM or OpenAI.
func Example() {
	provider := httptest.NewServer(providertest.Events(
		`{"choices":[{"index":0,"delta":{"content":"Hello."},"finish_reason":"stop"}]}`, "[DONE]"))
	defer provider.Close()
	baseURL := provider.URL

	type State struct {
		Messages chat.Messages `json:"messages"`
	}

	model := openai.New("qwen3", openai.Config{BaseURL: baseURL}) // for Ollama, http://localhost:11434/v1

	b := heddle.New[State]("assistant")
	b.Node("answer", func(ctx context.Context, s *State) error {
		reply, err := model.Generate(ctx, chat.Request{System: "Be brief.", Messages: s.Messages.Slice()})
		if err != nil {
			return err
		}
		s.Messages.Append(reply)
		return nil
	}, heddle.Attempts(3))
	b.Edge(heddle.Start, "answer")

	graph, err := b.Compile(heddle.Config{})
	if err != nil {
		log.Fatal(err)
	}
	res, err := graph.Thread("t").Run(context.Background(), func(s *State) { s.Messages.Append(chat.User("Hi")) })
	reply, _ := res.Values.Messages.Last()
	fmt.Println(reply.Text(), err)
	// Output: Hello. <nil>
}
