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
	"github.com/heddle/heddle/store"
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
		Authenticate: server.APIKeys(server.APIKey{Owner: "support", Key: "a-long-random-key"}),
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

// Studio is served beside the graphs, under the same prefix and access rules.
func ExampleConfig_studio() {
	type State struct{ Text string }
	b := heddle.New[State]("echo")
	b.Node("echo", func(context.Context, *State) error { return nil })
	b.Edge(heddle.Start, "echo")
	ctx, graphs, mux := context.Background(), []heddle.Definition{b}, http.NewServeMux()

	dir, err := os.MkdirTemp("", "heddle")
	check(err)
	defer func() { check(os.RemoveAll(dir)) }()
	db, err := sqlite.Open(ctx, filepath.Join(dir, "heddle.db"), sqlite.Config{})
	check(err)
	defer func() { check(db.Close()) }()
	items, err := store.New(db.Store(), store.Config{})
	check(err)

	srv, err := server.New(ctx, server.Config{Graphs: graphs, Runtime: heddle.Config{Saver: db, Store: items}, Studio: true})
	check(err)
	mux.Handle("/agents/", http.StripPrefix("/agents", srv))
	// On exit: srv.Shutdown(ctx), then the http.Server's Shutdown, then db.Close().
	web := httptest.NewServer(mux)
	defer web.Close()
	defer func() { check(srv.Shutdown(ctx)) }()

	page, err := web.Client().Get(web.URL + "/agents/studio/")
	check(err)
	check(page.Body.Close())
	fmt.Println(page.Status, page.Header.Get("Content-Type"))
	// Output: 200 OK text/html; charset=utf-8
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A program enqueues runs and works on them without serving HTTP.
func ExampleServer_Enqueue() {
	type State struct {
		Greeting string `json:"greeting"`
	}
	b := heddle.New[State]("greeter")
	b.Node("greet", func(ctx context.Context, s *State) error {
		_, err := fmt.Println(s.Greeting, server.Owner(ctx))
		return err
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
	srv, err := server.New(ctx, server.Config{Graphs: []heddle.Definition{b}, Runtime: heddle.Config{Saver: db, Logger: slog.New(slog.DiscardHandler)}})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = srv.Shutdown(ctx) }()

	run, err := srv.Enqueue(ctx, server.RunRequest{Assistant: "greeter", Owner: "support", Input: State{Greeting: "Hello"}, Priority: -1, Key: "ticket-7"})
	if err != nil {
		log.Fatal(err)
	}
	err = srv.Wait(ctx, run)
	fmt.Println(err)
	// Output:
	// Hello support
	// <nil>
}

// A client sends its own key with a run. The node gets it, and the run's settings do not have it.
func ExampleSecret() {
	b := heddle.New[struct{ Text string }]("ask")
	b.Node("ask", func(ctx context.Context, _ *struct{ Text string }) error {
		key, ok := server.Secret(ctx, "openai_api_key")
		settings, err := heddle.SettingsOf[map[string]any](ctx)
		fmt.Println(key, ok, settings["openai_api_key"])
		return err
	})
	b.Edge(heddle.Start, "ask")

	s := newSite()
	defer s.close()
	ctx := context.Background()
	srv, err := server.New(ctx, server.Config{
		Graphs:       []heddle.Definition{b},
		Runtime:      s.runtime,
		Authenticate: server.APIKeys(server.APIKey{Owner: "shop", Key: "shop-key"}),
	})
	check(err)
	defer func() { check(srv.Shutdown(ctx)) }()

	show(srv, "shop-key", "POST", "/runs/wait", `{"assistant_id": "ask", "input": {"Text": "Hello"}, "context": {"openai_api_key": "sk-example"}}`)
	// Output:
	// sk-example true <nil>
	// 200 {"Text":"Hello"}
}
