// Approval pauses for a reviewer, who may send a draft back or edit it.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

type State struct {
	Draft    string              `json:"draft"`
	Feedback heddle.List[string] `json:"feedback"`
}

// Verdict is the answer's type. Its JSON Schema is stored with the question.
type Verdict struct {
	Approve  bool   `json:"approve"`
	Edit     string `json:"edit,omitempty" jsonschema:"Text to send instead of the draft"`
	Feedback string `json:"feedback,omitempty"`
}

func write(_ context.Context, s *State) error {
	s.Draft = "We cannot refund this order."
	if s.Feedback.Len() > 0 {
		s.Draft = "We are sorry, but we cannot refund this order."
	}
	return nil
}

func review(ctx context.Context, s *State) error {
	verdict, err := heddle.Interrupt[Verdict](ctx, "review", s.Draft)
	if err != nil {
		return err
	}
	if !verdict.Approve {
		s.Feedback.Append(verdict.Feedback)
		return heddle.Goto(ctx, "write")
	}
	if verdict.Edit != "" {
		s.Draft = verdict.Edit
	}
	return heddle.Goto(ctx, "send")
}

func send(ctx context.Context, s *State) error {
	_, err := heddle.Once(ctx, "send", func(context.Context, string) (int, error) { return fmt.Println("sent:", s.Draft) })
	return err
}

func run(ctx context.Context) error {
	b := heddle.New[State]("reply")
	b.Node("write", write)
	b.Node("review", review, heddle.MayGoto("write", "send"))
	b.Node("send", send)
	b.Edge(heddle.Start, "write")
	b.Edge("write", "review")
	graph, err := b.Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		return err
	}

	thread := graph.Thread("ticket-7")
	result, err := thread.Run(ctx, nil)
	for _, verdict := range []Verdict{{Feedback: "Be kinder."}, {Approve: true, Edit: "We are sorry. Here is a voucher."}} {
		if err != nil {
			return err
		}
		fmt.Printf("asked: %s\n", result.Interrupts[0].Value)
		result, err = thread.Resume(ctx, verdict, heddle.Metadata(map[string]any{"role": "support"}))
	}
	return err
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}
