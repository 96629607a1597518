package studio_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/store"
	"github.com/heddle/heddle/studio"
)

func TestStoreSearchReadsWhatIsShown(t *testing.T) {
	cfg := inMemory()
	for key, value := range map[string]string{
		"tea":   `{"name":"\u4e4c\u9f99 tea"}`,
		"quote": `{"says":["He said \"no\" twice"]}`,
		"path":  `{"at":"C:\\wool\\Straße","size":1.50}`,
	} {
		check(store.Put(t.Context(), cfg.Store, []string{"n"}, key, heddle.JSON(value)))
	}
	h := handlerFor(cfg, nil, studio.Scope{Store: cfg.Store})
	for text, want := range map[string]string{
		"乌": "[tea]", `"no"`: "[quote]", "twice HE": "[quote]", `C:\wool`: "[path]", "STRASSE size": "[path]", "u4e4c": "[]", "twice tea": "[]",
	} {
		if got := fmt.Sprint(all(t, h, "key", "items", "text", text)); got != want {
			t.Errorf("%s finds %s, want %s", text, got, want)
		}
	}
}

func TestThreadsAreFoundAsTheListShowsThem(t *testing.T) {
	cfg := inMemory()
	storage := must(heddle.NewStorage(cfg))
	for n := range 120 {
		order := []any{100507, "100507", 7}[n%3]
		check(storage.Thread(fmt.Sprintf("0190aaaa-0000-7000-8000-%012d", n)).Create(t.Context(), map[string]any{"order": order}))
	}
	h := handlerFor(cfg, nil, studio.Scope{})
	for _, prefix := range []string{"", "0190"} {
		for filter, want := range map[string]int{"order=100507": 80, `order="100507"`: 40} {
			ids := all(t, h, "thread", "threads", "metadata", filter, "prefix", prefix)
			if distinct := len(slices.Compact(slices.Sorted(slices.Values(ids)))); len(ids) != want || distinct != want {
				t.Errorf("%s finds %d threads, %d distinct, want %d", filter, len(ids), distinct, want)
			}
		}
	}
	expect(t, get(t, h, "threads", "prefix", "0190aaaa…0117"), "items.#.thread", `["0190aaaa-0000-7000-8000-000000000117"]`)
}

func TestEachViewNamesAMissingKey(t *testing.T) {
	db := memory.New()
	withKey := func(b byte) heddle.Config {
		var cipher crypt.Cipher
		if b != 0 {
			cipher = must(crypt.AESGCM(bytes.Repeat([]byte{b}, 32)))
		}
		return heddle.Config{Saver: db, Cipher: cipher, Store: must(store.New(db.Store(), store.Config{Cipher: cipher}))}
	}
	must(must(demo{1000}.support().Compile(withKey(1))).Thread("t").Run(t.Context(), says(doubleCharge)))
	check(store.Put(t.Context(), withKey(1).Store, []string{"n"}, "k", "tea"))
	for _, cfg := range []heddle.Config{withKey(0), withKey(2)} {
		h := handlerFor(cfg, nil, studio.Scope{Store: cfg.Store})
		for _, endpoint := range []string{"threads", "inbox", "state", "trace", "graph", "insights", "items"} {
			params := map[bool][]string{true: {"thread", "t"}, false: {"graph", "support"}}[endpoint == "state" || endpoint == "trace"]
			if said := call(h, endpoint, params...).Body.String(); !strings.Contains(said, "HEDDLE_KEY") || !strings.Contains(said, "--encrypt-store") {
				t.Errorf("%s says %.400s", endpoint, said)
			}
		}
	}
}

// topics embeds a text by the subjects that its words are about.
type topics struct{}

func (topics) Embed(_ context.Context, texts []string) (vectors [][]float32, _ error) {
	for _, text := range texts {
		vector := []float32{0.1, 0, 0}
		for i, words := range [][]string{{"allergic", "rash"}, {"hotel", "guests"}} {
			if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(text), word) }) {
				vector[i+1] = 1
			}
		}
		vectors = append(vectors, vector)
	}
	return vectors, nil
}

func TestMarkdownBecomesATreeInWhichMarkupIsText(t *testing.T) {
	texts := `["**a** <script>b</script>", "| n |\n|--:|\n| 1 |", "[x](javascript:alert(1))", "` + strings.Repeat(">", 2000) + `"]`
	w := httptest.NewRecorder()
	handlerFor(inMemory(), nil, studio.Scope{}).ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/api/markdown", strings.NewReader(texts)))
	got := gjson.Parse(w.Body.String())
	expect(t, got, "0.0.children", `[{"tag":"strong","children":["a"]}," \u003cscript\u003eb\u003c/script\u003e"]`)
	expect(t, got, "1.0.tag", `"table"`)
	expect(t, got, "2.0.children.0.attributes.href", `""`)
	expect(t, got, "3", "null")
}
