package server_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/server"
)

// A graph is served under a prefix of your own service, to callers with a key.
func Example() {
	type State struct {
		Greeting string `json:"greeting"`
	}
	b := heddle.New[State]("greeter")
	b.Node("greet", func(ctx context.Context, s *State) error {
		s.Greeting += ", " + server.Owner(ctx)
		return nil
	})
	b.Edge(heddle.Start, "greet")

	ctx := context.Background()
	dir, err := os.MkdirTemp("", "heddle")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	db, err := sqlite.Open(ctx, filepath.Join(dir, "heddle.db"), sqlite.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = db.Close() }()

	srv, err := server.New(ctx, server.Config{
		Graphs:       []heddle.Definition{b},
		Runtime:      heddle.Config{Saver: db, Logger: slog.New(slog.DiscardHandler)},
		Authenticate: server.APIKeys(map[string]string{"a-long-random-key": "support"}),
	})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = srv.Shutdown(ctx) }()
	srv.Handle("GET /me", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprint(w, server.Owner(r.Context()))
	}))
	mux := http.NewServeMux()
	mux.Handle("/agents/", http.StripPrefix("/agents", srv))

	for _, req := range []*http.Request{
		httptest.NewRequest("POST", "/agents/runs/wait", strings.NewReader(`{"assistant_id": "greeter", "input": {"greeting": "Hello"}}`)),
		httptest.NewRequest("GET", "/agents/me", nil),
	} {
		req.Header.Set("X-Api-Key", "a-long-random-key")
		answer := httptest.NewRecorder()
		mux.ServeHTTP(answer, req)
		fmt.Println(strings.TrimSpace(answer.Body.String()))
	}
	// Output:
	// {"greeting":"Hello, support"}
	// support
}
