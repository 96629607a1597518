package server_test

import (
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle/internal/sqlshare"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

// counter returns a function that runs SQL which gives one number, with {jobs} for River's table and {p} before Heddle's.
func counter(t *testing.T, db string) func(query string) int {
	share := sqlshare.Of(backendtest.Connect(t, db))
	return func(query string) (n int) {
		t.Helper()
		jobs := strings.TrimPrefix(share.Schema+".river_job", ".")
		must(t, share.Writer.QueryRowContext(t.Context(), share.SQL(strings.ReplaceAll(query, "{jobs}", jobs))).Scan(&n))
		return n
	}
}

// lostStartJob leaves two runs of a thread as a replica does that dies just as it has taken their job.
func lostStartJob(t *testing.T, db string) (thread, last string, count func(string) int) {
	stopped := start(t, db, server.Config{})
	must(t, stopped.Shutdown(t.Context()))
	thread, count = stopped.thread(), counter(t, db)
	stopped.run(thread, runOf("nap", object{"text": "one"}))
	last = stopped.run(thread, runOf("nap", object{"text": "two"}))
	count("UPDATE {jobs} SET state = 'running', attempt = 1, attempted_at = created_at WHERE state = 'available' RETURNING id")
	return thread, last, count
}

func TestRunKeepsItsTurnIfItsWorkerDiesBeforeClaimingIt(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		thread, last, _ := lostStartJob(t, db)
		r := start(t, db, server.Config{})
		r.reaches(last, "success")
		r.reaches(thread, "idle")
		equal(t, "the last input", r.do("GET "+thread+"/state", nil).Get("values.text").Str, "two")
	})
}

func TestJobOfADeadWorkerAndADeletedRunIsCancelled(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		thread, _, count := lostStartJob(t, db)
		start(t, db, server.Config{SweepInterval: 100 * time.Millisecond}).do("DELETE "+thread, nil)
		until(t, "the job to be cancelled", func() bool {
			return count("SELECT count(*) FROM {jobs} WHERE metadata ->> 'cancel_attempted_at' IS NOT NULL") > 0
		})
	})
}

func TestDelayedRunHasNoJobUntilItIsDue(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r, count := start(t, db, server.Config{}), counter(t, db)
		r.run(r.thread(), runOf("steps", object{}, "after_seconds", 3600))
		began := time.Now()
		r.reaches(r.run(r.thread(), runOf("steps", object{}, "after_seconds", 1)), "success")
		equal(t, "it waited", time.Since(began) >= time.Second, true)
		equal(t, "jobs that wait", count("SELECT count(*) FROM {jobs} WHERE state IN ('scheduled', 'available')"), 0)
	})
}

func TestBusyReplicaDoesNotKeepARunFromAFreeOne(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		busy, count := start(t, db, server.Config{Workers: 1}), counter(t, db)
		held, free := newGate(t), newGate(t)
		free.open(t)
		busy.run(busy.thread(), held.run())
		held.reaches(t, "first work")
		waiting := busy.run(busy.thread(), free.run())
		until(t, "the busy replica to take the job", func() bool { return count("SELECT count(*) FROM {jobs} WHERE state = 'running'") == 1 })
		start(t, db, server.Config{}).reaches(waiting, "success")
		equal(t, "trace", free.trace(), "first work last")
	})
}

func TestOnlyARunThatMustWaitGetsAJob(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r, count := start(t, db, server.Config{Workers: 2}), counter(t, db)
		var gates []gate
		var runs []string
		for i := range 4 {
			g := newGate(t)
			gates, runs = append(gates, g), append(runs, r.run(r.thread(), g.run()))
			if i < 2 {
				g.reaches(t, "first work")
			}
		}
		equal(t, "jobs", count("SELECT count(*) FROM {jobs}"), 2)
		until(t, "the jobs to wait for workers", func() bool { return count("SELECT count(*) FROM {jobs} WHERE state = 'running'") == 2 })
		gates[0].open(t)
		gates[2].reaches(t, "first work")
		equal(t, "the fourth run", r.status(runs[3]), "pending")
		for i, g := range gates {
			g.open(t)
			r.reaches(runs[i], "success")
		}
	})
}
