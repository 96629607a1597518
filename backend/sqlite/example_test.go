package sqlite_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/heddle/heddle"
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

// A thread outlives the program that ran it.
func Example() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	for range 2 {
		if err := visit(context.Background(), filepath.Join(folder, "heddle.db")); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// 1
	// 2
}

//nolint:errcheck // as a program would close it
func visit(ctx context.Context, path string) error {
	type State struct{ Visits int }
	b := heddle.New[State]("counter")
	b.Node("count", func(_ context.Context, s *State) error { s.Visits++; return nil })
	b.Edge(heddle.Start, "count")

	db, err := sqlite.Open(ctx, path, sqlite.Config{})
	if err != nil {
		return err
	}
	defer db.Close()
	graph, err := b.Compile(heddle.Config{Saver: db})
	if err != nil {
		return err
	}
	result, err := graph.Thread("ann").Run(ctx, nil)
	fmt.Println(result.Values.Visits)
	return err
}
