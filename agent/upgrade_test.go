package agent_test

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
)

// The fixture was made by copying this file into release 96c1da0, and running there:
//
//	go test ./agent -run CreateUnfinished -create FILE
const unfinishedThreads = "testdata/96c1da0.db"

var create = flag.String("create", "", "make a database of unfinished threads in this `file`")

// unfinishedGraph has a specialist that makes two calls. What the thread is
// named after stops it: an approval, the AfterModel hook, or die.
func unfinishedGraph(db *sqlite.DB, did *journal, die func()) *heddle.Graph[state] {
	scripted := func(first ...chat.ToolCall) chat.Model {
		return ht.NewModelFunc(func(ctx context.Context, req chat.Request) (chat.Message, error) {
			if len(req.Messages) == 1 {
				return costing(10, first...)(ctx, req)
			}
			reply := chat.Assistant(req.Messages[2].Text())
			reply.Usage.OutputTokens = 1
			return reply, nil
		})
	}
	ship := agent.Func("ship", "", func(ctx context.Context, _ struct{}) (string, error) {
		if heddle.Info(ctx).Thread == "crash" {
			die()
		}
		did.add("ship")
		return "shipped", nil
	}).WithApprovalIf(func(ctx context.Context, _ chat.ToolCall) (bool, error) {
		return heddle.Info(ctx).Thread == "approval", nil
	})
	review := func(ctx context.Context, _ *state, reply *chat.Message) (err error) {
		if heddle.Info(ctx).Thread == "review" && len(reply.ToolCalls) == 0 {
			_, err = heddle.Interrupt[bool](ctx, "review", "Send it?")
		}
		return err
	}
	clerk := agent.New(config{Name: "clerk", Model: scripted(echo("charge"), ht.ToolCall("ship", "{}")), Tools: tools{did.echo(), ship}, AfterModel: review})
	boss := agent.Supervisor(config{Model: scripted(task("clerk", "x")), TokenBudget: 1000}, clerk)
	return must(boss.Compile(heddle.Config{Saver: db, Lease: time.Second}))
}

func TestCreateUnfinishedThreads(t *testing.T) {
	if *create == "" {
		t.Skip("it makes a fixture, with -create")
	}
	path := filepath.Join(t.TempDir(), "live.db")
	db := must(sqlite.Open(t.Context(), path, sqlite.Config{}))
	saved, dying := make(chan struct{}), make(chan struct{})
	graph := unfinishedGraph(db, new(journal), func() {
		close(dying)
		select {}
	})
	for _, id := range []string{"approval", "review"} {
		must(graph.Thread(id).Run(t.Context(), say("go")))
	}
	go func() {
		for event := range graph.Thread("crash").Stream(context.Background(), heddle.Command[state]{Input: say("go")}, heddle.EventUpdate) {
			if event.Task != nil && event.Task.Node == "tools" {
				close(saved)
			}
		}
	}()
	<-saved
	<-dying
	equal(t, db.Close(), nil)
	equal(t, os.WriteFile(*create, must(os.ReadFile(path)), 0o600), nil)
}

func TestThreadsThatAReleaseLeftUnfinishedGoOn(t *testing.T) {
	open := func(t *testing.T, id string, did *journal) *heddle.Thread[state] {
		path := filepath.Join(t.TempDir(), "old.db")
		equal(t, os.WriteFile(path, must(os.ReadFile(unfinishedThreads)), 0o600), nil)
		db := must(sqlite.Open(t.Context(), path, sqlite.Config{}))
		t.Cleanup(func() { equal(t, db.Close(), nil) })
		return unfinishedGraph(db, did, func() {}).Thread(id)
	}
	for id, left := range map[string]string{"approval": "ship", "review": "", "crash": "ship"} {
		t.Run(id, func(t *testing.T) {
			var did journal
			thread := open(t, id, &did)
			if id == "crash" {
				must(thread.Continue(t.Context()))
			} else {
				must(thread.Resume(t.Context(), true))
			}
			values := must(thread.State(t.Context())).Values
			equal(t, values.Answer(), "charge!")
			equal(t, values.InputTokens.Get()+values.OutputTokens.Get(), 22)
			equal(t, did.String(), left)

			thread = open(t, id, &did)
			if id == "crash" {
				equal(t, thread.Cancel(t.Context()), nil)
			}
			values = must(thread.Run(t.Context(), say("instead"))).Values
			contains(t, values.Answer(), `echo {"word":"charge"}: charge!`)
			equal(t, did.String(), left)
		})
	}
}
