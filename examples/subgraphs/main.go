// Subgraphs nests two graphs in a third: one shares a field, and one maps its state.
package main

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

type Article struct {
	Log   heddle.List[string] `json:"log"`
	Title string              `json:"title"`
}

// Research shares Log with Article, and keeps Source to itself.
type Research struct {
	Log    heddle.List[string] `json:"log"`
	Source string              `json:"source"`
}

type Headline struct {
	Text string `json:"text"`
}

func research() *heddle.Builder[Research] {
	b := heddle.New[Research]("research")
	b.Node("find", func(_ context.Context, s *Research) error { s.Source = "the archive"; return nil })
	b.Node("read", func(ctx context.Context, s *Research) error {
		ok, err := heddle.Interrupt[bool](ctx, "access", "Open "+s.Source+"?")
		if ok {
			s.Log.Append("read " + s.Source)
		}
		return err
	})
	b.Edge(heddle.Start, "find")
	b.Edge("find", "read")
	return b
}

func headline() *heddle.Builder[Headline] {
	b := heddle.New[Headline]("headline")
	b.Node("shout", func(_ context.Context, s *Headline) error { s.Text = strings.ToUpper(s.Text); return nil })
	b.Edge(heddle.Start, "shout")
	return b
}

func run(ctx context.Context) error {
	b := heddle.New[Article]("article")
	heddle.Subgraph(b, "research", research())
	heddle.SubgraphFunc(b, "headline", headline(),
		func(_ context.Context, parent *Article, child *Headline) error { child.Text = parent.Title; return nil },
		func(_ context.Context, child *Headline, parent *Article) error { parent.Title = child.Text; return nil })
	b.Edge(heddle.Start, "research")
	b.Edge("research", "headline")
	graph, err := b.Compile(heddle.Config{Saver: memory.New()})
	if err != nil {
		return err
	}

	thread := graph.Thread("article-1")
	result, err := thread.Run(ctx, func(s *Article) { s.Title = "Looms"; s.Log.Append("assigned") })
	if err != nil {
		return err
	}
	question := result.Interrupts[0]
	inner, err := thread.In(question.Namespace).State(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("%s asks %s in %s\n", question.Node, question.Value, inner.Values)

	result, err = thread.Resume(ctx, true)
	fmt.Println(result.Values.Title, result.Values.Log.Slice())
	return err
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}
