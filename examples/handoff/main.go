// Two peers share one conversation. Whoever was handed it keeps it for the next message.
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

func main() {
	reception := agent.Config[agent.State]{
		Name:        "reception",
		Description: "Answers general questions.",
		Tools:       []agent.Tool{agent.Handoff("billing")},
		Model:       heddletest.NewModel(heddletest.Call("transfer_to_billing", "{}"), heddletest.Say("From nine to five.")),
	}
	billing := agent.Config[agent.State]{
		Name:        "billing",
		Description: "Knows invoices and payments.",
		Tools:       []agent.Tool{agent.Handoff("reception")},
		Model: heddletest.NewModel(
			heddletest.Say("Which invoice?"),
			heddletest.Say("I have cancelled the second charge."),
			heddletest.Call("transfer_to_reception", "{}"),
		),
	}
	graph, err := agent.Team("desk", reception, billing).Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		log.Fatal(err)
	}
	for _, text := range []string{"I was charged twice.", "Number 204.", "When are you open?"} {
		res, err := graph.Thread("ann").Run(context.Background(), func(s *agent.State) { s.Messages.Append(chat.User(text)) })
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("user: %s\n%s: %s\n", text, res.Values.ActiveAgent, res.Values.Answer())
	}
}
