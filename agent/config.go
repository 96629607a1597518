package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/toolcall"
)

// Config describes an agent over the state S, which is [State] or embeds it. Only
// Model is required.
type Config[S any] struct {
	// Name is that of the graph and of the speaker in its replies: up to 64
	// letters, digits, _ or -. It is stored with each thread. The default is "agent".
	Name string
	// Description tells other agents what this one is good for.
	Description string
	Model       chat.Model
	// Prompt is the system prompt. It is sent with each request and not stored.
	Prompt string
	Tools  []Tool

	// MaxTurns bounds the model's replies to one input. The default is 25.
	MaxTurns int
	// TokenBudget bounds the input and output tokens spent on one input, those of
	// hooks, tools, summaries, retries and specialists included. It is checked before
	// each turn, so the last one can pass it. Zero means no limit.
	TokenBudget int
	// CostBudget is the same in money, and needs Prices.
	CostBudget float64
	// ThreadTokenBudget and ThreadCostBudget bound all of a thread's inputs together.
	ThreadTokenBudget int
	ThreadCostBudget  float64
	// Prices has each model's price, under the name that the model was made with.
	// Specialists inherit them. If there are any, the call of a model without one
	// fails the run.
	Prices map[string]Price
	// MaxResultBytes bounds the text of a tool's result. The rest is cut off, with a
	// note for the model. The default is 128 KiB.
	MaxResultBytes int
	// ContextTokens bounds the conversation in a request, as [chat.EstimateTokens]
	// measures it. Past it, long messages are shortened and old turns summarised, in
	// the request only: the state keeps them all. That also happens whenever the model
	// answers [chat.ErrTooLong], and with zero only then. It is at least 256, and a
	// negative value turns compaction off.
	ContextTokens int

	// BeforeModel runs before each request is made from the state, which it may
	// write. A [chat.Summarizer] fits here.
	BeforeModel func(ctx context.Context, s *S) error
	// EditRequest may change each request without changing the conversation: fill
	// in the prompt, trim the messages, or take tools away. A call of a tool that it
	// took away is refused. It runs again for a request that had to be compacted.
	EditRequest func(ctx context.Context, s *S, req *chat.Request) error
	// AfterModel may change each reply before it joins the conversation and its
	// tools run; its tokens have been streamed by then. It is a node of its own, so
	// it can pause or fail without the model being asked again.
	AfterModel func(ctx context.Context, s *S, reply *chat.Message) error
	// WrapTools surrounds each run of a tool, outside the tool's own wrappers. It
	// does not see handoffs or calls of specialists.
	WrapTools Wrapper

	// ModelOptions configure the node that runs BeforeModel, EditRequest and the
	// model. They are applied after heddle.Attempts(3).
	ModelOptions []heddle.NodeOption
}

// The limits of a [Config] end a run with these errors. Every tool call has its
// result by then, and a new message starts all but the thread's counts afresh. A
// specialist that reaches a limit fails only its call.
var (
	// ErrTurnLimit means that the model still called tools after MaxTurns replies.
	ErrTurnLimit = errors.New("turn limit reached")
	// ErrTokenLimit means that a budget of tokens was spent before the final reply.
	ErrTokenLimit = errors.New("token limit reached")
	// ErrCostLimit means that a budget of money was.
	ErrCostLimit = errors.New("cost limit reached")
)

func (c Config[S]) withDefaults() Config[S] {
	c.Name = cmp.Or(c.Name, "agent")
	c.MaxTurns = cmp.Or(c.MaxTurns, 25)
	c.MaxResultBytes = cmp.Or(c.MaxResultBytes, 128<<10)
	c.Tools = slices.Clone(c.Tools)
	c.Prices = maps.Clone(c.Prices)
	return c
}

var errName = errors.New("its name must be 1 to 64 letters, digits, _ or -")

func (c Config[S]) mistakes() (found []error) {
	if !toolcall.ValidName(c.Name) {
		found = append(found, errName)
	}
	if c.Model == nil {
		found = append(found, errors.New("it has no model; set Config.Model"))
	}
	if c.MaxTurns < 0 || c.TokenBudget < 0 || c.MaxResultBytes < 0 {
		found = append(found, errors.New("MaxTurns, TokenBudget or MaxResultBytes is negative; use zero for the default"))
	}
	found = append(found, c.budgetMistakes()...)
	if c.ContextTokens > 0 && c.ContextTokens < minContextTokens {
		found = append(found, fmt.Errorf("ContextTokens is %d; give at least %d", c.ContextTokens, minContextTokens))
	}
	seen := map[string]bool{}
	for _, t := range c.Tools {
		err := toolMistake[S](t)
		if err == nil && seen[t.Name()] {
			err = errors.New("another tool has the same name; rename one")
		}
		if err != nil {
			found = append(found, fmt.Errorf("tool %.80q: %w", t.Name(), err))
		}
		seen[t.Name()] = true
	}
	return found
}

func (c Config[S]) budgetMistakes() (found []error) {
	if c.ThreadTokenBudget < 0 || !areAmounts(c.CostBudget, c.ThreadCostBudget) {
		found = append(found, errors.New("a budget is negative or not finite; use zero for no limit"))
	}
	if len(c.Prices) == 0 && (c.CostBudget > 0 || c.ThreadCostBudget > 0) {
		found = append(found, errors.New("it has a budget of money but no prices; set Config.Prices"))
	}
	for _, model := range slices.Sorted(maps.Keys(c.Prices)) {
		if p := c.Prices[model]; !areAmounts(p.Input, p.Output, p.CacheRead, p.CacheWrite) {
			found = append(found, fmt.Errorf("a price of the model %.80q is negative or not finite; use zero for a free one", model))
		}
	}
	return found
}
