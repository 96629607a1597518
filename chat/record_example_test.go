package chat_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/store"
)

func ExampleRecord() {
	ctx, db := context.Background(), memory.New()
	items, err := store.New(db.Store(), store.Config{})
	if err != nil {
		log.Fatal(err)
	}
	a := agent.New(agent.Config[agent.State]{Model: heddletest.NewModel(heddletest.Say("Hello.")), Prompt: "Be brief."})
	graph, err := a.Compile(heddle.Config{Saver: db, Store: items, Middleware: []heddle.Middleware{chat.Record}})
	if err != nil {
		log.Fatal(err)
	}
	thread := graph.Thread("t")
	res, err := thread.Run(ctx, func(s *agent.State) { s.Messages.Append(chat.User("Hi")) })
	if err != nil {
		log.Fatal(err)
	}
	reply, _ := res.Values.Messages.Last()
	call, err := chat.Recorded(thread.BlobContext(ctx), reply.ID)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(call.Request.System, call.Request.Messages[0].Text(), call.Reply.Text())
	// Output: Be brief. Hi Hello.
}
