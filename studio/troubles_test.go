//go:build browser

package studio_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

// The graphs that fail, wait and ask in the ways that browser/trust.test.js needs.

type job struct {
	Fixed bool                `json:"fixed"`
	Note  string              `json:"note"`
	Done  heddle.List[string] `json:"done"`
}

// logs returns a node that notes its name and the run's tenant. A fragile one fails until the job is fixed.
func logs(name string, fragile bool) func(context.Context, *job) error {
	return func(ctx context.Context, s *job) error {
		if fragile && !s.Fixed {
			return fmt.Errorf("%s is broken", name)
		}
		settings, err := heddle.SettingsOf[struct{ Tenant string }](ctx)
		s.Done.Append(strings.TrimSpace(name + " " + settings.Tenant))
		return err
	}
}

func joins() *heddle.Builder[job] {
	b := heddle.New[job]("joins")
	b.Node("a", logs("a", false))
	b.Node("b", logs("b", false))
	b.Node("merge", logs("merge", true))
	b.Edge(heddle.Start, "a")
	b.Edge(heddle.Start, "b")
	b.Join([]string{"a", "b"}, "merge")
	return b
}

func workers() *heddle.Builder[job] {
	b := heddle.New[job]("workers")
	worker := heddle.Worker(b, "work", func(ctx context.Context, s *job, n string) error { return logs(n, n == "2")(ctx, s) })
	b.Node("plan", func(ctx context.Context, _ *job) error {
		return errors.Join(worker.Send(ctx, "1"), worker.Send(ctx, "2"), worker.Send(ctx, "3"))
	}, heddle.MayGoto("work"))
	b.Edge(heddle.Start, "plan")
	return b
}

// decision is true, false or some words, as the answer to the built-in research graph is.
type decision struct{ text string }

func (decision) JSONSchema() heddle.JSON { return heddle.JSON(`{"type":["boolean","string"]}`) }

func (d decision) MarshalJSON() ([]byte, error) { return []byte(`false`), nil }

func (d *decision) UnmarshalJSON(data []byte) error {
	d.text = string(data)
	return nil
}

func desk() *heddle.Builder[job] {
	payment := heddle.New[job]("payment")
	payment.Node("pay", logs("pay", true))
	payment.Edge(heddle.Start, "pay")

	b := heddle.New[job]("desk")
	b.Node("review", func(ctx context.Context, s *job) error {
		d, err := heddle.InterruptWithin(ctx, "pay", heddle.Answerers{NotStarter: true}.Ask("Pay this?"), 3*time.Hour, decision{})
		if err != nil {
			return err
		}
		return logs(d.text, false)(ctx, s)
	})
	heddle.Subgraph(b, "payment", payment)
	b.Edge(heddle.Start, "review")
	b.Edge("review", "payment")
	return b
}

// drifts writes something else each time, as code that has been changed does.
func drifts() *heddle.Builder[job] {
	var version atomic.Int64
	b := heddle.New[job]("drifts")
	b.Node("steady", logs("steady", false))
	b.Node("drift", func(_ context.Context, s *job) error {
		s.Note = fmt.Sprint("version ", version.Add(1))
		return nil
	})
	b.Edge(heddle.Start, "steady")
	b.Edge("steady", "drift")
	return b
}

// twins asks to make two refunds at once, and then says in Markdown what they were.
func twins() heddle.Definition {
	pay := agent.Func("refund", "Refunds an order.", func(_ context.Context, r refund) (string, error) {
		return fmt.Sprintf("| %s | %.0f |", r.Order, r.Amount), nil
	})
	model := demo{1000}.model("large", func(req chat.Request) chat.Message {
		rows := ""
		for _, m := range req.Messages {
			if m.Role == chat.RoleTool {
				// An edited call's result starts with a note of the edit.
				rows += m.Text()[strings.Index(m.Text(), "|"):] + "\n"
			}
		}
		if rows == "" {
			return chat.Assistant("", heddletest.ToolCall("refund", refund{Order: "A", Amount: 1}), heddletest.ToolCall("refund", refund{Order: "B", Amount: 2}))
		}
		return chat.Assistant("**Both** are done.\n\n| Order | Euros |\n|---|--:|\n" + rows +
			"\n```sh\nrefunds list\n```\n![chart](https://example.com/chart.png) [terms](javascript:window.ran=1)")
	})
	return agent.New(agent.Config[agent.State]{Name: "twins", Model: model, Tools: []agent.Tool{pay.WithApproval()}})
}

type purchase struct {
	agent.State
	Paid int `json:"paid"`
}

// shop starts a child, and then waits for a signal.
func shop() *heddle.Builder[purchase] {
	b := heddle.New[purchase]("shop")
	b.Node("pack", func(ctx context.Context, _ *purchase) error {
		_, err := heddle.StartChild(ctx, "pack", heddle.Child{Graph: "joins", Input: job{Fixed: true}})
		return err
	})
	b.Node("charge", func(ctx context.Context, s *purchase) (err error) {
		s.Paid, err = heddle.Receive[int](ctx, "paid")
		return err
	})
	b.Node("thank", func(_ context.Context, s *purchase) error {
		last, _ := s.Messages.Last()
		s.Messages.Append(chat.Assistant(fmt.Sprintf("Thanks for %d. I have noted: %s", s.Paid, last.Text())))
		return nil
	})
	b.Edge(heddle.Start, "pack")
	b.Edge("pack", "charge")
	b.Edge("charge", "thank")
	return b
}
