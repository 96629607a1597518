package formats

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server"
)

var createInFlight = flag.String("create-inflight", "", "write a new `folder` of databases with unfinished runs")

// childDatabase is the variable that makes TestCreateInFlight the server that is killed.
const childDatabase = "HEDDLE_TEST_CHILD_DATABASE"

func TestCreateInFlight(t *testing.T) {
	if dbURL := os.Getenv(childDatabase); dbURL != "" {
		serveUntilKilled(t, dbURL)
		return
	}
	if *createInFlight == "" {
		t.Skip("only with -create-inflight")
	}
	err := os.Mkdir(*createInFlight, 0o750)
	if err != nil {
		t.Fatalf("%v: released fixtures are never written again", err)
	}
	// Each back end has a port of its own, below those that the system hands out.
	const firstPort = 27701
	for i, f := range forms {
		if !f.served {
			continue
		}
		dbURL := f.empty(t)
		m := &manifest{Receiver: fmt.Sprint(receiverHost, ":", firstPort+i), Runs: map[string]storedRun{}, Crons: map[string]storedRun{}}
		// The subtest's end closes the database, which must come before the dump.
		filled := t.Run(f.file, func(t *testing.T) { fillInFlight(t, dbURL, m) })
		if !filled {
			return
		}
		check(os.WriteFile(filepath.Join(*createInFlight, f.file), f.dump(t, dbURL), 0o600))
		check(os.WriteFile(filepath.Join(*createInFlight, manifestFile(f)), append(must(json.Marshal(m)), '\n'), 0o600))
	}
}

func serveUntilKilled(t *testing.T, dbURL string) {
	_, url := serveErrands(t, dbURL, &errands{release: make(chan struct{})})
	fmt.Println(url)
	// Standard input ends if the parent dies first. Held nodes would block a shutdown.
	must(io.Copy(io.Discard, os.Stdin))
	os.Exit(1)
}

// filler makes runs on one server, and notes them in a manifest.
type filler struct {
	*manifest
	t   *testing.T
	url string
}

func (f filler) as(owner string) caller { return caller{f.t, f.url, owner} }

func (f filler) newThread(owner string) storedRun {
	thread := f.as(owner).do("POST /threads", object{}).Get("thread_id").Str
	return storedRun{Owner: owner, Thread: thread}
}

// add creates a run with the owner and thread of another. Without a thread it is stateless.
func (f filler) add(on storedRun, name, mode string, options object) storedRun {
	request := errandRequest(name, mode)
	maps.Copy(request, options)
	answer := f.as(on.Owner).do("POST "+runsPath(on), request)
	f.Runs[name] = storedRun{ID: answer.Get("run_id").Str, Thread: answer.Get("thread_id").Str, Owner: on.Owner}
	return f.Runs[name]
}

func runsPath(on storedRun) string {
	if on.Thread == "" {
		return "/runs"
	}
	return on.threadPath() + "/runs"
}

// finish creates a run, and waits for its end.
func (f filler) finish(on storedRun, name, mode string, options object) storedRun {
	run := f.add(on, name, mode, options)
	f.as(run.Owner).do("GET "+run.path()+"/join", nil)
	return run
}

// reachWork creates a run, and waits until its effect has happened and its events are stored.
func (f filler) reachWork(on storedRun, name, mode string) storedRun {
	run := f.add(on, name, mode, nil)
	f.as(run.Owner).runEvents(run, fromStart, paidFor(name))
	return run
}

// addCron creates a cron that is due soon, and then once a year.
func (f filler) addCron(on storedRun, name string) {
	request := errandRequest(name, "")
	request["schedule"] = time.Now().Add(soon).UTC().Format("5 4 15 2 1 *")
	request["on_run_completed"] = "keep"
	on.ID = f.as(on.Owner).do("POST "+runsPath(on)+"/crons", request).Get("cron_id").Str
	f.Crons[name] = on
}

