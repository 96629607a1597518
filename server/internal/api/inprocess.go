package api

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"runtime/debug"

	"github.com/heddle/heddle/internal/apiclient"
	"github.com/heddle/heddle/server/internal/access"
)

// asClient returns a connection to this replica's own routes, as the caller. MCP and A2A
// work through it, so they can do only what their caller could, within the same limits.
func (c *call) asClient() *apiclient.Conn {
	header := http.Header{}
	if trace := c.trace(); trace != "" {
		header.Set("Traceparent", trace)
	}
	return &apiclient.Conn{URL: "http://heddle.invalid", Header: header, HTTP: &http.Client{Transport: inProcess{c.mux, c.ctx}}}
}

// inProcess is a transport that calls a handler, and opens no socket.
type inProcess struct {
	handler http.Handler
	caller  context.Context
}

func (t inProcess) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx, leave := context.WithCancel(access.Carry(t.caller, r.Context()))
	r = r.Clone(ctx)
	if r.Body == nil {
		r.Body = http.NoBody
	}
	reading, writing := io.Pipe()
	w := &pipedResponse{header: http.Header{}, body: writing, status: make(chan int, 1)}
	go func() {
		defer w.finish()
		t.handler.ServeHTTP(w, r)
	}()
	return &http.Response{StatusCode: <-w.status, Body: pipedBody{reading, leave}, Header: http.Header{}, Request: r}, nil
}

// pipedResponse is written by a handler while the client reads it.
type pipedResponse struct {
	header http.Header
	body   *io.PipeWriter
	status chan int
	begun  bool
}

func (w *pipedResponse) Header() http.Header { return w.header }

func (w *pipedResponse) WriteHeader(status int) {
	if !w.begun {
		w.begun = true
		w.status <- status
	}
}

func (w *pipedResponse) Write(data []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	return w.body.Write(data)
}

// Flush has nothing to do, since a pipe has no buffer.
func (w *pipedResponse) Flush() {}

// finish ends the response. As under net/http, a panic breaks it off.
func (w *pipedResponse) finish() {
	cause := recover()
	var err error
	switch cause {
	case nil:
		w.WriteHeader(http.StatusOK)
	case http.ErrAbortHandler:
		err = errors.New("the server broke off its reply")
	default:
		slog.Error("heddle: a request panicked", "panic", cause, "stack", string(debug.Stack()))
		err = errors.New("the server failed")
	}
	w.WriteHeader(http.StatusInternalServerError)
	_ = w.body.CloseWithError(err) // it always returns nil
}

// pipedBody tells the handler when its client leaves.
type pipedBody struct {
	*io.PipeReader
	leave context.CancelFunc
}

func (b pipedBody) Close() error {
	b.leave()
	return b.PipeReader.Close()
}
