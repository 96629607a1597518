package sqlite_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/checkpoint"
)

func ExampleOpen() {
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

	fmt.Println(db.Count(ctx, checkpoint.Query{Phase: "interrupted"}))
	// Output: 0 <nil>
}
