package agent_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/store"
)

// converse sends an agent one message and prints the conversation's text.
func converse(a *agent.Agent[agent.State], cfg heddle.Config, text string) {
	graph, err := a.Compile(cfg)
	if err != nil {
		log.Fatal(err)
	}
	res, err := graph.Thread("t").Run(context.Background(), func(s *agent.State) { s.Messages.Append(chat.User(text)) })
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range res.Values.Messages.Slice()[1:] {
		if m.Text() != "" {
			fmt.Printf("%s: %s\n", m.Name, m.Text())
		}
	}
}

func ExampleNew() {
	type sum struct {
		A int `json:"a" jsonschema:"The first number"`
		B int `json:"b" jsonschema:"The second number"`
	}
	add := agent.Func("add", "Adds two numbers.", func(_ context.Context, s sum) (int, error) { return s.A + s.B, nil })
	model := heddletest.NewModel(heddletest.Call("add", sum{2, 3}), heddletest.Say("It is 5."))
	converse(agent.New(agent.Config[agent.State]{Model: model, Tools: []agent.Tool{add}}), heddle.Config{}, "2+3?")
	// Output:
	// add: 5
	// agent: It is 5.
}

func ExampleConfig_hooks() {
	model := heddletest.NewModel(heddletest.Say("The code is 1234."))
	a := agent.New(agent.Config[agent.State]{
		Model: model,
		EditRequest: func(_ context.Context, s *agent.State, req *chat.Request) (err error) {
			req.Messages, err = chat.Trim(req.Messages, 8000, nil)
			return err
		},
		AfterModel: func(_ context.Context, _ *agent.State, reply *chat.Message) error {
			*reply = chat.Assistant(strings.ReplaceAll(reply.Text(), "1234", "****"), reply.ToolCalls...)
			return nil
		},
	})
	converse(a, heddle.Config{}, "What is the code?")
	// Output: agent: The code is ****.
}

func ExampleStateFunc() {
	type shop struct {
		agent.State
		Cart heddle.List[string] `json:"cart"`
	}
	type item struct {
		Name string `json:"name"`
	}
	buy := agent.StateFunc("buy", "Puts an item in the cart.", func(_ context.Context, s *shop, it item) (string, error) {
		s.Cart.Append(it.Name)
		return "Added.", nil
	})
	model := heddletest.NewModel(heddletest.Call("buy", item{"tea"}), heddletest.Say("Done."))
	graph, err := agent.New(agent.Config[shop]{Model: model, Tools: []agent.Tool{buy}}).Compile(heddle.Config{})
	if err != nil {
		log.Fatal(err)
	}
	res, err := graph.Thread("t").Run(context.Background(), func(s *shop) { s.Messages.Append(chat.User("Tea, please.")) })
	fmt.Println(res.Values.Cart.Slice(), err)
	// Output: [tea] <nil>
}

func ExampleTool_WithApproval() {
	ctx := context.Background()
	deploy := agent.Func("deploy", "Releases the site.", func(context.Context, struct{}) (string, error) { return "Released.", nil })
	model := heddletest.NewModel(heddletest.Call("deploy", "{}"), heddletest.Say("On Monday, then."))
	graph, err := agent.New(agent.Config[agent.State]{Model: model, Tools: []agent.Tool{deploy.WithApproval()}}).
		Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		log.Fatal(err)
	}
	res, err := graph.Thread("t").Run(ctx, func(s *agent.State) { s.Messages.Append(chat.User("Ship it.")) })
	fmt.Println(res.Status, err)
	res, err = graph.Thread("t").Resume(ctx, "Not on a Friday.")
	fmt.Println(res.Values.Messages.At(2).Text(), err)
	// Output:
	// interrupted <nil>
	// The user rejected this call, so it did not run. Their reason: Not on a Friday. <nil>
}

