package mcp

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/outbound"
	"github.com/heddle/heddle/internal/suggest"
)

const (
	maxTools     = 1000
	maxNameBytes = 64
	// In base64 this is 5 MiB, the least that a provider allows.
	maxImageBytes = 5 << 20 / 4 * 3
)

// list pages by itself, since the SDK's iterator follows a cursor in circles. A
// tool comes twice if the list changes between pages.
func (s *session) list(ctx context.Context) (listed []*sdk.Tool, _ error) {
	names := map[string]bool{}
	cursors := map[string]bool{}
	for cursor := ""; !cursors[cursor] && len(cursors) < maxTools; {
		cursors[cursor] = true
		page, err := s.ListTools(ctx, &sdk.ListToolsParams{Cursor: cursor})
		if err != nil {
			return nil, outbound.WithoutURL(err)
		}
		for _, t := range page.Tools {
			if !names[t.Name] {
				names[t.Name] = true
				listed = append(listed, t)
			}
		}
		if len(listed) > maxTools {
			return nil, fmt.Errorf("it has more than %d tools; have it offer fewer", maxTools)
		}
		cursor = page.NextCursor
		if cursor == "" {
			return listed, nil
		}
	}
	return nil, errors.New("its pages never end; have it leave nextCursor out of the last")
}

// choose returns those of the listed tools that the Config asks for.
func (c *Client) choose(listed []*sdk.Tool) ([]agent.Tool, error) {
	var names []string
	spellings := map[string]int{}
	for _, t := range listed {
		names = append(names, t.Name)
		spellings[plain(c.cfg.Prefix+t.Name)]++
	}
	for _, name := range c.cfg.Only {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("it has no tool %q; %s", name, suggest.Hint(name, names))
		}
	}
	var tools []agent.Tool
	for _, t := range listed {
		if len(c.cfg.Only) > 0 && !slices.Contains(c.cfg.Only, t.Name) {
			continue
		}
		tool, err := c.tool(modelName(c.cfg.Prefix+t.Name, spellings), t)
		if err != nil {
			return nil, fmt.Errorf("tool %.80q: %w", t.Name, err)
		}
		tools = append(tools, tool)
	}
	return tools, nil
}

var unfitForModels = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

func plain(name string) string { return unfitForModels.ReplaceAllString(name, "_") }

// modelName does not depend on the order of the list, since threads store it.
func modelName(original string, spellings map[string]int) string {
	name := plain(original)
	if name != "" && len(name) <= maxNameBytes && (name == original || spellings[name] == 1) {
		return name
	}
	sum := sha256.Sum256([]byte(original))
	return fmt.Sprintf("%.*s_%x", maxNameBytes-9, name, sum[:4])
}

func (c *Client) tool(name string, t *sdk.Tool) (agent.Tool, error) {
	// Arguments are always an object, though some servers leave that unsaid.
	fields := map[string]any{}
	if given, ok := t.InputSchema.(map[string]any); ok {
		maps.Copy(fields, given)
	}
	fields["type"] = "object"
	schema, err := json.Marshal(fields)
	if err != nil {
		return agent.Tool{}, err
	}
	tool := agent.NewTool(chat.Tool{Name: name, Description: t.Description, Schema: schema},
		func(ctx context.Context, call chat.ToolCall) (chat.Message, error) {
			result, err := c.call(ctx, &sdk.CallToolParams{Name: t.Name, Arguments: call.Args})
			if err != nil {
				return chat.Message{}, err
			}
			return messageOf(result)
		})
	if c.cfg.NeedsApproval != nil && c.cfg.NeedsApproval(t.Name, t.Annotations != nil && t.Annotations.ReadOnlyHint) {
		tool = tool.WithApproval()
	}
	return tool, nil
}

func messageOf(result *sdk.CallToolResult) (m chat.Message, err error) {
	var texts []string
	for _, content := range result.Content {
		if block := blockOf(content); block.Type == chat.BlockText {
			texts = append(texts, block.Text)
		} else {
			m.Blocks = append(m.Blocks, block)
		}
	}
	if result.StructuredContent != nil {
		m.Artifact, err = json.Marshal(result.StructuredContent)
		if err != nil {
			return m, fmt.Errorf("the tool ran, but its structured result is unreadable: %w", err)
		}
		if len(texts) == 0 {
			texts = []string{string(m.Artifact)}
		}
	}
	m.Content = strings.Join(texts, "\n")
	m.IsError = result.IsError
	return m, nil
}

func blockOf(content sdk.Content) chat.Block {
	switch c := content.(type) {
	case *sdk.TextContent:
		return chat.Text(c.Text)
	case *sdk.ImageContent:
		return binary("", c.MIMEType, c.Data)
	case *sdk.AudioContent:
		return binary("", c.MIMEType, c.Data)
	case *sdk.ResourceLink:
		return chat.Text(strings.TrimSpace(fmt.Sprintf("[%s](%s) %s", c.Name, c.URI, c.Description)))
	case *sdk.EmbeddedResource:
		if r := c.Resource; r != nil && len(r.Blob) > 0 {
			return binary(r.URI, r.MIMEType, r.Blob)
		} else if r != nil {
			return chat.Text(r.URI + ":\n" + r.Text)
		}
	}
	return chat.Text("[content of an unknown kind, not shown]")
}

// binary keeps only what providers take. Anything else would stay in the thread
// and have every later request rejected.
func binary(name, mimeType string, data []byte) chat.Block {
	// Providers check the type against the data, so the server's word will not do.
	switch found := http.DetectContentType(data); found {
	case "image/png", "image/jpeg", "image/gif", "image/webp":
		if len(data) <= maxImageBytes {
			return chat.Image(found, data)
		}
	case "application/pdf":
		return chat.File(name, found, data)
	}
	return chat.Text(strings.TrimSpace(fmt.Sprintf("%s [%d bytes of %s, not shown]", name, len(data), mimeType)))
}
