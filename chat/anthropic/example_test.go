package anthropic_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/anthropic"
)

// This turns on thinking and web search. The key comes from ANTHROPIC_API_KEY.
func ExampleNew() {
	model := anthropic.New("claude-sonnet-5", anthropic.Config{Extra: map[string]any{
		"thinking": map[string]any{"type": "adaptive"},
		"tools":    []any{map[string]any{"type": "web_search_20250305", "name": "web_search"}},
	}})
	reply, err := model.Generate(context.Background(), chat.Request{Messages: []chat.Message{chat.User("Why is the sky blue?")}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.Text(), reply.Usage.Total())
}
