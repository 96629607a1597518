package cli_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/internal/test/clitest"
)

func TestMain(m *testing.M) {
	app := cli.App{
		Graphs: []heddle.Definition{orders(), survey(), talker()},
		Models: map[string]func(string) chat.Model{"echo": echo},
	}
	if os.Getenv("WITHOUT_GRAPHS") != "" {
		app.Graphs = nil
	}
	clitest.Main(m, app.Main)
}

type order struct {
	Item  string              `json:"item"`
	Count int                 `json:"count"`
	Log   heddle.List[string] `json:"log"`
}

// orders picks an item and asks how many. Files in the current folder make it fail or hang.
func orders() *heddle.Builder[order] {
	b := heddle.New[order]("orders")
	b.Node("pick", func(ctx context.Context, s *order) error {
		if _, err := os.Stat("fail"); err == nil {
			return errors.New("out of stock")
		}
		if _, err := os.Stat("hang"); err == nil {
			fmt.Println("hanging")
			heddle.Emit(ctx, "still looking")
			<-ctx.Done()
			return ctx.Err()
		}
		s.Log.Append("picked " + s.Item)
		if s.Item == "imports" {
			when, err := heddle.Receive[string](ctx, "landed")
			s.Log.Append(when)
			return err
		}
		if s.Item == "wine" {
			return heddle.Sleep(ctx, "age", time.Hour)
		}
		return nil
	})
	b.Node("confirm", func(ctx context.Context, s *order) (err error) {
		s.Count, err = heddle.Interrupt[int](ctx, "count", "How many of "+s.Item+"?")
		return err
	})
	b.Edge(heddle.Start, "pick")
	b.Edge("pick", "confirm")
	return b
}

type form struct {
	Name  string `json:"name"`
	Agree bool   `json:"agree"`
}

// survey asks two questions at once, in a subgraph.
func survey() *heddle.Builder[form] {
	page := heddle.New[form]("page")
	page.Node("name", func(ctx context.Context, s *form) (err error) {
		s.Name, err = heddle.Interrupt[string](ctx, "name", "Your name?")
		return err
	})
	page.Node("agree", func(ctx context.Context, s *form) (err error) {
		s.Agree, err = heddle.Interrupt[bool](ctx, "agree", "Do you agree?")
		return err
	})
	page.Edge(heddle.Start, "name")
	page.Edge(heddle.Start, "agree")
	b := heddle.New[form]("survey")
	heddle.Subgraph(b, "page", page)
	b.Edge(heddle.Start, "page")
	return b
}

func talker() heddle.Definition {
	launch := agent.Func("launch", "Launches.", func(context.Context, struct{}) (string, error) { return "lift-off", nil })
	return agent.New(agent.Config[agent.State]{Name: "talker", Model: cli.Model(), Tools: []agent.Tool{launch.WithApproval()}})
}

// echo repeats the last message, after its own name and the conversation's length.
func echo(name string) chat.Model {
	return chat.NewModel("echo", name, func(ctx context.Context, req chat.Request, emit func(chat.Chunk)) (chat.Message, error) {
		last := req.Messages[len(req.Messages)-1].Text()
		if name == "down" {
			return chat.Message{}, &chat.Error{Kind: chat.ErrUnavailable}
		}
		if last == "think" {
			return think(ctx, emit)
		}
		if last == "launch" {
			return chat.Assistant("", chat.ToolCall{ID: "1", Name: "launch", Args: []byte("{}")}), nil
		}
		for _, b := range req.Messages[0].Blocks {
			if b.Type != chat.BlockText {
				last += fmt.Sprintf(" [%s %s %s %q]", b.Type, b.Filename, b.MIMEType, b.Data)
			}
		}
		text := fmt.Sprintf("%s heard %d: %s", name, len(req.Messages), last)
		for word := range strings.SplitAfterSeq(text, " ") {
			emit(chat.Chunk{Text: word})
		}
		return chat.Assistant(text), nil
	})
}

// think calls a tool that does not exist, once the file "done" does.
func think(ctx context.Context, emit func(chat.Chunk)) (chat.Message, error) {
	emit(chat.Chunk{Text: "thinking"})
	for ctx.Err() == nil {
		if _, err := os.Stat("done"); err == nil {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return chat.Assistant("thinking", chat.ToolCall{ID: "1", Name: "look", Args: []byte("{}")}), ctx.Err()
}

func shell(t *testing.T) clitest.Shell {
	t.Parallel()
	return clitest.New(t)
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func remove(sh clitest.Shell, name string) {
	if err := os.Remove(sh.Path(name)); err != nil {
		sh.T.Fatal(err)
	}
}

type checkpoint = heddle.Snapshot[heddle.JSON]

// before returns the newest checkpoint that has this node next.
func before(sh clitest.Shell, thread, node string) string {
	for _, s := range clitest.Lines[checkpoint](sh.Run("history", thread, "--json")) {
		if len(s.Next) > 0 && s.Next[0] == node {
			return s.ID
		}
	}
	sh.T.Fatalf("no checkpoint of %s is before %s", thread, node)
	return ""
}
