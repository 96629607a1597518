package chat

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// EstimateTokens guesses the size of a message without a tokenizer: a token for
// every four ASCII characters and for each other character, 1,500 for an image or
// a binary file, and four for the message itself.
func EstimateTokens(m Message) int {
	tokens := 4 + textTokens(m.Name) + textTokens(m.Content)
	for _, b := range m.Blocks {
		b = b.standard()
		switch {
		case b.Type == BlockFile && strings.HasPrefix(b.MIMEType, "text/"):
			tokens += textTokens(string(b.Data)) + int(min(b.Blob().Size, maxLoadedBytes)/4)
		case b.Type == BlockFile, b.Type == BlockImage:
			tokens += 1500
		default:
			tokens += textTokens(b.Text)
			for _, raw := range b.Extra {
				tokens += len(raw) / 4
			}
		}
	}
	for _, c := range m.ToolCalls {
		tokens += 4 + textTokens(c.Name) + textTokens(string(c.Args))
	}
	return tokens
}

func textTokens(text string) int {
	quarters := 0
	for _, r := range text {
		quarters++
		if r >= utf8.RuneSelf {
			quarters += 3
		}
	}
	return (quarters + 3) / 4
}

// Trim returns the newest messages that fit in maxTokens, as measured by count,
// or by [EstimateTokens] if count is nil. It drops whole turns, oldest first, and
// within a long last turn its oldest tool calls, each together with its results.
//
// It always keeps the system messages, the user's last message, and the last
// message with its tool calls. If those alone are over the budget, it returns them
// with [ErrTooLong].
func Trim(messages []Message, maxTokens int, count func(Message) int) ([]Message, error) {
	if count == nil {
		count = EstimateTokens
	}
	keep, tokens := newest(messages, maxTokens, count)
	var kept []Message
	for i, m := range messages {
		if keep[i] {
			kept = append(kept, m)
		}
	}
	if tokens > maxTokens {
		return kept, &Error{Kind: ErrTooLong, Err: fmt.Errorf("the messages that cannot be dropped have %d tokens, and the budget is %d", tokens, maxTokens)}
	}
	return kept, nil
}

// newest marks the messages that Trim keeps, and returns their size.
func newest(messages []Message, budget int, count func(Message) int) (keep []bool, tokens int) {
	canStart := cutPoints(messages)
	keep = make([]bool, len(messages))
	lastUser := -1
	for i, m := range messages {
		keep[i] = m.Role == RoleSystem
		if m.Role == RoleUser {
			lastUser = i
		}
	}
	if lastUser >= 0 {
		keep[lastUser] = true
	}
	for i, m := range messages {
		if keep[i] {
			tokens += count(m)
		}
	}
	start := len(messages)
	size := tokens
	for i, m := range slices.Backward(messages) {
		if !keep[i] {
			size += count(m)
		}
		// Before the last turn, only a user's message is a good beginning.
		if i > 0 && (!canStart[i] || i < lastUser && m.Role != RoleUser) {
			continue
		}
		if size > budget && start < len(messages) {
			break
		}
		start = i
		tokens = size
	}
	for i := start; i < len(messages); i++ {
		keep[i] = true
	}
	return keep, tokens
}

// cutPoints marks each message that no tool result at or after it looks back past.
func cutPoints(messages []Message) []bool {
	calledAt := map[string]int{}
	needs := make([]int, len(messages))
	for i, m := range messages {
		needs[i] = i
		if at, ok := calledAt[m.ToolCallID]; ok && m.Role == RoleTool {
			needs[i] = at
		}
		for _, c := range m.ToolCalls {
			calledAt[c.ID] = i
		}
	}
	canStart := make([]bool, len(messages))
	earliest := len(messages)
	for i := range slices.Backward(messages) {
		earliest = min(earliest, needs[i])
		canStart[i] = earliest == i
	}
	return canStart
}
