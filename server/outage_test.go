package server_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

// cutOff returns the URL of a proxy to a database, and a switch that breaks its connections.
func cutOff(t *testing.T, db string) (proxied string, setDown func(bool)) {
	u, err := url.Parse(db)
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	target := u.Host
	var mu sync.Mutex
	up, cut := context.WithCancel(context.Background())
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			mu.Lock()
			far, err := new(net.Dialer).DialContext(up, "tcp", target)
			if err == nil {
				context.AfterFunc(up, func() { _ = far.Close() })
				go func() { _, _ = io.Copy(far, near); _ = far.Close() }()
				go func() { _, _ = io.Copy(near, far); _ = near.Close() }()
			} else {
				_ = near.Close()
			}
			mu.Unlock()
		}
	}()
	u.Host = listener.Addr().String()
	return u.String(), func(down bool) {
		mu.Lock()
		defer mu.Unlock()
		cut()
		if !down {
			up, cut = context.WithCancel(context.Background())
		}
	}
}

func TestDatabaseOutageAnswers503(t *testing.T) {
	t.Parallel()
	db, setDown := cutOff(t, backendtest.Postgres.URL(t))
	r := start(t, db, server.Config{})
	thread := r.thread()
	routes := map[string]any{"GET " + thread: nil, "POST /threads": nil, "POST /threads/search": nil, "POST /assistants": object{"graph_id": "steps"},
		"POST " + thread + "/runs/wait": runOf("steps", object{}), "PUT /store/items": object{"namespace": []string{"a"}, "key": "k", "value": object{}}}
	setDown(true)
	until(t, "readiness to fail", func() bool { status, _ := r.try("GET /ready", nil); return status != http.StatusOK })
	for route, body := range routes {
		resp := r.open(route, body)
		must(t, resp.Body.Close())
		equal(t, route, resp.Status+", retry after "+resp.Header.Get("Retry-After"), "503 Service Unavailable, retry after 1")
	}
	setDown(false)
	for route, body := range routes {
		until(t, route, func() bool {
			status, answer := r.try(route, body)
			if status/100 != 2 && status != http.StatusServiceUnavailable {
				t.Fatalf("%s: %d %s", route, status, answer.Raw)
			}
			return status/100 == 2
		})
	}
}

func TestLockedThreadHoldsUpNoOthersCron(t *testing.T) {
	t.Parallel()
	db := backendtest.Postgres.URL(t)
	r := start(t, db, server.Config{})
	locked, free := r.thread(), r.thread()
	for _, thread := range []string{locked, free} {
		r.do("POST "+thread+"/runs/crons", runOf("steps", object{}, "schedule", "* * * * * *"))
	}
	runs := func(thread string) int64 { return r.do("GET "+thread+"/runs?limit=1000", nil).Get("#").Int() }

	_, schema, _ := strings.Cut(db, "schema=")
	other, err := pgx.Connect(t.Context(), backendtest.Postgres.Server(t))
	must(t, err)
	defer func() { must(t, other.Close(t.Context())) }()
	tx, err := other.Begin(t.Context())
	must(t, err)
	_, err = tx.Exec(t.Context(), "SELECT FROM "+schema+".heddle_threads WHERE id = $1 FOR UPDATE", path.Base(locked))
	must(t, err)

	lockedRuns, freeRuns := runs(locked), runs(free)
	r.refuses("POST "+locked+"/runs", runOf("steps", object{}, "after_seconds", 60), http.StatusServiceUnavailable, "")
	until(t, "the other cron to go on", func() bool { return runs(free) >= freeRuns+2 })
	r.do("GET /ready", nil)
	must(t, tx.Rollback(t.Context()))
	until(t, "the locked thread's cron to go on", func() bool { return runs(locked) > lockedRuns })
}

func TestNodeThatIgnoresItsContextDoesNotHoldTheProcess(t *testing.T) {
	t.Parallel()
	g, leaving := newGate(t), spawn(t, backendtest.SQLite.URL(t), time.Hour, "--grace", "1s")
	thread := leaving.thread()
	leaving.run(thread, runOf("deaf", object{"dir": g}))
	g.reaches(t, "first work")
	leaving.Signal(syscall.SIGTERM)
	select {
	case <-leaving.Exited:
	case <-time.After(patience):
		t.Fatal("the process waits for the node")
	}
}