// Only a reviewer may approve a refund, and never the one who asked for it.
func ExampleTool_WithApprovers() {
	ctx := context.Background()
	refund := agent.Func("refund", "Pays an order back.", func(context.Context, struct{}) (string, error) { return "Paid.", nil }).
		WithApprovers(heddle.Answerers{Roles: []heddle.Role{heddle.RoleReviewer}, NotStarter: true})
	model := heddletest.NewModel(heddletest.Call("refund", "{}"), heddletest.Say("Done."))
	graph, err := agent.New(agent.Config[agent.State]{Model: model, Tools: []agent.Tool{refund}}).
		Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		log.Fatal(err)
	}
	thread := graph.Thread("t")
	ann, bob := heddle.By("ann", heddle.RoleReviewer), heddle.By("bob", heddle.RoleReviewer)
	if _, err := thread.Run(ctx, func(s *agent.State) { s.Messages.Append(chat.User("Refund order 17.")) }, ann); err != nil {
		log.Fatal(err)
	}
	_, err = thread.Resume(ctx, true, ann)
	fmt.Println("refused:", errors.Is(err, heddle.ErrForbidden))
	res, err := thread.Resume(ctx, true, bob)
	fmt.Println(res.Values.Answer(), err)
	// Output:
	// refused: true
	// Done. <nil>
}

// All processes that share the Store make at most 60 model calls a minute, and two searches at once.
func ExampleTool_WithLimit() {
	db := memory.New()
	shared, err := store.New(db.Store(), store.Config{})
	if err != nil {
		log.Fatal(err)
	}
	search := agent.Func("search", "Searches the web.", func(context.Context, struct{}) (string, error) { return "Sunny.", nil }).
		WithLimit(heddle.Limit{Name: "search", Concurrent: 2})
	model := chat.Limited(heddletest.NewModel(heddletest.Call("search", "{}"), heddletest.Say("It is sunny.")),
		heddle.Limit{Name: "provider", Rate: 60, Per: time.Minute, Burst: 10})
	graph, err := agent.New(agent.Config[agent.State]{Model: model, Tools: []agent.Tool{search}}).
		Compile(heddle.Config{Saver: db, Store: shared})
	if err != nil {
		log.Fatal(err)
	}
	res, err := graph.Thread("t").Run(context.Background(), func(s *agent.State) { s.Messages.Append(chat.User("How is the weather?")) })
	fmt.Println(res.Values.Answer(), err)
	// Output: It is sunny. <nil>
}

func ExampleSupervisor() {
	small := heddletest.NewModel(heddletest.Say("Paid."))
	large := heddletest.NewModel(
		heddletest.Call("finance", `{"task": "Settle order 17."}`),
		heddletest.Call("cashier", `{"task": "Pay back order 17."}`),
		heddletest.Say("Order 17 is settled."),
		heddletest.Say("Your money is on its way."),
	)
	cashier := agent.New(agent.Config[agent.State]{Name: "cashier", Description: "Pays refunds.", Model: small})
	finance := agent.Supervisor(agent.Config[agent.State]{Name: "finance", Description: "Handles money.", Model: large}, cashier)
	top := agent.Supervisor(agent.Config[agent.State]{Model: large}, finance)
	converse(top, heddle.Config{}, "I want my money back.")
	// Output:
	// finance: Order 17 is settled.
	// agent: Your money is on its way.
}

func ExampleTool_WithWrapper() {
	ping := agent.Func("ping", "Checks the line.", func(context.Context, struct{}) (string, error) { return "pong", nil })
	logged := ping.WithWrapper(func(ctx context.Context, call chat.ToolCall, next agent.Handler) (chat.Message, error) {
		fmt.Println("calling", call.Name)
		return next(ctx, call)
	})
	model := heddletest.NewModel(heddletest.Call("ping", "{}"), heddletest.Say("It works."))
	converse(agent.New(agent.Config[agent.State]{Model: model, Tools: []agent.Tool{logged}}), heddle.Config{}, "Is it up?")
	// Output:
	// calling ping
	// ping: pong
	// agent: It works.
}

