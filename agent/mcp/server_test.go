package mcp_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// serveFlag makes the test binary an MCP server on stdio.
const serveFlag = "-serve-mcp"

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == serveFlag {
		if err := newServer(nil).Run(context.Background(), &sdk.StdioTransport{}); err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
		os.Exit(0)
	}
	if len(os.Args) > 2 && os.Args[1] == mannerFlag {
		serveByHand(os.Args[2])
		os.Exit(0)
	}
	os.Exit(m.Run())
}

type (
	pair struct {
		A int `json:"a"`
		B int `json:"b"`
	}
	total struct {
		Sum int `json:"sum"`
	}
)

func text(s string) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: s}}}
}

// newServer lists its tools over several pages. Its "wait" reports to waiting.
func newServer(waiting chan<- string) *sdk.Server {
	server := sdk.NewServer(&sdk.Implementation{Name: "test", Version: "1"}, &sdk.ServerOptions{PageSize: 3})
	sdk.AddTool(server, &sdk.Tool{Name: "add", Description: "Adds.", Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true}},
		func(_ context.Context, _ *sdk.CallToolRequest, p pair) (*sdk.CallToolResult, total, error) {
			return nil, total{p.A + p.B}, nil
		})
	add := func(name string, handler sdk.ToolHandler) {
		server.AddTool(&sdk.Tool{Name: name, InputSchema: map[string]any{"type": "object"}}, handler)
	}
	for _, name := range []string{"say.name", "say_name", "files.read", strings.Repeat("n", 100)} {
		add(name, func(_ context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			return text(name + string(req.Params.Arguments)), nil
		})
	}
	add("fail", func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		result := text("out of stock")
		result.IsError = true
		return result, nil
	})
	add("break", func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return nil, errors.New("protocol trouble")
	})
	add("media", func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return &sdk.CallToolResult{Content: []sdk.Content{
			&sdk.ImageContent{MIMEType: "image/png", Data: []byte("GIF89a")},
			&sdk.ImageContent{MIMEType: "image/png"},
			&sdk.ImageContent{MIMEType: "image/gif", Data: append([]byte("GIF89a"), make([]byte, 4<<20)...)},
			&sdk.AudioContent{MIMEType: "audio/wav", Data: []byte("wav")},
			&sdk.ResourceLink{Name: "map", URI: "file:///map"},
			&sdk.EmbeddedResource{Resource: &sdk.ResourceContents{URI: "file:///a", Text: "alpha"}},
			&sdk.EmbeddedResource{Resource: &sdk.ResourceContents{URI: "file:///b", MIMEType: "application/pdf", Blob: []byte("%PDF-")}},
		}}, nil
	})
	add("process", func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return text(fmt.Sprint(os.Getpid(), " ", os.Getenv("GREETING"))), nil
	})
	add("exit", func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		os.Exit(3)
		return nil, nil
	})
	add("wait", func(ctx context.Context, _ *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		waiting <- "started"
		<-ctx.Done()
		waiting <- "cancelled"
		return nil, ctx.Err()
	})
	return server
}
