package client_test

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"log"
	"log/slog"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/client"
	"github.com/heddle/heddle/server"
)

const apiKey = "a-long-random-key"

// serverURL is that of the server which the tests and examples share.
var serverURL string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "heddle")
	if err != nil {
		log.Fatal(err)
	}
	shared, err := serve(dir, servedGraphs()...)
	if err != nil {
		log.Fatal(err)
	}
	serverURL = shared.web.URL
	code := m.Run()
	if err := errors.Join(shared.stop(), os.RemoveAll(dir)); err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

// served is a Heddle server in this process.
type served struct {
	db     *sqlite.DB
	server *server.Server
	web    *httptest.Server
}

func serve(dir string, graphs ...heddle.Definition) (*served, error) {
	ctx := context.Background()
	db, err := sqlite.Open(ctx, filepath.Join(dir, "heddle.db"), sqlite.Config{})
	if err != nil {
		return nil, err
	}
	srv, err := server.New(ctx, server.Config{
		Graphs:       graphs,
		Runtime:      heddle.Config{Saver: db, Logger: slog.New(slog.DiscardHandler)},
		Authenticate: server.APIKeys(server.APIKey{Owner: "tests", Key: apiKey}),
	})
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &served{db: db, server: srv, web: httptest.NewServer(srv)}, nil
}

// stop cuts off the nodes that still run, and leaves their runs to the next server.
func (s *served) stop() error {
	err := s.server.Shutdown(ended())
	if errors.Is(err, context.Canceled) {
		err = nil
	}
	s.web.Close()
	return errors.Join(err, s.db.Close())
}

func ended() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

// begin makes a test parallel, and returns a context that ends if it hangs.
func begin(t *testing.T) context.Context {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 90*time.Second)
	t.Cleanup(cancel)
	return ctx
}

func connect[S any](t *testing.T, url, graph string) *client.Graph[S] {
	t.Helper()
	g, err := client.New[S](graph, client.Config{URL: url, APIKey: apiKey})
	must(t, err)
	return g
}

func newThread[S any](t *testing.T, url, graph string) *client.Thread[S] {
	t.Helper()
	return connect[S](t, url, graph).Thread(uuid.NewString())
}

// around returns a graph whose only node is a function.
func around[S any](node func(context.Context, *S) error, opts ...heddle.NodeOption) *heddle.Builder[S] {
	b := heddle.New[S]("parent")
	b.Node("remote", node, opts...)
	b.Edge(heddle.Start, "remote")
	return b
}

// local returns a new thread of a graph that runs in this process.
func local[S any](t *testing.T, b *heddle.Builder[S]) *heddle.Thread[S] {
	t.Helper()
	g, err := b.Compile(heddle.Config{Saver: memory.New(), Strict: true})
	must(t, err)
	return g.Thread(uuid.NewString())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func asJSON(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	must(t, err)
	return string(data)
}

func wantJSON(t *testing.T, what string, got any, want string) {
	t.Helper()
	equal(t, what, asJSON(t, got), want)
}

// wantError checks an error's text and, unless kind is nil, what it wraps.
func wantError(t *testing.T, err, kind error, saying string) {
	t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) || !strings.Contains(err.Error(), saying) {
		t.Fatalf("got the error %v, want %v saying %q", err, kind, saying)
	}
}

func wantRunError(t *testing.T, err error, saying string) (kind string) {
	t.Helper()
	failure, ok := errors.AsType[*client.RunError](err)
	if !ok || !strings.Contains(failure.Message, saying) {
		t.Fatalf("got the error %v, want a RunError saying %q", err, saying)
	}
	return failure.Kind
}

func wantLog(t *testing.T, res heddle.Result[Logged], status heddle.Status, log string) {
	t.Helper()
	equal(t, "the log", strings.Join(res.Values.Log.Slice(), " "), log)
	equal(t, "the status", res.Status, status)
}

func collect[T any](t *testing.T, all iter.Seq2[T, error]) (items []T) {
	t.Helper()
	for item, err := range all {
		must(t, err)
		items = append(items, item)
	}
	return items
}

func lastError[T any](all iter.Seq2[T, error]) (last error) {
	for _, err := range all {
		last = err
	}
	return last
}

func ofKind[S any](events []heddle.Event[S], kind heddle.EventKind) []heddle.Event[S] {
	return slices.DeleteFunc(slices.Clone(events), func(e heddle.Event[S]) bool { return e.Kind != kind })
}

// spoken returns the text of some events' tokens, with a "|" where a reply ends.
func spoken[S any](events []heddle.Event[S]) string {
	var text strings.Builder
	for _, e := range ofKind(events, heddle.EventToken) {
		chunk := e.Data.(chat.Chunk)
		text.WriteString(chunk.Text)
		if chunk.Last {
			text.WriteString("|")
		}
	}
	return text.String()
}

// emitted returns the data of some events' custom ones.
func emitted[S any](events []heddle.Event[S]) (data []any) {
	for _, e := range ofKind(events, heddle.EventCustom) {
		data = append(data, e.Data)
	}
	return data
}

func transcript(messages chat.Messages) string {
	var lines []string
	for _, m := range messages.All() {
		lines = append(lines, m.Text())
	}
	return strings.Join(lines, "|")
}

func item(name string) func(*Logged) { return func(s *Logged) { s.Item = name } }

func say(text string) func(*Chat) { return func(s *Chat) { s.Messages.Append(chat.User(text)) } }
