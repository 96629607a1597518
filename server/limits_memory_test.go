package server_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/internal/test/proof/memcap"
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

func TestLimitOnWorkersFromBothSides(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{Workers: 10_000})
	equal(t, "a run's steps", len(r.do("POST /runs/wait", runOf("steps", object{})).Get("log").Array()), 3)
	_, err := server.New(t.Context(), server.Config{Graphs: graphs(), Workers: 10_001})
	equal(t, "one more is refused", strings.Contains(fmt.Sprint(err), "10,000"), true)
}
