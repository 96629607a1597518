// An agent uses the tools of an MCP server. So that it runs offline, the program
// serves one itself; mcp.Config{Command: ...} would start one on stdio instead.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/agent/mcp"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

func run(ctx context.Context, url string) (err error) {
	client, err := mcp.Connect(ctx, mcp.Config{URL: url})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, client.Close()) }()

	model := heddletest.NewModel(heddletest.Call("stock", product{"lamp"}), heddletest.Say("Yes, we have 12."))
	graph, err := agent.New(agent.Config[agent.State]{Model: model, Tools: client.Tools()}).Compile(heddle.Config{})
	if err != nil {
		return err
	}
	res, err := graph.Thread("ann").Run(ctx, func(s *agent.State) { s.Messages.Append(chat.User("Any lamps left?")) })
	if err != nil {
		return err
	}
	result := res.Values.Messages.At(2)
	fmt.Printf("%s: %s\n%s\n", result.Name, result.Text(), res.Values.Answer())
	return nil
}

type product struct {
	Name string `json:"name"`
}

func warehouse() http.Handler {
	server := sdk.NewServer(&sdk.Implementation{Name: "warehouse", Version: "1"}, nil)
	sdk.AddTool(server, &sdk.Tool{Name: "stock", Description: "Counts a product."},
		func(_ context.Context, _ *sdk.CallToolRequest, p product) (*sdk.CallToolResult, map[string]int, error) {
			return nil, map[string]int{p.Name: 12}, nil
		})
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, nil)
}

func main() {
	server := httptest.NewServer(warehouse())
	defer server.Close()
	if err := run(context.Background(), server.URL); err != nil {
		log.Fatal(err)
	}
}
