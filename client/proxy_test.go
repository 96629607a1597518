package client_test

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

// proxy serves what the server at a URL does, after alter has had each reply. If
// that returns an error, the connection is cut in place of the reply.
func proxy(t *testing.T, target func() string, alter func(*http.Response) error) string {
	transport := new(http.Transport)
	forward := &httputil.ReverseProxy{
		Transport: transport,
		Rewrite: func(r *httputil.ProxyRequest) {
			to, err := url.Parse(target())
			if err != nil {
				t.Error(err)
			}
			r.SetURL(to)
		},
		ModifyResponse: alter,
		ErrorHandler:   func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
		ErrorLog:       quietLog(),
	}
	web := httptest.NewServer(forward)
	t.Cleanup(transport.CloseIdleConnections)
	t.Cleanup(web.Close)
	return web.URL
}

func quietLog() *log.Logger { return log.New(io.Discard, "", 0) }

func fixed(url string) func() string { return func() string { return url } }

func isStream(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/stream") }

func isStart(r *http.Request) bool {
	return r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/runs")
}

// cutBody ends a stream inside an event: after some whole events, and then some lines and bytes.
type cutBody struct {
	io.ReadCloser
	events, lines, bytes int
	// ending is io.EOF for a proxy that closes the stream in good order.
	ending error
	cuts   *atomic.Int32

	passed strings.Builder
	whole  bool
}

func (b *cutBody) Read(p []byte) (int, error) {
	if b.whole && b.lines == 0 && b.bytes == 0 {
		b.cuts.Add(1)
		return 0, b.ending
	}
	n, err := b.ReadCloser.Read(p[:1])
	switch {
	case n == 0:
	case !b.whole:
		b.passed.WriteByte(p[0])
		text := "\n" + strings.ReplaceAll(b.passed.String(), "\r", "")
		b.whole = strings.Count(text, "\nid:") >= b.events && strings.HasSuffix(text, "\n\n")
	case b.lines == 0:
		b.bytes--
	case p[0] == '\n':
		b.lines--
	}
	return n, err
}

// cutting returns a proxy that cuts every stream as cutBody does, and its count of cuts. Each
// stream gets one more event than the last, since a client may ask again for some that it has.
func cutting(t *testing.T, target string, lines, bytes int, ending error) (string, *atomic.Int32) {
	cuts := new(atomic.Int32)
	return proxy(t, fixed(target), func(resp *http.Response) error {
		if isStream(resp.Request) {
			resp.Body = &cutBody{ReadCloser: resp.Body, events: int(cuts.Load()) + 1, lines: lines, bytes: bytes, ending: ending, cuts: cuts}
		}
		return nil
	}), cuts
}

// counting returns a proxy that counts the runs that are asked for, and loses the replies to the first few.
func counting(t *testing.T, target string, lose int32) (string, *atomic.Int32) {
	starts := new(atomic.Int32)
	return proxy(t, fixed(target), func(resp *http.Response) error {
		if isStart(resp.Request) && starts.Add(1) <= lose {
			return io.ErrUnexpectedEOF
		}
		return nil
	}), starts
}
