package main

import (
	"context"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

type fakeShop struct{ paid bool }

func (*fakeShop) Lookup(context.Context, string) (string, error) { return "Lost.", nil }

func (s *fakeShop) Pay(ctx context.Context, _, key string) (string, error) {
	heddletest.Effect(ctx, "payment", key)
	s.paid = true
	return "r-1", nil
}

func request(s *agent.State) { s.Messages.Append(chat.User("Please refund order 1042")) }

func TestOnlyAnApprovedRefundIsPaid(t *testing.T) {
	for approved, want := range map[bool]string{true: "Order 1042 was refunded: r-1.", false: "Order 1042 was not refunded."} {
		shop := &fakeShop{}
		graph, err := supportAgent(demoModel(), shop).Compile(heddle.Config{Saver: memory.New(), Strict: true})
		if err != nil {
			t.Fatal(err)
		}

		thread := graph.Thread("test")
		result, err := thread.Run(t.Context(), request)
		if err != nil || result.Status != heddle.StatusInterrupted || shop.paid {
			t.Fatalf("before the answer: status %q, paid %t, error %v", result.Status, shop.paid, err)
		}
		result, err = thread.Resume(t.Context(), approved)
		if err != nil || result.Values.Answer() != want || shop.paid != approved {
			t.Errorf("after the answer %t: %q, paid %t, error %v", approved, result.Values.Answer(), shop.paid, err)
		}
	}
}

func TestNoCrashPaysTwice(t *testing.T) {
	err := heddletest.CrashAtEveryWrite(t.Context(), heddletest.Scenario[agent.State]{
		Graph:  supportAgent(demoModel(), &fakeShop{}).Builder,
		Input:  request,
		Answer: func(heddle.Question) any { return true },
		View:   func(s agent.State) any { return s.Answer() }, // the ids of messages are random
	})
	if err != nil {
		t.Error(err)
	}
}
