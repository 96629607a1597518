package proof

import (
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/heddle/heddle"
)

// This file has the moves of a served script that run or update the graph.

// runOrUpdate makes one of the moves that all scripts have, and may stop its run halfway.
func (c *comparison) runOrUpdate(m move) {
	ctx, id := c.Context(), c.thread.id
	// A pending run could reach the blocked node in place of this one.
	stopped := slices.Contains([]verb{cancelRunning, rollbackRunning, deleteRunning}, m.verb) && c.thread.first(runPending) == nil
	model := graphRequest{action: m.resolve(ctx, c.reference.library.Thread(id)), durability: durabilities[c.rng.IntN(len(durabilities))], inTurn: stopped}
	actual := model
	actual.action = m.resolve(ctx, c.served.library.Thread(id))

	by := c.chooseWay(model.move, true, model.fitsCommand())
	model.bare = by == byCommand || by == byHTTP && model.verb == update
	switch {
	case by == byHTTP && model.verb == update:
		c.updateOverHTTP(model, actual)
	case stopped:
		c.runAndStop(m, by, model, actual)
	case by == byHTTP:
		run := c.acceptRun(actual)
		c.expectServed(run, model, c.onReference(model))
	case by == byCommand:
		want := c.onReference(model)
		c.expectUnserved(model, want)
		c.wantSuccess(want.err == nil, errOf(c.served.command(nil, actual.commandLine(c.served.Name(), id)...)))
	default:
		want := c.onReference(model)
		c.expectUnserved(model, want)
		c.wantOutcome(actual.throughLibrary(c.served.database, id), want.err)
	}
}

// result is how a request went on the reference.
type result struct {
	err error
	// refused says that it left the thread alone, and joined that it went on with the last run.
	refused, joined bool
}

func (c *comparison) onReference(model graphRequest) result {
	before := c.reference.row(c.thread.id)
	err := model.throughLibrary(c.reference, c.thread.id)
	return result{
		err:     err,
		refused: c.reference.row(c.thread.id).Rev == before.Rev,
		joined:  model.bare && model.verb == advance && heddle.Status(before.Phase) == heddle.StatusSleeping,
	}
}

// acceptRun creates a run over HTTP. It cancels the unfinished ones, or it would wait behind a sleep.
func (c *comparison) acceptRun(actual graphRequest) *servedRun {
	if c.thread.running() != nil {
		must(0, c.reference.library.Thread(c.thread.id).Cancel(c.Context()))
	}
	for _, run := range c.thread.runs {
		if !run.ended() {
			run.status = runCancelled
		}
	}
	return c.postRun(actual, "interrupt")
}

func (c *comparison) postRun(actual graphRequest, strategy string) *servedRun {
	run := &servedRun{status: runPending}
	run.id, run.live = c.served.replica.startRun(c.thread.id, actual.runBody(c.served.Name(), strategy))
	c.thread.runs = append(c.thread.runs, run)
	return run
}

// expectServed notes that the reference has made the request of a served run.
func (c *comparison) expectServed(run *servedRun, model graphRequest, made result) {
	if made.refused {
		run.status = runFailed
		return
	}
	c.thread.logged = append(c.thread.logged, loggedRun{request: model, served: run})
	c.expectStatus(run, made.err)
}

// expectUnserved notes that the reference has made a request which does not go through the server.
func (c *comparison) expectUnserved(model graphRequest, made result) {
	switch {
	case made.refused:
	case made.joined:
		c.expectStatus(c.thread.running(), made.err)
	default:
		c.thread.cancelRunning()
		c.thread.logged = append(c.thread.logged, loggedRun{request: model})
	}
}

// expectStatus notes where the reference has come to with a served run, which may be nil.
func (c *comparison) expectStatus(run *servedRun, err error) {
	switch {
	case run == nil:
	case err != nil:
		run.status = runFailed
	case c.reference.status(c.thread.id) == heddle.StatusSleeping:
		run.status = runRunning
	default:
		run.status = runSucceeded
		run.left = must(c.reference.library.Thread(c.thread.id).State(c.Context()))
	}
}

