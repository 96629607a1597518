package heddle_test

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

func ExampleWorker() {
	type State struct {
		Texts heddle.List[string] `json:"texts"`
		Words heddle.Sum[int]     `json:"words"`
	}
	b := heddle.New[State]("words")
	count := heddle.Worker(b, "count", func(_ context.Context, s *State, text string) error {
		s.Words.Add(len(strings.Fields(text)))
		return nil
	})
	b.Route(heddle.Start, func(ctx context.Context, s *State) (string, error) {
		for _, text := range s.Texts.All() {
			if err := count.Send(ctx, text); err != nil {
				return "", err
			}
		}
		return "report", nil
	}, count.Name(), "report")
	b.Node("report", func(_ context.Context, s *State) error {
		fmt.Println(s.Words.Get(), "words")
		return nil
	}, heddle.Defer()) // waits for the workers

	thread := must(b.Compile(heddle.Config{})).Thread("t")
	must(thread.Run(context.Background(), func(s *State) { s.Texts.Append("one two", "three") }))
	// Output: 3 words
}

func ExampleGoto() {
	b := heddle.New[Notes]("notes")
	b.Node("work", func(ctx context.Context, s *Notes) error {
		s.Lines.Append("again")
		if s.Lines.Len() < 2 {
			return heddle.Goto(ctx, "work")
		}
		return nil
	}, heddle.MayGoto("work"))
	b.Edge(heddle.Start, "work")
	fmt.Println(must(must(b.Compile(heddle.Config{})).Thread("t").Run(context.Background(), nil)).Values.Lines.Slice())
	// Output: [again again]
}

func ExampleOnError() {
	b := heddle.New[Notes]("trip")
	b.Node("book", func(context.Context, *Notes) error {
		return heddle.Permanent(errors.New("sold out"))
	}, heddle.Attempts(3), heddle.OnError("apologise"))
	b.Node("apologise", func(ctx context.Context, _ *Notes) error {
		failure := heddle.Info(ctx).Failure
		fmt.Println(failure.Node, "failed:", failure.Message)
		return nil
	})
	b.Edge(heddle.Start, "book")
	fmt.Println(must(must(b.Compile(heddle.Config{})).Thread("t").Run(context.Background(), nil)).Status)
	// Output:
	// book failed: sold out
	// idle
}

func ExampleNodeError() {
	down := true
	ctx, thread := context.Background(), oneNode(func(context.Context, *Notes) error {
		if down {
			return errors.New("the service is down")
		}
		return nil
	}).Thread("t")
	_, err := thread.Run(ctx, nil)
	if failed, ok := errors.AsType[*heddle.NodeError](err); ok {
		fmt.Println(failed.Node, failed.Attempts, failed.Err)
	}
	down = false
	fmt.Println(must(thread.Continue(ctx)).Status)
	// Output:
	// work 1 the service is down
	// idle
}

func ExampleSubgraph() {
	type Draft struct {
		Text string `json:"text"`
	}
	type Article struct {
		Text   string `json:"text"` // shared, since Draft has a field of this name and type
		Author string `json:"author"`
	}
	editor := heddle.New[Draft]("editor")
	editor.Node("trim", func(_ context.Context, s *Draft) error {
		s.Text = strings.TrimSpace(s.Text)
		return nil
	})
	editor.Edge(heddle.Start, "trim")

	b := heddle.New[Article]("publisher")
	heddle.Subgraph(b, "edit", editor)
	b.Edge(heddle.Start, "edit")

	thread := must(b.Compile(heddle.Config{})).Thread("t")
	result := must(thread.Run(context.Background(), func(s *Article) { s.Text, s.Author = " On looms ", "Ann" }))
	fmt.Printf("%q\n", result.Values)
	// Output: {"On looms" "Ann"}
}

