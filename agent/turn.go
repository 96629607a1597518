package agent

import (
	"context"
	"fmt"
	"slices"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/toolcall"
)

// askModel is the node that gets one reply.
func (m *member[S]) askModel(ctx context.Context, state *S) error {
	s := stateOf(state)
	if awaitsFrontEnd(s, m.loop(s)) {
		return nil
	}
	l := m.nextLoop(s)
	if l.Final != nil {
		m.close(s, l)
		return nil
	}
	if before := m.loop(s); endsInPartial(s, before) {
		s.Messages.Remove(before.Partial)
	}
	// What earlier attempts spent counts before this one may spend more.
	earlier := calltrace.ModelCalls(ctx)
	if err := m.chargePriced(s, earlier); err != nil {
		return err
	}
	if err := m.checkLimits(s, l); err != nil {
		if s.AgentCaller.Get() == nil {
			return heddle.Permanent(err)
		}
		l.Stopped = err.Error()
		s.AgentLoops.Put(m.graph, l)
		return nil
	}
	callers, err := m.frontEndTools(ctx, s)
	if err != nil {
		return err
	}
	reply, hidden, err := m.generate(m.priced(ctx, s), state, callers)
	if err != nil && !m.keepsPartial(ctx, reply) {
		return err
	}
	partial := err != nil
	if err := m.chargePriced(s, calltrace.ModelCalls(ctx)[len(earlier):]); err != nil {
		return err
	}
	l.Withheld = hidden
	l.FrontEnd = calledAmong(callers, reply, hidden)
	m.addReply(s, l, reply, partial)
	return nil
}

// addReply puts a reply in the conversation, or where AfterModel will find it.
func (m *member[S]) addReply(s *State, l loop, reply chat.Message, partial bool) {
	if partial {
		reply = partialOf(reply)
	}
	reply.Name = m.Name
	reply = wellFormed(reply, s)
	switch {
	case partial:
		// The task finishes, so that this is saved. Its route leads back here, and the
		// run ends as cancelled before that step.
		s.Messages.Append(reply)
		last, _ := s.Messages.Last()
		l.Partial = last.ID
	case m.AfterModel != nil:
		l.Turns++
		l.Reply = &reply
	default:
		l.Turns++
		s.Messages.Append(reply)
	}
	s.AgentLoops.Put(m.graph, l)
}

// nextLoop returns what carries over to the next turn, which after new input is nothing.
func (m *member[S]) nextLoop(s *State) loop {
	before := m.loop(s)
	last, _ := s.Messages.Last()
	reminded := last.Role == chat.RoleAssistant && last.Name == m.Name && before.Turns > 0 && m.owesAnswer(before)
	if last.Role != chat.RoleTool && !reminded && !endsInPartial(s, before) {
		return loop{TokensBefore: s.tokens(), CostBefore: s.AgentCost.Get()}
	}
	return loop{Turns: before.Turns, TokensBefore: before.TokensBefore, CostBefore: before.CostBefore, Final: before.Final}
}

// wellFormed mends what the loop relies on, and a hook or a Model that was not
// made by chat.NewModel can get wrong: a reply goes at the end, and its calls
// have ids of their own.
func wellFormed(reply chat.Message, s *State) chat.Message {
	reply.Role = chat.RoleAssistant
	if _, taken := s.Messages.Get(reply.ID); taken {
		reply.ID = ""
	}
	reply.ToolCalls = chat.Assistant("", slices.Clone(reply.ToolCalls)...).ToolCalls
	var ids toolcall.IDs
	for i, call := range reply.ToolCalls {
		reply.ToolCalls[i].ID = ids.Take(call.ID, toolcall.RandomID)
	}
	return reply
}

// review is the node that passes a reply through AfterModel.
func (m *member[S]) review(ctx context.Context, state *S) error {
	s := stateOf(state)
	l := m.loop(s)
	if l.Reply == nil {
		return nil
	}
	// The hook may change the reply in place, so it gets a deep copy.
	var reply chat.Message
	data, err := l.Reply.MarshalJSON()
	if err == nil {
		err = reply.UnmarshalJSON(data)
	}
	if err != nil {
		return fmt.Errorf("copy the reply: %w", err)
	}
	if err := m.AfterModel(m.priced(ctx, s), state, &reply); err != nil {
		return fmt.Errorf("AfterModel: %w", err)
	}
	if reply.ID == "" { // a new message takes the place of the one that was streamed
		reply.ID = l.Reply.ID
	}
	reply.Name = m.Name
	l.Reply = nil
	s.Messages.Append(wellFormed(reply, s))
	s.AgentLoops.Put(m.graph, l)
	return m.chargePriced(s, calltrace.ModelCalls(ctx))
}
