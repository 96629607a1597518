package proof

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
)

// check waits for the server to do what a move has left for it, and then compares a thread with the reference.
func (c *comparison) check(thread *expectation) {
	c.waitForRuns(thread)
	rested := c.served.row(thread.id).Rev
	wantLines(c.T, "the thread", c.served.describe(thread.id), c.reference.describe(thread.id))
	c.checkView(thread)
	for _, run := range thread.runs {
		if run.ended() && run.streamed == nil {
			c.checkStream(thread, run)
		}
	}
	for _, run := range thread.removed {
		if run.live != nil {
			c.endOf(run.live.wait(c.T))
		}
	}
	thread.removed = nil
	if c.served.row(thread.id).Rev != rested {
		c.Fatal("the thread is at rest, yet something commits to it")
	}
}

// waitForRuns waits until the server lists just the expected runs, and the thread is at rest.
func (c *comparison) waitForRuns(thread *expectation) {
	var ids, statuses []string
	agrees := eventually(func() bool {
		// The row is read last, since a run is listed as running both before and while it sleeps.
		ids, statuses = c.listRuns(thread.id)
		return slices.Equal(statuses, thread.statuses()) && c.served.atRest(thread.id)
	})
	if !agrees {
		c.Fatalf("the runs are %v, want %v; the thread has %+v", statuses, thread.statuses(), c.served.row(thread.id).Status)
	}
	for i, run := range thread.runs {
		if run.id == "" {
			run.id = ids[i]
		}
		if run.id != ids[i] {
			c.Fatalf("run %d is %s, want %s", i, ids[i], run.id)
		}
	}
}

// listRuns returns a thread's runs, oldest first.
func (c *comparison) listRuns(thread string) (ids, statuses []string) {
	status, answer := c.served.replica.try("GET /threads/"+thread+"/runs?limit=100", nil)
	if status == http.StatusNotFound {
		return nil, nil
	}
	if status != http.StatusOK {
		c.Fatalf("the list of runs has status %d: %s", status, answer.Raw)
	}
	for _, run := range slices.Backward(answer.Array()) {
		ids = append(ids, run.Get("run_id").Str)
		statuses = append(statuses, run.Get("status").Str)
	}
	return ids, statuses
}

// checkView compares the thread that the server shows with the reference's.
func (c *comparison) checkView(thread *expectation) {
	if c.reference.row(thread.id).Seq == 0 {
		return
	}
	want := must(c.reference.library.Thread(thread.id).State(c.Context()))
	view := c.served.replica.do("GET /threads/"+thread.id, nil)
	c.wantValues("the thread's values", view.Get("values").Raw, want)

	var gotQuestions, wantQuestions []string
	for _, q := range view.Get("interrupts|@values|@flatten").Array() {
		gotQuestions = append(gotQuestions, q.Get("value").Raw)
	}
	for _, q := range want.Interrupts {
		wantQuestions = append(wantQuestions, string(q.Value))
	}
	slices.Sort(gotQuestions)
	slices.Sort(wantQuestions)
	wantLines(c.T, "the thread's questions", gotQuestions, wantQuestions)

	if got, allowed := view.Get("status").Str, shownStatuses(thread, want); !slices.Contains(allowed, got) {
		c.Fatalf("the server shows the status %q, want one of %q", got, allowed)
	}
}

// shownStatuses returns the protocol's words for a thread's status.
func shownStatuses(thread *expectation, state heddle.Snapshot[sheet]) []string {
	last := cmp.Or(thread.last().served, thread.last().original)
	switch {
	case state.Status == heddle.StatusSleeping:
		return []string{"busy"}
	case state.Status == heddle.StatusInterrupted && len(state.Interrupts) == 0 && last != nil && last.status != runSucceeded:
		// The server shows a thread as idle for as long as it knows that a cancel left it there.
		return []string{"idle", "interrupted"}
	}
	return []string{string(state.Status)}
}

// checkStream checks the stream of a run that has just ended.
func (c *comparison) checkStream(thread *expectation, run *servedRun) {
	if run.live != nil {
		run.streamed = run.live.wait(c.T)
	} else {
		run.streamed = c.served.replica.replay(thread.id, run.id)
	}
	if got := c.endOf(run.streamed); got != run.status {
		c.Fatalf("the stream of run %s ends with %q, want %q", run.id, got, run.status)
	}
	c.checkReplay(thread, run)
	if run.status != runSucceeded {
		return
	}
	var values string
	for _, f := range run.streamed {
		if f.event == "values" {
			values = f.data
		}
	}
	c.wantValues("the last values of run "+run.id, values, run.left)
}

// checkReplays checks that no later move has changed what a thread's ended runs streamed.
func (c *comparison) checkReplays(thread *expectation) {
	for _, run := range thread.runs {
		if run.streamed != nil {
			c.checkReplay(thread, run)
		}
	}
}

func (c *comparison) checkReplay(thread *expectation, run *servedRun) {
	here := c.served.replica.replay(thread.id, run.id)
	elsewhere := c.served.bystander.replay(thread.id, run.id)
	wantLines(c.T, "the replay without the graph of run "+run.id, linesOf(elsewhere), linesOf(here))
	if got := c.endOf(here); got != run.status {
		c.Fatalf("the replay of run %s ends with %q, want %q", run.id, got, run.status)
	}
	hasGap := slices.ContainsFunc(here, func(f frame) bool { return f.event == "gap" })
	if !hasGap || !run.mayHaveGaps {
		wantLines(c.T, "the replay of run "+run.id, linesOf(here), linesOf(run.streamed))
	}
}

// endOf returns the status in a stream's last event, which must be its only end.
func (c *comparison) endOf(frames []frame) string {
	end := slices.IndexFunc(frames, func(f frame) bool { return f.event == "end" })
	if end < 0 || end != len(frames)-1 {
		c.Fatalf("a stream of %d events has its end at %d", len(frames), end)
	}
	return gjson.Get(frames[end].data, "status").Str
}

func (c *comparison) wantValues(what, got string, want heddle.Snapshot[sheet]) {
	c.Helper()
	var values sheet
	if err := json.Unmarshal([]byte(got), &values); err != nil {
		c.Fatalf("%s are %q: %v", what, got, err)
	}
	wantLines(c.T, what, []string{string(must(json.Marshal(values)))}, []string{string(must(json.Marshal(want.Values)))})
}

// wantOutcome compares the errors of one call of the library's on both databases.
func (c *comparison) wantOutcome(got, want error) {
	c.Helper()
	kind := func(err error) string {
		for _, stopped := range []error{heddle.ErrCancelled, heddle.ErrLost} {
			if errors.Is(err, stopped) {
				return stopped.Error()
			}
		}
		return outcome(c.T, err)
	}
	if kind(got) != kind(want) {
		c.Fatalf("the error is %v, want %v", got, want)
	}
}

func (c *comparison) wantSuccess(want bool, err error) {
	c.Helper()
	if want != (err == nil) {
		c.Fatalf("the error is %v, want success to be %t", err, want)
	}
}

func (c *comparison) waitFor(what string, done func() bool) {
	c.Helper()
	if !eventually(done) {
		c.Fatal("timed out waiting for", what)
	}
}
