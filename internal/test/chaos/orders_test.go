//go:build unix

package chaos

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/heddle/heddle"
)

// order is the state of the graph that runs under faults. Each run has its own label.
type order struct {
	Label string        `json:"label"`
	Work  time.Duration `json:"work"`
	Nap   time.Duration `json:"nap"`
	Ask   bool          `json:"ask"`

	Log      heddle.List[string] `json:"log"`
	Receipts heddle.Map[string]  `json:"receipts"`
}

// wholeOrder is what a run logs, after its label.
var wholeOrder = []string{"begin", "pack0", "pack1", "pack2", "charge", "label", "ship"}

// orders fans out, charges, may sleep or ask, and ends in a subgraph. All but its first node have an effect.
func orders(l ledger) heddle.Definition {
	act := func(ctx context.Context, s *order, step string) error {
		name := s.Label + ":" + step
		receipt, err := l.once(ctx, name, s.Work/8)
		if err != nil {
			return err
		}
		heddle.Emit(ctx, name)
		s.Receipts.Put(name, receipt)
		s.Log.Append(name)
		pause(ctx, s.Work) // a fault here finds the effect recorded and the task unfinished
		return ctx.Err()
	}
	shipping := heddle.New[order]("shipping")
	for _, step := range []string{"label", "ship"} {
		shipping.Node(step, func(ctx context.Context, s *order) error { return act(ctx, s, step) })
	}
	shipping.Edge(heddle.Start, "label")
	shipping.Edge("label", "ship")

	b := heddle.New[order]("order")
	pack := heddle.Worker(b, "pack", act)
	b.Node("begin", func(ctx context.Context, s *order) error {
		s.Log.Append(s.Label + ":begin")
		return errors.Join(pack.Send(ctx, "pack0"), pack.Send(ctx, "pack1"), pack.Send(ctx, "pack2"))
	}, heddle.MayGoto("pack"))
	b.Node("charge", func(ctx context.Context, s *order) (err error) {
		err = act(ctx, s, "charge")
		if err == nil && s.Nap > 0 {
			err = heddle.Sleep(ctx, "nap", s.Nap)
		}
		if err == nil && s.Ask {
			_, err = heddle.Interrupt[bool](ctx, "approve", "Ship it?")
		}
		return err
	})
	heddle.Subgraph(b, "shipping", shipping)
	b.Edge(heddle.Start, "begin")
	b.Edge("pack", "charge")
	b.Edge("charge", "shipping")
	return b
}

// ledger is the path of a file that stands for the outside world. Every replica
// appends to it, so its lines are in the order that things happened.
type ledger string

// once has an effect whose receipt is new each time, and notes what Once then returned.
func (l ledger) once(ctx context.Context, name string, takes time.Duration) (string, error) {
	receipt, err := heddle.Once(ctx, "effect", func(_ context.Context, key string) (string, error) {
		receipt := rand.Text()
		defer time.Sleep(takes)
		return receipt, l.note("did", name, receipt, key)
	})
	if err != nil {
		return "", err
	}
	return receipt, l.note("recorded", name, receipt, "-")
}

func (l ledger) note(what, name, receipt, key string) error {
	file, err := os.OpenFile(string(l), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, what, name, receipt, key, os.Getpid(), time.Now().Format(time.RFC3339Nano))
	return errors.Join(err, file.Close())
}
