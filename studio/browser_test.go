//go:build browser

package studio_test

import (
	"cmp"
	"context"
	"log/slog"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/store"
	"github.com/heddle/heddle/studio"
)

// TestInBrowser starts the servers for a script in the folder browser. Run it with scripts/studio.
func TestInBrowser(t *testing.T) {
	open := inSQLite(t)
	seed(t, open)
	odd := map[string]any{"graph_id": "support", "note": "<script>window.ran = 1</script><img src=x onerror=window.ran=1>"}
	check(must(heddle.NewStorage(open)).Thread("<b>odd/id?#%").Create(t.Context(), odd))
	readOnly := httptest.NewServer(handlerFor(open, nil, studio.Scope{Store: open.Store}))
	defer readOnly.Close()
	keys := server.APIKeys(server.APIKey{Owner: "ann", Key: "key-of-ann"}, server.APIKey{Owner: "bob", Key: "key-of-bob"})

	node := exec.CommandContext(t.Context(), "node", "--test-reporter=spec", filepath.Join("browser", cmp.Or(os.Getenv("STUDIO_SCRIPT"), "studio.test.js")))
	node.Env = append(os.Environ(), "STUDIO_OPEN="+served(t, open, nil), "STUDIO_KEYED="+served(t, inSQLite(t), keys), "STUDIO_READ_ONLY="+readOnly.URL+"/")
	node.Stdout, node.Stderr = os.Stdout, os.Stderr
	if err := node.Run(); err != nil {
		t.Fatal(err)
	}
}

func inSQLite(t *testing.T) heddle.Config {
	db := must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "studio.db"), sqlite.Config{}))
	t.Cleanup(func() { check(db.Close()) })
	return heddle.Config{Saver: db, Logger: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})), Store: must(store.New(db.Store(), store.Config{}))}
}

// served returns the URL of a server's Studio.
func served(t *testing.T, cfg heddle.Config, keys server.Authenticator) string {
	srv := must(server.New(t.Context(), server.Config{Studio: true, Graphs: []heddle.Definition{demo{10}.support(), demo{10}.report()}, Runtime: cfg, Authenticate: keys}))
	web := httptest.NewServer(srv)
	t.Cleanup(func() {
		now, cancel := context.WithCancel(context.Background())
		cancel()
		_ = srv.Shutdown(now) // it cuts off any run that a failed test has left
		web.Close()
	})
	return web.URL + "/studio/"
}
