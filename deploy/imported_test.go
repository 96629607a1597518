package deploy_test

import (
	"context"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/deploy"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
)

// importWaiting stores the thread "t" as an import from LangGraph would: waiting at a question of node "a".
func importWaiting(w world, graph heddle.Definition) {
	const input, first = "1f0a0000-0000-6000-8000-000000000001", "1f0a0000-0000-6000-8000-000000000002"
	rt := engine.RuntimeOf(w.old(graph))
	transcript := must(rt.NewTranscript("t"))
	must(0, transcript.Add(&engine.Foreign{ID: input, Step: -1, Source: journal.Input, Created: time.Now(), Tasks: []engine.ForeignTask{{Node: engine.Start}}}))
	must(0, transcript.Add(&engine.Foreign{ID: first, Parent: input, Created: time.Now(),
		Writes: []engine.ForeignWrite{{Node: engine.Start, Update: []byte(`{"text":"0"}`)}},
		Tasks:  []engine.ForeignTask{{Node: "a", Questions: []journal.Question{{ID: "theirs", Value: []byte(`"Sure?"`), Schema: []byte("{}")}}}}}))
	must(0, transcript.Open())
	must(0, rt.Replace(w.Context(), checkpoint.Thread{}, must(transcript.Frame(nil, time.Now(), time.Now()))))
}

func TestImportedThread(t *testing.T) {
	w := newWorld(t)
	graph := line(ask[bool, note]("Sure?"), write("1"))
	importWaiting(w, graph)
	check := func(graph heddle.Definition) deploy.CheckResult {
		return must(deploy.Check(t.Context(), []heddle.AnyGraph{w.guarded(graph)}, deploy.CheckOptions{}))
	}
	if got := check(graph); got.Threads != 1 || got.Broken+len(got.Unchecked) > 0 {
		t.Errorf("with the same question: %+v", got)
	}
	if got := check(line(effect(1))); got.Broken > 0 || len(got.Unchecked) != 1 {
		t.Errorf("with an effect before the question, of which LangGraph has no record: %+v", got)
	}
	if got := check(line(func(context.Context, *note) error { return nil })); got.Broken != 1 {
		t.Errorf("without the question: %+v", got)
	}

	must(w.old(graph).Thread("t").Resume(t.Context(), true))
	w.wantReplay(graph, deploy.NotReplayable, "imported from LangGraph")
	w.wantReplay(line(ask[bool, note]("Sure?"), write("2")), deploy.Differs, `the writes of "b"`)
}
