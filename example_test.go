package heddle_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

// Examples use must(value, err) and check(err), which panic on an error, to stay short.

func check(err error) { must(0, err) }

type Notes struct {
	Lines heddle.List[string] `json:"lines"`
}

// oneNode compiles a graph with one node, on a new in-memory Saver.
func oneNode(fn func(context.Context, *Notes) error, opts ...heddle.NodeOption) *heddle.Graph[Notes] {
	b := heddle.New[Notes]("notes")
	b.Node("work", fn, opts...)
	b.Edge(heddle.Start, "work")
	return must(b.Compile(heddle.Config{Saver: memory.New()}))
}

func note(_ context.Context, s *Notes) error {
	s.Lines.Append("noted")
	return nil
}

func Example() {
	type State struct {
		Steps heddle.List[string] `json:"steps"`
		Cost  heddle.Sum[int]     `json:"cost"`
	}
	work := func(ctx context.Context, s *State) error {
		s.Steps.Append(heddle.Info(ctx).Node)
		s.Cost.Add(2)
		return nil
	}
	b := heddle.New[State]("diamond")
	b.Node("left", work)
	b.Node("right", work)
	b.Node("merge", work)
	b.Edge(heddle.Start, "left")
	b.Edge(heddle.Start, "right")
	b.Join([]string{"left", "right"}, "merge")

	graph, err := b.Compile(heddle.Config{Saver: memory.New()})
	check(err)
	result, err := graph.Thread("t").Run(context.Background(), nil)
	check(err)
	fmt.Println(result.Values.Steps.Slice(), result.Values.Cost.Get())
	// Output: [left right merge] 6
}

func ExampleBuilder_Compile() {
	b := heddle.New[struct{ Tags []string }]("broken")
	b.Edge(heddle.Start, "write")
	_, err := b.Compile(heddle.Config{})
	fmt.Println(err)
	// Output:
	// compile graph "broken":
	// state field Tags: a plain []string would be shared between tasks; use heddle.List[string] or heddle.Value[[]string]
	// the edge "__start__" -> "write" leads to unknown node "write"; there are none
}

func ExampleBuilder_Route() {
	type State struct{ N int }
	b := heddle.New[State]("count")
	b.Node("add", func(_ context.Context, s *State) error { s.N++; return nil })
	b.Edge(heddle.Start, "add")
	b.Route("add", func(_ context.Context, s *State) (string, error) {
		if s.N < 3 {
			return "add", nil
		}
		return heddle.End, nil
	}, "add", heddle.End)
	fmt.Println(must(must(b.Compile(heddle.Config{})).Thread("t").Run(context.Background(), nil)).Values.N)
	// Output: 3
}

type Longest string

func (l Longest) Reduce(other Longest) Longest {
	if len(other) > len(l) {
		return other
	}
	return l
}

func ExampleReduced() {
	var best heddle.Reduced[Longest] // outside a run, an ordinary container
	best.Add("loom")
	best.Add("heddle")
	best.Add("warp")
	fmt.Println(best.Get())
	// Output: heddle
}

func ExampleObject() {
	var profile heddle.Object
	profile.Merge(map[string]any{"likes": map[string]any{"tea": true}, "city": "Oslo"})
	profile.Merge(map[string]any{"likes": map[string]any{"jazz": true}, "city": nil})
	fmt.Printf("%s\n", must(profile.MarshalJSON()))
	// Output: {"likes":{"jazz":true,"tea":true}}
}

// charge stands in for a payment service that takes idempotency keys.
func charge(_ context.Context, cents int, _ string) (receipt string, err error) {
	fmt.Println("charging", cents)
	return "receipt-1", nil
}

func ExampleOnce() {
	graph := oneNode(func(ctx context.Context, _ *Notes) error {
		receipt, err := heddle.Once(ctx, "charge", func(ctx context.Context, key string) (string, error) {
			return charge(ctx, 4500, key)
		})
		if err != nil {
			return err
		}
		if heddle.Info(ctx).Attempt == 1 {
			return errors.New("the mail server is down")
		}
		fmt.Println("mailing", receipt)
		return nil
	}, heddle.Attempts(2), heddle.Backoff(time.Millisecond, time.Second))
	must(graph.Thread("t").Run(context.Background(), nil))
	// Output:
	// charging 4500
	// mailing receipt-1
}

func ExampleOncePerThread() {
	thread := oneNode(func(ctx context.Context, _ *Notes) error {
		_, err := heddle.OncePerThread(ctx, "welcome", func(context.Context, string) (int, error) { return fmt.Println("welcome") })
		return err
	}).Thread("t")
	must(thread.Run(context.Background(), nil))
	must(thread.Run(context.Background(), nil))
	// Output: welcome
}

func ExampleSleep() {
	graph := oneNode(func(ctx context.Context, _ *Notes) error { return heddle.Sleep(ctx, "follow up", 72*time.Hour) })
	fmt.Println(must(graph.Thread("t").Run(context.Background(), nil)).Status) // Recover wakes it
	// Output: sleeping
}

func ExampleInterruptWithin() {
	graph := oneNode(func(ctx context.Context, _ *Notes) error {
		_, err := heddle.InterruptWithin(ctx, "approve", "Ship it?", 24*time.Hour, false)
		return err
	})
	question := must(graph.Thread("t").Run(context.Background(), nil)).Interrupts[0]
	fmt.Printf("%s takes %s, or else %s\n", question.Value, question.Schema, question.Default)
	// Output: "Ship it?" takes {"type":"boolean"}, or else false
}

