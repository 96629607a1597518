package heddle_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

type payout struct {
	ApprovedBy string `json:"approved_by" heddle:"output"`
}

// A question is only for a reviewer, and never for the one who asked for the payout.
func ExampleAnswerers() {
	b := heddle.New[payout]("payout")
	b.Node("review", func(ctx context.Context, s *payout) error {
		reviewers := heddle.Answerers{Roles: []heddle.Role{heddle.RoleReviewer}, NotStarter: true}
		_, err := heddle.Interrupt[bool](ctx, "review", reviewers.Ask("Pay it?"))
		s.ApprovedBy = heddle.AnsweredBy(ctx, "review")
		return err
	})
	b.Edge(heddle.Start, "review")
	graph, err := b.Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		log.Fatal(err)
	}

	ctx, thread := context.Background(), graph.Thread("payout-1")
	if _, err := thread.Run(ctx, nil, heddle.By("u1", heddle.RoleReviewer)); err != nil {
		log.Fatal(err)
	}
	_, err = thread.Resume(ctx, true, heddle.By("u1", heddle.RoleReviewer))
	fmt.Println(err)
	result, err := thread.Resume(ctx, true, heddle.By("u2", heddle.RoleReviewer))
	fmt.Println(result.Values.ApprovedBy, err)
	// Output:
	// answer refused: not allowed: question "review" is not for the one who started the run
	// u2 <nil>
}

// History names who gave the input and the answer, and so can the node.
func ExampleBy() {
	b := heddle.New[payout]("payout")
	b.Node("review", func(ctx context.Context, _ *payout) error {
		if _, err := heddle.Interrupt[bool](ctx, "review", "Pay it?"); err != nil {
			return err
		}
		_, err := fmt.Println(heddle.Info(ctx).Starter, "asked, and", heddle.AnsweredBy(ctx, "review"), "answered")
		return err
	})
	b.Edge(heddle.Start, "review")
	graph, err := b.Compile(heddle.Config{Saver: memory.New()})
	check(err)
	ctx, thread := context.Background(), graph.Thread("payout-1")

	_, err = thread.Run(ctx, nil, heddle.By("customer-17", heddle.RoleGuest))
	check(err)
	_, err = thread.Resume(ctx, true, heddle.By("staff-3", heddle.RoleReviewer))
	check(err)

	for snapshot, err := range thread.History(ctx, heddle.HistoryQuery{}) {
		check(err)
		fmt.Println(snapshot.Step, snapshot.Subject)
	}
	// Output:
	// customer-17 asked, and staff-3 answered
	// 1 staff-3
	// 0 customer-17
	// -1 customer-17
}
