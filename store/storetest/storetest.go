// Package storetest checks that a [store.Backend] keeps its contract.
package storetest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/store"
)

// Run tests a back end: on its own, and beneath a Store with and without
// encryption. It calls open once. The back end must be for this test alone,
// because Run deletes everything in it, and its clock must be within a few
// minutes of this process's.
func Run(t *testing.T, open func(t *testing.T) store.Backend) {
	t.Helper()
	backend := open(t)
	group := func(name string, cipher crypt.Cipher, cases []testCase) {
		t.Run(name, func(t *testing.T) {
			for _, c := range cases {
				t.Run(c.name, func(t *testing.T) {
					f := &fixture{T: t, ctx: t.Context(), backend: backend, cipher: cipher}
					f.ok(backend.Clear(f.ctx, everything()))
					f.Store = f.open(store.Config{})
					c.run(f)
				})
			}
		})
	}
	var common []testCase
	for _, cases := range [][]testCase{itemCases(), searchCases(), lifetimeCases(), semanticCases()} {
		common = append(common, cases...)
	}
	group("Backend", nil, backendCases())
	group("Plain", nil, common)
	group("Encrypted", newCipher(t, 1), append(common, encryptionCases()...))
}

type testCase struct {
	name string
	run  func(*fixture)
}

// fixture is one test's empty back end, with a Store on it.
type fixture struct {
	*testing.T
	Store   *store.Store
	ctx     context.Context
	backend store.Backend
	cipher  crypt.Cipher
}

func everything() store.Span { return store.Span{From: "\x00", To: "\xff"} }

// newCipher returns a cipher whose keys each repeat one of the given bytes.
func newCipher(t *testing.T, fills ...byte) crypt.Cipher {
	t.Helper()
	var keys [][]byte
	for _, fill := range fills {
		keys = append(keys, bytes.Repeat([]byte{fill}, 32))
	}
	cipher, err := crypt.AESGCM(keys...)
	if err != nil {
		t.Fatal(err)
	}
	return cipher
}

// open makes a Store with the group's cipher, if the config has none.
func (f *fixture) open(config store.Config) *store.Store {
	f.Helper()
	if config.Cipher == nil {
		config.Cipher = f.cipher
	}
	s, err := store.New(f.backend, config)
	f.ok(err)
	return s
}

func (f *fixture) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) fails(err, want error) {
	f.Helper()
	if !errors.Is(err, want) {
		f.Fatalf("got error %v, want %q", err, want)
	}
}

func (f *fixture) same(what string, got, want any) {
	f.Helper()
	if !reflect.DeepEqual(got, want) {
		f.Fatalf("%s:\n got %.300v\nwant %.300v", what, printable(got), printable(want))
	}
}

func printable(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		return err.Error()
	}
	return string(data)
}

// ns splits "a/b" into labels.
func ns(path string) []string {
	if path == "" {
		return nil
	}
	return strings.Split(path, "/")
}

func (f *fixture) put(namespace, key, value string, opts ...store.Option) {
	f.Helper()
	f.ok(f.Store.Put(f.ctx, ns(namespace), key, json.RawMessage(value), opts...))
}

// putExpiring stores an item with a TTL of a day, of which left remains.
func (f *fixture) putExpiring(namespace, key string, left time.Duration) {
	f.Helper()
	f.ok(f.Store.Import(f.ctx, store.Entry{Item: store.Item{
		Namespace: ns(namespace),
		Key:       key,
		Value:     json.RawMessage("1"),
		Created:   time.Unix(1, 0),
		TTL:       day,
		Expires:   time.Now().Add(left),
	}}))
}

func (f *fixture) get(namespace, key string) store.Item {
	f.Helper()
	item, err := f.Store.Get(f.ctx, ns(namespace), key)
	f.ok(err)
	return item
}

func (f *fixture) absent(namespace, key string) {
	f.Helper()
	_, err := f.Store.Get(f.ctx, ns(namespace), key)
	f.fails(err, store.ErrNotFound)
}

// finds checks a search's keys, given in order and joined by spaces.
func (f *fixture) finds(q store.Query, want string) []store.Item {
	f.Helper()
	items, err := f.Store.Search(f.ctx, q)
	f.ok(err)
	var keys []string
	for _, item := range items {
		keys = append(keys, item.Key)
	}
	f.same("search "+printable(q), strings.Join(keys, " "), want)
	return items
}

// lists checks a listing, given as in "a/b a/c".
func (f *fixture) lists(q store.NamespaceQuery, want string) {
	f.Helper()
	namespaces, err := f.Store.Namespaces(f.ctx, q)
	f.ok(err)
	var paths []string
	for _, namespace := range namespaces {
		paths = append(paths, strings.Join(namespace, "/"))
	}
	f.same("list "+printable(q), strings.Join(paths, " "), want)
}

func (f *fixture) export() []store.Entry {
	f.Helper()
	var entries []store.Entry
	for entry, err := range f.Store.Export(f.ctx, nil) {
		f.ok(err)
		entries = append(entries, entry)
	}
	return entries
}

// rows pages through a span of the back end.
func (f *fixture) rows(span store.Span, d store.Detail, limit int) []store.Row {
	f.Helper()
	var all []store.Row
	for span.From != "" {
		rows, next, err := f.backend.Scan(f.ctx, span, d, limit)
		f.ok(err)
		if len(rows) > limit || next != "" && next <= span.From {
			f.Fatalf("a scan from %q for %d rows returned %d, and %q as next", span.From, limit, len(rows), next)
		}
		all = append(all, rows...)
		span.From = next
	}
	return all
}

// parallel runs n calls at once, and fails if one does.
func (f *fixture) parallel(n int, call func(i int) error) {
	f.Helper()
	results := make(chan error)
	for i := range n {
		go func() { results <- call(i) }()
	}
	var errs []error
	for range n {
		errs = append(errs, <-results)
	}
	f.ok(errors.Join(errs...))
}

// number is a key that sorts as i does.
func number(i int) string { return strconv.Itoa(1000 + i)[1:] }
