// An agent with one tool. For a real model, replace the scripted one with one from
// chat/openai or chat/anthropic; to outlive the process, use backend/sqlite.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

type place struct {
	City string `json:"city" jsonschema:"The city's English name"`
}

func main() {
	ctx := context.Background()
	db := memory.New()
	model := heddletest.NewModel(heddletest.Call("weather", place{"Oslo"}), heddletest.Say("Yes, it will rain."))

	weather := agent.Func("weather", "Gives a city's forecast.", func(ctx context.Context, p place) (string, error) {
		return forecast(ctx, p.City)
	})
	graph, err := agent.New(agent.Config[agent.State]{Model: model, Tools: []agent.Tool{weather}}).
		Compile(heddle.Config{Saver: db})
	if err != nil {
		log.Fatal(err)
	}
	res, err := graph.Thread("ann").Run(ctx, func(s *agent.State) { s.Messages.Append(chat.User("Rain in Oslo?")) })
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(res.Values.Answer())
}

func forecast(_ context.Context, city string) (string, error) {
	fmt.Println("Looking up", city)
	return "Rain, 9 °C", nil
}
