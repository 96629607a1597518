package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle/crypt"
)

// FuzzRow reads any bytes as a row's path, data and vectors, and as the payload
// behind a true checksum or seal.
func FuzzRow(f *testing.F) {
	cipher, err := crypt.AESGCM(bytes.Repeat([]byte{7}, 32))
	if err != nil {
		f.Fatal(err)
	}
	stores := []*Store{{}, {config: Config{Cipher: cipher}}}
	const path = "a\x00b\x01\x01\x00\x00k"
	f.Add(path, []byte("{\"fields\":[\"a[*].b\"]}\n{\"a\":[{\"b\":1}]}"), encodeVectors([][]float32{{1, 0}, {0, 1}}))
	f.Add("\xfe\x00\x01\x00\x00", []byte("null\n"), []byte("\xff\xff\xff\xff\x00"))
	for _, s := range stores {
		w, err := s.seal(path, Entry{Item: Item{Value: []byte("1")}, Vectors: [][]float32{{1}}})
		if _, unread := s.openEntry(w.Row); errors.Join(err, unread) != nil {
			f.Fatal(err, unread)
		}
		f.Add(path, w.Data, w.Vectors)
	}
	f.Fuzz(func(t *testing.T, path string, data, vectors []byte) {
		for _, s := range stores {
			forged := Row{Path: path}
			forged.Data, _ = s.wrap(data, valuePlace(path))
			forged.Vectors, _ = s.wrap(vectors, vectorsPlace(path))
			for _, row := range []Row{{Path: path, Data: data, Vectors: vectors}, forged} {
				entry, err := s.openEntry(row)
				if err != nil && !errors.Is(err, ErrDamaged) && !errors.Is(err, crypt.ErrKey) {
					t.Fatalf("the error is %v", err)
				}
				if err == nil {
					_, _ = s.texts(entry) // as Reindex does; it may refuse, but not panic
				}
			}
		}
	})
}

// FuzzFilter wants any filter to be refused as invalid or to work on any value,
// and comparisons to agree with each other.
func FuzzFilter(f *testing.F) {
	f.Add(`{"n":{"$gt":1e999999999999999999999,"$ne":null},"o":{"a":{}},"l":[1]}`, `{"n":9007199254740993,"o":{"a":{}},"l":[1.0]}`)
	f.Add(`-0.0e-0`, `0`)
	f.Add(`1e-9223372036854775808`, `0.1E+2305843009213693951`)
	f.Add(`"a\u0000"`, `"\ud800"`)
	f.Add(strings.Repeat(`{"a":`, 40)+"1"+strings.Repeat("}", 40), `{"$or":[]}`)
	f.Fuzz(func(t *testing.T, a, b string) {
		if !json.Valid([]byte(a)) || !json.Valid([]byte(b)) {
			return
		}
		x, _ := decodeExact([]byte(a))
		y, _ := decodeExact([]byte(b))
		matches := func(filter Filter, value any) bool {
			holds, err := filter.compile()
			if err != nil && !errors.Is(err, ErrInvalid) {
				t.Fatalf("the error is %v", err)
			}
			return err == nil && (holds == nil || holds(value))
		}
		var filter Filter
		if json.Unmarshal([]byte(a), &filter) == nil {
			matches(filter, y)
		}
		if len(a)+len(b) > maxFilterBytes/8 { // escapes could take it past the limit
			return
		}
		is := func(value any, operator string, operand any) bool { return matches(Filter{operator: operand}, value) }
		if !is(x, "$eq", x) || is(x, "$eq", y) != is(y, "$eq", x) || is(x, "$eq", y) == is(x, "$ne", y) ||
			is(x, "$lt", y) != is(y, "$gt", x) || is(x, "$lt", y) && is(x, "$gte", y) {
			t.Fatalf("the comparisons of %s and %s disagree", a, b)
		}
	})
}

// FuzzNames wants each namespace and key to be refused, or to come back from its path.
func FuzzNames(f *testing.F) {
	f.Add("users/a\x00\x01", "\x00k")
	f.Add(Reserved+"/"+Reserved, "\xfe")
	f.Fuzz(func(t *testing.T, labels, key string) {
		s, namespace := new(Store), strings.Split(labels, "/")
		path, err := s.path(namespace, key)
		if errors.Is(err, ErrInvalid) {
			return
		}
		gotNamespace, gotKey, unread := s.name(path)
		if errors.Join(err, unread) != nil || !slices.Equal(gotNamespace, namespace) || gotKey != key || len(path) > MaxPathBytes {
			t.Fatalf("%q %q came back as %q %q: %v, %v", namespace, key, gotNamespace, gotKey, err, unread)
		}
	})
}
