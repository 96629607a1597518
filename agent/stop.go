package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/engine"
)

// StopCancelled is the StopReason of a reply that was cut off because its run was
// cancelled. The message has the text that had arrived, and no tool calls.
const StopCancelled = "cancelled"

// keepsPartial reports whether a reply that ended in an error joins the conversation.
// None may that AfterModel has not seen.
func (m *member[S]) keepsPartial(ctx context.Context, reply chat.Message) bool {
	return errors.Is(ctx.Err(), context.Canceled) && m.AfterModel == nil && strings.TrimSpace(reply.Text()) != ""
}

// partialOf returns what a provider can take back of an unfinished reply. Its
// reasoning may lack a signature, and its calls their arguments.
func partialOf(reply chat.Message) chat.Message {
	return chat.Message{
		ID:         reply.ID,
		Content:    reply.Text(),
		Provider:   reply.Provider,
		Model:      reply.Model,
		StopReason: StopCancelled,
		Usage:      reply.Usage,
	}
}

// endsInPartial reports whether the last message is a reply that is still to be asked for again.
func endsInPartial(s *State, l loop) bool {
	last, _ := s.Messages.Last()
	return l.Partial != "" && last.ID == l.Partial
}

// reportDropped gives the caller what a specialist had done when a new message
// came. Without it the model would not know of those effects, and repeat them.
func reportDropped(by supervisor, d engine.Dropped) {
	to := stateOf(d.State)
	by.charge(to, d.ModelCalls)
	if d.Subgraph == nil {
		return
	}
	from := stateOf(d.Subgraph)
	to.spend(from.InputTokens.Get(), from.OutputTokens.Get(), from.AgentCost.Get())
	j := from.AgentCaller.Get()
	calls := describeCalls(from.Messages.Slice())
	if j != nil && calls != "" {
		by.record(to, *j, chat.ToolError(j.Call, "This call was cancelled before it gave a result. By then the specialist had made these calls:"+calls), nil)
	}
}

// describeCalls lists the calls since the user's last message, each with its result.
func describeCalls(conversation []chat.Message) string {
	// These keep one long call from crowding out the rest.
	const (
		argsTokens   = 250
		resultTokens = 1000
	)
	var out strings.Builder
	calls := map[string]chat.ToolCall{}
	for _, m := range chat.PairResults(conversation) {
		for _, call := range m.ToolCalls {
			calls[call.ID] = call
		}
		switch m.Role {
		case chat.RoleUser:
			out.Reset()
		case chat.RoleTool:
			call := calls[m.ToolCallID]
			fmt.Fprintf(&out, "\n- %s %s: %s", call.Name, excerpt(string(call.Args), argsTokens), excerpt(m.Text(), resultTokens))
		}
	}
	return out.String()
}

func excerpt(text string, tokens int) string {
	if start := prefixWithin(text, tokens); len(start) < len(text) {
		return start + "…"
	}
	return text
}
