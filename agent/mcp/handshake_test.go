package mcp_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/agent/mcp"
)

// mannerFlag makes the test binary a server of MCP 2025-06-18. The next argument is
// what it does with a method that it does not know.
const mannerFlag = "-serve-older-mcp"

func serveByHand(manner string) {
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		request := gjson.Parse(in.Text())
		answer := func(fields string) { fmt.Printf(`{"jsonrpc":"2.0","id":%s,%s}`+"\n", request.Get("id").Raw, fields) }
		switch method := request.Get("method").Str; {
		case !request.Get("id").Exists():
		case method == "initialize":
			answer(`"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"old","version":"1"}}`)
		case method == "tools/list":
			answer(`"result":{"tools":[{"name":"f","inputSchema":{"type":"object"}}]}`)
		case method == "tools/call":
			answer(`"result":{"content":[{"type":"text","text":"done"}]}`)
		case manner == "exits":
			os.Exit(1)
		case manner == "refuses":
			answer(`"error":{"code":-32601,"message":"Method not found"}`)
		}
	}
}

func TestOlderServersOnStdioConnect(t *testing.T) {
	t.Parallel()
	for _, manner := range []string{"refuses", "exits", "keeps-silent"} {
		t.Run(manner, func(t *testing.T) {
			t.Parallel()
			client := connect(t, mcp.Config{Command: []string{must(os.Executable()), mannerFlag, manner}, Stderr: io.Discard})
			expect(t, outcome(call(t, client, "f", "{}")), "false done")
		})
	}
}
