package agent

import (
	"slices"

	"github.com/heddle/heddle/chat"
)

// openCalls returns the calls of the last reply that have no result.
func openCalls(conversation chat.Messages) []chat.ToolCall {
	answered := map[string]bool{}
	for i := conversation.Len() - 1; i >= 0; i-- {
		switch m := conversation.At(i); m.Role {
		case chat.RoleTool:
			answered[m.ToolCallID] = true
		case chat.RoleAssistant:
			return slices.DeleteFunc(slices.Clone(m.ToolCalls), func(c chat.ToolCall) bool { return answered[c.ID] })
		}
	}
	return nil
}

// pairResults stores what the model is about to see: each call followed by its
// result, or by one that says that it was cancelled. It rewrites only the messages
// that must move, and leaves a result without a call where it is.
func pairResults(conversation *chat.Messages) {
	stored := conversation.Slice()
	paired := chat.PairResults(stored)
	if slices.EqualFunc(stored, paired, sameID) {
		return
	}
	wanted := make(map[string]bool, len(paired))
	for _, m := range paired {
		wanted[m.ID] = true
	}
	stored = slices.DeleteFunc(stored, func(m chat.Message) bool { return !wanted[m.ID] })
	from := 0
	for from < len(stored) && sameID(stored[from], paired[from]) {
		from++
	}
	// Not Replace, which would discard what a parallel node appends in this step.
	for _, m := range stored[from:] {
		conversation.Remove(m.ID)
	}
	if from < len(paired) {
		conversation.Append(paired[from:]...)
	}
}

// storedAttachments returns those of the user's last message that has any. They
// are references, so passing them on copies no data.
func storedAttachments(conversation chat.Messages) (stored []chat.Block) {
	for i := conversation.Len() - 1; i >= 0 && len(stored) == 0; i-- {
		m := conversation.At(i)
		if m.Role != chat.RoleUser {
			continue
		}
		for _, b := range m.Blocks {
			if b.Blob().ID != "" {
				stored = append(stored, b)
			}
		}
	}
	return stored
}

func sameID(a, b chat.Message) bool { return a.ID == b.ID }
