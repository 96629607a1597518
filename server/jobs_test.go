package server_test

import (
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/sqlshare"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

// counter returns a function that runs SQL which gives one number, with {jobs} for River's table.
func counter(t *testing.T, db string) func(query string) int {
	share := sqlshare.Of(backendtest.Connect(t, db))
	return func(query string) (n int) {
		t.Helper()
		if pool, ok := share.Pool.(*pgxpool.Pool); ok {
			must(t, pool.QueryRow(t.Context(), strings.ReplaceAll(query, "{jobs}", share.Schema+".river_job")).Scan(&n))
		} else {
			must(t, share.Writer.QueryRowContext(t.Context(), strings.ReplaceAll(query, "{jobs}", "river_job")).Scan(&n))
		}
		return n
	}
}

func TestRunKeepsItsTurnIfItsWorkerDiesBeforeClaimingIt(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r, g, count := start(t, db, server.Config{Workers: 1, Runtime: heddle.Config{Lease: 4 * time.Second}}), newGate(t), counter(t, db)
		r.run(r.thread(), g.run())
		g.reaches(t, "first work")
		thread := r.thread()
		r.run(thread, runOf("gate", object{"dir": g, "text": "one"}))
		last := r.run(thread, runOf("gate", object{"dir": g, "text": "two"}))
		// This is all that such a worker leaves behind.
		count("UPDATE {jobs} SET state = 'running', attempt = 1, attempted_at = created_at WHERE state = 'available' RETURNING id")
		until(t, "a new job", func() bool { return count("SELECT count(*) FROM {jobs} WHERE state = 'available'") > 0 })
		g.open(t)
		r.reaches(last, "success")
		r.reaches(thread, "idle")
		equal(t, "the last input", r.do("GET "+thread+"/state", nil).Get("values.text").Str, "two")
	})
}

func TestJobOfADeletedRunDoesNotWaitForItsTime(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r, count := start(t, db, server.Config{SweepInterval: 50 * time.Millisecond}), counter(t, db)
		gone, later := r.thread(), runOf("steps", object{}, "after_seconds", 3600)
		r.run(r.thread(), later)
		r.run(gone, later)
		r.do("DELETE "+gone, nil)
		until(t, "the job to be cancelled", func() bool { return count("SELECT count(*) FROM {jobs} WHERE state = 'scheduled'") < 2 })
		equal(t, "jobs that still wait", count("SELECT count(*) FROM {jobs} WHERE state = 'scheduled'"), 1)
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
		gates[0].open(t)
		gates[2].reaches(t, "first work")
		equal(t, "the fourth run", r.status(runs[3]), "pending")
		for i, g := range gates {
			g.open(t)
			r.reaches(runs[i], "success")
		}
	})
}
