//go:build unix

package server_test

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/internal/test/servertest"
	"github.com/heddle/heddle/server"
)

const shortLease = 2 * time.Second

func TestAcceptedRunOutlivesItsProcesses(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		g, first := newGate(t), spawn(t, db, shortLease)
		thread := first.thread()
		run := first.run(thread, g.run("stream_mode", []string{"updates", "custom"}))
		queued := first.run(thread, g.run())
		first.Kill()

		second := spawn(t, db, shortLease)
		equal(t, "runs listed", len(second.do("GET "+thread+"/runs", nil).Array()), 2)
		seen := frames(second.with("Last-Event-ID", "-1").open("GET "+run+"/stream", nil), func(f frame) bool { return f.event == "custom" })
		second.Kill()
		before := g.trace()

		third := spawn(t, db, shortLease)
		g.open(t)
		rest := third.replay(run, seen[len(seen)-1].id)
		equal(t, "status", rest[len(rest)-1].data.Get("status").Str, "success")
		equal(t, "the rejoined stream", names(append(seen, rest...)), names(third.replay(run, "-1")))
		equal(t, "values", third.do("GET "+run+"/join", nil).Get("log").Raw, threeSteps)
		equal(t, "the queued run's steps", len(third.do("GET "+queued+"/join", nil).Get("log").Array()), 6)
		equal(t, "nodes after the second kill", strings.TrimPrefix(g.trace(), before), " work last first work last")
	})
}

func TestKillLosesNoStepFromAStream(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		doomed := spawn(t, db, shortLease)
		ids := doomed.do("POST /runs/batch", slices.Repeat([]object{runOf("steps", object{}, "stream_mode", "updates")}, 60)).Get("#.run_id").Array()
		until(t, "a run to end", func() bool { return strings.Contains(doomed.Log(), "run ended") })
		doomed.Kill()
		other := start(t, db, server.Config{Runtime: heddle.Config{Lease: shortLease}})
		for _, id := range ids {
			var nodes string
			for _, f := range other.replay("/runs/"+id.Str, "-1") {
				if f.event == "updates" {
					nodes += f.data.Get("@keys.0").Str + " "
				}
			}
			equal(t, "updates", nodes, "one two three ")
		}
	})
}

func TestLiveReplicaTakesOverAndItsClientRejoins(t *testing.T) {
	t.Parallel()
	db, g := backendtest.Postgres.URL(t), newGate(t)
	doomed := spawn(t, db, 10*time.Second)
	run := doomed.run(doomed.thread(), g.run("stream_mode", "updates"))
	g.reaches(t, "first work")
	other := start(t, db, server.Config{})
	stream := other.with("Last-Event-ID", "-1").open("GET "+run+"/stream", nil)
	doomed.Kill()
	killed := time.Now()
	g.reaches(t, "first work work")
	t.Logf("taken over %s after the kill, at the default lease", time.Since(killed).Round(100*time.Millisecond))
	g.open(t)
	got := frames(stream, nil)
	equal(t, "the last events", names(got[len(got)-4:]), "metadata updates updates end")
	equal(t, "attempt", got[len(got)-4].data.Get("attempt").Int(), 2)
	equal(t, "trace", g.trace(), "first work work last")
}

func TestSlowNodeKeepsItsRunAndFrozenWorkerLosesIt(t *testing.T) {
	t.Parallel()
	const lease = 3 * time.Second
	db, g := backendtest.Postgres.URL(t), newGate(t)
	frozen := spawn(t, db, lease)
	thread := frozen.thread()
	run := frozen.run(thread, g.run("stream_mode", "updates"))
	g.reaches(t, "first work")
	other := start(t, db, server.Config{Runtime: heddle.Config{Lease: lease}})
	time.Sleep(3 * lease) // nothing may happen
	equal(t, "trace of the slow node", g.trace(), "first work")

	frozen.Signal(syscall.SIGSTOP)
	g.reaches(t, "first work work")
	g.open(t)
	equal(t, "values", other.do("GET "+run+"/join", nil).Get("log").Raw, threeSteps)
	view := func() string {
		return other.do("GET "+run, nil).Raw + other.do("GET "+thread, nil).Raw + other.do("POST "+thread+"/history", nil).Raw +
			other.do("POST "+thread+"/commands", object{"id": 1, "method": "state.get"}).Get("meta").Raw
	}
	before := view()
	frozen.Signal(syscall.SIGCONT)
	until(t, "the woken worker to stop", func() bool { return strings.Contains(frozen.Log(), "stopped here") })
	equal(t, "run, thread, history and log", view(), before)
	equal(t, "trace", g.trace(), "first work work last")
}

