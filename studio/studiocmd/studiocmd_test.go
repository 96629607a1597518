package studiocmd_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/studio/studiocmd"
)

func TestShowsADatabaseWithoutItsGraphs(t *testing.T) {
	type state struct{ Greeting string }
	b := heddle.New[state]("greeter")
	b.Node("greet", func(_ context.Context, s *state) error { s.Greeting = "hello"; return nil })
	b.Edge(heddle.Start, "greet")
	db := filepath.Join(t.TempDir(), "app.db")
	app := cli.App{Commands: []cli.Command{studiocmd.New()}}
	var stderr bytes.Buffer

	if code := app.Run(t.Context(), []string{"studio", "--db", db}, nil, io.Discard, &stderr); code != 1 || !strings.Contains(stderr.String(), "there is no database") {
		t.Fatalf("without a database: %d %s", code, &stderr)
	}
	if code := (cli.App{Graphs: []heddle.Definition{b}}).Run(t.Context(), []string{"run", "greeter", "--db", db}, strings.NewReader(""), io.Discard, &stderr); code != 0 {
		t.Fatal(&stderr)
	}
	before, err := os.ReadFile(db)
	if err != nil {
		t.Fatal(err)
	}

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	output, stdout := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		exited <- app.Run(ctx, []string{"studio", "--db", db, "--port", "0", "--json"}, nil, stdout, &stderr)
		_ = stdout.Close()
	}()
	var printed struct{ URL string }
	if err := json.NewDecoder(output).Decode(&printed); err != nil {
		t.Fatal(err, &stderr)
	}
	for _, c := range []struct{ method, host, want string }{
		{"GET", "", `"preview":"hello"`},
		{"GET", "localhost:1", `"graph":"greeter"`},
		{"GET", "localhost.example.com", "only as localhost"},
		{"POST", "", "Method Not Allowed"},
	} {
		if got := fetch(t, c.method, printed.URL+"api/threads", c.host); !strings.Contains(got, c.want) {
			t.Errorf("%s as %q: %s", c.method, c.host, got)
		}
	}
	stop()
	if code := <-exited; code != 0 {
		t.Errorf("exit code %d: %s", code, &stderr)
	}
	if after, err := os.ReadFile(db); err != nil || !bytes.Equal(before, after) {
		t.Errorf("the database changed (%v)", err)
	}
}

// fetch sends a request to url, under another Host header unless that is empty.
func fetch(t *testing.T, method, url, host string) string {
	req, err := http.NewRequestWithContext(t.Context(), method, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	req.Host = host
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = resp.Body.Close() }()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(body)
}
