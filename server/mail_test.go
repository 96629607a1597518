package server_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

func idOf(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }

// waitsFor returns what a thread waits for, once it does.
func (c client) waitsFor(thread, kind string) (what string) {
	c.t.Helper()
	until(c.t, thread+" to wait for a "+kind, func() bool {
		what = c.do("GET "+thread+"/state", nil).Get("waits.0." + kind).Str
		return what != ""
	})
	return what
}

func TestSignalsOverHTTP(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r, other := start(t, db, server.Config{}), start(t, db, server.Config{EnqueueOnly: true})
		thread := r.thread()
		run := r.run(thread, runOf("await", object{}))
		equal(t, "the signal", r.waitsFor(thread, "signal"), "go")
		equal(t, "the run's status", r.status(run), "running")

		r.do("POST "+thread+"/signals", object{"name": "go", "value": 42})
		until(t, "the signal to be set aside", func() bool { return r.do("GET "+thread+"/state", nil).Get("signals.0.problem").Exists() })
		paid := object{"name": "go", "value": "paid", "key": "k"}
		equal(t, "the answer", other.do("POST "+thread+"/signals", paid).Get("repeated").Raw, "false")
		equal(t, "the text", r.do("GET "+run+"/join", nil).Get("text").Str, "paid")
		equal(t, "the answer", r.do("POST "+thread+"/signals", paid).Get("repeated").Raw, "true")
		equal(t, "runs", r.do("GET "+thread+"/runs", nil).Get("#.status").Raw, `["success"]`)

		run = r.run(thread, runOf("await", object{}))
		r.waitsFor(thread, "signal")
		code, out := command(t, "signal", "--db", db, idOf(thread), "go", "from the command")
		equal(t, out, code, 0)
		equal(t, "the text", r.do("GET "+run+"/join", nil).Get("text").Str, "from the command")

		early := "/threads/" + uuid.NewString()
		r.refuses("POST "+early+"/signals", object{"name": "go"}, http.StatusNotFound, "")
		r.do("POST "+early+"/signals", object{"name": "go", "value": "early", "if_not_exists": "create"})
		equal(t, "the text", r.do("POST "+early+"/runs/wait", runOf("await", object{})).Get("text").Str, "early")
		r.refuses("POST "+early+"/signals", object{"value": 1}, http.StatusUnprocessableEntity, "name")
		r.refuses("POST "+early+"/signals", object{"name": "go", "value": strings.Repeat("x", 1<<20)}, http.StatusUnprocessableEntity, "limit")
	})
}

func steering(entry string) object {
	return runOf("gate", object{"log": []string{entry}}, "multitask_strategy", "steer", "stream_mode", "updates")
}

func TestSteeringOverHTTP(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r, other := start(t, db, server.Config{}), start(t, db, server.Config{})
		thread, g := r.thread(), newGate(t)
		first := r.run(thread, g.run())
		g.reaches(t, "first work")

		one := r.run(thread, steering("one"))
		withdrawn := r.run(thread, steering("withdrawn"))
		r.do("POST "+withdrawn+"/cancel?wait=true", nil)
		stream := other.open("POST "+thread+"/runs/stream", steering("two"))
		g.open(t)

		const want = `["first","work","one","two","last"]`
		streamed := frames(stream, nil)
		equal(t, "the stream", names(streamed), "metadata updates updates end")
		equal(t, "its last update", streamed[2].data.Get("last.log").Raw, `["last"]`)
		equal(t, "the result of the run that steered", r.do("GET "+one+"/join", nil).Get("log").Raw, want)
		equal(t, "the result of the first", r.do("GET "+first+"/join", nil).Get("log").Raw, want)
		equal(t, "the runs", r.do("GET "+thread+"/runs", nil).Get("#.status").Raw, `["success","interrupted","success","success"]`)
		equal(t, "the nodes", g.trace(), "first work last")

		equal(t, "an idle thread's log", r.do("POST "+thread+"/runs/wait", steering("three")).Get("log.5").Str, "three")
		equal(t, "the nodes", g.trace(), "first work last first work last")
		r.refuses("POST "+thread+"/runs", runOf("gate", nil, "multitask_strategy", "steer"), http.StatusUnprocessableEntity, "needs input")
	})
}

func TestSteeringKeepsAQuestion(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{})
		thread := r.thread()
		question := r.do("POST "+thread+"/runs/wait", runOf("grid", object{"text": "ask"})).Get("__interrupt__.0")
		equal(t, "the question's name", question.Get("name").Str, "ask")
		equal(t, "whether it has a deadline", question.Get("deadline").Time().IsZero(), false)

		late := runOf("grid", object{"log": []string{"late"}}, "multitask_strategy", "steer")
		equal(t, "the question", r.do("POST "+thread+"/runs/wait", late).Get("__interrupt__.0.id").Str, question.Get("id").Str)
		answered := r.do("POST "+thread+"/runs/wait", runOf("grid", nil, "command", object{"resume": true}))
		equal(t, "the log", answered.Get("log").Raw, `["first","work","late","last"]`)
	})
}

