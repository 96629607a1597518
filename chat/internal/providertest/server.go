// Package providertest stands in for a provider's HTTP API in the adapters' tests.
package providertest

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
)

// Request is what the server was sent.
type Request struct {
	Path   string
	Header http.Header
	Body   gjson.Result
}

// Server answers each request with its next handler, and repeats the last.
type Server struct {
	URL string

	mu       sync.Mutex
	requests []Request
}

// Serve starts a server on the loopback address for the length of the test.
func Serve(t *testing.T, answers ...http.HandlerFunc) *Server {
	s := &Server{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil || !json.Valid(body) {
			t.Errorf("request body %q: %v", body, err)
		}
		s.mu.Lock()
		answer := answers[min(len(s.requests), len(answers)-1)]
		s.requests = append(s.requests, Request{r.URL.Path, r.Header, gjson.ParseBytes(body)})
		s.mu.Unlock()
		r.Body = io.NopCloser(bytes.NewReader(body))
		answer(w, r)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Requests returns the requests so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests
}

// Events streams server-sent events, each named after its "type" if it has one.
func Events(events ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for _, data := range events {
			if name := gjson.Get(data, "type").Str; name != "" {
				_, _ = fmt.Fprintf(w, "event: %s\n", name)
			}
			_, _ = fmt.Fprintf(w, "data: %s\n\n", data)
			w.(http.Flusher).Flush()
		}
	}
}

// ThenDrop cuts the connection after the answer.
func ThenDrop(answer http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		answer(w, r)
		panic(http.ErrAbortHandler)
	}
}

// ThenHang keeps the connection open after the answer, until the client leaves.
func ThenHang(answer http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		answer(w, r)
		<-r.Context().Done()
	}
}

// Status answers with a body, and headers given as name, value, name, value.
func Status(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// SameJSON fails the test unless both texts hold the same value.
func SameJSON(t *testing.T, got, want string) {
	t.Helper()
	if !json.Valid([]byte(got)) || !json.Valid([]byte(want)) || !reflect.DeepEqual(gjson.Parse(got).Value(), gjson.Parse(want).Value()) {
		t.Errorf("got  %s\nwant %s", got, gjson.Get(want, "@ugly").Raw)
	}
}

// Restored returns v as it would be read back from a checkpoint.
func Restored[T any](t *testing.T, v T) (back T) {
	t.Helper()
	data, err := json.Marshal(v)
	if err == nil {
		err = json.Unmarshal(data, &back)
	}
	if err != nil {
		t.Fatal(err)
	}
	return back
}

// Generate returns a reply and its chunks, or ends the test.
func Generate(t *testing.T, model chat.Model, req chat.Request) (chat.Message, []chat.Chunk) {
	t.Helper()
	var chunks []chat.Chunk
	req.OnChunk = func(c chat.Chunk) { chunks = append(chunks, c) }
	reply, err := model.Generate(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return reply, chunks
}

// PNG returns a black image.
func PNG(width, height int) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, image.NewGray(image.Rect(0, 0, width, height))) // a buffer takes it all
	return out.Bytes()
}

// Base64 returns data as a request has it.
func Base64(data []byte) string { return base64.StdEncoding.EncodeToString(data) }
