package openai

import (
	"errors"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/heddle/heddle/chat"
	fake "github.com/heddle/heddle/chat/internal/providertest"
)

func vectors(data string) http.HandlerFunc {
	return fake.Status(200, `{"object":"list","model":"e","data":[`+data+`],"usage":{"prompt_tokens":2,"total_tokens":2}}`)
}

func TestEmbedBatchesAndKeepsOrder(t *testing.T) {
	server := fake.Serve(t, vectors(`{"index":1,"embedding":[2,0]},{"index":0,"embedding":[1,0.5]}`), vectors(`{"index":0,"embedding":[3,0]}`))
	got, err := NewEmbedder("e", EmbedderConfig{BaseURL: server.URL, BatchSize: 2, Dimensions: 2}).Embed(t.Context(), []string{"a", "b", "c"})
	if err != nil || !reflect.DeepEqual(got, [][]float32{{1, 0.5}, {2, 0}, {3, 0}}) {
		t.Fatal(got, err)
	}
	fake.SameJSON(t, server.Requests()[1].Body.Raw, `{"model":"e","input":["c"],"dimensions":2,"encoding_format":"float"}`)
}

func TestEmbedFailures(t *testing.T) {
	for name, c := range map[string]struct {
		second string
		answer http.HandlerFunc
		kind   error
	}{
		"empty text":   {"", vectors(""), chat.ErrBadRequest},
		"too few":      {"b", vectors(`{"index":0,"embedding":[1]}`), chat.ErrUnavailable},
		"null":         {"b", fake.Status(200, "null"), chat.ErrUnavailable},
		"index twice":  {"b", vectors(`{"index":0,"embedding":[1]},{"index":0,"embedding":[1]}`), chat.ErrUnavailable},
		"index beyond": {"b", vectors(`{"index":0,"embedding":[1]},{"index":2,"embedding":[1]}`), chat.ErrUnavailable},
		"too long":     {"b", fake.Status(400, `{"error":{"message":"This model's maximum context length is 8192 tokens."}}`), chat.ErrTooLong},
	} {
		_, err := NewEmbedder("e", EmbedderConfig{BaseURL: fake.Serve(t, c.answer).URL}).Embed(t.Context(), []string{"a", c.second})
		if !errors.Is(err, c.kind) || !strings.HasPrefix(err.Error(), "openai e: ") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestOfficialHostsGetNoLargerBatchThanTheyTake(t *testing.T) {
	for baseURL, want := range map[string]int{"https://api.openai.com/v1": 2048, "http://localhost/v1": 5000} {
		if got := NewEmbedder("e", EmbedderConfig{BaseURL: baseURL, BatchSize: 5000}).cfg.BatchSize; got != want {
			t.Errorf("%s gets batches of %d", baseURL, got)
		}
	}
}
