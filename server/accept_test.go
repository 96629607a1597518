package server_test

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/sqlshare"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

// spoiling is a Saver whose commits go through a function, once that is set.
type spoiling struct {
	*sqlite.DB
	sqlshare.Lender
	commit atomic.Pointer[func(apply func() error) error]
}

func (s *spoiling) Commit(ctx context.Context, c checkpoint.Commit) error {
	apply := func() error { return s.DB.Commit(ctx, c) }
	if commit := s.commit.Load(); commit != nil {
		return (*commit)(apply)
	}
	return apply()
}

// mishap starts a replica with one worker. The reply is lost to the first of the server's own transactions that stores a run.
func mishap(t *testing.T) (replica, *spoiling) {
	db := backendtest.SQLite.URL(t)
	saver := &spoiling{DB: backendtest.Connect(t, db).(*sqlite.DB)}
	share := sqlshare.Of(saver.DB)
	var happened atomic.Bool
	write := share.Write
	share.Write = func(ctx context.Context, change sqlshare.Change) error {
		var stored bool
		err := write(ctx, func(ctx context.Context, tx *sql.Tx) error {
			if err := change(ctx, tx); err != nil {
				return err
			}
			return tx.QueryRowContext(ctx, share.SQL("SELECT count(*) > 0 FROM {p}server_runs WHERE status = 'pending'")).Scan(&stored)
		})
		if stored && err == nil && !happened.Swap(true) {
			return io.ErrUnexpectedEOF
		}
		return err
	}
	saver.Lender = sqlshare.Lend(func() *sqlshare.DB { return share })
	return start(t, db, server.Config{Workers: 1, Runtime: heddle.Config{Saver: saver, Lease: 2 * time.Second}}), saver
}

func TestRunWhoseAcceptanceWasNotHeardOfIsTakenOver(t *testing.T) {
	t.Parallel()
	r, saver := mishap(t)
	thread := r.thread()
	saver.commit.Store(new(func(apply func() error) error { return errors.Join(apply(), io.ErrUnexpectedEOF) }))
	r.refuses("POST "+thread+"/runs", runOf("steps", object{}), http.StatusServiceUnavailable, "unavailable")
	saver.commit.Store(nil)
	r.reaches(thread+"/runs/"+r.do("GET "+thread+"/runs", nil).Get("0.run_id").Str, "success")
	equal(t, "steps", r.do("GET "+thread+"/state", nil).Get("values.log").Raw, `["one","two","three"]`)
}

func TestWaitingRunWhoseAcceptanceWasNotHeardOfGetsItsJob(t *testing.T) {
	t.Parallel()
	r, _ := mishap(t)
	r.refuses("POST /runs/batch", []object{runOf("steps", object{}, "on_completion", "keep")}, http.StatusServiceUnavailable, "unavailable")
	until(t, "the run to end", func() bool { return r.do("POST /threads/search", nil).Get("0.values.log.#").Int() == 3 })
}

func TestEventsOfACommitWhoseReplyIsLostAreStreamedOnce(t *testing.T) {
	t.Parallel()
	r, saver := mishap(t)
	var calls atomic.Int64
	saver.commit.Store(new(func(apply func() error) error {
		if err := apply(); err != nil || calls.Add(1)%2 == 0 {
			return err
		}
		return io.ErrUnexpectedEOF
	}))
	got := frames(r.open("POST /runs/stream", runOf("steps", object{}, "stream_mode", "updates")), nil)
	equal(t, "events", names(got), "metadata updates updates updates end")
}

func TestCronFiresThoughItsCommitWasNotHeardOf(t *testing.T) {
	t.Parallel()
	r, _ := mishap(t)
	cron := r.do("POST /runs/crons", runOf("steps", object{}, "schedule", "* * * * * *", "on_run_completed", "keep"))
	until(t, "the reply to be lost", func() bool { return strings.Contains(r.log.Log(), "firing crons failed") })
	r.do("DELETE /runs/crons/"+cron.Get("cron_id").Str, nil)
	thread := r.do("POST /threads/search", nil).Get("0.thread_id").Str
	if thread == "" {
		t.Fatal("the cron has moved on, and its run is gone")
	}
	r.reaches("/threads/"+thread+"/runs/"+r.do("GET /threads/"+thread+"/runs", nil).Get("0.run_id").Str, "success")
}

// A Saver and a Cipher are the user's code, and run as that commit is made.
func TestPanicWhileARunIsStoredDoesNotStartIt(t *testing.T) {
	t.Parallel()
	r, saver := mishap(t)
	g, thread := newGate(t), r.thread()
	g.open(t)
	saver.commit.Store(new(func(func() error) error { panic("out of order") }))
	r.refuses("POST "+thread+"/runs", runOf("steps", object{}), http.StatusInternalServerError, "incident")
	saver.commit.Store(nil)
	r.reaches(r.run(r.thread(), g.run()), "success") // so the one worker is free again
	equal(t, "checkpoints", r.do("GET "+thread+"/history", nil).Get("#").Int(), 0)
}
