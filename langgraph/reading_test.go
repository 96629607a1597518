package langgraph_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/langgraph"
)

func TestThreadsReadAsLangGraphReadsThem(t *testing.T) {
	backendtest.Each(t, backendtest.All(), func(t *testing.T, b backendtest.Backend) {
		checkImport(t, b, recorded(), decode[expected](must(os.ReadFile("testdata/expected.json"))))
	})
}

func checkImport(t *testing.T, b backendtest.Backend, lines []byte, want expected) {
	cfg := config(t, b)
	graphs := compile(t, cfg, ported()...)
	graphs.importLines(t, lines, langgraph.ImportOptions{}).mustBeWhole(t)
	checkItems(t, cfg, want)
	checkThreads(t, graphs, want)
}

func checkItems(t *testing.T, cfg heddle.Config, want expected) {
	equal(t, "items", len(want.Items), 2)
	for _, item := range want.Items {
		got := must(cfg.Store.Get(t.Context(), item.Namespace, item.Key))
		equal(t, "value", decode[any](got.Value), item.Value)
		equal(t, "created", got.Created, item.Created, cmpopts.EquateApproxTime(time.Microsecond))
	}
}

// endings has the log of each unfinished thread once Go has finished it.
var endings = map[string][]any{
	"interrupt":       {"prepare", "review:yes", "finish"},
	"edited":          {"prepare", "edited", "review:yes", "finish"},
	"second-question": {"one", "yes"},
	"subgraph":        {"before", "charge", "confirm:yes", "after"},
	"half-step":       {"a", "b:yes", "c"},
	"half-join":       {"quick", "slow", "review:yes", "merge", "last"},
	"failed":          {"mended"},
}

func checkThreads(t *testing.T, graphs graphSet, want expected) {
	for label, made := range want.Threads {
		t.Run(label, func(t *testing.T) {
			thread := graphs[made.Graph].Thread(made.ID)
			checkHistory(t, thread, made.History)
			info := must(thread.Info(t.Context()))
			if label != "fork" && label != "failed" { // their last runs had no metadata
				equal(t, "metadata", string(info.Metadata["user"]), `"ann"`)
			}
			checkEnding(t, thread, info.Status, made.History[0], endings[label])
		})
	}
}

func checkHistory(t *testing.T, thread *heddle.Thread[heddle.JSON], want []view) {
	var got []heddle.Snapshot[heddle.JSON]
	for s, err := range thread.History(t.Context(), heddle.HistoryQuery{}) {
		got = append(got, must(s, err))
	}
	if len(got) != len(want) {
		t.Fatalf("%d checkpoints, want %d", len(got), len(want))
	}
	oldIDs := map[string]string{}
	for i, s := range got {
		oldIDs[s.ID] = want[i].ID
		equal(t, "the checkpoint at LangGraph's id", must(thread.At(want[i].ID).State(t.Context())).ID, s.ID)
	}
	for i, s := range got {
		v := view{ID: oldIDs[s.ID], Parent: oldIDs[s.Parent], Created: s.Created, Source: string(s.Source), Step: s.Step, Values: decode[map[string]any](s.Values)}
		for _, task := range s.Tasks {
			v.Tasks = append(v.Tasks, task.Node)
		}
		for _, q := range s.Interrupts {
			v.Questions = append(v.Questions, question{q.ID, decode[any](q.Value)})
		}
		if i > 0 { // LangGraph goes on listing a question that has been answered
			v.Questions = want[i].Questions
		}
		normalized(v.Values)
		normalized(want[i].Values)
		equal(t, "checkpoint", v, want[i], cmpopts.EquateEmpty(), cmpopts.EquateApproxTime(time.Millisecond))
	}
}

// normalized leaves out the keys that one runtime gives as empty and the other not at all, and spells UTC one way.
func normalized(value any) any {
	switch v := value.(type) {
	case string:
		return strings.Replace(v, "+00:00", "Z", 1)
	case []any:
		for i := range v {
			v[i] = normalized(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = normalized(v[key])
			if slices.ContainsFunc([]any{nil, "", 0.0, []any{}, map[string]any{}}, func(empty any) bool { return cmp.Equal(empty, v[key]) }) {
				delete(v, key)
			}
		}
	}
	return value
}

// checkEnding has Go finish a thread, or take one more turn of a chat.
func checkEnding(t *testing.T, thread *heddle.Thread[heddle.JSON], status heddle.Status, newest view, log []any) {
	var end heddle.Result[heddle.JSON]
	switch {
	case log == nil:
		equal(t, "status", status, heddle.StatusIdle)
		if messages, isChat := newest.Values["messages"].([]any); isChat {
			end = must(thread.Run(t.Context(), heddle.FromJSON([]byte(`{"messages":[{"role":"user","content":"more"}]}`))))
			equal(t, "messages", len(decode[struct{ Messages []chat.Message }](end.Values).Messages), len(messages)+2)
		}
		return
	case len(newest.Questions) == 0:
		equal(t, "status", status, heddle.StatusError)
		end = must(thread.Continue(t.Context()))
	default:
		equal(t, "status", status, heddle.StatusInterrupted)
		end = must(thread.Resume(t.Context(), heddle.Answers{newest.Questions[0].ID: "yes"}))
	}
	equal(t, "status at the end", end.Status, heddle.StatusIdle)
	equal(t, "log", decode[map[string]any](end.Values)["log"], log)
}
