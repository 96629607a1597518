package engine

import (
	"context"
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/heddle/heddle/internal/journal"
)

func TestStopOfAStep(t *testing.T) {
	first := errors.New("first")
	second := errors.New("second")
	question := []journal.Question{{ID: "q"}}
	signal := []journal.Wait{{Signal: "paid"}}
	asks := stop{reason: journal.Asked, questions: question}
	listens := stop{reason: journal.Sleeping, waits: signal}

	for _, c := range []struct {
		name  string
		tasks []stop
		want  stop
		note  journal.Stop
	}{
		{"all have finished", []stop{{}, {}}, stop{}, journal.Stop{}},
		{"one asks", []stop{{}, asks}, asks, journal.Stop{Reason: journal.Asked}},
		{
			"the first of two sleeps wakes it",
			[]stop{{reason: journal.Sleeping, wake: 9}, {}, {reason: journal.Sleeping, wake: 5}},
			stop{reason: journal.Sleeping, wake: 5},
			journal.Stop{Reason: journal.Sleeping},
		},
		{
			"a signal still wakes a step that also asks",
			[]stop{asks, listens},
			stop{reason: journal.Asked, questions: question, waits: signal},
			journal.Stop{Reason: journal.Asked, Waits: signal},
		},
		{
			"it does not wake one that was cancelled",
			[]stop{{reason: journal.Cancelled}, listens},
			stop{reason: journal.Cancelled, waits: signal},
			journal.Stop{Reason: journal.Cancelled},
		},
		{
			"all failures are kept, and so is a question",
			[]stop{failed(Failures{first}), asks, failed(Failures{second})},
			stop{reason: journal.Failed, err: Failures{first, second}, questions: question},
			journal.Stop{Reason: journal.Failed, Error: "first\nsecond"},
		},
	} {
		var got stop
		for _, task := range c.tasks {
			got.add(task)
		}
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
		if note := *got.note().Stop; !reflect.DeepEqual(note, c.note) {
			t.Errorf("%s: it leaves %+v, want %+v", c.name, note, c.note)
		}
	}
}

