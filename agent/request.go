package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/heddle/heddle/chat"
)

// generate gets a reply to the conversation, which it compacts for as long as the
// model finds it too long. It also names the tools that the request left out.
func (m *member[S]) generate(ctx context.Context, state *S, callers []chat.Tool) (reply chat.Message, hidden []string, err error) {
	s := stateOf(state)
	pairResults(&s.Messages)
	if m.BeforeModel != nil {
		if err := m.BeforeModel(ctx, state); err != nil {
			return reply, nil, fmt.Errorf("BeforeModel: %w", err)
		}
	}
	c := m.newCompactor(s)
	if m.ContextTokens > 0 {
		if err := c.fit(ctx, m.ContextTokens); err != nil {
			return reply, nil, err
		}
	}
	var tooLong error
	var refused chat.Request
	for {
		if c.changed {
			s.AgentCompactions.Put(m.graph, c.compaction)
		}
		req, offered, err := m.request(ctx, state, c, callers)
		if err != nil {
			return reply, nil, err
		}
		// EditRequest may have put messages of its own in place of the compacted ones.
		if tooLong != nil && tokensIn(req.Messages) >= tokensIn(refused.Messages) {
			return reply, nil, tooLong
		}
		reply, err = tracedModel{m.Model}.Generate(ctx, req)
		if !errors.Is(err, chat.ErrTooLong) || m.ContextTokens < 0 {
			return reply, withheld(offered, req), err
		}
		tooLong = err
		refused = req
		shorter, err := c.shrink(ctx)
		if err != nil {
			return reply, nil, err
		}
		if !shorter {
			return reply, nil, tooLong
		}
	}
}

// request returns the next request, and the tools that it had before EditRequest.
func (m *member[S]) request(ctx context.Context, state *S, c *compactor, callers []chat.Tool) (chat.Request, []chat.Tool, error) {
	offered := slices.Concat(m.specs, callers)
	if c.canRead && len(c.Shortened) > 0 {
		offered = append(offered, m.reader.spec)
	}
	req := chat.Request{System: m.Prompt, Messages: chat.PairResults(c.messages()), Tools: slices.Clone(offered)}
	if m.tools[answerName].required {
		req.Messages = withReminders(req.Messages)
	}
	if m.EditRequest != nil {
		if err := m.EditRequest(ctx, state, &req); err != nil {
			return req, nil, fmt.Errorf("EditRequest: %w", err)
		}
	}
	return req, offered, nil
}

// withheld names the tools that req does not let the model call.
func withheld(all []chat.Tool, req chat.Request) (names []string) {
	offered := make(map[string]bool, len(req.Tools))
	for _, t := range req.Tools {
		offered[t.Name] = req.ToolChoice != chat.NoTool
	}
	for _, t := range all {
		if !offered[t.Name] {
			names = append(names, t.Name)
		}
	}
	return names
}
