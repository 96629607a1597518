package storagetest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/store"
)

type notes struct {
	Log  heddle.List[string] `json:"log"`
	Text string              `json:"text"`
	File heddle.Blob[[]byte] `json:"file"`
	Tag  string              `json:"tag" heddle:"index"`
}

// env is a database with a Store, as one process sees it.
type env struct {
	heddle.Config
	items store.Backend
}

func envOn(db checkpoint.Saver) env {
	items := db.(interface{ Store() store.Backend }).Store()
	return env{heddle.Config{Saver: db, Store: must(store.New(items, store.Config{})), Logger: slog.New(slog.DiscardHandler)}, items}
}

func inMemory() env { return envOn(memory.New()) }

func cipherOf(keys ...byte) crypt.Cipher {
	var ring [][]byte
	for _, key := range keys {
		ring = append(ring, bytes.Repeat([]byte{key}, 32))
	}
	return must(crypt.AESGCM(ring...))
}

// keyed encrypts the threads, and storeKeyed the Store.
func (e env) keyed(keys ...byte) env {
	e.Cipher = cipherOf(keys...)
	return e
}

func (e env) storeKeyed(keys ...byte) env {
	e.Store = must(store.New(e.items, store.Config{Cipher: cipherOf(keys...), AllowPlain: e.AllowPlain}))
	return e
}

func (e env) storage() *heddle.Storage { return must(heddle.NewStorage(e.Config)) }

func open[S any](e env, b *heddle.Builder[S], id string) *heddle.Thread[S] {
	return must(b.Compile(e.Config)).Thread(id)
}

func (e env) records(t *testing.T, id string) []checkpoint.Record {
	return must(e.Saver.Read(t.Context(), id, checkpoint.Span{To: checkpoint.Key{0xff}}, false, 0))
}

func (e env) rows(t *testing.T) (all []store.Row) {
	for span := (store.Span{From: "\x01", To: "\xff"}); span.From != ""; {
		rows, next, err := e.items.Scan(t.Context(), span, store.WithData, 100)
		noError(t, err)
		all, span.From = append(all, rows...), next
	}
	return all
}

func (e env) size(t *testing.T, id string) (n int) {
	for _, r := range e.records(t, id) {
		n += len(r.Data)
	}
	return n
}

// overwrite changes one record behind Heddle's back, or with nil data removes it.
func (e env) overwrite(t *testing.T, id string, r checkpoint.Record) {
	row := must(e.Saver.Get(t.Context(), id))
	c := checkpoint.Commit{Thread: id, If: row.Rev, Next: row.Rev, Seq: row.Seq, Drop: []checkpoint.Span{{From: r.Key, To: r.Key}}}
	c.Next[0]++
	if r.Data != nil {
		c.Put = []checkpoint.Record{r}
	}
	noError(t, e.Saver.Commit(t.Context(), c))
}

func (e env) verdict(t *testing.T, id string) heddle.Verdict {
	t.Helper()
	for verdict, err := range e.storage().Verify(t.Context(), heddle.ThreadQuery{IDs: []string{id}}) {
		noError(t, err)
		return verdict
	}
	t.Fatal("no verdict")
	return heddle.Verdict{}
}

func (e env) wantSound(t *testing.T, id string) {
	t.Helper()
	if v := e.verdict(t, id); len(v.Damage) > 0 || v.LastGood != must(e.storage().Thread(id).State(t.Context())).ID {
		t.Fatalf("the verdict is %+v", v)
	}
}

func (e env) wantThreads(t *testing.T, want string) {
	t.Helper()
	var ids []string
	for info, err := range e.storage().Threads(t.Context(), heddle.ThreadQuery{}) {
		noError(t, err)
		ids = append(ids, info.ID)
	}
	wantEqual(t, strings.Join(ids, " "), want)
}

// echo is a graph whose one node logs "ok".
func echo() *heddle.Builder[notes] {
	b := heddle.New[notes]("g")
	first(b, "reply", func(_ context.Context, s *notes) error { s.Log.Append("ok"); return nil })
	return b
}

// asking is a graph whose one node logs the answer to the state's text.
func asking() *heddle.Builder[notes] {
	b := heddle.New[notes]("g")
	first(b, "ask", ask)
	return b
}

func ask(ctx context.Context, s *notes) error {
	answer, err := heddle.Interrupt[string](ctx, "q", s.Text)
	s.Log.Append(answer)
	return err
}

func first[S any](b *heddle.Builder[S], name string, fn func(context.Context, *S) error) {
	b.Node(name, fn)
	b.Edge(heddle.Start, name)
}

func says(text string) func(*notes) { return func(s *notes) { s.Log.Append(text) } }

func talk(t *testing.T, thread *heddle.Thread[notes], turns ...string) {
	t.Helper()
	for _, turn := range turns {
		noError(t, errOf(thread.Run(t.Context(), says(turn), heddle.RequestKey(turn))))
	}
}

func logOf(s notes) string { return strings.Join(s.Log.Slice(), " ") }

// history returns the checkpoints, newest first.
func history[S any](t *testing.T, thread *heddle.Thread[S]) (all []heddle.Snapshot[S]) {
	t.Helper()
	for s, err := range thread.History(t.Context(), heddle.HistoryQuery{}) {
		noError(t, err)
		all = append(all, s)
	}
	return all
}

// tally counts what ran.
type tally struct {
	mu  sync.Mutex
	ran []string
}

func (c *tally) add(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ran = append(c.ran, name)
}

func (c *tally) String() string { return strings.Join(slices.Sorted(slices.Values(c.ran)), " ") }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errOf[T any](_ T, err error) error { return err }

func jsonOf(value any) string { return string(must(json.Marshal(value))) }

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantEqual[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

func wantError(t *testing.T, err, target error, phrases ...string) {
	t.Helper()
	if err == nil || target != nil && !errors.Is(err, target) {
		t.Fatalf("the error is %v, want %v %q", err, target, phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Fatalf("the error lacks %q: %v", phrase, err)
		}
	}
}
