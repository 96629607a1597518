package formats

import (
	"database/sql"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/server"
)

func TestRunsInFlightGoOn(t *testing.T) {
	folders := must(filepath.Glob("testdata/*/inflight"))
	if len(folders) == 0 {
		t.Fatal("there is no folder testdata/N/inflight")
	}
	for _, f := range forms {
		if !f.served {
			continue
		}
		t.Run(f.file, func(t *testing.T) {
			t.Parallel()
			// One back end's fixtures take turns, since their webhooks go to one address.
			for _, folder := range folders {
				format := filepath.Base(filepath.Dir(folder))
				t.Run(format, func(t *testing.T) { goOnInFlight(t, folder, f) })
			}
		})
	}
}

// reopened is a fixture, and the server that goes on with it.
type reopened struct {
	manifest
	t     *testing.T
	url   string
	graph *errands
}

func (r reopened) as(owner string) caller { return caller{r.t, r.url, owner} }

func goOnInFlight(t *testing.T, folder string, f form) {
	r := reopened{t: t, graph: new(errands)}
	check(json.Unmarshal(must(os.ReadFile(filepath.Join(folder, manifestFile(f)))), &r.manifest))
	dbURL := f.empty(t)
	f.restore(t, dbURL, must(os.ReadFile(filepath.Join(folder, f.file))))
	webhooks := receiveWebhooks(t, r.Receiver, http.StatusOK)
	srv, url := serveErrands(t, dbURL, r.graph)
	r.url = url

	wanted := outcomes(time.Now().After(r.DecadeEnds))
	r.awaitUnprompted(wanted)
	r.checkWebhook(awaitWebhook(t, webhooks))
	r.checkReplays()
	r.answerAndCancel()
	left := server.QueueDepth{Graph: "errand"}
	if time.Now().Before(r.DecadeEnds) {
		left.Delayed = 1
	}
	until(t, "each run that is due to end", func() bool { return must(srv.QueueDepths(t.Context()))[0] == left })
	r.checkOutcomes(wanted)
	r.checkRejoins()
	r.checkStatelessExpires(dbURL)
}

// checkStatelessExpires moves the stateless run into the past, and waits for its thread to go.
func (r reopened) checkStatelessExpires(dbURL string) {
	run := r.Runs["stateless"]
	statements := "UPDATE heddle_server_threads SET expires = 1 WHERE expires <> 0; UPDATE heddle_server_runs SET ended = 1 WHERE id = '" + run.ID + "'"
	if strings.HasPrefix(dbURL, "postgres") {
		onPostgres(dbURL, statements)
	} else {
		db := must(sql.Open("sqlite", dbURL+"?_pragma=busy_timeout(10000)"))
		must(db.ExecContext(r.t.Context(), statements))
		check(db.Close())
	}
	until(r.t, "the stateless run's thread to be deleted", func() bool {
		status, _ := r.as(run.Owner).try("GET "+run.threadPath(), nil)
		return status == http.StatusNotFound
	})
}

// outcome is what must become of a stored run or cron.
type outcome struct {
	name string
	// work is what the new server does for it.
	work string
	// The rest is of its thread: the statuses of its runs, oldest first, its own status and its log.
	runs, status, log string
}

func outcomes(decadeOver bool) []outcome {
	longDelay := outcome{"delayed a decade", "", "pending", "busy", ""}
	if decadeOver {
		longDelay = outcome{"delayed a decade", "first work pay last", "success", "idle", "delayed a decade, paid, done"}
	}
	return []outcome{
		{"queued 1", "first work pay last", "success success", "idle", "queued 1, paid, done, queued 2, paid, done"},
		{"queued 2", "first work pay last", "success success", "idle", "queued 1, paid, done, queued 2, paid, done"},
		{"stateless", "first work pay last", "success", "idle", "stateless, paid, done"},
		{"with a credential", "first work pay last", "success", "idle", "with a credential, " + credential + ", done"},
		{"delayed", "first work pay last", "success", "idle", "delayed, paid, done"},
		longDelay,
		{"sleeping", "work last", "success success", "idle", "sleeping, paid, done, behind the sleeper, paid, done"},
		{"behind the sleeper", "first work pay last", "success success", "idle", "sleeping, paid, done, behind the sleeper, paid, done"},
		{"sleeping a century", "", "interrupted", "idle", "sleeping a century"},
		{"handed over", "last", "success", "idle", "handed over, paid, done"},
		{"killed", "work last", "success", "idle", "killed, paid, done"},
		{"killed after queueing", "work last", "success", "idle", "killed after queueing, paid, done"},
		{"cancelled", "", "interrupted", "idle", "cancelled"},
		{"before the rollback", "", "success", "idle", "before the rollback, paid, done"},
		{"rolled back", "", "success", "idle", "before the rollback, paid, done"},
		{"paused", "work last", "success success", "idle", "paused, yes, done"},
		{"past its deadline", "work last", "success success", "idle", "past its deadline, too late, done"},
		{"ended", "", "success", "idle", "ended, paid, done"},
		{"cron on a thread", "first work pay last", "success", "idle", "cron on a thread, paid, done"},
		{"stateless cron", "first work pay last", "success", "idle", "stateless cron, paid, done"},
	}
}

