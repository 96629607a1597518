package langgraph_test

import (
	"bytes"
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/client"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/langgraph"
)

// These tests run LangGraph itself. scripts/clients installs it, and sets their variables.

func fromEnv(t testing.TB, name string) string {
	value := os.Getenv(name)
	if value == "" {
		t.Skipf("%s is not set; run scripts/clients", name)
	}
	return value
}

func python(t testing.TB, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), fromEnv(t, "HEDDLE_TEST_PYTHON"), args...)
	cmd.Dir = "testdata"
	cmd.Env = append(os.Environ(), "PYTHONDONTWRITEBYTECODE=1", "LANGSMITH_TRACING=false")
	out, err := cmd.Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		t.Fatalf("%s: %s", args, exit.Stderr)
	}
	return must(out, err)
}

func export(t testing.TB, db, module string, graphs []heddle.Definition) []byte {
	args := []string{"../export.py", "--db", db}
	for _, g := range graphs {
		args = append(args, "--graph", g.Name()+"="+module+":"+g.Name())
	}
	return python(t, args...)
}

func TestLangGraphDatabases(t *testing.T) {
	fromEnv(t, "HEDDLE_TEST_PYTHON")
	t.Parallel()
	backendtest.Each(t, []backendtest.Backend{backendtest.SQLite, backendtest.Postgres}, func(t *testing.T, b backendtest.Backend) {
		db := filepath.Join(t.TempDir(), "langgraph.sqlite")
		if b == backendtest.Postgres {
			db = forPsycopg(t, b.URL(t))
		}
		read := python(t, "make_threads.py", db)
		lines := export(t, db, "peer_graphs", ported())
		if os.Getenv("HEDDLE_TEST_RECORD") != "" && b == backendtest.SQLite {
			equal(t, "recording", os.WriteFile("testdata/threads.jsonl", lines, 0o644), nil)
			equal(t, "recording", os.WriteFile("testdata/expected.json", read, 0o644), nil)
		}
		checkImport(t, b, lines, decode[expected](read))
	})
}

func TestLangGraphOddDatabases(t *testing.T) {
	fromEnv(t, "HEDDLE_TEST_PYTHON")
	t.Parallel()
	backendtest.Each(t, []backendtest.Backend{backendtest.SQLite, backendtest.Postgres}, func(t *testing.T, b backendtest.Backend) {
		db := filepath.Join(t.TempDir(), "langgraph #1.sqlite")
		if b == backendtest.Postgres {
			db = forPsycopg(t, b.URL(t))
		}
		python(t, "odd_threads.py", db)
		var before []byte
		if b == backendtest.SQLite {
			before = must(os.ReadFile(db))
		}
		lines := export(t, db, "odd_threads", oddGraphs())
		if b == backendtest.SQLite && !bytes.Equal(before, must(os.ReadFile(db))) {
			t.Error("the exporter has changed the database")
		}
		items := regexp.MustCompile(`(?m)^\{"item":.*\n`)
		distinct := map[string]bool{}
		for _, item := range items.FindAll(lines, -1) {
			distinct[string(item)] = true
		}
		equal(t, "items", len(distinct), 250)
		if os.Getenv("HEDDLE_TEST_RECORD") != "" && b == backendtest.SQLite {
			equal(t, "recording", os.WriteFile("testdata/odd_threads.jsonl", items.ReplaceAll(lines, nil), 0o644), nil)
		}
		checkOddThreads(t, lines)
	})
}

func TestLangGraphEncryptedDatabase(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "langgraph.sqlite")
	python(t, "encrypted_thread.py", db)
	lines := python(t, "../export.py", "--db", db, "--graph", "approval=peer_graphs:approval", "--serde", "encrypted_thread:serde")
	graphs := compile(t, config(t, backendtest.Memory), ported()...)
	graphs.importLines(t, lines, langgraph.ImportOptions{}).mustBeWhole(t)
	equal(t, "log", decode[map[string]any](must(graphs["approval"].Thread("t").Resume(t.Context(), "yes")).Values)["log"], endings["interrupt"])
}

func TestLangGraphExporterShowsNoPassword(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), fromEnv(t, "HEDDLE_TEST_PYTHON"), "export.py", "--db", "postgresql+psycopg://ann:hush@/db", "--graph", "a=b:c")
	out, err := cmd.CombinedOutput()
	if err == nil || !bytes.Contains(out, []byte("no such file")) || bytes.Contains(out, []byte("hush")) {
		t.Errorf("%v: %s", err, out)
	}
}

// forPsycopg makes a test's schema, and names it as libpq takes it.
func forPsycopg(t testing.TB, database string) string {
	u := must(url.Parse(database))
	query := u.Query()
	schema := query.Get("schema")
	query.Del("schema")
	query.Set("options", "-csearch_path="+schema)
	u.RawQuery = query.Encode()
	conn := must(pgx.Connect(t.Context(), u.String()))
	must(conn.Exec(t.Context(), "CREATE SCHEMA "+schema))
	equal(t, "closing", conn.Close(t.Context()), nil)
	return u.String()
}

func TestLangGraphServer(t *testing.T) {
	address := fromEnv(t, "HEDDLE_TEST_LANGGRAPH_URL")
	t.Parallel()
	want := decode[expected](python(t, "make_threads.py", address))
	cfg := config(t, backendtest.SQLite)
	graphs := compile(t, cfg, ported()...)
	// The server also has the threads of other tests, which need not fit.
	o := graphs.importFrom(t, langgraph.Server(client.Config{URL: address}), langgraph.ImportOptions{})
	if !errors.Is(o.err, heddle.ErrMismatch) {
		t.Fatal(o.err)
	}
	untold := map[string]string{"half-step": "what was sent to", "second-question": "the earlier answers of"}
	for label, thread := range want.Threads {
		cause := o.causes[thread.ID]
		if !strings.Contains(cause, untold[label]) || (cause == "") != (untold[label] == "") {
			t.Errorf("%s: the cause is %q, want %q", label, cause, untold[label])
		}
		if cause != "" {
			delete(want.Threads, label)
		}
	}
	checkItems(t, cfg, want)
	checkThreads(t, graphs, want)
}
