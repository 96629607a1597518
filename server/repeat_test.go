package server_test

import (
	"net/http"
	"sync"
	"testing"

	"github.com/heddle/heddle/server"
)

func TestIdempotencyKeyOnEveryRouteThatMakesARun(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{Authenticate: keys})
		replicas := []replica{r, start(t, db, server.Config{Authenticate: keys})}
		a := r.with("X-Api-Key", "key-of-a")
		plain := func(text string) any { return runOf("grid", object{"text": text}) }
		asked := a.thread()
		question := a.do("POST "+asked+"/runs/wait", plain("ask")).Get("__interrupt__.0.id").Str

		for _, c := range []struct {
			path string
			body func(text string) any
			runs int64
		}{
			{"/runs", plain, 1}, {"/runs/wait", plain, 1}, {"/runs/stream", plain, 1},
			{a.thread() + "/runs", plain, 1}, {a.thread() + "/runs/wait", plain, 1}, {a.thread() + "/runs/stream", plain, 1},
			{"/runs/batch", func(text string) any { return []any{plain(text), plain(text)} }, 2},
			{a.thread() + "/commands", func(text string) any { return object{"id": 1, "method": "run.start", "params": plain(text)} }, 1},
			{asked + "/commands", func(text string) any {
				return object{"id": 1, "method": "input.respond", "params": object{"interrupt_id": question, "response": text == "one"}}
			}, 1},
		} {
			before := a.do("POST /runs/count", nil).Int()
			send := func(r replica) string {
				keyed := r.with("X-Api-Key", "key-of-a").with("Idempotency-Key", c.path)
				resp := keyed.open("POST "+c.path, c.body("one"))
				if resp.StatusCode != http.StatusOK {
					t.Errorf("%s: status %d", c.path, resp.StatusCode)
				}
				return resp.Header.Get("Content-Location") + " " + names(frames(resp, nil))
			}
			var answers [3]string
			var senders sync.WaitGroup
			for i := range replicas {
				senders.Go(func() { answers[i] = send(replicas[i]) })
			}
			senders.Wait()
			answers[2] = send(r)
			equal(t, c.path, answers, [3]string{answers[0], answers[0], answers[0]})

			_, refusal := a.with("Idempotency-Key", c.path).try("POST "+c.path, c.body("two"))
			equal(t, c.path+" with another body", refusal.Get("detail").Str+refusal.Get("message").Str,
				"this Idempotency-Key was used for another request; give each request its own")
			equal(t, "new runs of "+c.path, a.do("POST /runs/count", nil).Int()-before, c.runs)
		}
		a.with("Idempotency-Key", "/runs").refuses("POST /runs", plain("two"), http.StatusUnprocessableEntity, "another request")
		b := r.with("X-Api-Key", "key-of-b").with("Idempotency-Key", "/runs")
		equal(t, "another owner's run under that key", b.do("POST /runs", plain("two")).Get("kwargs.input.text").Str, "two")
	})
}

func TestKeyOfARemovedRunIsRefused(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{})
		for _, path := range []string{"/runs", r.thread() + "/runs"} {
			keyed := r.with("Idempotency-Key", path)
			made := keyed.do("POST "+path, runOf("grid", object{}))
			run := "/threads/" + made.Get("thread_id").Str + "/runs/" + made.Get("run_id").Str
			r.reaches(run, "success")
			r.do("DELETE "+run, nil)
			keyed.refuses("POST "+path, runOf("grid", object{}), http.StatusConflict, "has been removed")
		}
	})
}
