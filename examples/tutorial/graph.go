package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
)

// State is what the nodes of one thread share.
type State struct {
	Order  string              `json:"order" heddle:"index"`
	Facts  heddle.List[string] `json:"facts"`
	Advice string              `json:"advice"`
	Answer string              `json:"answer"`
}

// Shop is the world outside the graph. Calls with the same key must act only once.
type Shop interface {
	Lookup(ctx context.Context, system, order string) (fact string, err error)
	Pay(ctx context.Context, order, key string) (receipt string, err error)
	Mail(ctx context.Context, text, key string) (id string, err error)
}

// desk holds what the nodes depend on, so that a test can replace it.
type desk struct {
	shop  Shop
	model chat.Model
}

func refundGraph(shop Shop, model chat.Model) *heddle.Builder[State] {
	d := desk{shop, model}
	b := heddle.New[State]("refund")
	b.Node("billing", d.lookup, heddle.Attempts(3))
	b.Node("shipping", d.lookup, heddle.Attempts(3))
	b.Node("advise", d.advise, heddle.Attempts(3), heddle.Timeout(time.Minute))
	b.Node("review", review, heddle.MayGoto("refund"))
	b.Node("refund", d.refund, heddle.Attempts(3))

	b.Edge(heddle.Start, "billing")
	b.Edge(heddle.Start, "shipping")
	b.Join([]string{"billing", "shipping"}, "advise")
	b.Edge("advise", "review")
	return b
}

func (d desk) lookup(ctx context.Context, s *State) error {
	if s.Order == "" {
		return heddle.Permanent(errors.New("name the order to refund"))
	}
	fact, err := d.shop.Lookup(ctx, heddle.Info(ctx).Node, s.Order)
	if err != nil {
		return err
	}
	s.Facts.Append(fact)
	return nil
}

func (d desk) advise(ctx context.Context, s *State) error {
	reply, err := d.model.Generate(ctx, chat.Request{
		System:   "Say in one sentence whether this order should be refunded.",
		Messages: []chat.Message{chat.User(strings.Join(s.Facts.Slice(), "\n"))},
	})
	if err != nil {
		return err
	}
	s.Advice = reply.Text()
	return nil
}

func review(ctx context.Context, s *State) error {
	approved, err := heddle.Interrupt[bool](ctx, "approve", fmt.Sprintf("Refund order %s? %s", s.Order, s.Advice))
	if err != nil {
		return err // the run pauses here
	}
	if approved {
		return heddle.Goto(ctx, "refund")
	}
	s.Answer = fmt.Sprintf("Order %s was not refunded.", s.Order)
	return nil
}

func (d desk) refund(ctx context.Context, s *State) error {
	receipt, err := heddle.OncePerThread(ctx, "pay:"+s.Order, func(ctx context.Context, key string) (string, error) {
		return d.shop.Pay(ctx, s.Order, key)
	})
	if err != nil {
		return err
	}
	s.Answer = fmt.Sprintf("Order %s was refunded, with receipt %s.", s.Order, receipt)
	_, err = heddle.Once(ctx, "mail", func(ctx context.Context, key string) (string, error) {
		return d.shop.Mail(ctx, s.Answer, key)
	})
	return err
}
