package api

import (
	"bufio"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/runs"
)

// pipes is a listener whose deadlines go by fake time.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (p pipes) Close() error { close(p); return nil }
func (pipes) Addr() net.Addr { return &net.TCPAddr{} }

func TestBodyMustArriveWithinAMinute(t *testing.T) {
	a := &API{Scheduler: &runs.Scheduler{Catalog: &catalog.Catalog{Logger: slog.New(slog.DiscardHandler)}}, cfg: Config{BodyBytes: 100}}
	slow := taking[none]("POST /", access.ReadThreads, "", func(c *call, _ *struct{}) (any, error) {
		time.Sleep(time.Hour)
		return nil, c.ctx.Err()
	})
	deaf := reading[none]("POST /", access.ReadThreads, "", func(*call) (any, error) { return nil, nil })
	for name, c := range map[string]struct {
		route          route
		delay, answers time.Duration
		status         int
	}{
		"just in time":  {slow, 59 * time.Second, time.Hour + 59*time.Second, http.StatusNoContent},
		"late":          {slow, 61 * time.Second, time.Minute, http.StatusRequestTimeout},
		"late, ignored": {deaf, 61 * time.Second, time.Minute, http.StatusNoContent},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				listener, web, began := make(pipes), &http.Server{Handler: a.handler(c.route)}, time.Now()
				go func() { _ = web.Serve(listener) }()
				near, far := net.Pipe()
				listener <- far
				defer func() { _, _ = web.Close(), near.Close(); time.Sleep(time.Minute) }()
				go func() {
					_, _ = io.WriteString(near, "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{")
					time.Sleep(c.delay)
					_, _ = io.WriteString(near, "}")
				}()
				resp, err := http.ReadResponse(bufio.NewReader(near), nil)
				if err != nil {
					t.Fatal(err)
				}
				if got, want := fmt.Sprint(resp.StatusCode, time.Since(began), resp.Body.Close()), fmt.Sprint(c.status, c.answers, nil); got != want {
					t.Errorf("got %s, want %s", got, want)
				}
			})
		})
	}
}
