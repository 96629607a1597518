package server_test

import (
	"context"
	"database/sql"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/internal/sqlshare"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

type relent struct {
	*sqlite.DB
	sqlshare.Lender
}

// mishap starts a replica with one worker, and spoils the transaction that stores
// its first run: inside runs before the commit, and reply is the commit's answer.
func mishap(t *testing.T, inside func(), reply error) replica {
	db := backendtest.SQLite.URL(t)
	saver := backendtest.Connect(t, db).(*sqlite.DB)
	share := sqlshare.Of(saver)
	var happened atomic.Bool
	write := share.Write
	share.Write = func(ctx context.Context, change sqlshare.Change) error {
		spoilt := false
		err := write(ctx, func(ctx context.Context, tx *sql.Tx) error {
			if err := change(ctx, tx); err != nil {
				return err
			}
			var stored bool
			err := tx.QueryRowContext(ctx, share.SQL("SELECT count(*) > 0 FROM {p}server_runs")).Scan(&stored)
			if spoilt = stored && !happened.Swap(true); spoilt {
				inside()
			}
			return err
		})
		if spoilt && err == nil {
			return reply
		}
		return err
	}
	lender := sqlshare.Lend(func() *sqlshare.DB { return share })
	return start(t, db, server.Config{Workers: 1, Runtime: heddle.Config{Saver: relent{saver, lender}, Lease: 2 * time.Second}})
}

func TestRunWhoseAcceptanceWasNotHeardOfIsTakenOver(t *testing.T) {
	t.Parallel()
	r := mishap(t, func() {}, io.ErrUnexpectedEOF)
	thread := r.thread()
	r.refuses("POST "+thread+"/runs", runOf("steps", object{}), http.StatusServiceUnavailable, "unavailable")
	r.reaches(thread+"/runs/"+r.do("GET "+thread+"/runs", nil).Get("0.run_id").Str, "success")
	equal(t, "steps", r.do("GET "+thread+"/state", nil).Get("values.log").Raw, `["one","two","three"]`)
}

func TestCronFiresThoughItsCommitWasNotHeardOf(t *testing.T) {
	t.Parallel()
	r := mishap(t, func() {}, io.ErrUnexpectedEOF)
	cron := r.do("POST /runs/crons", runOf("steps", object{}, "schedule", "* * * * * *", "on_run_completed", "keep"))
	until(t, "the reply to be lost", func() bool { return strings.Contains(r.log.Log(), "firing crons failed") })
	r.do("DELETE /runs/crons/"+cron.Get("cron_id").Str, nil)
	thread := r.do("POST /threads/search", nil).Get("0.thread_id").Str
	if thread == "" {
		t.Fatal("the cron has moved on, and its run is gone")
	}
	r.reaches("/threads/"+thread+"/runs/"+r.do("GET /threads/"+thread+"/runs", nil).Get("0.run_id").Str, "success")
}

// A Cipher is the user's code, and runs in that transaction.
func TestPanicWhileARunIsStoredDoesNotStartIt(t *testing.T) {
	t.Parallel()
	r, g := mishap(t, func() { panic(http.ErrAbortHandler) }, nil), newGate(t)
	g.open(t)
	thread := r.thread()
	if resp, err := http.Post(r.url+thread+"/runs", "application/json", strings.NewReader(`{"assistant_id":"steps","input":{}}`)); err == nil {
		must(t, resp.Body.Close())
		t.Fatalf("the request was answered with %s", resp.Status)
	}
	r.reaches(r.run(r.thread(), g.run()), "success") // so the one worker is free again
	equal(t, "checkpoints", r.do("GET "+thread+"/history", nil).Get("#").Int(), 0)
}
