package server_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

// subject is a served thread, with each way to reach it.
type subject struct {
	client
	db, id, path string
	// run is the path of its first run, and early that run's checkpoint before the node "work".
	run, early string
	gate       gate
	library    *heddle.Thread[heddle.JSON]
	storage    *heddle.Storage
}

func (s *subject) http(route string, body any) bool {
	status, _ := s.try(route, body)
	return status/100 == 2
}

func (s *subject) command(args ...string) bool {
	code, _ := command(s.t, append(args, "--db", s.db)...)
	return code == 0
}

func succeeds[T any](_ T, err error) bool { return err == nil }

// archive returns a finished thread with the subject's id.
func (s *subject) archive() []byte {
	cfg := heddle.Config{Saver: backendtest.SQLite.Open(s.t)}
	graph, err := around("grid", nil).Compile(cfg)
	must(s.t, err)
	storage, err := heddle.NewStorage(cfg)
	must(s.t, err)
	var out bytes.Buffer
	equal(s.t, "the archive is made", succeeds(graph.Thread(s.id).Run(s.t.Context(), nil)) && succeeds(storage.Export(s.t.Context(), &out, heddle.ExportOptions{})), true)
	return out.Bytes()
}

// The statuses that a thread is found in. The last has a run queued behind its sleeping one.
var gridStatuses = []string{"idle", "asking", "failed", "running", "sleeping", "queued"}

// What an action leaves, by gridStatuses: the thread's runs, newest first, its status, whether it has a
// timer and how often it has paid. "!" marks a refusal.
const (
	stillIdle     = "[success] idle, paid 1"
	stillAsking   = "[success] interrupted with a timer, paid 0"
	stillFailed   = "[error] error, paid 0"
	stillRunning  = "[running] busy with a timer, paid 0"
	stillQueued   = "[pending running] busy with a timer, paid 0"
	queuedHasRun  = "[success interrupted] idle, paid 1"
	stoppedAtRest = "[interrupted] idle, paid 0"
)

