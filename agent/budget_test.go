package agent_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
)

// onePerToken makes the scripted model's cost equal to its tokens.
var onePerToken = map[string]agent.Price{"scripted": {Input: 1e6, Output: 1e6}}

func spent(s state) int { return s.InputTokens.Get() + s.OutputTokens.Get() }

// failing is a call that fails after it has used tokens.
func failing(tokens int, kind error) ht.Turn {
	return func(context.Context, chat.Request) (chat.Message, error) {
		return chat.Message{Usage: chat.Usage{OutputTokens: tokens}}, &chat.Error{Kind: kind}
	}
}

// consult makes a model call of its own, as a hook or a tool may.
func consult(ctx context.Context, tokens int) error {
	_, err := ht.NewModel(costing(tokens)).Generate(ctx, chat.Request{Messages: []chat.Message{chat.User("?")}})
	return err
}

func TestEveryModelCallCounts(t *testing.T) {
	tool := agent.Func("echo", "", func(ctx context.Context, _ word) (string, error) { return "", consult(ctx, 100) })
	a := agent.New(config{
		Model:  ht.NewModel(costing(1_000_000), failing(100_000, chat.ErrUnavailable), costing(10_000, echo("a")), costing(1000)),
		Tools:  tools{tool},
		Prices: onePerToken, ContextTokens: 1000,
		BeforeModel:  func(ctx context.Context, _ *state) error { return consult(ctx, 10) },
		AfterModel:   func(ctx context.Context, _ *state, _ *chat.Message) error { return consult(ctx, 1) },
		ModelOptions: []heddle.NodeOption{heddle.Backoff(0, 0)},
	})
	res := must(newThread(t, a).Run(t.Context(), longChat))
	equal(t, spent(res.Values), 1_111_132)
	equal(t, res.Values.AgentCost.Get(), 1_111_132)
}

func TestTheCallsOfAFailedTaskCountOnce(t *testing.T) {
	for name, input := range map[string]func(*state){"continued": nil, "dropped": say("again")} {
		t.Run(name, func(t *testing.T) {
			model := ht.NewModel(failing(100, chat.ErrCutOff), failing(10, chat.ErrCutOff), costing(1))
			restart := restarter(t, agent.New(config{Model: model, Prices: onePerToken}).Builder)
			_, err := restart().Run(t.Context(), say("go"))
			equal(t, errors.Is(err, chat.ErrCutOff), true)
			_, err = restart().Continue(t.Context())
			equal(t, errors.Is(err, chat.ErrCutOff), true)
			if input == nil {
				must(restart().Continue(t.Context()))
			} else {
				must(restart().Run(t.Context(), input))
			}
			values := must(restart().State(t.Context())).Values
			equal(t, spent(values), 111)
			equal(t, values.AgentCost.Get(), 111)
		})
	}
}

func TestAToolsCallsBeforeAPauseCount(t *testing.T) {
	tool := agent.Func("echo", "", func(ctx context.Context, _ word) (bool, error) {
		if _, err := heddle.Once(ctx, "think", func(ctx context.Context, _ string) (bool, error) { return true, consult(ctx, 100) }); err != nil {
			return false, err
		}
		return heddle.Interrupt[bool](ctx, "sure", "Sure?")
	})
	restart := restarter(t, agent.New(config{Model: ht.NewModel(costing(10, echo("a")), costing(1)), Tools: tools{tool}}).Builder)
	must(restart().Run(t.Context(), say("go")))
	equal(t, spent(must(restart().Resume(t.Context(), true)).Values), 111)
}

func TestRetriesStopAtTheBudget(t *testing.T) {
	model := ht.NewModelFunc(failing(100, chat.ErrUnavailable))
	a := agent.New(config{Model: model, TokenBudget: 100, ModelOptions: []heddle.NodeOption{heddle.Backoff(0, 0)}})
	_, err := newThread(t, a).Run(t.Context(), say("go"))
	equal(t, errors.Is(err, agent.ErrTokenLimit), true)
	equal(t, len(model.Requests()), 1)
}

