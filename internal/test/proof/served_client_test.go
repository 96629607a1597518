package proof

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

type object = map[string]any

// client makes requests of one replica.
type client struct {
	t   *testing.T
	web *httptest.Server
}

// open sends a request such as "POST /threads".
func (c client) open(route string, body object) *http.Response {
	method, target, _ := strings.Cut(route, " ")
	var data []byte
	if body != nil {
		data = must(json.Marshal(body))
	}
	req := must(http.NewRequestWithContext(c.t.Context(), method, c.web.URL+target, bytes.NewReader(data)))
	return must(c.web.Client().Do(req))
}

func (c client) try(route string, body object) (status int, answer gjson.Result) {
	resp := c.open(route, body)
	defer func() { _ = resp.Body.Close() }() // it was only read
	return resp.StatusCode, gjson.ParseBytes(must(io.ReadAll(resp.Body)))
}

// do makes a request that must succeed.
func (c client) do(route string, body object) gjson.Result {
	c.t.Helper()
	status, answer := c.try(route, body)
	if status/100 != 2 {
		c.t.Fatalf("%s: status %d: %s", route, status, answer.Raw)
	}
	return answer
}

// startRun returns the id and the live stream of a new run.
func (c client) startRun(thread string, body object) (string, *stream) {
	c.t.Helper()
	live := c.follow("POST /threads/"+thread+"/runs/stream", body)
	return path.Base(live.location), live
}

// replay returns the whole stream of a run that has ended.
func (c client) replay(thread, run string) []frame {
	c.t.Helper()
	return c.follow("GET /threads/"+thread+"/runs/"+run+"/stream?last_event_id=-1", nil).wait(c.t)
}

// frame is one server-sent event.
type frame struct{ id, event, data string }

func linesOf(frames []frame) (lines []string) {
	for _, f := range frames {
		lines = append(lines, fmt.Sprint(f))
	}
	return lines
}

// stream is a response that is read in the background.
type stream struct {
	location string
	// frames and err may be read once done is closed.
	done   chan struct{}
	frames []frame
	err    error
}

func (c client) follow(route string, body object) *stream {
	c.t.Helper()
	resp := c.open(route, body)
	if resp.StatusCode != http.StatusOK {
		c.t.Fatalf("%s: status %d: %s", route, resp.StatusCode, must(io.ReadAll(resp.Body)))
	}
	s := &stream{location: resp.Header.Get("Content-Location"), done: make(chan struct{})}
	go func() {
		defer close(s.done)
		defer func() { _ = resp.Body.Close() }() // it was only read
		s.frames, s.err = readFrames(resp.Body)
	}()
	c.t.Cleanup(func() { <-s.done })
	return s
}

func readFrames(body io.Reader) (frames []frame, _ error) {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, 16<<20)
	var next frame
	for lines.Scan() {
		name, value, _ := strings.Cut(lines.Text(), ": ")
		switch {
		case name == "id":
			next.id = value
		case name == "event":
			next.event = value
		case name == "data":
			next.data = value
		case next.event != "":
			frames = append(frames, next)
			next = frame{}
		}
	}
	return frames, lines.Err()
}

// patience bounds the wait for what must happen, so that a hang is reported with its move.
const patience = time.Minute

// wait returns the frames of a stream once the server has ended it.
func (s *stream) wait(t *testing.T) []frame {
	t.Helper()
	select {
	case <-s.done:
	case <-time.After(patience):
		t.Fatal("a run's stream does not end")
	}
	if s.err != nil {
		t.Fatalf("a run's stream broke after %d events: %v", len(s.frames), s.err)
	}
	return s.frames
}

// eventually reports whether a condition comes true.
func eventually(holds func() bool) bool {
	deadline := time.Now().Add(patience)
	for !holds() {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(5 * time.Millisecond)
	}
	return true
}
