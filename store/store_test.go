package store_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/store"
)

var (
	home = []string{"home"}
	one  = json.RawMessage("1")
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, backend store.Backend, config store.Config) *store.Store {
	t.Helper()
	s, err := store.New(backend, config)
	must(t, err)
	return s
}

func errOf[T any](_ T, err error) error { return err }

type embedFunc func(texts []string) ([][]float32, error)

func (f embedFunc) Embed(_ context.Context, texts []string) ([][]float32, error) { return f(texts) }

func TestBadInputIsRefused(t *testing.T) {
	ctx, backend := t.Context(), memory.New().Store()
	s := open(t, backend, store.Config{Embedder: topics{}})
	many := make([]int, 65)
	for i := range many {
		many[i] = i
	}
	item := store.Item{Namespace: home, Key: "k", Value: one}
	late, endless := item, item
	late.Created, endless.Expires = time.Date(3000, 1, 1, 0, 0, 0, 0, time.UTC), time.Now()
	for want, err := range map[string]error{
		"at least one label":   s.Put(ctx, nil, "k", one),
		"each label":           s.Put(ctx, []string{"a", ""}, "k", one),
		"UTF-8 text":           s.Put(ctx, []string{"\xff"}, "k", one),
		"the key must":         s.Put(ctx, home, "", one),
		"the limit is 32":      s.Put(ctx, strings.Split(strings.Repeat("a", 33), ""), "k", one),
		"the limit is 1024":    s.Put(ctx, home, strings.Repeat("k", 1<<20), one),
		"not JSON":             s.Put(ctx, home, "k", nil),
		"nests deeper":         s.Put(ctx, home, "k", []byte(strings.Repeat("[", 10_001)+strings.Repeat("]", 10_001))),
		"base64":               s.Put(ctx, home, "k", []byte("\"\xff\"")),
		"the limit is 4194304": store.Put(ctx, s, home, "k", strings.Repeat("x", store.MaxValueBytes)),
		"NaN":                  store.Put(ctx, s, home, "k", math.NaN()),
		"the TTL is -1s":       s.Put(ctx, home, "k", one, store.TTL(-time.Second)),
		`the field "a["`:       s.Put(ctx, home, "k", one, store.Embed("a[")),
		"more than 64 texts":   store.Put(ctx, s, home, "k", many, store.Embed("$[*]")),
		"the offset and":       errOf(s.Search(ctx, store.Query{Limit: -1})),
		"page with Offset":     errOf(s.Search(ctx, store.Query{Text: "a", After: &item})),
		"the text takes":       errOf(s.Search(ctx, store.Query{Text: strings.Repeat("a", 1<<17)})),
		"the depth":            errOf(s.Namespaces(ctx, store.NamespaceQuery{MaxDepth: -1})),
		"no Cipher":            errOf(s.Rekey(ctx)),
		"1970 and 2250":        s.Import(ctx, store.Entry{Item: late}),
		"Expires but no TTL":   s.Import(ctx, store.Entry{Item: endless}),
		"both 1 and 2":         s.Import(ctx, store.Entry{Item: item, Vectors: [][]float32{{1}, {1, 2}}}),
		"Config.TTL":           errOf(store.New(backend, store.Config{TTL: math.MaxInt64})),
		"Config.Fields":        errOf(store.New(backend, store.Config{Fields: []string{""}})),
		"Config.ScanLimit":     errOf(store.New(backend, store.Config{ScanLimit: -1})),
	} {
		if !errors.Is(err, store.ErrInvalid) || !strings.Contains(err.Error(), want) || len(err.Error()) > 500 {
			t.Errorf("got %.600v, want a short ErrInvalid with %q", err, want)
		}
	}
	for entry, err := range s.Export(ctx, nil) {
		t.Errorf("a refused call wrote %q: %v", entry.Key, err)
	}
}