func TestRunThatKillsItsWorkersFails(t *testing.T) {
	t.Parallel()
	db, g := backendtest.SQLite.URL(t), newGate(t)
	// This replica lacks the graph's queue, so it only watches.
	watcher := start(t, db, server.Config{Graphs: []heddle.Definition{burst()}, Runtime: heddle.Config{Lease: time.Second}})
	worker, thread := spawn(t, db, time.Second), watcher.thread()
	worker.run(thread, runOf("poison", object{"dir": g}, "after_seconds", 1))
	until(t, "the run to fail", func() bool {
		select {
		case <-worker.Exited:
			worker.Process = servertest.Launch(t, serveCommand(db, time.Second)) // it may die at once
			worker.url = worker.URL
		default:
		}
		return watcher.do("GET "+thread+"/runs", nil).Get("0.status").Str == "error"
	})
	if n := strings.Count(g.trace(), "work"); n < 2 || n > 5 {
		t.Errorf("the node ran %d times", n)
	}
	if message := watcher.do("GET "+thread+"/runs", nil).Get("0.error.message").Str; !strings.Contains(message, "lost its process") {
		t.Errorf("the error is %q", message)
	}
	equal(t, "a new run's last step", worker.do("POST "+thread+"/runs/wait", runOf("poison", object{"text": "cured"})).Get("log.3").Str, "last")
}

func TestCancelAndRollBackWithDeadWorker(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		doomed, gates := spawn(t, db, shortLease), []gate{newGate(t), newGate(t)}
		threads := []string{doomed.thread(), doomed.thread()}
		cancelled, undone := doomed.run(threads[0], gates[0].run()), doomed.run(threads[1], gates[1].run())
		for _, g := range gates {
			g.reaches(t, "first work")
		}
		// A replica with the graph could take the runs over before the cancels came.
		canceller := start(t, db, server.Config{Graphs: []heddle.Definition{around("another", nil)}})
		doomed.Kill()
		canceller.do("POST "+undone+"/cancel?action=rollback", nil)
		canceller.do("POST "+cancelled+"/cancel", nil)
		other := start(t, db, server.Config{Runtime: heddle.Config{Lease: shortLease}})
		other.do("POST "+cancelled+"/cancel?wait=true", nil)
		equal(t, "status", other.status(cancelled), "interrupted")
		for i, want := range []int{4, 3} {
			other.reaches(threads[i], "idle")
			equal(t, "trace", gates[i].trace(), "first work")
			gates[i].open(t)
			equal(t, "steps after a new run", len(other.do("POST "+threads[i]+"/runs/wait", gates[i].run()).Get("log").Array()), want)
		}
		other.refuses("GET "+undone, nil, http.StatusNotFound, "not found")
	})
}

func TestSIGTERMHandsOverAtAStep(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		// No lease runs out in this test, so only a handover can finish the run.
		g, leaving := newGate(t), spawn(t, db, time.Hour, "--grace", "1h")
		thread := leaving.thread()
		stream := leaving.open("POST "+thread+"/runs/stream", g.run("stream_mode", "updates", "on_disconnect", "cancel"))
		g.reaches(t, "first work")
		other := start(t, db, server.Config{Runtime: heddle.Config{Lease: time.Hour}})
		leaving.Signal(syscall.SIGTERM)
		until(t, "readiness to fail", func() bool {
			status, _ := leaving.try("GET /ready", nil)
			return status == http.StatusServiceUnavailable
		})
		leaving.do("GET /ok", nil)
		g.open(t)
		seen := frames(stream, nil)
		<-leaving.Exited
		if seen[len(seen)-1].event != "end" {
			seen = append(seen, frames(other.with("Last-Event-ID", seen[len(seen)-1].id).open("GET "+stream.Header.Get("Location"), nil), nil)...)
		}
		equal(t, "events", strings.ReplaceAll(names(seen), "metadata ", ""), "updates updates updates end")
		equal(t, "status", seen[len(seen)-1].data.Get("status").Str, "success")
		equal(t, "trace", g.trace(), "first work last")
		equal(t, "the leaving replica ended the run", strings.Contains(leaving.Log(), "run ended"), false)
	})
}

func TestShutdownPastItsGraceRepeatsOnlyTheNode(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		cfg := server.Config{Runtime: heddle.Config{Lease: time.Hour}}
		g, leaving := newGate(t), start(t, db, cfg)
		waiting := leaving.open("POST "+leaving.thread()+"/runs/wait", g.run("on_disconnect", "cancel"))
		g.reaches(t, "first work")
		expired, cancel := context.WithCancel(t.Context())
		cancel()
		equal(t, "Shutdown", leaving.Shutdown(expired), context.Canceled)
		if _, err := io.ReadAll(waiting.Body); err == nil {
			t.Error("the wait ended as if it were complete")
		}
		g.open(t)
		equal(t, "values", start(t, db, cfg).do("GET "+waiting.Header.Get("Location"), nil).Get("log").Raw, threeSteps)
		equal(t, "trace", g.trace(), "first work work last")
	})
}
