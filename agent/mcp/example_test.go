package mcp_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/agent/mcp"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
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

//nolint:errcheck // as a program would close it
func Example() {
	ctx, command := context.Background(), []string{os.Args[0], serveFlag}
	model := heddletest.NewModel(heddletest.Call("add", `{"a": 2, "b": 3}`), heddletest.Say("It is 5."))

	client, err := mcp.Connect(ctx, mcp.Config{
		Command:       command, // a server's program and arguments; or URL, with Header or HTTPClient
		NeedsApproval: func(name string, readOnly bool) bool { return !readOnly },
	})
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()
	a := agent.New(agent.Config[agent.State]{Model: model, Tools: client.Tools()})

	graph, err := a.Compile(heddle.Config{})
	if err != nil {
		log.Fatal(err)
	}
	res, err := graph.Thread("t").Run(ctx, func(s *agent.State) { s.Messages.Append(chat.User("2+3?")) })
	fmt.Println(res.Values.Messages.At(2).Text(), err)
	// Output: {"sum":5} <nil>
}
