package server_test

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

// versions returns a graph, and a newer one that only adds a node. With inside that node is in a subgraph.
func versions(inside bool, added node) (older, newer server.Config) {
	build := func(isNewer bool) server.Config {
		b := heddle.New[probe]("deploy")
		b.Node("first", traced("first", nil))
		b.Edge(heddle.Start, "first")
		if isNewer {
			b.Node("added", traced("added", added))
			b.Edge("first", "added")
		}
		if inside {
			parent := heddle.New[probe]("deploy")
			heddle.Subgraph(parent, "child", b)
			parent.Edge(heddle.Start, "child")
			b = parent
		}
		return server.Config{Graphs: []heddle.Definition{b}, Runtime: heddle.Config{Lease: time.Second}}
	}
	return build(false), build(true)
}

func TestWorkWaitsForAReplicaThatCanTakeIt(t *testing.T) {
	for name, inside := range map[string]bool{"top level": false, "subgraph": true} {
		t.Run(name, func(t *testing.T) {
			onEach(t, func(t *testing.T, db string) {
				var released atomic.Bool // until then the newer replica's threads go on waiting
				olderConfig, newerConfig := versions(inside, func(ctx context.Context, s *probe) (err error) {
					switch s.Text {
					case "deadline":
						_, err = heddle.InterruptWithin(ctx, "q", "?", 3*time.Second, true)
					case "sleep":
						err = heddle.Sleep(ctx, "nap", 3*time.Second)
					case "answer":
						_, err = heddle.Interrupt[bool](ctx, "q", "?")
					case "hand over":
						if !released.Load() {
							<-ctx.Done()
							return ctx.Err()
						}
					}
					return err
				})
				newer, threads := start(t, db, newerConfig), map[string]string{}
				for _, text := range []string{"answer", "hand over", "deadline", "sleep"} {
					g := newGate(t)
					threads[text] = newer.thread()
					newer.run(threads[text], runOf("deploy", object{"text": text, "dir": g}))
					g.reaches(t, "first added")
				}
				newer.reaches(threads["deadline"], "interrupted")
				newer.reaches(threads["answer"], "interrupted")
				expired, cancel := context.WithCancel(t.Context())
				cancel()
				equal(t, "Shutdown", newer.Shutdown(expired), context.Canceled)
				newer.run(threads["answer"], runOf("deploy", nil, "command", object{"resume": true}))
				released.Store(true)

				older := start(t, db, olderConfig)
				until(t, "the older replica to try each", func() bool { return strings.Count(older.log.Log(), "is left for a replica") >= len(threads) })
				equal(t, "its own work", older.do("POST /runs/wait", runOf("deploy", object{})).Get("log").Raw, `["first"]`)
				newer = start(t, db, newerConfig)
				for text, thread := range threads {
					newer.reaches(thread, "idle")
					equal(t, text, newer.do("GET "+thread, nil).Get("values.log").Raw, `["first","added"]`)
					equal(t, text+": a run failed", strings.Contains(newer.do("GET "+thread+"/runs", nil).Get("#.status").Raw, "error"), false)
				}
			})
		})
	}
}

func TestNewRequestThatDoesNotFitFails(t *testing.T) {
	t.Parallel()
	db := backendtest.SQLite.URL(t)
	olderConfig, newerConfig := versions(false, func(ctx context.Context, _ *probe) error {
		_, err := heddle.Interrupt[bool](ctx, "q", "?")
		return err
	})
	newer := start(t, db, newerConfig)
	thread := newer.thread()
	newer.do("POST "+thread+"/runs/wait", runOf("deploy", object{}))
	must(t, newer.Shutdown(t.Context()))
	answer := runOf("deploy", nil, "command", object{"resume": true})
	equal(t, "the error", start(t, db, olderConfig).do("POST "+thread+"/runs/wait", answer).Get("__error__.error").Str, "StorageError")
}

