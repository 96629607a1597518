package chat_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

func ExampleUser() {
	data, _ := json.Marshal(chat.User("What is this?", chat.ImageURL("https://example.com/a.png")))
	fmt.Println(string(data))
	// Output: {"type":"human","content":[{"type":"text","text":"What is this?"},{"type":"image","url":"https://example.com/a.png"}]}
}

func ExampleNewModel() {
	shout := chat.NewModel("acme", "shout", func(_ context.Context, req chat.Request, emit func(chat.Chunk)) (chat.Message, error) {
		text := strings.ToUpper(req.Messages[len(req.Messages)-1].Text())
		for word := range strings.SplitAfterSeq(text, " ") {
			emit(chat.Chunk{Text: word})
		}
		return chat.Assistant(text), nil
	})
	reply, err := shout.Generate(context.Background(), chat.Request{
		Messages: []chat.Message{chat.User("good morning")},
		OnChunk:  func(c chat.Chunk) { fmt.Printf("%q %v\n", c.Text, c.Last) },
	})
	fmt.Println(reply.Text(), err)
	// Output:
	// "GOOD " false
	// "MORNING" false
	// "" true
	// GOOD MORNING <nil>
}

func ExampleStructured() {
	type Order struct {
		Item  string `json:"item" jsonschema:"what the customer wants"`
		Count int    `json:"count"`
	}
	model := heddletest.NewModel(heddletest.Say(`{"item":"tea","count":2}`))

	order, _, err := chat.Structured[Order](context.Background(), model, chat.Request{
		Messages: []chat.Message{chat.User("Two teas, please.")},
	})
	fmt.Printf("%+v %v\n", order, err)
	// Output: {Item:tea Count:2} <nil>
}

func ExampleTrim() {
	kept, err := chat.Trim([]chat.Message{
		chat.System("Be brief."),
		chat.User("Tell me about Rome."),
		chat.Assistant(strings.Repeat("Rome is old. ", 100)),
		chat.User("And Oslo?"),
	}, 100, nil)
	fmt.Println(len(kept), kept[0].Text(), kept[1].Text(), err)
	// Output: 2 Be brief. And Oslo? <nil>
}

func ExampleError() {
	model := heddletest.NewModel(heddletest.Fail(&chat.Error{Kind: chat.ErrCutOff}))

	_, err := model.Generate(context.Background(), chat.Request{Messages: []chat.Message{chat.User("Write a novel.")}})
	fmt.Println(errors.Is(err, chat.ErrCutOff))
	fmt.Println(err)
	// Output:
	// true
	// heddletest scripted: the reply was cut off at its token limit; raise MaxTokens or ask for less
}
