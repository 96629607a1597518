package storetest_test

import (
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/store"
	"github.com/heddle/heddle/store/storetest"
)

func backendOf(db backendtest.DB) store.Backend {
	return db.(interface{ Store() store.Backend }).Store()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func connect(t testing.TB, url string) *store.Store {
	s, err := store.New(backendOf(backendtest.Connect(t, url)), store.Config{})
	must(t, err)
	return s
}

func increment(n *int) error { *n++; return nil }

func TestConformance(t *testing.T) {
	backendtest.Each(t, backendtest.All(), func(t *testing.T, b backendtest.Backend) {
		t.Parallel()
		storetest.Run(t, func(t *testing.T) store.Backend { return backendOf(b.Open(t)) })
	})
}

// The conformance suite stays below the sizes at which back ends work in batches.
func TestManyItemsThroughSeveralHandles(t *testing.T) {
	backendtest.Each(t, backendtest.Shared(), func(t *testing.T, b backendtest.Backend) {
		t.Parallel()
		const writers, each = 6, 100
		ctx, url := t.Context(), b.URL(t)
		handles := []*store.Store{connect(t, url), connect(t, url)}
		var wg sync.WaitGroup
		for w := range writers {
			wg.Go(func() {
				s := handles[w%2]
				for i := range each {
					item := store.Item{Namespace: []string{"many"}, Key: strconv.Itoa(w*each + i), Value: json.RawMessage("1"), TTL: time.Hour}
					if i%2 == 0 {
						item.Expires = time.Unix(1, 0)
					}
					err := s.Import(ctx, store.Entry{Item: item})
					if err == nil && i%20 == 0 {
						_, err = store.Update(ctx, s, []string{"one"}, "count", increment)
					}
					if err != nil {
						t.Error(err)
						return
					}
				}
			})
		}
		wg.Wait()
		s := handles[0].Refreshing(true)
		count, err := store.Get[int](ctx, s, []string{"one"}, "count")
		must(t, err)
		live, err := s.Search(ctx, store.Query{Prefix: []string{"many"}})
		must(t, err)
		swept, err := s.Sweep(ctx)
		must(t, err)
		must(t, s.DeleteAll(ctx, []string{"many"}))
		left, err := handles[1].Search(ctx, store.Query{})
		must(t, err)
		if count != 30 || len(live) != 300 || swept != 300 || len(left) != 1 {
			t.Errorf("counted to %d, found %d, swept %d and left %d; want 30, 300, 300 and 1", count, len(live), swept, len(left))
		}
	})
}

func TestLargeItemsComeInSeveralPages(t *testing.T) {
	backendtest.Each(t, []backendtest.Backend{backendtest.SQLite, backendtest.Redis}, func(t *testing.T, b backendtest.Backend) {
		ctx, backend := t.Context(), backendOf(b.Open(t))
		for _, path := range []string{"a", "b", "c"} {
			must(t, backend.Write(ctx, store.Write{Row: store.Row{Path: path, Rev: store.Rev{1}, Data: make([]byte, store.MaxValueBytes)}}))
		}
		first, next, err := backend.Scan(ctx, store.Span{From: "a", To: "z"}, store.WithData, 100)
		must(t, err)
		rest, _, err := backend.Scan(ctx, store.Span{From: next, To: "z"}, store.WithData, 100)
		must(t, err)
		if len(first) != 2 || len(rest) != 1 {
			t.Errorf("got pages of %d and %d rows, want 2 and 1", len(first), len(rest))
		}
	})
}

func TestUpdateWhoseReplyIsLostAppliesOnce(t *testing.T) {
	backends := []backendtest.Backend{backendtest.Postgres, backendtest.MySQL, backendtest.Redis}
	backendtest.Each(t, backends, func(t *testing.T, b backendtest.Backend) {
		ctx, home, direct := t.Context(), []string{"home"}, b.URL(t)
		u, err := url.Parse(direct)
		must(t, err)
		var loseReply atomic.Bool
		u.Host = lossyProxy(t, u.Host, &loseReply)
		s := connect(t, u.String())
		// These leave the statements described, so the next exchange is the write itself.
		for range 2 {
			_, err = store.Update(ctx, s, home, "k", increment)
			must(t, err)
		}
		calls := 0
		_, err = store.Update(ctx, s, home, "k", func(n *int) error {
			calls++
			loseReply.Store(calls == 1)
			return increment(n)
		})
		if err == nil || errors.Is(err, store.ErrConflict) || calls != 1 {
			t.Errorf("got %v after %d calls, want the connection's error after one", err, calls)
		}
		if n, err := store.Get[int](ctx, connect(t, direct), home, "k"); n != 3 {
			t.Errorf("got %d, %v; want 3", n, err)
		}
	})
}

// lossyProxy forwards to a server. When lose is set, it closes the connection
// in place of passing on the next reply.
func lossyProxy(t *testing.T, address string, lose *atomic.Bool) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	var wg sync.WaitGroup
	t.Cleanup(func() { _ = listener.Close(); wg.Wait() })
	wg.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("tcp", address)
			if err != nil {
				t.Error(errors.Join(err, client.Close()))
				return
			}
			wg.Go(func() { _, _ = io.Copy(server, client); _ = server.Close() })
			wg.Go(func() { _, _ = io.Copy(lossyWriter{client, lose}, server); _ = client.Close() })
		}
	})
	return listener.Addr().String()
}

type lossyWriter struct {
	to   io.Writer
	lose *atomic.Bool
}

func (w lossyWriter) Write(p []byte) (int, error) {
	if w.lose.Swap(false) {
		return 0, io.ErrClosedPipe
	}
	return w.to.Write(p)
}

func BenchmarkStore(b *testing.B) {
	const items = 2000
	home, value := []string{"home"}, json.RawMessage(`{"n":1,"text":"`+strings.Repeat("x", 200)+`"}`)
	for _, backend := range backendtest.All() {
		b.Run(string(backend), func(b *testing.B) {
			ctx, s := b.Context(), connect(b, backend.URL(b))
			for i := range items {
				must(b, s.Put(ctx, home, strconv.Itoa(i), value))
			}
			run := func(name string, call func() error) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						must(b, call())
					}
				})
			}
			run("Put", func() error { return s.Put(ctx, home, "0", value) })
			run("Get", func() error { _, err := s.Get(ctx, home, "0"); return err })
			run("Filter2000", func() error { _, err := s.Search(ctx, store.Query{Filter: store.Filter{"n": 2}}); return err })
		})
	}
}
