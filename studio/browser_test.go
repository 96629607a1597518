//go:build browser

package studio_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/store"
	"github.com/heddle/heddle/studio/studiocmd"
)

// TestInBrowser starts the servers for the scripts in the folder browser. Run it with scripts/studio.
func TestInBrowser(t *testing.T) {
	only := cmp.Or(os.Getenv("STUDIO_TESTS"), ".")
	for backend, scripts := range scriptsToRun() {
		t.Run(string(backend), func(t *testing.T) {
			t.Parallel()
			url := backend.URL(t)
			open := configOf(t, backendtest.Connect(t, url))
			seed(t, open)
			odd := map[string]any{"graph_id": "support", "note": "<script>window.ran = 1</script><img src=x onerror=window.ran=1>"}
			check(must(heddle.NewStorage(open)).Thread("<b>odd/id?#%").Create(t.Context(), odd))
			env := append(os.Environ(), "STUDIO_READ_ONLY="+readOnly(t, url))
			if backend == backendtest.SQLite || backend == backendtest.Postgres {
				env = append(env, "STUDIO_OPEN="+served(t, open, nil), "STUDIO_KEYED="+served(t, configOf(t, backend.Open(t)), identify))
			}
			for _, script := range scripts {
				node := exec.CommandContext(t.Context(), "node", "--test-reporter=spec", "--test-name-pattern="+only, filepath.Join("browser", script))
				node.Env, node.Stdout, node.Stderr = env, t.Output(), t.Output()
				if err := node.Run(); err != nil {
					t.Errorf("%s: %v", script, err)
				}
			}
		})
	}
}

// scriptsToRun gives each script one database, and under HEDDLE_TEST_FULL all that it can run on.
func scriptsToRun() map[backendtest.Backend][]string {
	const views, trust, roles, reading = "studio.test.js", "trust.test.js", "roles.test.js", "reading.test.js"
	all := []string{reading, views, trust, roles}
	switch script := os.Getenv("STUDIO_SCRIPT"); {
	case script != "":
		return map[backendtest.Backend][]string{backendtest.SQLite: {script}}
	case os.Getenv("HEDDLE_TEST_FULL") != "":
		return map[backendtest.Backend][]string{backendtest.SQLite: all, backendtest.Postgres: all, backendtest.MySQL: {reading}, backendtest.Redis: {reading}}
	case os.Getenv("HEDDLE_TEST_POSTGRES") != "":
		return map[backendtest.Backend][]string{backendtest.SQLite: {reading, views, roles}, backendtest.Postgres: {trust}}
	}
	return map[backendtest.Backend][]string{backendtest.SQLite: all}
}

func configOf(t *testing.T, db backendtest.DB) heddle.Config {
	items := db.(cli.Database).Store()
	return heddle.Config{Saver: db, Store: must(store.New(items, store.Config{Embedder: topics{}})), Middleware: []heddle.Middleware{chat.Record},
		Logger: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError + 1}))}
}

// identify knows the callers of browser/roles.test.js, whose keys are "key-of-" and their names.
func identify(r *http.Request) (server.Caller, error) {
	_, password, _ := r.BasicAuth()
	key := cmp.Or(r.Header.Get("X-Api-Key"), password, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	caller, known := map[string]server.Caller{
		"key-of-ann": {Subject: "ann", Owner: "acme"},
		"key-of-rae": {Subject: "rae", Owner: "acme", Role: heddle.RoleReviewer},
		"key-of-gus": {Subject: "gus", Owner: "acme", Role: heddle.RoleGuest},
		"key-of-bob": {Owner: "bob"},
	}[key]
	if !known {
		return caller, errors.New("no such key")
	}
	return caller, nil
}

// served returns the URL of a server's Studio.
func served(t *testing.T, cfg heddle.Config, identify server.Identifier) string {
	graphs := []heddle.Definition{demo{10}.support(), demo{10}.report(), counter(230), joins(), workers(), desk(), twins(), shop(), drifts()}
	srv := must(server.New(t.Context(), server.Config{Studio: true, Graphs: graphs, Runtime: cfg, Identify: identify}))
	web := httptest.NewServer(srv)
	t.Cleanup(func() {
		now, cancel := context.WithCancel(context.Background())
		cancel()
		_ = srv.Shutdown(now) // it cuts off any run that a failed test has left
		web.Close()
	})
	return web.URL + "/studio/"
}

// readOnly starts the studio command on a database, and returns its URL.
func readOnly(t *testing.T, db string) string {
	open := func(ctx context.Context, _ cli.Target) (cli.Database, error) {
		opened, err := backendtest.OpenURL(ctx, db)
		if err != nil {
			return nil, err
		}
		return opened.(cli.Database), nil
	}
	app := cli.App{Commands: []cli.Command{studiocmd.New()}, Backends: map[string]cli.Backend{"postgres": open, "mysql": open, "redis": open}}
	output, stdout := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		exited <- app.Run(t.Context(), []string{"studio", "--db", db, "--port", "0", "--json"}, nil, stdout, os.Stderr)
		check(stdout.Close())
	}()
	t.Cleanup(func() {
		if code := <-exited; code != 0 {
			t.Errorf("the studio command exited with %d", code)
		}
	})
	var printed struct{ URL string }
	check(json.NewDecoder(output).Decode(&printed))
	return printed.URL
}
