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
	City string `json:"city"`
}

func main() {
	weather := agent.Func("weather", "Gives a city's forecast.", func(_ context.Context, p place) (string, error) {
		fmt.Println("Looking up", p.City)
		return "Rain, 9 °C", nil
	})
	model := heddletest.NewModel(heddletest.Call("weather", place{"Oslo"}), heddletest.Say("Yes, it will rain."))
	graph, err := agent.New(agent.Config[agent.State]{Model: model, Tools: []agent.Tool{weather}}).Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		log.Fatal(err)
	}
	res, err := graph.Thread("ann").Run(context.Background(), func(s *agent.State) { s.Messages.Append(chat.User("Will I need a coat in Oslo?")) })
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(res.Values.Answer())
}
