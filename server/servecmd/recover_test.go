package servecmd_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/server/servecmd"
)

func TestRecoverSaysWhichRunsAreAServers(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	b := heddle.New[struct{ Text string }]("slow")
	b.Node("hang", func(ctx context.Context, _ *struct{ Text string }) error {
		stop()
		<-ctx.Done()
		return ctx.Err()
	})
	b.Edge(heddle.Start, "hang")
	startRun := func(srv *server.Server, _ heddle.Config) error {
		req := httptest.NewRequest("POST", "http://localhost/runs", strings.NewReader(`{"assistant_id":"slow","input":{}}`))
		req.Header.Set("Content-Type", "application/json")
		reply := httptest.NewRecorder()
		srv.ServeHTTP(reply, req)
		if reply.Code != 200 {
			t.Errorf("the run was refused: %s", reply.Body)
			stop()
		}
		return nil
	}
	app := cli.App{Name: "app", Graphs: []heddle.Definition{b}, Commands: []cli.Command{servecmd.New(servecmd.Config{Mount: startRun})}}
	db := filepath.Join(t.TempDir(), "h.db")
	app.Run(ctx, []string{"serve", "--addr", "127.0.0.1:0", "--grace", "2s", "--db", db}, strings.NewReader(""), io.Discard, t.Output())

	addOverdueThreads(t, db, 1000) // they fill the first page of a listing

	var stderr strings.Builder
	code := app.Run(t.Context(), []string{"recover", "--db", db}, strings.NewReader(""), io.Discard, &stderr)
	said := stderr.String()
	if code != 0 || !strings.Contains(said, "1 overdue run") || !strings.Contains(said, "'app serve'") || strings.Contains(said, "Nothing") {
		t.Errorf("recover exited with %d, and said: %s", code, said)
	}
}

// addOverdueThreads adds threads of another program's graph, with ids that come before any UUID.
func addOverdueThreads(t *testing.T, path string, count int) {
	db, err := sqlite.Open(t.Context(), path, sqlite.Config{})
	if err != nil {
		t.Fatal(err)
	}
	var group errgroup.Group
	for i := range count {
		status := &checkpoint.Status{Graph: "other", Phase: string(heddle.StatusSleeping), DueIn: -time.Hour}
		commit := checkpoint.Commit{Thread: fmt.Sprint("-", i), Next: checkpoint.Rev{1}, Status: status}
		group.Go(func() error { return db.Commit(t.Context(), commit) })
	}
	if err := errors.Join(group.Wait(), db.Close()); err != nil {
		t.Fatal(err)
	}
}
