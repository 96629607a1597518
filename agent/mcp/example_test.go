package mcp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http/httptest"
	"os"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/agent/mcp"
	"github.com/heddle/heddle/backend/memory"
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

func ExampleElicitation() {
	ctx := context.Background()
	web := httptest.NewServer(handler(bookingServer(func() string { return "Which seat?" }), true))
	defer web.Close()

	client, err := mcp.Connect(ctx, mcp.Config{URL: web.URL, Elicit: true})
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close() //nolint:errcheck // as a program would close it
	model := heddletest.NewModel(heddletest.Call("book", "{}"), heddletest.Say("Booked."))
	graph, err := agent.New(agent.Config[agent.State]{Model: model, Tools: client.Tools()}).Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		log.Fatal(err)
	}
	thread := graph.Thread("t")
	res, err := thread.Run(ctx, func(s *agent.State) { s.Messages.Append(chat.User("Book a flight.")) })
	if err != nil {
		log.Fatal(err)
	}
	var asked mcp.Elicitation
	if err := json.Unmarshal(res.Interrupts[0].Value, &asked); err != nil {
		log.Fatal(err)
	}
	fmt.Println(asked.Tool, "asks:", asked.Message)

	res, err = thread.Resume(ctx, map[string]any{"seat": "12A"})
	fmt.Println(res.Values.Messages.At(2).Text(), err)
	// Output:
	// book asks: Which seat?
	// accept map[seat:12A] <nil>
}
