// Command server serves the benchmark's graphs, with Heddle's default settings,
// until it is killed. Its argument is the address; BENCH_STORE and BENCH_TARGET
// name the database.
package main

import (
	"context"
	"log"
	"log/slog"
	"net/http"
	"os"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/postgres"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/server"
)

type state struct {
	Log heddle.List[string] `json:"log"`
}

// chain is three nodes that each add their name to a list. The second first waits, as for a model.
func chain(name string, wait time.Duration) heddle.Definition {
	b, previous := heddle.New[state](name), heddle.Start
	for _, node := range []string{"one", "two", "three"} {
		b.Node(node, func(ctx context.Context, s *state) error {
			if node == "two" && wait > 0 {
				select {
				case <-time.After(wait):
				case <-ctx.Done():
					return context.Cause(ctx)
				}
			}
			s.Log.Append(node)
			return nil
		})
		b.Edge(previous, node)
		previous = node
	}
	return b
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: server HOST:PORT")
	}
	log.Fatal(serve(context.Background(), os.Args[1]))
}

func serve(ctx context.Context, address string) (err error) {
	// The peer logs no requests either.
	runtime := heddle.Config{Logger: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))}
	if target := os.Getenv("BENCH_TARGET"); os.Getenv("BENCH_STORE") == "postgres" {
		runtime.Saver, err = postgres.Open(ctx, target, postgres.Config{})
	} else {
		runtime.Saver, err = sqlite.Open(ctx, target, sqlite.Config{})
	}
	if err != nil {
		return err
	}
	graphs := []heddle.Definition{chain("steps", 0), chain("waits", 2*time.Second), chain("endless", time.Hour)}
	handler, err := server.New(ctx, server.Config{Graphs: graphs, Runtime: runtime})
	if err != nil {
		return err
	}
	return http.ListenAndServe(address, handler)
}
