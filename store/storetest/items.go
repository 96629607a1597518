package storetest

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/heddle/heddle/store"
)

func itemCases() []testCase {
	return []testCase{
		{"PutGetDelete", putGetDelete},
		{"ValuesAreExact", valuesAreExact},
		{"NamesAreLiteral", namesAreLiteral},
		{"UpdateLosesNothing", updateLosesNothing},
		{"UpdateSeesOtherWriters", updateSeesOtherWriters},
		{"DeleteAll", deleteAll},
		{"Reserved", reserved},
		{"Sub", sub},
		{"ExportImport", exportImport},
	}
}

func putGetDelete(f *fixture) {
	f.absent("a/b", "k")
	f.put("a/b", "k", `{"a":1}`)
	first := f.get("a/b", "k")
	f.same("item", first, store.Item{
		Namespace: ns("a/b"), Key: "k", Value: json.RawMessage(`{"a":1}`), Created: first.Created, Updated: first.Created,
	})
	f.expiresIn(first.Created, 0)
	f.absent("a", "k")

	first.Value[1] = '!'
	f.same("value after the caller changed its copy", string(f.get("a/b", "k").Value), `{"a":1}`)

	first.Value = json.RawMessage("1")
	first.Created = time.Unix(1, 0).UTC()
	first.Updated = time.Unix(2, 0)
	f.ok(f.Store.Import(f.ctx, store.Entry{Item: first}))
	f.put("a/b", "k", `{"b":2}`)
	second := f.get("a/b", "k")
	f.same("value", string(second.Value), `{"b":2}`)
	f.same("creation time", second.Created, first.Created)
	f.expiresIn(second.Updated, 0)

	for range 2 {
		f.ok(f.Store.Delete(f.ctx, ns("a/b"), "k"))
		f.absent("a/b", "k")
	}
	f.lists(store.NamespaceQuery{}, "")
}

func valuesAreExact(f *fixture) {
	for i, value := range []string{`9007199254740993`, `1.10`, `null`, `""`, "{ \"b\":1,\n\"a\":[] }", `"<é😀>"`} {
		f.put("raw", number(i), value)
		f.same("value", string(f.get("raw", number(i)).Value), value)
	}
	for key, text := range map[string]string{"nul": "a\x00b", "escape": `a\u0000b`} {
		value := map[string]string{text: text}
		f.ok(store.Put(f.ctx, f.Store, ns("text"), key, value))
		got, err := store.Get[map[string]string](f.ctx, f.Store, ns("text"), key)
		f.ok(err)
		f.same("value", got, value)
	}
	f.finds(store.Query{Filter: store.Filter{"a\x00b": "a\x00b"}}, "nul")
	f.finds(store.Query{Filter: store.Filter{`a\u0000b`: `a\u0000b`}}, "escape")
}

