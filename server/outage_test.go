package server_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"testing"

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
		if cut(); !down {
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
