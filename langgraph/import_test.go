package langgraph_test

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/langgraph"
)

const recordedThreads, recordedItems = 14, 2

func only(ids ...string) langgraph.ImportOptions { return langgraph.ImportOptions{IDs: ids} }

func threadCount(t *testing.T, cfg heddle.Config) (n int) {
	for _, err := range must(heddle.NewStorage(cfg)).Threads(t.Context(), heddle.ThreadQuery{}) {
		n += must(1, err)
	}
	return n
}

func TestADryRunCountsAndStoresNothing(t *testing.T) {
	cfg := config(t, backendtest.Memory)
	graphs := compile(t, cfg, ported()...)
	dry := graphs.importLines(t, recorded(), langgraph.ImportOptions{DryRun: true})
	dry.mustBeWhole(t)
	equal(t, "threads after a dry run", threadCount(t, cfg), 0)
	wet := graphs.importLines(t, recorded(), langgraph.ImportOptions{})
	for _, o := range []outcome{dry, wet} {
		equal(t, "counts", []int{o.Threads, o.Checkpoints, o.Items}, []int{recordedThreads, bytes.Count(recorded(), []byte("\n{\"checkpoint\":")), recordedItems})
	}
	equal(t, "threads", threadCount(t, cfg), recordedThreads)
}

// earlier returns the export as it was when a thread had only its first checkpoints.
func earlier(thread string, checkpoints int) []byte {
	lines := slices.Collect(bytes.Lines(recorded()))
	start := slices.IndexFunc(lines, func(line []byte) bool { return bytes.HasPrefix(line, []byte(`{"thread":{"thread_id":"`+thread+`"`)) })
	end := start + slices.IndexFunc(lines[start:], func(line []byte) bool { return bytes.HasPrefix(line, []byte(`{"end"`)) })
	return bytes.Join(slices.Delete(lines, start+1+checkpoints, end), nil)
}

func TestAnImportCanBeRunAgain(t *testing.T) {
	graphs := compile(t, config(t, backendtest.SQLite), ported()...)
	step := func() int { return must(graphs["chat"].Thread("long").State(t.Context())).Step }
	goOn := func() { must(graphs["chat"].Thread("long").Run(t.Context(), nil)) }

	graphs.importLines(t, earlier("long", 3), langgraph.ImportOptions{}).mustBeWhole(t)
	again := graphs.importLines(t, earlier("long", 6), langgraph.ImportOptions{})
	equal(t, "stored, and up to date", []int{again.Threads, again.Items, again.Unchanged, step()}, []int{1, 0, recordedThreads - 1 + recordedItems, 4})

	goOn()
	graphs.importLines(t, earlier("long", 6), langgraph.ImportOptions{}).mustBeWhole(t)
	equal(t, "the step of a thread that went on only here", step(), 7)

	both := graphs.importLines(t, recorded(), langgraph.ImportOptions{})
	if !errors.Is(both.err, heddle.ErrMismatch) || !strings.Contains(both.causes["long"], "both here and in LangGraph") || step() != 7 {
		t.Errorf("a thread that went on in both: %v, %q, at step %d", both.err, both.causes, step())
	}
	graphs.importLines(t, recorded(), langgraph.ImportOptions{IDs: []string{"long"}, Replace: true}).mustBeWhole(t)
	equal(t, "the step after replacing", step(), 25)
}

func TestAChangeInsideAPausedSubgraphIsImportedAgain(t *testing.T) {
	graphs := compile(t, config(t, backendtest.Memory), ported()...)
	graphs.importLines(t, recorded(), only("subgraph")).mustBeWhole(t)
	_, thread, _ := bytes.Cut(recorded(), []byte(`{"thread":{"thread_id":"subgraph"`))
	thread, _, _ = bytes.Cut(thread, []byte(`{"end"`))
	ids := regexp.MustCompile(`"checkpoint":\{"checkpoint_id":"([^"]+)"`).FindAllSubmatch(thread, -1)
	innermost := ids[len(ids)-1][1]
	changed := bytes.ReplaceAll(recorded(), innermost, []byte("1f204d54-0000-6000-8000-000000000000"))
	equal(t, "threads stored", graphs.importLines(t, changed, only("subgraph")).Threads, 1)
}

