package agent

import (
	"context"
	"errors"
	"slices"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/vault"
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

// latestAttachments returns those of the user's last message that has any.
func latestAttachments(conversation chat.Messages) (attachments []chat.Block) {
	for i := conversation.Len() - 1; i >= 0 && len(attachments) == 0; i-- {
		m := conversation.At(i)
		if m.Role != chat.RoleUser {
			continue
		}
		for _, b := range m.Parts() {
			if b.Type == chat.BlockImage || b.Type == chat.BlockFile {
				attachments = append(attachments, b)
			}
		}
	}
	return attachments
}

// taskMessage returns what a specialist starts with. Its attachments are stored,
// so that many calls share one copy, unless the graph has no Store.
func taskMessage(ctx context.Context, task string, conversation chat.Messages) (chat.Message, error) {
	var blocks []chat.Block
	for _, attachment := range latestAttachments(conversation) {
		block, err := attachment.Stored(ctx)
		if errors.Is(err, vault.ErrNoStore) {
			block = attachment
			err = nil
		}
		if err != nil {
			return chat.Message{}, err
		}
		blocks = append(blocks, block)
	}
	return chat.User(task, blocks...), nil
}

func sameID(a, b chat.Message) bool { return a.ID == b.ID }