func ExampleBreakBefore() {
	ctx, thread := context.Background(), oneNode(note).Thread("t")
	fmt.Println(must(thread.Run(ctx, nil, heddle.BreakBefore("work"))).Next)
	fmt.Println(must(thread.Continue(ctx)).Values.Lines.Slice())
	// Output:
	// [work]
	// [noted]
}

func ExampleRequestKey() {
	ctx, thread := context.Background(), oneNode(note).Thread("t")
	input := func(s *Notes) { s.Lines.Append("flowers") }
	for range 2 { // a client that sends its request again
		result, err := thread.Run(ctx, input, heddle.RequestKey("request-1"))
		check(err)
		fmt.Println(result.Values.Lines.Slice())
	}
	// Output:
	// [flowers noted]
	// [flowers noted]
}

func ExampleSettingsOf() {
	type Settings struct{ Tenant string }
	work := func(ctx context.Context, _ *Notes) error {
		settings, err := heddle.SettingsOf[Settings](ctx)
		fmt.Println(settings.Tenant)
		return err
	}
	ctx, thread := context.Background(), oneNode(work).Thread("t")
	_, err := thread.Run(ctx, nil, heddle.Settings(Settings{Tenant: "acme"}), heddle.Durability(heddle.Async))
	check(err)
	// Output: acme
}

func ExampleThread_Stream() {
	graph := oneNode(func(ctx context.Context, s *Notes) error {
		heddle.Emit(ctx, "half way")
		return note(ctx, s)
	})
	ctx, thread := context.Background(), graph.Thread("t")
	cmd := heddle.Command[Notes]{Input: func(s *Notes) { s.Lines.Append("hello") }}
	for event, err := range thread.Stream(ctx, cmd, heddle.EventCustom|heddle.EventUpdate) {
		check(err)
		switch event.Kind {
		case heddle.EventCustom:
			fmt.Println(event.Data)
		case heddle.EventUpdate:
			op := event.Task.Result.Ops[0]
			fmt.Printf("%s: %s %s %s\n", event.Task.Node, op.Field, op.Verb, op.Value)
		case heddle.EventDone:
			fmt.Println(event.Result.Status)
		}
	}
	// Output:
	// half way
	// work: lines append ["noted"]
	// idle
}

func ExampleThread_Cancel() {
	graph := oneNode(func(ctx context.Context, _ *Notes) error { <-ctx.Done(); return ctx.Err() })
	ctx, thread := context.Background(), graph.Thread("t")
	must(thread.Start(ctx, heddle.Command[Notes]{Input: func(*Notes) {}}))
	fmt.Println(thread.Cancel(ctx), must(thread.State(ctx)).Status)
	// Output: <nil> interrupted
}

func ExampleThread_Rollback() {
	ctx, thread := context.Background(), oneNode(note).Thread("t")
	must(thread.Run(ctx, nil))
	second := must(thread.Run(ctx, nil))
	fmt.Println(thread.Rollback(ctx, second.Run), must(thread.State(ctx)).Values.Lines.Len())
	// Output: <nil> 1
}

// A service recovers runs for as long as it lives, and hands its own over when it stops.
func ExampleRecover() {
	graph := oneNode(note)
	ctx, stop := context.WithCancel(context.Background())
	recovering := make(chan error)
	go func() { recovering <- heddle.Recover(ctx, graph) }()

	thread := graph.Thread("t")
	must(thread.Start(ctx, heddle.Command[Notes]{Input: func(s *Notes) { s.Lines.Append("accepted") }}))
	fmt.Println(must(thread.Wait(ctx)).Values.Lines.Slice())

	// When the process is told to stop:
	err := graph.Shutdown(ctx)
	check(err)
	stop()
	err = <-recovering
	fmt.Println(err)
	// Output:
	// [accepted noted]
	// <nil>
}

func ExampleMiddleware() {
	logNodes := func(ctx context.Context, next func(context.Context) error) error {
		fmt.Println("running", heddle.Info(ctx).Node)
		return next(ctx)
	}
	b := heddle.New[Notes]("notes")
	b.Node("work", note)
	b.Edge(heddle.Start, "work")
	graph := must(b.Compile(heddle.Config{Middleware: []heddle.Middleware{logNodes}}))
	must(graph.Thread("t").Run(context.Background(), nil))
	// Output: running work
}

func ExampleGraph_Untyped() {
	graph := oneNode(note).Untyped()
	result := must(graph.Thread("t").Run(context.Background(), heddle.FromJSON([]byte(`{"lines":["hello"]}`))))
	fmt.Printf("%s\n", result.Values)
	// Output: {"lines":["hello","noted"]}
}

func ExampleTopology_Mermaid() {
	fmt.Print(oneNode(note).Topology().Mermaid())
	// Output:
	// flowchart TD
	//   n1(["start"])
	//   n2["work"]
	//   n3(["end"])
	//   n1 --> n2
	//   n2 --> n3
}

func ExampleStorage_Threads() {
	ctx, storage := context.Background(), must(heddle.NewStorage(heddle.Config{Saver: memory.New()}))
	for id, plan := range map[string]string{"a": "free", "b": "paid"} {
		if err := storage.Thread(id).Create(ctx, map[string]any{"plan": plan}); err != nil {
			panic(err)
		}
	}
	for info, err := range storage.Threads(ctx, heddle.ThreadQuery{Metadata: map[string]any{"plan": "paid"}}) {
		fmt.Println(must(info, err).ID)
	}
	// Output: b
}
