package anthropic_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/anthropic"
)

// This turns on thinking and prompt caching. The key comes from ANTHROPIC_API_KEY.
func ExampleNew() {
	model := anthropic.New("claude-sonnet-5", anthropic.Config{Extra: map[string]any{
		"thinking":      map[string]any{"type": "adaptive"},
		"cache_control": map[string]any{"type": "ephemeral"},
	}})
	reply, err := model.Generate(context.Background(), chat.Request{Messages: []chat.Message{chat.User("Why is the sky blue?")}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.Text(), reply.Usage.Total())
}