func namesAreLiteral(f *fixture) {
	namespaces := [][]string{
		{"users", "ann"}, {"users", "anna"}, {"users", "a_n"}, {"users", "a%"}, {"users", "Ann"}, {"users", "ann "},
		{"users", "*"}, {"users", "ánn"}, {"users", "ann\x00"}, {"users", "ann\x01"}, {"users", "\x00"},
		{"users", "{ann}"}, {"users", `'"\`}, {"users", store.Reserved}, {"users.ann"}, {"users/ann"},
		{"users|ann"}, {"users\x00ann"}, {"users\x01\x01ann"}, {strings.Repeat("\x00", store.MaxNameBytes-8)},
	}
	slices.SortFunc(namespaces, slices.Compare)
	keys := []string{"\x00\x00k", "K", "k", "k "}
	for _, namespace := range namespaces {
		for _, key := range keys {
			f.ok(f.Store.Put(f.ctx, namespace, key, json.RawMessage("1")))
		}
	}
	for _, namespace := range namespaces {
		for _, item := range f.finds(store.Query{Prefix: namespace}, strings.Join(keys, " ")) {
			f.same("namespace", item.Namespace, namespace)
		}
		f.lists(store.NamespaceQuery{Prefix: namespace}, strings.Join(namespace, "/"))
	}
	listed, err := f.Store.Namespaces(f.ctx, store.NamespaceQuery{})
	f.ok(err)
	f.same("namespaces", listed, namespaces)
}

func updateLosesNothing(f *fixture) {
	const (
		writers = 4
		each    = 8
	)
	f.parallel(writers, func(int) (err error) {
		for i := 0; i < each && err == nil; i++ {
			_, err = store.Update(f.ctx, f.Store, ns("a"), "count", func(n *int) error { *n++; return nil })
		}
		return err
	})
	f.same("count", string(f.get("a", "count").Value), "32")
}

func updateSeesOtherWriters(f *fixture) {
	var seen []string
	others := []func(){
		func() { f.put("a", "k", "1") },
		func() { f.put("a", "k", "2") },
		func() { f.ok(f.Store.Delete(f.ctx, ns("a"), "k")); f.put("a", "k", "2") },
		func() { f.ok(f.Store.Delete(f.ctx, ns("a"), "k")) },
		func() {},
	}
	_, err := f.Store.Update(f.ctx, ns("a"), "k", func(old json.RawMessage) (json.RawMessage, error) {
		others[len(seen)]()
		seen = append(seen, string(old))
		return json.RawMessage("9"), nil
	})
	f.ok(err)
	f.same("values seen", seen, []string{"", "1", "2", "2", ""})

	refused := errors.New("refused")
	_, err = store.Update(f.ctx, f.Store, ns("a"), "k", func(n *int) error { *n++; return refused })
	f.fails(err, refused)
	f.same("value", string(f.get("a", "k").Value), "9")

	for range 2 {
		_, err = f.Store.Update(f.ctx, ns("a"), "k", func(json.RawMessage) (json.RawMessage, error) { return nil, nil })
		f.ok(err)
		f.absent("a", "k")
	}
}

func deleteAll(f *fixture) {
	for _, namespace := range []string{"u", "u/ann", "u/ann/notes", "u/anna"} {
		f.put(namespace, "k", "1")
	}
	f.putExpiring("u/ann", "expired", -time.Hour)
	f.fails(f.Store.DeleteAll(f.ctx, nil), store.ErrInvalid)
	f.ok(f.Store.DeleteAll(f.ctx, ns("u/ann")))
	f.lists(store.NamespaceQuery{}, "u u/anna")
	f.sweeps(0)
}

func reserved(f *fixture) {
	const own = store.Reserved + "/cache"
	f.Store = f.open(store.Config{TTL: day, RefreshOnRead: true, Embedder: &words{}})
	f.put(own, "own", `"tea"`)
	f.put("zebra", "user", `"tea"`)
	f.same("TTL", f.get(own, "own").TTL, time.Duration(0))
	f.finds(store.Query{}, "user")
	f.finds(store.Query{Text: "tea"}, "user")
	f.finds(store.Query{Prefix: ns(store.Reserved)}, "own")
	f.finds(store.Query{Prefix: ns(store.Reserved), Text: "tea"}, "")
	f.lists(store.NamespaceQuery{}, "zebra")
	f.lists(store.NamespaceQuery{Prefix: ns(store.Reserved)}, own)
	for item, err := range f.Store.All(f.ctx, nil) {
		f.ok(err)
		f.same("key", item.Key, "user")
	}
	f.same("exported items", len(f.export()), 2)

	f.putExpiring(own, "cached", time.Hour)
	f.get(own, "cached")
	f.expiresIn(f.get(own, "cached").Expires, time.Hour)
	f.ok(f.Store.DeleteAll(f.ctx, ns(own)))
	f.same("exported items", len(f.export()), 1)
}

func sub(f *fixture) {
	root := f.Store
	for _, namespace := range []string{"t/a", "t/ab/notes", "t/b/notes", "notes", store.Reserved} {
		f.put(namespace, "other", "1")
	}
	f.Store = root.Sub("t").Sub("a")
	f.put("notes", "own", "1")
	f.absent("notes", "other")
	f.same("namespace", f.finds(store.Query{}, "own")[0].Namespace, ns("notes"))
	f.lists(store.NamespaceQuery{MaxDepth: 1}, "notes")
	f.same("exported items", len(f.export()), 1)
	_, err := f.Store.Get(f.ctx, ns(store.Reserved), "other")
	f.fails(err, store.ErrInvalid)
	_, err = root.Sub("").Search(f.ctx, store.Query{})
	f.fails(err, store.ErrInvalid)

	_, err = root.Get(f.ctx, ns("t/a/notes"), "own")
	f.ok(err)
	f.ok(f.Store.DeleteAll(f.ctx, nil))
	f.Store = root
	f.lists(store.NamespaceQuery{}, "notes t/a t/ab/notes t/b/notes")
}

func exportImport(f *fixture) {
	f.Store = f.open(store.Config{Embedder: &words{}, ScanLimit: 3})
	f.put("a", "default", `{"t":"tea coffee"}`)
	f.put("a", "chosen", `{"t":"tea","u":"dog"}`, store.Embed("t", "u"))
	f.put("a", "none", `{"t":"tea"}`, store.Embed())
	f.putExpiring("b", "expiring", time.Hour)
	for i := range 10 {
		f.put(store.Reserved+"/blob", number(i), `"x"`)
	}
	before := f.export()
	f.same("exported items", len(before), 14)
	archive, err := json.Marshal(before)
	f.ok(err)

	f.ok(f.backend.Clear(f.ctx, everything()))
	var entries []store.Entry
	f.ok(json.Unmarshal(archive, &entries))
	for _, entry := range entries {
		f.ok(f.open(store.Config{}).Import(f.ctx, entry))
	}
	after := f.export()
	for i := range min(len(before), len(after)) {
		f.same("entry", after[i], before[i])
	}
	f.same("imported items", len(after), len(before))
	f.finds(store.Query{Prefix: ns("a"), Text: "tea"}, "chosen default")

	// A walk holds nothing, so its body may write.
	for item, err := range f.Store.All(f.ctx, ns(store.Reserved)) {
		f.ok(err)
		f.ok(f.Store.Delete(f.ctx, item.Namespace, item.Key))
	}
	f.same("items left", len(f.export()), 4)
}
