package main

import (
	"context"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
)

const prompt = "You work at a shop's support desk. Look an order up before you speak of it. " +
	"Refund it only if it was paid and did not arrive."

// Shop is the world outside the agent.
type Shop interface {
	Lookup(ctx context.Context, order string) (status string, err error)
	// Pay pays an order back. Calls with the same key must pay only once.
	Pay(ctx context.Context, order, key string) (receipt string, err error)
}

// orderArgs is what the model gives a tool. Its tags become the tool's JSON Schema.
type orderArgs struct {
	Order string `json:"order" jsonschema:"The order's number"`
}

// supportAgent takes its model and its shop as arguments, so that a test can replace them.
func supportAgent(model chat.Model, shop Shop) *agent.Agent[agent.State] {
	lookup := func(ctx context.Context, args orderArgs) (string, error) {
		return shop.Lookup(ctx, args.Order)
	}
	refund := func(ctx context.Context, args orderArgs) (string, error) {
		// The thread keeps the receipt under this name, so no retry, crash or second call pays the order again.
		return heddle.OncePerThread(ctx, "pay:"+args.Order, func(ctx context.Context, key string) (string, error) {
			return shop.Pay(ctx, args.Order, key)
		})
	}
	return agent.New(agent.Config[agent.State]{
		Name:   "support",
		Model:  model,
		Prompt: prompt,
		Tools: []agent.Tool{
			agent.Func("lookup_order", "Gives an order's payment and delivery status.", lookup),
			// The run pauses before each refund, until a person answers.
			agent.Func("refund_order", "Pays an order back, and gives the receipt.", refund).WithApproval(),
		},
	})
}
