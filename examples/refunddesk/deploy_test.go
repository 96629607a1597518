package main

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/cli"
)

// nextVersion is the graph with another review node.
func nextVersion(name string, node func(context.Context, *Refund) error) *heddle.Builder[Refund] {
	b := heddle.New[Refund]("refund")
	b.Node("receive", receive)
	b.Node(name, node, heddle.MayGoto("pay"))
	b.Node("pay", pay, heddle.Attempts(3))
	b.Edge(heddle.Start, "receive")
	b.Edge("receive", name)
	return b
}

// reviewAmount asks how much to refund, where review asks whether to.
func reviewAmount(ctx context.Context, s *Refund) error {
	cents, err := heddle.Interrupt[int](ctx, "approve", "How many cents?")
	if err != nil {
		return err
	}
	s.Cents = cents
	return heddle.Goto(ctx, "pay")
}

func TestCheckStopsADeployThatBreaksAWaitingThread(t *testing.T) {
	d := serve(t)
	thread, question := d.ask()
	d.Run("check").Says("Found no problem in 1 thread.")

	migrated := nextVersion("decide", review)
	migrated.Migrate(heddle.Migration{To: 1, Nodes: map[string]string{"review": "decide"}})
	for _, next := range []struct {
		change string
		graph  heddle.Definition
		code   int
		says   []string
	}{
		{"a renamed node", nextVersion("decide", review), 1, []string{"node: refund/review", thread}},
		{"another type of answer", nextVersion("review", reviewAmount), 1, []string{"answer: refund/review", thread}},
		{"a renamed node with its migration", migrated, 0, []string{"Found no problem in 1 thread."}},
	} {
		var output strings.Builder
		app := cli.App{Graphs: []heddle.Definition{next.graph}}
		code := app.Run(t.Context(), []string{"check", "--db", d.Path("heddle.db")}, strings.NewReader(""), &output, &output)
		if code != next.code {
			t.Errorf("%s: check exits with %d, want %d:\n%s", next.change, code, next.code, &output)
		}
		for _, text := range next.says {
			if !strings.Contains(output.String(), text) {
				t.Errorf("%s: the output lacks %q:\n%s", next.change, text, &output)
			}
		}
	}

	// The checks have only read, so the version that is served goes on with the thread.
	d.expect(d.post(reviewer, runs(thread), answering(question, true), http.StatusOK).Get("outcome"), "paid")
}