var (
	cleared = `{"text":""}`
	grid    = []struct {
		action string
		ways   map[string]func(*subject) bool
		want   []string
	}{
		{"cancel the thread", map[string]func(*subject) bool{
			"library": func(s *subject) bool { return s.library.Cancel(s.t.Context()) == nil },
			"storage": func(s *subject) bool { return s.storage.Thread(s.id).Cancel(s.t.Context()) == nil },
			"command": func(s *subject) bool { return s.command("cancel", s.id) },
		}, []string{stillIdle, "[success] interrupted, paid 0", stillFailed, stoppedAtRest, stoppedAtRest, queuedHasRun}},
		{"cancel the run", map[string]func(*subject) bool{
			"http": func(s *subject) bool { return s.http("POST "+s.run+"/cancel", nil) },
		}, []string{stillIdle, stillAsking, stillFailed, stoppedAtRest, stoppedAtRest, queuedHasRun}},

		{"update", map[string]func(*subject) bool{
			"library": func(s *subject) bool {
				return succeeds(s.library.Update(s.t.Context(), heddle.FromJSON([]byte(cleared))))
			},
			"command": func(s *subject) bool { return s.command("update", s.id, cleared) },
		}, []string{stillIdle, "[success] interrupted, paid 0", "[error] interrupted, paid 0", "!" + stillRunning, "[interrupted] interrupted, paid 0", queuedHasRun}},
		{"update unless a run is unfinished", map[string]func(*subject) bool{
			"http": func(s *subject) bool { return s.http("POST "+s.path+"/state", `{"values":`+cleared+`}`) },
		}, []string{stillIdle, "[success] interrupted, paid 0", "[error] interrupted, paid 0", "!" + stillRunning, "!" + stillRunning, "!" + stillQueued}},

		{"continue", map[string]func(*subject) bool{
			"library": func(s *subject) bool { return succeeds(s.library.Continue(s.t.Context())) },
		}, []string{stillIdle, stillAsking, "!" + stillFailed, "!" + stillRunning, stillRunning, stillQueued}},

		{"fork", map[string]func(*subject) bool{
			"library": func(s *subject) bool {
				return succeeds(s.library.At(s.early).Do(s.t.Context(), heddle.Command[heddle.JSON]{Update: heddle.FromJSON([]byte(cleared))}))
			},
			"command": func(s *subject) bool { return s.command("resume", s.id, "--at", s.early, "--update", cleared) },
		}, []string{"[success] idle, paid 2", stillIdle, "[error] idle, paid 1", "!" + stillRunning, "[interrupted] idle, paid 1", "[success interrupted] idle, paid 2"}},
		{"fork in a run", map[string]func(*subject) bool{
			"http": func(s *subject) bool {
				return s.http("POST "+s.path+"/runs", runOf("grid", nil, "checkpoint_id", s.early, "command", object{"update": object{"text": ""}}, "multitask_strategy", "interrupt"))
			},
		}, []string{"[success success] idle, paid 2", "[success success] idle, paid 1", "[success error] idle, paid 1", queuedHasRun, queuedHasRun,
			"[success interrupted interrupted] idle, paid 1"}},

		{"roll back the last run", map[string]func(*subject) bool{
			"library": func(s *subject) bool { return s.library.Rollback(s.t.Context(), "") == nil },
			"storage": func(s *subject) bool { return s.storage.Thread(s.id).Rollback(s.t.Context(), "") == nil },
		}, []string{"[] idle, paid 1", "[] idle, paid 0", "[] idle, paid 0", "!" + stillRunning, "[] idle, paid 0", stillIdle}},
		{"roll back an unfinished run", map[string]func(*subject) bool{
			"http": func(s *subject) bool { return s.http("POST "+s.run+"/cancel?action=rollback", nil) },
		}, []string{"!" + stillIdle, "!" + stillAsking, "!" + stillFailed, "[] idle, paid 0", "[] idle, paid 0", stillIdle}},

		{"import over it", map[string]func(*subject) bool{
			"storage": func(s *subject) bool {
				return succeeds(s.storage.Import(s.t.Context(), bytes.NewReader(s.archive()), heddle.ImportOptions{Replace: true}))
			},
			"command": func(s *subject) bool {
				file := filepath.Join(s.t.TempDir(), "archive")
				must(s.t, os.WriteFile(file, s.archive(), 0o600))
				return s.command("import", file, "--replace")
			},
		}, []string{stillIdle, "[success] idle, paid 0", "[error] idle, paid 0", "!" + stillRunning, stoppedAtRest, queuedHasRun}},

		{"delete", map[string]func(*subject) bool{
			"http":    func(s *subject) bool { return s.http("DELETE "+s.path, nil) },
			"library": func(s *subject) bool { return s.library.Delete(s.t.Context()) == nil },
			"command": func(s *subject) bool { return s.command("delete", s.id) },
		}, []string{"gone, paid 1", "gone, paid 0", "gone, paid 0", "gone, paid 0", "gone, paid 0", "gone, paid 0"}},

		// The subject becomes the copy, which has no runs. A deadline is the thread's, and a sleep the run's.
		{"copy", map[string]func(*subject) bool{
			"http": func(s *subject) bool {
				_, made := s.try("POST "+s.path+"/copy", nil)
				return s.become(made.Get("thread_id").Str)
			},
			"library": func(s *subject) bool { return s.library.Copy(s.t.Context(), s.id+"2") == nil && s.become(s.id+"2") },
			"command": func(s *subject) bool { return s.command("fork", s.id, "--thread", s.id+"2") && s.become(s.id+"2") },
		}, []string{"[] idle, paid 1", "[] interrupted with a timer, paid 0", "[] error, paid 0", "!" + stillRunning, "[] interrupted, paid 0", "[] interrupted, paid 0"}},
	}
)

func (s *subject) become(id string) bool {
	if id != "" {
		s.id, s.path = id, "/threads/"+id
	}
	return id != ""
}

// describe says what the server and the library see of the thread.
func (s *subject) describe() string {
	paid := fmt.Sprint(", paid ", strings.Count(s.gate.trace(), "last"))
	info, err := s.storage.Thread(s.id).Info(s.t.Context())
	if err != nil {
		return "gone" + paid
	}
	timer := ""
	if !info.Due.IsZero() {
		timer = " with a timer"
	}
	return fmt.Sprint(s.do("GET "+s.path+"/runs", nil).Get("#.status").Array(), " ", s.status(s.path), timer, paid)
}

