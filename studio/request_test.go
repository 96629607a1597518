package studio_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/store"
	"github.com/heddle/heddle/studio"
)

// slowClient takes a minute over each write.
type slowClient struct{ *httptest.ResponseRecorder }

func (c slowClient) Write(data []byte) (int, error) {
	time.Sleep(time.Minute)
	return c.ResponseRecorder.Write(data)
}

// slowBackend takes a while over each scan.
type slowBackend struct {
	store.Backend
	delay time.Duration
}

func (b slowBackend) Scan(ctx context.Context, s store.Span, d store.Detail, limit int) ([]store.Row, string, error) {
	select {
	case <-time.After(b.delay):
		return b.Backend.Scan(ctx, s, d, limit)
	case <-ctx.Done():
		return nil, "", ctx.Err()
	}
}

func TestTimeoutCountsTheDatabaseAndNotTheClient(t *testing.T) {
	for delay, want := range map[time.Duration]string{time.Second: "200 2", time.Minute: "504 0"} {
		synctest.Test(t, func(t *testing.T) {
			items := must(store.New(slowBackend{memory.New().Store(), delay}, store.Config{}))
			for _, key := range []string{"a", "b"} {
				check(store.Put(t.Context(), items, []string{"n"}, key, strings.Repeat("x", 1<<20)))
			}
			answer := slowClient{httptest.NewRecorder()}
			request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/api/items", nil)
			handlerFor(inMemory(), nil, studio.Scope{Store: items}).ServeHTTP(answer, request)
			if got := fmt.Sprint(answer.Code, gjson.Get(answer.Body.String(), "items.#").Int()); got != want {
				t.Errorf("with scans of %v the status and number of items are %s, want %s", delay, got, want)
			}
		})
	}
}
