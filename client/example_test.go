package client_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/client"
)

type Mail struct {
	To    string              `json:"to"`
	Notes heddle.List[string] `json:"notes"`
}

// mailer is the graph that the server at serverURL has under that name.
func mailer() heddle.Definition {
	b := heddle.New[Mail]("mailer")
	b.Node("send", func(ctx context.Context, s *Mail) error {
		approved, err := heddle.Interrupt[bool](ctx, "approve", "Send to "+s.To+"?")
		if approved {
			s.Notes.Append("sent")
		}
		return err
	})
	b.Edge(heddle.Start, "send")
	return b
}

// A run on a server pauses at a question, and goes on with the answer.
func Example() {
	ctx := context.Background()
	mailer, err := client.New[Mail]("mailer", client.Config{URL: serverURL, APIKey: apiKey})
	if err != nil {
		log.Fatal(err)
	}
	thread := mailer.Thread(uuid.NewString())
	res, err := thread.Run(ctx, func(s *Mail) { s.To = "ann" })
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(res.Status, string(res.Interrupts[0].Value))

	res, err = thread.Resume(ctx, true)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(res.Status, res.Values.Notes.Slice())
	// Output:
	// interrupted "Send to ann?"
	// idle [sent]
}

// A run that waits for signals is started, looked at, and waited for.
func ExampleThread_Start() {
	ctx := context.Background()
	orders, err := client.New[Logged]("paid", client.Config{URL: serverURL, APIKey: apiKey})
	if err != nil {
		log.Fatal(err)
	}
	thread := orders.Thread(uuid.NewString())
	_, err = thread.Start(ctx, heddle.Command[Logged]{Input: func(s *Logged) { s.Item = "desk" }})
	if err != nil {
		log.Fatal(err)
	}

	var state heddle.Snapshot[Logged]
	for len(state.Waits) == 0 {
		time.Sleep(50 * time.Millisecond)
		state, err = thread.State(ctx)
		if err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("waits for", state.Waits[0].Signal)

	for _, cents := range []int{300, 700} {
		err = thread.Signal(ctx, "paid", cents)
		if err != nil {
			log.Fatal(err)
		}
	}
	state, err = thread.Wait(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(state.Status, state.Values.Log.Slice())
	// Output:
	// waits for paid
	// idle [300 700]
}

// A reply is printed as the model writes it.
func ExampleThread_Stream() {
	ctx := context.Background()
	echo, err := client.New[agent.State]("echo", client.Config{URL: serverURL, APIKey: apiKey})
	if err != nil {
		log.Fatal(err)
	}
	thread := echo.Thread(uuid.NewString())

	ask := heddle.Command[agent.State]{Input: func(s *agent.State) { s.Messages.Append(chat.User("Hello")) }}
	for event, err := range thread.Stream(ctx, ask, heddle.EventToken) {
		if err != nil {
			log.Fatal(err)
		}
		if chunk, ok := event.Data.(chat.Chunk); ok {
			fmt.Print(chunk.Text)
		}
	}
	// Output: You said: Hello
}

// A graph on a server is one node of a graph here. Its question pauses this one.
func ExampleGraph_Node() {
	ctx := context.Background()
	mailer, err := client.New[Mail]("mailer", client.Config{URL: serverURL, APIKey: apiKey})
	if err != nil {
		log.Fatal(err)
	}
	b := heddle.New[Mail]("campaign")
	b.Node("draft", func(_ context.Context, s *Mail) error {
		s.Notes.Append("drafted")
		return nil
	})
	b.Node("send", mailer.Node, heddle.Attempts(3))
	b.Edge(heddle.Start, "draft")
	b.Edge("draft", "send")
	graph, err := b.Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		log.Fatal(err)
	}

	thread := graph.Thread("spring")
	res, err := thread.Run(ctx, func(s *Mail) { s.To = "ann" })
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(res.Interrupts[0].Value))
	res, err = thread.Resume(ctx, true)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(res.Values.Notes.Slice())
	// Output:
	// "Send to ann?"
	// [drafted sent]
}

// A node maps its own state to that of a graph on a server, and back.
func ExampleGraph_Call() {
	type Ticket struct{ Question, Reply string }
	echo, err := client.New[agent.State]("echo", client.Config{URL: serverURL, APIKey: apiKey})
	if err != nil {
		log.Fatal(err)
	}
	b := heddle.New[Ticket]("desk")
	b.Node("reply", func(ctx context.Context, s *Ticket) error {
		last, err := echo.Call(ctx, "reply", func(in *agent.State) { in.Messages.Append(chat.User(s.Question)) })
		s.Reply = last.Answer()
		return err
	})
	b.Edge(heddle.Start, "reply")
	graph, err := b.Compile(heddle.Config{})
	if err != nil {
		log.Fatal(err)
	}
	res, err := graph.Thread("1").Run(context.Background(), func(s *Ticket) { s.Question = "Hello" })
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(res.Values.Reply)
	// Output: You said: Hello
}

// An agent hands a task to a specialist on a server.
func ExampleGraph_Tool() {
	model := relay("parrot", map[string]string{"task": "Hello"})
	echo, err := client.New[heddle.JSON]("echo", client.Config{URL: serverURL, APIKey: apiKey})
	if err != nil {
		log.Fatal(err)
	}
	graph, err := agent.New(agent.Config[agent.State]{
		Model: model,
		Tools: []agent.Tool{echo.Tool("parrot", "Repeats what it is told.")},
	}).Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		log.Fatal(err)
	}
	res, err := graph.Thread("ann").Run(context.Background(), func(s *agent.State) { s.Messages.Append(chat.User("Greet the parrot")) })
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(res.Values.Answer())
	// Output: parrot: You said: Hello
}
