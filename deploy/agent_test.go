package deploy_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/deploy"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/internal/calltrace"
)

const complaint = `{"messages":"I am ann@example.com, and order 7 is broken."}`

var prices = map[string]agent.Price{"scripted": {Input: 1e6, Output: 2e6}}

// clerk describes a supervisor with a tool that needs approval, and a specialist.
type clerk struct {
	prompt, specialistsPrompt string
	model                     chat.Model
	refund                    func() error
	unapproved                bool
}

func (c clerk) graph() heddle.Definition {
	type order struct {
		ID int `json:"id"`
	}
	refund := agent.StateFunc("refund", "Refunds an order.", func(_ context.Context, s *agent.State, o order) (string, error) {
		s.ActiveAgent = "after a refund"
		return fmt.Sprint("refunded ", o.ID, " to ann@example.com"), c.refund()
	})
	if !c.unapproved {
		refund = refund.WithApproval()
	}
	writer := agent.New(agent.Config[agent.State]{Name: "writer", Model: c.model, Prompt: c.specialistsPrompt})
	return agent.Supervisor(agent.Config[agent.State]{Name: "clerk", Model: c.model, Prompt: c.prompt, Tools: []agent.Tool{refund}, Prices: prices,
		ModelOptions: []heddle.NodeOption{heddle.Backoff(time.Nanosecond, time.Nanosecond)}}, writer)
}

// recordClerk plays a conversation with a retry, an approval and a specialist. It returns a clerk who must reach neither model nor tool.
func recordClerk(w world) clerk {
	c := clerk{prompt: "Be brief.\nBe kind.", refund: func() error { return nil }}
	c.model = heddletest.NewModel(
		func(context.Context, chat.Request) (chat.Message, error) {
			return chat.Message{Usage: chat.Usage{InputTokens: 9}}, &chat.Error{Kind: chat.ErrUnavailable}
		},
		heddletest.Call("refund", `{"id":7}`),
		heddletest.Call("writer", `{"task":"Apologise to ann@example.com."}`),
		heddletest.Say("We are sorry."),
		heddletest.Say("It is refunded, and we are sorry."))
	must(w.start(c.graph(), "t", complaint).Resume(w.Context(), true))
	c.refund = func() error { return refuse(w.T, "the tool") }
	c.model = heddletest.NewModelFunc(func(context.Context, chat.Request) (chat.Message, error) {
		return chat.Message{}, refuse(w.T, "the model")
	})
	return c
}

func TestReplayOfAnAgent(t *testing.T) {
	w := newWorld(t)
	same := recordClerk(w)
	w.wantReplay(same.graph(), deploy.Same, "6 tasks")

	c := same
	c.prompt = "Be brief.\nBe firm."
	w.wantReplay(c.graph(), deploy.Differs, `the prompt of "model", at step 1`, "\n-Be kind.", "\n+Be firm.")
	c = same
	c.specialistsPrompt = "Rhyme."
	w.wantReplay(c.graph(), deploy.Differs, `the prompt of "writer/model"`)
	c = same
	c.unapproved = true
	w.wantReplay(c.graph(), deploy.Differs, `the question of "tools"`, "-question approve_tool")
}

func TestCheckOfAnApproval(t *testing.T) {
	w := newWorld(t)
	c := clerk{model: heddletest.NewModel(heddletest.Call("refund", `{"id":7}`)), refund: func() error { return refuse(t, "the tool") }}
	w.start(c.graph(), "t", complaint)
	for broken, unapproved := range []bool{false, true} {
		c.unapproved = unapproved
		got := must(deploy.Check(t.Context(), []heddle.AnyGraph{w.guarded(c.graph())}, deploy.CheckOptions{}))
		if got.Broken != broken || len(got.Unchecked) > 0 {
			t.Errorf("got %+v", got)
		}
	}
}

func TestReplayNeedsRecordedCalls(t *testing.T) {
	w := newWorld(t)
	cfg := w.config()
	cfg.Middleware = nil
	model := heddletest.NewModel(heddletest.Say("Hello."))
	graph := agent.New(agent.Config[agent.State]{Model: model})
	must(must(heddle.Compile(graph, cfg)).Thread("t").Run(t.Context(), heddle.FromJSON([]byte(complaint))))
	w.wantReplay(graph, deploy.NotReplayable, `"model", at step 1`, "--record")
	if n := len(model.Requests()); n != 1 {
		t.Errorf("the model had %d requests", n)
	}
}

func TestReplayOfModelCallsInANode(t *testing.T) {
	// The node calls a fallback, calls a model inside an effect, and tries again if it dislikes the reply.
	graph := func(first, second chat.Model, prompts ...string) heddle.Definition {
		b := heddle.New[note]("g")
		b.Node("a", func(ctx context.Context, s *note) (err error) {
			generate := func(ctx context.Context, prompt string) (string, error) {
				reply, err := chat.Fallback(first, second).Generate(ctx, chat.Request{Messages: []chat.Message{chat.User(prompt)}})
				return reply.Text(), err
			}
			s.At = must(heddle.Once(ctx, "when", func(ctx context.Context, _ string) (string, error) { return generate(ctx, "When?") }))
			for _, prompt := range prompts {
				text, err := generate(ctx, prompt)
				if text == "bad" || err != nil {
					return errors.Join(err, errors.New("again"))
				}
				s.Text += text
			}
			return nil
		}, heddle.Attempts(2), heddle.Backoff(time.Nanosecond, time.Nanosecond))
		b.Edge(heddle.Start, "a")
		return b
	}
	w := newWorld(t)
	down := heddletest.NewModelFunc(heddletest.Fail(&chat.Error{Kind: chat.ErrRateLimited}))
	up := heddletest.NewModel(heddletest.Say("noon"), heddletest.Say("bad"), heddletest.Say("1"), heddletest.Say("2"))
	w.start(graph(down, up, "Vote.", "Vote."), "t", `{}`)
	w.wantReplay(graph(down, up, "Vote.", "Vote."), deploy.Same)
	w.wantReplay(graph(down, up, "Vote."), deploy.Differs, `the prompt of "a"`, `-      "content": "Vote."`)
	w.wantReplay(graph(down, up, "Vote.", "Choose."), deploy.Differs, `the prompt of "a"`, `+      "content": "Choose."`)
	if n := len(up.Requests()); n != 4 {
		t.Errorf("the model had %d requests", n)
	}
}