func TestBadEmbedderWritesNothing(t *testing.T) {
	for want, vectors := range map[string][][]float32{
		"0 vectors for 2 texts": nil,
		"both 1 and 2":          {{1}, {1, 2}},
		"0 dimensions":          {{}, {}},
		"8193 dimensions":       {make([]float32, 8193), {1}},
		"finite":                {{1}, {float32(math.NaN())}},
	} {
		s := open(t, memory.New().Store(), store.Config{Embedder: embedFunc(func([]string) ([][]float32, error) { return vectors, nil })})
		err := store.Put(t.Context(), s, home, "k", []string{"a", "b"}, store.Embed("$[*]"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if _, err := s.Get(t.Context(), home, "k"); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("%s: the item was written: %v", want, err)
		}
	}
}

func TestWithoutEmbedder(t *testing.T) {
	ctx, backend := t.Context(), memory.New().Store()
	with, without := open(t, backend, store.Config{Embedder: topics{}}), open(t, backend, store.Config{})
	must(t, store.Put(ctx, with, home, "k", Note{Text: "tea"}, store.Embed("text")))
	must(t, errOf(store.Update(ctx, without, home, "k", func(n *Note) error { n.Stars++; return nil })))
	for i, err := range []error{
		errOf(store.Update(ctx, without, home, "k", func(n *Note) error { n.Text = "dog"; return nil })),
		without.Put(ctx, home, "k", one, store.Embed("text")),
		errOf(without.Search(ctx, store.Query{Text: "tea"})),
		errOf(without.Reindex(ctx, nil)),
	} {
		if !errors.Is(err, store.ErrNoEmbedder) {
			t.Errorf("call %d: got %v", i, err)
		}
	}
	found, err := store.Search[Note](ctx, with, store.Query{Text: "tea"})
	if err != nil || len(found) != 1 || found[0].Value != (Note{"tea", 1}) || found[0].Score != 1 {
		t.Errorf("got %+v, %v", found, err)
	}
}

func TestValueOfAnotherTypeIsNamedAndKept(t *testing.T) {
	ctx, s := t.Context(), open(t, memory.New().Store(), store.Config{})
	must(t, s.Put(ctx, home, "k", one))
	for _, err := range []error{
		errOf(store.Update(ctx, s, home, "k", func(*Note) error { return nil })),
		errOf(store.Get[Note](ctx, s, home, "k")),
		errOf(store.Search[Note](ctx, s, store.Query{})),
	} {
		if err == nil || !strings.Contains(err.Error(), `"k" in ["home"]: the value does not fit store_test.Note`) {
			t.Errorf("got %v", err)
		}
	}
}

func TestLifetimeEndsOnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, memory.New().Store(), store.Config{TTL: time.Hour, RefreshOnRead: true})
		must(t, s.Put(t.Context(), home, "k", one))
		for range 3 {
			time.Sleep(time.Hour - time.Millisecond)
			must(t, errOf(s.Get(t.Context(), home, "k")))
		}
		time.Sleep(time.Hour)
		if _, err := s.Get(t.Context(), home, "k"); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("got %v", err)
		}
	})
}

func TestUpdateGivesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, memory.New().Store(), store.Config{})
		calls := 0
		_, err := store.Update(t.Context(), s, home, "k", func(*int) error {
			calls++
			return s.Put(t.Context(), home, "k", one)
		})
		if !errors.Is(err, store.ErrConflict) || calls != 100 {
			t.Errorf("got %v after %d calls", err, calls)
		}
	})
}

func TestEveryChangedByteIsNoticed(t *testing.T) {
	ctx := t.Context()
	for _, cipher := range []crypt.Cipher{nil, testCipher(t)} {
		backend := memory.New().Store()
		s := open(t, backend, store.Config{Cipher: cipher, Embedder: topics{}})
		must(t, store.Put(ctx, s, home, "k", "tea"))
		row, err := backend.Get(ctx, "home\x00\x00k", store.WithVectors)
		must(t, err)
		for _, part := range []*[]byte{&row.Data, &row.Vectors} {
			whole := *part
			for i := range whole {
				flipped := append([]byte{}, whole...)
				flipped[i] ^= 4
				for _, *part = range [][]byte{flipped, whole[:max(i, 1)]} {
					must(t, backend.Write(ctx, store.Write{Row: row}))
					_, err := s.Search(ctx, store.Query{Text: "tea"})
					if !errors.Is(err, store.ErrDamaged) && !errors.Is(err, crypt.ErrKey) {
						t.Fatalf("%q: got %v", *part, err)
					}
				}
			}
			*part = whole
		}
	}
}

func testCipher(t testing.TB) crypt.Cipher {
	cipher, err := crypt.AESGCM([]byte(strings.Repeat("k", 32)))
	must(t, err)
	return cipher
}

// Databases hold these bytes, so they must stay readable.
func TestStoredFormat(t *testing.T) {
	const path = "users\x00a\x01\x01n\x00\x00key"
	for _, c := range []struct {
		cipher        crypt.Cipher
		data, vectors string
	}{
		{
			nil,
			"\x01\x96\x93X\xb0{\"fields\":[\"t\"]}\n{\"t\":\"tea\"}",
			"\x01F\x17\x00\xca\x02\x00\x00\x00\x00\x00\x80?\x00\x00\x00\x00",
		},
		{
			testCipher(t),
			"\x02\xb9?\xf5G\xcf\xdb\x14}z\xf0x\x9a\xb9\x06\xc4\xc0\x9b\x19f\xfdV\x02\xa8$\x16r\x17s\x9f\x18MMhK\x96\x1eA\x9f\xafa\xc8\xcc4\x97\xa7%\a\xb7,75\xfc\x91\x03s\xa3{\xb2\x14M",
			"\x02\xb9?\xf5G\x91B\xea\x1b\xb7\xc0I8N>\x124\xd4\xc7-1\x99\x8f0*\x91UsdE\\%\xe3|]\xc0 \xb5\x8f+qh\xff\xbf\a",
		},
	} {
		backend := memory.New().Store()
		must(t, backend.Write(t.Context(), store.Write{Row: store.Row{Path: path, Rev: store.Rev{1}, Data: []byte(c.data), Vectors: []byte(c.vectors)}}))
		var got string
		for e, err := range open(t, backend, store.Config{Cipher: c.cipher}).Export(t.Context(), nil) {
			must(t, err)
			got += fmt.Sprintf("%q %s %s %q %v", e.Namespace, e.Key, e.Value, e.Fields, e.Vectors)
		}
		if want := `["users" "a\x00n"] key {"t":"tea"} ["t"] [[1 0]]`; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
