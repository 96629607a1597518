package deploy_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/deploy"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/store"
)

type Refund struct {
	Email string `json:"email"`
	Cents int    `json:"cents"`
}

// refunds returns a graph that takes off a fee, and asks for approval in a node with the given name.
func refunds(fee int, review string) *heddle.Builder[Refund] {
	b := heddle.New[Refund]("refunds")
	b.Node("quote", func(_ context.Context, s *Refund) error {
		if s.Cents < fee {
			return errors.New("the refund for " + s.Email + " is negative")
		}
		s.Cents -= fee
		return nil
	})
	b.Node(review, func(ctx context.Context, _ *Refund) error {
		_, err := heddle.Interrupt[bool](ctx, "approve", "Refund it?")
		return err
	})
	b.Edge(heddle.Start, "quote")
	b.Edge("quote", review)
	return b
}

// production returns a database with a thread that waits for approval, and one that has failed.
func production(ctx context.Context) heddle.Config {
	cfg := heddle.Config{Saver: memory.New()}
	deployed := must(refunds(100, "review").Compile(cfg))
	must(deployed.Thread("order-7").Run(ctx, func(s *Refund) { s.Cents = 2000 }))
	if _, err := deployed.Thread("order-8").Run(ctx, func(s *Refund) { s.Email, s.Cents = "ann@example.com", 50 }); err == nil {
		panic("it should have failed")
	}
	return cfg
}

func ExampleCheck() {
	ctx := context.Background()
	graph := must(refunds(100, "approval").Compile(production(ctx))) // the node has been renamed

	report, err := deploy.Check(ctx, []heddle.AnyGraph{graph}, deploy.CheckOptions{})
	if err != nil {
		panic(err)
	}
	for _, problem := range report.Problems {
		fmt.Println(problem.Threads, problem.Text)
	}
	// Output:
	// [order-7] it waits at node "review", which graph "refunds" does not have; declare a migration that renames it
}

func ExampleReplay() {
	ctx := context.Background()
	graph := must(refunds(150, "review").Compile(production(ctx))) // the fee has risen

	result, err := deploy.Replay(ctx, graph, "order-7", deploy.ReplayOptions{Ignore: []string{"updated_at"}})
	if err != nil {
		panic(err)
	}
	fmt.Println(result)
	// Output:
	// order-7: differs in the writes of "quote", at step 1
	// --- recorded
	// +++ now
	// @@ -1,3 +1,3 @@
	//  {
	// -  "cents": 1900
	// +  "cents": 1850
	//  }
}

func ExampleReplayAll() {
	ctx := context.Background()
	graphs := []heddle.AnyGraph{must(refunds(100, "review").Compile(production(ctx)))}

	for result, err := range deploy.ReplayAll(ctx, graphs, heddle.ThreadQuery{Limit: 100}, deploy.ReplayOptions{}) {
		if err != nil {
			panic(err)
		}
		fmt.Println(result)
	}
	// Output:
	// order-7: same in 2 tasks
	// order-8: same in 1 task; it fails again: node "quote": the refund for ann@example.com is negative
}

func ExampleSaveFixture() {
	ctx := context.Background()
	storage := must(heddle.NewStorage(production(ctx)))
	dir := must(os.MkdirTemp("", "fixtures"))
	defer func() { _ = os.RemoveAll(dir) }() // the system clears what is left
	path := filepath.Join(dir, "order-8.heddle")
	file := must(os.Create(path))

	emails := regexp.MustCompile(`[\w.+-]+@[\w.-]+`)
	redact := func(text string) string { return emails.ReplaceAllString(text, "someone@example.org") }
	err := deploy.SaveFixture(ctx, storage, "order-8", file, deploy.FixtureOptions{Redact: redact})
	if err := errors.Join(err, file.Close()); err != nil {
		panic(err)
	}

	for _, fee := range []int{100, 0} { // the bug, and its fix
		graph := must(refunds(fee, "review").Compile(heddle.Config{}))
		err = heddletest.ReplayFixture(ctx, graph, path, deploy.ReplayOptions{})
		fmt.Println(strings.TrimPrefix(fmt.Sprint(err), path+": "))
	}
	// Output:
	// the recorded failure happens again: node "quote": the refund for someone@example.org is negative
	// <nil>
}

func ExampleEvaluate() {
	ctx := context.Background()
	db := memory.New()
	cfg := heddle.Config{Saver: db, Store: must(store.New(db.Store(), store.Config{})), Middleware: []heddle.Middleware{chat.Record}}
	desk := func(prompt string, model chat.Model) *heddle.Graph[agent.State] {
		return must(agent.New(agent.Config[agent.State]{Prompt: prompt, Model: model}).Compile(cfg))
	}
	deployed := desk("Be brief.", heddletest.NewModel(heddletest.Say("No.")))
	must(deployed.Thread("chat-1").Run(ctx, func(s *agent.State) { s.Messages.Append(chat.User("Can I have a refund?")) }))
	graphs := []heddle.AnyGraph{desk("Be kind.", heddletest.NewModel(heddletest.Say("No, we are sorry.")))}

	result, err := deploy.Evaluate(ctx, graphs, deploy.EvaluateOptions{
		Threads: heddle.ThreadQuery{Limit: 50},
		Score: func(_ context.Context, turn deploy.Turn) (float64, error) {
			if strings.Contains(turn.Reply().Text(), "sorry") {
				return 1, nil
			}
			return 0, nil
		},
	})
	if err != nil {
		panic(err)
	}
	fmt.Println("the score goes from", result.Old.Score, "to", result.New.Score)
	// Output:
	// the score goes from 0 to 1
}
