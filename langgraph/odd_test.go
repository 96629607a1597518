package langgraph_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/client"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/langgraph"
)

// These are the graphs and the threads of testdata/odd_threads.py.

func sideBySide[S any](b *heddle.Builder[S], nodes ...string) *heddle.Builder[S] {
	for _, node := range nodes {
		chain(b, node)
	}
	return b
}

// besideAQuestion has a node that only notes its name, and one that asks.
func besideAQuestion(graph, node string) *heddle.Builder[logged] {
	b := heddle.New[logged](graph)
	note(b, node)
	ask(b, "review")
	return sideBySide(b, node, "review")
}

func wipeGraph() *heddle.Builder[logged] {
	b := heddle.New[logged]("wipe")
	note(b, "wipe")
	b.Node("wait", func(ctx context.Context, s *logged) (err error) {
		s.Item, err = heddle.Interrupt[string](ctx, "item", "item?")
		return err
	})
	return sideBySide(b, "wipe", "wait")
}

func bothGraph() *heddle.Builder[logged] {
	b := heddle.New[logged]("both")
	ask(b, "left")
	ask(b, "right")
	return sideBySide(b, "left", "right")
}

func routedGraph() *heddle.Builder[logged] {
	b := heddle.New[logged]("routed")
	note(b, "first")
	note(b, "second")
	b.Edge(heddle.Start, "first")
	b.Route("first", func(context.Context, *logged) (string, error) { return "second", nil }, "second")
	return b
}

func deepGraph() *heddle.Builder[logged] {
	inner := heddle.New[logged]("inner")
	ask(inner, "confirm")
	middle := heddle.New[logged]("middle")
	note(middle, "charge")
	heddle.Subgraph(middle, "inner", chain(inner, "confirm"))
	b := heddle.New[logged]("deep")
	heddle.Subgraph(b, "middle", chain(middle, "charge", "inner"))
	return chain(b, "middle")
}

func parentGraph(name string, opts ...heddle.NodeOption) *heddle.Builder[logged] {
	child := heddle.New[logged]("child")
	ask(child, "confirm")
	b := heddle.New[logged](name)
	heddle.Subgraph(b, "child", chain(child, "confirm"), opts...)
	return chain(b, "child")
}

func trimGraph() *heddle.Builder[conversation] {
	b := heddle.New[conversation]("trim")
	b.Node("forget", func(context.Context, *conversation) error { return nil })
	b.Node("wait", func(ctx context.Context, s *conversation) error {
		answer, err := heddle.Interrupt[string](ctx, "more", "more?")
		s.Messages.Append(chat.User(answer))
		return err
	})
	return sideBySide(b, "forget", "wait")
}

func oddGraphs() []heddle.Definition {
	return []heddle.Definition{joinGraph(), subGraph(), approvalGraph("approval", "review"), wipeGraph(), besideAQuestion("repeat", "repeat"),
		besideAQuestion("wide", "add"), bothGraph(), routedGraph(), deepGraph(), parentGraph("remember", heddle.PerThread()),
		parentGraph("called_twice"), trimGraph(), oneNode("functional", "count", func(*logged) {}),
	}
}

// recordedOdd is written anew by TestLangGraphOddDatabases, if HEDDLE_TEST_RECORD is set.
func recordedOdd() []byte { return must(os.ReadFile("testdata/odd_threads.jsonl")) }

func TestOddThreads(t *testing.T) { checkOddThreads(t, recordedOdd()) }