// updateOverHTTP differs from the library in one thing: it does not replace a served run that sleeps.
func (c *comparison) updateOverHTTP(model, actual graphRequest) {
	status, answer := c.served.replica.try("POST /threads/"+c.thread.id+"/state", actual.updateBody())
	if c.thread.running() != nil {
		if status != http.StatusConflict {
			c.Fatalf("an update under a sleeping run has status %d: %s", status, answer.Raw)
		}
		return
	}
	want := c.onReference(model)
	c.expectUnserved(model, want)
	if (status == http.StatusOK) != (want.err == nil) {
		c.Fatalf("the update has status %d (%s), and in the library the error %v", status, answer.Raw, want.err)
	}
}

// enqueue adds a run behind the one that sleeps. The reference makes it in startQueued.
func (c *comparison) enqueue(m move) {
	c.logMove(m, byHTTP)
	m.verb = input
	queued := graphRequest{action: action{move: m}, durability: "sync"}
	run := c.postRun(queued, "enqueue")
	run.request = queued
}

// startQueued makes on the reference the pending runs whose turn has come.
func (c *comparison) startQueued() {
	for c.thread.running() == nil && c.thread.first(runPending) != nil {
		if c.reference.status(c.thread.id) == heddle.StatusSleeping {
			return // they also wait behind a run of the library
		}
		run := c.thread.first(runPending)
		c.expectServed(run, run.request, c.onReference(run.request))
	}
}

// wake ends the thread's timer. On the served database it is the server that notices.
func (c *comparison) wake(m move) {
	c.logMove(m, "the clock")
	id, last := c.thread.id, c.thread.last()
	asleep := c.reference.status(id) == heddle.StatusSleeping
	c.served.passTime(id)
	c.reference.passTime(id)
	if asleep || last.served == nil {
		for _, err := range heddle.RecoverOnce(c.Context(), c.reference.library) {
			outcome(c.T, err)
			c.expectStatus(c.thread.running(), err)
		}
		return
	}
	// A served run ends when it asks, so a new run does what recovery does within the old one.
	sequel := last.request
	sequel.action = action{move: move{verb: advance, key: m.key, rough: sequel.rough, breakpoint: sequel.breakpoint}}
	run := new(servedRun)
	c.thread.runs = append(c.thread.runs, run)
	c.expectServed(run, sequel, c.onReference(sequel))
}

// runAndStop makes a request, and stops its run inside one of its first nodes if it gets so far.
func (c *comparison) runAndStop(m move, by way, model, actual graphRequest) {
	id, nth := c.thread.id, 1+m.pick%3
	c.served.controls.blockNode(nth)
	c.reference.controls.blockNode(nth)
	defer c.served.controls.blockNode(0)
	defer c.reference.controls.blockNode(0)

	var run *servedRun
	var got error
	libraryEnded := func() bool { return true }
	if by == byHTTP {
		run = c.acceptRun(actual)
	} else {
		libraryEnded = inBackground(c.T, func() { got = actual.throughLibrary(c.served.database, id) })
	}
	var want result
	referenceEnded := inBackground(c.T, func() { want = c.onReference(model) })
	c.waitFor("the reference to block or end", func() bool { return c.reference.controls.isBlocked() || referenceEnded() })
	blocked := c.reference.controls.isBlocked()

	if blocked {
		c.waitFor("the run to reach its node", c.served.controls.isBlocked)
		c.thread.cancelRunning()
		c.thread.logged = append(c.thread.logged, loggedRun{request: model, served: run})
		if run != nil {
			run.status = runRunning
		}
		c.stop(m)
	} else if run != nil {
		c.expectServed(run, model, want)
		c.waitForRuns(c.thread)
	} else {
		c.expectUnserved(model, want)
	}
	c.waitFor("the node and the calls to end", func() bool {
		return !c.served.controls.isBlocked() && referenceEnded() && libraryEnded()
	})
	if by == byLibrary {
		c.wantOutcome(got, want.err)
	}
}

// stop ends a run that is inside a node, as a move's verb says.
func (c *comparison) stop(m move) {
	switch m.verb {
	case cancelRunning:
		c.cancel(m)
	case rollbackRunning:
		c.rollback(m)
	case deleteRunning:
		c.delete(m)
	}
}

// inBackground starts work, and returns a function that reports whether it has ended.
func inBackground(t *testing.T, work func()) (ended func() bool) {
	var done atomic.Bool
	var worker sync.WaitGroup
	worker.Go(func() {
		work()
		done.Store(true)
	})
	t.Cleanup(worker.Wait)
	return done.Load
}
