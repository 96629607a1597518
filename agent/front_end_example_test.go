package agent_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

func Example_frontEndTools() {
	ctx := context.Background()
	model := heddletest.NewModel(heddletest.Call("pick_colour", "{}"), heddletest.Say("Teal it is."))
	graph, err := agent.New(agent.Config[agent.State]{Model: model}).Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		log.Fatal(err)
	}
	thread := graph.Thread("t")

	offer := heddle.Settings(map[string]any{agent.FrontEndToolsKey: []map[string]any{
		{"name": "pick_colour", "description": "Shows the user a colour picker."},
	}})
	res, err := thread.Run(ctx, func(s *agent.State) { s.Messages.Append(chat.User("Paint it.")) }, offer)
	if err != nil {
		log.Fatal(err)
	}
	reply, _ := res.Values.Messages.Last()
	result := chat.ToolResult(reply.ToolCalls[0], "teal")
	res, err = thread.Run(ctx, func(s *agent.State) { s.Messages.Append(result) }, offer)

	reply, _ = res.Values.Messages.Last()
	fmt.Println(reply.Text(), err)
	// Output: Teal it is. <nil>
}
