package mcp_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/heddle/heddle/agent/mcp"
)

func ExampleConnect() {
	client, err := mcp.Connect(context.Background(), mcp.Config{
		Command:       []string{os.Args[0], serveFlag}, // any MCP server's command line
		Only:          []string{"add", "files.read"},
		Prefix:        "office_",
		NeedsApproval: func(_ string, readOnly bool) bool { return !readOnly },
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, tool := range client.Tools() { // these go into agent.Config.Tools
		fmt.Println(tool.Name())
	}
	if err := client.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// office_add
	// office_files_read
}
