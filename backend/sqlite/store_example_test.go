package sqlite_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/store"
)

// wordCounts stands in for an embedding model.
type wordCounts struct{}

func (wordCounts) Embed(_ context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = []float32{float32(strings.Count(text, "tea")), float32(strings.Count(text, "dog"))}
	}
	return vectors, nil
}

// Semantic search keeps vectors in memory, here up to 64 MiB of them.
func ExampleDB_Store() {
	ctx := context.Background()
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	db, err := sqlite.Open(ctx, filepath.Join(folder, "heddle.db"), sqlite.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = db.Close() }()

	s, err := store.New(db.Store(), store.Config{Embedder: wordCounts{}, VectorCacheBytes: 64 << 20})
	if err != nil {
		log.Fatal(err)
	}
	for key, text := range map[string]string{"drink": "Likes green tea", "pet": "Has a dog"} {
		if err := store.Put(ctx, s, []string{"ann"}, key, text); err != nil {
			log.Fatal(err)
		}
	}
	items, err := s.Search(ctx, store.Query{Text: "Which tea?", Limit: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(items[0].Key)
	// Output: drink
}
