package main

import (
	"context"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/heddletest"
)

type fakeShop struct{}

func (fakeShop) Lookup(_ context.Context, system, _ string) (string, error) { return system, nil }

func (fakeShop) Pay(ctx context.Context, _, key string) (string, error) {
	heddletest.Effect(ctx, "payment", key)
	return "R-1", nil
}

func (fakeShop) Mail(ctx context.Context, _, key string) (string, error) {
	heddletest.Effect(ctx, "mail", key)
	return "M-1", nil
}

func order(s *State) { s.Order = "1042" }

func TestAPersonOverrulesTheModel(t *testing.T) {
	model := heddletest.NewModel(heddletest.Say("Refund it."))
	graph, err := refundGraph(fakeShop{}, model).Compile(heddle.Config{Saver: memory.New(), Strict: true})
	if err != nil {
		t.Fatal(err)
	}
	thread := graph.Thread("test")
	result, err := thread.Run(t.Context(), order)
	if err != nil || result.Status != heddle.StatusInterrupted {
		t.Fatalf("status %q, error %v", result.Status, err)
	}
	if prompt := model.Requests()[0].Messages[0].Text(); prompt != "billing\nshipping" {
		t.Errorf("the model was told %q", prompt)
	}
	result, err = thread.Resume(t.Context(), false)
	if err != nil || result.Values.Answer != "Order 1042 was not refunded." {
		t.Errorf("answer %q, error %v", result.Values.Answer, err)
	}
}

func TestNoCrashPaysTwice(t *testing.T) {
	err := heddletest.CrashAtEveryWrite(t.Context(), heddletest.Scenario[State]{
		Graph:  refundGraph(fakeShop{}, heddletest.NewModelFunc(heddletest.Say("Refund it."))),
		Input:  order,
		Answer: func(heddle.Question) any { return true },
	})
	if err != nil {
		t.Error(err)
	}
}
