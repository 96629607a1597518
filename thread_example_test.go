package heddle_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

func askName(ctx context.Context, s *Notes) error {
	name, err := heddle.Interrupt[string](ctx, "name", "Who is it for?")
	if err != nil {
		return err
	}
	s.Lines.Append("for " + name)
	return nil
}

func ExampleInterrupt() {
	ctx, graph := context.Background(), oneNode(askName)

	thread := graph.Thread("note-1")
	result, err := thread.Run(ctx, func(s *Notes) { s.Lines.Append("flowers") })
	check(err)
	if result.Status == heddle.StatusInterrupted {
		fmt.Printf("%s\n", result.Interrupts[0].Value)
	}
	result, err = thread.Resume(ctx, "Ann") // later, in any process
	check(err)
	fmt.Println(result.Values.Lines.Slice())

	_, err = thread.Resume(ctx, "Bob")
	fmt.Println(errors.Is(err, heddle.ErrAnswer))
	// Output:
	// "Who is it for?"
	// [flowers for Ann]
	// true
}

func ExampleAnswers() {
	b := heddle.New[Notes]("gifts")
	for _, node := range []string{"book", "cake"} {
		b.Node(node, askName)
		b.Edge(heddle.Start, node)
	}
	ctx, thread := context.Background(), must(b.Compile(heddle.Config{Saver: memory.New()})).Thread("t")
	waiting := must(thread.Run(ctx, nil)).Interrupts
	result := must(thread.Resume(ctx, heddle.Answers{waiting[1].ID: "Ann"}))
	fmt.Println(result.Values.Lines.Slice(), "and", result.Interrupts[0].Node, "still waits")
	// Output: [for Ann] and book still waits
}

func ExampleHistoryQuery() {
	ctx, thread := context.Background(), oneNode(note).Thread("t")
	for _, user := range []string{"ann", "bob", "ann"} {
		must(thread.Run(ctx, nil, heddle.Metadata(map[string]any{"user": user})))
	}
	byAnn := heddle.HistoryQuery{Writer: "work", Metadata: map[string]any{"user": "ann"}}
	for snapshot, err := range thread.History(ctx, byAnn) {
		check(err)
		fmt.Println(snapshot.Step, snapshot.Values.Lines.Slice())
	}
	// Output:
	// 7 [noted noted noted]
	// 1 [noted]
}

func ExampleThread_At() {
	ctx, thread := context.Background(), oneNode(askName).Thread("t")
	paused, err := thread.Run(ctx, nil)
	check(err)
	first, err := thread.Resume(ctx, "Ann")
	check(err)
	second, err := thread.At(paused.Checkpoint).Resume(ctx, "Bob") // a fork
	check(err)
	fmt.Println(second.Values.Lines.Slice(), must(thread.At(first.Checkpoint).State(ctx)).Values.Lines.Slice())
	// Output: [for Bob] [for Ann]
}

func ExampleThread_History() {
	ctx, thread := context.Background(), oneNode(note).Thread("t")
	must(thread.Run(ctx, nil))
	for snapshot, err := range thread.History(ctx, heddle.HistoryQuery{Limit: 2}) {
		check(err)
		fmt.Println(snapshot.Step, snapshot.Values.Lines.Slice(), snapshot.Next)
	}
	// Output:
	// 1 [noted] []
	// 0 [] [work]
}

func ExampleThread_Update() {
	b := heddle.New[Notes]("notes")
	b.Node("draft", note)
	b.Node("send", note)
	b.Edge(heddle.Start, "draft")
	b.Edge("draft", "send")
	ctx, thread := context.Background(), must(b.Compile(heddle.Config{Saver: memory.New()})).Thread("t")

	_, err := thread.Run(ctx, nil, heddle.BreakBefore("send"))
	check(err)
	_, err = thread.Update(ctx, func(s *Notes) { s.Lines.Append("checked") })
	check(err)
	result, err := thread.Continue(ctx)
	check(err)
	fmt.Println(result.Values.Lines.Slice())
	// Output: [noted checked noted]
}

func ExampleThread_UpdateAs() {
	ctx, thread := context.Background(), oneNode(askName).Thread("t")
	must(thread.Run(ctx, nil))
	// The edit stands in for the node that waits, which then never runs.
	result := must(thread.UpdateAs(ctx, []heddle.Edit[Notes]{{As: "work", Write: func(s *Notes) { s.Lines.Append("for nobody") }}}))
	fmt.Println(result.Values.Lines.Slice(), len(result.Interrupts), result.Next)
	// Output: [for nobody] 0 []
}

func ExampleThread_Copy() {
	ctx, graph := context.Background(), oneNode(note)
	must(graph.Thread("original").Run(ctx, nil))
	check(graph.Thread("original").Copy(ctx, "copy"))
	fmt.Println(must(graph.Thread("copy").Run(ctx, nil)).Values.Lines.Len(), must(graph.Thread("original").State(ctx)).Values.Lines.Len())
	// Output: 2 1
}

// A run that Start begins outlives the request that brought it.
func ExampleThread_Start() {
	hungUp := make(chan struct{})
	thread := oneNode(func(ctx context.Context, s *Notes) error {
		<-hungUp
		return errors.Join(ctx.Err(), note(ctx, s))
	}).Thread("t")

	ctx := context.Background()
	requestCtx, hangUp := context.WithCancel(ctx)
	input := func(s *Notes) { s.Lines.Append("flowers") }
	_, err := thread.Start(requestCtx, heddle.Command[Notes]{Input: input})
	check(err)
	hangUp()
	close(hungUp)
	snapshot, err := thread.Wait(ctx)
	check(err)
	fmt.Println(snapshot.Values.Lines.Slice())
	// Output: [flowers noted]
}

// An inbox: every question that waits, across threads.
func ExampleStorage_Threads_inbox() {
	ctx, cfg := context.Background(), heddle.Config{Saver: memory.New()}
	b := heddle.New[Notes]("gifts")
	b.Node("ask", askName)
	b.Edge(heddle.Start, "ask")
	graph := must(b.Compile(cfg))
	must(graph.Thread("answered").Run(ctx, nil))
	must(graph.Thread("answered").Resume(ctx, "Ann"))
	must(graph.Thread("waiting").Run(ctx, nil))

	storage, err := heddle.NewStorage(cfg) // the Config that the graph was compiled with
	check(err)
	for info, err := range storage.Threads(ctx, heddle.ThreadQuery{Pause: heddle.PauseQuestion}) {
		check(err)
		state, err := storage.Thread(info.ID).State(ctx)
		check(err)
		for _, question := range state.Interrupts {
			fmt.Printf("%s: %s\n", info.ID, question.Value)
		}
	}
	// Output: waiting: "Who is it for?"
}

func TestASleepInFakeTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		graph := oneNode(func(ctx context.Context, _ *Notes) error { return heddle.Sleep(ctx, "follow up", 72*time.Hour) })
		must(graph.Thread("t").Run(t.Context(), nil))

		time.Sleep(72 * time.Hour) // returns at once
		for _, err := range heddle.RecoverOnce(t.Context(), graph) {
			if err != nil {
				t.Fatal(err)
			}
		}
		if status := must(graph.Thread("t").State(t.Context())).Status; status != heddle.StatusIdle {
			t.Errorf("the thread is %s", status)
		}
	})
}
