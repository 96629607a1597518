package formats

import (
	"bytes"
	"context"
	"fmt"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

// mailArchive has a parent and its children. Format 1 has no mailbox, and so no such file.
const mailArchive = "mail.archive"

type kin struct {
	Name string              `json:"name"`
	Log  heddle.List[string] `json:"log"`
}

// family's parent takes a signal and starts two children. It then waits for another signal, and for them.
func family(cfg heddle.Config) (parent, child *heddle.Graph[kin]) {
	b := heddle.New[kin]("parent")
	b.Node("gather", func(ctx context.Context, s *kin) error {
		s.Log.Append(must(heddle.Receive[string](ctx, "first")))
		ended := must(heddle.StartChild(ctx, "ended", heddle.Child{Graph: "child", Input: kin{Name: "ended"}}))
		unstarted := must(heddle.StartChild(ctx, "unstarted", heddle.Child{Graph: "late child", Input: kin{Name: "unstarted"}}))
		second, err := heddle.Receive[string](ctx, "second")
		if err != nil {
			return err
		}
		results, err := heddle.WaitAll[kin](ctx, ended, unstarted)
		if err != nil {
			return err
		}
		s.Log.Append(second, results[0].Values.Name, results[1].Values.Name)
		return nil
	})
	b.Node("drain", func(ctx context.Context, s *kin) error {
		for {
			value, ok, err := heddle.ReceiveWithin[string](ctx, "first", 0)
			if !ok {
				return err
			}
			s.Log.Append(value)
		}
	})
	b.Edge(heddle.Start, "gather")
	b.Edge("gather", "drain")
	return must(b.Compile(cfg)), childGraph(cfg, "child")
}

func childGraph(cfg heddle.Config, name string) *heddle.Graph[kin] {
	b := heddle.New[kin](name)
	b.Node("work", func(context.Context, *kin) error { return nil })
	b.Edge(heddle.Start, "work")
	return must(b.Compile(cfg))
}

func recoverInTurn(t *testing.T, graphs ...heddle.AnyGraph) {
	for _, graph := range graphs {
		for _, err := range heddle.RecoverOnce(t.Context(), graph) {
			check(err)
		}
	}
}

func createMail(t *testing.T) []byte {
	ctx, cfg := t.Context(), configOn(memory.New(), "sealed")
	parent, child := family(cfg)
	thread := parent.Thread("parent")
	check(thread.Signal(ctx, "first", 42))
	check(thread.Signal(ctx, "first", "delivered", heddle.RequestKey("k")))
	check(thread.Signal(ctx, "first", "waiting"))
	must(thread.Run(ctx, nil))
	must(thread.Run(ctx, func(s *kin) { s.Log.Append("steering") }, heddle.Steer()))
	recoverInTurn(t, child)
	var archive bytes.Buffer
	must(must(heddle.NewStorage(cfg)).Export(ctx, &archive, heddle.ExportOptions{}))
	return archive.Bytes()
}

func goOnWithMail(t *testing.T, db database) {
	ctx, cfg := t.Context(), configOn(db, "sealed")
	parent, _ := family(cfg)
	thread := parent.Thread("parent")
	state := must(thread.State(ctx))
	wantEqual(t, "the wait and the signals", fmt.Sprint(state.Waits[0].Signal, len(state.Signals)), "second2")
	check(thread.Signal(ctx, "first", "a repeat", heddle.RequestKey("k")))
	check(thread.Signal(ctx, "second", "new"))
	recoverInTurn(t, parent, childGraph(cfg, "late child"), parent)
	wantEqual(t, "the log", fmt.Sprint(must(thread.State(ctx)).Values.Log.Slice()), "[delivered new ended unstarted steering waiting]")
}
