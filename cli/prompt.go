package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
)

func (e *Env) promptCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "prompt THREAD CALL",
		Short: "Show a model call that was recorded",
		Long: "Show the prompt and the reply of a model call that ran with --record.\n\n" +
			"CALL is the id of its reply, or of the call in the output of history --json.",
		Args: takes(0, "THREAD", "CALL"),
		RunE: func(cmd *cobra.Command, args []string) error {
			t, _, err := e.storedThread(cmd.Context(), Read, args[0])
			if err != nil {
				return err
			}
			call, err := chat.Recorded(t.BlobContext(cmd.Context()), args[1])
			if errors.Is(err, heddle.ErrNotFound) {
				return fmt.Errorf("%w; only a run with --record keeps its calls", err)
			}
			if err != nil {
				return err
			}
			if e.json {
				e.stdout.object(promptJSON(call))
			} else {
				e.showPrompt(call)
			}
			return nil
		},
	}
}

func promptJSON(call chat.Recording) map[string]any {
	req := call.Request
	tools := []map[string]any{}
	for _, t := range req.Tools {
		tools = append(tools, map[string]any{"name": t.Name, "description": t.Description, "schema": t.Schema})
	}
	return map[string]any{
		"system":      req.System,
		"messages":    req.Messages,
		"tools":       tools,
		"tool_choice": req.ToolChoice,
		"schema":      req.Schema,
		"max_tokens":  req.MaxTokens,
		"temperature": req.Temperature,
		"reply":       call.Reply,
		"error":       call.Error,
	}
}

func (e *Env) showPrompt(call chat.Recording) {
	section := func(title, text string) {
		if text != "" {
			e.stdout.printf("%s:\n%s\n", title, indent(text, "  "))
		}
	}
	var tools []string
	for _, t := range call.Request.Tools {
		tools = append(tools, t.Name)
	}
	section("tools", strings.Join(tools, ", "))
	section("system", call.Request.System)
	for _, m := range call.Request.Messages {
		section(string(m.Role), messageText(m))
	}
	section("reply", messageText(call.Reply))
	section("error", call.Error)
}

// messageText returns a message's text, with a line for each call and each other block.
func messageText(m chat.Message) string {
	lines := []string{m.Text()}
	for _, b := range m.Parts() {
		if b.Type != chat.BlockText {
			lines = append(lines, "["+strings.TrimSpace(string(b.Type)+" "+b.Filename)+"]")
		}
	}
	for _, c := range m.ToolCalls {
		lines = append(lines, fmt.Sprintf("[calls %s with %s%s]", c.Name, c.Args, c.BadArgs))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
