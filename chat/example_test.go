package chat_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"log"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

// A model's reply streams out of the run that it is called in.
func Example() {
	type State struct {
		Messages chat.Messages `json:"messages"`
	}
	model := heddletest.NewModel(heddletest.Say("Good morning, Ann."))

	b := heddle.New[State]("assistant")
	b.Node("answer", func(ctx context.Context, s *State) error {
		reply, err := model.Generate(ctx, chat.Request{Messages: s.Messages.Slice()})
		if err != nil {
			return err
		}
		s.Messages.Append(reply)
		return nil
	})
	b.Edge(heddle.Start, "answer")
	graph, err := b.Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		log.Fatal(err)
	}

	ctx := context.Background()
	greet := heddle.Command[State]{Input: func(s *State) { s.Messages.Append(chat.User("Hi, I am Ann.")) }}
	for event, err := range graph.Thread("ann").Stream(ctx, greet, heddle.EventToken) {
		if err != nil {
			log.Fatal(err)
		}
		if chunk, ok := event.Data.(chat.Chunk); ok && !chunk.Last {
			fmt.Printf("%q\n", chunk.Text)
		}
	}
	// Output:
	// "Good "
	// "morning, "
	// "Ann."
}

func ExampleSummarizer() {
	type State struct {
		Messages chat.Messages `json:"messages"`
	}
	model := heddletest.NewModel(heddletest.Say("The user asked about Rome."))
	b := heddle.New[State]("assistant")
	b.Node("summarize", chat.Summarizer(model, func(s *State) *chat.Messages { return &s.Messages },
		chat.SummaryConfig{MaxTokens: 8000, KeepTokens: 2000}))
	b.Edge(heddle.Start, "summarize")
	graph, err := b.Compile(heddle.Config{})
	if err != nil {
		log.Fatal(err)
	}

	res, err := graph.Thread("t").Run(context.Background(), func(s *State) {
		s.Messages.Append(chat.User("Tell me about Rome."), chat.Assistant(strings.Repeat("Rome is old. ", 5000)), chat.User("And Oslo?"))
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range res.Values.Messages.All() {
		fmt.Printf("%s: %s\n", m.Role, m.Text())
	}
	// Output:
	// system: Summary of the conversation so far:
	// The user asked about Rome.
	// human: And Oslo?
}

func ExampleUser() {
	data, _ := json.Marshal(chat.User("What is this?", chat.ImageURL("https://example.com/a.png")))
	fmt.Println(string(data))
	// Output: {"type":"human","content":[{"type":"text","text":"What is this?"},{"type":"image","url":"https://example.com/a.png"}]}
}

// shouter stands in for a provider's client.
type shouter struct{}

func (shouter) Stream(_ context.Context, messages []chat.Message) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for word := range strings.SplitAfterSeq(strings.ToUpper(messages[len(messages)-1].Text()), " ") {
			if !yield(word, nil) {
				return
			}
		}
	}
}

func ExampleNewModel() {
	var acme shouter
	model := chat.NewModel("acme", "large", func(ctx context.Context, req chat.Request, emit func(chat.Chunk)) (chat.Message, error) {
		var text strings.Builder
		for word, err := range acme.Stream(ctx, req.Messages) {
			if err != nil {
				return chat.Message{}, &chat.Error{Kind: chat.ErrUnavailable, Err: err}
			}
			text.WriteString(word)
			emit(chat.Chunk{Text: word})
		}
		return chat.Assistant(text.String()), nil
	})
	reply, err := model.Generate(context.Background(), chat.Request{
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
	ctx, messages := context.Background(), []chat.Message{chat.User("Two teas, please.")}

	order, reply, err := chat.Structured[Order](ctx, model, chat.Request{Messages: messages, Quiet: true})
	fmt.Printf("%+v from %s %v\n", order, reply.Text(), err)
	// Output: {Item:tea Count:2} from {"item":"tea","count":2} <nil>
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

func ExampleDialectOf() {
	d := chat.DialectOf("https://api.mistral.ai/v1", "mistral-large-latest")
	fmt.Println(d.Alternate, d.CallIDs, d.MaxImages)
	// Output: true ^[a-zA-Z0-9]{9}$ 8
}
