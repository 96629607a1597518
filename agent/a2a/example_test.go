package a2a_test

import (
	"context"
	"fmt"
	"log"
	"net/http"

	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/agent/a2a"
)

func ExampleTool() {
	url, stop := serve(refund) // a server whose agent asks for the amount
	defer stop()
	ctx, model := context.Background(), relay()

	billing, err := a2a.Tool(ctx, a2a.Config{URL: url, Header: http.Header{"X-Api-Key": {key}}})
	if err != nil {
		log.Fatal(err)
	}
	support := agent.New(agent.Config[agent.State]{Model: model, Tools: []agent.Tool{billing}})

	thread := newThread(support)
	question := must(thread.Run(ctx, askForRefund)).Interrupts[0]
	fmt.Println(question.Name)
	fmt.Println(lastText(must(thread.Resume(ctx, 450)).Values))
	// Output:
	// a2a_input
	// Refund order 7: 450 cents.
}
