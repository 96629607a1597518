package cli_test

import (
	"path/filepath"
	"testing"

	"github.com/heddle/heddle/internal/test/clitest"
)

func TestImportFromLangGraph(t *testing.T) {
	t.Parallel()
	export, err := filepath.Abs("../langgraph/testdata/threads.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	sh := clitest.New(t)
	from := func(args ...string) []string { return append([]string{"import", "--from", "langgraph"}, args...) }
	sh.Run(from("--exporter")...).Says("def export(")

	sh.Exit(1, from(export, "interrupt", "--dry-run")...).Says("Left out thread interrupt", `no graph "approval"`, "--rename-graph")
	renamed := from(export, "interrupt", "--rename-graph", "approval=orders", "--rename-node", "review=confirm")
	sh.Run(append(renamed, "--dry-run")...).Says("Would import 1 thread with 3 checkpoints")
	if sh.Read("heddle.db") != "" {
		t.Error("a dry run made a database")
	}
	sh.Run(renamed...).Says("Imported 1 thread")
	sh.Run(renamed...).Says("Imported 0 threads", "Up to date already: 1")
	sh.Run("state", "interrupt").Says("Approve?")
	if got := clitest.JSON[order](sh, "resume", "interrupt", "3").Values; got.Count != 3 || got.Item != "refund" {
		t.Errorf("the answered thread has %+v", got)
	}

	sh.Exit(2, from("postgres://localhost/db")...).Says("--exporter")
	sh.Exit(2, "import", export, "--dry-run").Says("--from langgraph")
	sh.Exit(2, "import", export, "--from", "crew").Says("only langgraph")
	sh.Exit(1, from("heddle.db")...).Says("run the exporter")
}
