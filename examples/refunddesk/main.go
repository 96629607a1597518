// Refunddesk serves a graph to customers, who ask for refunds, and to staff, who decide on them.
package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/server/servecmd"
)

// Refund is the state of one request. A customer's input can set each field that is not tagged as output.
type Refund struct {
	Order     string `json:"order"`
	Cents     int    `json:"cents"`
	DecidedBy string `json:"decided_by,omitempty" heddle:"output"`
	Outcome   string `json:"outcome,omitempty" heddle:"output"`
}

// receive also clears the last decision, since a thread can get another request.
func receive(_ context.Context, s *Refund) error {
	if s.Order == "" || s.Cents <= 0 {
		return heddle.Permanent(errors.New("give an order, and an amount in cents above zero"))
	}
	s.DecidedBy = ""
	s.Outcome = ""
	return nil
}

func review(ctx context.Context, s *Refund) error {
	question := fmt.Sprintf("Refund %d cents of order %s to %s?", s.Cents, s.Order, heddle.Info(ctx).Starter)
	reviewers := heddle.Answerers{Roles: []heddle.Role{heddle.RoleReviewer}, NotStarter: true}
	approved, err := heddle.Interrupt[bool](ctx, "approve", reviewers.Ask(question))
	if err != nil {
		return err
	}
	s.DecidedBy = heddle.AnsweredBy(ctx, "approve")
	if !approved {
		s.Outcome = "declined"
		return nil
	}
	return heddle.Goto(ctx, "pay")
}

// pay stands for a call to a payment provider, which takes the key so that it pays only once.
func pay(ctx context.Context, s *Refund) error {
	_, err := heddle.Once(ctx, "pay", func(_ context.Context, key string) (int, error) {
		return fmt.Printf("paid %d cents for order %s, under key %s\n", s.Cents, s.Order, key)
	})
	if err != nil {
		return err
	}
	s.Outcome = "paid"
	return nil
}

func refundGraph() *heddle.Builder[Refund] {
	b := heddle.New[Refund]("refund")
	b.Node("receive", receive)
	b.Node("review", review, heddle.MayGoto("pay"))
	b.Node("pay", pay, heddle.Attempts(3))
	b.Edge(heddle.Start, "receive")
	b.Edge("receive", "review")
	return b
}

func main() {
	cli.App{
		Graphs:   []heddle.Definition{refundGraph()},
		Commands: []cli.Command{servecmd.New(servecmd.Config{})},
	}.Main()
}