func TestServedChildren(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{Authenticate: keys, Workers: 1})
		a, b := r.with("X-Api-Key", "key-of-a"), r.with("X-Api-Key", "key-of-b")
		thread := a.thread()
		run := a.run(thread, runOf("family", object{"text": "caller", "count": 2}))
		equal(t, "the log", a.do("GET "+run+"/join", nil).Get("log").Raw, `["first","work","a 0 0 10","a 0 0 10","last"]`)

		ofThread := object{"metadata": object{"parent_thread_id": idOf(thread)}}
		equal(t, "the children", a.do("POST /threads/count", ofThread).Int(), 2)
		equal(t, "the children that another owner sees", b.do("POST /threads/count", ofThread).Int(), 0)
		ofRun := object{"metadata": object{"parent_run_id": idOf(run)}, "status": "success"}
		until(t, "the children's runs to end", func() bool { return a.do("POST /runs/count", ofRun).Int() == 2 })

		for _, action := range []string{"interrupt", "rollback"} {
			run = a.run(thread, runOf("family", object{"text": "await", "count": 1}))
			child := "/threads/" + a.waitsFor(thread, "child")
			a.waitsFor(child, "signal")
			a.do(fmt.Sprint("POST ", run, "/cancel?wait=true&action=", action), nil)
			equal(t, "the child's run after "+action, a.do("GET "+child+"/runs", nil).Get("#.status").Raw, `["interrupted"]`)
		}
	})
}

func TestThreadsAreFoundByWhyTheyPause(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{})
		asks, stopped := r.thread(), r.thread()
		r.do("POST "+asks+"/runs/wait", runOf("grid", object{"text": "ask"}))
		r.do("POST "+stopped+"/runs/wait", runOf("grid", object{}, "interrupt_before", []string{"work"}))
		for pause, thread := range map[string]string{"question": asks, "stopped": stopped} {
			found := r.do("POST /threads/search", object{"pause": pause})
			equal(t, "the threads", found.Get("#.[thread_id,pause]").Raw, fmt.Sprintf(`[[%q,%q]]`, idOf(thread), pause))
		}
		r.refuses("POST /threads/count", object{"pause": "nap"}, http.StatusUnprocessableEntity, "question")
	})
}

func TestSteeringEndsBeforeTheRunsThatWait(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{})
		thread, g := r.thread(), newGate(t)
		r.run(thread, g.run())
		g.reaches(t, "first work")
		queued := r.run(thread, newGate(t).run())
		steered := r.run(thread, steering("late"))
		unfit := r.run(thread, runOf("gate", object{"count": "text"}, "multitask_strategy", "steer"))
		g.open(t)
		equal(t, "the log", r.do("GET "+steered+"/join", nil).Get("log").Raw, `["first","work","late","last"]`)
		r.reaches(queued, "running")
		equal(t, "the run with bad input", r.status(unfit), "error")
		r.refuses("POST "+thread+"/runs/crons", runOf("gate", object{}, "schedule", "@daily", "multitask_strategy", "steer"), http.StatusUnprocessableEntity, "cannot steer")
	})
}

func TestCancellingAroundSteering(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		b := around("twice", func(ctx context.Context, _ *probe) error { _, err := heddle.Receive[any](ctx, "one"); return err })
		b.Node("after", func(ctx context.Context, _ *probe) error { _, err := heddle.Receive[any](ctx, "two"); return err })
		b.Edge("last", "after")
		r := start(t, db, server.Config{Graphs: []heddle.Definition{b}})
		thread, late := r.thread(), runOf("twice", object{"log": []string{"late"}}, "multitask_strategy", "steer")
		first := r.run(thread, runOf("twice", object{}))
		r.waitsFor(thread, "signal")

		stream := r.open("POST "+thread+"/runs/stream", late)
		r.do("POST "+stream.Header.Get("Content-Location")+"/cancel", nil)
		streamed := frames(stream, nil)
		equal(t, "the end of the withdrawn run's stream", streamed[len(streamed)-1].data.Get("status").Str, "interrupted")

		r.run(thread, late)
		r.do("POST "+thread+"/signals", object{"name": "one"})
		until(t, "the second wait", func() bool { return r.waitsFor(thread, "signal") == "two" })
		r.do("POST "+first+"/cancel?wait=true&action=rollback", nil)
		equal(t, "the runs after a rollback", r.do("GET "+thread+"/runs", nil).Get("#.status").Raw, `["interrupted"]`)
	})
}

func TestChildHasItsParentsCredentials(t *testing.T) {
	t.Parallel()
	db := backendtest.SQLite.URL(t)
	order := runOf("family", object{"text": "caller", "count": 1}, "context", object{"openai_api_key": "secret"})
	equal(t, "what the child saw", start(t, db, server.Config{}).do("POST /runs/wait", order).Get("log.2").Str, " 6 0 10")
	start(t, db, server.Config{EnqueueOnly: true}).refuses("POST /runs", order, http.StatusUnprocessableEntity, "cipher")
}

func TestSweepSparesAChildThatWaitsAndTellsItsParentNothing(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{})
		thread := r.thread()
		run := r.run(thread, runOf("family", object{"text": "await", "count": 1}))
		child := "/threads/" + r.waitsFor(thread, "child")
		r.waitsFor(child, "signal")
		code, out := command(t, "sweep", "--db", db, "--thread-ttl", "1ns")
		equal(t, out, code, 0)
		r.do("POST "+child+"/signals", object{"name": "go", "value": "late"})
		equal(t, "the child's result", r.do("GET "+run+"/join", nil).Get("log.2").Str, "late")

		until(t, "both to be swept", func() bool {
			command(t, "sweep", "--db", db, "--thread-ttl", "1ns")
			return r.do("POST /threads/count", nil).Int() == 0
		})
	})
}