// awaitUnprompted waits for the runs that must go on without any request to reach their last node.
func (r reopened) awaitUnprompted(wanted []outcome) {
	for _, want := range wanted {
		if want.work == "" || want.name == "paused" {
			continue
		}
		until(r.t, want.name+" to go on", func() bool { return strings.HasSuffix(r.graph.workOf(want.name), "last") })
	}
}

func (r reopened) checkWebhook(body gjson.Result) {
	wantEqual(r.t, "the webhook's run", body.Get("run_id").Str, r.Runs["ended"].ID)
	wantEqual(r.t, "the webhook's status", body.Get("status").Str, "success")
	wantEqual(r.t, "the webhook's log", joined(body.Get("values.log"), ", "), "ended, paid, done")
}

// answerAndCancel ends the waits that only a client can end.
func (r reopened) answerAndCancel() {
	paused := r.Runs["paused"]
	c := r.as(paused.Owner)
	wantEqual(r.t, "the paused thread", c.status(paused.threadPath()), "interrupted")
	question := c.do("GET "+paused.threadPath()+"/state", nil).Get("tasks.0.interrupts.0")
	wantEqual(r.t, "the question", question.Get("value").Str, "Go on?")
	answers := object{question.Get("id").Str: "yes"}
	c.do("POST "+paused.threadPath()+"/runs/wait", object{"assistant_id": "errand", "command": object{"resume": answers}})

	sleeper := r.Runs["sleeping a century"]
	c = r.as(sleeper.Owner)
	wantEqual(r.t, "the long sleep", c.status(sleeper.path()), "running")
	c.do("POST "+sleeper.path()+"/cancel?wait=true", nil)
}

func (r reopened) checkOutcomes(wanted []outcome) {
	wantEqual(r.t, "runs and crons", len(r.Runs)+len(r.Crons), len(wanted))
	for _, want := range wanted {
		run, ok := r.Runs[want.name]
		if !ok {
			run = r.firedBy(want.name)
		}
		c := r.as(run.Owner)
		thread := c.do("GET "+run.threadPath(), nil)
		runs := c.do("GET "+run.threadPath()+"/runs", nil)
		got := outcome{
			name:   want.name,
			work:   r.graph.workOf(want.name),
			runs:   joined(runs.Get("@reverse.#.status"), " "),
			status: thread.Get("status").Str,
			log:    joined(thread.Get("values.log"), ", "),
		}
		wantEqual(r.t, "the outcome", got, want)
		if want.log != "" {
			wantEqual(r.t, "the owner that the nodes of "+want.name+" saw", thread.Get("values.owner").Str, run.Owner)
		}
		wantEqual(r.t, want.name+" is listed", strings.Contains(runs.Raw, run.ID), want.name != "rolled back")
		wantEqual(r.t, want.name+" shows the credential", strings.Contains(runs.Raw, credential), false)

		stranger := map[string]string{"ann": "bob", "bob": "ann"}[run.Owner]
		status, _ := r.as(stranger).try("GET "+run.path(), nil)
		wantEqual(r.t, want.name+" to another owner", status, http.StatusNotFound)
	}
	hidden := r.as("bob").do("POST /threads/search", object{"values": object{"name": "stateless"}})
	wantEqual(r.t, "stateless threads that a search finds", len(hidden.Array()), 0)
}