func ExampleDelegate() {
	type order struct {
		Phrase string `json:"phrase"`
		Into   string `json:"into"`
	}
	translator := agent.New(agent.Config[agent.State]{Name: "translator", Model: heddletest.NewModel(heddletest.Say("Takk."))})
	translate := agent.Delegate("translate", "Translates a phrase.", translator.Builder,
		func(_ context.Context, _ *agent.State, o order, child *agent.State) error {
			child.Messages.Append(chat.User("Put into " + o.Into + ": " + o.Phrase))
			return nil
		},
		func(_ context.Context, child, _ *agent.State) (string, error) { return child.Answer(), nil })
	model := heddletest.NewModel(heddletest.Call("translate", order{"Thanks.", "Norwegian"}), heddletest.Say("Say takk."))
	converse(agent.New(agent.Config[agent.State]{Model: model, Tools: []agent.Tool{translate}}), heddle.Config{}, "How do I thank them?")
	// Output:
	// translate: Takk.
	// agent: Say takk.
}

func ExampleTeam() {
	model := heddletest.NewModel(heddletest.Call("transfer_to_billing", "{}"), heddletest.Say("Which invoice?"))
	desk := agent.Team("desk",
		agent.Config[agent.State]{Name: "triage", Model: model, Tools: []agent.Tool{agent.Handoff("billing")}},
		agent.Config[agent.State]{Name: "billing", Description: "Knows invoices.", Model: model},
	)
	converse(desk, heddle.Config{}, "I was charged twice.")
	// Output:
	// transfer_to_billing: Transferred to billing.
	// billing: Which invoice?
}

func ExampleMemory() {
	facts, err := store.New(memory.New().Store(), store.Config{})
	if err != nil {
		log.Fatal(err)
	}
	tools := agent.Memory(func(context.Context) ([]string, error) { return []string{"users", "ann"}, nil })
	model := heddletest.NewModel(heddletest.Call("remember", `{"text": "Likes tea."}`), heddletest.Say("Noted."))
	converse(agent.New(agent.Config[agent.State]{Model: model, Tools: tools}), heddle.Config{Store: facts}, "I like tea.")
	for item, err := range facts.All(context.Background(), []string{"users"}) {
		fmt.Println(item.Namespace, string(item.Value), err)
	}
	// Output:
	// remember: {"id":"696de719b1babf03"}
	// agent: Noted.
	// [users ann memories] {"text":"Likes tea."} <nil>
}

func ExampleConfig_compaction() {
	model := heddletest.NewModel(heddletest.Say("Ann likes green tea."), heddletest.Say("Green tea."))
	a := agent.New(agent.Config[agent.State]{Model: model, ContextTokens: 1000})
	graph, err := a.Compile(heddle.Config{})
	if err != nil {
		log.Fatal(err)
	}
	res, err := graph.Thread("t").Run(context.Background(), func(s *agent.State) {
		for range 100 {
			s.Messages.Append(chat.User("I am Ann, and I like green tea."), chat.Assistant("Noted."))
		}
		s.Messages.Append(chat.User("What do I like?"))
	})
	if err != nil {
		log.Fatal(err)
	}
	sent := model.Requests()[1].Messages
	fmt.Println(sent[0].Text())
	fmt.Println(len(sent), "messages sent, and", res.Values.Messages.Len(), "kept")
	// Output:
	// Summary of the conversation so far:
	// Ann likes green tea.
	// 28 messages sent, and 202 kept
}

func ExampleFinalAnswer() {
	type verdict struct {
		Refund bool `json:"refund"`
		Cents  int  `json:"cents"`
	}
	type claim struct {
		agent.State
		Verdict verdict `json:"verdict"`
	}
	answer := agent.FinalAnswer(func(_ context.Context, s *claim, v verdict) error {
		if v.Cents > 5000 {
			return errors.New("the most is 5000 cents")
		}
		s.Verdict = v
		return nil
	})
	model := heddletest.NewModel(
		heddletest.Call("final_answer", verdict{true, 9000}),
		heddletest.Call("final_answer", verdict{true, 5000}),
	)
	graph, err := agent.New(agent.Config[claim]{Model: model, Tools: []agent.Tool{answer}}).Compile(heddle.Config{})
	if err != nil {
		log.Fatal(err)
	}
	res, err := graph.Thread("t").Run(context.Background(), func(s *claim) { s.Messages.Append(chat.User("It came broken.")) })
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", res.Values.Verdict)
	// Output: {Refund:true Cents:5000}
}

