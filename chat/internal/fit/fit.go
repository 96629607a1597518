// Package fit turns a conversation into a request that one model accepts. It is
// pure: it sends nothing, and changes nothing that it is given. The adapters only
// spell out what it returns.
package fit

import (
	"slices"
	"strings"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/toolcall"
)

// API is a wire format. What holds for all who speak it is decided here, and what
// differs among them in a [chat.Dialect].
type API int

// The APIs.
const (
	Completions API = iota
	Responses
	Messages
)

// Target is who a request is for.
type Target struct {
	chat.Dialect
	API API

	// These are set by Stricter, once the server has refused an attachment.
	noEarlierAttachments, noAttachments bool
}

// Request fits a request, as a [chat.GenerateFunc] gets it, to the target. In the
// result each message has all its content in Blocks.
func Request(req chat.Request, t Target) chat.Request {
	messages := slices.Clone(req.Messages)
	for i, m := range messages {
		m.Blocks = m.Parts()
		m.Content = ""
		m.ToolCalls = slices.Clone(m.ToolCalls)
		if t.NoNames || !toolcall.ValidName(m.Name) {
			m.Name = ""
		}
		messages[i] = m
	}
	t.fitInputs(messages)
	t.fitReplies(messages, len(req.Tools) > 0)
	t.fitCalls(messages)
	req.Messages = t.inOrder(messages)
	return t.withSchemas(t.withToolChoice(req))
}

func (t Target) withToolChoice(req chat.Request) chat.Request {
	if !t.NoForcedTool || req.ToolChoice == "" || req.ToolChoice == chat.NoTool {
		return req
	}
	tool := "the tool " + req.ToolChoice
	if req.ToolChoice == chat.AnyTool {
		tool = "one of the tools"
	}
	req.System = withInstruction(req.System, "You must answer by calling "+tool+".")
	req.ToolChoice = ""
	return req
}

func withInstruction(system, instruction string) string {
	return strings.TrimSpace(system + "\n\n" + instruction)
}

func isBlank(b chat.Block) bool {
	return b.Type == chat.BlockText && strings.TrimSpace(b.Text) == ""
}

// IsText reports whether a block is text.
func IsText(b chat.Block) bool { return b.Type == chat.BlockText }
