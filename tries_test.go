package heddle_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/internal/calltrace"
)

type repair struct {
	Fixed bool                `json:"fixed"`
	Done  heddle.List[string] `json:"done"`
}

func logsUnlessBroken(name string, breaks bool) func(context.Context, *repair) error {
	return func(_ context.Context, s *repair) error {
		if breaks && !s.Fixed {
			return errors.New("broken")
		}
		s.Done.Append(name)
		return nil
	}
}

func failedThread(t *testing.T, b *heddle.Builder[repair]) *heddle.Thread[repair] {
	t.Helper()
	thread := must(b.Compile(heddle.Config{Saver: memory.New()})).Thread("t")
	if _, err := thread.Run(t.Context(), nil); err == nil {
		t.Fatal("the run did not fail")
	}
	return thread
}

var fixAsWriters = []heddle.Edit[repair]{{As: "__writers__", Write: func(s *repair) { s.Fixed = true }}}

func TestAnUpdateAsAllWritersKeepsTheirJoinAndAsksTheirRoutes(t *testing.T) {
	b := heddle.New[repair]("joins")
	for _, name := range []string{"a", "b", "merge", "tell"} {
		b.Node(name, logsUnlessBroken(name, name == "merge"))
	}
	b.Edge(heddle.Start, "a")
	b.Edge(heddle.Start, "b")
	b.Join([]string{"a", "b"}, "merge")
	b.Route("b", func(_ context.Context, s *repair) (string, error) {
		return map[bool]string{true: "tell", false: heddle.End}[s.Fixed], nil
	}, "tell", heddle.End)
	thread := failedThread(t, b)
	must(thread.UpdateAs(t.Context(), fixAsWriters))
	if got := fmt.Sprint(must(thread.Continue(t.Context())).Values.Done.Slice()); got != "[a b merge tell]" {
		t.Errorf("the nodes that ran are %s", got)
	}
}

func TestWritesThatAnUpdateTookInAreNeverRepeated(t *testing.T) {
	b := heddle.New[repair]("workers")
	worker := heddle.Worker(b, "work", func(ctx context.Context, s *repair, name string) error {
		return logsUnlessBroken(name, name == "2")(ctx, s)
	})
	b.Node("plan", func(ctx context.Context, _ *repair) error {
		return errors.Join(worker.Send(ctx, "1"), worker.Send(ctx, "2"), worker.Send(ctx, "3"))
	}, heddle.MayGoto("work"))
	b.Edge(heddle.Start, "plan")
	ctx, thread := t.Context(), failedThread(t, b)
	edited := thread.At(must(thread.UpdateAs(ctx, fixAsWriters)).Checkpoint)
	wantOnce := func(how string, from *heddle.Thread[repair]) {
		t.Helper()
		done := must(from.Continue(ctx)).Values.Done.Slice()
		if got := fmt.Sprint(slices.Sorted(slices.Values(done))); got != "[1 2 3]" {
			t.Errorf("after %s the writes are %s", how, got)
		}
	}
	wantOnce("a run from the update", edited)
	wantOnce("a replay of it", edited)
	must(edited.UpdateAs(ctx, fixAsWriters))
	wantOnce("an update of it", thread)
	must(edited.UpdateAs(ctx, []heddle.Edit[repair]{{As: "__copy__"}}))
	wantOnce("a copy of it", thread)
	for _, task := range must(edited.State(ctx)).Tasks {
		if task.Carried == (string(task.Arg) == `"2"`) {
			t.Errorf("the task for %s has Carried %t", task.Arg, task.Carried)
		}
	}
}

func TestHistoryKeepsEachRunOfATaskWithItsCalls(t *testing.T) {
	var runs atomic.Int64
	b := heddle.New[repair]("tries")
	b.Node("ask", func(ctx context.Context, _ *repair) error {
		callCtx, end := calltrace.Start(ctx, calltrace.Span{Kind: calltrace.Model, Name: "m"})
		calltrace.NoteResend(callCtx, errors.New("busy"))
		end(calltrace.Result{InputTokens: int(runs.Add(1))})
		if runs.Load() == 1 {
			return errors.New("broken")
		}
		_, err := heddle.Interrupt[bool](ctx, "sure", "Sure?")
		return err
	})
	b.Edge(heddle.Start, "ask")
	ctx, thread := t.Context(), failedThread(t, b)
	step := thread.At(must(thread.Continue(ctx)).Checkpoint)
	must(thread.Continue(ctx)) // it only asks again, but has paid for a call
	must(thread.Resume(ctx, true))

	task := must(step.State(ctx)).Tasks[0]
	var got []string
	for _, try := range append(task.Earlier, task) {
		call := try.Result.Calls[0]
		got = append(got, fmt.Sprintf("%d %s %q %d %t", call.InputTokens, call.Retried, try.Error, len(try.Interrupts), try.Done))
	}
	want := []string{`1 [busy] "broken" 0 false`, `2 [busy] "" 1 false`, `3 [busy] "" 1 false`, `4 [busy] "" 0 true`}
	if !slices.Equal(got, want) {
		t.Errorf("its runs are %q, want %q", got, want)
	}
}
