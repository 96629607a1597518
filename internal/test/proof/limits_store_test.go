package proof

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/store"
)

// ones embeds every text as so many ones.
type ones int

func (dims ones) Embed(_ context.Context, texts []string) ([][]float32, error) {
	return slices.Repeat([][]float32{slices.Repeat([]float32{1}, int(dims))}, len(texts)), nil
}

var home = []string{"h"}

func newStore(dims int) *store.Store {
	return must(store.New(memory.New().Store(), store.Config{Embedder: ones(dims)}))
}

// put stores a value and reads it back. A refusal must leave the Store empty.
func (r trier) put(s *store.Store, namespace []string, key, value string, opts ...store.Option) error {
	if err := s.Put(r.ctx, namespace, key, json.RawMessage(value), opts...); err != nil {
		if left, _ := s.Search(r.ctx, store.Query{}); len(left) > 0 {
			return errors.New("a refused item was stored")
		}
		return err
	}
	item, err := s.Get(r.ctx, namespace, key)
	if err == nil && string(item.Value) != value {
		return errors.New("the value changed")
	}
	return err
}

func (r trier) storeLimits() []limit {
	const century = 100 * 365 * 24 * time.Hour
	put := func(value string, opts ...store.Option) error { return r.put(newStore(2), home, "k", value, opts...) }
	search := func(q store.Query) error { return errOf(newStore(2).Search(r.ctx, q)) }
	return []limit{
		{"labels of a namespace", 32, "32", func(n int) error { return r.put(newStore(2).Sub("s"), slices.Repeat(home, n-1), "k", "1") }},
		{"labels and key", 1024, "1024", func(n int) error { return r.put(newStore(2), home, text(n-1), "1") }},
		{"value of an item", 4 << 20, "4194304", func(n int) error { return put(`"`+quoted(n)+`"`, store.Embed()) }},
		{"depth of an item", 10_000, "deeper", func(n int) error { return put(strings.Repeat("[", n) + strings.Repeat("]", n)) }},
		{"filter", 64 << 10, "65536", func(n int) error {
			return search(store.Query{Filter: store.Filter{"a": quoted(n - len(`{"a":}`))}})
		}},
		{"depth of a filter", 32, "32 levels", func(n int) error {
			filter := store.Filter{"a": 1}
			for range n - 1 {
				filter = store.Filter{"a": filter}
			}
			return search(store.Query{Filter: filter})
		}},
		{"search text", 64 << 10, "65536", func(n int) error { return search(store.Query{Text: text(n)}) }},
		{"TTL in days", 36_500, "100 years", func(n int) error { return put("1", store.TTL(century/36_500*time.Duration(n))) }},
		{"embedded fields", 64, "64", func(n int) error { return put(`{"a":"x"}`, store.Embed(slices.Repeat([]string{"a"}, n)...)) }},
		{"path of an embedded field", 256, "256", func(n int) error { return put("{}", store.Embed(text(n))) }},
		{"embedded texts", 64, "64", func(n int) error {
			texts := make([]int, n)
			for i := range texts {
				texts[i] = i
			}
			return put(string(must(json.Marshal(texts))), store.Embed("$[*]"))
		}},
		{"dimensions", 8192, "8192", func(n int) error { return r.put(newStore(n), home, "k", `"x"`) }},
	}
}

func (r trier) scanLimit() limit {
	return limit{"items that a search examines", 100_000, "ScanLimit", func(n int) error {
		s := must(store.New(memory.New().Store(), store.Config{}))
		for i := range n {
			must(0, s.Put(r.ctx, home, fmt.Sprintf("%06d", i), json.RawMessage("1")))
		}
		return errOf(s.Search(r.ctx, store.Query{Filter: store.Filter{"a": 1}}))
	}}
}
