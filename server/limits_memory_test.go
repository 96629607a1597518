package server_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle/internal/backendtest"
	"github.com/heddle/heddle/internal/proof/memcap"
	"github.com/heddle/heddle/server"
)

func TestLimitsHoldUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	memcap.Run(t, 512<<20, "FromBothSides$/sqlite")
}

// endless is a body that does not end, and counts what was read of it.
type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = ' '
	}
	e.read += len(p)
	return len(p), nil
}

func TestDefaultLimitOnABodyFromBothSides(t *testing.T) {
	t.Parallel()
	const most = 16 << 20
	s := newTarget(t, backendtest.SQLite)
	equal(t, "the answer at the limit", s.send(t.Context(), "POST /threads/count", padded("{}", most)).Code, http.StatusOK)
	for length, mostRead := range map[int64]int{most + 1: 0, -1: most + 1} {
		body, answer := new(endless), httptest.NewRecorder()
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/threads/count", body)
		request.ContentLength = length
		s.ServeHTTP(answer, request)
		equal(t, "the status and the bytes read", fmt.Sprint(answer.Code, body.read), fmt.Sprint(http.StatusRequestEntityTooLarge, mostRead))
	}
}

func TestLimitOnChannelsFromBothSides(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{})
	route := "POST " + r.thread() + "/stream/events"
	stream := r.open(route, object{"channels": slices.Repeat([]string{"values"}, 1000)})
	must(t, stream.Body.Close())
	equal(t, "the status at the limit", stream.StatusCode, http.StatusOK)
	r.refuses(route, object{"channels": slices.Repeat([]string{"values"}, 1001)}, http.StatusUnprocessableEntity, "1000 channels")
}

func TestABodyHasAMinute(t *testing.T) {
	if os.Getenv("HEDDLE_TEST_FULL") != "1" {
		t.Skip("set HEDDLE_TEST_FULL=1 to wait a minute")
	}
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{})
	begin := func() net.Conn {
		conn, err := net.Dial("tcp", strings.TrimPrefix(r.url, "http://"))
		must(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		must(t, conn.SetDeadline(time.Now().Add(patience)))
		_, err = io.WriteString(conn, "POST /threads/count HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{")
		must(t, err)
		return conn
	}
	slow, stalled := begin(), begin()
	time.Sleep(50 * time.Second)
	_, err := io.WriteString(slow, "}")
	must(t, err)
	for conn, want := range map[net.Conn]int{slow: http.StatusOK, stalled: http.StatusBadRequest} {
		answer, err := http.ReadResponse(bufio.NewReader(conn), nil)
		must(t, err)
		must(t, answer.Body.Close())
		equal(t, "the status", answer.StatusCode, want)
	}
}