func ExampleTool_WithFinalResult() {
	escalate := agent.Func("escalate", "Passes the case to a person.", func(context.Context, struct{}) (string, error) {
		return "A colleague will write to you.", nil
	})
	model := heddletest.NewModel(heddletest.Call("escalate", "{}"))
	converse(agent.New(agent.Config[agent.State]{Model: model, Tools: []agent.Tool{escalate.WithFinalResult()}}), heddle.Config{}, "Help!")
	// Output:
	// escalate: A colleague will write to you.
	// agent: A colleague will write to you.
}

func ExamplePrice() {
	reply := chat.Assistant("A long story.")
	reply.Usage = chat.Usage{InputTokens: 1_000_000, OutputTokens: 200_000}
	model := heddletest.NewModelFunc(heddletest.Reply(reply))
	a := agent.New(agent.Config[agent.State]{
		Model:            model,
		Prices:           map[string]agent.Price{"scripted": {Input: 3, Output: 15, CacheRead: 0.3}},
		CostBudget:       0.50,
		ThreadCostBudget: 5,
	})
	graph, err := a.Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		log.Fatal(err)
	}
	for range 2 {
		res, err := graph.Thread("t").Run(context.Background(), func(s *agent.State) { s.Messages.Append(chat.User("Tell me one.")) })
		fmt.Println(res.Values.AgentCost.Get(), errors.Is(err, agent.ErrCostLimit))
	}
	// Output:
	// 6 false
	// 6 true
}

func Example_stop() {
	ctx, stop := context.WithCancel(context.Background())
	model := heddletest.NewModel(func(ctx context.Context, _ chat.Request) (chat.Message, error) {
		stop() // the user has seen enough
		<-ctx.Done()
		return chat.Assistant("Once upon a"), ctx.Err()
	})
	graph, err := agent.New(agent.Config[agent.State]{Model: model}).Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		log.Fatal(err)
	}
	res, err := graph.Thread("t").Run(ctx, func(s *agent.State) { s.Messages.Append(chat.User("Tell me a story.")) })
	last, _ := res.Values.Messages.Last()
	fmt.Println(errors.Is(err, context.Canceled), last.Text(), last.StopReason == agent.StopCancelled)
	// Output: true Once upon a true
}

func Example_attachments() {
	ctx, db := context.Background(), memory.New()
	items, err := store.New(db.Store(), store.Config{})
	if err != nil {
		log.Fatal(err)
	}
	model := heddletest.NewModelFunc(func(_ context.Context, req chat.Request) (chat.Message, error) {
		return chat.Assistant("It says: " + string(req.Messages[0].Blocks[1].Data)), nil
	})
	graph, err := agent.New(agent.Config[agent.State]{Model: model}).Compile(heddle.Config{Saver: db, Store: items})
	if err != nil {
		log.Fatal(err)
	}
	thread, data := graph.Thread("t"), []byte("No refunds.")

	pdf, err := chat.File("terms.pdf", "application/pdf", data).Stored(thread.BlobContext(ctx))
	if err != nil {
		log.Fatal(err)
	}
	res, err := thread.Run(ctx, func(s *agent.State) { s.Messages.Append(chat.User("Can I cancel?", pdf)) })
	if err != nil {
		log.Fatal(err)
	}
	kept := res.Values.Messages.At(0).Blocks[1]
	fmt.Println(res.Values.Answer())
	fmt.Println(len(kept.Data), "bytes in the state, and", kept.Blob().Size, "in the blob")
	// Output:
	// It says: No refunds.
	// 0 bytes in the state, and 11 in the blob
}
