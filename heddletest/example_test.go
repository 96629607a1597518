package heddletest_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

func ExampleFail() {
	model := heddletest.NewModel(
		heddletest.Call("add", map[string]int{"a": 2, "b": 3}),
		heddletest.Fail(&chat.Error{Kind: chat.ErrRateLimited}),
		heddletest.Say("It is 5."),
	)
	for model.Remaining() > 0 {
		reply, err := model.Generate(context.Background(), chat.Request{Messages: []chat.Message{chat.User("2+3?")}})
		fmt.Printf("%d calls, text %q, failed %t\n", len(reply.ToolCalls), reply.Text(), err != nil)
	}
	// Output:
	// 1 calls, text "", failed false
	// 0 calls, text "", failed true
	// 0 calls, text "It is 5.", failed false
}

// One function plays an agent's model: it calls a tool, and answers from the result.
func ExampleNewModelFunc() {
	model := heddletest.NewModelFunc(func(_ context.Context, req chat.Request) (chat.Message, error) {
		last := req.Messages[len(req.Messages)-1]
		if last.Role == chat.RoleTool {
			return chat.Assistant("It will be " + last.Text() + "."), nil
		}
		return chat.Assistant("", heddletest.ToolCall("weather", map[string]string{"city": last.Text()})), nil
	})

	type place struct {
		City string `json:"city"`
	}
	weather := agent.Func("weather", "Gives a city's forecast.", func(_ context.Context, p place) (string, error) {
		return "wet in " + p.City, nil
	})
	graph, err := agent.New(agent.Config[agent.State]{Model: model, Tools: []agent.Tool{weather}}).Compile(heddle.Config{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := graph.Thread("t").Run(context.Background(), func(s *agent.State) { s.Messages.Append(chat.User("Oslo")) })
	fmt.Println(result.Values.Answer(), err)
	// Output: It will be wet in Oslo. <nil>
}

func ExampleScenario() {
	type Order struct {
		Paid bool `json:"paid"`
	}
	ctx, checkout := context.Background(), heddle.New[Order]("checkout")
	checkout.Node("pay", func(ctx context.Context, s *Order) (err error) {
		s.Paid, err = heddle.Interrupt[bool](ctx, "approve", "Pay?")
		if s.Paid {
			heddletest.Effect(ctx, "charge", "") // the mistake: outside Once, and with no key
		}
		return err
	})
	checkout.Edge(heddle.Start, "pay")

	err := heddletest.CrashAtEveryWrite(ctx, heddletest.Scenario[Order]{
		Graph:  checkout,
		Answer: func(heddle.Question) any { return true },
	})
	fmt.Println(err)
	// Output:
	// with a crash before write 4: effect "charge" in node "pay" happened 2 times, want 1; put it in heddle.Once and pass on the key
}