func TestRunThatDidNotFitHoldsUpNoneAfterIt(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		olderConfig, newerConfig := versions(false, func(ctx context.Context, _ *probe) error {
			_, err := heddle.Interrupt[bool](ctx, "q", "?")
			return err
		})
		newer := start(t, db, newerConfig)
		thread := newer.thread()
		newer.do("POST "+thread+"/runs/wait", runOf("deploy", object{}))
		must(t, newer.Shutdown(t.Context()))
		unfit := newer.run(thread, runOf("deploy", nil, "command", object{"resume": true}))

		older := start(t, db, olderConfig)
		until(t, "the older replica to try it", func() bool { return strings.Contains(older.log.Log(), "is left for a replica") })
		next := older.run(thread, runOf("deploy", object{}))
		older.do("POST "+unfit+"/cancel", nil)
		older.reaches(next, "success")
	})
}

func TestRetiredGraphsCronsAndDeadlinesStarveNoOther(t *testing.T) {
	onOne(t, backendtest.Postgres, func(t *testing.T, db string) {
		const many = 1100
		retired := around("retired", func(ctx context.Context, _ *probe) error {
			_, err := heddle.InterruptWithin(ctx, "q", "?", time.Hour, true)
			return err
		})
		old, count := start(t, db, server.Config{Graphs: []heddle.Definition{retired}}), counter(t, db)
		for batch := range slices.Chunk(slices.Repeat([]object{runOf("retired", object{}, "on_completion", "keep")}, many), 1000) {
			old.do("POST /runs/batch", batch)
		}
		until(t, "all to ask", func() bool { return old.do("POST /threads/count", object{"status": "interrupted"}).Int() == many })
		must(t, old.Shutdown(t.Context()))
		for range many {
			old.do("POST /runs/crons", runOf("retired", object{}, "schedule", "* * * * * *"))
		}
		count("UPDATE {p}threads SET due = 1 RETURNING 1")

		r := start(t, db, server.Config{})
		asked, fired := r.thread(), r.thread()
		r.do("POST "+asked+"/runs/wait", runOf("hurry", object{}))
		r.do("POST "+fired+"/runs/crons", runOf("steps", object{}, "schedule", "* * * * * *"))
		r.reaches(asked, "idle")
		until(t, "the cron to fire", func() bool { return r.do("GET "+fired+"/runs", nil).Get("#").Int() > 0 })
		equal(t, "deadlines that are kept for the retired graph", count("SELECT count(*) FROM {p}threads WHERE due = 1"), many)
	})
}

// unrenewed is the Saver of a replica so busy that its leases run out.
type unrenewed struct {
	*sqlite.DB
	overdue atomic.Int64
}

func (*unrenewed) Renew(context.Context, string, []string, time.Duration) ([]string, error) {
	return nil, nil
}

func (u *unrenewed) List(ctx context.Context, q checkpoint.Query) ([]checkpoint.Thread, error) {
	rows, err := u.DB.List(ctx, q)
	if q.Overdue {
		u.overdue.Add(int64(len(rows)))
	}
	return rows, err
}

func TestReplicaDoesNotTakeOverItsOwnLiveRun(t *testing.T) {
	t.Parallel()
	db, g := backendtest.SQLite.URL(t), newGate(t)
	saver := &unrenewed{DB: backendtest.Connect(t, db).(*sqlite.DB)}
	r := start(t, db, server.Config{Runtime: heddle.Config{Saver: saver, Lease: 200 * time.Millisecond}})
	run := r.run(r.thread(), g.run("stream_mode", "updates"))
	until(t, "it to be found overdue again and again", func() bool { return saver.overdue.Load() > 5 })
	g.open(t)
	equal(t, "events", names(r.replay(run, "-1")), "metadata updates updates updates end")
	equal(t, "trace", g.trace(), "first work last")
}

func TestRunThatItsThreadHasGoneOnWithoutIsEnded(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r, count := start(t, db, server.Config{SweepInterval: 100 * time.Millisecond}), counter(t, db)
		thread := r.thread()
		left := r.run(thread, runOf("nap", object{"count": 3600}))
		next := r.run(thread, runOf("nap", object{"count": 0}))
		until(t, "the sleep", func() bool { return count("SELECT count(*) FROM {p}threads WHERE phase = 'sleeping'") == 1 })
		// This is what a cancel by a program of format 1 leaves.
		count("UPDATE {p}threads SET phase = 'interrupted', due = NULL RETURNING 1")
		r.reaches(next, "success")
		equal(t, "the run that was left", r.status(left), "interrupted")
	})
}
