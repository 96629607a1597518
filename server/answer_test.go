package server_test

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

// approvals asks a manager, waits for its gate, and asks finance. With the text "thanks" it asks nobody.
func approvals() server.Config {
	b := heddle.New[probe]("approvals")
	for _, who := range []string{"manager", "finance"} {
		b.Node(who, func(ctx context.Context, s *probe) error {
			if s.Text == "thanks" {
				return nil
			}
			_, err := heddle.Interrupt[bool](ctx, who, who+"?")
			s.Log.Append(who)
			return err
		})
	}
	b.Node("work", traced("work", awaitGate))
	b.Edge(heddle.Start, "manager")
	b.Edge("manager", "work")
	b.Edge("work", "finance")
	return server.Config{Graphs: []heddle.Definition{b}}
}

func answering(answer any, more ...any) object {
	return runOf("approvals", nil, append(more, "command", object{"resume": answer})...)
}

func TestDoubleClickDoesNotAnswerTheNextQuestion(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r, g := start(t, db, approvals()), newGate(t)
		thread := r.thread()
		id := r.do("POST "+thread+"/runs/wait", runOf("approvals", object{"dir": g})).Get("__interrupt__.0.id").Str
		first := r.run(thread, answering(true))
		g.reaches(t, "work")
		for _, again := range []object{answering(true), answering(true, "multitask_strategy", "interrupt"), answering(object{id: true}, "multitask_strategy", "interrupt")} {
			r.refuses("POST "+thread+"/runs", again, http.StatusConflict, "being answered already")
		}
		byID := r.run(thread, answering(object{id: true}))
		g.open(t)
		r.reaches(byID, "error")
		equal(t, "the first click", r.status(first), "success")
		equal(t, "the state", r.do("GET "+thread+"/state", nil).Get("[values.log,interrupts.0.value]").Raw, `[["manager","work"],"finance?"]`)
	})
}

func TestAnswerThatRollsBackAnotherTakesItsPlace(t *testing.T) {
	t.Parallel()
	r, g := start(t, backendtest.SQLite.URL(t), approvals()), newGate(t)
	thread := r.thread()
	r.do("POST "+thread+"/runs/wait", runOf("approvals", object{"dir": g}))
	r.run(thread, answering(true))
	g.reaches(t, "work")
	second := r.run(thread, answering(false, "multitask_strategy", "rollback"))
	r.reaches(second, "running")
	g.open(t)
	r.reaches(second, "success")
	equal(t, "the state", r.do("GET "+thread+"/state", nil).Get("[values.log,interrupts.0.value]").Raw, `[["manager","work"],"finance?"]`)
}

func TestClicksAtTheSameMomentDoNotStopEachOther(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r, g := start(t, db, approvals()), newGate(t)
		for range 10 {
			thread := r.thread()
			r.do("POST "+thread+"/runs/wait", runOf("approvals", object{"dir": g}))
			var clicks sync.WaitGroup
			for range 2 {
				clicks.Go(func() { r.try("POST "+thread+"/runs", answering(true, "multitask_strategy", "interrupt")) })
			}
			clicks.Wait()
			until(t, "no click to wait", func() bool {
				statuses := r.do("GET "+thread+"/runs", nil).Get("#.status").Raw
				return !strings.Contains(statuses, "pending")
			})
			equal(t, "runs at work", len(r.do("GET "+thread+"/runs?status=running", nil).Array()), 1)
		}
		g.open(t)
	})
}

func TestAnswerAfterTheDeadlineDoesNotAnswerTheNextQuestion(t *testing.T) {
	t.Parallel()
	b := heddle.New[probe]("approvals")
	b.Node("manager", func(ctx context.Context, _ *probe) error {
		_, err := heddle.InterruptWithin(ctx, "manager", "manager?", 200*time.Millisecond, false)
		return err
	})
	b.Node("work", traced("work", awaitGate))
	b.Node("finance", func(ctx context.Context, _ *probe) error {
		_, err := heddle.Interrupt[bool](ctx, "finance", "finance?")
		return err
	})
	b.Edge(heddle.Start, "manager")
	b.Edge("manager", "work")
	b.Edge("work", "finance")
	r, g := start(t, backendtest.SQLite.URL(t), server.Config{Graphs: []heddle.Definition{b}}), newGate(t)
	thread := r.thread()
	r.run(thread, runOf("approvals", object{"dir": g}))
	g.reaches(t, "work")
	r.refuses("POST "+thread+"/runs", answering(true), http.StatusConflict, "being answered already")
	g.open(t)
	r.reaches(thread, "interrupted")
	equal(t, "the question that waits", r.do("GET "+thread+"/state", nil).Get("interrupts.0.value").Str, "finance?")
}

func TestQueuedAnswerGoesOnlyToTheQuestionThatItWasGivenFor(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r, g := start(t, db, approvals()), newGate(t)
		g.open(t)
		input := runOf("approvals", object{"dir": g})
		clicked, withdrawn, ahead := r.thread(), r.thread(), r.thread()
		r.do("POST "+clicked+"/runs/wait", input)
		r.do("POST "+withdrawn+"/runs/wait", input)
		must(t, r.Shutdown(t.Context())) // so that all are accepted before any runs

		last := r.run(clicked, answering(true))
		r.refuses("POST "+clicked+"/runs", answering(true), http.StatusConflict, "being answered already")
		r.run(withdrawn, input)
		late := r.run(withdrawn, answering(true))
		r.run(ahead, input)
		early := r.run(ahead, answering(true))

		r = start(t, db, approvals())
		r.reaches(last, "success")
		r.reaches(late, "error")
		r.reaches(early, "success")
		for thread, want := range map[string]string{clicked: "finance?", withdrawn: "manager?", ahead: "finance?"} {
			equal(t, "the question that waits", r.do("GET "+thread+"/state", nil).Get("interrupts.0.value").Str, want)
		}
	})
}

func TestAnswerToAWithdrawnQuestionIsNoSuccess(t *testing.T) {
	t.Parallel()
	r, g := start(t, backendtest.SQLite.URL(t), approvals()), newGate(t)
	g.open(t)
	thread := r.thread()
	id := r.do("POST "+thread+"/runs/wait", runOf("approvals", object{"dir": g})).Get("__interrupt__.0.id").Str
	r.do("POST "+thread+"/runs/wait", runOf("approvals", object{"text": "thanks"}))
	before := r.do("POST "+thread+"/history", nil).Raw
	for _, answer := range []any{object{id: true}, true} {
		failure := r.do("POST "+thread+"/runs/wait", answering(answer)).Get("__error__")
		equal(t, failure.Raw, failure.Get("error").Str == "ValueError" && strings.Contains(failure.Get("message").Str, "no question waiting"), true)
	}
	equal(t, "history", r.do("POST "+thread+"/history", nil).Raw, before)
}

func TestWhatLangGraphsClientsExpectOfAnswersStillWorks(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{})
	paused, stopped := r.thread(), r.thread()
	id := r.do("POST "+paused+"/runs/wait", runOf("approve", object{})).Get("__interrupt__.0.id").Str
	partlyStale := object{"resume": object{id: "yes", strings.Repeat("0", 32): "no"}}
	equal(t, "the answer", r.do("POST "+paused+"/runs/wait", runOf("approve", nil, "command", partlyStale)).Get("answer").Str, "yes")

	r.do("POST "+stopped+"/runs/wait", runOf("steps", object{}, "interrupt_before", "two"))
	equal(t, "steps after a breakpoint", r.do("POST "+stopped+"/runs/wait", runOf("steps", nil, "command", object{"resume": true})).Get("log.#").Int(), 3)
}
