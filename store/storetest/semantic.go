package storetest

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"time"

	"github.com/heddle/heddle/store"
)

func semanticCases() []testCase {
	return []testCase{
		{"SemanticRanking", semanticRanking},
		{"SemanticFollowsWrites", semanticFollowsWrites},
		{"SemanticFilterFillsPage", semanticFilterFillsPage},
		{"Reindex", reindex},
	}
}

// words embeds a text as its counts of a few words, and then extra zeros.
type words struct {
	extra int
	calls atomic.Int32
}

func (w *words) Embed(_ context.Context, texts []string) ([][]float32, error) {
	w.calls.Add(1)
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		for _, word := range []string{"tea", "coffee", "dog"} {
			vectors[i] = append(vectors[i], float32(strings.Count(text, word)))
		}
		vectors[i] = append(vectors[i], make([]float32, w.extra)...)
	}
	return vectors, nil
}

func semanticRanking(f *fixture) {
	f.Store = f.open(store.Config{Embedder: &words{}, Fields: []string{"text"}})
	f.put("u/ann", "half", `{"text":"tea coffee"}`)
	f.put("u/ann", "most", `{"text":"tea tea tea coffee"}`)
	f.put("u/ann", "other", `{"text":"dog","title":"tea"}`)
	f.put("u/ann", "zero", `{"text":"no known word"}`)
	f.put("u/ann/x", "list", `{"notes":[{"t":"dog"},{"t":"tea"}]}`, store.Embed("notes[*].t"))
	f.put("u/ann", "off", `{"text":"tea"}`, store.Embed())
	f.put("u/ann", "blank", `{}`)
	f.put("u/anna", "foreign", `{"text":"tea"}`)

	ann := ns("u/ann")
	items := f.finds(store.Query{Prefix: ann, Text: "tea"}, "list most half other zero")
	for i, want := range []float64{1, 3 / math.Sqrt(10), 1 / math.Sqrt2, 0, 0} {
		if math.Abs(items[i].Score-want) > 1e-6 {
			f.Fatalf("%s scores %v, want %v", items[i].Key, items[i].Score, want)
		}
	}
	f.finds(store.Query{Prefix: ann, Text: "tea", Offset: 1, Limit: 2}, "most half")
	f.finds(store.Query{Prefix: ann, Text: "tea", Offset: math.MaxInt, Limit: math.MaxInt}, "")
	f.finds(store.Query{Prefix: ann, Text: "no known word", Limit: 2}, "half most")
	f.finds(store.Query{Text: "tea", Limit: 2}, "list foreign")
	f.finds(store.Query{Prefix: ns("none"), Text: "tea"}, "")
}

func semanticFollowsWrites(f *fixture) {
	embedder := &words{}
	f.Store = f.open(store.Config{Embedder: embedder})
	tea := store.Query{Text: "tea"}
	set := func(key, field, text string) {
		_, err := store.Update(f.ctx, f.Store, ns("a"), key, func(v *map[string]string) error { (*v)[field] = text; return nil })
		f.ok(err)
	}
	f.put("a", "1", `{"text":"tea"}`, store.Embed("text"))
	f.put("a", "2", `{"text":"tea coffee"}`)
	calls := embedder.calls.Load()
	set("1", "title", "dog dog")
	f.same("calls to embed an unchanged field", embedder.calls.Load()-calls, int32(0))
	f.finds(tea, "1 2")
	set("1", "text", "coffee")
	f.finds(tea, "2 1")
	f.put("a", "2", `{"text":"tea"}`, store.Embed())
	f.finds(tea, "1")

	expired := f.export()[0]
	expired.TTL = day
	expired.Expires = time.Now().Add(-time.Hour)
	f.ok(f.Store.Import(f.ctx, expired))
	f.finds(tea, "")
	f.put("a", "1", `"tea"`)
	f.finds(tea, "1")
	f.ok(f.Store.Delete(f.ctx, ns("a"), "1"))
	f.finds(tea, "")
}

// semanticFilterFillsPage hides the only matches behind many closer vectors.
func semanticFilterFillsPage(f *fixture) {
	f.Store = f.open(store.Config{Embedder: &words{}, Fields: []string{"texts[*]"}, IndexInClear: true})
	for i := range 5 {
		var texts []string
		for j := range 40 {
			texts = append(texts, strings.Repeat("tea ", 60+j)+strings.Repeat("dog ", 10*i))
		}
		value, err := json.Marshal(map[string]any{"n": i, "texts": texts})
		f.ok(err)
		f.put("a", fmt.Sprint(i), string(value))
	}
	f.finds(store.Query{Text: "tea", Limit: 3}, "0 1 2")
	f.finds(store.Query{Text: "tea", Limit: 2, Filter: store.Filter{"n": store.Filter{"$gte": 3}}}, "3 4")
	f.finds(store.Query{Text: "tea", Filter: store.Filter{"n": 9}}, "")
}

func reindex(f *fixture) {
	f.put("a", "early", `"tea dog"`, store.TTL(day))
	f.Store = f.open(store.Config{Embedder: &words{}})
	f.put("a", "late", `"tea"`)
	f.put("a", "off", `"tea"`, store.Embed())
	before := f.finds(store.Query{}, "early late off")
	tea := store.Query{Text: "tea"}
	f.finds(tea, "late")

	// The last is longer than an index is likely to take.
	for _, dims := range []int{4, 1536, 8192} {
		f.Store = f.open(store.Config{Embedder: &words{extra: dims - 3}})
		if _, err := f.Store.Search(f.ctx, tea); err == nil || !strings.Contains(err.Error(), "Reindex") {
			f.Fatalf("a search after a change of model got error %v, want one that names Reindex", err)
		}
		n, err := f.Store.Reindex(f.ctx, nil)
		f.ok(err)
		f.same("reindexed items", n, 3)
		f.finds(tea, "late early")
	}
	f.same("items", f.finds(store.Query{}, "early late off"), before)
}
