package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/toolcall"
)

// FrontEndToolsKey is the key of a run's settings that lists the tools of its caller, each
// with a name, a description and its parameters' JSON Schema. The agent offers them beside
// its own. When the model calls one, the run ends, and the caller sends the result as new input.
const FrontEndToolsKey = "front_end_tools"

// maxFrontEndTools is the most that providers take in one request.
const maxFrontEndTools = 128

// frontEndTools returns the caller's tools, less those that have the name of one of the agent's.
// A specialist has none, since its calls never reach the caller.
func (m *member[S]) frontEndTools(ctx context.Context, s *State) ([]chat.Tool, error) {
	settings, err := heddle.SettingsOf[json.RawMessage](ctx)
	if err != nil || s.AgentCaller.Get() != nil {
		return nil, err
	}
	listed := gjson.GetBytes(settings, FrontEndToolsKey).Array()
	if len(listed) > maxFrontEndTools {
		return nil, heddle.Permanent(fmt.Errorf("the front end has %d tools, and the limit is %d", len(listed), maxFrontEndTools))
	}
	var tools []chat.Tool
	for _, entry := range listed {
		tool, err := readFrontEndTool(entry)
		if err != nil {
			return nil, heddle.Permanent(fmt.Errorf("the front end's tool %.80q: %w", tool.Name, err))
		}
		_, own := m.tools[tool.Name]
		if !own && !hasTool(tools, tool.Name) {
			tools = append(tools, tool)
		}
	}
	return tools, nil
}

// readFrontEndTool takes AG-UI's form, and OpenAI's, which wraps that.
func readFrontEndTool(entry gjson.Result) (chat.Tool, error) {
	if wrapped := entry.Get("function"); wrapped.IsObject() {
		entry = wrapped
	}
	tool := chat.Tool{Name: entry.Get("name").Str, Description: entry.Get("description").Str}
	tool.Schema = json.RawMessage(`{"type":"object","properties":{}}`)
	if parameters := entry.Get("parameters"); len(parameters.Map()) > 0 {
		tool.Schema = json.RawMessage(parameters.Raw)
	}
	if !toolcall.ValidName(tool.Name) {
		return tool, errName
	}
	if kind := gjson.GetBytes(tool.Schema, "type").Str; cmp.Or(kind, "object") != "object" {
		return tool, fmt.Errorf(`its parameters have the type %.40q; give them "type": "object"`, kind)
	}
	return tool, nil
}

func hasTool(tools []chat.Tool, name string) bool {
	return slices.ContainsFunc(tools, func(t chat.Tool) bool { return t.Name == name })
}

// calledAmong names those of some tools that a reply calls, unless they were withheld.
func calledAmong(tools []chat.Tool, reply chat.Message, hidden []string) (names []string) {
	for _, call := range reply.ToolCalls {
		if hasTool(tools, call.Name) && !slices.Contains(hidden, call.Name) {
			names = append(names, call.Name)
		}
	}
	return names
}

// awaitsFrontEnd reports whether the model must wait for a result from the caller.
// A new message from the user ends the wait, and that call then counts as cancelled.
func awaitsFrontEnd(s *State, l loop) bool {
	if len(l.FrontEnd) == 0 {
		return false
	}
	last, _ := s.Messages.Last()
	if last.Role != chat.RoleTool && last.Role != chat.RoleAssistant {
		return false
	}
	return slices.ContainsFunc(openCalls(s.Messages), func(call chat.ToolCall) bool { return slices.Contains(l.FrontEnd, call.Name) })
}
