package mcp_test

import (
	"fmt"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/heddle/heddle/agent/mcp"
	"github.com/heddle/heddle/internal/test/proof/memcap"
)

func TestLimitOnToolsFromBothSides(t *testing.T) {
	if !memcap.Enter(t, 256<<20) {
		return
	}
	offering := func(n int) mcp.Config {
		server := sdk.NewServer(&sdk.Implementation{Name: "many", Version: "1"}, &sdk.ServerOptions{PageSize: 300})
		for i := range n {
			server.AddTool(&sdk.Tool{Name: fmt.Sprint("t", i), InputSchema: map[string]any{"type": "object"}}, nil)
		}
		return serve(t, handler(server, true))
	}
	if n := len(connect(t, offering(1000)).Tools()); n != 1000 {
		t.Errorf("%d tools were listed", n)
	}
	_, err := mcp.Connect(t.Context(), offering(1001))
	expect(t, err, "more than 1000 tools")
}