func TestBudgetsForAnInputAndForAThread(t *testing.T) {
	for name, c := range map[string]struct {
		cfg    config
		want   error
		advice string
		spent  int
	}{
		"money for an input": {config{CostBudget: 100}, agent.ErrCostLimit, "send a new message", 240},
		"money for a thread": {config{ThreadCostBudget: 100}, agent.ErrCostLimit, "start a new thread", 120},
		"a thread's tokens":  {config{ThreadTokenBudget: 100}, agent.ErrTokenLimit, "start a new thread", 120},
	} {
		t.Run(name, func(t *testing.T) {
			c.cfg.Model, c.cfg.Tools, c.cfg.Prices = ht.NewModelFunc(costing(40, echo("a"))), tools{new(journal).echo()}, onePerToken
			restart := restarter(t, agent.New(c.cfg).Builder)
			for range 2 {
				_, err := restart().Run(t.Context(), say("go"))
				equal(t, errors.Is(err, c.want), true)
				contains(t, err, c.advice)
			}
			equal(t, spent(must(restart().State(t.Context())).Values), c.spent)
		})
	}
}

func TestParallelSpecialistsShareWhatIsLeft(t *testing.T) {
	for want, cfg := range map[error]config{agent.ErrTokenLimit: {TokenBudget: 100}, agent.ErrCostLimit: {CostBudget: 100}} {
		ann := agent.New(config{Name: "ann", Model: ht.NewModelFunc(costing(10, echo("a"))), Tools: tools{new(journal).echo()}})
		cfg.Model, cfg.Prices = ht.NewModel(costing(10, task("ann", "x"), task("ann", "y"), task("ann", "z"))), onePerToken
		res, err := newThread(t, agent.Supervisor(cfg, ann)).Run(t.Context(), say("go"))
		equal(t, errors.Is(err, want), true)
		equal(t, spent(res.Values), 100)
		equal(t, res.Values.AgentCost.Get(), 100)
	}
}

// bareModel is not made by chat.NewModel, so it traces nothing.
type bareModel struct{ reply chat.Message }

func (m bareModel) Generate(context.Context, chat.Request) (chat.Message, error) { return m.reply, nil }

func TestCachedTokensHaveTheirOwnPrice(t *testing.T) {
	reply := chat.Message{Content: "ok", Model: "scripted"}
	reply.Usage = chat.Usage{InputTokens: 7e6, CacheReadTokens: 2e6, CacheWriteTokens: 4e6, OutputTokens: 3e6}
	for _, model := range []chat.Model{ht.NewModelFunc(ht.Reply(reply)), bareModel{reply}} {
		for price, want := range map[agent.Price]float64{
			{Input: 1, CacheRead: 10, CacheWrite: 100, Output: 1000}: 3421,
			{Input: 1, Output: 1000}:                                 3007,
		} {
			a := agent.New(config{Model: model, Prices: map[string]agent.Price{"scripted": price}})
			equal(t, must(newThread(t, a).Run(t.Context(), say("go"))).Values.AgentCost.Get(), want)
		}
	}
}

func TestMistakesInPrices(t *testing.T) {
	a := agent.New(config{Model: ht.NewModel(ht.Say("ok")), Prices: map[string]agent.Price{"other": {}}})
	_, err := newThread(t, a).Run(t.Context(), say("go"))
	contains(t, err, `no price for the model "scripted"`)

	for want, cfg := range map[string]config{
		"but no prices":        {ThreadCostBudget: 1},
		"a budget is negative": {CostBudget: math.NaN()},
		`model "m" is negativ`: {Prices: map[string]agent.Price{"m": {Output: -1}}},
	} {
		cfg.Model = ht.NewModel()
		_, err := agent.New(cfg).Compile(heddle.Config{})
		contains(t, err, want)
	}
}