func checkOddThreads(t *testing.T, lines []byte) {
	graphs := compile(t, config(t, backendtest.Memory), oddGraphs()...)
	for id, cause := range map[string]string{
		"goto":               "Command(goto=…)",
		"former-node":        `node "check"`,
		"former-field":       `no field "extra"`,
		"half-written-field": `no field "extra"`,
		"two-writes":         "more than once",
		"remembering":        "remembers between calls",
		"exit-remembering":   "remembers between calls",
		"second-call":        "asks outside",
		"functional":         "functional API",
	} {
		t.Run(id, func(t *testing.T) {
			o := graphs.importLines(t, lines, only(id))
			if o.Threads != 0 || !strings.Contains(o.causes[id], cause) {
				t.Errorf("%d imported, %v, with the causes %q; want %q", o.Threads, o.err, o.causes, cause)
			}
		})
	}
	for id, c := range map[string]struct {
		graph     string
		status    heddle.Status
		questions int
		// end has the log, or the messages, once Go has finished the thread.
		end []string
	}{
		"exit-join":          {"join", heddle.StatusInterrupted, 1, []string{"quick", "slow", "review:yes", "merge", "last"}},
		"exit-subgraph":      {"sub", heddle.StatusInterrupted, 1, []string{"before", "charge", "confirm:yes", "after"}},
		"breakpoint":         {"approval", heddle.StatusInterrupted, 0, []string{"prepare", "review:yes", "finish"}},
		"answer-with-update": {"approval", heddle.StatusInterrupted, 1, []string{"prepare", "aside", "review:no", "finish", "prepare", "review:yes", "finish"}},
		"failed-then-asked":  {"approval", heddle.StatusInterrupted, 1, []string{"prepare", "review:yes", "finish"}},
		"overwrite":          {"wipe", heddle.StatusInterrupted, 1, []string{"wiped"}},
		"parallel":           {"both", heddle.StatusInterrupted, 2, []string{"left:yes", "right:yes"}},
		"failed-route":       {"routed", heddle.StatusError, 0, []string{"first", "second"}},
		"two-deep":           {"deep", heddle.StatusInterrupted, 1, []string{"charge", "confirm:yes"}},
		"half-trimmed":       {"trim", heddle.StatusInterrupted, 1, []string{"edited", "new", "yes"}},
		"trimmed":            {"trim", heddle.StatusIdle, 0, []string{"edited", "new", "yes"}},
	} {
		t.Run(id, func(t *testing.T) {
			graphs.importLines(t, lines, only(id)).mustBeWhole(t)
			thread := graphs[c.graph].Thread(id)
			equal(t, "status", must(thread.Info(t.Context())).Status, c.status)
			equal(t, "questions", len(must(thread.State(t.Context())).Interrupts), c.questions)
			equal(t, "the end", finish(t, thread), c.end)
		})
	}
}

// finish says yes to every question, and returns the log or the texts of the messages.
func finish(t *testing.T, thread *heddle.Thread[heddle.JSON]) []string {
	now := must(thread.State(t.Context()))
	if len(now.Tasks) > 0 && len(now.Interrupts) == 0 {
		must(thread.Continue(t.Context()))
	}
	answers := heddle.Answers{}
	for _, q := range must(thread.State(t.Context())).Interrupts {
		answers[q.ID] = "yes"
	}
	if len(answers) > 0 {
		must(thread.Resume(t.Context(), answers))
	}
	end := decode[struct {
		Log      []string
		Messages []chat.Message
	}](must(thread.State(t.Context())).Values)
	for _, message := range end.Messages {
		end.Log = append(end.Log, message.Text())
	}
	return end.Log
}

// serverWith has a fixed reply for each path.
func serverWith(t *testing.T, replies map[string]string) langgraph.Source {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		must(io.WriteString(w, replies[r.URL.Path]))
	}))
	t.Cleanup(server.Close)
	return langgraph.Server(client.Config{URL: server.URL})
}

func TestAServersItemsThatRepeatAreReported(t *testing.T) {
	const item = `{"namespace":["a"],"key":"k","value":{}}`
	source := serverWith(t, map[string]string{"/threads/search": `[]`, "/store/items/search": `{"items":[` + item + "," + item + `]}`})
	o := compile(t, config(t, backendtest.Memory), chatGraph()).importFrom(t, source, langgraph.ImportOptions{})
	if o.err == nil || !strings.Contains(o.err.Error(), "others may be missing") {
		t.Error(o.err)
	}
}

func TestAServersThreadWithoutFieldsKeepsBackNoOther(t *testing.T) {
	source := serverWith(t, map[string]string{
		"/threads/search":     `[{"thread_id":"a","status":"idle","metadata":{"graph_id":"chat"}},{"thread_id":"b","status":"idle"}]`,
		"/threads/a/history":  `[{"values":"text"}]`,
		"/threads/b/history":  `[]`,
		"/store/items/search": `{"items":[]}`,
	})
	graphs := compile(t, config(t, backendtest.Memory), chatGraph())
	o := graphs.importFrom(t, source, langgraph.ImportOptions{})
	if o.Threads != 1 || !strings.Contains(o.causes["a"], "functional API") {
		t.Errorf("%d imported, %v, with the causes %q", o.Threads, o.err, o.causes)
	}
}

func TestWhatAServerCannotTellAfterAGap(t *testing.T) {
	untold := bytes.ReplaceAll(recordedOdd(), []byte(`"joins":`), []byte(`"hidden":`))
	graphs := compile(t, config(t, backendtest.Memory), joinGraph())
	o := graphs.importLines(t, untold, langgraph.ImportOptions{IDs: []string{"exit-join"}, Replan: true})
	for _, want := range []string{"does not tell which joins", "has not kept the step before"} {
		if !strings.Contains(o.causes["exit-join"], want) {
			t.Errorf("the causes are %q; want %q", o.causes, want)
		}
	}
}
