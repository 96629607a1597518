package fit

import (
	"slices"

	"github.com/heddle/heddle/chat"
)

// What stands in for a turn that the target needs and the conversation lacks.
const (
	goOn         = "[Continue.]"
	resultsSeen  = "[I have the results.]"
	emptyMessage = "[This message is empty.]"
)

func said(role chat.Role, text string) chat.Message {
	return chat.Message{Role: role, Blocks: []chat.Block{chat.Text(text)}}
}

// inOrder returns the messages in an order of roles that the target takes.
func (t Target) inOrder(messages []chat.Message) []chat.Message {
	messages = t.withoutBlanks(messages)
	if t.API == Completions {
		messages = withAttachmentsAfterResults(messages)
	}
	oneSystem := t.OneSystem || t.Alternate || t.API == Messages
	var system, turns []chat.Message
	for _, m := range messages {
		if m.Role == chat.RoleSystem && (oneSystem || len(turns) == 0) {
			system = append(system, m)
		} else {
			turns = t.appendTurn(turns, m)
		}
	}
	if t.needsLastWord(turns) {
		turns = append(turns, said(chat.RoleUser, goOn))
	}
	return append(system, turns...)
}

func (t Target) withoutBlanks(messages []chat.Message) (kept []chat.Message) {
	for _, m := range messages {
		// In other APIs the blocks are joined, so one of white space has a meaning.
		allBlank := !slices.ContainsFunc(m.Blocks, func(b chat.Block) bool { return !isBlank(b) })
		if allBlank || t.API == Messages {
			m.Blocks = slices.DeleteFunc(m.Blocks, isBlank)
		}
		switch {
		case len(m.Blocks) > 0, len(m.ToolCalls) > 0:
		case m.Role == chat.RoleUser, m.Role == chat.RoleTool && (m.IsError || t.Alternate):
			m.Blocks = []chat.Block{chat.Text(emptyMessage)}
		case m.Role != chat.RoleTool:
			continue
		}
		kept = append(kept, m)
	}
	return kept
}

// withAttachmentsAfterResults is for an API in which a result holds only text.
func withAttachmentsAfterResults(messages []chat.Message) (out []chat.Message) {
	var attached []chat.Block
	for i, m := range messages {
		if m.Role != chat.RoleTool {
			out = append(out, m)
			continue
		}
		if others := slices.DeleteFunc(slices.Clone(m.Blocks), IsText); len(others) > 0 {
			heading := chat.Text("Attached to the result of call " + m.ToolCallID + ":")
			attached = append(append(attached, heading), others...)
			m.Blocks = slices.DeleteFunc(m.Blocks, func(b chat.Block) bool { return !IsText(b) })
			if len(m.Blocks) == 0 {
				m.Blocks = []chat.Block{chat.Text("[The result is attached below.]")}
			}
		}
		out = append(out, m)
		lastResult := i+1 == len(messages) || messages[i+1].Role != chat.RoleTool
		if lastResult && len(attached) > 0 {
			out = append(out, chat.Message{Role: chat.RoleUser, Blocks: attached})
			attached = nil
		}
	}
	return out
}

func (t Target) appendTurn(turns []chat.Message, m chat.Message) []chat.Message {
	if len(turns) == 0 {
		if m.Role == chat.RoleAssistant && (t.Alternate || t.API == Messages) {
			turns = append(turns, said(chat.RoleUser, goOn))
		}
		return append(turns, m)
	}
	switch last := &turns[len(turns)-1]; {
	case m.Role == chat.RoleAssistant && last.Role == chat.RoleAssistant && t.needsLastWord(turns):
		// The request that gave the second reply had the same words here.
		turns = append(turns, said(chat.RoleUser, goOn))
	case t.Alternate && m.Role == chat.RoleUser && last.Role == chat.RoleTool:
		turns = append(turns, said(chat.RoleAssistant, resultsSeen))
	case t.Alternate && m.Role == chat.RoleUser && last.Role == chat.RoleUser:
		last.Blocks = slices.Concat(last.Blocks, m.Blocks)
		return turns
	}
	return append(turns, m)
}

// needsLastWord reports whether the target cannot answer these turns as they end.
func (t Target) needsLastWord(turns []chat.Message) bool {
	if len(turns) == 0 {
		return true
	}
	last := turns[len(turns)-1]
	// A model that takes prefill would find nothing to add to a finished reply.
	finished := slices.Contains([]string{"stop", "end_turn", "completed"}, last.StopReason)
	return last.Role == chat.RoleAssistant && (t.NoPrefill || t.Alternate || finished)
}