func TestEvaluate(t *testing.T) {
	w := newWorld(t)
	c := recordClerk(w)
	c.prompt = "Be very brief."
	c.model = heddletest.NewModelFunc(heddletest.Reply(chat.Message{Content: "sorry", Usage: chat.Usage{InputTokens: 10, OutputTokens: 1}}))
	graphs := []heddle.AnyGraph{w.guarded(c.graph())}
	var nodes []string
	opts := deploy.EvaluateOptions{Prices: prices, Each: func(r deploy.TurnResult) { nodes = append(nodes, r.Node) }}
	opts.Score = func(_ context.Context, turn deploy.Turn) (float64, error) {
		if !strings.Contains(string(turn.Values), turn.Reply().ID) {
			t.Errorf("the state lacks the reply: %s", turn.Values)
		}
		return float64(strings.Count(turn.Reply().Text(), "sorry")), nil
	}
	got := must(deploy.Evaluate(t.Context(), graphs, opts))
	if got.Threads != 1 || got.Better != 2 || got.Worse != 0 || got.Old.Score != 0.5 || got.New.Score != 1 || strings.Join(nodes, " ") != "model model writer/model model" {
		t.Errorf("got %+v from %q", got, nodes)
	}
	if got.New.InputTokens != 40 || got.New.Cost != 48 || got.Old.Cost != float64(got.Old.InputTokens+2*got.Old.OutputTokens) || got.Old.Cost == 0 {
		t.Errorf("got the measures %+v and %+v", got.Old, got.New)
	}

	for want, opts := range map[string]deploy.EvaluateOptions{
		"has no price": {Prices: map[string]agent.Price{"other": {}}},
		"finite":       {Score: func(context.Context, deploy.Turn) (float64, error) { return math.NaN(), nil }},
		"panic: oops":  {Score: func(context.Context, deploy.Turn) (float64, error) { panic("oops") }},
	} {
		_, err := deploy.Evaluate(t.Context(), graphs, opts)
		wantTexts(t, fmt.Sprint(err), want)
	}
}

// chatWith gives some messages in turn to an agent in the thread "t".
func chatWith(w world, graph heddle.Definition, messages ...string) {
	w.Helper()
	for _, message := range messages {
		must(w.old(graph).Thread("t").Run(w.Context(), heddle.FromJSON(fmt.Appendf(nil, `{"messages":%q}`, message))))
	}
}

func TestReplayOfASummaryThatUsedAPromptCache(t *testing.T) {
	model := heddletest.NewModelFunc(heddletest.Reply(chat.Message{Content: "Yes.", Usage: chat.Usage{InputTokens: 10, CacheReadTokens: 8, OutputTokens: 1}}))
	graph := agent.New(agent.Config[agent.State]{Model: model, ContextTokens: 400, Prices: map[string]agent.Price{"scripted": {Input: 1e6, CacheRead: 1e5}}})
	w := newWorld(t)
	long := strings.Repeat("word ", 100)
	chatWith(w, graph, long, long, long, long)
	if len(model.Requests()) == 4 {
		t.Fatal("nothing was summarised")
	}
	w.wantReplay(graph, deploy.Same)
}

// embed leaves the trace that an Embedder does.
func embed(ctx context.Context) {
	_, end := calltrace.Start(ctx, calltrace.Span{Kind: calltrace.Model, Name: "embedder"})
	end(calltrace.Result{InputTokens: 3})
}

func TestReplayOfEmbeddings(t *testing.T) {
	remember := agent.Func("remember", "Saves a fact.", func(ctx context.Context, _ struct{}) (string, error) {
		embed(ctx)
		return "Saved.", nil
	})
	model := heddletest.NewModel(heddletest.Call("remember", `{}`), heddletest.Say("I will."))
	graph := agent.New(agent.Config[agent.State]{Model: model, Tools: []agent.Tool{remember}})
	w := newWorld(t)
	chatWith(w, graph, "Remember me.")
	w.wantReplay(graph, deploy.Same)

	inNode := line(func(ctx context.Context, _ *note) error {
		embed(ctx)
		return nil
	})
	w = newWorld(t)
	w.start(inNode, "t", `{}`)
	w.wantReplay(inNode, deploy.NotReplayable, "embedding model")
}

func TestReplayOfAToolThatLeavesItsGraph(t *testing.T) {
	escalate := agent.Func("escalate", "Calls a person.", func(ctx context.Context, _ struct{}) (string, error) {
		return "Escalated.", heddle.GotoParent(ctx, "person")
	})
	b := heddle.New[agent.State]("g")
	bot := agent.New(agent.Config[agent.State]{Model: heddletest.NewModel(heddletest.Call("escalate", `{}`)), Tools: []agent.Tool{escalate}})
	heddle.Subgraph(b, "bot", bot.Builder, heddle.MayGoto("person"))
	b.Node("person", func(context.Context, *agent.State) error { return nil })
	b.Edge(heddle.Start, "bot")
	w := newWorld(t)
	chatWith(w, b, "Help.")
	w.wantReplay(b, deploy.Same)
}