// firedBy returns the run of a cron, which must have fired once and moved on.
func (r reopened) firedBy(name string) storedRun {
	stored := r.Crons[name]
	c := r.as(stored.Owner)
	cron := c.do("POST /runs/crons/search", object{}).Get(`#(cron_id=="` + stored.ID + `")`)
	threads := c.do("POST /threads/search", object{"values": object{"name": name}}).Array()
	if len(threads) != 1 {
		r.t.Fatalf("%s has run on %d threads, want 1", name, len(threads))
	}
	run := storedRun{Owner: stored.Owner, Thread: threads[0].Get("thread_id").Str}
	if stored.Thread != "" {
		wantEqual(r.t, "the thread of "+name, run.Thread, stored.Thread)
	}
	fired := c.do("GET "+run.threadPath()+"/runs", nil).Get("0")
	wantEqual(r.t, "the cron of "+name, fired.Get("metadata.cron_id").Str, stored.ID)
	wantEqual(r.t, name+" has moved on", cron.Get("next_run_date").Time().After(fired.Get("created_at").Time()), true)
	run.ID = fired.Get("run_id").Str
	return run
}

// checkReplays compares the start of each stream with what the old server sent.
func (r reopened) checkReplays() {
	count := func(old []event) func([]event) bool {
		return func(events []event) bool { return len(events) == len(old) }
	}
	for name, run := range r.Runs {
		if run.RunEvents == nil {
			continue
		}
		c := r.as(run.Owner)
		wantEvents(r.t, "the run stream of "+name, c.runEvents(run, fromStart, count(run.RunEvents)), run.RunEvents)
		wantEvents(r.t, "the thread stream of "+name, c.threadEvents(run, fromStart, count(run.ThreadEvents)), run.ThreadEvents)
	}
}

// checkRejoins adds a run to each recorded thread, and follows its streams from old ids into new ones.
func (r reopened) checkRejoins() {
	for name, run := range r.Runs {
		if run.RunEvents == nil {
			continue
		}
		c := r.as(run.Owner)
		later := run
		later.ID = c.do("POST "+run.threadPath()+"/runs", errandRequest("later", "")).Get("run_id").Str
		laterEvents := c.runEvents(later, fromStart, never)
		wantEqual(r.t, "a later run after "+name, c.status(later.path()), "success")

		runEvents := c.runEvents(run, fromStart, never)
		wantEqual(r.t, "the last event of "+name, runEvents[len(runEvents)-1].Name, "end")
		wantRisingIDs(r.t, "the run streams of "+name, slices.Concat(runEvents, laterEvents))
		wantRejoins(r.t, "the run stream of "+name, run.RunEvents, runEvents, func(after string) []event {
			return c.runEvents(run, after, never)
		})

		threadEvents := c.threadEvents(run, fromStart, paidFor("later"))
		wantEqual(r.t, "the thread stream of "+name+" has the later run", paidFor("later")(threadEvents), true)
		wantRisingIDs(r.t, "the thread stream of "+name, threadEvents)
		wantRejoins(r.t, "the thread stream of "+name, run.ThreadEvents, threadEvents, func(after string) []event {
			return c.threadEvents(run, after, paidFor("later"))
		})
	}
}

// wantRejoins checks that a whole stream starts with the old events, and that a rejoin at one gets the rest.
func wantRejoins(t *testing.T, what string, old, whole []event, rejoin func(after string) []event) {
	t.Helper()
	if len(whole) < len(old) {
		t.Fatalf("%s: got %d events, want at least the %d old ones", what, len(whole), len(old))
	}
	wantEvents(t, what, whole[:len(old)], old)
	for _, i := range []int{0, len(old) / 2, len(old) - 1} {
		if i+1 < len(whole) { // after a run's end there is no rest
			wantEvents(t, what+" after "+old[i].ID, rejoin(old[i].ID), whole[i+1:])
		}
	}
}

func wantEvents(t *testing.T, what string, got, want []event) {
	t.Helper()
	if len(got) != len(want) { // each further stream that lacks events could wait out its time
		t.Fatalf("%s: got %d events, want %d", what, len(got), len(want))
	}
	var gotJSON, wantJSON any
	check(json.Unmarshal(must(json.Marshal(got)), &gotJSON))
	check(json.Unmarshal(must(json.Marshal(want)), &wantJSON))
	wantAllOf(t, what, gotJSON, wantJSON)
}

func wantRisingIDs(t *testing.T, what string, events []event) {
	t.Helper()
	var last int64
	for _, e := range events {
		id, err := strconv.ParseInt(e.ID, 10, 64)
		if err != nil || id <= last {
			t.Fatalf("%s: the event %s has the id %q, after %d", what, e.Name, e.ID, last)
		}
		last = id
	}
}

func joined(list gjson.Result, separator string) string {
	var items []string
	for _, item := range list.Array() {
		items = append(items, item.Str)
	}
	return strings.Join(items, separator)
}