// fillInFlight leaves a run in each state that a later release must go on from. It
// has to be done before the killed server's leases run out, or anything falls due.
func fillInFlight(t *testing.T, dbURL string, m *manifest) {
	webhooks := receiveWebhooks(t, m.Receiver, http.StatusServiceUnavailable)
	kill := fillAndFreeze(t, dbURL, m)
	defer kill()

	g := &errands{release: make(chan struct{})}
	srv, url := serveErrands(t, dbURL, g)
	f := filler{m, t, url}
	f.finish(f.newThread("ann"), "ended", "", object{"webhook": "http://" + m.Receiver + "/ended"})
	awaitWebhook(t, webhooks)
	f.finish(f.newThread("ann"), "paused", "ask", nil)
	f.finish(f.newThread("bob"), "past its deadline", "ask within", nil)
	sleeping := f.reachWork(f.newThread("bob"), "sleeping", "sleep")
	f.add(sleeping, "behind the sleeper", "", nil)
	f.reachWork(f.newThread("ann"), "sleeping a century", "sleep long")
	f.reachWork(f.newThread("ann"), "handed over", "hold")
	f.shutDown(srv, g)

	// A server that has shut down still takes requests, and nobody acts on them.
	queued := f.add(f.newThread("ann"), "queued 1", "", nil)
	f.add(queued, "queued 2", "", nil)
	f.add(storedRun{Owner: "bob"}, "stateless", "", nil)
	f.add(f.newThread("ann"), "with a credential", "secret", object{"config": object{"configurable": object{"model_api_key": credential}}})
	f.add(f.newThread("bob"), "delayed", "", object{"after_seconds": soon.Seconds()})
	f.add(f.newThread("ann"), "delayed a decade", "", object{"after_seconds": decade.Seconds()})
	m.DecadeEnds = time.Now().Add(decade).UTC()
	f.addCron(f.newThread("ann"), "cron on a thread")
	f.addCron(storedRun{Owner: "bob"}, "stateless cron")
	f.as("ann").do("POST "+m.Runs["cancelled"].path()+"/cancel", nil)
	f.as("ann").do("POST "+m.Runs["rolled back"].path()+"/cancel?action=rollback", nil)

	for _, name := range []string{"ended", "paused", "sleeping", "sleeping a century", "handed over", "killed", "cancelled"} {
		f.recordEvents(name)
	}
	f.checkNothingWentOn(g)
}

// fillAndFreeze starts runs on a server in another process, and freezes it while they are in
// a node. If it were killed now, then on SQLite its runs could be taken over or cancelled at once.
func fillAndFreeze(t *testing.T, dbURL string, m *manifest) (kill func()) {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestCreateInFlight$")
	child.Env = append(os.Environ(), childDatabase+"="+dbURL)
	child.Stderr = os.Stderr
	must(child.StdinPipe())
	output := bufio.NewReader(must(child.StdoutPipe()))
	check(child.Start())

	f := filler{m, t, strings.TrimSpace(must(output.ReadString('\n')))}
	for _, owner := range []string{"ann", "bob"} {
		f.as(owner).do("PUT /store/items", object{"namespace": []string{"profile"}, "key": "me", "value": object{"name": owner}})
	}
	earlier := f.finish(f.newThread("ann"), "before the rollback", "", nil)
	f.reachWork(earlier, "rolled back", "hold")
	f.reachWork(f.newThread("ann"), "cancelled", "hold")
	f.reachWork(f.newThread("bob"), "killed", "hold")
	// A delay makes a run go through the queue, where the others started at once.
	queued := f.add(f.newThread("ann"), "killed after queueing", "hold", object{"after_seconds": 0.1})
	f.as("ann").runEvents(queued, fromStart, paidFor("killed after queueing"))
	check(child.Process.Signal(syscall.SIGSTOP))
	return func() {
		check(child.Process.Kill())
		_ = child.Wait() // it reports the kill
	}
}

// shutDown lets the held node return only once its run is sure to stop at the next step.
func (f filler) shutDown(srv *server.Server, g *errands) {
	done := make(chan error, 1)
	go func() { done <- srv.Shutdown(f.t.Context()) }()
	// This thread has no question, so the call is refused either way and changes nothing.
	idle := srv.Graphs()[0].Thread(f.Runs["ended"].Thread)
	until(f.t, "the shutdown to begin", func() bool {
		_, err := idle.Resume(f.t.Context(), "nothing")
		return errors.Is(err, heddle.ErrShutdown)
	})
	close(g.release)
	check(<-done)
}

// recordEvents relies on a server that has shut down to send what it has, and then to break off.
func (f filler) recordEvents(name string) {
	run := f.Runs[name]
	run.RunEvents = f.as(run.Owner).runEvents(run, fromStart, never)
	run.ThreadEvents = f.as(run.Owner).threadEvents(run, fromStart, never)
	if !paidFor(name)(run.RunEvents) || !paidFor(name)(run.ThreadEvents) {
		f.t.Fatalf("the streams of %q broke off before their stored events", name)
	}
	f.Runs[name] = run
}

// checkNothingWentOn fails if the machine was too slow for the fixture to hold what it should.
func (f filler) checkNothingWentOn(g *errands) {
	for status, names := range map[string][]string{
		"success": {"ended", "paused", "past its deadline", "before the rollback"},
		"running": {"sleeping", "sleeping a century", "handed over", "killed", "killed after queueing", "cancelled", "rolled back"},
		"pending": {"behind the sleeper", "queued 1", "queued 2", "stateless", "with a credential", "delayed", "delayed a decade"},
	} {
		for _, name := range names {
			run := f.Runs[name]
			wantEqual(f.t, "the status of "+name, f.as(run.Owner).status(run.path()), status)
		}
	}
	for _, name := range []string{"past its deadline", "sleeping", "handed over"} {
		wantEqual(f.t, "the work of "+name, g.workOf(name), "first work pay")
	}
	for _, name := range []string{"killed", "killed after queueing", "cancelled", "rolled back"} {
		wantEqual(f.t, "the work of "+name, g.workOf(name), "")
	}
}