func TestStopAfterStep(t *testing.T) {
	for _, c := range []struct {
		name string
		now  afterStep
		want *stop
	}{
		{"more to do", afterStep{hasTasks: true, steps: 1, stepLimit: 2}, nil},
		{"nothing to do, whatever else holds", afterStep{cancelled: true, shuttingDown: true, steps: 2, stepLimit: 2}, nil},
		{"a breakpoint after a subgraph's last node", afterStep{atBreakpoint: true, stepLimit: 2}, &stop{reason: journal.Breakpoint}},
		{"a breakpoint before a cancel", afterStep{atBreakpoint: true, hasTasks: true, cancelled: true, stepLimit: 2}, &stop{reason: journal.Breakpoint}},
		{"a cancel before the limit", afterStep{hasTasks: true, cancelled: true, steps: 2, stepLimit: 2}, &stop{reason: journal.Cancelled}},
		{"the limit before a shutdown", afterStep{hasTasks: true, shuttingDown: true, steps: 2, stepLimit: 2}, new(failed(ErrStepLimit))},
		{"a shutdown", afterStep{hasTasks: true, shuttingDown: true, stepLimit: 2}, &stop{reason: journal.Drained}},
	} {
		got := stopAfterStep(c.now)
		if (got == nil) != (c.want == nil) || got != nil && (got.reason != c.want.reason || !errors.Is(got.err, c.want.err)) {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestAtBreakpoint(t *testing.T) {
	between := func(wrote string, next ...string) *journal.Checkpoint {
		cp := &journal.Checkpoint{Writes: []journal.Write{{Node: wrote}}}
		for _, node := range next {
			cp.Next = append(cp.Next, journal.Task{Node: node})
		}
		return cp
	}
	before := func(path string) journal.Options { return journal.Options{Before: []string{path}} }
	after := func(path string) journal.Options { return journal.Options{After: []string{path}} }

	for _, c := range []struct {
		name    string
		step    *journal.Checkpoint
		options journal.Options
		path    string
		want    bool
	}{
		{"none", between("a", "b"), journal.Options{}, "", false},
		{"before one of the next nodes", between("a", "b", "c"), before("c"), "", true},
		{"before the node that has run", between("a", "b"), before("a"), "", false},
		{"after the node that has run", between("a", "b"), after("a"), "", true},
		{"after the graph's last node", between("a"), after("a"), "", false},
		{"after a subgraph's last node", between("a"), after("sub/a"), "sub/", true},
		{"a name at another level", between("a", "b"), before("b"), "sub/", false},
		{"before every node", between("a", "b"), before("*"), "", true},
		{"the input is no node", between(Start, "a"), after("*"), "", false},
	} {
		if got := atBreakpoint(c.step, &c.options, c.path); got != c.want {
			t.Errorf("%s: got %t", c.name, got)
		}
	}
}

func TestPhaseOf(t *testing.T) {
	now := time.UnixMicro(1e15)
	open := &journal.Checkpoint{Next: []journal.Task{{Node: "a"}}}
	stopped := func(reason journal.Reason, wakeIn time.Duration) journal.Progress {
		progress := journal.Progress{Stop: &journal.Stop{Reason: reason}}
		if wakeIn != 0 {
			progress.Outcomes = map[int]journal.Outcome{0: {Wake: now.Add(wakeIn).UnixMicro()}}
		}
		return progress
	}

	for _, c := range []struct {
		name     string
		step     *journal.Checkpoint
		progress journal.Progress
		phase    string
		dueIn    time.Duration
	}{
		{"no task is left", new(journal.Checkpoint), journal.Progress{}, PhaseIdle, 0},
		{"an update has planned a task", open, journal.Progress{}, PhaseInterrupted, 0},
		{"a breakpoint", open, stopped(journal.Breakpoint, 0), PhaseInterrupted, 0},
		{"a question", open, stopped(journal.Asked, 0), PhaseInterrupted, 0},
		{"a question beside a timer", open, stopped(journal.Asked, time.Hour), PhaseInterrupted, time.Hour},
		{"a sleep", open, stopped(journal.Sleeping, time.Hour), PhaseSleeping, time.Hour},
		{"a sleep that has just ended", open, stopped(journal.Sleeping, -time.Second), PhaseSleeping, time.Millisecond},
		{"a wait for a signal", open, stopped(journal.Sleeping, 0), PhaseSleeping, 0},
		{"a cancel stops a timer", open, stopped(journal.Cancelled, time.Hour), PhaseInterrupted, 0},
		{"so does a failure", open, stopped(journal.Failed, time.Hour), PhaseError, 0},
		{"a shutdown", open, stopped(journal.Drained, time.Hour), PhaseBusy, journal.Overdue},
	} {
		phase, dueIn := phaseOf(c.step, &c.progress, now)
		if phase != c.phase || dueIn != c.dueIn {
			t.Errorf("%s: got %s and %v, want %s and %v", c.name, phase, dueIn, c.phase, c.dueIn)
		}
	}
}

func TestARunWhoseContextHasEnded(t *testing.T) {
	ownCause := errors.New("the user has left")
	for _, c := range []struct {
		name       string
		cause      error
		isRecovery bool
		want       journal.Reason
		err        error
	}{
		{"its caller has left", context.Canceled, false, journal.Cancelled, context.Canceled},
		{"its caller has left and says why", ownCause, false, journal.Cancelled, ownCause},
		{"it was cancelled", ErrCancelled, false, journal.Cancelled, ErrCancelled},
		{"it was cancelled during a recovery", ErrCancelled, true, journal.Cancelled, ErrCancelled},
		{"recovery has stopped", context.Canceled, true, journal.Drained, ErrShutdown},
		{"the graph is shutting down", ErrShutdown, false, journal.Drained, ErrShutdown},
		{"the log could not be read", journal.ErrRead, false, journal.Drained, journal.ErrRead},
	} {
		ctx, cancel := context.WithCancelCause(t.Context())
		cancel(c.cause)
		reason := interruptionOf(c.cause, c.isRecovery)
		err := errorOfStop(ctx, stop{reason: reason}, "t")
		if reason != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s: got reason %d and %v, want %d and %v", c.name, reason, err, c.want, c.err)
		}
	}
}

func TestAsksAgain(t *testing.T) {
	asked := journal.Outcome{Reason: journal.Asked, Questions: []journal.Question{{ID: "q"}}}
	for name, c := range map[string]struct {
		change func(*journal.Outcome)
		want   bool
	}{
		"the same question, later": {func(o *journal.Outcome) { o.Write.Start = 1 }, true},
		"another question":         {func(o *journal.Outcome) { o.Questions = []journal.Question{{ID: "r"}} }, false},
		"after a model call":       {func(o *journal.Outcome) { o.Write.Calls = make([]journal.Call, 1) }, false},
		"after a failed attempt":   {func(o *journal.Outcome) { o.Write.Retried = []string{"failed"} }, false},
		"a failure":                {func(o *journal.Outcome) { o.Reason = journal.Failed }, false},
	} {
		now := asked
		c.change(&now)
		if got := asksAgain(asked, now); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
