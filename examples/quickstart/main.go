// Quickstart drafts a message, waits for approval, and sends it once.
package main

import (
	"context"
	"fmt"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/cli"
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
		return err // the run pauses here, and the process may exit
	}
	_, err = heddle.Once(ctx, "send", func(_ context.Context, key string) (int, error) {
		return fmt.Println("sent:", s.Draft, key) // key is the same across retries and crashes
	})
	return err
}

func main() {
	b := heddle.New[State]("mailer")
	b.Node("write", write, heddle.Attempts(3))
	b.Node("send", send)
	b.Edge(heddle.Start, "write")
	b.Edge("write", "send")
	cli.App{Graphs: []heddle.Definition{b}}.Main() // run, resume, recover, history and more, on SQLite
}