// enter runs the thread into one of gridStatuses.
func (s *subject) enter(status string) {
	text := map[string]string{"asking": "ask", "failed": "fail", "running": "wait", "sleeping": "sleep", "queued": "sleep"}[status]
	s.run = s.client.run(s.path, runOf("grid", object{"dir": s.gate, "text": text}))
	want := []string{stillIdle, stillAsking, stillFailed, stillRunning, stillRunning, stillRunning}[slices.Index(gridStatuses, status)]
	until(s.t, "the thread to be "+status, func() bool {
		info, err := s.library.Info(s.t.Context())
		return err == nil && s.describe() == want && strings.Contains(s.gate.trace(), "work") && (text != "sleep" || info.Status == heddle.StatusSleeping)
	})
	if status == "queued" {
		s.client.run(s.path, runOf("grid", object{"dir": s.gate, "text": ""}))
	}
	s.early = s.do("POST "+s.path+"/history", nil).Get(`#(next.0=="work").checkpoint.checkpoint_id`).Str
}

func TestEveryWayToChangeAThreadAgreesWithTheServer(t *testing.T) {
	onOne(t, backendtest.Postgres, func(t *testing.T, db string) {
		r, cfg := start(t, db, server.Config{}), heddle.Config{Saver: backendtest.Connect(t, db)}
		graph, err := heddle.Compile(graphs()[slices.IndexFunc(graphs(), func(d heddle.Definition) bool { return d.Name() == "grid" })], cfg)
		must(t, err)
		storage, err := heddle.NewStorage(cfg)
		must(t, err)
		for _, row := range grid {
			for way, act := range row.ways {
				for i, status := range gridStatuses {
					t.Run(row.action+" by "+way+" when "+status, func(t *testing.T) {
						t.Parallel()
						s := &subject{client: client{t: t, url: r.url}, db: db, gate: newGate(t), storage: storage}
						s.become(strings.TrimPrefix(s.thread(), "/threads/"))
						s.library = graph.Thread(s.id)
						s.enter(status)
						s.check(act, row.want[i])
					})
				}
			}
		}
	})
}

func (s *subject) check(act func(*subject) bool, want string) {
	original := s.path
	stream := s.with("Last-Event-ID", "-1").open("GET "+s.run+"/stream", nil)
	want, refused := strings.CutPrefix(want, "!")
	equal(s.t, "it was done", act(s), !refused)
	var got string
	defer func() {
		if s.t.Failed() {
			s.t.Logf("it is %q", got)
		}
	}()
	until(s.t, want, func() bool {
		got = s.describe()
		return got == want
	})

	// Whoever follows the first run hears of its end, and of the status that it has.
	code, run := s.try("GET "+s.run, nil)
	if status := run.Get("status").Str; status == "running" {
		must(s.t, stream.Body.Close())
	} else if all := frames(stream, nil); len(all) == 0 || all[len(all)-1].event != "end" {
		s.t.Errorf("its stream is %v", all)
	} else if code == 200 {
		equal(s.t, "the status in its stream", all[len(all)-1].data.Get("status").Str, status)
	}
	s.try("DELETE "+original, nil) // frees its worker
}

func TestCommandResumesAServedThreadWithItsOwnersStore(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		a := start(t, db, server.Config{Authenticate: keys}).with("X-Api-Key", "key-of-a")
		thread := a.thread()
		a.do("POST "+thread+"/runs/wait", runOf("remember", object{}))
		code, out := command(t, "resume", strings.TrimPrefix(thread, "/threads/"), "true", "--db", db)
		equal(t, out, code, 0)
		equal(t, "the item's owner", a.do("GET /store/items?namespace=notes&key=k", nil).Get("value.owner").Str, "a")
	})
}

func TestServerKeepsTheTimersOfCopiesImportsAndTheLibrarysRuns(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r, cfg := start(t, db, server.Config{}), heddle.Config{Saver: backendtest.Connect(t, db)}
		storage, err := heddle.NewStorage(cfg)
		must(t, err)
		asked, asleep := r.thread(), r.thread()
		r.do("POST "+asked+"/runs/wait", runOf("hurry", object{}))
		must(t, storage.Thread(strings.TrimPrefix(asked, "/threads/")).Copy(t.Context(), "copy"))

		r.run(asleep, runOf("nap", object{"count": 3}))
		id := strings.TrimPrefix(asleep, "/threads/")
		until(t, "the sleep", func() bool {
			info, err := storage.Thread(id).Info(t.Context())
			return err == nil && info.Status != heddle.StatusBusy
		})
		var archive bytes.Buffer
		equal(t, "exported", succeeds(storage.Export(t.Context(), &archive, heddle.ExportOptions{Threads: heddle.ThreadQuery{IDs: []string{id}}})), true)
		r.do("DELETE "+asleep, nil)
		equal(t, "imported", succeeds(storage.Import(t.Context(), &archive, heddle.ImportOptions{})), true)

		code, out := command(t, "run", "hurry", "--input", "{}", "--thread", "unserved", "--db", db)
		equal(t, out, code, 0)
		for _, thread := range []string{"/threads/copy", asleep, "/threads/unserved"} {
			r.reaches(thread, "idle")
			equal(t, thread, r.do("GET "+thread, nil).Get("values.log").Raw, threeSteps)
		}
	})
}

