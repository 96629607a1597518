package heddle_test

import (
	"context"
	"fmt"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

func ExampleCommand_sends() {
	ctx := context.Background()
	b := heddle.New[Notes]("crawler")
	heddle.Worker(b, "fetch", func(_ context.Context, s *Notes, page string) error {
		s.Lines.Append("fetched " + page)
		return nil
	})
	b.Node("plan", note, heddle.MayGoto("fetch"))
	b.Edge(heddle.Start, "plan")
	thread := must(b.Compile(heddle.Config{Saver: memory.New()})).Thread("t")
	must(thread.Run(ctx, nil))

	res, err := thread.Do(ctx, heddle.Command[Notes]{Sends: []heddle.Send{{Worker: "fetch", Arg: "/about"}}})
	fmt.Println(res.Values.Lines.Slice(), err)
	// Output: [noted fetched /about] <nil>
}

func ExampleBuilder_Describe() {
	b := heddle.New[Notes]("notes")
	b.Describe("Takes notes of a meeting.")
	b.Node("work", note)
	b.Edge(heddle.Start, "work")
	fmt.Println(must(b.Compile(heddle.Config{})).Topology().Description)
	// Output: Takes notes of a meeting.
}
