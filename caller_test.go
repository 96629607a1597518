package heddle_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
)

func payoutFor(t *testing.T, saver checkpoint.Saver, who heddle.Answerers) *heddle.Thread[payout] {
	b := heddle.New[payout]("payout")
	b.Node("review", func(ctx context.Context, s *payout) error {
		for _, name := range []string{"first", "second"} {
			if _, err := heddle.Interrupt[bool](ctx, name, who.Ask(name)); err != nil {
				return err
			}
		}
		s.ApprovedBy = heddle.AnsweredBy(ctx, "first") + " " + heddle.AnsweredBy(ctx, "second")
		return nil
	})
	b.Edge(heddle.Start, "review")
	graph, err := b.Compile(heddle.Config{Saver: saver})
	if err != nil {
		t.Fatal(err)
	}
	return graph.Thread("t")
}

func TestARuleHoldsForAQuestionThatOlderCodeAsked(t *testing.T) {
	ctx, saver, ann := t.Context(), memory.New(), heddle.By("ann", heddle.RoleGuest)
	if _, err := payoutFor(t, saver, heddle.Answerers{}).Run(ctx, nil, ann); err != nil {
		t.Fatal(err)
	}
	thread := payoutFor(t, saver, heddle.Answerers{NotStarter: true})
	result, err := thread.Resume(ctx, true, ann)
	if err != nil || len(result.Interrupts) != 1 || result.Interrupts[0].Name != "first" || result.Interrupts[0].Problem == "" {
		t.Fatalf("the starter's answer gave %+v, %v", result, err)
	}
	if err := result.Interrupts[0].MayAnswer("ann", heddle.RoleAdmin); !errors.Is(err, heddle.ErrForbidden) {
		t.Errorf("MayAnswer gave %v", err)
	}
	if _, err := thread.Resume(ctx, true, heddle.By("bob", "")); err != nil {
		t.Fatal(err)
	}
	// The starter is still the one who gave the input, and not the one who has answered since.
	if _, err := thread.Resume(ctx, true, ann); !errors.Is(err, heddle.ErrForbidden) {
		t.Fatalf("the starter's second answer gave %v", err)
	}
	result, err = thread.Resume(ctx, true, heddle.By("cat", ""))
	if err != nil || result.Values.ApprovedBy != "bob cat" {
		t.Errorf("got %+v, %v", result.Values, err)
	}
}

func TestHistoryNamesWhoSteeredAndCancelled(t *testing.T) {
	ctx := t.Context()
	started, steered := make(chan struct{}), make(chan struct{})
	b := heddle.New[payout]("slow")
	b.Node("first", func(context.Context, *payout) error {
		close(started)
		<-steered
		return nil
	})
	second := make(chan struct{})
	b.Node("second", func(ctx context.Context, _ *payout) error {
		close(second)
		<-ctx.Done()
		return ctx.Err()
	})
	b.Edge(heddle.Start, "first")
	b.Edge("first", "second")
	graph, err := b.Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		t.Fatal(err)
	}
	thread, input := graph.Thread("t"), heddle.Command[payout]{Input: func(s *payout) { s.ApprovedBy += "x" }}
	_, err = thread.Start(ctx, input, heddle.By("ann", ""))
	<-started
	_, steerErr := thread.Start(ctx, input, heddle.By("bob", ""), heddle.Steer())
	close(steered)
	<-second
	if err := errors.Join(err, steerErr, thread.CancelBy(ctx, "cat")); err != nil {
		t.Fatal(err)
	}
	var got []string
	for s, err := range thread.History(ctx, heddle.HistoryQuery{}) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, s.Subject+"/"+s.CancelledBy)
	}
	if fmt.Sprint(got) != "[bob/cat ann/ ann/ ann/]" {
		t.Errorf("got %v", got)
	}
	if _, err := thread.Continue(ctx, heddle.By("ann", "boss")); !errors.Is(err, heddle.ErrInvalid) {
		t.Errorf("an unknown role gave %v", err)
	}
}
