package deploy_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/deploy"
	"github.com/heddle/heddle/store"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// world is a database that old code writes, and new code may only read.
type world struct {
	*testing.T
	db *memory.DB
}

func newWorld(t *testing.T) world { return world{t, memory.New()} }

func (w world) config() heddle.Config {
	return heddle.Config{Saver: w.db, Store: must(store.New(w.db.Store(), store.Config{})), Middleware: []heddle.Middleware{chat.Record}}
}

// old compiles a graph that runs for real.
func (w world) old(graph heddle.Definition) *heddle.Untyped {
	return must(heddle.Compile(graph, w.config()))
}

// guarded compiles a graph whose every write to the database fails the test.
func (w world) guarded(graph heddle.Definition) *heddle.Untyped {
	cfg := w.config()
	cfg.Saver = guardedSaver{w.db, w.T}
	cfg.Store = must(store.New(guardedStore{w.db.Store(), w.T}, store.Config{RefreshOnRead: true}))
	return must(heddle.Compile(graph, cfg))
}

type guardedSaver struct {
	*memory.DB
	t *testing.T
}

func (g guardedSaver) Commit(context.Context, checkpoint.Commit) error { return refuse(g.t, "Commit") }
func (g guardedSaver) Label(context.Context, string, map[string]string) error {
	return refuse(g.t, "Label")
}

type guardedStore struct {
	store.Backend
	t *testing.T
}

func (g guardedStore) Write(context.Context, store.Write) error { return refuse(g.t, "Write") }
func (g guardedStore) Touch(context.Context, []string) error    { return refuse(g.t, "Touch") }
func (g guardedStore) Clear(context.Context, store.Span) error  { return refuse(g.t, "Clear") }

func refuse(t *testing.T, method string) error {
	t.Errorf("%s was called by code that may only read", method)
	return errors.New("refused")
}

// start runs a thread, which may pause or fail.
func (w world) start(graph heddle.Definition, thread, input string, opts ...heddle.RunOption) *heddle.Thread[heddle.JSON] {
	w.Helper()
	th := w.old(graph).Thread(thread)
	_, err := th.Run(w.Context(), heddle.FromJSON([]byte(input)), opts...)
	if _, inNode := errors.AsType[*heddle.NodeError](err); err != nil && !inNode {
		w.Fatal(err)
	}
	return th
}

// wantReplay replays the thread "t", and looks for some texts in the description of the result.
func (w world) wantReplay(graph heddle.Definition, verdict deploy.Verdict, texts ...string) deploy.ReplayResult {
	w.Helper()
	result := must(deploy.Replay(w.Context(), w.guarded(graph), "t", deploy.ReplayOptions{}))
	if result.Verdict != verdict {
		w.Fatalf("want the verdict %q, got %s", verdict, result)
	}
	wantTexts(w.T, result.String(), texts...)
	return result
}

func wantTexts(t *testing.T, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Errorf("%q is missing from:\n%s", text, got)
		}
	}
}

// line returns the graph "g", whose nodes "a", "b" and so on run one after the other.
func line[S any](nodes ...func(context.Context, *S) error) *heddle.Builder[S] {
	b := heddle.New[S]("g")
	from := heddle.Start
	for i, node := range nodes {
		name := string(rune('a' + i))
		b.Node(name, node)
		b.Edge(from, name)
		from = name
	}
	return b
}

type note struct {
	Text string `json:"text"`
	At   string `json:"at"`
}

func write(text string) func(context.Context, *note) error {
	return func(_ context.Context, s *note) error {
		s.Text += text
		return nil
	}
}

// ask returns a node that asks the question "q", whose answer is a T.
func ask[T, S any](question any) func(context.Context, *S) error {
	return func(ctx context.Context, _ *S) error {
		_, err := heddle.Interrupt[T](ctx, "q", question)
		return err
	}
}
