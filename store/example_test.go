package store_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/store"
)

type Note struct {
	Text  string `json:"text"`
	Stars int    `json:"stars"`
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	ctx, db := context.Background(), memory.New()
	s, err := store.New(db.Store(), store.Config{})
	check(err)

	ann := []string{"users", "ann"}
	check(store.Put(ctx, s, ann, "pet", Note{Text: "Has a dog", Stars: 2}))
	err = store.Put(ctx, s, ann, "drink", Note{Text: "Likes green tea", Stars: 5})
	check(err)
	note, err := store.Get[Note](ctx, s, ann, "drink") // store.ErrNotFound if there is none
	check(err)
	notes, err := store.Search[Note](ctx, s, store.Query{
		Prefix: []string{"users"},
		Filter: store.Filter{"stars": store.Filter{"$gte": 4}},
		Limit:  20,
	})
	check(err)
	fmt.Println(note.Text)
	for _, found := range notes {
		fmt.Println(found.Namespace, found.Key, found.Value.Stars)
	}
	// Output:
	// Likes green tea
	// [users ann] drink 5
}

func ExampleStore_SearchSeq() {
	ctx, reports := context.Background(), []string{"reports"}
	s, err := store.New(memory.New().Store(), store.Config{})
	check(err)
	for _, month := range []string{"2026-01", "2026-02"} {
		check(store.Put(ctx, s, reports, month, Note{Text: strings.Repeat("x", 3<<20)}))
	}

	for item, err := range s.SearchSeq(ctx, store.Query{Prefix: reports}) {
		check(err)
		fmt.Println(item.Key, len(item.Value)>>20, "MiB")
	}
	// Output:
	// 2026-01 3 MiB
	// 2026-02 3 MiB
}

func ExampleUpdate() {
	ctx := context.Background()
	s, err := store.New(memory.New().Store(), store.Config{})
	check(err)

	ann := []string{"users", "ann"}
	for range 2 {
		visits, err := store.Update(ctx, s, ann, "visits", func(n *int) error { *n++; return nil })
		check(err)
		fmt.Println(visits)
	}
	// Output:
	// 1
	// 2
}

func ExampleTTL() {
	ctx := context.Background()
	s, err := store.New(memory.New().Store(), store.Config{RefreshOnRead: true})
	check(err)

	err = store.Put(ctx, s, []string{"carts"}, "ann", []string{"tea"}, store.TTL(time.Hour))
	check(err)
	item, err := s.Get(ctx, []string{"carts"}, "ann")
	check(err)
	fmt.Println(item.Expires.Sub(item.Updated))
	// Output: 1h0m0s
}

// topics stands in for an embedding model.
type topics struct{}

func (topics) Embed(_ context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		drinks := strings.Count(text, "tea") + strings.Count(text, "drink")
		pets := strings.Count(text, "dog") + strings.Count(text, "pet")
		vectors[i] = []float32{float32(drinks), float32(pets)}
	}
	return vectors, nil
}

func ExampleEmbedder() {
	ctx, db, model := context.Background(), memory.New(), topics{}
	ann, note, token := []string{"users", "ann"}, Note{Text: "Has a dog"}, Note{Text: "Not for search: tea"}
	trip := map[string]any{"title": "Kyoto", "days": []map[string]string{{"log": "Rain"}, {"log": "Green tea"}}}

	s, err := store.New(db.Store(), store.Config{Embedder: model, Fields: []string{"text"}})
	check(err)
	err = store.Put(ctx, s, ann, "pet", note) // embeds "text"
	check(err)
	err = store.Put(ctx, s, ann, "trip", trip, store.Embed("title", "days[*].log")) // these instead
	check(err)
	err = store.Put(ctx, s, ann, "token", token, store.Embed()) // nothing
	check(err)
	items, err := s.Search(ctx, store.Query{Prefix: ann, Text: "What does she drink?", Limit: 5})
	check(err)
	for _, item := range items {
		fmt.Println(item.Score, item.Key)
	}
	// Output:
	// 1 trip
	// 0 pet
}

func ExampleStore_Sub() {
	ctx := context.Background()
	s, err := store.New(memory.New().Store(), store.Config{})
	check(err)

	acme, globex := s.Sub("tenants").Sub("acme"), s.Sub("tenants").Sub("globex")
	err = store.Put(ctx, acme, []string{"notes"}, "plan", "Sell more anvils")
	check(err)
	_, err = globex.Get(ctx, []string{"notes"}, "plan") // store.ErrNotFound
	fmt.Println(errors.Is(err, store.ErrNotFound))
	namespaces, err := s.Namespaces(ctx, store.NamespaceQuery{})
	check(err)
	fmt.Println(namespaces)
	// Output:
	// true
	// [[tenants acme notes]]
}

func ExampleStore_Export() {
	ctx := context.Background()
	from, err := store.New(memory.New().Store(), store.Config{})
	check(err)
	to, err := store.New(memory.New().Store(), store.Config{})
	check(err)
	check(store.Put(ctx, from, []string{"users", "ann"}, "drink", "tea"))

	for entry, err := range from.Export(ctx, nil) {
		check(err)
		check(to.Import(ctx, entry))
	}
	fmt.Println(store.Get[string](ctx, to, []string{"users", "ann"}, "drink"))
	// Output: tea <nil>
}

func ExampleStore_Rekey() {
	ctx := context.Background()
	db := memory.New()
	open := func(keys ...[]byte) *store.Store {
		cipher, err := crypt.AESGCM(keys...)
		check(err)
		s, err := store.New(db.Store(), store.Config{Cipher: cipher})
		check(err)
		return s
	}
	// Real keys are 32 random bytes.
	oldKey, newKey := []byte(strings.Repeat("o", 32)), []byte(strings.Repeat("n", 32))
	check(store.Put(ctx, open(oldKey), []string{"users", "ann"}, "drink", "tea"))

	fmt.Println(open(newKey, oldKey).Rekey(ctx))
	fmt.Println(store.Get[string](ctx, open(newKey), []string{"users", "ann"}, "drink"))
	// Output:
	// 1 <nil>
	// tea <nil>
}
