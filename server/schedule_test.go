package server_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

func depthOf(t *testing.T, r replica, graph string) server.QueueDepth {
	depths, err := r.QueueDepths(t.Context())
	must(t, err)
	for _, d := range depths {
		if d.Graph == graph {
			return d
		}
	}
	t.Fatalf("no depth for %s", graph)
	return server.QueueDepth{}
}

func TestReplicasThatStartTogetherKeepAThreadsOrder(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		replicas := make([]replica, 3)
		var starting sync.WaitGroup
		for i := range replicas {
			starting.Go(func() { replicas[i] = start(t, db, server.Config{}) })
		}
		starting.Wait()
		if t.Failed() {
			t.FailNow()
		}
		thread, last, want := replicas[0].thread(), "", []string{}
		for i := range 12 {
			last = replicas[i%3].run(thread, runOf("slow", object{"label": fmt.Sprint(i)}))
			want = append(want, fmt.Sprintf(`"%d:begin","%[1]d:done"`, i))
		}
		equal(t, "log", replicas[0].do("GET "+last+"/join", nil).Get("log").Raw, "["+strings.Join(want, ",")+"]")
	})
}

func TestWaitingRunsHoldNoWorker(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{Workers: 1})
		asleep, other := r.thread(), r.thread()
		long := r.run(asleep, runOf("nap", object{"count": 3600}))
		delayed := r.run(other, runOf("nap", object{}, "after_seconds", 3600))
		short := r.run(other, runOf("nap", object{"count": 3}))
		equal(t, "values", r.do("GET "+short+"/join", nil).Get("log").Raw, threeSteps)
		equal(t, "depth", depthOf(t, r, "nap"), server.QueueDepth{Graph: "nap", Delayed: 2})
		equal(t, "statuses", r.status(long)+" "+r.status(asleep)+" "+r.status(delayed), "running busy pending")

		r.do("POST /runs/cancel", object{"status": "all"})
		r.reaches(long, "interrupted")
		equal(t, "statuses", r.status(asleep)+" "+r.status(delayed)+" "+r.status(other), "idle interrupted idle")
	})
}

func TestQuestionTakesItsDefaultAtTheDeadline(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{})
		start(t, db, server.Config{})
		thread := r.thread()
		equal(t, "question", r.do("POST "+thread+"/runs/wait", runOf("hurry", object{})).Get("__interrupt__.0.value").Str, "well?")
		r.reaches(thread, "idle")
		equal(t, "answer", r.do("GET "+thread, nil).Get("values.text").Str, "too late")
		equal(t, "runs", r.do("GET "+thread+"/runs", nil).Get("#.status").Raw, `["success","success"]`)
	})
}

func TestCronFiresOnceAcrossReplicas(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		first := start(t, db, server.Config{})
		thread := first.thread()
		// It is missed while no replica works, and then three find it due together.
		must(t, first.Shutdown(t.Context()))
		at := time.Now().UTC().Add(2 * time.Second)
		once := runOf("steps", object{}, "schedule", "* * * * * *", "end_time", at, "on_run_completed", "keep")
		first.do("POST "+thread+"/runs/crons", once)
		first.do("POST /runs/crons", once)
		until(t, "the end time", func() bool { return time.Now().After(at) })
		var starting sync.WaitGroup
		for range 3 {
			starting.Go(func() { start(t, db, server.Config{}) })
		}
		starting.Wait()
		until(t, "both to fire", func() bool {
			return first.do("POST /runs/crons/search", nil).Get("#.next_run_date").Raw == "[null,null]"
		})
		until(t, "two threads with one run each", func() bool {
			return first.do("POST /threads/search", nil).Get("#.values.log.#").Raw == "[3,3]"
		})
		equal(t, "runs", first.do("GET "+thread+"/runs", nil).Get("#").Int(), 1)

		often := first.do("POST "+thread+"/runs/crons", runOf("steps", nil, "schedule", "* * * * * *")).Get("cron_id").Str
		until(t, "three more runs", func() bool { return first.do("GET "+thread+"/runs", nil).Get("#").Int() >= 4 })
		equal(t, "its runs' cron", first.do("GET "+thread+"/runs", nil).Get("0.metadata.cron_id").Str, often)
		first.do("DELETE "+thread, nil)
		equal(t, "crons left", first.do("POST /runs/crons/count", nil).Int(), 1)
	})
}

var loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

func TestWebhookIsSignedAndRetried(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		const secret = "c2lnbi1teS13ZWJob29rcy13aXRoLXRoaXM="
		verifier, err := standardwebhooks.NewWebhook(secret)
		must(t, err)
		var first sync.Once
		arrivals := make(chan string, 8)
		receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			arrivals <- fmt.Sprintf("%s %s %v %s", r.URL.Path, r.Header.Get("Webhook-Id"), verifier.Verify(body, r.Header),
				gjson.GetBytes(body, "[status,values.log,error.error]").Raw)
			first.Do(func() { http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect) })
		}))
		defer receiver.Close()
		r := start(t, db, server.Config{WebhookNetworks: loopback, WebhookSecret: secret})
		id := r.do("POST /runs", runOf("fail", object{}, "webhook", receiver.URL+"/hook?token=hunter2")).Get("run_id").Str
		for range 2 {
			select {
			case got := <-arrivals:
				equal(t, "delivery", got, "/hook "+id+` <nil> ["error",["first"],"NodeError"]`)
			case <-time.After(patience):
				t.Fatal("no delivery")
			}
		}
		equal(t, "the token is in the log", strings.Contains(r.log.Log(), "hunter2"), false)
	})
}