func TestWhatDoesNotFitIsNamed(t *testing.T) {
	type noItem struct {
		Log heddle.List[string] `json:"log"`
	}
	type otherName struct {
		Log     heddle.List[string] `json:"log"`
		Article string              `json:"article"`
	}
	type otherType struct {
		Log  heddle.List[string] `json:"log"`
		Item int                 `json:"item"`
	}
	item := func(to string) langgraph.ImportOptions {
		return langgraph.ImportOptions{Fields: map[string]string{"item": to}}
	}
	for name, c := range map[string]struct {
		thread string
		graph  heddle.Definition
		cause  string
		// cure makes the thread fit, if anything does.
		cure *langgraph.ImportOptions
	}{
		"a graph":           {"interrupt", approvalGraph("approvals", "review"), `no graph "approval"`, &langgraph.ImportOptions{Graphs: map[string]string{"approval": "approvals"}}},
		"a node that waits": {"interrupt", approvalGraph("approval", "check"), `node "review"`, &langgraph.ImportOptions{Nodes: map[string]string{"review": "check"}}},
		"a missing field":   {"answered", oneNode("approval", "x", func(*noItem) {}), `no field "item"`, new(item(""))},
		"a renamed field":   {"answered", oneNode("approval", "x", func(*otherName) {}), `no field "item"`, new(item("article"))},
		"a field's type":    {"answered", oneNode("approval", "x", func(*otherType) {}), "item", nil},
		"a worker":          {"half-step", oneNode("fan", "work", func(*logged) {}), "not a worker here", nil},
		"a subgraph":        {"subgraph", oneNode("sub", "child", func(*logged) {}), "subgraph on one side only", nil},
		"a thread":          {"nowhere", chatGraph(), "no such thread", nil},
	} {
		t.Run(name, func(t *testing.T) {
			cfg := config(t, backendtest.Memory)
			graphs := compile(t, cfg, c.graph)
			o := graphs.importLines(t, recorded(), only(c.thread))
			if !errors.Is(o.err, heddle.ErrMismatch) || !strings.Contains(o.causes[c.thread], c.cause) || threadCount(t, cfg) != 0 {
				t.Fatalf("%v, with the causes %q; want %q", o.err, o.causes, c.cause)
			}
			if c.cure != nil {
				c.cure.IDs = []string{c.thread}
				graphs.importLines(t, recorded(), *c.cure).mustBeWhole(t)
				equal(t, "threads", threadCount(t, cfg), 1)
			}
		})
	}
}

func TestOneMisfitKeepsBackNoOther(t *testing.T) {
	o := compile(t, config(t, backendtest.Memory), chatGraph()).importLines(t, recorded(), langgraph.ImportOptions{})
	equal(t, "stored, left out and named", []int{o.Threads, o.Items, o.LeftOut, len(o.causes)}, []int{3, recordedItems, recordedThreads - 3, recordedThreads - 3})
}

func TestReplanAsksAgainInTheNewNode(t *testing.T) {
	graphs := compile(t, config(t, backendtest.Memory), approvalGraph("approval", "check"))
	o := graphs.importLines(t, recorded(), langgraph.ImportOptions{IDs: []string{"interrupt"}, Replan: true})
	o.mustBeWhole(t)
	equal(t, "reported", len(o.causes), 1)
	thread := graphs["approval"].Thread("interrupt")
	equal(t, "who asks", must(thread.Continue(t.Context())).Interrupts[0].Node, "check")
	equal(t, "log", decode[map[string]any](must(thread.Resume(t.Context(), "yes")).Values)["log"], []any{"prepare", "check:yes", "finish"})
}

func TestAnOwnerComesFromTheMetadata(t *testing.T) {
	graphs := compile(t, config(t, backendtest.Memory), chatGraph())
	o := graphs.importLines(t, recorded(), langgraph.ImportOptions{IDs: []string{"chat", "fork"}, OwnerKey: "user"})
	if !strings.Contains(o.causes["fork"], `no text under "user"`) {
		t.Errorf("a thread without an owner: %q", o.causes)
	}
	equal(t, "owner", string(must(graphs["chat"].Thread("chat").Info(t.Context())).Metadata["__owner__"]), `"ann"`)
}

func TestAnExportAsShellsSaveIt(t *testing.T) {
	crlf := bytes.ReplaceAll(recorded(), []byte("\n"), []byte("\r\n"))
	for name, data := range map[string][]byte{
		"CRLF":          crlf,
		"a BOM":         append([]byte("\ufeff"), recorded()...),
		"UTF-16":        must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(crlf)),
		"blank lines":   bytes.ReplaceAll(recorded(), []byte("\n"), []byte("\n\n")),
		"no line's end": bytes.TrimSpace(recorded()),
	} {
		o := compile(t, config(t, backendtest.Memory), ported()...).importLines(t, data, langgraph.ImportOptions{})
		if o.err != nil || o.Threads != recordedThreads {
			t.Errorf("%s: %d threads, %v", name, o.Threads, o.err)
		}
	}
}

func TestADamagedExport(t *testing.T) {
	whole := recorded()
	firstEnd := bytes.Index(whole, []byte(`{"end"`))
	for name, c := range map[string]struct {
		data    []byte
		cause   string
		threads int
	}{
		"empty":              {nil, "does not start as", 0},
		"other JSON":         {[]byte(`[1]`), "does not start as", 0},
		"a database":         {[]byte("SQLite format 3\x00\x10\x00\x01\x01\x00"), "run the exporter", 0},
		"Windows-1252":       {bytes.Replace(whole, []byte("ann"), []byte("\xe5sa"), 1), "not UTF-8", 0},
		"a later version":    {[]byte(`{"langgraph_export":2}`), "own exporter", 0},
		"cut in a thread":    {whole[:firstEnd], "cut short", 0},
		"cut in a line":      {whole[:firstEnd+40], "cut short", 1},
		"cut before the end": {whole[:bytes.LastIndex(whole, []byte(`{"complete"`))], "cut short", recordedThreads},
	} {
		cfg := config(t, backendtest.Memory)
		o := compile(t, cfg, ported()...).importLines(t, c.data, langgraph.ImportOptions{})
		if !errors.Is(o.err, heddle.ErrArchive) || !strings.Contains(o.err.Error(), c.cause) || threadCount(t, cfg) != c.threads {
			t.Errorf("%s: %v, and %d threads; want %q, and %d", name, o.err, threadCount(t, cfg), c.cause, c.threads)
		}
	}
}
