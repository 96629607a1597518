// A supervisor over a specialist and another supervisor. A refund two levels down
// waits for approval, and then goes on from where it stood.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

type config = agent.Config[agent.State]

type payment struct {
	Order string `json:"order"`
	Cents int    `json:"cents"`
}

func refund(_ context.Context, p payment) (string, error) {
	fmt.Printf("Refunding %d cents on %s\n", p.Cents, p.Order)
	return "Refunded.", nil
}

// assign scripts a model's call of a specialist.
func assign(specialist, task string) heddletest.Turn {
	return heddletest.Call(specialist, map[string]string{"task": task})
}

func company() *agent.Agent[agent.State] {
	cashier := agent.New(config{
		Name:        "cashier",
		Description: "Pays refunds.",
		Tools:       []agent.Tool{agent.Func("refund", "Refunds part of an order.", refund).WithApproval()},
		Model:       heddletest.NewModel(heddletest.Call("refund", payment{"A-17", 4500}), heddletest.Say("Paid 40.00.")),
	})
	finance := agent.Supervisor(config{
		Name:        "finance",
		Description: "Handles all money matters.",
		Model:       heddletest.NewModel(assign("cashier", "Refund order A-17."), heddletest.Say("A-17: 40.00 refunded.")),
	}, cashier)
	writer := agent.New(config{
		Name:        "writer",
		Description: "Writes to customers.",
		Prompt:      "Be warm and brief.",
		Model:       heddletest.NewModel(heddletest.Say("Sorry about the lamp! 40.00 is on its way.")),
	})
	return agent.Supervisor(config{
		Name: "director",
		Model: heddletest.NewModel(
			assign("finance", "Order A-17 arrived broken."),
			assign("writer", "Apologise for the lamp; we refunded 40.00."),
			heddletest.Say("Sorry about the lamp! 40.00 is on its way."),
		),
	}, finance, writer)
}

func run(ctx context.Context) error {
	graph, err := company().Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		return err
	}
	thread := graph.Thread("ticket-1")
	res, err := thread.Run(ctx, func(s *agent.State) { s.Messages.Append(chat.User("My lamp, order A-17, is broken.")) })
	if err != nil {
		return err
	}
	var asked agent.Approval
	if err := json.Unmarshal(res.Interrupts[0].Value, &asked); err != nil {
		return err
	}
	fmt.Printf("%s asks: %s %s\n", res.Interrupts[0].Node, asked.Tool, asked.Args)

	// true would approve it as it is, and false or a reason reject it.
	res, err = thread.Resume(ctx, agent.Edit{Args: payment{"A-17", 4000}})
	if err != nil {
		return err
	}
	fmt.Println(res.Values.Answer())
	return nil
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}