func TestLibraryLeavesAServedRunToTheServerAndTheServerAManagedOne(t *testing.T) {
	t.Parallel()
	db := backendtest.SQLite.URL(t)
	cfg := heddle.Config{Saver: backendtest.Connect(t, db)}
	hurry := graphs()[slices.IndexFunc(graphs(), func(d heddle.Definition) bool { return d.Name() == "hurry" })]
	graph, err := heddle.Compile(hurry, cfg)
	must(t, err)
	stopped := start(t, db, server.Config{})
	served := stopped.thread()
	stopped.do("POST "+served+"/runs/wait", runOf("hurry", object{}))
	must(t, stopped.Shutdown(t.Context()))
	equal(t, "the managed run pauses", succeeds(graph.Thread("managed").Run(t.Context(), nil, heddle.Managed(), heddle.RequestKey("job"))), true)
	until(t, "the deadlines", func() bool {
		info, err := graph.Thread("managed").Info(t.Context())
		return err == nil && time.Now().After(info.Due)
	})
	for result, err := range heddle.RecoverOnce(t.Context(), graph) {
		t.Errorf("the library took thread %q: %v", result.Thread, err)
	}
	r := start(t, db, server.Config{})
	r.reaches(served, "idle")
	equal(t, "the managed thread", r.status("/threads/managed"), "interrupted")
}

func TestDeadlineRunKeepsTheBreakpointsAndMetadataOfTheRunThatAsked(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{})
	thread := r.thread()
	r.do("POST "+thread+"/runs/wait", runOf("hurry", object{}, "interrupt_before", []string{"last"}, "metadata", object{"order": 7}))
	until(t, "the deadline's run", func() bool { return r.do("GET "+thread+"/runs?status=success", nil).Get("#").Int() == 2 })
	equal(t, "next", r.do("GET "+thread+"/state", nil).Get("next").Raw, `["last"]`)
	equal(t, "metadata", r.do("GET "+thread+"/runs", nil).Get("#.metadata.order").Raw, "[7,7]")
}

func TestRollbackGivesACopyNoTimer(t *testing.T) {
	t.Parallel()
	db := backendtest.SQLite.URL(t)
	r := start(t, db, server.Config{})
	graph, err := heddle.Compile(graphs()[slices.IndexFunc(graphs(), func(d heddle.Definition) bool { return d.Name() == "nap" })], heddle.Config{Saver: backendtest.Connect(t, db)})
	must(t, err)
	path := r.thread()
	original, copied := graph.Thread(strings.TrimPrefix(path, "/threads/")), graph.Thread("copy")
	r.run(path, runOf("nap", object{"count": 3600}))
	until(t, "the sleep", func() bool {
		info, err := original.Info(t.Context())
		return err == nil && info.Status == heddle.StatusSleeping
	})
	must(t, original.Copy(t.Context(), "copy"))
	equal(t, "updated", succeeds(copied.Update(t.Context(), heddle.FromJSON([]byte(cleared)))), true)
	must(t, copied.Rollback(t.Context(), ""))
	info, err := copied.Info(t.Context())
	must(t, err)
	equal(t, "the copy's timer", info.Due, time.Time{})
}

func TestImportedQuestionIsNotTakenForACancel(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{})
		storage, err := heddle.NewStorage(heddle.Config{Saver: backendtest.Connect(t, db)})
		must(t, err)
		thread := r.thread()
		r.do("POST "+thread+"/runs/wait", runOf("remember", object{}))
		var archive bytes.Buffer
		equal(t, "exported", succeeds(storage.Export(t.Context(), &archive, heddle.ExportOptions{})), true)
		// This is what a cancel leaves in a log of the same length.
		counter(t, db)("UPDATE {p}server_threads SET cancelled_seq = (SELECT seq FROM {p}threads) RETURNING 1")
		equal(t, "after a cancel", r.status(thread), "idle")
		equal(t, "imported", succeeds(storage.Import(t.Context(), &archive, heddle.ImportOptions{Replace: true})), true)
		equal(t, "after the import", r.status(thread), "interrupted")
	})
}
