package cli_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/cli"
)

func TestResumeSendsToWorkers(t *testing.T) {
	b := heddle.New[order]("packing")
	b.Node("plan", func(context.Context, *order) error { return nil }, heddle.MayGoto("pack"))
	b.Edge(heddle.Start, "plan")
	heddle.Worker(b, "pack", func(_ context.Context, s *order, items []string) error {
		s.Log.Append(strings.Join(items, "+"))
		return nil
	})
	app, db := cli.App{Graphs: []heddle.Definition{b}}, filepath.Join(t.TempDir(), "heddle.db")
	exits := func(code int, saying string, args ...string) {
		t.Helper()
		var out strings.Builder
		got := app.Run(t.Context(), append(args, "--db", db), strings.NewReader(""), &out, &out)
		equal(t, fmt.Sprint("the exit code after ", out.String()), got, code)
		equal(t, fmt.Sprintf("whether %q is in %s", saying, &out), strings.Contains(out.String(), saying), true)
	}
	exits(0, "", "run", "packing", "tea", "--thread", "t")
	exits(0, `["a=b+c","d"]`, "resume", "t", "--json", "--send", `pack=["a=b","c"]`, "--send", `pack=["d"]`)
	exits(2, "--send takes a worker and its argument", "resume", "t", "--send", "pack")
	exits(2, "--send pack", "resume", "t", "--send", "pack=[")
	exits(2, "its argument is a", "resume", "t", "--send", "pack=1")
	exits(2, "not a worker", "resume", "t", "--send", "plan=1")
}
