package agent

import (
	"context"
	"fmt"
	"unicode/utf8"

	"github.com/heddle/heddle/chat"
)

const (
	readerName = "read_long_message"
	// minShareTokens is the least that is sent of a long message.
	minShareTokens = 64
	// noteTokens is about what the note on a shortened message takes.
	noteTokens = 64
)

// longMessages returns, by ID, the share of limit for each message that passes
// its own: a quarter for all the results of one reply, and half for other input.
// Replies are left whole, since providers check their signatures.
func longMessages(messages []chat.Message, limit int) map[string]int {
	long := map[string]int{}
	calls := 1
	for _, m := range messages {
		share := limit / 2
		switch m.Role {
		case chat.RoleAssistant:
			calls = max(len(m.ToolCalls), 1)
			continue
		case chat.RoleTool:
			share = limit / 4 / calls
		}
		share = max(share, minShareTokens)
		if m.ID != "" && chat.EstimateTokens(m) > share+noteTokens {
			long[m.ID] = share
		}
	}
	return long
}

// shortened returns a message with the attachments and the start of the text that
// fit in tokens, and a note on the rest.
func shortened(m chat.Message, tokens int, canRead bool) chat.Message {
	text := m.Text()
	var attachments []chat.Block
	notes := ""
	for _, b := range m.Parts() {
		if b.Type == chat.BlockText {
			continue
		}
		size := chat.EstimateTokens(chat.User("", b))
		if size+minShareTokens > tokens {
			notes = "\n[Attachments were left out here, because the conversation was too long with them.]"
			continue
		}
		attachments = append(attachments, b)
		tokens -= size
	}
	start := prefixWithin(text, tokens)
	switch {
	case len(start) == len(text):
	case canRead:
		notes += fmt.Sprintf("\n[These are the first %d of %d bytes. To read on, call %s with id %q and offset %d.]",
			len(start), len(text), readerName, m.ID, len(start))
	default:
		notes += fmt.Sprintf("\n[These are the first %d of %d bytes. The rest did not fit.]", len(start), len(text))
	}
	m.Content = start + notes
	m.Blocks = attachments
	return m
}

// prefixWithin returns a start of text that is within tokens, and ends between characters.
func prefixWithin(text string, tokens int) string {
	const bytesPerToken = 4 // the most, by chat.EstimateTokens
	empty := chat.EstimateTokens(chat.User(""))
	end := min(len(text), tokens*bytesPerToken)
	for {
		end = characterStart(text, end)
		size := chat.EstimateTokens(chat.User(text[:end])) - empty
		if size <= tokens {
			return text[:end]
		}
		end = end * tokens / size
	}
}

// characterStart moves an offset back to where its character starts.
func characterStart(text string, offset int) int {
	for offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

type readArgs struct {
	ID     string `json:"id" jsonschema:"The id in the note at the end of the message"`
	Offset int    `json:"offset" jsonschema:"The byte to start at"`
}

// newReader returns the tool that pages through a shortened message. The whole
// text is in the conversation, so nothing is stored a second time for it.
func (m *member[S]) newReader() Tool {
	return StateFunc(readerName, "Reads on in a message or result that was shortened.", func(_ context.Context, s *State, args readArgs) (string, error) {
		c, _ := s.AgentCompactions.Get(m.graph)
		tokens, isShortened := c.Shortened[args.ID]
		message, found := s.Messages.Get(args.ID)
		if !isShortened || !found {
			return "", fmt.Errorf("no shortened message has the id %.80q", args.ID)
		}
		text := message.Text()
		if args.Offset < 0 || args.Offset >= len(text) {
			return "", fmt.Errorf("the offset must be from 0 to %d", len(text)-1)
		}
		// A page that MaxResultBytes cut would have a gap before the next.
		tokens = min(tokens, max(m.MaxResultBytes/4-noteTokens, 1))
		from := characterStart(text, args.Offset)
		page := prefixWithin(text[from:], tokens)
		if next := from + len(page); next < len(text) {
			return fmt.Sprintf("%s\n[Read on at offset %d, of %d.]", page, next, len(text)), nil
		}
		return page, nil
	})
}
