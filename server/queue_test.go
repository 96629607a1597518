package server_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server"
)

// turnstile is a graph whose runs tell of their start, and go on one at a time.
type turnstile struct {
	started chan string
	pass    chan struct{}
}

func newTurnstile() turnstile { return turnstile{make(chan string, 1000), make(chan struct{})} }

func (ts turnstile) config(workers int) server.Config {
	b := heddle.New[probe]("turnstile")
	b.Node("wait", func(ctx context.Context, s *probe) error {
		if s.Text == "woken" {
			if _, err := heddle.Receive[any](ctx, "go"); err != nil {
				return err
			}
		}
		ts.started <- server.Owner(ctx) + s.Text
		select {
		case <-ts.pass:
		case <-ctx.Done():
		}
		return ctx.Err()
	})
	b.Edge(heddle.Start, "wait")
	return server.Config{Graphs: []heddle.Definition{b}, Workers: workers, Authenticate: keys}
}

// next lets a run end, and returns the one that starts in its place.
func (ts turnstile) next() string {
	ts.pass <- struct{}{}
	return <-ts.started
}

func enqueue(t *testing.T, r replica, owner, text string, priority int) server.Run {
	t.Helper()
	run, err := r.Enqueue(t.Context(), server.RunRequest{Assistant: "turnstile", Owner: owner, Input: object{"text": text}, Priority: priority})
	must(t, err)
	return run
}

func TestOneOwnersBacklogDoesNotHoldUpAnother(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		const workers = 4
		ts := newTurnstile()
		r := start(t, db, ts.config(workers))
		r.with("X-Api-Key", "key-of-a").do("POST /runs/batch", slices.Repeat([]object{runOf("turnstile", object{})}, 740))
		for range workers {
			<-ts.started
		}
		r.with("X-Api-Key", "key-of-b").do("POST /runs", runOf("turnstile", object{}))
		for ahead := 0; ts.next() != "b"; ahead++ {
			if ahead == workers {
				t.Fatal("more than a round of the backlog has started before the other owner's run")
			}
		}
	})
}

func TestLowerPriorityGoesFirst(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		ts := newTurnstile()
		r := start(t, db, ts.config(1))
		enqueue(t, r, "a", "running", 0)
		<-ts.started
		for i, priority := range []int{5, 0, -3, 5} {
			enqueue(t, r, "a", fmt.Sprint(i), priority)
		}
		r.with("X-Api-Key", "key-of-a").do("POST /runs", runOf("turnstile", object{"text": "4"}, "priority", 1))
		equal(t, "the order", fmt.Sprint([]string{ts.next(), ts.next(), ts.next(), ts.next(), ts.next()}), "[a2 a1 a4 a0 a3]")
	})
}

func TestCapOnAnOwnersRunningRuns(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		ts := newTurnstile()
		cfg := ts.config(10)
		cfg.MaxRunningRuns = 2
		replicas := []replica{start(t, db, cfg), start(t, db, cfg)}
		for i := range 8 {
			enqueue(t, replicas[i%2], "a", "", 0)
		}
		equal(t, "the first two", <-ts.started+<-ts.started, "aa")
		for range 4 {
			equal(t, "the next", ts.next(), "a")
			running := replicas[0].with("X-Api-Key", "key-of-a").do("POST /runs/count", object{"status": "running"})
			equal(t, "runs at work", running.Int(), 2)
		}
		enqueue(t, replicas[0], "b", "", 0)
		equal(t, "the next", <-ts.started, "b")
	})
}

func TestWokenRunGoesBeforeItsCappedOwnersBacklog(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		ts := newTurnstile()
		cfg := ts.config(10)
		cfg.MaxRunningRuns = 1
		r := start(t, db, cfg)
		a, thread := r.with("X-Api-Key", "key-of-a"), "/threads/"+enqueue(t, r, "a", "woken", 0).Thread
		a.waitsFor(thread, "signal")
		for range 5 {
			enqueue(t, r, "a", "", 0)
		}
		<-ts.started
		a.do("POST "+thread+"/signals", object{"name": "go"})
		equal(t, "the next", ts.next(), "awoken")
	})
}

func TestProgramsWithoutHTTPEnqueueAndWork(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		ctx, front := t.Context(), start(t, db, server.Config{EnqueueOnly: true})
		order := server.RunRequest{Assistant: "grid", Input: object{"text": "fine"}, Key: "k"}
		run, err := front.Enqueue(ctx, order)
		must(t, err)
		failing, err := front.Enqueue(ctx, server.RunRequest{Assistant: "grid", Input: object{"text": "fail"}})
		must(t, err)
		equal(t, "the status without a worker", front.status("/runs/"+run.ID), "pending")

		start(t, db, server.Config{})
		must(t, front.Wait(ctx, run))
		equal(t, "the log", front.do("GET /threads/"+run.Thread, nil).Get("values.log").Raw, threeSteps)
		equal(t, "whether the other failed", front.Wait(ctx, failing) != nil, true)
		repeat, err := front.Enqueue(ctx, order)
		must(t, err)
		equal(t, "the repeat", repeat, run)

		for want, req := range map[error]server.RunRequest{heddle.ErrNotFound: {Assistant: "nobody"}, heddle.ErrInvalid: {Assistant: "grid", Key: "k"}} {
			if _, err := front.Enqueue(ctx, req); !errors.Is(err, want) {
				t.Errorf("%+v: got %v, want %v", req, err, want)
			}
		}
	})
}
