// Quickstart drafts a message, waits for approval, and sends it once.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

type State struct {
	Topic string `json:"topic"`
	Draft string `json:"draft"`
}

func write(_ context.Context, s *State) error {
	s.Draft = "A note about " + s.Topic
	return nil
}

func send(ctx context.Context, s *State) error {
	ok, err := heddle.Interrupt[bool](ctx, "approve", s.Draft)
	if err != nil || !ok {
		return err // the run pauses here; the process may exit
	}
	_, err = heddle.Once(ctx, "send", func(context.Context, string) (int, error) {
		return fmt.Println("sent:", s.Draft)
	})
	return err
}

func main() {
	b := heddle.New[State]("mailer")
	b.Node("write", write, heddle.Attempts(3))
	b.Node("send", send)
	b.Edge(heddle.Start, "write")
	b.Edge("write", "send")
	graph, err := b.Compile(heddle.Config{Saver: memory.New()}) // or sqlite, postgres, mysql, redis
	if err != nil {
		log.Fatal(err)
	}

	ctx, thread := context.Background(), graph.Thread("user-1")
	result, err := thread.Run(ctx, func(s *State) { s.Topic = "refunds" })
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %s\n", result.Status, result.Interrupts[0].Value)
	if _, err := thread.Resume(ctx, true); err != nil { // later, in any process
		log.Fatal(err)
	}
}
