package server_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/store"
)

// A listing of largeEntries texts of largeBytes is more than the server holds at once.
const largeEntries, largeBytes = 5, 1 << 20

// largeText returns a text that starts with its number.
func largeText(n int) string { return fmt.Sprint(n) + strings.Repeat("x", largeBytes-1) }

// numbers returns the first character of each text at a path, which must be whole.
func numbers(t *testing.T, answer gjson.Result, path string) (all string) {
	t.Helper()
	for _, text := range answer.Get(path).Array() {
		equal(t, "the size of a text", len(text.Str), largeBytes)
		all += text.Str[:1]
	}
	return all
}

func TestLongListingsAreWhole(t *testing.T) {
	onOne(t, backendtest.SQLite, func(t *testing.T, db string) {
		r := start(t, db, server.Config{Graphs: []heddle.Definition{countdown("keep", func(*probe) {})}})
		thread := r.thread()
		versioned := "/assistants/" + r.do("POST /assistants", object{"graph_id": "keep", "name": "versioned"}).Get("assistant_id").Str
		for n := range largeEntries {
			large := object{"text": largeText(n)}
			r.do("POST "+thread+"/runs/wait", runOf("keep", large))
			r.do("POST /assistants", object{"graph_id": "keep", "name": "large", "context": large})
			r.do("PATCH "+versioned, object{"context": large})
			r.do("POST /runs/crons", object{"assistant_id": "keep", "schedule": "@yearly", "input": large})
			r.do("PUT /store/items", object{"namespace": []string{"n"}, "key": fmt.Sprint(n), "value": large})
		}
		r.do("POST "+r.thread()+"/runs/wait", runOf("keep", object{"text": largeText(5)}))
		for _, c := range []struct {
			route            string
			body             object
			path, want, next string
		}{
			{"POST " + thread + "/history", object{"limit": 3}, "#.values.text", "443", ""},
			{"GET " + thread + "/runs?limit=5&status=success", nil, "#.kwargs.input.text", "43210", "5"},
			{"POST /threads/search", object{"limit": 2}, "#.values.text", "54", "2"},
			{"POST /threads/search", object{"values": object{"count": -1}, "limit": 1, "select": []string{"thread_id"},
				"extract": object{"text": "values.text"}}, "#.extracted.text", "5", "1"},
			{"POST /assistants/search", object{"name": "large", "limit": 5}, "#.context.text", "43210", "5"},
			{"POST " + versioned + "/versions", object{"limit": 5}, "#.context.text", "43210", ""},
			{"POST /runs/crons/search", object{}, "#.payload.input.text", "43210", ""},
			{"POST /store/items/search", object{}, "items.#.value.text", "01234", ""},
		} {
			answer := r.open(c.route, c.body)
			data, err := io.ReadAll(answer.Body)
			must(t, errors.Join(err, answer.Body.Close()))
			equal(t, c.route+" gives JSON", gjson.ValidBytes(data), true)
			equal(t, c.route, numbers(t, gjson.ParseBytes(data), c.path), c.want)
			equal(t, c.route+": the next page", answer.Header.Get("X-Pagination-Next"), c.next)
		}
	})
}

// failingCipher opens nothing while it is broken.
type failingCipher struct {
	crypt.Cipher
	broken atomic.Bool
}

func (c *failingCipher) Open(sealed, place []byte) ([]byte, error) {
	if c.broken.Load() {
		return nil, errors.New("the key service is away")
	}
	return c.Cipher.Open(sealed, place)
}

// watchedAnswer calls written at each write.
type watchedAnswer struct {
	http.ResponseWriter
	written func()
}

func (a watchedAnswer) Write(data []byte) (int, error) {
	a.written()
	return a.ResponseWriter.Write(data)
}

func TestListingThatFailsMidwayBreaksTheConnection(t *testing.T) {
	t.Parallel()
	keys, err := crypt.AESGCM(make([]byte, 32))
	must(t, err)
	cipher := &failingCipher{Cipher: keys}
	r := start(t, backendtest.SQLite.URL(t), server.Config{Studio: true}, store.Config{Cipher: cipher})
	for n := range largeEntries {
		r.do("PUT /store/items", object{"namespace": []string{"n"}, "key": fmt.Sprint(n), "value": object{"text": largeText(n)}})
	}
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.ServeHTTP(watchedAnswer{w, func() { cipher.broken.Store(true) }}, request)
	}))
	defer web.Close()
	failing := client{t: t, url: web.URL}

	for _, route := range []string{"POST /store/items/search", "GET /studio/api/items"} {
		cipher.broken.Store(false)
		equal(t, route, numbers(t, r.do(route, nil), "items.#.value.text"), "01234")

		answer := failing.open(route, nil)
		data, err := io.ReadAll(answer.Body)
		must(t, answer.Body.Close())
		equal(t, route+": the status", answer.StatusCode, http.StatusOK)
		equal(t, route+": the body breaks off", errors.Is(err, io.ErrUnexpectedEOF), true)
		equal(t, route+": what came is JSON", gjson.ValidBytes(data), false)

		status, _ := r.try(route, nil)
		equal(t, route+": the status of a failure at the start", status, http.StatusInternalServerError)
	}
	equal(t, "the log has the failure", strings.Contains(r.log.Log(), "cut short"), true)
}
