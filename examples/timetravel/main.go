// Timetravel finds an old checkpoint, changes its state, and runs a new branch from it.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

type State struct {
	City string `json:"city"`
	Plan string `json:"plan"`
}

func run(ctx context.Context) error {
	b := heddle.New[State]("trip")
	b.Node("choose", func(_ context.Context, s *State) error { s.City = "Lisbon"; return nil })
	b.Node("plan", func(_ context.Context, s *State) error { s.Plan = "Three days in " + s.City; return nil })
	b.Edge(heddle.Start, "choose")
	b.Edge("choose", "plan")
	graph, err := b.Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		return err
	}
	thread := graph.Thread("trip-1")
	if _, err := thread.Run(ctx, nil); err != nil {
		return err
	}

	for chosen, err := range thread.History(ctx, heddle.HistoryQuery{Writer: "choose", Limit: 1}) {
		if err != nil {
			return err
		}
		if _, err := thread.At(chosen.ID).Update(ctx, func(s *State) { s.City = "Kyoto" }); err != nil {
			return err
		}
	}
	if _, err := thread.Continue(ctx); err != nil {
		return err
	}

	for s, err := range thread.History(ctx, heddle.HistoryQuery{}) { // both branches, newest first
		if err != nil {
			return err
		}
		fmt.Printf("step %d, %s: %q, next %v\n", s.Step, s.Source, s.Values.Plan, s.Next)
	}
	return nil
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}
