package providertest

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/calltrace"
)

// Adapter holds the checks that every adapter must pass.
type Adapter struct {
	// Label is the provider and model, as errors name them.
	Label string
	// New returns the model for a server.
	New func(url string) chat.Model
}

func hello() chat.Request { return chat.Request{Messages: []chat.Message{chat.User("hi")}} }

// Failure is a server's answer, and what a call must make of it.
type Failure struct {
	answer        http.HandlerFunc
	kind          error
	says, partial string
}

// Fails expects an error of a kind that says something, and the text that arrived before it.
func Fails(answer http.HandlerFunc, kind error, says, partial string) Failure {
	return Failure{answer, kind, says, partial}
}

// CheckFailures makes one call for each case, which the SDK must not repeat.
func (a Adapter) CheckFailures(t *testing.T, cases map[string]Failure) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			server := Serve(t, c.answer)
			reply, err := a.New(server.URL).Generate(t.Context(), hello())
			if !errors.Is(err, c.kind) || !strings.HasPrefix(err.Error(), a.Label+": ") || !strings.Contains(err.Error(), c.says) {
				t.Errorf("error = %v", err)
			}
			if reply.Text() != c.partial || len(server.Requests()) != 1 {
				t.Errorf("got %q after %d requests", reply.Text(), len(server.Requests()))
			}
		})
	}
}

// CheckRateLimits takes the body of a 429, and an answer whose text is "ok".
func (a Adapter) CheckRateLimits(t *testing.T, body string, ok http.HandlerFunc) {
	limited := func(seconds string) http.HandlerFunc {
		return Status(http.StatusTooManyRequests, body, "Retry-After", seconds)
	}
	server := Serve(t, limited("0.002"), ok)
	if reply, _ := Generate(t, a.New(server.URL), hello()); reply.Text() != "ok" || len(server.Requests()) != 2 {
		t.Errorf("got %q after %d requests", reply.Text(), len(server.Requests()))
	}

	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	for seconds, want := range map[string]struct {
		wait     time.Duration
		requests int
	}{
		"0.002": {2 * time.Millisecond, 3},
		"50":    {50 * time.Second, 1}, // past the deadline
	} {
		server := Serve(t, limited(seconds))
		var resent calltrace.Resends
		_, err := a.New(server.URL).Generate(calltrace.WithResends(ctx, &resent), hello())
		if causes := resent.Causes(); len(causes) != want.requests-1 || len(causes) > 0 && !errors.Is(causes[0], chat.ErrRateLimited) {
			t.Errorf("Retry-After %s: the trace has the retries %v", seconds, causes)
		}
		if e, ok := errors.AsType[*chat.Error](err); !ok || e.Permanent() || e.RetryAfter() != want.wait || len(server.Requests()) != want.requests {
			t.Errorf("Retry-After %s: %v after %d requests", seconds, err, len(server.Requests()))
		}
	}
}

// CheckCancel cancels a call whose stream stalls after begun, which sends text.
func (a Adapter) CheckCancel(t *testing.T, begun http.HandlerFunc, text string) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	req := hello()
	req.OnChunk = func(chat.Chunk) { cancel() }
	reply, err := a.New(Serve(t, ThenHang(begun)).URL).Generate(ctx, req)
	if !errors.Is(err, context.Canceled) || reply.Text() != text {
		t.Errorf("got %q, %v", reply.Text(), err)
	}
}

// CheckOneLayerOfRetries takes a function that makes a model, with the SDK's own
// option for retries if it is given a number.
func CheckOneLayerOfRetries(t *testing.T, newModel func(url string, retries ...int) chat.Model) {
	for want, retries := range map[int][]int{1: nil, 2: {1}} {
		server := Serve(t, Status(http.StatusInternalServerError, "{}", "Retry-After-Ms", "1"))
		_, err := newModel(server.URL, retries...).Generate(calltrace.WithRetried(t.Context()), hello())
		if !errors.Is(err, chat.ErrUnavailable) || len(server.Requests()) != want {
			t.Errorf("retries %v: %v after %d requests", retries, err, len(server.Requests()))
		}
	}
}
