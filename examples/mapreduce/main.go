// Mapreduce counts the words of several texts in parallel, and adds them up.
package main

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

type State struct {
	Texts  heddle.List[string] `json:"texts"`
	Counts heddle.List[int]    `json:"counts"`
	Total  heddle.Sum[int]     `json:"total"`
	Report string              `json:"report"`
}

func count(_ context.Context, s *State, text string) error {
	words := len(strings.Fields(text))
	s.Counts.Append(words) // in the order of sending, whichever task ends first
	s.Total.Add(words)
	return nil
}

func report(_ context.Context, s *State) error {
	s.Report = fmt.Sprint(s.Total.Get(), " words: ", s.Counts.Slice())
	return nil
}

func run(ctx context.Context) error {
	b := heddle.New[State]("words")
	counter := heddle.Worker(b, "count", count, heddle.Attempts(3))
	b.Route(heddle.Start, func(ctx context.Context, s *State) (string, error) {
		for _, text := range s.Texts.All() {
			if err := counter.Send(ctx, text); err != nil {
				return "", err
			}
		}
		return "report", nil
	}, counter.Name(), "report")
	b.Node("report", report, heddle.Defer()) // waits for the workers, even if there are none
	b.Defaults(heddle.Concurrency(8))
	graph, err := b.Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		return err
	}

	result, err := graph.Thread("batch-1").Run(ctx, func(s *State) { s.Texts.Append("one two three", "four", "five six") })
	fmt.Println(result.Values.Report)
	return err
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}