func ExamplePerThread() {
	type Private struct {
		Notes      // shared, since the parent has a field of that name and type
		Visits int `json:"visits"`
	}
	child := heddle.New[Private]("guest")
	child.Node("sign", func(_ context.Context, s *Private) error {
		s.Visits++
		s.Lines.Append(fmt.Sprint("visit ", s.Visits))
		return nil
	})
	child.Edge(heddle.Start, "sign")

	b := heddle.New[Notes]("guestbook")
	heddle.Subgraph(b, "guest", child, heddle.PerThread())
	b.Edge(heddle.Start, "guest")
	ctx, thread := context.Background(), must(b.Compile(heddle.Config{Saver: memory.New()})).Thread("t")
	must(thread.Run(ctx, nil))
	fmt.Printf("%q\n", must(thread.Run(ctx, nil)).Values.Lines.Slice())
	// Output: ["visit 1" "visit 2"]
}

func ExampleShareExcept() {
	type State struct {
		Topic   string `json:"topic"`
		Scratch string `json:"scratch"`
	}
	child := heddle.New[State]("writer")
	child.Node("write", func(_ context.Context, s *State) error {
		fmt.Printf("child: %q\n", *s)
		s.Topic, s.Scratch = "weaving", "the child's"
		return nil
	})
	child.Edge(heddle.Start, "write")

	b := heddle.New[State]("editor")
	heddle.Subgraph(b, "writer", child, heddle.ShareExcept("scratch"))
	b.Edge(heddle.Start, "writer")
	thread := must(b.Compile(heddle.Config{})).Thread("t")
	result := must(thread.Run(context.Background(), func(s *State) { s.Topic, s.Scratch = "looms", "the parent's" }))
	fmt.Printf("parent: %q\n", result.Values)
	// Output:
	// child: {"looms" ""}
	// parent: {"weaving" "the parent's"}
}

type Shout struct {
	Text string `json:"text"`
}

func shouter() *heddle.Builder[Shout] {
	b := heddle.New[Shout]("shouter")
	b.Node("shout", func(_ context.Context, s *Shout) error { s.Text = strings.ToUpper(s.Text); return nil })
	b.Edge(heddle.Start, "shout")
	return b
}

func ExampleSubgraphFunc() {
	b := heddle.New[Notes]("notes")
	heddle.SubgraphFunc(b, "loud", shouter(),
		func(_ context.Context, parent *Notes, child *Shout) error {
			child.Text = parent.Lines.At(0)
			return nil
		},
		func(_ context.Context, child *Shout, parent *Notes) error {
			parent.Lines.Append(child.Text)
			return nil
		})
	b.Edge(heddle.Start, "loud")
	thread := must(b.Compile(heddle.Config{})).Thread("t")
	fmt.Println(must(thread.Run(context.Background(), func(s *Notes) { s.Lines.Append("hey") })).Values.Lines.Slice())
	// Output: [hey HEY]
}

func ExampleSubgraphWorker() {
	b := heddle.New[Notes]("notes")
	loud := heddle.SubgraphWorker(b, "loud", shouter(),
		func(_ context.Context, _ *Notes, word string, child *Shout) error { child.Text = word; return nil },
		func(_ context.Context, child *Shout, parent *Notes) error {
			parent.Lines.Append(child.Text)
			return nil
		})
	b.Route(heddle.Start, func(ctx context.Context, _ *Notes) (string, error) {
		return "", errors.Join(loud.Send(ctx, "warp"), loud.Send(ctx, "weft"))
	}, loud.Name())
	fmt.Println(must(must(b.Compile(heddle.Config{})).Thread("t").Run(context.Background(), nil)).Values.Lines.Slice())
	// Output: [WARP WEFT]
}

type Todo struct {
	Title string
	Done  bool
}

func (t Todo) Key() string { return t.Title }

func ExampleKeyed() {
	var todos heddle.Keyed[Todo]
	todos.Append(Todo{Title: "spin"}, Todo{Title: "weave"})
	todos.Append(Todo{Title: "spin", Done: true}) // takes the first one's place
	fmt.Println(todos.Slice())
	// Output: [{spin true} {weave false}]
}

func ExampleMap() {
	var stock heddle.Map[int]
	stock.Put("wool", 3)
	stock.Put("flax", 8)
	stock.Put("silk", 1)
	stock.Delete("silk")
	for fibre, n := range stock.All() {
		fmt.Println(fibre, n)
	}
	// Output:
	// flax 8
	// wool 3
}
