package langgraph_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/langgraph"
)

type State struct {
	Log  heddle.List[string] `json:"log"`  // Annotated[list, operator.add]
	Item string              `json:"item"` // str
}

func prepare(_ context.Context, s *State) error {
	s.Log.Append("prepare")
	return nil
}

func review(ctx context.Context, s *State) error {
	answer, err := heddle.Interrupt[string](ctx, "approve", map[string]string{"question": "Approve?", "item": s.Item})
	if err != nil {
		return err
	}
	s.Log.Append("review:" + answer)
	return nil
}

// Python paused this thread at a question. Go takes the answer.
func ExampleImport() {
	ctx := context.Background()
	b := heddle.New[State]("approval")
	b.Node("prepare", prepare)
	b.Node("review", review)
	b.Edge(heddle.Start, "prepare")
	b.Edge("prepare", "review")
	graph, err := b.Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		log.Fatal(err)
	}
	file, err := os.Open("testdata/threads.jsonl")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = file.Close() }() // it was only read

	result, err := langgraph.Import(ctx, []heddle.AnyGraph{graph}, langgraph.Lines(file), langgraph.ImportOptions{IDs: []string{"interrupt"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Threads, "thread,", result.Checkpoints, "checkpoints")

	end, err := graph.Thread("interrupt").Resume(ctx, "yes")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(end.Status, end.Values.Log.Slice())
	// Output:
	// 1 thread, 3 checkpoints
	// idle [prepare review:yes]
}
