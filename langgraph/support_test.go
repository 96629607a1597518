package langgraph_test

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/langgraph"
	"github.com/heddle/heddle/store"
)

// expected is how LangGraph reads what make_threads.py has made.
type expected struct {
	Threads map[string]struct {
		ID, Graph string
		History   []view
	}
	Items []struct {
		Namespace []string
		Key       string
		Value     any
		Created   time.Time `json:"created_at"`
	}
}

// view is what must be the same in both runtimes' checkpoints.
type view struct {
	ID, Parent string
	Created    time.Time
	Source     string
	Step       int
	Values     map[string]any
	Tasks      []string
	Questions  []question
}

type question struct {
	ID    string
	Value any
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func decode[T any](data []byte) (value T) {
	return *must(&value, json.Unmarshal(data, &value))
}

func equal(t testing.TB, what string, got, want any, opts ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, opts...); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func config(t testing.TB, b backendtest.Backend) heddle.Config {
	db := b.Open(t)
	return heddle.Config{Saver: db, Store: must(store.New(db.(interface{ Store() store.Backend }).Store(), store.Config{}))}
}

// recorded returns what the exporter wrote for the threads of make_threads.py.
// TestLangGraphDatabases writes it anew, with expected.json, if HEDDLE_TEST_RECORD is set.
func recorded() []byte { return must(os.ReadFile("testdata/threads.jsonl")) }

// outcome is all that an import tells.
type outcome struct {
	langgraph.ImportResult
	err error
	// causes has each problem's, by its thread.
	causes map[string]string
}

func (set graphSet) importFrom(t testing.TB, source langgraph.Source, opts langgraph.ImportOptions) outcome {
	var graphs []heddle.AnyGraph
	for _, g := range set {
		graphs = append(graphs, g)
	}
	o := outcome{causes: map[string]string{}}
	opts.Report = func(p langgraph.Problem) { o.causes[p.Thread] = p.Text }
	o.ImportResult, o.err = langgraph.Import(t.Context(), graphs, source, opts)
	return o
}

func (set graphSet) importLines(t testing.TB, lines []byte, opts langgraph.ImportOptions) outcome {
	return set.importFrom(t, langgraph.Lines(bytes.NewReader(lines)), opts)
}

func (o outcome) mustBeWhole(t testing.TB) {
	t.Helper()
	if o.err != nil {
		t.Fatalf("%v: %q", o.err, o.causes)
	}
}
