package agent

import (
	"fmt"
	"slices"
)

// checkLimits returns the limit that forbids another turn, if one does.
func (m *member[S]) checkLimits(s *State, l loop) error {
	const (
		forInput  = "; send a new message, or raise the limit in its Config"
		forThread = "; start a new thread, or raise the limit in its Config"
	)
	tokens := s.tokens()
	cost := s.AgentCost.Get()
	var err error
	advice := forInput
	switch {
	case m.ThreadTokenBudget > 0 && tokens >= m.ThreadTokenBudget:
		err = fmt.Errorf("%w: agent %q has used %d tokens in this thread", ErrTokenLimit, m.Name, tokens)
		advice = forThread
	case m.ThreadCostBudget > 0 && cost >= m.ThreadCostBudget:
		err = fmt.Errorf("%w: agent %q has spent %.6g in this thread", ErrCostLimit, m.Name, cost)
		advice = forThread
	case l.Turns >= m.MaxTurns:
		err = fmt.Errorf("%w: agent %q has no answer after %d turns", ErrTurnLimit, m.Name, l.Turns)
	case isSpent(m.tokensLeft(s, l)):
		err = fmt.Errorf("%w: agent %q has no answer after %d tokens", ErrTokenLimit, m.Name, tokens-l.TokensBefore)
	case isSpent(m.costLeft(s, l)):
		err = fmt.Errorf("%w: agent %q has no answer after spending %.6g", ErrCostLimit, m.Name, cost-l.CostBefore)
	}
	// A specialist's error goes to a model, which can do nothing with the advice.
	if err == nil || s.AgentCaller.Get() != nil {
		return err
	}
	return fmt.Errorf("%w%s", err, advice)
}

func (m *member[S]) tokensLeft(s *State, l loop) *int {
	b := budget[int]{forInput: m.TokenBudget, forThread: m.ThreadTokenBudget}
	if caller := s.AgentCaller.Get(); caller != nil {
		b.fromCaller = caller.MaxTokens
	}
	return b.left(s.tokens(), l.TokensBefore)
}

func (m *member[S]) costLeft(s *State, l loop) *float64 {
	b := budget[float64]{forInput: m.CostBudget, forThread: m.ThreadCostBudget}
	if caller := s.AgentCaller.Get(); caller != nil {
		b.fromCaller = caller.MaxCost
	}
	return b.left(s.AgentCost.Get(), l.CostBefore)
}

// budget is the limits on tokens, or those on money. Zero and nil mean none.
type budget[N int | float64] struct {
	forInput, forThread N
	fromCaller          *N
}

// left returns what all the limits still allow, or nil if there are none.
func (b budget[N]) left(spent, beforeInput N) *N {
	var left []N
	if b.forInput > 0 {
		left = append(left, b.forInput-(spent-beforeInput))
	}
	if b.forThread > 0 {
		left = append(left, b.forThread-spent)
	}
	if b.fromCaller != nil {
		left = append(left, *b.fromCaller-spent)
	}
	if len(left) == 0 {
		return nil
	}
	return new(slices.Min(left))
}

func isSpent[N int | float64](left *N) bool { return left != nil && *left <= 0 }

// shareOf divides what is left among specialists that run at once. They cannot
// see each other's spending, so each must be held to its own part.
func shareOf[N int | float64](left *N, specialists int) *N {
	if left == nil {
		return nil
	}
	return new(*left / N(specialists))
}
