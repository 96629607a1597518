// Saga books a trip in steps and, when one fails for good, undoes the earlier ones.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

type State struct {
	Booked  heddle.List[string] `json:"booked"`
	Outcome string              `json:"outcome"`
}

// service stands for a remote call that takes an idempotency key.
func service(action string) func(context.Context, string) (bool, error) {
	return func(_ context.Context, _ string) (bool, error) {
		if action == "book car" {
			return false, heddle.Permanent(errors.New("no cars left"))
		}
		_, err := fmt.Println(action)
		return true, err
	}
}

func book(ctx context.Context, s *State) error {
	item := heddle.Info(ctx).Node
	_, err := heddle.Once(ctx, "book", service("book "+item))
	s.Booked.Append(item) // discarded if the task fails
	return err
}

// undo may itself be retried or recovered: each cancellation is recorded on its own.
func undo(ctx context.Context, s *State) error {
	for _, item := range slices.Backward(s.Booked.Slice()) {
		if _, err := heddle.Once(ctx, "cancel "+item, service("cancel "+item)); err != nil {
			return err
		}
	}
	s.Booked.Replace()
	s.Outcome = "undone: " + heddle.Info(ctx).Failure.Message
	return nil
}

func run(ctx context.Context) error {
	b := heddle.New[State]("trip")
	previous := heddle.Start
	for _, item := range []string{"flight", "hotel", "car"} {
		b.Node(item, book, heddle.Attempts(3), heddle.OnError("undo"))
		b.Edge(previous, item)
		previous = item
	}
	b.Node("undo", undo, heddle.Attempts(10))
	graph, err := b.Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		return err
	}
	result, err := graph.Thread("trip-1").Run(ctx, nil)
	fmt.Println(result.Values.Outcome)
	return err
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}
