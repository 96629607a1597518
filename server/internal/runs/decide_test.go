package runs

import (
	"errors"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

func TestPlace(t *testing.T) {
	now := time.Now()
	running := &tables.Run{Run: wire.Run{Status: wire.Running}, Graph: "g", Due: now.Add(-time.Minute), Started: now}
	queued := &tables.Run{Run: wire.Run{Status: wire.Pending}, Graph: "g", Due: now.Add(-time.Second)}
	delayed := &tables.Run{Run: wire.Run{Status: wire.Pending}, Graph: "g", Due: now.Add(time.Hour)}
	ofAnotherGraph := &tables.Run{Run: wire.Run{Status: wire.Pending}, Graph: "other", Due: now}
	type runs = []*tables.Run

	for _, c := range []struct {
		name, strategy     string
		phase              string
		unfinished, cancel runs
		answersAtRest      bool
		first, refused     bool
	}{
		{name: "alone", strategy: wire.Reject, first: true},
		{name: "rejected for a sleep of the library's", strategy: wire.Reject, phase: engine.PhaseSleeping, refused: true},
		{name: "behind a running run", strategy: wire.Enqueue, unfinished: runs{running}},
		{name: "behind a queued run", strategy: wire.Enqueue, unfinished: runs{queued, delayed}},
		{name: "before a delayed run", strategy: wire.Enqueue, unfinished: runs{delayed}, first: true},
		{name: "rejected for a delayed run", strategy: wire.Reject, unfinished: runs{delayed}, refused: true},
		{name: "in place of a queued run", strategy: wire.Interrupt, unfinished: runs{queued}, cancel: runs{queued}, first: true},
		{name: "once a running run has stopped", strategy: wire.Rollback, unfinished: runs{running, queued}, cancel: runs{running, queued}},
		{name: "an answer that a run has overtaken", strategy: wire.Interrupt, answersAtRest: true, unfinished: runs{running}, refused: true},
		{name: "an answer in place of a queued run", strategy: wire.Interrupt, answersAtRest: true, unfinished: runs{queued}, cancel: runs{queued}, first: true},
		{name: "beside another graph's run", strategy: wire.Interrupt, unfinished: runs{ofAnotherGraph}, refused: true},
	} {
		order := &Order{Run: &tables.Run{Run: wire.Run{Strategy: c.strategy}, Graph: "g", Due: now}, answersAtRest: c.answersAtRest}
		order.thread = &catalog.Thread{Row: checkpoint.Thread{Status: checkpoint.Status{Phase: c.phase}}}
		cancel, first, err := place(order, c.unfinished)
		if !slices.Equal(cancel, c.cancel) || first != c.first || wire.Is(err, http.StatusConflict) != c.refused {
			t.Errorf("%s: it cancels %d runs, first is %v, and the error is %v", c.name, len(cancel), first, err)
		}
	}
}

func TestAskerOf(t *testing.T) {
	const question = "0123456789abcdef0123456789abcdef"
	run := func(id, strategy, resume string) *tables.Run {
		r := &tables.Run{Run: wire.Run{ID: id, Strategy: strategy}}
		if resume != "" {
			r.Kwargs.Command = &wire.Command{Resume: wire.JSON(resume)}
		}
		return r
	}
	unnamed := run("new", wire.Enqueue, "true")
	named := run("new", wire.Enqueue, `{"`+question+`": true}`)
	working, answering := run("working", wire.Enqueue, ""), run("answering", wire.Enqueue, "true")
	asker := &journal.Run{ID: "asker", Seq: 5}
	answerer := &journal.Run{ID: "answering", Seq: 9, Brought: journal.BroughtAnswers}
	waiting := []journal.Question{{ID: question}}
	pausedAt := func(seq uint64) checkpoint.Thread {
		return checkpoint.Thread{Seq: seq, Status: checkpoint.Status{Phase: engine.PhaseInterrupted}}
	}
	busy := checkpoint.Thread{Seq: 9, Status: checkpoint.Status{Phase: engine.PhaseBusy}}
	type runs = []*tables.Run
	const refused = "refused"

	for _, c := range []struct {
		name  string
		run   *tables.Run
		found asking
		want  string
	}{
		{"the question that waits", unnamed, asking{arrival: pausedAt(8), last: asker, waiting: waiting}, "asker"},
		{"the question that an earlier answer led to", unnamed, asking{arrival: pausedAt(12), last: answerer, waiting: waiting}, "answering"},
		{"one that was answered since the request came", unnamed, asking{arrival: pausedAt(8), last: answerer, waiting: waiting}, refused},
		{"one that was being answered when it came", unnamed, asking{arrival: busy, last: answerer, waiting: waiting}, refused},
		{"one that is being answered", unnamed, asking{ahead: runs{answering}, last: answerer}, refused},
		{"one whose answer is queued", unnamed, asking{ahead: runs{working, answering}, last: asker}, refused},
		{"the one that the run ahead will leave", unnamed, asking{ahead: runs{working}, last: &journal.Run{ID: "working"}}, "working"},
		{"the one that waits while a run is queued", unnamed, asking{ahead: runs{working}, last: asker, waiting: waiting}, "asker"},
		{"none on a thread without runs", unnamed, asking{}, ""},
		{"one with an id needs no asker", named, asking{ahead: runs{answering}, last: answerer}, ""},
		{"an interrupt must not stop a run for nothing", run("new", wire.Interrupt, "true"), asking{ahead: runs{answering}, last: answerer}, refused},
		{"a rollback brings the question back", run("new", wire.Rollback, "true"), asking{ahead: runs{answering}, last: answerer, restored: asker}, "asker"},
		{"a rollback of a queued answer", run("new", wire.Rollback, "true"), asking{arrival: pausedAt(8), ahead: runs{answering}, last: asker, waiting: waiting}, "asker"},
		{"a rollback that finds the answer done", run("new", wire.Rollback, "true"), asking{arrival: pausedAt(8), last: answerer, waiting: waiting}, refused},
	} {
		got, err := askerOf(c.run, c.found)
		if wire.Is(err, http.StatusConflict) {
			got = refused
		}
		if got != c.want {
			t.Errorf("%s: got %q and %v, want %q", c.name, got, err, c.want)
		}
	}
}

func TestScheduleWithoutANextTime(t *testing.T) {
	now := time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)
	for name, c := range map[string]wire.Cron{
		"disabled":     {Schedule: "@daily"},
		"past its end": {Schedule: "@daily", Enabled: true, End: new(now.Add(time.Hour))},
	} {
		c.Next = &now
		err := Schedule(&c, now)
		if err != nil || c.Next != nil {
			t.Errorf("%s: got %v, %v", name, c.Next, err)
		}
	}
}

func TestScheduleFollowsItsZone(t *testing.T) {
	// Paris moves its clocks forward on 28 March 2027.
	for now, want := range map[string]string{"2027-03-27T00:00:00Z": "2027-03-27T08:00:00Z", "2027-03-27T08:00:00Z": "2027-03-28T07:00:00Z"} {
		at, err := time.Parse(time.RFC3339, now)
		c := wire.Cron{Schedule: "0 9 * * *", Timezone: "Europe/Paris", Enabled: true}
		err = errors.Join(err, Schedule(&c, at))
		if err != nil || c.Next.Format(time.RFC3339) != want {
			t.Errorf("after %s: got %v, %v, want %s", now, c.Next, err, want)
		}
	}
}
