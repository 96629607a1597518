package chat_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

func ExampleFallback() {
	primary := heddletest.NewModel(heddletest.Fail(&chat.Error{Kind: chat.ErrUnavailable}))
	spare := heddletest.NewModel(heddletest.Say("Hello."))
	model := chat.Fallback(primary, spare)

	b := heddle.New[struct{}]("assistant")
	b.Node("answer", func(ctx context.Context, _ *struct{}) error {
		_, err := model.Generate(ctx, chat.Request{Messages: []chat.Message{chat.User("Hi")}})
		return err
	})
	b.Edge(heddle.Start, "answer")
	graph, err := b.Compile(heddle.Config{})
	if err != nil {
		log.Fatal(err)
	}
	input := heddle.Command[struct{}]{Input: func(*struct{}) {}}
	for event, err := range graph.Thread("t").Stream(context.Background(), input, heddle.EventTaskEnd) {
		if err != nil {
			log.Fatal(err)
		}
		if event.Kind == heddle.EventTaskEnd {
			for _, call := range event.Task.Result.Calls {
				fmt.Printf("%q\n", call.Error)
			}
		}
	}
	// Output:
	// "heddletest scripted: the provider is unavailable"
	// ""
}
