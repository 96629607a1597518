package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/heddle/heddle"
)

// State is what the nodes share. Each step's changes are saved before the next begins.
type State struct {
	// Order is the first string field, so it gets the text of "run refund TEXT".
	Order    string `json:"order"`
	Approved bool   `json:"approved"`
	// Answer is what the command prints at the end.
	Answer string `json:"answer"`
}

// payFunc pays an order back. Calls with the same key must pay only once.
type payFunc func(ctx context.Context, order, key string) (receipt string, err error)

// refundGraph asks a person about a refund, and pays it if they agree. It takes
// its services as arguments, so that a test can replace them.
func refundGraph(pay payFunc) *heddle.Builder[State] {
	b := heddle.New[State]("refund")
	b.Node("review", review)
	b.Node("pay", payWith(pay), heddle.Attempts(3))
	b.Edge(heddle.Start, "review")
	b.Route("review", func(_ context.Context, s *State) (string, error) {
		if s.Approved {
			return "pay", nil
		}
		return heddle.End, nil
	}, "pay", heddle.End)
	return b
}

func review(ctx context.Context, s *State) error {
	if s.Order == "" {
		return errors.New("name the order to refund")
	}
	approved, err := heddle.Interrupt[bool](ctx, "approve", fmt.Sprintf("Refund order %s?", s.Order))
	if err != nil {
		return err // the run pauses here, and this node starts again once there is an answer
	}
	s.Approved = approved
	s.Answer = ""
	if !approved {
		s.Answer = fmt.Sprintf("Order %s was not refunded.", s.Order)
	}
	return nil
}

func payWith(pay payFunc) func(context.Context, *State) error {
	return func(ctx context.Context, s *State) error {
		// The thread keeps the receipt under this name, so no retry, crash, fork or rollback pays the order again.
		receipt, err := heddle.OncePerThread(ctx, "pay:"+s.Order, func(ctx context.Context, key string) (string, error) {
			return pay(ctx, s.Order, key)
		})
		if err != nil {
			return err
		}
		s.Answer = fmt.Sprintf("Order %s was refunded: %s.", s.Order, receipt)
		return nil
	}
}
