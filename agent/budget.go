package agent

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/engine"
)

// Price is what a model charges for a million tokens, in a currency of your choice.
type Price struct {
	Input  float64 `json:"input"`
	Output float64 `json:"output"`
	// CacheRead and CacheWrite are for the input that a prompt cache gave or took.
	// Zero means the price of Input.
	CacheRead  float64 `json:"cache_read,omitempty"`
	CacheWrite float64 `json:"cache_write,omitempty"`
}

// Of returns what some tokens cost.
func (p Price) Of(used chat.Usage) float64 {
	return p.of(calltrace.Usage{
		InputTokens:      used.InputTokens,
		OutputTokens:     used.OutputTokens,
		CacheReadTokens:  used.CacheReadTokens,
		CacheWriteTokens: used.CacheWriteTokens,
	})
}

func (p Price) of(used calltrace.Usage) float64 {
	uncached := max(used.InputTokens-used.CacheReadTokens-used.CacheWriteTokens, 0)
	total := float64(uncached)*p.Input + float64(used.OutputTokens)*p.Output
	total += float64(used.CacheReadTokens) * cmp.Or(p.CacheRead, p.Input)
	total += float64(used.CacheWriteTokens) * cmp.Or(p.CacheWrite, p.Input)
	return total / 1e6
}

// areAmounts reports whether each value is finite and not negative.
func areAmounts(values ...float64) bool {
	for _, v := range values {
		if v < 0 || math.IsNaN(v) || math.IsInf(v, 0) {
			return false
		}
	}
	return true
}

// prices returns the member's prices, over those of its caller.
func (m *member[S]) prices(s *State) map[string]Price {
	caller := s.AgentCaller.Get()
	if caller == nil || len(caller.Prices) == 0 {
		return m.Prices
	}
	prices := maps.Clone(caller.Prices)
	maps.Copy(prices, m.Prices)
	return prices
}

// priced returns a context whose model calls have their cost in the trace.
func (m *member[S]) priced(ctx context.Context, s *State) context.Context {
	prices := m.prices(s)
	if len(prices) == 0 {
		return ctx
	}
	return calltrace.WithPricing(ctx, func(used calltrace.Usage) float64 { return prices[used.Model].of(used) })
}

// charge adds model calls to the thread's counters, and names a model among them
// that lacks a price, if any does. The calls come from a task's trace, which
// unlike its writes outlasts an attempt that fails.
func (m *member[S]) charge(s *State, calls []calltrace.Usage) (unpriced *string) {
	prices := m.prices(s)
	var input, output int
	var cost float64
	for _, call := range calls {
		price, known := prices[call.Model]
		if !known && len(prices) > 0 && call.InputTokens+call.OutputTokens > 0 {
			unpriced = &call.Model
		}
		input += call.InputTokens
		output += call.OutputTokens
		cost += price.of(call)
	}
	s.spend(input, output, cost)
	return unpriced
}

// chargePriced is charge for a task that can fail. A model without a price must
// not pass for a free one.
func (m *member[S]) chargePriced(s *State, calls []calltrace.Usage) error {
	if model := m.charge(s, calls); model != nil {
		return heddle.Permanent(fmt.Errorf("agent %q has no price for the model %.80q; add it to Config.Prices", m.Name, *model))
	}
	return nil
}

// chargeOnDrop is the option that counts the calls of a task that never finishes.
func (m *member[S]) chargeOnDrop() heddle.NodeOption {
	return engine.OnDrop[heddle.NodeOption](func(d engine.Dropped) { m.charge(stateOf(d.State), d.ModelCalls) })
}

// tracedModel puts a call in the trace if its model does not, as one that was not
// made by chat.NewModel may not. Otherwise its tokens would not count.
type tracedModel struct{ model chat.Model }

func (t tracedModel) Generate(ctx context.Context, req chat.Request) (chat.Message, error) {
	before := len(calltrace.ModelCalls(ctx))
	reply, err := t.model.Generate(ctx, req)
	if used := reply.Usage; used.Total() > 0 && len(calltrace.ModelCalls(ctx)) == before {
		_, end := calltrace.Start(ctx, calltrace.Span{Kind: calltrace.Model, Name: reply.Model, Provider: reply.Provider, ID: reply.ID})
		end(calltrace.Result{
			InputTokens:      used.InputTokens,
			OutputTokens:     used.OutputTokens,
			CacheReadTokens:  used.CacheReadTokens,
			CacheWriteTokens: used.CacheWriteTokens,
			Err:              err,
		})
	}
	return reply, err
}
