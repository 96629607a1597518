package formats

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/store"
)

const century = 100 * 365 * 24 * time.Hour

type highest int

func (h highest) Reduce(other highest) highest { return max(h, other) }

// order has a field of each kind.
type order struct {
	Mode     string                  `json:"mode" heddle:"index"`
	Log      heddle.List[string]     `json:"log"`
	Messages chat.Messages           `json:"messages"`
	Cents    heddle.Sum[int]         `json:"cents"`
	Stock    heddle.Map[int]         `json:"stock"`
	Profile  heddle.Object           `json:"profile"`
	Tags     heddle.Value[[]string]  `json:"tags"`
	Largest  heddle.Reduced[highest] `json:"largest"`
	Scan     heddle.Blob[[]byte]     `json:"scan"`
	Note     string                  `json:"note"`
}

type review struct {
	Mode  string              `json:"mode"`
	Log   heddle.List[string] `json:"log"`
	Calls heddle.Sum[int]     `json:"calls"`
}

// shop is the fixtures' graph, and a record of the work that it does.
type shop struct {
	// stop, if set, ends the process's part in a run, in the middle of its fan-out.
	stop func(ctx context.Context) error

	mu   sync.Mutex
	work []string
}

func (s *shop) did(what string) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.work = append(s.work, what)
	return what, nil
}

// takeWork returns what has been done since the last call.
func (s *shop) takeWork() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	work := strings.Join(slices.Sorted(slices.Values(s.work)), " ")
	s.work = nil
	return work
}

func (s *shop) effect(what string) func(context.Context, string) (string, error) {
	return func(context.Context, string) (string, error) { return s.did(what) }
}

func (s *shop) graph() *heddle.Builder[order] {
	b := heddle.New[order]("shop")
	pick := heddle.Worker(b, "pick", s.pick)
	b.Node("take", func(ctx context.Context, o *order) error {
		if _, err := heddle.OncePerThread(ctx, "welcome", s.effect("welcome")); err != nil {
			return err
		}
		o.Log.Append("take")
		o.Tags.Set([]string{"gift", o.Mode})
		o.Profile.Merge(map[string]any{"address": map[string]any{"city": "Tromsø"}, "old": nil})
		call := chat.ToolCall{ID: "call_1", Name: "price", Args: []byte(`{"item":"lamp"}`)}
		o.Messages.Append(chat.User("A lamp, please.", chat.Image("image/png", []byte{1, 2})), chat.Assistant("", call), chat.ToolResult(call, "45"))
		if err := pick.Send(ctx, 1); err != nil {
			return err
		}
		return pick.Send(ctx, 2)
	}, heddle.MayGoto("pick"))
	b.Node("label", func(_ context.Context, o *order) error { o.Log.Append("label"); return nil })
	heddle.Subgraph(b, "review", s.review(), heddle.PerThread())
	b.Node("ship", func(_ context.Context, o *order) error { o.Log.Append("ship"); return nil })
	b.Edge(heddle.Start, "take")
	b.Edge("take", "label")
	b.Edge("pick", "review")
	b.Join([]string{"label", "review"}, "ship")
	return b
}

func (s *shop) pick(ctx context.Context, o *order, n int) error {
	if n == 2 && s.stop != nil {
		return s.stop(ctx)
	}
	name, err := s.did(fmt.Sprint("pick", n))
	o.Log.Append(name)
	o.Cents.Add(100 * n)
	o.Stock.Put(name, n)
	o.Largest.Add(highest(n))
	return err
}

func (s *shop) review() *heddle.Builder[review] {
	b := heddle.New[review]("review")
	b.Node("check", func(ctx context.Context, r *review) error {
		answer, err := heddle.Once(ctx, "charge", s.effect("charge"))
		switch {
		case err != nil:
		case r.Mode == "ask":
			answer, err = heddle.InterruptWithin(ctx, "approve", "Ship it?", century, "no")
		case r.Mode == "sleep":
			err = heddle.Sleep(ctx, "cool off", 3*time.Second)
		}
		r.Calls.Add(1)
		r.Log.Append(fmt.Sprint(answer, r.Calls.Get()))
		return err
	})
	b.Edge(heddle.Start, "check")
	return b
}

type database interface {
	checkpoint.Saver
	Store() store.Backend
}

// letters embeds a text as its counts of three letters.
type letters struct{}

func (letters) Embed(_ context.Context, texts []string) (vectors [][]float32, _ error) {
	for _, text := range texts {
		vectors = append(vectors, []float32{float32(strings.Count(text, "a")), float32(strings.Count(text, "e")), float32(strings.Count(text, "o"))})
	}
	return vectors, nil
}

// secrecies start the names of threads and items, and say how they were written.
var secrecies = []string{"clear", "sealed"}

// configOn returns the settings for one secrecy, or for "mixed", which reads both.
func configOn(db database, secrecy string) heddle.Config {
	var cipher crypt.Cipher
	if secrecy != "clear" {
		cipher = must(crypt.AESGCM(bytes.Repeat([]byte{1}, 32)))
	}
	mixed := secrecy == "mixed"
	items := must(store.New(db.Store(), store.Config{Embedder: letters{}, Fields: []string{"text"}, Cipher: cipher, AllowPlain: mixed}))
	return heddle.Config{Saver: db, Store: items, Cipher: cipher, AllowPlain: mixed, Logger: slog.New(slog.DiscardHandler)}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
