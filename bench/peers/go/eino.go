package main

import (
	"context"
	"errors"
	"strconv"

	"github.com/cloudwego/eino/compose"
)

type counter struct{ count, until int }

func einoLoop(ctx context.Context, j job) (float64, error) {
	step := func(_ context.Context, c counter) (counter, error) { return counter{c.count + 1, c.until}, nil }
	route := func(_ context.Context, c counter) (string, error) {
		if c.count < c.until {
			return "step", nil
		}
		return compose.END, nil
	}
	g := compose.NewGraph[counter, counter]()
	err := errors.Join(
		g.AddLambdaNode("step", compose.InvokableLambda(step)),
		g.AddEdge(compose.START, "step"),
		g.AddBranch("step", compose.NewGraphBranch(route, map[string]bool{"step": true, compose.END: true})),
	)
	if err != nil {
		return 0, err
	}
	graph, err := g.Compile(ctx, compose.WithMaxRunSteps(j.Size+10))
	if err != nil {
		return 0, err
	}
	return measure(j, func(steps int) error {
		c, err := graph.Invoke(ctx, counter{until: steps})
		return check(c.count, steps, err)
	})
}

// einoFanOut has a node for each branch, since Eino cannot send to one node many times.
func einoFanOut(ctx context.Context, j job) (float64, error) {
	graphs := map[int]compose.Runnable[int, map[string]any]{}
	names := make([]string, j.Size)
	for _, width := range j.sizes() {
		g := compose.NewGraph[int, map[string]any]()
		for n := range width {
			names[n] = strconv.Itoa(n)
			work := compose.InvokableLambda(func(context.Context, int) (int, error) { return n, nil })
			err := errors.Join(
				g.AddLambdaNode(names[n], work, compose.WithOutputKey(names[n])),
				g.AddEdge(compose.START, names[n]),
				g.AddEdge(names[n], compose.END),
			)
			if err != nil {
				return 0, err
			}
		}
		graph, err := g.Compile(ctx)
		if err != nil {
			return 0, err
		}
		graphs[width] = graph
	}
	return measure(j, func(width int) error {
		items, err := graphs[width].Invoke(ctx, 0)
		right := 0
		for n, name := range names[:width] {
			if items[name] == n {
				right++
			}
		}
		return check(right, width, err)
	})
}
