package main

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/heddle/heddle"
)

type state struct {
	Log heddle.List[string] `json:"log"`
}

// chain is three nodes that each add their name to a list. The second first waits, as for a model.
func chain(name string, wait time.Duration) heddle.Definition {
	b := heddle.New[state](name)
	previous := heddle.Start
	for _, node := range []string{"one", "two", "three"} {
		b.Node(node, func(ctx context.Context, s *state) error {
			if node == "two" {
				if err := sleep(ctx, wait); err != nil {
					return err
				}
			}
			s.Log.Append(node)
			return nil
		})
		b.Edge(previous, node)
		previous = node
	}
	return b
}

func sleep(ctx context.Context, wait time.Duration) error {
	if wait <= 0 {
		return nil
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

type loopState struct {
	Count int                 `json:"count"`
	Until int                 `json:"until"`
	Item  string              `json:"item"`
	Items heddle.List[string] `json:"items"`
}

// loop is one node that adds one to Count until that is high enough. If Item is set, each step appends it too.
func loop() heddle.Definition {
	b := heddle.New[loopState]("loop")
	b.Node("step", func(_ context.Context, s *loopState) error {
		s.Count++
		if s.Item != "" {
			s.Items.Append(s.Item)
		}
		return nil
	})
	b.Edge(heddle.Start, "step")
	b.Route("step", func(_ context.Context, s *loopState) (string, error) {
		if s.Count < s.Until {
			return "step", nil
		}
		return heddle.End, nil
	}, "step")
	return b
}

type stampState struct {
	Number int       `json:"number"`
	Began  time.Time `json:"began"`
}

// stamp is one node that notes when it began, and counts that.
func stamp(stamps *atomic.Int64) heddle.Definition {
	b := heddle.New[stampState]("stamp")
	b.Node("stamp", func(_ context.Context, s *stampState) error {
		s.Began = time.Now().UTC()
		stamps.Add(1)
		return nil
	})
	b.Edge(heddle.Start, "stamp")
	return b
}
