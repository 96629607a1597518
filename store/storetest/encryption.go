package storetest

import (
	"bytes"
	"errors"
	"strings"
	"time"

	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/store"
)

func encryptionCases() []testCase {
	return []testCase{
		{"NothingInClear", nothingInClear},
		{"MovedValue", movedValue},
		{"PlainValue", plainValue},
		{"Rekey", rekey},
	}
}

func (f *fixture) openPlain(config store.Config) *store.Store {
	f.Helper()
	s, err := store.New(f.backend, config)
	f.ok(err)
	return s
}

// wantEncrypted checks that the one stored item shows neither "tea-marker" nor its vector.
func (f *fixture) wantEncrypted() {
	f.Helper()
	row := f.rows(everything(), store.WithVectors, 10)[0]
	const vector = "\x00\x00\x80\x3f\x00\x00\x00\x00"
	if bytes.Contains(row.Data, []byte("marker")) || len(row.Vectors) == 0 || bytes.Contains(row.Vectors, []byte(vector)) {
		f.Fatalf("the row is not encrypted: %q %q", row.Data, row.Vectors)
	}
	if index, ok := f.backend.(store.VectorIndex); ok {
		_, _, err := index.Nearest(f.ctx, everything(), []float32{1, 0, 0}, 1)
		f.fails(err, errors.ErrUnsupported)
	}
}

func nothingInClear(f *fixture) {
	f.Store = f.open(store.Config{Embedder: &words{}})
	f.put("a", "k", `{"marker":"tea-marker"}`, store.Embed("marker"))
	f.wantEncrypted()
	f.finds(store.Query{Text: "tea"}, "k")
	for _, s := range []*store.Store{f.openPlain(store.Config{}), f.open(store.Config{Cipher: newCipher(f.T, 2)})} {
		_, err := s.Get(f.ctx, ns("a"), "k")
		f.fails(err, crypt.ErrKey)
	}
}

func movedValue(f *fixture) {
	f.put("ann", "1", `"secret"`)
	f.put("ann", "2", `"mine"`)
	f.put("bob", "1", `"mine"`)
	f.put("cy", "1", `"whole"`)
	rows := f.rows(everything(), store.WithVectors, 10)
	for _, row := range rows[1:3] {
		row.Data = rows[0].Data
		f.ok(f.backend.Write(f.ctx, store.Write{Row: row}))
	}
	_, err := f.Store.Get(f.ctx, ns("ann"), "2")
	f.fails(err, store.ErrDamaged)
	_, err = f.Store.Search(f.ctx, store.Query{Prefix: ns("bob")})
	f.fails(err, store.ErrDamaged)
	if !strings.Contains(err.Error(), `"1" in ["bob"]`) {
		f.Fatalf("the error does not name the item: %v", err)
	}
	var damaged []bool
	for _, err := range f.Store.All(f.ctx, nil) {
		damaged = append(damaged, errors.Is(err, store.ErrDamaged))
	}
	f.same("damage met on a walk", damaged, []bool{false, true, true, false})
}

func plainValue(f *fixture) {
	f.ok(store.Put(f.ctx, f.openPlain(store.Config{Embedder: &words{}}), ns("a"), "k", "tea-marker"))
	_, err := f.Store.Get(f.ctx, ns("a"), "k")
	f.fails(err, store.ErrDamaged)
	_, err = f.Store.Rekey(f.ctx)
	f.fails(err, store.ErrDamaged)

	_, err = f.open(store.Config{AllowPlain: true}).Rekey(f.ctx)
	f.ok(err)
	f.wantEncrypted()
	f.same("value", string(f.get("a", "k").Value), `"tea-marker"`)
}

func rekey(f *fixture) {
	f.Store = f.open(store.Config{Embedder: &words{}})
	f.put("a", "embedded", `"tea"`)
	f.putExpiring("a", "expiring", time.Hour)
	f.put(store.Reserved, "own", "1")
	before := f.export()
	f.put("count", "k", "0", store.Embed())

	both := f.open(store.Config{Cipher: newCipher(f.T, 2, 1)})
	f.parallel(7, func(i int) error {
		if i%2 == 1 {
			_, err := both.Rekey(f.ctx)
			return err
		}
		_, err := store.Update(f.ctx, both, ns("count"), "k", func(n *int) error { *n++; return nil })
		return err
	})
	n, err := both.Rekey(f.ctx)
	f.ok(err)
	f.same("resealed items", n, 4)

	f.Store = f.open(store.Config{Cipher: newCipher(f.T, 2), Embedder: &words{}})
	f.same("count", string(f.get("count", "k").Value), "4")
	f.ok(f.Store.Delete(f.ctx, ns("count"), "k"))
	f.same("entries", f.export(), before)
	f.finds(store.Query{Text: "tea"}, "embedded")
}
