package cli_test

import (
	"bytes"
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/deploy"
)

// release is one version of a program, on the database in dir.
type release struct {
	*testing.T
	dir string
	app cli.App
}

func (r release) want(code int, line string, texts ...string) {
	r.Helper()
	args := strings.Fields(strings.ReplaceAll(line+" --db DIR/heddle.db", "DIR/", r.dir+string(filepath.Separator)))
	var out bytes.Buffer
	if got := r.app.Run(r.Context(), args, strings.NewReader(""), &out, &out); got != code {
		r.Errorf("%s: the exit code is %d, not %d:\n%s", line, got, code, &out)
	}
	for _, text := range texts {
		if !strings.Contains(out.String(), text) {
			r.Errorf("%s: %q is missing from:\n%s", line, text, &out)
		}
	}
}

func TestCheckAndReplay(t *testing.T) {
	version := func(verb, review string) cli.App {
		b := heddle.New[order]("orders")
		b.Node("pick", func(_ context.Context, s *order) error {
			s.Log.Append(verb + " " + s.Item)
			return nil
		})
		b.Node(review, func(ctx context.Context, _ *order) error {
			_, err := heddle.Interrupt[bool](ctx, "ok", "Ship it?")
			return err
		})
		b.Edge(heddle.Start, "pick")
		b.Edge("pick", review)
		return cli.App{Name: "shop", Graphs: []heddle.Definition{b}}
	}
	old := release{t, t.TempDir(), version("picked", "review")}
	now := release{t, old.dir, version("took\x1b", "approve")}
	old.want(0, "run orders tea --thread a")
	old.want(0, "run orders secret7 --thread b")

	old.want(0, "check", "no problem in 2 threads")
	now.want(1, "check", "node: orders/review", "2 threads: a, b", "would break 2 of 2 threads")
	now.want(1, "check a --json", `"cause":"node"`, `"threads":["a"]`)
	now.want(2, "check --graph order", `"orders"`)

	old.want(0, "replay", "a: same in 2 tasks", "b: same")
	now.want(1, "replay a", `differs in the writes of "pick"`, `-    "picked tea"`, `+    "took\u001b tea"`)
	now.want(1, "replay a --ignore log --json", `"aspect":"route"`)
	old.want(1, "replay --status idle", "nothing was replayed")

	old.want(0, `replay b --save DIR/b.heddle --redact secret\d`, "Saved")
	old.want(1, "replay b --save DIR/b.heddle", "exists already")
	old.want(0, "replay --fixture DIR/b.heddle", "b: same")
	now.want(1, "replay --fixture DIR/b.heddle", `"picked redacted-1"`)
	old.want(1, "replay --fixture DIR/heddle.db", "archive")

	for _, wrong := range []string{"--save DIR/x", "a --redact x", "a --fixture DIR/b.heddle", "--live", "--ignore-text (", "--ignore-text x*", "--limit -1", "--status busyy", "a --live --save DIR/x"} {
		old.want(2, "replay "+wrong)
	}
}

func TestReplayOfModelCalls(t *testing.T) {
	saying := func(name string) chat.Model {
		return chat.NewModel("say", name, func(context.Context, chat.Request, func(chat.Chunk)) (chat.Message, error) {
			return chat.Message{Content: name, Usage: chat.Usage{InputTokens: 1000, OutputTokens: len(name)}}, nil
		})
	}
	r := release{t, t.TempDir(), cli.App{
		Graphs: []heddle.Definition{agent.New(agent.Config[agent.State]{Model: cli.Model()})},
		Models: map[string]func(string) chat.Model{"say": saying},
		Prices: map[string]agent.Price{"hello": {Input: 5}, "hi": {Input: 1}},
		Score: func(_ context.Context, turn deploy.Turn) (float64, error) {
			return float64(len(turn.Reply().Text())), nil
		},
	}}
	r.want(0, "run agent Hey --thread kept --model say:hello --record")
	r.want(0, "run agent Hey --thread plain --model say:hello")
	r.want(1, "replay", "kept: same", "plain: not replayable", "--record")
	r.want(0, "replay --skip-unreplayable")
	r.want(0, "replay --live --limit 5 --model say:hi", "falls from 5 to 2", "0.0050  0.0010", "Skipped 1", "1 turn of 1 thread: 0 better, 1 worse")
	r.want(2, "replay kept --live --model nobody:x", "no model provider")
}
