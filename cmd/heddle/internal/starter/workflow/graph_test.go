package main

import (
	"context"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/heddletest"
)

func order(s *State) { s.Order = "1042" }

func TestOnlyAnApprovedRefundIsPaid(t *testing.T) {
	for approved, want := range map[bool]string{true: "Order 1042 was refunded: r-1.", false: "Order 1042 was not refunded."} {
		paid := false
		graph, err := refundGraph(func(context.Context, string, string) (string, error) {
			paid = true
			return "r-1", nil
		}).Compile(heddle.Config{Saver: memory.New(), Strict: true})
		if err != nil {
			t.Fatal(err)
		}

		thread := graph.Thread("test")
		result, err := thread.Run(t.Context(), order)
		if err != nil || result.Status != heddle.StatusInterrupted || paid {
			t.Fatalf("before the answer: status %q, paid %t, error %v", result.Status, paid, err)
		}
		result, err = thread.Resume(t.Context(), approved)
		if err != nil || result.Values.Answer != want || paid != approved {
			t.Errorf("after the answer %t: %q, paid %t, error %v", approved, result.Values.Answer, paid, err)
		}
	}
}

func TestNoCrashPaysTwice(t *testing.T) {
	err := heddletest.CrashAtEveryWrite(t.Context(), heddletest.Scenario[State]{
		Graph: refundGraph(func(ctx context.Context, _, key string) (string, error) {
			heddletest.Effect(ctx, "payment", key)
			return "r-1", nil
		}),
		Input:  order,
		Answer: func(heddle.Question) any { return true },
	})
	if err != nil {
		t.Error(err)
	}
}
