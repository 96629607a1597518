package main

import (
	"context"
	"fmt"
	"os"
	"regexp"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

var orderNumber = regexp.MustCompile(`\d+`)

// demoModel follows a few fixed rules in place of a language model, so the agent runs with no key.
func demoModel() chat.Model { return heddletest.NewModelFunc(demoReply) }

func demoReply(_ context.Context, req chat.Request) (chat.Message, error) {
	var order string
	for _, message := range req.Messages {
		if message.Role == chat.RoleUser {
			order = orderNumber.FindString(message.Text())
		}
	}
	last := req.Messages[len(req.Messages)-1]
	switch {
	case order == "":
		return chat.Assistant(`I am a demo, and only understand requests like "Please refund order 1042". Choose a real model with --model.`), nil
	case last.Role != chat.RoleTool:
		return chat.Assistant("", heddletest.ToolCall("lookup_order", orderArgs{order})), nil
	case last.IsError:
		return chat.Assistant(fmt.Sprintf("Order %s was not refunded.", order)), nil
	case last.Name == "lookup_order":
		return chat.Assistant("", heddletest.ToolCall("refund_order", orderArgs{order})), nil
	}
	return chat.Assistant(fmt.Sprintf("Order %s was refunded: %s.", order, last.Text())), nil
}

// demoShop prints what a real shop would do.
type demoShop struct{}

func (demoShop) Lookup(context.Context, string) (string, error) {
	return "Paid 45 EUR. Lost in transit.", nil
}

func (demoShop) Pay(_ context.Context, order, key string) (string, error) {
	_, err := fmt.Fprintf(os.Stderr, "Paying back order %q, with the idempotency key %s.\n", order, key)
	return "receipt-" + order, err
}
