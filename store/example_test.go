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
	ctx := context.Background()
	s, err := store.New(memory.New().Store(), store.Config{})
	check(err)

	ann := []string{"users", "ann"}
	check(store.Put(ctx, s, ann, "drink", Note{"Likes green tea", 5}))
	check(store.Put(ctx, s, ann, "pet", Note{"Has a dog", 2}))

	notes, err := store.Search[Note](ctx, s, store.Query{
		Prefix: []string{"users"},
		Filter: store.Filter{"stars": store.Filter{"$gte": 4}},
	})
	check(err)
	for _, note := range notes {
		fmt.Println(note.Namespace, note.Key, note.Value.Text)
	}
	// Output: [users ann] drink Likes green tea
}

func ExampleUpdate() {
	ctx := context.Background()
	s, err := store.New(memory.New().Store(), store.Config{})
	check(err)

	for range 2 {
		visits, err := store.Update(ctx, s, []string{"users", "ann"}, "visits", func(n *int) error {
			*n++
			return nil
		})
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

	check(store.Put(ctx, s, []string{"carts"}, "ann", []string{"tea"}, store.TTL(time.Hour)))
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
	ctx := context.Background()
	s, err := store.New(memory.New().Store(), store.Config{Embedder: topics{}, Fields: []string{"text"}})
	check(err)

	ann := []string{"users", "ann"}
	check(store.Put(ctx, s, ann, "1", Note{Text: "Has a dog"}))
	check(store.Put(ctx, s, ann, "2", Note{Text: "Likes green tea"}))
	check(store.Put(ctx, s, ann, "3", Note{Text: "Not for search: tea"}, store.Embed()))

	notes, err := store.Search[Note](ctx, s, store.Query{Prefix: ann, Text: "What does she drink?"})
	check(err)
	for _, note := range notes {
		fmt.Println(note.Score, note.Value.Text)
	}
	// Output:
	// 1 Likes green tea
	// 0 Has a dog
}

func ExampleStore_Sub() {
	ctx := context.Background()
	s, err := store.New(memory.New().Store(), store.Config{})
	check(err)

	acme, globex := s.Sub("tenants").Sub("acme"), s.Sub("tenants").Sub("globex")
	check(store.Put(ctx, acme, []string{"notes"}, "plan", "Sell more anvils"))

	_, err = globex.Get(ctx, []string{"notes"}, "plan")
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