func TestWebhookToAPrivateAddressIsRefused(t *testing.T) {
	t.Parallel()
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the webhook arrived") }))
	defer receiver.Close()
	r := start(t, backendtest.SQLite.URL(t), server.Config{})
	for _, url := range []string{receiver.URL, strings.Replace(receiver.URL, "127.0.0.1", "localhost", 1)} {
		r.refuses("POST /runs", runOf("steps", object{}, "webhook", url), http.StatusUnprocessableEntity, "not public")
		r.refuses("POST /runs/crons", runOf("steps", object{}, "webhook", url, "schedule", "@daily"), http.StatusUnprocessableEntity, "not public")
	}
	r.refuses("POST /runs", runOf("steps", object{}, "webhook", "/relative"), http.StatusUnprocessableEntity, "absolute")
}

func TestThreadsAndEventsExpire(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{SweepInterval: 100 * time.Millisecond, EventTTL: time.Millisecond})
		deleted, pruned, awaited, g := r.thread(), r.thread(), r.thread(), newGate(t)
		live := r.run(r.thread(), g.run("stream_mode", "updates"))
		gone, old := r.run(deleted, runOf("steps", object{})), r.run(pruned, runOf("steps", object{}))
		kept := r.run(pruned, runOf("steps", object{}))
		later := r.run(awaited, runOf("steps", object{}, "after_seconds", 3600))
		r.reaches(gone, "success")
		r.reaches(kept, "success")
		until(t, "the events to expire", func() bool { return names(r.replay(kept, "-1")) == "gap end" })
		equal(t, "values without events", r.do("GET "+kept+"/join", nil).Get("log.#").Int(), 6)

		minimal := r.with("Prefer", "return=minimal")
		minimal.do("PATCH "+awaited, object{"ttl": object{"ttl": 0.001}})
		minimal.do("PATCH "+deleted, object{"ttl": object{"ttl": 0.01}})
		minimal.do("PATCH "+pruned, object{"ttl": object{"ttl": 0.01, "strategy": string(heddle.TTLKeepLatest)}})
		for _, path := range []string{deleted, gone, old} {
			until(t, path+" to go", func() bool { status, _ := r.try("GET "+path, nil); return status == http.StatusNotFound })
		}
		equal(t, "history", r.do("POST "+pruned+"/history", nil).Get("#.values.log.#").Raw, "[6]")
		equal(t, "the kept runs", r.status(kept)+" "+r.status(later), "success pending")

		g.reaches(t, "first work")
		stream := r.with("Last-Event-ID", "-1").open("GET "+live+"/stream", nil)
		equal(t, "an unfinished run's events", names(frames(stream, func(f frame) bool { return f.event == "updates" })), "metadata updates")
	})
}

func TestTheSweepCommandSparesAThreadWithAQueuedRun(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{})
		unused, awaited := r.thread(), r.thread()
		later := r.run(awaited, runOf("steps", object{}, "after_seconds", 3600))
		until(t, "the unused thread to go", func() bool {
			code, out := command(t, "sweep", "--db", db, "--thread-ttl", "1ms")
			equal(t, out, code, 0)
			status, _ := r.try("GET "+unused, nil)
			return status == http.StatusNotFound
		})
		equal(t, "the queued run", r.status(later), "pending")
	})
}

func TestWebhookOfARefusedRunHasTheThreadsValues(t *testing.T) {
	t.Parallel()
	arrivals := make(chan string, 1)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		arrivals <- gjson.GetBytes(body, "[status,values.log.#]").Raw
	}))
	defer receiver.Close()
	r := start(t, backendtest.SQLite.URL(t), server.Config{WebhookNetworks: loopback})
	thread := r.thread()
	r.do("POST "+thread+"/runs/wait", runOf("steps", object{}))
	r.run(thread, object{"assistant_id": "steps", "command": object{"goto": "nowhere"}, "webhook": receiver.URL})
	select {
	case got := <-arrivals:
		equal(t, "delivery", got, `["error",3]`)
	case <-time.After(patience):
		t.Fatal("no delivery")
	}
}

func TestSleepOfTheLibrarysIsWaitedForAndNotCopied(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{})
	thread := r.thread()
	nap := r.Graphs()[slices.IndexFunc(r.Graphs(), func(g *heddle.Untyped) bool { return g.Name() == "nap" })].Thread(path.Base(thread))
	_, err := nap.Run(t.Context(), heddle.FromJSON(heddle.JSON(`{"count":2}`)))
	must(t, err)
	equal(t, "the copy", r.do("POST "+thread+"/copy", nil).Get("status").Str == "busy", false)
	end := r.do("POST "+thread+"/runs/wait", runOf("nap", object{"count": 0}))
	equal(t, "steps of both runs", end.Get("log.#").Int(), 6)
}
